#include "common/spirv_input.h"

#include <cstring>

#include <spirv-tools/libspirv.hpp>

#include "common/input_kind.h"
#include "common/process.h"
#include "util/error.h"
#include "util/saved_text.h"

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

std::vector<uint32_t> words_of(std::string_view bytes) {
  if (bytes.size() % sizeof(uint32_t)) {
    fail(ErrorKind::invalid,
         "not SPIR-V, or cut short at word {}: {} bytes are not a whole number of words",
         bytes.size() / sizeof(uint32_t), bytes.size());
  }
  std::vector<uint32_t> words(bytes.size() / sizeof(uint32_t));
  if (!words.empty()) std::memcpy(words.data(), bytes.data(), bytes.size());
  return words;
}

std::string stated_target(std::string_view text) {
  constexpr std::string_view kComment = "; Version: ";
  const size_t at = text.find(kComment);
  const std::string_view version = at == text.npos ? "" : text.substr(at + kComment.size(), 3);
  return format("spv{}", version >= "1.0" && version <= "1.6" ? version : "1.6");
}

}  // namespace

std::vector<uint32_t> assemble(std::string_view text, const std::string& target) {
  text = saved_text(text);
  const std::string name = target.empty() ? stated_target(text) : target;
  spv_target_env environment = SPV_ENV_UNIVERSAL_1_6;
  const bool knows_target = spvParseTargetEnv(name.c_str(), &environment);
  Tools tools(environment);
  std::vector<uint32_t> words;
  const bool assembled = tools.Assemble(text.data(), text.size(), &words, 0);
  if (assembled && knows_target) return words;

  const ProgramResult newer = run_program({"spirv-as", "--target-env", name, "-o", "-", "-"}, text);
  if (newer.status == 0) return words_of(newer.output);
  if (!knows_target) fail(ErrorKind::invalid, "the assembler knows no target '{}'", name);
  const std::string cause = newer.errors.starts_with("error: ")
                                ? newer.errors.substr(0, newer.errors.find('\n'))
                                : format("error: {}: {}: {}", tools.position.line + 1,
                                         tools.position.column + 1, tools.message);
  constexpr size_t kMostShown = 300;
  fail(ErrorKind::invalid, "not a SPIR-V binary, and the assembler says: {}",
       cause.substr(0, kMostShown));
}

std::vector<uint32_t> spirv_words(std::string_view content) {
  const bool has_magic =
      content.starts_with("\x03\x02\x23\x07") || content.starts_with("\x07\x23\x02\x03");
  const bool is_binary = has_magic || content.empty() || content.find('\0') != content.npos;
  if (is_binary && !has_magic) refuse_other_input(content, {});
  return is_binary && !is_utf16(content) ? words_of(content) : assemble(content);
}

void validate_spirv(std::span<const uint32_t> words) {
  Tools tools(SPV_ENV_UNIVERSAL_1_6);
  if (tools.Validate(words.data(), words.size())) return;
  if (run_program({"spirv-val", "-"}, spirv_bytes(words)).status == 0) return;
  fail(ErrorKind::invalid, "the SPIR-V validator says: {}", tools.message);
}

}  // namespace nirvana
