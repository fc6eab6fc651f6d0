// Control flow under masks. Lanes that do not take the next step wait at a label further down, and
// the label's step gathers them. When no lane is left, the batch skips to the nearest label at
// which some may be waiting. So lanes meet again as early as the structure allows.

#include <unordered_set>

#include "exec/batch.h"
#include "exec/compiler.h"
#include "exec/steps.h"

namespace nirvana::exec {
namespace {

/// Gives the active lanes their values of the phis at a label, beside the lanes that wait there.
void hand_over(Batch& batch, const Step& step, Label label) {
  const uint64_t kept = batch.waiting_at(label).chunks();
  for (uint32_t i = 0; i < step.result_count; ++i) {
    batch.kernels.merge(batch[step.operands[i]], batch.source(step, i), batch.active, kept);
  }
}

/// Sends the lanes whose condition is kSkips to the label.
template <bool kSkips>
void branch(Batch& batch, const Step& step, Label otherwise) {
  const Register condition = batch.source(step, 0);
  if (condition.is_uniform()) {
    if ((condition[0] != 0) == kSkips) batch.go_to(otherwise);
    return;
  }
  batch.kernels.split(batch.active, condition, kSkips, batch.waiting_at(otherwise));
  if (batch.active.empty()) batch.go_to(otherwise);
}

void wait(Batch& batch, const Step& step, Label label) {
  hand_over(batch, step, label);
  batch.waiting_at(label).take(batch.active);
  batch.go_to(step.resume);
}

void gather(Batch& batch, const Step& step, Label label) {
  batch.active.take(batch.waiting_at(label));
  if (batch.active.empty()) batch.go_to(step.resume);
}

/// The sources die here, so the header's phis can take their storage instead of a copy.
void repeat(Batch& batch, const Step& step, Label header) {
  for (uint32_t i = 0; i < step.result_count; ++i) {
    std::swap(batch[step.operands[i]], batch[step.operands[step.result_count + i]]);
  }
  batch.go_to(header);
}

class BodyCompiler {
 public:
  explicit BodyCompiler(Compiler& compiler) : compiler_(compiler) {}

  void compile(const Function& function) {
    const Label end = compiler_.make_label();
    return_ = {compiler_.make_label()};
    set_resume(return_.label);
    for (const Block& block : function.blocks()) {
      for (const Instr& instr : block.instrs()) compiler_.compile(instr);
      if (const Jump* jump = block.jump()) compile_jump(*jump);
      follow(block);
    }
    meet(return_, end);
    compiler_.place(end);
  }

 private:
  struct Target {
    Label label{};
    bool is_awaited = false;
  };
  struct OpenIf {
    Label outer_resume{};
    Target merge;
    Target otherwise;
  };
  struct OpenLoop {
    const Loop* loop = nullptr;
    Label outer_resume{};
    Target exit;
    Target next_trip;
    Label header{};
    /// Without a continue region: the header's next values, as lanes that continue hand them over.
    Regs carried;
  };

  template <auto kAction>
  uint32_t emit(Label label, Regs results = {}, Regs sources = {}) {
    return compiler_.emit(std::move(results), std::move(sources),
                          [label](Batch& batch, const Step& step) { kAction(batch, step, label); });
  }

  void set_resume(Label label) { compiler_.set_resume(resume_ = label); }

  /// Places a target. From here on, a batch with no lanes skips to `outer`.
  void meet(const Target& target, Label outer) {
    set_resume(outer);
    if (target.is_awaited) {
      compiler_.place(target.label);
      emit<gather>(target.label);
    } else {
      compiler_.alias(target.label, outer);
    }
  }

  Regs phis_of(const Block& block) {
    Regs regs;
    for (const Phi& phi : block.phis()) append(regs, compiler_.define(phi.def()));
    return regs;
  }

  Regs incoming(const Block& block, const Block& predecessor) {
    Regs regs;
    for (const Phi& phi : block.phis()) {
      const Src* source = phi.src_from(&predecessor);
      append(regs, source ? compiler_.words(source->def())
                          : Regs(words_for(phi.def()->shape()), compiler_.constant(0)));
    }
    return regs;
  }

  uint32_t jump_to(Target& target, Regs phis = {}, Regs values = {}) {
    target.is_awaited = true;
    return emit<wait>(target.label, std::move(phis), std::move(values));
  }

  /// The edge from the end of a block to the label that comes next.
  void fall_into(const Target& target, Regs phis, const Block& to, const Block& from) {
    if (from.jump() || phis.empty()) return;
    emit<hand_over>(target.label, std::move(phis), incoming(to, from));
  }

  Regs continue_phis(OpenLoop& open) {
    Regs phis = phis_of(*open.loop->continue_target());
    if (open.loop->has_continue_list()) return phis;
    if (open.carried.empty()) open.carried = compiler_.make_registers(phis.size());
    return open.carried;
  }

