#include "spirv/reader/cfg/phis.h"

#include "spirv/reader/cfg/flow_graph.h"
#include "spirv/reader/values/memory.h"
#include "spirv/reader/values/values.h"

namespace nirvana::spirv {

struct BlockPhis {
  struct One {
    const uint32_t* at;
    const SpirvType* type;
    /// Where the value waits if it can't be SSA values: a cooperative matrix is a variable that a
    /// loop writes again, and a dispatcher has no phis. Else null.
    const Pointer* variable;
    /// By the slot of the edge.
    Id* incoming;
  };

  std::span<One> phis;
  std::span<const Shape> shapes;
};

namespace {

/// Lets each predecessor name its edge to the block.
void mark_edges_to(BasicBlock& block) {
  const BasicBlock& meeting = block.dispatch_edge ? *block.dispatch_edge->source : block;
  for (Edge* edge = meeting.first_in; edge; edge = edge->next_in) {
    if (edge->destination == &block) edge->source->marked_edge = edge;
  }
}

BlockPhis::One read_phi(Translator& t, const BasicBlock& block, const uint32_t* at) {
  const Instruction in = t.read(at);
  require(block.slot_count != 0 && in.size() >= size_t{2} * block.slot_count,
          "a phi needs a value from each block that branches to its own");
  BlockPhis::One phi{at, &t.result_type(in), nullptr, t.scratch.array<Id>(block.slot_count).data()};
  for (OperandReader pairs(in.from(0)); !pairs.at_end();) {
    const Id value = pairs.next();
    const BasicBlock& parent = block_of(t, pairs.next());
    const Edge* edge = parent.marked_edge;
    if (edge && edge->source == &parent && edge->destination == &block)
      phi.incoming[edge->slot] = value;
  }
  if (phi.type->has_cmat || block.dispatch_edge) {
    phi.variable = &temporary(t, *phi.type, "phi");
  }
  return phi;
}

const BlockPhis& phis_of(Translator& t, BasicBlock& block) {
  if (block.phis) return *block.phis;
  mark_edges_to(block);
  const std::span<BlockPhis::One> phis = t.scratch.array<BlockPhis::One>(block.phi_count);
  ArenaVector<Shape> shapes(t.scratch);
  const uint32_t* at = block.begin;
  for (BlockPhis::One& phi : phis) {
    while (opcode_at(at) != spv::Op::Phi) at += length_at(at);
    phi = read_phi(t, block, at);
    at += length_at(at);
    if (phi.type->is_aggregate()) t.expand(phi.type->part_count);
    if (!phi.variable) append_shapes(*phi.type, shapes);
  }
  return *(block.phis = t.scratch.make<BlockPhis>(phis, shapes));
}

Deref* dispatch_case_deref(Translator& t) {
  Variable*& variable = t.function.dispatch_case;
  if (!variable)
    variable = t.builder().function().add_local(Type::scalar(BaseType::uint32), "entry");
  return t.builder().deref_var(variable);
}

}  // namespace

std::span<const Shape> phi_shapes(Translator& t, BasicBlock& block) {
  return block.phi_count ? phis_of(t, block).shapes : std::span<const Shape>();
}

PhiValues values_along(Translator& t, const Edge& edge) {
  BasicBlock& destination = *edge.destination;
  if (edge.source->is_dispatcher()) return nullptr;
  t.point_errors_at(edge.source->terminator);
  if (destination.dispatch_edge) {
    t.builder().store(dispatch_case_deref(t), t.builder().imm(destination.dispatch_edge->slot));
  }
  if (destination.phi_count == 0) return nullptr;

  const BlockPhis& block = phis_of(t, destination);
  Def** values = t.scratch.uninitialized<Def*>(block.shapes.size());
  Def** next = values;
  t.ids.set_block(edge.source);
  t.function.is_on_edge = true;
  for (const BlockPhis::One& phi : block.phis) {
    t.point_errors_at(phi.at);
    const Id id = phi.incoming[edge.slot];
    require(id != 0, "a phi needs a value from each block that branches to its own");
    const Value& value = t.value(id, *phi.type);
    if (phi.variable) {
      store(t, *phi.variable, value);
    } else {
      flatten(t, value, next);
    }
  }
  t.function.is_on_edge = false;
  t.point_errors_at(edge.source->terminator);
  return block.shapes.empty() ? nullptr : values;
}

void bind_phis(Translator& t, BasicBlock& block, PhiValues values) {
  if (block.phi_count == 0) return;
  for (const BlockPhis::One& phi : phis_of(t, block).phis) {
    const Value& value = phi.variable ? load(t, *phi.variable)
                         : values     ? unflatten(t, *phi.type, values)
                                      : filled_value(t, *phi.type, Filled::With::undefined);
    t.define(t.read(phi.at), value);
  }
}

Def* load_dispatch_case(Translator& t) { return t.builder().load(dispatch_case_deref(t)); }

}  // namespace nirvana::spirv
