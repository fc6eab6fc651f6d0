// What the tools need of the operating system that standard C++ lacks. platform_posix.cpp and
// platform_windows.cpp each have all of it.
#pragma once

#include <array>
#include <cstdio>
#include <string>
#include <system_error>
#include <vector>

namespace nirvana {

/// Makes the standard streams pass bytes as they are.
void use_binary_streams();

bool is_terminal(std::FILE* stream);

/// Opens an empty file that is removed when it is closed. Returns null on failure.
std::FILE* open_temporary_file();

/// Runs a program, found through PATH, with those files as its three standard streams. It starts in
/// `folder` unless that is empty. Returns its exit status as a shell gives it, or sets `error`.
int spawn_and_wait(const std::vector<std::string>& command, std::array<std::FILE*, 3> streams,
                   const std::string& folder, std::error_code& error);

}  // namespace nirvana
