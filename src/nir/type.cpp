#include "nirvana/type.h"

#include <bit>
#include <cassert>

#include "nir/shared_types.h"

namespace nirvana {

constinit const Type::Shared Type::Shared::kTable;

AluType alu_type_of(BaseType base) {
  using enum AluType;
  constexpr AluType kTypes[] = {invalid, bool1,  int8,    uint8,   int16,   uint16, int32, uint32,
                                int64,   uint64, float16, float32, float64, uint16, uint8, uint8};
  return kTypes[static_cast<unsigned>(base)];
}

BaseType base_type_of(AluType sized_type) {
  if (unsized(sized_type) == AluType::bool_) return BaseType::bool_;
  const unsigned bits = bits_of(sized_type);
  const bool is_real = unsized(sized_type) == AluType::float_;
  if (!is_valid_bit_count(bits) || bits < (is_real ? 16 : 8)) return BaseType::void_;
  // BaseType has the floats by width, and the integers by width with the signed one first.
  const unsigned step = std::countr_zero(bits / 8);
  if (is_real) return static_cast<BaseType>(static_cast<unsigned>(BaseType::float16) + step - 1);
  const BaseType first = unsized(sized_type) == AluType::int_ ? BaseType::int8 : BaseType::uint8;
  return static_cast<BaseType>(static_cast<unsigned>(first) + 2 * step);
}

uint32_t CmatInfo::pack() const {
  return static_cast<uint32_t>(element) | static_cast<uint32_t>(scope) << 5 |
         static_cast<uint32_t>(use) << 8 | uint32_t{rows} << 10 | uint32_t{columns} << 21;
}

CmatInfo CmatInfo::unpack(uint32_t packed) {
  return {static_cast<BaseType>(packed & 31), static_cast<Scope>(packed >> 5 & 7),
          static_cast<CmatUse>(packed >> 8 & 3), static_cast<uint16_t>(packed >> 10 & 2047),
          static_cast<uint16_t>(packed >> 21)};
}

const Type* Type::vector(BaseType base, unsigned components) {
  assert(is_valid_component_count(components));
  if (base == BaseType::void_) return simple(TypeKind::void_);
  return &Shared::kTable.types[Shared::vector_index(base, components)];
}

const Type* Type::of_shape(Shape shape) {
  const AluType type = shape.bits == 1 ? AluType::bool1 : sized(AluType::uint, shape.bits);
  return vector(base_type_of(type), shape.components);
}

const Type* Type::simple(TypeKind kind) {
  return &Shared::kTable.types[Shared::simple_index(kind)];
}

const Type* Type::without_arrays() const {
  const Type* type = this;
  while (type->is_array()) type = type->element_;
  return type;
}

}  // namespace nirvana
