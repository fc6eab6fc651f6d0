#pragma once

#include "nirvana/passes/common.h"

namespace nirvana {

/// Makes the varyings between two consecutive stages as few as they can be:
///
/// - A component that the consumer does not read goes, and so does one that is never written.
/// - A component that always gets the same constant becomes that constant in the consumer.
/// - The rest are packed from location 0 on, alike on both sides. Only components with the same
/// type
///   and interpolation share a location.
/// - A varying has RelaxedPrecision on both sides afterwards if it had it on either.
///
/// A variable moves whole if it is indexed at run time, is captured by transform feedback, or has
/// components of other than 32 bits. Built-ins stay as they are.
///
/// It inlines both shaders, and must run before lower_io. Optimize before it, so that constants are
/// known, and after it, so that the code for removed outputs goes. Link a longer pipeline from its
/// last pair to its first. It refuses stages that cannot follow each other before it changes
/// anything.
NIRVANA_API bool link_stages(Shader& producer, Shader& consumer);

}  // namespace nirvana
