#include "nir/passes/optimize/rules.h"

namespace nirvana {
namespace {

/// Deeper than this, the search below gives up.
constexpr unsigned kMostLevels = 16;

/// Whether a value that a phi reads dominates the phi's block. It does if it stands in a list
/// around that block, since it then comes earlier in the text.
bool is_made_before(const Def& value, const Block& block) {
  // A header's phi may read a later value of the loop's body, so that list does not count.
  const CfNode* node = block.prev() ? &block : block.parent();
  for (unsigned level = 0; node && level < kMostLevels; ++level, node = node->parent()) {
    if (node->list() == value.block()->list()) return true;
  }
  return false;
}

}  // namespace

Def* only_value_of(Phi& phi) {
  Def* only = nullptr;
  bool has_undefined = false;
  for (Src& source : phi.srcs()) {
    Def* value = source.def();
    if (value == only || value == phi.def()) continue;
    if (value->as<Undef>()) {
      has_undefined = true;
    } else if (only) {
      return nullptr;
    } else {
      only = value;
    }
  }
  if (!only) {
    return Builder(Cursor::start_of(phi.block()->function()->body())).undef(phi.def()->shape());
  }
  // An undefined source may count as that value, but then nothing shows that it dominates the phi.
  return !has_undefined || is_made_before(*only, *phi.block()) ? only : nullptr;
}

}  // namespace nirvana
