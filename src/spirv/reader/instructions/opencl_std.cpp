// The instructions of OpenCL.std that NIR's operations can do exactly, or as exactly as their
// half_ and native_ names ask. The rest become calls: see opencl_library.cpp.
#include <limits>
#include <numbers>

#include "spirv/reader/instructions/arithmetic.h"
#include "spirv/reader/instructions/conversions.h"
#include "spirv/reader/instructions/formulas.h"
#include "spirv/reader/module/instruction_sets.h"
#include "spirv/reader/values/math_rules.h"
#include "spirv/reader/values/memory.h"
#include "spirv/reader/values/types.h"

namespace nirvana::spirv {
namespace {

using spv::OpenCl;

/// Braces evaluate in order, so the code for two operands does not depend on the compiler.
struct TwoFloats {
  Operand x;
  Operand y;
};

Def* emit_fdim(Builder& b, const TwoFloats& floats) {
  const auto& [x, y] = floats;
  Def* is_zero = b.fge(y, x);
  Def* zero = b.imm(0, x.bits());
  return b.bcsel(is_zero, zero, b.fsub(x, y));
}

/// `op` is fmax or fmin. It decides alone where neither magnitude is the greater.
Def* emit_by_magnitude(Builder& b, Op op, const TwoFloats& floats) {
  const auto& [x, y] = floats;
  Def* x_size = b.fabs(x);
  Def* y_size = b.fabs(y);
  if (op == Op::fmin) std::swap(x_size, y_size);
  Def* chosen = b.alu(op, {x, y});
  chosen = b.bcsel(b.flt(x_size, y_size), y, chosen);
  return b.bcsel(b.flt(y_size, x_size), x, chosen);
}

Def* emit_nextafter(Builder& b, const TwoFloats& floats) {
  const auto& [x, y] = floats;
  Def* zero = b.imm(0, x.bits());
  Def* is_negative = b.flt(x, zero);
  Def* grows = b.ine(b.flt(x, y), is_negative);
  Def* next = b.iadd_imm(x, 1);
  next = b.bcsel(grows, next, b.iadd_imm(x, UINT64_MAX));
  Def* least = copy_sign(b, b.imm(1, x.bits()), y);
  next = b.bcsel(b.feq(x, zero), least, next);
  next = b.bcsel(b.feq(x, y), y, next);
  Def* has_nan = b.funord(x, y);
  return b.bcsel(has_nan, b.fadd(x, y), next);
}

/// Rounds halves away from zero.
Def* emit_round(Builder& b, const Operand& x) {
  Def* size = b.fabs(x);
  Def* whole = b.ffloor(size);
  Def* fraction = b.fsub(size, whole);
  Def* rounds_up = b.fge(fraction, b.imm_float(0.5, x.bits()));
  return copy_sign(b, b.bcsel(rounds_up, b.fadd(whole, b.imm_float(1, x.bits())), whole), x);
}

/// Emits a function of floats that takes a few operations. Returns null for any other function.
Def* emit_float_formula(Translator& t, const ExtendedInstruction& in, OpenCl function) {
  using std::numbers::ln10;
  using std::numbers::ln2;
  Builder& b = t.builder();
  const SpirvType& type = t.type(in.result_type);
  if (type.number != Number::real) return nullptr;
  const auto x = [&](size_t i) -> const Operand& { return t.operand(in.argument(i), type); };
  follow_float_rules(t, in, type.shape.bits);
  switch (function) {
    case OpenCl::native_exp: return emit_exp(b, x(0));
    case OpenCl::native_exp10: return b.fexp2(fmul_imm(b, x(0), ln10 / ln2));
    case OpenCl::native_log: return emit_log(b, x(0));
    case OpenCl::native_log10: return fmul_imm(b, b.flog2(x(0)), ln2 / ln10);
    case OpenCl::native_tan: return emit_tan(b, x(0));
    case OpenCl::copysign: {
      const Operand magnitude = x(0);
      return copy_sign(b, magnitude, x(1));
    }
    // libclc's build for SPIR-V leaves these to the compiler.
    case OpenCl::fdim: return emit_fdim(b, {x(0), x(1)});
    case OpenCl::maxmag: return emit_by_magnitude(b, Op::fmax, {x(0), x(1)});
    case OpenCl::minmag: return emit_by_magnitude(b, Op::fmin, {x(0), x(1)});
    case OpenCl::nextafter: return emit_nextafter(b, {x(0), x(1)});
    case OpenCl::round: return emit_round(b, x(0));
    case OpenCl::nan: {
      // OpenCL allows the code to be left out of the NaN.
      t.operand(in.argument(0), Number::integer, type.shape.components);
      const Operand nan = b.imm_float(std::numeric_limits<double>::quiet_NaN(), type.shape.bits);
      return b.value(nan.splat(type.shape.components));
    }
    case OpenCl::fclamp: return b.alu(Op::fmin, {b.alu(Op::fmax, {x(0), x(1)}), x(2)});
    default: return nullptr;
  }
}

Def* emit_upsample(Translator& t, const ExtendedInstruction& in, Shape shape) {
  Builder& b = t.builder();
  const Value& high = t.number(in.argument(0), Number::integer);
  require(high.type->shape == Shape(shape.components, shape.bits / 2),
          "the operands must be half as wide as the result");
  Def* raised = b.ishl({b.u2u(t.operand(high), shape.bits), b.imm(shape.bits / 2)});
  return b.ior(raised, b.u2u(t.operand(in.argument(1), *high.type), shape.bits));
}

/// Emits a function of integers that takes a few operations. Returns null for any other function.
Def* emit_integer_formula(Translator& t, const ExtendedInstruction& in, OpenCl function) {
  Builder& b = t.builder();
  const SpirvType& type = t.type(in.result_type);
  if (type.number != Number::integer) return nullptr;
  const auto x = [&](size_t i) -> const Operand& { return t.operand(in.argument(i), type); };
  const auto chain = [&](Op first, Op second) {
    return b.alu(second, {b.alu(first, {x(0), x(1)}), x(2)});
  };
  switch (function) {
    case OpenCl::s_clamp: return chain(Op::imax, Op::imin);
    case OpenCl::u_clamp: return chain(Op::umax, Op::umin);
    case OpenCl::s_mad_hi: return chain(Op::imul_high, Op::iadd);
    case OpenCl::u_mad_hi: return chain(Op::umul_high, Op::iadd);
    case OpenCl::s_mad24: return chain(Op::imul, Op::iadd);
    case OpenCl::clz: return b.u2u(leading_zeros(b, x(0)), type.shape.bits);
    case OpenCl::ctz: return b.u2u(trailing_zeros(b, x(0)), type.shape.bits);
    case OpenCl::popcount: return b.u2u(b.bit_count(x(0)), type.shape.bits);
    case OpenCl::rotate: return b.alu(Op::urol, {x(0), b.u2u(x(1), 32)});
    case OpenCl::s_upsample:
    case OpenCl::u_upsample: return emit_upsample(t, in, type.shape);
    default: return nullptr;
  }
}

void translate_selection(Translator& t, const ExtendedInstruction& in, OpenCl function) {
  Builder& b = t.builder();
  const SpirvType& type = t.result_type(in);
  require(type.number > Number::boolean, "the result must be of integers or floats");
  const auto [if_unset, if_set, selector] = in.first_arguments<3>();
  const Operand unset = t.operand(if_unset, type);
  const Operand set = t.operand(if_set, type);
  const Operand mask = t.any_number(selector);
  require(mask.shape() == type.shape, "the mask must have the result's size");
  if (function == OpenCl::bitselect) return t.define(in, type, b.bitfield_select(mask, set, unset));
  // In a vector, only the top bit of each component counts.
  Def* picks = b.alu(type.is_vector() ? Op::ilt : Op::ine, {mask, b.imm(0, mask.bits())});
  t.define(in, type, b.bcsel(picks, set, unset));
}

void translate_shuffle(Translator& t, const ExtendedInstruction& in, unsigned source_count) {
  Builder& b = t.builder();
  const Operand first = t.any_number(in.argument(0));
  const Operand second = t.operand(in.argument(source_count - 1), *t.value(in.argument(0)).type);
  const Operand mask = t.operand(in.argument(source_count), Number::integer);
  const unsigned size = first.components();
  Operand picked[kMaxComponents];
  for (unsigned i = 0; i < mask.components(); ++i) {
    Def* index = b.iand_imm(mask.channel(i), size - 1);
    picked[i] = b.extract(first, index);
    if (source_count == 1) continue;
    Def* is_first = b.ieq({b.iand_imm(mask.channel(i), size), b.imm(0, mask.bits())});
    picked[i] = b.bcsel(is_first, picked[i], b.extract(second, index));
  }
  t.define(in, b.vec({picked, mask.components()}));
}

/// The scalars in memory that vloadn, vstoren and their forms for halves read or write.
class VectorInMemory {
 public:
  /// `scalar` is what an untyped pointer is taken to point to.
  VectorInMemory(Translator& t, Id offset, Id pointer, BaseType scalar, unsigned count,
                 bool is_aligned)
      : t_(t), offset_(t.number(offset, Number::integer)), base_(pointer_operand(t, pointer)) {
    require(!offset_.type->is_vector(), "the offset must be a scalar");
    if (!base_.type->element) set_pointee(t, base_, &implied_type(t, scalar));
    require(base_.pointee && base_.pointee->number > Number::boolean && !base_.pointee->is_vector(),
            "the pointer must point to a scalar");
    first_ = t.builder().imul_imm(t.operand(offset_), is_aligned && count == 3 ? 4 : count);
  }

