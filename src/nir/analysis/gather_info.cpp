#include "nirvana/analysis/gather_info.h"

#include <algorithm>
#include <set>

#include "nir/analysis/io_slots.h"

namespace nirvana {
namespace {

constexpr Mode kVisibleModes = Mode::ssbo | Mode::global | Mode::image;

void set_bit(std::array<uint64_t, 2>& bits, BuiltIn builtin) {
  const auto number = static_cast<unsigned>(builtin);
  bits[number / 64] |= uint64_t{1} << (number % 64);
}

void clear_gathered_fields(ShaderInfo& info) {
  const std::span<const FieldInfo> fields = ShaderInfo::fields();
  auto field = std::find_if(fields.begin(), fields.end(),
                            [](const FieldInfo& any) { return any.name == "inputs_read"; });
  for (; field != fields.end(); ++field) {
    for (unsigned i = 0; i < field->count; ++i) field->set(&info, i, 0);
  }
}

class Gatherer {
 public:
  explicit Gatherer(ShaderInfo& info) : info_(info) {}

  void visit(const Variable& variable) {
    if (slots_per_attribute_location(variable, info_) == 2)
      wide_attributes_.insert(variable.data().location);
    uint32_t count = 1;
    const Type* type = variable.type();
    for (; type->is_array(); type = type->element()) count *= std::max(type->length(), 1U);
    if (variable.mode() == Mode::ubo) info_.num_ubos += count;
    if (variable.mode() == Mode::ssbo) info_.num_ssbos += count;
    if (!type->has_image() || !has(variable.mode(), Mode::uniform | Mode::image)) return;
    (type->kind() == TypeKind::image ? info_.num_images : info_.num_textures) += count;
  }

  void visit(const Alu& alu) {
    const auto note = [&](AluType type, unsigned bits) {
      (unsized(type) == AluType::float_ ? info_.bit_sizes_float : info_.bit_sizes_int) |= bits;
    };
    if (alu.info().kind == AluKind::move) return;
    note(alu.info().output.type, alu.def()->bits());
    for (unsigned i = 0; i < alu.info().input_count; ++i) {
      note(alu.info().inputs[i].type, alu.src(i)->bits());
    }
  }

  void visit(const Tex& tex) {
    const TexOp op = tex.op();
    info_.uses_texture_gather |= op == TexOp::tg4;
    info_.uses_derivatives |= op == TexOp::tex || op == TexOp::txb || op == TexOp::lod ||
                              tex.info().is_gather_implicit_lod;
  }

  void visit(const Intrinsic& intrinsic) {
    using enum IntrinsicOp;
    const IntrinsicOp op = intrinsic.op();
    const bool is_derivative = intrinsic.info().kind == IntrinsicKind::derivative;
    info_.uses_derivatives |= is_derivative;
    info_.uses_subgroup_operations |= intrinsic.info().cross_lane && !is_derivative;
    info_.uses_discard |= intrinsic.info().kind == IntrinsicKind::discard;
    info_.writes_memory |= writes_memory(intrinsic);
    if (op == barrier) {
      info_.uses_control_barrier |= intrinsic.execution_scope() != Scope::none;
      info_.uses_memory_barrier |= intrinsic.memory_scope() != Scope::none;
    }
    for (const IoUse& use : io_uses_of(intrinsic, info_.stage)) note(use);
    if (const BuiltIn value = intrinsic.info().system_value; value != BuiltIn::none) {
      set_bit(info_.builtins_read, value);
    }
  }

 private:
  static bool writes_memory(const Intrinsic& intrinsic) {
    if (intrinsic.info().can_eliminate) return false;
    if (has(intrinsic.info().modes, kVisibleModes)) return true;
    const Deref* target = intrinsic.srcs().empty() ? nullptr : intrinsic.deref();
    return target && (has(target->modes(), kVisibleModes) ||
                      target->type()->kind() == TypeKind::atomic_counter);
  }

  void note(IoUse use) {
    if (use.mode == Mode::shader_in && wide_attributes_.contains(use.declared_location)) {
      use.first_location = use.declared_location + (use.first_location - use.declared_location) / 2;
      use.slot_count = (use.slot_count + 1) / 2;
    }
    if (use.builtin != BuiltIn::none) {
      return set_bit(use.is_store ? info_.builtins_written : info_.builtins_read, use.builtin);
    }
    if (use.first_location < 0 || use.first_location >= 64) return;
    const uint64_t slots = low_bits(use.slot_count) << use.first_location;
    if (use.mode == Mode::shader_in) {
      (use.is_patch ? info_.patch_inputs_read : info_.inputs_read) |= slots;
    } else if (use.is_store) {
      (use.is_patch ? info_.patch_outputs_written : info_.outputs_written) |= slots;
    } else if (!use.is_patch) {
      info_.outputs_read |= slots;
    }
  }

  ShaderInfo& info_;
  /// The locations at which inputs start that have two slots for each location.
  std::set<int32_t> wide_attributes_;
};

}  // namespace

bool gather_info(Shader& shader) {
  const ShaderInfo before = shader.info();
  clear_gathered_fields(shader.info());
  Gatherer gatherer(shader.info());
  for (const Variable& variable : shader.variables()) gatherer.visit(variable);
  for (const Function& function : shader.functions()) {
    for (const Instr& instr : function.instrs()) {
      if (const Alu* alu = instr.as<Alu>()) gatherer.visit(*alu);
      if (const Tex* tex = instr.as<Tex>()) gatherer.visit(*tex);
      if (const Intrinsic* intrinsic = instr.as<Intrinsic>()) gatherer.visit(*intrinsic);
    }
  }
  return shader.info() != before;
}

}  // namespace nirvana
