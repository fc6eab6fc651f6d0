// Builds each rule's pattern at each width, lets the matcher rewrite it, and evaluates both sides.
#include "nir/passes/optimize/algebraic.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>
#include <utility>
#include <vector>

#include <gtest/gtest.h>

#include "nir/eval/evaluate.h"
#include "nirvana/validate.h"

namespace nirvana {
namespace {

constexpr unsigned kSetsOfConstants = 12;
constexpr unsigned kTrialsPerSet = 40;

using Widths = std::array<unsigned, Term::kMaxWidthClasses>;

bool is_float(const OpInfo::Port& port) { return unsized(port.type) == AluType::float_; }

std::span<const Term> terms_of(const Term* first) {
  size_t count = 0;
  for (unsigned open = 1; open > 0; --open, ++count) {
    if (first[count].kind == Term::Kind::operation) open += info_of(first[count].op).input_count;
  }
  return {first, count};
}

std::vector<Widths> all_widths(const AlgebraicRule& rule) {
  Widths allowed{};
  for (const Term& term : terms_of(rule.pattern)) allowed[term.width_class] = term.widths;
  std::vector<Widths> found(1);
  for (unsigned width_class = 1; width_class < allowed.size(); ++width_class) {
    if (allowed[width_class] == 0) continue;
    for (Widths widths : std::exchange(found, {})) {
      for (const unsigned bits : {1, 8, 16, 32, 64}) {
        widths[width_class] = bits;
        if (allowed[width_class] & bits) found.push_back(widths);
      }
    }
  }
  return found;
}

class Values {
 public:
  uint64_t below(uint64_t count) { return engine_() % count; }

  uint64_t integer(unsigned bits) {
    const uint64_t sign = uint64_t{1} << (bits - 1);
    const uint64_t edges[] = {0, 1, 2, ~uint64_t{0}, sign, sign - 1, bits - 1, bits, below(70)};
    return (below(3) ? edges[below(std::size(edges))] : engine_()) & low_bits(bits);
  }

  uint64_t real(unsigned bits) {
    constexpr double kEdges[] = {0,
                                 1,
                                 0.5,
                                 2,
                                 2.5,
                                 std::numeric_limits<double>::infinity(),
                                 std::numeric_limits<double>::quiet_NaN()};
    const uint64_t largest = float_to_bits(kEdges[5], bits) - 1;
    const uint64_t choices[] = {float_to_bits(kEdges[below(std::size(kEdges))], bits),
                                below(2) ? 1 + below(9) : largest, moderate(bits), below(largest)};
    return choices[below(2) ? 0 : below(4)] | below(2) << (bits - 1);
  }

  /// Far from overflow and from zero, so that errors of rounding stay small.
  uint64_t moderate(unsigned bits) {
    return float_to_bits(0.5 + static_cast<double>(below(100000)) / 50000, bits);
  }

 private:
  std::mt19937_64 engine_{1};
};

/// One rule's pattern as a function, at some widths and with some constants.
class Instance {
 public:
  Instance(const AlgebraicRule& rule, const Widths& widths, FloatControls controls, Values& values)
      : rule_(rule), widths_(widths), values_(values), b_(*shader_.add_function("f")) {
    shader_.info().float_controls = controls;
    shader_.set_lacks(rule.pattern->op, rule.is_lowering());
    const Term* term = rule.pattern;
    root_ = emit(term, 1 + values.below(2), false)->as<Alu>();
    b_.set_cursor(Cursor::before(*root_));
  }

  Alu& root() const { return *root_; }
  Def* rewrite() {
    SourceSummary summary;
    for (const Src& source : root_->srcs()) summary.add(source);
    EXPECT_TRUE(summary.may_match(*root_, shader_));
    EXPECT_EQ(signature_of(*root_, shader_) & rule_.signature_mask, rule_.signature);
    return apply_rule(b_, *root_, rule_);
  }
  void check_validity() const { validate(shader_, "the rule"); }

