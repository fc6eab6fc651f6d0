// The table of algebraic rules, which is generated from generators/algebraic.py.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "nirvana/builder.h"

namespace nirvana {

/// A node of an expression. An operation's operands follow it, one whole subtree after the other.
struct Term {
  enum class Kind : uint8_t {
    operation,
    variable,
    constant,
    power_of_two,
    moderate,
    integer,
    real
  };
  static constexpr unsigned kMaxVariables = 6;
  static constexpr unsigned kMaxWidthClasses = 6;

  Kind kind;
  /// The widths that it may have, joined. Terms of one class have the same one.
  uint8_t widths;
  uint8_t width_class;
  /// Of a variable or of any kind of constant: which of the rule's it is.
  uint8_t variable;
  Op op;
  /// Of an integer or a real.
  float value;
};

struct AlgebraicRule {
  /// The first three sources of an operation, as 16 bits each: an opcode plus one, kConstant with
  /// what holds for its first component, or zero. The bits above say what else a rule may ask for.
  static constexpr uint64_t kConstant = 0x8000;
  static constexpr uint64_t kIsZero = 1;
  static constexpr uint64_t kHasOneBit = 2;
  static constexpr uint64_t kHasAllBits = 4;
  /// 1.0 or -1.0.
  static constexpr uint64_t kIsUnit = 8;
  static constexpr uint64_t kIsLacked = uint64_t{1} << 48;
  static constexpr uint64_t kFirstTwoAreEqual = uint64_t{1} << 49;

  /// Only an operation whose signature has these values in these bits can match.
  uint64_t signature_mask;
  uint64_t signature;
  const Term* pattern;
  const Term* replacement;
  std::string_view text;
  /// It does not apply where a matched instruction has one of these flags.
  MathFlags breaks;
  /// Nor under these modes, which are named for 16 bits and meant for the widths that it matches.
  FloatControls breaks_modes;
  /// Whether results may round differently.
  bool is_approximate;

  bool is_lowering() const { return (signature & kIsLacked) != 0; }
};

/// The rules whose pattern starts with that operation, with one for each order of operands that
/// commute.
std::span<const AlgebraicRule> algebraic_rules(Op op);

/// Emits the replacement before the instruction, if the rule matches and is allowed; else null.
/// Each matched instruction counts as having the `assumed` flags.
Def* apply_rule(Builder& b, Alu& alu, const AlgebraicRule& rule,
                MathFlags assumed = MathFlags::none);

/// opt_algebraic: applies the first rule that matches and is allowed.
Def* apply_algebraic_rules(Builder& b, Alu& alu, MathFlags assumed);

/// For each operation: the bits of SourceSummary of which its rules need at least one.
extern const uint64_t kWantedSources[kOpCount];

/// What kinds of instructions an operation reads. It rules out most operations at once.
class SourceSummary {
 public:
  /// Each ALU operation has the bit of its number modulo kOpBits.
  static constexpr unsigned kOpBits = 60;
  static constexpr uint64_t kConstant = uint64_t{1} << 60;
  static constexpr uint64_t kOther = uint64_t{1} << 61;
  static constexpr uint64_t kFirstTwoAreEqual = uint64_t{1} << 62;

  void add(const Def& source) {
    if (const Alu* alu = source.as<Alu>()) {
      bits_ |= uint64_t{1} << (static_cast<unsigned>(alu->op()) % kOpBits);
    } else {
      bits_ |= source.as<LoadConst>() ? kConstant : kOther;
    }
  }

  bool is_all_constant() const { return bits_ == kConstant; }
  bool has_constant() const { return (bits_ & kConstant) != 0; }

  /// False if no rule can apply to the instruction whose sources were added.
  bool may_match(const Alu& alu, const Shader& shader) const {
    const auto number = static_cast<unsigned>(alu.op());
    if (number >= kOpCount) return false;
    const bool are_equal = alu.srcs().size() > 1 && alu.src(0) == alu.src(1);
    return (kWantedSources[number] & (bits_ | (are_equal ? kFirstTwoAreEqual : 0))) != 0 ||
           shader.lacks(alu.op());
  }

 private:
  uint64_t bits_ = 0;
};

}  // namespace nirvana
