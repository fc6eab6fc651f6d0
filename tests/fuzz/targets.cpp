#include "fuzz/targets.h"

#include <cstring>
#include <stdexcept>

#include "nir-run/script/parse.h"
#include "nir/binary/stream.h"
#include "nir/passes/registry.h"
#include "nirvana/binary.h"
#include "nirvana/error.h"
#include "nirvana/spirv.h"
#include "nirvana/spirv_writer.h"
#include "nirvana/text.h"
#include "nirvana/validate.h"
#include "support/spirv_checks.h"

namespace nirvana::fuzz {
namespace {

template <typename Work>
bool is_accepted(Work work) {
  try {
    work();
    return true;
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::internal) throw;
    return false;
  }
}

void check_stored_forms(const Shader& shader) {
  const std::string text = print(shader);
  try {
    if (print(*parse(text)) != text) throw std::logic_error("the text reads back as another");
    if (print(*deserialize(serialize(shader))) != text) {
      throw std::logic_error("the binary form reads back as another shader");
    }
  } catch (const Error& error) {
    throw std::logic_error(std::string("a stored form is refused: ") + error.what());
  }
}

spirv::Options options_from(uint32_t bits) {
  constexpr size_t kQuickToReach = 8 << 20;
  const AddressFormat format = bits & 16   ? AddressFormat::global64
                               : bits & 32 ? AddressFormat::bounded_global64
                                           : AddressFormat::index_offset32;
  return {.opengl = (bits & 1) != 0,
          .buffers = bits & 2 ? spirv::Buffers::derefs : spirv::Buffers::offsets,
          .ubo_format = format,
          .ssbo_format = format,
          .keep_continues = (bits & 4) != 0,
          .keep_source_locations = (bits & 8) != 0,
          .memory_limit = kQuickToReach};
}

std::vector<uint32_t> words_in(std::string_view module) {
  std::vector<uint32_t> words(module.size() / sizeof(uint32_t));
  if (!words.empty()) std::memcpy(words.data(), module.data(), words.size() * sizeof(uint32_t));
  return words;
}

spirv::Options options_for(std::span<const uint32_t> words,
                           std::span<const spirv::EntryPoint> entries) {
  spirv::Options options = options_from(words[2]);
  if (!entries.empty()) {
    options.stage = entries[0].stage;
    options.entry = entries[0].name;
  }
  return options;
}

void check_stored_and_written(const Shader& shader) {
  check_stored_forms(shader);
  is_accepted([&] { spirv::write(shader, {.names = true}); });
}

}  // namespace

bool try_translate(std::string_view module) {
  const std::vector<uint32_t> words = words_in(module);
  return is_accepted([&] {
    const std::vector<spirv::EntryPoint> entries = spirv::entry_points(words);
    const std::unique_ptr<Shader> shader = spirv::translate(words, options_for(words, entries));
    validate(*shader, "translation");
    run_passes(*shader, "optimize");
    validate(*shader, "optimize");
    check_stored_forms(*shader);
  });
}

bool try_round_trip(std::string_view module) {
  const std::vector<uint32_t> words = words_in(module);
  std::vector<uint32_t> written;
  const bool is_written = is_accepted([&] {
    const std::vector<spirv::EntryPoint> entries = spirv::entry_points(words);
    spirv::Options options = options_for(words, entries);
    const uint32_t bits = words[2];
    options.opengl = false;
    options.keep_interface = true;
    options.spec_constants =
        bits & 1 ? spirv::UnsetConstants::use_defaults : spirv::UnsetConstants::keep;
    const std::unique_ptr<Shader> shader = spirv::translate(words, options);
    if (!(bits & 64)) run_passes(*shader, "optimize");
    written = spirv::write(*shader, {.names = true});
  });
  if (!is_written) return false;
  // The validator is slow, so it sees the input only if that matters.
  std::string fault = find_vulkan_violation(written);
  if (fault.empty() && !is_accepted([&] { spirv::translate(written); })) {
    fault = "it does not read back";
  }
  if (!fault.empty() && find_vulkan_violation(words).empty()) {
    throw std::logic_error("the output for a valid module is wrong: " + fault);
  }
  return true;
}

bool try_text(std::string_view text) {
  return is_accepted([&] { check_stored_and_written(*parse(text)); });
}

bool try_binary(std::string_view content) {
  return is_accepted([&] { check_stored_and_written(*deserialize(binary::seal(content))); });
}

bool try_script(std::string_view text) {
  return is_accepted([&] { script::parse_script(text); });
}

}  // namespace nirvana::fuzz
