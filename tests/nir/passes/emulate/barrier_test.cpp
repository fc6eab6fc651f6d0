// Shaders that count on a wave of 64, run with subgroups of 8 under the executor's checks.

#include <gtest/gtest.h>

#include "exec/harness.h"

namespace nirvana::exec {
namespace {

constexpr uint32_t kWave = 64;

/// The body sees `%mine` and `%mirror`, two slots of shared memory, and makes `%result`.
void expect_mended(const std::string& body, uint32_t (*result_at)(uint32_t id)) {
  Sample sample{.body = R"(
      32 %last = load_const (63)
      32 %other = isub %last, %id
      32 %slots = deref_var &slots
      32 %mine = deref_array &(*%slots)[%id]
      32 %mirror = deref_array &(*%slots)[%other]
      )" + body + "\n@store_ssbo (%result, %buffer, %own)",
                .declarations = "decl_var shared uint[64] slots\ndecl_var shader_temp uint counter",
                .invocations = kWave,
                .compile = {.subgroup_size = 8, .check = true}};
  sample.run();
  EXPECT_TRUE(std::ranges::any_of(sample.report.findings, [](const Finding& finding) {
    return finding.kind == FindingKind::shared_memory_race;
  }));

  sample.report = {};
  sample.passes = "insert_shared_memory_barriers";
  sample.run();
  for (const Finding& finding : sample.report.findings) ADD_FAILURE() << describe(finding);
  for (uint32_t id = 0; id < kWave; ++id) EXPECT_EQ(sample.words[id], result_at(id)) << id;
}

TEST(SharedMemoryBarriers, PartAWriteFromAReadInOneBlock) {
  expect_mended(R"(
      @store_deref (%mine, %id)
      32 %result = @load_deref (%mirror))",
                [](uint32_t id) { return 63 - id; });
}

TEST(SharedMemoryBarriers, StandAroundADivergentBranchAndNotInIt) {
  expect_mended(R"(
      @store_deref (%mine, %id)
      1 %is_low = ult %id, %other
      if %is_low {
        32 %high = @load_deref (%mirror)
        @store_deref (%mine, %high)
      }
      32 %result = @load_deref (%mirror))",
                [](uint32_t id) { return std::max(id, 63 - id); });
}

TEST(SharedMemoryBarriers, PartTheTripsOfAUniformLoop) {
  expect_mended(R"(
      32 %trips = load_const (3)
      loop {
        32 %i = phi start: %zero, latch: %next
        32 %result = phi start: %id, latch: %swapped
        1 %done = uge %i, %trips
        if %done { break }
        block latch:
        32 %next = iadd %i, %one
        32 %raised = iadd %result, %one
        @store_deref (%mine, %raised)
        32 %swapped = @load_deref (%mirror)
      })",
                [](uint32_t id) { return 63 - id + 3; });
}

TEST(SharedMemoryBarriers, PartTheTripsOfALoopWhoseCounterIsAGlobal) {
  expect_mended(R"(
      32 %trips = load_const (3)
      32 %counter = deref_var &counter
      @store_deref (%counter, %zero)
      @store_deref (%mine, %id)
      loop {
        32 %i = @load_deref (%counter)
        1 %done = uge %i, %trips
        if %done { break }
        32 %next = iadd %i, %one
        @store_deref (%counter, %next)
        32 %swapped = @load_deref (%mirror)
        @store_deref (%mine, %swapped)
      }
      32 %result = @load_deref (%mine))",
                [](uint32_t id) { return 63 - id; });
}

}  // namespace
}  // namespace nirvana::exec
