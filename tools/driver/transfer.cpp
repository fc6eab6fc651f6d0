// The commands that copy, fill and clear.

#include "driver/command_buffer.h"
#include "driver/entry_points.h"
#include "driver/resources.h"

namespace nirvana::driver {
namespace {

using Bytes = std::span<std::byte>;

void copy_bytes(Bytes to, std::span<const std::byte> from) {
  std::copy_n(from.begin(), std::min(to.size(), from.size()), to.begin());
}

/// Leaves a rest that is shorter than the pattern as it is.
void repeat(Bytes to, std::span<const std::byte> pattern) {
  to = to.first(to.size() - to.size() % pattern.size());
  copy_bytes(to, pattern);
  for (size_t done = pattern.size(); done < to.size(); done *= 2) {
    copy_bytes(to.subspan(done), to.first(done));
  }
}

// Each copy has two forms of its regions, whose members have the same names.

template <typename Region>
void copy_buffer(VkCommandBuffer buffer, VkBuffer from, VkBuffer to, uint32_t count,
                 const Region* regions) {
  buffer->record([=, kept = keep(regions, count)] {
    for (const Region& region : kept) {
      copy_bytes(part_of(to->memory, region.dstOffset),
                 part_of(from->memory, region.srcOffset, region.size));
    }
  });
}

void update_buffer(VkCommandBuffer buffer, VkBuffer to, VkDeviceSize offset, VkDeviceSize size,
                   const void* data) {
  buffer->record([=, kept = keep(static_cast<const std::byte*>(data), size)] {
    copy_bytes(part_of(to->memory, offset), kept);
  });
}

void fill_buffer(VkCommandBuffer buffer, VkBuffer to, VkDeviceSize offset, VkDeviceSize size,
                 uint32_t word) {
  buffer->record(
      [=] { repeat(part_of(to->memory, offset, size), std::as_bytes(std::span(&word, 1))); });
}

/// Where a box of texels starts. Its third axis is slices or layers, whichever the image has.
struct Corner {
  exec::ImageView image;
  VkOffset3D offset{};

  /// Empty outside the image.
  Bytes row(uint32_t y, uint32_t z, uint32_t width) const {
    const std::byte* first = image.address(
        {offset.x, offset.y + static_cast<int32_t>(y), offset.z + static_cast<int32_t>(z)});
    if (!first) return {};
    return part_of(image.memory, first - image.memory.data(), size_t{width} * image.format->size);
  }
};

Corner corner_in(VkImage image, const VkImageSubresourceLayers& part, VkOffset3D offset) {
  return {image->view({part.aspectMask, part.mipLevel, 1, part.baseArrayLayer, part.layerCount}),
          offset};
}

/// The corner's view has the layers of the copy, with VK_REMAINING_ARRAY_LAYERS worked out.
VkExtent3D with_layers(VkExtent3D extent, const Corner& corner) {
  return {extent.width, extent.height, std::max(extent.depth, corner.image.layers)};
}

void record_copy(VkCommandBuffer buffer, const Corner& to, const Corner& from, VkExtent3D extent) {
  buffer->record([=] {
    for (uint32_t z = 0; z < extent.depth; ++z) {
      for (uint32_t y = 0; y < extent.height; ++y) {
        copy_bytes(to.row(y, z, extent.width), from.row(y, z, extent.width));
      }
    }
  });
}

template <typename Region>
void copy_image(VkCommandBuffer buffer, VkImage from, VkImageLayout /*from_layout*/, VkImage to,
                VkImageLayout /*to_layout*/, uint32_t count, const Region* regions) {
  for (const Region& region : std::span(regions, count)) {
    const Corner source = corner_in(from, region.srcSubresource, region.srcOffset);
    record_copy(buffer, corner_in(to, region.dstSubresource, region.dstOffset), source,
                with_layers(region.extent, source));
  }
}

/// The two sides of a copy between a buffer and an image.
struct BufferImageBox {
  template <typename Region>
  BufferImageBox(VkBuffer buffer, VkImage image, const Region& region)
      : in_image(corner_in(image, region.imageSubresource, region.imageOffset)),
        extent(with_layers(region.imageExtent, in_image)),
        in_buffer{{.format = image->format,
                   .memory = part_of(buffer->memory, region.bufferOffset),
                   .width = std::max(region.bufferRowLength, extent.width),
                   .height = std::max(region.bufferImageHeight, extent.height),
                   .depth = extent.depth}} {}

