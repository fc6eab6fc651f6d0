// Once their interface is in memory, the stages run as compute shaders, a workgroup for each patch.
// One writes a different number to each slot, and the next must read the same.

#include <cstring>

#include <gtest/gtest.h>

#include "common/process.h"
#include "exec/run.h"
#include "nir/passes/registry.h"
#include "nirvana/pass.h"
#include "nirvana/spirv.h"
#include "nirvana/text.h"
#include "nirvana/validate.h"
#include "util/error.h"

namespace nirvana {
namespace {

constexpr uint32_t kPatches = 2;
constexpr uint32_t kVertices = 3;

/// VERTEX_SLOTS and PATCH_SLOTS apply a macro to each scalar. IO and ARRAYED fit them to a stage.
constexpr std::string_view kInterface = R"(
  struct Pair { vec3 first; float second[2]; };
  layout(location = 0) IO vec2 low ARRAYED;
  layout(location = 0, component = 2) IO vec2 high ARRAYED;
  layout(location = 1) IO mat2 matrix ARRAYED;
  layout(location = 4) IO dvec3 wide ARRAYED;
  layout(location = 7) IO Pair pair ARRAYED;
  IO gl_PerVertex { vec4 gl_Position; float gl_PointSize; float gl_ClipDistance[5]; } BLOCK;
  #define EACH(count, slot) for (int i = 0; i < count; ++i) { VISIT(slot) }
  #define VERTEX_SLOTS \
    EACH(2, low AT[i]) EACH(2, high AT[i]) EACH(4, matrix AT[i / 2][i % 2]) EACH(3, wide AT[i]) \
    EACH(3, pair AT.first[i]) EACH(2, pair AT.second[i]) EACH(4, OWNER gl_Position[i]) \
    EACH(1, OWNER gl_PointSize) EACH(5, OWNER gl_ClipDistance[i])
  #define PATCH_SLOTS \
    EACH(8, shared_data[i / 4][i % 4]) EACH(4, gl_TessLevelOuter[i]) EACH(2, gl_TessLevelInner[i])
  layout(binding = 1) buffer Results { uint results[]; };
)";
constexpr uint32_t kVertexSlots = 26;
constexpr uint32_t kPatchSlots = 14;

constexpr std::string_view kWriter = "#define IO out\n#define VISIT(slot) slot = float(++n);\n";
constexpr std::string_view kReader =
    "#define IO in\n#define VISIT(slot) results[n++] = uint(slot);\n";
constexpr std::string_view kOfOneVertex =
    "#define ARRAYED\n#define BLOCK\n#define AT\n#define OWNER\n";

std::string of_patch(std::string_view block, std::string_view vertex) {
  return format(
      "#define ARRAYED []\n#define BLOCK {0}[]\n#define AT [{1}]\n#define OWNER {0}[{1}].\n", block,
      vertex);
}

std::unique_ptr<Shader> compile_stage(const char* stage, std::string_view role,
                                      std::string_view access, std::string_view code) {
  const ProgramResult compiled = run_program(
      {"glslangValidator", "-V", "--quiet", "--stdin", "-S", stage, "-o", "/dev/stdout"},
      format("#version 450\n{}{}{}{}", role, access, kInterface, code));
  EXPECT_EQ(compiled.status, 0) << compiled.output;
  std::vector<uint32_t> words(compiled.output.size() / sizeof(uint32_t));
  std::memcpy(words.data(), compiled.output.data(), words.size() * sizeof(uint32_t));
  return spirv::translate(words);
}

void turn_into_compute(Shader& shader) {
  run_passes(shader, "lower_system_values");
  rewrite<Intrinsic>(shader, [](Builder& b, const Intrinsic& load) -> Def* {
    switch (load.op()) {
      case IntrinsicOp::load_primitive_id: return b.value(channel(b.load_workgroup_id(), 0));
      case IntrinsicOp::load_invocation_id: return b.load_local_invocation_index();
      case IntrinsicOp::load_patch_vertices_in: return b.imm(kVertices);
      case IntrinsicOp::load_vertex_id:
      case IntrinsicOp::load_vertex_id_zero_base: return b.load_global_invocation_index();
      default: return nullptr;
    }
  });
  run_passes(shader, "optimize,remove_dead_variables:modes=shader_in+shader_out");
  shader.info().stage = Stage::compute;
  shader.info().workgroup_size = {kVertices, 1, 1};
}

void expect_agreement(Shader& writer, Shader& reader, const std::string& pass, uint32_t slots) {
  std::vector<uint32_t> memory(4096);
  std::vector<uint32_t> results(slots);
  exec::Resources resources;
  resources.bind_buffer({0, 1}, std::as_writable_bytes(std::span(results)));
  resources.bind_buffer({2, 3}, std::as_writable_bytes(std::span(memory)));
  for (Shader* shader : {&writer, &reader}) {
    run_passes(*shader, format("inline,{}:set=2:binding=3", pass));
    validate(*shader);
    turn_into_compute(*shader);
    const std::string text = print(*shader);
    for (const char* gone : {"shader_in", "shader_out", "_input", "_output"}) {
      EXPECT_EQ(text.find(gone), std::string::npos) << text;
    }
    exec::dispatch(exec::Program(*shader), resources, {{kPatches, 1, 1}}, {.threads = 1});
  }
  for (uint32_t i = 0; i < slots; ++i) EXPECT_EQ(results[i], i + 1);
}

TEST(TessellationInMemory, ControlAndEvaluationShadersAgreeOnEverySlot) {
  const auto control = compile_stage("tesc", kWriter, of_patch("gl_out", "gl_InvocationID"), R"(
    layout(vertices = 3) out;
    layout(location = 11) patch out vec4 shared_data[2];
    void main() {
      int n = gl_PrimitiveID * (3 * 26 + 14) + gl_InvocationID * 26;
      VERTEX_SLOTS
      if (gl_InvocationID == 2) { PATCH_SLOTS }
    })");
  const auto evaluation = compile_stage("tese", kReader, of_patch("gl_in", "vertex"), R"(
    layout(quads) in;
    layout(location = 11) patch in vec4 shared_data[2];
    void main() {
      int n = gl_PrimitiveID * (3 * 26 + 14);
      for (int vertex = 0; vertex < 3; ++vertex) { VERTEX_SLOTS }
      PATCH_SLOTS
    })");
  expect_agreement(*control, *evaluation,
                   "lower_tess_io_to_memory:vertices=3:vertex_locations=10:patch_locations=13",
                   kPatches * (kVertices * kVertexSlots + kPatchSlots));
}

TEST(TessellationInMemory, VertexAndControlShadersAgreeOnEverySlot) {
  const auto vertex = compile_stage("vert", kWriter, kOfOneVertex, R"(
    void main() {
      int n = gl_VertexIndex * 26;
      VERTEX_SLOTS
    })");
  const auto control = compile_stage("tesc", kReader, of_patch("gl_in", "gl_InvocationID"), R"(
    layout(vertices = 3) out;
    void main() {
      int n = (gl_PrimitiveID * 3 + gl_InvocationID) * 26;
      VERTEX_SLOTS
    })");
  expect_agreement(*vertex, *control, "lower_tess_inputs_to_memory",
                   kPatches * kVertices * kVertexSlots);
}

TEST(TessellationInMemory, LeavesTheShaderAsItWasWhenALocationHasNoRoom) {
  const auto vertex =
      compile_stage("vert", kWriter, kOfOneVertex, "void main() { int n = 0; VERTEX_SLOTS }");
  const std::string before = print(*vertex);
  EXPECT_THROW(run_passes(*vertex, "lower_tess_inputs_to_memory:vertex_locations=9"), Error);
  EXPECT_EQ(print(*vertex), before);
}

}  // namespace
}  // namespace nirvana
