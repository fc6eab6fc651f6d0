// Writes each ALU operation at each width, and runs what reads back against the constant folder.

#include <random>
#include <set>

#include <gtest/gtest.h>

#include "nir/passes/probe.h"
#include "nirvana/error.h"
#include "nirvana/spirv.h"
#include "nirvana/spirv_writer.h"
#include "support/spirv_checks.h"

namespace nirvana {
namespace {

std::vector<unsigned> widths_of(const OpInfo& info) {
  std::vector<OpInfo::Port> ports(info.inputs, info.inputs + info.input_count);
  ports.push_back(info.output);
  for (const OpInfo::Port& port : ports) {
    if (bits_of(port.type) != 0) continue;
    if (port.type == AluType::bool_) return {1, 32};
    if (port.type == AluType::float_) return {16, 32, 64};
    const bool selects = info.kind == AluKind::select && info.inputs[0].type == AluType::bool1;
    if (info.bitwise || selects) return {1, 8, 16, 32, 64};
    return {8, 16, 32, 64};
  }
  return {32};
}

/// Small numbers, which shifts, fields and conversions are defined for, and any bits.
Numbers operands_for(const Probe& probe, std::mt19937_64& dice) {
  constexpr int kCases = 48;
  Numbers operands;
  for (int i = 0; i < kCases; ++i) {
    for (const OpInfo::Port& port : probe.inputs()) {
      const unsigned bits = probe.width_of(port);
      const auto small = static_cast<int>(dice() % 33) - (i % 2 ? 16 : 0);
      uint64_t value = i % 3 == 2 ? dice() : static_cast<uint64_t>(small);
      if (unsized(port.type) == AluType::float_) value = float_to_bits(small / 4.0, bits);
      if (unsized(port.type) == AluType::bool_) value = dice() % 2 ? ~uint64_t{0} : 0;
      operands.push_back(value & low_bits(bits));
    }
  }
  return operands;
}

TEST(WrittenOperations, ComputeWhatTheyDidInNir) {
  std::mt19937_64 dice(1);
  std::set<std::string> refused;
  for (unsigned number = 0; number < kOpCount; ++number) {
    const auto op = static_cast<Op>(number);
    const OpInfo& info = info_of(op);
    for (const unsigned bits : widths_of(info)) {
      const Probe probe(op, bits, bits == 32 && number % 2 ? 1 : 3);
      const std::unique_ptr<Shader> shader = probe.shader();
      std::vector<uint32_t> words;
      try {
        words = spirv::write(*shader);
      } catch (const Error& error) {
        EXPECT_EQ(error.kind(), ErrorKind::unsupported) << error.what();
        refused.insert(std::string(info.name) + "@" + std::to_string(bits));
        continue;
      }
      const std::string violation = find_vulkan_violation(words);
      EXPECT_TRUE(violation.empty() || is_beyond_validator(violation))
          << info.name << " at " << bits << ": " << violation;
      const Numbers operands = operands_for(probe, dice);
      EXPECT_EQ(probe.difference(operands, probe.run(*spirv::translate(words), operands),
                                 probe.run(*shader, operands)),
                "");
    }
  }
  // GLSL.std.450 has no transcendental functions of doubles.
  EXPECT_EQ(refused,
            std::set<std::string>({"fcos@64", "fexp2@64", "flog2@64", "fpow@64", "fsin@64"}));
}

}  // namespace
}  // namespace nirvana
