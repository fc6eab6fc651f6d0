// What scripts cannot reach: addresses, limits, instruction sets and lowered forms.

#include <cfenv>
#include <cstring>
#include <numeric>
#include <random>

#include <gtest/gtest.h>

#include "harness.h"
#include "nirvana/error.h"

namespace nirvana::exec {
namespace {

std::string error_of(Sample sample) {
  try {
    sample.run();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

// Control flow

TEST(Executor, LanesKeepTheValuesWithWhichTheyLeftNestedLoops) {
  Sample sample{.body = R"(
    loop {
      32 %i = phi start: %zero, outer_end: %next_i
      32 %next_i = iadd %i, %one
      loop {
        32 %square = imul %i, %i
        break
      }
      1 %done = uge %i, %id
      if %done { break }
      block outer_end:
    }
    @store_ssbo (%square, %buffer, %own)
  )"};
  EXPECT_EQ(sample.run(), (Words{0, 1, 4, 9}));
}

TEST(Executor, PhisOfALoopAreCopiedAllAtOnce) {
  Sample sample{.body = R"(
    32 %seven = load_const (7)
    loop {
      32 %a = phi start: %one, skipping: %b, last: %b
      32 %b = phi start: %seven, skipping: %a, last: %a
      32 %i = phi start: %zero, skipping: %next, last: %next
      1 %done = uge %i, %id
      if %done { break }
      32 %next = iadd %i, %one
      1 %skip = ult %one, %id
      if %skip {
        block skipping:
        continue
      }
      block last:
    }
    @store_ssbo (%a, %buffer, %own)
  )"};
  EXPECT_EQ(sample.run(), (Words{1, 7, 1, 7}));
}

TEST(Executor, RegistersKeepWhatEachLaneStoredInThem) {
  Sample sample{.body = R"(
    32 %pair = @decl_reg (num_components=2, bit_size=32)
    32x2 %first = load_const (10, 20)
    @store_reg (%first, %pair)
    1 %is_late = ult %one, %id
    if %is_late {
      32x2 %second = vec2 %id, %id
      @store_reg (%second, %pair) (wrmask=y)
    }
    32x2 %both = @load_reg (%pair)
    32 %sum = iadd %both.x, %both.y
    @store_ssbo (%sum, %buffer, %own)
  )"};
  EXPECT_EQ(sample.run(), (Words{30, 30, 12, 13}));
}

TEST(Executor, AHaltInACalleeEndsOnlyItsOwnInvocations) {
  Sample sample{.body = "call stop_if_odd %id\n@store_ssbo (%one, %buffer, %own)",
                .declarations = R"(
    decl_function stop_if_odd (32)
    impl stop_if_odd {
      32 %n = @load_param (param_idx=0)
      32 %one = load_const (1)
      32 %bit = iand %n, %one
      1 %odd = ieq %bit, %one
      if %odd { halt }
    })"};
  EXPECT_EQ(sample.run(), (Words{1, 0, 1, 0}));
}

TEST(Executor, AnEndlessLoopEndsAtTheStepLimit) {
  const std::string error = error_of(
      {.body = "loop { }", .workgroups = 100, .options = {.step_limit = 1234, .threads = 3}});
  EXPECT_TRUE(contains(error, "step limit of 1234")) << error;
}

TEST(Executor, RefusesByNameWhatItCannotRun) {
  EXPECT_TRUE(contains(error_of({.body = "@begin_invocation_interlock"}), "interlock"));
  EXPECT_TRUE(contains(error_of({.body = "call f", .declarations = "decl_function f ()"}), "f is"));
  EXPECT_TRUE(contains(error_of({.invocations = 1025}), "more than 1024 invocations"));
  EXPECT_TRUE(contains(error_of({.compile = {.subgroup_size = 24}}), "subgroups of 24"));
  EXPECT_TRUE(contains(error_of({.body = "32 %p = deref_var &big",
                                 .declarations = "decl_var shared uint[1000000000] big"}),
                       "bytes of shared memory"));
}

TEST(Executor, EachInstructionSetFollowsADivergentLoop) {
  constexpr const char* kCollatz = R"(
    32 %three = load_const (3)
    loop {
      32 %n = phi start: %id, last: %next
      32 %steps = phi start: %zero, last: %more
      32 %goes_on = ult32 %one, %n
      if %goes_on { } else { break }
      32 %bit = iand %n, %one
      32 %odd = ine32 %bit, %zero
      if %odd {
        block up:
        32 %tripled = imul %n, %three
        32 %raised = iadd %one, %tripled
      } else {
        block down:
        32 %halved = ushr %n, %one
      }
      block last:
      32 %next = phi up: %raised, down: %halved
      32 %more = iadd %steps, %one
    }
    @store_ssbo (%steps, %buffer, %own))";
  for (const InstructionSet set : kInstructionSets) {
    Sample sample{
        .body = kCollatz, .invocations = 7, .workgroups = 200, .compile = {.instruction_set = set}};
    Words expected(sample.words.size());
    for (uint32_t id = 0; id < expected.size(); ++id) {
      for (uint32_t n = id; n > 1; n = n % 2 == 1 ? 3 * n + 1 : n / 2) ++expected[id];
    }
    EXPECT_EQ(sample.run(), expected);
  }
}

TEST(Executor, WorkgroupsCountFromTheBaseAlongEachAxis) {
  Sample sample{.body = R"(
    32x3 %group = @load_workgroup_id
    32x3 %base = load_const (10, 20, 30)
    32x3 %at = isub %group, %base
    32x3 %strides = load_const (4, 12, 24)
    32x3 %parts = imul %at, %strides
    32 %offset = iadd3 %parts.x, %parts.y, %parts.z
    32 %sum = iadd3 %group.x, %group.y, %group.z
    @store_ssbo (%sum, %buffer, %offset))",
                .invocations = 1,
                .words = Words(12)};
  sample.resources.bind_buffer({}, std::as_writable_bytes(std::span(sample.words)));
  dispatch(Program(*parse(sample.text())), sample.resources, {{3, 2, 2}, {10, 20, 30}});
  EXPECT_EQ(sample.words, (Words{60, 61, 62, 61, 62, 63, 61, 62, 63, 62, 63, 64}));
}

// Arithmetic

TEST(Executor, AProductIsRoundedBeforeItIsAdded) {
  // (1 + 2^-23)^2 is 1 + 2^-22 + 2^-46, and 3 * 3 is 9.
  Sample sample{.body = R"(
    32x2 %factors = load_const (0x3f800001, 0x40400000)
    32x2 %addends = load_const (0x3f800000, 0xbf800002)
    32x2 %products = fmul %factors.yx, %factors.yx
    32x2 %sums = fadd %addends.yx, %products.yx
    @store_ssbo (%sums, %buffer, %zero))"};
  EXPECT_EQ(sample.run(), (Words{0, 0x41200000, 0, 0}));
}

TEST(Executor, IgnoresAndKeepsTheCallersRoundingMode) {
  Sample sample{.body = R"(
    32 %inexact = load_const (0x1000001)
    32 %real = u2f32 %inexact
    @store_ssbo (%real, %buffer, %own))",
                .workgroups = 2};
  std::fesetround(FE_UPWARD);
  const Words words = sample.run();
  EXPECT_EQ(std::fegetround(), FE_UPWARD);
  std::fesetround(FE_TONEAREST);
  EXPECT_EQ(words, Words(8, 0x4b800000));
}

// Memory

struct Memory {
  const char* declaration;
  const char* load;
  const char* store;
};
constexpr uint32_t kMemoryBytes = 512;
constexpr Memory kMemories[] = {
    {"", "@load_ssbo (%other, %from)", "@store_ssbo (%value, %other, %to)"},
    {"", "@load_global (%from_address)", "@store_global (%value, %to_address)"},
    {"shared_size: 512", "@load_shared (%from)", "@store_shared (%value, %to)"},
    {"scratch_size: 512", "@load_scratch (%from)", "@store_scratch (%value, %to)"}};

/// Each invocation that is not left out stores at one offset, and then loads from another.
std::string store_then_load(const Memory& memory, uint32_t bytes) {
  return format(R"(
    32 %other = @vulkan_resource_index (%zero) (binding=1, desc_type=SSBO)
    32 %given = @load_ssbo (%buffer, %own)
    32x2 %halves = load_const (0, 1)
    32 %to = extract_i16 %given, %halves.x
    32 %from = extract_i16 %given, %halves.y
    64 %start = @load_push_constant (%zero)
    64 %wide_to = i2i64 %to
    64 %wide_from = i2i64 %from
    64 %to_address = iadd %start, %wide_to
    64 %from_address = iadd %start, %wide_from
    32 %left_out = load_const (-1)
    1 %takes_part = ine %given, %left_out
    if %takes_part {{
      32 %pattern = inot %id
      {0} %value = u2u{0} %pattern
      {1}
      {0} %loaded = {2}
      32 %result = u2u32 %loaded
      @store_ssbo (%result, %buffer, %own)
    }})",
                bytes * 8, memory.store, memory.load);
}

