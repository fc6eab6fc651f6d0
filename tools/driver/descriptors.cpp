#include "driver/descriptors.h"

#include <cstring>

#include "driver/capabilities.h"
#include "driver/entry_points.h"
#include "driver/pool.h"
#include "driver/resources.h"

struct VkDescriptorPool_T : nirvana::driver::Pool<VkDescriptorSet_T> {};

struct VkDescriptorUpdateTemplate_T {
  explicit VkDescriptorUpdateTemplate_T(const VkDescriptorUpdateTemplateCreateInfo& info)
      : entries(info.pDescriptorUpdateEntries,
                info.pDescriptorUpdateEntries + info.descriptorUpdateEntryCount) {}

  std::vector<VkDescriptorUpdateTemplateEntry> entries;
};

VkPipelineLayout_T::VkPipelineLayout_T(const VkPipelineLayoutCreateInfo& info) {
  for (VkDescriptorSetLayout set : std::span(info.pSetLayouts, info.setLayoutCount)) {
    sets.push_back(set->shared);
  }
}

std::span<nirvana::exec::Descriptor> VkDescriptorSet_T::range(uint32_t binding, uint32_t element,
                                                              uint32_t count) {
  const nirvana::driver::SetLayout::Binding* found = layout->find(binding);
  if (!found || found->is_inline) return {};
  const size_t first = std::min(size_t{found->first} + element, descriptors.size());
  return std::span(descriptors).subspan(first, std::min<size_t>(count, descriptors.size() - first));
}

std::span<std::byte> VkDescriptorSet_T::inline_range(uint32_t binding, uint32_t offset,
                                                     uint32_t size) {
  const nirvana::driver::SetLayout::Binding* found = layout->find(binding);
  if (!found || !found->is_inline) return {};
  return nirvana::driver::part_of(inline_bytes, size_t{found->first} + offset, size);
}

namespace nirvana::driver {
namespace {

constexpr VkDescriptorType kInlineBlock = VK_DESCRIPTOR_TYPE_INLINE_UNIFORM_BLOCK;

bool is_variable(const VkDescriptorSetLayoutCreateInfo& info, uint32_t index) {
  const auto* flags = find_in_chain<const VkDescriptorSetLayoutBindingFlagsCreateInfo>(
      info.pNext, VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO);
  return flags && index < flags->bindingCount &&
         flags->pBindingFlags[index] & VK_DESCRIPTOR_BINDING_VARIABLE_DESCRIPTOR_COUNT_BIT;
}

SetLayout::Binding describe(const VkDescriptorSetLayoutBinding& info) {
  SetLayout::Binding binding = {.is_inline = info.descriptorType == kInlineBlock,
                                .count = info.descriptorCount};
  const VkDescriptorType type = info.descriptorType;
  if (type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC ||
      type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC) {
    binding.first_dynamic = 0;
  }
  if (type <= VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER && info.pImmutableSamplers) {
    for (VkSampler sampler : std::span(info.pImmutableSamplers, binding.count)) {
      binding.immutable_samplers.push_back(*sampler);
    }
  }
  return binding;
}

void get_layout_support(VkDevice /*device*/, const VkDescriptorSetLayoutCreateInfo* info,
                        VkDescriptorSetLayoutSupport* support) {
  uint64_t total = 0;
  const VkDescriptorSetLayoutBinding* variable = nullptr;
  for (uint32_t i = 0; i < info->bindingCount; ++i) {
    const VkDescriptorSetLayoutBinding& binding = info->pBindings[i];
    total += binding.descriptorType == kInlineBlock ? 1 : binding.descriptorCount;
    if (is_variable(*info, i)) variable = &binding;
  }
  support->supported = total <= kMaxSetDescriptors;
  uint64_t room = 0;
  if (variable && support->supported) {
    room = variable->descriptorType == kInlineBlock
               ? kMaxInlineBlockBytes
               : kMaxSetDescriptors - total + variable->descriptorCount;
  }
  answer_in_chain(
      support->pNext,
      VkDescriptorSetVariableDescriptorCountLayoutSupport{
          .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_VARIABLE_DESCRIPTOR_COUNT_LAYOUT_SUPPORT,
          .maxVariableDescriptorCount = static_cast<uint32_t>(room)});
}

VkResult allocate_sets(VkDevice device, const VkDescriptorSetAllocateInfo* info,
                       VkDescriptorSet* sets) {
  const auto* counts = find_in_chain<const VkDescriptorSetVariableDescriptorCountAllocateInfo>(
      info->pNext, VK_STRUCTURE_TYPE_DESCRIPTOR_SET_VARIABLE_DESCRIPTOR_COUNT_ALLOCATE_INFO);
  return info->descriptorPool->allocate(device, {sets, info->descriptorSetCount}, [&](size_t i) {
    auto set = std::make_unique<VkDescriptorSet_T>();
    const SetLayout& layout = *(set->layout = info->pSetLayouts[i]->shared);
    const uint32_t chosen =
        counts && i < counts->descriptorSetCount ? counts->pDescriptorCounts[i] : 0;
    size_t descriptors = layout.descriptor_count;
    size_t bytes = layout.inline_bytes;
    if (layout.has_variable_count) {
      const SetLayout::Binding& last = layout.bindings.rbegin()->second;
      (last.is_inline ? bytes : descriptors) = last.first + std::min(chosen, last.count);
    }
    set->descriptors.resize(descriptors);
    set->inline_bytes.resize(bytes);
    return set;
  });
}

VkResult free_sets(VkDevice /*device*/, VkDescriptorPool pool, uint32_t count,
                   const VkDescriptorSet* sets) {
  pool->free({sets, count});
  return VK_SUCCESS;
}

VkResult reset_pool(VkDevice /*device*/, VkDescriptorPool pool,
                    VkDescriptorPoolResetFlags /*flags*/) {
  pool->free_all();
  return VK_SUCCESS;
}

/// The arrays of a VkWriteDescriptorSet, of which the descriptors' type picks one.
struct Sources {
  const void* images;
  const void* buffers;
  const void* views;
  const void* inline_bytes;
  /// From one element to the next, unless they are packed.
  std::optional<size_t> stride;

