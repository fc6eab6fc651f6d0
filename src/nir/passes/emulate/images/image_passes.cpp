// The registry's entries for the passes of this folder.
#include <algorithm>

#include "nir/passes/emulate/images/image_emulation.h"
#include "nir/passes/tables.h"
#include "util/error.h"

namespace nirvana {
namespace {

constexpr PassOption kSet = PassOption::of("set", 0U, "The descriptor set");
constexpr PassOption kBinding = PassOption::of("binding", 0U, "The binding");
constexpr PassOption kSwizzle =
    PassOption::text("swizzle", "Where red to alpha are stored: four of r, g, b, a, 0 and 1");
constexpr PassOption kConvert =
    PassOption::text("convert", "uscaled, sscaled, srgb or biased_norm");
constexpr PassOption kBits = PassOption::of("bits", 8U, "The width that scaled writes clamp to");

constexpr PassOption kTexelBufferOptions[] = {
    kSet, kBinding, PassOption::text("format", "Vulkan's name, such as R8G8B8A8_UNORM")};
constexpr PassOption kImageFormatOptions[] = {kSet, kBinding, kSwizzle, kConvert, kBits};
constexpr PassOption kOutputFormatOptions[] = {PassOption::of("location", 0U, "The render target"),
                                               kSwizzle, kConvert, kBits};
constexpr PassOption kGatherOptions[] = {
    PassOption::of("split_offsets", true, "Make four gathers of one with four offsets"),
    PassOption::of("fold_offsets", true, "Add an offset to the coordinate"),
};

DescriptorBinding binding_option(const PassRun& run) {
  return {run.option<uint32_t>("set"), run.option<uint32_t>("binding")};
}

FormatEmulation format_options(const PassRun& run) {
  FormatEmulation format{.scaled_bits = run.option<uint32_t>("bits")};
  if (const std::string_view swizzle = run.text_option("swizzle"); !swizzle.empty()) {
    constexpr std::string_view kLetters = "rgba01";
    if (swizzle.size() != 4 || swizzle.find_first_not_of(kLetters) != std::string_view::npos) {
      fail(ErrorKind::invalid, "the swizzle '{}' is not four of r, g, b, a, 0 and 1", swizzle);
    }
    for (unsigned i = 0; i < 4; ++i) {
      format.swizzle[i] = static_cast<ComponentSource>(kLetters.find(swizzle[i]));
    }
  }
  constexpr std::string_view kConversions[] = {"", "uscaled", "sscaled", "srgb", "biased_norm"};
  const std::string_view name = run.text_option("convert");
  const auto* found = std::find(std::begin(kConversions), std::end(kConversions), name);
  if (found == std::end(kConversions)) fail(ErrorKind::unsupported, "the conversion '{}'", name);
  format.conversion = static_cast<NumberConversion>(found - kConversions);
  return format;
}

bool run_lower_texel_buffer(PassRun& run) {
  const std::string_view name = run.text_option("format");
  if (name.empty()) fail(ErrorKind::invalid, "lower_texel_buffer needs the option 'format'");
  const TexelFormat* format = find_texel_format(name);
  if (!format) fail(ErrorKind::unsupported, "the format {}", name);
  return lower_texel_buffer(run.shader(), binding_option(run), *format);
}

bool run_lower_image_format(PassRun& run) {
  return lower_image_format(run.shader(), binding_option(run), format_options(run));
}

bool run_lower_output_format(PassRun& run) {
  return lower_output_format(run.shader(), run.option<uint32_t>("location"), format_options(run));
}

bool run_lower_gathers(PassRun& run) {
  return lower_gathers(run.shader(),
                       {run.option<bool>("split_offsets"), run.option<bool>("fold_offsets")});
}

constexpr Pass kPasses[] = {
    {"lower_cube_to_array", "Turns cube images into 2D arrays", on_shader<lower_cube_to_array>},
    {"lower_gathers", "Removes the offsets of gathers", run_lower_gathers, kGatherOptions},
    {"lower_image_format", "Swizzles and converts the texels of one binding",
     run_lower_image_format, kImageFormatOptions},
    {"lower_output_format", "Swizzles and converts one fragment output", run_lower_output_format,
     kOutputFormatOptions},
    {"lower_texel_buffer", "Turns one texel buffer into a storage buffer", run_lower_texel_buffer,
     kTexelBufferOptions},
};

}  // namespace

std::span<const Pass> image_emulation_passes() { return kPasses; }

}  // namespace nirvana
