// Loads, stores, atomics and barriers.
#include "spirv/writer/memory.h"

namespace nirvana::spirv::writer {
namespace {

bool has_vulkan_model(const Writer& w) { return w.shader.info().vulkan_memory_model; }

/// All invocations that can reach that memory. NIR does not keep the scope of an atomic or of a
/// coherent access, and a wider one only promises more.
Scope widest_scope(const Writer& w, Mode modes) {
  if (has(modes, Mode::shared | Mode::task_payload)) return Scope::workgroup;
  const bool has_device_scope =
      !has_vulkan_model(w) || w.features.has(spv::Capability::VulkanMemoryModelDeviceScope);
  return has_device_scope ? Scope::device : Scope::queue_family;
}

uint32_t lowest_bit(uint32_t number) { return number & (~number + 1); }

/// What a physical pointer is known to be a multiple of.
uint32_t alignment_of(const Deref& deref, uint32_t offset) {
  uint32_t multiples = offset;
  for (const Deref* step = &deref; step; step = step->parent()) {
    if (step->deref_kind() == DerefKind::struct_) {
      multiples |= word(step->parent()->type()->members()[step->member()].offset);
    } else if (const Def* index = step->array_index()) {
      multiples |= step->stride() * word(index->constant().value_or(1));
    } else if (step->cast().align_mul != 0) {
      return lowest_bit(multiples | step->cast().align_mul | step->cast().align_offset);
    }
  }
  return 1;
}

bool passes_coherent_member(const Deref& deref) {
  for (const Deref* step = &deref; step->parent(); step = step->parent()) {
    if (step->deref_kind() == DerefKind::cast && !is_transparent(*step)) break;
    if (step->deref_kind() == DerefKind::struct_ &&
        has(step->parent()->type()->members()[step->member()].access, Access::coherent)) {
      return true;
    }
  }
  return false;
}

void add_operands_at(Writer& w, const Deref& deref, Access access, bool is_store, uint32_t offset,
                     OperandList& operands) {
  using enum spv::MemoryAccess;
  const Mode modes = deref.modes();
  if (access == Access::none && modes != Mode::global && !has_vulkan_model(w)) return;
  const Coherence coherence(w, modes, access);
  // The older model has Coherent only as a decoration, and Volatile promises more.
  if (modes == Mode::global && has(access, Access::coherent) && !has_vulkan_model(w) &&
      !passes_coherent_member(deref)) {
    access |= Access::volatile_;
  }
  uint32_t mask = kMemoryAccesses.mask_for(access & (Access::volatile_ | Access::non_temporal));
  if (modes == Mode::global) mask |= word(Aligned);
  if (coherence.is_non_private) mask |= word(NonPrivatePointer);
  if (coherence.scope) mask |= word(is_store ? MakePointerAvailable : MakePointerVisible);
  if (mask == 0) return;
  operands.add(mask);
  if (modes == Mode::global) {
    // Vulkan's "Physical Storage Buffer Access" aligns each access to its scalar at the least.
    const uint32_t least = bytes_of(deref.type()->without_arrays()->base());
    operands.add(std::max(alignment_of(deref, offset), least));
  }
  if (coherence.scope) operands.add(coherence.scope);
}

Id relaxed_semantics(Writer& w, Access access) {
  const bool is_volatile = has_vulkan_model(w) && has(access, Access::volatile_);
  return w.types.constant(is_volatile ? word(spv::MemorySemantics::Volatile) : 0);
}

void need_atomic(Writer& w, AtomicOp op, Shape shape) {
  using enum spv::Capability;
  if (op == AtomicOp::fcmpxchg) refuse("an atomic comparison of floats");
  const auto by_width = [&](spv::Capability half, spv::Capability single, spv::Capability wide) {
    w.features.need(shape.bits == 16 ? half : shape.bits == 32 ? single : wide);
  };
  if (shape.components > 1) {
    w.features.need(AtomicFloat16VectorNV);
  } else if (op == AtomicOp::fadd) {
    by_width(AtomicFloat16AddEXT, AtomicFloat32AddEXT, AtomicFloat64AddEXT);
  } else if (op == AtomicOp::fmin || op == AtomicOp::fmax) {
    by_width(AtomicFloat16MinMaxEXT, AtomicFloat32MinMaxEXT, AtomicFloat64MinMaxEXT);
  } else if (shape.bits == 64) {
    w.features.prefer(Int64Atomics);
  }
}

/// The reader puts such a barrier inside each end of a critical section, which implies it.
bool belongs_to_interlock(const Intrinsic& barrier) {
  const auto is = [](const Instr* instr, IntrinsicOp op) {
    return instr && instr->is<Intrinsic>() && instr->as<Intrinsic>()->op() == op;
  };
  const Semantics semantics = barrier.memory_semantics();
  return barrier.execution_scope() == Scope::none &&
         ((semantics == Semantics::acquire &&
           is(barrier.prev(), IntrinsicOp::begin_invocation_interlock)) ||
          (semantics == Semantics::release &&
           is(barrier.next(), IntrinsicOp::end_invocation_interlock)));
}

/// The Memory Semantics operand, or zero if the barrier orders no memory.
uint32_t semantics_of(const Writer& w, const Intrinsic& barrier) {
  Semantics semantics = barrier.memory_semantics();
  Mode modes = barrier.memory_modes();
  // SPIR-V has availability only with a release, and visibility only with an acquire.
  if (has(semantics, Semantics::make_available)) semantics |= Semantics::release;
  if (has(semantics, Semantics::make_visible)) semantics |= Semantics::acquire;
  if (has(modes, Mode::task_payload)) modes |= Mode::shared;
  if (!has_vulkan_model(w)) {
    // In the older model both go without saying, and a control barrier orders outputs by itself.
    semantics &= Semantics::acquire | Semantics::release;
    modes &= ~Mode::shader_out;
  }
  const uint32_t memory = kOrderedMemory.mask_for(modes);
  const bool orders =
      memory && semantics != Semantics::none && barrier.memory_scope() > Scope::invocation;
  return orders ? memory | kOrderings.mask_for(semantics) : 0;
}

}  // namespace

Coherence::Coherence(Writer& w, Mode modes, Access access) {
  constexpr Mode kShareable = Mode::ssbo | Mode::global | Mode::shared | Mode::image;
  if (!has_vulkan_model(w) || !has(modes, kShareable)) return;
  // In NIR barriers order every access. Only for the writer do passes keep the difference.
  is_non_private =
      !w.shader.info().keeps_interface || has(access, Access::non_private | Access::coherent);
  if (has(access, Access::coherent)) scope = w.scope(widest_scope(w, modes));
}

void add_memory_operands(Writer& w, const Deref& deref, Access access, bool is_store,
                         OperandList& operands) {
  add_operands_at(w, deref, access, is_store, 0, operands);
}

Id load_matrix(Writer& w, const Deref& deref, Access access) {
  Value& value = w.values[*deref.def()];
  if (const Typed* known = w.values.find_form(value, Form::matrix)) return known->id;
  const Id id = w.emit(spv::Op::Load, {w.types.of(*deref.type()), pointer_to(w, deref, access).id});
  return w.values.add_form(value, Form::matrix, {id, Number::real}, w.values.region()).id;
}

void write_load(Writer& w, const Intrinsic& load) {
  const Deref& deref = *load.deref();
  const Def& def = *load.def();
  const Access access = load.access();
  const Number number = number_of(deref.type()->base());
  if (def.shape() != deref.type()->shape()) refuse("a boolean of 32 bits");
  const Id type = w.type_of(def, number);
  Id id = 0;
  if (const Deref* matrix = constant_matrix_of(load); matrix && !matrix->def()->only_use()) {
    id = w.emit(spv::Op::CompositeExtract, type, load_matrix(w, *matrix, access),
                *deref.array_index()->constant());
  } else if (const Pointer from = pointer_to(w, deref, access); has(access, Access::atomic)) {
    id = load_atomically(w, {from.id, deref.modes(), number}, type, access);
  } else {
    OperandList operands{from.id};
    add_memory_operands(w, deref, access, false, operands);
    id = w.values.emit_list(spv::Op::Load, type, operands.words());
    if (has(access, Access::relaxed_precision) ||
        (from.variable && from.variable->data().medium_precision)) {
      w.relax(def, id);
    }
  }
  w.values.define(def, {id, number});
}

void write_store(Writer& w, const Intrinsic& store) {
  const Deref& deref = *store.deref();
  const Type& type = *deref.type();
  const Access access = store.access();
  const Number number = number_of(type.base());
  const ConstOperand value = store.src(1);
  if (value.shape() != type.shape()) refuse("a boolean of 32 bits");
  const auto write_part = [&](const ConstOperand& part, std::optional<uint32_t> component) {
    const Id id = w.values.id(part, number);
    const Id pointer = pointer_to(w, deref, access, component).id;
    if (has(access, Access::atomic)) {
      return store_atomically(w, {pointer, deref.modes(), number}, id, access);
    }
    OperandList operands{pointer, id};
    add_operands_at(w, deref, access, true, component.value_or(0) * type.element_stride(),
                    operands);
    w.code.add_list(spv::Op::Store, {}, operands.words());
  };
  const uint32_t mask = store.write_mask();
  if (mask == low_bits(type.components())) return write_part(value, std::nullopt);
  for (uint32_t i = 0; i < type.components(); ++i) {
    if (mask & (1U << i)) write_part(value.channel(i), i);
  }
}

void write_array_length(Writer& w, const Intrinsic& query) {
  const Deref& array = *query.deref();
  if (array.deref_kind() != DerefKind::struct_) refuse("the length of an array outside a struct");
  const Id block = pointer_to(w, *array.parent(), query.access()).id;
  Id length = w.emit(spv::Op::ArrayLength, w.types.uint32(), block, array.member());
  if (query.def()->bits() != 32) {
    length = w.emit(spv::Op::UConvert, w.type_of(*query.def(), Number::uint), length);
  }
  w.values.define(*query.def(), {length, Number::uint});
}

// The reader turns the ordering of an atomic into barriers around it, so each is relaxed here.
void write_atomic(Writer& w, const Intrinsic& atomic, const AtomicObject& object) {
  const Def& def = *atomic.def();
  const AtomicOp op = atomic.atomic_op();
  need_atomic(w, op, def.shape());
  const std::optional<Op> arithmetic = arithmetic_of(op);
  const bool is_real = arithmetic && info_of(*arithmetic).output.type == AluType::float_;
  if (op != AtomicOp::xchg && is_real != (object.number == Number::real)) {
    refuse("the atomic {} on memory of another type", name_of(op));
  }
  const Id semantics = relaxed_semantics(w, atomic.access());
  const Def* compare = atomic.find(SourceRole::compare);
  OperandList operands{object.pointer, w.scope(widest_scope(w, object.modes)), semantics};
  if (compare) operands.add(semantics);
  operands.add(w.values.id(atomic.find(SourceRole::value), object.number));
  if (compare) operands.add(w.values.id(compare, object.number));
  const Id id =
      w.values.emit_list(*kAtomics.to_spirv(op), w.type_of(def, object.number), operands.words());
  w.values.define(def, {id, object.number});
}

Id load_atomically(Writer& w, const AtomicObject& object, Id type, Access access) {
  const Id scope = w.scope(widest_scope(w, object.modes));
  return w.emit(spv::Op::AtomicLoad, type, object.pointer, scope, relaxed_semantics(w, access));
}

void store_atomically(Writer& w, const AtomicObject& object, Id value, Access access) {
  const Id scope = w.scope(widest_scope(w, object.modes));
  w.code.add(spv::Op::AtomicStore, object.pointer, scope, relaxed_semantics(w, access), value);
}

void write_barrier(Writer& w, const Intrinsic& barrier) {
  if (belongs_to_interlock(barrier)) return;
  const uint32_t semantics = semantics_of(w, barrier);
  const Scope execution = barrier.execution_scope();
  if (semantics == 0 && execution == Scope::none) return;

  Scope scope = semantics ? barrier.memory_scope() : Scope::invocation;
  // Vulkan has no workgroup scope for a tessellation shader's memory in the older model.
  const bool lacks_workgroup = !has_vulkan_model(w) && w.shader.stage() == Stage::tess_ctrl;
  if (scope >= Scope::queue_family || (scope == Scope::workgroup && lacks_workgroup)) {
    const bool keeps_queue_family = scope == Scope::queue_family && has_vulkan_model(w);
    if (!keeps_queue_family) scope = widest_scope(w, Mode::ssbo);
  }
  const Id memory_scope = w.scope(scope);
  const Id mask = w.types.constant(semantics);
  if (execution == Scope::none) return w.code.add(spv::Op::MemoryBarrier, memory_scope, mask);
  w.code.add(spv::Op::ControlBarrier, w.scope(execution), memory_scope, mask);
}

}  // namespace nirvana::spirv::writer
