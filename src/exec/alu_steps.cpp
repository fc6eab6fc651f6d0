#include "exec/batch.h"
#include "exec/compiler.h"
#include "exec/kernels.h"
#include "exec/steps.h"
#include "nir/eval/conversion.h"
#include "nir/eval/evaluate.h"

namespace nirvana::exec {
namespace {

/// Any operation, a lane at a time.
class ScalarStep {
 public:
  explicit ScalarStep(const AluEvaluator& evaluator)
      : evaluator_(evaluator),
        output_bits_(evaluator.width_of(evaluator.info().output)),
        output_count_(AluEvaluator::size_of(evaluator.info().output)) {
    for (const OpInfo::Port& port :
         std::span(evaluator.info().inputs, evaluator.info().input_count)) {
      for (unsigned i = 0; i < AluEvaluator::size_of(port); ++i) {
        input_bits_[input_count_++] = evaluator.width_of(port);
      }
    }
  }

  uint32_t result_words() const { return output_count_ * words_for(output_bits_); }

  void operator()(Batch& batch, const Step& step) const {
    ValueReader sources[AluEvaluator::kMaxInputs];
    ValueWriter results[kMaxComponents];
    bool is_uniform = true;
    for (uint32_t i = 0, first = 0; i < input_count_; first += words_for(input_bits_[i++])) {
      sources[i] = batch.reader(step, first, input_bits_[i]);
      is_uniform &= sources[i].low.is_uniform() && sources[i].high.is_uniform();
    }
    for (uint32_t i = 0; i < output_count_; ++i) {
      results[i] = batch.writer(step, i * words_for(output_bits_), output_bits_);
    }
    const auto compute = [&](uint32_t lane) {
      uint64_t inputs[AluEvaluator::kMaxInputs];
      uint64_t outputs[kMaxComponents];
      for (uint32_t i = 0; i < input_count_; ++i) inputs[i] = sources[i][lane];
      evaluator_(inputs, outputs);
      for (uint32_t i = 0; i < output_count_; ++i) results[i].set(lane, outputs[i]);
    };
    if (is_uniform) {
      compute(0);
      for (uint32_t i = 0; i < step.result_count; ++i) {
        batch.set_uniform(step, i, batch.result(step, i)[0]);
      }
    } else {
      for (const uint32_t lane : batch.active) compute(lane);
    }
  }

