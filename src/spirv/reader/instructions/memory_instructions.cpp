// Loads, stores and copies.
#include "spirv/reader/handlers.h"
#include "spirv/reader/values/memory.h"

namespace nirvana::spirv {
namespace {

/// In this memory a variable tells the precision. Elsewhere the members of a block have none, so
/// each load does.
constexpr Mode kHasOwnPrecision = ~(Mode::ubo | Mode::ssbo | Mode::push_const | Mode::global);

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

[[gnu::noinline]] const Value& load_with_operands(Translator& t, const Instruction& in,
                                                  const Pointer& given) {
  Pointer pointer = view_as(t, given, t.result_type(in));
  OperandReader reader(in.from(1));
  const MemoryOperands operands(t, reader);
  operands.qualify(t, pointer);
  operands.before_read(t, pointer);
  if (t.ids.is_relaxed(in.result()) && !has(pointer.mode, kHasOwnPrecision))
    pointer.access |= Access::relaxed_precision;
  return load(t, pointer);
}

[[gnu::noinline]] void store_with_operands(Translator& t, const Instruction& in,
                                           const Pointer& given, const Value& value) {
  Pointer pointer = view_as(t, given, *value.type);
  OperandReader reader(in.from(2));
  const MemoryOperands operands(t, reader);
  operands.qualify(t, pointer);
  store(t, pointer, value);
  operands.after_write(t, pointer);
}

}  // namespace

[[gnu::flatten]] void on_load(Translator& t, const Instruction& in) {
  const Pointer& pointer = pointer_operand(t, in[0]);
  const bool is_bare =
      in.size() == 1 && pointer.pointee == &t.result_type(in) && !t.ids.is_relaxed(in.result());
  t.define(in, is_bare ? load(t, pointer) : load_with_operands(t, in, pointer));
}

[[gnu::flatten]] void on_store(Translator& t, const Instruction& in) {
  const auto [pointer_id, value_id] = in.operands<2>();
  const Pointer& pointer = pointer_operand(t, pointer_id);
  const Value& value = t.value(value_id);
  if (in.size() == 2 && pointer.pointee == value.type) return store(t, pointer, value);
  store_with_operands(t, in, pointer, value);
}

void on_copy_memory(Translator& t, const Instruction& in) {
  const Pointer& target = pointer_operand(t, in[0]);
  const Pointer& source = pointer_operand(t, in[1]);
  const SpirvType* type = target.type->element ? target.type->element : source.type->element;
  require(type && type->has_values, "one pointer must be to a type that a value can have");
  const Copy copy(t, view_as(t, target, *type), view_as(t, source, *type),
                  OperandReader(in.from(2)));
  copy.source_operands.before_read(t, copy.source);
  store(t, copy.target, load(t, copy.source));
  copy.target_operands.after_write(t, copy.target);
}

void on_copy_memory_sized(Translator& t, const Instruction& in) {
  const Pointer& target = pointer_operand(t, in[0]);
  const Pointer& source = pointer_operand(t, in[1]);
  Def* size = t.def(t.operand(in[2], Number::integer, 1));
  const Copy copy(t, target, source, OperandReader(in.from(3)));
  copy.source_operands.before_read(t, copy.source);
  Deref* to = emit_deref(t, copy.target);
  t.builder().memcpy_deref(to, emit_deref(t, copy.source), size,
                           {.dst_access = copy.target.access, .src_access = copy.source.access});
  copy.target_operands.after_write(t, copy.target);
}

}  // namespace nirvana::spirv
