#include "nir/passes/optimize/opt_load_store_vectorize.h"

#include <algorithm>
#include <bit>

#include "nir/passes/optimize/rules.h"

namespace nirvana {
namespace {

constexpr uint32_t kMostJoinedBytes = 16;
/// The oldest access is closed to make room, which keeps the cost of each one constant.
constexpr size_t kMostOpenAccesses = 16;

Def* transferred_value(Intrinsic& access) {
  return access.def() ? access.def() : access.find(SourceRole::value);
}

bool ends_where_starts(const Location& low, const Location& high) {
  return low.offset.constant + low.size == high.offset.constant &&
         low.offset.base == high.offset.base && low.root == high.root;
}

/// How many low bits of a scalar are known to be zero, from the last few steps that made it.
unsigned known_low_zeros(const ConstOperand& value, unsigned steps = 4) {
  if (const std::optional<uint64_t> known = value.constant()) return std::countr_zero(*known);
  const Alu* alu = value.def()->as<Alu>();
  if (!alu || steps == 0) return 0;
  const auto operand = [&](unsigned i) { return alu->operand(i).channel(value.swizzle()[0]); };
  const auto zeros = [&](unsigned i) { return known_low_zeros(operand(i), steps - 1); };
  switch (alu->op()) {
    case Op::iadd: return std::min(zeros(0), zeros(1));
    case Op::iand: return std::max(zeros(0), zeros(1));
    case Op::imul: return zeros(0) + zeros(1);
    case Op::ishl:
      return zeros(0) + static_cast<unsigned>(operand(1).constant().value_or(0) % value.bits());
    default: return 0;
  }
}

struct Alignment {
  uint32_t multiple;
  uint32_t offset;
};

/// The translator knows only the strides in an offset. What its indices are multiples of may have
/// become clear since. An offset counts from a start that is aligned to 16 bytes.
Alignment alignment_of(const Intrinsic& access, const SplitOffset& place) {
  const Alignment given = {access.align_mul(), access.align_offset()};
  if (given.multiple >= kMostJoinedBytes) return given;
  const unsigned most = std::countr_zero(kMostJoinedBytes);
  const uint32_t multiple = 1U << (place.base ? std::min(known_low_zeros(place.base), most) : most);
  if (multiple <= given.multiple) return given;
  return {multiple, static_cast<uint32_t>(place.constant % multiple)};
}

bool differ_only_in_place(const Intrinsic& a, const Intrinsic& b) {
  const std::span<const Index> indices = a.info().indices;
  for (size_t i = 0; i < indices.size(); ++i) {
    if (a.index_values()[i] != b.index_values()[i] && indices[i] != Index::align_mul &&
        indices[i] != Index::align_offset && indices[i] != Index::write_mask) {
      return false;
    }
  }
  return true;
}

/// Removes an access, and the constants, sums and moves that only it used.
void remove_access(Instr& access) {
  Def* sources[3] = {};
  for (unsigned i = 0; i < access.srcs().size(); ++i) sources[i] = access.src(i);
  access.remove();
  for (Def* source : sources) {
    if (!source || !source->block() || source->is_used()) continue;
    if (source->as<LoadConst>() || source->as<Alu>()) source->instr()->remove();
  }
}

/// Gives a load's uses some components of a wider load.
void replace_by_part(Builder& b, Intrinsic& load, const Operand& part) {
  Def* copy = nullptr;
  for (Src& use : load.def()->uses()) {
    if (Alu* user = use.user() ? use.user()->as<Alu>() : nullptr) {
      const auto i = static_cast<unsigned>(&use - user->srcs().data());
      user->set_operand(i, part.swizzled(use.swizzle(), user->components_read(i)));
    } else {
      use.set(copy ? copy : copy = b.mov(part));
    }
  }
}

/// Emits an access like `low`, the one with the lower address, that also covers `high`.
Intrinsic& emit_wider(Builder& b, Intrinsic& low, Def* address, Def* stored, Shape shape) {
  Intrinsic& wide = *b.copy(low)->as<Intrinsic>();
  wide.srcs().back().set(address);
  if (stored) {
    wide.set_src(low.info().find_source(SourceRole::value), stored);
    wide.set_write_mask(low_bits(shape.components));
  } else {
    wide.def()->set_shape(shape);
  }
  return wide;
}

Intrinsic& join_loads(Intrinsic& low, Intrinsic& high, Intrinsic& earlier) {
  Builder b(Cursor::before(earlier));
  Def* address = MemoryAccess(low).address;
  if (&earlier != &low) {
    const auto [base, constant] = split_offset(*address);
    address = base ? b.iadd_imm(base, constant) : b.imm(constant, address->bits());
  }
  const unsigned low_count = low.def()->components();
  const unsigned high_count = high.def()->components();
  Intrinsic& wide =
      emit_wider(b, low, address, nullptr, {low_count + high_count, low.def()->bits()});
  replace_by_part(b, low, channels(wide.def(), 0, low_count));
  replace_by_part(b, high, channels(wide.def(), low_count, high_count));
  return wide;
}

Intrinsic& join_stores(Intrinsic& low, Intrinsic& high, Intrinsic& later) {
  Builder b(Cursor::before(later));
  Def* value = b.vec({transferred_value(low), transferred_value(high)});
  Alu& vector = *value->as<Alu>();
  for (unsigned i = 0; i < vector.srcs().size(); ++i) {
    Instr& part = *vector.src(i)->instr();
    if (is_copy(part)) read_through_copy(vector, i);
  }
  if (Def* whole = simplify_copy(b, vector)) {
    vector.remove();
    value = whole;
  }
  return emit_wider(b, low, MemoryAccess(low).address, value, value->shape());
}

}  // namespace

bool AccessVectorizer::visit(Instr& instr) {
  const MemoryAccess access(instr);
  const bool is_unchanging = access.intrinsic && access.intrinsic->can_reorder();
  if (has_open_writable_memory_ && !is_unchanging) close_those_that_conflict(access);
  if (!is_candidate(access)) return false;

  has_open_writable_memory_ |= !is_unchanging;
  if (open_.size() == kMostOpenAccesses) close(0);
  size_t i = open_.size();
  open_.push_back({access.intrinsic, access.location()});
  bool has_joined = false;
  while (join_neighbour(i)) has_joined = true;
  return has_joined;
}

bool AccessVectorizer::is_candidate(const MemoryAccess& access) const {
  return access.is_load_or_store() && access.value->components() < kMostJoinedComponents &&
         access.intrinsic->has_index(Index::align_mul) &&
         has(options_.modes, access.intrinsic->info().modes) && access.value->bits() != 1 &&
         access.is_whole() && !has(access.access, kOrderedAccess);
}

void AccessVectorizer::close(size_t i) {
  std::copy(open_.begin() + i + 1, open_.end(), open_.begin() + i);
  open_.pop_back();
}

void AccessVectorizer::close_those_that_conflict(const MemoryAccess& access) {
  const bool is_plain = access.is_load_or_store() && !has(access.access, kOrderedAccess);
  const bool writes =
      is_plain ? !access.intrinsic->def() : access.kind != MemoryAccess::Kind::reads_any;
  const Location touched = is_plain ? access.location() : Location();
  for (size_t i = open_.size(); i-- > 0;) {
    const Intrinsic& open = *open_[i].intrinsic;
    Location reach = open_[i].location;
    if (!has(reach.modes, access.modes)) continue;
    if (open.def()) {
      if (!writes || open.can_reorder()) continue;
      // It is the neighbours of an open load that would move past this write.
      reach.offset.constant -= kMostJoinedBytes;
      reach.size += 2 * kMostJoinedBytes;
    }
    if (!is_plain || compare(reach, touched) != Overlap::none) close(i);
  }
}

bool AccessVectorizer::can_join(const OpenAccess& low, const OpenAccess& high) const {
  const Location& first = low.location;
  const Location& second = high.location;
  Intrinsic& access = *low.intrinsic;
  const Shape shape = transferred_value(access)->shape();
  const Shape other = transferred_value(*high.intrinsic)->shape();
  const uint32_t size = first.size + second.size;
  if (access.op() != high.intrinsic->op() || shape.bits != other.bits ||
      shape.components + other.components > kMostJoinedComponents || size > kMostJoinedBytes ||
      !differ_only_in_place(access, *high.intrinsic)) {
    return false;
  }
  // An access that crosses no aligned boundary suits all hardware, and its offset cannot wrap
  // around between the components, which would change what a bounds check lets through.
  const Alignment alignment = alignment_of(access, first.offset);
  const uint32_t window = std::min(alignment.multiple, kMostJoinedBytes);
  const bool is_aligned = window != 0 && alignment.offset % window + size <= window;
  const bool is_robust = access.has_index(Index::access) && has(access.access(), Access::robust);
  return is_aligned || (options_.unaligned && !is_robust);
}

bool AccessVectorizer::join_neighbour(size_t& i) {
  for (size_t other = 0; other < open_.size(); ++other) {
    const bool is_low = ends_where_starts(open_[i].location, open_[other].location);
    if (!is_low && !ends_where_starts(open_[other].location, open_[i].location)) continue;
    if (!can_join(open_[is_low ? i : other], open_[is_low ? other : i])) continue;
    Intrinsic& low = *open_[is_low ? i : other].intrinsic;
    Intrinsic& high = *open_[is_low ? other : i].intrinsic;
    const size_t kept = low.def() ? std::min(i, other) : std::max(i, other);
    const size_t gone = i + other - kept;
    Intrinsic& place = *open_[kept].intrinsic;
    Intrinsic& wide = low.def() ? join_loads(low, high, place) : join_stores(low, high, place);
    const Alignment alignment = alignment_of(low, open_[is_low ? i : other].location.offset);
    wide.set_align_mul(alignment.multiple);
    wide.set_align_offset(alignment.offset);
    remove_access(low);
    remove_access(high);
    open_[kept] = {&wide, MemoryAccess(wide).location()};
    close(gone);
    i = kept < gone ? kept : kept - 1;
    return true;
  }
  return false;
}

}  // namespace nirvana
