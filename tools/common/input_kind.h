// Telling what a file is, so that a tool can name the command that takes it.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace nirvana {

enum class InputKind : uint8_t {
  unknown,
  spirv,  ///< A binary, or assembly.
  nir,    ///< Text, or the binary form.
  script,
  glsl,
  hlsl,
  opencl_c,
  c_array,
  directx_container,
  llvm_bitcode,
};

/// A binary is known by its magic number. For text, this is a guess from telltale words.
InputKind kind_of_input(std::string_view content);

/// Throws an Error that says what the content is and which command takes it, unless its kind is
/// unknown or among those `taken`.
void refuse_other_input(std::string_view content, std::initializer_list<InputKind> taken);

/// Calls `read`, and if that fails on input of another kind than the tool takes, says so instead.
/// So a wrong guess never refuses a good file.
template <typename Read>
auto read_as(InputKind kind, std::string_view content, Read read) {
  try {
    return read(content);
  } catch (...) {
    refuse_other_input(content, {kind});
    throw;
  }
}

}  // namespace nirvana
