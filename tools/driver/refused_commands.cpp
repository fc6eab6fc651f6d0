// The commands for graphics that the driver lacks. No queue offers them, and a program that tries
// is told.

#include "driver/command_buffer.h"
#include "driver/device.h"
#include "driver/entry_points.h"
#include "driver/instance.h"

namespace nirvana::driver {
namespace {

template <typename... Arguments>
void refuse(VkCommandBuffer buffer, Arguments... /*arguments*/) {
  buffer->device->instance->report_error("unsupported: a command that needs a graphics queue");
  fail_recording(buffer, VK_ERROR_UNKNOWN);
}

void refuse_index_buffer(VkCommandBuffer buffer, VkBuffer /*indices*/, VkDeviceSize /*offset*/,
                         VkDeviceSize /*size*/, VkIndexType /*type*/) {
  refuse(buffer);
}

}  // namespace

EntryPoints refused_entry_points() {
  static const EntryPoint kTable[] = {
      NIRVANA_LATER_COMMAND(vkCmdBindIndexBuffer2KHR, refuse_index_buffer, "VK_KHR_maintenance5"),
      NIRVANA_COMMAND(vkCmdBeginQuery, refuse),
      NIRVANA_COMMAND(vkCmdBeginRendering, refuse),
      NIRVANA_COMMAND(vkCmdBindIndexBuffer, refuse),
      NIRVANA_COMMAND(vkCmdBindVertexBuffers2, refuse),
      NIRVANA_COMMAND(vkCmdBlitImage, refuse),
      NIRVANA_COMMAND(vkCmdBlitImage2, refuse, "VK_KHR_copy_commands2"),
      NIRVANA_COMMAND(vkCmdClearDepthStencilImage, refuse),
      NIRVANA_COMMAND(vkCmdDrawIndexed, refuse),
      NIRVANA_COMMAND(vkCmdDrawIndexedIndirect, refuse),
      NIRVANA_COMMAND(vkCmdDrawIndexedIndirectCount, refuse),
      NIRVANA_COMMAND(vkCmdDrawIndirect, refuse),
      NIRVANA_COMMAND(vkCmdDrawIndirectCount, refuse),
      NIRVANA_COMMAND(vkCmdEndQuery, refuse),
      NIRVANA_COMMAND(vkCmdEndRendering, refuse),
      NIRVANA_COMMAND(vkCmdNextSubpass, refuse),
      NIRVANA_COMMAND(vkCmdNextSubpass2, refuse),
      NIRVANA_COMMAND(vkCmdResolveImage, refuse),
      NIRVANA_COMMAND(vkCmdResolveImage2, refuse, "VK_KHR_copy_commands2"),
      NIRVANA_COMMAND(vkCmdSetBlendConstants, refuse),
      NIRVANA_COMMAND(vkCmdSetCullMode, refuse),
      NIRVANA_COMMAND(vkCmdSetDepthBias, refuse),
      NIRVANA_COMMAND(vkCmdSetDepthBiasEnable, refuse),
      NIRVANA_COMMAND(vkCmdSetDepthBounds, refuse),
      NIRVANA_COMMAND(vkCmdSetDepthBoundsTestEnable, refuse),
      NIRVANA_COMMAND(vkCmdSetDepthCompareOp, refuse),
      NIRVANA_COMMAND(vkCmdSetDepthTestEnable, refuse),
      NIRVANA_COMMAND(vkCmdSetDepthWriteEnable, refuse),
      NIRVANA_COMMAND(vkCmdSetFrontFace, refuse),
      NIRVANA_COMMAND(vkCmdSetLineWidth, refuse),
      NIRVANA_COMMAND(vkCmdSetPrimitiveRestartEnable, refuse),
      NIRVANA_COMMAND(vkCmdSetPrimitiveTopology, refuse),
      NIRVANA_COMMAND(vkCmdSetRasterizerDiscardEnable, refuse),
      NIRVANA_COMMAND(vkCmdSetScissor, refuse),
      NIRVANA_COMMAND(vkCmdSetScissorWithCount, refuse),
      NIRVANA_COMMAND(vkCmdSetStencilCompareMask, refuse),
      NIRVANA_COMMAND(vkCmdSetStencilOp, refuse),
      NIRVANA_COMMAND(vkCmdSetStencilReference, refuse),
      NIRVANA_COMMAND(vkCmdSetStencilTestEnable, refuse),
      NIRVANA_COMMAND(vkCmdSetStencilWriteMask, refuse),
      NIRVANA_COMMAND(vkCmdSetViewport, refuse),
      NIRVANA_COMMAND(vkCmdSetViewportWithCount, refuse),
  };
  return kTable;
}

}  // namespace nirvana::driver
