// `./dev race` runs this under ThreadSanitizer.

#include <future>

#include <gtest/gtest.h>

#include "api/owned.h"
#include "nirvana/reflect.h"
#include "random/program.h"

namespace nirvana::api_tests {
namespace {

/// The threads come first, so that they meet in whatever is made on first use.
template <typename Work>
void expect_the_same_on_each_thread(Work work) {
  std::future<std::string> results[4];
  for (auto& result : results) result = std::async(std::launch::async, work);
  for (auto& result : results) result.wait();
  const std::string alone = work();
  for (auto& result : results) EXPECT_EQ(result.get(), alone);
}

std::string optimized_and_stored(const OwnedShader& shader) {
  must(nirvana_run_passes, shader.get(), "optimize");
  return text_of(deserialized(bytes_of(parsed(text_of(shader)))));
}

TEST(Threads, CompileSeparateShadersWithSharedOptions) {
  OwnedOptions options;
  nirvana_options_create(options.out());
  nirvana_options_set_lacked_ops(options.get(), "fsub,isub");
  for (uint64_t seed = 0; seed < 3; ++seed) {
    const random::Program program = random::random_shader(seed);
    expect_the_same_on_each_thread(
        [&] { return optimized_and_stored(translated(program.spirv, options.get())); });
  }
}

TEST(Threads, ReadOneShader) {
  const OwnedShader shader = translated(random::random_shader(3).spirv);
  expect_the_same_on_each_thread([&] {
    must(nirvana_validate, shader.get());
    must(nirvana_reflect, shader.get(),
         Result<nirvana_reflection, nirvana_reflection_free>().out());
    OwnedShader copy;
    must(nirvana_clone, shader.get(), copy.out());
    return text_of(shader) + bytes_of(shader) + optimized_and_stored(copy);
  });
}

}  // namespace
}  // namespace nirvana::api_tests
