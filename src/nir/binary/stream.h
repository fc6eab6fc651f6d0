// The parts that the binary form is made of: numbers, names, enumerators and records.
//
// Data is "NIRV", a byte for the version, a checksum of eight bytes, and the content. A number
// takes a byte for each seven bits. A name is its number, or zero and then its length and its
// bytes, which gives it the next number. A symbol, which names an entry of one of our tables, is
// numbered apart in the same way. After its bytes comes the place that the writer's table had it
// in, which spares a search unless the table has changed.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "nir/changed_fields.h"
#include "nirvana/arena.h"
#include "nirvana/names.h"

namespace nirvana::binary {

/// What a body is a list of, beside the kinds of instructions, which have the numbers below these.
enum class Marker : uint8_t { begin_if = 16, begin_loop, begin_else, begin_continue, end };

/// Higher numbers name the constants that came before.
enum class ConstantTag : uint8_t { none, zero, values, elements, first_earlier };

/// The version that is written. Version 1 lacks what the module declared, the states of
/// specialization constants, relocations, a back end's operations, and the in-bounds flags of
/// derefs.
inline constexpr unsigned kVersion = 2;

/// Puts the header before the content.
std::string seal(std::string_view content);
/// Checks the header, and gives the content.
std::string_view unseal(std::string_view data);
/// The data must have a whole header.
unsigned version_of(std::string_view data);

[[noreturn]] void fail_damaged(std::string_view cause);

class Output {
 public:
  const std::string& content() const { return content_; }

  void number(uint64_t value) {
    for (; value >= 0x80; value >>= 7) content_ += static_cast<char>(value | 0x80);
    content_ += static_cast<char>(value);
  }
  /// The text must last as long as this does.
  void name(std::string_view text);
  void value(const ValueType& type, uint64_t value);
  template <typename Enum>
  void enumerator(Enum enumerator) {
    value({ValueType::Kind::enumeration, &enum_info(enumerator)},
          static_cast<uint64_t>(enumerator));
  }
  template <typename Entry>
  void place_in(std::span<const Entry> table, size_t place) {
    if (is_new_symbol(table.data(), place)) spell_symbol(table[place].name, place);
  }
  /// The fields that differ from their defaults.
  template <typename Record>
  void record(const Record& record) {
    const Record defaults;
    for_each_changed_field(record, defaults, [&](const FieldInfo& changed) {
      field(Record::fields(), changed, &record, &defaults);
    });
    number(0);
  }

 private:
  struct Symbol {
    const void* table;
    uint32_t meaning;
    uint32_t number;
  };

  Symbol& slot_of(const void* table, uint32_t meaning);
  /// Writes the symbol's number, or the zero that goes before its spelling.
  bool is_new_symbol(const void* table, uint32_t meaning);
  void spell_symbol(std::string_view text, size_t place);
  void field(std::span<const FieldInfo> table, const FieldInfo& field, const void* record,
             const void* defaults);

  std::string content_;
  std::unordered_map<std::string_view, uint32_t> names_;
  /// An open hash table, at most half full. A slot whose number is zero is empty.
  std::vector<Symbol> symbols_ = std::vector<Symbol>(128);
  uint32_t symbol_count_ = 0;
};

class Input {
 public:
  Input(std::string_view content, Arena& scratch)
      : rest_(content), names_(scratch), symbols_(scratch) {
    constexpr size_t kUsualCount = 64;
    names_.reserve(kUsualCount);
    symbols_.reserve(kUsualCount);
  }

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

  std::string_view name();
  uint64_t value(const ValueType& type);
  template <typename Enum>
  Enum enumerator() {
    return static_cast<Enum>(enumerator(enum_info(Enum{})));
  }
  template <typename Record>
  void record(Record& record) {
    fields(Record::fields(), &record);
  }
  template <typename Entry>
  uint32_t place_in(std::span<const Entry> table) {
    if (const Symbol* known = known_symbol(table.data())) return known->meaning;
    const std::string_view text = spelling();
    uint32_t place = number32();
    if (place >= table.size() || table[place].name != text) {
      place = static_cast<uint32_t>(std::ranges::find(table, text, &Entry::name) - table.begin());
      if (place == table.size()) fail_unknown(text);
    }
    return symbols_.emplace_back(table.data(), place).meaning;
  }

 private:
  struct Symbol {
    const void* table;
    uint32_t meaning;
  };

  uint64_t long_number();
  std::string_view spelling();
  /// Null if its spelling follows.
  const Symbol* known_symbol(const void* table) {
    const uint32_t known = below(symbols_.size() + 1);
    if (known && symbols_[known - 1].table != table) fail_damaged("a symbol is out of place");
    return known ? &symbols_[known - 1] : nullptr;
  }
  uint32_t enumerator(const EnumInfo& info) {
    const Symbol* known = known_symbol(&info);
    return known ? known->meaning : symbols_.emplace_back(&info, new_enumerator(info)).meaning;
  }
  uint32_t new_enumerator(const EnumInfo& info);
  void fields(std::span<const FieldInfo> fields, void* record);
  [[noreturn]] static void fail_unknown(std::string_view name);

  std::string_view rest_;
  ArenaVector<std::string_view> names_;
  ArenaVector<Symbol> symbols_;
};

}  // namespace nirvana::binary
