// A table between something in SPIR-V and something in NIR, which can be read both ways.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace nirvana::spirv {

template <typename Spirv, typename Nir>
struct MappingRow {
  Spirv spirv;
  Nir nir;
};

/// Where several rows match, a lookup gives the first.
template <typename Spirv, typename Nir, size_t kRowCount>
class Mapping {
 public:
  using Row = MappingRow<Spirv, Nir>;

  constexpr explicit Mapping(const Row (&rows)[kRowCount]) {
    for (size_t i = kRowCount; i-- > 0;) {
      rows_[i] = rows[i];
      if (number(rows[i].spirv) < kIndexed) {
        row_after_[number(rows[i].spirv)] = static_cast<uint8_t>(i + 1);
      }
    }
  }

  constexpr std::span<const Row> rows() const { return rows_; }

  /// The NIR side of a row, or null.
  constexpr const Nir* find(Spirv wanted) const {
    if (number(wanted) < kIndexed) {
      const unsigned after = row_after_[number(wanted)];
      return after ? &rows_[after - 1].nir : nullptr;
    }
    for (const Row& row : rows_) {
      if (row.spirv == wanted) return &row.nir;
    }
    return nullptr;
  }

  constexpr std::optional<Nir> to_nir(Spirv wanted) const {
    const Nir* found = find(wanted);
    return found ? std::optional(*found) : std::nullopt;
  }

  constexpr std::optional<Spirv> to_spirv(Nir wanted) const {
    for (const Row& row : rows_) {
      if (row.nir == wanted) return row.spirv;
    }
    return std::nullopt;
  }

  // The next three are for tables whose SPIR-V side is the bits of a mask operand.

  /// The NIR side of the first row whose bit is in the mask, or else `none`.
  constexpr Nir first_in(uint32_t mask) const {
    for (const Row& row : rows_) {
      if (mask & number(row.spirv)) return row.nir;
    }
    return Nir::none;
  }

  /// The NIR flags of all rows whose bit is in the mask.
  constexpr Nir flags_in(uint32_t mask) const {
    uint32_t flags = 0;
    for (const Row& row : rows_) {
      if (mask & number(row.spirv)) flags |= number(row.nir);
    }
    return static_cast<Nir>(flags);
  }

  /// A mask that stands for these NIR flags, as far as the table knows them. A row for several
  /// flags serves for only some of them if no other row has just those.
  constexpr uint32_t mask_for(Nir flags) const {
    uint32_t mask = 0;
    uint32_t left = number(flags);
    for (const bool takes_part : {false, true}) {
      for (const Row& row : rows_) {
        const uint32_t shared = left & number(row.nir);
        if (shared == 0 || (shared != number(row.nir) && !takes_part)) continue;
        mask |= number(row.spirv);
        left &= ~shared;
      }
    }
    return mask;
  }

 private:
  /// SPIR-V numbers below this need no search. Those of extensions, which are rare, are above 4000.
  static constexpr uint32_t kIndexed = 96;
  static_assert(kRowCount < UINT8_MAX);

  template <typename Enum>
  static constexpr uint32_t number(Enum value) {
    return static_cast<uint32_t>(value);
  }

  Row rows_[kRowCount] = {};
  /// For each small SPIR-V number, one more than the position of its first row, or zero.
  uint8_t row_after_[kIndexed] = {};
};

template <typename Spirv, typename Nir, size_t kRowCount>
constexpr auto make_mapping(const MappingRow<Spirv, Nir> (&rows)[kRowCount]) {
  return Mapping<Spirv, Nir, kRowCount>(rows);
}

}  // namespace nirvana::spirv
