#include "nir/binary/stream.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "nir/binary/binary.h"
#include "nir/text/spelling.h"
#include "util/error.h"

namespace nirvana::binary {
namespace {

constexpr std::string_view kMagic = "NIRV";
constexpr char kVersion = 1;
constexpr size_t kHeaderSize = kMagic.size() + 1 + sizeof(uint64_t);

/// Each step can be undone, so a change within any eight bytes always shows.
uint64_t checksum(std::string_view content) {
  uint64_t sum = content.size();
  for (size_t at = 0; at < content.size(); at += sizeof(uint64_t)) {
    uint64_t word = 0;
    std::memcpy(&word, content.data() + at, std::min(sizeof word, content.size() - at));
    sum = std::rotl((sum ^ word) * 0x9e3779b97f4a7c15, 29);
  }
  return sum;
}

}  // namespace

void fail_damaged(std::string_view cause) {
  fail(ErrorKind::invalid, "the binary NIR is damaged: {}", cause);
}

std::string seal(std::string_view content) {
  const uint64_t sum = checksum(content);
  std::string data(kMagic);
  data += kVersion;
  data.append(reinterpret_cast<const char*>(&sum), sizeof sum);
  return data += content;
}

std::string_view unseal(std::string_view data) {
  if (!is_serialized(data)) fail(ErrorKind::invalid, "the data is not binary NIR");
  if (data.size() < kHeaderSize) fail_damaged("it is cut short");
  if (const auto version = static_cast<uint8_t>(data[kMagic.size()]); version != kVersion) {
    fail(ErrorKind::unsupported, "version {} of binary NIR", version);
  }
  uint64_t sum = 0;
  std::memcpy(&sum, data.data() + kHeaderSize - sizeof sum, sizeof sum);
  data.remove_prefix(kHeaderSize);
  if (sum != checksum(data)) fail_damaged("its checksum is wrong");
  return data;
}

void Output::number(uint64_t value) {
  for (; value >= 0x80; value >>= 7) content_ += static_cast<char>(value | 0x80);
  content_ += static_cast<char>(value);
}

void Output::name(std::string_view text) {
  const auto [entry, is_new] = names_.try_emplace(std::string(text), names_.size() + 1);
  if (!is_new) return number(entry->second);
  number(0);
  number(text.size());
  content_ += text;
}

void Output::value(const ValueType& type, uint64_t value) {
  if (type.enumeration) return name(text::spell(type, value));
  // One more makes the usual negative number, -1, short.
  number(type.kind == ValueType::Kind::signed_ ? static_cast<uint32_t>(value + 1) : value);
}

void Output::fields(std::span<const FieldInfo> fields, const void* record, const void* defaults) {
  for (const FieldInfo& field : fields) {
    for (unsigned i = 0; i < field.count; ++i) {
      if (field.get(record, i) == field.get(defaults, i)) continue;
      number(i + 1);
      name(field.name);
      value(field.type, field.get(record, i));
    }
  }
  number(0);
}

Input::Input(std::string_view content) : rest_(content) {
  constexpr size_t kUsualNameCount = 128;
  names_.reserve(kUsualNameCount);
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

Input::Name& Input::next_name() {
  if (const uint32_t known = below(names_.size() + 1)) return names_[known - 1];
  const uint64_t length = number();
  if (length > rest_.size()) fail_damaged("a name does not end");
  names_.push_back({rest_.substr(0, length)});
  rest_.remove_prefix(length);
  return names_.back();
}

void Input::fail_unknown(std::string_view name) {
  fail(ErrorKind::unsupported, "the binary NIR names {}, which this release does not know",
       text::quoted(name));
}

uint32_t Input::enumerator(const EnumInfo& info) {
  Name& found = next_name();
  if (found.table == &info) return found.meaning;
  uint32_t meaning = 0;
  for (size_t start = 0; start <= found.text.size();) {
    const size_t bar = info.is_flags() ? found.text.find('|', start) : std::string_view::npos;
    const std::string_view part = found.text.substr(start, bar - start);
    const std::optional<uint32_t> value = info.find(part);
    if (!value) fail_unknown(part);
    meaning |= *value;
    start += part.size() + 1;
  }
  found = {found.text, &info, meaning};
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
