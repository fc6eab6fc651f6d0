#include "function.h"

#include <algorithm>

namespace nirvana::random {
namespace {

using enum spv::Op;
using enum Node::Exit;

class FunctionWriter {
 public:
  FunctionWriter(World& world, const Signature& signature, const Graph& graph, const Frame& frame)
      : world_(world),
        dice_(world.dice),
        module_(world.module),
        signature_(signature),
        graph_(graph),
        frame_(frame),
        blocks_(graph.nodes.size()) {}

  void write() {
    plan_blocks();
    write_header();
    for (const int node : graph_.order) fill(node);
    std::vector<Instruction>& out = module_.functions;
    for (const int node : graph_.order) {
      const Block& block = blocks_[node];
      out.push_back({OpLabel, {block.label}});
      out.insert(out.end(), block.phis.begin(), block.phis.end());
      out.insert(out.end(), block.code.begin(), block.code.end());
    }
    out.push_back({OpFunctionEnd});
  }

 private:
  /// A loop's counter, which is the first phi of its header.
  struct Counter {
    uint32_t start = 0;
    int32_t step = 1;
    Value advanced;
  };

  struct Block {
    Id label = 0;
    std::vector<Instruction> phis;
    std::vector<Instruction> code;
    std::vector<Value> available;
    Counter counter;
  };

  bool is_loop_header(int node) const { return graph_.nodes[node].continue_target != Node::kNone; }
  Value counter_of(int header) const { return blocks_[header].phis[0].result; }

  void plan_blocks() {
    std::vector<int> edges(blocks_.size());
    for (const int node : graph_.order) {
      for (const int successor : graph_.nodes[node].successors) ++edges[successor];
    }
    for (const int node : graph_.order) {
      Block& block = blocks_[node];
      block.label = module_.new_id();
      const auto add_phi = [&](const Type* type) {
        block.phis.push_back({OpPhi, {module_.new_id(), type}});
      };
      if (is_loop_header(node)) {
        add_phi(module_.integer(32));
        block.counter = {dice_.pick({0U, 0U, 1U, 9U}), dice_.pick({1, 1, 1, 2, -1})};
      }
      if (edges[node] == 0 || graph_.nodes[node].dominator == Node::kNone) continue;
      while (dice_.percent(edges[node] > 1 ? 55 : 5)) {
        const bool is_pointer = !world_.is_kernel && dice_.percent(20);
        add_phi(dice_.pick(is_pointer ? world_.variable_pointer_types : world_.data_types));
      }
    }
  }

  void write_header() {
    Words types = {signature_.result->id};
    for (const Type* type : signature_.parameters) types.push_back(type->id);
    module_.functions.push_back(
        {OpFunction, {signature_.id, signature_.result}, {0, module_.function_type(types)}});
    for (const Type* type : signature_.parameters) {
      const Value parameter = {module_.new_id(), type};
      module_.functions.push_back({OpFunctionParameter, parameter});
      if (type->pointee) module_.decorate(parameter.id, spv::Decoration::Aliased);
      blocks_[0].available.push_back(parameter);
    }
  }

  void write_prologue(Statements& statements) {
    const auto declare = [&](const Type* type) {
      const spv::StorageClass storage = spv::StorageClass::Function;
      return statements.emit(OpVariable, module_.pointer(storage, type),
                             {word(storage), world_.random_constant(type).id});
    };
    // A kernel has no Private variables.
    if (world_.is_kernel) world_.trace = declare(module_.integer(32));
    for (const Type* type : frame_.locals) statements.keep(declare(type));
    frame_.prologue(statements);
  }

  void fill(int index) {
    const Node& node = graph_.nodes[index];
    Block& block = blocks_[index];
    Statements statements(world_, block.code, block.available);
    if (index == 0) {
      write_prologue(statements);
    } else if (node.dominator != Node::kNone) {
      block.available = blocks_[node.dominator].available;
    }
    if (node.dominator != Node::kNone) {
      for (const Instruction& phi : block.phis) statements.keep(phi.result);
      while (dice_.percent(62)) statements.add_random();
      if (world_.is_kernel || dice_.percent(15)) statements.observe(statements.number(index));
    }
    if (node.closed_loop != Node::kNone) {
      Counter& counter = blocks_[node.closed_loop].counter;
      const Value current = counter_of(node.closed_loop);
      counter.advanced = statements.keep(
          statements.emit(OpIAdd, current.type, {current.id, statements.number(counter.step).id}));
    }
    feed_phis(index, statements);
    write_exit(node, statements);
  }

