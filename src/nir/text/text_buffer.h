#pragma once

#include <charconv>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace nirvana::text {

/// A number in hexadecimal after "0x", with zeros in front up to that many digits.
struct Hex {
  uint64_t value;
  unsigned digits = 1;
};

/// So many spaces.
struct Spaces {
  size_t count;
};

/// Text that grows at its end. The printer adds a few characters at a time, and std::string would
/// spend a call of the runtime on each piece.
class TextBuffer {
 public:
  size_t size() const { return size_; }
  std::string_view from(size_t start) const { return {storage_.data() + start, size_ - start}; }
  std::string take() {
    storage_.resize(size_);
    return std::move(storage_);
  }

  void add(char character) { *claim(1) = character; }
  /// A literal's length is known, so its copy needs no call.
  template <size_t kSize>
  void add(const char (&literal)[kSize]) {
    std::memcpy(claim(kSize - 1), literal, kSize - 1);
  }
  void add(std::string_view text) { text.copy(claim(text.size()), text.size()); }
  void add(Spaces spaces) { std::memset(claim(spaces.count), ' ', spaces.count); }
  template <std::integral Number>
  void add(Number number) {
    add_digits(number, 10);
  }
  void add(Hex hex) {
    add("0x");
    for (unsigned digit = hex.digits; digit > 1 && hex.value >> (4 * (digit - 1)) == 0; --digit)
      add('0');
    add_digits(hex.value, 16);
  }

 private:
  template <typename Number>
  void add_digits(Number number, int base) {
    constexpr size_t kMostDigits = 20;
    char* first = claim(kMostDigits);
    size_ = std::to_chars(first, first + kMostDigits, number, base).ptr - storage_.data();
  }

  char* claim(size_t count) {
    if (count > storage_.size() - size_) [[unlikely]] {
      constexpr size_t kFirstSize = 4096;
      storage_.resize(2 * storage_.size() + count + kFirstSize);
    }
    size_ += count;
    return storage_.data() + size_ - count;
  }

  std::string storage_;
  size_t size_ = 0;
};

}  // namespace nirvana::text
