#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>

#include "nirvana/arena.h"
#include "spirv/grammar/grammar.h"

namespace nirvana::spirv::writer {

using Id = uint32_t;
using Words = std::span<const uint32_t>;

/// Any enumerant or number, as an operand.
template <typename T>
constexpr uint32_t word(T value) {
  return static_cast<uint32_t>(value);
}

/// A growing run of instructions. A module is its sections, one after the other.
class Section {
 public:
  explicit Section(Arena& arena) : arena_(arena) {}

  Words words() const { return {begin_, end_}; }
  size_t size() const { return static_cast<size_t>(end_ - begin_); }
  /// For an operand that is known only after its instruction is written.
  void patch(size_t position, uint32_t value) { begin_[position] = value; }
  void reserve(size_t more_words);

  template <typename... Operands>
  void add(spv::Op opcode, Operands... operands) {
    [[maybe_unused]] uint32_t* next = start(opcode, sizeof...(operands));
    ((*next++ = word(operands)), ...);
  }
  /// The operands are `head` and then `tail`.
  void add_list(spv::Op opcode, std::initializer_list<uint32_t> head, Words tail) {
    uint32_t* next = start_long(opcode, head.size() + tail.size());
    for (const uint32_t operand : head) *next++ = operand;
    for (const uint32_t operand : tail) *next++ = operand;
  }
  /// The same, with a literal string between the two.
  void add_text(spv::Op opcode, std::initializer_list<uint32_t> head, std::string_view text,
                Words tail = {});

 private:
  /// Returns the room for the operands.
  uint32_t* start(spv::Op opcode, size_t operand_count) {
    const size_t length = operand_count + 1;
    if (static_cast<size_t>(limit_ - end_) < length) [[unlikely]] {
      reserve(std::max(length, size()));
    }
    *end_ = word(length) << 16 | word(opcode);
    end_ += length;
    return end_ - operand_count;
  }
  uint32_t* start_long(spv::Op opcode, size_t operand_count) {
    if (operand_count >= UINT16_MAX) [[unlikely]] {
      refuse_length(opcode);
    }
    return start(opcode, operand_count);
  }
  [[noreturn]] static void refuse_length(spv::Op opcode);

  Arena& arena_;
  uint32_t* begin_ = nullptr;
  uint32_t* end_ = nullptr;
  uint32_t* limit_ = nullptr;
};

/// The few operands of one instruction, where their number varies.
class OperandList {
 public:
  // NOLINTNEXTLINE(modernize-use-equals-default): that would clear the words at each use.
  OperandList() {}
  OperandList(std::initializer_list<uint32_t> first) {
    for (const uint32_t operand : first) add(operand);
  }

  template <typename T>
  void add(T operand) {
    assert(size_ < std::size(words_));
    words_[size_++] = word(operand);
  }
  void append(Words more) {
    for (const uint32_t operand : more) add(operand);
  }
  void set(size_t place, uint32_t operand) { words_[place] = operand; }
  bool empty() const { return size_ == 0; }
  Words words() const { return {words_, size_}; }

 private:
  uint32_t words_[16];
  size_t size_ = 0;
};

}  // namespace nirvana::spirv::writer
