#include "layer/rewriter.h"

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <memory>
#include <string>
#include <string_view>

#include "nirvana/nirvana.h"
#include "util/format.h"

namespace nirvana::layer {
namespace {

void report(std::string_view module, std::string_view message) {
  std::fputs(format("VK_LAYER_NIRVANA_optimize: module {} {}\n", module, message).c_str(), stderr);
}

/// A module is named by its content, so one that an application creates twice is saved once.
std::string name_by_content(std::span<const uint32_t> words) {
  const std::string_view bytes(reinterpret_cast<const char*>(words.data()), words.size_bytes());
  return format("{:016x}", std::hash<std::string_view>()(bytes));
}

void save(const std::filesystem::path& file, std::span<const uint32_t> words) {
  std::ofstream stream(file, std::ios::binary);
  stream.write(reinterpret_cast<const char*>(words.data()),
               static_cast<std::streamsize>(words.size_bytes()));
  if (!stream.flush()) report(file.string(), "cannot be saved");
}

void dump(const std::filesystem::path& folder, std::span<const uint32_t> before,
          std::span<const uint32_t> after) {
  std::error_code reported_by_save;
  std::filesystem::create_directories(folder, reported_by_save);
  const std::string name = name_by_content(before);
  save(folder / (name + ".in.spv"), before);
  save(folder / (name + ".out.spv"), after);
}

}  // namespace

std::vector<uint32_t> rewrite_module(const void* code, size_t byte_count) {
  const std::span before(static_cast<const uint32_t*>(code), byte_count / sizeof(uint32_t));
  uint32_t* words = nullptr;
  size_t count = 0;
  nirvana_error* error = nullptr;
  nirvana_optimize_spirv(before.data(), before.size(), nullptr, &words, &count, &error);
  const std::unique_ptr<uint32_t, void (*)(void*)> owned_words(words, nirvana_free);
  const std::unique_ptr<nirvana_error, void (*)(nirvana_error*)> owned_error(error,
                                                                             nirvana_error_free);

  std::vector<uint32_t> after(words, words ? words + count : nullptr);
  if (error) {
    report(name_by_content(before),
           format("goes through as it came: {}", nirvana_error_message(error)));
  }
  if (const char* folder = std::getenv("NIRVANA_LAYER_DUMP"); folder && *folder) {
    dump(folder, before, after.empty() ? before : after);
  }
  return after;
}

}  // namespace nirvana::layer
