#include "common/process.h"

#include <cerrno>
#include <system_error>

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/files.h"
#include "util/error.h"

namespace nirvana {
namespace {

constexpr int kNotFound = 127;
constexpr int kFirstSignal = 128;

/// Unlike a pipe, a file never makes one side wait for the other.
File temporary_file(std::string_view content) {
  File file(std::tmpfile());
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
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < 3; ++i)
    posix_spawn_file_actions_adddup2(&actions, fileno(streams[i].get()), i);
  if (!folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error) {
    return {kNotFound, {}, format("{}: {}", command[0], std::generic_category().message(error))};
  }

  int status = 0;
  waitpid(child, &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : kFirstSignal + WTERMSIG(status),
          content_of(streams[1]), content_of(streams[2])};
}

}  // namespace nirvana
