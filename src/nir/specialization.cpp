#include "nirvana/specialization.h"

#include <algorithm>
#include <bit>

#include "util/error.h"
#include "util/number_text.h"
#include "util/small_float.h"

namespace nirvana {
namespace {

bool is_for(const Specialization& given, const SpecConstant& constant) {
  return given.name.empty() ? given.id == constant.id : given.name == constant.name;
}

uint64_t real_bits(double value, BaseType base) {
  switch (base) {
    case BaseType::bfloat16: return bfloat16_from_double(value);
    case BaseType::e4m3fn: return e4m3fn_from_double(value);
    case BaseType::e5m2: return e5m2_from_double(value);
    default: return float_to_bits(value, bits_of(base));
  }
}

uint64_t converted_bits(const Specialization& given, const SpecConstant& constant) {
  using enum Specialization::Kind;
  const auto whole = static_cast<int64_t>(given.value);
  if (is_float(constant.type) && given.kind != bits) {
    return real_bits(
        given.kind == real ? std::bit_cast<double>(given.value) : static_cast<double>(whole),
        constant.type);
  }
  if (given.kind == real) {
    fail(ErrorKind::invalid, "specialization constant {} is not a float", constant.id);
  }
  if (constant.type == BaseType::bool_) return given.value != 0;
  const unsigned width = bits_of(constant.type);
  const uint64_t kept = given.value & low_bits(width);
  if (given.kind == integer && kept != given.value && sign_extend(kept, width) != whole) {
    fail(ErrorKind::invalid, "{} does not fit the {} bits of specialization constant {}", whole,
         width, constant.id);
  }
  return kept;
}

std::optional<Specialization> parse_spec_value(std::string_view text) {
  using enum Specialization::Kind;
  if (text == "true" || text == "false") return Specialization{0, text == "true", integer};
  if (text.starts_with("0x")) {
    const std::optional<uint64_t> pattern = parse_integer<uint64_t>(text.substr(2), 16);
    return pattern ? std::optional(Specialization{0, *pattern, bits}) : std::nullopt;
  }
  if (const auto small = parse_integer<int64_t>(text)) {
    return Specialization{0, static_cast<uint64_t>(*small), integer};
  }
  if (const auto large = parse_integer<uint64_t>(text)) return Specialization{0, *large, bits};
  if (const auto number = parse_double(text)) {
    return Specialization{0, std::bit_cast<uint64_t>(*number), real};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Specialization> specialization_from_text(std::string_view text) {
  const size_t equals = text.rfind('=');
  if (equals == 0 || equals == std::string_view::npos) return std::nullopt;
  std::optional<Specialization> given = parse_spec_value(text.substr(equals + 1));
  if (!given) return std::nullopt;
  const std::string_view key = text.substr(0, equals);
  if (const auto id = parse_integer<uint32_t>(key)) {
    given->id = *id;
  } else {
    given->name = key;
  }
  return given;
}

std::optional<uint64_t> specialized_bits(const SpecConstant& constant,
                                         std::span<const Specialization> values) {
  const auto last = std::find_if(values.rbegin(), values.rend(), [&](const Specialization& given) {
    return is_for(given, constant);
  });
  return last == values.rend() ? std::nullopt : std::optional(converted_bits(*last, constant));
}

void check_specialization_names(const Shader& shader, std::span<const Specialization> values) {
  for (const Specialization& given : values) {
    const auto is_named = [&](const SpecConstant& constant) { return is_for(given, constant); };
    if (given.name.empty() || std::ranges::any_of(shader.spec_constants(), is_named)) continue;
    fail(ErrorKind::invalid, "the shader has no specialization constant named '{}'", given.name);
  }
}

}  // namespace nirvana
