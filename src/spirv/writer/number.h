#pragma once

#include <cstdint>

#include "nirvana/type.h"

namespace nirvana::spirv::writer {

/// How a value's bits are read. With a Shape, one of these makes a SPIR-V type. Several together
/// are the readings that some use of a value accepts.
enum class Number : uint8_t {
  none = 0,
  uint = 1 << 0,
  sint = 1 << 1,
  real = 1 << 2,
  boolean = 1 << 3,
  bfloat16 = 1 << 4,
  e4m3fn = 1 << 5,
  e5m2 = 1 << 6,

  integer = uint | sint,
  any = (1 << 7) - 1,
};

}  // namespace nirvana::spirv::writer

template <>
inline constexpr bool nirvana::kIsFlags<nirvana::spirv::writer::Number> = true;

namespace nirvana::spirv::writer {

constexpr Number number_of(BaseType base) {
  switch (base) {
    case BaseType::bool_: return Number::boolean;
    case BaseType::int8:
    case BaseType::int16:
    case BaseType::int32:
    case BaseType::int64: return Number::sint;
    case BaseType::float16:
    case BaseType::float32:
    case BaseType::float64: return Number::real;
    case BaseType::bfloat16: return Number::bfloat16;
    case BaseType::e4m3fn: return Number::e4m3fn;
    case BaseType::e5m2: return Number::e5m2;
    default: return Number::uint;
  }
}

constexpr Number number_of(AluType type) {
  switch (unsized(type)) {
    case AluType::float_: return Number::real;
    case AluType::int_: return Number::sint;
    case AluType::bool_: return Number::boolean;
    default: return Number::uint;
  }
}

/// The readings that both accept, or those of `first` if there are none.
constexpr Number narrowed(Number first, Number second) {
  return has(first, second) ? first & second : first;
}

}  // namespace nirvana::spirv::writer
