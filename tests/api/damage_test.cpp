// The fuzzers' targets, on seeded random damage.

#include <random>

#include <gtest/gtest.h>

#include "fuzz/seeds.h"
#include "fuzz/targets.h"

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

TEST(Damage, ToAModule) { expect_no_fault(try_translate, seeds().translate); }
TEST(Damage, ToText) { expect_no_fault(try_text, seeds().text); }
TEST(Damage, BehindARightChecksum) { expect_no_fault(try_binary, seeds().binary); }
TEST(Damage, ToAScript) { expect_no_fault(try_script, seeds().script); }

}  // namespace
}  // namespace nirvana::fuzz
