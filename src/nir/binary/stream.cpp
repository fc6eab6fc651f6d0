#include "nir/binary/stream.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "nir/text/spelling.h"
#include "nirvana/binary.h"
#include "util/error.h"

namespace nirvana::binary {
namespace {

constexpr std::string_view kMagic = "NIRV";
constexpr size_t kHeaderSize = kMagic.size() + 1 + sizeof(uint64_t);

/// Each step can be undone, so a change within any eight bytes always shows.
uint64_t checksum(std::string_view content) {
  uint64_t sum = content.size();
  const auto take = [&](size_t count) {
    uint64_t word = 0;
    std::memcpy(&word, content.data(), count);
    content.remove_prefix(count);
    sum = std::rotl((sum ^ word) * 0x9e3779b97f4a7c15, 29);
  };
  while (content.size() >= sizeof sum) take(sizeof sum);
  if (!content.empty()) take(content.size());
  return sum;
}

}  // namespace

void fail_damaged(std::string_view cause) {
  fail(ErrorKind::invalid, "the binary NIR is damaged: {}", cause);
}

std::string seal(std::string_view content) {
  const uint64_t sum = checksum(content);
  std::string data(kMagic);
  data += char{kVersion};
  data.append(reinterpret_cast<const char*>(&sum), sizeof sum);
  return data += content;
}

unsigned version_of(std::string_view data) { return static_cast<uint8_t>(data[kMagic.size()]); }

std::string_view unseal(std::string_view data) {
  if (!is_serialized(data)) fail(ErrorKind::invalid, "the data is not binary NIR");
  if (data.size() < kHeaderSize) fail_damaged("it is cut short");
  if (const unsigned version = version_of(data); version == 0 || version > kVersion) {
    fail(ErrorKind::unsupported, "version {} of binary NIR", version);
  }
  uint64_t sum = 0;
  std::memcpy(&sum, data.data() + kHeaderSize - sizeof sum, sizeof sum);
  data.remove_prefix(kHeaderSize);
  if (sum != checksum(data)) fail_damaged("its checksum is wrong");
  return data;
}

void Output::name(std::string_view text) {
  const auto [entry, is_new] = names_.try_emplace(text, names_.size() + 1);
  if (!is_new) return number(entry->second);
  number(0);
  number(text.size());
  content_ += text;
}

Output::Symbol& Output::slot_of(const void* table, uint32_t meaning) {
  const uint64_t key = reinterpret_cast<uintptr_t>(table) + meaning;
  for (size_t at = key * 0x9e3779b97f4a7c15 >> 40;; ++at) {
    Symbol& slot = symbols_[at & (symbols_.size() - 1)];
    if (slot.number == 0 || (slot.table == table && slot.meaning == meaning)) return slot;
  }
}

bool Output::is_new_symbol(const void* table, uint32_t meaning) {
  Symbol& slot = slot_of(table, meaning);
  number(slot.number);
  if (slot.number != 0) return false;
  slot = {table, meaning, ++symbol_count_};
  if (size_t{2} * symbol_count_ > symbols_.size()) {
    for (const Symbol& old : std::exchange(symbols_, std::vector<Symbol>(2 * symbols_.size()))) {
      if (old.number != 0) slot_of(old.table, old.meaning) = old;
    }
  }
  return true;
}

void Output::spell_symbol(std::string_view text, size_t place) {
  number(text.size());
  content_ += text;
  number(place);
}

void Output::value(const ValueType& type, uint64_t value) {
  if (type.enumeration) {
    if (!is_new_symbol(type.enumeration, value)) return;
    const std::span<const EnumInfo::Entry> entries = type.enumeration->entries();
    const bool is_in_order = value < entries.size() && entries[value].value == value;
    const auto found = is_in_order ? entries.begin() + static_cast<ptrdiff_t>(value)
                                   : std::ranges::find(entries, value, &EnumInfo::Entry::value);
    return spell_symbol(text::spell(type, value), found - entries.begin());
  }
  // One more makes the usual negative number, -1, short.
  number(type.kind == ValueType::Kind::signed_ ? static_cast<uint32_t>(value + 1) : value);
}

void Output::field(std::span<const FieldInfo> table, const FieldInfo& field, const void* record,
                   const void* defaults) {
  for (unsigned i = 0; i < field.count; ++i) {
    if (field.get(record, i) == field.get(defaults, i)) continue;
    number(i + 1);
    place_in(table, &field - table.data());
    value(field.type, field.get(record, i));
  }
}

uint64_t Input::long_number() {
  uint64_t value = 0;
  for (unsigned shift = 0; shift < 64 && !rest_.empty(); shift += 7) {
    const auto byte = static_cast<uint8_t>(rest_[0]);
    rest_.remove_prefix(1);
    value |= uint64_t{byte & 0x7fU} << shift;
    if (byte < 0x80) return value;
  }
  fail_damaged("a number does not end");
}

std::string_view Input::spelling() {
  const uint64_t length = number();
  if (length > rest_.size()) fail_damaged("a name does not end");
  const std::string_view text = rest_.substr(0, length);
  rest_.remove_prefix(length);
  return text;
}

std::string_view Input::name() {
  const uint32_t known = below(names_.size() + 1);
  return known ? names_[known - 1] : names_.push_back(spelling());
}

void Input::fail_unknown(std::string_view name) {
  fail(ErrorKind::unsupported, "the binary NIR names {}, which this release does not know",
       text::quoted(name));
}

uint32_t Input::new_enumerator(const EnumInfo& info) {
  const std::string_view text = spelling();
  const uint64_t place = number();
  if (place < info.entries().size() && info.entries()[place].text == text) {
    return info.entries()[place].value;
  }
  uint32_t meaning = 0;
  for (size_t start = 0; start <= text.size();) {
    const size_t bar = info.is_flags() ? text.find('|', start) : std::string_view::npos;
    const std::string_view part = text.substr(start, bar - start);
    const std::optional<uint32_t> value = info.find(part);
    if (!value) fail_unknown(part);
    meaning |= *value;
    start += part.size() + 1;
  }
  return meaning;
}

uint64_t Input::value(const ValueType& type) {
  switch (type.kind) {
    case ValueType::Kind::boolean: return below(2);
    case ValueType::Kind::signed_: return number() - 1;
    case ValueType::Kind::unsigned_: return number();
    case ValueType::Kind::enumeration: break;
  }
  return enumerator(*type.enumeration);
}

void Input::fields(std::span<const FieldInfo> fields, void* record) {
  while (const uint32_t element = number32()) {
    const FieldInfo& field = fields[place_in(fields)];
    if (element > field.count) fail_damaged("a field has too many elements");
    field.set(record, element - 1, value(field.type));
  }
}

}  // namespace nirvana::binary

bool nirvana::is_serialized(std::string_view data) { return data.starts_with(binary::kMagic); }
