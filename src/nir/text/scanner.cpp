#include "nir/text/scanner.h"

#include <algorithm>
#include <charconv>

#include "nir/text/spelling.h"
#include "util/error.h"
#include "util/number_text.h"

namespace nirvana::text {
namespace {

std::optional<uint64_t> to_unsigned(std::string_view text, int base = 10) {
  if (text.starts_with("0x")) {
    text.remove_prefix(2);
    base = 16;
  }
  uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(value)
                                                                  : std::nullopt;
}

/// An integer from -most_negative to most, in two's complement.
uint64_t to_integer(std::string_view text, uint64_t most_negative, uint64_t most) {
  const bool is_negative = text.starts_with('-');
  const std::optional<uint64_t> magnitude = to_unsigned(text.substr(is_negative));
  if (!magnitude || *magnitude > (is_negative ? most_negative : most)) {
    fail(ErrorKind::invalid, "'{}' is not an integer from {} to {}", text,
         static_cast<int64_t>(0 - most_negative), most);
  }
  return is_negative ? 0 - *magnitude : *magnitude;
}

}  // namespace

std::string Name::key() const {
  return number ? format("{}#{}", spell_name(text), *number) : spell_name(text);
}

void Scanner::skip_spaces() {
  while (!at_end() && (text_[at_] == ' ' || text_[at_] == '\t' || text_[at_] == '\r')) ++at_;
  if (text_.substr(at_).starts_with("//")) at_ = std::min(text_.find('\n', at_), text_.size());
}

char Scanner::peek() {
  skip_spaces();
  return at_end() ? '\n' : text_[at_];
}

void Scanner::skip_lines() {
  while (peek() == '\n' && !at_end()) ++at_;
}

template <typename Predicate>
std::string_view Scanner::take_while(Predicate belongs) {
  const size_t start = at_;
  while (!at_end() && belongs(text_[at_])) ++at_;
  return text_.substr(start, at_ - start);
}

bool Scanner::accept(std::string_view token) {
  skip_spaces();
  if (!text_.substr(at_).starts_with(token)) return false;
  at_ += token.size();
  return true;
}

void Scanner::expect(std::string_view token) {
  if (!accept(token)) fail_expecting(format("'{}'", token));
}

bool Scanner::accept_comma() {
  if (!accept(",")) return false;
  skip_lines();
  return true;
}

bool Scanner::accept_word(std::string_view wanted) {
  skip_spaces();
  const size_t start = at_;
  if (take_while(is_name_char) == wanted) {
    mark_ = start;
    return true;
  }
  at_ = start;
  return false;
}

bool Scanner::accept_words(std::string_view wanted, std::string_view token) {
  const size_t start = at_;
  if (accept_word(wanted) && accept(token)) return true;
  at_ = start;
  return false;
}

std::string_view Scanner::word(std::string_view what) {
  if (!is_identifier_char(peek())) fail_expecting(what);
  mark_ = at_;
  return take_while(is_identifier_char);
}

Name Scanner::name(std::string_view what) {
  Name result;
  result.is_quoted = peek() == '"';
  const size_t start = at_;
  result.text = result.is_quoted ? string() : take_while(is_name_char);
  if (text_.substr(at_).starts_with('#')) {
    ++at_;
    result.number = unsigned_number();
  }
  if (at_ == start) fail_expecting(what);
  mark_ = start;
  return result;
}

std::string Scanner::string() {
  expect("\"");
  mark_ = at_ - 1;
  std::string result;
  while (true) {
    result += take_while([](char c) { return c != '"' && c != '\\' && c != '\n'; });
    if (at_end() || text_[at_] == '\n') fail(ErrorKind::invalid, "the string does not end");
    if (text_[at_++] == '"') return result;
    const std::string_view escape = text_.substr(at_, 3);
    const auto code = escape.size() == 3 ? to_unsigned(escape.substr(1), 16) : std::nullopt;
    if (escape.starts_with('x') && code) {
      result += static_cast<char>(*code);
      at_ += 3;
    } else if (escape.starts_with('n') || escape.starts_with('"') || escape.starts_with('\\')) {
      result += escape[0] == 'n' ? '\n' : escape[0];
      ++at_;
    } else {
      mark_ = at_ - 1;
      fail(ErrorKind::invalid, R"(the escapes are \n, \", \\ and \xHH)");
    }
  }
}

std::string_view Scanner::number_text() {
  const auto belongs = [](char c) { return is_name_char(c) || c == '-' || c == '+'; };
  if (!belongs(peek())) fail_expecting("a number");
  mark_ = at_;
  return take_while(belongs);
}

uint64_t Scanner::unsigned_number(unsigned bits) {
  return to_integer(number_text(), 0, low_bits(bits));
}

uint64_t Scanner::signed_number(unsigned bits) {
  return to_integer(number_text(), low_bits(bits - 1) + 1, low_bits(bits - 1));
}

uint64_t Scanner::literal(unsigned bits, bool is_float) {
  const std::string_view text = number_text();
  if (text == "true" || text == "false") return text == "true" ? low_bits(bits) : 0;
  const bool is_hexadecimal = text.starts_with("0x") || text.starts_with("-0x");
  if (is_hexadecimal || (!is_float && text.find_first_of(".en") == std::string_view::npos)) {
    return to_integer(text, low_bits(bits - 1) + 1, low_bits(bits)) & low_bits(bits);
  }
  const std::optional<double> number = parse_double(text);
  if (!number || bits < 16) {
    fail(ErrorKind::invalid, "'{}' is not a number of {} bits", text, bits);
  }
  return float_to_bits(*number, bits);
}

uint64_t Scanner::value(const ValueType& type, unsigned bits) {
  switch (type.kind) {
    case ValueType::Kind::boolean: return literal(1);
    case ValueType::Kind::signed_: return signed_number(bits);
    case ValueType::Kind::unsigned_: return unsigned_number(bits);
    case ValueType::Kind::enumeration: break;
  }
  return enumerator(*type.enumeration);
}

uint32_t Scanner::enumerator(const EnumInfo& info) {
  uint32_t result = 0;
  do {
    if (!is_identifier_char(peek())) fail_expecting(format("a name of {}", info.name()));
    mark_ = at_;
    const auto text = take_while([](char c) { return is_identifier_char(c) || c == '-'; });
    const std::optional<uint32_t> found = info.find(text);
    if (!found) fail(ErrorKind::invalid, "unknown {} '{}'", info.name(), text);
    result |= *found;
  } while (info.is_flags() && accept("|"));
  return result;
}

/// The rest of the text after "(", or nothing if something else comes next.
std::string_view Scanner::after_parenthesis() {
  return peek() == '(' ? text_.substr(at_ + 1) : std::string_view();
}

bool Scanner::sees_shown_value() {
  const std::string_view rest = after_parenthesis();
  if (rest.empty()) return false;
  const std::string_view first = rest.substr(0, rest.find_first_of(",)\n"));
  return is_digit(rest[0]) || rest[0] == '-' || first == "true" || first == "false" ||
         first == "inf" || first == "nan";
}

bool Scanner::sees_attributes() {
  const std::string_view rest = after_parenthesis();
  const auto* end = std::find_if(rest.begin(), rest.end(),
                                 [](char c) { return !is_identifier_char(c) && c != ' '; });
  return end != rest.end() && *end == '=';
}

bool Scanner::sees_label() {
  skip_spaces();
  const size_t start = at_;
  const bool found = !take_while(is_identifier_char).empty() && peek() == ':';
  at_ = start;
  return found;
}

size_t Scanner::mark_next() {
  skip_spaces();
  return mark_ = at_;
}

void Scanner::skip_past(char closer) {
  take_while([&](char c) { return c != closer && c != '\n'; });
  expect({&closer, 1});
}

ErrorPosition Scanner::position_of_mark() const {
  ErrorPosition position{.line = 1, .column = 1};
  for (const char c : text_.substr(0, mark_)) {
    const bool continues_character = (static_cast<uint8_t>(c) & 0xc0) == 0x80;
    position.line += c == '\n';
    position.column = c == '\n' ? 1 : position.column + !continues_character;
  }
  return position;
}

void Scanner::fail_expecting(std::string_view what) {
  constexpr size_t kMostShown = 24;
  const bool at_line_end = peek() == '\n';
  mark_ = at_;
  const std::string_view rest = text_.substr(at_, kMostShown);
  const std::string found = at_end()      ? "the end of the text"
                            : at_line_end ? "the end of the line"
                                          : quoted(rest.substr(0, rest.find_first_of(" \t\r\n")));
  fail(ErrorKind::invalid, "expected {}, but found {}", what, found);
}

}  // namespace nirvana::text
