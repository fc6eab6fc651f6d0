#pragma once

// Random valid SPIR-V programs with the results they must give. The results come from a small
// interpreter of the SPIR-V itself, so nothing here depends on the library under test.

#include <cstdint>
#include <vector>

namespace nirvana::random {

/// The buffer at set 0 whose binding is its index in Program::buffers.
struct Buffer {
  bool is_uniform = false;
  std::vector<uint32_t> initial;
  std::vector<uint32_t> expected;
};

/// A module whose entry point is "main". Invocations share no memory that they write.
struct Program {
  static constexpr uint32_t kWorkgroupSize = 4;
  static constexpr uint32_t kWorkgroupCount = 2;

  std::vector<uint32_t> spirv;
  std::vector<Buffer> buffers;
  std::vector<uint32_t> push_constants;
};

/// A Vulkan 1.1 compute shader. It needs variable pointers and 8-, 16- and 64-bit integers.
Program random_shader(uint64_t seed);

/// An OpenCL kernel whose control flow is unstructured and often irreducible. It has no parameters:
/// it expects its one buffer at that address.
Program random_kernel(uint64_t seed, uint64_t buffer_address);

}  // namespace nirvana::random
