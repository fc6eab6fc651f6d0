// How NIR text spells names, types and numbers: what the printer and the parser must agree on.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "nir/identifier.h"
#include "nirvana/records.h"
#include "nirvana/type.h"

namespace nirvana::text {

/// The word that starts a cooperative matrix type.
inline constexpr std::string_view kCmatKeyword = "coopmat";

/// Names without quotes are made of these, and do not start with a digit.
constexpr bool is_name_char(char c) { return is_identifier_char(c) || c == '.'; }

/// In quotes, with escapes for all that is not printable UTF-8.
std::string quoted(std::string_view text);
/// In quotes only where it needs them. An empty name gives nothing.
std::string spell_name(std::string_view name);

/// "32" or "32x4".
std::string spell(Shape shape);
/// Flags are joined with "|".
std::string spell(const ValueType& type, uint64_t value);
template <typename Enum>
std::string spell(Enum value) {
  return spell({ValueType::Kind::enumeration, &enum_info(value)}, static_cast<uint64_t>(value));
}
/// Some text that float_to_bits() takes back to the same bits, or else those bits in hexadecimal.
std::string spell_float_exactly(uint64_t value, unsigned bits);

/// The letter of a component, in a vector of that size.
constexpr char component_letter(unsigned component, unsigned vector_size) {
  return vector_size <= 4 && component < 4 ? "xyzw"[component] : static_cast<char>('a' + component);
}
std::optional<unsigned> component_of(char letter);

/// A type that one word names, such as "uint", "f16vec2", "mat4x3" or "usampler2DArray".
struct TypeWord {
  TypeKind kind = TypeKind::void_;
  BaseType base = BaseType::void_;
  unsigned rows = 1;
  unsigned columns = 1;
  ImageInfo image;
};

/// For any type but an array, a struct or a cooperative matrix. It leaves out the layout.
std::string type_word(const Type& type);
std::optional<TypeWord> find_type_word(std::string_view word);

}  // namespace nirvana::text
