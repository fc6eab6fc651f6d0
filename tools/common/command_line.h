// What the tools' main functions share: options and exit statuses.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace nirvana {

enum ExitStatus : uint8_t { kSuccess, kRefused, kWrongUsage, kInternalError };

/// Options that make no sense together, or a value that an option cannot have.
struct UsageError {
  std::string message;
};

/// A narrow view of CLI11, which is so slow to compile that one file does it for all tools.
/// Names are CLI11's: "-o,--output" for an option, "FILE" for a positional argument.
class CommandLine {
 public:
  CommandLine(const std::string& program, const std::string& description);
  ~CommandLine();

  void flag(const std::string& names, bool& value, const std::string& help);
  /// Given alone it means "all"; it takes another value only as --name=value.
  void flag(const std::string& name, std::string& value, const std::string& help);
  void option(const std::string& names, std::string& value, const std::string& value_name,
              const std::string& help);
  void option(const std::string& names, uint32_t& value, const std::string& value_name,
              const std::string& help);
  /// An option that may be given many times, or all remaining positional arguments.
  void option(const std::string& names, std::vector<std::string>& values,
              const std::string& value_name, const std::string& help);

  /// False if that was all there is to do, as for --help and --version. Throws a UsageError.
  bool parse(int argc, const char* const* argv);

 private:
  std::unique_ptr<CLI::App> app_;
};

/// The parts of a list with commas.
std::vector<std::string> split_list(const std::string& list);

struct Failure {
  ExitStatus status = kSuccess;
  std::string message;
};

/// Describes the exception that is being handled.
Failure current_failure();

/// Throws the Error that is being handled again, with the file's name before its message.
[[noreturn]] void blame_file(const std::string& path);

/// Calls a tool's main function, and turns what it throws into a message and an exit status.
int run_tool(const char* program, int (*tool)(int, const char* const*), int argc,
             const char* const* argv);

}  // namespace nirvana
