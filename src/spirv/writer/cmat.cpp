// Cooperative matrices. NIR keeps each in a variable, and SPIR-V in a value, so a variable is
// loaded and stored only where its content has to pass from one block to another.
#include "spirv/writer/memory.h"

namespace nirvana::spirv::writer {
namespace {

Id read_matrix(Writer& w, const Deref& deref) {
  Declaration* declared = deref.variable() ? &w.variables[*deref.variable()] : nullptr;
  if (declared && declared->content &&
      (!declared->needs_memory || declared->content_label == w.blocks.label())) {
    return declared->content;
  }
  const Id id = w.emit(spv::Op::Load, {w.types.of(*deref.type()), pointer_to(w, deref).id});
  if (declared && deref.variable()->function()) {
    declared->content = id;
    declared->content_label = w.blocks.label();
  }
  return id;
}

void write_matrix(Writer& w, const Deref& deref, Id value) {
  if (const Variable* variable = deref.variable(); variable && variable->function()) {
    Declaration& declared = w.variables[*variable];
    declared.content = value;
    declared.content_label = w.blocks.label();
    if (!declared.needs_memory) return;
  }
  w.code.add(spv::Op::Store, pointer_to(w, deref).id, value);
}

Number element_of(const Deref& matrix) { return number_of(matrix.type()->base()); }

class MatrixWriter {
 public:
  MatrixWriter(Writer& w, const Intrinsic& intrinsic) : w_(w), intrinsic_(intrinsic) {}

  bool write() {
    using enum IntrinsicOp;
    switch (intrinsic_.op()) {
      case cmat_construct: define(spv::Op::CompositeConstruct, {element(1)}); break;
      case cmat_copy: write_matrix(w_, result(), matrix(1)); break;
      case cmat_bitcast: define(spv::Op::Bitcast, {matrix(1)}); break;
      case cmat_transpose:
        define(w_.features.use(spv::Op::CooperativeMatrixTransposeNV), {matrix(1)});
        break;
      case cmat_convert: write_conversion(); break;
      case cmat_unary_op: define_arithmetic(arithmetic(), {matrix(1)}); break;
      case cmat_binary_op: define_arithmetic(arithmetic(), {matrix(1), matrix(2)}); break;
      case cmat_scalar_op:
        define_arithmetic(spv::Op::MatrixTimesScalar, {matrix(1), element(2)});
        break;
      case cmat_muladd: write_multiply_add(); break;
      case cmat_load:
        define(spv::Op::CooperativeMatrixLoadKHR, memory_operands(*intrinsic_.deref(1), 0));
        break;
      case cmat_store:
        w_.code.add_list(spv::Op::CooperativeMatrixStoreKHR, {},
                         memory_operands(*intrinsic_.deref(0), matrix(1)).words());
        break;
      case cmat_length: {
        const Id type = w_.types.cmat(CmatInfo::unpack(intrinsic_.cmat_desc()));
        const Id id = w_.emit(spv::Op::CooperativeMatrixLengthKHR, w_.types.uint32(), type);
        w_.values.define(*intrinsic_.def(), {id, Number::uint});
        break;
      }
      case cmat_extract: write_extraction(); break;
      case cmat_insert: write_insertion(); break;
      default: return false;
    }
    return true;
  }

 private:
  const Deref& result() const { return *intrinsic_.deref(0); }
  Id matrix(unsigned i) { return read_matrix(w_, *intrinsic_.deref(i)); }
  Id element(unsigned i) { return w_.values.id(intrinsic_.src(i), element_of(result())); }

  Id define(spv::Op opcode, const OperandList& operands) {
    const Id id = w_.values.emit_list(opcode, w_.types.of(*result().type()), operands.words());
    write_matrix(w_, result(), id);
    return id;
  }

  void define_arithmetic(spv::Op opcode, const OperandList& operands) {
    const Id id = define(opcode, operands);
    if (element_of(result()) == Number::real) {
      follow_float_rules(w_, id, intrinsic_.math_flags(), result().type()->bits());
    }
  }

