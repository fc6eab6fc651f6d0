#include "nir/analysis/divergence.h"

#include <algorithm>

#include "nir/jumps.h"

namespace nirvana {
namespace {

enum class Behaviour : uint8_t { uniform, follows_sources, divergent };

Behaviour uniform_if(bool holds) { return holds ? Behaviour::uniform : Behaviour::divergent; }
Behaviour follows_if(bool holds) {
  return holds ? Behaviour::follows_sources : Behaviour::divergent;
}

bool is_uniform(BuiltIn value, Scope scope, Stage stage) {
  using enum BuiltIn;
  const bool has_workgroups = stage == Stage::compute || stage == Stage::kernel ||
                              stage == Stage::task || stage == Stage::mesh;
  switch (value) {
    case num_workgroups:
    case workgroup_size:
    case base_global_invocation_id:
    case global_size:
    case work_dim:
    case subgroup_size:
    case num_subgroups:
    case device_index:
    case patch_vertices_in:
    case ray_launch_size: return true;
    case workgroup_id: return has_workgroups;
    case subgroup_id: return scope == Scope::subgroup;
    default: return false;
  }
}

/// Invocations that read one place without a race all get one value.
Behaviour behaviour_of_load(const Intrinsic& load, Scope scope) {
  constexpr Access kMayRace = Access::volatile_ | Access::coherent | Access::atomic;
  return follows_if(!has(load.access(), scope == Scope::subgroup ? Access::atomic : kMayRace));
}

Behaviour behaviour_of_deref_load(const Intrinsic& load, Scope scope, Stage stage) {
  const Deref& deref = *load.deref();
  if (deref.modes() == Mode::system_value) {
    const Variable* variable = deref.root_variable();
    return follows_if(variable && is_uniform(variable->data().builtin, scope, stage));
  }
  constexpr Mode kCommon = Mode::uniform | Mode::ubo | Mode::ssbo | Mode::push_const |
                           Mode::constant | Mode::shared | Mode::global | Mode::task_payload;
  return has_only(deref.modes(), kCommon) ? behaviour_of_load(load, scope) : Behaviour::divergent;
}

Behaviour behaviour_of(const Intrinsic& intrinsic, Scope scope, Stage stage) {
  using enum IntrinsicOp;
  const bool is_subgroup = scope == Scope::subgroup;
  switch (intrinsic.op()) {
    case load_deref: return behaviour_of_deref_load(intrinsic, scope, stage);
    case load_ssbo:
    case load_shared:
    case load_global:
    case load_task_payload:
    case image_deref_load:
    case image_load: return behaviour_of_load(intrinsic, scope);
    case load_ubo:
    case load_push_constant:
    case load_kernel_input:
    case load_constant:
    case load_global_constant:
    case load_uniform:
    case load_constant_base_ptr:
    case load_global_base_ptr:
    case vulkan_resource_index:
    case vulkan_resource_reindex:
    case load_vulkan_descriptor:
    case get_ssbo_size:
    case get_ubo_size:
    case deref_buffer_array_length:
    case image_deref_size:
    case image_deref_levels:
    case image_deref_samples:
    case ballot_bitfield_extract:
    case ballot_bit_count_reduce:
    case ballot_find_lsb:
    case ballot_find_msb:
    case convert_alu_types: return Behaviour::follows_sources;
    case ballot:
    case vote_all:
    case vote_any:
    case vote_feq:
    case vote_ieq:
    case first_invocation:
    case last_invocation:
    case read_first_invocation:
    case read_invocation: return uniform_if(is_subgroup);
    case reduce: return uniform_if(is_subgroup && intrinsic.cluster_size() == 0);
    default: break;
  }
  return uniform_if(is_uniform(intrinsic.info().system_value, scope, stage));
}

Behaviour behaviour_of(const Instr& instr, Scope scope) {
  const Intrinsic* intrinsic = instr.as<Intrinsic>();
  if (!intrinsic) return Behaviour::follows_sources;
  return behaviour_of(*intrinsic, scope, instr.block()->function()->shader().stage());
}

/// Whether invocations may leave the function in it.
bool has_exit(const Block& block) {
  for (const Instr& instr : block.instrs()) {
    const Intrinsic* intrinsic = instr.as<Intrinsic>();
    if (!intrinsic) continue;
    if (intrinsic->op() == IntrinsicOp::terminate || intrinsic->op() == IntrinsicOp::terminate_if) {
      return true;
    }
  }
  return ends_in(block, JumpKind::return_) || ends_in(block, JumpKind::halt);
}

}  // namespace

Divergence::Divergence(const Function& function, Scope scope)
    : scope_(scope),
      graph_(function),
      values_(function.instr_count()),
      blocks_(function.block_count()),
      loops_(function.block_count()),
      nodes_(function.block_count()) {
  find_loops();
  for (const Instr& instr : function.instrs()) {
    if (instr.def() && behaviour_of(instr, scope) == Behaviour::divergent) mark(*instr.def());
  }
  while (!pending_.empty()) {
    const Src& use = *pending_.back();
    pending_.pop_back();
    mark_use(use);
  }
  find_divergent_blocks(&function != function.shader().entry_point());
}

void Divergence::find_loops() {
  for (const Block* block : graph_.blocks()) {
    const CfNode* parent = block->parent();
    if (!parent) continue;
    const Loop* loop = parent->as<Loop>();
    loops_[block->index()] = loop ? loop : loops_[parent->block_before()->index()];
  }
}

bool Divergence::contains(const Loop& loop, const Block& block) const {
  const uint32_t position = graph_.position(block);
  return position >= graph_.position(*loop.header()) &&
         position < graph_.position(*loop.block_after());
}

bool Divergence::is_divergent(const Src& use) const {
  const Def& value = *use.def();
  if (is_divergent(value)) return true;
  if (value.as<LoadConst>()) return false;
  const Block& place = use.user() ? *use.user()->block() : *use.use_block();
  for (const Loop* loop = loops_[value.block()->index()]; loop && !contains(*loop, place);
       loop = loops_[loop->block_before()->index()]) {
    if (state(*loop).has_divergent_break) return true;
  }
  return false;
}

void Divergence::mark(const Def& value) {
  if (values_[value.index()]) return;
  values_[value.index()] = true;
  for (const Src& use : value.uses()) pending_.push_back(&use);
}

void Divergence::mark_phis(const Block& block) {
  for (const Phi& phi : block.phis()) mark(*phi.def());
}

void Divergence::mark_use(const Src& use) {
  const Instr* user = use.user();
  if (!user) return mark_if(*use.user_if());
  if (user->def() && behaviour_of(*user, scope_) != Behaviour::uniform) mark(*user->def());
}

void Divergence::mark_if(const If& branch) {
  NodeState& known = state(branch);
  if (known.is_split) return;
  known.is_split = true;
  if (graph_.predecessors(*branch.block_after()).size() > 1) mark_phis(*branch.block_after());
  if (known.is_scanned) return;
  known.is_scanned = true;

  // The jumps in an inner loop do not leave the if.
  for (const Block* block = branch.then_list().first_block(); block != branch.block_after();) {
    mark_jump(*block);
    const CfNode* inner = block->next();
    const bool skips = inner && (inner->as<Loop>() || state(*inner).is_scanned);
    if (inner && !skips) state(*inner).is_scanned = true;
    block = skips ? inner->block_after() : block->next_block();
  }
}

void Divergence::mark_jump(const Block& block) {
  const Loop* loop = loops_[block.index()];
  if (ends_in(block, JumpKind::break_)) mark_break(*loop);
  if (!ends_in(block, JumpKind::continue_) || state(*loop).has_divergent_continue) return;
  state(*loop).has_divergent_continue = true;
  mark_phis(*loop->continue_target());
  // Those that have continued miss a later break.
  mark_break(*loop);
}

void Divergence::mark_break(const Loop& loop) {
  if (state(loop).has_divergent_break) return;
  state(loop).has_divergent_break = true;
  mark_phis(*loop.block_after());
  for (const Block& block : blocks_in(loop)) {
    for (const Instr& instr : block.instrs()) {
      if (!instr.def() || instr.is<LoadConst>() || is_divergent(*instr.def())) continue;
      for (const Src& use : instr.def()->uses()) {
        if (!contains(loop, *use.use_block())) pending_.push_back(&use);
      }
    }
  }
}

void Divergence::find_divergent_blocks(bool starts_divergent) {
  const std::span<const Block* const> blocks = graph_.blocks();
  size_t first_after_exit = starts_divergent ? 0 : blocks.size();
  for (const Block* block : blocks) {
    const CfNode* parent = block->parent();
    const bool is_split = parent && (blocks_[parent->block_before()->index()] ||
                                     state(*parent).is_split || state(*parent).has_divergent_break);
    blocks_[block->index()] = is_split;
    if (first_after_exit < blocks.size() || !has_exit(*block)) continue;
    // A terminate_if splits the invocations by itself.
    if (!is_split && block->jump()) continue;
    const Block* first = block;
    while (const Loop* loop = loops_[first->index()]) {
      first_after_exit = graph_.position(*loop->header());
      first = loop->block_before();
    }
    first_after_exit = std::min<size_t>(first_after_exit, graph_.position(*block));
  }
  for (const Block* block : blocks.subspan(first_after_exit)) blocks_[block->index()] = true;
}

}  // namespace nirvana
