#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>

#include "exec/resources.h"
#include "nirvana/records.h"

namespace nirvana {
class Shader;
}

namespace nirvana::exec {

using Uint3 = std::array<uint32_t, 3>;

constexpr uint32_t kMinSubgroupSize = 4;
constexpr uint32_t kMaxSubgroupSize = 64;
constexpr uint32_t kDefaultSubgroupSize = 32;
constexpr uint32_t kMaxWorkgroupInvocations = 1024;
constexpr uint32_t kMaxSharedBytes = 1U << 20;
/// Of the variables and scratch memory of one invocation.
constexpr uint32_t kMaxPrivateBytes = 1U << 20;
/// Of the constants, and of a kernel's global variables.
constexpr uint32_t kMaxSegmentBytes = 1U << 24;
constexpr uint32_t kMaxArgumentBytes = 1U << 20;
constexpr uint32_t kMaxLocations = 128;
constexpr uint32_t kMaxBindings = 2047;
/// Of the elements in one binding.
constexpr uint32_t kMaxDescriptorCount = (1U << 20) - 1;

/// The vector instructions of the host, from the narrowest. Other processors have the first alone.
enum class InstructionSet : uint8_t { baseline, avx2, avx512 };

struct CompileOptions {
  /// A power of two, unless the shader requires its own. The last subgroup of a workgroup may be
  /// partly filled.
  uint32_t subgroup_size = kDefaultSubgroupSize;
  /// Look for the mistakes of FindingKind, and put them into RunOptions::report.
  bool check = false;
  /// Let RunOptions::traced follow an invocation.
  bool trace = false;
  /// The widest to use, if the processor has it.
  InstructionSet instruction_set = InstructionSet::avx512;
};

/// One 32-bit word of a vertex or fragment shader's inputs or outputs. A narrower value takes the
/// low bits of a word, and a 64-bit value takes two words, low one first.
struct InterfaceWord {
  BuiltIn builtin = BuiltIn::none;
  uint32_t location = 0;
  /// For a built-in, this counts all its words: clip distance 5 is component 5.
  uint32_t component = 0;
  uint32_t bit_size = 32;
  bool is_float = true;
  Interpolation interpolation = Interpolation::none;
};

/// Where a kernel reads one of its arguments in Resources::push_constants.
struct KernelArgument {
  /// Its place in the kernel's list.
  uint32_t position = 0;
  uint32_t offset = 0;
  uint32_t size = 0;
};

/// The two highest bits of a kernel's pointer tell its memory, as in lowered NIR. So the memory in
/// Resources::addressable must have both bits clear or both set.
enum class PointerTag : uint8_t { global, shared, private_ };

constexpr uint64_t tagged_pointer(PointerTag tag, uint32_t offset, unsigned pointer_bits) {
  return static_cast<uint64_t>(tag) << (pointer_bits - 2) | offset;
}

/// A kernel's pointer to that place in shared memory, which OpenCL calls local.
constexpr uint64_t local_pointer(const ShaderInfo& info, uint32_t offset) {
  return tagged_pointer(PointerTag::shared, offset, info.kernel_pointer_bits);
}

struct Code;

/// A shader's entry point, compiled for the CPU. It keeps nothing of the shader, never changes, and
/// may run on several threads at once.
class Program {
 public:
  /// The shader must be valid, and may be at any phase. Throws an Error for what cannot run.
  explicit Program(const Shader& shader, const CompileOptions& options = {});
  Program(Program&& other) noexcept;
  Program& operator=(Program&& other) noexcept;
  ~Program();

  const ShaderInfo& info() const;
  /// The bindings that the code refers to.
  std::span<const BindingPoint> bindings() const;
  bool uses_push_constants() const;
  /// Those that are values or pointers. An image or a sampler is at the binding of its position.
  std::span<const KernelArgument> arguments() const;
  /// The words that the code may read and write, by location, then by built-in. The system
  /// values are among the inputs, but for those of subgroups and helper_invocation.
  std::span<const InterfaceWord> inputs() const;
  std::span<const InterfaceWord> outputs() const;

  const Code& code() const { return *code_; }

 private:
  std::unique_ptr<const Code> code_;
};

}  // namespace nirvana::exec
