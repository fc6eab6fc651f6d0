#pragma once

#include <cstdint>
#include <span>
#include <type_traits>

#include "nir/passes/optimize/rules.h"

namespace nirvana {

/// opt_cse: a hash table of the instructions that dominate the place of a walk, and whose results
/// depend on their operands alone.
class AvailableValues {
 public:
  AvailableValues(uint32_t expected_count, Arena& scratch);

  /// An available value that equals the instruction's. If there is none, the instruction becomes
  /// available. The one that stays promises only what both did.
  template <typename T>
  Def* find_or_add(T& instr) {
    const auto hash = static_cast<uint32_t>(hash_of(instr) * kMultiplier >> 32);
    uint32_t& newest = bucket(hash);
    for (uint32_t at = newest, steps = 0; at != 0 && steps < kLongestChain; ++steps) {
      const Entry& entry = entries_[at - 1];
      at = entry.next;
      T* kept = entry.hash == hash ? entry.instr->as<T>() : nullptr;
      if (!kept || kept->def()->shape() != instr.def()->shape() || !are_equal(*kept, instr))
        continue;
      if constexpr (std::is_same_v<T, Alu>) {
        kept->set_math_flags(stricter(kept->math_flags(), instr.math_flags()));
      } else if constexpr (std::is_same_v<T, Deref>) {
        kept->set_in_bounds(kept->is_in_bounds() && instr.is_in_bounds());
      }
      return kept->def();
    }
    entries_.push_back({&instr, hash, newest});
    newest = mark();
    return nullptr;
  }

  /// When the walk leaves a list, it forgets all that was added since it entered.
  uint32_t mark() const { return static_cast<uint32_t>(entries_.size()); }
  void forget_since(uint32_t mark);

 private:
  static constexpr uint64_t kMultiplier = 0x9e3779b97f4a7c15;
  /// A shader can be built so that its values collide, so a search gives up after this many.
  static constexpr unsigned kLongestChain = 32;

  struct Entry {
    Instr* instr;
    uint32_t hash;
    /// The next older entry of its bucket, counted from one.
    uint32_t next;
  };

  static uint64_t mix(uint64_t hash, uint64_t value) { return hash * kMultiplier + value; }
  /// The terms of sources whose order does not count are summed.
  static uint64_t term_of(uint64_t key) { return key * (key + kMultiplier); }

  static uint64_t with_sources(uint64_t hash, const Instr& instr) {
    for (const Src& source : instr.srcs()) hash = mix(hash, source.def()->index());
    return hash;
  }

  /// The first component of each source tells most swizzles apart.
  static uint64_t hash_of(const Alu& alu) {
    auto hash = static_cast<uint64_t>(alu.op());
    for (const Src& source : alu.srcs()) {
      hash += term_of(uint64_t{source.def()->index()} * kMaxComponents + source.swizzle()[0]);
    }
    return hash;
  }
  static uint64_t hash_of(const Deref& deref) {
    if (const Variable* variable = deref.variable()) return ~uint64_t{variable->index()};
    const bool is_member = deref.deref_kind() == DerefKind::struct_;
    return with_sources(1 + (is_member ? deref.member() : deref.type()->index()), deref);
  }
  static uint64_t hash_of(const Intrinsic& intrinsic) {
    uint64_t hash = with_sources(static_cast<uint64_t>(intrinsic.op()), intrinsic);
    for (const uint32_t value : intrinsic.index_values()) hash = mix(hash, value);
    return hash;
  }
  static uint64_t hash_of(const Tex& tex) { return with_sources(0, tex); }
  static uint64_t hash_of(const Phi& phi) {
    uint64_t hash = phi.block()->index();
    for (const Src& source : phi.srcs()) {
      hash += term_of(mix(source.predecessor()->index(), source.def()->index()));
    }
    return hash;
  }
  static uint64_t hash_of(const LoadConst& constant) {
    uint64_t hash = constant.def()->bits();
    // The bits that tell doubles apart are the high ones.
    for (const uint64_t value : constant.values()) hash = mix(hash, value ^ (value >> 32));
    return hash;
  }
  static uint64_t hash_of(const Undef& undefined) { return undefined.def()->components(); }

  static bool are_equal(const Alu& a, const Alu& b);
  static bool are_equal(const Deref& a, const Deref& b);
  static bool are_equal(const Intrinsic& a, const Intrinsic& b);
  static bool are_equal(const Tex& a, const Tex& b);
  static bool are_equal(const Phi& a, const Phi& b);
  static bool are_equal(const LoadConst& a, const LoadConst& b);
  static bool are_equal(const Undef& /*a*/, const Undef& /*b*/) { return true; }

  uint32_t& bucket(uint32_t hash) { return buckets_[hash & (buckets_.size() - 1)]; }

  /// Each holds the place of its newest entry, counted from one.
  std::span<uint32_t> buckets_;
  ArenaVector<Entry> entries_;
};

}  // namespace nirvana