  /// Evaluates all instructions on new inputs. Returns false if the rule assumes those away.
  bool run() {
    results_.resize(b_.function().instr_count());
    bool is_assumed_away = false;
    for (const Instr& instr : b_.function().instrs()) {
      Components& result = results_[instr.index()];
      if (const auto* constant = instr.as<LoadConst>()) {
        std::ranges::copy(constant->values(), result.begin());
      } else if (const Alu* alu = instr.as<Alu>()) {
        result = evaluate_instr(*alu, is_assumed_away);
      } else {
        result = pick(instr.def()->shape(), is_float_input_[instr.index()]);
      }
    }
    return !is_assumed_away;
  }

  void expect_same_result(const Def& replacement) const {
    for (unsigned i = 0; i < replacement.components(); ++i) {
      const uint64_t expected = results_[root_->index()][i];
      const uint64_t found = results_[replacement.index()][i];
      ASSERT_TRUE(found == expected || is_close(expected, found))
          << std::hex << expected << " became " << found << std::dec << " at " << replacement.bits()
          << " bits";
    }
  }

 private:
  Components pick(Shape shape, bool is_real) {
    Components picked{};
    for (unsigned i = 0; i < shape.components; ++i) {
      picked[i] = !is_real               ? values_.integer(shape.bits)
                  : rule_.is_approximate ? values_.moderate(shape.bits)
                                         : values_.real(shape.bits);
    }
    return picked;
  }

  Def* emit_variable(const Term& term, Shape shape, bool is_real) {
    if (term.kind == Term::Kind::variable) {
      // An undefined value stands for an input: the matcher knows nothing of it.
      Def* input = b_.undef(shape);
      is_float_input_.resize(input->index() + 1);
      is_float_input_[input->index()] = is_real;
      return input;
    }
    Components picked = pick(shape, is_real);
    if (term.kind == Term::Kind::power_of_two) {
      for (uint64_t& value : picked) value = uint64_t{1} << values_.below(shape.bits);
    }
    return b_.constant({picked.data(), shape.components}, shape.bits);
  }

  Def* emit(const Term*& next, unsigned components, bool is_real) {
    const Term& term = *next++;
    const unsigned bits = term.width_class ? widths_[term.width_class] : term.widths;
    if (term.kind == Term::Kind::real) return b_.imm_float(term.value, bits);
    if (term.kind == Term::Kind::integer) return b_.imm(static_cast<int64_t>(term.value), bits);
    if (term.kind != Term::Kind::operation) {
      Def*& variable = variables_[term.variable];
      return variable ? variable : variable = emit_variable(term, {components, bits}, is_real);
    }
    const OpInfo& info = info_of(term.op);
    std::vector<Operand> operands;
    for (const OpInfo::Port& port : std::span(info.inputs, info.input_count)) {
      const bool passes_on = term.op == Op::bcsel && !operands.empty();
      operands.emplace_back(emit(next, port.components ? port.components : components,
                                 is_float(port) || (passes_on && is_real)));
    }
    return b_.alu(term.op, operands);
  }

  bool is_excluded(uint64_t encoding, unsigned bits) const {
    const double value = float_from_bits(encoding, bits);
    return (std::isnan(value) && has(rule_.breaks, MathFlags::preserve_nan)) ||
           (std::isinf(value) && has(rule_.breaks, MathFlags::preserve_inf));
  }

  Components evaluate_instr(const Alu& alu, bool& is_assumed_away) const {
    std::vector<Components> sources(alu.srcs().size());
    for (unsigned i = 0; i < sources.size(); ++i) {
      const ConstOperand operand = alu.operand(i);
      for (unsigned c = 0; c < operand.components(); ++c) {
        sources[i][c] = results_[operand.def()->index()][operand.swizzle()[c]];
        is_assumed_away |=
            is_float(alu.info().inputs[i]) && is_excluded(sources[i][c], operand.bits());
      }
    }
    return evaluate(alu.op(), alu.def()->components(), unsized_bits(alu), sources,
                    shader_.info().float_controls);
  }

