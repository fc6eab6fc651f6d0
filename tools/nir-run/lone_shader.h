// A compute shader or a kernel that runs without a script: the command line says the rest.
#pragma once

#include <string>
#include <vector>

#include "common/command_line.h"
#include "nir-run/script/script.h"

namespace nirvana::script {

struct LoneShaderOptions {
  std::vector<std::string> buffers;
  std::vector<std::string> push_constants;
  std::vector<std::string> arguments;
  std::string workgroups;
  std::string local_size;

  void add_to(CommandLine& command_line);
  bool empty() const;
};

/// One to three numbers with commas between them. Those that are left out are `rest`.
std::array<uint32_t, 3> parse_triple(const std::string& text, const char* option, uint32_t rest);

/// Whether the file is a shader that nir-run takes as it is. Throws if it is neither that nor a
/// script, and says what it is.
bool is_lone_shader(const std::string& path, std::string_view content);

/// The script that dispatches the shader once. A wrong option throws a UsageError.
Script script_for(const std::string& path, std::string_view content,
                  const LoneShaderOptions& options);

}  // namespace nirvana::script
