// The walk that applies the late rules. They need to know which values are really used, or make
// code that is harder for simplify to see through, so they run once, after dead code has gone.
#include "nir/passes/optimize/opt_licm.h"
#include "nir/passes/optimize/opt_load_store_vectorize.h"
#include "nir/passes/optimize/optimize.h"
#include "nir/passes/optimize/rules.h"
#include "nir/scratch.h"

namespace nirvana {
namespace {

/// Replaces a sum by an ffma_weak, if it is the only user of a product. Vulkan allows contraction
/// unless the shader forbids it ("Precision and Operation of SPIR-V Instructions").
bool fuse_multiply_add(Alu& sum) {
  for (unsigned i = 0; i < 2; ++i) {
    Alu* product = sum.src(i)->as<Alu>();
    if (!product || product->op() != Op::fmul || !product->def()->only_use()) continue;
    const MathFlags flags = stricter(sum.math_flags(), product->math_flags());
    if (has(flags, MathFlags::no_contract) || product->block() != sum.block()) continue;

    const Operand read = sum.operand(i);
    Builder b(Cursor::before(sum));
    b.set_source_location(sum.source_location());
    b.set_math_flags(flags);
    sum.replace_with(b.alu(Op::ffma_weak, sum.def()->shape(),
                           product->operand(0).swizzled(read.swizzle(), read.components()),
                           product->operand(1).swizzled(read.swizzle(), read.components()),
                           sum.operand(1 - i)));
    product->remove();
    return true;
  }
  return false;
}

class LateWalk {
 public:
  LateWalk(Function& function, LateRules rules, const OptimizeOptions& options)
      : rules_(rules),
        hoister_(function, options, scratch_),
        vectorizer_(options.vectorize, scratch_) {
    const Shader& shader = function.shader();
    if (options.exact || shader.lacks(Op::ffma_weak) || shader.lacks(Op::ffma)) {
      rules_ &= ~LateRules::fuse_ffma;
    }
  }

  bool changed() const { return changed_; }

  void visit(Block& block) {
    if (has(rules_, LateRules::licm)) hoister_.enter(block);
    if (hoister_.is_in_loop()) {
      for (Instr& instr : block.instrs()) changed_ |= hoister_.hoist(instr);
    }
    vectorizer_.enter_block();
    for (Instr& instr : block.instrs()) {
      if (Alu* alu = instr.as<Alu>()) {
        visit(*alu);
      } else if (vectorizer_.is_concerned_by(instr) && has(rules_, LateRules::vectorize)) {
        has_vectorized_ |= vectorizer_.visit(instr);
      }
    }
    changed_ |= has_vectorized_;
  }

 private:
  void visit(Alu& alu) {
    if (alu.op() == Op::fadd) {
      changed_ |= has(rules_, LateRules::fuse_ffma) && fuse_multiply_add(alu);
    } else if (has_vectorized_ && is_copy(alu)) {
      // It may gather what is now one load.
      Builder b(Cursor::before(alu));
      Rewrite(simplify_copy(b, alu)).apply(alu);
    }
  }

  LateRules rules_;
  Scratch scratch_;
  InvariantHoister hoister_;
  AccessVectorizer vectorizer_;
  bool changed_ = false;
  bool has_vectorized_ = false;
};

}  // namespace

bool apply_late_rules(Function& function, LateRules rules, const OptimizeOptions& options) {
  LateWalk walk(function, rules, options);
  for (Block& block : function.blocks()) walk.visit(block);
  return walk.changed();
}

}  // namespace nirvana