  spv::Op arithmetic() const {
    const Op op = intrinsic_.alu_op();
    std::optional<spv::Op> opcode = kFloatArithmetic.to_spirv(op);
    if (!opcode) opcode = kIntegerArithmetic.to_spirv(op);
    if (!opcode) refuse("{} of cooperative matrices", name_of(op));
    return *opcode;
  }

  void write_conversion() {
    const CmatInfo from = intrinsic_.deref(1)->type()->cmat();
    const CmatInfo to = result().type()->cmat();
    const auto kind_of = [&](BaseType base, CmatSigned sign) {
      if (is_float(base)) return AluType::float_;
      return has(intrinsic_.cmat_signed(), sign) ? AluType::int_ : AluType::uint;
    };
    const AluType source = kind_of(from.element, CmatSigned::a);
    const AluType target = kind_of(to.element, CmatSigned::result);
    if (from == to) return write_matrix(w_, result(), matrix(1));
    const bool keeps_bits = is_integer(from.element) && is_integer(to.element) &&
                            bits_of(from.element) == bits_of(to.element);
    const std::optional<spv::Op> opcode =
        from.element == to.element ? w_.features.use(spv::Op::CooperativeMatrixConvertNV)
        : keeps_bits               ? spv::Op::Bitcast
                                   : kConversions.to_spirv(conversion_kind(source, target));
    if (!opcode) refuse("this conversion of a cooperative matrix");
    const Id id = define(*opcode, {matrix(1)});
    if (intrinsic_.saturate()) {
      w_.module.decorate(id, spv::Decoration::SaturatedToLargestFloat8NormalConversionEXT);
    }
  }

  void write_multiply_add() {
    OperandList operands{matrix(1), matrix(2), matrix(3)};
    uint32_t mask = kCmatSigns.mask_for(intrinsic_.cmat_signed());
    if (intrinsic_.saturate()) {
      mask |= word(spv::CooperativeMatrixOperands::SaturatingAccumulationKHR);
    }
    if (mask) operands.add(mask);
    define(spv::Op::CooperativeMatrixMulAddKHR, operands);
  }

  /// `stored` is zero for a load.
  OperandList memory_operands(const Deref& memory, Id stored) {
    OperandList operands{pointer_to(w_, memory, intrinsic_.access()).id};
    if (stored) operands.add(stored);
    operands.add(w_.types.constant(word(*kCmatLayouts.to_spirv(intrinsic_.matrix_layout()))));
    operands.add(w_.integer(intrinsic_.src(2)));
    add_memory_operands(w_, memory, intrinsic_.access(), stored != 0, operands);
    return operands;
  }

  /// Only a pointer can lead to an element whose place is computed.
  Id element_pointer(const Deref& whole, const Def* index) {
    const Pointer matrix = pointer_to(w_, whole);
    const Id type =
        w_.types.pointer(matrix.storage, w_.types.of(*Type::scalar(whole.type()->base())));
    return w_.emit(spv::Op::AccessChain, type, matrix.id, w_.integer(index));
  }

  void write_extraction() {
    const Number number = element_of(result());
    const Id type = w_.type_of(*intrinsic_.def(), number);
    const std::optional<uint64_t> known = intrinsic_.src(1)->constant();
    const Id id = known
                      ? w_.emit(spv::Op::CompositeExtract, type, matrix(0), *known)
                      : w_.emit(spv::Op::Load, type, element_pointer(result(), intrinsic_.src(1)));
    w_.values.define(*intrinsic_.def(), {id, number});
  }

  void write_insertion() {
    if (const std::optional<uint64_t> known = intrinsic_.src(3)->constant()) {
      define(spv::Op::CompositeInsert, {element(1), matrix(2), word(*known)});
      return;
    }
    if (intrinsic_.src(0) != intrinsic_.src(2)) write_matrix(w_, result(), matrix(2));
    const Id value = element(1);
    w_.code.add(spv::Op::Store, element_pointer(result(), intrinsic_.src(3)), value);
    if (result().variable()) w_.variables[*result().variable()].content = 0;
  }

