#include "nir-run/data_option.h"

#include <algorithm>
#include <cctype>

#include "common/command_line.h"
#include "common/files.h"

namespace nirvana::script {
namespace {

class DataReader {
 public:
  DataReader(Buffer& buffer, const char* option) : buffer_(buffer), option_(option) {}

  void read(std::string_view text) {
    for (;;) {
      take_type(text);
      if (buffer_.type.scalars.empty()) buffer_.type = shape_type({scalar_}, Layout::std430);
      if (text.starts_with('@')) return append_file(std::string(text.substr(1)));
      const size_t comma = text.find(',');
      append_item(text.substr(0, comma));
      if (comma == text.npos) return;
      text.remove_prefix(comma + 1);
    }
  }

 private:
  [[noreturn]] void refuse(std::string_view text, std::string_view what) const {
    throw UsageError{format("in {}, '{}' is not {}", option_, text, what)};
  }

  void take_type(std::string_view& text) {
    const size_t colon = text.find_first_of(":,@");
    if (colon == text.npos || text[colon] != ':') return;
    const std::string_view name = text.substr(0, colon);
    std::optional<Shape> shape = parse_amber_shape(name);
    if (!shape) shape = parse_glsl_shape(name);
    if (!shape || shape->rows * shape->columns != 1) {
      refuse(name, "a scalar type, such as int, uint8, float16, float or double");
    }
    scalar_ = shape->scalar;
    text.remove_prefix(colon + 1);
  }

  Number parse(const Scalar& scalar, std::string_view text) const {
    Tokens tokens(text);
    const bool is_real = scalar.kind == ScalarKind::real;
    try {
      if (tokens.peek() == text) return scalar.parse(tokens);
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): its message is about a script's line.
    }
    refuse(text, is_real ? "a number" : "an integer");
  }

  uint64_t parse_integer(std::string_view text) const {
    return parse({ScalarKind::signed_integer, sizeof(uint64_t)}, text).integer;
  }

  template <typename NumberAt>
  void append(uint64_t count, NumberAt number_at) {
    const size_t start = (buffer_.bytes.size() + scalar_.size - 1) / scalar_.size * scalar_.size;
    check_buffer_bytes(count);
    check_buffer_bytes(start + count * scalar_.size);
    buffer_.bytes.resize(start + count * scalar_.size);
    for (size_t i = 0; i < count; ++i) {
      scalar_.store(number_at(i), &buffer_.bytes[start + i * scalar_.size]);
    }
  }

  void append_item(std::string_view text) {
    if (const size_t dots = text.find(".."); dots != text.npos) {
      const uint64_t first = parse_integer(text.substr(0, dots));
      const uint64_t last = parse_integer(text.substr(dots + 2));
      if (static_cast<int64_t>(last) < static_cast<int64_t>(first)) refuse(text, "a rising range");
      check_buffer_bytes(last - first);
      return append(last - first + 1, [&](uint64_t i) {
        return Number{first + i, static_cast<double>(static_cast<int64_t>(first + i))};
      });
    }
    const size_t star = text.find('*');
    const Number number = parse(scalar_, text.substr(0, star));
    append(star == text.npos ? 1 : parse_integer(text.substr(star + 1)),
           [&](uint64_t /*i*/) { return number; });
  }

  void append_file(const std::string& path) {
    const std::string content = read_file(path);
    check_buffer_bytes(buffer_.bytes.size() + content.size());
    const std::span<const std::byte> bytes = std::as_bytes(std::span(content));
    buffer_.bytes.insert(buffer_.bytes.end(), bytes.begin(), bytes.end());
  }

  Buffer& buffer_;
  const char* option_;
  Scalar scalar_;
};

}  // namespace

void append_data(Buffer& buffer, std::string_view text, const char* option) {
  DataReader(buffer, option).read(text);
}

void check_buffer_bytes(uint64_t bytes) {
  if (bytes > kMaxBufferBytes) {
    fail(ErrorKind::limit, "the buffers may take {} MiB", kMaxBufferBytes >> 20);
  }
}

}  // namespace nirvana::script
