#include "nir-run/script/script_builder.h"

#include <charconv>
#include <utility>

namespace nirvana::script {

void ScriptBuilder::resize(Buffer& buffer, double size) {
  buffer_bytes_ -= buffer.bytes.size();
  if (size > static_cast<double>(kMaxBufferBytes - buffer_bytes_)) {
    fail_at_line(tokens_.line(), ErrorKind::limit,
                 format("a script's buffers may take {} MiB", kMaxBufferBytes >> 20));
  }
  buffer.bytes.resize(static_cast<size_t>(size));
  buffer_bytes_ += buffer.bytes.size();
}

std::vector<Number> ScriptBuilder::parse_numbers(const DataType& type) {
  std::vector<Number> numbers;
  do {
    numbers.push_back(type.scalar_at(numbers.size()).parse(tokens_));
  } while (!tokens_.at_line_end());
  return numbers;
}

std::vector<Tolerance> ScriptBuilder::parse_tolerances() {
  std::vector<Tolerance> tolerances;
  do {
    std::string_view text = tokens_.word("a tolerance");
    const bool has_sign = text.ends_with('%');
    if (has_sign) text.remove_suffix(1);
    tolerances.push_back({tokens_.to_real(text, "a tolerance"), has_sign || tokens_.accept("%")});
  } while (tolerances.size() < 4 && tokens_.at_number());
  return tolerances;
}

std::array<uint32_t, 3> ScriptBuilder::parse_workgroup_counts() {
  std::array<uint32_t, 3> counts{};
  for (uint32_t& count : counts) count = tokens_.uint32("a number of workgroups");
  return counts;
}

void ScriptBuilder::decode_hexadecimal(Shader& shader) {
  const std::string text = std::exchange(shader.source, {});
  for (Tokens bytes(text); bytes.skip_blank_lines();) {
    std::string_view digits = bytes.word("a byte");
    if (digits.starts_with("0x")) digits.remove_prefix(2);
    uint8_t byte = 0;
    const char* end = digits.data() + digits.size();
    const auto parsed = std::from_chars(digits.data(), end, byte, 16);
    if (parsed.ec != std::errc() || parsed.ptr != end) {
      fail_at_line(shader.line + bytes.line(), ErrorKind::invalid,
                   format("'{}' is not a byte in hexadecimal", digits));
    }
    shader.source.push_back(static_cast<char>(byte));
  }
}

}  // namespace nirvana::script
