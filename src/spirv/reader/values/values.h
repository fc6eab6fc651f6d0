// Values of any type: their parts, and their form as plain SSA values.
#pragma once

#include <span>

#include "spirv/reader/translator.h"

namespace nirvana::spirv {

/// A null or an undefined value.
[[gnu::noinline]] const Value& filled_value(Translator& t, const SpirvType& type,
                                            Filled::With with);
/// An aggregate or a cooperative matrix whose every element is that operand.
const Value& replicated_value(Translator& t, const SpirvType& type, Id element);
/// A constant scalar or vector, with a copy of those bits.
const ConstantLeaf& constant_value(Translator& t, const SpirvType& type,
                                   std::span<const uint64_t> bits);

/// An element of an aggregate, or a component of a vector. The index must be in range.
const Value& element_of(Translator& t, const Value& whole, uint32_t index);

/// The aggregate with one element replaced. The index must be in range.
const Value& with_element(Translator& t, const Value& whole, uint32_t index, const Value& element);

/// An aggregate of the values that `element(i)` gives.
template <typename MakeElement>
const Composite& composite_of(Translator& t, const SpirvType& type, MakeElement element) {
  const std::span<const Value*> elements(t.scratch().uninitialized<const Value*>(type.length),
                                         type.length);
  for (uint32_t i = 0; i < type.length; ++i) elements[i] = &element(i);
  return *t.make<Composite>(type, elements);
}

/// Defines the result, which must be a struct of two leaves.
void define_pair(Translator& t, const op::Head& in, const Operand& first, const Operand& second);

/// encode() gives the one SSA value that carries a value through a phi, a select, a call or memory,
/// and decode() takes it back. Neither takes an aggregate.
Def* encode(Translator& t, const Value& value);
const Value& decode(Translator& t, const SpirvType& type, Def* def);

/// An image or a sampler is the value of a deref, and a sampled image is a vector of two such.
Def* encode_handle(Translator& t, const Handle& handle);
/// `part(pointee, value, is_image)` makes the pointer to the image, and the one to the sampler.
template <typename MakePart>
const Handle& decode_handle(Translator& t, const SpirvType& type, Def* def, MakePart part) {
  using Kind = SpirvType::Kind;
  if (type.kind == Kind::image) return *t.make<Handle>(type, part(type, def, true), nullptr);
  if (type.kind == Kind::sampler) return *t.make<Handle>(type, nullptr, part(type, def, false));
  const Pointer* image = part(*type.element, t.def(channel(def, 0)), true);
  return *t.make<Handle>(type, image, part(type, t.def(channel(def, 1)), false));
}

/// As encode() and decode() for any value, which takes an SSA value for each of its leaves. `next`
/// moves on through the row of them.
void append_shapes(const SpirvType& type, ArenaVector<Shape>& shapes);
void flatten(Translator& t, const Value& value, Def**& next);
const Value& unflatten(Translator& t, const SpirvType& type, Def* const*& next);

/// The value as a Handle. It must be an image, a sampler or a sampled image, as `kind` says.
const Handle& handle_of(Translator& t, const Value& value, SpirvType::Kind kind);

/// A deref of the variable that holds a cooperative matrix.
Deref* cmat_deref(Translator& t, const Value& matrix);
/// A new matrix, which the caller fills through cmat_deref().
const CmatValue& new_cmat(Translator& t, const SpirvType& type);

/// The constant that a variable starts with. Null if the value is undefined.
const Constant* initializer_of(Translator& t, const Value& value);

}  // namespace nirvana::spirv
