#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace nirvana::script {

struct Picture {
  uint32_t width = 0;
  uint32_t height = 0;
  std::vector<std::byte> rgba;
};

Picture decode_png(std::string_view file);
std::string encode_png(const Picture& picture);

}  // namespace nirvana::script
