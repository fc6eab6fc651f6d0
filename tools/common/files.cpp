#include "common/files.h"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <system_error>

#include <sys/stat.h>
#include <unistd.h>

#include "util/error.h"

namespace nirvana {
namespace {

[[noreturn]] void fail_to(std::string_view action, std::string_view path, int code = errno) {
  throw Error(ErrorKind::invalid,
              format("cannot {} {}: {}", action, path, std::generic_category().message(code)));
}

bool write_all(std::FILE* stream, std::string_view content) {
  return std::fwrite(content.data(), 1, content.size(), stream) == content.size() &&
         std::fflush(stream) == 0;
}

/// Through any symbolic link, so that replacing the file keeps the link.
std::string resolved(const std::string& path) {
  const std::unique_ptr<char, decltype(&std::free)> real(realpath(path.c_str(), nullptr),
                                                         std::free);
  return real ? real.get() : path;
}

}  // namespace

std::string read_stream(std::FILE* stream, const std::string& name) {
  const auto check_size = [&](size_t size) {
    if (size > kMaxFileBytes)
      fail(ErrorKind::limit, "{} is over {} MiB", name, kMaxFileBytes >> 20);
  };
  std::string content;
  if (struct stat status{}; fstat(fileno(stream), &status) == 0) {
    check_size(status.st_size);
    content.reserve(status.st_size);
  }
  char buffer[1 << 16];
  while (!std::feof(stream)) {
    const size_t count = std::fread(buffer, 1, sizeof buffer, stream);
    if (std::ferror(stream)) fail_to("read", name);
    check_size(content.size() + count);
    content.append(buffer, count);
  }
  return content;
}

std::string read_file(const std::string& path) {
  if (path == "-") return read_stream(stdin, "standard input");
  const File file(std::fopen(path.c_str(), "rb"));
  if (!file) fail_to("read", path);
  return read_stream(file.get(), path);
}

void write_file(const std::string& path, std::string_view content) {
  if (path == "-") {
    if (!write_all(stdout, content)) fail_to("write", "standard output");
    return;
  }
  struct stat old = {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    const File device(std::fopen(path.c_str(), "wb"));
    if (!device || !write_all(device.get(), content)) fail_to("write", path);
    return;
  }
  if (exists && access(path.c_str(), W_OK) != 0) fail_to("write", path);

  const std::string target = resolved(path);
  const std::string temporary = format("{}.{}.tmp", target, getpid());
  const File file(std::fopen(temporary.c_str(), "wbx"));
  if (!file) fail_to("write", path);
  if ((exists && fchmod(fileno(file.get()), old.st_mode) != 0) || !write_all(file.get(), content) ||
      std::rename(temporary.c_str(), target.c_str()) != 0) {
    const int code = errno;
    std::remove(temporary.c_str());
    fail_to("write", path, code);
  }
}

}  // namespace nirvana
