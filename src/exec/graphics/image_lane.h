// What the steps of texture instructions and of image intrinsics share.
#pragma once

#include "exec/batch.h"
#include "exec/compiler.h"
#include "exec/graphics/image.h"

namespace nirvana::exec {

/// Where a value lies among a step's sources. One that is absent has no components.
struct SourceSlot {
  uint32_t first = 0;
  Shape shape;

  bool is_present() const { return shape.components != 0; }
};

/// Appends the value, which may be null, to the sources of a step to be.
SourceSlot add_source(Compiler& compiler, Regs& sources, const Def* value);

/// An image as the instruction sees it.
struct ImageShape {
  /// Refuses the kinds of image that the executor does not have.
  static ImageShape of(ImageDim dim, bool is_array);

  /// The sides of one layer, or of a volume.
  unsigned dimensions() const { return dim == ImageDim::cube ? 2 : coordinate_count(dim); }

  ImageDim dim;
  bool is_array;
};

/// One lane of a running step.
class ImageLane {
 public:
  ImageLane(Batch& batch, const Step& step, uint32_t lane)
      : batch_(batch), step_(step), lane_(lane) {}

  /// The lane with that position in the same quad.
  ImageLane in_quad(uint32_t position) const { return {batch_, step_, (lane_ & ~3U) | position}; }
  uint32_t quad_position() const { return lane_ & 3; }

  // Components that a source lacks are zero.
  uint64_t bits(SourceSlot slot, unsigned component = 0) const;
  int32_t integer(SourceSlot slot, unsigned component = 0) const;
  float real(SourceSlot slot, unsigned component = 0) const;
  const Descriptor& descriptor(SourceSlot slot) const;
  /// From integer coordinates, in which a layer or a cube's face comes last.
  TexelPosition position(SourceSlot coordinate, ImageShape shape) const;

  /// Like ImageView::address, and a finding if there is none.
  std::byte* address(const ImageView* image, const TexelPosition& position, uint32_t level) const;
  Texel load(const ImageView* image, const TexelPosition& position, uint32_t level) const;
  /// Fills all results. Any past the texel, such as a residency code, are zero.
  void set_result(const Texel& texel, unsigned components, AluType type) const;

 private:
  Batch& batch_;
  const Step& step_;
  uint32_t lane_;
};

/// What a size query gives.
Texel image_size(const ImageView* image, ImageShape shape, uint32_t level);

}  // namespace nirvana::exec
