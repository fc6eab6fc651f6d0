// The instructions that make pointers from pointers, compare them and convert them.
#include <algorithm>

#include "spirv/reader/handlers.h"
#include "spirv/reader/instructions/cmat.h"
#include "spirv/reader/values/memory.h"
#include "spirv/reader/values/types.h"
#include "spirv/reader/values/values.h"

namespace nirvana::spirv {
namespace {

const SpirvType& pointer_result_type(Translator& t, const op::Head& in) {
  const SpirvType& type = t.type(in.result_type);
  require(type.kind == SpirvType::Kind::pointer, "the result type must be a pointer");
  return type;
}

/// A copy of the base pointer, with the instruction's result type.
Pointer& derived_pointer(Translator& t, op::Head in, const Pointer& base) {
  Pointer& pointer = *t.scratch().make<Pointer>(base);
  pointer.type = &pointer_result_type(t, in);
  if (pointer.type->storage != base.type->storage) [[unlikely]] {
    // The pointer stays in its base's memory, whatever an access chain's type says. A bitcast to
    // another storage class may mean something else.
    require(in.opcode != spv::Op::Bitcast, "the storage class must be the base's");
    pointer.type = &corrected_type(t, *pointer.type, base.type->storage, pointer.type->element);
  }
  return pointer;
}

/// Follows a result type that is not what the indices lead to, where it is plain what is meant:
/// a vector's first component, or the same bits as another kind of number.
[[gnu::noinline]] void follow_wrong_pointee(Translator& t, Pointer& pointer) {
  constexpr const char* kRule = "the result type must point to what the indices lead to";
  const SpirvType& wanted = *pointer.type->element;
  require(pointer.pointee && wanted.number > Number::boolean &&
              pointer.pointee->number > Number::boolean,
          kRule);
  if (pointer.pointee->is_vector() && !wanted.is_vector()) step_into(t, pointer, 0);
  require(pointer.pointee->shape == wanted.shape, kRule);
  pointer.pointee = &wanted;
}

const Value& chain_index(Translator& t, Pointer& pointer, Id id) {
  const Value& index = t.value(id);
  if (!index.type->is_scalar(Number::integer)) IdTable::refuse(id, "must be an integer scalar");
  // Vulkan wants NonUniform on the pointer, but some compilers put it only on the index.
  if (t.ids().is_non_uniform(id)) pointer.access |= Access::non_uniform;
  return index;
}

/// The part of a pointer's SSA value that counts bytes.
Operand byte_position(Translator& t, const Pointer& pointer) {
  Def* value = encode_pointer(t, pointer);
  const bool is_split = t.shader().address_format(pointer.mode) == AddressFormat::global2x32;
  return is_split && !pointer.at_descriptor ? t.builder().bitcast(value, 64)
                                            : channel(value, value->components() - 1);
}

/// The width of the addresses in that memory, if it has them, and else that of its offsets.
unsigned address_bits(Translator& t, Mode mode) {
  const AddressFormatInfo format = info_of(t.shader().address_format(mode));
  return format.is_global && format.base == AddressBase::none
             ? format.pointer.components * format.pointer.bits
             : format.pointer.bits;
}

bool promises_bounds(spv::Op opcode) {
  return opcode == spv::Op::InBoundsAccessChain || opcode == spv::Op::InBoundsPtrAccessChain ||
         opcode == spv::Op::UntypedInBoundsAccessChainKHR ||
         opcode == spv::Op::UntypedInBoundsPtrAccessChainKHR;
}

/// As encode(), for a use that makes no pointer from the bits again.
Def* bits_of_pointer(Translator& t, const Value& value) {
  const auto* pointer = value.as<Pointer>();
  return pointer ? encode_pointer(t, *pointer) : encode(t, value);
}

void require_address(Translator& t, const SpirvType& pointer_type) {
  require(t.is_kernel() || pointer_type.storage == spv::StorageClass::PhysicalStorageBuffer,
          "only a physical pointer has an address");
}

}  // namespace

void on_access_chain(Translator& t, const op::AccessChain& in) {
  const Pointer& base = pointer_operand(t, in.base);
  Pointer& pointer = derived_pointer(t, in, base);
  if (in.base_type) set_pointee(t, pointer, &t.type(*in.base_type));
  if (in.element) step_along(t, pointer, chain_index(t, pointer, *in.element), base.type->stride);
  for (const Id index : in.indices) step_into(t, pointer, chain_index(t, pointer, index));
  if (promises_bounds(in.opcode)) mark_in_bounds(pointer, base.chain);

  const SpirvType* wanted = pointer.type->element;
  if (wanted && wanted != pointer.pointee &&
      !(pointer.pointee && t.matches(*wanted, *pointer.pointee))) {
    follow_wrong_pointee(t, pointer);
  }
  t.define(in, pointer);
}

void on_raw_access_chain(Translator& t, const op::RawAccessChain& in) {
  Builder& b = t.builder();
  Pointer& pointer = derived_pointer(t, in, pointer_operand(t, in.base));
  require(has(pointer.mode, Mode::ssbo | Mode::global),
          "the base must point into a storage buffer");
  const uint32_t stride = t.constant32(in.stride);
  // The index and the offset are unsigned, and their sum is as wide as the addresses are.
  const unsigned bits = t.shader().pointer_shape(pointer.mode).bits;
  Def* bytes = b.u2u(t.uint32(in.offset), bits);
  if (stride != 0) bytes = b.iadd(b.imul_imm(b.u2u(t.uint32(in.index), bits), stride), bytes);
  step_by_bytes(t, pointer, bytes);
  set_pointee(t, pointer, pointer.type->element);
  // An element lies wholly in or out of bounds, so a check of each component serves both kinds.
  if (in.robustness.value_or(0) != 0) pointer.access |= Access::robust;
  t.define(in, pointer);
}

void on_array_length(Translator& t, const op::ArrayLength& in) {
  Builder& b = t.builder();
  Pointer pointer = pointer_operand(t, in.structure);
  if (in.structure_type) set_pointee(t, pointer, &t.type(*in.structure_type));
  require(pointer.pointee && pointer.pointee->kind == SpirvType::Kind::structure &&
              has(pointer.mode, Mode::ubo | Mode::ssbo),
          "the operand must point to a struct in a buffer");
  step_into(t, pointer, in.member);
  const Type& array = *pointer.layout;
  require(array.is_array() && array.length() == 0 && array.stride() != 0,
          "the member must be a runtime array");

  const Indices access{.access = pointer.access};
  const unsigned bits = t.result_type(in, Number::integer).shape.bits;
  Def* length = nullptr;
  if (pointer.form == Pointer::Form::offset) {
    Def* size = pointer.mode == Mode::ubo ? b.get_ubo_size(pointer.base, access)
                                          : b.get_ssbo_size(pointer.base, access);
    Def* room = b.usub_sat(size, pointer.offset.emit(b));
    length = b.udiv(room, b.imm(array.stride()));
  } else {
    const Shape shape(1, bits == 64 ? address_bits(t, pointer.mode) : 32);
    length = b.intrinsic(IntrinsicOp::deref_buffer_array_length, shape,
                         {emit_deref(t, pointer)->def()}, access)
                 ->def();
  }
  t.define(in, b.u2u(length, bits));
}

void on_buffer_pointer(Translator& t, const op::Cast& in) {
  const SpirvType& type = pointer_result_type(t, in);
  const Mode mode = mode_of(t, type.storage, type.element);
  require(has(mode, Mode::ubo | Mode::ssbo), "the result must point into a buffer");
  const Pointer& descriptor = pointer_operand(t, in.operand);
  require(descriptor.mode == Mode::resource_heap, "the operand must point into the resource heap");
  const DescriptorType kind = mode == Mode::ubo ? DescriptorType::ubo : DescriptorType::ssbo;
  Def* start =
      t.builder().load_buffer_ptr_deref(t.shader().pointer_shape(mode), emit_deref(t, descriptor),
                                        {.access = descriptor.access, .desc_type = kind});
  Pointer& pointer = pointer_into_memory(t, type, start);
  pointer.access = descriptor.access;
  t.define(in, pointer);
}

void on_pointer_comparison(Translator& t, const op::PointerPair& in) {
  Builder& b = t.builder();
  const Value& first = t.value(in.left);
  require(first.type->kind == SpirvType::Kind::pointer, "the operands must be pointers");
  Def* x = bits_of_pointer(t, first);
  Def* y = bits_of_pointer(t, t.value(in.right, *first.type));
  Def* equal = x->components() == 1   ? b.ieq(x, y)
               : x->components() == 2 ? b.ball_iequal2(x, y)
               : x->components() == 3 ? b.ball_iequal3(x, y)
                                      : b.ball_iequal4(x, y);
  t.define(in, in.opcode == spv::Op::PtrEqual ? equal : b.inot(equal));
}

void on_pointer_difference(Translator& t, const op::PointerPair& in) {
  Builder& b = t.builder();
  const Pointer& first = pointer_operand(t, in.left);
  const Pointer& second = pointer_of(t, t.value(in.right, *first.type));
  const Operand end = byte_position(t, first);
  const Operand start = byte_position(t, second);

  const uint32_t declared = first.type->stride;
  const uint32_t stride =
      first.type->element ? stride_of(t, first, declared) : std::max(declared, 1U);
  Def* step = b.imm(stride, start.bits());
  if (stride == 0) {
    // The compiler lays this memory out later, so the code itself must measure one element.
    Deref* here = b.deref_cast(start.def(), second.mode, second.layout);
    step = b.isub(channel(b.deref_ptr_as_array(here, b.imm(1))->def(), start.swizzle()[0]), start);
  }
  Def* count = b.idiv(b.isub(end, start), step);
  t.define(in, b.i2i(count, t.result_type(in, Number::integer).shape.bits));
}

void on_pointer_to_integer(Translator& t, const op::Cast& in) {
  const Pointer& pointer = pointer_operand(t, in.operand);
  require_address(t, *pointer.type);
  const unsigned bits = t.result_type(in, Number::integer).shape.bits;
  t.define(in, t.builder().u2u(byte_position(t, pointer), bits));
}

void on_integer_to_pointer(Translator& t, const op::Cast& in) {
  const SpirvType& type = pointer_result_type(t, in);
  require_address(t, type);
  Builder& b = t.builder();
  Def* address =
      b.u2u(t.operand(in.operand, Number::integer, 1), type.shape.components * type.shape.bits);
  t.define(in, decode_pointer(t, type, b.bitcast(address, type.shape.bits)));
}

void on_bitcast(Translator& t, const op::Cast& in) {
  const SpirvType& type = t.result_type(in);
  const Value& source = t.value(in.operand);
  if (type.kind == SpirvType::Kind::cmat) return translate_cmat_bitcast(t, in, source);
  const bool to_pointer = type.kind == SpirvType::Kind::pointer;
  const bool from_pointer = source.type->kind == SpirvType::Kind::pointer;
  if (to_pointer && from_pointer) {
    Pointer& pointer = derived_pointer(t, in, pointer_of(t, source));
    if (type.element) set_pointee(t, pointer, type.element);
    return t.define(in, pointer);
  }

  if (to_pointer || from_pointer) require_address(t, to_pointer ? type : *source.type);
  require((to_pointer || type.number > Number::boolean) &&
              (from_pointer || source.type->number > Number::boolean),
          "only numbers and pointers can be cast");
  const Shape from = source.type->shape;
  require(from.components * from.bits == type.shape.components * type.shape.bits,
          "the result must have as many bits as the operand");
  const Operand bits = from_pointer ? bits_of_pointer(t, source) : t.operand(source);
  const Operand cast =
      from.bits == type.shape.bits ? bits : t.builder().bitcast(bits, type.shape.bits);
  if (to_pointer) return t.define(in, decode_pointer(t, type, t.def(cast)));
  t.define(in, type, cast);
}

void on_generic_cast(Translator& t, const op::Cast& in) {
  const SpirvType& type = pointer_result_type(t, in);
  if (const auto* filled = t.value(in.operand).as<Filled>()) {
    require(filled->type->kind == SpirvType::Kind::pointer, "the operand must be a pointer");
    return t.define(in, filled_value(t, type, filled->with));
  }
  Pointer& pointer = *t.scratch().make<Pointer>(pointer_operand(t, in.operand));
  pointer.type = &type;
  set_mode(t, pointer, mode_of(t, type.storage, type.element));
  if (type.element) set_pointee(t, pointer, type.element);
  t.define(in, pointer);
}

void on_checked_generic_cast(Translator& t, const op::CheckedGenericCast& in) {
  Builder& b = t.builder();
  const SpirvType& type = pointer_result_type(t, in);
  Pointer pointer = pointer_operand(t, in.operand);
  const Mode mode = mode_of(t, type.storage, type.element);
  Def* is_there = b.deref_mode_is(emit_deref(t, pointer), {.memory_modes = mode});
  set_mode(t, pointer, mode);
  Def* null = encode(t, filled_value(t, type, Filled::With::null));
  Pointer& result = decode_pointer(t, type, b.bcsel(is_there, value_of(t, pointer), null));
  result.access |= pointer.access;
  t.define(in, result);
}

void on_generic_semantics(Translator& t, const op::Cast& in) {
  Builder& b = t.builder();
  Deref* deref = emit_deref(t, pointer_operand(t, in.operand));
  const auto bit_for = [&](Mode mode, spv::MemorySemantics bit) {
    Def* is_there = b.deref_mode_is(deref, {.memory_modes = mode});
    return b.imul_imm(b.b2i32(is_there), static_cast<uint32_t>(bit));
  };
  Def* local = bit_for(Mode::shared, spv::MemorySemantics::WorkgroupMemory);
  t.define(in, b.ior(local, bit_for(Mode::global, spv::MemorySemantics::CrossWorkgroupMemory)));
}

}  // namespace nirvana::spirv
