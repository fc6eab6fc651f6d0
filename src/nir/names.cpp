#include "nirvana/names.h"

#include <algorithm>
#include <bit>

#include "nirvana/shape.h"

namespace nirvana {

static_assert(std::endian::native == std::endian::little, "fields are read by their low bytes");

std::string_view EnumInfo::text_of(uint32_t value) const {
  if (value < entries_.size() && entries_[value].value == value) return entries_[value].text;
  for (const Entry& entry : entries_) {
    if (entry.value == value) return entry.text;
  }
  return {};
}

std::optional<uint32_t> EnumInfo::find(std::string_view text) const {
  const uint16_t* end = order_by_text_ + entries_.size();
  const uint16_t* found = std::partition_point(order_by_text_, end,
                                               [&](uint16_t i) { return entries_[i].text < text; });
  if (found == end || entries_[*found].text != text) return std::nullopt;
  return entries_[*found].value;
}

uint64_t FieldInfo::get(const void* record, unsigned element) const {
  const auto* first = static_cast<const uint8_t*>(record) + offset + size_t{element} * bytes;
  // Most fields are a byte, for which a call of memcpy would cost far more.
  uint64_t value = 0;
  for (unsigned i = 0; i < bytes; ++i) value |= uint64_t{first[i]} << (8 * i);
  if (type.kind != ValueType::Kind::signed_) return value;
  return static_cast<uint64_t>(sign_extend(value, 8 * bytes));
}

void FieldInfo::set(void* record, unsigned element, uint64_t value) const {
  auto* first = static_cast<uint8_t*>(record) + offset + size_t{element} * bytes;
  for (unsigned i = 0; i < bytes; ++i) first[i] = static_cast<uint8_t>(value >> (8 * i));
}

}  // namespace nirvana
