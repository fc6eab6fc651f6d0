// The device, its pipelines and their caches, and whole programs.

#include <cstring>
#include <sstream>

#include <dlfcn.h>

#include "common/files.h"
#include "common/process.h"
#include "common/spirv_input.h"
#include "driver/fixture.h"
#include "nir-run/script_file.h"

namespace nirvana::client {
namespace {

TEST_F(Driver, IsListedByVulkaninfo) {
#ifdef NIRVANA_SANITIZED
  GTEST_SKIP() << "vulkaninfo lacks the sanitizers' runtime, so it cannot load this build.";
#endif
  const ProgramResult info = run_program({"vulkaninfo", "--show-formats"}, "");
  EXPECT_EQ(info.status, 0) << info.errors;
  EXPECT_THAT(info.output, ::testing::ContainsRegex("deviceName *= Nirvana"));
}

TEST_F(DriverAlone, HasEveryCommandOfVulkan13) {
  void* library = dlopen(NIRVANA_DRIVER, RTLD_NOW);
  const auto find =
      reinterpret_cast<PFN_vkGetInstanceProcAddr>(dlsym(library, "vk_icdGetInstanceProcAddr"));
  std::istringstream names(read_file("tests/driver/commands.txt"));
  for (std::string name; names >> name;) EXPECT_TRUE(find(nullptr, name.c_str())) << name;
  dlclose(library);

  EXPECT_TRUE(vkGetDeviceProcAddr(device, "vkGetDescriptorSetLayoutSupportKHR"));
  EXPECT_FALSE(vkGetDeviceProcAddr(device, "vkTrimCommandPoolKHR")) << "it is not enabled";
  EXPECT_FALSE(vkGetDeviceProcAddr(device, "vkCmdDispatchKHR"));
}

TEST_F(DriverAlone, RefusesFeaturesThatItLacks) {
  const auto create_with = [&](const void* features) {
    const VkDeviceCreateInfo info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, features};
    VkDevice other = nullptr;
    const VkResult result = vkCreateDevice(physical_device, &info, nullptr, &other);
    vkDestroyDevice(other, nullptr);
    take_messages();
    return result;
  };
  VkPhysicalDeviceBufferDeviceAddressFeatures addresses;
  std::memset(&addresses, 0xff, sizeof(addresses));  // Its padding is no feature.
  addresses.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_BUFFER_DEVICE_ADDRESS_FEATURES;
  addresses.pNext = nullptr;
  addresses.bufferDeviceAddressCaptureReplay = VK_FALSE;
  EXPECT_EQ(create_with(&addresses), VK_ERROR_FEATURE_NOT_PRESENT);
  addresses.bufferDeviceAddressMultiDevice = VK_FALSE;
  EXPECT_EQ(create_with(&addresses), VK_SUCCESS);

  VkPhysicalDeviceFeatures2 core = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
  core.features.sparseBinding = VK_TRUE;
  EXPECT_EQ(create_with(&core), VK_ERROR_FEATURE_NOT_PRESENT);
}

TEST_F(Driver, RunsRandomPrograms) {
  for (uint64_t seed = 0; seed < 100; ++seed)
    EXPECT_EQ(run_random_program(*this, seed), "") << seed;
}

void run_scripts(Client& client, const std::string& folder) {
  for (const std::string& path : script::find_scripts(folder)) {
    EXPECT_EQ(run_script(client, path, "spv1.0"), "") << path;
  }
}

TEST_F(Driver, RunsScriptsOfItsExtensions) { run_scripts(*this, "tests/scripts/vulkan"); }

// Debian 12's validation layers do not know the extensions that some of these use.
TEST_F(DriverAlone, RunsTheHardScripts) { run_scripts(*this, "tests/scripts/hard"); }

TEST_F(Driver, RunsWithEachSubgroupSize) {
  Stage stage = kernel(
      "#extension GL_KHR_shader_subgroup_arithmetic : enable\n"
      "layout(local_size_x = 128) in;",
      "result[0] = 1000 * gl_SubgroupSize + subgroupAdd(1);");
  EXPECT_EQ(results_of(stage, 1)[0], 32032U);
  for (stage.subgroup_size = 4; stage.subgroup_size <= 64; stage.subgroup_size *= 2) {
    EXPECT_EQ(results_of(stage, 1)[0], 1001 * stage.subgroup_size);
  }
}

TEST_F(DriverAlone, RefusesAShaderWithAMessageAndGoesOn) {
  const Stage good = kernel("", "result[i] = 7;");
  Stage bad = good;
  bad.spirv.pop_back();
  EXPECT_THAT([&] { results_of(bad, 1); }, fails_with(VK_ERROR_UNKNOWN, "invalid"));
  bad = {good.spirv, "other"};
  EXPECT_THAT([&] { results_of(bad, 1); }, fails_with(VK_ERROR_UNKNOWN, "entry point"));
  bad = {.spirv = good.spirv, .subgroup_size = 128};
  EXPECT_THAT([&] { results_of(bad, 1); }, fails_with(VK_ERROR_UNKNOWN, "subgroups of 128"));
  EXPECT_THAT([&] { make_pipeline(good, make_interface({})); },
              fails_with(VK_ERROR_UNKNOWN, "set 0, binding 0"));
  EXPECT_EQ(results_of(good, 1), Words{7});
}

TEST_F(DriverAlone, TakesANullBufferAsAnEmptyOne) {
  const Stage stage = kernel("layout(binding = 1) buffer Missing { uint words[]; };",
                             "result[i] = 7 + words.length() + words[3];");
  EXPECT_EQ(results_of(stage, 1, {{.binding = 1, .buffers = {{nullptr, 0, 64}}}}), Words{7});
}

TEST_F(DriverAlone, RefusesTheGraphicsThatItLacks) {
  EXPECT_THAT(
      [&] { record([](VkCommandBuffer commands) { vkCmdDrawIndexed(commands, 3, 1, 0, 0, 0); }); },
      fails_with(VK_ERROR_UNKNOWN, "graphics"));
}

TEST_F(DriverAlone, IsLostInAnEndlessLoop) {
  setenv("NIRVANA_STEP_LIMIT", "soon", 1);
  EXPECT_THAT([] { Client(NIRVANA_MANIFEST, false); },
              fails_with(VK_ERROR_INITIALIZATION_FAILED, "NIRVANA_STEP_LIMIT"));
  setenv("NIRVANA_STEP_LIMIT", "1000", 1);
  Client impatient(NIRVANA_MANIFEST, false);
  unsetenv("NIRVANA_STEP_LIMIT");

  const Interface interface =
      impatient.make_interface({{.buffers = {impatient.make_buffer(Words{0, 0}).whole()}}});
  VkPipeline pipeline =
      impatient.make_pipeline(kernel("", "while (result[0] == 0) ++result[1];"), interface);
  const auto spin = [&](VkCommandBuffer commands) {
    bind(commands, pipeline, interface);
    vkCmdDispatch(commands, 1, 1, 1);
  };
  EXPECT_THAT([&] { impatient.run(spin); }, fails_with(VK_ERROR_DEVICE_LOST, "step limit"));
  EXPECT_EQ(vkDeviceWaitIdle(impatient.device), VK_ERROR_DEVICE_LOST);
}

class Cache : public Driver {
 protected:
  VkPipelineCache open(const std::string& data = {}) {
    return make(
        vkCreatePipelineCache, vkDestroyPipelineCache,
        {VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO, nullptr, 0, data.size(), data.data()});
  }

