// A function that is called from one place is moved there, working from the callers down, so its
// instructions are placed once however deep the calls go. A function that is called from several
// places is finished first: its own calls are inlined, and it may be simplified. It is then copied
// to each call but the last, to which it is moved.
#include <algorithm>

#include "nir/clone.h"
#include "nir/nesting_limit.h"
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

/// In a library that is too large to inline whole, only functions up to this size are copied.
constexpr uint64_t kLargestSmallFunction = 32;

/// An upper bound of what a copy of the body adds to its caller.
uint64_t size_of_body(const Function& function) {
  uint64_t size = uint64_t{function.instr_count()} + function.block_count();
  for ([[maybe_unused]] const Variable& local : function.locals()) ++size;
  return size;
}

[[noreturn]] void refuse_growth() {
  fail(ErrorKind::limit, "inlining would add over {} instructions", kInliningLimit);
}

class Inliner {
 public:
  Inliner(Shader& shader, const CallGraph& graph, CalleeSimplifier simplify_callee)
      : shader_(shader),
        graph_(graph),
        simplify_callee_(simplify_callee),
        plans_(scratch_.array<Plan>(shader.function_count())) {}

  bool run() {
    count_calls();
    order_callers_first();
    if (!fits_as_it_is()) {
      // Simplified callees may still fit, which shows only as they are copied.
      if (shader_.entry_point() && !simplify_callee_) refuse_growth();
      keeps_large_functions_ = !shader_.entry_point();
    }
    for (size_t i = order_.size(); i-- != 0;) {
      if (!plan(*order_[i]).is_moved_as_it_is()) finish(*order_[i]);
    }
    for (Function* function : order_) {
      if (!plan(*function).stays) shader_.remove_function(*function);
    }
    return progress_;
  }

 private:
  struct Plan {
    /// The calls of it that are still to be inlined.
    uint32_t call_count = 0;
    /// The calls of it from functions that are not yet in order_.
    uint32_t unordered_calls = 0;
    /// How often its code would be in the result, if nothing were simplified. It saturates.
    uint64_t copy_count = 0;
    /// The size of the body, once it is finished.
    uint64_t size = 0;
    /// Whether the function remains in the shader.
    bool stays = false;
    bool is_finished = false;
    bool is_never_copied = false;

    bool is_moved_as_it_is() const { return call_count == 1 && !stays && !is_finished; }
  };

  Plan& plan(const Function& function) { return plans_[function.index()]; }

  void count_calls() {
    for (const Call* call : graph_.all_calls()) {
      Plan& callee = plan(*call->callee());
      ++callee.unordered_calls;
      callee.call_count += call->is_plain() ? 1 : 0;
      callee.stays |= !call->is_plain();
    }
    for (const Function& function : shader_.functions()) {
      plan(function).stays |= plan(function).unordered_calls == 0 || !function.has_body() ||
                              function.is_exported() || &function == shader_.entry_point();
    }
  }

  /// A topological sort. What it leaves over is on a cycle of calls, or is called from one.
  void order_callers_first() {
    for (Function& function : shader_.functions()) {
      if (plan(function).unordered_calls == 0) order_.push_back(&function);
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

  /// Counts the copies on the call graph alone, and returns whether they are within the limit.
  bool fits_as_it_is() {
    uint64_t growth = 0;
    for (const Function* function : order_) {
      if (!function->has_body()) continue;
      Plan& own = plan(*function);
      own.copy_count = std::min(own.copy_count + (own.stays ? 1 : 0), kInliningLimit + 2);
      if (growth <= kInliningLimit && own.copy_count > 1)
        growth += (own.copy_count - 1) * size_of_body(*function);
      for (const Call* call : graph_.calls_in(*function)) {
        if (call->is_plain()) plan(*call->callee()).copy_count += own.copy_count;
      }
    }
    return growth <= kInliningLimit;
  }

  /// Inlines the function's calls. Each callee must be finished, or be called from here alone.
  void finish(Function& function) {
    if (!function.has_body()) return;
    add_calls_of(function);
    while (!pending_calls_.empty()) inline_call(*pending_calls_.pop_back());

    Plan& own = plan(function);
    own.is_finished = true;
    if (own.call_count == 0) return;
    if (simplify_callee_) {
      simplify_callee_(function, own.copy_count);
      function.renumber();
    }
    own.size = size_of_body(function);
    own.is_never_copied = keeps_large_functions_ && own.size > kLargestSmallFunction;
    own.stays |= own.is_never_copied;
  }

  void add_calls_of(const Function& caller) {
    for (Call* call : graph_.calls_in(caller)) {
      const Function& callee = *call->callee();
      if (call->is_plain() && callee.has_body() && !plan(callee).is_never_copied)
        pending_calls_.push_back(call);
    }
  }

  void inline_call(Call& call) {
    Function& callee = *call.callee();
    Plan& own = plan(callee);
    if (!own.is_finished) add_calls_of(callee);
    const Bookmark start(Cursor::before(call));
    Builder b(Cursor::before(call));
    // A halt at the body's end must end a list, and would take the caller's code with it.
    if (callee.body().last_block()->jump()) b.push_if(b.imm_bool(true));
    if (--own.call_count == 0 && !own.stays) {
      move_body(callee, b);
    } else {
      growth_ += own.size;
      if (growth_ > kInliningLimit) refuse_growth();
      copy_body(callee, b);
    }
    if (!call.srcs().empty()) bind_parameters(start.cursor(), call);
    call.remove();
    progress_ = true;
  }

  void move_body(Function& callee, const Builder& to) {
    for (Variable& local : callee.locals()) {
      shader_.move_variable(local, Mode::function_temp, &to.function());
    }
    move_range(Cursor::start_of(callee.body()), Cursor::end_of(callee.body()), to.cursor());
  }

  void copy_body(Function& callee, Builder& to) {
    cloner_.reset();
    for (const Variable& local : callee.locals()) {
      Variable* copy = to.function().add_local(local.type(), local.name());
      copy->data() = local.data();
      cloner_.map(local, copy);
    }
    cloner_.clone(Cursor::start_of(callee.body()), Cursor::end_of(callee.body()), to);
  }

  /// Gives the code that was put before the call its arguments. A pointer parameter is a cast of
  /// its argument, which can be folded now that the argument is known.
  static void bind_parameters(Cursor at, Call& call) {
    while (at.next() != &call) {
      Instr* instr = at.next();
      at = instr ? Cursor::after(*instr) : Cursor::start_of(*at.block()->next_block());
      if (!instr) continue;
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
  CalleeSimplifier simplify_callee_;
  std::span<Plan> plans_;
  ArenaVector<Function*> order_{scratch_};
  ArenaVector<Call*> pending_calls_{scratch_};
  Cloner cloner_;
  uint64_t growth_ = 0;
  bool keeps_large_functions_ = false;
  bool progress_ = false;
};

}  // namespace

bool inline_functions(Shader& shader) {
  bool progress = lower_variable_initializers(shader, {.modes = Mode::function_temp});
  progress |= for_each_body(shader, lower_returns);
  Scratch scratch;
  return inline_calls(shader, CallGraph(shader, scratch)) || progress;
}

bool inline_calls(Shader& shader, const CallGraph& graph, CalleeSimplifier simplify_callee) {
  if (graph.all_calls().empty() || !Inliner(shader, graph, simplify_callee).run()) return false;
  check_stored_nesting(shader);
  return true;
}

}  // namespace nirvana
