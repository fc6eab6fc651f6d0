#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/platform.h"

// POSIX has the program declare it. glibc does too.
extern "C" char** environ;

namespace nirvana {

void use_binary_streams() {}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

std::FILE* open_temporary_file() { return std::tmpfile(); }

int spawn_and_wait(const std::vector<std::string>& command, std::array<std::FILE*, 3> streams,
                   const std::string& folder, std::error_code& error) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < 3; ++i) posix_spawn_file_actions_adddup2(&actions, fileno(streams[i]), i);
  if (!folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  pid_t child = 0;
  error = {posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ),
           std::generic_category()};
  posix_spawn_file_actions_destroy(&actions);
  if (error) return 0;

  constexpr int kFirstSignal = 128;
  int status = 0;
  waitpid(child, &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : kFirstSignal + WTERMSIG(status);
}

}  // namespace nirvana
