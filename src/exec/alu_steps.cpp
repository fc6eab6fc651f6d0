#include "exec/batch.h"
#include "exec/compiler.h"
#include "exec/kernels.h"
#include "exec/steps.h"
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
    bool is_uniform = true;
    for (uint32_t i = 0; i < step.source_count; ++i)
      is_uniform &= batch.source(step, i).is_uniform();
    if (is_uniform) {
      compute(batch, step, 0);
      for (uint32_t i = 0; i < step.result_count; ++i) {
        batch.set_uniform(step, i, batch.result(step, i)[0]);
      }
    } else {
      for (const uint32_t lane : batch.active) compute(batch, step, lane);
    }
  }

 private:
  void compute(Batch& batch, const Step& step, uint32_t lane) const {
    uint64_t inputs[AluEvaluator::kMaxInputs];
    uint64_t outputs[kMaxComponents];
    for (uint32_t i = 0, source = 0; i < input_count_; source += words_for(input_bits_[i++])) {
      inputs[i] = batch.read(step, source, input_bits_[i], lane);
    }
    evaluator_(inputs, outputs);
    for (uint32_t i = 0; i < output_count_; ++i) {
      batch.write(step, i * words_for(output_bits_), output_bits_, lane, outputs[i]);
    }
  }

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

/// Whether the result's words are just those of the sources, in order.
bool only_renames(Op op) {
  return op == Op::mov || is_vec(op) || op == Op::pack_64_2x32 || op == Op::unpack_64_2x32;
}

}  // namespace

Regs Compiler::compute(Op op, unsigned bits, Regs sources) {
  const AluEvaluator evaluator(op, bits, shader_.info().float_controls);
  const ScalarStep scalar(evaluator);
  Regs results = make_registers(scalar.result_words());
  const Step::Function kernel = kernels().find_alu(op, has_same_words(op, bits) ? 32 : bits);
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
  const OpInfo& info = alu.info();
  const bool is_per_component = info.output.components == 0;
  Regs results;
  for (unsigned c = 0; c < (is_per_component ? alu.def()->components() : 1); ++c) {
    Regs sources;
    for (unsigned i = 0; i < info.input_count; ++i) {
      const Operand operand = alu.operand(i);
      append(sources, compiler.operand_words(is_per_component ? operand.channel(c) : operand));
    }
    append(results, only_renames(alu.op())
                        ? sources
                        : compiler.compute(alu.op(), unsized_bits(alu), std::move(sources)));
  }
  compiler.define(alu.def(), std::move(results));
}

}  // namespace nirvana::exec
