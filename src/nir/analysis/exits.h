#pragma once

#include "nir/jumps.h"
#include "nirvana/shader.h"

namespace nirvana {

/// Whether an instruction may end the invocation by itself. A demoted fragment goes on as a helper.
inline bool ends_invocation(const Instr& instr) {
  if (const Jump* jump = instr.as<Jump>()) return jump->jump_kind() == JumpKind::halt;
  const Intrinsic* intrinsic = instr.as<Intrinsic>();
  if (!intrinsic) return false;
  const IntrinsicOp op = intrinsic->op();
  // An accepted intersection ends the shader if the ray asks for the first hit only.
  return op == IntrinsicOp::terminate || op == IntrinsicOp::terminate_if ||
         op == IntrinsicOp::report_ray_intersection;
}

/// Finds the blocks in which an invocation may leave a function: by a return, or by ending there or
/// in a function that it calls.
class FunctionExits {
 public:
  /// Only the entry point looks into the other functions, so analysing each of them stays linear.
  explicit FunctionExits(const Function& caller)
      : calls_may_end_(&caller != caller.shader().entry_point()) {
    for (const Function& function : caller.shader().functions()) {
      if (calls_may_end_) return;
      if (&function == &caller) continue;
      for (const Instr& instr : function.instrs()) calls_may_end_ |= ends_invocation(instr);
    }
  }

  /// Whether some invocations may leave before the block's end while others go on.
  bool may_leave_within(const Block& block) const {
    for (const Instr& instr : block.instrs()) {
      if (instr.is<Call>() ? calls_may_end_ : !instr.is<Jump>() && ends_invocation(instr))
        return true;
    }
    return false;
  }

  static bool leaves_at_end(const Block& block) {
    return ends_in(block, JumpKind::return_) || ends_in(block, JumpKind::halt);
  }

 private:
  bool calls_may_end_;
};

}  // namespace nirvana
