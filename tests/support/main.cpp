#include <filesystem>

#include <gtest/gtest.h>

int main(int argc, char** argv) {
  ::testing::InitGoogleTest(&argc, argv);
  // Not Meson's workdir, which would also put the reports into the source tree.
  std::filesystem::current_path(NIRVANA_SOURCE);
  return RUN_ALL_TESTS();
}
