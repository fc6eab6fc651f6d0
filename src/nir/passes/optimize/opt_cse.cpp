#include "nir/passes/optimize/opt_cse.h"

#include <algorithm>
#include <bit>

namespace nirvana {
namespace {

bool same_sources(const Instr& a, const Instr& b) {
  return std::ranges::equal(a.srcs(), b.srcs(),
                            [](const Src& x, const Src& y) { return x.def() == y.def(); });
}

}  // namespace

bool AvailableValues::are_equal(const Alu& a, const Alu& b) {
  if (a.op() != b.op()) return false;
  const auto matches = [&](unsigned i, unsigned j) {
    return a.src(i) == b.src(j) && a.srcs()[i].swizzle().key(a.components_read(i)) ==
                                       b.srcs()[j].swizzle().key(a.components_read(i));
  };
  const bool is_swapped = a.info().commutative && matches(0, 1) && matches(1, 0);
  for (unsigned i = is_swapped ? 2 : 0; i < a.srcs().size(); ++i) {
    if (!matches(i, i)) return false;
  }
  return true;
}

bool AvailableValues::are_equal(const Deref& a, const Deref& b) {
  if (a.variable()) return a.variable() == b.variable();
  return a.deref_kind() == b.deref_kind() && a.type() == b.type() && a.modes() == b.modes() &&
         a.cast() == b.cast() && same_sources(a, b) &&
         (a.deref_kind() != DerefKind::struct_ || a.member() == b.member());
}

bool AvailableValues::are_equal(const Intrinsic& a, const Intrinsic& b) {
  return a.op() == b.op() && same_sources(a, b) &&
         std::ranges::equal(a.index_values(), b.index_values());
}

bool AvailableValues::are_equal(const Tex& a, const Tex& b) {
  return a.info() == b.info() && same_sources(a, b) &&
         std::ranges::equal(a.srcs(), b.srcs(), {}, &Src::role, &Src::role);
}

bool AvailableValues::are_equal(const Phi& a, const Phi& b) {
  if (a.block() != b.block()) return false;
  for (size_t i = 0; i < a.srcs().size(); ++i) {
    const Block* from = a.srcs()[i].predecessor();
    const Src& other = b.srcs()[i].predecessor() == from ? b.srcs()[i] : *b.src_from(from);
    if (other.def() != a.src(i)) return false;
  }
  return true;
}

bool AvailableValues::are_equal(const LoadConst& a, const LoadConst& b) {
  return std::ranges::equal(a.values(), b.values());
}

AvailableValues::AvailableValues(uint32_t expected_count, Arena& scratch)
    : buckets_(scratch.array<uint32_t>(std::bit_ceil(expected_count + 1))), entries_(scratch) {
  entries_.reserve(expected_count);
}

void AvailableValues::forget_since(uint32_t mark) {
  while (entries_.size() > mark) {
    const Entry entry = entries_.pop_back();
    bucket(entry.hash) = entry.next;
  }
}

}  // namespace nirvana
