// The ALU operations that SPIR-V has no one instruction for, or has under other rules.
#include "spirv/writer/alu_writer.h"

namespace nirvana::spirv::writer {

std::optional<Typed> AluWriter::expand_float() {
  if (unsized(alu_.info().inputs[0].type) != AluType::float_) return std::nullopt;
  require_arithmetic(Number::real, x(0).bits());
  using enum spv::Glsl;
  const spv::Glsl clamp = has(flags_, MathFlags::preserve_nan) ? NClamp : FClamp;
  const auto a = [&] { return w_.real(x(0)); };
  const auto test = [&](spv::Op opcode, auto... operands) {
    return Typed{w_.emit(opcode, boolean_type(), operands...), Number::boolean};
  };
  const auto is_either_nan = [&] {
    const Id first = test(spv::Op::IsNan, a()).id;
    return test(spv::Op::LogicalOr, first, test(spv::Op::IsNan, w_.real(x(1))).id);
  };
  switch (alu_.op()) {
    case Op::fsat:
    case Op::fsat_signed: {
      const Id low = imm_float(alu_.op() == Op::fsat ? 0 : -1);
      const Id high = imm_float(1);
      return real_function(clamp, a(), low, high);
    }
    case Op::frcp: {
      const Id one = imm_float(1);
      return real_op(spv::Op::FDiv, one, a());
    }
    case Op::fcanonicalize: {
      const Id one = imm_float(1);
      return real_op(spv::Op::FMul, a(), one);
    }
    case Op::fquantize2f16: return real_op(spv::Op::QuantizeToF16, a());
    case Op::ffma: {
      const spv::Op opcode = w_.features.use(*kFusedArithmetic.to_spirv(Op::ffma));
      const OperandList operands = sources(Number::real);
      return Typed{ruled(w_.values.emit_list(opcode, type(Number::real), operands.words())),
                   Number::real};
    }
    case Op::fmad: {
      const Id first = a();
      const Id product = real_op(spv::Op::FMul, first, w_.real(x(1))).id;
      return real_op(spv::Op::FAdd, product, w_.real(x(2)));
    }
    case Op::ldexp: {
      const Id significand = a();
      return real_function(Ldexp, significand, w_.values.id(x(1), Number::sint));
    }
    case Op::frexp_sig:
    case Op::frexp_exp: {
      const Id significand = w_.types.of(Number::real, x(0).shape());
      const Id exponent = w_.types.of(Number::sint, {shape_.components, 32});
      const Id pair = w_.types.pair(significand, exponent);
      const Id both = w_.emit_glsl(FrexpStruct, pair, a());
      const bool wants_exponent = alu_.op() == Op::frexp_exp;
      return Typed{w_.emit(spv::Op::CompositeExtract, wants_exponent ? exponent : significand, both,
                           wants_exponent),
                   wants_exponent ? Number::sint : Number::real};
    }
    case Op::funord: return is_either_nan();
    case Op::ford: return test(spv::Op::LogicalNot, is_either_nan().id);
    case Op::fisfinite: {
      const Id is_nan = test(spv::Op::IsNan, a()).id;
      const Id is_odd = test(spv::Op::LogicalOr, is_nan, test(spv::Op::IsInf, a()).id).id;
      return test(spv::Op::LogicalNot, is_odd);
    }
    case Op::cube_amd: return expand_cube();
    default: return std::nullopt;
  }
}

/// The components are t, s, twice the major axis, and the face (Vulkan, "Cube Map Face Selection").
Typed AluWriter::expand_cube() {
  const Id scalar = w_.types.float32();
  const Id boolean = w_.types.boolean();
  const auto number = [&](double value) { return w_.types.splat_float({1, 32}, value); };
  const auto select = [&](Id condition, Id chosen, Id other) {
    return w_.emit(spv::Op::Select, scalar, condition, chosen, other);
  };
  const auto at_least = [&](Id first, Id second) {
    return w_.emit(spv::Op::FOrdGreaterThanEqual, boolean, first, second);
  };
  Id axis[3];
  Id negated[3];
  Id size[3];
  for (unsigned i = 0; i < 3; ++i) {
    axis[i] = w_.real(x(0).channel(i));
    negated[i] = w_.emit(spv::Op::FNegate, scalar, axis[i]);
    size[i] = w_.emit_glsl(spv::Glsl::FAbs, scalar, axis[i]);
  }
  const Id is_y = at_least(size[1], size[0]);
  const Id is_z = at_least(size[2], select(is_y, size[1], size[0]));
  const auto by_axis = [&](const std::array<Id, 3>& choices) {
    return select(is_z, choices[2], select(is_y, choices[1], choices[0]));
  };
  const Id major = by_axis({axis[0], axis[1], axis[2]});
  const Id is_positive = at_least(major, number(0));
  const Id t = by_axis({negated[1], select(is_positive, axis[2], negated[2]), negated[1]});
  const Id s = by_axis({select(is_positive, negated[2], axis[2]), axis[0],
                        select(is_positive, axis[0], negated[0])});
  const Id twice = w_.emit(spv::Op::FAdd, scalar, major, major);
  const Id even_face = by_axis({number(0), number(2), number(4)});
  const Id face =
      select(is_positive, even_face, w_.emit(spv::Op::FAdd, scalar, even_face, number(1)));
  return {w_.emit(spv::Op::CompositeConstruct, type(Number::real), t, s, twice, face),
          Number::real};
}

std::optional<Id> AluWriter::expand_integer() {
  using enum spv::Op;
  using enum spv::Glsl;
  if (!has(number_of(alu_.info().output.type), Number::integer)) return std::nullopt;
  require_arithmetic(Number::uint, x(0).bits());
  // Each operand is fetched before the expression that uses it, so that the order is fixed.
  const OperandList operands = sources(Number::uint);
  const Id a = operands.words()[0];
  const Id b = alu_.srcs().size() > 1 ? operands.words()[1] : 0;
  const Id c = alu_.srcs().size() > 2 ? operands.words()[2] : 0;
  const auto with = [&](spv::Op opcode, Id first, uint64_t number) {
    return uint_op(opcode, first, imm(number));
  };
  const auto clamp = [&](spv::Glsl at_least, spv::Glsl at_most, Id value, Id low, Id high) {
    return uint_function(at_most, uint_function(at_least, value, low), high);
  };
  const uint64_t most = low_bits(shape_.bits - 1U);
  switch (const Op op = alu_.op()) {
    case Op::amul: return uint_op(IMul, a, b);
    case Op::imad: return uint_op(IAdd, uint_op(IMul, a, b), c);
    case Op::iadd3: return uint_op(IAdd, uint_op(IAdd, a, b), c);
    case Op::bit_count: return uint_op(BitCount, a);
    case Op::uclz: {
      const Id place = uint_function(FindUMsb, a);
      return uint_op(ISub, imm(31), place);
    }
    case Op::usub_sat: return uint_op(ISub, uint_function(UMax, a, b), b);
    case Op::uadd_sat: return uint_op(IAdd, a, uint_function(UMin, b, uint_op(Not, a)));
    case Op::iadd_sat: {
      // The addend is limited to the room that is left on either side.
      const Id below = uint_function(SMin, a, imm(0));
      const Id low = uint_op(ISub, imm(~most), below);
      const Id above = uint_function(SMax, a, imm(0));
      return uint_op(IAdd, a, clamp(SMax, SMin, b, low, uint_op(ISub, imm(most), above)));
    }
    case Op::isub_sat: {
      const Id low = with(ISub, uint_function(SMax, a, imm(~uint64_t{0})), most);
      const Id high = with(ISub, uint_function(SMin, a, imm(~uint64_t{0})), ~most);
      return uint_op(ISub, a, clamp(SMax, SMin, b, low, high));
    }
    case Op::bitfield_select:
      return uint_op(BitwiseXor, c, uint_op(BitwiseAnd, a, uint_op(BitwiseXor, b, c)));
    case Op::urol:
    case Op::uror: {
      const Shape count_shape = x(1).shape();
      const Id count_type = w_.types.of(Number::uint, count_shape);
      const Id mask = w_.types.splat(Number::uint, count_shape, shape_.bits - 1U);
      const Id forward = w_.emit(BitwiseAnd, count_type, b, mask);
      const Id back = w_.emit(BitwiseAnd, count_type, w_.emit(SNegate, count_type, b), mask);
      const Id left = uint_op(ShiftLeftLogical, a, op == Op::urol ? forward : back);
      return uint_op(BitwiseOr, left,
                     uint_op(ShiftRightLogical, a, op == Op::urol ? back : forward));
    }
    case Op::imul_2x32_64:
    case Op::umul_2x32_64: {
      const spv::Op widen = op == Op::imul_2x32_64 ? SConvert : UConvert;
      const Id first = uint_op(widen, a);
      return uint_op(IMul, first, uint_op(widen, b));
    }
    case Op::extract_u8:
    case Op::extract_i8:
    case Op::extract_u16:
    case Op::extract_i16: {
      const unsigned width = op == Op::extract_u8 || op == Op::extract_i8 ? 8 : 16;
      const bool is_signed = op == Op::extract_i8 || op == Op::extract_i16;
      if (width > shape_.bits) return std::nullopt;
      const Id start = with(BitwiseAnd, with(IMul, b, width), shape_.bits - 1U);
      const Id lowered = uint_op(ShiftRightLogical, a, start);
      if (!is_signed) return with(BitwiseAnd, lowered, low_bits(width));
      const unsigned rest = shape_.bits - width;
      return with(ShiftRightArithmetic, with(ShiftLeftLogical, lowered, rest), rest);
    }
    default: return std::nullopt;
  }
}

}  // namespace nirvana::spirv::writer
