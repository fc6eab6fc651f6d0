#include "exec/graphics/fragment_stage.h"

#include <algorithm>
#include <cmath>

#include "exec/graphics/texel_words.h"
#include "exec/mask.h"
#include "nirvana/instr.h"
#include "nirvana/names.h"
#include "util/error.h"

namespace nirvana::exec {
namespace {

uint32_t float_word(double value, unsigned bits = 32) {
  return static_cast<uint32_t>(float_to_bits(value, bits));
}

}  // namespace

FragmentStage::FragmentStage(const Program& program, const Resources& resources,
                             const DrawState& state, const RunOptions& options,
                             const VertexStage& vertices)
    : program_(program),
      state_(state),
      vertices_(vertices),
      invocations_(program, resources, options),
      depth_output_(find_word(program.outputs(), BuiltIn::frag_depth, 0, 0)),
      sample_mask_output_(find_word(program.outputs(), BuiltIn::sample_mask, 0, 0)) {
  if (find_word(program.outputs(), BuiltIn::frag_stencil, 0, 0)) {
    fail(ErrorKind::unsupported, "stencil output");
  }
  link_inputs();
  link_targets();
}

void FragmentStage::link_inputs() {
  const std::span<const InterfaceWord> written = vertices_.outputs();
  for (uint32_t i = 0; i < 4; ++i) position_[i] = find_word(written, BuiltIn::position, 0, i);
  for (size_t i = 0; i < written.size(); ++i) {
    if (written[i].builtin == BuiltIn::clip_distance) clip_distances_.push_back(i);
    if (written[i].builtin == BuiltIn::cull_distance) cull_distances_.push_back(i);
  }
  for (const InterfaceWord& word : program_.inputs()) {
    inputs_.push_back({word, invocations_.input(word),
                       find_word(written, word.builtin, word.location, word.component)});
  }
}

void FragmentStage::link_targets() {
  for (const ColorTarget& color : state_.color_targets) {
    Target target{color.image};
    for (uint32_t i = 0; i < 4; ++i) {
      target.components[i] = find_word(program_.outputs(), BuiltIn::none, color.location, i);
    }
    if (target.components != std::array<WordIndex, 4>{}) targets_.push_back(target);
  }
}

double FragmentStage::vertex_number(uint32_t vertex, WordIndex word, uint32_t bit_size) const {
  return float_from_bits(vertices_.output(vertex, word), bit_size);
}

double FragmentStage::interpolate(const Corners& corners, WordIndex word,
                                  const std::array<double, 3>& weights, uint32_t bit_size) const {
  // In this form, a value that is the same at all three vertices comes out exactly.
  const double first = vertex_number(corners[0], word, bit_size);
  double value = first;
  for (unsigned i = 1; i < 3; ++i) {
    const double other = vertex_number(corners[i], word, bit_size);
    if (other != first) value += weights[i] * (other - first);
  }
  return value;
}

bool FragmentStage::is_culled(const Corners& corners) const {
  return std::any_of(cull_distances_.begin(), cull_distances_.end(), [&](size_t word) {
    return std::all_of(corners.begin(), corners.end(),
                       [&](uint32_t vertex) { return vertex_number(vertex, word) < 0; });
  });
}

bool FragmentStage::is_clipped(const Corners& corners, const Barycentrics& point) const {
  return std::any_of(clip_distances_.begin(), clip_distances_.end(), [&](size_t word) {
    return interpolate(corners, word, point.perspective) < 0;
  });
}

void FragmentStage::add_triangle(const Corners& corners, uint32_t primitive_id) {
  if (is_culled(corners)) return;
  std::array<ClipPosition, 3> positions;
  for (unsigned corner = 0; corner < 3; ++corner) {
    for (unsigned i = 0; i < 4; ++i) {
      positions[corner][i] = vertex_number(corners[corner], position_[i]);
    }
  }
  const Triangle triangle(positions, state_);
  triangle.find_covered_quads(quads_);
  const Primitive primitive = {corners, primitive_id, triangle.is_front_facing()};
  for (const Quad& quad : quads_) add_quad(triangle, primitive, quad);
}

void FragmentStage::add_quad(const Triangle& triangle, const Primitive& primitive,
                             const Quad& quad) {
  constexpr uint64_t kWholeQuad = 0xf;
  uint64_t helpers = 0;
  for (int32_t i = 0; i < 4; ++i) {
    const uint32_t lane = lane_count_ + i;
    const int32_t x = quad.x + i % 2;
    const int32_t y = quad.y + i / 2;
    const Barycentrics point = triangle.at(x + 0.5, y + 0.5);
    const Fragment& fragment = fragments_[lane] = {{x, y, 0}, static_cast<float>(point.depth)};
    const bool is_covered = ((quad.covered >> i) & 1) && !is_clipped(primitive.corners, point) &&
                            (!program_.info().early_fragment_tests || test_depth(fragment));
    if (!is_covered) helpers |= 1U << i;

    // A pixel that is traced is followed only where the triangle covers it.
    invocations_.identify(lane, {static_cast<uint32_t>(x), static_cast<uint32_t>(y), !is_covered});
    for (const Input& input : inputs_) {
      input.lanes[lane] = input_value(input, primitive, point, fragment, is_covered);
    }
  }
  if (helpers == kWholeQuad) return;
  helpers_ |= helpers << lane_count_;
  lane_count_ += 4;
  if (lane_count_ == Invocations::kLanes) flush();
}

uint32_t FragmentStage::input_value(const Input& input, const Primitive& primitive,
                                    const Barycentrics& point, const Fragment& fragment,
                                    bool is_covered) const {
  const InterfaceWord& word = input.word;
  switch (word.builtin) {
    case BuiltIn::none:
    case BuiltIn::clip_distance:
    case BuiltIn::cull_distance: break;
    case BuiltIn::frag_coord:
      if (word.component < 2) return float_word(fragment.pixel[word.component] + 0.5);
      return float_word(word.component == 2 ? fragment.depth : point.inverse_w);
    case BuiltIn::front_face: return primitive.is_front_facing ? UINT32_MAX : 0;
    case BuiltIn::primitive_id: return primitive.id;
    case BuiltIn::sample_pos: return float_word(0.5);
    case BuiltIn::sample_mask_in: return is_covered;
    case BuiltIn::barycentric_persp_coord: return float_word(point.perspective[word.component % 3]);
    case BuiltIn::barycentric_linear_coord: return float_word(point.linear[word.component % 3]);
    case BuiltIn::sample_id:
    case BuiltIn::layer:
    case BuiltIn::layer_id:
    case BuiltIn::viewport_index:
    case BuiltIn::view_index:
    case BuiltIn::device_index: return 0;
    default: fail(ErrorKind::unsupported, "the fragment input {}", name_of(word.builtin));
  }
  if (word.interpolation == Interpolation::flat || !word.is_float || word.bit_size == 64) {
    return vertices_.output(primitive.corners[0], input.source);
  }
  const bool is_linear = word.interpolation == Interpolation::noperspective;
  return float_word(interpolate(primitive.corners, input.source,
                                is_linear ? point.linear : point.perspective, word.bit_size),
                    word.bit_size);
}

bool FragmentStage::test_depth(const Fragment& fragment) const {
  if (!state_.depth.test || !state_.depth_target) return true;
  const TexelFormat& format = *state_.depth_target->format;
  std::byte* stored = state_.depth_target->address(fragment.pixel);
  if (!stored) return false;

  const auto [nearest, farthest] =
      std::minmax(state_.viewport.min_depth, state_.viewport.max_depth);
  const float depth = state_.depth.clamp ? std::fmin(std::fmax(fragment.depth, nearest), farthest)
                                         : std::fmin(std::fmax(fragment.depth, 0.0F), 1.0F);
  // The comparison is in the attachment's precision.
  std::array<std::byte, sizeof(Texel)> rounded{};
  encode_channel(format.channels()[0], texel_bits(depth), rounded.data());
  if (!compare(state_.depth.compare_op, texel_float(decode_texel(format, rounded.data())[0]),
               texel_float(decode_texel(format, stored)[0]))) {
    return false;
  }
  if (state_.depth.write) encode_channel(format.channels()[0], texel_bits(depth), stored);
  return true;
}

void FragmentStage::flush() {
  if (lane_count_ == 0) return;
  const uint64_t survivors = invocations_.run(low_bits(lane_count_), helpers_);
  for (const uint32_t lane : SetBits(survivors)) finish_fragment(lane);
  lane_count_ = 0;
  helpers_ = 0;
}

uint32_t FragmentStage::output(size_t word, uint32_t lane) {
  return invocations_.output(program_.outputs()[word])[lane];
}

void FragmentStage::finish_fragment(uint32_t lane) {
  Fragment& fragment = fragments_[lane];
  if (sample_mask_output_ && (output(*sample_mask_output_, lane) & 1) == 0) return;
  if (depth_output_) fragment.depth = texel_float(output(*depth_output_, lane));
  if (!program_.info().early_fragment_tests && !test_depth(fragment)) return;

  for (const Target& target : targets_) {
    Texel texel = default_texel(*target.image.format);
    for (unsigned i = 0; i < 4; ++i) {
      if (const WordIndex word = target.components[i]) {
        texel[i] = texel_component(*target.image.format, output(*word, lane),
                                   program_.outputs()[*word].bit_size);
      }
    }
    target.image.store(fragment.pixel, texel);
  }
}

}  // namespace nirvana::exec
