// Cooperative matrices. A subgroup shares out a matrix's elements in row-major order: with S
// invocations, invocation `i` holds the elements i, S + i, 2S + i and so on in its private memory.

#include <algorithm>

#include "exec/batch.h"
#include "exec/compiler.h"
#include "exec/steps.h"
#include "nir/eval/conversion.h"
#include "util/error.h"
#include "util/small_float.h"

namespace nirvana::exec {
namespace {

/// Whether the type is a float that no AluType stands for.
bool is_encoded(BaseType type) {
  return type == BaseType::bfloat16 || type == BaseType::e4m3fn || type == BaseType::e5m2;
}

double real_of(uint64_t bits, BaseType type) {
  switch (type) {
    case BaseType::bfloat16: return float_from_bfloat16(bits);
    case BaseType::e4m3fn: return float_from_e4m3fn(bits);
    case BaseType::e5m2: return float_from_e5m2(bits);
    default: return float_from_bits(bits, bits_of(type));
  }
}

/// Only the floats of eight bits can saturate.
uint64_t rounded_to(BaseType type, double real, bool saturates = false) {
  switch (type) {
    case BaseType::bfloat16: return bfloat16_from_double(real);
    case BaseType::e4m3fn:
      return saturates ? e4m3fn_from_double_saturated(real) : e4m3fn_from_double(real);
    case BaseType::e5m2:
      return saturates ? e5m2_from_double_saturated(real) : e5m2_from_double(real);
    default: return float_to_bits(real, bits_of(type));
  }
}

/// The elements that an invocation holds of one matrix.
struct Share {
  CmatInfo info;
  std::vector<Regs> elements;

  unsigned bits() const { return bits_of(info.element); }
  Regs words() const {
    Regs all;
    for (const Regs& element : elements) append(all, element);
    return all;
  }
};

/// A whole matrix in a step's operands, which are the words of a Share.
struct MatrixOperand {
  /// The word of an element, and its lane in the subgroup.
  std::pair<uint32_t, uint32_t> place(const Batch& batch, uint32_t row, uint32_t column) const {
    const uint32_t size = batch.code.options.subgroup_size;
    const uint32_t element = row * info.columns + column;
    return {first_word + element / size * words_for(bits()), element % size};
  }
  /// An invocation that is not active gives zero.
  uint64_t read(Batch& batch, const Step& step, uint32_t first_lane, uint32_t row,
                uint32_t column) const {
    const auto [word, lane] = place(batch, row, column);
    const bool is_active =
        first_lane + lane < batch.shape.lanes() && batch.active.contains(first_lane + lane);
    return is_active ? batch.read(step, word, bits(), first_lane + lane) : 0;
  }
  unsigned bits() const { return bits_of(info.element); }

  CmatInfo info;
  uint32_t first_word = 0;
  bool is_signed = false;
};

/// One element of A * B + C. Floats are summed as doubles, and rounded once.
struct MultiplyAdd {
  uint64_t operator()(Batch& batch, const Step& step, uint32_t first_lane, uint32_t row,
                      uint32_t column) const {
    const auto sum = [&](auto number) {
      auto total = number(c, c.read(batch, step, first_lane, row, column));
      for (uint32_t k = 0; k < a.info.columns; ++k) {
        total += number(a, a.read(batch, step, first_lane, row, k)) *
                 number(b, b.read(batch, step, first_lane, k, column));
      }
      return total;
    };
    if (is_float(c.info.element)) {
      const auto real = [](const MatrixOperand& of, uint64_t bits) {
        return real_of(bits, of.info.element);
      };
      return rounded_to(result, sum(real));
    }
    const uint64_t total = sum([](const MatrixOperand& of, uint64_t bits) {
      return of.is_signed ? static_cast<uint64_t>(sign_extend(bits, of.bits())) : bits;
    });
    return convert_number(total, AluType::int64, result_type, RoundingMode::undefined, saturates);
  }

  MatrixOperand a;
  MatrixOperand b;
  MatrixOperand c;
  BaseType result;
  AluType result_type;
  bool saturates;
};

class MatrixCompiler {
 public:
  MatrixCompiler(Compiler& compiler, const Intrinsic& intrinsic)
      : compiler_(compiler), intrinsic_(intrinsic), size_(compiler.options().subgroup_size) {}

