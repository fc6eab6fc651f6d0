#include "exec/alu_chunks.h"
#include "exec/batch.h"
#include "exec/instruction_sets.h"
#include "exec/kernels.h"

namespace nirvana::exec {
namespace {

template <typename Chunk, size_t... kSource>
void run_alu_on(Batch& batch, const Step& step, std::index_sequence<kSource...> /*sources*/) {
  const Register sources[] = {batch[step.operands[Chunk::kResults + kSource]]...};
  Register& low = batch[step.operands[0]];
  Register& high = batch[step.operands[Chunk::kResults - 1]];
  low.lane_mask = high.lane_mask = (sources[kSource].lane_mask | ...);
  uint32_t* const low_words = low.words;
  uint32_t* const high_words = high.words;
  for (const uint32_t chunk : SetBits(low.chunks_for(batch.active))) {
    const size_t first = size_t{chunk} * kChunkLanes;
    Chunk::compute(low_words + first, high_words + first, sources[kSource].chunk(chunk)...);
  }
}

template <typename Chunk>
void run_alu(Batch& batch, const Step& step) {
  run_alu_on<Chunk>(batch, step, std::make_index_sequence<Chunk::kSources>());
}

template <typename Set, typename... Chunks>
Step::Function kernel_at(size_t index, ChunkList<Chunks...> /*chunks*/) {
  static constexpr Step::Function kKernels[] = {Set::template run<run_alu<Chunks>>...};
  return kKernels[index];
}

}  // namespace

Step::Function find_alu_kernel(InstructionSet set, Op op, unsigned bits) {
  const int index = alu_chunk_index(op, bits);
  if (index < 0) return nullptr;
  return with_instruction_set(
      set, [=]<typename Set>(Set) { return kernel_at<Set>(index, AluChunks()); });
}

}  // namespace nirvana::exec
