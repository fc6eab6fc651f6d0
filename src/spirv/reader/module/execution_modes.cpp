// From execution modes to the shader's info. Most modes are rows of grammar/settings.cpp. A mode
// may name constants, which the module declares later, so the modes are applied after the
// declarations.
#include "spirv/grammar/settings.h"
#include "spirv/reader/handlers.h"
#include "spirv/reader/module/module.h"
#include "spirv/reader/values/math_rules.h"
#include "spirv/reader/values/spec_constants.h"

namespace nirvana::spirv {
namespace {

using ExecutionMode = spv::ExecutionMode;

constexpr MathFlags kPreserveAll =
    MathFlags::preserve_signed_zero | MathFlags::preserve_inf | MathFlags::preserve_nan;

/// The place in ShaderInfo::float_rules of floats of that width.
unsigned float_width_index(uint32_t bits) {
  require(bits == 16 || bits == 32 || bits == 64, "a float's width must be 16, 32 or 64");
  return bits / 32;
}

/// Applies a mode whose operands are literals, through its row in the grammar's table.
void apply_setting(ShaderInfo& info, const op::ExecutionMode& in) {
  const Setting<ShaderInfo>* setting = execution_mode_setting(in.mode);
  if (!setting) unsupported("execution mode", in.mode);
  require_words(in.operands.size(), setting->operand_count);
  require(setting->apply(info, in.operands.data()), "a float's width must be 16, 32 or 64");
}

void apply_mode(Translator& t, const op::ExecutionMode& in) {
  using enum spv::ExecutionMode;
  ShaderInfo& info = t.shader().info();
  switch (in.mode) {
    case LocalSizeId: set_workgroup_size(t, in.operands); break;
    case LocalSizeHintId: {
      const auto [x, y, z] = first_operands<3>(in.operands);
      info.workgroup_size_hint = {t.constant32(x), t.constant32(y), t.constant32(z)};
      break;
    }
    case SubgroupsPerWorkgroupId:
      info.num_subgroups = t.constant32(operand_at(in.operands, 0));
      break;
    case SignedZeroInfNanPreserve:
      info.float_rules[float_width_index(operand_at(in.operands, 0))] |= kPreserveAll;
      break;
    case ContractionOff:
      for (MathFlags& rules : info.float_rules) rules |= MathFlags::exact;
      break;
    case FPFastMathDefault:
      if (const auto [type_id, mask] = first_operands<2>(in.operands);
          t.type(type_id).number != Number::narrow_real) {
        const SpirvType& type = t.type(type_id);
        require(type.is_scalar(Number::real), "the type must be a float");
        info.float_rules[type.shape.bits / 32] = float_rules_of(t.constant32(mask));
      }
      break;
    // Byte offsets of 32 bits can't reach all of such a shader's storage buffers.
    case Shader64BitIndexingEXT:
      t.reach_buffers_through_derefs();
      info.ssbo_format = AddressFormat::global64;
      break;
    // The first is only a hint, and each read of a tile image looks for its own mode.
    case VecTypeHint:
    case NonCoherentColorAttachmentReadEXT:
    case NonCoherentDepthAttachmentReadEXT:
    case NonCoherentStencilAttachmentReadEXT: break;
    default: apply_setting(info, in); break;
  }
}

}  // namespace

void on_execution_mode(Translator& t, const op::ExecutionMode& in) {
  if (!t.preamble().entry() || in.function != t.preamble().entry()->function) return;
  t.preamble().add_execution_mode(t.position());
  // These modes can't wait for the constants: the float controls hold for OpSpecConstantOp too, and
  // pointer types depend on the indexing.
  const ExecutionMode mode = in.mode;
  if (mode == ExecutionMode::DenormFlushToZero || mode == ExecutionMode::RoundingModeRTZ ||
      mode == ExecutionMode::Shader64BitIndexingEXT) {
    apply_mode(t, in);
  }
}

void apply_execution_modes(Translator& t) {
  ShaderInfo& info = t.shader().info();
  if (t.is_kernel()) info.float_rules.fill(kPreserveAll);
  // SPV_KHR_float_controls2: once one type has a default, the types without one allow nothing.
  if (t.preamble().capabilities().float_controls2 &&
      t.preamble().has_execution_mode(ExecutionMode::FPFastMathDefault)) {
    info.float_rules.fill(float_rules_of(0));
    info.has_fast_math_default = true;
  }
  if (info.stage == Stage::geometry) info.invocations = 1;

  for (const uint32_t* at : t.preamble().execution_modes()) {
    apply_mode(t, t.read<op::ExecutionMode>(at));
  }

  // A constant that is decorated WorkgroupSize overrides the mode LocalSize.
  const bool has_workgroups = info.stage == Stage::compute || info.stage == Stage::task ||
                              info.stage == Stage::mesh || info.stage == Stage::kernel;
  if (const ConstantLeaf* size = t.globals().workgroup_size; size && has_workgroups) {
    for (unsigned i = 0; i < 3; ++i) info.workgroup_size[i] = static_cast<uint32_t>(size->bits[i]);
    // This is the result of an operation, on whose operands any axis may depend.
    info.workgroup_size_spec = info.workgroup_spec_ids = {};
    info.workgroup_spec_axes = 0b111;
  } else if (!t.globals().workgroup_size_ids.empty() && has_workgroups) {
    set_workgroup_size(t, t.globals().workgroup_size_ids);
  }
  info.workgroup_size_variable = t.is_kernel() && info.workgroup_size[0] == 0;
}

}  // namespace nirvana::spirv