 private:
  AluEvaluator evaluator_;
  uint8_t output_bits_;
  uint8_t output_count_;
  uint8_t input_count_ = 0;
  std::array<uint8_t, AluEvaluator::kMaxInputs> input_bits_{};
};

/// Whether the kernel for 32 bits also serves a narrower value, as registers hold it.
bool has_same_words(Op op, unsigned bits) {
  switch (op) {
    case Op::iand:
    case Op::ior:
    case Op::ixor:
    case Op::ieq:
    case Op::ine:
    case Op::ieq32:
    case Op::ine32:
    case Op::bcsel:
    case Op::b32csel: return bits < 32;
    case Op::inot:
    case Op::b2b1:
    case Op::b2b32:
    case Op::b2i32:
    case Op::b2f32: return bits == 1;
    default: return false;
  }
}

/// The result of an operation that treats the two words of a 64-bit value alike and apart.
std::optional<Regs> compute_by_halves(Compiler& compiler, Op op, const Regs& in) {
  switch (op) {
    case Op::iand:
    case Op::ior:
    case Op::ixor:
      return Regs{compiler.compute(op, {in[0], in[2]}), compiler.compute(op, {in[1], in[3]})};
    case Op::bcsel:
    case Op::b32csel:
      return Regs{compiler.compute(op, {in[0], in[1], in[3]}),
                  compiler.compute(op, {in[0], in[2], in[4]})};
    default: return std::nullopt;
  }
}

/// The result of an operation that only picks words, or the low bits of one.
std::optional<Regs> pick_words(Compiler& compiler, Op op, unsigned bits, const Regs& in) {
  const auto cut_to = [&](unsigned width) -> std::optional<Regs> {
    const bool extends_sign = bits < width && unsized(info_of(op).output.type) == AluType::int_;
    if (bits == 1 || extends_sign) return std::nullopt;
    if (width == 64) return bits == 64 ? in : Regs{in[0], compiler.constant(0)};
    if (width == 32 || bits <= width) return Regs{in[0]};
    return Regs{compiler.compute(Op::iand, {in[0], compiler.constant(low_bits(width))})};
  };
  switch (op) {
    case Op::mov:
    case Op::pack_64_2x32:
    case Op::pack_64_2x32_split:
    case Op::unpack_64_2x32: return in;
    case Op::unpack_64_2x32_split_x: return Regs{in[0]};
    case Op::unpack_64_2x32_split_y: return Regs{in[1]};
    case Op::i2i8:
    case Op::u2u8: return cut_to(8);
    case Op::i2i16:
    case Op::u2u16: return cut_to(16);
    case Op::i2i32:
    case Op::u2u32: return cut_to(32);
    case Op::u2u64: return cut_to(64);
    default: return is_vec(op) ? std::optional(in) : std::nullopt;
  }
}

/// If a sum in the same block is all that uses a product: the operation that does both in one
/// step, with the same roundings. Each sum takes in one product at most.
std::optional<Op> fusion_for(const Compiler& compiler, const Def* value) {
  const Alu* product = value->as<Alu>();
  if (!product || (product->op() != Op::fmul && product->op() != Op::imul) || value->bits() != 32 ||
      compiler.options().trace || compiler.shader().info().float_controls != FloatControls::none) {
    return std::nullopt;
  }
  const bool is_float = product->op() == Op::fmul;
  const Src* use = value->only_use();
  const Alu* sum = use && use->user() ? use->user()->as<Alu>() : nullptr;
  if (!sum || sum->op() != (is_float ? Op::fadd : Op::iadd) || sum->block() != product->block() ||
      (sum->src(0) != value && fusion_for(compiler, sum->src(0)))) {
    return std::nullopt;
  }
  return is_float ? Op::fmad : Op::imad;
}

}  // namespace

Regs Compiler::compute(Op op, unsigned bits, Regs sources) {
  std::optional<Regs> simpler = pick_words(*this, op, bits, sources);
  if (!simpler && bits == 64) simpler = compute_by_halves(*this, op, sources);
  if (simpler) return *simpler;

  const AluEvaluator evaluator(op, bits, shader_.info().float_controls);
  const ScalarStep scalar(evaluator);
  Regs results = make_registers(scalar.result_words());
  const Step::Function kernel =
      find_alu_kernel(options().instruction_set, op, has_same_words(op, bits) ? 32 : bits);
  if (kernel && !evaluator.is_controlled()) {
    emit_function(results, std::move(sources), kernel);
  } else {
    emit(results, std::move(sources), scalar);
  }
  return results;
}

Reg Compiler::multiply_add(Reg value, uint32_t factor, Reg addend) {
  const std::optional<uint32_t> known_value = value_of(value);
  const std::optional<uint32_t> known_addend = value_of(addend);
  if (known_value && known_addend) return constant(*known_value * factor + *known_addend);
  if (known_value == 0) return addend;
  if (factor == 1 && known_addend == 0) return value;
  return compute(Op::imad, {value, constant(factor), addend});
}

void compile_alu(Compiler& compiler, const Alu& alu) {
  if (fusion_for(compiler, alu.def())) return;
  Op op = alu.op();
  std::vector<ConstOperand> operands;
  for (unsigned i = 0; i < alu.srcs().size(); ++i) operands.push_back(alu.operand(i));
  for (unsigned i = 0; i < alu.srcs().size(); ++i) {
    const std::optional<Op> fused = fusion_for(compiler, alu.src(i));
    if (!fused) continue;
    const auto factor = [&, product = alu.operand(i)](unsigned which) {
      return product.def()->as<Alu>()->operand(which).swizzled(product.swizzle(),
                                                               product.components());
    };
    op = *fused;
    operands = {factor(0), factor(1), alu.operand(1 - i)};
  }

  const bool is_per_component = alu.info().output.components == 0;
  Regs results;
  for (unsigned c = 0; c < (is_per_component ? alu.def()->components() : 1); ++c) {
    Regs sources;
    for (const ConstOperand& operand : operands) {
      append(sources, compiler.operand_words(is_per_component ? operand.channel(c) : operand));
    }
    append(results, compiler.compute(op, unsized_bits(alu), std::move(sources)));
  }
  compiler.define(alu.def(), std::move(results));
}

void compile_conversion(Compiler& compiler, const Intrinsic& intrinsic) {
  const unsigned from_bits = intrinsic.src(0)->bits();
  const unsigned to_bits = intrinsic.def()->bits();
  const auto convert = [=, from = intrinsic.src_type(), to = intrinsic.dest_type(),
                        rounding = intrinsic.rounding_mode(),
                        saturates = intrinsic.saturate()](Batch& batch, const Step& step) {
    for (uint32_t c = 0; c < step.result_count / words_for(to_bits); ++c) {
      const ValueReader values = batch.reader(step, c * words_for(from_bits), from_bits);
      const ValueWriter results = batch.writer(step, c * words_for(to_bits), to_bits);
      for (const uint32_t lane : batch.active) {
        results.set(lane, convert_number(values[lane], from, to, rounding, saturates));
      }
    }
  };
  compiler.emit(compiler.define(intrinsic.def()), compiler.words(intrinsic.src(0)), convert);
}

}  // namespace nirvana::exec
