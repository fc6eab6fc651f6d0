// SPIR-V's memory semantics, as NIR's barriers.
#pragma once

#include "spirv/reader/translator.h"

namespace nirvana::spirv {

/// The barriers for the operands MakePointerVisible and MakePointerAvailable, and for their twins
/// among the image operands. They emit nothing if the scope is none.
void make_visible(Translator& t, Scope scope, Mode memory);
void make_available(Translator& t, Scope scope, Mode memory);
/// In a shader for the writer, an access is marked coherent in place of those two barriers. The
/// writer makes memory operands of that again, where a barrier would have to be a whole fence.
void prefer_coherent_access(const Translator& t, Access& access, Scope& available_to,
                            Scope& visible_from);

/// The ordering of an atomic instruction: a release before it, and an acquire after it.
class AtomicOrder {
 public:
  AtomicOrder(Translator& t, const op::Atomic& in);

  Access access() const { return access_; }
  /// `memory` holds the atomic's own object, which is ordered whatever the semantics name.
  void release(Translator& t, Mode memory) const;
  void acquire(Translator& t, Mode memory) const;

 private:
  Scope scope_;
  Semantics semantics_;
  Mode modes_;
  Access access_;
};

}  // namespace nirvana::spirv
