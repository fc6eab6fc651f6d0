// The passes that make NIR fit Mite, and Mite's own instruction.
#include <nirvana/declared_ops.h>
#include <nirvana/pass.h>
#include <nirvana/passes/lower.h>
#include <nirvana/passes/optimize.h>

#include "mite.h"

namespace mite {
namespace {

using namespace nirvana;

/// Optimization lowers these, and never makes them.
constexpr Op kLacked[] = {Op::fsub, Op::isub, Op::fdiv, Op::fmod, Op::fpow, Op::flrp};

/// Turns (a << b) + c into one instruction, as addresses often need.
bool select_shift_add(Shader& shader) {
  constexpr OpInfo::Port kWord = {AluType::uint32, 0};
  const Op shift_add = shader.declare(
      AluDeclaration{.name = "mite.shladd", .inputs = {kWord, kWord, kWord}, .output = kWord});
  return rewrite<Alu>(shader, [&](Builder& b, Alu& sum) -> Def* {
    if (sum.op() != Op::iadd || sum.def()->bits() != 32) return nullptr;
    for (unsigned i = 0; i < 2; ++i) {
      Alu* shift = sum.src(i)->as<Alu>();
      if (!shift || shift->op() != Op::ishl) continue;
      return b.alu(shift_add, {shift->operand(0), shift->operand(1), sum.operand(1 - i)});
    }
    return nullptr;
  });
}

}  // namespace

void prepare(Shader& shader) {
  for (const Op op : kLacked) shader.set_lacks(op);
  optimize(shader);
  lower(shader);
  select_shift_add(shader);
  // The built-in passes now share equal mite.shladd, and remove the shifts that are left unused.
  opt_cse(shader);
  opt_dce(shader);
  convert_from_ssa(shader);
}

}  // namespace mite
