#include "exec/kernels.h"

#include <cstring>

#ifdef __x86_64__
#include <immintrin.h>
#endif

#include "exec/instruction_sets.h"

namespace nirvana::exec {
namespace {

constexpr size_t kChunkBytes = kChunkLanes * sizeof(uint32_t);

struct alignas(kChunkBytes) Chunk {
  uint32_t words[kChunkLanes];
};

constexpr Chunk kLaneBits = [] {
  Chunk bits{};
  for (uint32_t lane = 0; lane < kChunkLanes; ++lane) bits.words[lane] = 1U << lane;
  return bits;
}();

template <typename Word>
void fill(uint32_t* words, Word word) {
#pragma omp simd
  for (uint32_t lane = 0; lane < kChunkLanes; ++lane) words[lane] = word(lane);
}

template <typename Visit>
void for_each_of(uint32_t lanes, Visit visit) {
  if (lanes == kWholeChunk) {
    for (uint32_t lane = 0; lane < kChunkLanes; ++lane) visit(lane);
  } else {
    for (const uint32_t lane : SetBits(lanes)) visit(lane);
  }
}

// From a chunk of booleans to a bit for each: the one thing that compilers vectorize badly.

uint32_t to_bits(Baseline /*set*/, const uint32_t* booleans) {
  uint32_t bits = 0;
  for (uint32_t lane = 0; lane < kChunkLanes; ++lane)
    bits |= booleans[lane] & kLaneBits.words[lane];
  return bits;
}

#ifdef __x86_64__
// NOLINTBEGIN(portability-simd-intrinsics)
[[NIRVANA_AVX2]] uint32_t to_bits(Avx2 /*set*/, const uint32_t* booleans) {
  __m256 halves[2];
  std::memcpy(halves, booleans, sizeof(halves));
  return _mm256_movemask_ps(halves[0]) | _mm256_movemask_ps(halves[1]) << 8;
}

[[NIRVANA_AVX512]] uint32_t to_bits(Avx512 /*set*/, const uint32_t* booleans) {
  return _mm512_movepi32_mask(_mm512_load_si512(booleans));
}
// NOLINTEND(portability-simd-intrinsics)
#endif

/// A bit for each lane of a chunk.
template <typename Set, typename Predicate>
uint32_t lanes_where(Predicate holds) {
  Chunk booleans;
  fill(booleans.words, [&](uint32_t lane) { return holds(lane) ? ~0U : 0; });
  return to_bits(Set(), booleans.words);
}

template <typename Set, typename Predicate>
bool holds_in(uint32_t lanes, Predicate holds) {
  return (lanes & ~lanes_where<Set>(holds)) == 0;
}

uint32_t* chunk_of(uint32_t* words, uint32_t chunk) { return words + size_t{chunk} * kChunkLanes; }

void copy(Register& target, Register source, const Mask& lanes) {
  target.lane_mask = source.lane_mask;
  uint32_t* words = target.words;
  for (const uint32_t chunk : SetBits(source.chunks_for(lanes))) {
    std::memcpy(chunk_of(words, chunk), chunk_of(source.words, chunk), kChunkBytes);
  }
}

void merge(Register& target, Register source, const Mask& lanes, uint64_t kept) {
  if (kept == 0) return copy(target, source, lanes);
  uint32_t* words = target.words;
  if (target.is_uniform()) {
    const uint32_t value = target[0];
    if (source.is_uniform() && source[0] == value) return;
    target.lane_mask = Register::kVarying;
    for (const uint32_t chunk : SetBits(kept)) {
      fill(chunk_of(words, chunk), [=](uint32_t) { return value; });
    }
  }
  for (const uint32_t chunk : SetBits(lanes.chunks())) {
    const uint32_t chosen = lanes.lanes_in(chunk);
    const uint32_t* in = source.chunk(chunk);
    uint32_t* out = chunk_of(words, chunk);
    fill(out, [=](uint32_t lane) {
      const uint32_t taken = (chosen & kLaneBits.words[lane]) != 0 ? ~0U : 0;
      return (in[lane] & taken) | (out[lane] & ~taken);
    });
  }
}

template <typename Set>
void split(Mask& lanes, Register condition, bool rejected_value, Mask& rejected) {
  const uint32_t flip = rejected_value ? kWholeChunk : 0;
  lanes.partition(rejected, [=](uint32_t chunk) {
    const uint32_t* in = condition.chunk(chunk);
    return flip ^ lanes_where<Set>([=](uint32_t lane) { return in[lane] != 0; });
  });
}

template <typename Set>
bool is_same_in(const Mask& lanes, Register value) {
  const uint32_t first = value[lanes.first()];
  bool is_same = true;
  for (const uint32_t chunk : SetBits(lanes.chunks())) {
    const uint32_t* in = value.chunk(chunk);
    is_same &= holds_in<Set>(lanes.lanes_in(chunk), [=](uint32_t i) { return in[i] == first; });
  }
  return is_same;
}

/// Calls `access(chunk, its lanes, data, their offsets from there)`, while all are in bounds.
template <typename Set, typename Access>
bool for_each_chunk(const LaneAddresses at, const Mask& lanes, Access access) {
  for (const uint32_t chunk : SetBits(lanes.chunks())) {
    const uint32_t present = lanes.lanes_in(chunk);
    const uint32_t* given = at.offsets.chunk(chunk);
    Chunk places;
    uint32_t* offsets = places.words;
    fill(offsets, [&](uint32_t i) { return given[i] + at.displacement; });
    if (!holds_in<Set>(present, [&](uint32_t i) { return offsets[i] <= at.last_offset; })) {
      return false;
    }
    if (at.row_lanes != 0) {
      if (!holds_in<Set>(present, [&](uint32_t i) { return offsets[i] % 4 + at.bytes <= 4; })) {
        return false;
      }
      fill(offsets, [&](uint32_t i) {
        return (offsets[i] / 4 * at.row_lanes + chunk * kChunkLanes + i) * 4 + offsets[i] % 4;
      });
    }
    access(chunk, present, at.data + at.chunk_offsets[chunk], offsets);
  }
  return true;
}

/// Whether a whole chunk is there, and each offset is `step` more than the one before.
template <typename Set>
bool is_progression(uint32_t present, const uint32_t* offsets, uint32_t step) {
  const uint32_t first = offsets[0];
  const auto follows = [=](uint32_t i) { return offsets[i] == first + i * step; };
  return (present & lanes_where<Set>(follows)) == kWholeChunk;
}

template <typename Element>
uint32_t load(const std::byte* data) {
  Element element;
  std::memcpy(&element, data, sizeof(element));
  return element;
}

template <typename Set>
bool gather(uint32_t* target, const LaneAddresses& addresses, const Mask& lanes) {
  const uint32_t bytes = addresses.bytes;
  const auto access = [=](uint32_t chunk, uint32_t present, const std::byte* data,
                          const uint32_t* offsets) {
    uint32_t* out = chunk_of(target, chunk);
    if (bytes != 4) {
      for (const uint32_t i : SetBits(present)) {
        out[i] = bytes == 1 ? load<uint8_t>(data + offsets[i]) : load<uint16_t>(data + offsets[i]);
      }
    } else if (is_progression<Set>(present, offsets, 4)) {
      std::memcpy(out, data + offsets[0], kChunkBytes);
    } else if (is_progression<Set>(present, offsets, 0)) {
      fill(out, [word = load<uint32_t>(data + offsets[0])](uint32_t) { return word; });
    } else {
      for_each_of(present, [=](uint32_t i) { out[i] = load<uint32_t>(data + offsets[i]); });
    }
  };
  return for_each_chunk<Set>(addresses, lanes, access);
}

template <typename Set>
bool scatter(const LaneAddresses& addresses, Register source, const Mask& lanes) {
  const uint32_t bytes = addresses.bytes;
  const auto access = [=](uint32_t chunk, uint32_t present, std::byte* data,
                          const uint32_t* offsets) {
    const uint32_t* in = source.chunk(chunk);
    if (bytes == 1) {
      for (const uint32_t i : SetBits(present)) std::memcpy(data + offsets[i], &in[i], 1);
    } else if (bytes == 2) {
      for (const uint32_t i : SetBits(present)) std::memcpy(data + offsets[i], &in[i], 2);
    } else if (is_progression<Set>(present, offsets, 4)) {
      std::memcpy(data + offsets[0], in, kChunkBytes);
    } else {
      for_each_of(present, [=](uint32_t i) { std::memcpy(data + offsets[i], &in[i], 4); });
    }
  };
  return for_each_chunk<Set>(addresses, lanes, access);
}

template <typename Set>
constexpr Kernels kKernels = {
    .copy = Set::template run<copy>,
    .merge = Set::template run<merge>,
    .split = Set::template run<split<Set>>,
    .is_same_in = Set::template run<is_same_in<Set>, bool>,
    .gather = Set::template run<gather<Set>, bool>,
    .scatter = Set::template run<scatter<Set>, bool>,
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
  return *with_instruction_set(set, []<typename Set>(Set) { return &kKernels<Set>; });
}

}  // namespace nirvana::exec
