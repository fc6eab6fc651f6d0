#pragma once

#include <vector>

#include "nirvana/pass.h"

namespace nirvana {

/// Replaces each phi by `count_for(Shape)` phis, where that is more than one. `part(Builder&,
/// Def*, unsigned)` takes a part of a source, and `join(Builder&, span<Operand>)` puts them
/// together.
template <typename CountFor, typename Part, typename Join>
bool split_phis(Function& function, const InstrFilter& filter, CountFor count_for, Part part,
                Join join) {
  std::vector<Phi*> phis;
  for (Block& block : function.blocks()) {
    for (Phi& phi : block.phis()) {
      if (count_for(phi.def()->shape()) > 1 && accepts(filter, phi)) phis.push_back(&phi);
    }
  }
  Builder b(function);
  Cursor after_phis;
  for (Phi* phi : phis) {
    Block& block = *phi->block();
    if (after_phis.block() != &block) after_phis = Cursor::start_of(block);
    if (phi->srcs().empty()) {
      b.set_cursor(after_phis);
      phi->replace_with(b.undef(phi->def()->shape()));
      continue;
    }
    const unsigned count = count_for(phi->def()->shape());
    Operand parts[kMaxComponents];
    Phi* part_phis[kMaxComponents] = {};
    for (unsigned i = 0; i < count; ++i) {
      for (Src& source : phi->srcs()) {
        b.set_cursor(Cursor::before(source));
        Def* value = part(b, source.def(), i);
        if (!part_phis[i]) part_phis[i] = b.phi(block, value->shape());
        part_phis[i]->add_src(source.predecessor(), value);
      }
      parts[i] = part_phis[i]->def();
    }
    // A loop of one block has just had code added, which must come after the joined value.
    b.set_cursor(after_phis.next() ? after_phis : Cursor::start_of(block));
    Def* whole = join(b, std::span<const Operand>(parts, count));
    after_phis = Cursor::before(*whole->instr());
    phi->replace_with(whole);
  }
  return !phis.empty();
}

template <typename CountFor, typename Part, typename Join>
bool split_phis(Shader& shader, const InstrFilter& filter, CountFor count_for, Part part,
                Join join) {
  return for_each_body(shader, [&](Function& function) {
    return split_phis(function, filter, count_for, part, join);
  });
}

}  // namespace nirvana
