#include "support/spirv_checks.h"

#include <spirv-tools/libspirv.hpp>

#include "common/process.h"
#include "common/spirv_input.h"

namespace nirvana {

std::string find_vulkan_violation(std::span<const uint32_t> words) {
  std::string message;
  spvtools::SpirvTools tools(SPV_ENV_VULKAN_1_3);
  tools.SetMessageConsumer([&](spv_message_level_t, const char*, const spv_position_t&,
                               const char* text) { message += text; });
  spvtools::ValidatorOptions options;
  options.SetScalarBlockLayout(true);
  if (tools.Validate(words.data(), words.size(), options)) return {};
  const ProgramResult newer = run_program(
      {"spirv-val", "--target-env", "vulkan1.3", "--scalar-block-layout", "-"}, spirv_bytes(words));
  return newer.status == 0 ? "" : newer.errors.empty() ? message : newer.errors;
}

bool is_beyond_validator(const std::string& violation) {
  return violation.find("Invalid capability operand") != std::string::npos;
}

std::string disassemble(std::span<const uint32_t> words) {
  std::string text;
  const spvtools::SpirvTools tools(SPV_ENV_UNIVERSAL_1_6);
  if (tools.Disassemble(words.data(), words.size(), &text,
                        SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES)) {
    return text;
  }
  return run_program({"spirv-dis", "--no-indent", "-"}, spirv_bytes(words)).output;
}

}  // namespace nirvana
