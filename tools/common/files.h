// Input and output for the tools. A failure throws an Error that names the file and the cause.
#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

namespace nirvana {

inline constexpr size_t kMaxFileBytes = size_t{120} << 20;

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

/// From where the stream stands to its end. The name is for messages.
std::string read_stream(std::FILE* stream, const std::string& name);
/// "-" is standard input.
std::string read_file(const std::string& path);

/// "-" is standard output. A file is replaced whole or not at all.
void write_file(const std::string& path, std::string_view content);

}  // namespace nirvana
