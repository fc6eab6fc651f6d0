// How SPIR-V's types and storage classes come out in NIR.
#pragma once

#include "spirv/reader/translator.h"

namespace nirvana::spirv {

[[gnu::noinline]] const Type* make_nir_type(Translator& t, const SpirvType& type, Layout layout);
inline const Type* nir_type(Translator& t, const SpirvType& type, Layout layout) {
  const Type* known = type.nir[static_cast<unsigned>(layout)];
  return known ? known : make_nir_type(t, type, layout);
}

/// The same type, but its matrices, in any arrays, have that order and stride.
const Type* with_matrix_layout(TypeTable& types, const Type* type, uint32_t stride, bool row_major);
/// A scalar or a vector that an instruction implies, and the module need not declare.
const SpirvType& implied_type(Translator& t, BaseType base, unsigned components = 1);

/// The memory that a storage class means. The pointee, which may be null, decides for some.
Mode mode_of(Translator& t, spv::StorageClass storage, const SpirvType* pointee);
/// Where the offsets and strides in that memory come from.
Layout layout_of(Translator& t, Mode mode);
/// Whether a pointer to this stands for descriptors, which are picked by an index.
bool is_descriptor(Mode mode, const SpirvType* pointee);

/// The mode of the variable that holds an image or a sampler of that type.
inline Mode mode_of_handle(const SpirvType& type) {
  return type.kind == SpirvType::Kind::image && type.is_storage ? Mode::image : Mode::uniform;
}

/// Whether a pointer into that memory is an address, whose null is zero.
inline bool is_physical(Mode mode) { return has(mode, Mode::global | Mode::constant); }

}  // namespace nirvana::spirv
