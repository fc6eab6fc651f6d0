// Arithmetic, logic, comparisons and selections.
#include "spirv/writer/alu_writer.h"
#include "spirv/writer/memory.h"

namespace nirvana::spirv::writer {
namespace {

/// A number that no component of an unsigned operand exceeds, as a few steps back can tell.
uint64_t upper_bound_of(const ConstOperand& operand, unsigned depth = 4) {
  const uint64_t all = low_bits(operand.bits());
  if (operand.constant()) {
    uint64_t most = 0;
    for (unsigned i = 0; i < operand.components(); ++i) most = std::max(most, *operand.constant(i));
    return most;
  }
  const Alu* maker = operand.def()->as<Alu>();
  if (!maker || depth == 0 || operand.bits() > 32) return all;
  const auto bound = [&](unsigned i) { return upper_bound_of(maker->operand(i), depth - 1); };
  const auto by = [&] {
    return maker->def()->components() == 1 ? maker->operand(1).constant() : std::nullopt;
  };
  switch (maker->op()) {
    case Op::mov:
    case Op::u2u32:
    case Op::udiv: return std::min(bound(0), all);
    case Op::b2i32: return 1;
    case Op::iand:
    case Op::umin: return std::min(bound(0), bound(1));
    case Op::ior:
    case Op::ixor: return low_bits(std::bit_width(bound(0) | bound(1)));
    case Op::umod: return std::max<uint64_t>(bound(1), 1) - 1;
    case Op::iadd: return std::min(bound(0) + bound(1), all);
    case Op::imul: return std::min(bound(0) * bound(1), all);
    case Op::bcsel: return std::max(bound(1), bound(2));
    case Op::ushr: return bound(0) >> by().value_or(0) % operand.bits();
    case Op::ishl: return by() ? std::min(bound(0) << *by() % operand.bits(), all) : all;
    default: return all;
  }
}

}  // namespace

uint32_t fast_math_mask(MathFlags flags) {
  // SPV_KHR_float_controls2 has AllowTransform only together with these two permissions.
  if (has(flags, MathFlags::no_contract | MathFlags::no_reassoc)) flags |= MathFlags::no_transform;
  return kFastMathRestrictions.mask_for(~flags);
}

void follow_float_rules(Writer& w, Id id, MathFlags flags, unsigned bits) {
  if (has(flags, MathFlags::relaxed_precision)) {
    w.module.decorate(id, spv::Decoration::RelaxedPrecision);
  }
  flags &= ~kMathPermissions;
  if (flags == w.shader.info().float_rules[bits / 32] && w.has_float_controls2) return;
  if (w.has_float_controls2) {
    w.module.decorate(id, spv::Decoration::FPFastMathMode, fast_math_mask(flags));
  } else if (has(flags, MathFlags::exact)) {
    w.module.decorate(id, spv::Decoration::NoContraction);
  }
}

void write_alu(Writer& w, const Alu& alu) {
  const Fusion* fusion = w.values[*alu.def()].fusion;
  return fusion ? AluWriter(w, alu).write(*fusion) : AluWriter(w, alu).write();
}

void AluWriter::refuse_width(unsigned bits) const {
  refuse("{} of {} bits, where the source only stores such numbers,", alu_.info().name, bits);
}

unsigned AluWriter::rule_bits() const {
  return unsized(alu_.info().output.type) == AluType::float_ ? shape_.bits : alu_.src(0)->bits();
}

void AluWriter::add_sources(Number accepted, OperandList& operands) {
  const OpInfo& info = alu_.info();
  const OpInfo::Port* port = info.inputs;
  for (const Src& source : alu_.srcs()) {
    const unsigned count = port->components ? port->components : shape_.components;
    operands.add(w_.values.id({source.def(), source.swizzle(), count}, accepted));
    ++port;
  }
}

// An expression of specialization constants stays one, since some operands must be constants.
Id AluWriter::foldable(spv::Op opcode, Id result_type, const OperandList& operands) {
  bool is_constant = w_.has_open_constants && shape_.components == 1;
  for (unsigned i = 0; is_constant && i < alu_.srcs().size(); ++i) {
    const ConstOperand operand = x(i);
    is_constant = w_.values.is_constant(operand) && w_.values.natural(operand) != Number::real &&
                  (operand.bits() == 32 || operand.bits() == 1);
  }
  if (!is_constant) return w_.values.emit_list(opcode, result_type, operands.words());
  is_specialized_ = true;
  OperandList all{word(opcode)};
  all.append(operands.words());
  return w_.module.intern(spv::Op::SpecConstantOp, result_type, all.words());
}

void AluWriter::write() {
  const Typed made = emit();
  w_.values.define(def_, made);
  Value& value = w_.values[def_];
  if (is_specialized_) value.kind = Value::Kind::specialized;
  value.is_relaxed = has(flags_, MathFlags::relaxed_precision) && shape_.bits == 32;
}

Typed AluWriter::emit() {
  if (!w_.values[def_].has_instruction) refuse("the operation {}", alu_.info().name);
  const Recipe recipe = kRecipes[word(alu_.op())];
  const auto opcode = static_cast<spv::Op>(recipe.instruction);
  const auto function = static_cast<spv::Glsl>(recipe.instruction);
  const AluKind kind = alu_.info().kind;
  if (kind == AluKind::select) return emit_select();
  if (kind == AluKind::conversion) return emit_conversion();
  if (kind == AluKind::vector_comparison) return emit_vector_comparison();
  if (kind == AluKind::dot_product) return emit_dot_product();
  if (alu_.src(0)->bits() == 1) return emit_logic();

  switch (recipe.family) {
    case Family::float_arithmetic: return emit_float_arithmetic(opcode);
    case Family::float_comparison: {
      require_arithmetic(Number::real, x(0).bits());
      const Id id = emit_on_sources(opcode, boolean_type(), Number::real);
      if (w_.has_float_controls2)
        follow_float_rules(w_, id, flags_ & ~kMathPermissions, x(0).bits());
      return {id, Number::boolean};
    }
    case Family::glsl: return emit_function(function);
    case Family::integer_function:
    case Family::integer_arithmetic: return emit_integer_arithmetic(opcode);
    case Family::integer_comparison:
      require_arithmetic(Number::uint, x(0).bits());
      return foldable_test(opcode, Number::integer);
    case Family::shift: return emit_shift(opcode);
    case Family::bit_field: return emit_bit_field(opcode);
    case Family::high_half: return emit_high_half(opcode);
    case Family::bit_search: return emit_bit_search(function);
    case Family::packing: return emit_packing(function);
    case Family::reinterpretation: return emit_split_packing();
    case Family::integer_dot_product: return emit_integer_dot_product();
    case Family::other:
    case Family::none: break;
  }
  return emit_other();
}

/// The operations whose instruction has other operands or results.
Typed AluWriter::emit_other() {
  using enum spv::Glsl;
  const auto a = [&] {
    require_arithmetic(Number::real, x(0).bits());
    return w_.real(x(0));
  };
  switch (alu_.op()) {
    case Op::fsat: {
      const Id low = imm_float(0);
      const Id high = imm_float(1);
      return real_function(has(flags_, MathFlags::preserve_nan) ? NClamp : FClamp, a(), low, high);
    }
    case Op::frcp: {
      const Id one = imm_float(1);
      return real_op(spv::Op::FDiv, one, a());
    }
    case Op::fquantize2f16: return real_op(spv::Op::QuantizeToF16, a());
    case Op::ffma: {
      const spv::Op opcode = w_.features.use(*kFusedArithmetic.to_spirv(Op::ffma));
      const OperandList operands = sources(Number::real);
      return {ruled(w_.values.emit_list(opcode, type(Number::real), operands.words())),
              Number::real};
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
      return {w_.emit(spv::Op::CompositeExtract, wants_exponent ? exponent : significand, both,
                      wants_exponent),
              wants_exponent ? Number::sint : Number::real};
    }
    case Op::e4m3fn_dot4_fadd:
    case Op::e5m2_dot4_fadd:
    case Op::e4m3fn_e5m2_dot4_fadd: return emit_dot_product();
    case Op::bit_count: {
      const Number number = sign();
      return {w_.emit(spv::Op::BitCount, {type(number), w_.integer(x(0))}), number};
    }
    default: refuse("the operation {}", alu_.info().name);
  }
}

Typed AluWriter::emit_float_arithmetic(spv::Op opcode) {
  require_arithmetic(Number::real, shape_.bits);
  if (alu_.srcs().size() == 1) return real_op(opcode, w_.real(x(0)));
  for (unsigned i = 0; opcode == spv::Op::FMul && shape_.components > 1 && i < 2; ++i) {
    const ConstOperand factor = x(1 - i);
    if (factor.constant() || !w_.values.is_splat(factor)) continue;
    const Id vector = w_.real(x(i));
    return real_op(spv::Op::VectorTimesScalar, vector, w_.real(factor.channel(0)));
  }
  const Id first = w_.real(x(0));
  return real_op(opcode, first, w_.real(x(1)));
}

Typed AluWriter::emit_function(spv::Glsl function) {
  const bool is_real = alu_.info().output.type == AluType::float_;
  const Number number = is_real ? Number::real : sign();
  require_arithmetic(number, shape_.bits);
  using enum spv::Glsl;
  // NIR's minimum and maximum pass over a NaN, where FMin and FMax are free to give it.
  if (has(flags_, MathFlags::preserve_nan)) {
    function = function == FMin ? NMin : function == FMax ? NMax : function;
  }
  constexpr spv::Glsl kWithoutDoubles[] = {Sin, Cos, Pow, Exp2, Log2};
  if (shape_.bits == 64 && std::ranges::count(kWithoutDoubles, function) != 0) {
    refuse("{} of 64 bits", alu_.info().name);
  }
  OperandList operands{w_.module.glsl(), word(function)};
  add_sources(is_real ? Number::real : Number::integer, operands);
  const Id id = w_.values.emit_list(spv::Op::ExtInst, type(number), operands.words());
  return {is_real ? ruled(id) : relaxed(id), number};
}

Id AluWriter::relaxed(Id id) {
  if (has(flags_, MathFlags::relaxed_precision) && !is_specialized_) {
    w_.module.decorate(id, spv::Decoration::RelaxedPrecision);
  }
  return id;
}

Typed AluWriter::emit_integer_arithmetic(spv::Op opcode) {
  using enum spv::Op;
  require_arithmetic(Number::uint, shape_.bits);
  const bool is_unsigned = opcode == UDiv || opcode == UMod;
  const bool is_core = kRecipes[word(alu_.op())].family == Family::integer_arithmetic;
  const Number number = is_unsigned                       ? Number::uint
                        : is_core || opcode == BitReverse ? sign()
                                                          : number_of(alu_.info().output.type);
  const OperandList operands = sources(is_unsigned || !is_core ? number : Number::integer);
  // A division by zero must stay behind whatever guards it.
  const bool may_fold =
      is_core && !is_unsigned && opcode != SDiv && opcode != SRem && opcode != SMod;
  const bool has_divisor = !may_fold && is_core && x(1).constant().value_or(0) != 0;
  const Id id = may_fold || has_divisor
                    ? foldable(opcode, type(number), operands)
                    : w_.values.emit_list(opcode, type(number), operands.words());
  return {relaxed(with_wrap_rules(opcode, id)), number};
}

Id AluWriter::with_wrap_rules(spv::Op opcode, Id id) {
  using enum spv::Op;
  if (!has(flags_, MathFlags::no_signed_wrap | MathFlags::no_unsigned_wrap)) return id;
  const bool can_wrap =
      opcode == IAdd || opcode == ISub || opcode == IMul || opcode == ShiftLeftLogical;
  const bool has_decorations = w_.features.version() >= kVersion14 ||
                               w_.features.has(spv::Extension::SPV_KHR_no_integer_wrap_decoration);
  if (!can_wrap || !has_decorations || is_specialized_) return id;
  if (has(flags_, MathFlags::no_signed_wrap)) w_.module.decorate(id, spv::Decoration::NoSignedWrap);
  if (has(flags_, MathFlags::no_unsigned_wrap)) {
    w_.module.decorate(id, spv::Decoration::NoUnsignedWrap);
  }
  return id;
}

Typed AluWriter::emit_logic() {
  const Op op = alu_.op() == Op::ixor ? Op::ine : alu_.op();
  const std::optional<spv::Op> opcode = kLogic.to_spirv(op);
  if (!opcode) refuse("{} of booleans", alu_.info().name);
  return foldable_test(*opcode, Number::boolean);
}

/// NIR takes a count modulo the width, and SPIR-V leaves a shift by the width or more undefined.
Id AluWriter::shift_count(const ConstOperand& count) {
  const Shape shape = count.shape();
  if (upper_bound_of(count) < shape_.bits) return w_.integer(count);
  if (count.constant()) {
    uint64_t values[kMaxComponents];
    for (unsigned i = 0; i < shape.components; ++i) values[i] = *count.constant(i) % shape_.bits;
    return w_.types.constant(Number::uint, shape.bits, {values, shape.components});
  }
  const Id mask = w_.types.splat(Number::uint, shape, shape_.bits - 1U);
  const OperandList operands{w_.integer(count), mask};
  return foldable(spv::Op::BitwiseAnd, w_.types.of(Number::uint, shape), operands);
}

Typed AluWriter::emit_shift(spv::Op opcode) {
  require_arithmetic(Number::uint, shape_.bits);
  const Number number = sign();
  const OperandList operands{w_.integer(x(0)), shift_count(x(1))};
  const Id id = foldable(opcode, type(number), operands);
  return {relaxed(with_wrap_rules(opcode, id)), number};
}

Typed AluWriter::emit_bit_field(spv::Op opcode) {
  require_arithmetic(Number::uint, shape_.bits);
  const Number number = sign();
  const unsigned value_count = word(alu_.srcs().size()) - 2;
  const auto field_of = [&](unsigned first, unsigned count) {
    OperandList operands;
    for (unsigned i = 0; i < value_count; ++i) {
      operands.add(w_.values.id(x(i).channels(first, count), number));
    }
    operands.add(w_.integer(x(value_count).channel(first)));
    operands.add(w_.integer(x(value_count + 1).channel(first)));
    return w_.values.emit_list(opcode, w_.types.of(number, {count, shape_.bits}), operands.words());
  };
  // SPIR-V has one offset and one count for all components.
  if (w_.values.is_splat(x(value_count)) && w_.values.is_splat(x(value_count + 1))) {
    return {field_of(0, shape_.components), number};
  }
  const Id result_type = type(number);
  OperandList parts;
  for (unsigned i = 0; i < shape_.components; ++i) parts.add(field_of(i, 1));
  return {w_.values.emit_list(spv::Op::CompositeConstruct, result_type, parts.words()), number};
}

Typed AluWriter::emit_high_half(spv::Op opcode) {
  require_arithmetic(Number::uint, shape_.bits);
  const Number number = opcode == spv::Op::SMulExtended ? sign() : Number::uint;
  const Id half = type(number);
  const Id both = emit_on_sources(opcode, w_.types.pair(half, half), number);
  return {w_.emit(spv::Op::CompositeExtract, half, both, 1), number};
}

Typed AluWriter::emit_bit_search(spv::Glsl function) {
  const Number number = sign();
  return {w_.emit_glsl(function, {type(number), w_.integer(x(0))}), number};
}

Typed AluWriter::emit_select() {
  const Number cheapest = narrowed(w_.values.natural(x(1)), w_.values.natural(x(2)));
  const bool are_doubles = shape_.bits == 64 && shape_.components > 1 && !w_.types.has_int64();
  // One bitcast of the result is no more than two of the operands.
  const bool agree = cheapest != Number::any && has(w_.values.natural(x(2)), cheapest) &&
                     !w_.values.is_constant(x(1)) && !w_.values.is_constant(x(2));
  const Number number = are_doubles ? Number::real
                        : agree     ? cheapest
                                    : w_.values.choose(def_, Number::any, cheapest);
  const bool is_pair = shape_.bits == 64 && number != Number::real && !w_.types.has_int64();
  // Before SPIR-V 1.4 the condition needs a component for each of the result's.
  const bool takes_scalar = w_.features.version() >= kVersion14 && w_.values.is_splat(x(0));
  const Id condition = w_.boolean(takes_scalar ? x(0).channel(0) : is_pair ? x(0).splat(2) : x(0));
  if (!w_.types.has_arithmetic(number, shape_.bits)) {
    const Id chosen = w_.values.widened(x(1), number);
    const Id wide = w_.emit(spv::Op::Select, {w_.types.of(number, {shape_.components, 32}),
                                              condition, chosen, w_.values.widened(x(2), number)});
    return {w_.values.narrow({wide, number}, shape_), number};
  }
  const Id chosen = w_.values.id(x(1), number);
  const Id id =
      w_.emit(spv::Op::Select, {type(number), condition, chosen, w_.values.id(x(2), number)});
  return {shape_.bits == 32 ? relaxed(id) : id, number};
}

Typed AluWriter::emit_vector_comparison() {
  const OpInfo& info = alu_.info();
  const bool wants_all = info.join == Op::iand;
  const ConstOperand other = x(1);
  bool is_neutral = other.bits() == 1 && other.constant();
  for (unsigned i = 0; is_neutral && i < other.components(); ++i) {
    is_neutral = other.constant(i) == word(wants_all);
  }
  Id each = 0;
  if (is_neutral) {
    each = w_.boolean(x(0));
  } else {
    const Recipe recipe = kRecipes[word(info.each)];
    const bool is_real = recipe.family == Family::float_comparison;
    require_arithmetic(is_real ? Number::real : Number::uint, other.bits());
    const spv::Op opcode =
        other.bits() == 1 ? *kLogic.to_spirv(info.each) : static_cast<spv::Op>(recipe.instruction);
    each = emit_on_sources(opcode, w_.types.boolean(other.components()),
                           is_real ? Number::real : Number::integer);
  }
  return {w_.emit(wants_all ? spv::Op::All : spv::Op::Any, boolean_type(), each), Number::boolean};
}

Id AluWriter::matrix(Matrix& given) {
  if (given.kind == Matrix::Kind::loaded) return load_matrix(w_, *given.memory, given.access);
  if (given.id && w_.values.is_open(given.region)) return given.id;
  const Id matrix_type = w_.types.matrix(given.column, given.column_count);
  if (given.kind == Matrix::Kind::product) {
    const Id left = matrix(*given.left);
    given.id = ruled(w_.emit(spv::Op::MatrixTimesMatrix, matrix_type, left, matrix(*given.right)));
  } else {
    OperandList columns;
    for (const ConstOperand& column : given.given()) columns.add(w_.real(column));
    const bool is_constant = std::ranges::all_of(
        given.given(), [](const ConstOperand& column) { return column.constant().has_value(); });
    given.id = is_constant
                   ? w_.module.intern(spv::Op::ConstantComposite, matrix_type, columns.words())
                   : w_.values.emit_list(spv::Op::CompositeConstruct, matrix_type, columns.words());
  }
  given.region = w_.values.region();
  return given.id;
}

void AluWriter::write(const Fusion& fusion) {
  const std::span<const ConstOperand> given(fusion.operands, fusion.operand_count);
  const bool is_real = fusion.number == Number::real;
  require_arithmetic(fusion.number, alu_.src(0)->bits());
  flags_ = fusion.flags;
  if (fusion.opcode == spv::Op::MatrixTimesVector) {
    const Shape column = fusion.matrix->column;
    const Id left = matrix(*fusion.matrix);
    const Id id = w_.emit(fusion.opcode, {w_.types.of(Number::real, column), left,
                                          w_.values.gather(given, Number::real)});
    return w_.values.define_swizzle(def_, {ruled(id), Number::real}, column.components,
                                    fusion.rows);
  }
  OperandList operands;
  if (fusion.opcode == spv::Op::ExtInst) operands = {w_.module.glsl(), word(fusion.function)};
  for (const ConstOperand& operand : given) {
    operands.add(w_.values.id(operand, is_real ? Number::real : Number::integer));
  }
  if (fusion.matrix) operands.add(matrix(*fusion.matrix));
  const Number number = shape_.bits == 1 ? Number::boolean : is_real ? Number::real : sign();
  const Id id = w_.values.emit_list(fusion.opcode, type(number), operands.words());
  w_.values.define(def_, {number == Number::real ? ruled(id) : id, number});
  w_.values[def_].is_relaxed = number == Number::real && has(flags_, MathFlags::relaxed_precision);
}

}  // namespace nirvana::spirv::writer
