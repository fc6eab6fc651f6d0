#include "nir/passes/variables/elements.h"
#include "nir/passes/variables/variables.h"
#include "nirvana/pass.h"

namespace nirvana {
namespace {

bool is_splittable(const Type* type) {
  return type->without_arrays()->is_struct() && !is_long_array(type);
}

class CopyEmitter {
 public:
  CopyEmitter(Builder& b, const Intrinsic& copy)
      : b_(b), to_access_(copy.dst_access()), from_access_(copy.src_access()) {}

  void split(Deref* to, Deref* from) {
    if (is_splittable(to->type())) {
      for_each_part(to, from, &CopyEmitter::split);
    } else {
      copy_whole(to, from);
    }
  }

  void lower(Deref* to, Deref* from) {
    const Type* type = to->type();
    if (type->is_value()) {
      b_.store(to, b_.load(from, from_access_), to_access_);
    } else if (is_long_array(type)) {
      emit_loop_over_elements(b_, *to, [&](Def* index) {
        Deref* element = b_.deref_array(to, index);
        lower(element, b_.deref_array(from, index));
      });
    } else if (type->is_aggregate()) {
      for_each_part(to, from, &CopyEmitter::lower);
    } else if (type->kind() == TypeKind::cmat) {
      b_.cmat_copy(to, from);
    } else {
      copy_whole(to, from);
    }
  }

 private:
  void copy_whole(Deref* to, Deref* from) {
    b_.copy_deref(to, from, {.dst_access = to_access_, .src_access = from_access_});
  }

  void for_each_part(Deref* to, Deref* from, void (CopyEmitter::*emit)(Deref*, Deref*)) {
    if (to->type()->leaf_count() == 0) return;
    for (uint32_t i = 0; i < to->type()->length(); ++i) {
      Deref* part = b_.deref_child(to, i);
      (this->*emit)(part, b_.deref_child(from, i));
    }
  }

  Builder& b_;
  Access to_access_;
  Access from_access_;
};

}  // namespace

void lower_copy(Intrinsic& copy) {
  Builder b(Cursor::before(copy));
  b.set_source_location(copy.source_location());
  CopyEmitter(b, copy).lower(copy.deref(0), copy.deref(1));
  copy.remove();
}

bool split_var_copies(Shader& shader) {
  return rewrite<Intrinsic>(shader, [](Builder& b, Intrinsic& copy) -> Rewrite {
    if (copy.op() != IntrinsicOp::copy_deref || !is_splittable(copy.deref()->type()))
      return nullptr;
    CopyEmitter(b, copy).split(copy.deref(0), copy.deref(1));
    return Rewrite::removed();
  });
}

bool lower_var_copies(Shader& shader, const FilterOptions& options) {
  return rewrite<Intrinsic>(shader, options.filter, [](Builder&, Intrinsic& copy) -> Rewrite {
    if (copy.op() != IntrinsicOp::copy_deref) return nullptr;
    const Type* type = copy.deref()->type();
    if (!type->is_value() && !type->is_aggregate() && type->kind() != TypeKind::cmat)
      return nullptr;
    lower_copy(copy);
    return Rewrite::changed();
  });
}

}  // namespace nirvana
