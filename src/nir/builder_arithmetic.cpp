// The builder's short sequences of ALU instructions.
#include <bit>

#include "nirvana/builder.h"

namespace nirvana {
namespace {

/// The components of a vector in the making.
class Channels {
 public:
  void add(const Operand& operand) {
    for (unsigned i = 0; i < operand.components(); ++i) channels_[count_++] = operand.channel(i);
  }
  std::span<const Operand> all() const { return {channels_, count_}; }

 private:
  Operand channels_[kMaxComponents];
  size_t count_ = 0;
};

/// One scalar from the components of `parts`, which together have `bits` bits.
Def* pack(Builder& b, const Operand& parts, unsigned bits) {
  if (bits == 64 && parts.bits() == 32) return b.pack_64_2x32(parts);
  if (bits == 64 && parts.bits() == 16) return b.pack_64_4x16(parts);
  if (bits == 32) return parts.bits() == 16 ? b.pack_32_2x16(parts) : b.pack_32_4x8(parts);
  if (bits == 64) {
    Def* low = b.pack_32_4x8(parts.channels(0, 4));
    return b.pack_64_2x32_split(low, b.pack_32_4x8(parts.channels(4, 4)));
  }
  Def* wide = b.u2u16(parts);
  return b.ior(channel(wide, 0), b.ishl(channel(wide, 1), b.imm(8)));
}

void unpack(Builder& b, const Operand& scalar, unsigned bits, Channels& out) {
  if (scalar.bits() == 16) {
    out.add(b.u2u8(scalar));
    out.add(b.u2u8(b.ushr(scalar, b.imm(8))));
  } else if (scalar.bits() == 32) {
    out.add(bits == 16 ? b.unpack_32_2x16(scalar) : b.unpack_32_4x8(scalar));
  } else if (bits == 8) {
    Def* halves = b.unpack_64_2x32(scalar);
    for (unsigned i = 0; i < 2; ++i) out.add(b.unpack_32_4x8(channel(halves, i)));
  } else {
    out.add(bits == 32 ? b.unpack_64_2x32(scalar) : b.unpack_64_4x16(scalar));
  }
}

}  // namespace

Def* Builder::vec(std::span<const Operand> parts) {
  if (parts.size() == 1) return value(parts[0]);
  unsigned components = 0;
  for (const Operand& part : parts) components += part.components();
  const Shape shape(components, parts[0].bits());
  if (components == parts.size()) return alu(vec_op(components), shape, parts);
  Channels channels;
  for (const Operand& part : parts) channels.add(part);
  return alu(vec_op(components), shape, channels.all());
}

Def* Builder::resize(const Operand& vector, unsigned components) {
  if (components <= vector.components()) return value(vector.channels(0, components));
  const Operand filler = undef({1, vector.bits()});
  return vec({vector, filler.splat(components - vector.components())});
}

Def* Builder::extract(const Operand& vector, const Operand& index) {
  if (const std::optional<uint64_t> known = index.constant()) {
    return value(vector.channel(*known < vector.components() ? *known : 0));
  }
  Operand chosen = vector.channel(0);
  for (unsigned i = 1; i < vector.components(); ++i) {
    chosen = bcsel(ieq(index, imm(i, index.bits())), vector.channel(i), chosen);
  }
  return value(chosen);
}

Def* Builder::insert(const Operand& vector, const Operand& scalar, unsigned index) {
  Channels channels;
  for (unsigned i = 0; i < vector.components(); ++i) {
    channels.add(i == index ? scalar : vector.channel(i));
  }
  return vec(channels.all());
}

Def* Builder::insert(const Operand& vector, const Operand& scalar, const Operand& index) {
  if (const std::optional<uint64_t> known = index.constant()) {
    return *known < vector.components() ? insert(vector, scalar, *known) : value(vector);
  }
  static constexpr uint64_t kPlaces[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return bcsel(ieq(index, constant({kPlaces, vector.components()}, index.bits())), scalar, vector);
}

Def* Builder::convert(const Operand& source, AluType from, AluType to) {
  if (unsized(to) == AluType::bool_ && unsized(from) != AluType::bool_) {
    Def* none = imm(0, source.bits());
    Def* set = unsized(from) == AluType::float_ ? fneu(source, none) : ine(source, none);
    return bits_of(to) == 32 ? b2b32(set) : set;
  }
  const Op op = conversion_op(sized(from, source.bits()), to);
  return op == Op::mov ? value(source) : alu(op, {source});
}

Def* Builder::bitcast(const Operand& source, unsigned bits) {
  if (source.bits() == bits) return value(source);
  Channels result;
  if (bits < source.bits()) {
    for (unsigned i = 0; i < source.components(); ++i)
      unpack(*this, source.channel(i), bits, result);
    const Operand& first = result.all().front();
    if (first.def()->components() == result.all().size()) return first.def();
  } else {
    const unsigned step = bits / source.bits();
    for (unsigned i = 0; i < source.components(); i += step) {
      result.add(pack(*this, source.channels(i, step), bits));
    }
  }
  return vec(result.all());
}

Def* Builder::fdot(const Operand& x, const Operand& y) {
  switch (x.components()) {
    case 1: return fmul(x, y);
    case 2: return fdot2(x, y);
    case 3: return fdot3(x, y);
    case 4: return fdot4(x, y);
    case 5:
      return fadd({fdot4(x.channels(0, 4), y.channels(0, 4)), fmul(x.channel(4), y.channel(4))});
    case 8: return fdot8(x, y);
    default: return fdot16(x, y);
  }
}

Def* Builder::iadd_imm(const Operand& x, uint64_t addend) {
  return (addend & low_bits(x.bits())) == 0 ? value(x) : iadd(x, imm(addend, x.bits()));
}

Def* Builder::imul_imm(const Operand& x, uint64_t factor) {
  factor &= low_bits(x.bits());
  if (factor == 1) return value(x);
  if (std::has_single_bit(factor)) return ishl(x, imm(std::countr_zero(factor)));
  return imul(x, imm(factor, x.bits()));
}

Def* Builder::iand_imm(const Operand& x, uint64_t mask) {
  const uint64_t all = low_bits(x.bits());
  return (mask & all) == all ? value(x) : iand(x, imm(mask, x.bits()));
}

}  // namespace nirvana
