// What a pointer keeps when it goes through a phi, a select, a variable or a return.
//
// There it is a plain SSA value, which has no qualifiers and no matrix layout. All those
// instructions keep a pointer's type, so the traits are gathered by type, and each pointer that is
// made from a plain value gets those of its type. If they grow after that, as through a loop's back
// edge or a callee's result, the module is read again with what is then known.
#pragma once

#include "spirv/reader/values/pointer.h"

namespace nirvana::spirv {

/// `type` is that of the value: the pointer itself, or the image or sampler that it stands for.
void note_merged_traits(Translator& t, const SpirvType& type, const Pointer& pointer);
void restore_merged_traits(Translator& t, const SpirvType& type, Pointer& pointer);

}  // namespace nirvana::spirv
