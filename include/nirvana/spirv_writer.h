// Writes NIR as SPIR-V, for C++ callers. nirvana.h has the same for C. docs/writer.md says what the
// output keeps, and what is refused.
#pragma once

#include <cstdint>
#include <vector>

#include "nirvana/shader.h"

namespace nirvana::spirv {

struct WriteOptions {
  /// Whether variables, structs, members and specialization constants keep their names. Source
  /// locations are written whenever the shader has them.
  bool names = false;
};

/// Writes a valid shader as a module for Vulkan. Throws an Error of the kind `unsupported` that
/// names what SPIR-V, or the version and the capabilities of the shader's source, can't express.
///
/// For the output to take the place of its source, translate with Options::keep_interface.
NIRVANA_API std::vector<uint32_t> write(const Shader& shader, const WriteOptions& options = {});

}  // namespace nirvana::spirv
