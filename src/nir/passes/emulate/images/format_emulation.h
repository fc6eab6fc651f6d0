// Builder helpers that apply a FormatEmulation to values.
#pragma once

#include <string_view>

#include "nirvana/builder.h"
#include "nirvana/passes/images.h"

namespace nirvana {

/// The type that the device's format has, for one that the shader sees as `visible`.
BaseType stored_type(const FormatEmulation& format, BaseType visible);

/// Refuses a conversion of anything but floats, and a width that is no scaled format's.
void check_format_emulation(const FormatEmulation& format, const Variable& variable,
                            BaseType visible);

/// The constant of ComponentSource::zero or one.
Def* build_constant_component(Builder& b, ComponentSource source, BaseType visible);

/// From stored numbers to those that the shader sees as that component, of any number of texels.
Def* build_read_conversion(Builder& b, const FormatEmulation& format, const Operand& stored,
                           unsigned component);

/// From the four stored components to the four that the shader sees, and back.
Def* build_emulated_read(Builder& b, const FormatEmulation& format, const Operand& stored,
                         BaseType visible);
/// The value may have fewer components. A stored one that nothing gives is zero.
Def* build_emulated_write(Builder& b, const FormatEmulation& format, const Operand& value);

}  // namespace nirvana