  bool is_close(uint64_t expected_bits, uint64_t found_bits) const {
    if (!is_float(root_->info().output)) return false;
    const unsigned bits = root_->def()->bits();
    const double expected = float_from_bits(expected_bits, bits);
    const double found = float_from_bits(found_bits, bits);
    if (std::isnan(expected)) return std::isnan(found);
    if (!rule_.is_approximate) {
      return expected == found && has(rule_.breaks, MathFlags::preserve_signed_zero);
    }
    const double last_place = float_from_bits(float_to_bits(1, bits) + 1, bits) - 1;
    return std::abs(found - expected) <= 8 * last_place * std::max(1.0, std::abs(expected));
  }

  const AlgebraicRule& rule_;
  Widths widths_;
  Values& values_;
  Shader shader_{Stage::compute};
  Builder b_;
  Alu* root_;
  Def* variables_[Term::kMaxVariables] = {};
  std::vector<bool> is_float_input_;
  std::vector<Components> results_;
};

template <typename Check>
void for_each_rule(Check check) {
  for (unsigned op = 0; op < kOpCount; ++op) {
    for (const AlgebraicRule& rule : algebraic_rules(static_cast<Op>(op))) {
      SCOPED_TRACE(rule.text);
      for (const Widths& widths : all_widths(rule)) check(rule, widths);
    }
  }
}

bool has_floats(const AlgebraicRule& rule) {
  return std::ranges::any_of(terms_of(rule.pattern), [](const Term& term) {
    return is_float(info_of(term.op).output) || is_float(info_of(term.op).inputs[0]);
  });
}

void check_results(const AlgebraicRule& rule, const Widths& widths, FloatControls controls,
                   Values& values) {
  unsigned compared = 0;
  for (unsigned set = 0; set < kSetsOfConstants; ++set) {
    Instance instance(rule, widths, controls, values);
    const Def* replacement = instance.rewrite();
    ASSERT_NE(replacement, nullptr);
    ASSERT_EQ(replacement->shape(), instance.root().def()->shape());
    if (set == 0) instance.check_validity();
    for (unsigned trial = 0; trial < kTrialsPerSet; ++trial) {
      if (!instance.run()) continue;
      ASSERT_NO_FATAL_FAILURE(instance.expect_same_result(*replacement));
      ++compared;
    }
  }
  EXPECT_GT(compared, kTrialsPerSet);
}

TEST(Algebraic, BothSidesOfEachRuleAgree) {
  Values values;
  for_each_rule([&](const AlgebraicRule& rule, const Widths& widths) {
    check_results(rule, widths, FloatControls::none, values);
  });
}

TEST(Algebraic, RulesRespectFlushingAndRounding) {
  using enum FloatControls;
  Values values;
  for_each_rule([&](const AlgebraicRule& rule, const Widths& widths) {
    if (!has_floats(rule)) return;
    for (const FloatControls modes : {denorm_flush_fp16 | denorm_flush_fp32 | denorm_flush_fp64,
                                      round_zero_fp16 | round_zero_fp32 | round_zero_fp64}) {
      if (has(modes, rule.breaks_modes)) {
        EXPECT_EQ(Instance(rule, widths, modes, values).rewrite(), nullptr);
      } else {
        check_results(rule, widths, modes, values);
      }
    }
  });
}

TEST(Algebraic, AFlagStopsTheRulesThatWouldBreakIt) {
  using enum MathFlags;
  Values values;
  for_each_rule([&](const AlgebraicRule& rule, const Widths& widths) {
    for (const MathFlags flag : {exact, preserve_signed_zero, preserve_inf, preserve_nan}) {
      Instance instance(rule, widths, FloatControls::none, values);
      instance.root().set_math_flags(flag);
      EXPECT_EQ(instance.rewrite() == nullptr, has(rule.breaks, flag));
    }
  });
}

}  // namespace
}  // namespace nirvana
