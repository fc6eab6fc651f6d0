// From execution modes to the shader's info.
#include "spirv/reader/handlers.h"
#include "spirv/reader/module/module.h"

namespace nirvana::spirv {
namespace {

using ExecutionMode = spv::ExecutionMode;

constexpr MathFlags kPreserveAll =
    MathFlags::preserve_signed_zero | MathFlags::preserve_inf | MathFlags::preserve_nan;

/// 0, 1 and 2 for 16, 32 and 64 bits.
unsigned float_width_index(uint32_t bits) {
  require(bits == 16 || bits == 32 || bits == 64, "a float's width must be 16, 32 or 64");
  return bits / 32;
}

void take_primitive(ShaderInfo& info, Primitive primitive, uint32_t vertex_count) {
  info.input_primitive = primitive;
  info.vertices_in = vertex_count;
}

bool apply_geometry_mode(ShaderInfo& info, ExecutionMode mode, const Instruction& in) {
  using enum spv::ExecutionMode;
  switch (mode) {
    case Invocations: info.invocations = in[0]; break;
    case SpacingEqual: info.spacing = TessSpacing::equal; break;
    case SpacingFractionalEven: info.spacing = TessSpacing::fractional_even; break;
    case SpacingFractionalOdd: info.spacing = TessSpacing::fractional_odd; break;
    case VertexOrderCw: info.winding = Winding::cw; break;
    case VertexOrderCcw: info.winding = Winding::ccw; break;
    case PointMode: info.point_mode = true; break;
    case Xfb: info.has_transform_feedback_varyings = true; break;
    case InputPoints: take_primitive(info, Primitive::points, 1); break;
    case InputLines: take_primitive(info, Primitive::lines, 2); break;
    case InputLinesAdjacency: take_primitive(info, Primitive::lines_adjacency, 4); break;
    case InputTrianglesAdjacency: take_primitive(info, Primitive::triangles_adjacency, 6); break;
    case Triangles:
      if (info.stage == Stage::geometry) {
        take_primitive(info, Primitive::triangles, 3);
      } else {
        info.tess_primitive = Primitive::triangles;
      }
      break;
    case Quads: info.tess_primitive = Primitive::quads; break;
    case Isolines: info.tess_primitive = Primitive::isolines; break;
    case OutputVertices: info.vertices_out = in[0]; break;
    case OutputPrimitivesEXT: info.primitives_out = in[0]; break;
    case OutputPoints: info.output_primitive = Primitive::points; break;
    case OutputLinesEXT: info.output_primitive = Primitive::lines; break;
    case OutputLineStrip: info.output_primitive = Primitive::line_strip; break;
    case OutputTrianglesEXT: info.output_primitive = Primitive::triangles; break;
    case OutputTriangleStrip: info.output_primitive = Primitive::triangle_strip; break;
    default: return false;
  }
  return true;
}

bool apply_fragment_mode(ShaderInfo& info, ExecutionMode mode) {
  using enum spv::ExecutionMode;
  switch (mode) {
    case OriginUpperLeft: info.origin_upper_left = true; break;
    case OriginLowerLeft: info.origin_upper_left = false; break;
    case PixelCenterInteger: info.pixel_center_integer = true; break;
    case EarlyFragmentTests: info.early_fragment_tests = true; break;
    case EarlyAndLateFragmentTestsAMD: info.early_and_late_fragment_tests = true; break;
    case PostDepthCoverage: info.post_depth_coverage = true; break;
    case DepthReplacing:
      if (info.depth_layout == DepthLayout::none) info.depth_layout = DepthLayout::any;
      break;
    case DepthGreater: info.depth_layout = DepthLayout::greater; break;
    case DepthLess: info.depth_layout = DepthLayout::less; break;
    case DepthUnchanged: info.depth_layout = DepthLayout::unchanged; break;
    case StencilRefReplacingEXT:
      for (DepthLayout* layout : {&info.stencil_front_layout, &info.stencil_back_layout}) {
        if (*layout == DepthLayout::none) *layout = DepthLayout::any;
      }
      break;
    case StencilRefGreaterFrontAMD: info.stencil_front_layout = DepthLayout::greater; break;
    case StencilRefLessFrontAMD: info.stencil_front_layout = DepthLayout::less; break;
    case StencilRefUnchangedFrontAMD: info.stencil_front_layout = DepthLayout::unchanged; break;
    case StencilRefGreaterBackAMD: info.stencil_back_layout = DepthLayout::greater; break;
    case StencilRefLessBackAMD: info.stencil_back_layout = DepthLayout::less; break;
    case StencilRefUnchangedBackAMD: info.stencil_back_layout = DepthLayout::unchanged; break;
    case PixelInterlockOrderedEXT: info.interlock = Interlock::pixel_ordered; break;
    case PixelInterlockUnorderedEXT: info.interlock = Interlock::pixel_unordered; break;
    case SampleInterlockOrderedEXT: info.interlock = Interlock::sample_ordered; break;
    case SampleInterlockUnorderedEXT: info.interlock = Interlock::sample_unordered; break;
    case ShadingRateInterlockOrderedEXT: info.interlock = Interlock::shading_rate_ordered; break;
    case ShadingRateInterlockUnorderedEXT:
      info.interlock = Interlock::shading_rate_unordered;
      break;
    case QuadDerivativesKHR: info.quad_derivatives = true; break;
    case RequireFullQuadsKHR: info.require_full_quads = true; break;
    default: return false;
  }
  return true;
}

bool apply_workgroup_mode(Translator& t, ExecutionMode mode, const Instruction& in) {
  using enum spv::ExecutionMode;
  ShaderInfo& info = t.shader().info();
  const auto constants = [&] {
    return std::array{t.constant32(in[0]), t.constant32(in[1]), t.constant32(in[2])};
  };
  switch (mode) {
    case LocalSize: info.workgroup_size = in.operands<3>(); break;
    case LocalSizeId: info.workgroup_size = constants(); break;
    case LocalSizeHint: info.workgroup_size_hint = in.operands<3>(); break;
    case LocalSizeHintId: info.workgroup_size_hint = constants(); break;
    case SubgroupSize: info.subgroup_size = in[0]; break;
    case SubgroupsPerWorkgroup: info.num_subgroups = in[0]; break;
    case SubgroupsPerWorkgroupId: info.num_subgroups = t.constant32(in[0]); break;
    case DerivativeGroupQuadsKHR: info.derivative_group = DerivativeGroup::quads; break;
    case DerivativeGroupLinearKHR: info.derivative_group = DerivativeGroup::linear; break;
    case MaximallyReconvergesKHR: info.maximally_reconverges = true; break;
    case SubgroupUniformControlFlowKHR: info.subgroup_uniform_control_flow = true; break;
    default: return false;
  }
  return true;
}

bool apply_float_mode(Translator& t, ExecutionMode mode, const Instruction& in) {
  using enum spv::ExecutionMode;
  const auto control = [&](FloatControls for_16_bits) {
    const unsigned flag = static_cast<unsigned>(for_16_bits) << float_width_index(in[0]);
    t.shader().info().float_controls |= static_cast<FloatControls>(flag);
  };
  switch (mode) {
    case DenormPreserve: control(FloatControls::denorm_preserve_fp16); break;
    case DenormFlushToZero: control(FloatControls::denorm_flush_fp16); break;
    case RoundingModeRTE: control(FloatControls::round_even_fp16); break;
    case RoundingModeRTZ: control(FloatControls::round_zero_fp16); break;
    case SignedZeroInfNanPreserve:
      t.module.float_rules[float_width_index(in[0])] |= kPreserveAll;
      break;
    case ContractionOff:
      for (MathFlags& rules : t.module.float_rules) rules |= MathFlags::exact;
      break;
    case FPFastMathDefault:
      if (const SpirvType& type = t.type(in[0]); type.number != Number::narrow_real) {
        require(type.is_scalar(Number::real), "the type must be a float");
        t.module.float_rules[type.shape.bits / 32] = float_rules_of(t.constant32(in[1]));
      }
      break;
    default: return false;
  }
  return true;
}

bool needs_nothing_here(ExecutionMode mode) {
  // The reads of tile images look for theirs.
  return mode == ExecutionMode::VecTypeHint ||
         (mode >= ExecutionMode::NonCoherentColorAttachmentReadEXT &&
          mode <= ExecutionMode::NonCoherentStencilAttachmentReadEXT);
}

}  // namespace

void on_execution_mode(Translator& t, const Instruction& in) {
  if (t.module.entry && in[0] == t.module.entry->function) {
    t.module.execution_modes.push_back(in.from(0, 2).data() - 1);
  }
}

bool has_execution_mode(const Translator& t, spv::ExecutionMode mode) {
  for (const uint32_t* at : t.module.execution_modes) {
    if (Instruction(at)[1] == static_cast<uint32_t>(mode)) return true;
  }
  return false;
}

void apply_execution_modes(Translator& t) {
  ShaderInfo& info = t.shader().info();
  if (t.module.is_kernel) t.module.float_rules.fill(kPreserveAll);
  // Once one type has a default, those without one allow nothing.
  if (t.module.has_float_controls2 && has_execution_mode(t, ExecutionMode::FPFastMathDefault)) {
    t.module.float_rules.fill(float_rules_of(0));
  }
  if (info.stage == Stage::geometry) info.invocations = 1;

  for (const uint32_t* at : t.module.execution_modes) {
    const Instruction whole = t.read(at);
    const auto mode = static_cast<ExecutionMode>(whole[1]);
    const Instruction in = whole.after(2);
    if (!apply_fragment_mode(info, mode) && !apply_workgroup_mode(t, mode, in) &&
        !apply_geometry_mode(info, mode, in) && !apply_float_mode(t, mode, in) &&
        !needs_nothing_here(mode)) {
      unsupported("execution mode", mode);
    }
  }

  const bool has_workgroups = info.stage == Stage::compute || info.stage == Stage::task ||
                              info.stage == Stage::mesh || info.stage == Stage::kernel;
  if (const ConstantLeaf* size = t.module.workgroup_size; size && has_workgroups) {
    for (unsigned i = 0; i < 3; ++i) info.workgroup_size[i] = static_cast<uint32_t>(size->bits[i]);
  }
  info.workgroup_size_variable = t.module.is_kernel && info.workgroup_size[0] == 0;
}

}  // namespace nirvana::spirv