  Writer& w_;
  const Intrinsic& intrinsic_;
};

/// Writes the function that a call applies to a matrix's elements. In NIR its first parameter
/// points to its result.
Id write_callback(Output& output, const Function& callee, const Type& result,
                  std::span<const Number> numbers) {
  const std::span<const Shape> shapes = callee.params();
  Module& module = output.module;
  const std::span<Id> signature = output.arena.array<Id>(shapes.size());
  signature[0] = output.types.of(result);
  for (size_t i = 1; i < shapes.size(); ++i) signature[i] = output.types.of(numbers[i], shapes[i]);
  const Id type = module.intern(spv::Op::TypeFunction, 0, signature);
  Callback& known = output.callbacks[callee.index()];
  if (known.id && known.type == type) return known.id;
  if (known.id || !callee.has_body()) refuse("this use of the function '{}'", callee.name());
  known = {module.new_id(), type};
  module.name(known.id, callee.name());

  Section& head = module.add_section();
  head.add(spv::Op::Function, signature[0], known.id, spv::FunctionControl::None, type);
  const std::span<Typed> parameters = output.arena.array<Typed>(shapes.size());
  for (size_t i = 1; i < shapes.size(); ++i) {
    parameters[i] = {module.new_id(), numbers[i]};
    head.add(spv::Op::FunctionParameter, signature[i], parameters[i].id);
  }
  Writer w(output, callee, head);
  w.parameters = parameters;
  w.result_type = &result;
  w.result_variable = module.new_id();
  head.add(spv::Op::Variable, output.types.pointer(spv::StorageClass::Function, signature[0]),
           w.result_variable, spv::StorageClass::Function);
  write_body(w);
  return known.id;
}

}  // namespace

bool write_matrix_intrinsic(Writer& w, const Intrinsic& intrinsic) {
  return MatrixWriter(w, intrinsic).write();
}

void write_matrix_call(Writer& w, const Call& call) {
  if (call.is_plain()) refuse("a call of '{}', which has no body,", call.callee()->name());
  if (w.result_variable) refuse("a call over a matrix inside another");
  const Deref& result = *call.src(0)->as<Deref>();
  const Deref& source = *call.src(1)->as<Deref>();
  const bool is_reduction = call.call_kind() != CallKind::cmat_call_per_element;
  const std::span<Number> numbers = w.output.arena.array<Number>(call.callee()->params().size());
  std::ranges::fill(numbers, element_of(source));

  // The function takes two elements; or a row, a column, an element and the further arguments.
  const std::span<Id> operands = w.output.arena.array<Id>(call.srcs().size() + word(is_reduction));
  operands[0] = read_matrix(w, source);
  if (!is_reduction) numbers[1] = numbers[2] = Number::uint;
  for (unsigned i = 2; i < call.srcs().size(); ++i) {
    const Deref* deref = call.src(i)->as<Deref>();
    const Typed argument =
        deref && deref->type()->kind() == TypeKind::cmat
            ? Typed{read_matrix(w, *deref), element_of(*deref)}
            : w.values.get(call.src(i), w.types.pick(Number::any, call.src(i)->bits()));
    operands[i] = argument.id;
    numbers[i + 2] = argument.number;
  }
  if (is_reduction) operands[1] = kCmatReductions.to_spirv(call.call_kind()).value_or(0);
  operands[is_reduction ? 2 : 1] =
      write_callback(w.output, *call.callee(), *Type::scalar(source.type()->base()), numbers);
  const spv::Op opcode =
      is_reduction ? spv::Op::CooperativeMatrixReduceNV : spv::Op::CooperativeMatrixPerElementOpNV;
  write_matrix(w, result,
               w.values.emit_list(w.features.use(opcode), w.types.of(*result.type()), operands));
}

}  // namespace nirvana::spirv::writer
