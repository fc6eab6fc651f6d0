#include "nir/passes/registry.h"

#include <utility>

#include "nir/nesting_limit.h"
#include "nir/passes/pipeline_steps.h"
#include "nirvana/passes/emulate.h"
#include "util/error.h"

namespace nirvana {
namespace {

const PassOption& option_named(const Pass& pass, std::string_view name) {
  for (const PassOption& option : pass.options) {
    if (option.name == name) return option;
  }
  fail(ErrorKind::invalid, "the pass '{}' has no option '{}'", pass.name, name);
}

std::any parse_options(const Pass& pass, std::string_view text) {
  std::any options = pass.default_options();
  while (!text.empty()) {
    std::string_view value = take_until(text, ':');
    const PassOption& option = option_named(pass, take_until(value, '='));
    if (const BadWord bad = option.parse(options, take_until(value, ':'))) {
      fail(ErrorKind::invalid, "'{}' is not a value of the option '{}' of the pass '{}'", *bad,
           option.name, pass.name);
    }
  }
  return options;
}

}  // namespace

const Pass* find_pass(std::string_view name) {
  for (const auto table : kPassTables) {
    for (const Pass& pass : table()) {
      if (pass.name == name) return &pass;
    }
  }
  return nullptr;
}

PassList::PassList(std::string_view text) {
  while (!text.empty()) {
    std::string_view entry = take_until(text, ',');
    const std::string_view name = take_until(entry, ':');
    const Pass* pass = find_pass(name);
    if (!pass) fail(ErrorKind::invalid, "there is no pass named '{}'", name);
    entries_.push_back({pass, parse_options(*pass, entry)});
  }
}

bool PassList::run(Shader& shader, PassObserver* observer) const {
  PipelineSteps step(shader, observer);
  for (const auto& [pass, options] : entries_) {
    const bool changed = pass->run(shader, options, observer);
    if (changed) check_stored_nesting(shader);
    step(pass->name, changed);
  }
  if (shader.lacks_any()) step("lower_lacked_ops", lower_lacked_ops(shader));
  return step.any_changed();
}

std::string describe_passes() {
  std::string text;
  for (const auto table : kPassTables) {
    for (const Pass& pass : table()) {
      text += format("{:<36} {}\n", pass.name, pass.description);
      const std::any defaults = pass.default_options();
      for (const PassOption& option : pass.options) {
        const std::string usage = format("  :{}={}", option.name, option.to_text(defaults));
        text += format("{:<36}   {}\n", usage, option.description);
      }
    }
  }
  return text;
}

}  // namespace nirvana
