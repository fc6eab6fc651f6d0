#pragma once

#include <string_view>

namespace nirvana::spirv {

/// The start of a kernel of one invocation, which reaches its memory at the address 4096.
inline constexpr std::string_view kKernelStart = R"(OpCapability Kernel
      OpCapability Addresses
      OpCapability Int64
      OpMemoryModel Physical64 OpenCL
      OpEntryPoint Kernel %main "main"
      OpExecutionMode %main LocalSize 1 1 1
      %void = OpTypeVoid
      %function = OpTypeFunction %void
      %bool = OpTypeBool
      %uint = OpTypeInt 32 0
      %ulong = OpTypeInt 64 0
      %pointer = OpTypePointer CrossWorkgroup %uint
      %address = OpConstant %ulong 4096
      )";

}  // namespace nirvana::spirv
