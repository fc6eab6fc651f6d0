// Reading the operands that have no names of their own, and refusing an instruction.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <string_view>

#include "spirv/grammar/operands.h"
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

/// Refuses the module as invalid unless a rule holds. The translator adds the current instruction
/// and its position to the message.
inline void require(bool holds, const char* rule) {
  if (!holds) [[unlikely]] {
    invalid(rule);
  }
}

/// The string that the words start with. It takes `size() / 4 + 1` of them.
std::string_view string_in(Words words);
/// As string_in(), where the string is the last operand, so that its last word tells its length.
inline std::string_view string_filling(Words words) {
  require(!words.empty() && words.back() >> 24 == 0, "a string has no end");
  const size_t tail = (std::bit_width(words.back()) + 7) / 8;
  return {reinterpret_cast<const char*>(words.data()), words.size_bytes() - 4 + tail};
}

inline uint32_t operand_at(Words operands, size_t i) {
  require_words(operands.size(), i + 1);
  return operands[i];
}

/// The first N of some operands, for a structured binding.
template <size_t N>
std::array<uint32_t, N> first_operands(Words operands) {
  require_words(operands.size(), N);
  std::array<uint32_t, N> first;
  for (size_t i = 0; i < N; ++i) first[i] = operands[i];
  return first;
}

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
    require_words(words_.size(), 1);
    const uint32_t word = words_[0];
    words_ = words_.subspan(1);
    return word;
  }

 private:
  Words words_;
};

}  // namespace nirvana::spirv
