#include "common/linked_spirv_tools.h"

#include <spirv-tools/libspirv.hpp>

#include "util/format.h"

namespace nirvana {
namespace {

/// SPIRV-Tools, keeping its first message.
struct Tools : spvtools::SpirvTools {
  explicit Tools(spv_target_env environment) : SpirvTools(environment) {
    SetMessageConsumer(
        [this](spv_message_level_t level, const char*, const spv_position_t& at, const char* text) {
          if (level > SPV_MSG_ERROR || !message.empty()) return;
          message = text;
          position = at;
        });
  }

  std::string message;
  spv_position_t position{};
};

}  // namespace

std::string assemble_with_linked_tools(std::string_view text, const std::string& target,
                                       std::vector<uint32_t>& words) {
  spv_target_env environment = SPV_ENV_UNIVERSAL_1_6;
  if (!spvParseTargetEnv(target.c_str(), &environment))
    return format("there is no target '{}'", target);
  Tools tools(environment);
  if (tools.Assemble(text.data(), text.size(), &words, 0)) return {};
  return format("error: {}: {}: {}", tools.position.line + 1, tools.position.column + 1,
                tools.message);
}

std::string validate_with_linked_tools(std::span<const uint32_t> words) {
  Tools tools(SPV_ENV_UNIVERSAL_1_6);
  if (tools.Validate(words.data(), words.size())) return {};
  return tools.message.empty() ? "the module is invalid" : tools.message;
}

}  // namespace nirvana
