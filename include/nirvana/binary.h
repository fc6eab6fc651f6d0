// A compact form of a shader, for caches, and copies of a shader.
//
// Opcodes, enumerators and fields are stored by name, each name once, so adding one or changing
// their numbers leaves old data readable. The version changes only with the layout.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "nirvana/shader.h"

namespace nirvana {

NIRVANA_API std::string serialize(const Shader& shader);

/// Whether the data starts as the binary form does.
NIRVANA_API bool is_serialized(std::string_view data);

/// Returns a shader that validates, or throws an Error.
NIRVANA_API std::unique_ptr<Shader> deserialize(std::string_view data);

/// Returns a copy that shares nothing with the original, and has no dead storage. Several threads
/// may clone one shader at once.
NIRVANA_API std::unique_ptr<Shader> clone(const Shader& shader);

}  // namespace nirvana
