#include "nir-run/script/png.h"

#include <png.h>

#include "nir-run/script/script.h"
#include "util/error.h"

namespace nirvana::script {

Picture decode_png(std::string_view file) {
  png_image image{.version = PNG_IMAGE_VERSION};
  if (!png_image_begin_read_from_memory(&image, file.data(), file.size())) {
    fail(ErrorKind::invalid, "PNG: {}", image.message);
  }
  if (image.width > kMaxFramebufferSize || image.height > kMaxFramebufferSize) {
    png_image_free(&image);
    fail(ErrorKind::limit, "a PNG's sides may be {} pixels", kMaxFramebufferSize);
  }
  image.format = PNG_FORMAT_RGBA;
  Picture picture{image.width, image.height,
                  std::vector<std::byte>(size_t{4} * image.width * image.height)};
  if (!png_image_finish_read(&image, nullptr, picture.rgba.data(), 0, nullptr)) {
    fail(ErrorKind::invalid, "PNG: {}", image.message);
  }
  return picture;
}

std::string encode_png(const Picture& picture) {
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = picture.width,
                  .height = picture.height,
                  .format = PNG_FORMAT_RGBA};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string file(size, '\0');
  if (!png_image_write_to_memory(&image, file.data(), &size, 0, picture.rgba.data(), 0, nullptr)) {
    fail(ErrorKind::invalid, "PNG: {}", image.message);
  }
  file.resize(size);
  return file;
}

}  // namespace nirvana::script
