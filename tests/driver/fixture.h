#pragma once

#include <gmock/gmock.h>

#include "driver/workloads.h"

namespace nirvana::client {

inline auto fails_with(VkResult result, const std::string& message) {
  using ::testing::HasSubstr;
  return ::testing::ThrowsMessage<std::runtime_error>(
      AllOf(HasSubstr("VkResult " + std::to_string(result)), HasSubstr(message)));
}

/// A client of our driver under the validation layers, which must have nothing to say.
class Driver : public ::testing::Test, public Client {
 protected:
  explicit Driver(bool validates = true) : Client(NIRVANA_MANIFEST, validates) {}

  void TearDown() override {
    close();
    EXPECT_EQ(take_messages(), "");
  }

  /// Binding 0 of set 0 is `uint result[]`, and `i` is the invocation's number.
  static Stage kernel(const std::string& declarations, const std::string& body) {
    return {compile_glsl(declarations +
                         "\nlayout(binding = 0) buffer Result { uint result[]; };\n"
                         "void main() { uint i = gl_GlobalInvocationID.x;\n" +
                         body + "}")};
  }

  /// Runs a kernel with these bindings and one for its result, which has a word for each workgroup.
  Words results_of(const Stage& stage, uint32_t count, std::vector<Binding> bindings = {},
                   VkPipelineCache cache = nullptr, const void* chain = nullptr) {
    const Buffer result = make_buffer(Words(count));
    bindings.push_back({.buffers = {result.whole()}});
    const Interface interface = make_interface(bindings);
    dispatch(make_pipeline(stage, interface, cache, chain), interface, count);
    return result.read();
  }

  void dispatch(VkPipeline pipeline, const Interface& interface, uint32_t workgroups) {
    run([&](VkCommandBuffer commands) {
      bind(commands, pipeline, interface);
      vkCmdDispatch(commands, workgroups, 1, 1);
    });
  }
};

/// For what breaks Vulkan's rules, and would not get past the layers.
class DriverAlone : public Driver {
 protected:
  DriverAlone() : Driver(false) {}
};

}  // namespace nirvana::client
