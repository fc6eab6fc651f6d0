#include <string>
#include <vector>

#include "nir/analysis/io_slots.h"
#include "nir/passes/variables/elements.h"
#include "nir/passes/variables/variable_uses.h"
#include "nir/scratch.h"
#include "nirvana/pass.h"
#include "nirvana/passes/inline.h"
#include "nirvana/passes/lower_io.h"

namespace nirvana {
namespace {

struct Shadow {
  Variable* original;
  Variable* temporary;
};

bool is_shared_by_invocations(const Variable& variable, Stage stage) {
  if (variable.mode() == Mode::shader_out) {
    return stage == Stage::tess_ctrl || stage == Stage::task || stage == Stage::mesh;
  }
  return (stage == Stage::tess_ctrl || stage == Stage::tess_eval) && is_arrayed(variable, stage);
}

bool needs_shadow(const Variable& variable, const VariableUses::Uses& uses) {
  if (uses.escapes || uses.is_outside_entry_point) return false;
  bool is_written = false;
  for (const auto* link = uses.derefs; link; link = link->next) {
    for (const Src& use : link->deref->def()->uses()) {
      const DerefUse kind = classify(use);
      if (kind == DerefUse::in_place) return false;
      is_written |= kind == DerefUse::write;
    }
  }
  // A copy would write an output that the shader only declares, such as the fragment's depth.
  return variable.mode() == Mode::shader_out ? is_written : uses.is_read;
}

Variable* make_shadow(Shader& shader, Variable& original, const VariableUses::Uses& uses) {
  const std::string name = original.name().empty() ? "" : std::string(original.name()) + ".copy";
  Variable* temporary =
      shader.add_variable(Mode::function_temp, original.type(), name, shader.entry_point());
  std::vector<Deref*> derefs;
  for (const auto* link = uses.derefs; link; link = link->next) derefs.push_back(link->deref);
  // The list has each deref before its parent.
  for (auto last = derefs.rbegin(); last != derefs.rend(); ++last) remake_deref(**last, temporary);
  return temporary;
}

void copy_variable(Builder& b, Variable* to, Variable* from) {
  Deref* target = b.deref_var(to);
  Deref* source = b.deref_var(from);
  lower_copy(*b.intrinsic(IntrinsicOp::copy_deref, {}, {target->def(), source->def()}));
}

void copy_outputs(Function& entry, const std::vector<Shadow>& outputs) {
  const bool emits_vertices = entry.shader().stage() == Stage::geometry;
  rewrite<Instr>(entry, [&](Builder& b, Instr& instr) -> Rewrite {
    const Intrinsic* intrinsic = instr.as<Intrinsic>();
    const bool is_emit = intrinsic && intrinsic->op() == IntrinsicOp::emit_vertex;
    const bool is_halt = instr.is<Jump>() && instr.as<Jump>()->jump_kind() == JumpKind::halt;
    if (emits_vertices ? !is_emit : !is_halt) return nullptr;
    for (const auto& [original, temporary] : outputs) {
      if (is_emit && original->data().stream != intrinsic->stream_id()) continue;
      b.set_cursor(Cursor::before(instr));
      copy_variable(b, original, temporary);
    }
    return Rewrite::changed();
  });
  if (emits_vertices || entry.body().last_block()->jump()) return;
  for (const auto& [original, temporary] : outputs) {
    Builder b(entry);
    copy_variable(b, original, temporary);
  }
}

}  // namespace

bool lower_io_to_temporaries(Shader& shader, const LowerIoToTemporariesOptions& options) {
  Function* entry = shader.entry_point();
  if (!entry || !entry->has_body()) return false;
  const bool has_inlined = inline_all(shader);
  const Mode modes = options.modes & kInterfaceModes;
  Scratch scratch;
  const VariableUses all_uses(shader, modes, scratch);
  ArenaVector<Variable*> variables(scratch);
  find_variables(shader, modes, variables, [&](const Variable& variable) {
    return !is_shared_by_invocations(variable, shader.stage()) &&
           needs_shadow(variable, all_uses.of(variable));
  });

  std::vector<Shadow> outputs;
  for (Variable* variable : variables) {
    Variable* temporary = make_shadow(shader, *variable, all_uses.of(*variable));
    if (variable->mode() == Mode::shader_out) {
      outputs.push_back({variable, temporary});
    } else {
      Builder b(Cursor::start_of(entry->body()));
      copy_variable(b, temporary, variable);
    }
  }
  if (!outputs.empty()) copy_outputs(*entry, outputs);
  return has_inlined || !variables.empty();
}

}  // namespace nirvana
