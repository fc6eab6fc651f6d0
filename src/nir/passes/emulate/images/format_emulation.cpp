#include "nir/passes/emulate/images/format_emulation.h"

#include "nir/passes/emulate/images/texel_codec.h"
#include "util/error.h"

namespace nirvana {
namespace {

constexpr unsigned kAlpha = 3;

bool converts(const FormatEmulation& format, unsigned component) {
  return format.conversion != NumberConversion::none &&
         (format.conversion != NumberConversion::srgb || component != kAlpha);
}

Def* build_write_conversion(Builder& b, const FormatEmulation& format, const Operand& value,
                            unsigned component) {
  if (!converts(format, component)) return b.value(value);
  Def* wide = b.f2f(value, 32);
  switch (format.conversion) {
    case NumberConversion::srgb: return b.f2f(build_linear_to_srgb(b, wide), value.bits());
    case NumberConversion::biased_norm:
      return b.f2f(b.fadd({b.fmul(wide, b.imm_float(0.5)), b.imm_float(0.5)}), value.bits());
    default:
      return b.u2u(build_encode_scaled(b, wide, format.scaled_bits,
                                       format.conversion == NumberConversion::sscaled),
                   value.bits());
  }
}

}  // namespace

BaseType stored_type(const FormatEmulation& format, BaseType visible) {
  switch (format.conversion) {
    case NumberConversion::uscaled: return base_type_of(sized(AluType::uint, bits_of(visible)));
    case NumberConversion::sscaled: return base_type_of(sized(AluType::int_, bits_of(visible)));
    default: return visible;
  }
}

void check_format_emulation(const FormatEmulation& format, const Variable& variable,
                            BaseType visible) {
  if (format.scaled_bits < 2 || format.scaled_bits > 16) {
    fail(ErrorKind::unsupported, "scaled numbers of {} bits", format.scaled_bits);
  }
  const bool is_convertible = visible == BaseType::float16 || visible == BaseType::float32;
  if (format.conversion != NumberConversion::none && !is_convertible) {
    fail(ErrorKind::unsupported, "a number conversion for '{}', which holds {}", variable.name(),
         name_of(visible));
  }
}

Def* build_constant_component(Builder& b, ComponentSource source, BaseType visible) {
  const unsigned value = source == ComponentSource::one;
  return is_float(visible) ? b.imm_float(value, bits_of(visible)) : b.imm(value, bits_of(visible));
}

Def* build_read_conversion(Builder& b, const FormatEmulation& format, const Operand& stored,
                           unsigned component) {
  if (!converts(format, component)) return b.value(stored);
  const unsigned bits = stored.bits();
  const AluType number = sized(AluType::float_, bits);
  switch (format.conversion) {
    case NumberConversion::uscaled: return b.convert(stored, AluType::uint, number);
    case NumberConversion::sscaled: return b.convert(stored, AluType::int_, number);
    case NumberConversion::srgb: return b.f2f(build_srgb_to_linear(b, b.f2f(stored, 32)), bits);
    default: return b.fadd({b.fmul(stored, b.imm_float(2, bits)), b.imm_float(-1, bits)});
  }
}

Def* build_emulated_read(Builder& b, const FormatEmulation& format, const Operand& stored,
                         BaseType visible) {
  std::array<Operand, 4> components;
  for (unsigned i = 0; i < 4; ++i) {
    const ComponentSource source = format.swizzle[i];
    components[i] =
        source >= ComponentSource::zero
            ? build_constant_component(b, source, visible)
            : build_read_conversion(b, format, stored.channel(static_cast<unsigned>(source)), i);
  }
  return b.vec(components);
}

Def* build_emulated_write(Builder& b, const FormatEmulation& format, const Operand& value) {
  std::array<Operand, 4> stored;
  stored.fill(b.imm(0, value.bits()));
  // The loop runs backwards, so that the first component wins where several are stored in one
  // place.
  for (unsigned i = value.components(); i-- > 0;) {
    if (format.swizzle[i] >= ComponentSource::zero) continue;
    stored[static_cast<unsigned>(format.swizzle[i])] =
        build_write_conversion(b, format, value.channel(i), i);
  }
  return b.vec(stored);
}

}  // namespace nirvana
