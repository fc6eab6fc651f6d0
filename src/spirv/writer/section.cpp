#include "spirv/writer/section.h"

#include "util/error.h"

namespace nirvana::spirv::writer {

void Section::reserve(size_t more_words) {
  constexpr size_t kLeastWords = 128;
  const size_t capacity = std::max(size() + more_words, kLeastWords);
  uint32_t* moved = arena_.uninitialized<uint32_t>(capacity);
  end_ = std::copy(begin_, end_, moved);
  begin_ = moved;
  limit_ = moved + capacity;
}

uint32_t* Section::start_long(spv::Op opcode, size_t operand_count) {
  if (operand_count >= UINT16_MAX) {
    fail(ErrorKind::limit, "an {} would have more than {} words", spv::spell(opcode), UINT16_MAX);
  }
  return start(opcode, operand_count);
}

void Section::add_list(spv::Op opcode, std::initializer_list<uint32_t> head, Words tail) {
  uint32_t* next = start_long(opcode, head.size() + tail.size());
  for (const uint32_t operand : head) *next++ = operand;
  for (const uint32_t operand : tail) *next++ = operand;
}

void Section::add_text(spv::Op opcode, std::initializer_list<uint32_t> head, std::string_view text,
                       Words tail) {
  // A literal string ends at its first zero, and its first character is in the lowest byte.
  text = text.substr(0, text.find('\0'));
  const size_t text_words = text.size() / 4 + 1;
  uint32_t* next = start_long(opcode, head.size() + text_words + tail.size());
  next = std::ranges::copy(head, next).out;
  std::fill_n(next, text_words, 0);
  for (size_t i = 0; i < text.size(); ++i) {
    next[i / 4] |= uint32_t{static_cast<uint8_t>(text[i])} << (i % 4 * 8);
  }
  std::ranges::copy(tail, next + text_words);
}

}  // namespace nirvana::spirv::writer