  Corner in_image;
  VkExtent3D extent;
  Corner in_buffer;
};

template <typename Region>
void copy_buffer_to_image(VkCommandBuffer buffer, VkBuffer from, VkImage to,
                          VkImageLayout /*layout*/, uint32_t count, const Region* regions) {
  for (const Region& region : std::span(regions, count)) {
    const BufferImageBox box(from, to, region);
    record_copy(buffer, box.in_image, box.in_buffer, box.extent);
  }
}

template <typename Region>
void copy_image_to_buffer(VkCommandBuffer buffer, VkImage from, VkImageLayout /*layout*/,
                          VkBuffer to, uint32_t count, const Region* regions) {
  for (const Region& region : std::span(regions, count)) {
    const BufferImageBox box(to, from, region);
    record_copy(buffer, box.in_buffer, box.in_image, box.extent);
  }
}

void copy2(VkCommandBuffer buffer, const VkCopyBufferInfo2* info) {
  copy_buffer(buffer, info->srcBuffer, info->dstBuffer, info->regionCount, info->pRegions);
}

void copy2(VkCommandBuffer buffer, const VkCopyImageInfo2* info) {
  copy_image(buffer, info->srcImage, info->srcImageLayout, info->dstImage, info->dstImageLayout,
             info->regionCount, info->pRegions);
}

void copy2(VkCommandBuffer buffer, const VkCopyBufferToImageInfo2* info) {
  copy_buffer_to_image(buffer, info->srcBuffer, info->dstImage, info->dstImageLayout,
                       info->regionCount, info->pRegions);
}

void copy2(VkCommandBuffer buffer, const VkCopyImageToBufferInfo2* info) {
  copy_image_to_buffer(buffer, info->srcImage, info->srcImageLayout, info->dstBuffer,
                       info->regionCount, info->pRegions);
}

void clear_image(VkCommandBuffer buffer, VkImage image, VkImageLayout /*layout*/,
                 const VkClearColorValue* color, uint32_t count,
                 const VkImageSubresourceRange* ranges) {
  std::vector<std::byte> texel(image->format->size);
  const auto [red, green, blue, alpha] = color->uint32;
  encode_texel(*image->format, {red, green, blue, alpha}, texel.data());
  buffer->record([=, kept = keep(ranges, count)] {
    for (const VkImageSubresourceRange& range : kept) {
      const exec::ImageView view = image->view(range);
      for (uint32_t level = 0; level < view.levels; ++level) {
        const auto [columns, rows, slices] = view.extent(level);
        // Within a level the rows have no gaps, so all of them count as one.
        repeat(Corner{view.from_level(level)}.row(0, 0, columns * rows * slices * view.layers),
               texel);
      }
    }
  });
}

}  // namespace

EntryPoints transfer_entry_points() {
  constexpr std::string_view kSecond = "VK_KHR_copy_commands2";
  static const EntryPoint kTable[] = {
      NIRVANA_COMMAND(vkCmdCopyBuffer, copy_buffer),
      NIRVANA_COMMAND(vkCmdUpdateBuffer, update_buffer),
      NIRVANA_COMMAND(vkCmdFillBuffer, fill_buffer),
      NIRVANA_COMMAND(vkCmdCopyImage, copy_image),
      NIRVANA_COMMAND(vkCmdCopyBufferToImage, copy_buffer_to_image),
      NIRVANA_COMMAND(vkCmdCopyImageToBuffer, copy_image_to_buffer),
      NIRVANA_COMMAND(vkCmdClearColorImage, clear_image),
      NIRVANA_COMMAND(vkCmdCopyBuffer2, copy2, kSecond),
      NIRVANA_COMMAND(vkCmdCopyImage2, copy2, kSecond),
      NIRVANA_COMMAND(vkCmdCopyBufferToImage2, copy2, kSecond),
      NIRVANA_COMMAND(vkCmdCopyImageToBuffer2, copy2, kSecond),
  };
  return kTable;
}

}  // namespace nirvana::driver
