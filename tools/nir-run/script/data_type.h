#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "nir-run/script/tokens.h"
#include "util/texel_format.h"

namespace nirvana::script {

enum class ScalarKind : uint8_t { signed_integer, unsigned_integer, real };

/// A number for a Scalar, which says which of the two members counts.
struct Number {
  uint64_t integer = 0;  ///< Extended by its sign if the scalar has one.
  double real = 0;
};

/// One number in memory.
struct Scalar {
  ScalarKind kind = ScalarKind::unsigned_integer;
  uint8_t size = 4;       ///< In bytes.
  uint8_t component = 0;  ///< Its place in a vector or a matrix's column.
  uint32_t offset = 0;

  /// An integer too wide for the scalar keeps its low bits, as in Amber.
  Number parse(Tokens& tokens) const;
  Number load(const std::byte* element) const;
  void store(Number value, std::byte* element) const;
  double to_double(Number value) const;
  std::string to_string(Number value) const;
};

enum class Layout : uint8_t { std430, std140 };

/// An element of a buffer: where each of its numbers is, in the order that a script lists them.
struct DataType {
  std::vector<Scalar> scalars;
  uint32_t size = 0;    ///< Without padding at the end.
  uint32_t stride = 0;  ///< From one element to the next.
  uint32_t alignment = 1;
  const TexelFormat* format = nullptr;  ///< If the element can serve as a texel or an attribute.

  /// The scalar of a buffer's nth number, with its offset in the buffer.
  Scalar scalar_at(size_t index) const;
  /// The bytes up to the end of the last of that many numbers.
  size_t bytes_for(size_t count) const;
};

/// A scalar, vector or matrix.
struct Shape {
  Scalar scalar;
  uint32_t rows = 1;
  uint32_t columns = 1;
};

/// Such as uint32, vec2<float> and mat3x4<double>.
std::optional<Shape> parse_amber_shape(std::string_view name);
/// Such as uint, u8vec2 and dmat3x4.
std::optional<Shape> parse_glsl_shape(std::string_view name);

DataType shape_type(const Shape& shape, Layout layout, std::optional<uint32_t> column_stride = {});
/// The numbers of a texel are its raw channels, or the one integer of a packed format.
DataType texel_type(const TexelFormat& format);
/// The type with the stride and alignment that it has as an element of an array.
DataType array_element_type(DataType type, Layout layout);
/// Adds a member at its offset, or else where the layout puts it.
void append_member(DataType& structure, const DataType& member, std::optional<uint32_t> offset);

}  // namespace nirvana::script
