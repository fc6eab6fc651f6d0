// Derivatives, which compute shaders share, and the ways in which a fragment is dropped.

#include "exec/batch.h"
#include "exec/compiler.h"
#include "exec/steps.h"

namespace nirvana::exec {
namespace {

// The bits of a lane's number that give its place in the quad.
constexpr uint32_t kRight = 1;
constexpr uint32_t kBottom = 2;

/// Each lane reads the lane whose number has these bits cleared, and then those set.
Regs read_in_quad(Compiler& compiler, const Regs& value, uint32_t cleared, uint32_t set) {
  Regs results = compiler.make_registers(value.size());
  compiler.emit(results, value, [=](Batch& batch, const Step& step) {
    for (uint32_t i = 0; i < step.result_count; ++i) {
      const Register source = batch.source(step, i);
      uint32_t* result = batch.result(step, i);
      for (const uint32_t lane : batch.active) result[lane] = source[(lane & ~cleared) | set];
    }
  });
  return results;
}

void emit_derivative(Compiler& compiler, const Intrinsic& intrinsic, uint32_t axis,
                     bool is_coarse) {
  const uint32_t cleared = is_coarse ? kRight | kBottom : axis;
  const ConstOperand value = intrinsic.src(0);
  Regs results;
  for (unsigned c = 0; c < value.components(); ++c) {
    const Regs component = compiler.operand_words(value.channel(c));
    Regs ends = read_in_quad(compiler, component, cleared, axis);
    append(ends, read_in_quad(compiler, component, cleared, 0));
    append(results, compiler.compute(Op::fsub, value.bits(), ends));
  }
  compiler.define(intrinsic.def(), results);
}

void emit_drop(Compiler& compiler, const Intrinsic& intrinsic, bool keeps_running) {
  const Reg condition =
      intrinsic.srcs().empty() ? compiler.constant(~0U) : compiler.word(intrinsic.src(0));
  compiler.emit({}, {condition}, [keeps_running](Batch& batch, const Step& step) {
    Mask dropped = batch.active;
    Mask spared;
    batch.kernels.split(dropped, batch.source(step, 0), false, spared);
    (keeps_running ? batch.helpers : batch.terminated).take(dropped);
    if (!keeps_running) batch.active = spared;
    if (batch.active.empty()) batch.go_to(step.resume);
  });
}

}  // namespace

bool compile_fragment_intrinsic(Compiler& compiler, const Intrinsic& intrinsic) {
  switch (intrinsic.op()) {
    case IntrinsicOp::ddx:
    case IntrinsicOp::ddx_fine: emit_derivative(compiler, intrinsic, kRight, false); break;
    case IntrinsicOp::ddx_coarse: emit_derivative(compiler, intrinsic, kRight, true); break;
    case IntrinsicOp::ddy:
    case IntrinsicOp::ddy_fine: emit_derivative(compiler, intrinsic, kBottom, false); break;
    case IntrinsicOp::ddy_coarse: emit_derivative(compiler, intrinsic, kBottom, true); break;
    case IntrinsicOp::demote:
    case IntrinsicOp::demote_if: emit_drop(compiler, intrinsic, true); break;
    case IntrinsicOp::terminate:
    case IntrinsicOp::terminate_if: emit_drop(compiler, intrinsic, false); break;
    case IntrinsicOp::is_helper_invocation:
      compiler.define(intrinsic.def(), compute_system_value(compiler, BuiltIn::helper_invocation,
                                                            intrinsic.def()->shape()));
      break;
    case IntrinsicOp::load_barycentric_pixel:
    case IntrinsicOp::load_barycentric_centroid:
    case IntrinsicOp::load_barycentric_sample:
    case IntrinsicOp::load_barycentric_at_sample:
    case IntrinsicOp::load_barycentric_at_offset:
      // Inputs arrive interpolated, and the load looks at the offset itself.
      compiler.define(intrinsic.def(), {});
      break;
    default: return false;
  }
  return true;
}

}  // namespace nirvana::exec
