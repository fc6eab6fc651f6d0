// Kernels whose loops have several entries. The random kernels cover more, but seldom meet these.

#include <array>

#include <gtest/gtest.h>

#include "common/spirv_input.h"
#include "exec/run.h"
#include "nirvana/spirv.h"
#include "spirv/kernel_text.h"
#include "util/format.h"

namespace nirvana::spirv {
namespace {

/// It adds its digit to the path, and goes on to `next`. The branch to `other` is never taken.
std::string noting_block(int digit, std::string_view other, std::string_view next) {
  return format(R"(%b{0} = OpLabel
      %old{0} = OpLoad %uint %word
      %shifted{0} = OpIMul %uint %old{0} %c10
      %new{0} = OpIAdd %uint %shifted{0} %c{0}
      OpStore %word %new{0}
      OpBranchConditional %never {1} {2}
      )",
                digit, other, next);
}

/// The selector's digit, and then those of the blocks that ran.
uint32_t path_through(const std::string& blocks, uint32_t selector) {
  const std::unique_ptr<Shader> shader = translate(assemble(std::string(kKernelStart) + R"(
      %c1 = OpConstant %uint 1
      %c2 = OpConstant %uint 2
      %c3 = OpConstant %uint 3
      %c4 = OpConstant %uint 4
      %c10 = OpConstant %uint 10
      %main = OpFunction %void None %function
      %entry = OpLabel
      %word = OpConvertUToPtr %pointer %address
      %selector = OpLoad %uint %word
      %never = OpIEqual %bool %selector %c10
      )" + blocks + "%end = OpLabel\nOpReturn\nOpFunctionEnd\n"));
  std::array word = {selector};
  exec::Resources resources;
  resources.addressable[4096] = std::as_writable_bytes(std::span(word));
  exec::dispatch(exec::Program(*shader, {}), resources, {{1, 1, 1}}, {});
  return word[0];
}

TEST(Irreducible, ASwitchEntersTwoLoopsAndACaseFallsIntoOneOfThem) {
  const std::string loops = noting_block(1, "%b2", "%end") + noting_block(2, "%b1", "%end") +
                            noting_block(3, "%b4", "%b2") + noting_block(4, "%b3", "%b2");
  for (const char* cases : {"7 %falling 8 %b3", "8 %b3 7 %falling"}) {
    const std::string blocks =
        format("OpSwitch %selector %b1 {}\n%falling = OpLabel\nOpBranch %b4\n{}", cases, loops);
    EXPECT_EQ(path_through(blocks, 6), 61U) << cases;
    EXPECT_EQ(path_through(blocks, 7), 742U) << cases;
    EXPECT_EQ(path_through(blocks, 8), 832U) << cases;
  }
}

}  // namespace
}  // namespace nirvana::spirv
