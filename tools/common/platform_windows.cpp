// The tools' manifest makes UTF-8 their code page, so the narrow forms of these calls take any
// name.
#define NOMINMAX
#define WIN32_LEAN_AND_MEAN
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include "common/platform.h"

namespace nirvana {
namespace {

HANDLE handle_of(std::FILE* stream) {
  return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

/// Quotes a word so that CommandLineToArgvW gives it back: backslashes are doubled before a quote.
std::string as_argument(const std::string& word) {
  std::string text = "\"";
  size_t backslashes = 0;
  for (const char character : word) {
    if (character == '"') text.append(backslashes + 1, '\\');
    backslashes = character == '\\' ? backslashes + 1 : 0;
    text += character;
  }
  return text.append(backslashes, '\\') + '"';
}

}  // namespace

void use_binary_streams() {
  for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
}

/// _isatty would also count NUL.
bool is_terminal(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode) != 0;
}

/// tmpfile of the older C runtime writes to the drive's root, which a user may not do.
std::FILE* open_temporary_file() {
  char folder[MAX_PATH + 1];
  char name[MAX_PATH];
  if (!GetTempPathA(sizeof folder, folder) || !GetTempFileNameA(folder, "nir", 0, name))
    return nullptr;
  return std::fopen(name, "w+bTD");
}

int spawn_and_wait(const std::vector<std::string>& command, std::array<std::FILE*, 3> streams,
                   const std::string& folder, std::error_code& error) {
  std::string line;
  for (const std::string& word : command) line += as_argument(word) + ' ';
  STARTUPINFOA start = {};
  start.cb = sizeof start;
  start.dwFlags = STARTF_USESTDHANDLES;
  start.hStdInput = handle_of(streams[0]);
  start.hStdOutput = handle_of(streams[1]);
  start.hStdError = handle_of(streams[2]);
  PROCESS_INFORMATION child = {};
  if (!CreateProcessA(nullptr, line.data(), nullptr, nullptr, TRUE, 0, nullptr,
                      folder.empty() ? nullptr : folder.c_str(), &start, &child)) {
    error = {static_cast<int>(GetLastError()), std::system_category()};
    return 0;
  }
  DWORD status = 0;
  WaitForSingleObject(child.hProcess, INFINITE);
  GetExitCodeProcess(child.hProcess, &status);
  CloseHandle(child.hThread);
  CloseHandle(child.hProcess);
  return static_cast<int>(status);
}

}  // namespace nirvana
