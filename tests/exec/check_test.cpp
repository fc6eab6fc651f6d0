// Each finding, with a shader that has the mistake and one that does not; and traces.

#include <gtest/gtest.h>

#include "harness.h"

namespace nirvana::exec {
namespace {

/// The findings of a body that sees `%slot`, the element at `%id` of an array of each kind.
std::string findings(std::string_view mode, const std::string& body, uint32_t invocations = 4) {
  Sample sample{.body = R"(
    32 %array = deref_var &array
    32 %slot = deref_array &(*%array)[%id]
    32 %first = deref_array &(*%array)[%zero]
    )" + body,
                .declarations = format("decl_var {} uint[8] array\n", mode) +
                                "decl_var shader_temp uvec2 pair\ndecl_var shader_temp uvec2 copy",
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

TEST(Check, FindsABufferThatIsNotBound) {
  EXPECT_FINDING(findings("shared", R"(
    32 %chosen = @vulkan_resource_index (%id) (desc_type=SSBO)
    32 %word = @load_ssbo (%chosen, %zero))"),
                 "(1, 0, 0): no buffer is bound");
}

TEST(Check, FindsAReadOfUninitializedMemory) {
  EXPECT_FINDING(findings("shader_temp", kWriteOwn + kReadFirst),
                 "uninitialized memory by invocation (1, 0, 0)");
  EXPECT_FINDING(findings("shared", kReadFirst), "uninitialized memory by invocation (0, 0, 0)");
  EXPECT_EQ(findings("shader_temp", "@store_deref (%first, %id)\n" + kReadFirst), "");
}

TEST(Check, TakesAWriteOfOneComponentAsNoReadOfTheOthers) {
  const auto findings_if_stored_in = [](std::string_view target) {
    return findings("shared", format(R"(
      32 %pair = deref_var &pair
      32 %copy = deref_var &copy
      32x2 %old = @load_deref (%pair)
      32x2 %places = load_const (0, 1)
      1x2 %is_chosen = ieq %places, %id.xx
      32x2 %new = bcsel %is_chosen, %one.xx, %old
      @store_deref ({}, %new))",
                                     target));
  };
  EXPECT_EQ(findings_if_stored_in("%pair"), "");
  EXPECT_FINDING(findings_if_stored_in("%copy"), "uninitialized");
}

TEST(Check, NamesTheSourceLocation) {
  EXPECT_FINDING(findings("shared", R"(32 %x = @load_deref (%first)  at "blur.comp":12:5
                                       @store_ssbo (%x, %buffer, %own))"),
                 R"("blur.comp":12:5)");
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

/// The findings of a body that runs in two workgroups.
std::string buffer_findings(const std::string& body, uint32_t invocations) {
  Sample sample{.body = body,
                .invocations = invocations,
                .workgroups = 2,
                .words = Words(8),
                .compile = {.check = true}};
  sample.run();
  return sample.report.findings.empty() ? "" : describe(sample.report.findings[0]);
}

const std::string kStoreOwn = "@store_ssbo (%one, %buffer, %own)\n";
const std::string kLoadFirst = "32 %loaded = @load_ssbo (%buffer, %zero)\n";

TEST(Check, FindsARaceOnABufferWithinAWorkgroup) {
  EXPECT_FINDING(
      buffer_findings(kStoreOwn + kLoadFirst, 2),
      "race on a buffer by invocation (1, 0, 0): no barrier since invocation (0, 0, 0) wrote");
  EXPECT_FINDING(buffer_findings(kLoadFirst + kStoreOwn, 2), "invocation (1, 0, 0) read");
  EXPECT_FINDING(buffer_findings("@store_ssbo (%id, %buffer, %zero)", 2), "race on a buffer");
  EXPECT_EQ(buffer_findings("@store_ssbo (%one, %buffer, %zero)", 2), "");
  EXPECT_EQ(buffer_findings("8 %byte = u2u8 %id\n@store_ssbo (%byte, %buffer, %id)", 4), "");
  EXPECT_EQ(buffer_findings("32 %old = @ssbo_atomic (%buffer, %zero, %one) (atomic_op=iadd)", 2),
            "");
}

TEST(Check, TakesNoBarrierAsAnOrderBetweenWorkgroups) {
  EXPECT_FINDING(buffer_findings(kStoreOwn + kBarrier + kLoadFirst, 2),
                 "(2, 0, 0): in another workgroup, invocation (0, 0, 0) wrote");
}

TEST(Check, TakesAMemoryBarrierAndAnAtomicAsAnOrder) {
  const std::string release = "@barrier (memory_scope=DEVICE, mem_modes=ssbo)\n";
  const std::string count =
      "32 %last = load_const (28)\n"
      "32 %old = @ssbo_atomic (%buffer, %last, %one) (atomic_op=iadd)\n";
  EXPECT_EQ(buffer_findings(kStoreOwn + release + count + kLoadFirst, 2), "");
  EXPECT_FINDING(buffer_findings(kStoreOwn + count + kLoadFirst, 1), "another workgroup");
  EXPECT_FINDING(buffer_findings(kStoreOwn + release + kLoadFirst, 1), "another workgroup");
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
