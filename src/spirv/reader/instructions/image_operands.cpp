#include "spirv/reader/instructions/image_operands.h"

#include "spirv/reader/instructions/barriers.h"
#include "spirv/reader/values/values.h"

namespace nirvana::spirv {

ImageOperands::ImageOperands(Translator& t, Words words) {
  using enum spv::ImageOperands;
  if (words.empty()) return;
  OperandReader operands(words.subspan(1));
  const auto next_id = [&] {
    const Id id = operands.next();
    require(id != 0, "an image operand has no id");
    return id;
  };
  for (uint32_t mask = words[0]; mask != 0; mask &= mask - 1) {
    switch (const auto operand = static_cast<spv::ImageOperands>(mask & -mask)) {
      case Bias: bias = next_id(); break;
      case Lod: lod = next_id(); break;
      case Grad:
        ddx = next_id();
        ddy = next_id();
        break;
      case ConstOffset:
      case Offset: offset = next_id(); break;
      case ConstOffsets:
      case Offsets: offsets = next_id(); break;
      case Sample: sample = next_id(); break;
      case MinLod: min_lod = next_id(); break;
      case MakeTexelAvailable: available_to = t.scope(next_id()); break;
      case MakeTexelVisible: visible_from = t.scope(next_id()); break;
      case NonPrivateTexel:
      case VolatileTexel:
      case Nontemporal: access |= *kTexelAccesses.find(operand); break;
      case SignExtend:
      case ZeroExtend: extension = *kTexelExtensions.find(operand); break;
      default: unsupported("image operand", operand);
    }
  }
  prefer_coherent_access(t, access, available_to, visible_from);
}

ImageAndSampler::ImageAndSampler(Translator& t, const Value& value) {
  const bool has_sampler = value.type->kind == SpirvType::Kind::sampled_image;
  const Handle& handle =
      handle_of(t, value, has_sampler ? value.type->kind : SpirvType::Kind::image);
  type = has_sampler ? value.type->element : value.type;
  image = handle.image;
  sampler = handle.sampler;
}

TexelResult::TexelResult(Translator& t, const op::Head& in, bool is_sparse)
    : texel_(&t.result_type(in)), is_sparse_(is_sparse) {
  if (!is_sparse) return;
  require(texel_->members.size() == 2, "the result type must be a struct of a code and a texel");
  texel_ = &texel_->child(1);
}

void TexelResult::define(Translator& t, const op::Head& in, Def* value) const {
  const unsigned count = value->components() - is_sparse_;
  require(texel_->shape.components <= count, "the result has more components than the texel");
  const Operand texel = channels(value, 0, texel_->shape.components);
  if (!is_sparse_) return t.define(in, *texel_, texel);
  define_pair(t, in, t.builder().u2u(channel(value, count), 32), texel);
}

AluType texel_type(const SpirvType& image, const SpirvType& value, AluType extension) {
  require((value.number == Number::integer || value.number == Number::real) && value.length <= 4,
          "a texel must be up to four integers or floats");
  if (value.number == Number::real) return alu_type_of(value.base);
  if (extension == AluType::invalid) {
    extension = alu_type_of(is_integer(image.image.sampled) ? image.image.sampled : value.base);
  }
  return sized(extension, value.shape.bits);
}

Def* integer_coordinate(Translator& t, const Operand& vector, unsigned components) {
  require(vector.components() >= components, "a coordinate or an offset has too few components");
  return t.builder().i2i(vector.channels(0, components), 32);
}

}  // namespace nirvana::spirv
