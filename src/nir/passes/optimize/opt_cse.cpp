#include "nir/passes/optimize/opt_cse.h"

#include <algorithm>
#include <bit>

#include "nir/passes/optimize/rules.h"

namespace nirvana {
namespace {

constexpr uint64_t mix(uint64_t hash, uint64_t value) {
  return (std::rotl(hash, 23) ^ value) * 0x9e3779b97f4a7c15;
}

/// Values can be chosen to collide, so a search gives up after this many.
constexpr unsigned kLongestChain = 32;

uint64_t swizzle_key(Alu& alu, unsigned i) {
  const Operand operand = alu.operand(i);
  return operand.swizzle().key(operand.components());
}

/// Terms are summed, so that their order does not count.
uint64_t term_of(const Src& source, uint64_t detail) {
  return std::rotl(mix(detail, source.def()->index() + 1), 29);
}

uint64_t hash_of_sources(const Instr& instr) {
  uint64_t hash = 0;
  for (const Src& source : instr.srcs()) hash = mix(hash, source.def()->index());
  return hash;
}

/// Terms are summed, so that operands which commute hash alike in either order. The first component
/// of each tells most swizzles apart.
uint64_t hash_of(const Alu& alu) {
  auto hash = static_cast<uint64_t>(alu.op());
  for (const Src& source : alu.srcs()) {
    const uint64_t term = uint64_t{source.def()->index()} * kMaxComponents + source.swizzle()[0];
    hash += term * (term + 0x9e3779b9);
  }
  return hash;
}

uint64_t hash_of(const Deref& deref) {
  if (const Variable* variable = deref.variable()) return variable->index();
  const bool is_member = deref.deref_kind() == DerefKind::struct_;
  return mix(hash_of_sources(deref) + 1, is_member ? deref.member() : deref.type()->index());
}

uint64_t hash_of(const Intrinsic& intrinsic) {
  uint64_t hash = mix(hash_of_sources(intrinsic), static_cast<uint64_t>(intrinsic.op()));
  for (const uint32_t value : intrinsic.index_values()) hash = mix(hash, value);
  return hash;
}

uint64_t hash_of(const Tex& tex) { return hash_of_sources(tex); }

uint64_t hash_of(const Phi& phi) {
  uint64_t hash = phi.block()->index();
  for (const Src& source : phi.srcs()) hash += term_of(source, source.predecessor()->index());
  return hash;
}

uint64_t hash_of(const LoadConst& constant) {
  uint64_t hash = constant.def()->bits();
  for (const uint64_t value : constant.values()) hash = mix(hash, value);
  return hash;
}

uint64_t hash_of(const Undef& undefined) { return ~uint64_t{undefined.def()->components()}; }

bool same(Alu& a, Alu& b) {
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

bool same_sources(Instr& a, Instr& b) {
  return std::ranges::equal(a.srcs(), b.srcs(),
                            [](const Src& x, const Src& y) { return x.def() == y.def(); });
}

bool same(Deref& a, Deref& b) {
  return a.deref_kind() == b.deref_kind() && a.type() == b.type() && a.modes() == b.modes() &&
         a.variable() == b.variable() && a.cast() == b.cast() && same_sources(a, b) &&
         (a.deref_kind() != DerefKind::struct_ || a.member() == b.member());
}

bool same(Intrinsic& a, Intrinsic& b) {
  return a.op() == b.op() && same_sources(a, b) &&
         std::ranges::equal(a.index_values(), b.index_values());
}

bool same(Tex& a, Tex& b) {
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

bool same(const LoadConst& a, const LoadConst& b) {
  return std::ranges::equal(a.values(), b.values());
}

bool same(const Undef& /*a*/, const Undef& /*b*/) { return true; }

}  // namespace

AvailableValues::AvailableValues(uint32_t expected_count, Arena& scratch)
    : buckets_(scratch.array<uint32_t>(std::bit_ceil(expected_count + 1))), entries_(scratch) {
  entries_.reserve(expected_count);
}

template <typename T>
Def* AvailableValues::find_or_add(T& instr) {
  const auto hash = static_cast<uint32_t>(mix(0, hash_of(instr)) >> 32);
  uint32_t& newest = bucket(hash);
  for (uint32_t at = newest, steps = 0; at != 0 && steps < kLongestChain; ++steps) {
    const Entry& entry = entries_[at - 1];
    at = entry.next;
    T* kept = entry.hash == hash ? entry.instr->as<T>() : nullptr;
    if (!kept || kept->def()->shape() != instr.def()->shape() || !same(*kept, instr)) continue;
    if constexpr (std::is_same_v<T, Alu>) {
      kept->set_math_flags(stricter(kept->math_flags(), instr.math_flags()));
    }
    return kept->def();
  }
  entries_.push_back({&instr, hash, newest});
  newest = mark();
  return nullptr;
}

template Def* AvailableValues::find_or_add(Alu&);
template Def* AvailableValues::find_or_add(Deref&);
template Def* AvailableValues::find_or_add(Intrinsic&);
template Def* AvailableValues::find_or_add(Tex&);
template Def* AvailableValues::find_or_add(Phi&);
template Def* AvailableValues::find_or_add(LoadConst&);
template Def* AvailableValues::find_or_add(Undef&);

void AvailableValues::forget_since(uint32_t mark) {
  while (entries_.size() > mark) {
    const Entry entry = entries_.pop_back();
    bucket(entry.hash) = entry.next;
  }
}

}  // namespace nirvana
