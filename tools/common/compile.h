// The steps that the tools share, with their options. Each step validates the NIR that it makes.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "common/command_line.h"
#include "nirvana/spirv.h"

namespace nirvana {

struct PassOptions {
  bool optimize = false;
  std::string passes;
  std::string lacks;
  std::string print_after;
  bool list_passes = false;

  void add_to(CommandLine& command_line);
  /// After parsing: throws a UsageError, or returns false if it has done all there is to do.
  bool check() const;
  /// Links each stage to the one before it, after optimizing both if that is asked for. Call run()
  /// for each afterwards.
  void link(std::span<const std::unique_ptr<Shader>> stages) const;
  void run(Shader& shader) const;
};

struct TranslateOptions {
  /// If it is empty, the shader has derefs when it is for the writer, and else offsets.
  std::string buffers;
  std::string ubo_format = "index_offset32";
  std::string ssbo_format = "index_offset32";
  std::string address_formats;
  std::string capabilities;
  bool keep_continues = false;
  bool keep_spec_constants = false;
  bool spec_defaults = false;
  bool for_spirv = false;
  bool source_locations = false;
  bool validate_spirv = false;

  void add_to(CommandLine& command_line);
  /// After parsing: throws a UsageError.
  void check() const;
  /// `options` gives the entry point, the specializations and the environment.
  std::unique_ptr<Shader> translate(std::span<const uint32_t> words, spirv::Options options) const;
};

struct SpirvOutputOptions {
  bool is_wanted = false;
  bool names = false;

  void add_to(CommandLine& command_line);
  /// After parsing: throws a UsageError. `output` is the path that the module goes to.
  void check(const std::string& output) const;
  /// The module's bytes.
  std::string write(const Shader& shader) const;
};

/// An enumeration's value by its name in NIR text. Throws a UsageError.
uint32_t option_value(const EnumInfo& info, const std::string& text, const char* option);
template <typename Enum>
Enum option_value(const std::string& text, const char* option) {
  return static_cast<Enum>(option_value(enum_info(Enum{}), text, option));
}

}  // namespace nirvana
