// AMD's extended instruction sets.
#include "spirv/reader/module/instruction_sets.h"
#include "spirv/reader/values/math_rules.h"

namespace nirvana::spirv {
namespace {

/// The components of a constant vector, each in a field of that many bits.
int32_t packed_fields(Translator& t, Id id, unsigned count, unsigned field_bits) {
  const auto* known = t.number(id, Number::integer).as<ConstantLeaf>();
  require(known && known->bits && known->type->length == count,
          "the pattern must be a constant vector of the right size");
  uint64_t packed = 0;
  for (unsigned i = 0; i < count; ++i)
    packed |= (known->bits[i] & low_bits(field_bits)) << (i * field_bits);
  return static_cast<int32_t>(packed);
}

}  // namespace

void translate_amd_gcn(Translator& t, const ExtendedInstruction& in) {
  Builder& b = t.builder();
  switch (const auto function = static_cast<spv::AmdGcn>(in.number)) {
    case spv::AmdGcn::CubeFaceIndexAMD:
      return t.define(in, channel(b.cube_amd(t.float32(in.argument(0), 3)), 3));
    case spv::AmdGcn::CubeFaceCoordAMD: {
      Def* face = b.cube_amd(t.float32(in.argument(0), 3));
      Def* from_centre = b.vec2(channel(face, 1), channel(face, 0));
      return t.define(in,
                      b.fadd({b.fdiv(from_centre, b.fabs(channel(face, 2))), b.imm_float(0.5)}));
    }
    case spv::AmdGcn::TimeAMD:
      return t.define(in, b.pack_64_2x32(b.shader_clock({.memory_scope = Scope::subgroup})));
    default: unsupported("SPV_AMD_gcn_shader instruction", function);
  }
}

void translate_amd_ballot(Translator& t, const ExtendedInstruction& in) {
  Builder& b = t.builder();
  Def* value = t.def(t.any_number(in.argument(0)));
  switch (const auto function = static_cast<spv::AmdBallot>(in.number)) {
    case spv::AmdBallot::SwizzleInvocationsAMD:
      return t.define(in,
                      b.quad_swizzle_amd(value, {.base = packed_fields(t, in.argument(1), 4, 2)}));
    case spv::AmdBallot::SwizzleInvocationsMaskedAMD:
      return t.define(
          in, b.masked_swizzle_amd(value, {.base = packed_fields(t, in.argument(1), 3, 5)}));
    case spv::AmdBallot::WriteInvocationAMD: {
      Def* written = t.def(t.operand(in.argument(1), *t.value(in.argument(0)).type));
      return t.define(in, b.write_invocation_amd(value, written, t.uint32(in.argument(2))));
    }
    case spv::AmdBallot::MbcntAMD:
      require(value->components() == 1 && value->bits() >= 32,
              "the mask must be a scalar of 32 or 64 bits");
      return t.define(in, b.mbcnt_amd(value, b.imm(0)));
    default: unsupported("SPV_AMD_shader_ballot instruction", function);
  }
}

void translate_amd_trinary(Translator& t, const ExtendedInstruction& in) {
  // The set's numbers start at 1 with FMin3, UMin3 and SMin3. Max3 and Mid3 follow in that way.
  if (in.number - 1 >= 9)
    unsupported(format("SPV_AMD_shader_trinary_minmax instruction {}", in.number));
  const unsigned kind = (in.number - 1) % 3;
  const unsigned rank = (in.number - 1) / 3;
  const Op min = std::array{Op::fmin, Op::umin, Op::imin}[kind];
  const Op max = std::array{Op::fmax, Op::umax, Op::imax}[kind];

  Builder& b = t.builder();
  const SpirvType& type = t.result_type(in, kind == 0 ? Number::real : Number::integer);
  if (kind == 0) follow_float_rules(t, in, type.shape.bits);
  const Operand x = t.operand(in.argument(0), type);
  const Operand y = t.operand(in.argument(1), type);
  const Operand z = t.operand(in.argument(2), type);
  if (rank == 0) return t.define(in, type, b.alu(min, {b.alu(min, {x, y}), z}));
  Def* greater = b.alu(max, {x, y});
  if (rank == 1) return t.define(in, type, b.alu(max, {greater, z}));
  t.define(in, type, b.alu(max, {b.alu(min, {x, y}), b.alu(min, {greater, z})}));
}

void translate_amd_vertex_parameter(Translator& t, const ExtendedInstruction& in) {
  if (in.number != 1)
    unsupported(format("SPV_AMD_shader_explicit_vertex_parameter instruction {}", in.number));
  translate_interpolation(t, in, IntrinsicOp::interp_deref_at_vertex);
}

}  // namespace nirvana::spirv
