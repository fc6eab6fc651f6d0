#include <algorithm>
#include <bit>
#include <cmath>

#include "nir/passes/optimize/algebraic.h"
#include "nir/passes/optimize/rules.h"

namespace nirvana {
namespace {

uint64_t literal_bits(const Term& term, unsigned bits) {
  if (term.kind == Term::Kind::real) return float_to_bits(term.value, bits);
  return static_cast<uint64_t>(static_cast<int64_t>(term.value)) & low_bits(bits);
}

template <typename Test>
bool is_constant_where(const Operand& operand, Test test) {
  const auto* constant = operand.def()->as<LoadConst>();
  for (unsigned i = 0; constant && i < operand.components(); ++i) {
    if (!test(constant->values()[operand.swizzle()[i]])) return false;
  }
  return constant != nullptr;
}

/// The product of two such floats is a normal number. None is so large that a shader could add and
/// subtract it in order to round.
bool is_moderate(uint64_t encoding, unsigned bits) {
  const double limit = bits == 16 ? 0x1p7 : 0x1p12;
  const double magnitude = std::abs(float_from_bits(encoding, bits));
  return magnitude <= limit && magnitude >= 1 / limit;
}

bool same_operand(const Operand& a, const Operand& b) {
  const unsigned count = a.components();
  return a.def() == b.def() && count == b.components() &&
         a.swizzle().key(count) == b.swizzle().key(count);
}

/// One attempt to apply one rule. Its functions recurse over a rule's few terms, and leave `term_`
/// after the subtree that they handle.
class Match {
 public:
  Match(Builder& b, const AlgebraicRule& rule) : b_(b), rule_(rule), term_(rule.pattern) {}

  Def* apply(Alu& alu, MathFlags assumed) {
    if (!matches(alu.def()) || has(flags_ | assumed, rule_.breaks) || breaks_float_mode())
      return nullptr;
    term_ = rule_.replacement;
    // What a lowering makes is lowered in its turn, here or by lower_lacked_ops.
    if (!rule_.is_lowering() && makes_lacked_op()) return nullptr;

    term_ = rule_.replacement;
    b_.set_math_flags(flags_ & ~kMathPermissions);
    const Operand result = emit();
    const unsigned components = alu.def()->components();
    Def* value = b_.value(result.components() == components ? result : result.splat(components));
    b_.set_math_flags(MathFlags::none);
    return value;
  }

 private:
  bool matches(const Operand& operand) {
    const Term& term = *term_++;
    if ((term.widths & operand.bits()) == 0) return false;
    widths_[term.width_class] = static_cast<uint8_t>(operand.bits());
    all_widths_ |= operand.bits();
    switch (term.kind) {
      case Term::Kind::operation:
        return (!term.is_used_once || operand.def()->only_use()) &&
               matches_operation(term.op, operand);
      case Term::Kind::variable: return bind(term, operand);
      case Term::Kind::constant: return operand.constant() && bind(term, operand);
      case Term::Kind::power_of_two:
        return is_constant_where(operand, [](uint64_t v) { return std::has_single_bit(v); }) &&
               bind(term, operand);
      case Term::Kind::moderate:
        return is_constant_where(operand,
                                 [&](uint64_t v) { return is_moderate(v, operand.bits()); }) &&
               bind(term, operand);
      default:
        return is_constant_where(operand, [wanted = literal_bits(term, operand.bits())](
                                              uint64_t v) { return v == wanted; });
    }
  }

  bool matches_operation(Op op, const Operand& operand) {
    Alu* alu = operand.def()->as<Alu>();
    if (!alu || alu->op() != op) return false;
    const OpInfo& info = info_of(op);
    const bool is_per_component = info.output.components == 0;
    if (info.output.components > 1 && !operand.is_whole()) return false;
    flags_ |= alu->math_flags();
    for (unsigned i = 0; i < info.input_count; ++i) {
      Src& source = alu->srcs()[i];
      const Operand read(source.def(), source.swizzle(), info.inputs[i].components);
      if (!matches(is_per_component ? read.swizzled(operand.swizzle(), operand.components())
                                    : read)) {
        return false;
      }
    }
    return true;
  }

