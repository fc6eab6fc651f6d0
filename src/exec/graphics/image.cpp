#include "exec/graphics/image.h"

#include <algorithm>
#include <tuple>

namespace nirvana::exec {

std::array<uint32_t, 3> ImageView::extent(uint32_t level) const {
  const auto shrink = [&](uint32_t size) { return level < 32 ? std::max(size >> level, 1U) : 1U; };
  if (level == 0) return {width, height, depth};
  return {shrink(width), shrink(height), shrink(depth)};
}

size_t ImageView::level_offset(uint32_t level) const {
  size_t texels = 0;
  for (uint32_t earlier = 0; earlier < level; ++earlier) {
    const auto [columns, rows, slices] = extent(earlier);
    texels += size_t{columns} * rows * slices * (layers_before + layers + layers_after);
  }
  return texels * format->size;
}

ImageView ImageView::from_level(uint32_t level) const {
  level = std::min(level, levels - 1);
  ImageView rest = *this;
  rest.memory = memory.subspan(std::min(level_offset(level), memory.size()));
  std::tie(rest.width, rest.height, rest.depth) = std::tuple_cat(extent(level));
  rest.levels -= level;
  return rest;
}

std::byte* ImageView::address(const TexelPosition& position, uint32_t level) const {
  if (level >= levels) return nullptr;
  const auto [columns, rows, slices] = extent(level);
  const auto x = static_cast<uint32_t>(position[0]);
  const auto y = static_cast<uint32_t>(position[1]);
  const auto z = static_cast<uint32_t>(position[2]);
  if (x >= columns || y >= rows || z >= slices * layers) return nullptr;
  const size_t slice = size_t{z} + layers_before;
  const size_t offset = level_offset(level) + ((slice * rows + y) * columns + x) * format->size;
  return offset + format->size <= memory.size() ? &memory[offset] : nullptr;
}

Texel ImageView::load(const TexelPosition& position, uint32_t level) const {
  static constexpr std::array<std::byte, sizeof(Texel)> kZeroBits{};
  const std::byte* texel = address(position, level);
  Texel value = decode_texel(*format, texel ? texel : kZeroBits.data());
  if (format->has_stencil) value[1] = 0;  // A shader sees the depth aspect alone.
  return swizzled(value);
}

Texel ImageView::swizzled(const Texel& texel) const {
  if (swizzle == std::array<ComponentSource, 4>{}) return texel;
  const uint64_t one = default_texel(*format)[3];
  Texel result;
  for (size_t i = 0; i < result.size(); ++i) {
    const uint64_t choices[] = {texel[i], 0, one, texel[0], texel[1], texel[2], texel[3]};
    result[i] = choices[static_cast<size_t>(swizzle[i])];
  }
  return result;
}

void ImageView::store(const TexelPosition& position, const Texel& texel, uint32_t level) const {
  if (std::byte* target = address(position, level)) encode_texel(*format, texel, target);
}

bool compare(CompareOp op, float reference, float stored) {
  switch (op) {
    case CompareOp::never: return false;
    case CompareOp::less: return reference < stored;
    case CompareOp::equal: return reference == stored;
    case CompareOp::less_or_equal: return reference <= stored;
    case CompareOp::greater: return reference > stored;
    case CompareOp::not_equal: return reference != stored;
    case CompareOp::greater_or_equal: return reference >= stored;
    case CompareOp::always: break;
  }
  return true;
}

}  // namespace nirvana::exec
