#include "exec/kernels.h"

#include <cstring>

#include "exec/alu_chunks.h"

namespace nirvana::exec {
namespace {

constexpr size_t kChunkBytes = kChunkLanes * sizeof(uint32_t);

constexpr std::array<uint32_t, kChunkLanes> kLaneBits = [] {
  std::array<uint32_t, kChunkLanes> bits{};
  for (uint32_t lane = 0; lane < kChunkLanes; ++lane) bits[lane] = 1U << lane;
  return bits;
}();

/// A uniform result needs only its first chunk.
uint64_t chunks_to_compute(uint32_t lane_mask, const Mask& lanes) {
  return lane_mask == Register::kUniform ? 1 : lanes.chunks();
}

void copy(Register& target, Register source, const Mask& lanes) {
  target.lane_mask = source.lane_mask;
  uint32_t* words = target.words;
  for (const uint32_t chunk : SetBits(chunks_to_compute(source.lane_mask, lanes))) {
    std::memcpy(words + size_t{chunk} * kChunkLanes, source.chunk(chunk), kChunkBytes);
  }
}

void blend(uint32_t* target, Register source, const Mask& lanes) {
  for (const uint32_t chunk : SetBits(lanes.chunks())) {
    const uint32_t chosen = lanes.lanes_in_occupied(chunk);
    const uint32_t* in = source.chunk(chunk);
    uint32_t* out = target + size_t{chunk} * kChunkLanes;
#pragma omp simd
    for (uint32_t i = 0; i < kChunkLanes; ++i) {
      const uint32_t taken = (chosen & kLaneBits[i]) != 0 ? ~0U : 0;
      out[i] = (in[i] & taken) | (out[i] & ~taken);
    }
  }
}

void split(Mask& lanes, Register condition, Mask& rejected) {
  for (const uint32_t chunk : SetBits(lanes.chunks())) {
    const uint32_t* in = condition.chunk(chunk);
    uint32_t holds = 0;
#pragma GCC unroll 1
    for (uint32_t i = 0; i < kChunkLanes; ++i) holds |= kLaneBits[i] & (in[i] != 0 ? ~0U : 0);
    const uint32_t present = lanes.lanes_in_occupied(chunk);
    rejected.set_lanes_in(chunk, present & ~holds);
    lanes.set_lanes_in(chunk, present & holds);
  }
}

/// Whether each offset of a chunk is `step` more than the one before.
bool is_progression(const uint32_t* offsets, uint32_t step) {
  uint32_t difference = 0;
#pragma GCC unroll 1
  for (uint32_t i = 0; i < kChunkLanes; ++i) difference |= offsets[i] - offsets[0] - i * step;
  return difference == 0;
}

/// Whether the chunk's words follow each other, and all are in bounds.
bool is_run(const WordAddresses& at, const uint32_t* offsets) {
  return uint64_t{offsets[0] + at.displacement} + kChunkBytes - 4 <= at.last_offset &&
         is_progression(offsets, 4);
}

void gather(uint32_t* target, const WordAddresses& addresses, const Mask& lanes) {
  const WordAddresses at = addresses;
  for (const uint32_t chunk : SetBits(lanes.chunks())) {
    const std::byte* data = at.data + at.chunk_offsets[chunk];
    const uint32_t* offsets = at.offsets.chunk(chunk);
    const uint32_t present = lanes.lanes_in_occupied(chunk);
    uint32_t* out = target + size_t{chunk} * kChunkLanes;
    const auto load = [&](uint32_t lane) {
      const uint32_t offset = offsets[lane] + at.displacement;
      uint32_t word = 0;
      if (offset <= at.last_offset) std::memcpy(&word, data + offset, 4);
      return word;
    };
    if (offsets[0] == offsets[1] && is_progression(offsets, 0)) {
      std::fill_n(out, kChunkLanes, load(0));
    } else if (present != kWholeChunk) {
      for (const uint32_t lane : SetBits(present)) out[lane] = load(lane);
    } else if (is_run(at, offsets)) {
      std::memcpy(out, data + (offsets[0] + at.displacement), kChunkBytes);
    } else {
      for (uint32_t lane = 0; lane < kChunkLanes; ++lane) out[lane] = load(lane);
    }
  }
}

void scatter(const WordAddresses& addresses, Register source, const Mask& lanes) {
  const WordAddresses at = addresses;
  for (const uint32_t chunk : SetBits(lanes.chunks())) {
    std::byte* data = at.data + at.chunk_offsets[chunk];
    const uint32_t* offsets = at.offsets.chunk(chunk);
    const uint32_t present = lanes.lanes_in_occupied(chunk);
    const uint32_t* in = source.chunk(chunk);
    if (present == kWholeChunk && is_run(at, offsets)) {
      std::memcpy(data + (offsets[0] + at.displacement), in, kChunkBytes);
      continue;
    }
    for (const uint32_t lane : SetBits(present)) {
      const uint32_t offset = offsets[lane] + at.displacement;
      if (offset <= at.last_offset) std::memcpy(data + offset, &in[lane], 4);
    }
  }
}

template <typename Chunk, size_t... kSource>
void run_alu_on(Batch& batch, const Step& step, std::index_sequence<kSource...> /*sources*/) {
  const Register sources[] = {batch[step.operands[Chunk::kResults + kSource]]...};
  const uint32_t lane_mask = (sources[kSource].lane_mask | ...);
  Register& low = batch[step.operands[0]];
  Register& high = batch[step.operands[Chunk::kResults - 1]];
  low.lane_mask = high.lane_mask = lane_mask;
  uint32_t* const low_words = low.words;
  uint32_t* const high_words = high.words;
  for (const uint32_t chunk : SetBits(chunks_to_compute(lane_mask, batch.active))) {
    const size_t first = size_t{chunk} * kChunkLanes;
    Chunk::compute(low_words + first, high_words + first, sources[kSource].chunk(chunk)...);
  }
}

template <typename Chunk>
void run_alu(Batch& batch, const Step& step) {
  run_alu_on<Chunk>(batch, step, std::make_index_sequence<Chunk::kSources>());
}

// Each of these compiles a copy of a function, with all that it calls, for its instruction set.

struct Baseline {
  template <auto kBody, typename... Arguments>
  [[gnu::flatten]] static void run(Arguments... arguments) {
    kBody(arguments...);
  }
};

#ifdef __x86_64__
struct Avx2 {
  template <auto kBody, typename... Arguments>
  [[gnu::flatten, gnu::target("avx2,fma,bmi,bmi2")]] static void run(Arguments... arguments) {
    kBody(arguments...);
  }
};

struct Avx512 {
  template <auto kBody, typename... Arguments>
  [[gnu::flatten, gnu::target("avx512f,avx512dq,avx512vl,avx512bw,fma,bmi,bmi2")]] static void run(
      Arguments... arguments) {
    kBody(arguments...);
  }
};
#else
using Avx2 = Baseline;
using Avx512 = Baseline;
#endif

template <typename Target, typename... Chunks>
Step::Function find_alu_among(Op op, unsigned bits, ChunkList<Chunks...> /*chunks*/) {
  static constexpr struct {
    Op op;
    unsigned bits;
    Step::Function run;
  } kEntries[] = {{Chunks::kOp, Chunks::kBits, Target::template run<run_alu<Chunks>>}...};
  for (const auto& entry : kEntries) {
    if (entry.op == op && entry.bits == bits) return entry.run;
  }
  return nullptr;
}

template <typename Target>
constexpr Kernels kKernels = {
    .copy = Target::template run<copy>,
    .blend = Target::template run<blend>,
    .split = Target::template run<split>,
    .gather = Target::template run<gather>,
    .scatter = Target::template run<scatter>,
    .find_alu = [](Op op, unsigned bits) { return find_alu_among<Target>(op, bits, AluChunks()); },
};

}  // namespace

InstructionSet widest_instruction_set() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") &&
      __builtin_cpu_supports("avx512bw")) {
    return InstructionSet::avx512;
  }
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
      __builtin_cpu_supports("bmi2")) {
    return InstructionSet::avx2;
  }
#endif
  return InstructionSet::baseline;
}

const Kernels& kernels_for(InstructionSet set) {
  if (set == InstructionSet::avx512) return kKernels<Avx512>;
  return set == InstructionSet::avx2 ? kKernels<Avx2> : kKernels<Baseline>;
}

}  // namespace nirvana::exec
