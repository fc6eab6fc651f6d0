#include "common/command_line.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace nirvana {

CommandLine::CommandLine(const std::string& program, const std::string& description)
    : app_(std::make_unique<CLI::App>(description, program)) {
  constexpr size_t kNamesWidth = 32;
  app_->get_formatter()->column_width(kNamesWidth);
  app_->set_version_flag("--version", program + " " NIRVANA_VERSION, "Print the version and exit");
}

CommandLine::~CommandLine() = default;

void CommandLine::flag(const std::string& names, bool& value, const std::string& help) {
  app_->add_flag(names, value, help);
}

void CommandLine::flag(const std::string& name, std::string& value, const std::string& help) {
  app_->add_flag(name + "{all}", value, help);
}

void CommandLine::option(const std::string& names, std::string& value,
                         const std::string& value_name, const std::string& help) {
  app_->add_option(names, value, help)->type_name(value_name)->take_last();
}

void CommandLine::option(const std::string& names, uint32_t& value, const std::string& value_name,
                         const std::string& help) {
  app_->add_option(names, value, help)->type_name(value_name)->take_last();
}

void CommandLine::option(const std::string& names, std::vector<std::string>& values,
                         const std::string& value_name, const std::string& help) {
  const bool is_positional = !names.starts_with('-');
  app_->add_option(names, values, help)->type_name(value_name)->allow_extra_args(is_positional);
}

bool CommandLine::parse(int argc, const char* const* argv) {
  try {
    app_->parse(argc, argv);
    return true;
  } catch (const CLI::Success& done) {
    app_->exit(done);
    return false;
  } catch (const CLI::ParseError& error) {
    throw UsageError{error.what()};
  }
}

std::vector<std::string> split_list(const std::string& list) {
  return list.empty() ? std::vector<std::string>() : CLI::detail::split(list, ',');
}

}  // namespace nirvana
