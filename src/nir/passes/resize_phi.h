#pragma once

#include "nirvana/builder.h"

namespace nirvana {

/// Makes a phi carry its value in another width. `to_new(Def*)` converts a source at the end of its
/// predecessor, and `to_old(Def*)` converts the result back for its users.
template <typename ToNew, typename ToOld>
void resize_phi(Builder& b, Phi& phi, unsigned bits, ToNew to_new, ToOld to_old) {
  Phi* resized = b.phi(*phi.block(), {phi.def()->components(), bits});
  b.set_cursor(Cursor::start_of(*phi.block()));
  phi.def()->replace_uses(to_old(resized->def()));
  for (Src& source : phi.srcs()) {
    b.set_cursor(Cursor::before(source));
    resized->add_src(source.predecessor(), to_new(source.def()));
  }
  phi.remove();
}

}  // namespace nirvana
