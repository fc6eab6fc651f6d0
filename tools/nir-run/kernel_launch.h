// What OpenCL's clSetKernelArg and clEnqueueNDRangeKernel do for a kernel.
#pragma once

#include <cstddef>
#include <vector>

#include "exec/program.h"
#include "nir-run/script/script.h"

namespace nirvana::script {

/// Before any pass: checks the number of arguments, and gives a kernel its workgroup size. For
/// another stage, it refuses what only a kernel takes.
void prepare_kernel(nirvana::Shader& shader, const Pipeline& pipeline);

/// After all passes: adds the local memory of the arguments to the shader's, and returns where each
/// argument's starts.
std::vector<uint32_t> add_local_memory(nirvana::Shader& shader, const Pipeline& pipeline);

/// Returns the bytes of the arguments, and lets pointers reach their buffers.
std::vector<std::byte> pack_arguments(const exec::Program& program, Script& script,
                                      const Pipeline& pipeline,
                                      const std::vector<uint32_t>& local_offsets,
                                      exec::Resources& resources);

}  // namespace nirvana::script
