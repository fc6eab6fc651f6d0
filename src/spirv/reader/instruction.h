// One instruction of a module, with operands that can't be read past their end.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <string_view>

#include "spirv/grammar/words.h"
#include "spirv/reader/support.h"
#include "util/error.h"

namespace nirvana::spirv {

[[noreturn, gnu::cold]] void invalid(const char* rule);
[[noreturn, gnu::cold]] void unsupported(std::string_view what);
/// Refuses an enumerant by its name, as in "decoration Foo".
template <typename Enum>
[[noreturn, gnu::cold, gnu::noinline]] void unsupported(const char* kind, Enum value) {
  unsupported(format("{} {}", kind, spv::spell(value)));
}

/// The NIR side of an operand word in one of the grammar's tables. It is refused if it has none.
template <typename Spirv, typename Nir, size_t kRowCount, typename Word>
Nir mapped(const Mapping<Spirv, Nir, kRowCount>& table, Word word, const char* kind) {
  const Nir* found = table.find(static_cast<Spirv>(word));
  if (!found) unsupported(kind, static_cast<Spirv>(word));
  return *found;
}

/// The translator adds the instruction and its position to the message.
inline void require(bool holds, const char* rule) {
  if (!holds) [[unlikely]] {
    invalid(rule);
  }
}

/// The string that the words start with. It takes `size() / 4 + 1` of them.
std::string_view string_in(Words words);
/// The same where nothing follows the string, so that its last word tells its length.
inline std::string_view string_filling(Words words) {
  require(!words.empty() && words.back() >> 24 == 0, "a string has no end");
  const size_t tail = (std::bit_width(words.back()) + 7) / 8;
  return {reinterpret_cast<const char*>(words.data()), words.size_bytes() - 4 + tail};
}

inline uint32_t operand_at(Words operands, size_t i) {
  require(i < operands.size(), "the instruction has too few operands");
  return operands[i];
}

/// The first N of some operands, for a structured binding.
template <size_t N>
std::array<uint32_t, N> first_operands(Words operands) {
  require(operands.size() >= N, "the instruction has too few operands");
  std::array<uint32_t, N> first;
  for (size_t i = 0; i < N; ++i) first[i] = operands[i];
  return first;
}

class Instruction {
 public:
  /// Its words must all lie inside the module.
  [[gnu::always_inline]] explicit Instruction(const uint32_t* at)
      : Instruction(at, opcode_at(at), length_at(at), handling_of(opcode_at(at))) {}

  spv::Op opcode() const { return opcode_; }
  const Handling& handling() const { return *handling_; }
  template <typename Enum>
  Enum argument() const {
    return static_cast<Enum>(handling_->argument);
  }
  Id result_type() const { return result_[-1]; }
  Id result() const { return *result_; }
  // NOLINTNEXTLINE(google-explicit-constructor): what defines a result takes either.
  operator op::Head() const {
    const unsigned words = handling_->result_words;
    return {opcode_, words == 2 ? result_type() : 0, words != 0 ? result() : 0};
  }

  /// Operands count from the one after the result.
  size_t size() const { return operands_.size(); }
  uint32_t operator[](size_t i) const { return operand_at(operands_, i); }
  /// The first N, for a structured binding.
  template <size_t N>
  std::array<uint32_t, N> operands() const {
    return first_operands<N>(operands_);
  }
  /// The operands from one on, of which there must be at least `least`.
  Words from(size_t first, size_t least = 0) const {
    require(first + least <= operands_.size(), "the instruction has too few operands");
    return {operands_.data() + first, operands_.size() - first};
  }
  uint32_t optional(size_t i, uint32_t absent = 0) const {
    return i < operands_.size() ? operands_[i] : absent;
  }

  /// The same instruction without its first operands.
  Instruction after(size_t count) const {
    Instruction rest = *this;
    rest.operands_ = from(count);
    return rest;
  }
  /// The instruction that an OpSpecConstantOp holds.
  Instruction embedded() const {
    Instruction inner = after(1);
    require(operands_[0] <= UINT16_MAX, "the operation is not an opcode");
    inner.opcode_ = static_cast<spv::Op>(operands_[0]);
    inner.handling_ = &handling_of(inner.opcode_);
    return inner;
  }

 private:
  [[gnu::always_inline]] Instruction(const uint32_t* at, spv::Op opcode, size_t length,
                                     const Handling& handling)
      : handling_(&handling),
        result_(at + handling.result_words),
        operands_(result_ + 1, length - 1 - handling.result_words),
        opcode_(opcode) {
    require(length > handling.result_words, "the instruction lacks its result");
  }

  const Handling* handling_;
  const uint32_t* result_;
  Words operands_;
  spv::Op opcode_;
};

/// An OpExtInst. Like the parameters of a function, its arguments are told apart by position.
struct ExtendedInstruction : op::Head {
  Id argument(size_t i) const { return operand_at(arguments, i); }
  template <size_t N>
  std::array<Id, N> first_arguments() const {
    return first_operands<N>(arguments);
  }

  /// Which instruction of its set it is.
  uint32_t number;
  Words arguments;
};

/// Reads operands one after another, where a mask decides which there are.
class OperandReader {
 public:
  explicit OperandReader(Words words) : words_(words) {}
  bool at_end() const { return words_.empty(); }
  uint32_t next() {
    require(!at_end(), "the instruction has too few operands");
    const uint32_t word = words_[0];
    words_ = words_.subspan(1);
    return word;
  }

 private:
  Words words_;
};

}  // namespace nirvana::spirv
