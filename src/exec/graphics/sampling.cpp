#include "exec/graphics/sampling.h"

#include <algorithm>
#include <cmath>

namespace nirvana::exec {
namespace {

/// Turns NaN into `low`, and bears bounds that are the wrong way round.
float clamp_safely(float value, float low, float high) {
  return std::fmin(std::fmax(value, low), high);
}

int32_t floor_to_index(float value) {
  constexpr float kFarthest = 0x1p30F;
  return static_cast<int32_t>(std::floor(clamp_safely(value, -kFarthest, kFarthest)));
}

int32_t modulo(int32_t value, int32_t divisor) {
  const int32_t remainder = value % divisor;
  return remainder < 0 ? remainder + divisor : remainder;
}

int32_t mirror(int32_t value) { return value >= 0 ? value : -(1 + value); }

/// The result is outside the image only for a border texel.
int32_t wrap(AddressMode mode, int32_t index, int32_t size) {
  switch (mode) {
    case AddressMode::repeat: return modulo(index, size);
    case AddressMode::mirrored_repeat: return size - 1 - mirror(modulo(index, 2 * size) - size);
    case AddressMode::clamp_to_edge: return std::clamp(index, 0, size - 1);
    case AddressMode::mirror_clamp_to_edge: return std::min(mirror(index), size - 1);
    case AddressMode::clamp_to_border: break;
  }
  return index;
}

/// A weighted sum of float texels.
class Blend {
 public:
  void add(const Texel& texel, float weight) {
    if (weight == 0) return;  // An infinite texel that has no say must not make a NaN.
    for (unsigned i = 0; i < 4; ++i) sum_[i] += double{weight} * texel_float(texel[i]);
  }

  Texel result() const {
    Texel texel;
    for (unsigned i = 0; i < 4; ++i) texel[i] = texel_bits(static_cast<float>(sum_[i]));
    return texel;
  }

 private:
  std::array<double, 4> sum_{};
};

/// Carries out a lookup within one mip level.
class LevelReader {
 public:
  LevelReader(const TextureLookup& lookup, uint32_t level)
      : lookup_(lookup), image_(*lookup.image), sampler_(*lookup.sampler), level_(level) {
    Vector3 coordinate = lookup.coordinate;
    const uint32_t layers_per_element = lookup.is_cube ? 6 : 1;
    const auto elements = static_cast<float>(std::max(image_.layers / layers_per_element, 1U));
    const float element = clamp_safely(std::nearbyint(lookup.layer), 0, elements - 1);
    first_layer_ = static_cast<int32_t>(static_cast<uint32_t>(element) * layers_per_element);
    if (lookup.is_cube) {
      const CubeFace face(coordinate);
      face_ = face.index();
      coordinate = face.coordinate();
      for (float& component : coordinate) component = clamp_safely(component, 0, 1);
    }
    const std::array<uint32_t, 3> extent = image_.extent(level);
    for (unsigned i = 0; i < lookup.dimensions; ++i) {
      size_[i] = static_cast<int32_t>(std::max(extent[i], 1U));
      const float scale = sampler_.unnormalized_coordinates ? 1 : static_cast<float>(size_[i]);
      position_[i] = coordinate[i] * scale;
    }
  }

  Texel nearest() const {
    TexelPosition index = index_at(0);
    for (unsigned i = 0; lookup_.is_cube && i < 2; ++i) index[i] = std::min(index[i], size_[i] - 1);
    return read(index);
  }

  Texel linear() const {
    const TexelPosition first = index_at(-0.5F);
    Blend blend;
    for (unsigned corner = 0; corner < 1U << lookup_.dimensions; ++corner) {
      TexelPosition index = first;
      float weight = 1;
      for (unsigned i = 0; i < lookup_.dimensions; ++i) {
        const float from_center = position_[i] - 0.5F;
        const float fraction = clamp_safely(from_center - std::floor(from_center), 0, 1);
        const bool is_second = (corner >> i) & 1;
        index[i] += is_second;
        weight *= is_second ? fraction : 1 - fraction;
      }
      blend.add(read(index), weight);
    }
    return blend.result();
  }

  Texel gather(unsigned component) const {
    const auto [x, y, z] = index_at(-0.5F);
    return {read({x, y + 1, z})[component], read({x + 1, y + 1, z})[component],
            read({x + 1, y, z})[component], read({x, y, z})[component]};
  }

 private:
  TexelPosition index_at(float shift) const {
    constexpr int32_t kLargestOffset = 1 << 20;  // Keeps the sum from overflowing.
    TexelPosition index{};
    for (unsigned i = 0; i < lookup_.dimensions; ++i) {
      index[i] = floor_to_index(position_[i] + shift) +
                 std::clamp(lookup_.offset[i], -kLargestOffset, kLargestOffset);
    }
    return index;
  }

  bool is_outside(const TexelPosition& index, unsigned axis) const {
    return index[axis] < 0 || index[axis] >= size_[axis];
  }

  Texel read(TexelPosition index) const {
    if (lookup_.is_cube) return read_cube(index[0], index[1]);
    for (unsigned i = 0; i < lookup_.dimensions; ++i) {
      index[i] = wrap(sampler_.address_modes[i], index[i], size_[i]);
      if (is_outside(index, i)) return compared(image_.swizzled(border()));
    }
    return load(index);
  }

