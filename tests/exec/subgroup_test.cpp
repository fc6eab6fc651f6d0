// Each operation at each subgroup size, under a mask with holes, against its definition:
// as the executor has it, and as lower_subgroups builds it from the basic set.

#include <algorithm>
#include <bit>
#include <functional>
#include <numeric>

#include <gtest/gtest.h>

#include "harness.h"

namespace nirvana::exec {
namespace {

constexpr uint32_t kInvocations = 150;  // The last subgroup is partly filled at each size.
constexpr uint32_t kWorkgroups = 2;

uint32_t value_at(uint32_t id) { return (id * 2654435761U) >> 24; }

/// What one invocation sees of its subgroup.
struct View {
  uint32_t size;
  uint32_t self;
  uint32_t first_id;
  uint64_t active;

  uint32_t read(uint32_t lane) const {
    return lane < size && ((active >> lane) & 1) != 0 ? value_at(first_id + lane) : 0;
  }
  Words values(uint32_t from, uint32_t to) const {
    Words found;
    for (uint32_t lane = from; lane < to; ++lane) {
      if (((active >> lane) & 1) != 0) found.push_back(read(lane));
    }
    return found;
  }
  uint32_t sum(uint32_t from, uint32_t to) const {
    const Words found = values(from, to);
    return std::accumulate(found.begin(), found.end(), 0U);
  }
  uint64_t odd_lanes() const {
    uint64_t lanes = 0;
    for (uint32_t lane = 0; lane < size; ++lane) lanes |= uint64_t{read(lane) % 2} << lane;
    return lanes;
  }
};

bool is_active(uint32_t id) { return value_at(id) % 5 != 0; }

View view_of(uint32_t id, uint32_t size) {
  const uint32_t local = id % kInvocations;
  View view{size, local % size, id - local % size, 0};
  for (uint32_t lane = 0; lane < size && local - view.self + lane < kInvocations; ++lane) {
    view.active |= uint64_t{is_active(view.first_id + lane)} << lane;
  }
  return view;
}

bool has_more_than_the_basic_set(const Shader& shader) {
  using enum IntrinsicOp;
  for (const Instr& instr : shader.entry_point()->instrs()) {
    const Intrinsic* found = instr.as<Intrinsic>();
    if (!found || !found->info().cross_lane) continue;
    const IntrinsicOp op = found->op();
    if (op != ballot && op != read_first_invocation && op != read_invocation && op != shuffle) {
      return true;
    }
  }
  return false;
}

/// The code makes `%result` from `%value`, `%odd` (whether that is odd) and `%odds` (their ballot).
void expect(const std::string& code, const std::function<uint32_t(const View&)>& definition) {
  for (uint32_t size = kMinSubgroupSize; size <= kMaxSubgroupSize; size *= 2) {
    Sample sample{.body = R"(
      32x3 %numbers = load_const (2654435761, 24, 5)
      32 %three = load_const (3)
      32 %product = imul %id, %numbers.x
      32 %value = ushr %product, %numbers.y
      32 %remainder = umod %value, %numbers.z
      1 %active = ine %remainder, %zero
      if %active {
        32 %bit = iand %value, %one
        1 %odd = ine %bit, %zero
        32x4 %odds = @ballot (%odd)
        )" + code + R"(
        @store_ssbo (%result, %buffer, %own)
      })",
                  .invocations = kInvocations,
                  .workgroups = kWorkgroups,
                  .compile = {.subgroup_size = size}};
    Words expected(sample.words.size());
    for (uint32_t id = 0; id < expected.size(); ++id) {
      if (is_active(id)) expected[id] = definition(view_of(id, size));
    }
    const std::string fixed =
        format("lower_subgroups:subgroup_size={}:ballot_bits={}", size, std::max(size, 32U));
    for (const std::string& passes : {std::string(), std::string("lower_subgroups"), fixed}) {
      sample.passes = passes;
      sample.words.assign(expected.size(), 0);
      EXPECT_EQ(sample.run(), expected) << code << " at size " << size << " " << passes;
    }
    EXPECT_FALSE(has_more_than_the_basic_set(*sample.shader())) << code;
  }
}

void expect_word(const std::string& call, const std::function<uint32_t(const View&)>& definition) {
  expect("32 %result = " + call, definition);
}

void expect_bool(const std::string& call, const std::function<uint32_t(const View&)>& definition) {
  expect("1 %flag = " + call + "\n32 %result = b2i32 %flag", definition);
}

uint64_t below(uint32_t lane) { return low_bits(lane); }

TEST(Subgroups, KnowTheirPlace) {
  expect_word("@load_subgroup_size", [](auto& v) { return v.size; });
  expect_word("@load_subgroup_invocation", [](auto& v) { return v.self; });
  expect_word("@load_subgroup_id", [](auto& v) { return v.first_id % kInvocations / v.size; });
  expect_word("@load_num_subgroups", [](auto& v) { return kInvocations / v.size + 1; });
  expect("32x4 %mask = @load_subgroup_gt_mask\n32 %result = ixor %mask.x, %mask.y", [](auto& v) {
    const uint64_t mask = below(v.size) & ~below(v.self + 1);
    return mask ^ mask >> 32;
  });
}

TEST(Subgroups, Vote) {
  expect_bool("@elect", [](auto& v) { return (v.active & below(v.self)) == 0; });
  expect_word("@first_invocation", [](auto& v) { return std::countr_zero(v.active); });
  expect_word("@last_invocation", [](auto& v) { return 63 - std::countl_zero(v.active); });
  expect_bool("@vote_all (%odd)", [](auto& v) { return v.odd_lanes() == v.active; });
  expect_bool("@vote_any (%odd)", [](auto& v) { return v.odd_lanes() != 0; });
  expect_bool("@vote_ieq (%bit)", [](auto& v) { return v.odd_lanes() % v.active == 0; });
  expect_bool("@vote_feq (%bit)", [](auto& v) { return v.odd_lanes() % v.active == 0; });
  expect_bool("@quad_vote_any (%odd)",
              [](auto& v) { return (v.odd_lanes() >> (v.self & ~3)) % 16 != 0; });
}

TEST(Subgroups, CountBallots) {
  expect_word("mov %odds.y", [](auto& v) { return v.odd_lanes() >> 32; });
  expect_bool("@inverse_ballot (%odds)", [](auto& v) { return v.read(v.self) % 2; });
  expect_bool("@ballot_bitfield_extract (%odds, %three)", [](auto& v) { return v.read(3) % 2; });
  expect_word("@ballot_bit_count_reduce (%odds)",
              [](auto& v) { return std::popcount(v.odd_lanes()); });
  expect_word("@ballot_bit_count_inclusive (%odds)",
              [](auto& v) { return std::popcount(v.odd_lanes() & below(v.self + 1)); });
  expect_word("@ballot_bit_count_exclusive (%odds)",
              [](auto& v) { return std::popcount(v.odd_lanes() & below(v.self)); });
  expect_word("@ballot_find_lsb (%odds)",
              [](auto& v) { return v.odd_lanes() ? std::countr_zero(v.odd_lanes()) : -1; });
  expect_word("@ballot_find_msb (%odds)",
              [](auto& v) { return 63 - std::countl_zero(v.odd_lanes()); });
}

TEST(Subgroups, Shuffle) {
  expect_word("@read_first_invocation (%value)", [](auto& v) { return v.values(0, v.size)[0]; });
  expect_word("@read_invocation (%value, %three)", [](auto& v) { return v.read(3); });
  expect_word("@shuffle (%value, %remainder)", [](auto& v) { return v.read(v.read(v.self) % 5); });
  expect_word("@shuffle_xor (%value, %three)", [](auto& v) { return v.read(v.self ^ 3); });
  expect_word("@shuffle_up (%value, %three)", [](auto& v) { return v.read(v.self - 3); });
  expect_word("@shuffle_down (%value, %three)", [](auto& v) { return v.read(v.self + 3); });
  expect_word("@rotate (%value, %three)", [](auto& v) { return v.read((v.self + 3) % v.size); });
  expect_word("@rotate (%value, %one) (cluster_size=2)",
              [](auto& v) { return v.read(v.self ^ 1); });
  expect_word("@quad_broadcast (%value, %three)", [](auto& v) { return v.read(v.self | 3); });
  expect_word("@quad_swizzle_amd (%value) (base=27)", [](auto& v) { return v.read(v.self ^ 3); });
  expect_word(
      "@masked_swizzle_amd (%value) (base=2110)",  // Clears and sets bit 0, and flips bit 1.
      [](auto& v) { return v.read((v.self | 1) ^ 2); });
  expect_word("@write_invocation_amd (%value, %one, %three)",
              [](auto& v) { return v.self == 3 ? 1 : v.read(v.self); });
  expect_word("@quad_swap_horizontal (%value)", [](auto& v) { return v.read(v.self ^ 1); });
  expect_word("@quad_swap_vertical (%value)", [](auto& v) { return v.read(v.self ^ 2); });
  expect_word("@quad_swap_diagonal (%value)", [](auto& v) { return v.read(v.self ^ 3); });
}

TEST(Subgroups, ReduceAndScan) {
  expect_word("@reduce (%value) (reduction_op=iadd)", [](auto& v) { return v.sum(0, v.size); });
  expect_word("@reduce (%value) (reduction_op=iadd, cluster_size=2)",
              [](auto& v) { return v.sum(v.self & ~1, (v.self | 1) + 1); });
  expect_word("@inclusive_scan (%value) (reduction_op=iadd)",
              [](auto& v) { return v.sum(0, v.self + 1); });
  expect_word("@exclusive_scan (%value) (reduction_op=imin)", [](auto& v) {
    const Words before = v.values(0, v.self);
    return before.empty() ? INT32_MAX : *std::min_element(before.begin(), before.end());
  });
  expect_bool("@exclusive_scan (%odd) (reduction_op=iand)",
              [](auto& v) { return ((v.odd_lanes() ^ v.active) & below(v.self)) == 0; });
  expect(R"(64 %real = u2f64 %value
            64 %total = @exclusive_scan (%real) (reduction_op=fadd)
            32 %result = f2u32 %total)",
         [](auto& v) { return v.sum(0, v.self); });
  expect(R"(8 %byte = u2u8 %value
            8 %total = @reduce (%byte) (reduction_op=iadd)
            32 %result = u2u32 %total)",
         [](auto& v) { return v.sum(0, v.size) % 256; });
}

