// nir-run on a shader without a script, what a shader prints, and input of a wrong kind.

#include <filesystem>
#include <regex>

#include <gmock/gmock.h>
#include <unistd.h>

#include "common/files.h"
#include "common/process.h"
#include "common/spirv_input.h"

namespace nirvana::script {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

class Lone : public ::testing::Test {
 protected:
  using Arguments = std::vector<std::string>;

  Lone() { fs::create_directories(folder_ / "shaders"); }
  ~Lone() override { fs::remove_all(folder_); }

  std::string path(const std::string& name) const { return (folder_ / name).string(); }
  void put(const std::string& name, std::string_view content) { write_file(path(name), content); }

  ProgramResult run(Arguments arguments, std::string_view input = {}) {
    arguments.insert(arguments.begin(), NIRVANA_NIR_RUN);
    return run_program(arguments, input, folder_.string());
  }

  std::string output_of(const Arguments& arguments, std::string_view input = {}) {
    const ProgramResult result = run(arguments, input);
    EXPECT_EQ(result.status, 0) << result.errors;
    return result.output;
  }

  void expect_failure(const Arguments& arguments, int status, std::string_view message,
                      std::string_view input = {}) {
    const ProgramResult result = run(arguments, input);
    EXPECT_EQ(result.status, status) << message;
    EXPECT_THAT(result.errors, HasSubstr(message));
  }

  static std::string kernel_text(const std::string& bits) {
    return std::regex_replace(read_file(NIRVANA_SCRIPTS "/../nir-run/kernel.txt"),
                              std::regex("BITS"), bits);
  }

  const fs::path folder_ = fs::temp_directory_path() / ("nirvana-lone-" + std::to_string(getpid()));
};

constexpr std::string_view kScale = R"(#version 450
layout(local_size_x = 2) in;
layout(constant_id = 7) const float kAdded = 0;
layout(set = 1, binding = 3) buffer Data { float data[]; };
layout(push_constant) uniform Constants { uint count; float factor; };
void main() {
  uint i = gl_GlobalInvocationID.x;
  if (i < count) data[i] = data[i] * factor + kAdded;
}
)";

TEST_F(Lone, RunsGlslWithBuffersConstantsAndADispatchSize) {
  put("scale.comp", kScale);
  EXPECT_EQ(output_of({"scale.comp", "-b", "1:3=float:1..2,0.5*2", "--push", "3,float:4", "--spec",
                       "7=0.25", "-w", "2"}),
            "1:3:\n     0: 4.25 8.25 2.25 0.5\n");
}

TEST_F(Lone, TakesAndGivesBinaryFiles) {
  put("square.spv", spirv_bytes(assemble(read_file(NIRVANA_SCRIPTS "/../driver/cached.txt"))));
  put("in.bin", std::string(12, 'a'));
  EXPECT_EQ(output_of({"square.spv", "-b", "0=@in.bin", "--spec", "3=65", "-w", "2", "--save",
                       "0=out.bin"}),
            "");
  EXPECT_EQ(read_file(path("out.bin")), std::string("\0\0\0\0A\0\0\0aaaa", 12));
}

TEST_F(Lone, SaysWhatIsMissingOrWrong) {
  put("scale.comp", kScale);
  put("scale.frag", kScale);
  expect_failure({"scale.comp", "--push", "1"}, 1, "set 1, binding 3, where nothing is bound");
  expect_failure({"scale.comp", "-b", "1:3=0"}, 1, "uses push constants, and none are given");
  expect_failure({"scale.comp", "--arg", "1"}, 1, "are for kernels");
  expect_failure({"scale.frag"}, 1, "only a compute shader or a kernel");
  expect_failure({"scale.comp", "-b", "x=1"}, 2, "--buffer takes [SET:]BINDING=DATA");
  expect_failure({"scale.comp", "-b", "0=1.5"}, 2, "'1.5' is not an integer");
  expect_failure({"scale.comp", "-b", "0=1,"}, 2, "'' is not an integer");
  expect_failure({"scale.comp", "-b", "0=vec4:1"}, 2, "'vec4' is not a scalar type");
  expect_failure({"scale.comp", "-b", "0=3..1"}, 2, "rising range");
  expect_failure({"scale.comp", "-b", "0=0*-1"}, 1, "256 MiB");
  expect_failure({"scale.comp", "-w", "1,2,3,4"}, 2, "--workgroups takes");
  expect_failure({"-", "-w", "2"}, 2, "a script gives its own", "#!amber\n");
  expect_failure({"-"}, 1, "DXBC container", std::string("DXBC\0\0\0\0", 8));
  expect_failure({"-"}, 1, "HLSL source", "[numthreads(1, 1, 1)]\nvoid main() {}\n");
}

