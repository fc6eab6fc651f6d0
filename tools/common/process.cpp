#include "common/process.h"

#include <cerrno>
#include <system_error>

#include "common/files.h"
#include "common/platform.h"
#include "util/error.h"

namespace nirvana {
namespace {

constexpr int kNotFound = 127;

/// Unlike a pipe, a file never makes one side wait for the other.
File temporary_file(std::string_view content) {
  File file(open_temporary_file());
  const bool is_written =
      file && (content.empty() || std::fwrite(content.data(), content.size(), 1, file.get()) == 1);
  if (!is_written || std::fseek(file.get(), 0, SEEK_SET) != 0) {
    throw Error(ErrorKind::limit,
                "cannot write a temporary file: " + std::generic_category().message(errno));
  }
  return file;
}

std::string content_of(const File& file) {
  std::fseek(file.get(), 0, SEEK_SET);
  return read_stream(file.get(), "a program's output");
}

}  // namespace

ProgramResult run_program(const std::vector<std::string>& command, std::string_view input,
                          const std::string& folder) {
  const File streams[] = {temporary_file(input), temporary_file({}), temporary_file({})};
  std::error_code error;
  const int status = spawn_and_wait(command, {streams[0].get(), streams[1].get(), streams[2].get()},
                                    folder, error);
  if (error) return {kNotFound, {}, format("{}: {}", command[0], error.message())};
  return {status, content_of(streams[1]), content_of(streams[2])};
}

}  // namespace nirvana
