#include "nir-run/script/tokens.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <optional>

namespace nirvana::script {
namespace {

constexpr std::string_view kSpaces = " \t\r\f\v,";
constexpr std::string_view kWordEnds = " \t\r\f\v,\n#\\";

std::optional<double> parse_real(std::string_view text) {
  const std::string terminated(text);
  char* end = nullptr;
  const double value = std::strtod(terminated.c_str(), &end);
  if (text.empty() || end != terminated.c_str() + text.size()) return std::nullopt;
  return value;
}

}  // namespace

void fail_at_line(uint32_t line, ErrorKind kind, std::string_view text) {
  throw Error(kind, format("line {}: {}: {}", line, describe(kind), text), {.line = line});
}

void rethrow_at_line(uint32_t line, const Error& error) {
  if (line == 0) throw error;
  throw Error(error.kind(), format("line {}: {}", line, error.what()), {.line = line});
}

Tokens::Tokens(std::string_view text) : rest_(text) {}

std::string_view Tokens::take_line() {
  const std::string_view text = rest_.substr(0, rest_.find('\n'));
  if (text.size() < rest_.size()) ++line_;
  rest_.remove_prefix(std::min(text.size() + 1, rest_.size()));
  return text;
}

void Tokens::skip_spaces() {
  while (true) {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(kSpaces), rest_.size()));
    if (!rest_.starts_with('\\')) return;
    const size_t next = rest_.find_first_not_of(kSpaces, 1);
    if (next != std::string_view::npos && rest_[next] != '\n' && rest_[next] != '#') return;
    take_line();
  }
}

std::string_view Tokens::peek() {
  skip_spaces();
  if (rest_.starts_with('\\')) return rest_.substr(0, 1);
  return rest_.substr(0, rest_.find_first_of(kWordEnds));
}

bool Tokens::at_number() {
  std::string_view text = peek();
  if (text.ends_with('%')) text.remove_suffix(1);
  return parse_real(text).has_value();
}

bool Tokens::skip_blank_lines() {
  while (at_line_end() && !rest_.empty()) take_line();
  return !rest_.empty();
}

bool Tokens::accept(std::string_view keyword) {
  if (peek() != keyword) return false;
  rest_.remove_prefix(keyword.size());
  return true;
}

bool Tokens::block_continues(std::string_view block) {
  if (!skip_blank_lines()) invalid("{} has no END", block);
  return !accept("END");
}

void Tokens::expect(std::string_view keyword) {
  if (!accept(keyword)) unexpected(peek(), keyword);
}

void Tokens::expect_line_end() {
  if (!at_line_end()) unexpected(peek(), "the end of the line");
}

std::string_view Tokens::word(std::string_view what) {
  const std::string_view text = peek();
  if (text.empty()) unexpected(text, what);
  rest_.remove_prefix(text.size());
  return text;
}

unsigned Tokens::choice(std::string_view what, std::initializer_list<std::string_view> choices) {
  const std::string_view text = word(what);
  const auto* found = std::find(choices.begin(), choices.end(), text);
  if (found == choices.end()) unexpected(text, what);
  return static_cast<unsigned>(found - choices.begin());
}

uint64_t Tokens::to_integer(std::string_view text, std::string_view what) const {
  std::string_view digits = text;
  const bool negative = digits.starts_with('-');
  if (negative || digits.starts_with('+')) digits.remove_prefix(1);
  const bool hexadecimal = digits.starts_with("0x") || digits.starts_with("0X");
  if (hexadecimal) digits.remove_prefix(2);

  uint64_t value = 0;
  const char* end = digits.data() + digits.size();
  const auto parsed = std::from_chars(digits.data(), end, value, hexadecimal ? 16 : 10);
  if (parsed.ec == std::errc() && parsed.ptr == end) return negative ? -value : value;

  // Scripts write FILL 0.0 for integers too.
  const double real = to_real(text, what);
  if (std::trunc(real) != real || std::abs(real) > 0x1p53) unexpected(text, what);
  return static_cast<uint64_t>(static_cast<int64_t>(real));
}

uint32_t Tokens::to_uint32(std::string_view text, std::string_view what) const {
  const uint64_t value = to_integer(text, what);
  if (value > UINT32_MAX) invalid("{} must be from 0 to {}, not {}", what, UINT32_MAX, text);
  return static_cast<uint32_t>(value);
}

double Tokens::to_real(std::string_view text, std::string_view what) const {
  const std::optional<double> value = parse_real(text);
  if (!value) unexpected(text, what);
  return *value;
}

std::string Tokens::raw_lines(bool (*ends)(Tokens line)) {
  expect_line_end();
  take_line();
  std::string text;
  while (!rest_.empty() && !ends(Tokens(rest_.substr(0, rest_.find('\n'))))) {
    std::string_view next = take_line();
    if (next.ends_with('\r')) next.remove_suffix(1);
    text.append(next).push_back('\n');
  }
  return text;
}

void Tokens::unsupported(std::string_view what) const {
  fail_at_line(line_, ErrorKind::unsupported, what);
}

void Tokens::unexpected(std::string_view found, std::string_view what) const {
  if (found.empty()) invalid("expected {} before the end of the line", what);
  invalid("expected {}, not '{}'", what, found.substr(0, 80));
}

}  // namespace nirvana::script
