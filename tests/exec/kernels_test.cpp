// The vectorized kernels for masks, in each instruction set, against a loop over the lanes.
#include "exec/kernels.h"

#include <random>

#include <gtest/gtest.h>

namespace nirvana::exec {
namespace {

/// Four chunks, in which most words are 0 and a few are 1.
struct SparseLanes {
  static constexpr uint32_t kCount = 4 * kChunkLanes;

  explicit SparseLanes(std::mt19937& random) {
    for (uint32_t lane = 0; lane < kCount; ++lane) {
      words[lane] = random() % 32 == 0;
      if (lane == 5 || random() % 2) mask.insert(lane);
    }
  }
  Register values() { return {words, Register::kVarying}; }

  alignas(kChunkLanes * sizeof(uint32_t)) uint32_t words[kCount];
  Mask mask;
};

TEST(Kernels, EachInstructionSetLooksAtEveryChunk) {
  std::mt19937 random(1);
  for (int set = 0; set <= static_cast<int>(widest_instruction_set()); ++set) {
    const Kernels& kernels = kernels_for(static_cast<InstructionSet>(set));
    for (int trial = 0; trial < 200; ++trial) {
      SparseLanes lanes(random);
      Mask kept = lanes.mask;
      Mask rejected;
      kernels.split(kept, lanes.values(), false, rejected);
      bool is_same = true;
      for (const uint32_t lane : lanes.mask) {
        is_same &= lanes.words[lane] == lanes.words[5];
        ASSERT_EQ(kept.contains(lane), lanes.words[lane] != 0) << set;
        ASSERT_EQ(rejected.contains(lane), lanes.words[lane] == 0) << set;
      }
      ASSERT_EQ(kernels.is_same_in(lanes.mask, lanes.values()), is_same) << set;
    }
  }
}

}  // namespace
}  // namespace nirvana::exec
