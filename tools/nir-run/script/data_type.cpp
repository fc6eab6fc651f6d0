#include "nir-run/script/data_type.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "util/small_float.h"

namespace nirvana::script {
namespace {

struct ScalarNames {
  std::string_view amber;
  std::string_view glsl;
  std::string_view glsl_prefix;
  Scalar scalar;
};

constexpr ScalarNames kScalarNames[] = {
    {"int8", "int8_t", "i8", {ScalarKind::signed_integer, 1}},
    {"int16", "int16_t", "i16", {ScalarKind::signed_integer, 2}},
    {"int32", "int", "i", {ScalarKind::signed_integer, 4}},
    {"int64", "int64_t", "i64", {ScalarKind::signed_integer, 8}},
    {"uint8", "uint8_t", "u8", {ScalarKind::unsigned_integer, 1}},
    {"uint16", "uint16_t", "u16", {ScalarKind::unsigned_integer, 2}},
    {"uint32", "uint", "u", {ScalarKind::unsigned_integer, 4}},
    {"uint64", "uint64_t", "u64", {ScalarKind::unsigned_integer, 8}},
    {"float16", "float16_t", "f16", {ScalarKind::real, 2}},
    {"float", "float", "", {ScalarKind::real, 4}},
    {"double", "double", "d", {ScalarKind::real, 8}},
};

constexpr uint32_t kStd140Alignment = 16;

uint32_t align_up(uint32_t value, uint32_t alignment) {
  return (value + alignment - 1) / alignment * alignment;
}

uint64_t extend(const Scalar& scalar, uint64_t bits) {
  const unsigned unused = 64 - 8 * scalar.size;
  if (scalar.kind == ScalarKind::unsigned_integer) return bits << unused >> unused;
  return static_cast<uint64_t>(static_cast<int64_t>(bits << unused) >> unused);
}

/// From vecN, matN or matCxR.
std::optional<Shape> parse_dimensions(std::string_view name, Scalar scalar) {
  const auto count = [&](size_t index) -> uint32_t {
    return name[index] >= '2' && name[index] <= '4' ? name[index] - '0' : 0;
  };
  if (name.size() < 4 || !count(3)) return std::nullopt;
  if (name.size() == 4 && name.starts_with("vec")) return Shape{scalar, count(3)};
  if (!name.starts_with("mat")) return std::nullopt;
  if (name.size() == 4) return Shape{scalar, count(3), count(3)};
  if (name.size() == 6 && name[4] == 'x' && count(5)) return Shape{scalar, count(5), count(3)};
  return std::nullopt;
}

const TexelFormat* vector_format(const Scalar& scalar, uint32_t components) {
  constexpr std::string_view kSuffixes[] = {"_SINT", "_UINT", "_SFLOAT"};
  std::string name;
  for (uint32_t i = 0; i < components; ++i) name += format("{}{}", "RGBA"[i], 8 * scalar.size);
  return find_texel_format(name.append(kSuffixes[static_cast<unsigned>(scalar.kind)]));
}

}  // namespace

Number Scalar::parse(Tokens& tokens) const {
  if (kind == ScalarKind::real) return {.real = tokens.real("a number")};
  return {.integer = extend(*this, tokens.integer("an integer"))};
}

Number Scalar::load(const std::byte* element) const {
  uint64_t bits = 0;
  std::memcpy(&bits, element + offset, size);
  if (kind != ScalarKind::real) return {.integer = extend(*this, bits)};
  if (size == 2) return {.real = float_from_half(static_cast<uint16_t>(bits))};
  return {.real = size == 4 ? texel_float(bits) : std::bit_cast<double>(bits)};
}

void Scalar::store(Number value, std::byte* element) const {
  uint64_t bits = value.integer;
  if (kind == ScalarKind::real) {
    // Amber cuts a half's mantissa short, and the tolerances of its scripts allow for that.
    bits = size == 2   ? half_from_double_rtz(static_cast<float>(value.real))
           : size == 4 ? texel_bits(static_cast<float>(value.real))
                       : std::bit_cast<uint64_t>(value.real);
  }
  std::memcpy(element + offset, &bits, size);
}

double Scalar::to_double(Number value) const {
  if (kind == ScalarKind::real) return value.real;
  if (kind == ScalarKind::unsigned_integer) return static_cast<double>(value.integer);
  return static_cast<double>(static_cast<int64_t>(value.integer));
}

std::string Scalar::to_string(Number value) const {
  if (kind == ScalarKind::unsigned_integer) return format("{}", value.integer);
  if (kind == ScalarKind::signed_integer) return format("{}", static_cast<int64_t>(value.integer));
  return size == 8 ? format("{}", value.real) : format("{}", static_cast<float>(value.real));
}

Scalar DataType::scalar_at(size_t index) const {
  Scalar scalar = scalars[index % scalars.size()];
  scalar.offset += static_cast<uint32_t>(index / scalars.size() * stride);
  return scalar;
}

size_t DataType::bytes_for(size_t count) const {
  if (count == 0) return 0;
  const Scalar& last = scalars[(count - 1) % scalars.size()];
  return (count - 1) / scalars.size() * stride + last.offset + last.size;
}

std::optional<Shape> parse_amber_shape(std::string_view name) {
  for (const ScalarNames& names : kScalarNames) {
    if (name == names.amber) return Shape{names.scalar};
    const std::string argument = format("<{}>", names.amber);
    if (name.ends_with(argument)) {
      return parse_dimensions(name.substr(0, name.size() - argument.size()), names.scalar);
    }
  }
  return std::nullopt;
}

std::optional<Shape> parse_glsl_shape(std::string_view name) {
  for (const ScalarNames& names : kScalarNames) {
    if (name == names.glsl) return Shape{names.scalar};
    if (!name.starts_with(names.glsl_prefix)) continue;
    if (auto shape = parse_dimensions(name.substr(names.glsl_prefix.size()), names.scalar)) {
      return shape;
    }
  }
  return std::nullopt;
}

DataType shape_type(const Shape& shape, Layout layout, std::optional<uint32_t> column_stride) {
  const bool is_matrix = shape.columns > 1;
  DataType type;
  type.alignment = std::bit_ceil(shape.rows) * shape.scalar.size;
  if (is_matrix && layout == Layout::std140) {
    type.alignment = std::max(type.alignment, kStd140Alignment);
  }
  const uint32_t column_size = column_stride.value_or(type.alignment);
  for (uint32_t column = 0; column < shape.columns; ++column) {
    for (uint32_t row = 0; row < shape.rows; ++row) {
      type.scalars.push_back({shape.scalar.kind, shape.scalar.size, static_cast<uint8_t>(row),
                              column * column_size + row * shape.scalar.size});
    }
  }
  type.stride = shape.columns * column_size;
  type.size = is_matrix ? type.stride : shape.rows * shape.scalar.size;
  if (!is_matrix) type.format = vector_format(shape.scalar, shape.rows);
  return type;
}

DataType texel_type(const TexelFormat& format) {
  DataType type{.size = format.size, .stride = format.size, .format = &format};
  const bool whole_bytes = !format.packed && format.channel_storage[0].bits != 24;
  if (!whole_bytes) {
    type.scalars.push_back({ScalarKind::unsigned_integer, format.size});
    return type;
  }
  for (const TexelChannel& channel : format.channels()) {
    const ScalarKind kind = channel.is_float()    ? ScalarKind::real
                            : channel.is_signed() ? ScalarKind::signed_integer
                                                  : ScalarKind::unsigned_integer;
    type.scalars.push_back({kind, static_cast<uint8_t>(channel.bits / 8),
                            static_cast<uint8_t>(type.scalars.size()), channel.offset / 8U});
  }
  return type;
}

DataType array_element_type(DataType type, Layout layout) {
  if (layout == Layout::std140) type.alignment = std::max(type.alignment, kStd140Alignment);
  type.stride = align_up(type.stride, type.alignment);
  return type;
}

void append_member(DataType& structure, const DataType& member, std::optional<uint32_t> offset) {
  const uint32_t start = offset.value_or(align_up(structure.size, member.alignment));
  for (Scalar scalar : member.scalars) {
    scalar.offset += start;
    structure.scalars.push_back(scalar);
  }
  structure.alignment = std::max(structure.alignment, member.alignment);
  structure.size = start + member.size;
  structure.stride = structure.size;
}

}  // namespace nirvana::script
