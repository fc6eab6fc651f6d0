// Loads, stores and copies.
#include "spirv/reader/handlers.h"
#include "spirv/reader/values/memory.h"

namespace nirvana::spirv {
namespace {

/// A variable tells its own precision, but a block's members have none, so there each load does.
bool is_relaxed_load(const Translator& t, Id result, const Pointer& pointer) {
  return has(pointer.mode, Mode::ubo | Mode::ssbo | Mode::push_const | Mode::global) &&
         t.ids().is_relaxed(result);
}

/// The two sides of a copy. One set of memory operands holds for both.
struct Copy {
  Copy(Translator& t, const Pointer& to, const Pointer& from, OperandReader operands)
      : target(to),
        source(from),
        target_operands(t, operands),
        source_operands(operands.at_end() ? target_operands : MemoryOperands(t, operands)) {
    require_writable(target);
    target_operands.qualify(t, target);
    source_operands.qualify(t, source);
  }

  Pointer target;
  Pointer source;
  MemoryOperands target_operands;
  MemoryOperands source_operands;
};

// These two take their instruction by value, so that the usual load or store need not put it in
// memory.

[[gnu::noinline]] const Value& load_with_operands(Translator& t, op::Load in,
                                                  const Pointer& given) {
  Pointer pointer = view_as(t, given, t.result_type(in));
  const MemoryOperands operands(t, in.memory_operands);
  operands.qualify(t, pointer);
  operands.before_read(t, pointer);
  if (is_relaxed_load(t, in.result, pointer)) pointer.access |= Access::relaxed_precision;
  return load(t, pointer);
}

[[gnu::noinline]] void store_with_operands(Translator& t, op::Store in, const Pointer& given,
                                           const Value& value) {
  Pointer pointer = view_as(t, given, *value.type);
  const MemoryOperands operands(t, in.memory_operands);
  operands.qualify(t, pointer);
  store(t, pointer, value);
  operands.after_write(t, pointer);
}

}  // namespace

void on_load(Translator& t, const op::Load& in) {
  const Pointer& pointer = pointer_operand(t, in.pointer);
  const bool is_bare = in.memory_operands.empty() && pointer.pointee &&
                       pointer.pointee->id == in.result_type && pointer.pointee->has_values &&
                       !is_relaxed_load(t, in.result, pointer);
  t.define(in, is_bare ? load(t, pointer) : load_with_operands(t, in, pointer));
}

void on_store(Translator& t, const op::Store& in) {
  const Pointer& pointer = pointer_operand(t, in.pointer);
  const Value& value = t.value(in.value);
  if (in.memory_operands.empty() && pointer.pointee == value.type) return store(t, pointer, value);
  store_with_operands(t, in, pointer, value);
}

void on_copy_memory(Translator& t, const op::CopyMemory& in) {
  const Pointer& target = pointer_operand(t, in.target);
  const Pointer& source = pointer_operand(t, in.source);
  const SpirvType* type = target.type->element ? target.type->element : source.type->element;
  require(type && type->has_values, "one pointer must be to a type that a value can have");
  const Copy copy(t, view_as(t, target, *type), view_as(t, source, *type),
                  OperandReader(in.memory_operands));
  copy.source_operands.before_read(t, copy.source);
  store(t, copy.target, load(t, copy.source));
  copy.target_operands.after_write(t, copy.target);
}

void on_copy_memory_sized(Translator& t, const op::CopyMemorySized& in) {
  const Pointer& target = pointer_operand(t, in.target);
  const Pointer& source = pointer_operand(t, in.source);
  Def* size = t.def(t.operand(in.size, Number::integer, 1));
  const Copy copy(t, target, source, OperandReader(in.memory_operands));
  copy.source_operands.before_read(t, copy.source);
  Deref* to = emit_deref(t, copy.target);
  t.builder().memcpy_deref(to, emit_deref(t, copy.source), size,
                           {.dst_access = copy.target.access, .src_access = copy.source.access});
  copy.target_operands.after_write(t, copy.target);
}

}  // namespace nirvana::spirv
