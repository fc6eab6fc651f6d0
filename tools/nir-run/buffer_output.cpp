#include "nir-run/buffer_output.h"

#include <algorithm>

#include "nir-run/script/png.h"

namespace nirvana::script {

std::string dump_buffer(const Buffer& buffer) {
  constexpr size_t kScalarsPerLine = 8;
  const size_t per_element = buffer.type.scalars.size();
  const size_t per_line = per_element == 1 ? kScalarsPerLine : per_element;
  std::string text = buffer.name + ":";
  for (size_t i = 0; i < buffer.number_count(); ++i) {
    const Scalar scalar = buffer.type.scalar_at(i);
    if (i % per_line == 0) text += format("\n{:6}:", scalar.offset);
    text += format(" {}", scalar.to_string(scalar.load(buffer.bytes.data())));
  }
  return text + "\n";
}

std::string buffer_as_png(Buffer& buffer) {
  if (!buffer.holds_texels() || buffer.width == 0) {
    fail(ErrorKind::invalid, "{} is no image", buffer.name);
  }
  const exec::ImageView image = buffer.image();
  // Encoding as the image does keeps the stored values of eight-bit channels.
  const bool is_srgb = image.format->name.find("SRGB") != std::string_view::npos;
  const TexelFormat& pixel_format = *find_texel_format(image.format->is_integer() ? "R8G8B8A8_UINT"
                                                       : is_srgb                  ? "R8G8B8A8_SRGB"
                                                                 : "R8G8B8A8_UNORM");
  const auto channels = image.format->channels();
  const bool has_alpha =
      std::any_of(channels.begin(), channels.end(),
                  [](const TexelChannel& channel) { return channel.component == 3; });

  Picture picture{image.width, image.height};
  picture.rgba.resize(size_t{4} * image.width * image.height);
  const exec::ImageView pixels = {&pixel_format, picture.rgba, image.width, image.height};
  for (int32_t y = 0; y < static_cast<int32_t>(image.height); ++y) {
    for (int32_t x = 0; x < static_cast<int32_t>(image.width); ++x) {
      Texel texel = image.load({x, y, 0});
      if (!has_alpha && image.format->is_integer()) texel[3] = UINT8_MAX;
      pixels.store({x, y, 0}, texel);
    }
  }
  return encode_png(picture);
}

}  // namespace nirvana::script
