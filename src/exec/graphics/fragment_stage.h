#pragma once

#include <array>
#include <optional>
#include <vector>

#include "exec/graphics/triangle.h"
#include "exec/graphics/vertex_stage.h"

namespace nirvana::exec {

/// Gathers the quads of triangles until they fill the lanes, runs the fragment shader on them, and
/// puts the results into the attachments in the order of the triangles.
class FragmentStage {
 public:
  FragmentStage(const Program& program, const Resources& resources, const DrawState& state,
                const RunOptions& options, const VertexStage& vertices);

  using Corners = std::array<uint32_t, 3>;
  void add_triangle(const Corners& corners, uint32_t primitive_id);
  /// Runs the quads that still wait.
  void flush();

 private:
  using WordIndex = std::optional<size_t>;

  struct Input {
    InterfaceWord word;
    Invocations::Words lanes;
    WordIndex source;  ///< Among the vertex shader's outputs.
  };
  struct Target {
    ImageView image;
    std::array<WordIndex, 4> components;  ///< Among the fragment shader's outputs.
  };
  struct Primitive {
    Corners corners;
    uint32_t id;
    bool is_front_facing;
  };
  struct Fragment {
    TexelPosition pixel{};
    float depth = 0;
  };

  void link_inputs();
  void link_targets();
  double vertex_number(uint32_t vertex, WordIndex word, uint32_t bit_size = 32) const;
  double interpolate(const Corners& corners, WordIndex word, const std::array<double, 3>& weights,
                     uint32_t bit_size = 32) const;
  bool is_culled(const Corners& corners) const;
  bool is_clipped(const Corners& corners, const Barycentrics& point) const;
  void add_quad(const Triangle& triangle, const Primitive& primitive, const Quad& quad);
  uint32_t input_value(const Input& input, const Primitive& primitive, const Barycentrics& point,
                       const Fragment& fragment, bool is_covered) const;
  bool test_depth(const Fragment& fragment) const;
  uint32_t output(size_t word, uint32_t lane);
  void finish_fragment(uint32_t lane);

  const Program& program_;
  const DrawState& state_;
  const VertexStage& vertices_;
  Invocations invocations_;

  std::array<WordIndex, 4> position_;
  std::vector<size_t> clip_distances_;
  std::vector<size_t> cull_distances_;
  std::vector<Input> inputs_;
  std::vector<Target> targets_;
  WordIndex depth_output_;
  WordIndex sample_mask_output_;

  std::vector<Quad> quads_;
  std::array<Fragment, Invocations::kLanes> fragments_;
  uint32_t lane_count_ = 0;
  uint64_t helpers_ = 0;
};

}  // namespace nirvana::exec
