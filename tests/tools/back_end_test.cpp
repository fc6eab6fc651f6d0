// The example back end. An interpreter of Mite's assembly shows that its registers hold what the
// shader means.
#include <array>
#include <filesystem>
#include <iterator>
#include <map>
#include <sstream>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "common/process.h"
#include "nir/eval/evaluate.h"
#include "nirvana/shape.h"

namespace nirvana {
namespace {

std::string mite_assembly(const std::string& stage, const std::string& glsl) {
  const std::string module = std::filesystem::path(testing::TempDir()) / ("mite." + stage + ".spv");
  const ProgramResult compiled = run_program(
      {"glslangValidator", "-V", "--stdin", "-S", stage, "-o", module}, "#version 450\n" + glsl);
  EXPECT_EQ(compiled.status, 0) << compiled.output;
  const ProgramResult result = run_program({NIRVANA_TOOLS "/examples/backend/mitec", module});
  std::filesystem::remove(module);
  EXPECT_EQ(result.errors, "");
  return result.output;
}

/// Runs one invocation of a compute shader on scalars, with one buffer.
class Mite {
 public:
  explicit Mite(std::string assembly) {
    std::erase_if(assembly, [](char c) { return c == ',' || c == '[' || c == ']'; });
    std::istringstream text(assembly);
    for (std::string line; std::getline(text, line);) {
      std::istringstream words(line);
      lines_.emplace_back(std::istream_iterator<std::string>(words),
                          std::istream_iterator<std::string>());
    }
  }

  void run(uint32_t invocation, std::span<uint32_t> buffer) {
    for (size_t at = 1; at < lines_.size(); ++at) {
      const Line& line = lines_[at];
      const std::string& word = line[0];
      if (word == "if" && !read(line[1])) at = find(at, 1, "if", "endif", "else");
      if (word == "else") at = find(at, 1, "if", "endif");
      if (word == "break") at = find(at, 1, "loop", "endloop");
      if (word == "endloop" || word == "continue") at = find(at, -1, "endloop", "loop");
      if (word == "load_local_invocation_id") {
        for (unsigned i = 0; i < 3; ++i) registers_[line[1 + i]] = i == 0 ? invocation : 0;
      }
      if (word == "load_ssbo") registers_[line[1]] = buffer[read(line[3]) / 4];
      if (word == "store_ssbo") buffer[read(line[3]) / 4] = read(line[1]);
      if (word.find('.') != std::string::npos) registers_[line[1]] = compute(line);
    }
  }

 private:
  using Line = std::vector<std::string>;

  uint32_t read(const std::string& source) {
    return source[0] == '#' ? std::stoul(source.substr(1)) : registers_[source];
  }

  uint32_t compute(const Line& line) {
    const size_t dot = line[0].rfind('.');
    const std::string name = line[0].substr(0, dot);
    if (name == "mite.shladd") return (read(line[2]) << read(line[3])) + read(line[4]);
    std::vector<Components> sources;
    for (size_t i = 2; i < line.size(); ++i) sources.push_back({read(line[i])});
    return evaluate(find_by_name<Op>(name).value(), 1, std::stoul(line[0].substr(dot + 1)),
                    sources)[0];
  }

  /// The nearest `closer` or `middle` in that direction, outside the constructs that begin with
  /// `opener`.
  size_t find(size_t at, int step, const char* opener, const char* closer,
              const char* middle = "") const {
    for (int depth = 0;;) {
      const std::string& word = lines_.at(at += step)[0];
      if (depth == 0 && (word == closer || word == middle)) return at;
      depth += (word == opener ? 1 : 0) - (word == closer ? 1 : 0);
    }
  }

  std::vector<Line> lines_;
  std::map<std::string, uint32_t> registers_;
};

TEST(ExampleBackEnd, CompilesLoopsThatComputeTheRightValues) {
  const std::string assembly = mite_assembly("comp", R"(
      layout(local_size_x = 4) in;
      layout(binding = 0) buffer Data { uint numbers[4]; uint steps[4]; uint fibonacci[4]; };
      void main() {
        uint i = gl_LocalInvocationID.x, count = 0, a = 0, b = 1;
        for (uint n = numbers[i]; n != 1; ++count) {
          if (n % 2 == 0) { n /= 2; continue; }
          n = 3 * n + 1;
          uint next = a + b; a = b; b = next;
        }
        steps[i] = count;
        fibonacci[i] = a;
      })");
  EXPECT_THAT(assembly, testing::HasSubstr("mite.shladd"));
  std::array<uint32_t, 12> buffer = {1, 6, 7, 27};
  for (uint32_t invocation = 0; invocation < 4; ++invocation)
    Mite(assembly).run(invocation, buffer);
  // The Collatz sequences have 0, 2, 5 and 41 odd steps.
  EXPECT_THAT(buffer, testing::ElementsAre(1, 6, 7, 27, 0, 8, 16, 111, 0, 1, 5, 165580141));
}

TEST(ExampleBackEnd, KeepsWhatASubgroupSharesInSharedRegisters) {
  const std::string assembly = mite_assembly("vert", R"(
      layout(push_constant) uniform View { float zoom; };
      layout(location = 0) in float x;
      void main() { gl_Position = vec4(x * (zoom * zoom)); })");
  EXPECT_THAT(assembly, testing::ContainsRegex("load_push_constant s[0-9]"));
  EXPECT_THAT(assembly, testing::ContainsRegex("load_input v[0-9]"));
  EXPECT_THAT(assembly, testing::ContainsRegex("fmul.32 v[0-9]"));
}

TEST(ExampleBackEnd, FindsATextureByItsDescriptor) {
  const std::string assembly = mite_assembly("frag", R"(
      layout(set = 1, binding = 2) uniform sampler2D picture;
      layout(location = 0) in vec2 place;
      layout(location = 0) out vec4 color;
      void main() { color = texture(picture, place); })");
  EXPECT_THAT(assembly, testing::ContainsRegex("descriptor [sv][0-9]+ set:1 binding:2"));
  EXPECT_THAT(assembly, testing::ContainsRegex("tex.2D .v[0-9]+ v[0-9]+ v[0-9]+ v[0-9]+."));
}

}  // namespace
}  // namespace nirvana
