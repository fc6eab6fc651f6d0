// Holds the writer to the fuzzers' invariant, on every module of the file tests and on damaged
// ones.

#include <random>

#include <gtest/gtest.h>

#include "common/process.h"
#include "common/spirv_input.h"
#include "fuzz/seeds.h"
#include "fuzz/targets.h"
#include "support/cases.h"
#include "support/spirv_checks.h"

namespace nirvana::fuzz {
namespace {

/// The generator's word picks the options. These are offsets and derefs, with and without
/// `optimize`, source locations, continue regions and the constants' defaults.
constexpr uint8_t kOptionBits[] = {0, 2 | 4 | 8, 1 | 2 | 64, 1 | 64};
constexpr size_t kGeneratorByte = 8;

const Seeds& file_test_inputs() {
  static const Seeds kSeeds = [] {
    Seeds found;
    for (const char* folder : {"examples", "tests/spirv", "tests/nir"}) found.add_folder(folder);
    return found;
  }();
  return kSeeds;
}

void expect_valid_output(std::string module, int& written_count) {
  for (const uint8_t bits : kOptionBits) {
    module[kGeneratorByte] = static_cast<char>(bits);
    EXPECT_NO_THROW(written_count += try_round_trip(module)) << "with options " << int{bits} << '\n'
                                                             << disassemble(spirv_words(module));
  }
}

TEST(WrittenModules, AreValidForEachAssemblyTest) {
  int written_count = 0;
  for (const std::string& module : file_test_inputs().translate) {
    expect_valid_output(module, written_count);
  }
  EXPECT_GT(written_count, 50);
}

TEST(WrittenModules, AreValidForEachGlslTest) {
  int written_count = 0;
  for (const std::string& path : file_tests::files_below("tests/spirv")) {
    if (!path.ends_with(".glsl")) continue;
    for (const file_tests::Case& test : file_tests::read_cases(path)) {
      std::vector<std::string> command = {"glslangValidator", "--quiet", "--stdin", "-o",
                                          "/dev/stdout"};
      command.insert(command.end(), test.glslang_flags.begin(), test.glslang_flags.end());
      const ProgramResult compiled = run_program(command, test.input);
      if (compiled.status == 0) expect_valid_output(compiled.output, written_count);
    }
  }
  EXPECT_GT(written_count, 20);
}

TEST(WrittenModules, AreValidAfterDamageThatLeavesTheInputValid) {
  constexpr int kTries = 400;
  const std::vector<std::string>& inputs = file_test_inputs().translate;
  std::mt19937 dice(1);
  int written_count = 0;
  for (int i = 0; i < kTries; ++i) {
    std::string module = inputs[dice() % inputs.size()];
    module[kGeneratorByte] = static_cast<char>(dice() & 0x4f);
    // The low byte of a word is mostly an id, an opcode or a small number.
    char& victim = module[dice() % (module.size() / 4) * 4];
    victim = static_cast<char>(victim + (i % 2 ? 1 : -1));
    EXPECT_NO_THROW(written_count += try_round_trip(module)) << disassemble(spirv_words(module));
  }
  EXPECT_GT(written_count, 0);
}

TEST(WrittenModules, ComeOrAreRefusedForAnyNir) {
  for (const std::string& text : file_test_inputs().text) EXPECT_TRUE(try_text(text)) << text;
}

}  // namespace
}  // namespace nirvana::fuzz