  void feed_phis(int index, Statements& statements) {
    const Node& node = graph_.nodes[index];
    std::vector<int> successors = node.successors;
    std::sort(successors.begin(), successors.end());
    successors.erase(std::unique(successors.begin(), successors.end()), successors.end());
    for (const int successor : successors) {
      const Counter& counter = blocks_[successor].counter;
      for (Instruction& phi : blocks_[successor].phis) {
        Value value;
        if (node.dominator == Node::kNone) {
          value = module_.null(phi.result.type);
        } else if (is_loop_header(successor) && phi.result.id == counter_of(successor).id) {
          value =
              node.closed_loop == successor ? counter.advanced : statements.number(counter.start);
        } else {
          value = statements.value_of(phi.result.type);
        }
        phi.operands.push_back(value.id);
        phi.operands.push_back(blocks_[index].label);
      }
    }
  }

  void write_exit(const Node& node, Statements& statements) {
    Instruction exit = make_exit(node, statements);
    if (node.continue_target != Node::kNone) {
      statements.emit(OpLoopMerge, nullptr,
                      {blocks_[node.merge].label, blocks_[node.continue_target].label, 0});
    } else if (node.merge != Node::kNone) {
      statements.emit(OpSelectionMerge, nullptr, {blocks_[node.merge].label, 0});
    }
    statements.emit(exit.op, nullptr, std::move(exit.operands));
  }

  Instruction make_exit(const Node& node, Statements& statements) {
    const auto label = [&](int i) { return blocks_[node.successors[i]].label; };
    switch (node.exit) {
      case unreachable: break;
      case branch: return {OpBranch, {}, {label(0)}};
      case multiway: return make_switch(node, statements);
      case counted: {
        const auto [test, stays] = test_counter(node, statements);
        return {OpBranchConditional, {}, {test.id, label(stays ? 0 : 1), label(stays ? 1 : 0)}};
      }
      case conditional: {
        const Value test =
            world_.is_kernel
                ? statements.emit(OpIEqual, module_.boolean(),
                                  {trace_below(2, statements).id, statements.number(0).id})
                : statements.condition();
        return {OpBranchConditional, {}, {test.id, label(0), label(1)}};
      }
      case leave:
        frame_.epilogue(statements);
        if (signature_.result->kind == OpTypeVoid) return {OpReturn};
        return {OpReturnValue, {}, {statements.value_of(signature_.result).id}};
    }
    return {OpUnreachable};
  }

  /// The trace changes in each block of a kernel, so a walk that it steers leaves every cycle.
  Value trace_below(uint32_t limit, Statements& statements) {
    const Value trace = statements.load(world_.trace);
    const Value high =
        statements.emit(OpShiftRightLogical, trace.type, {trace.id, statements.number(20).id});
    return statements.emit(OpUMod, trace.type, {high.id, statements.number(limit).id});
  }

  /// The test, and the outcome of it that stays in the loop.
  std::pair<Value, bool> test_counter(const Node& node, Statements& statements) {
    const Counter& counter = blocks_[node.counted_loop].counter;
    const bool is_advanced = node.closed_loop == node.counted_loop;
    const Value tested = is_advanced ? counter.advanced : counter_of(node.counted_loop);
    Value limit = statements.number(counter.start + counter.step * dice_.between(is_advanced, 4));
    const bool is_constant = dice_.percent(65);
    if (!is_constant)
      limit = statements.emit(OpIAdd, limit.type, {limit.id, statements.below(2).id});
    const auto compare = [&](spv::Op op, Value left, Value right) {
      return statements.emit(op, module_.boolean(), {left.id, right.id});
    };
    if (is_constant && dice_.percent(25)) return {compare(OpIEqual, tested, limit), false};
    const Value low = counter.step > 0 ? tested : limit;
    const Value high = counter.step > 0 ? limit : tested;
    if (dice_.percent(30)) return {compare(OpSLessThanEqual, high, low), false};
    return {compare(OpSLessThan, low, high), true};
  }

  Instruction make_switch(const Node& node, Statements& statements) {
    const uint32_t count = node.successors.size();
    Value selector = world_.is_kernel ? trace_below(count, statements) : statements.below(count);
    const bool is_wide = dice_.percent(15);
    if (is_wide) selector = statements.emit(OpUConvert, module_.integer(64), {selector.id});
    Words operands = {selector.id, blocks_[node.successors[0]].label};
    const uint32_t rotation = dice_.below(count);
    for (uint32_t i = 1; i < count; ++i) {
      operands.push_back((i + rotation) % count);
      if (is_wide) operands.push_back(dice_.percent(10) && !world_.is_kernel);
      operands.push_back(blocks_[node.successors[i]].label);
    }
    return {OpSwitch, {}, operands};
  }

  World& world_;
  Dice& dice_;
  Module& module_;
  const Signature& signature_;
  const Graph& graph_;
  const Frame& frame_;
  std::vector<Block> blocks_;
};

}  // namespace

void add_function(World& world, const Signature& signature, const Graph& graph,
                  const Frame& frame) {
  FunctionWriter(world, signature, graph, frame).write();
}

}  // namespace nirvana::random
