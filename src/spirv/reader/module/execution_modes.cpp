// From execution modes to the shader's info.
#include "spirv/grammar/settings.h"
#include "spirv/reader/handlers.h"
#include "spirv/reader/module/module.h"
#include "spirv/reader/values/spec_constants.h"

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

/// Applies a mode whose operands are literals, through its row in the grammar's table.
void apply_setting(ShaderInfo& info, ExecutionMode mode, const Instruction& in) {
  const Setting<ShaderInfo>* setting = execution_mode_setting(mode);
  if (!setting) unsupported("execution mode", mode);
  require(setting->apply(info, in.from(0, setting->operand_count).data()),
          "a float's width must be 16, 32 or 64");
}

void apply_mode(Translator& t, ExecutionMode mode, const Instruction& in) {
  using enum spv::ExecutionMode;
  ShaderInfo& info = t.shader().info();
  switch (mode) {
    case LocalSizeId: set_workgroup_size(t, in.from(0, 3)); break;
    case LocalSizeHintId:
      info.workgroup_size_hint = {t.constant32(in[0]), t.constant32(in[1]), t.constant32(in[2])};
      break;
    case SubgroupsPerWorkgroupId: info.num_subgroups = t.constant32(in[0]); break;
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
    // Byte offsets of 32 bits can't reach all of such a shader's storage buffers.
    case Shader64BitIndexingEXT:
      t.module.buffers = Buffers::derefs;
      info.ssbo_format = AddressFormat::global64;
      break;
    // The first is only a hint, and each read of a tile image looks for its own mode.
    case VecTypeHint:
    case NonCoherentColorAttachmentReadEXT:
    case NonCoherentDepthAttachmentReadEXT:
    case NonCoherentStencilAttachmentReadEXT: break;
    default: apply_setting(info, mode, in); break;
  }
}

}  // namespace

void on_execution_mode(Translator& t, const Instruction& in) {
  if (!t.module.entry || in[0] != t.module.entry->function) return;
  t.module.execution_modes.push_back(in.from(0, 2).data() - 1);
  // These modes can't wait for the constants: the float controls hold for OpSpecConstantOp too, and
  // pointer types depend on the indexing.
  const auto mode = static_cast<ExecutionMode>(in[1]);
  if (mode == ExecutionMode::DenormFlushToZero || mode == ExecutionMode::RoundingModeRTZ ||
      mode == ExecutionMode::Shader64BitIndexingEXT) {
    apply_mode(t, mode, in.after(2));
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
    info.has_fast_math_default = true;
  }
  if (info.stage == Stage::geometry) info.invocations = 1;

  for (const uint32_t* at : t.module.execution_modes) {
    const Instruction whole = t.read(at);
    apply_mode(t, static_cast<ExecutionMode>(whole[1]), whole.after(2));
  }

  info.float_rules = t.module.float_rules;

  const bool has_workgroups = info.stage == Stage::compute || info.stage == Stage::task ||
                              info.stage == Stage::mesh || info.stage == Stage::kernel;
  if (const ConstantLeaf* size = t.module.workgroup_size; size && has_workgroups) {
    for (unsigned i = 0; i < 3; ++i) info.workgroup_size[i] = static_cast<uint32_t>(size->bits[i]);
    info.workgroup_size_spec = {};
  } else if (!t.module.workgroup_size_ids.empty() && has_workgroups) {
    set_workgroup_size(t, t.module.workgroup_size_ids);
  }
  info.workgroup_size_variable = t.module.is_kernel && info.workgroup_size[0] == 0;
}

}  // namespace nirvana::spirv
