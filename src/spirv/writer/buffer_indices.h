#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "nirvana/pass.h"

namespace nirvana::spirv::writer {

/// A buffer or an array of them, the push constants, or shared memory.
struct Memory {
  auto operator<=>(const Memory&) const = default;

  Mode mode;
  uint32_t set = 0;
  uint32_t binding = 0;
};

struct Buffer {
  Memory memory;
  /// Its place in an array of buffers.
  Def* element = nullptr;
  /// The load_buffer_ptr_deref, if it is in a descriptor heap. It then has no variables.
  Intrinsic* descriptor = nullptr;
};

/// Finds the buffer that an access by offset means. Where a pointer may lead into several, the
/// index becomes a plain integer and each access tests it. That needs none of the capabilities for
/// variable pointers.
class BufferIndices {
 public:
  explicit BufferIndices(Mode modes) : modes_(modes) {}

  /// Takes each intrinsic of the shader, before any access is rewritten. Returns the binding of a
  /// vulkan_resource_index of those modes.
  std::optional<Memory> note(Intrinsic& intrinsic);
  /// Calls `emit` for the buffer that the index names, or under an if for each that it may name,
  /// and returns the value that comes of it. An empty index stands for the one memory of that mode.
  Def* at_buffer(Builder& b, Mode mode, const Operand& index,
                 const std::function<Def*(const Buffer&)>& emit);
  /// Replaces the indices and the descriptors that are still used, once no access is left.
  void turn_into_numbers(Shader& shader);

 private:
  Rewrite number(Builder& b, Intrinsic& intrinsic);

  Mode modes_;
  /// The bindings that a variable pointer may lead into.
  std::map<Memory, uint32_t> numbers_;
  std::vector<Intrinsic*> in_heap_;
};

}  // namespace nirvana::spirv::writer
