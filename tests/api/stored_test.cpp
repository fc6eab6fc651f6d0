// What an earlier release wrote must open whole. The files in stored/ never change: a release adds
// its own, as docs/contributing.md says.

#include <set>
#include <sstream>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "api/owned.h"
#include "common/files.h"
#include "common/process.h"
#include "nir/binary/stream.h"
#include "support/cases.h"

namespace nirvana::api_tests {
namespace {

std::vector<std::string> stored_files(std::string_view suffix) {
  std::vector<std::string> paths = file_tests::files_below("tests/api/stored");
  std::erase_if(paths, [&](const std::string& path) { return !path.ends_with(suffix); });
  EXPECT_FALSE(paths.empty());
  return paths;
}

std::set<std::string> lines_of(const std::string& text) {
  std::set<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.insert(line);
  return lines;
}

nirvana_status load(std::string_view bytes, OwnedError& error) {
  return nirvana_deserialize(bytes.data(), bytes.size(), OwnedShader().out(), error.out());
}

TEST(Stored, TextAndBinaryOfEachReleaseOpenWhole) {
  for (const std::string& path : stored_files(".nir")) {
    const std::string text = read_file(path);
    EXPECT_EQ(text_of(parsed(text)), text) << path;
    EXPECT_EQ(text_of(deserialized(read_file(path + "b"))), text) << path;
  }
}

TEST(Stored, EachNameOfEachReleaseKeepsItsMeaning) {
  const std::set<std::string> known =
      lines_of(run_program({NIRVANA_TOOLS "/nir-opt", "--list-names"}).output);
  for (const std::string& path : stored_files(".names")) {
    for (const std::string& line : lines_of(read_file(path)))
      EXPECT_TRUE(known.contains(line)) << line;
  }
}

TEST(Stored, AnyChangedOrMissingByteIsNoticed) {
  const std::string bytes =
      bytes_of(parsed("impl main { 32 %0 = load_const (7) 32 %1 = ineg %0 }"));
  OwnedError error;
  for (size_t at = 0; at < bytes.size(); ++at) {
    EXPECT_EQ(load(bytes.substr(0, at), error), NIRVANA_ERROR_INVALID) << at;
    for (int bit = 0; bit < 8; ++bit) {
      std::string damaged = bytes;
      damaged[at] ^= static_cast<char>(1 << bit);
      EXPECT_NE(load(damaged, error), NIRVANA_SUCCESS) << at;
    }
  }
  EXPECT_EQ(load(bytes + '\0', error), NIRVANA_ERROR_INVALID);
}

TEST(Stored, ContentChangedUnderARightChecksumIsRefusedOrReadsBack) {
  const std::string bytes = bytes_of(parsed(R"(
      decl_var shader_temp coopmat<float, SUBGROUP, 16, 16, ACCUMULATOR> matrix
      impl main { 32 %0 = load_const (7) 32 %1 = ineg %0 })"));
  const std::string_view content = binary::unseal(bytes);
  for (size_t at = 0; at < content.size(); ++at) {
    for (int bit = 0; bit < 8; ++bit) {
      std::string changed(content);
      changed[at] ^= static_cast<char>(1 << bit);
      OwnedError error;
      if (load(binary::seal(changed), error) != NIRVANA_SUCCESS) continue;
      const std::string text = text_of(deserialized(binary::seal(changed)));
      EXPECT_EQ(text_of(parsed(text)), text) << at;
    }
  }
}

TEST(Stored, WhatALaterReleaseAddsIsRefusedByName) {
  std::string bytes = bytes_of(parsed("impl main { 32 %0 = undefined 32 %1 = ineg %0 }"));
  std::string content(binary::unseal(bytes));
  content.replace(content.find("ineg"), 4, "inew");
  OwnedError error;
  EXPECT_EQ(load(binary::seal(content), error), NIRVANA_ERROR_UNSUPPORTED);
  EXPECT_THAT(nirvana_error_message(error.get()), ::testing::HasSubstr("\"inew\""));
  bytes[4] = 9;
  EXPECT_EQ(load(bytes, error), NIRVANA_ERROR_UNSUPPORTED);
  EXPECT_THAT(nirvana_error_message(error.get()), ::testing::HasSubstr("version 9"));
}

}  // namespace
}  // namespace nirvana::api_tests
