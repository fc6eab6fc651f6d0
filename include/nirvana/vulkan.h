/* From Vulkan's structures to NIR, for drivers. */
#ifndef NIRVANA_VULKAN_H
#define NIRVANA_VULKAN_H

#include <vulkan/vulkan_core.h>

#include "nirvana/nirvana.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Like nirvana_translate(), with the stage, the entry point, the specialization and the required
 * subgroup size of `stage`. They take precedence over those in `options`, which may be NULL.
 * `words` is the code of stage->module. If it is NULL, the code is that of the
 * VkShaderModuleCreateInfo in the stage's chain. */
NIRVANA_API nirvana_status nirvana_vk_translate(const VkPipelineShaderStageCreateInfo* stage,
                                                const uint32_t* words, size_t word_count,
                                                const nirvana_options* options,
                                                nirvana_shader** shader, nirvana_error** error);

/* A binding that the shader's code refers to. Later releases may add fields to this struct and the
 * next. */
typedef struct nirvana_vk_binding {
  uint32_t set;
  uint32_t binding;
  /* The type that the shader declares. It cannot tell a dynamic buffer or an inline block from a
   * plain buffer. Variables of different types at one binding give VK_DESCRIPTOR_TYPE_MUTABLE_EXT.
   */
  VkDescriptorType type;
  /* The descriptors that the shader declares, or 0 for an array without a size. */
  uint32_t count;
} nirvana_vk_binding;

#define NIRVANA_VK_NO_INDEX UINT32_MAX

/* Where the driver keeps a binding's descriptors. The callback gets it filled with the defaults. */
typedef struct nirvana_vk_placement {
  /* Element n has the index first_index + n * stride. So an index may be an offset in bytes. The
   * default stride is 1. */
  uint32_t first_index;
  uint32_t stride;
  /* The same for a sampler, or for the sampler of a combined image. With NIRVANA_VK_NO_INDEX, the
   * default, a sampler has the index above. */
  uint32_t first_sampler_index;
  uint32_t sampler_stride;
  /* For a dynamic buffer, element n has the dynamic offset with the index first_dynamic_offset + n.
   * The default is NIRVANA_VK_NO_INDEX. Each source that may name a dynamic buffer gets one more
   * component, which holds that index or NIRVANA_VK_NO_INDEX. */
  uint32_t first_dynamic_offset;
} nirvana_vk_placement;

/* Returns false if the layout has no such binding. */
typedef bool (*nirvana_vk_place_binding)(void* layout, const nirvana_vk_binding* binding,
                                         nirvana_vk_placement* placement);

/* Replaces sets and bindings by the driver's indices. It calls `place` once for each binding that
 * the code refers to, in order of set and binding. If one is missing, it changes nothing. If any
 * placement differs from the defaults in more than first_index, it also lowers the derefs of
 * buffers whose address format is index_offset32. */
NIRVANA_API nirvana_status nirvana_vk_place_bindings(nirvana_shader* shader,
                                                     nirvana_vk_place_binding place, void* layout,
                                                     nirvana_error** error);

/* Gives the driver's index for the first descriptor of a binding, or returns false if the layout
 * has no such binding. The binding's other descriptors have the indices that follow. */
typedef bool (*nirvana_vk_find_binding)(void* layout, uint32_t set, uint32_t binding,
                                        uint32_t* first_index);

/* Like nirvana_vk_place_bindings(), for a driver that needs only first_index. */
NIRVANA_API nirvana_status nirvana_vk_apply_layout(nirvana_shader* shader,
                                                   nirvana_vk_find_binding find, void* layout,
                                                   nirvana_error** error);

#ifdef __cplusplus
}
#endif

#endif
