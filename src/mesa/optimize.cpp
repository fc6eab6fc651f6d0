#include "optimize.h"

#include <algorithm>

#include "nirvana/pass.h"
#include "nirvana/passes/lower.h"
#include "nirvana/passes/optimize.h"

namespace nirvana::mesa {
namespace {

/// Mesa unrolls a loop whose copies cost no more than this for each trip that the driver allows.
constexpr uint32_t kCostPerTrip = 26;
/// Mesa sets no limit for a loop that asks to be unrolled.
constexpr uint32_t kMostRequestedTrips = 1024;

/// About the number of scalar operations that an instruction comes to in Mesa.
uint32_t cost_of(const Instr& instr) {
  if (instr.is<Intrinsic>() || instr.is<Tex>()) return 1;
  const Alu* alu = instr.as<Alu>();
  if (!alu || alu->op() == Op::mov || is_vec(alu->op())) return 0;
  const uint32_t lanes = std::max(alu->def()->components(), alu->components_read(0));
  const bool is_reduction = alu->def()->components() < lanes;
  const bool is_wide = alu->def()->bits() == 64 || alu->src(0)->bits() == 64;
  return lanes * (is_reduction ? 2 : 1) * (is_wide ? 5 : 1);
}

bool indexes_private_array(const Instr& instr, const Loop& loop) {
  constexpr Mode kPrivate = Mode::function_temp | Mode::shader_temp;
  const Deref* deref = instr.as<Deref>();
  const Def* index = deref && has(deref->modes(), kPrivate) ? deref->array_index() : nullptr;
  return index && index->as<Phi>() && index->block() == loop.header();
}

/// The machine code should be what Mesa would make, so this unrolls only what Mesa would. Mesa
/// still gets to see the loops that are left.
uint32_t trips_to_unroll(const Loop& loop, uint32_t driver_limit) {
  uint32_t cost = 1;
  uint32_t exits = 0;
  bool removes_array = false;
  for (const Block& block : blocks_in(loop)) {
    if (block.next() && block.next()->as<Loop>()) return 1;
    exits += block.jump() ? 1 : 0;
    for (const Instr& instr : block.instrs()) {
      cost += cost_of(instr);
      removes_array |= indexes_private_array(instr, loop);
    }
  }
  if (exits > 2) return 0;
  if (loop.control() == Control::expand) return kMostRequestedTrips;
  return removes_array ? driver_limit : std::min(driver_limit, driver_limit * kCostPerTrip / cost);
}

/// An invocation's index is zero along each axis on which the workgroup has just one invocation.
/// The driver knows that too, but only after the loops that it decides are out of our reach.
void fold_local_ids(Shader& shader) {
  const std::array<uint32_t, 3> size = shader.info().workgroup_size;
  if (std::ranges::count(size, 1) == 0) return;
  rewrite<Intrinsic>(shader, [&](Builder& b, Intrinsic& load) -> Rewrite {
    const Variable* variable =
        load.op() == IntrinsicOp::load_deref ? load.deref()->variable() : nullptr;
    if (!variable || variable->mode() != Mode::system_value) return nullptr;
    const BuiltIn builtin = variable->data().builtin;
    if (builtin == BuiltIn::local_invocation_index && std::ranges::count(size, 1) == 3) {
      return b.zero(load.def()->shape());
    }
    if (builtin != BuiltIn::local_invocation_id || load.def()->components() != 3) return nullptr;
    Def* id = b.load(load.deref(), load.access());
    Def* zero = b.imm(0, id->bits());
    const auto axis = [&](unsigned i) { return size[i] == 1 ? Operand(zero) : channel(id, i); };
    return b.vec({axis(0), axis(1), axis(2)});
  });
}

}  // namespace

void optimize_for_driver(Shader& shader, const nir_shader_compiler_options& driver) {
  OptimizeOptions options;
  // Mesa's translator never makes these, and so not every back end has them.
  options.lacks = {Op::fltu, Op::fgeu, Op::fequ, Op::fneo, Op::ford, Op::funord};
  // The driver may yet make the position invariant, by a setting that the bridge cannot see.
  options.exact = shader.stage() != Stage::fragment && shader.stage() != Stage::compute;
  // The driver knows better what a select, a fused operation or a moved load costs on its machine.
  options.late = false;
  options.select_limit = 0;
  options.speculate_uniform_buffers = false;
  options.unroll = driver.max_unroll_iterations != 0;
  options.unroll_limits.trips_for = [&](const Loop& loop) {
    return trips_to_unroll(loop, driver.max_unroll_iterations);
  };
  fold_local_ids(shader);
  lower_continues(shader);
  optimize(shader, options);
}

}  // namespace nirvana::mesa