/// Offsets in the patterns that have their own fast paths, some of which leave the memory.
Words random_offsets(std::mt19937& random, uint32_t count) {
  Words words(count);
  for (const int shift : {0, 16}) {
    const uint32_t step = 4 * (random() % 3);
    const uint32_t first = random() % 2 == 0 ? 0 : random() % kMemoryBytes - 8;
    const bool is_scattered = random() % 4 == 0;
    for (uint32_t i = 0; i < count; ++i) {
      const uint32_t offset = is_scattered ? random() % (kMemoryBytes - 4) : first + i * step;
      words[i] |= (offset & 0xffff) << shift;
    }
  }
  for (uint32_t holes = random() % 3; holes > 0; --holes) words[random() % count] = ~0U;
  return words;
}

Words after_store_then_load(Words words, uint32_t bytes, bool is_private) {
  std::vector<std::array<std::byte, kMemoryBytes>> memories(words.size());
  for (const bool stores : {true, false}) {
    for (uint32_t id = 0; id < words.size(); ++id) {
      if (words[id] == ~0U) continue;
      const uint32_t offset = stores ? words[id] & 0xffff : words[id] >> 16;
      uint32_t value = stores ? ~id : 0;
      if (offset + bytes <= kMemoryBytes) {
        void* place = &memories[is_private ? id : 0][offset];
        std::memcpy(stores ? place : &value, stores ? &value : place, bytes);
      }
      if (!stores) words[id] = value;
    }
  }
  return words;
}

