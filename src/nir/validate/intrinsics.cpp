// The rules for intrinsics: those of the generated signatures, and a few that no table holds.

#include "nir/validate/validator.h"

namespace nirvana {
namespace {

/// Layouts may differ, and so may the names of structs and of their members.
bool can_copy(const Type* to, const Type* from) {
  for (; to->is_array() && from->is_array(); to = to->element(), from = from->element()) {
    if (to->length() != from->length()) return false;
  }
  if (to->kind() != from->kind() || to->length() != from->length()) return false;
  return to->is_struct() ? to->leaf_count() == from->leaf_count() : to->shape() == from->shape();
}

}  // namespace

void Validator::check_signature(const Intrinsic& intrinsic) const {
  const IntrinsicInfo& info = intrinsic.info();
  require(intrinsic.srcs().size() == info.sources.size(),
          "an intrinsic has as many sources as its signature");
  require(info.has_result == (intrinsic.def() != nullptr),
          "an intrinsic makes a value if its signature has one, and not otherwise");
  unsigned shared_components = 0;
  const auto check_components = [&](int expected, unsigned actual) {
    if (expected == IntrinsicInfo::kAny) return;
    if (expected != IntrinsicInfo::kVariable) {
      return require(static_cast<int>(actual) == expected,
                     "an intrinsic's operand has as many components as its signature says");
    }
    if (!shared_components) shared_components = actual;
    require(actual == shared_components, "the operands without a fixed size share one");
  };
  if (const Def* result = intrinsic.def()) {
    check_components(info.result_components, result->components());
    require(!info.result_bits || (info.result_bits & result->bits()),
            "an intrinsic's result has a width that its signature allows");
  }
  for (size_t i = 0; i < info.sources.size(); ++i) {
    check_components(info.sources[i].components, intrinsic.src(i)->components());
    require(!info.sources[i].is_deref || intrinsic.deref(i),
            "a source is a deref where the signature says so");
  }
}

void Validator::check_indices(const Intrinsic& intrinsic) const {
  const IntrinsicInfo& info = intrinsic.info();
  if (!is_well_linked_) {
    for (const Index index : info.indices) check_value(info_of(index).type, intrinsic.get(index));
  }
  if (intrinsic.has_index(Index::align_mul)) {
    check_alignment(intrinsic.align_mul(), intrinsic.align_offset());
  }
  if (intrinsic.has_index(Index::write_mask)) {
    const unsigned components = intrinsic.find(SourceRole::value)->components();
    require(intrinsic.write_mask() != 0 && intrinsic.write_mask() <= low_bits(components),
            "a write mask picks some of the value's components");
  }
  if (intrinsic.has_index(Index::atomic_op)) {
    const AtomicOp op = intrinsic.atomic_op();
    const int compare = info.find_source(SourceRole::compare);
    require((op == AtomicOp::cmpxchg || op == AtomicOp::fcmpxchg) == (compare >= 0),
            "the atomics that compare, and no others, are the _swap intrinsics");
    const Shape shape = intrinsic.def()->shape();
    require(intrinsic.find(SourceRole::value)->shape() == shape &&
                (compare < 0 || intrinsic.src(compare)->shape() == shape),
            "an atomic's operands have the shape of its result");
  }
  if (intrinsic.has_index(Index::reduction_op)) {
    const OpInfo& op = info_of(intrinsic.reduction_op());
    require(op.input_count == 2 && !op.output.components && !bits_of(op.output.type),
            "a reduction's operation joins two values into one like them");
    require(op.output.type != AluType::float_ || intrinsic.def()->bits() >= 16,
            "a float has 16, 32 or 64 bits");
  }
  if (info.cross_lane && info.result_components == IntrinsicInfo::kVariable) {
    const int value = info.find_source(SourceRole::value);
    require(value < 0 || intrinsic.src(value)->shape() == intrinsic.def()->shape(),
            "a value keeps its shape between invocations");
  }
}

void Validator::check_operands(const Intrinsic& intrinsic) const {
  switch (intrinsic.op()) {
    case IntrinsicOp::load_param: {
      const std::span<const Shape> params = at_.function->params();
      require(intrinsic.param_idx() < params.size(), "the function has that parameter");
      return require(intrinsic.def()->shape() == params[intrinsic.param_idx()],
                     "load_param has its parameter's shape");
    }
    case IntrinsicOp::load_spec_constant: {
      const std::span<const SpecConstant> constants = shader_.spec_constants();
      require(intrinsic.spec_idx() < constants.size() &&
                  constants[intrinsic.spec_idx()].state == SpecState::open,
              "load_spec_constant names a specialization constant that is open");
      return require(intrinsic.def()->bits() == bits_of(constants[intrinsic.spec_idx()].type),
                     "load_spec_constant has the width of its constant");
    }
    case IntrinsicOp::load_deref:
    case IntrinsicOp::deref_atomic:
    case IntrinsicOp::deref_atomic_swap:
    case IntrinsicOp::interp_deref_at_centroid:
    case IntrinsicOp::interp_deref_at_sample:
    case IntrinsicOp::interp_deref_at_offset:
    case IntrinsicOp::interp_deref_at_vertex:
      return check_access(*intrinsic.deref(), intrinsic.def()->shape());
    case IntrinsicOp::store_deref:
      return check_access(*intrinsic.deref(), intrinsic.src(1)->shape());
    case IntrinsicOp::copy_deref:
      return require(can_copy(intrinsic.deref(0)->type(), intrinsic.deref(1)->type()),
                     "a copy is between types that are alike");
    case IntrinsicOp::convert_alu_types:
      return require(bits_of(intrinsic.src_type()) == intrinsic.src(0)->bits() &&
                         bits_of(intrinsic.dest_type()) == intrinsic.def()->bits(),
                     "a conversion's operands have the widths of its types");
    case IntrinsicOp::decl_reg:
      return require(is_valid_component_count(intrinsic.num_components()) &&
                         is_valid_bit_count(intrinsic.bit_size()),
                     "a register has the shape of a value");
    case IntrinsicOp::load_reg: return check_register(*intrinsic.src(0), intrinsic.def()->shape());
    case IntrinsicOp::store_reg:
      return check_register(*intrinsic.src(1), intrinsic.src(0)->shape());
    default: return;
  }
}

void Validator::check_access(const Deref& deref, Shape shape) const {
  const Type& type = *deref.type();
  require(type.is_value(), "a load or a store is of a scalar or a vector");
  const bool is_wide_boolean = type.base() == BaseType::bool_ && shape.bits == 32;
  require(shape.components == type.components() && (shape.bits == type.bits() || is_wide_boolean),
          "a value in memory has the shape of its deref's type");
}

void Validator::check_register(const Def& handle, Shape shape) const {
  const Intrinsic* declaration = handle.as<Intrinsic>();
  require(declaration && declaration->op() == IntrinsicOp::decl_reg, "a register is a decl_reg");
  require(shape == Shape(declaration->num_components(), declaration->bit_size()),
          "a value in a register has that register's shape");
}

}  // namespace nirvana
