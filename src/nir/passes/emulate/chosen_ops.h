#pragma once

#include <algorithm>
#include <span>

#include "nirvana/pass.h"
#include "util/error.h"

namespace nirvana {

inline bool is_among(Op op, std::span<const Op> ops) {
  return std::find(ops.begin(), ops.end(), op) != ops.end();
}

/// Returns the operations that a pass is to lower: the chosen ones, or else all that it knows. It
/// marks them as lacking, so that optimization does not make them again.
inline std::span<const Op> give_up_ops(Shader& shader, std::string_view pass,
                                       std::span<const Op> chosen, std::span<const Op> known) {
  if (chosen.empty()) chosen = known;
  for (const Op op : chosen) {
    if (!is_among(op, known))
      fail(ErrorKind::unsupported, "the operation {} in {}", name_of(op), pass);
  }
  for (const Op op : chosen) shader.set_lacks(op);
  return chosen;
}

}  // namespace nirvana
