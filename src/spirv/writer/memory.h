// Pointers, and the instructions that read, write and order memory.
#pragma once

#include "spirv/writer/writer.h"

namespace nirvana::spirv::writer {

struct Pointer {
  Id id;
  spv::StorageClass storage;
  /// Null for a physical pointer, and for one that comes from a descriptor heap.
  const Variable* variable;
};

/// The access chain for a deref, which later uses share. With a component, it leads on to that.
Pointer pointer_to(Writer& w, const Deref& deref, Access access = Access::none,
                   std::optional<uint32_t> component = {});
/// The pointer to the descriptor that a root names.
Pointer pointer_to(Writer& w, const Root& root, Id pointee);
/// A physical pointer is written where it stands, if it starts a chain or is used as an address.
void write_physical(Writer& w, const Deref& deref);
Id index_id(Writer& w, const ConstOperand& index);
/// The untyped pointer for a deref into a descriptor heap. `descriptor` is the type that is read
/// there, or zero for plain data.
Id heap_pointer(Writer& w, const Deref& deref, Id descriptor);
/// The start of the buffer that a load_buffer_ptr_deref gives.
Pointer buffer_in_heap(Writer& w, const Intrinsic& descriptor, const Type& block, Access access);
/// Marks a pointer, an image or a sampler whose descriptor may differ between invocations.
void mark_non_uniform(Writer& w, Id id);

/// The qualifiers that the Vulkan memory model puts on an access to memory that invocations share.
struct Coherence {
  Coherence(Writer& w, Mode modes, Access access);

  bool is_non_private = false;
  /// Not zero if a write must be made available to this scope, and a read visible from it.
  Id scope = 0;
};

/// Appends the Memory Operands of a load or a store, if it has any.
void add_memory_operands(Writer& w, const Deref& deref, Access access, bool is_store,
                         OperandList& operands);
/// Loads a whole matrix that nothing can change.
Id load_matrix(Writer& w, const Deref& deref, Access access);

void write_load(Writer& w, const Intrinsic& load);
void write_store(Writer& w, const Intrinsic& store);
void write_array_length(Writer& w, const Intrinsic& query);
void write_barrier(Writer& w, const Intrinsic& barrier);

/// The scalar or the texel that an atomic instruction works on.
struct AtomicObject {
  Id pointer;
  Mode modes;
  Number number;
};
void write_atomic(Writer& w, const Intrinsic& atomic, const AtomicObject& object);
Id load_atomically(Writer& w, const AtomicObject& object, Id type, Access access);
void store_atomically(Writer& w, const AtomicObject& object, Id value, Access access);

}  // namespace nirvana::spirv::writer
