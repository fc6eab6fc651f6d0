// The NIR side of the mappings for which the IR has no one enumeration.
#pragma once

#include <cstdint>

#include "nirvana/enums.h"

namespace nirvana::spirv {

/// What the opcode of a sampling instruction says. Its image operands say the rest.
enum class SamplingForm : uint8_t {
  none = 0,
  sparse = 1,      ///< The result is a struct of a residency code and the texel.
  projective = 2,  ///< The coordinate has one more component, by which the others are divided.
  compares = 4,    ///< An operand is a depth reference.
  gathers = 8,
  fetches = 16,
  explicit_lod = 32,
};

constexpr uint16_t conversion_between(AluType from, AluType to) {
  return static_cast<uint16_t>(static_cast<unsigned>(from) << 8 | static_cast<unsigned>(to));
}

/// How a conversion reads its operand and makes its result, whatever their widths.
enum class ConversionKind : uint16_t {
  f2f = conversion_between(AluType::float_, AluType::float_),
  f2i = conversion_between(AluType::float_, AluType::int_),
  f2u = conversion_between(AluType::float_, AluType::uint),
  i2f = conversion_between(AluType::int_, AluType::float_),
  i2i = conversion_between(AluType::int_, AluType::int_),
  i2u = conversion_between(AluType::int_, AluType::uint),
  u2f = conversion_between(AluType::uint, AluType::float_),
  u2i = conversion_between(AluType::uint, AluType::int_),
  u2u = conversion_between(AluType::uint, AluType::uint),
};

/// The types have no widths.
constexpr ConversionKind conversion_kind(AluType from, AluType to) {
  return static_cast<ConversionKind>(conversion_between(from, to));
}
constexpr AluType source_type(ConversionKind kind) {
  return static_cast<AluType>(static_cast<unsigned>(kind) >> 8);
}
constexpr AluType target_type(ConversionKind kind) {
  return static_cast<AluType>(static_cast<unsigned>(kind) & 0xff);
}

}  // namespace nirvana::spirv

template <>
inline constexpr bool nirvana::kIsFlags<nirvana::spirv::SamplingForm> = true;
