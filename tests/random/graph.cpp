#include "graph.h"

#include <algorithm>

namespace nirvana::random {
namespace {

using enum Node::Exit;
constexpr int kNone = Node::kNone;

void visit(const Graph& graph, int node, std::vector<bool>& seen, std::vector<int>& post_order) {
  if (seen[node]) return;
  seen[node] = true;
  for (const int next : graph.nodes[node].successors) visit(graph, next, seen, post_order);
  post_order.push_back(node);
}

/// The nodes that the entry reaches without passing `avoided`, in reverse post-order.
std::vector<int> reachable(const Graph& graph, int avoided = kNone) {
  std::vector<bool> seen(graph.nodes.size());
  if (avoided != kNone) seen[avoided] = true;
  std::vector<int> order;
  visit(graph, 0, seen, order);
  std::reverse(order.begin(), order.end());
  return order;
}

/// By the definition: a node dominates what cannot be reached without it. The nearest comes last.
void find_dominators(Graph& graph) {
  const std::vector<int> all = reachable(graph);
  graph.nodes[0].dominator = 0;
  for (const int candidate : all) {
    std::vector<bool> escapes(graph.nodes.size());
    escapes[candidate] = true;
    for (const int node : reachable(graph, candidate)) escapes[node] = true;
    for (const int node : all) {
      if (!escapes[node]) graph.nodes[node].dominator = candidate;
    }
  }
}

class StructuredBuilder {
 public:
  StructuredBuilder(Dice& dice, int constructs) : dice_(dice), constructs_(constructs) {}

  Graph build() {
    begin(add());
    while (constructs_ > 0 && current_ != kNone) construct({});
    end(leave, {});
    find_dominators(graph_);
    return std::move(graph_);
  }

 private:
  /// Where control may go from the construct being built.
  struct Scope {
    int if_merge = kNone;
    int switch_merge = kNone;
    int loop_merge = kNone;
    int continue_target = kNone;
    bool in_continue = false;
  };

  int add() {
    graph_.nodes.emplace_back();
    is_reached_.push_back(graph_.nodes.size() == 1);
    return static_cast<int>(graph_.nodes.size()) - 1;
  }

  Node& current() { return graph_.nodes[current_]; }

  void begin(int node) {
    graph_.order.push_back(node);
    current_ = is_reached_[node] ? node : kNone;
  }

  void end(Node::Exit exit, const std::vector<int>& successors) {
    if (current_ == kNone) return;
    current().exit = exit;
    current().successors = successors;
    for (const int successor : successors) is_reached_[successor] = true;
    current_ = kNone;
  }

  void end_conditional(int first, int second) {
    if (dice_.percent(50)) std::swap(first, second);
    end(conditional, {first, second});
  }

  int pick_exit(std::vector<int> targets) {
    std::erase(targets, kNone);
    return targets.empty() ? kNone : dice_.pick(targets);
  }

  /// Some constructs, and then a branch to `next` or, by that chance, a way out.
  void region(const Scope& scope, int next, uint32_t jump_chance) {
    while (constructs_ > 0 && current_ != kNone && dice_.percent(50)) construct(scope);
    // A jump can leave a merge block unreachable, which a continue construct may not hold.
    if (!scope.in_continue && dice_.percent(jump_chance)) {
      const int target = pick_exit({scope.switch_merge, scope.loop_merge, scope.continue_target});
      if (dice_.percent(target == kNone ? 40 : 20)) end(leave, {});
      if (target != kNone) end(branch, {target});
    }
    end(branch, {next});
  }

  void construct(const Scope& scope) {
    --constructs_;
    const uint32_t roll = dice_.below(100);
    if (roll < 35) return selection(scope);
    if (roll < 65) return loop(scope);
    if (roll < 80) return multiway_selection(scope);
    side_exit(scope);
  }

  /// A conditional branch with no merge of its own.
  void side_exit(const Scope& scope) {
    const int target =
        pick_exit({scope.if_merge, scope.switch_merge, scope.loop_merge, scope.continue_target});
    const int next = add();
    if (target != kNone) end_conditional(target, next);
    end(branch, {next});
    begin(next);
  }

