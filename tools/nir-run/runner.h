#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/compile.h"
#include "exec/run.h"
#include "nir-run/script/script.h"
#include "nir-run/spirv_source.h"

namespace nirvana::script {

struct Settings {
  std::string target = "spv1.0";
  TranslateOptions translation;
  /// For a shader without a script, these choose its entry point and specialize it.
  std::optional<spirv::Options> selection;
  PassOptions passes;
  /// Whether a graphics pipeline's two shaders are linked before the passes run.
  bool links = false;
  /// Whether each shader is written as SPIR-V after its passes, and runs as it reads back.
  bool through_spirv = false;
  /// If it is set, it sees each module that is written.
  std::function<void(std::span<const uint32_t>)> inspect_written;
  exec::CompileOptions program;
  exec::RunOptions run;
  /// If it is set, it takes the executor's place for each dispatch.
  std::function<void(const Dispatch&)> dispatch_elsewhere;
};

/// Compiles all pipelines, and then carries out the commands on the script's buffers. Returns a
/// message for each expectation that fails. What stops the script is thrown, with its line.
std::vector<std::string> run_script(Script& script, const Settings& settings, SpirvSource& source);

}  // namespace nirvana::script
