// Helpers for writing a pass as a rule on one instruction.
#pragma once

#include <type_traits>

#include "nirvana/builder.h"
#include "nirvana/passes/common.h"

namespace nirvana {

/// What a rule did: it returns the value that replaces the instruction, null to leave it alone,
/// or one of the two below.
class Rewrite {
 public:
  // NOLINTNEXTLINE(google-explicit-constructor): a rule just returns its value.
  Rewrite(Def* replacement) : replacement_(replacement), progress_(replacement != nullptr) {}
  /// The rule changed the shader, and the instruction stays.
  static Rewrite changed() { return {false}; }
  /// The instruction is to go. It has no value, or an unused one.
  static Rewrite removed() { return {true}; }

  /// Returns whether the shader changed.
  bool apply(Instr& instr) const {
    if (replacement_) instr.replace_with(replacement_);
    if (remove_) instr.remove();
    return progress_;
  }

 private:
  // NOLINTNEXTLINE(google-explicit-constructor)
  Rewrite(bool remove) : remove_(remove), progress_(true) {}

  Def* replacement_ = nullptr;
  bool remove_ = false;
  bool progress_;
};

/// Calls `rule(Builder&, T&)` for each instruction of kind T, or for all if T is Instr. The builder
/// is before the instruction, and has its source location and its float flags. The rule may emit
/// control flow, and is not called for what it emits. Returns whether anything changed.
template <typename T, typename Rule>
bool rewrite(Function& function, Rule&& rule) {
  if (!function.has_body()) return false;
  Builder builder(function);
  bool progress = false;
  for (Instr& instr : function.instrs()) {
    if constexpr (!std::is_same_v<T, Instr>) {
      if (!instr.is<T>()) continue;
    }
    const Alu* alu = instr.as<Alu>();
    builder.set_math_flags(alu ? alu->math_flags() & ~kMathPermissions : MathFlags::none);
    builder.set_source_location(instr.source_location());
    builder.set_cursor(Cursor::before(instr));
    progress |= Rewrite(rule(builder, static_cast<T&>(instr))).apply(instr);
  }
  return progress;
}

template <typename T, typename Rule>
bool rewrite(Shader& shader, Rule&& rule) {
  bool progress = false;
  for (Function& function : shader.functions()) progress |= rewrite<T>(function, rule);
  return progress;
}

/// The same, for the instructions that the filter accepts.
template <typename T, typename Rule>
bool rewrite(Shader& shader, const InstrFilter& filter, Rule&& rule) {
  return rewrite<T>(shader, [&](Builder& b, T& instr) {
    return accepts(filter, instr) ? Rewrite(rule(b, instr)) : Rewrite(nullptr);
  });
}

/// Calls `pass(Function&)` for each function with a body. Returns whether any call returned true.
template <typename Pass = bool (&)(Function&)>
bool for_each_body(Shader& shader, Pass&& pass) {
  bool progress = false;
  for (Function& function : shader.functions()) progress |= function.has_body() && pass(function);
  return progress;
}

}  // namespace nirvana
