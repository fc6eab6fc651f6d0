#pragma once

#include "nir-run/script/script.h"
#include "nir-run/script/tokens.h"

namespace nirvana::script {

/// What the parsers of both languages share.
class ScriptBuilder {
 protected:
  explicit ScriptBuilder(std::string_view text) : tokens_(text) {}

  /// Keeps to kMaxBufferBytes. The size is a double so that no product of sizes overflows.
  void resize(Buffer& buffer, double size);
  /// Reads numbers to the end of the line.
  std::vector<Number> parse_numbers(const DataType& type);
  std::vector<Tolerance> parse_tolerances();
  std::array<uint32_t, 3> parse_workgroup_counts();
  /// Turns a shader's bytes in hexadecimal, separated by white space, into those bytes.
  static void decode_hexadecimal(Shader& shader);

  Tokens tokens_;
  Script script_;

 private:
  size_t buffer_bytes_ = 0;
};

}  // namespace nirvana::script
