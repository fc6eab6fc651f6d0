#include "common/input_kind.h"

#include <algorithm>
#include <cctype>
#include <string>

#include "nirvana/binary.h"
#include "util/error.h"

namespace nirvana {
namespace {

using Words = std::initializer_list<std::string_view>;

bool has_any(std::string_view text, Words words) {
  return std::ranges::any_of(words, [&](auto word) { return text.find(word) != text.npos; });
}

bool has_line_starting(std::string_view text, Words words) {
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  while (!text.empty()) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    if (std::ranges::any_of(words, [&](auto word) { return text.starts_with(word); })) return true;
    text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
  }
  return false;
}

/// Whether the text lists SPIR-V's magic number, as a word or as bytes.
bool lists_magic_number(std::string_view text) {
  std::string packed(text);
  std::erase_if(packed, [](unsigned char c) { return std::isspace(c) != 0; });
  return has_any(packed, {"0x07230203", "0x7230203", "119734787", "0x03,0x02,0x23,0x07",
                          "0x3,0x2,0x23,0x7", "3,2,35,7,"});
}

/// Scripts hold shaders, and assembly may hold its source, so those two are tried first.
InputKind kind_of_text(std::string_view text) {
  if (has_line_starting(text, {"#!amber", "[test]", "[require]", "[compute shader"})) {
    return InputKind::script;
  }
  if (has_line_starting(text, {"OpCapability", "OpMemoryModel", "OpEntryPoint", "; SPIR-V"})) {
    return InputKind::spirv;
  }
  if (has_line_starting(text, {"#version"})) return InputKind::glsl;
  if (has_line_starting(text, {"impl ", "decl_var ", "decl_function ", "shader: "})) {
    return InputKind::nir;
  }
  if (lists_magic_number(text)) return InputKind::c_array;
  if (has_any(text, {"__kernel ", "kernel void "})) return InputKind::opencl_c;
  if (has_any(text,
              {"[numthreads", "SV_", "cbuffer ", "register(", "StructuredBuffer", "float4 "})) {
    return InputKind::hlsl;
  }
  return has_any(text, {"void main"}) ? InputKind::glsl : InputKind::unknown;
}

std::string_view advice_for(InputKind kind) {
  switch (kind) {
    case InputKind::unknown: break;
    case InputKind::spirv: return "this is SPIR-V: `spirv2nir FILE` translates it";
    case InputKind::nir: return "this is NIR: `nir-opt FILE` reads it";
    case InputKind::script: return "this is a script: `nir-run FILE` runs it";
    case InputKind::glsl:
      return "this is GLSL source: `glslangValidator -V FILE -o shader.spv` compiles it to SPIR-V, "
             "and `nir-run FILE.comp` runs a compute shader";
    case InputKind::hlsl:
      return "this is HLSL source: `dxc -spirv -T PROFILE -E ENTRY FILE -Fo shader.spv` compiles "
             "it "
             "to SPIR-V";
    case InputKind::opencl_c:
      return "this is OpenCL C source: `clang -c --target=spirv64 FILE -o kernel.spv` compiles it "
             "to SPIR-V";
    case InputKind::c_array:
      return "this is SPIR-V as a C array: `grep -oE '0x[0-9a-fA-F]+' FILE | spirv-dis | spirv2nir "
             "-` translates one in hexadecimal, with a recent spirv-dis";
    case InputKind::directx_container:
      return "this is a DXBC container, with DXBC or DXIL: `vkd3d-compiler FILE -o shader.spv` "
             "converts it to SPIR-V";
    case InputKind::llvm_bitcode:
      return "this is LLVM bitcode: `llvm-spirv FILE -o kernel.spv` converts a kernel to SPIR-V";
  }
  return {};
}

}  // namespace

InputKind kind_of_input(std::string_view content) {
  if (content.starts_with("\x03\x02\x23\x07") || content.starts_with("\x07\x23\x02\x03")) {
    return InputKind::spirv;
  }
  if (is_serialized(content)) return InputKind::nir;
  if (content.starts_with("DXBC")) return InputKind::directx_container;
  if (content.starts_with("BC\xc0\xde")) return InputKind::llvm_bitcode;
  return content.find('\0') == content.npos ? kind_of_text(content) : InputKind::unknown;
}

void refuse_other_input(std::string_view content, std::initializer_list<InputKind> taken) {
  const InputKind kind = kind_of_input(content);
  if (kind == InputKind::unknown || std::ranges::find(taken, kind) != taken.end()) return;
  fail(ErrorKind::invalid, "{}", advice_for(kind));
}

}  // namespace nirvana
