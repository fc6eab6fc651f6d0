#include "nir/passes/emulate/chosen_ops.h"
#include "nir/passes/emulate/emulate.h"
#include "nir/passes/exact_math.h"

namespace nirvana {
namespace {

class Packer {
 public:
  Packer(Builder& b, BitfieldSupport support) : b_(b), support_(support) {}

  Def* pack_normalized(const Operand& values, bool is_signed) {
    const unsigned bits = 32 / values.components();
    Def* raised = b_.fmax({b_.f2f(values, 32), b_.imm_float(is_signed ? -1 : 0)});
    Def* scaled = b_.fmul({b_.fmin(raised, b_.imm_float(1)), largest_code(bits, is_signed)});
    return join(b_.f2i32(b_.fround_even(scaled)), is_signed);
  }

  Def* unpack_normalized(const Operand& word, unsigned count, bool is_signed) {
    Def* codes = b_.i2f32(split(word, count, is_signed));
    Def* values = b_.fdiv(codes, largest_code(32 / count, is_signed));
    return is_signed ? b_.fmax(values, b_.imm_float(-1)) : values;
  }

  Def* pack_halves(const Operand& values) {
    return join(build_encode_small_float(b_, values, kHalfFormat), false);
  }

  Def* unpack_halves(const Operand& word) {
    return build_decode_small_float(b_, split(word, 2, false), kHalfFormat);
  }

 private:
  Def* largest_code(unsigned bits, bool is_signed) {
    return b_.imm_float(static_cast<double>(low_bits(is_signed ? bits - 1 : bits)));
  }

  Def* join(Def* fields, bool has_upper_bits) {
    const unsigned count = fields->components();
    const unsigned bits = 32 / count;
    if (has_upper_bits && !support_.insert) fields = b_.iand_imm(fields, low_bits(bits));
    Operand word = channel(fields, 0);
    for (unsigned i = 1; i < count; ++i) {
      Def* offset = b_.imm(uint64_t{i} * bits);
      word = support_.insert ? b_.bitfield_insert(word, channel(fields, i), offset, b_.imm(bits))
                             : b_.ior(word, b_.ishl(channel(fields, i), offset));
    }
    return b_.value(word);
  }

  Def* split(const Operand& word, unsigned count, bool is_signed) {
    const unsigned bits = 32 / count;
    uint64_t below[4];
    uint64_t above[4];
    for (unsigned i = 0; i < count; ++i) below[i] = above[count - 1 - i] = uint64_t{i} * bits;
    if (support_.extract) {
      const Op op = is_signed ? Op::ibitfield_extract : Op::ubitfield_extract;
      return b_.alu(op, {word, b_.constant({below, count}, 32), b_.imm(bits)});
    }
    if (!is_signed)
      return b_.iand_imm(b_.ushr(word, b_.constant({below, count}, 32)), low_bits(bits));
    return b_.ishr({b_.ishl(word, b_.constant({above, count}, 32)), b_.imm(32 - bits)});
  }

  Builder& b_;
  BitfieldSupport support_;
};

}  // namespace

Def* build_packing(Builder& b, Alu& alu, BitfieldSupport support) {
  const ExactMath exact(b);
  Packer packer(b, support);
  const Operand x = alu.operand(0);
  const unsigned count = alu.def()->components();
  switch (alu.op()) {
    case Op::pack_snorm_2x16:
    case Op::pack_snorm_4x8: return packer.pack_normalized(x, true);
    case Op::pack_unorm_2x16:
    case Op::pack_unorm_4x8: return packer.pack_normalized(x, false);
    case Op::unpack_snorm_2x16:
    case Op::unpack_snorm_4x8: return packer.unpack_normalized(x, count, true);
    case Op::unpack_unorm_2x16:
    case Op::unpack_unorm_4x8: return packer.unpack_normalized(x, count, false);
    case Op::pack_half_2x16: return packer.pack_halves(x);
    case Op::pack_half_2x16_split: return packer.pack_halves(b.vec({x, alu.operand(1)}));
    case Op::unpack_half_2x16: return packer.unpack_halves(x);
    default: return nullptr;
  }
}

bool lower_packing(Shader& shader, const LowerPackingOptions& options) {
  const BitfieldSupport support = {options.bitfield_insert, options.bitfield_extract};
  const std::span<const Op> ops = give_up_ops(shader, "lower_packing", options.ops, kPackingOps);
  return rewrite<Alu>(shader, [&](Builder& b, Alu& alu) {
    const Op op = alu.op() == Op::pack_half_2x16_split ? Op::pack_half_2x16 : alu.op();
    return is_among(op, ops) ? build_packing(b, alu, support) : nullptr;
  });
}

}  // namespace nirvana
