// Pointers, as the translator holds them. docs/pointers.md has examples.
//
// An access chain emits no deref: it extends a chain or an offset. Each use then emits the derefs
// that it needs, in its own block. So when a loop's continue construct moves, the values that no
// longer dominate their uses are indices and offsets, which may become phis, and never derefs.
#pragma once

#include <cstdint>

#include "nir/layout.h"
#include "spirv/reader/translator.h"

namespace nirvana::spirv {

/// One step of a chain: a deref that is yet to be emitted. Each link leads back to the one before
/// it, so pointers that were made from one base share its links.
struct Link {
  const Link* previous = nullptr;
  const Type* type = nullptr;
  Def* index = nullptr;
  uint32_t member = 0;
  Mode mode = Mode::none;
  CastInfo cast;
  uint16_t chain_length = 1;
  DerefKind kind = DerefKind::cast;
  bool is_in_bounds = false;
};

/// The variable that a pointer leads into.
struct Root {
  /// Null for a block that is split into its members.
  Variable* variable;
  /// Whether it is a shader record, whose address comes from load_shader_record_ptr.
  bool is_shader_record = false;
  /// For a block that is split, a pointer to each member's own variable.
  std::span<const Pointer* const> members;
  /// The resource index last made for a buffer. It serves again while that scope is open.
  mutable Def* block_index = nullptr;
  mutable const BlockScope* indexed_in = nullptr;
};

struct Pointer : Value {
  static constexpr Tag kTag = Tag::pointer;

  enum class Form : uint8_t {
    offset,    ///< `base` is a block index, or null for push constants; `offset` is in that block.
    variable,  ///< `chain` starts at `root`.
    deref,     ///< `chain` starts with a cast of `base`.
    members,   ///< A block of built-ins, each of which is a variable of its own in `root`.
  };

  Form form = Form::variable;
  /// Whether it points to a whole block or an array of blocks. An index then picks a descriptor,
  /// and only a step to a member leads into the buffer.
  bool at_descriptor = false;
  Access access = Access::none;
  Mode mode = Mode::none;
  /// Null where an untyped pointer has not been given a type.
  const SpirvType* pointee = nullptr;
  /// The pointee's NIR type at this place. It can say more than `pointee`, since SPIR-V puts a
  /// matrix's order and stride on the struct member that holds it.
  const Type* layout = nullptr;

  const Root* root = nullptr;
  Def* base = nullptr;
  const Link* chain = nullptr;
  ByteOffset offset;
};

/// The value as a Pointer. A null or undefined pointer becomes one here, and any other kind of
/// value is refused.
[[gnu::noinline]] const Pointer& pointer_of(Translator& t, const Value& value);
inline const Pointer& pointer_operand(Translator& t, Id id) {
  const Value& value = t.value(id);
  const auto* pointer = value.as<Pointer>();
  return pointer ? *pointer : pointer_of(t, value);
}

/// A pointer to a whole variable. `pointer_type` is null if no id will stand for it.
Pointer& pointer_to(Translator& t, const SpirvType* pointer_type, const SpirvType* pointee,
                    Variable* variable);
/// A pointer that starts with a cast of a deref's value. It is for the translator's own use, and
/// has no SPIR-V pointer type.
Pointer& cast_pointer(Translator& t, Mode mode, const SpirvType& pointee, Def* value);

/// Fills in a pointer type. The pointee is null if it is untyped, or is yet to come.
void point_into(Translator& t, SpirvType& type, spv::StorageClass storage,
                const SpirvType* pointee);
/// The pointer type that a module should have named where it names `declared`.
[[gnu::noinline]] const SpirvType& corrected_type(Translator& t, const SpirvType& declared,
                                                  spv::StorageClass storage,
                                                  const SpirvType* pointee);
/// The NIR type of a pointee in that memory, if no struct around it says more. An untyped pointer
/// has a null pointee, and gets void.
const Type* layout_in(Translator& t, Mode mode, const SpirvType* pointee);

// Steps. Each changes the pointer, and may emit arithmetic, but no deref.

/// Steps to a member, an element, a column or a component. The index is an integer scalar.
void step_into(Translator& t, Pointer& pointer, const Value& index);
void step_into(Translator& t, Pointer& pointer, uint32_t index);
/// Steps to another element of the array that the pointer is in, as the Element operand of
/// OpPtrAccessChain does. `stride` is the ArrayStride of the pointer's type, or zero.
[[gnu::noinline]] void step_along(Translator& t, Pointer& pointer, const Value& count,
                                  uint32_t stride);
/// Promises that the indices which were added since the chain ended at `start` are in bounds.
void mark_in_bounds(Pointer& pointer, const Link* start);
/// Steps on by an unsigned number of bytes, in memory that has a layout. The pointer is then
/// untyped.
void step_by_bytes(Translator& t, Pointer& pointer, Def* bytes);
/// Sees the same memory as another type.
[[gnu::noinline]] void set_pointee(Translator& t, Pointer& pointer, const SpirvType* pointee);
/// Makes it a generic pointer, or makes a generic pointer a specific one.
void set_mode(Translator& t, Pointer& pointer, Mode mode);
/// Says that the address is a multiple of that power of two, and perhaps of no greater one.
void set_alignment(Translator& t, Pointer& pointer, uint32_t alignment);
/// Steps from a descriptor to the start of its buffer. It does nothing to any other pointer.
[[gnu::noinline]] void enter_buffer(Translator& t, Pointer& pointer);

// Uses

[[gnu::noinline]] Deref* emit_any_deref(Translator& t, const Pointer& pointer);
/// Emits the whole chain. A block index and an offset are cast to a deref.
inline Deref* emit_deref(Translator& t, const Pointer& pointer) {
  const bool is_whole_variable = pointer.form == Pointer::Form::variable && !pointer.chain &&
                                 !pointer.at_descriptor && !pointer.root->is_shader_record;
  return is_whole_variable ? t.builder().deref_var(pointer.root->variable)
                           : emit_any_deref(t, pointer);
}
/// The resource index of a pointer that is at a descriptor.
Def* descriptor_index(Translator& t, const Pointer& pointer);
/// What step_along() moves by, in bytes. Zero in memory without a layout.
uint32_t stride_of(Translator& t, const Pointer& pointer, uint32_t declared_stride);

/// A pointer as one SSA value, whose shape depends on its mode and on `at_descriptor`.
Shape value_shape(Translator& t, Mode mode, bool at_descriptor);
Def* value_of(Translator& t, const Pointer& pointer);
/// The reverse of value_of(): sets where the pointer leads. Its mode and pointee must be set.
void point_at(Translator& t, Pointer& pointer, Def* value);

/// As value_of() and point_at(), for a phi, a select or memory. Pointers from several places meet
/// there, so the form of the SSA value must follow from the pointer's type alone.
Def* encode_pointer(Translator& t, const Pointer& pointer);
Pointer& decode_pointer(Translator& t, const SpirvType& type, Def* value);
/// As decode_pointer(), but the value leads into a buffer even if the type points to a block.
Pointer& pointer_into_memory(Translator& t, const SpirvType& type, Def* value);

}  // namespace nirvana::spirv
