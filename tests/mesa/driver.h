// Calls both translators as a driver would.
#pragma once

#include <memory>
#include <vector>

#include "bridge.h"

// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming): the linker's name.
extern "C" decltype(spirv_to_nir) __real_spirv_to_nir;

namespace nirvana::mesa {

struct FreeShader {
  void operator()(nir_shader* shader) const { ralloc_free(shader); }
};
using NirShader = std::unique_ptr<nir_shader, FreeShader>;

/// It starts with the options that RADV sets.
struct Driver {
  Driver() {
    glsl_type_singleton_init_or_ref();
    options.amd_gcn_shader = options.amd_shader_ballot = options.amd_trinary_minmax = true;
    options.amd_shader_explicit_vertex_parameter = true;
    options.ubo_addr_format = options.ssbo_addr_format = nir_address_format_vec2_index_32bit_offset;
    options.phys_ssbo_addr_format = options.constant_addr_format = nir_address_format_64bit_global;
    options.push_const_addr_format = nir_address_format_logical;
    options.shared_addr_format = nir_address_format_32bit_offset;
    options.sampler_descriptor_size = options.sampler_descriptor_alignment = 16;
    options.image_descriptor_size = options.image_descriptor_alignment = 32;
    options.buffer_descriptor_size = options.buffer_descriptor_alignment = 16;
    options.skip_os_break_in_debug_build = true;
    nir_options.discard_is_demote = nir_options.scalarize_ddx = true;
    nir_options.max_unroll_iterations = 32;
  }
  Driver(const Driver&) = delete;
  Driver& operator=(const Driver&) = delete;
  ~Driver() { glsl_type_singleton_decref(); }

  /// This one throws what it refuses.
  NirShader by_nirvana(std::span<const uint32_t> words, mesa_shader_stage stage,
                       const char* entry_point = "main") {
    return NirShader(translate({words, constants, stage, entry_point, options, &nir_options}));
  }

  /// `translator` is __real_spirv_to_nir for Mesa's, and spirv_to_nir for the bridge.
  NirShader through(decltype(spirv_to_nir)* translator, std::span<const uint32_t> words,
                    mesa_shader_stage stage, const char* entry_point = "main") {
    return NirShader(translator(words.data(), words.size(), constants.data(), constants.size(),
                                stage, entry_point, &options, &nir_options));
  }

  spirv_to_nir_options options{};
  nir_shader_compiler_options nir_options{};
  std::vector<nir_spirv_specialization> constants;
};

}  // namespace nirvana::mesa
