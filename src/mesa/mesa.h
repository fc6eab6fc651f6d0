// Mesa's headers, and the arguments of its spirv_to_nir.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

static_assert(std::string_view(PACKAGE_VERSION).starts_with("26.1."),
              "Nirvana's bridge is written for Mesa 26.1, and this is Mesa " PACKAGE_VERSION
              ". NIR changes with each release of Mesa.");

#include "compiler/nir/nir.h"
#include "compiler/nir/nir_builder.h"
#include "compiler/spirv/nir_spirv.h"
#include "nirvana/error.h"

// Mesa has a macro by the name of this intrinsic.
#undef debug_break

namespace nirvana::mesa {

/// What a driver asks of spirv_to_nir.
struct Request {
  std::span<const uint32_t> words;
  std::span<const nir_spirv_specialization> specializations;
  mesa_shader_stage stage;
  const char* entry_point;
  const spirv_to_nir_options& options;
  const nir_shader_compiler_options* nir_options;
};

/// In C++, the plain name nir_variable_data stands for another type, which is incomplete.
using Qualifiers = nir_variable::nir_variable_data;

/// Leaves the module to Mesa's translator.
[[noreturn]] inline void refuse(std::string_view what) {
  throw Error(ErrorKind::unsupported, "the bridge cannot hand Mesa " + std::string(what));
}

}  // namespace nirvana::mesa