TEST(Executor, EachKindOfMemoryActsAsAnArrayOfBytesWithBounds) {
  constexpr uint32_t kInvocations = 40;
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  for (int trial = 0; trial < 400; ++trial) {
    const Memory& memory = kMemories[random() % std::size(kMemories)];
    const uint32_t bytes = std::min(1U << random() % 4, 4U);
    Sample sample{.body = store_then_load(memory, bytes),
                  .declarations = memory.declaration,
                  .invocations = kInvocations,
                  .words = random_offsets(random, kInvocations),
                  .compile = {.instruction_set = kInstructionSets[trial % 3]}};
    std::vector<std::byte> other(kMemoryBytes);
    const uint64_t address = sample.resources.expose(other);
    sample.resources.push_constants = std::as_bytes(std::span(&address, 1));
    sample.resources.bind_buffer({0, 1}, other);
    const Words expected =
        after_store_then_load(sample.words, bytes, contains(memory.load, "scratch"));
    ASSERT_EQ(sample.run(), expected) << memory.load << " in trial " << trial;
  }
}

TEST(Executor, APlacedVariableIsTheMemoryAtItsOffset) {
  Sample sample{.body = R"(
    32 %variable = deref_var &second
    @store_deref (%variable, %one)
    32 %value = @load_shared (%own)
    @store_ssbo (%value, %buffer, %own))",
                .declarations = "shared_size: 16\ndecl_var shared uint second (offset=4)"};
  EXPECT_EQ(sample.run(), (Words{0, 1, 0, 0}));
}

TEST(Executor, CopiesAsManyBytesAsEachInvocationSays) {
  Sample sample{.body = R"(
    32 %from = deref_var &source
    32x2 %pointer = vec2 %buffer, %own
    32x2 %to = deref_cast (uint *)%pointer (ssbo uint)
    @memcpy_deref (%to, %from, %id))",
                .declarations = "decl_var shader_temp uint source = 0x44332211",
                .invocations = 5};
  EXPECT_EQ(sample.run(), (Words{0, 0x11, 0x2211, 0x332211, 0x44332211}));
}

