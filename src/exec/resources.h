#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

namespace nirvana::exec {

struct ImageView;
struct Sampler;

struct BindingPoint {
  uint32_t set = 0;
  uint32_t binding = 0;

  bool operator==(const BindingPoint&) const = default;
  bool operator<(const BindingPoint& other) const {
    return set != other.set ? set < other.set : binding < other.binding;
  }
};

/// One element of a binding. Through an empty one, loads give zero and stores are dropped.
struct Descriptor {
  /// Exactly the bytes that the shader may reach: apply offsets, dynamic ones too, with subspan.
  std::span<std::byte> buffer;
  const ImageView* image = nullptr;
  const Sampler* sampler = nullptr;
};

/// All that a shader can reach outside itself. The caller owns the memory, and keeps it alive.
struct Resources {
  /// A binding that is missing, and an element past its array's end, act as empty descriptors.
  std::map<BindingPoint, std::vector<Descriptor>> bindings;
  /// For a shader whose resources a driver has numbered: what a plain index refers to.
  std::vector<Descriptor> indexed;
  /// For a kernel, its arguments.
  std::span<const std::byte> push_constants;
  /// What physical pointers may reach, by first address. The ranges must not overlap.
  std::map<uint64_t, std::span<std::byte>> addressable;

  void bind_buffer(BindingPoint point, std::span<std::byte> bytes) {
    bindings[point] = {Descriptor{bytes}};
  }

  /// Lets physical pointers reach these bytes at their host address, which it returns.
  uint64_t expose(std::span<std::byte> bytes) {
    const auto address = reinterpret_cast<uintptr_t>(bytes.data());
    addressable[address] = bytes;
    return address;
  }
};

}  // namespace nirvana::exec
