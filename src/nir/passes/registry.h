// How a pass gets its name in the registry. Each area of passes has a table of its own:
//
//   constexpr PassOption kIoOptions[] = {option<&LowerIoOptions::modes>("modes", "What it means")};
//   constexpr Pass kPasses[] = {
//       pass<LowerIoOptions, lower_io>("lower_io", "What it does", kIoOptions),
//       pass<opt_dce>("opt_dce", "What it does"),
//   };
//
// An option's default is that of its field, and its syntax follows from the field's type.
#pragma once

#include <any>
#include <span>
#include <string>
#include <string_view>

#include "nir/passes/option_text.h"
#include "nirvana/passes/registry.h"

namespace nirvana {

/// A field of a pass's struct of options. `options` holds that struct.
struct PassOption {
  std::string_view name;
  std::string_view description;
  /// Sets the field. Returns the word of the text that is no value of it, if there is one.
  BadWord (*parse)(std::any& options, std::string_view text);
  std::string (*to_text)(const std::any& options);
};

/// A pass, or a pipeline of them.
struct Pass {
  std::string_view name;
  std::string_view description;
  std::span<const PassOption> options;
  std::any (*default_options)();
  bool (*run)(Shader& shader, const std::any& options, PassObserver* observer);
};

/// Returns the field that a path of member pointers leads to.
template <typename Options, typename Field, typename... Rest>
auto& field_of(std::any& options, Field Options::* first, Rest... rest) {
  return ((std::any_cast<Options&>(options).*first).*....*rest);
}

/// `Path` is a pointer to the field, or several for a field of a nested struct.
template <auto... Path>
constexpr PassOption option(std::string_view name, std::string_view description) {
  return {name, description,
          [](std::any& options, std::string_view text) {
            return parse_option(text, field_of(options, Path...));
          },
          [](const std::any& options) {
            std::any copy = options;
            return option_text(field_of(copy, Path...));
          }};
}

template <bool (*Run)(Shader&)>
constexpr Pass pass(std::string_view name, std::string_view description) {
  return {name,
          description,
          {},
          [] { return std::any(); },
          [](Shader& shader, const std::any&, PassObserver*) { return Run(shader); }};
}

template <typename Options, bool (*Run)(Shader&, const Options&)>
constexpr Pass pass(std::string_view name, std::string_view description,
                    std::span<const PassOption> options = {}) {
  return {name, description, options, [] { return std::any(Options()); },
          [](Shader& shader, const std::any& given, PassObserver*) {
            return Run(shader, std::any_cast<const Options&>(given));
          }};
}

template <bool (*Run)(Shader&, PassObserver*)>
constexpr Pass pipeline(std::string_view name, std::string_view description) {
  return {name,
          description,
          {},
          [] { return std::any(); },
          [](Shader& shader, const std::any&, PassObserver* observer) {
            return Run(shader, observer);
          }};
}

template <typename Options, bool (*Run)(Shader&, const Options&, PassObserver*)>
constexpr Pass pipeline(std::string_view name, std::string_view description,
                        std::span<const PassOption> options) {
  return {name, description, options, [] { return std::any(Options()); },
          [](Shader& shader, const std::any& given, PassObserver* observer) {
            return Run(shader, std::any_cast<const Options&>(given), observer);
          }};
}

std::span<const Pass> optimize_passes();
std::span<const Pass> inline_passes();
std::span<const Pass> variable_passes();
std::span<const Pass> back_end_passes();
std::span<const Pass> emulation_passes();
std::span<const Pass> image_passes();

inline constexpr std::span<const Pass> (*kPassTables[])() = {
    optimize_passes, inline_passes,    variable_passes,
    back_end_passes, emulation_passes, image_passes,
};

/// Returns null if no pass has that name.
const Pass* find_pass(std::string_view name);

}  // namespace nirvana
