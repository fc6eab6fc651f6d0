// What the instructions for sampled images and for storage images share.
#pragma once

#include "spirv/reader/values/pointer.h"

namespace nirvana::spirv {

/// The optional Image Operands that follow an instruction's mask. An absent operand's id is zero.
struct ImageOperands {
  ImageOperands(Translator& t, Words words);

  Id bias = 0;
  Id lod = 0;
  Id ddx = 0;
  Id ddy = 0;
  Id offset = 0;
  Id offsets = 0;
  Id sample = 0;
  Id min_lod = 0;
  Scope available_to = Scope::none;
  Scope visible_from = Scope::none;
  Access access = Access::none;
  /// int_ or uint, if an operand says how texels are extended.
  AluType extension = AluType::invalid;
};

/// The image that an instruction works on, with its sampler if it is a sampled image.
struct ImageAndSampler {
  ImageAndSampler(Translator& t, const Value& value);

  const SpirvType* type;
  const Pointer* image;
  const Pointer* sampler;
};

/// The result of an instruction that reads a texel. A sparse one's is a struct with a code first.
class TexelResult {
 public:
  TexelResult(Translator& t, const op::Head& in, bool is_sparse);

  const SpirvType& texel() const { return *texel_; }
  /// `value` has the texel's components, and after them the residency code if it is sparse.
  void define(Translator& t, const op::Head& in, Def* value) const;

 private:
  const SpirvType* texel_;
  bool is_sparse_;
};

/// How the texels of that image are read into a value of that type, or written from one.
AluType texel_type(const SpirvType& image, const SpirvType& value,
                   AluType extension = AluType::invalid);

/// The first components of an integer vector, sign-extended or cut to 32 bits.
Def* integer_coordinate(Translator& t, const Operand& vector, unsigned components);

/// The size, the levels or the samples of an image that is not a storage image.
Def* query_texture(Translator& t, const ImageAndSampler& image, TexOp op, unsigned components,
                   Def* lod);

/// An atomic operation on a texel. `compare` is null except in a compare-exchange.
Def* emit_texel_atomic(Translator& t, const TexelPointer& texel, AtomicOp op, Def* compare,
                       Def* value, Access access);
Operand load_texel(Translator& t, const TexelPointer& texel, const SpirvType& type, Access access);
void store_texel(Translator& t, const TexelPointer& texel, const Value& value, Access access);

}  // namespace nirvana::spirv
