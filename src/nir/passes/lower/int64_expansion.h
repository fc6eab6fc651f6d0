#pragma once

#include "nirvana/builder.h"

namespace nirvana {

/// Builds a 64-bit integer operation from the basic ones that lower_int64 splits. Null if it is
/// one of those.
Def* expand_int64(Builder& b, Alu& alu);

}  // namespace nirvana
