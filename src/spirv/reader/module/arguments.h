// Pointers and images as arguments.
//
// A parameter's type does not tell all that the caller knows of its argument: the qualifiers, a
// matrix's order and stride, or that the memory is a system value, a BufferBlock or a heap. So a
// function is translated once for each set of such traits that its calls have.
#pragma once

#include "spirv/reader/values/pointer.h"

namespace nirvana::spirv {

struct PointerTraits {
  Mode mode = Mode::none;
  Access access = Access::none;
  bool at_descriptor = false;
  spv::StorageClass storage{};
  const SpirvType* pointee = nullptr;
  const Type* layout = nullptr;
  /// A system value or a block of them, which has no address. The callee names it itself.
  const Root* named = nullptr;

  bool operator==(const PointerTraits&) const = default;
};

struct ArgumentTraits {
  /// Whether the parameter's type tells all.
  bool is_plain() const { return pointer.mode == Mode::none && sampler.mode == Mode::none; }

  /// Of a pointer or an image.
  PointerTraits pointer;
  PointerTraits sampler;

  bool operator==(const ArgumentTraits&) const = default;
};

ArgumentTraits traits_of(Translator& t, const Value& argument, const SpirvType& parameter);

// An argument that is not plain is one SSA value.
Shape shape_of(Translator& t, const SpirvType& parameter, const ArgumentTraits& traits);
Def* pass_argument(Translator& t, const Value& argument);
const Value& receive_argument(Translator& t, const SpirvType& parameter,
                              const ArgumentTraits& traits, Def* value);

}  // namespace nirvana::spirv