TEST(Executor, AtomicsGiveTheOldValueAndLeaveTheNew) {
  constexpr struct {
    const char* op;
    uint64_t old;
    uint64_t value;
    uint64_t result;
  } kCases[] = {{"iadd", ~0ULL, 2, 1}, {"imin", 1, ~0ULL, ~0ULL}, {"umin", 1, ~0ULL, 1},
                {"imax", ~0ULL, 1, 1}, {"umax", ~0ULL, 1, ~0ULL}, {"iand", 6, 3, 2},
                {"ior", 6, 3, 7},      {"ixor", 6, 3, 5},         {"xchg", 6, 3, 3},
                {"fadd", 1, 2, 3},     {"fmin", ~0ULL, 2, 2},     {"fmax", 2, ~0ULL, 2}};
  for (const auto& [op, old, value, result] : kCases) {
    for (const unsigned bits : {16, 32, 64}) {
      const uint64_t mask = low_bits(bits);
      Sample sample{.body = format(R"(
        {0} %old = load_const ({1:#x})
        {0} %value = load_const ({2:#x})
        32x3 %places = load_const (8, 16, 24)
        32 %second = mov %places.x
        32 %third = mov %places.y
        32 %fourth = mov %places.z
        @store_ssbo (%old, %buffer, %zero)
        {0} %from_buffer = @ssbo_atomic (%buffer, %zero, %value) (atomic_op={3})
        @store_ssbo (%from_buffer, %buffer, %second)
        @store_shared (%old, %zero)
        {0} %from_shared = @shared_atomic (%zero, %value) (atomic_op={3})
        {0} %left = @load_shared (%zero)
        @store_ssbo (%left, %buffer, %third)
        @store_ssbo (%from_shared, %buffer, %fourth))",
                                   bits, old & mask, value & mask, op),
                    .declarations = "shared_size: 8",
                    .invocations = 1,
                    .words = Words(8)};
      std::array<uint64_t, 4> found{};
      std::memcpy(found.data(), sample.run().data(), sizeof(found));
      EXPECT_EQ(found, (std::array{result & mask, old & mask, result & mask, old & mask}))
          << op << " at " << bits;
    }
  }
}

TEST(Executor, ThreadsRunEachWorkgroupOnceAndShareAtomics) {
  for (const uint32_t invocations : {1, 5, 64, 300}) {
    Sample sample{.body = R"(
      32 %before = @ssbo_atomic (%buffer, %zero, %one) (atomic_op=iadd)
      32 %slot = iadd %own, %word_bytes
      32 %old = @load_ssbo (%buffer, %slot)
      32 %new = iadd3 %old, %id, %one
      @store_ssbo (%new, %buffer, %slot))",
                  .invocations = invocations,
                  .workgroups = 77,
                  .words = Words(invocations * 77 + 1),
                  .options = {.threads = 3}};
    Words expected(sample.words.size());
    std::iota(expected.begin(), expected.end(), 0);
    expected[0] = invocations * 77;
    EXPECT_EQ(sample.run(), expected);
  }
}

TEST(Executor, AWorkgroupCanWaitForAnEarlierOne) {
  Sample sample{.body = R"(
    loop {
      32 %turn = @ssbo_atomic (%buffer, %zero, %zero) (atomic_op=ior)
      1 %is_own = ieq %turn, %id
      if %is_own { break }
    }
    32 %old = @ssbo_atomic (%buffer, %zero, %one) (atomic_op=iadd))",
                .invocations = 1,
                .workgroups = 50,
                .words = Words(1),
                .options = {.step_limit = 1000, .threads = 1}};
  EXPECT_EQ(sample.run(), Words{50});
}

TEST(Executor, WorkgroupsThatRunTogetherHaveTheirOwnSharedMemory) {
  Sample sample{.body = R"(
    32 %old = @shared_atomic (%zero, %id) (atomic_op=iadd)
    @barrier (execution_scope=WORKGROUP)
    32 %sum = @load_shared (%zero)
    @store_ssbo (%sum, %buffer, %own))",
                .declarations = "shared_size: 4",
                .invocations = 2,
                .workgroups = 3,
                .options = {.threads = 1}};
  EXPECT_EQ(sample.run(), (Words{1, 1, 5, 5, 9, 9}));
}

