// Values for specialization constants, which the translator and the pass `specialize` both take.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "nirvana/shader.h"

namespace nirvana {

struct Specialization {
  enum class Kind : uint8_t {
    bits,     ///< Its low bits are taken as they are, as Vulkan gives them.
    integer,  ///< A signed number as a user typed it, which is converted to the constant's type.
    real,     ///< The bits of a double as a user typed it, for a float constant of any width.
  };

  /// The constant's SpecId. As in Vulkan, an id that the shader lacks is ignored.
  uint32_t id = 0;
  uint64_t value = 0;
  Kind kind = Kind::bits;
  /// Unless it is empty, this names the constant in place of the id, and the shader must have it.
  std::string name = {};
};

/// Parses `ID=VALUE` or `NAME=VALUE`. The value is true, false, an integer, a float, or bits after
/// "0x". Returns nothing for any other text.
NIRVANA_API std::optional<Specialization> specialization_from_text(std::string_view text);

/// Returns the bits that the last of the values for that constant gives it, if there is one.
/// Throws an Error if the value does not suit the constant's type.
NIRVANA_API std::optional<uint64_t> specialized_bits(const SpecConstant& constant,
                                                     std::span<const Specialization> values);

/// Throws an Error if one of the values has a name that none of the shader's constants has.
NIRVANA_API void check_specialization_names(const Shader& shader,
                                            std::span<const Specialization> values);

}  // namespace nirvana
