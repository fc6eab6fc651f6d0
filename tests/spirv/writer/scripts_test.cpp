// Runs every script under tests/scripts with its shaders written as SPIR-V and read back. Only the
// writer's own scripts must be written. Any other may be refused, since some hold kernels.

#include <gtest/gtest.h>

#include "nir-run/runner.h"
#include "nir-run/script_file.h"
#include "support/spirv_checks.h"

namespace nirvana::script {
namespace {

struct Route {
  const char* buffers;
  const char* passes;
};

constexpr Route kRoutes[] = {
    {"derefs", ""},
    {"derefs", "optimize"},
    {"offsets", "optimize"},
    {"offsets",
     "inline,lower_packing,lower_saturate,lower_shift_counts,lower_bit_ops,lower_gathers"},
};

class RoundTripTest : public ::testing::Test {
 public:
  explicit RoundTripTest(std::string path) : path_(std::move(path)) {}

  void SetUp() override {
    const Script script = load_script(path_);
    try {
      for (const Pipeline& pipeline : script.pipelines) {
        for (const AttachedShader& attached : pipeline.shaders) {
          const Shader& shader = script.shaders[attached.shader];
          if (shader.language == ShaderLanguage::nir) continue;
          is_valid_ &=
              find_vulkan_violation(source_.words(shader, attached, Settings().target)).empty();
        }
      }
    } catch (const Error& error) {
      GTEST_SKIP() << "This needs a newer glslangValidator or spirv-as on PATH.\n" << error.what();
    }
  }

  void TestBody() override {
    for (const Route& route : kRoutes) {
      SCOPED_TRACE(format("nir-run --through-spirv --buffers={} --passes={} {}", route.buffers,
                          route.passes, path_));
      try {
        run(route);
      } catch (const Error& error) {
        const bool may_be_refused = !path_.starts_with(NIRVANA_SCRIPTS "/writer/");
        const bool is_refusal =
            std::string_view(error.what()).find("unsupported:") != std::string_view::npos;
        if (may_be_refused && is_refusal) GTEST_SKIP() << error.what();
        ADD_FAILURE() << error.what();
      }
    }
  }

 private:
  void run(const Route& route) {
    Settings settings{.translation = {.buffers = route.buffers, .for_spirv = true},
                      .passes = {.passes = route.passes},
                      .through_spirv = true};
    settings.inspect_written = [&](std::span<const uint32_t> words) {
      EXPECT_EQ(is_valid_ ? find_vulkan_violation(words) : "", "");
    };
    Script script = load_script(path_);
    for (const std::string& failure : run_script(script, settings, source_)) {
      ADD_FAILURE() << failure;
    }
  }

  std::string path_;
  SpirvSource source_;
  /// Some scripts test what the reader makes of a module that breaks a rule.
  bool is_valid_ = true;
};

bool register_round_trips() {
  const std::string folder = NIRVANA_SCRIPTS;
  for (const std::string& path : find_scripts(folder)) {
    const std::string name = path.substr(folder.size() + 1);
    ::testing::RegisterTest("RoundTrips", name.c_str(), nullptr, nullptr, path.c_str(), 1,
                            [=]() -> RoundTripTest* { return new RoundTripTest(path); });
  }
  return true;
}

[[maybe_unused]] const bool kRegistered = register_round_trips();

}  // namespace
}  // namespace nirvana::script
