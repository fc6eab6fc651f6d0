#include "nir/passes/optimize/speculation.h"

#include <algorithm>

#include "nir/passes/optimize/rules.h"
#include "nir/passes/optimize/whole_arrays.h"

namespace nirvana {
namespace {

/// NIR defines every quotient, but in SPIR-V a divisor of zero, or an overflow, is undefined
/// behaviour (see OpSDiv).
bool is_defined_in_spirv(const Alu& alu) {
  if (!is_integer_division(alu.op())) return true;
  const ConstOperand divisor = alu.operand(1);
  for (unsigned i = 0; i < divisor.components(); ++i) {
    const uint64_t value = divisor.constant(i).value_or(0);
    if (value == 0 || value == low_bits(divisor.bits())) return false;
  }
  return true;
}

}  // namespace

bool Speculation::allows(const Instr& instr) {
  switch (instr.kind()) {
    case InstrKind::alu: return is_defined_in_spirv(*instr.as<Alu>());
    case InstrKind::intrinsic: return allows(*instr.as<Intrinsic>());
    case InstrKind::deref:
    case InstrKind::load_const:
    case InstrKind::undef: return true;
    default: return false;
  }
}

bool Speculation::allows(const Intrinsic& intrinsic) {
  if (!intrinsic.can_reorder()) return false;
  switch (intrinsic.op()) {
    case IntrinsicOp::load_deref: return allows_load_from(*intrinsic.deref());
    case IntrinsicOp::load_ubo:
      return intrinsic.src(1)->constant() && allows_buffer(*intrinsic.src(0));
    case IntrinsicOp::load_push_constant:
    case IntrinsicOp::load_kernel_input:
    case IntrinsicOp::load_constant:
    case IntrinsicOp::vulkan_resource_index: return intrinsic.src(0)->constant().has_value();
    case IntrinsicOp::load_vulkan_descriptor: return allows_buffer(*intrinsic.src(0));
    case IntrinsicOp::load_spec_constant: return true;
    default: return intrinsic.info().kind == IntrinsicKind::system_value;
  }
}

bool Speculation::allows_load_from(const Deref& deref) {
  const Deref* root = &deref;
  while (selected_child(*root)) root = root->parent();
  if (root->deref_kind() == DerefKind::cast) {
    return root->modes() == Mode::ubo && allows_buffer(*root->src(0));
  }
  // The size of an array of vertices may exceed the number that the primitive has.
  const Variable* variable = root->variable();
  if (!variable || (variable->mode() == Mode::shader_in && variable->type()->is_array()))
    return false;
  return has(variable->mode(), Mode::shader_in | Mode::system_value | Mode::push_const);
}

/// A uniform buffer that the shader names must be bound. An element of an array of them need not
/// be, as long as no invocation accesses it (Vulkan, "Descriptor Set Binding").
bool Speculation::allows_buffer(const Def& index_or_descriptor) {
  const Intrinsic* source = index_or_descriptor.as<Intrinsic>();
  if (source && source->op() == IntrinsicOp::load_vulkan_descriptor) {
    source = source->src(0)->as<Intrinsic>();
  }
  if (!allows_uniform_buffers_ || !source || source->op() != IntrinsicOp::vulkan_resource_index ||
      source->desc_type() != DescriptorType::ubo || !source->src(0)->constant()) {
    return false;
  }
  if (!has_arrays_of_buffers_) {
    has_arrays_of_buffers_ = std::ranges::any_of(shader_.variables(), [](const Variable& variable) {
      return variable.mode() == Mode::ubo && variable.type()->is_array();
    });
  }
  return !*has_arrays_of_buffers_;
}

}  // namespace nirvana