TEST(Subgroups, ReconvergeAfterALoopAndNotInsideIt) {
  Sample sample{.body = R"(
    loop {
      32 %i = phi start: %zero, last: %next
      32 %bit = iand %id, %one
      1 %leaves = ieq %i, %bit
      if %leaves {
        32 %inside = @ballot (%leaves)
        break
      }
      block last:
      32 %next = iadd %i, %one
    }
    32 %after = @ballot (%leaves)
    32 %both = imad %inside, %word_bytes, %after
    @store_ssbo (%both, %buffer, %own))"};
  EXPECT_EQ(sample.run(), (Words{5 * 4 + 15, 10 * 4 + 15, 5 * 4 + 15, 10 * 4 + 15}));
}

TEST(Derivatives, ComputeShadersFormQuadsAsTheyAsk) {
  // In a row of four, the linear quad is (0, 1 / 2, 3); the values are the squares of those.
  const auto derivative = [](std::string_view name) {
    Sample sample{.body = format(R"(
      32 %square = imul %id, %id
      32 %real = u2f32 %square
      32 %slope = @{} (%real)
      32 %result = f2u32 %slope
      @store_ssbo (%result, %buffer, %own))",
                                 name),
                  .declarations = "derivative_group: linear"};
    return sample.run();
  };
  EXPECT_EQ(derivative("ddx_fine"), (Words{1, 1, 5, 5}));
  EXPECT_EQ(derivative("ddy_fine"), (Words{4, 8, 4, 8}));
  EXPECT_EQ(derivative("ddx_coarse"), (Words{1, 1, 1, 1}));
  EXPECT_EQ(derivative("ddy_coarse"), (Words{4, 4, 4, 4}));
}

}  // namespace
}  // namespace nirvana::exec