  bool bind(const Term& term, const Operand& operand) {
    Operand& bound = variables_[term.variable];
    if (bound.def()) return same_operand(bound, operand);
    bound = operand;
    return true;
  }

  bool breaks_float_mode() const {
    const auto modes = static_cast<unsigned>(b_.shader().info().float_controls);
    const auto broken = static_cast<unsigned>(rule_.breaks_modes);
    // A mode for 32 or 64 bits is the next flag after that for 16, or the one after it.
    return (modes & (broken * (all_widths_ / 16))) != 0;
  }

  bool makes_lacked_op() {
    for (unsigned open = 1; open > 0; --open, ++term_) {
      if (term_->kind != Term::Kind::operation) continue;
      const Op op = term_->op;
      if (b_.shader().lacks(op)) return true;
      open += info_of(op).input_count;
    }
    return false;
  }

  Operand emit() {
    const Term& term = *term_++;
    if (term.kind == Term::Kind::integer || term.kind == Term::Kind::real) {
      const unsigned bits =
          std::has_single_bit(term.widths) ? term.widths : widths_[term.width_class];
      return b_.imm(literal_bits(term, bits), bits);
    }
    if (term.kind != Term::Kind::operation) return variables_[term.variable];

    Operand operands[4];
    const unsigned count = info_of(term.op).input_count;
    for (unsigned i = 0; i < count; ++i) operands[i] = emit();
    Def* result = b_.alu(term.op, std::span(operands, count));
    // Rules that gather constants would otherwise match their own result for ever.
    const bool may_fold = operands[0].constant() && !is_approximated(term.op);
    Def* folded = may_fold ? fold_constants(b_, *result->as<Alu>()) : nullptr;
    if (folded) result->instr()->remove();
    return folded ? folded : result;
  }

  Builder& b_;
  const AlgebraicRule& rule_;
  const Term* term_;
  MathFlags flags_ = MathFlags::none;
  unsigned all_widths_ = 0;
  uint8_t widths_[Term::kMaxWidthClasses] = {};
  Operand variables_[Term::kMaxVariables];
};

uint64_t source_signature(const Src& source) {
  if (const Alu* alu = source.def()->as<Alu>()) {
    if (is_declared(alu->op())) return 0;
    const bool reads_constant =
        alu->src(0)->as<LoadConst>() || (alu->srcs().size() > 1 && alu->src(1)->as<LoadConst>());
    return (static_cast<uint64_t>(alu->op()) + 1) |
           (reads_constant ? AlgebraicRule::kReadsConstant : 0);
  }
  const std::optional<uint64_t> value = source.def()->constant(source.swizzle()[0]);
  return value ? AlgebraicRule::kConstant | ConstantTraits::of(*value, source.def()->bits()) : 0;
}

}  // namespace

uint64_t signature_of(const Alu& alu, const Shader& shader) {
  uint64_t signature = shader.lacks(alu.op()) ? AlgebraicRule::kIsLacked : 0;
  signature |= uint64_t{alu.def()->bits()} << AlgebraicRule::kResultWidthShift;
  signature |= uint64_t{alu.src(0)->bits()} << AlgebraicRule::kSourceWidthShift;
  const size_t count = std::min<size_t>(alu.srcs().size(), 3);
  for (unsigned i = 0; i < count; ++i) signature |= source_signature(alu.srcs()[i]) << (16 * i);
  if (count > 1 && alu.src(0) == alu.src(1)) signature |= AlgebraicRule::kFirstTwoAreEqual;
  return signature;
}

Def* apply_rule(Builder& b, Alu& alu, const AlgebraicRule& rule, MathFlags assumed) {
  return Match(b, rule).apply(alu, assumed);
}

Def* apply_algebraic_rules(Builder& b, Alu& alu, MathFlags assumed) {
  const std::span<const AlgebraicRule> rules = algebraic_rules(alu.op());
  if (rules.empty()) return nullptr;
  const uint64_t signature = signature_of(alu, b.shader());
  for (const AlgebraicRule& rule : rules) {
    if ((signature & rule.signature_mask) != rule.signature) continue;
    if (Def* replacement = apply_rule(b, alu, rule, assumed)) return replacement;
  }
  return nullptr;
}

}  // namespace nirvana
