// The parts that the binary form is made of: numbers, names, enumerators and records.
//
// Data is "NIRV", a byte for the version, a checksum of eight bytes, and the content. A number
// takes a byte for each seven bits. A name is its number, or zero and then its length and its
// bytes, which gives it the next number.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "nirvana/names.h"

namespace nirvana::binary {

/// What a body is a list of, beside the kinds of instructions, which have the numbers below these.
enum class Marker : uint8_t { begin_if = 16, begin_loop, begin_else, begin_continue, end };

/// Higher numbers name the constants that came before.
enum class ConstantTag : uint8_t { none, zero, values, elements, first_earlier };

/// Puts the header before the content.
std::string seal(std::string_view content);
/// Checks the header, and gives the content.
std::string_view unseal(std::string_view data);

[[noreturn]] void fail_damaged(std::string_view cause);

class Output {
 public:
  const std::string& content() const { return content_; }

  void number(uint64_t value);
  void name(std::string_view text);
  void value(const ValueType& type, uint64_t value);
  template <typename Enum>
  void enumerator(Enum enumerator) {
    value({ValueType::Kind::enumeration, &enum_info(enumerator)},
          static_cast<uint64_t>(enumerator));
  }
  /// The fields that differ from their defaults.
  template <typename Record>
  void record(const Record& record) {
    const Record defaults;
    fields(Record::fields(), &record, &defaults);
  }

 private:
  void fields(std::span<const FieldInfo> fields, const void* record, const void* defaults);

  std::string content_;
  std::unordered_map<std::string, uint32_t> names_;
};

class Input {
 public:
  explicit Input(std::string_view content);

  bool at_end() const { return rest_.empty(); }
  uint64_t number() {
    if (rest_.empty() || static_cast<uint8_t>(rest_[0]) >= 0x80) return long_number();
    const auto value = static_cast<uint8_t>(rest_[0]);
    rest_.remove_prefix(1);
    return value;
  }
  uint32_t number32() { return below(uint64_t{1} << 32); }
  uint32_t below(uint64_t bound) {
    const uint64_t value = number();
    if (value >= bound) fail_damaged("a number is out of range");
    return static_cast<uint32_t>(value);
  }
  /// Of things that take at least a byte each.
  uint32_t count() { return below(rest_.size()); }

  std::string_view name() { return next_name().text; }
  uint64_t value(const ValueType& type);
  template <typename Enum>
  Enum enumerator() {
    return static_cast<Enum>(enumerator(enum_info(Enum{})));
  }
  template <typename Record>
  void record(Record& record) {
    fields(Record::fields(), &record);
  }
  /// Reads a name, and gives its place in the table.
  template <typename Entry>
  uint32_t place_in(std::span<const Entry> table) {
    Name& found = next_name();
    if (found.table != table.data()) {
      uint32_t place = 0;
      while (place < table.size() && table[place].name != found.text) ++place;
      if (place == table.size()) fail_unknown(found.text);
      found = {found.text, table.data(), place};
    }
    return found.meaning;
  }

 private:
  /// It keeps what it meant when it was last looked up.
  struct Name {
    std::string_view text;
    const void* table = nullptr;
    uint32_t meaning = 0;
  };

  uint64_t long_number();
  Name& next_name();
  uint32_t enumerator(const EnumInfo& info);
  void fields(std::span<const FieldInfo> fields, void* record);
  [[noreturn]] static void fail_unknown(std::string_view name);

  std::string_view rest_;
  std::vector<Name> names_;
};

}  // namespace nirvana::binary
