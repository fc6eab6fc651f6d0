#include "exec/graphics/vertex_stage.h"

#include <algorithm>

#include "exec/code.h"
#include "exec/graphics/texel_words.h"
#include "nirvana/instr.h"
#include "nirvana/names.h"
#include "util/error.h"

namespace nirvana::exec {

std::optional<size_t> find_word(std::span<const InterfaceWord> words, BuiltIn builtin,
                                uint32_t location, uint32_t component) {
  for (size_t i = 0; i < words.size(); ++i) {
    if (words[i].builtin == builtin && words[i].component == component &&
        (builtin != BuiltIn::none || words[i].location == location)) {
      return i;
    }
  }
  return std::nullopt;
}

VertexStage::VertexStage(const Program& program, const Resources& resources, const DrawState& state,
                         const RunOptions& options)
    : program_(program),
      state_(state),
      invocations_(program, resources, options),
      results_(state.range.count * program.outputs().size()) {}

void VertexStage::shade(uint32_t instance) {
  for (uint32_t first = 0; first < state_.range.count; first += Invocations::kLanes) {
    const uint32_t lanes = std::min(state_.range.count - first, Invocations::kLanes);
    for (uint32_t lane = 0; lane < lanes; ++lane) {
      const uint32_t index = vertex_index(first + lane);
      invocations_.identify(lane, {index, state_.range.first_instance + instance, 0});
      for (const InterfaceWord& word : program_.inputs()) {
        invocations_.input(word)[lane] = word.builtin == BuiltIn::none
                                             ? attribute_value(word, index, instance)
                                             : built_in_value(word.builtin, index, instance);
      }
    }
    invocations_.run(low_bits(lanes));
    for (size_t word = 0; word < outputs().size(); ++word) {
      const Invocations::Words values = invocations_.output(outputs()[word]);
      for (uint32_t lane = 0; lane < lanes; ++lane) {
        results_[(first + lane) * outputs().size() + word] = values[lane];
      }
    }
  }
}

uint32_t VertexStage::vertex_index(uint32_t vertex) const {
  const uint32_t position = state_.range.first + vertex;
  if (!state_.indices) return position;
  return position < state_.indices->size() ? (*state_.indices)[position] : 0;
}

uint32_t VertexStage::built_in_value(BuiltIn builtin, uint32_t index, uint32_t instance) const {
  const uint32_t first_vertex = state_.indices ? 0 : state_.range.first;
  switch (builtin) {
    case BuiltIn::vertex_id: return index;
    case BuiltIn::vertex_id_zero_base: return index - first_vertex;
    case BuiltIn::first_vertex: return first_vertex;
    case BuiltIn::instance_id: return instance;
    case BuiltIn::instance_index: return state_.range.first_instance + instance;
    case BuiltIn::base_instance: return state_.range.first_instance;
    case BuiltIn::base_vertex:
    case BuiltIn::draw_id:
    case BuiltIn::view_index:
    case BuiltIn::device_index: return 0;
    default: fail(ErrorKind::unsupported, "the vertex input {}", name_of(builtin));
  }
}

uint32_t VertexStage::attribute_value(const InterfaceWord& word, uint32_t index,
                                      uint32_t instance) const {
  for (const VertexAttribute& attribute : state_.attributes) {
    // Three or four 64-bit components take two locations.
    const uint32_t part = word.location - attribute.location;
    if (part > (attribute.format->size - 1U) / kLocationBytes) continue;

    const uint32_t element =
        attribute.per_instance ? state_.range.first_instance + instance : index;
    const uint64_t offset = uint64_t{element} * attribute.stride;
    const std::array<std::byte, sizeof(Texel)> zero_bits{};
    const bool is_inside = offset + attribute.format->size <= attribute.memory.size();
    const Texel texel =
        decode_texel(*attribute.format, is_inside ? &attribute.memory[offset] : zero_bits.data());
    const uint32_t position = word.component + (word.bit_size == 64 ? 4 * part : 0);
    return texel_word(texel, position, word.bit_size, word.is_float);
  }
  return texel_word({0, 0, 0, word.is_float ? texel_bits(1) : 1}, word.component, word.bit_size,
                    word.is_float);
}

}  // namespace nirvana::exec
