// A kernel's asynchronous copies between global and local memory. They are done at once: the
// invocations of the group take turns with the elements, and OpGroupWaitEvents is only a barrier.
#include "spirv/reader/handlers.h"
#include "spirv/reader/values/memory.h"
#include "spirv/reader/values/values.h"

namespace nirvana::spirv {
namespace {

/// The elements that one invocation copies are first, first + step, first + 2 * step and so on.
struct Share {
  Def* first;
  Def* step;
};

Share share_in(Builder& b, Scope scope, unsigned bits) {
  if (scope == Scope::subgroup) {
    // The last subgroup may be partly filled.
    Def* present = b.ballot({4, 32}, b.imm_bool(true));
    Def* first = b.u2u(b.ballot_bit_count_exclusive(present), bits);
    return {first, b.u2u(b.ballot_bit_count_reduce(present), bits)};
  }
  require(scope == Scope::workgroup, "the scope must be Workgroup or Subgroup");
  Def* size = b.load_workgroup_size();
  Def* step = b.u2u(b.imul(b.imul(channel(size, 0), channel(size, 1)), channel(size, 2)), bits);
  return {b.u2u(b.load_local_invocation_index(), bits), step};
}

}  // namespace

void on_async_copy(Translator& t, const op::AsyncCopy& in) {
  require(t.is_kernel(), "only a kernel has asynchronous copies");
  Builder& b = t.builder();
  const unsigned bits = t.shader().info().kernel_pointer_bits;
  const auto size_operand = [&](Id id) { return b.u2u(t.operand(id, Number::integer, 1), bits); };

  const Pointer& target = pointer_operand(t, in.target);
  const Pointer& source = pointer_operand(t, in.source);
  require_writable(target);
  Def* size =
      in.element_size ? size_operand(*in.element_size) : b.imm(stride_of(t, target, 0), bits);
  Def* count = size_operand(in.count);
  // The elements lie apart in global memory, and together in local memory.
  Def* stride = b.imul(size, size_operand(in.stride));
  const Share share = share_in(b, t.scope(in.scope), bits);

  Loop* loop = b.push_loop();
  Phi* index = b.phi(*loop->header(), {1, bits});
  index->add_src(loop->block_before(), share.first);
  b.jump_if(b.uge(index->def(), count), JumpKind::break_);
  const auto element = [&](Pointer pointer) {
    step_by_bytes(t, pointer, b.imul(index->def(), pointer.mode == Mode::shared ? size : stride));
    return emit_deref(t, pointer);
  };
  Deref* to = element(target);
  b.memcpy_deref(to, element(source), size,
                 {.dst_access = target.access, .src_access = source.access});
  index->add_src(b.block(), b.iadd(index->def(), share.step));
  b.pop(loop);
  t.define(in, filled_value(t, t.result_type(in), Filled::With::null));
}

}  // namespace nirvana::spirv
