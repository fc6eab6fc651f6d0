// OpSpecConstantOp. The operation is translated as it would be in a block, into a function that is
// then evaluated and thrown away, so it means just what it means there.
#include <algorithm>
#include <vector>

#include "nir/eval/evaluate.h"
#include "spirv/reader/handlers.h"
#include "spirv/reader/values/values.h"

namespace nirvana::spirv {
namespace {

class Evaluation {
 public:
  explicit Evaluation(const Function& function) : values_(function.instr_count()) {
    for (const Instr& instr : function.instrs()) {
      Components& value = values_[instr.index()];
      if (const Alu* alu = instr.as<Alu>()) {
        std::vector<Components> sources;
        for (unsigned i = 0; i < alu->srcs().size(); ++i) sources.push_back(of(alu->operand(i)));
        value = evaluate(alu->op(), alu->def()->components(), unsized_bits(*alu), sources);
      } else if (const auto* load = instr.as<LoadConst>()) {
        std::ranges::copy(load->values(), value.begin());
      } else if (!instr.is<Undef>()) {
        unsupported("a specialization constant that only the device can compute");
      }
    }
  }

  Components of(const ConstOperand& operand) const {
    Components picked{};
    for (unsigned i = 0; i < operand.components(); ++i) {
      picked[i] = values_[operand.def()->index()][operand.swizzle()[i]];
    }
    return picked;
  }

 private:
  std::vector<Components> values_;
};

/// The same value, with constants for the leaves that were computed.
const Value& as_constant(Translator& t, const Value& value, const Evaluation& evaluation) {
  if (const auto* leaf = value.as<Leaf>()) {
    const Components bits = evaluation.of(leaf->operand);
    return constant_value(t, *value.type, std::span(bits).first(leaf->operand.components()));
  }
  const auto* composite = value.as<Composite>();
  if (!composite) return value;
  t.expand(value.type->length);
  return composite_of(t, *value.type, [&](uint32_t i) -> const Value& {
    return as_constant(t, *composite->elements[i], evaluation);
  });
}

bool involves_pointers(const SpirvType& result, spv::Op opcode) {
  return result.kind == SpirvType::Kind::pointer || opcode == spv::Op::ConvertPtrToU;
}

}  // namespace

void on_spec_constant_op(Translator& t, const Instruction& in) {
  const Instruction operation = in.embedded();
  if (operation.handling().place != Place::foldable) {
    fail(ErrorKind::invalid, "{} is not an operation for a constant",
         spv::spell(operation.opcode()));
  }
  // The length of a cooperative matrix is the device's choice.
  if (involves_pointers(t.result_type(in), operation.opcode()) ||
      operation.opcode() == spv::Op::CooperativeMatrixLengthKHR) {
    return t.defer(in);
  }

  Function& workspace = *t.shader().add_function({});
  t.start_emitting(workspace);
  operation.handling().handler(t, operation);
  const auto& result = static_cast<const Value&>(*t.ids.forget(in.result()));
  t.ids.define(in.result(), &as_constant(t, result, Evaluation(workspace)));
  t.shader().remove_function(workspace);
}

}  // namespace nirvana::spirv
