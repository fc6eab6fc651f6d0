#include "spirv/reader/instructions/barriers.h"

#include "spirv/reader/handlers.h"

namespace nirvana::spirv {
namespace {

constexpr Semantics kAcquireRelease = Semantics::acquire | Semantics::release;

Mode output_memory(const Translator& t) {
  return t.stage() == Stage::task ? Mode::shader_out | Mode::task_payload : Mode::shader_out;
}

Mode memory_in(Translator& t, uint32_t mask) {
  Mode modes = kOrderedMemory.flags_in(mask);
  if (has(modes, Mode::shader_out)) modes |= output_memory(t);
  if (t.shader().info().environment == Environment::vulkan) return modes;
  return modes | kOrderedMemoryOutsideVulkan.flags_in(mask);
}

/// The part of an object's memory that other invocations can see. A buffer may have an address too.
Mode shareable(Mode memory) {
  if (has(memory, Mode::ubo | Mode::ssbo | Mode::uniform | Mode::global)) {
    memory |= Mode::ssbo | Mode::global;
  }
  return memory & (Mode::ssbo | Mode::global | Mode::shared | Mode::image | Mode::shader_out |
                   Mode::task_payload | Mode::shader_call_data);
}

/// Leaves out the memory part if it orders nothing, and the whole barrier if nothing else is left.
void emit_barrier(Translator& t, Scope execution, Scope scope, Semantics semantics, Mode modes) {
  if (scope > Scope::invocation && semantics != Semantics::none && modes != Mode::none) {
    t.builder().barrier({.execution_scope = execution,
                         .memory_modes = modes,
                         .memory_scope = scope,
                         .memory_semantics = semantics});
  } else if (execution != Scope::none) {
    t.builder().barrier({.execution_scope = execution});
  }
}

/// Before its version 3, glslang gave GLSL's barrier() no memory semantics, and a device's scope.
bool has_bare_barriers(const Translator& t) {
  constexpr uint32_t kGlslang = 8;
  const uint32_t generator = t.preamble().generator();
  return generator >> 16 == kGlslang && (generator & 0xffff) < 3 && t.stage() == Stage::compute;
}

}  // namespace

void prefer_coherent_access(const Translator& t, Access& access, Scope& available_to,
                            Scope& visible_from) {
  if (!t.options().keep_interface) return;
  if (std::max(available_to, visible_from) > Scope::invocation) access |= Access::coherent;
  available_to = visible_from = Scope::none;
}

void make_visible(Translator& t, Scope scope, Mode memory) {
  emit_barrier(t, Scope::none, scope, Semantics::make_visible, shareable(memory));
}

void make_available(Translator& t, Scope scope, Mode memory) {
  emit_barrier(t, Scope::none, scope, Semantics::make_available, shareable(memory));
}

AtomicOrder::AtomicOrder(Translator& t, const op::Atomic& in) : scope_(t.scope(in.scope)) {
  // A comparison may release where it succeeds and acquire where it fails, so it gets both.
  const uint32_t mask = t.constant32(in.semantics) |
                        (in.semantics_if_unequal ? t.constant32(*in.semantics_if_unequal) : 0);
  semantics_ = kOrderings.flags_in(mask);
  modes_ = memory_in(t, mask);
  access_ = has_bit(mask, spv::MemorySemantics::Volatile) ? Access::volatile_ : Access::none;
}

void AtomicOrder::release(Translator& t, Mode memory) const {
  emit_barrier(t, Scope::none, scope_,
               semantics_ & (Semantics::release | Semantics::make_available),
               modes_ | shareable(memory));
}

void AtomicOrder::acquire(Translator& t, Mode memory) const {
  emit_barrier(t, Scope::none, scope_, semantics_ & (Semantics::acquire | Semantics::make_visible),
               modes_ | shareable(memory));
}

void on_memory_barrier(Translator& t, const op::Barrier& in) {
  const uint32_t mask = t.constant32(in.semantics);
  emit_barrier(t, Scope::none, t.scope(in.memory_scope), kOrderings.flags_in(mask),
               memory_in(t, mask));
}

// SPV_INTEL_split_barrier. The wait becomes a whole control barrier, so the arrival need only order
// memory.
void on_arrive(Translator& t, const op::Barrier& in) { on_memory_barrier(t, in); }

void on_control_barrier(Translator& t, const op::Barrier& in) {
  const Scope execution = t.scope(*in.execution_scope);
  Scope scope = t.scope(in.memory_scope);
  const uint32_t mask = t.constant32(in.semantics);
  if (mask == 0 && execution >= Scope::workgroup && has_bare_barriers(t)) {
    return emit_barrier(t, Scope::workgroup, Scope::workgroup, kAcquireRelease, Mode::shared);
  }
  Semantics semantics = kOrderings.flags_in(mask);
  Mode modes = memory_in(t, mask);
  // In these stages OpControlBarrier "also implicitly synchronizes the Output Storage Class".
  if (t.stage() == Stage::tess_ctrl || t.stage() == Stage::task || t.stage() == Stage::mesh) {
    semantics |= kAcquireRelease;
    modes |= output_memory(t);
    if (scope < Scope::workgroup) scope = Scope::workgroup;
  }
  emit_barrier(t, execution, scope, semantics, modes);
}

void on_wait_events(Translator& t, const op::GroupWaitEvents& in) {
  // A copy is done when it is made, so all that remains is to wait for the other invocations.
  const Scope scope = t.scope(in.scope);
  emit_barrier(t, scope, scope, kAcquireRelease, Mode::shared | Mode::global);
}

}  // namespace nirvana::spirv
