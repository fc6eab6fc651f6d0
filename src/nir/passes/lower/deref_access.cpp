// From an access through a deref to the intrinsics of its memory.
#include "nir/passes/lower/deref_access.h"

#include <algorithm>

#include "nir/passes/lower/memory.h"
#include "nir/passes/variables/variables.h"
#include "util/error.h"

namespace nirvana {
namespace {

/// One access, for one of the kinds of memory that its pointer may lead into.
class AccessEmitter {
 public:
  AccessEmitter(Builder& b, Intrinsic& access, const Address& address, Mode mode, bool is_robust)
      : b_(b), access_(access), address_(address), mode_(mode), memory_(memory_of(address, mode)) {
    indices_ = access.indices();
    indices_.access |= is_robust ? Access::robust : Access::none;
    indices_.range = range();
    if (address.base() == AddressBase::index) return;
    const bool wants_check =
        has(indices_.access, Access::robust) && has(mode, Mode::ubo | Mode::ssbo);
    is_checked_ = wants_check || address.format() == AddressFormat::bounded_global64;
    if (wants_check && address.base() != AddressBase::address) {
      fail(ErrorKind::unsupported, "a robust access in the format {}, which has no bounds",
           name_of(address.format()));
    }
    indices_.access &= ~Access::robust;
  }

  Def* emit() {
    const Type& type = *access_.deref()->type();
    if (access_.op() == IntrinsicOp::load_deref) {
      return load_laid_out(b_, type, address_.offset(), [&](Shape shape, const ByteOffset& at) {
        return emit_at(at, memory_.load, shape, {});
      });
    }
    if (access_.op() != IntrinsicOp::store_deref) return emit_atomic();
    store_laid_out(b_, type, address_.offset(), access_.src(1), access_.write_mask(),
                   [&](Def* value, const ByteOffset& at, uint32_t write_mask) {
                     indices_.write_mask = write_mask;
                     emit_at(at, memory_.store, {}, {value});
                   });
    return nullptr;
  }

 private:
  static const MemoryIntrinsics& memory_of(const Address& address, Mode mode) {
    const bool is_indexed = address.base() == AddressBase::index;
    if (is_indexed || !has(mode, Mode::ubo | Mode::ssbo)) return intrinsics_for(mode);
    return intrinsics_for(mode == Mode::ubo ? Mode::constant : Mode::global);
  }

  uint32_t range() const {
    const Variable* variable = access_.deref()->root_variable();
    if (mode_ != Mode::push_const || !variable) return UINT32_MAX;
    return static_cast<uint32_t>(std::min<uint64_t>(variable->type()->size(), UINT32_MAX));
  }

  Def* emit_atomic() {
    const Shape shape = access_.def()->shape();
    if (access_.op() == IntrinsicOp::deref_atomic) {
      if (has(mode_, kTemporaryModes)) return emit_private_atomic(nullptr, access_.src(1));
      return emit_at(address_.offset(), memory_.atomic, shape, {access_.src(1)});
    }
    if (has(mode_, kTemporaryModes)) return emit_private_atomic(access_.src(1), access_.src(2));
    return emit_at(address_.offset(), memory_.atomic_swap, shape, {access_.src(1), access_.src(2)});
  }

  /// No other invocation sees this memory.
  Def* emit_private_atomic(Def* compared, Def* value) {
    Def* old = emit_at(address_.offset(), memory_.load, value->shape(), {});
    const AtomicOp op = access_.atomic_op();
    if (compared) {
      Def* equal = op == AtomicOp::cmpxchg ? b_.ieq(old, compared) : b_.feq(old, compared);
      value = b_.bcsel(equal, value, old);
    } else if (const std::optional<Op> arithmetic = arithmetic_of(op)) {
      value = b_.alu(*arithmetic, {old, value});
    }
    emit_at(address_.offset(), memory_.store, {}, {value});
    return old;
  }

