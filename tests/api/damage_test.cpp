// The fuzzers' targets, on seeded random damage.

#include <random>

#include <gtest/gtest.h>

#include "common/spirv_input.h"
#include "fuzz/seeds.h"
#include "fuzz/targets.h"
#include "util/format.h"

namespace nirvana::fuzz {
namespace {

const Seeds& seeds() {
  static const Seeds kSeeds = [] {
    Seeds found;
    for (const char* folder : {"examples", "tests/api", "tests/nir/text"}) found.add_folder(folder);
    return found;
  }();
  return kSeeds;
}

/// Copies a byte to another place, which keeps the input plausible, or steps it by one.
void expect_no_fault(bool (*target)(std::string_view), const std::vector<std::string>& inputs) {
  constexpr int kTries = 400;
  std::mt19937 dice(1);
  int accepted = 0;
  for (int i = 0; i < kTries; ++i) {
    std::string input = inputs[dice() % inputs.size()];
    char& victim = input[dice() % input.size()];
    victim = i % 2 ? input[dice() % input.size()] : static_cast<char>(victim + 1);
    accepted += target(input);
  }
  EXPECT_GT(accepted, 0);
  EXPECT_LT(accepted, kTries);
}

/// A function whose branches and merge instructions name blocks at random, mostly later ones.
std::string tangled_module(std::mt19937& dice) {
  std::string text = R"(OpCapability Shader
      OpMemoryModel Logical GLSL450
      OpEntryPoint GLCompute %main "main"
      OpExecutionMode %main LocalSize 1 1 1
      %void = OpTypeVoid
      %function = OpTypeFunction %void
      %bool = OpTypeBool
      %uint = OpTypeInt 32 0
      %condition = OpUndef %bool
      %selector = OpUndef %uint
      %main = OpFunction %void None %function
      )";
  const size_t last = 2 + dice() % 8;
  for (size_t block = 0; block < last; ++block) {
    const auto add_targets = [&](std::initializer_list<const char*> lead_ins) {
      for (const char* lead_in : lead_ins) {
        const size_t first = dice() % 4 == 0 ? 1 : block + 1;
        text += format("{} %b{}\n", lead_in, first + dice() % (last + 1 - first));
      }
    };
    text += format("%b{} = OpLabel\n", block);
    const size_t merge = dice() % 4;
    if (merge == 1) add_targets({"OpLoopMerge", ""});
    if (merge > 1) add_targets({"OpSelectionMerge"});
    if (merge != 0) text += "None\n";
    switch (dice() % 3) {
      case 0: add_targets({"OpBranch"}); break;
      case 1: add_targets({"OpBranchConditional %condition", ""}); break;
      default: add_targets({"OpSwitch %selector", "1", "2"}); break;
    }
  }
  return text + format("%b{} = OpLabel\nOpReturn\nOpFunctionEnd\n", last);
}

TEST(Damage, ToControlFlow) {
  constexpr int kTries = 1000;
  std::mt19937 dice(1);
  int accepted = 0;
  for (int i = 0; i < kTries; ++i)
    accepted += try_translate(spirv_bytes(assemble(tangled_module(dice))));
  EXPECT_GT(accepted, 0);
  EXPECT_LT(accepted, kTries);
}

TEST(Damage, ToAModule) { expect_no_fault(try_translate, seeds().translate); }
TEST(Damage, ToText) { expect_no_fault(try_text, seeds().text); }
TEST(Damage, BehindARightChecksum) { expect_no_fault(try_binary, seeds().binary); }
TEST(Damage, ToAScript) { expect_no_fault(try_script, seeds().script); }

}  // namespace
}  // namespace nirvana::fuzz
