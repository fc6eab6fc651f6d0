#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace nirvana::layer {

/// Returns the optimized module. It is empty if the module has to go through as it came, and the
/// reason is then on standard error. With NIRVANA_LAYER_DUMP, both forms are saved in that folder.
std::vector<uint32_t> rewrite_module(const void* code, size_t byte_count);

}  // namespace nirvana::layer