  Def* position_of(Def* offset) {
    if (address_.base() == AddressBase::address) {
      Def* start = b_.pack_64_2x32(channels(address_.buffer(), 0, 2));
      return b_.iadd(start, b_.u2u64(offset));
    }
    return has(memory_.modes, Mode::global | Mode::constant) ? offset : b_.u2u(offset, 32);
  }

  Def* emit_at(const ByteOffset& at, IntrinsicOp op, Shape shape,
               std::initializer_list<Def*> data) {
    if (op == IntrinsicOp::nop) {
      fail(ErrorKind::invalid, "{} on {} memory", access_.info().name, name_of(mode_));
    }
    const unsigned bits = data.size() != 0 ? (*data.begin())->bits() : shape.bits;
    const Indices alignment = address_.alignment(at, bits / 8);
    indices_.align_mul = alignment.align_mul;
    indices_.align_offset = alignment.align_offset;

    Def* offset = at.emit(b_, address_.offset_bits());
    Def* sources[4] = {};
    size_t count = 0;
    const auto* next_data = data.begin();
    for (const IntrinsicInfo::Source& source : info_of(op).sources) {
      const bool is_data = source.role == SourceRole::value || source.role == SourceRole::compare;
      sources[count++] = is_data                             ? *next_data++
                         : source.role == SourceRole::buffer ? address_.buffer()
                                                             : position_of(offset);
    }
    Intrinsic* emitted = b_.intrinsic(op, shape, {sources, count}, indices_);
    if (!is_checked_) return emitted->def();
    Def* checked = build_checked_access(b_, *OffsetAccess::of(*emitted), offset,
                                        channel(address_.buffer(), 2));
    emitted->remove();
    return checked;
  }

  Builder& b_;
  Intrinsic& access_;
  const Address& address_;
  Mode mode_;
  const MemoryIntrinsics& memory_;
  Indices indices_;
  /// Whether the access is held against the size that its pointer carries.
  bool is_checked_ = false;
};

Def* build_in_modes(Builder& b, Intrinsic& access, const Address& address, Mode modes,
                    bool is_robust) {
  const Mode first = modes & (has(modes, Mode::shared) ? Mode::shared : kTemporaryModes);
  if (first == Mode::none || first == modes) {
    return AccessEmitter(b, access, address, modes, is_robust).emit();
  }
  If* branch = b.push_if(build_mode_test(b, address.encode(b), first));
  Def* then_value = build_in_modes(b, access, address, first, is_robust);
  b.push_else(branch);
  Def* else_value = build_in_modes(b, access, address, modes & ~first, is_robust);
  b.pop(branch);
  return then_value ? b.if_phi(branch, then_value, else_value) : nullptr;
}

}  // namespace

bool is_deref_access(const Intrinsic& intrinsic) {
  const IntrinsicOp op = intrinsic.op();
  return op == IntrinsicOp::load_deref || op == IntrinsicOp::store_deref ||
         op == IntrinsicOp::deref_atomic || op == IntrinsicOp::deref_atomic_swap;
}

Def* build_access_at(Builder& b, Intrinsic& access, const Address& address, bool is_robust) {
  Def* value = build_in_modes(b, access, address, access.deref()->modes(), is_robust);
  return value && value->bits() != access.def()->bits() ? b.b2b32(value) : value;
}

Def* build_array_length(Builder& b, const Intrinsic& query, const Address& array) {
  Def* buffer = array.buffer();
  const uint32_t stride = query.deref()->type()->stride();
  if (!buffer || stride == 0) fail(ErrorKind::invalid, "the array is not laid out in a buffer");
  Def* start = array.offset().emit(b, array.offset_bits());
  if (array.base() == AddressBase::none) {
    start = b.u2u(b.isub(start, buffer), 32);
  }
  const Indices access = {.access = query.access()};
  Def* size = array.base() == AddressBase::address  ? b.value(channel(buffer, 2))
              : query.deref()->modes() == Mode::ubo ? b.get_ubo_size(buffer, access)
                                                    : b.get_ssbo_size(buffer, access);
  Def* bytes = b.usub_sat(size, start);
  return b.u2u(b.udiv(bytes, b.imm(stride)), query.def()->bits());
}

}  // namespace nirvana