  void compile_jump(const Jump& jump) {
    const Block& from = *jump.block();
    if (jump.jump_kind() == JumpKind::break_) {
      const Block& to = *loops_.back().loop->block_after();
      compiler_.add_exit(jump_to(loops_.back().exit, phis_of(to), incoming(to, from)));
    } else if (jump.jump_kind() == JumpKind::continue_) {
      OpenLoop& open = loops_.back();
      Regs phis = continue_phis(open);
      jump_to(open.next_trip, std::move(phis), incoming(*open.loop->continue_target(), from));
    } else if (jump.jump_kind() == JumpKind::return_) {
      jump_to(return_);
    } else {
      compiler_.emit({}, {}, [](Batch& batch, const Step& step) {
        batch.active.clear();
        batch.go_to(step.resume);
      });
    }
  }

  /// Emits what lies between a block and the next one in the text.
  void follow(const Block& block) {
    const CfNode* node = block.next() ? block.next() : block.parent();
    if (!node) return;
    if (const If* choice = node->as<If>()) {
      if (block.next()) return begin_if(*choice);
      return block.list() == &choice->then_list() ? end_then(*choice) : end_if(*choice);
    }
    const Loop& loop = *node->as<Loop>();
    if (block.next()) return begin_loop(loop);
    if (block.list() == &loop.body()) end_body(loops_.back());
    if (block.list() != &loop.body() || !loop.has_continue_list()) end_loop(block);
  }

  /// Whether lanes that take this arm can go straight to the block after the if.
  static bool is_idle(const If& choice, const CfList& arm) {
    return arm.is_one_block() && arm.first_block()->empty() && choice.block_after()->phis().empty();
  }
  static bool has_two_arms(const If& choice) {
    return !is_idle(choice, choice.then_list()) && !is_idle(choice, choice.else_list());
  }

  void begin_if(const If& choice) {
    OpenIf& open = ifs_.emplace_back(OpenIf{resume_, {compiler_.make_label()}});
    Target& skipped = has_two_arms(choice) ? open.otherwise = {compiler_.make_label()} : open.merge;
    skipped.is_awaited = true;
    const Regs condition = compiler_.words(choice.condition().def());
    if (is_idle(choice, choice.then_list())) {
      emit<branch<true>>(skipped.label, {}, condition);
    } else {
      emit<branch<false>>(skipped.label, {}, condition);
    }
    set_resume(skipped.label);
  }

  void end_then(const If& choice) {
    if (!has_two_arms(choice)) return;
    OpenIf& open = ifs_.back();
    const Block& from = *choice.then_list().last_block();
    const Block& to = *choice.block_after();
    if (!from.jump()) jump_to(open.merge, phis_of(to), incoming(to, from));
    meet(open.otherwise, open.merge.label);
  }

  void end_if(const If& choice) {
    const Block& to = *choice.block_after();
    fall_into(ifs_.back().merge, phis_of(to), to, *choice.else_list().last_block());
    meet(ifs_.back().merge, ifs_.back().outer_resume);
    ifs_.pop_back();
  }

  void begin_loop(const Loop& loop) {
    emit_copy(compiler_, phis_of(*loop.header()), incoming(*loop.header(), *loop.block_before()));
    const OpenLoop& open = loops_.emplace_back(OpenLoop{&loop,
                                                        resume_,
                                                        {compiler_.make_label()},
                                                        {compiler_.make_label()},
                                                        compiler_.make_label()});
    compiler_.begin_loop();
    compiler_.place(open.header);
    set_resume(open.next_trip.label);
  }

  void end_body(OpenLoop& open) {
    if (open.loop->has_continue_list() || open.next_trip.is_awaited) {
      fall_into(open.next_trip, continue_phis(open), *open.loop->continue_target(),
                *open.loop->body().last_block());
    }
    meet(open.next_trip, open.exit.label);
  }

  void end_loop(const Block& last) {
    const OpenLoop& open = loops_.back();
    const Regs phis = phis_of(*open.loop->header());
    Regs values = open.carried.empty() ? incoming(*open.loop->header(), last) : open.carried;
    // A value can give its storage away once, and only if the next trip makes it anew.
    std::unordered_set<Reg> taken(phis.begin(), phis.end());
    for (Reg& value : values) {
      if (compiler_.is_of_current_loop(value) && taken.insert(value).second) continue;
      const Reg copy = compiler_.make_register();
      emit_copy(compiler_, {copy}, {std::exchange(value, copy)});
    }
    emit<repeat>(open.header, phis, values);
    compiler_.end_loop();
    meet(open.exit, open.outer_resume);
    loops_.pop_back();
  }

  Compiler& compiler_;
  Target return_;
  Label resume_{};
  std::vector<OpenIf> ifs_;
  std::vector<OpenLoop> loops_;
};

}  // namespace

void compile_body(Compiler& compiler, const Function& function) {
  BodyCompiler(compiler).compile(function);
}

void emit_copy(Compiler& compiler, Regs results, Regs sources) {
  if (results.empty()) return;
  compiler.emit(std::move(results), std::move(sources), [](Batch& batch, const Step& step) {
    for (uint32_t i = 0; i < step.result_count; ++i) {
      batch.kernels.copy(batch[step.operands[i]], batch.source(step, i), batch.active);
    }
  });
}

}  // namespace nirvana::exec
