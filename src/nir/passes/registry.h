// Passes by name, for the tools and the C API.
//
// A list of passes reads `a,b:flag,c:size=4:modes=ubo+ssbo`: commas part the passes, colons their
// options, and plus signs the members of a set.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "nirvana/names.h"

namespace nirvana {

class PassRun;
class Shader;

struct PassOption {
  enum class Kind : uint8_t { boolean, number, enumeration, list, text };

  /// T is bool, an unsigned integer, or one of the IR's enumerations or sets of flags.
  template <typename T>
  static constexpr PassOption of(std::string_view name, T fallback, std::string_view description) {
    PassOption option{name, description, Kind::number, nullptr, static_cast<uint32_t>(fallback)};
    if constexpr (std::is_same_v<T, bool>) option.kind = Kind::boolean;
    if constexpr (std::is_enum_v<T>) {
      option.kind = Kind::enumeration;
      option.names = []() -> const EnumInfo& { return enum_info(T{}); };
    }
    return option;
  }
  /// Any number of an enumeration's values; none unless it is given.
  template <typename Enum>
  static constexpr PassOption list_of(std::string_view name, std::string_view description) {
    PassOption option = of(name, Enum{}, description);
    option.kind = Kind::list;
    return option;
  }
  /// A word that the pass checks itself; empty unless it is given.
  static constexpr PassOption text(std::string_view name, std::string_view description) {
    return {name, description, Kind::text, nullptr, 0};
  }

  std::string_view name;
  std::string_view description;
  Kind kind;
  const EnumInfo& (*names)();
  uint32_t fallback;
};

/// A pass, or a pipeline of them.
struct Pass {
  std::string_view name;
  std::string_view description;
  /// Returns whether the shader changed.
  bool (*run)(PassRun& run);
  std::span<const PassOption> options = {};
};

/// Sees the shader after each pass, those inside a pipeline too, and after each pipeline.
class PassObserver {
 public:
  virtual void after_pass(std::string_view name, Shader& shader, bool changed) = 0;

 protected:
  ~PassObserver() = default;
};

/// What a pass of the registry is given.
class PassRun {
 public:
  PassRun(const Pass& pass, std::string_view options, Shader& shader, PassObserver* observer)
      : pass_(pass), options_(options), shader_(shader), observer_(observer) {}

  Shader& shader() const { return shader_; }
  template <typename T>
  T option(std::string_view name) const {
    return static_cast<T>(option_value(name));
  }
  std::vector<uint32_t> list_option(std::string_view name) const;
  std::string_view text_option(std::string_view name) const;

  /// For a pipeline: runs a list of passes.
  bool run(std::string_view passes) const;
  /// For a pipeline that has called a pass itself. Returns `changed`.
  bool report(std::string_view name, bool changed) const {
    if (observer_) observer_->after_pass(name, shader_, changed);
    return changed;
  }

 private:
  uint32_t option_value(std::string_view name) const;

  const Pass& pass_;
  std::string_view options_;
  Shader& shader_;
  PassObserver* observer_;
};

/// Null if there is none.
const Pass* find_pass(std::string_view name);

/// A line for each pass and each option, for --list-passes.
std::string describe_passes();

/// Throws an Error of the kind `invalid` that names the first unknown pass, option or value.
void check_passes(std::string_view passes);

/// Checks the whole list, and then runs it. Returns whether the shader changed.
bool run_passes(Shader& shader, std::string_view passes, PassObserver* observer = nullptr);

}  // namespace nirvana
