// A compact form of a shader, for caches.
//
// Opcodes, enumerators and fields are stored by name, each name once, so adding one or changing
// their numbers leaves old data readable. The version changes only with the layout.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "nirvana/shader.h"

namespace nirvana {

std::string serialize(const Shader& shader);

/// Whether the data starts as the binary form does.
bool is_serialized(std::string_view data);

/// Gives a shader that validates, or throws an Error.
std::unique_ptr<Shader> deserialize(std::string_view data);

/// A copy that shares nothing with the original, and has no dead storage.
std::unique_ptr<Shader> clone(const Shader& shader);

}  // namespace nirvana
