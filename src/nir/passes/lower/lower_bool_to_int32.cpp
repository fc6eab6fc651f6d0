// Most instructions just change their width, and a comparison or a select its opcode. An
// instruction whose widths are fixed from outside, such as a load or a call, gets conversions
// around it.
#include <vector>

#include "nir/passes/lower/lower.h"
#include "nirvana/pass.h"
#include "nirvana/passes/emulate.h"

namespace nirvana {
namespace {

/// Returns the operation that does the same on 32-bit booleans, if there is one.
std::optional<Op> widened(const Alu& alu) {
  using enum Op;
  const Op op = alu.op();
  if (op == b2b1 || op == b2b32) return mov;
  const OpInfo& info = alu.info();
  if (info.bool32_form != op) return info.bool32_form;
  if (info.kind == AluKind::move || info.kind == AluKind::select || info.bitwise) return op;
  if (alu.info().inputs[0].type == AluType::bool_) return op;
  if (alu.info().output.type == AluType::bool32) return op;
  return std::nullopt;
}

bool has_fixed_widths(const Instr& instr) {
  if (const Alu* alu = instr.as<Alu>()) return !widened(*alu);
  const Intrinsic* intrinsic = instr.as<Intrinsic>();
  if (!intrinsic) return instr.is<Call>();
  if (intrinsic->has_index(Index::reduction_op)) {
    return !info_of(intrinsic->reduction_op()).bitwise;
  }
  const IntrinsicOp op = intrinsic->op();
  return op == IntrinsicOp::load_param || op == IntrinsicOp::load_deref ||
         op == IntrinsicOp::store_deref || op == IntrinsicOp::convert_alu_types;
}

class Widener {
 public:
  explicit Widener(Function& function) : was_narrow_(function.instr_count()) {}

  Rewrite visit(Builder& b, Instr& instr) {
    const bool uses_bools = is_narrow(instr.def()) || reads_bools(instr);
    if (has_fixed_widths(instr)) return uses_bools ? convert_around(b, instr) : nullptr;
    Intrinsic* declaration = instr.as<Intrinsic>();
    if (declaration && declaration->op() == IntrinsicOp::decl_reg && declaration->bit_size() == 1) {
      declaration->set_bit_size(32);
      return Rewrite::changed();
    }
    if (!uses_bools) return nullptr;
    if (Alu* alu = instr.as<Alu>()) alu->set_op(widened(*alu).value_or(alu->op()));
    if (is_narrow(instr.def())) widen(*instr.def());
    return Rewrite::changed();
  }

 private:
  static bool is_narrow(const Def* value) { return value && value->bits() == 1; }

  /// Whether the value was a one-bit boolean. A value that is newer than the walk is a b2b32.
  bool is_widened(const Def& value) const {
    return value.index() >= was_narrow_.size() || was_narrow_[value.index()];
  }

  bool reads_bools(const Instr& instr) const {
    for (const Src& source : instr.srcs()) {
      if (is_widened(*source.def())) return true;
    }
    return false;
  }

  void widen(Def& value) {
    was_narrow_[value.index()] = true;
    value.set_shape({value.components(), 32});
    if (LoadConst* load = value.as<LoadConst>()) {
      for (uint64_t& bits : load->values()) bits = bits ? UINT32_MAX : 0;
    }
  }

  Rewrite convert_around(Builder& b, Instr& instr) const {
    for (Src& source : instr.srcs()) {
      if (is_widened(*source.def())) source.set(b.b2b1(source.def()));
    }
    Def* result = instr.def();
    if (!is_narrow(result)) return Rewrite::changed();
    b.set_cursor(Cursor::after(instr));
    Def* wide = b.b2b32(result);
    result->replace_uses(wide);
    wide->instr()->set_src(0, result);
    return Rewrite::changed();
  }

  std::vector<bool> was_narrow_;
};

/// Builds fisnormal from comparisons, since it has no form with a 32-bit result.
Def* lower_is_normal(Builder& b, Alu& alu) {
  if (alu.op() != Op::fisnormal) return nullptr;
  const Operand x = alu.operand(0);
  const double least = x.bits() == 16 ? 0x1p-14 : x.bits() == 32 ? 0x1p-126 : 0x1p-1022;
  Def* is_large = b.fge({b.fabs(x), b.imm_float(least, x.bits())});
  return b.iand(is_large, b.fisfinite(x));
}

}  // namespace

bool lower_bool_to_int32(Shader& shader) {
  // Lowerings make one-bit booleans, so they cannot wait until after this pass.
  const bool has_lowered = lower_lacked_ops(shader);
  rewrite<Alu>(shader, lower_is_normal);
  const bool has_widened = for_each_body(shader, [](Function& function) {
    Widener widener(function);
    return rewrite<Instr>(function,
                          [&](Builder& b, Instr& instr) { return widener.visit(b, instr); });
  });
  return has_lowered || has_widened;
}

}  // namespace nirvana
