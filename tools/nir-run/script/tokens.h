#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include "util/error.h"

namespace nirvana::script {

/// Throws an Error that reads "line N: KIND: TEXT".
[[noreturn]] void fail_at_line(uint32_t line, ErrorKind kind, std::string_view text);

/// Throws the error again, with "line N: " before its message. Zero stands for no line.
[[noreturn]] void rethrow_at_line(uint32_t line, const Error& error);

/// The words of a script. A '#' starts a comment, and a backslash joins two lines. Reading stops at
/// the end of a line until the parser moves on to the next.
class Tokens {
 public:
  explicit Tokens(std::string_view text);

  uint32_t line() const { return line_; }

  /// The next word of this line; empty at its end.
  std::string_view peek();
  bool at_line_end() { return peek().empty(); }
  bool at_number();
  /// Moves to the next word, on whichever line. False at the end of the text.
  bool skip_blank_lines();
  /// Takes the next word if it is this one.
  bool accept(std::string_view keyword);
  /// Moves to the next word of a block. False once it has taken the block's END.
  bool block_continues(std::string_view block);

  void expect(std::string_view keyword);
  void expect_line_end();
  /// `what` names the word for the message if it is missing or malformed.
  std::string_view word(std::string_view what);
  /// The position of the next word among the choices.
  unsigned choice(std::string_view what, std::initializer_list<std::string_view> choices);
  bool on_or_off() { return choice("on or off", {"off", "on"}) == 1; }
  /// Decimal or hexadecimal; a negative one comes in two's complement.
  uint64_t integer(std::string_view what) { return to_integer(word(what), what); }
  uint32_t uint32(std::string_view what) { return to_uint32(word(what), what); }
  double real(std::string_view what) { return to_real(word(what), what); }
  float float32(std::string_view what) { return static_cast<float>(real(what)); }

  uint64_t to_integer(std::string_view text, std::string_view what) const;
  uint32_t to_uint32(std::string_view text, std::string_view what) const;
  double to_real(std::string_view text, std::string_view what) const;

  /// The lines after this one as they stand, up to the first that `ends` accepts, or to the end.
  std::string raw_lines(bool (*ends)(Tokens line));

  template <typename... Args>
  [[noreturn]] void invalid(fmt::format_string<const Args&...> pattern,
                            const Args&... arguments) const {
    fail_at_line(line_, ErrorKind::invalid, nirvana::format(pattern, arguments...));
  }
  [[noreturn]] void unsupported(std::string_view what) const;
  /// Says that `found` stands where `what` should.
  [[noreturn]] void unexpected(std::string_view found, std::string_view what) const;

 private:
  void skip_spaces();
  std::string_view take_line();

  std::string_view rest_;
  uint32_t line_ = 1;
};

}  // namespace nirvana::script
