// With -Wl,--wrap=spirv_to_nir, a driver's calls come here, and Mesa's translator stays in reach.
#include <cstdlib>
#include <exception>

#include "bridge.h"
#include "util/log.h"
#include "util/os_misc.h"

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the linker's names.
extern "C" decltype(spirv_to_nir) __real_spirv_to_nir, __wrap_spirv_to_nir;

namespace {

constexpr const char* kLogTag = "Nirvana";

enum class Setting : uint8_t { on, strict, off };

Setting read_setting() {
  const char* given = os_get_option("NIRVANA_MESA");
  const std::string_view text = given ? given : "";
  if (text == "off") return Setting::off;
  if (text == "strict") return Setting::strict;
  if (!text.empty()) {
    mesa_log(MESA_LOG_WARN, kLogTag, "NIRVANA_MESA is \"%s\", and not \"strict\" or \"off\"",
             given);
  }
  return Setting::on;
}

}  // namespace

nir_shader* __wrap_spirv_to_nir(const uint32_t* words, size_t word_count,
                                nir_spirv_specialization* specializations,
                                unsigned specialization_count, mesa_shader_stage stage,
                                const char* entry_point, const spirv_to_nir_options* options,
                                const nir_shader_compiler_options* nir_options) {
  static const Setting kSetting = read_setting();
  if (kSetting != Setting::off && options->environment == NIR_SPIRV_VULKAN) {
    try {
      return nirvana::mesa::translate({{words, word_count},
                                       {specializations, specialization_count},
                                       stage,
                                       entry_point,
                                       *options,
                                       nir_options});
    } catch (const std::exception& error) {
      if (kSetting == Setting::strict) {
        mesa_log(MESA_LOG_ERROR, kLogTag, "%s", error.what());
        std::abort();
      }
      mesa_log(MESA_LOG_WARN, kLogTag, "%s; Mesa translates this shader", error.what());
    }
  }
  return __real_spirv_to_nir(words, word_count, specializations, specialization_count, stage,
                             entry_point, options, nir_options);
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