  template <typename T>
  T element(const void* array, size_t i) const {
    T value;
    // NOLINTNEXTLINE(bugprone-sizeof-expression, bugprone-multi-level-implicit-pointer-conversion)
    std::memcpy(&value, static_cast<const char*>(array) + i * stride.value_or(sizeof(T)),
                sizeof(T));
    return value;
  }

  exec::Descriptor descriptor(VkDescriptorType type, size_t i) const {
    switch (type) {
      case VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER:
      case VK_DESCRIPTOR_TYPE_STORAGE_BUFFER:
      case VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC:
      case VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC: {
        const auto [buffer, offset, range] = element<VkDescriptorBufferInfo>(buffers, i);
        // Vulkan forbids a null here, but programs such as VkFFT write one.
        if (!buffer) return {};
        return {.buffer = part_of(buffer->memory, offset, range)};
      }
      case VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER:
      case VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER:
        return {.image = element<VkBufferView>(views, i)};
      default: {
        // A handle that the type does not use may hold anything.
        const auto info = element<VkDescriptorImageInfo>(images, i);
        return {
            .image = type == VK_DESCRIPTOR_TYPE_SAMPLER ? nullptr : info.imageView,
            .sampler = type <= VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER ? info.sampler : nullptr};
      }
    }
  }
};

/// Takes a VkWriteDescriptorSet or an entry of a template.
template <typename Write>
void write_descriptors(VkDescriptorSet set, const Write& write, const Sources& sources) {
  if (write.descriptorType == kInlineBlock) {
    const auto bytes =
        set->inline_range(write.dstBinding, write.dstArrayElement, write.descriptorCount);
    std::copy_n(static_cast<const std::byte*>(sources.inline_bytes), bytes.size(), bytes.begin());
    return;
  }
  const auto targets = set->range(write.dstBinding, write.dstArrayElement, write.descriptorCount);
  for (size_t i = 0; i < targets.size(); ++i) {
    targets[i] = sources.descriptor(write.descriptorType, i);
  }
}

void update_sets(VkDevice /*device*/, uint32_t write_count, const VkWriteDescriptorSet* writes,
                 uint32_t copy_count, const VkCopyDescriptorSet* copies) {
  for (const VkWriteDescriptorSet& write : std::span(writes, write_count)) {
    const auto* block = find_in_chain<const VkWriteDescriptorSetInlineUniformBlock>(
        write.pNext, VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_INLINE_UNIFORM_BLOCK);
    write_descriptors(
        write.dstSet, write,
        {write.pImageInfo, write.pBufferInfo, static_cast<const void*>(write.pTexelBufferView),
         block ? block->pData : nullptr});
  }
  for (const VkCopyDescriptorSet& copy : std::span(copies, copy_count)) {
    const auto copy_with = [&](auto range) {
      const auto from =
          (copy.srcSet->*range)(copy.srcBinding, copy.srcArrayElement, copy.descriptorCount);
      const auto to =
          (copy.dstSet->*range)(copy.dstBinding, copy.dstArrayElement, copy.descriptorCount);
      std::copy_n(from.begin(), std::min(from.size(), to.size()), to.begin());
    };
    // One of the two is empty.
    copy_with(&VkDescriptorSet_T::range);
    copy_with(&VkDescriptorSet_T::inline_range);
  }
}

void update_by_template(VkDevice /*device*/, VkDescriptorSet set, VkDescriptorUpdateTemplate update,
                        const void* data) {
  for (const VkDescriptorUpdateTemplateEntry& entry : update->entries) {
    const char* first = static_cast<const char*>(data) + entry.offset;
    write_descriptors(set, entry, {first, first, first, first, entry.stride});
  }
}

}  // namespace

SetLayout::SetLayout(const VkDescriptorSetLayoutCreateInfo& info) {
  for (uint32_t i = 0; i < info.bindingCount; ++i) {
    bindings[info.pBindings[i].binding] = describe(info.pBindings[i]);
    has_variable_count |= is_variable(info, i);
  }
  for (auto& [number, binding] : bindings) {
    uint32_t& total = binding.is_inline ? inline_bytes : descriptor_count;
    binding.first = total;
    total += binding.count;
    if (!binding.first_dynamic) continue;
    binding.first_dynamic = dynamic_count;
    dynamic_count += binding.count;
  }
}

const SetLayout::Binding* SetLayout::find(uint32_t number) const {
  const auto found = bindings.find(number);
  return found == bindings.end() ? nullptr : &found->second;
}

void BoundSet::append_binding(uint32_t number, uint32_t count,
                              std::vector<exec::Descriptor>& table) const {
  const SetLayout::Binding* binding = set ? set->layout->find(number) : nullptr;
  if (!binding) return;
  if (binding->is_inline) return table.push_back({set->inline_range(number, 0, binding->count)});
  const auto stored = set->range(number, 0, std::min(count, binding->count));
  for (size_t i = 0; i < stored.size(); ++i) {
    exec::Descriptor& descriptor = table.emplace_back(stored[i]);
    if (!binding->immutable_samplers.empty()) descriptor.sampler = &binding->immutable_samplers[i];
    if (binding->first_dynamic && !descriptor.buffer.empty()) {
      descriptor.buffer = {descriptor.buffer.data() + dynamic_offsets[*binding->first_dynamic + i],
                           descriptor.buffer.size()};
    }
  }
}

EntryPoints descriptor_entry_points() {
  constexpr std::string_view kTemplates = "VK_KHR_descriptor_update_template";
  static const EntryPoint kTable[] = {
      NIRVANA_COMMAND(vkCreateDescriptorSetLayout, create),
      NIRVANA_COMMAND(vkDestroyDescriptorSetLayout, destroy),
      NIRVANA_COMMAND(vkGetDescriptorSetLayoutSupport, get_layout_support, "VK_KHR_maintenance3"),
      NIRVANA_COMMAND(vkCreatePipelineLayout, create),
      NIRVANA_COMMAND(vkDestroyPipelineLayout, destroy),
      NIRVANA_COMMAND(vkCreateDescriptorPool, create),
      NIRVANA_COMMAND(vkDestroyDescriptorPool, destroy),
      NIRVANA_COMMAND(vkResetDescriptorPool, reset_pool),
      NIRVANA_COMMAND(vkAllocateDescriptorSets, allocate_sets),
      NIRVANA_COMMAND(vkFreeDescriptorSets, free_sets),
      NIRVANA_COMMAND(vkUpdateDescriptorSets, update_sets),
      NIRVANA_COMMAND(vkCreateDescriptorUpdateTemplate, create, kTemplates),
      NIRVANA_COMMAND(vkDestroyDescriptorUpdateTemplate, destroy, kTemplates),
      NIRVANA_COMMAND(vkUpdateDescriptorSetWithTemplate, update_by_template, kTemplates),
  };
  return kTable;
}

}  // namespace nirvana::driver
