// The layer between a client and the example driver, and alone for what that driver lacks.
#include <cstdlib>
#include <filesystem>

#include <unistd.h>

#include "common/files.h"
#include "common/spirv_input.h"
#include "driver/fixture.h"
#include "layer/device.h"

namespace nirvana::layer {
namespace {

using client::Words;
using testing::ElementsAre;
using testing::HasSubstr;

/// What the stand-in for the next layer was last given.
std::vector<Words> shaders_received;

VKAPI_ATTR VkResult VKAPI_CALL receive_shaders(VkDevice, uint32_t count,
                                               const ShaderCreateInfo* infos,
                                               const VkAllocationCallbacks*, void*) {
  shaders_received.clear();
  for (const ShaderCreateInfo& info : std::span(infos, count)) {
    const auto* words = static_cast<const uint32_t*>(info.code);
    shaders_received.emplace_back(words, words + info.code_size / 4);
  }
  return VK_SUCCESS;
}

/// The loader reads its environment when the client makes its instance.
struct LayerEnvironment {
  LayerEnvironment() {
    setenv("VK_ADD_LAYER_PATH", NIRVANA_TOOLS, 1);
    setenv("VK_INSTANCE_LAYERS", "VK_LAYER_NIRVANA_optimize", 1);
    setenv("NIRVANA_LAYER_DUMP", dumps.c_str(), 1);
  }
  ~LayerEnvironment() { std::filesystem::remove_all(dumps); }

  const std::filesystem::path dumps =
      std::filesystem::path(testing::TempDir()) / ("nirvana-layer-" + std::to_string(getpid()));
};

class Layer : public LayerEnvironment, public client::DriverAlone {
 protected:
  /// The loader warns that a variable has added a layer.
  void TearDown() override { close(); }

  /// The content of the one saved file whose name ends so.
  std::string saved(std::string_view ending) const {
    std::vector<std::string> found;
    for (const auto& file : std::filesystem::directory_iterator(dumps)) {
      if (file.path().string().ends_with(ending)) found.push_back(read_file(file.path()));
    }
    EXPECT_EQ(found.size(), 1U);
    return found.empty() ? "" : found[0];
  }

  static client::Stage triangle_numbers() {
    return kernel(
        "layout(constant_id = 4) const uint scale = 1;\n"
        "uint sum(uint n) { uint total = 0; for (uint k = 1; k <= n; ++k) total += k; return "
        "total; }",
        "result[i] = scale * sum(i + 1);");
  }
};

TEST_F(Layer, RewritesAModuleAndLeavesItsConstantsToTheApplication) {
  const uint32_t scale = 10;
  const VkSpecializationMapEntry entry = {4, 0, sizeof scale};
  const VkSpecializationInfo constants = {1, &entry, sizeof scale, &scale};
  client::Stage stage = triangle_numbers();
  stage.specialization = &constants;
  EXPECT_THAT(results_of(stage, 4), ElementsAre(10, 30, 60, 100));
  EXPECT_EQ(saved(".in.spv"), spirv_bytes(stage.spirv));
  EXPECT_LT(saved(".out.spv").size(), saved(".in.spv").size());
}

TEST_F(Layer, RewritesCodeThatAPipelineGivesInline) {
  const Words code = triangle_numbers().spirv;
  const client::Buffer result = make_buffer(Words(3));
  const client::Interface interface = make_interface({{.buffers = {result.whole()}}});
  const VkShaderModuleCreateInfo module = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                           .codeSize = 4 * code.size(),
                                           .pCode = code.data()};
  const VkComputePipelineCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .pNext = &module,
                .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                .pName = "main"},
      .layout = interface.layout};
  VkPipeline pipeline = nullptr;
  check(vkCreateComputePipelines(device, nullptr, 1, &info, nullptr, &pipeline));
  dispatch(pipeline, interface, 3);
  vkDestroyPipeline(device, pipeline, nullptr);
  EXPECT_THAT(result.read(), ElementsAre(1, 3, 6));
  EXPECT_LT(saved(".out.spv").size(), saved(".in.spv").size());
}

TEST_F(Layer, PassesOnAModuleWithSeveralEntryPointsAndSaysSo) {
  const Words code = assemble(R"(
      OpCapability Shader
      OpMemoryModel Logical GLSL450
      OpEntryPoint GLCompute %main "main"
      OpEntryPoint GLCompute %main "other"
      OpExecutionMode %main LocalSize 1 1 1
      %void = OpTypeVoid
      %type = OpTypeFunction %void
      %main = OpFunction %void None %type
      %start = OpLabel
      OpReturn
      OpFunctionEnd)",
                              "spv1.0");
  testing::internal::CaptureStderr();
  make_pipeline({code, "other"}, make_interface({}));
  EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("goes through as it came"));
  EXPECT_EQ(saved(".out.spv"), spirv_bytes(code));
}

TEST_F(Layer, RewritesShaderObjectsOfSpirvAndNoOthers) {
  const Words code = triangle_numbers().spirv;
  ShaderCreateInfo infos[2] = {{.code_size = 4 * code.size(), .code = code.data()}};
  infos[1] = infos[0];
  infos[1].code_type = kShaderCodeTypeSpirv;
  const auto create = reinterpret_cast<CreateShaders>(find_rewriting_command("vkCreateShadersEXT"));
  EXPECT_EQ(create(nullptr, 2, infos, nullptr, nullptr), VK_SUCCESS);
  ASSERT_EQ(shaders_received.size(), 2U);
  EXPECT_EQ(shaders_received[0], code);
  EXPECT_LT(shaders_received[1].size(), code.size());
  EXPECT_THAT(results_of({shaders_received[1]}, 3), ElementsAre(1, 3, 6));
}

}  // namespace

const NextCommands& next_commands(VkDevice /*device*/) {
  static const NextCommands kStandIn = {.create_shaders = receive_shaders};
  return kStandIn;
}

}  // namespace nirvana::layer
