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

void Section::refuse_length(spv::Op opcode) {
  fail(ErrorKind::limit, "an {} would have more than {} words", spv::spell(opcode), UINT16_MAX);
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