TEST_F(Lone, RunsAKernelWithEachKindOfMemory) {
  const std::string expected =
      "100 200 300 400 arg0:\n"
      "     0: 1107 1207 1307 1407 0 1 0 0\n"
      "    32: 0 101 201 255 8 9 10 11\n";
  for (const std::string bits : {"32", "64"}) {
    put("kernel.spvasm", kernel_text(bits));
    Arguments passes = {"--check", "--optimize"};
    // A lowered pointer of 32 bits has no tag.
    if (bits == "64") passes.emplace_back("--passes=optimize,lower");
    for (const std::string& pass : passes) {
      EXPECT_EQ(output_of({"kernel.spvasm", pass, "--local-size", "4", "--arg", "buffer=0*16",
                           "--arg", "local=16", "--arg", "1000", "--arg", "float:100.25"}),
                expected)
          << bits << " " << pass;
    }
  }
}

TEST_F(Lone, ChecksAKernelsArguments) {
  put("kernel.spvasm", kernel_text("64"));
  expect_failure({"kernel.spvasm", "--arg", "1"}, 1, "takes 4 arguments, and --arg gives 1");
  expect_failure({"kernel.spvasm", "--arg", "1", "--arg", "local=4", "--arg", "1", "--arg", "1"}, 1,
                 "argument 0 takes 8 bytes, and --arg gives 4");
  expect_failure({"kernel.spvasm", "--check", "--arg", "buffer=0*12", "--arg", "local=4", "--arg",
                  "1", "--arg", "1"},
                 1, "the address is in no buffer");
}

TEST_F(Lone, PrintsDebugMessages) {
  constexpr std::string_view kShader = R"(#version 450
#extension GL_EXT_debug_printf : require
layout(local_size_x = 2) in;
void main() {
  int i = int(gl_GlobalInvocationID.x);
  if (i != 1) debugPrintfEXT("%d: %.1v2f, %04x, 100%%", -i, vec2(i, 0.5), 255u);
}
)";
  for (const char* pass : {"--check", "--passes=optimize,lower"}) {
    EXPECT_EQ(output_of({"-", "-w", "2", pass}, kShader),
              "0: 0.0,0.5, 00ff, 100%\n-2: 2.0,0.5, 00ff, 100%\n-3: 3.0,0.5, 00ff, 100%\n");
  }
}

TEST_F(Lone, SeeksAnIncludeBesideTheShader) {
  const std::string shader = R"(#version 450
#extension GL_GOOGLE_include_directive : require
#include "value.h"
layout(binding = 0) buffer Data { uint data; };
void main() { data = VALUE; }
)";
  const std::string rest = R"(
BUFFER b DATA_TYPE uint32 DATA 0 END
PIPELINE compute p
ATTACH s
BIND BUFFER b AS storage DESCRIPTOR_SET 0 BINDING 0
END
RUN p 1 1 1
EXPECT b IDX 0 EQ 2
)";
  put("value.h", "#define VALUE 1\n");
  put("shaders/value.h", "#define VALUE 2\n");
  put("shaders/value.comp", shader);
  put("shaders/inline.amber", "#!amber\nSHADER compute s GLSL\n" + shader + "END" + rest);
  put("named.amber", "#!amber\nSHADER compute s GLSL FILE shaders/value.comp" + rest);
  EXPECT_EQ(output_of({"shaders/value.comp", "-b", "0=0"}), "0:\n     0: 2\n");
  EXPECT_EQ(output_of({"shaders/inline.amber", "--check"}), "");
  EXPECT_EQ(output_of({"named.amber"}), "");
}

}  // namespace
}  // namespace nirvana::script
