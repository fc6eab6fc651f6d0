// What scripts cannot reach: addresses, limits, findings, traces and lowered forms.

#include <numeric>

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

bool contains(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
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
  EXPECT_TRUE(contains(error_of({.body = "32x2 %time = @shader_clock"}), "shader_clock"));
  EXPECT_TRUE(contains(error_of({.body = "call f", .declarations = "decl_function f ()"}), "f is"));
  EXPECT_TRUE(contains(error_of({.invocations = 1025}), "more than 1024 invocations"));
  EXPECT_TRUE(contains(error_of({.compile = {.subgroup_size = 24}}), "subgroups of 24"));
  EXPECT_TRUE(contains(error_of({.body = "32 %p = deref_var &big",
                                 .declarations = "decl_var shared uint[1000000000] big"}),
                       "bytes of shared memory"));
}

// Memory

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

// Findings

/// The findings of a body that sees `%slot`, the element at `%id` of an array of each kind.
std::string findings(std::string_view mode, const std::string& body, uint32_t invocations = 4) {
  Sample sample{.body = R"(
    32 %array = deref_var &array
    32 %slot = deref_array &(*%array)[%id]
    32 %first = deref_array &(*%array)[%zero]
    )" + body,
                .declarations = format("decl_var {} uint[8] array", mode),
                .invocations = invocations,
                .compile = {.subgroup_size = 4, .check = true}};
  sample.run();
  std::string text;
  for (const Finding& finding : sample.report.findings) text += describe(finding) + "\n";
  return text;
}

const std::string kWriteOwn = "@store_deref (%slot, %id)\n";
const std::string kReadFirst =
    "32 %value = @load_deref (%first)\n@store_ssbo (%value, %buffer, %own)\n";
const std::string kBarrier = "@barrier (execution_scope=WORKGROUP)\n";
const std::string kSubgroupBarrier = "@barrier (execution_scope=SUBGROUP)\n";

#define EXPECT_FINDING(text, part) EXPECT_PRED2(contains, text, part)

TEST(Check, FindsAnIndexPastItsArray) {
  const std::string found = findings("shader_temp", kWriteOwn, 9);
  EXPECT_FINDING(found,
                 "out-of-bounds access by invocation (8, 0, 0): index 8, where the length is 8");
  EXPECT_FINDING(found, "@store_deref");
  EXPECT_EQ(findings("shader_temp", kWriteOwn, 8), "");
}

TEST(Check, FindsAnOffsetPastItsBuffer) {
  EXPECT_FINDING(findings("shared", "32x2 %pair = @load_ssbo (%buffer, %own)"),
                 "(3, 0, 0): 4 bytes at offset 16, where the size is 16");
  EXPECT_EQ(findings("shared", "32 %word = @load_ssbo (%buffer, %own)"), "");
}

TEST(Check, FindsAReadOfUninitializedMemory) {
  EXPECT_FINDING(findings("shader_temp", kWriteOwn + kReadFirst),
                 "uninitialized memory by invocation (1, 0, 0)");
  EXPECT_FINDING(findings("shared", kReadFirst), "uninitialized memory by invocation (0, 0, 0)");
  EXPECT_EQ(findings("shader_temp", "@store_deref (%first, %id)\n" + kReadFirst), "");
}

TEST(Check, TakesAnInitializerAsAWrite) {
  Sample sample{.body = "32 %first = deref_var &x\n" + kReadFirst,
                .declarations = "decl_var shared uint x = null",
                .compile = {.check = true}};
  sample.run();
  EXPECT_TRUE(sample.report.findings.empty());
}

TEST(Check, FindsARaceOfEachKind) {
  EXPECT_FINDING(findings("shared", kWriteOwn + kReadFirst),
                 "race on shared memory by invocation (1, 0, 0): no barrier since invocation "
                 "(0, 0, 0) wrote byte 0");
  EXPECT_FINDING(findings("shared", "@store_deref (%first, %id)"), "race on shared memory");
  EXPECT_FINDING(findings("shared", kWriteOwn + kBarrier + kReadFirst + kWriteOwn), "read byte 0");
  EXPECT_EQ(findings("shared", kWriteOwn + kBarrier + kReadFirst + kBarrier + kWriteOwn), "");
}

TEST(Check, TakesAtomicsAsNoRaceWithEachOther) {
  const std::string add = "32 %old = @deref_atomic (%first, %one) (atomic_op=iadd)\n";
  EXPECT_EQ(findings("shared", kWriteOwn + kBarrier + add), "");
  EXPECT_FINDING(findings("shared", kWriteOwn + kBarrier + add + kReadFirst), "race");
}

TEST(Check, ASubgroupBarrierOrdersOnlyItsSubgroup) {
  EXPECT_EQ(findings("shared", kWriteOwn + kSubgroupBarrier + kReadFirst, 4), "");
  EXPECT_FINDING(findings("shared", kWriteOwn + kSubgroupBarrier + kReadFirst, 8),
                 "race on shared memory by invocation (4, 0, 0)");
}

TEST(Check, FindsABarrierThatSomeInvocationsMiss) {
  const auto barrier_below = [](int count) {
    return findings("shared", format("32 %count = load_const ({})\n1 %in = ult %id, %count\n"
                                     "if %in {{\n{}}}",
                                     count, kBarrier));
  };
  EXPECT_FINDING(barrier_below(3),
                 "barrier in divergent control flow by invocation (0, 0, 0): "
                 "invocation (3, 0, 0) is not there");
  EXPECT_EQ(barrier_below(4), "");
  EXPECT_EQ(barrier_below(0), "");
}

TEST(Trace, ShowsWhatOneInvocationComputes) {
  Sample sample{.body = R"(
    32 %real = u2f32 %id
    1 %small = ult %id, %one
    if %small { 32 %skipped = fneg %real } else { 32 %taken = frcp %real })",
                .workgroups = 3,
                .compile = {.trace = true},
                .options = {.traced = Uint3{8, 0, 0}}};
  sample.run();
  const std::string& trace = sample.report.trace;
  for (const char* part : {"=> 8, 0, 0\n", "=> 8.0\n", "=> false\n", "frcp", "=> 0.125\n"}) {
    EXPECT_TRUE(contains(trace, part)) << part << " is not in\n" << trace;
  }
  EXPECT_FALSE(contains(trace, "fneg"));
}

}  // namespace
}  // namespace nirvana::exec
