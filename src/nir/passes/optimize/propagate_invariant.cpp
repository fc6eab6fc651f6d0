// An output that is decorated Invariant must get the same value in any two shaders that compute it
// by the same expressions from the same inputs (GLSL 4.60, section 4.8.1). A rule that changes a
// result may apply in one shader and not in another, because of the code around it. So this pass
// makes exact all that such an output depends on, and only exact rules then apply to that.
//
// A value depends on its sources, on the writes that a load may read, on the conditions under
// which it is computed, and in a function on the calls.
#include <algorithm>
#include <vector>

#include "nir/jumps.h"
#include "nir/passes/optimize/rules.h"

namespace nirvana {
namespace {

bool is_invariant_output(const Variable& variable) {
  return variable.mode() == Mode::shader_out &&
         (variable.data().invariant ||
          std::ranges::any_of(variable.members(), &VariableData::invariant));
}

/// Whether the deref may lead to an invariant part of such an output.
bool reaches_invariant_part(const Deref& deref, const Variable& output) {
  const Deref* member = nullptr;
  for (const Deref* step = &deref; step; step = step->parent()) {
    if (step->deref_kind() == DerefKind::struct_) member = step;
  }
  return output.data().invariant || !member || output.members()[member->member()].invariant;
}

MathFlags made_exact(MathFlags flags) {
  return (flags | MathFlags::exact) & ~MathFlags::relaxed_precision;
}

bool has_float_port(const OpInfo& info) {
  return info.bfloat || unsized(info.output.type) == AluType::float_ ||
         unsized(info.inputs[0].type) == AluType::float_;
}

class InvariantSlice {
 public:
  explicit InvariantSlice(Shader& shader)
      : functions_(shader.function_count()), writes_(shader.variable_count()) {
    for (Function& function : shader.functions()) {
      FunctionState& state = functions_[function.index()];
      state.has_instr.resize(function.instr_count());
      state.has_node.resize(function.block_count());
      for (Instr& instr : function.instrs()) note(instr, state);
    }
  }

  bool run() {
    while (!open_instrs_.empty() || !open_nodes_.empty()) {
      if (open_instrs_.empty()) {
        follow(*take_last(open_nodes_));
      } else {
        follow(*take_last(open_instrs_));
      }
    }
    return progress_;
  }

 private:
  struct FunctionState {
    std::vector<bool> has_instr;
    /// An if or a loop is known by the block before it.
    std::vector<bool> has_node;
    /// Its calls and its returns, until anything in it joins the slice.
    std::vector<Instr*> entries_and_exits;
  };

  struct WriteToModes {
    Instr* instr;
    Mode modes;
  };

  template <typename T>
  static T* take_last(std::vector<T*>& list) {
    T* last = list.back();
    list.pop_back();
    return last;
  }

  /// Calls `visit(const Deref*, Mode)` for the memory that an intrinsic reads, or writes.
  template <typename Visit>
  static void for_each_place(const Intrinsic& intrinsic, bool written, Visit visit) {
    const IntrinsicInfo& info = intrinsic.info();
    for (unsigned i = 0; i < info.sources.size(); ++i) {
      const IntrinsicInfo::Source& source = info.sources[i];
      if (source.is_deref && (written ? source.is_written : source.is_read)) {
        visit(intrinsic.deref(i), intrinsic.deref(i)->modes());
      }
    }
    const IntrinsicKind kind = written ? IntrinsicKind::store : IntrinsicKind::load;
    if (info.modes != Mode::none && (info.kind == kind || info.kind == IntrinsicKind::atomic)) {
      visit(nullptr, info.modes);
    }
  }

