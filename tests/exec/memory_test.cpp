// Constant memory, addresses, what a shader prints, and the clock.

#include <bit>

#include <gtest/gtest.h>

#include "exec/code.h"
#include "exec/print_format.h"
#include "harness.h"

namespace nirvana::exec {
namespace {

TEST(Memory, SharesATableThatIsOnlyRead) {
  const std::string lookup = R"(
    32 %table = deref_var &table
    32 %entry = deref_array &(*%table)[%id]
    32 %value = @load_deref (%entry)
    @store_ssbo (%value, %buffer, %own))";
  Sample sample{.body = lookup, .declarations = "decl_var shader_temp uint[3] table = { 5, 6, 7 }"};
  EXPECT_EQ(sample.run(), (Words{5, 6, 7, 0}));
  EXPECT_EQ(Program(*sample.shader()).code().private_bytes, 0U);

  sample.body += R"(
    32 %first = deref_array &(*%table)[%zero]
    @store_deref (%first, %id)
    32 %written = @load_deref (%first)
    @store_ssbo (%written, %buffer, %own))";
  EXPECT_EQ(sample.run(), (Words{0, 1, 2, 3}));
}

TEST(Memory, LoadsFromTheSegmentOfConstantsByOffset) {
  Sample sample{.body = R"(
    32 %value = @load_constant (%own) (base=8, range=12)
    @store_ssbo (%value, %buffer, %own))",
                .declarations = "decl_var constant uint[3] table (offset=8) = { 5, 6, 7 }"};
  EXPECT_EQ(sample.run(), (Words{5, 6, 7, 0}));
}

TEST(Memory, DoesNotWrapAnAddressAroundItsLowWord) {
  constexpr uint64_t kStart = uint64_t{1} << 40;
  Words far = {1, 2, 3, 4};
  Sample sample{.body = format(R"(
    64 %start = load_const ({})
    32 %offset = ineg %own
    64 %wide = u2u64 %offset
    64 %address = iadd %start, %wide
    32x4 %words = @load_global (%address)
    32 %last = mov %words.w
    @store_ssbo (%last, %buffer, %own))",
                               kStart)};
  sample.resources.addressable[kStart] = std::as_writable_bytes(std::span(far));
  EXPECT_EQ(sample.run(), (Words{4, 0, 0, 0}));
}

TEST(Memory, ServesTheInsideOfAPaddedWord) {
  std::vector<uint8_t> bytes = {1, 2, 3, 4, 5, 6, 7, 8};
  Sample sample{.body = R"(
    32 %short = @vulkan_resource_index (%zero) (binding=1, desc_type=SSBO)
    32 %bits = load_const (0x10101010)
    32 %old = @ssbo_atomic (%short, %own, %bits) (atomic_op=ior, access=padded)
    32 %new = @load_ssbo (%short, %own) (access=padded)
    32 %sum = iadd %old, %new
    @store_ssbo (%sum, %buffer, %own))",
                .invocations = 3};
  sample.resources.bind_buffer({0, 1}, std::as_writable_bytes(std::span(bytes).first(6)));
  EXPECT_EQ(sample.run(), (Words{0x18161412, 0x1c1a, 0}));
  EXPECT_EQ(bytes, (std::vector<uint8_t>{0x11, 0x12, 0x13, 0x14, 0x15, 0x16, 7, 8}));
}

TEST(Host, HasAClockThatAdvances) {
  Sample sample{.body = R"(
    32x2 %time = @shader_clock
    @store_ssbo (%time, %buffer, %zero))"};
  const auto now = [&] { return sample.run()[0] | uint64_t{sample.words[1]} << 32; };
  const uint64_t first = now();
  EXPECT_GT(now(), first);
}

TEST(Host, FormatsAsOpenClDoes) {
  using namespace std::string_view_literals;
  const auto print = [](std::string_view text, std::vector<PrintArgument> arguments) {
    return format_print(text, arguments);
  };
  EXPECT_EQ(print("%hhd %5u|%-4x|%#o", {{8, 1, {0xff}}, {32, 1, {7}}, {32, 1, {10}}, {32, 1, {8}}}),
            "-1     7|a   |010");
  EXPECT_EQ(print("%ul %lu", {{64, 1, {1ULL << 40}}, {64, 1, {~0ULL}}}),
            "1099511627776 18446744073709551615");
  EXPECT_EQ(print("%2.2v2hlf %g %e", {{32, 2, {0x3f800000, 0xc0000000}},
                                      {16, 1, {0x3800}},
                                      {64, 1, {std::bit_cast<uint64_t>(1e10)}}}),
            "1.00,-2.00 0.5 1.000000e+10");
  EXPECT_EQ(print("%c%.2s%s\0word"sv, {{32, 1, {'a'}}, {64, 1, {9}}, {64, 1, {99}}}), "awo");
  EXPECT_EQ(print("%n %99999d %% %d %d %", {{32, 1, {1}}}), "%n %99999d % 1 %d %");
}

}  // namespace
}  // namespace nirvana::exec
