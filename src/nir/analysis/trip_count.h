#pragma once

#include <cstdint>
#include <optional>

#include "nirvana/control_flow.h"

namespace nirvana {

/// The most times that a loop's body can start, if that is certain and no more than `limit`.
///
/// It runs the loop on the values that follow from constants, so a counter may step in any way.
/// An exit on an unknown condition can only make the loop shorter, and is passed over. Empty for a
/// loop with a continue or a continue region.
std::optional<uint32_t> most_trips(const Loop& loop, uint32_t limit);

}  // namespace nirvana
