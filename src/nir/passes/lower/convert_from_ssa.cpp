// A phi's register is written at the end of each predecessor, and read into a new value at the
// start of its block. So it is live only along edges, and no order of copies can lose a value.
#include <vector>

#include "nir/passes/lower/lower.h"
#include "nirvana/pass.h"

namespace nirvana {
namespace {

/// Returns the phi of the next block, if that is this phi's only user. The two then share a
/// register, which spares a copy at each level of nested ifs.
const Phi* sole_next_phi(const Phi& phi) {
  const Src* use = phi.def()->only_use();
  const Phi* next = use && use->user() ? use->user()->as<Phi>() : nullptr;
  const bool is_direct = next && use->predecessor() == phi.block() && next->block() != phi.block();
  return is_direct && phi.srcs().size() > 1 ? next : nullptr;
}

class RegisterAssignment {
 public:
  explicit RegisterAssignment(Function& function)
      : function_(function), b_(function), registers_(function.instr_count()) {}

  bool run() {
    std::vector<Phi*> phis;
    for (Block& block : function_.blocks_reversed()) {
      for (Phi& phi : block.phis()) phis.push_back(&phi);
    }
    for (const Phi* phi : phis) {
      const Phi* next = registers_[phi->index()] ? nullptr : sole_next_phi(*phi);
      registers_[phi->index()] = register_of(next ? *next : *phi);
    }
    for (Phi* phi : phis) store_sources(*phi);
    for (Phi* phi : phis) {
      for (Src& source : phi->srcs()) source.set(nullptr);
    }
    Cursor after_phis;
    for (Phi* phi : phis) {
      if (after_phis.block() != phi->block()) after_phis = Cursor::start_of(*phi->block());
      b_.set_cursor(after_phis);
      Def* value = phi->def();
      if (value->is_used())
        value->replace_uses(b_.load_reg(value->shape(), registers_[phi->index()]));
      phi->remove();
    }
    return !phis.empty();
  }

 private:
  Def* register_of(const Phi& phi) {
    Def*& known = registers_[phi.index()];
    if (known) return known;
    b_.set_cursor(Cursor::start_of(function_.body()));
    return known = b_.decl_reg(
               {.bit_size = phi.def()->bits(), .num_components = phi.def()->components()});
  }

  void store_sources(Phi& phi) {
    Def* target = registers_[phi.index()];
    for (Src& source : phi.srcs()) {
      const Def& value = *source.def();
      const bool is_there = value.as<Phi>() && value.block() == source.predecessor() &&
                            registers_[value.index()] == target;
      if (is_there || value.as<Undef>()) continue;
      b_.set_cursor(Cursor::before(source));
      b_.store_reg(source.def(), target);
    }
  }

  Function& function_;
  Builder b_;
  /// The decl_reg of each phi, by its index.
  std::vector<Def*> registers_;
};

}  // namespace

bool convert_from_ssa(Shader& shader) {
  return for_each_body(shader,
                       [](Function& function) { return RegisterAssignment(function).run(); });
}

}  // namespace nirvana
