#pragma once

#include "nir/passes/lower/address.h"

namespace nirvana {

/// Whether it is a load, a store or an atomic through a deref.
bool is_deref_access(const Intrinsic& intrinsic);

/// Emits that access at an address. Returns its result, or null for a store.
Def* build_access_at(Builder& b, Intrinsic& access, const Address& address, bool is_robust);

/// The value of a deref_buffer_array_length.
Def* build_array_length(Builder& b, const Intrinsic& query, const Address& array);

}  // namespace nirvana
