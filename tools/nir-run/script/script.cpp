#include "nir-run/script/script.h"

namespace nirvana::script {

exec::ImageView Buffer::image() {
  if (width == 0) return {type.format, bytes, static_cast<uint32_t>(element_count())};
  return {type.format, bytes, width, height, depth, layers, levels};
}

}  // namespace nirvana::script
