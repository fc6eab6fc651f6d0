#include "body.h"

#include <ranges>

#include "enums.h"

namespace nirvana::mesa {
namespace {

constexpr Pair<Control, nir_selection_control> kSelectionControls[] = {
    {Control::none, nir_selection_control_none},
    {Control::expand, nir_selection_control_flatten},
    {Control::keep, nir_selection_control_dont_flatten},
};

constexpr Pair<Control, nir_loop_control> kLoopControls[] = {
    {Control::none, nir_loop_control_none},
    {Control::expand, nir_loop_control_unroll},
    {Control::keep, nir_loop_control_dont_unroll},
};

}  // namespace

BodyBuilder::BodyBuilder(const Declarations& declarations, const Function& function)
    : declarations_(declarations),
      options_(declarations.request.options),
      function_(function),
      b_(nir_builder_create(nir_function_impl_create(declarations.functions[function.index()]))),
      values_(function.instr_count()),
      blocks_(function.block_count()) {
  b_.cursor = nir_after_impl(b_.impl);
}

void BodyBuilder::build() {
  declarations_.variables.declare_locals(function_, *b_.impl);
  for (const Block& block : function_.blocks()) {
    nir_block* current = blocks_[block.index()] = nir_cursor_current_block(b_.cursor);
    for (const Instr& instr : block.instrs()) {
      nir_instr* last_before = options_.debug_info ? nir_block_last_instr(current) : nullptr;
      values_[instr.index()] = emit(instr);
      if (options_.debug_info) note_source_location(instr, last_before);
    }
    // At any other cursor, Mesa may give the block's place to a new one.
    b_.cursor = nir_after_block(current);
    follow_control_flow(block);
  }
  finish_phis();
  lower_component_derefs();
}

/// Moves the cursor to where the block after this one starts.
void BodyBuilder::follow_control_flow(const Block& block) {
  if (const CfNode* next = block.next()) {
    if (const If* branch = next->as<If>()) {
      nir_push_if(&b_, value(branch->condition().def()))->control =
          look_up(branch->control(), kSelectionControls);
      return;
    }
    const Loop* loop = next->as<Loop>();
    if (loop->has_continue_list()) refuse("a continue region");
    nir_push_loop(&b_)->control = look_up(loop->control(), kLoopControls);
  } else if (const CfNode* owner = block.parent()) {
    const If* branch = owner->as<If>();
    if (!branch) {
      nir_pop_loop(&b_, nullptr);
    } else if (block.list() == &branch->then_list()) {
      nir_push_else(&b_, nullptr);
    } else {
      nir_pop_if(&b_, nullptr);
    }
  }
}

void BodyBuilder::finish_phis() {
  for (const Phi* phi : phis_ | std::views::reverse) {
    nir_phi_instr* instr = nir_def_as_phi(value(phi->def()));
    for (const Src& from : phi->srcs()) {
      nir_phi_instr_add_src(instr, blocks_[from.predecessor()->index()], value(from.def()));
    }
    nir_instr_insert(nir_before_block(blocks_[phi->block()->index()]), &instr->instr);
  }
}

/// Mesa has derefs of a vector's component in some memory only, and of outputs in mesh shaders.
void BodyBuilder::lower_component_derefs() {
  unsigned allowed = nir_var_vec_indexable_modes;
  if (b_.shader->info.stage != MESA_SHADER_MESH) allowed &= ~nir_var_shader_out;
  const unsigned modes = modes_with_component_derefs_ & ~allowed;
  if (modes == 0) return;
  const unsigned every_access =
      nir_lower_direct_array_deref_of_vec_load | nir_lower_indirect_array_deref_of_vec_load |
      nir_lower_direct_array_deref_of_vec_store | nir_lower_indirect_array_deref_of_vec_store;
  nir_lower_array_deref_of_vec(b_.shader, static_cast<nir_variable_mode>(modes), nullptr,
                               static_cast<nir_lower_array_deref_of_vec_options>(every_access));
  nir_remove_dead_derefs(b_.shader);
}

/// Gives the instruction's place in the source to all that was emitted for it.
void BodyBuilder::note_source_location(const Instr& instr, nir_instr* last_before) {
  if (instr.source_location() == LocationId::none) return;
  const SourceLocation& location = function_.shader().source_location(instr.source_location());
  char* file = ralloc_strndup(b_.shader, location.file.data(), location.file.size());
  nir_instr* made = nir_block_last_instr(blocks_[instr.block()->index()]);
  for (; made != last_before; made = nir_instr_prev(made)) {
    nir_instr_debug_info* info = nir_instr_get_debug_info(made);
    info->filename = file;
    info->line = location.line;
    info->column = location.column;
  }
}

}  // namespace nirvana::mesa
