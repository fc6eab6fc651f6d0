#pragma once

#include <optional>
#include <vector>

#include "exec/graphics/draw_state.h"
#include "exec/run.h"

namespace nirvana::exec {

/// The position of a built-in's word, or of a location's component, among a program's words.
std::optional<size_t> find_word(std::span<const InterfaceWord> words, BuiltIn builtin,
                                uint32_t location, uint32_t component);

/// Fetches attributes, runs the vertex shader, and keeps its outputs for one instance.
class VertexStage {
 public:
  VertexStage(const Program& program, const Resources& resources, const DrawState& state,
              const RunOptions& options);

  /// Instances and vertices count from the draw's first.
  void shade(uint32_t instance);

  std::span<const InterfaceWord> outputs() const { return program_.outputs(); }
  /// A word, by its position in outputs(). One that the shader lacks is zero.
  uint32_t output(uint32_t vertex, std::optional<size_t> word) const {
    return word ? results_[vertex * outputs().size() + *word] : 0;
  }

 private:
  uint32_t vertex_index(uint32_t vertex) const;
  uint32_t built_in_value(BuiltIn builtin, uint32_t index, uint32_t instance) const;
  uint32_t attribute_value(const InterfaceWord& word, uint32_t index, uint32_t instance) const;

  const Program& program_;
  const DrawState& state_;
  Invocations invocations_;
  std::vector<uint32_t> results_;
};

}  // namespace nirvana::exec
