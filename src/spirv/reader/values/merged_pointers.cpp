#include "spirv/reader/values/merged_pointers.h"

#include "spirv/reader/values/types.h"

namespace nirvana::spirv {
namespace {

/// These restrict the compiler, so it is safe to give them to more pointers. The other qualifiers
/// are promises to the compiler, which it is safe to forget.
constexpr Access kBindingAccess =
    Access::coherent | Access::volatile_ | Access::non_uniform | Access::robust;

/// The matrix or the row-major column that it points to, if a struct gave that its layout.
const Type* own_matrix_layout(Translator& t, const SpirvType& type, const Pointer& pointer) {
  const Type* inner = pointer.layout->without_arrays();
  if (inner->stride() == 0 || !type.element) return nullptr;
  return inner == layout_in(t, pointer.mode, type.element)->without_arrays() ? nullptr : inner;
}

}  // namespace

void note_merged_traits(Translator& t, const SpirvType& type, const Pointer& pointer) {
  const Type* matrix = own_matrix_layout(t, type, pointer);
  const Access access = pointer.access & kBindingAccess;
  type.was_encoded_plain |= !matrix;
  if (!matrix && access == Access::none && t.merged_pointers().traits.empty()) return;

  MergedTraits& traits = t.merged_pointers().traits[type.id];
  const MergedTraits before = traits;
  traits.access |= access;
  if (matrix) {
    traits.matrix_stride = matrix->stride();
    traits.row_major = matrix->row_major();
  }
  const bool layout_changed =
      before.matrix_stride != 0 &&
      (before.matrix_stride != traits.matrix_stride || before.row_major != traits.row_major);
  t.merged_pointers().must_read_again |= type.was_decoded && traits != before;
  // In a reading that is to be repeated, a plain pointer may only have missed its layout.
  const bool is_mixed =
      traits.matrix_stride != 0 && type.was_encoded_plain && !t.merged_pointers().must_read_again;
  if (layout_changed || is_mixed) {
    unsupported("variable pointers of one type into matrices of different layouts");
  }
}

void restore_merged_traits(Translator& t, const SpirvType& type, Pointer& pointer) {
  type.was_decoded = true;
  const auto found = t.merged_pointers().traits.find(type.id);
  if (found == t.merged_pointers().traits.end()) return;
  const MergedTraits& traits = found->second;
  pointer.access |= traits.access;
  if (traits.matrix_stride == 0) return;
  TypeTable& types = t.shader().types();
  const Type& layout = *pointer.layout;
  pointer.layout =
      layout.is_vector()
          ? types.strided_vector(layout.base(), layout.components(), traits.matrix_stride)
          : with_matrix_layout(types, &layout, traits.matrix_stride, traits.row_major);
}

}  // namespace nirvana::spirv
