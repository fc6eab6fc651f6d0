// Inputs arrive interpolated at the centres of a quad's pixels. An input over w, and 1 / w, are
// both linear on the screen, so those four values give the input at any other point.

#include "exec/graphics/interpolation_steps.h"

#include <algorithm>

#include "exec/graphics/image_lane.h"

namespace nirvana::exec {
namespace {

constexpr InterfaceWord kInverseW = {.builtin = BuiltIn::frag_coord, .component = 3};

uint32_t input_at(Batch& batch, const InterfaceWord& word, uint32_t lane) {
  return batch.inputs.words()[offset_of(word) / 4 * batch.shape.lanes() + lane];
}

uint32_t interpolate(Batch& batch, const InterfaceWord& word, uint32_t lane, double x, double y) {
  if (word.interpolation == Interpolation::flat || !word.is_float || word.bit_size == 64) {
    return input_at(batch, word, lane);
  }
  // The shares of this pixel, the one beside it and the one above or below it.
  const double across = lane & 1 ? -x : x;
  const double down = lane & 2 ? -y : y;
  const double shares[] = {1 - across - down, across, down};
  double sum = 0;
  double total_weight = 0;
  for (uint32_t i = 0; i < 3; ++i) {
    double weight = shares[i];
    if (word.interpolation != Interpolation::noperspective) {
      weight *= float_from_bits(input_at(batch, kInverseW, lane ^ i), 32);
    }
    sum += weight * float_from_bits(input_at(batch, word, lane ^ i), word.bit_size);
    total_weight += weight;
  }
  return static_cast<uint32_t>(float_to_bits(sum / total_weight, word.bit_size));
}

}  // namespace

const Def* interpolation_offset(const Intrinsic& intrinsic) {
  if (intrinsic.op() == IntrinsicOp::interp_deref_at_offset) return intrinsic.src(1);
  if (intrinsic.op() != IntrinsicOp::load_interpolated_input) return nullptr;
  const Intrinsic* barycentric = intrinsic.src(0)->as<Intrinsic>();
  const bool has_offset =
      barycentric && barycentric->op() == IntrinsicOp::load_barycentric_at_offset;
  return has_offset ? barycentric->src(0) : nullptr;
}

void compile_interpolation_at_offset(Compiler& compiler, const Intrinsic& intrinsic,
                                     const Pointer& input) {
  compiler.pointers().declare(Space::input, kInverseW, 1);
  Regs sources = {compiler.pointers().whole_offset(input)};
  const SourceSlot offset = add_source(compiler, sources, interpolation_offset(intrinsic));
  compiler.emit(compiler.define(intrinsic.def()), sources, [=](Batch& batch, const Step& step) {
    const std::vector<InterfaceWord>& words = batch.code.inputs;
    for (const uint32_t lane : batch.active) {
      const ImageLane operands(batch, step, lane);
      for (uint32_t i = 0; i < step.result_count; ++i) {
        const uint32_t place = batch.source(step, 0)[lane] + 4 * i;
        const auto word = std::find_if(words.begin(), words.end(), [&](const InterfaceWord& known) {
          return offset_of(known) == place;
        });
        batch.result(step, i)[lane] =
            word == words.end() ? 0
                                : interpolate(batch, *word, lane, operands.real(offset, 0),
                                              operands.real(offset, 1));
      }
    }
  });
}

}  // namespace nirvana::exec
