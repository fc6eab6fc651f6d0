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

/* Gives the driver's index for the first descriptor of a binding, or returns false if the layout
 * has no such binding. The binding's other descriptors have the indices that follow. */
typedef bool (*nirvana_vk_find_binding)(void* layout, uint32_t set, uint32_t binding,
                                        uint32_t* first_index);

/* Replaces sets and bindings by the driver's indices. It calls `find` once for each binding that
 * the code refers to, in order of set and binding. If one is missing, it changes nothing. */
NIRVANA_API nirvana_status nirvana_vk_apply_layout(nirvana_shader* shader,
                                                   nirvana_vk_find_binding find, void* layout,
                                                   nirvana_error** error);

#ifdef __cplusplus
}
#endif

#endif
