// The ALU operations whose result has another type than their sources: conversions, packings and
// dot products.
#include "spirv/writer/alu_writer.h"

namespace nirvana::spirv::writer {

Typed AluWriter::emit_conversion() {
  using enum Op;
  switch (alu_.op()) {
    case bf2f: return real_op(spv::Op::FConvert, w_.values.id(x(0), Number::bfloat16));
    case e4m3fn2f: return real_op(spv::Op::FConvert, w_.values.id(x(0), Number::e4m3fn));
    case e5m22f: return real_op(spv::Op::FConvert, w_.values.id(x(0), Number::e5m2));
    case f2bf: return emit_to_small_float(Number::bfloat16, false);
    case f2e4m3fn: return emit_to_small_float(Number::e4m3fn, false);
    case f2e4m3fn_sat: return emit_to_small_float(Number::e4m3fn, true);
    case f2e5m2: return emit_to_small_float(Number::e5m2, false);
    case f2e5m2_sat: return emit_to_small_float(Number::e5m2, true);
    default: break;
  }
  const AluType from = unsized(alu_.info().inputs[0].type);
  const AluType to = unsized(alu_.info().output.type);
  if (from == AluType::bool_) return emit_from_boolean();
  const bool reads_real = from == AluType::float_;
  if (from == to && x(0).bits() == shape_.bits) {
    return w_.values.get(x(0), reads_real ? Number::real : Number::integer);
  }
  if (from != to) {
    require_arithmetic(number_of(from), x(0).bits());
    require_arithmetic(number_of(to), shape_.bits);
  } else if (shape_.bits == 32 && !w_.types.has_arithmetic(number_of(from), x(0).bits())) {
    return {w_.values.widened(x(0), number_of(from)), number_of(from)};
  }

  // Either conversion cuts an integer, and only the signed one may give a signed type.
  const bool cuts = from == to && !reads_real && shape_.bits < x(0).bits();
  const Number number = cuts || to == AluType::int_
                            ? w_.values.choose(def_, Number::integer, number_of(to))
                            : number_of(to);
  const spv::Op opcode = !cuts ? *kConversions.to_spirv(conversion_kind(from, to))
                         : number == Number::sint ? spv::Op::SConvert
                                                  : spv::Op::UConvert;
  const Id id = w_.emit(
      opcode, {type(number), w_.values.id(x(0), reads_real ? Number::real : Number::integer)});
  if (const std::optional<spv::FPRoundingMode> mode =
          kRoundingModes.to_spirv(own_rounding_of(alu_))) {
    w_.module.decorate(id, spv::Decoration::FPRoundingMode, *mode);
  }
  if (w_.has_float_controls2 && (reads_real || to == AluType::float_)) return {ruled(id), number};
  return {shape_.bits == 32 ? relaxed(id) : id, number};
}

Typed AluWriter::emit_from_boolean() {
  if (shape_.bits == 1) return {w_.boolean(x(0)), Number::boolean};
  const bool is_real = unsized(alu_.info().output.type) == AluType::float_;
  const Number number =
      is_real ? Number::real : w_.values.choose(def_, Number::integer, Number::any);
  const bool is_widened = !w_.types.has_arithmetic(number, shape_.bits);
  const Shape shape(shape_.components, is_widened ? 32U : shape_.bits);
  const Id one = w_.types.splat(number, shape, is_real ? float_to_bits(1, shape.bits) : 1);
  const Id zero = w_.types.splat(number, shape, 0);
  const Id id = w_.emit(spv::Op::Select, {w_.types.of(number, shape), w_.boolean(x(0)), one, zero});
  return {is_widened ? w_.values.narrow({id, number}, shape_) : id, number};
}

Typed AluWriter::emit_to_small_float(Number small, bool saturates) {
  const Id id = w_.emit(spv::Op::FConvert, {type(small), w_.real(x(0))});
  if (saturates) {
    w_.module.decorate(id, spv::Decoration::SaturatedToLargestFloat8NormalConversionEXT);
  }
  return {id, small};
}

/// The bits of `whole` as the result.
Typed AluWriter::emit_reinterpretation(const Typed& whole, Shape from) {
  // Halves that stand for a 64-bit integer need no instruction if they stay unsigned.
  const bool is_pair = std::max(from.bits, shape_.bits) == 64 && !w_.types.has_int64();
  const Number cheapest = is_pair || whole.number != Number::real ? Number::uint : Number::any;
  const Number number = w_.values.choose(def_, w_.types.usable(shape_.bits), cheapest);
  return {w_.values.bitcast(whole, from, number, shape_), number};
}

Typed AluWriter::emit_packing(spv::Glsl function) {
  const OpInfo& info = alu_.info();
  const Number from = number_of(info.inputs[0].type);
  const Number to = number_of(info.output.type);
  if (from == to) return emit_reinterpretation(w_.values.get(x(0), Number::any), x(0).shape());
  const Id operand = from == Number::real && x(0).bits() != 32
                         ? w_.emit(spv::Op::FConvert, {w_.types.float32(2), w_.real(x(0))})
                         : w_.values.id(x(0), from == Number::real ? from : Number::integer);
  return {w_.emit_glsl(function, type(to), operand), to};
}

/// The packings that take or give their parts one by one work on each component of a vector.
Typed AluWriter::emit_split_packing() {
  using enum Op;
  const auto for_each_component = [&](Number number, auto make) -> Typed {
    const Id result_type = type(number);
    OperandList parts;
    for (unsigned i = 0; i < shape_.components; ++i) parts.add(make(i));
    if (shape_.components == 1) return {parts.words()[0], number};
    return {w_.values.emit_list(spv::Op::CompositeConstruct, result_type, parts.words()), number};
  };
  const auto sources_at = [&](unsigned component, Number number) {
    ConstOperand parts[4];
    for (unsigned i = 0; i < alu_.srcs().size(); ++i) parts[i] = x(i).channel(component);
    return w_.values.gather({parts, alu_.srcs().size()}, number);
  };
  switch (const Op op = alu_.op()) {
    case pack_32_2x16:
    case pack_32_4x8:
    case pack_64_4x16:
    case unpack_32_2x16:
    case unpack_32_4x8:
    case unpack_64_4x16:
      return emit_reinterpretation(w_.values.get(x(0), Number::any), x(0).shape());
    case pack_32_2x16_split:
    case pack_32_4x8_split:
    case pack_64_2x32_split: {
      const Shape from(word(alu_.srcs().size()), x(0).bits());
      const Number part =
          w_.types.pick(narrowed(Number::uint | Number::real, w_.values.natural(x(0))), from.bits);
      const bool are_doubles = shape_ != Shape(1, 64) && shape_.bits == 64 && !w_.types.has_int64();
      const Number number =
          are_doubles ? Number::real
                      : w_.values.choose(def_, w_.types.usable(shape_.bits), Number::uint);
      return for_each_component(number, [&](unsigned i) {
        return w_.values.bitcast({sources_at(i, part), part}, from, number, {1, shape_.bits});
      });
    }
    case unpack_32_2x16_split_x:
    case unpack_32_2x16_split_y:
    case unpack_64_2x32_split_x:
    case unpack_64_2x32_split_y: {
      const Number number = w_.values.choose(def_, w_.types.usable(shape_.bits), Number::uint);
      const bool is_high = op == unpack_32_2x16_split_y || op == unpack_64_2x32_split_y;
      return for_each_component(number, [&](unsigned i) {
        const Id halves = w_.values.bitcast(w_.values.get(x(0).channel(i), Number::any),
                                            {1, x(0).bits()}, number, {2, shape_.bits});
        return w_.emit(spv::Op::CompositeExtract, w_.types.of(number, {1, shape_.bits}), halves,
                       is_high);
      });
    }
    case pack_half_2x16_split:
      return {
          w_.emit_glsl(spv::Glsl::PackHalf2x16, {type(Number::uint), sources_at(0, Number::real)}),
          Number::uint};
    default: refuse("the operation {}", alu_.info().name);
  }
}

Typed AluWriter::emit_dot_product() {
  const Op op = alu_.op();
  const bool is_bfloat = alu_.info().bfloat;
  const Number part = is_bfloat ? Number::bfloat16 : Number::real;
  const Number number = is_bfloat && shape_.bits == 16 ? Number::bfloat16 : Number::real;
  if (alu_.srcs().size() == 2) {
    if (is_bfloat) w_.features.need(spv::Capability::BFloat16DotProductKHR);
    require_arithmetic(part, shape_.bits);
    return {ruled(emit_on_sources(spv::Op::Dot, type(number), part)), number};
  }
  // SPV_VALVE_mixed_float_dot_product. Four 8-bit floats come packed in one word.
  const bool is_packed = x(0).components() == 1;
  const auto factor = [&](unsigned i, Number small) {
    if (!is_packed) return w_.values.id(x(i), part);
    return w_.values.bitcast(w_.values.get(x(i), Number::any), {1, 32}, small, {4, 8});
  };
  const Id first = factor(0, op == Op::e5m2_dot4_fadd ? Number::e5m2 : Number::e4m3fn);
  const Id second = factor(1, op == Op::e4m3fn_dot4_fadd ? Number::e4m3fn : Number::e5m2);
  const spv::Op opcode = is_packed           ? spv::Op::FDot4MixAcc32VALVE
                         : shape_.bits == 16 ? spv::Op::FDot2MixAcc16VALVE
                                             : spv::Op::FDot2MixAcc32VALVE;
  using enum spv::Capability;
  w_.features.need(is_packed           ? DotProductFloat8AccFloat32VALVE
                   : is_bfloat         ? DotProductBFloat16AccVALVE
                   : shape_.bits == 16 ? DotProductFloat16AccFloat16VALVE
                                       : DotProductFloat16AccFloat32VALVE);
  return {w_.emit(opcode, {type(number), first, second, w_.values.id(x(2), number)}), number};
}

Typed AluWriter::emit_integer_dot_product() {
  const IntegerDot* dot = std::ranges::find(kIntegerDots, alu_.op(), &IntegerDot::op);
  using enum spv::Capability;
  w_.features.need(DotProduct);
  const bool is_packed = dot->part_bits == 8 && w_.features.allows(DotProductInput4x8BitPacked);
  const bool is_4x8 = dot->part_bits == 8 && !w_.features.has(DotProductInputAll);
  w_.features.need(is_packed ? DotProductInput4x8BitPacked
                   : is_4x8  ? DotProductInput4x8Bit
                             : DotProductInputAll);

  const bool is_signed = alu_.info().output.type == AluType::int32;
  const Number number = is_signed ? Number::sint : Number::uint;
  const bool is_mixed = dot->opcode == spv::Op::SUDot || dot->opcode == spv::Op::SUDotAccSat;
  OperandList operands;
  for (unsigned i = 0; i < 2; ++i) {
    const Number part = is_mixed && i == 1 ? Number::uint : number;
    operands.add(is_packed ? w_.values.id(x(i), part)
                           : w_.values.bitcast(w_.values.get(x(i), Number::any), {1, 32}, part,
                                               {32 / dot->part_bits, dot->part_bits}));
  }
  if (dot->saturates) operands.add(w_.values.id(x(2), number));
  if (is_packed) operands.add(0);  // PackedVectorFormat4x8Bit
  const Id id = w_.values.emit_list(dot->opcode, type(number), operands.words());
  if (dot->saturates || x(2).constant() == uint64_t{0}) return {id, number};
  return {w_.emit(spv::Op::IAdd, {type(number), id, w_.integer(x(2))}), number};
}

}  // namespace nirvana::spirv::writer
