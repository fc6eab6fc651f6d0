#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "nirvana/error.h"
#include "nirvana/names.h"

namespace nirvana::text {

/// A name as the text gives it: `word`, `"any text"`, either of them with `#3`, or `#3` alone.
struct Name {
  std::string text;
  std::optional<uint32_t> number;
  bool is_quoted = false;

  /// The same for two spellings of one name, and fit for a message.
  std::string key() const;
};

/// Reads the tokens that the parser asks for. It skips spaces and comments, but a line's end only
/// on request, so that a line that stops short is blamed, and not the next one.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : text_(text) {}

  /// The next character: '\n' at the end of a line or of the text.
  char peek();
  void skip_lines();
  bool at_end() const { return at_ == text_.size(); }

  /// Punctuation.
  bool accept(std::string_view token);
  void expect(std::string_view token);
  /// A comma, after which a list may go on in the next line.
  bool accept_comma();
  /// Calls `item` for each item of a list with commas, whose opening bracket has been read.
  template <typename Item>
  void list(std::string_view closer, Item&& item) {
    skip_lines();
    if (accept(closer)) return;
    do {
      item();
      skip_lines();
    } while (accept_comma());
    expect(closer);
  }

  bool accept_word(std::string_view wanted);
  /// A word and then punctuation: both or neither.
  bool accept_words(std::string_view wanted, std::string_view token);
  /// Letters, digits and underscores. `what` is for the message if there are none.
  std::string_view word(std::string_view what);
  Name name(std::string_view what);
  std::string string();
  /// An integer or a float, or a word such as "true".
  std::string_view number_text();
  /// Decimal or hexadecimal. It must fit in that many bits.
  uint64_t unsigned_number(unsigned bits = 32);
  uint64_t signed_number(unsigned bits);
  /// An integer of either sign, a float, "true" or "false", as that many bits. With `is_float`,
  /// a decimal integer is a float too.
  uint64_t literal(unsigned bits, bool is_float = false);
  /// Signed values are sign-extended.
  uint64_t value(const ValueType& type, unsigned bits = 32);
  uint32_t enumerator(const EnumInfo& info);
  template <typename Enum>
  Enum enumerator() {
    return static_cast<Enum>(enumerator(enum_info(Enum{})));
  }

  /// Whether "(" follows, and then numbers: a constant's value, shown at its use.
  bool sees_shown_value();
  /// Whether "(" follows, and then "name=".
  bool sees_attributes();
  /// Whether a word follows, and then ":".
  bool sees_label();
  void skip_past(char closer);

  /// Where the last token that was read or asked for starts. An error is reported there.
  size_t mark() const { return mark_; }
  void set_mark(size_t offset) { mark_ = offset; }
  /// Moves the mark to the next token, and returns it.
  size_t mark_next();
  ErrorPosition position_of_mark() const;
  [[noreturn]] void fail_expecting(std::string_view what);

 private:
  void skip_spaces();
  template <typename Predicate>
  std::string_view take_while(Predicate belongs);
  std::string_view after_parenthesis();

  std::string_view text_;
  size_t at_ = 0;
  size_t mark_ = 0;
};

}  // namespace nirvana::text
