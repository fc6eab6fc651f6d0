// Input and output for the tools. A failure throws an Error that names the file and the cause.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace nirvana {

inline constexpr size_t kMaxFileBytes = size_t{120} << 20;

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

/// The tools hold names in UTF-8, which std::filesystem does not assume of a `char` on Windows.
inline std::filesystem::path as_path(std::string_view name) {
  return std::u8string(name.begin(), name.end());
}
inline std::string as_name(const std::filesystem::path& path) {
  const std::u8string name = path.generic_u8string();
  return {name.begin(), name.end()};
}

/// From where the stream stands to its end. The name is for messages.
std::string read_stream(std::FILE* stream, const std::string& name);
/// "-" is standard input.
std::string read_file(const std::string& path);

/// "-" is standard output. A file is replaced whole or not at all.
void write_file(const std::string& path, std::string_view content);

}  // namespace nirvana
