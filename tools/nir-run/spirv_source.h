#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "nir-run/script/script.h"

namespace nirvana::script {

/// Makes SPIR-V of a script's shaders. Starting glslang takes longer than running most scripts, so
/// it remembers what that gave.
class SpirvSource {
 public:
  /// The target, such as "spv1.3", holds unless the shader has its own. With `keeps_lines`, the
  /// code of a GLSL shader says which of its lines it comes from.
  std::vector<uint32_t> words(const Shader& shader, const AttachedShader& attached,
                              const std::string& default_target, bool keeps_lines = false);

 private:
  std::map<std::tuple<ShaderStage, std::string, std::string, std::string, bool>,
           std::vector<uint32_t>>
      compiled_;
};

}  // namespace nirvana::script