  /// Cubes ignore the address modes: filtering goes on across the edge.
  Texel read_cube(int32_t x, int32_t y) const {
    const TexelPosition index = {x, y, face_};
    const auto across = [&](int32_t column, int32_t row) {
      return load(cross_cube_edge({column, row, face_}, size_[0]));
    };
    if (!is_outside(index, 0) && !is_outside(index, 1)) return load(index);
    if (!is_outside(index, 0) || !is_outside(index, 1)) return across(x, y);

    // Only three texels meet at a corner, and their mean stands in for the fourth.
    const int32_t inner_x = std::clamp(x, 0, size_[0] - 1);
    const int32_t inner_y = std::clamp(y, 0, size_[1] - 1);
    const Texel inner = load({inner_x, inner_y, face_});
    if (image_.format->is_integer()) return inner;
    Blend mean;
    for (const Texel& texel : {inner, across(x, inner_y), across(inner_x, y)}) {
      mean.add(texel, 1.0F / 3);
    }
    return mean.result();
  }

  Texel load(const TexelPosition& index) const {
    return compared(image_.load({index[0], index[1], index[2] + first_layer_}, level_));
  }

  /// The border colour replaces only the components that the format has.
  Texel border() const {
    Texel texel = default_texel(*image_.format);
    const uint64_t one = texel[3];
    for (const TexelChannel& channel : image_.format->channels()) {
      if (image_.format->has_stencil && channel.component == 1) continue;
      const bool is_one = channel.component == 3
                              ? sampler_.border_color != BorderColor::transparent_black
                              : sampler_.border_color == BorderColor::opaque_white;
      texel[channel.component] = is_one ? one : 0;
    }
    return texel;
  }

  Texel compared(const Texel& texel) const {
    if (!lookup_.reference) return texel;
    const bool is_unorm = image_.format->channel_storage[0].kind == NumberKind::unorm;
    const float reference = is_unorm ? clamp_safely(*lookup_.reference, 0, 1) : *lookup_.reference;
    const bool passes = compare(sampler_.compare_op, reference, texel_float(texel[0]));
    return {texel_bits(passes ? 1 : 0), 0, 0, texel_bits(1)};
  }

  const TextureLookup& lookup_;
  const ImageView& image_;
  const Sampler& sampler_;
  uint32_t level_;
  int32_t first_layer_ = 0;
  int32_t face_ = 0;
  TexelPosition size_{1, 1, 1};
  Vector3 position_{};  ///< In texels.
};

float clamped_lod(const TextureLookup& lookup) {
  const Sampler& sampler = *lookup.sampler;
  return clamp_safely(lookup.lod + sampler.lod_bias, std::fmax(sampler.min_lod, lookup.min_lod),
                      sampler.max_lod);
}

/// Has a fraction only where two levels are blended.
float select_level(const TextureLookup& lookup) {
  const auto last_level = static_cast<float>(lookup.image->levels - 1);
  const float level = clamp_safely(clamped_lod(lookup), 0, last_level);
  const bool blends =
      lookup.sampler->mipmap_filter == Filter::linear && !lookup.image->format->is_integer();
  return blends ? level : std::ceil(level + 0.5F) - 1;
}

}  // namespace

float lod_from_gradients(const TextureLookup& lookup, const Vector3& ddx, const Vector3& ddy) {
  const std::array<uint32_t, 3> extent = lookup.image->extent(0);
  const auto squared_length_in_texels = [&](Vector3 gradient) {
    if (lookup.is_cube) gradient = CubeFace(lookup.coordinate).derivative(gradient);
    float sum = 0;
    for (unsigned i = 0; i < lookup.dimensions; ++i) {
      const float texels = gradient[i] * static_cast<float>(extent[i]);
      sum += texels * texels;
    }
    return sum;
  };
  return std::log2(std::fmax(squared_length_in_texels(ddx), squared_length_in_texels(ddy))) / 2;
}

Texel sample(const TextureLookup& lookup) {
  const Sampler& sampler = *lookup.sampler;
  const Filter filter = clamped_lod(lookup) > 0 ? sampler.min_filter : sampler.mag_filter;
  const bool is_linear = filter == Filter::linear && !lookup.image->format->is_integer();
  const auto sample_level = [&](uint32_t level) {
    const LevelReader reader(lookup, level);
    return is_linear ? reader.linear() : reader.nearest();
  };

  const float level = select_level(lookup);
  const auto finer = static_cast<uint32_t>(level);
  const float fraction = level - static_cast<float>(finer);
  if (fraction == 0) return sample_level(finer);
  Blend blend;
  blend.add(sample_level(finer), 1 - fraction);
  blend.add(sample_level(finer + 1), fraction);
  return blend.result();
}

Texel gather(const TextureLookup& lookup, unsigned component) {
  return LevelReader(lookup, 0).gather(lookup.reference ? 0 : component);
}

std::array<float, 2> query_lod(const TextureLookup& lookup) {
  return {select_level(lookup), lookup.lod + lookup.sampler->lod_bias};
}

}  // namespace nirvana::exec
