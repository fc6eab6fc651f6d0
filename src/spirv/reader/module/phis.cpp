#include "spirv/reader/module/phis.h"

#include "spirv/reader/module/terminators.h"
#include "spirv/reader/values/memory.h"
#include "spirv/reader/values/values.h"

namespace nirvana::spirv {
namespace {

constexpr const char* kPhiRule = "a phi needs a value from each block that branches to its own";

}  // namespace

FunctionPhis::OnePhi FunctionPhis::read_phi(const FlowNode& node, const uint32_t* at) {
  const auto in = t_.read<op::Phi>(at);
  const size_t edge_count = node.phi_edges.size();
  require(edge_count != 0 && in.values_and_parents.size() >= 2 * edge_count, kPhiRule);
  OnePhi phi{at, &t_.result_type(in), nullptr, t_.scratch().array<Id>(edge_count).data()};
  for (OperandReader pairs(in.values_and_parents); !pairs.at_end();) {
    const Id value = pairs.next();
    // A value from a block that is not reached, or that branches elsewhere, is never chosen.
    const Edge* edge = blocks_[block_of(t_, pairs.next()).index].edge_to_phis;
    if (edge && edge->destination == &node) phi.incoming[edge->phi_slot] = value;
  }
  // A cooperative matrix lives in a variable that the next trip of a loop writes again, so its phi
  // needs a copy. A dispatcher has no phis that could pass a value on.
  if (phi.type->has_cmat || node.dispatch_edge || all_in_variables_)
    phi.variable = &temporary(t_, *phi.type, "phi");
  return phi;
}

const FunctionPhis::BlockPhis& FunctionPhis::phis_of(const FlowNode& node) {
  if (blocks_.empty()) blocks_ = t_.scratch().array<BlockEntry>(function_.block_count);
  const BlockPhis*& known = blocks_[node.block->index].phis;
  if (known) return *known;

  for (const Edge* edge : node.phi_edges) blocks_[edge->source->block->index].edge_to_phis = edge;
  const std::span<OnePhi> phis = t_.scratch().array<OnePhi>(node.block->phi_count);
  ArenaVector<Shape> shapes(t_.scratch());
  const uint32_t* at = node.block->begin;
  for (OnePhi& phi : phis) {
    while (opcode_at(at) != spv::Op::Phi) at += length_at(at);
    phi = read_phi(node, at);
    at += length_at(at);
    if (phi.type->is_aggregate()) t_.expand(phi.type->part_count);
    if (!phi.variable) append_shapes(*phi.type, shapes);
  }
  return *(known = t_.scratch().make<BlockPhis>(phis, shapes));
}

PhiValues FunctionPhis::emit_edge(const Edge& edge, const BlockScope& source) {
  const BlockPhis& block = phis_of(*edge.destination);
  Def** values = t_.scratch().uninitialized<Def*>(block.shapes.size());
  Def** next = values;
  // A phi uses each value at the end of the block that it comes from (SPIR-V 2.16.1).
  t_.ids().set_block(&source);
  t_.function().is_on_edge = true;
  for (const OnePhi& phi : block.phis) {
    t_.point_errors_at(phi.instruction);
    const Id id = phi.incoming[edge.phi_slot];
    require(id != 0, kPhiRule);
    const Value& value = t_.value(id, *phi.type);
    if (phi.variable) {
      store(t_, *phi.variable, value);
    } else {
      flatten(t_, value, next);
    }
  }
  t_.function().is_on_edge = false;
  return block.shapes.empty() ? nullptr : values;
}

void FunctionPhis::define_results(const FlowNode& node, PhiValues values) {
  for (const OnePhi& phi : phis_of(node).phis) {
    const Value& value = phi.variable ? load(t_, *phi.variable)
                         : values     ? unflatten(t_, *phi.type, values)
                                      : filled_value(t_, *phi.type, Filled::With::undefined);
    t_.define(t_.read<op::Phi>(phi.instruction), value);
  }
}

}  // namespace nirvana::spirv
