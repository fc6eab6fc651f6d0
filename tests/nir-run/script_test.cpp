// Runs every script under tests/scripts, in each of the ways in kModes.
//
// A script with the line "# needs: newer-tools" is skipped if the glslangValidator or the spirv-as
// on PATH refuses one of its shaders.

#include <gtest/gtest.h>

#include "common/files.h"
#include "nir-run/runner.h"
#include "nir-run/script_file.h"

namespace nirvana::script {
namespace {

struct Mode {
  const char* buffers;
  const char* passes;
  bool links = false;
};

constexpr Mode kModes[] = {
    {"offsets", ""},
    {"derefs", ""},
    {"offsets", "optimize"},
    {"derefs", "optimize,lower"},
    {"offsets", "optimize_thoroughly,lower,optimize_thoroughly"},
    {"offsets",
     "optimize,lower_packing,lower_saturate,lower_shift_counts,lower_bit_ops,lower_gathers,lower"},
    {"derefs",
     "optimize,opt_loop_unroll,lower_indirect_derefs,lower_subgroups,lower,"
     "lower_non_uniform_access,lower_mem_access_bit_sizes,lower_int64,lower_bool_to_int32,"
     "convert_to_lcssa,convert_from_ssa"},
    {"offsets",
     "lower_mediump_io,lower_io_to_temporaries:modes=shader_in+shader_out,optimize,"
     "lower_tex:projectors:fetch_offsets,lower_convert_alu_types,lower_idiv,"
     "lower_bit_size:min_float_bits=16,lower",
     true},
};

class ScriptTest : public ::testing::Test {
 public:
  explicit ScriptTest(std::string path) : path_(std::move(path)) {}

  void SetUp() override {
    if (read_file(path_).find("# needs: newer-tools") == std::string::npos) return;
    const Script script = load_script(path_);
    try {
      for (const Pipeline& pipeline : script.pipelines) {
        for (const AttachedShader& attached : pipeline.shaders) {
          source_.words(script.shaders[attached.shader], attached, Settings().target);
        }
      }
    } catch (const Error& error) {
      GTEST_SKIP() << "This needs a newer glslangValidator or spirv-as on PATH.\n" << error.what();
    }
  }

  void TestBody() override {
    for (const Mode& mode : kModes) {
      SCOPED_TRACE(format("nir-run --buffers={} --passes={}{} {}", mode.buffers, mode.passes,
                          mode.links ? " --link" : "", path_));
      Settings settings;
      settings.translation.buffers = mode.buffers;
      settings.passes.passes = mode.passes;
      settings.links = mode.links;
      Script script = load_script(path_);
      for (const std::string& failure : run_script(script, settings, source_)) {
        ADD_FAILURE() << failure;
      }
    }
  }

 private:
  std::string path_;
  SpirvSource source_;
};

bool register_scripts() {
  const std::string folder = NIRVANA_SCRIPTS;
  for (const std::string& path : find_scripts(folder)) {
    const std::string name = path.substr(folder.size() + 1);
    ::testing::RegisterTest("Scripts", name.c_str(), nullptr, nullptr, path.c_str(), 1,
                            [=]() -> ScriptTest* { return new ScriptTest(path); });
  }
  return true;
}

[[maybe_unused]] const bool kRegistered = register_scripts();

}  // namespace
}  // namespace nirvana::script
