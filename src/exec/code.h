// What a shader is compiled to: a flat list of steps over registers.
//
// A register holds one 32-bit word for each lane. A narrower value is zero-extended, a 64-bit value
// takes two registers (low word first), and true has all bits set.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "exec/program.h"
#include "nirvana/arena.h"

namespace nirvana::exec {

class Batch;

enum class Reg : uint32_t {};
/// A place in the code where lanes wait for those that took another way.
enum class Label : uint32_t {};

struct Step {
  using Function = void (*)(Batch&, const Step&);

  Function run;
  const void* closure;
  /// The results, then the sources. No result is also a source.
  const Reg* operands;
  uint32_t result_count;
  uint32_t source_count;
  /// Where to go on if this step leaves no lane active.
  Label resume;
  /// An index into Code::origins.
  uint32_t origin;
};

/// A descriptor's handle has this bit, then the index of its binding in Code::bindings, then the
/// element. Without the bit it is an index into Resources::indexed. As the high word of an address,
/// a handle makes the low word an offset into its buffer.
constexpr uint32_t kHandleBit = 1U << 31;
constexpr uint32_t kHandleElementBits = 20;
static_assert(kMaxDescriptorCount == (1U << kHandleElementBits) - 1);

/// Inputs and outputs are memory, with four words for each location and eight for each built-in.
constexpr uint32_t kLocationBytes = 16;
constexpr uint32_t kBuiltInBytes = 32;
constexpr uint32_t offset_of(const InterfaceWord& word) {
  const uint32_t first =
      word.builtin == BuiltIn::none
          ? word.location * kLocationBytes
          : kMaxLocations * kLocationBytes + static_cast<uint32_t>(word.builtin) * kBuiltInBytes;
  return first + word.component * 4;
}

/// Where the constants or the global variables start. With 64 bits, that is above the host's
/// memory.
constexpr uint64_t segment_address(const ShaderInfo& info, Mode mode) {
  const uint64_t first = info.kernel_pointer_bits == 32 ? 0 : uint64_t{1} << 57;
  return first + uint64_t{kMaxSegmentBytes} * (mode == Mode::global ? 4 : 2);
}

struct Code {
  ShaderInfo info;
  CompileOptions options;

  Arena arena;  ///< Of the operands and closures.
  std::vector<Step> steps;
  /// The index of each label's step.
  std::vector<uint32_t> labels;
  /// The index of each function's first step. The entry point comes first.
  std::vector<uint32_t> functions;
  /// The text of the instructions that steps come from, if the options ask for checks or traces.
  std::vector<std::string> origins;

  /// The contents of the first registers, which never change.
  std::vector<uint32_t> constants;
  uint32_t register_count = 0;

  /// What the first lane of each workgroup must be a multiple of.
  uint32_t workgroup_alignment = 1;
  /// Whether workgroups must not run in lockstep, since one may wait for another.
  bool separates_workgroups = false;
  bool prints = false;
  bool uses_push_constants = false;
  uint32_t private_bytes = 0;
  uint32_t shared_bytes = 0;
  /// The first contents of the two segments.
  std::vector<std::byte> constant_data;
  std::vector<std::byte> global_data;
  std::vector<KernelArgument> arguments;
  std::vector<BindingPoint> bindings;
  std::vector<InterfaceWord> inputs;
  std::vector<InterfaceWord> outputs;
};

}  // namespace nirvana::exec