  bool compile() {
    switch (intrinsic_.op()) {
      case IntrinsicOp::cmat_length:
        define({compiler_.constant(length_of(CmatInfo::unpack(intrinsic_.cmat_desc())))});
        break;
      case IntrinsicOp::cmat_construct: write_each([&](uint32_t) { return words(1); }); break;
      case IntrinsicOp::cmat_copy:
      case IntrinsicOp::cmat_bitcast: write(read(1)); break;
      case IntrinsicOp::cmat_extract: define(load_value(compiler_, element(0, words(1)))); break;
      case IntrinsicOp::cmat_insert:
        if (intrinsic_.src(0) != intrinsic_.src(2)) write(read(2));
        store_value(compiler_, element(0, words(3)), words(1));
        break;
      case IntrinsicOp::cmat_load: load(); break;
      case IntrinsicOp::cmat_store: store(); break;
      case IntrinsicOp::cmat_unary_op:
      case IntrinsicOp::cmat_binary_op:
      case IntrinsicOp::cmat_scalar_op: compute(); break;
      case IntrinsicOp::cmat_convert: convert(); break;
      case IntrinsicOp::cmat_transpose: transpose(); break;
      case IntrinsicOp::cmat_muladd: multiply_add(); break;
      default: return false;
    }
    compiler_.align_workgroups(size_);
    return true;
  }

 private:
  Regs words(unsigned source) { return compiler_.words(intrinsic_.src(source)); }
  void define(Regs value) { compiler_.define(intrinsic_.def(), std::move(value)); }
  uint32_t length_of(const CmatInfo& info) const { return cmat_length(info, size_); }

  CmatInfo info_at(unsigned source) const {
    const Type* type = intrinsic_.deref(source)->type();
    if (type->kind() != TypeKind::cmat) {
      fail(ErrorKind::invalid, "{} needs a cooperative matrix", intrinsic_.info().name);
    }
    return type->cmat();
  }

  Pointer element(unsigned source, const Regs& index) {
    info_at(source);
    return compiler_.pointers().to_element(compiler_.pointers()[intrinsic_.deref(source)], index);
  }

  /// An element that is only copied may be uninitialized.
  Share read(unsigned source) {
    Share share{info_at(source)};
    for (uint32_t i = 0; i < length_of(share.info); ++i) {
      share.elements.push_back(
          load_value(compiler_, element(source, {compiler_.constant(i)}), false));
    }
    return share;
  }

  /// The first source is always the result.
  template <typename Value>
  void write_each(Value value) {
    const CmatInfo info = info_at(0);
    for (uint32_t i = 0; i < length_of(info); ++i) {
      Regs words = value(i);
      words.resize(words_for(bits_of(info.element)), compiler_.constant(0));
      store_value(compiler_, element(0, {compiler_.constant(i)}), words);
    }
  }

  const Regs& at(const Share& share, uint32_t i) const {
    if (i >= share.elements.size()) {
      fail(ErrorKind::invalid, "the matrices of {} differ in size", intrinsic_.info().name);
    }
    return share.elements[i];
  }

  void write(const Share& share) {
    write_each([&](uint32_t i) { return at(share, i); });
  }

  /// The place in memory of an invocation's element. The stride counts what the pointer points to.
  Pointer in_memory(unsigned source, const CmatInfo& info, uint32_t i) {
    Pointers& pointers = compiler_.pointers();
    const Reg lane = compute_system_value(compiler_, BuiltIn::subgroup_invocation, Shape(1, 32))[0];
    const Reg number = compiler_.multiply_add(lane, 1, compiler_.constant(i * size_));
    const Reg row = compiler_.compute(Op::udiv, {number, compiler_.constant(info.columns)});
    const Reg column = compiler_.compute(Op::umod, {number, compiler_.constant(info.columns)});
    const bool is_row_major = intrinsic_.matrix_layout() == MatrixLayout::row_major;
    const Regs stride = words(2);
    Pointer pointer = pointers[intrinsic_.deref(source)];
    const Reg zero = compiler_.constant(0);
    const Regs line = compiler_.compute(
        Op::imul, 64,
        {is_row_major ? row : column, zero, stride[0], stride.size() == 2 ? stride[1] : zero});
    pointers.advance(pointer, line, pointers.size_of(pointer));
    pointers.advance(pointer, {is_row_major ? column : row}, bytes_of(info.element));
    pointer.type = Type::scalar(info.element);
    return pointer;
  }

  void load() {
    write_each([&](uint32_t i) { return load_value(compiler_, in_memory(1, info_at(0), i)); });
  }

  void store() {
    const Share share = read(1);
    for (uint32_t i = 0; i < share.elements.size(); ++i) {
      store_value(compiler_, in_memory(0, share.info, i), share.elements[i]);
    }
  }

  void compute() {
    const Op op = intrinsic_.alu_op();
    const BaseType type = info_at(0).element;
    if (is_encoded(type))
      fail(ErrorKind::unsupported, "{} on a matrix of {}", info_of(op).name, name_of(type));
    const unsigned bits = bits_of(type);
    const Share first = read(1);
    const bool has_second = intrinsic_.op() == IntrinsicOp::cmat_binary_op;
    const Share second = has_second ? read(2) : Share();
    write_each([&](uint32_t i) {
      Regs sources = at(first, i);
      if (has_second) append(sources, at(second, i));
      if (intrinsic_.op() == IntrinsicOp::cmat_scalar_op) append(sources, words(2));
      if (sources.size() != info_of(op).input_count * words_for(bits) ||
          info_of(op).kind != AluKind::arithmetic) {
        fail(ErrorKind::invalid, "{} does not suit these matrices", info_of(op).name);
      }
      return compiler_.compute(op, bits, sources);
    });
  }

