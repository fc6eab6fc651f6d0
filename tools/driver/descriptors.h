#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "driver/structures.h"
#include "exec/graphics/image.h"
#include "exec/resources.h"

namespace nirvana::driver {

/// A set's descriptors lie in one array, in the order of their bindings, so an update that runs
/// past one binding goes on in the next. The bytes of its inline uniform blocks lie in another.
struct SetLayout {
  struct Binding {
    /// For an inline uniform block, `first` and `count` are bytes.
    bool is_inline = false;
    uint32_t first = 0;
    uint32_t count = 0;
    /// Among the set's dynamic offsets.
    std::optional<uint32_t> first_dynamic;
    std::vector<exec::Sampler> immutable_samplers;
  };

  explicit SetLayout(const VkDescriptorSetLayoutCreateInfo& info);

  /// Null if there is none.
  const Binding* find(uint32_t number) const;

  std::map<uint32_t, Binding> bindings;
  uint32_t descriptor_count = 0;
  uint32_t inline_bytes = 0;
  uint32_t dynamic_count = 0;
  /// Whether each set chooses the count of the last binding.
  bool has_variable_count = false;
};

/// A set as a command buffer has bound it.
struct BoundSet {
  /// Appends at most `count` descriptors of a binding, as the shader is to see them.
  void append_binding(uint32_t number, uint32_t count, std::vector<exec::Descriptor>& table) const;

  VkDescriptorSet set = nullptr;
  std::vector<uint32_t> dynamic_offsets;
};

}  // namespace nirvana::driver

/// What is made from a layout may outlive it.
struct VkDescriptorSetLayout_T {
  explicit VkDescriptorSetLayout_T(const VkDescriptorSetLayoutCreateInfo& info)
      : shared(std::make_shared<nirvana::driver::SetLayout>(info)) {}

  std::shared_ptr<const nirvana::driver::SetLayout> shared;
};

struct VkDescriptorSet_T {
  /// Both are cut to fit the set.
  std::span<nirvana::exec::Descriptor> range(uint32_t binding, uint32_t element, uint32_t count);
  std::span<std::byte> inline_range(uint32_t binding, uint32_t offset, uint32_t size);

  std::shared_ptr<const nirvana::driver::SetLayout> layout;
  std::vector<nirvana::exec::Descriptor> descriptors;
  std::vector<std::byte> inline_bytes;
};

struct VkPipelineLayout_T {
  explicit VkPipelineLayout_T(const VkPipelineLayoutCreateInfo& info);

  std::vector<std::shared_ptr<const nirvana::driver::SetLayout>> sets;
};
