#pragma once

#include <string>

#include "nir-run/script/script.h"

namespace nirvana::script {

/// The buffer's numbers, each line after its byte offset.
std::string dump_buffer(const Buffer& buffer);

/// The first layer of an image's first level, as a PNG file.
std::string buffer_as_png(Buffer& buffer);

}  // namespace nirvana::script
