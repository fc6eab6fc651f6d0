// Nothing that can be changed is reached from a const shader. The compiler checks this file.
#include <type_traits>

#include "nirvana/dominance.h"
#include "nirvana/shader.h"

namespace nirvana {
namespace {

template <typename Reference>
constexpr bool kIsConst = std::is_const_v<std::remove_reference_t<Reference>>;

[[maybe_unused]] void reach_all(const Shader& shader, const Dominance& dominance) {
  static_assert(kIsConst<decltype(*shader.entry_point())>);
  static_assert(kIsConst<decltype(shader.spec_constants()[0])>);
  auto& variable = *shader.variables().begin();
  static_assert(kIsConst<decltype(variable)> && kIsConst<decltype(variable.members()[0])>);
  auto& function = *shader.functions().begin();
  static_assert(kIsConst<decltype(function)> && kIsConst<decltype(function.shader())>);
  auto& block = *function.blocks().begin();
  static_assert(kIsConst<decltype(block)>);
  static_assert(kIsConst<decltype(*block.successors()[0])>);
  static_assert(kIsConst<decltype(block.following_if()->condition())>);
  static_assert(kIsConst<decltype(*dominance.immediate_dominator(block))>);
  auto& instr = *function.instrs().begin();
  static_assert(kIsConst<decltype(instr)> && kIsConst<decltype(*instr.src(0))>);
  static_assert(kIsConst<decltype(*instr.def()->uses().begin()->user())>);
  static_assert(kIsConst<decltype(*instr.as<Alu>()->operand(0).def())>);
  static_assert(kIsConst<decltype(*instr.as<Deref>()->root_variable())>);
  static_assert(kIsConst<decltype(instr.as<LoadConst>()->values()[0])>);
}

}  // namespace
}  // namespace nirvana
