#pragma once

#include <algorithm>
#include <vector>

#include "nirvana/instr.h"

namespace nirvana {

/// Returns the sources that pick a descriptor and are marked as differing between invocations.
inline std::vector<Src*> non_uniform_sources(Instr& instr) {
  std::vector<Src*> found;
  if (Tex* tex = instr.as<Tex>()) {
    for (Src& source : tex->srcs()) {
      if ((tex->info().texture_non_uniform && names_texture(source.role())) ||
          (tex->info().sampler_non_uniform && names_sampler(source.role()))) {
        found.push_back(&source);
      }
    }
  }
  Intrinsic* access = instr.as<Intrinsic>();
  if (access && access->has_index(Index::access) && has(access->access(), Access::non_uniform)) {
    const int place = std::max(access->info().find_source(SourceRole::buffer),
                               access->info().find_source(SourceRole::image));
    if (place >= 0) found.push_back(&access->srcs()[place]);
  }
  return found;
}

inline void clear_non_uniform_marks(Instr& instr) {
  if (Tex* tex = instr.as<Tex>()) {
    tex->info().texture_non_uniform = tex->info().sampler_non_uniform = false;
  } else if (auto* access = instr.as<Intrinsic>()) {
    access->set_access(access->access() & ~Access::non_uniform);
  }
}

}  // namespace nirvana
