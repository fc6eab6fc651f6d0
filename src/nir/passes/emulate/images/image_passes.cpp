// The registry's entries for the passes of nirvana/passes/images.h.
#include <algorithm>

#include "nir/passes/registry.h"
#include "nirvana/passes/images.h"

namespace nirvana {

/// In the order of ComponentSource.
constexpr std::string_view kSwizzleLetters = "rgba01";
/// In the order of NumberConversion.
constexpr std::string_view kConversionNames[] = {"none", "uscaled", "sscaled", "srgb",
                                                 "biased_norm"};

static BadWord parse_option(std::string_view text, FormatSwizzle& swizzle) {
  if (text.size() != swizzle.size()) return text;
  for (size_t i = 0; i < swizzle.size(); ++i) {
    const size_t source = kSwizzleLetters.find(text[i]);
    if (source == std::string_view::npos) return text;
    swizzle[i] = static_cast<ComponentSource>(source);
  }
  return std::nullopt;
}

static std::string option_text(const FormatSwizzle& swizzle) {
  std::string text;
  for (const ComponentSource source : swizzle) text += kSwizzleLetters[static_cast<size_t>(source)];
  return text;
}

static BadWord parse_option(std::string_view text, NumberConversion& conversion) {
  const auto* found = std::ranges::find(kConversionNames, text);
  if (found == std::end(kConversionNames)) return text;
  conversion = static_cast<NumberConversion>(found - kConversionNames);
  return std::nullopt;
}

static std::string option_text(NumberConversion conversion) {
  return std::string(kConversionNames[static_cast<size_t>(conversion)]);
}

namespace {

template <typename Options>
constexpr PassOption kSet =
    option<&Options::binding, &DescriptorBinding::set>("set", "The descriptor set");
template <typename Options>
constexpr PassOption kBinding =
    option<&Options::binding, &DescriptorBinding::binding>("binding", "The binding");
template <typename Options>
constexpr PassOption kSwizzle = option<&Options::format, &FormatEmulation::swizzle>(
    "swizzle", "Where red to alpha are stored: four of r, g, b, a, 0 and 1");
template <typename Options>
constexpr PassOption kConvert = option<&Options::format, &FormatEmulation::conversion>(
    "convert", "uscaled, sscaled, srgb or biased_norm");
template <typename Options>
constexpr PassOption kBits = option<&Options::format, &FormatEmulation::scaled_bits>(
    "bits", "The width that scaled writes clamp to");

constexpr PassOption kTexelBufferOptions[] = {
    kSet<LowerTexelBufferOptions>, kBinding<LowerTexelBufferOptions>,
    option<&LowerTexelBufferOptions::format>("format", "Vulkan's name, such as R8G8B8A8_UNORM")};
constexpr PassOption kImageFormatOptions[] = {
    kSet<LowerImageFormatOptions>, kBinding<LowerImageFormatOptions>,
    kSwizzle<LowerImageFormatOptions>, kConvert<LowerImageFormatOptions>,
    kBits<LowerImageFormatOptions>};
constexpr PassOption kOutputFormatOptions[] = {
    option<&LowerOutputFormatOptions::location>("location", "The render target"),
    kSwizzle<LowerOutputFormatOptions>, kConvert<LowerOutputFormatOptions>,
    kBits<LowerOutputFormatOptions>};
constexpr PassOption kGatherOptions[] = {
    option<&LowerGathersOptions::split_offsets>("split_offsets",
                                                "Make four gathers of one with four offsets"),
    option<&LowerGathersOptions::fold_offsets>("fold_offsets", "Add an offset to the coordinate")};

constexpr PassOption kTexOptions[] = {
    option<&LowerTexOptions::projectors>("projectors", "Divide by the projector"),
    option<&LowerTexOptions::gradients>("gradients", "Turn txd into txl"),
    option<&LowerTexOptions::fetch_offsets>("fetch_offsets",
                                            "Add a fetch's offset to its coordinate"),
    option<&LowerTexOptions::offsets>("offsets", "Add a sample's offset to its coordinate"),
    option<&LowerTexOptions::rectangles>("rectangles", "Turn rectangle textures into 2D ones")};
constexpr PassOption kAttachmentOptions[] = {
    option<&LowerInputAttachmentsOptions::layered>("layered", "Read an array at the current layer"),
    option<&LowerInputAttachmentsOptions::by_view>("by_view", "That layer is the view's index")};

constexpr Pass kPasses[] = {
    pass<LowerTexOptions, lower_tex>(
        "lower_tex", "Builds features of texture instructions from plainer ones", kTexOptions),
    pass<LowerInputAttachmentsOptions, lower_input_attachments>(
        "lower_input_attachments", "Turns input attachments into textures", kAttachmentOptions),
    pass<lower_cube_to_array>("lower_cube_to_array", "Turns cube images into 2D arrays"),
    pass<LowerGathersOptions, lower_gathers>("lower_gathers", "Removes the offsets of gathers",
                                             kGatherOptions),
    pass<LowerImageFormatOptions, lower_image_format>(
        "lower_image_format", "Swizzles and converts the texels of one binding",
        kImageFormatOptions),
    pass<LowerOutputFormatOptions, lower_output_format>(
        "lower_output_format", "Swizzles and converts one fragment output", kOutputFormatOptions),
    pass<LowerTexelBufferOptions, lower_texel_buffer>(
        "lower_texel_buffer", "Turns one texel buffer into a storage buffer", kTexelBufferOptions),
};

}  // namespace

std::span<const Pass> image_passes() { return kPasses; }

}  // namespace nirvana
