#include "exec/graphics/image_lane.h"

#include <algorithm>

#include "exec/graphics/texel_words.h"
#include "util/error.h"

namespace nirvana::exec {

SourceSlot add_source(Compiler& compiler, Regs& sources, const Def* value) {
  if (!value) return {};
  const SourceSlot slot = {static_cast<uint32_t>(sources.size()), value->shape()};
  append(sources, compiler.words(value));
  return slot;
}

ImageShape ImageShape::of(ImageDim dim, bool is_array) {
  if (dim == ImageDim::ms || dim == ImageDim::subpass_ms) {
    fail(ErrorKind::unsupported, "multisampling");
  }
  if (dim == ImageDim::subpass) fail(ErrorKind::unsupported, "input attachments");
  if (dim == ImageDim::d3 && is_array) fail(ErrorKind::unsupported, "arrayed 3D images");
  return {dim, is_array};
}

uint64_t ImageLane::bits(SourceSlot slot, unsigned component) const {
  if (component >= slot.shape.components) return 0;
  return batch_.read(step_, slot.first + component * words_for(slot.shape.bits), slot.shape.bits,
                     lane_);
}

int32_t ImageLane::integer(SourceSlot slot, unsigned component) const {
  if (!slot.is_present()) return 0;
  return static_cast<int32_t>(std::clamp<int64_t>(
      sign_extend(bits(slot, component), slot.shape.bits), INT32_MIN, INT32_MAX));
}

float ImageLane::real(SourceSlot slot, unsigned component) const {
  if (slot.shape.bits < 16) return 0;
  return static_cast<float>(float_from_bits(bits(slot, component), slot.shape.bits));
}

const Descriptor& ImageLane::descriptor(SourceSlot slot) const {
  return batch_.descriptor(batch_.source(step_, slot.first)[lane_]);
}

TexelPosition ImageLane::position(SourceSlot coordinate, ImageShape shape) const {
  TexelPosition position{};
  for (unsigned i = 0; i < shape.dimensions(); ++i) position[i] = integer(coordinate, i);
  if (shape.is_array || shape.dim == ImageDim::cube) {
    position[2] = integer(coordinate, shape.dimensions());
  }
  return position;
}

std::byte* ImageLane::address(const ImageView* image, const TexelPosition& position,
                              uint32_t level) const {
  std::byte* texel = image ? image->address(position, level) : nullptr;
  if (!texel && batch_.checker && !batch_.helpers.contains(lane_)) {
    batch_.report(step_, FindingKind::out_of_bounds, lane_,
                  image ? format("the image has no texel ({}, {}, {}) at level {}", position[0],
                                 position[1], position[2], level)
                        : "no image is bound");
  }
  return texel;
}

Texel ImageLane::load(const ImageView* image, const TexelPosition& position, uint32_t level) const {
  if (batch_.checker) address(image, position, level);
  return image ? image->load(position, level) : Texel{};
}

void ImageLane::set_result(const Texel& texel, unsigned components, AluType type) const {
  const uint32_t words = std::min(components, 4U) * words_for(bits_of(type));
  const bool is_float = unsized(type) == AluType::float_;
  for (uint32_t i = 0; i < step_.result_count; ++i) {
    batch_.result(step_, i)[lane_] = i < words ? texel_word(texel, i, bits_of(type), is_float) : 0;
  }
}

Texel image_size(const ImageView* image, ImageShape shape, uint32_t level) {
  Texel size{};
  if (!image || level >= image->levels) return size;
  std::copy_n(image->extent(level).begin(), shape.dimensions(), size.begin());
  if (shape.is_array)
    size[shape.dimensions()] = image->layers / (shape.dim == ImageDim::cube ? 6 : 1);
  return size;
}

}  // namespace nirvana::exec
