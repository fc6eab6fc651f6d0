#include <algorithm>
#include <cstdio>

#include "common/compile.h"
#include "common/files.h"
#include "nirvana/passes/link.h"
#include "nirvana/passes/optimize.h"
#include "nirvana/passes/registry.h"
#include "nirvana/text.h"
#include "nirvana/validate.h"
#include "util/error.h"

namespace nirvana {
namespace {

class Watcher final : public PassObserver {
 public:
  explicit Watcher(const std::string& print_after) : printed_(split_list(print_after)) {}

  void after_pass(std::string_view name, Shader& shader, bool changed) override {
    if (changed) validate(shader, name);
    const auto is_printed = [&](const std::string& wanted) {
      return wanted == name || (wanted == "all" && changed);
    };
    if (std::any_of(printed_.begin(), printed_.end(), is_printed)) {
      std::fputs(format("// After {}\n{}\n", name, print(shader)).c_str(), stderr);
    }
  }

 private:
  std::vector<std::string> printed_;
};

}  // namespace

uint32_t option_value(const EnumInfo& info, const std::string& text, const char* option) {
  if (const std::optional<uint32_t> value = info.find(text)) return *value;
  constexpr size_t kMostListed = 8;
  std::string message = format("{} cannot be '{}'", option, text);
  for (size_t i = 0; info.entries().size() <= kMostListed && i < info.entries().size(); ++i) {
    message += format("{} {}", i ? "," : "; it can be", info.entries()[i].text);
  }
  throw UsageError{message};
}

void PassOptions::add_to(CommandLine& command_line) {
  command_line.flag("--optimize", optimize, "Inline and optimize, before any --passes");
  command_line.option("--passes", passes, "A,B:OPTION=VALUE", "Run these passes and pipelines");
  command_line.flag("--list-passes", list_passes, "List the passes and their options, and exit");
  command_line.option("--lacks", lacks, "OP,OP", "ALU operations that the target does not have");
  command_line.flag("--print-after", print_after,
                    "Show the NIR on standard error after each pass that changes it; "
                    "with =A,B after those passes");
}

bool PassOptions::check() const {
  if (list_passes) {
    write_file("-", describe_passes());
    return false;
  }
  for (const std::string& name : split_list(lacks)) option_value<Op>(name, "--lacks");
  try {
    const PassList to_run(passes);
    const PassList to_print(print_after == "all" ? "" : print_after);
  } catch (const Error& error) {
    throw UsageError{error.what()};
  }
  return true;
}

void PassOptions::link(std::span<const std::unique_ptr<Shader>> stages) const {
  // From the last pair on, since what a stage no longer writes may free some of its inputs.
  for (size_t consumer = stages.size(); consumer-- > 1;) {
    const std::span pair = stages.subspan(consumer - 1, 2);
    for (const std::unique_ptr<Shader>& stage : pair) {
      if (optimize) nirvana::optimize(*stage);
    }
    link_stages(*pair[0], *pair[1]);
    for (const std::unique_ptr<Shader>& stage : pair) validate(*stage, "linking");
  }
}

void PassOptions::run(Shader& shader) const {
  for (const std::string& name : split_list(lacks)) {
    shader.set_lacks(option_value<Op>(name, "--lacks"));
  }
  Watcher watcher(print_after);
  if (optimize) watcher.after_pass("optimize", shader, nirvana::optimize(shader, {}, &watcher));
  // Even an empty list lowers what the target lacks.
  run_passes(shader, passes, &watcher);
  if (optimize || !passes.empty()) validate(shader, "a pass that reported no change");
}

}  // namespace nirvana