  const SpirvType& scalar_type() const { return *base_.pointee; }
  Pointer at(unsigned i) const {
    Pointer pointer = base_;
    step_along(t_, pointer, *t_.leaf(*offset_.type, t_.builder().iadd_imm(first_, i)), 0);
    return pointer;
  }

 private:
  Translator& t_;
  const Value& offset_;
  Pointer base_;
  Def* first_;
};

void translate_vector_load(Translator& t, const ExtendedInstruction& in, OpenCl function) {
  Builder& b = t.builder();
  const SpirvType& type = t.result_type(in);
  require(type.number > Number::boolean, "the result must be of integers or floats");
  const unsigned count = type.shape.components;
  const auto [offset, pointer] = in.first_arguments<2>();
  const BaseType scalar = function == OpenCl::vloadn ? type.base : BaseType::float16;
  const VectorInMemory source(t, offset, pointer, scalar, count, function == OpenCl::vloada_halfn);
  Operand parts[kMaxComponents];
  for (unsigned i = 0; i < count; ++i) parts[i] = t.operand(load(t, source.at(i)));
  Def* vector = b.vec({parts, count});
  if (function == OpenCl::vloadn) return t.define(in, type, vector);
  require(type.number == Number::real && vector->bits() == 16,
          "the instruction turns halves into floats");
  t.define(in, type, b.f2f(vector, type.shape.bits));
}

void translate_vector_store(Translator& t, const ExtendedInstruction& in, OpenCl function) {
  const auto [data, offset, pointer] = in.first_arguments<3>();
  Operand vector = t.any_number(data);
  const bool is_aligned = function == OpenCl::vstorea_halfn || function == OpenCl::vstorea_halfn_r;
  const BaseType scalar =
      function == OpenCl::vstoren ? t.value(data).type->base : BaseType::float16;
  const VectorInMemory target(t, offset, pointer, scalar, vector.components(), is_aligned);
  if (function != OpenCl::vstoren) {
    const RoundingMode rounding =
        in.arguments.size() > 3 ? rounding_mode_of(in.argument(3)) : RoundingMode::rtne;
    vector = convert(t.builder(), t.operand(data, Number::real),
                     {AluType::float_, AluType::float_, rounding}, 16);
  }
  for (unsigned i = 0; i < vector.components(); ++i) {
    store(t, target.at(i), *t.leaf(target.scalar_type(), vector.channel(i)));
  }
  t.define_inert(in);
}

}  // namespace

void translate_opencl_std(Translator& t, const ExtendedInstruction& in) {
  const auto function = static_cast<OpenCl>(in.number);
  if (const Op* op = kOpenClOperations.find(function))
    return define_componentwise(t, in, *op, in.arguments);
  switch (function) {
    case OpenCl::select:
    case OpenCl::bitselect: return translate_selection(t, in, function);
    case OpenCl::shuffle: return translate_shuffle(t, in, 1);
    case OpenCl::shuffle2: return translate_shuffle(t, in, 2);
    case OpenCl::vloadn:
    case OpenCl::vload_half:
    case OpenCl::vload_halfn:
    case OpenCl::vloada_halfn: return translate_vector_load(t, in, function);
    case OpenCl::vstoren:
    case OpenCl::vstore_half:
    case OpenCl::vstore_half_r:
    case OpenCl::vstore_halfn:
    case OpenCl::vstore_halfn_r:
    case OpenCl::vstorea_halfn:
    case OpenCl::vstorea_halfn_r: return translate_vector_store(t, in, function);
    case OpenCl::printf: return translate_opencl_printf(t, in);
    // A prefetch is only a hint, which NIR has no place for.
    case OpenCl::prefetch: return t.define_inert(in);
    default: break;
  }
  if (Def* result = emit_float_formula(t, in, function)) return t.define(in, result);
  if (Def* result = emit_integer_formula(t, in, function)) return t.define(in, result);
  call_opencl_library(t, function, in);
}

}  // namespace nirvana::spirv
