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
  /// Of an operation: whether it matches only if nothing else uses it.
  bool is_used_once;
  /// Of an integer or a real.
  float value;
};

/// What a rule may ask of a source that is a constant. Each trait is that of its first component.
struct ConstantTraits {
  static constexpr unsigned kIsZero = 1;
  static constexpr unsigned kHasOneBit = 2;
  static constexpr unsigned kHasAllBits = 4;
  /// 1.0 or -1.0.
  static constexpr unsigned kIsUnit = 8;

  static unsigned of(uint64_t value, unsigned bits) {
    if (value == 0) return kIsZero;
    const uint64_t all = ~uint64_t{0} >> (64 - bits);
    const uint64_t unit = bits == 16 ? 0x3c00 : bits == 32 ? 0x3f800000 : 0x3ff0000000000000;
    return ((value & (value - 1)) == 0 ? kHasOneBit : 0) | (value == all ? kHasAllBits : 0) |
           ((value & (all >> 1)) == unit ? kIsUnit : 0);
  }
};

struct AlgebraicRule {
  // An instruction's signature has 16 bits for each of its first three sources. They hold kConstant
  // with the ConstantTraits, or an ALU operation's number plus one, or else zero.
  static constexpr uint64_t kConstant = 0x8000;
  /// That ALU operation has a constant among its first two sources.
  static constexpr uint64_t kReadsConstant = 0x4000;
  // The higher bits describe the instruction itself.
  static constexpr uint64_t kIsLacked = uint64_t{1} << 48;
  static constexpr uint64_t kFirstTwoAreEqual = uint64_t{1} << 49;
  /// Where the width of its result stands, and that of its first source.
  static constexpr unsigned kResultWidthShift = 50;
  static constexpr unsigned kSourceWidthShift = 57;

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

uint64_t signature_of(const Alu& alu, const Shader& shader);

/// The rules whose pattern starts with that operation, with one for each order of operands that
/// commute.
std::span<const AlgebraicRule> algebraic_rules(Op op);

/// Emits the replacement before the instruction, if the rule matches and is allowed; else null.
/// Each matched instruction counts as having the `assumed` flags.
Def* apply_rule(Builder& b, Alu& alu, const AlgebraicRule& rule,
                MathFlags assumed = MathFlags::none);

/// opt_algebraic: applies the first rule that matches and is allowed.
Def* apply_algebraic_rules(Builder& b, Alu& alu, MathFlags assumed);

/// What kinds of instructions an operation reads. It rules out most operations before any rule is
/// looked at.
struct SourceSummary {
  // The bits of `others`, beside the ConstantTraits.
  static constexpr unsigned kConstant = 16;
  static constexpr unsigned kOtherInstruction = 32;
  static constexpr unsigned kFirstTwoAreEqual = 64;

  void add(const Src& source) {
    const Def& value = *source.def();
    if (const Alu* alu = value.as<Alu>()) {
      operations |= uint64_t{1} << (static_cast<unsigned>(alu->op()) % 64);
    } else if (const LoadConst* constant = value.as<LoadConst>()) {
      others |=
          kConstant | ConstantTraits::of(constant->values()[source.swizzle()[0]], value.bits());
    } else {
      others |= kOtherInstruction;
    }
  }

  bool has_constant() const { return (others & kConstant) != 0; }
  bool is_all_constant() const { return operations == 0 && (others & kOtherInstruction) == 0; }
  /// False if no rule can apply to the instruction whose sources were added.
  inline bool may_match(const Alu& alu, const Shader& shader) const;

  /// A bit for the number of each ALU operation, modulo 64.
  uint64_t operations = 0;
  unsigned others = 0;
};

/// For each operation: the bits of which each of its rules needs one.
extern const SourceSummary kWantedSources[kOpCount];

inline bool SourceSummary::may_match(const Alu& alu, const Shader& shader) const {
  if (is_declared(alu.op())) return false;
  const SourceSummary& wanted = kWantedSources[static_cast<unsigned>(alu.op())];
  return (wanted.operations & operations) != 0 || (wanted.others & others) != 0 ||
         ((wanted.others & kFirstTwoAreEqual) != 0 && alu.src(0) == alu.src(1)) ||
         shader.lacks(alu.op());
}

}  // namespace nirvana