  void selection(Scope scope) {
    const int merge = scope.if_merge = add();
    const int first = add();
    const int second = dice_.percent(50) ? add() : merge;
    current().merge = merge;
    end_conditional(first, second);
    begin(first);
    region(scope, merge, 45);
    if (second != merge) {
      begin(second);
      region(scope, merge, 10);
    }
    begin(merge);
  }

  void multiway_selection(Scope scope) {
    const int merge = scope.switch_merge = add();
    scope.if_merge = kNone;
    std::vector<int> cases(dice_.between(1, 4));
    for (int& target : cases) target = add();
    std::vector<int> targets = {dice_.percent(70) ? dice_.pick(cases) : merge};
    for (const int target : cases) {
      const bool is_only_default = target == targets[0] && dice_.percent(70);
      targets.insert(targets.end(), is_only_default ? 0 : dice_.pick({1, 1, 2}), target);
    }
    if (dice_.percent(20)) targets.push_back(merge);
    current().merge = merge;
    end(multiway, targets);
    for (size_t i = 0; i < cases.size(); ++i) {
      begin(cases[i]);
      const bool falls_through = i + 1 < cases.size() && dice_.percent(45);
      region(scope, falls_through ? cases[i + 1] : merge, 20);
    }
    begin(merge);
  }

  void end_counted(int header, int next, int merge) {
    current().counted_loop = header;
    end(counted, {next, merge});
  }

  void loop(const Scope& outer) {
    enum class Test { in_header, in_body, at_back_edge };
    const Test test = dice_.pick({Test::in_header, Test::in_body, Test::at_back_edge});
    const int header = add();
    const int merge = add();
    end(branch, {header});
    begin(header);
    current().merge = merge;
    current().continue_target = header;
    if (test != Test::at_back_edge || dice_.percent(75)) {
      const int continue_target = add_continue_target(header);
      current().continue_target = continue_target;
      const int first = add();
      if (test == Test::in_header) end_counted(header, first, merge);
      end(branch, {first});
      begin(first);
      if (test == Test::in_body) {
        const int second = add();
        end_counted(header, second, merge);
        begin(second);
      }
      region({.loop_merge = merge,
              .continue_target = continue_target,
              .in_continue = outer.in_continue},
             continue_target, 8);
      begin(continue_target);
    }
    while (constructs_ > 0 && current_ != kNone && current_ != header && dice_.percent(20)) {
      construct({.in_continue = true});
    }
    if (current_ != kNone) {
      current().closed_loop = header;
      if (test == Test::at_back_edge) end_counted(header, header, merge);
      end(branch, {header});
    }
    begin(merge);
  }

  /// It starts as a plain back edge, which it stays if nothing reaches it.
  int add_continue_target(int header) {
    const int target = add();
    graph_.nodes[target] = {.exit = branch, .successors = {header}};
    return target;
  }

  Dice& dice_;
  int constructs_;
  Graph graph_;
  std::vector<bool> is_reached_;
  int current_ = kNone;
};

}  // namespace

Graph structured_graph(Dice& dice, int constructs) {
  return StructuredBuilder(dice, constructs).build();
}

Graph unstructured_graph(Dice& dice, int size) {
  Graph graph;
  graph.nodes.resize(size, {.exit = leave});
  for (int i = 0; i + 1 < size; ++i) {
    Node& node = graph.nodes[i];
    if (i > 2 && dice.percent(5)) continue;
    node.exit = dice.pick({branch, conditional, conditional, conditional, multiway});
    const uint32_t count = node.exit == branch        ? 1
                           : node.exit == conditional ? 2
                                                      : dice.between(2, 5);
    for (uint32_t edge = 0; edge < count; ++edge) {
      node.successors.push_back(static_cast<int>(dice.between(1, size - 1)));
    }
    node.successors[dice.below(count)] =
        static_cast<int>(dice.between(i + 1, std::min(i + 2, size - 1)));
  }
  graph.order = reachable(graph);
  find_dominators(graph);
  return graph;
}

}  // namespace nirvana::random
