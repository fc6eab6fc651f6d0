// What spirv2nir makes of each shader, and where that goes.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "common/compile.h"
#include "spirv2nir/batch.h"

namespace nirvana {

enum class OutputForm : uint8_t { text, statistics, dot, reflection, binary, spirv };

/// A folder gets a file for each input. Any other path gets all results, one after the other.
class Output {
 public:
  /// Throws a UsageError if the results cannot go there.
  Output(std::string path, OutputForm form, SpirvOutputOptions spirv,
         std::span<const Input> inputs);

  std::string render(const Shader& shader, const Input& input) const;
  void add(const Input& input, const std::string& result);
  /// Without any result, an existing file stays as it is.
  void finish() const;

 private:
  std::string path_for(const Input& input) const;

  std::string path_;
  OutputForm form_;
  SpirvOutputOptions spirv_;
  bool is_folder_;
  bool joins_many_;
  bool has_started_ = false;
  std::string collected_;
};

}  // namespace nirvana
