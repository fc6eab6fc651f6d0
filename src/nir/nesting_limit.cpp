#include "nir/nesting_limit.h"

#include "util/error.h"

namespace nirvana {

void refuse_stored_nesting() {
  fail(ErrorKind::limit, "control flow is nested more than {} deep", kMaxStoredNesting);
}

void check_stored_nesting(const Shader& shader) {
  for (const Function& function : shader.functions()) {
    if (function.block_count() <= kMaxStoredNesting) continue;
    size_t depth = 0;
    for (const Block& block : function.blocks()) {
      // A block's neighbours in its list are ifs and loops.
      if (block.prev()) --depth;
      if (block.next() && ++depth > kMaxStoredNesting) refuse_stored_nesting();
    }
  }
}

}  // namespace nirvana