  /// An encoded float is converted through a double.
  AluType number_type(unsigned source, CmatSigned sign) const {
    const BaseType base = info_at(source).element;
    if (is_encoded(base)) return AluType::float64;
    const AluType integer = has(intrinsic_.cmat_signed(), sign) ? AluType::int_ : AluType::uint;
    return sized(is_float(base) ? AluType::float_ : integer, bits_of(base));
  }

  /// `value` takes the batch, the step, the subgroup's first lane, a row and a column.
  template <typename Value>
  void write_across_lanes(const Regs& sources, Value value) {
    const MatrixOperand result{info_at(0)};
    const uint32_t width = words_for(result.bits());
    const Regs results = compiler_.make_registers(length_of(result.info) * width);
    compiler_.emit(results, sources, [=, size = size_](Batch& batch, const Step& step) {
      for (uint32_t word = 0; word < step.result_count; word += width) {
        const ValueWriter writer = batch.writer(step, word, result.bits());
        for (const uint32_t lane : batch.active) {
          const uint32_t number = word / width * size + lane % size;
          writer.set(lane, value(batch, step, lane - lane % size, number / result.info.columns,
                                 number % result.info.columns));
        }
      }
    });
    write_each([&](uint32_t i) {
      return Regs(&results[size_t{i} * width], &results[size_t{i} * width] + width);
    });
  }

  /// Adds a matrix of that size to a step's sources.
  MatrixOperand add_operand(unsigned source, uint32_t rows, uint32_t columns, Regs& sources) {
    const MatrixOperand operand{info_at(source), static_cast<uint32_t>(sources.size())};
    if (operand.info.rows != rows || operand.info.columns != columns) {
      fail(ErrorKind::invalid, "the matrices of {} differ in size", intrinsic_.info().name);
    }
    append(sources, read(source).words());
    return operand;
  }

  void convert() {
    if (info_at(0).element == info_at(1).element && !intrinsic_.saturate()) return write(read(1));
    Regs sources;
    const MatrixOperand from = add_operand(1, info_at(0).rows, info_at(0).columns, sources);
    write_across_lanes(
        sources, [from, to = info_at(0).element, from_type = number_type(1, CmatSigned::a),
                  to_type = number_type(0, CmatSigned::result),
                  saturates = intrinsic_.saturate()](auto&&... place) {
          uint64_t value = from.read(place...);
          if (is_encoded(from.info.element))
            value = float_to_bits(real_of(value, from.info.element), 64);
          value = convert_number(value, from_type, to_type, RoundingMode::undefined,
                                 saturates && !is_encoded(to));
          return is_encoded(to) ? rounded_to(to, float_from_bits(value, 64), saturates) : value;
        });
  }

  void transpose() {
    if (info_at(0).element != info_at(1).element) {
      fail(ErrorKind::unsupported, "the executor cannot transpose a matrix to another type");
    }
    Regs sources;
    const MatrixOperand from = add_operand(1, info_at(0).columns, info_at(0).rows, sources);
    write_across_lanes(sources, [from](Batch& batch, const Step& step, uint32_t first_lane,
                                       uint32_t row, uint32_t column) {
      return from.read(batch, step, first_lane, column, row);
    });
  }

  void multiply_add() {
    const CmatInfo result = info_at(0);
    const uint32_t depth = info_at(1).columns;
    Regs sources;
    const auto operand = [&](unsigned source, uint32_t rows, uint32_t columns, CmatSigned sign) {
      if (is_float(info_at(source).element) != is_float(result.element)) {
        fail(ErrorKind::unsupported, "a product of matrices that mixes floats and integers");
      }
      MatrixOperand added = add_operand(source, rows, columns, sources);
      added.is_signed = has(intrinsic_.cmat_signed(), sign);
      return added;
    };
    const MultiplyAdd step = {operand(1, result.rows, depth, CmatSigned::a),
                              operand(2, depth, result.columns, CmatSigned::b),
                              operand(3, result.rows, result.columns, CmatSigned::c),
                              result.element,
                              number_type(0, CmatSigned::result),
                              intrinsic_.saturate()};
    if (step.saturates && bits_of(result.element) == 64) {
      fail(ErrorKind::unsupported, "a saturating product of matrices with 64 bits");
    }
    write_across_lanes(sources, step);
  }

  Compiler& compiler_;
  const Intrinsic& intrinsic_;
  const uint32_t size_;
};

}  // namespace

bool compile_cmat_intrinsic(Compiler& compiler, const Intrinsic& intrinsic) {
  return MatrixCompiler(compiler, intrinsic).compile();
}

}  // namespace nirvana::exec