  void note(Instr& instr, FunctionState& state) {
    if (const Call* call = instr.as<Call>()) {
      functions_[call->callee()->index()].entries_and_exits.push_back(&instr);
    } else if (const Jump* jump = instr.as<Jump>();
               jump && jump->jump_kind() == JumpKind::return_) {
      state.entries_and_exits.push_back(&instr);
    } else if (const Intrinsic* intrinsic = instr.as<Intrinsic>()) {
      for_each_place(*intrinsic, true, [&](const Deref* to, Mode modes) {
        const Variable* variable = to ? to->root_variable() : nullptr;
        if (variable) {
          writes_[variable->index()].push_back(&instr);
          traced_writes_.push_back({&instr, modes});
          if (is_invariant_output(*variable) && reaches_invariant_part(*to, *variable)) add(instr);
        } else {
          untraced_writes_.push_back({&instr, modes});
          if (to && has(modes, Mode::shader_out)) add(instr);
        }
      });
    }
  }

  void add(Instr& instr) {
    auto known = functions_[instr.block()->function()->index()].has_instr[instr.index()];
    if (!known) open_instrs_.push_back(&instr);
    known = true;
  }

  void add(CfNode* node) {
    if (!node) return;
    auto known = functions_[node->function()->index()].has_node[node->block_before()->index()];
    if (!known) open_nodes_.push_back(node);
    known = true;
  }

  void add_all(std::vector<Instr*>& instrs) {
    for (Instr* instr : instrs) add(*instr);
    instrs.clear();
  }

  /// `done` holds the modes whose writes have been added before.
  void add_writes(const std::vector<WriteToModes>& writes, Mode modes, Mode& done) {
    if (has_only(modes, done)) return;
    done |= modes;
    for (const WriteToModes& write : writes) {
      if (has(write.modes, modes)) add(*write.instr);
    }
  }

  void add_writes_to(const Deref* place, Mode modes) {
    add_writes(untraced_writes_, modes, untraced_modes_done_);
    if (const Variable* variable = place ? place->root_variable() : nullptr) {
      add_all(writes_[variable->index()]);
    } else {
      add_writes(traced_writes_, modes, traced_modes_done_);
    }
  }

  void follow(Instr& instr) {
    for (Src& source : instr.srcs()) add(*source.def()->instr());
    Block& block = *instr.block();
    add(instr.is<Phi>() && block.prev() ? block.prev() : block.parent());
    add_all(functions_[block.function()->index()].entries_and_exits);

    if (Alu* alu = instr.as<Alu>()) {
      const MathFlags flags = has_float_port(alu->info())
                                  ? made_exact(alu->math_flags())
                                  : alu->math_flags() & ~MathFlags::relaxed_precision;
      progress_ |= flags != alu->math_flags();
      alu->set_math_flags(flags);
    } else if (Intrinsic* intrinsic = instr.as<Intrinsic>()) {
      for_each_place(*intrinsic, false,
                     [&](const Deref* from, Mode modes) { add_writes_to(from, modes); });
      if (!intrinsic->has_index(Index::math_flags)) return;
      progress_ |= intrinsic->math_flags() != made_exact(intrinsic->math_flags());
      intrinsic->set_math_flags(made_exact(intrinsic->math_flags()));
    }
  }

  void follow(CfNode& node) {
    add(node.parent());
    if (If* branch = node.as<If>()) return add(*branch->condition().def()->instr());
    Loop& loop = *node.as<Loop>();
    const auto add_jump = [&](Block& block) {
      if (block.jump()) add(block.parent());
    };
    for_each_block_outside_loops(loop.body(), add_jump);
    if (loop.has_continue_list()) for_each_block_outside_loops(loop.continue_list(), add_jump);
  }

  std::vector<FunctionState> functions_;
  /// By variable, until a read of it joins the slice.
  std::vector<std::vector<Instr*>> writes_;
  std::vector<WriteToModes> traced_writes_;
  std::vector<WriteToModes> untraced_writes_;
  Mode traced_modes_done_ = Mode::none;
  Mode untraced_modes_done_ = Mode::none;
  /// In the slice, and not yet followed.
  std::vector<Instr*> open_instrs_;
  std::vector<CfNode*> open_nodes_;
  bool progress_ = false;
};

}  // namespace

bool has_invariant_output(const Shader& shader) {
  return std::ranges::any_of(shader.variables(), is_invariant_output);
}

bool propagate_invariant(Shader& shader) {
  return has_invariant_output(shader) && InvariantSlice(shader).run();
}

}  // namespace nirvana
