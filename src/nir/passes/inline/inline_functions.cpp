// Works from the callers down, so each instruction of the result is placed once, however deep the
// calls go. The number of copies of each body is known beforehand, and the last one is the body
// itself, moved.
#include <algorithm>

#include "nir/clone.h"
#include "nir/passes/bookmark.h"
#include "nir/passes/inline/call_graph.h"
#include "nir/passes/inline/inline.h"
#include "nir/passes/optimize/rules.h"
#include "nir/passes/variables/variables.h"
#include "nir/scratch.h"
#include "nirvana/pass.h"
#include "util/error.h"

namespace nirvana {
namespace {

class Inliner {
 public:
  Inliner(Shader& shader, const CallGraph& graph)
      : shader_(shader), graph_(graph), plans_(scratch_.array<Plan>(shader.function_count())) {}

  bool run() {
    order_callers_first();
    count_copies();
    bool progress = false;
    for (const Function* function : order_) {
      if (!plan(*function).stays) continue;
      for (Call* call : graph_.calls_in(*function)) add_call(*call);
      progress |= !calls_.empty();
      while (!calls_.empty()) expand(*calls_.pop_back());
    }
    for (Function* function : order_) {
      if (!plan(*function).stays) shader_.remove_function(*function);
    }
    return progress;
  }

 private:
  struct Plan {
    uint32_t unordered_calls = 0;
    /// How often the body is still needed, its own function's need included.
    uint64_t copies = 0;
    bool stays = false;
  };

  Plan& plan(const Function& function) { return plans_[function.index()]; }

  void order_callers_first() {
    for (const Call* call : graph_.all_calls()) {
      ++plan(*call->callee()).unordered_calls;
      plan(*call->callee()).stays |= !call->is_plain();
    }
    for (Function& function : shader_.functions()) {
      const bool is_called = plan(function).unordered_calls != 0;
      if (!is_called) order_.push_back(&function);
      plan(function).stays |= !is_called || !function.has_body() || function.is_exported() ||
                              &function == shader_.entry_point();
    }
    for (size_t i = 0; i < order_.size(); ++i) {
      for (Call* call : graph_.calls_in(*order_[i])) {
        if (--plan(*call->callee()).unordered_calls == 0) order_.push_back(call->callee());
      }
    }
    for (const Function& function : shader_.functions()) {
      if (plan(function).unordered_calls == 0) continue;
      fail(ErrorKind::invalid, "the calls that lead to the function '{}' are recursive",
           function.name());
    }
  }

  void count_copies() {
    uint64_t growth = 0;
    for (const Function* function : order_) {
      if (!function->has_body()) continue;
      const uint64_t copies = plan(*function).copies += plan(*function).stays ? 1 : 0;
      uint64_t size = uint64_t{function->instr_count()} + function->block_count();
      for ([[maybe_unused]] const Variable& local : function->locals()) ++size;
      growth += std::min(copies - 1, kInliningLimit + 1) * size;
      if (growth > kInliningLimit) {
        fail(ErrorKind::limit, "inlining would add over {} instructions", kInliningLimit);
      }
      for (const Call* call : graph_.calls_in(*function)) {
        if (call->is_plain()) plan(*call->callee()).copies += copies;
      }
    }
  }

  void add_call(Call& call) {
    if (call.is_plain() && call.callee()->has_body()) calls_.push_back(&call);
  }

  void expand(Call& call) {
    Function& callee = *call.callee();
    const Bookmark start(Cursor::before(call));
    Builder b(Cursor::before(call));
    // A halt at the body's end must end a list, and would take the caller's code with it.
    if (callee.body().last_block()->jump()) b.push_if(b.imm_bool(true));
    if (--plan(callee).copies == 0) {
      move_body(callee, b);
    } else {
      clone_body(callee, b);
    }
    bind_parameters(start.cursor(), call);
    call.remove();
  }

  void move_body(Function& callee, const Builder& to) {
    for (Variable& local : callee.locals()) {
      shader_.move_variable(local, Mode::function_temp, &to.function());
    }
    move_range(Cursor::start_of(callee.body()), Cursor::end_of(callee.body()), to.cursor());
  }

  void clone_body(Function& callee, Builder& to) {
    cloner_.reset();
    for (const Variable& local : callee.locals()) {
      Variable* copy = to.function().add_local(local.type(), local.name());
      copy->data() = local.data();
      cloner_.map(local, copy);
    }
    cloner_.clone(Cursor::start_of(callee.body()), Cursor::end_of(callee.body()), to);
  }

  /// Walks the code that was put before the call, and also notes the calls in it.
  void bind_parameters(Cursor at, Call& call) {
    while (at.next() != &call) {
      Instr* instr = at.next();
      at = instr ? Cursor::after(*instr) : Cursor::start_of(*at.block()->next_block());
      if (!instr) continue;
      if (instr->is<Call>()) add_call(*instr->as<Call>());
      Intrinsic* load = instr->as<Intrinsic>();
      if (load && load->op() == IntrinsicOp::load_param) {
        instr->replace_with(call.src(load->param_idx()));
      } else if (Deref* deref = instr->as<Deref>(); deref && !deref->variable()) {
        Builder b(Cursor::before(*deref));
        b.set_source_location(deref->source_location());
        simplify_deref(b, *deref).apply(*deref);
      }
    }
  }

  Shader& shader_;
  Scratch scratch_;
  const CallGraph& graph_;
  std::span<Plan> plans_;
  ArenaVector<Function*> order_{scratch_};
  ArenaVector<Call*> calls_{scratch_};
  Cloner cloner_;
};

}  // namespace

bool inline_functions(Shader& shader) {
  bool progress = lower_variable_initializers(shader, {.modes = Mode::function_temp});
  progress |= for_each_body(shader, lower_returns);
  Scratch scratch;
  return inline_calls(shader, CallGraph(shader, scratch)) || progress;
}

bool inline_calls(Shader& shader, const CallGraph& graph) {
  return !graph.all_calls().empty() && Inliner(shader, graph).run();
}

}  // namespace nirvana
