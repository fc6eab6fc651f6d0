#include "nir-run/script/script.h"

namespace nirvana::script {

exec::ImageView Buffer::image() {
  if (width == 0) return texel_buffer();
  return {type.format, bytes, width, height, depth, layers, levels};
}

exec::ImageView Buffer::texel_buffer() {
  return {type.format, bytes, static_cast<uint32_t>(element_count())};
}

}  // namespace nirvana::script
