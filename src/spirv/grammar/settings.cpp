#include "spirv/grammar/settings.h"

#include <algorithm>
#include <limits>

namespace nirvana::spirv {
namespace {

template <typename Record, typename Value>
Record record_with(Value Record::* field);
template <auto kField>
using RecordOf = decltype(record_with(kField));

/// It has no operands, and gives the field one value.
template <auto kField, auto kValue = true>
constexpr Setting<RecordOf<kField>> kSets{
    0,
    [](RecordOf<kField>& record, const uint32_t* /*operands*/) {
      record.*kField = kValue;
      return true;
    },
    [](const RecordOf<kField>& record, uint32_t* /*operands*/) {
      return record.*kField == kValue;
    }};

/// Its operand is the field's value. It is absent where the field has its default, unless
/// `kIsRequired`.
template <auto kField, bool kIsRequired = false>
constexpr Setting<RecordOf<kField>> kNumber{
    1,
    [](RecordOf<kField>& record, const uint32_t* operands) {
      using Value = std::remove_reference_t<decltype(record.*kField)>;
      record.*kField = static_cast<Value>(operands[0]);
      return operands[0] <= static_cast<uint32_t>(std::numeric_limits<Value>::max());
    },
    [](const RecordOf<kField>& record, uint32_t* operands) {
      static constexpr RecordOf<kField> kDefaults{};
      operands[0] = static_cast<uint32_t>(+(record.*kField));
      return kIsRequired || record.*kField != kDefaults.*kField;
    }};

/// Its operands are a workgroup's size along x, y and z.
template <auto kField>
constexpr Setting<ShaderInfo> kSize{3,
                                    [](ShaderInfo& info, const uint32_t* operands) {
                                      std::copy_n(operands, 3, (info.*kField).begin());
                                      return true;
                                    },
                                    [](const ShaderInfo& info, uint32_t* operands) {
                                      std::ranges::copy(info.*kField, operands);
                                      return operands[0] != 0;
                                    }};

/// It names a geometry shader's input primitive, which has that many vertices. Triangles is also a
/// mode of the tessellation stages.
template <Primitive kPrimitive, uint32_t kVertexCount>
constexpr Setting<ShaderInfo> kTakes{
    0,
    [](ShaderInfo& info, const uint32_t* /*operands*/) {
      if (kPrimitive == Primitive::triangles && info.stage != Stage::geometry) {
        info.tess_primitive = kPrimitive;
      } else {
        info.input_primitive = kPrimitive;
        info.vertices_in = kVertexCount;
      }
      return true;
    },
    [](const ShaderInfo& info, uint32_t* /*operands*/) {
      return info.input_primitive == kPrimitive || info.tess_primitive == kPrimitive;
    }};

/// It says that the shader writes a depth or a stencil reference. Another mode, before or after
/// it, may say how the value relates to the interpolated one.
template <auto... kLayouts>
constexpr Setting<ShaderInfo> kReplaces{0,
                                        [](ShaderInfo& info, const uint32_t* /*operands*/) {
                                          for (DepthLayout* layout : {&(info.*kLayouts)...}) {
                                            if (*layout == DepthLayout::none)
                                              *layout = DepthLayout::any;
                                          }
                                          return true;
                                        },
                                        [](const ShaderInfo& info, uint32_t* /*operands*/) {
                                          return ((info.*kLayouts != DepthLayout::none) || ...);
                                        }};

constexpr Setting<ShaderInfo> kLowerLeftOrigin{
    0, kSets<&ShaderInfo::origin_upper_left, false>.apply,
    [](const ShaderInfo& info, uint32_t* /*operands*/) {
      return info.stage == Stage::fragment && !info.origin_upper_left;
    }};

/// Its operand is a float's width. A mode has one row for each width, all with the same `apply`.
template <FloatControls kFor16, FloatControls kFor32, FloatControls kFor64>
struct FloatControl {
  static constexpr FloatControls flag_for(uint32_t bits) {
    return bits == 16 ? kFor16 : bits == 32 ? kFor32 : bits == 64 ? kFor64 : FloatControls::none;
  }
  static bool apply(ShaderInfo& info, const uint32_t* operands) {
    info.float_controls |= flag_for(operands[0]);
    return flag_for(operands[0]) != FloatControls::none;
  }
  template <uint32_t kBits>
  static bool extract(const ShaderInfo& info, uint32_t* operands) {
    operands[0] = kBits;
    return has(info.float_controls, flag_for(kBits));
  }
  template <uint32_t kBits>
  static constexpr Setting<ShaderInfo> kOf{1, apply, extract<kBits>};
};

consteval auto execution_mode_table() {
  using enum spv::ExecutionMode;
  using enum FloatControls;
  using Info = ShaderInfo;
  using Preserve = FloatControl<denorm_preserve_fp16, denorm_preserve_fp32, denorm_preserve_fp64>;
  using Flush = FloatControl<denorm_flush_fp16, denorm_flush_fp32, denorm_flush_fp64>;
  using RoundEven = FloatControl<round_even_fp16, round_even_fp32, round_even_fp64>;
  using RoundZero = FloatControl<round_zero_fp16, round_zero_fp32, round_zero_fp64>;
  return make_mapping<spv::ExecutionMode, Setting<Info>>({
      // Workgroups and subgroups
      {LocalSize, kSize<&Info::workgroup_size>},
      {LocalSizeHint, kSize<&Info::workgroup_size_hint>},
      {SubgroupSize, kNumber<&Info::subgroup_size>},
      {SubgroupsPerWorkgroup, kNumber<&Info::num_subgroups>},
      {DerivativeGroupQuadsKHR, kSets<&Info::derivative_group, DerivativeGroup::quads>},
      {DerivativeGroupLinearKHR, kSets<&Info::derivative_group, DerivativeGroup::linear>},
      {MaximallyReconvergesKHR, kSets<&Info::maximally_reconverges>},
      {SubgroupUniformControlFlowKHR, kSets<&Info::subgroup_uniform_control_flow>},
      // Tessellation, geometry and meshes
      {Invocations, kNumber<&Info::invocations>},
      {SpacingEqual, kSets<&Info::spacing, TessSpacing::equal>},
      {SpacingFractionalEven, kSets<&Info::spacing, TessSpacing::fractional_even>},
      {SpacingFractionalOdd, kSets<&Info::spacing, TessSpacing::fractional_odd>},
      {VertexOrderCw, kSets<&Info::winding, Winding::cw>},
      {VertexOrderCcw, kSets<&Info::winding, Winding::ccw>},
      {PointMode, kSets<&Info::point_mode>},
      {Xfb, kSets<&Info::has_transform_feedback_varyings>},
      {InputPoints, kTakes<Primitive::points, 1>},
      {InputLines, kTakes<Primitive::lines, 2>},
      {InputLinesAdjacency, kTakes<Primitive::lines_adjacency, 4>},
      {Triangles, kTakes<Primitive::triangles, 3>},
      {InputTrianglesAdjacency, kTakes<Primitive::triangles_adjacency, 6>},
      {Quads, kSets<&Info::tess_primitive, Primitive::quads>},
      {Isolines, kSets<&Info::tess_primitive, Primitive::isolines>},
      {OutputVertices, kNumber<&Info::vertices_out>},
      {OutputPrimitivesEXT, kNumber<&Info::primitives_out>},
      {OutputPoints, kSets<&Info::output_primitive, Primitive::points>},
      {OutputLinesEXT, kSets<&Info::output_primitive, Primitive::lines>},
      {OutputLineStrip, kSets<&Info::output_primitive, Primitive::line_strip>},
      {OutputTrianglesEXT, kSets<&Info::output_primitive, Primitive::triangles>},
      {OutputTriangleStrip, kSets<&Info::output_primitive, Primitive::triangle_strip>},
      // Fragments
      {OriginUpperLeft, kSets<&Info::origin_upper_left>},
      {OriginLowerLeft, kLowerLeftOrigin},
      {PixelCenterInteger, kSets<&Info::pixel_center_integer>},
      {EarlyFragmentTests, kSets<&Info::early_fragment_tests>},
      {EarlyAndLateFragmentTestsAMD, kSets<&Info::early_and_late_fragment_tests>},
      {PostDepthCoverage, kSets<&Info::post_depth_coverage>},
      {DepthReplacing, kReplaces<&Info::depth_layout>},
      {DepthGreater, kSets<&Info::depth_layout, DepthLayout::greater>},
      {DepthLess, kSets<&Info::depth_layout, DepthLayout::less>},
      {DepthUnchanged, kSets<&Info::depth_layout, DepthLayout::unchanged>},
      {StencilRefReplacingEXT, kReplaces<&Info::stencil_front_layout, &Info::stencil_back_layout>},
      {StencilRefGreaterFrontAMD, kSets<&Info::stencil_front_layout, DepthLayout::greater>},
      {StencilRefLessFrontAMD, kSets<&Info::stencil_front_layout, DepthLayout::less>},
      {StencilRefUnchangedFrontAMD, kSets<&Info::stencil_front_layout, DepthLayout::unchanged>},
      {StencilRefGreaterBackAMD, kSets<&Info::stencil_back_layout, DepthLayout::greater>},
      {StencilRefLessBackAMD, kSets<&Info::stencil_back_layout, DepthLayout::less>},
      {StencilRefUnchangedBackAMD, kSets<&Info::stencil_back_layout, DepthLayout::unchanged>},
      {PixelInterlockOrderedEXT, kSets<&Info::interlock, Interlock::pixel_ordered>},
      {PixelInterlockUnorderedEXT, kSets<&Info::interlock, Interlock::pixel_unordered>},
      {SampleInterlockOrderedEXT, kSets<&Info::interlock, Interlock::sample_ordered>},
      {SampleInterlockUnorderedEXT, kSets<&Info::interlock, Interlock::sample_unordered>},
      {ShadingRateInterlockOrderedEXT, kSets<&Info::interlock, Interlock::shading_rate_ordered>},
      {ShadingRateInterlockUnorderedEXT,
       kSets<&Info::interlock, Interlock::shading_rate_unordered>},
      {QuadDerivativesKHR, kSets<&Info::quad_derivatives>},
      {RequireFullQuadsKHR, kSets<&Info::require_full_quads>},
      // Floats
      {DenormPreserve, Preserve::kOf<16>},
      {DenormPreserve, Preserve::kOf<32>},
      {DenormPreserve, Preserve::kOf<64>},
      {DenormFlushToZero, Flush::kOf<16>},
      {DenormFlushToZero, Flush::kOf<32>},
      {DenormFlushToZero, Flush::kOf<64>},
      {RoundingModeRTE, RoundEven::kOf<16>},
      {RoundingModeRTE, RoundEven::kOf<32>},
      {RoundingModeRTE, RoundEven::kOf<64>},
      {RoundingModeRTZ, RoundZero::kOf<16>},
      {RoundingModeRTZ, RoundZero::kOf<32>},
      {RoundingModeRTZ, RoundZero::kOf<64>},
  });
}

/// The shader itself combines the values of the vertices. With PerVertexKHR it sees them as an
/// array, and with ExplicitInterpAMD through an instruction.
template <bool kIsPerVertex>
constexpr Setting<VariableData> kExplicitInterpolation{
    0,
    [](VariableData& data, const uint32_t* /*operands*/) {
      data.interpolation = Interpolation::explicit_;
      data.per_vertex |= kIsPerVertex;
      return true;
    },
    [](const VariableData& data, uint32_t* /*operands*/) {
      return data.interpolation == Interpolation::explicit_ && data.per_vertex == kIsPerVertex;
    }};

consteval auto interface_table() {
  using enum spv::Decoration;
  using Data = VariableData;
  return make_mapping<spv::Decoration, Setting<Data>>({
      {Location, kNumber<&Data::location>},
      {Component, kNumber<&Data::component>},
      {Index, kNumber<&Data::index>},
      {Stream, kNumber<&Data::stream>},
      {XfbBuffer, kNumber<&Data::xfb_buffer>},
      {XfbStride, kNumber<&Data::xfb_stride>},
      {Offset, kNumber<&Data::offset>},
      {Flat, kSets<&Data::interpolation, Interpolation::flat>},
      {NoPerspective, kSets<&Data::interpolation, Interpolation::noperspective>},
      {ExplicitInterpAMD, kExplicitInterpolation<false>},
      {PerVertexKHR, kExplicitInterpolation<true>},
      {Centroid, kSets<&Data::centroid>},
      {Sample, kSets<&Data::sample>},
      {Patch, kSets<&Data::patch>},
      {Invariant, kSets<&Data::invariant>},
      {PerPrimitiveEXT, kSets<&Data::per_primitive>},
      {PerViewNV, kSets<&Data::per_view>},
      {ViewportRelativeNV, kSets<&Data::viewport_relative>},
  });
}

consteval auto variable_table() {
  using enum spv::Decoration;
  using Data = VariableData;
  return make_mapping<spv::Decoration, Setting<Data>>({
      {DescriptorSet, kNumber<&Data::descriptor_set, true>},
      {Binding, kNumber<&Data::binding, true>},
      {InputAttachmentIndex, kNumber<&Data::input_attachment_index>},
      {Alignment, kNumber<&Data::alignment>},
      {RelaxedPrecision, kSets<&Data::medium_precision>},
      {Aliased, kSets<&Data::aliased>},
  });
}

constexpr auto kExecutionModeTable = execution_mode_table();
constexpr auto kInterfaceTable = interface_table();
constexpr auto kVariableTable = variable_table();

}  // namespace

std::span<const ExecutionModeRow> execution_mode_settings() { return kExecutionModeTable.rows(); }
std::span<const DecorationRow> interface_settings() { return kInterfaceTable.rows(); }
std::span<const DecorationRow> variable_settings() { return kVariableTable.rows(); }

const Setting<ShaderInfo>* execution_mode_setting(spv::ExecutionMode mode) {
  return kExecutionModeTable.find(mode);
}

const Setting<VariableData>* interface_setting(spv::Decoration decoration) {
  return kInterfaceTable.find(decoration);
}

const Setting<VariableData>* variable_setting(spv::Decoration decoration) {
  return kVariableTable.find(decoration);
}

}  // namespace nirvana::spirv
