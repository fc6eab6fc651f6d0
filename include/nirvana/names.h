// Enumerations and records described as data, so that one piece of code prints, parses or stores
// all of them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "nirvana/export.h"

namespace nirvana {

/// The values of an enumeration, as NIR text spells them.
class NIRVANA_API EnumInfo {
 public:
  struct Entry {
    std::string_view text;
    uint32_t value;
  };

  constexpr EnumInfo(std::string_view name, bool is_flags, std::span<const Entry> entries,
                     const uint16_t* order_by_text)
      : name_(name), entries_(entries), order_by_text_(order_by_text), is_flags_(is_flags) {}

  std::string_view name() const { return name_; }
  bool is_flags() const { return is_flags_; }
  /// For flags: "none", then the names of several bits, then each bit.
  std::span<const Entry> entries() const { return entries_; }
  /// Empty if no entry has just that value.
  std::string_view text_of(uint32_t value) const;
  std::optional<uint32_t> find(std::string_view text) const;

 private:
  std::string_view name_;
  std::span<const Entry> entries_;
  const uint16_t* order_by_text_;
  bool is_flags_;
};

template <typename Enum>
std::string_view name_of(Enum value) {
  return enum_info(value).text_of(static_cast<uint32_t>(value));
}

template <typename Enum>
std::optional<Enum> find_by_name(std::string_view text) {
  const std::optional<uint32_t> value = enum_info(Enum{}).find(text);
  return value ? std::optional(static_cast<Enum>(*value)) : std::nullopt;
}

/// The type of a record's field or an intrinsic's index.
struct ValueType {
  enum class Kind : uint8_t { boolean, signed_, unsigned_, enumeration };
  Kind kind;
  const EnumInfo* enumeration;
};

/// A field of a record: one value, or an array of them.
struct NIRVANA_API FieldInfo {
  std::string_view name;
  ValueType type;
  uint16_t offset;
  uint8_t bytes;  ///< Of one value.
  uint8_t count;

  /// Signed values are sign-extended.
  uint64_t get(const void* record, unsigned element = 0) const;
  void set(void* record, unsigned element, uint64_t value) const;
};

template <typename Enum>
inline constexpr bool kIsFlags = false;

template <typename Enum>
concept Flags = kIsFlags<Enum>;

template <Flags F>
constexpr F operator|(F a, F b) {
  return static_cast<F>(static_cast<uint32_t>(a) | static_cast<uint32_t>(b));
}
template <Flags F>
constexpr F operator&(F a, F b) {
  return static_cast<F>(static_cast<uint32_t>(a) & static_cast<uint32_t>(b));
}
template <Flags F>
constexpr F operator~(F a) {
  return static_cast<F>(~static_cast<uint32_t>(a));
}
template <Flags F>
constexpr F& operator|=(F& a, F b) {
  return a = a | b;
}
template <Flags F>
constexpr F& operator&=(F& a, F b) {
  return a = a & b;
}
/// Whether the set has any of the flags.
template <Flags F>
constexpr bool has(F set, F flags) {
  return (set & flags) != F::none;
}
/// Whether the set has nothing but the flags.
template <Flags F>
constexpr bool has_only(F set, F flags) {
  return (set & ~flags) == F::none;
}

}  // namespace nirvana
