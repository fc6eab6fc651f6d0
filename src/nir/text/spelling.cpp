#include "nir/text/spelling.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "util/format.h"
#include "util/number_text.h"

namespace nirvana::text {
namespace {

/// By BaseType.
constexpr std::string_view kTypePrefixes[] = {"v", "b",    "i8",     "u8",  "i16", "u16",
                                              "i", "u",    "i64",    "u64", "f16", "",
                                              "d", "bf16", "e4m3fn", "e5m2"};
/// By ImageDim.
constexpr std::string_view kDimWords[] = {"1D",     "2D",   "3D",      "Cube",     "2DRect",
                                          "Buffer", "2DMS", "Subpass", "SubpassMS"};

using KindWord = std::pair<TypeKind, std::string_view>;
constexpr KindWord kImageWords[] = {{TypeKind::texture, "texture"},
                                    {TypeKind::combined_sampler, "sampler"},
                                    {TypeKind::image, "image"}};
constexpr KindWord kSimpleWords[] = {{TypeKind::void_, "void"},
                                     {TypeKind::sampler, "sampler"},
                                     {TypeKind::atomic_counter, "atomic_uint"},
                                     {TypeKind::acceleration_structure, "accelerationStructureEXT"},
                                     {TypeKind::ray_query, "rayQueryEXT"}};

std::string_view word_of(std::span<const KindWord> words, TypeKind kind) {
  return std::find_if(words.begin(), words.end(), [&](auto& w) { return w.first == kind; })->second;
}

bool strip_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

/// The bytes of the printable character that the text starts with, or zero.
size_t printable_length(std::string_view text) {
  const auto byte = [&](size_t i) { return i < text.size() ? static_cast<uint8_t>(text[i]) : 0U; };
  if (byte(0) < 0x80) return byte(0) >= ' ' && byte(0) != 0x7f;
  if (byte(0) < 0xc2 || byte(0) > 0xf4) return 0;
  const size_t length = byte(0) < 0xe0 ? 2 : byte(0) < 0xf0 ? 3 : 4;
  uint32_t code = byte(0) & (0x7fU >> length);
  for (size_t i = 1; i < length; ++i) {
    if ((byte(i) & 0xc0) != 0x80) return 0;
    code = code << 6 | (byte(i) & 0x3f);
  }
  // Below these are overlong forms, and the control characters after ASCII.
  constexpr uint32_t kLeast[] = {0, 0, 0xa0, 0x800, 0x10000};
  const bool is_surrogate = code >= 0xd800 && code < 0xe000;
  const bool breaks_line = code == 0x2028 || code == 0x2029;
  return code >= kLeast[length] && code <= 0x10ffff && !is_surrogate && !breaks_line ? length : 0;
}

std::string spell_flags(const EnumInfo& info, uint32_t value) {
  std::string text;
  for (const EnumInfo::Entry& entry : info.entries()) {
    if (!entry.value || (value & entry.value) != entry.value) continue;
    if (!text.empty()) text += '|';
    text += entry.text;
    value &= ~entry.value;
  }
  return value ? format("{}|{:#x}", text, value) : text;
}

std::optional<TypeWord> find_numeric_word(BaseType base, std::string_view stem) {
  const auto is_side = [](char c) { return c >= '2' && c <= '4'; };
  if (base == BaseType::void_) return std::nullopt;
  if (strip_prefix(stem, "vec")) {
    for (const unsigned size : {2U, 3U, 4U, 5U, 8U, 16U}) {
      if (stem == std::to_string(size)) return TypeWord{TypeKind::vector, base, size};
    }
  } else if (strip_prefix(stem, "mat") && is_float(base)) {
    const bool well_formed = stem.size() == 1 || (stem.size() == 3 && stem[1] == 'x');
    if (well_formed && is_side(stem.front()) && is_side(stem.back())) {
      return TypeWord{TypeKind::matrix, base, static_cast<unsigned>(stem.back() - '0'),
                      static_cast<unsigned>(stem.front() - '0')};
    }
  }
  return std::nullopt;
}

std::optional<TypeWord> find_image_word(BaseType base, std::string_view stem) {
  constexpr std::string_view kArray = "Array";
  for (const auto& [kind, word] : kImageWords) {
    if (!strip_prefix(stem, word)) continue;
    const bool is_array = stem.ends_with(kArray);
    if (is_array) stem.remove_suffix(kArray.size());
    const auto* dim = std::find(std::begin(kDimWords), std::end(kDimWords), stem);
    if (dim == std::end(kDimWords)) break;
    return TypeWord{.kind = kind,
                    .image = {static_cast<ImageDim>(dim - kDimWords), is_array, base}};
  }
  return std::nullopt;
}

}  // namespace

std::string quoted(std::string_view text) {
  std::string result = "\"";
  while (!text.empty()) {
    const size_t length = printable_length(text);
    if (text[0] == '"' || text[0] == '\\') result += '\\';
    if (length) {
      result += text.substr(0, length);
    } else {
      result += text[0] == '\n' ? "\\n" : format("\\x{:02x}", static_cast<uint8_t>(text[0]));
    }
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return result + '"';
}

std::string spell_name(std::string_view name) {
  const bool is_plain =
      name.empty() || (!is_digit(name[0]) && std::all_of(name.begin(), name.end(), is_name_char));
  return is_plain ? std::string(name) : quoted(name);
}

std::string spell(Shape shape) {
  const std::string bits = std::to_string(shape.bits);
  return shape.components == 1 ? bits : bits + 'x' + std::to_string(shape.components);
}

std::string spell(const ValueType& type, uint64_t value) {
  switch (type.kind) {
    case ValueType::Kind::boolean: return value ? "true" : "false";
    case ValueType::Kind::signed_: return std::to_string(static_cast<int32_t>(value));
    case ValueType::Kind::unsigned_: return std::to_string(value);
    case ValueType::Kind::enumeration: break;
  }
  const auto number = static_cast<uint32_t>(value);
  const std::string_view text = type.enumeration->text_of(number);
  if (!text.empty()) return std::string(text);
  return type.enumeration->is_flags() ? spell_flags(*type.enumeration, number)
                                      : std::to_string(number);
}

std::string spell_float_exactly(uint64_t value, unsigned bits) {
  const double number = float_from_bits(value, bits);
  if (std::isfinite(number)) {
    std::string text = bits == 64 ? format("{}", number) : format("{}", static_cast<float>(number));
    if (text.find_first_of(".e") == std::string::npos) text += ".0";
    if (float_to_bits(parse_double(text).value_or(0), bits) == value) return text;
  }
  return format("{:#x}", value);
}

std::optional<unsigned> component_of(char letter) {
  if (letter >= 'a' && letter <= 'p') return letter - 'a';
  const size_t at = std::string_view("xyzw").find(letter);
  return at == std::string_view::npos ? std::nullopt : std::optional<unsigned>(at);
}

std::string type_word(const Type& type) {
  const auto prefix = [](BaseType base) { return kTypePrefixes[static_cast<unsigned>(base)]; };
  if (type.is_scalar()) return std::string(name_of(type.base()));
  if (type.is_vector()) return format("{}vec{}", prefix(type.base()), type.components());
  if (type.is_matrix()) {
    const std::string square = format("{}mat{}", prefix(type.base()), type.length());
    return type.length() == type.components() ? square : format("{}x{}", square, type.components());
  }
  if (!type.has_image()) return std::string(word_of(kSimpleWords, type.kind()));
  const ImageInfo image = type.image();
  return format("{}{}{}{}", prefix(image.sampled), word_of(kImageWords, type.kind()),
                kDimWords[static_cast<unsigned>(image.dim)], image.is_array ? "Array" : "");
}

std::optional<TypeWord> find_type_word(std::string_view word) {
  for (const auto& [kind, simple] : kSimpleWords) {
    if (word == simple) return TypeWord{kind};
  }
  if (const auto base = find_by_name<BaseType>(word)) return TypeWord{TypeKind::scalar, *base};
  for (size_t i = 0; i < std::size(kTypePrefixes); ++i) {
    std::string_view stem = word;
    if (!strip_prefix(stem, kTypePrefixes[i])) continue;
    if (auto found = find_numeric_word(static_cast<BaseType>(i), stem)) return found;
    if (auto found = find_image_word(static_cast<BaseType>(i), stem)) return found;
  }
  return std::nullopt;
}

}  // namespace nirvana::text
