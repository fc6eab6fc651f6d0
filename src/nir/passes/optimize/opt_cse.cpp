#include "nir/passes/optimize/opt_cse.h"

#include <algorithm>
#include <bit>

namespace nirvana {
namespace {

constexpr uint64_t mix(uint64_t hash, uint64_t value) {
  return (std::rotl(hash, 23) ^ value) * 0x9e3779b97f4a7c15;
}

/// A derivative that dominates another has at least the same lanes, so it can stand for it.
bool is_derivative(const Intrinsic& intrinsic) {
  return intrinsic.op() >= IntrinsicOp::ddx && intrinsic.op() <= IntrinsicOp::ddy_coarse;
}

bool is_shareable(const Instr& instr) {
  const Intrinsic* intrinsic = instr.as<Intrinsic>();
  return instr.def() && (!intrinsic || intrinsic->can_reorder() || is_derivative(*intrinsic));
}

uint64_t swizzle_key(const Alu& alu, unsigned i) {
  const Operand operand = alu.operand(i);
  return operand.swizzle().key(operand.components());
}

/// Sources are summed, so that their order does not count.
uint32_t hash_of(const Instr& instr) {
  uint64_t hash = 0;
  if (const Alu* alu = instr.as<Alu>()) {
    for (unsigned i = 0; i < alu->srcs().size(); ++i) {
      hash += mix(mix(0, alu->src(i)->index() + 1), swizzle_key(*alu, i));
    }
    return mix(hash, static_cast<uint64_t>(alu->op())) >> 32;
  }

  for (const Src& source : instr.srcs()) hash += mix(mix(0, source.def()->index() + 1), 0);
  if (const auto* constant = instr.as<LoadConst>()) {
    for (const uint64_t value : constant->values()) hash = mix(hash + 1, value);
  } else if (const Deref* deref = instr.as<Deref>()) {
    if (deref->variable()) hash = deref->variable()->index();
    if (deref->deref_kind() == DerefKind::struct_) hash += deref->member();
    hash = mix(hash, deref->type()->index());
  } else if (const auto* intrinsic = instr.as<Intrinsic>()) {
    hash += static_cast<uint64_t>(intrinsic->op());
    for (const uint32_t value : intrinsic->index_values()) hash = mix(hash, value);
  } else if (instr.is<Phi>()) {
    hash += instr.block()->index();
  }
  return mix(hash, instr.def()->bits()) >> 32;
}

bool same(const Alu& a, const Alu& b) {
  if (a.op() != b.op()) return false;
  const auto matches = [&](unsigned i, unsigned j) {
    return a.src(i) == b.src(j) && swizzle_key(a, i) == swizzle_key(b, j);
  };
  const bool is_swapped = a.info().commutative && matches(0, 1) && matches(1, 0);
  for (unsigned i = is_swapped ? 2 : 0; i < a.srcs().size(); ++i) {
    if (!matches(i, i)) return false;
  }
  return true;
}

bool same_sources(const Instr& a, const Instr& b) {
  return std::ranges::equal(a.srcs(), b.srcs(), {}, &Src::def, &Src::def);
}

bool same(const Deref& a, const Deref& b) {
  return a.deref_kind() == b.deref_kind() && a.type() == b.type() && a.modes() == b.modes() &&
         a.variable() == b.variable() && a.cast() == b.cast() && same_sources(a, b) &&
         (a.deref_kind() != DerefKind::struct_ || a.member() == b.member());
}

bool same(const Intrinsic& a, const Intrinsic& b) {
  return a.op() == b.op() && same_sources(a, b) &&
         std::ranges::equal(a.index_values(), b.index_values());
}

bool same(const Tex& a, const Tex& b) {
  return a.info() == b.info() && same_sources(a, b) &&
         std::ranges::equal(a.srcs(), b.srcs(), {}, &Src::role, &Src::role);
}

bool same(const Phi& a, const Phi& b) {
  if (a.block() != b.block()) return false;
  for (size_t i = 0; i < a.srcs().size(); ++i) {
    const Block* from = a.srcs()[i].predecessor();
    const Src& other = b.srcs()[i].predecessor() == from ? b.srcs()[i] : *b.src_from(from);
    if (other.def() != a.src(i)) return false;
  }
  return true;
}

bool same_value(const Instr& a, const Instr& b) {
  if (a.kind() != b.kind() || a.def()->shape() != b.def()->shape()) return false;
  switch (a.kind()) {
    case InstrKind::alu: return same(*a.as<Alu>(), *b.as<Alu>());
    case InstrKind::deref: return same(*a.as<Deref>(), *b.as<Deref>());
    case InstrKind::intrinsic: return same(*a.as<Intrinsic>(), *b.as<Intrinsic>());
    case InstrKind::tex: return same(*a.as<Tex>(), *b.as<Tex>());
    case InstrKind::phi: return same(*a.as<Phi>(), *b.as<Phi>());
    case InstrKind::load_const:
      return std::ranges::equal(a.as<LoadConst>()->values(), b.as<LoadConst>()->values());
    default: return a.is<Undef>();
  }
}

/// Keeps what either must keep, and promises what both promise.
MathFlags stricter(MathFlags a, MathFlags b) {
  constexpr MathFlags kPromises = MathFlags::no_signed_wrap | MathFlags::no_unsigned_wrap;
  return ((a | b) & ~kPromises) | (a & b);
}

}  // namespace

AvailableValues::AvailableValues(const Function& function, Arena& scratch)
    : buckets_(scratch.array<uint32_t>(std::bit_ceil(function.instr_count() + 1))),
      entries_(scratch) {
  entries_.reserve(function.instr_count());
}

Def* AvailableValues::find_or_add(Instr& instr) {
  if (!is_shareable(instr)) return nullptr;
  const uint32_t hash = hash_of(instr);
  uint32_t& newest = bucket(hash);
  for (uint32_t at = newest; at != 0; at = entries_[at - 1].next) {
    const Entry& entry = entries_[at - 1];
    if (entry.hash != hash || !same_value(*entry.instr, instr)) continue;
    if (Alu* kept = entry.instr->as<Alu>()) {
      kept->set_math_flags(stricter(kept->math_flags(), instr.as<Alu>()->math_flags()));
    }
    return entry.instr->def();
  }
  entries_.push_back({&instr, hash, newest});
  newest = mark();
  return nullptr;
}

void AvailableValues::forget_since(uint32_t mark) {
  while (entries_.size() > mark) {
    const Entry entry = entries_.pop_back();
    bucket(entry.hash) = entry.next;
  }
}

}  // namespace nirvana
