#include <cstdio>
#include <new>

#include "common/command_line.h"
#include "common/platform.h"
#include "util/error.h"

namespace nirvana {

Failure current_failure() {
  try {
    throw;
  } catch (const UsageError& error) {
    return {kWrongUsage, error.message + "\nSee --help."};
  } catch (const Error& error) {
    return {error.kind() == ErrorKind::internal ? kInternalError : kRefused, error.what()};
  } catch (const std::bad_alloc&) {
    return {kRefused, "out of memory"};
  } catch (const std::exception& error) {
    return {kInternalError, format("{}: {}", describe(ErrorKind::internal), error.what())};
  }
}

void blame_file(const std::string& path) {
  try {
    throw;
  } catch (const Error& error) {
    const std::string name = path == "-" ? "standard input" : path;
    throw Error(error.kind(), format("{}: {}", name, error.what()), error.position());
  }
}

int run_tool(const char* program, int (*tool)(int, const char* const*), int argc,
             const char* const* argv) {
  use_binary_streams();
  try {
    return tool(argc, argv);
  } catch (...) {
    const Failure failure = current_failure();
    std::fprintf(stderr, "%s: %s\n", program, failure.message.c_str());
    return failure.status;
  }
}

}  // namespace nirvana