  std::string data_of(VkPipelineCache cache, size_t bytes_too_few = 0) {
    size_t size = 0;
    check(vkGetPipelineCacheData(device, cache, &size, nullptr));
    std::string data(size -= bytes_too_few, 0);
    EXPECT_EQ(vkGetPipelineCacheData(device, cache, &size, data.data()),
              bytes_too_few ? VK_INCOMPLETE : VK_SUCCESS);
    return data.substr(0, size);
  }

  /// Runs the shader with that constant, and returns whether it came from the cache.
  bool is_hit(VkPipelineCache cache, uint32_t factor) {
    const VkSpecializationMapEntry entry = {3, 0, sizeof(factor)};
    const VkSpecializationInfo constants = {1, &entry, sizeof(factor), &factor};
    VkPipelineCreationFeedback whole{};
    VkPipelineCreationFeedback stage{};
    const VkPipelineCreationFeedbackCreateInfo feedback = {
        VK_STRUCTURE_TYPE_PIPELINE_CREATION_FEEDBACK_CREATE_INFO, nullptr, &whole, 1, &stage};
    EXPECT_EQ(results_of({spirv_, "main", &constants}, 3, {}, cache, &feedback),
              (Words{0, factor, 2 * factor}));
    return whole.flags & VK_PIPELINE_CREATION_FEEDBACK_APPLICATION_PIPELINE_CACHE_HIT_BIT;
  }

 private:
  const Words spirv_ = assemble(read_file("tests/driver/cached.txt"), "spv1.0");
};

TEST_F(Cache, KeepsEachSpecialization) {
  VkPipelineCache first = open();
  VkPipelineCache second = open();
  EXPECT_FALSE(is_hit(first, 5));
  EXPECT_TRUE(is_hit(first, 5));
  EXPECT_FALSE(is_hit(first, 6));
  EXPECT_FALSE(is_hit(second, 7));
  check(vkMergePipelineCaches(device, second, 1, &first));

  VkPipelineCache whole = open(data_of(second));
  VkPipelineCache cut = open(data_of(second, 1));
  EXPECT_EQ(is_hit(whole, 5) + is_hit(whole, 6) + is_hit(whole, 7), 3);
  EXPECT_EQ(is_hit(cut, 5) + is_hit(cut, 6) + is_hit(cut, 7), 2);
}

TEST_F(Cache, CompilesAgainWhatIsDamaged) {
  VkPipelineCache cache = open();
  is_hit(cache, 5);
  const std::string data = data_of(cache);
  for (size_t place = 0; place < data.size(); place += 13) {
    std::string damaged = data;
    damaged[place] ^= 4;
    EXPECT_FALSE(is_hit(open(damaged), 5)) << place;
    EXPECT_FALSE(is_hit(open(data.substr(0, place)), 5)) << place;
  }
}

}  // namespace
}  // namespace nirvana::client