TEST(Executor, AccessOutsideABufferReadsZeroAndWritesNothing) {
  Words memory(100, 7);
  Sample sample{.body = R"(
    32 %window = @vulkan_resource_index (%zero) (binding=1, desc_type=SSBO)
    32 %back = load_const (-32)
    32 %offset = iadd %own, %back
    32 %value = @load_ssbo (%window, %offset)
    @store_ssbo (%value, %buffer, %own)
    @store_ssbo (%one, %window, %offset))",
                .invocations = 64};
  sample.resources.bind_buffer({0, 1}, std::as_writable_bytes(std::span(memory).subspan(20, 39)));
  Words read(64);
  std::fill_n(read.begin() + 8, 39, 7);
  Words written(100, 7);
  std::fill_n(written.begin() + 20, 39, 1);
  EXPECT_EQ(sample.run(), read);
  EXPECT_EQ(memory, written);
}

TEST(Executor, EachLanePicksItsElementOfADescriptorArray) {
  Words values = {11, 22, 33};
  Sample sample{.body = R"(
    32 %element = isub %id, %one
    32 %chosen = @vulkan_resource_index (%element) (desc_set=2, binding=3, desc_type=UBO)
    32 %value = @load_ubo (%chosen, %zero)
    @store_ssbo (%value, %buffer, %own))",
                .invocations = 5};
  for (uint32_t& value : values) {
    sample.resources.bindings[{2, 3}].push_back({std::as_writable_bytes(std::span(&value, 1))});
  }
  EXPECT_EQ(sample.run(), (Words{0, 11, 22, 33, 0}));
}

struct Node {
  const Node* children[2];
  uint32_t value;
};

/// Adds up the values along a path. The bits of the invocation's number choose the children.
constexpr const char* kNodeType = R"(
  decl_type struct Node {
    uint64_t[2, stride=8] children (offset=0)
    uint value (offset=16)
  })";
constexpr const char* kWalk = R"(
  64 %null = load_const (0)
  64 %root = @load_push_constant (%zero)
  loop {
    64 %address = phi start: %root, last: %child
    32 %sum = phi start: %zero, last: %next_sum
    32 %path = phi start: %id, last: %rest
    1 %done = ieq %address, %null
    if %done { break }
    block last:
    64 %node = deref_cast (Node *)%address (global Node)
    64 %field = deref_struct &%node->value
    32 %value = @load_deref (%field)
    32 %next_sum = iadd %sum, %value
    32 %bit = iand %path, %one
    32 %rest = ushr %path, %one
    64 %side = u2u64 %bit
    64 %children = deref_struct &%node->children
    64 %link = deref_array &(*%children)[%side]
    64 %child = @load_deref (%link)
  }
  @store_ssbo (%sum, %buffer, %own))";

Sample walk(std::span<Node> nodes, const uint64_t& root) {
  Sample sample{.body = kWalk, .declarations = kNodeType};
  sample.resources.push_constants = std::as_bytes(std::span(&root, 1));
  for (Node& node : nodes) sample.resources.expose(std::as_writable_bytes(std::span(&node, 1)));
  return sample;
}

TEST(Executor, FollowsALinkedListThroughPhysicalPointers) {
  std::vector<Node> nodes(50);
  for (uint32_t i = 0; i < nodes.size(); ++i) {
    const Node* next = i == 0 ? nullptr : &nodes[i - 1];
    nodes[i] = {{next, next}, i};
  }
  const auto root = reinterpret_cast<uint64_t>(&nodes.back());
  EXPECT_EQ(walk(nodes, root).run(), Words(4, 49 * 50 / 2));
}

TEST(Executor, FollowsATreeAndStopsAtMemoryThatIsNotExposed) {
  const Node secret{{}, 5000};
  Node nodes[] = {{{&nodes[1], &nodes[2]}, 1},
                  {{&nodes[3], nullptr}, 20},
                  {{&secret, &nodes[4]}, 30},
                  {{}, 400},
                  {{}, 500}};
  const auto root = reinterpret_cast<uint64_t>(&nodes[0]);
  EXPECT_EQ(walk(nodes, root).run(), (Words{421, 31, 21, 531}));

  Sample checked = walk(nodes, root);
  checked.compile.check = true;
  checked.run();
  ASSERT_FALSE(checked.report.findings.empty());
  EXPECT_EQ(checked.report.findings[0].kind, FindingKind::out_of_bounds);
  EXPECT_EQ(checked.report.findings[0].invocation, (Uint3{1, 0, 0}));
}

}  // namespace
}  // namespace nirvana::exec
