// Atomic instructions: on memory, on texels, and on OpenGL's counters.
#include "spirv/reader/handlers.h"
#include "spirv/reader/instructions/barriers.h"
#include "spirv/reader/instructions/image_operands.h"
#include "spirv/reader/values/memory.h"

namespace nirvana::spirv {
namespace {

IntrinsicOp counter_op_of(AtomicOp op) {
  using enum IntrinsicOp;
  switch (op) {
    case AtomicOp::iadd: return atomic_counter_add_deref;
    case AtomicOp::umin: return atomic_counter_min_deref;
    case AtomicOp::umax: return atomic_counter_max_deref;
    case AtomicOp::iand: return atomic_counter_and_deref;
    case AtomicOp::ior: return atomic_counter_or_deref;
    case AtomicOp::ixor: return atomic_counter_xor_deref;
    case AtomicOp::xchg: return atomic_counter_exchange_deref;
    default: unsupported(format("the atomic operation {} on a counter", name_of(op)));
  }
}

/// What an atomic instruction works on. Making it emits the barrier that must come before the
/// operation, and finish() emits the one that must come after.
class AtomicObject {
 public:
  AtomicObject(Translator& t, const op::Atomic& in, const SpirvType& type)
      : t_(t), type_(type), order_(t, in), texel_(t.value(in.pointer).as<TexelPointer>()) {
    require(type.number == Number::integer || type.number == Number::real,
            "an atomic object must be an integer or a float");
    if (!texel_) {
      pointer_ = view_as(t, pointer_operand(t, in.pointer), type);
      enter_buffer(t, pointer_);
      pointer_.access |= order_.access();
    }
    order_.release(t, memory());
  }

  bool is_counter() const {
    return !texel_ && pointer_.type->storage == spv::StorageClass::AtomicCounter;
  }
  Deref* counter() const {
    require(type_.shape == Shape(1, 32), "an atomic counter must have 32 bits");
    return emit_deref(t_, pointer_);
  }

  Operand load() {
    if (texel_) return load_texel(t_, *texel_, type_, order_.access() | kSeenByAll);
    if (is_counter()) return t_.builder().atomic_counter_read_deref(counter());
    pointer_.access |= kSeenByAll;
    return t_.operand(spirv::load(t_, pointer_));
  }

  void store(const Value& value) {
    if (texel_) return store_texel(t_, *texel_, value, order_.access() | kSeenByAll);
    pointer_.access |= kSeenByAll;
    spirv::store(t_, pointer_, value);
  }

  /// Reads, changes and writes the object. `compare` is null except in a compare-exchange.
  Def* modify(AtomicOp op, Def* compare, Def* value) const {
    Builder& b = t_.builder();
    if (texel_) return emit_texel_atomic(t_, *texel_, op, compare, value, order_.access());
    if (is_counter()) {
      return compare ? b.atomic_counter_comp_swap_deref(counter(), compare, value)
                     : b.intrinsic(counter_op_of(op), {1, 32}, {counter()->def(), value})->def();
    }
    require_writable(pointer_);
    const Indices indices{.access = pointer_.access, .atomic_op = op};
    if (pointer_.form == Pointer::Form::offset) {
      Def* offset = pointer_.offset.emit(b);
      return compare ? b.ssbo_atomic_swap(pointer_.base, offset, compare, value, indices)
                     : b.ssbo_atomic(pointer_.base, offset, value, indices);
    }
    Deref* at = emit_deref(t_, pointer_);
    require(at->type()->is_value() && at->type()->shape() == value->shape(),
            "the pointer must point to the value's type");
    return compare ? b.deref_atomic_swap(at, compare, value, indices)
                   : b.deref_atomic(at, value, indices);
  }

  void finish() const { order_.acquire(t_, memory()); }

 private:
  /// NIR has no atomic load or store, but a plain one with these flags.
  static constexpr Access kSeenByAll = Access::atomic | Access::coherent;

  Mode memory() const { return texel_ ? Mode::image : pointer_.mode; }

  Translator& t_;
  const SpirvType& type_;
  AtomicOrder order_;
  const TexelPointer* texel_;
  Pointer pointer_{};
};

Def* emit_atomic(Translator& t, const op::Atomic& in, AtomicOp op, const AtomicObject& object,
                 const SpirvType& type) {
  Builder& b = t.builder();
  if (in.opcode == spv::Op::AtomicIIncrement) {
    if (object.is_counter()) return b.atomic_counter_inc_deref(object.counter());
    return object.modify(op, nullptr, b.imm(1, type.shape.bits));
  }
  if (in.opcode == spv::Op::AtomicIDecrement) {
    if (object.is_counter()) return b.atomic_counter_post_dec_deref(object.counter());
    return object.modify(op, nullptr, b.imm(UINT64_MAX, type.shape.bits));
  }
  Def* value = t.def(t.operand(*in.value, type));
  if (in.opcode == spv::Op::AtomicISub) value = b.ineg(value);
  return object.modify(op, in.comparator ? t.def(t.operand(*in.comparator, type)) : nullptr, value);
}

}  // namespace

void on_atomic(Translator& t, const op::Atomic& in, AtomicOp op) {
  const SpirvType& type = t.result_type(in);

  const bool is_of_floats = op == AtomicOp::fadd || op == AtomicOp::fmin || op == AtomicOp::fmax;
  require(op == AtomicOp::xchg ||
              (is_of_floats ? type.number == Number::real : type.is_scalar(Number::integer)),
          "the operation does not suit the result type");
  const AtomicObject object(t, in, type);
  t.define(in, type, emit_atomic(t, in, op, object, type));
  object.finish();
}

void on_atomic_load(Translator& t, const op::Atomic& in) {
  AtomicObject object(t, in, t.result_type(in));
  t.define(in, object.load());
  object.finish();
}

void on_atomic_store(Translator& t, const op::Atomic& in) {
  // OpAtomicFlagClear has no value, and stores zero.
  const Value& value = in.value ? t.value(*in.value) : *t.leaf(kUint32Type, t.builder().imm(0));
  AtomicObject object(t, in, *value.type);
  object.store(value);
  object.finish();
}

void on_atomic_flag_set(Translator& t, const op::Atomic& in) {
  Builder& b = t.builder();
  const AtomicObject object(t, in, kUint32Type);
  Def* clear = b.imm(0);
  t.define(in, b.ine(object.modify(AtomicOp::cmpxchg, clear, b.imm(UINT32_MAX)), clear));
  object.finish();
}

}  // namespace nirvana::spirv
