// Random programs and Amber scripts, run through Vulkan.
#pragma once

#include "driver/client.h"
#include "nir-run/script/script.h"

namespace nirvana::client {

// Each returns how the results differ from the expected ones, a line for each difference.

std::string run_random_program(Client& client, uint64_t seed);
/// The script has compute pipelines alone. `target` is as nir-run's -t.
std::string run_script(Client& client, const std::string& path, const std::string& target);

/// For Vulkan 1.1.
Words compile_glsl(const std::string& source,
                   script::ShaderStage stage = script::ShaderStage::compute);

}  // namespace nirvana::client
