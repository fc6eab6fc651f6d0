#include "common/files.h"

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <random>
#include <system_error>

#include "util/error.h"

namespace nirvana {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

[[noreturn]] void fail_to(std::string_view action, std::string_view path,
                          std::error_code error = last_error()) {
  throw Error(ErrorKind::invalid, format("cannot {} {}: {}", action, path, error.message()));
}

void check_file_size(uintmax_t size, const std::string& name) {
  if (size > kMaxFileBytes) fail(ErrorKind::limit, "{} is over {} MiB", name, kMaxFileBytes >> 20);
}

bool write_all(std::FILE* stream, std::string_view content) {
  return std::fwrite(content.data(), 1, content.size(), stream) == content.size() &&
         std::fflush(stream) == 0;
}

/// Writes a new file beside the target, and then gives it the target's name.
std::error_code replace_file(const fs::path& target, fs::file_status old,
                             std::string_view content) {
  const std::string temporary = format("{}.{:x}.tmp", as_name(target), std::random_device()());
  File file(std::fopen(temporary.c_str(), "wb"));
  if (!file) return last_error();
  std::error_code error;
  if (fs::exists(old)) fs::permissions(as_path(temporary), old.permissions(), error);
  if (!error && !write_all(file.get(), content)) error = last_error();
  // Windows can't rename a file that is open.
  file.reset();
  if (!error) fs::rename(as_path(temporary), target, error);
  if (error) std::remove(temporary.c_str());
  return error;
}

}  // namespace

std::string read_stream(std::FILE* stream, const std::string& name) {
  std::string content;
  char buffer[1 << 16];
  while (!std::feof(stream)) {
    const size_t count = std::fread(buffer, 1, sizeof buffer, stream);
    if (std::ferror(stream)) fail_to("read", name);
    check_file_size(content.size() + count, name);
    content.append(buffer, count);
  }
  return content;
}

std::string read_file(const std::string& path) {
  if (path == "-") return read_stream(stdin, "standard input");
  const File file(std::fopen(path.c_str(), "rb"));
  if (!file) fail_to("read", path);
  std::error_code has_no_size;
  if (const uintmax_t size = fs::file_size(as_path(path), has_no_size); !has_no_size)
    check_file_size(size, path);
  return read_stream(file.get(), path);
}

void write_file(const std::string& path, std::string_view content) {
  if (path == "-") {
    if (!write_all(stdout, content)) fail_to("write", "standard output");
    return;
  }
  std::error_code is_missing;
  const fs::file_status old = fs::status(as_path(path), is_missing);
  if (fs::exists(old) && !fs::is_regular_file(old)) {
    const File device(std::fopen(path.c_str(), "wb"));
    if (!device || !write_all(device.get(), content)) fail_to("write", path);
    return;
  }
  if (fs::exists(old) && !File(std::fopen(path.c_str(), "ab"))) fail_to("write", path);
  // A symbolic link stays, and the file that it leads to is replaced.
  const fs::path linked = fs::canonical(as_path(path), is_missing);
  if (const std::error_code error =
          replace_file(is_missing ? as_path(path) : linked, old, content)) {
    fail_to("write", path, error);
  }
}

}  // namespace nirvana
