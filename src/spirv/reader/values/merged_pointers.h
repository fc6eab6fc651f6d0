// What a pointer keeps when it goes through a phi, a select, a variable or a return.
//
// There it is a plain SSA value, which has no qualifiers and no matrix layout. All those
// instructions keep a pointer's type, so the traits are gathered by type, and each pointer that is
// made from a plain value gets those of its type. If they grow after that, as through a loop's back
// edge or a callee's result, the module is read again with what is then known.
#pragma once

#include <map>

#include "spirv/reader/values/pointer.h"

namespace nirvana::spirv {

/// What the pointers or images of one type keep through phis, selects, variables and returns.
struct MergedTraits {
  Access access = Access::none;
  /// Of the matrices that they point to, or within a row-major column. Zero if the type tells it.
  uint32_t matrix_stride = 0;
  bool row_major = false;

  bool operator==(const MergedTraits&) const = default;
};

/// It outlasts one reading of the module.
struct MergedPointers {
  /// By the id of a type.
  std::map<Id, MergedTraits> traits;
  /// Whether the present reading has emitted code with traits that have grown since.
  bool must_read_again = false;
};

/// `type` is that of the value: the pointer itself, or the image or sampler that it stands for.
void note_merged_traits(Translator& t, const SpirvType& type, const Pointer& pointer);
void restore_merged_traits(Translator& t, const SpirvType& type, Pointer& pointer);

}  // namespace nirvana::spirv
