#pragma once

#include <optional>

#include "nirvana/pass.h"

namespace nirvana {

/// A load, a store or an atomic on a byte offset or an address, as lower_explicit_io makes them.
class OffsetAccess {
 public:
  static std::optional<OffsetAccess> of(Intrinsic& intrinsic);

  Intrinsic& intrinsic() const { return *intrinsic_; }
  /// Scratch memory counts as function_temp, and a kernel's arguments are uniform.
  Mode mode() const { return mode_; }
  bool is_store() const { return !intrinsic_->def(); }
  bool is_atomic() const { return intrinsic_->has_index(Index::atomic_op); }
  /// Returns the value that it loads or stores.
  Def* value() const { return is_store() ? intrinsic_->src(0) : intrinsic_->def(); }
  /// Returns its offset or its address.
  Def* position() const { return intrinsic_->src(position_source_); }
  /// Returns the known alignment of the position plus that many bytes.
  uint32_t alignment_at(uint32_t bytes) const;

  /// These two emit an access like this one, that many bytes further on.
  Def* load_at(Builder& b, uint32_t bytes, Shape shape) const;
  void store_at(Builder& b, uint32_t bytes, Def* stored) const;
  /// Emits any operation on the same memory, at another position. `stored` is null for a load.
  Def* emit(Builder& b, IntrinsicOp op, Shape shape, Def* at, Def* stored,
            const Indices& indices) const;

 private:
  OffsetAccess(Intrinsic& intrinsic, Mode mode);
  Indices indices_at(uint32_t bytes) const;

  Intrinsic* intrinsic_;
  Mode mode_;
  int position_source_;
};

/// The intrinsics on one kind of memory. Those that it lacks are `nop`.
struct MemoryIntrinsics {
  Mode modes;
  IntrinsicOp load;
  IntrinsicOp store = IntrinsicOp::nop;
  IntrinsicOp atomic = IntrinsicOp::nop;
  IntrinsicOp atomic_swap = IntrinsicOp::nop;
};

const MemoryIntrinsics& intrinsics_for(Mode mode);

/// What a rule returns when it has emitted the access anew: `value` is null for a store.
inline Rewrite replaced_by(Def* value) { return value ? Rewrite(value) : Rewrite::removed(); }

}  // namespace nirvana
