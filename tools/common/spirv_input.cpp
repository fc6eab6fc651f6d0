#include "common/spirv_input.h"

#include <cstring>

#include "common/input_kind.h"
#include "common/linked_spirv_tools.h"
#include "common/process.h"
#include "util/error.h"
#include "util/saved_text.h"

namespace nirvana {
namespace {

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

/// What the program from PATH says, which knows later extensions, or else what the linked tools
/// said.
std::string first_error(const ProgramResult& newer, const std::string& complaint) {
  return newer.errors.starts_with("error: ") ? newer.errors.substr(0, newer.errors.find('\n'))
                                             : complaint;
}

}  // namespace

std::vector<uint32_t> assemble(std::string_view text, const std::string& target) {
  text = saved_text(text);
  const std::string name = target.empty() ? stated_target(text) : target;
  std::vector<uint32_t> words;
  const std::string complaint = assemble_with_linked_tools(text, name, words);
  if (complaint.empty()) return words;

  const ProgramResult newer = run_program({"spirv-as", "--target-env", name, "-o", "-", "-"}, text);
  if (newer.status == 0) return words_of(newer.output);
  constexpr size_t kMostShown = 300;
  fail(ErrorKind::invalid, "not a SPIR-V binary, and the assembler says: {}",
       first_error(newer, complaint).substr(0, kMostShown));
}

std::vector<uint32_t> spirv_words(std::string_view content) {
  const bool has_magic =
      content.starts_with("\x03\x02\x23\x07") || content.starts_with("\x07\x23\x02\x03");
  const bool is_binary = has_magic || content.empty() || content.find('\0') != content.npos;
  if (is_binary && !has_magic) refuse_other_input(content, {});
  return is_binary && !is_utf16(content) ? words_of(content) : assemble(content);
}

void validate_spirv(std::span<const uint32_t> words) {
  const std::string complaint = validate_with_linked_tools(words);
  if (complaint.empty()) return;
  const ProgramResult newer = run_program({"spirv-val", "-"}, spirv_bytes(words));
  if (newer.status == 0) return;
  fail(ErrorKind::invalid, "the SPIR-V validator says: {}", first_error(newer, complaint));
}

}  // namespace nirvana
