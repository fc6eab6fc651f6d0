// Operations across a subgroup.
#include <bit>

#include "spirv/reader/handlers.h"
#include "spirv/reader/values/memory.h"

namespace nirvana::spirv {
namespace {

/// NIR's operations all work on the subgroup, which is also what an instruction without a scope
/// means.
void require_subgroup_scope(Translator& t, const op::Head& in, std::optional<Id> scope) {
  if (scope && t.scope(*scope) != Scope::subgroup) {
    unsupported(spv::spell(in.opcode) + " with a scope other than Subgroup");
  }
}

uint32_t cluster_size(Translator& t, Id id) {
  const uint32_t size = t.constant32(id);
  require(std::has_single_bit(size), "a cluster's size must be a power of two");
  return size;
}

void define_count(Translator& t, const op::Head& in, IntrinsicOp op, Id mask) {
  Builder& b = t.builder();
  Def* count = b.intrinsic(op, {1, 32}, {t.uint32(mask, 4)})->def();
  t.define(in, b.u2u(count, t.result_type(in, Number::integer).shape.bits));
}

/// Where SPV_INTEL_subgroups' block reads and writes find this invocation's component. Memory holds
/// component 0 of each invocation, then component 1 of each, and so on.
Pointer place_in_block(Translator& t, const Pointer& start, const SpirvType& data,
                       unsigned component) {
  Builder& b = t.builder();
  Pointer place = view_as(t, start, data.is_vector() ? *data.element : data);
  Def* row = b.imul_imm(b.load_subgroup_size(), component);
  step_along(t, place, *t.leaf(kUint32Type, b.iadd(row, b.load_subgroup_invocation())), 0);
  return place;
}

}  // namespace

void on_elect(Translator& t, const op::GroupNonUniformElect& in) {
  require_subgroup_scope(t, in, in.scope);
  t.define(in, t.builder().elect());
}

void on_vote(Translator& t, const op::GroupValue& in, IntrinsicOp op) {
  require_subgroup_scope(t, in, in.scope);
  t.define(in, t.builder().intrinsic(op, {1, 1}, {t.condition(in.value)})->def());
}

void on_all_equal(Translator& t, const op::GroupValue& in) {
  require_subgroup_scope(t, in, in.scope);
  Builder& b = t.builder();
  Def* value = t.def(t.any_number(in.value));
  const bool is_real = t.value(in.value).type->number == Number::real;
  t.define(in, is_real ? b.vote_feq(value) : b.vote_ieq(value));
}

void on_ballot(Translator& t, const op::GroupValue& in) {
  require_subgroup_scope(t, in, in.scope);
  t.define(in, t.builder().ballot({4, 32}, t.condition(in.value)));
}

void on_ballot_query(Translator& t, const op::BallotQuery& in, IntrinsicOp op) {
  require_subgroup_scope(t, in, in.scope);
  Builder& b = t.builder();
  if (op == IntrinsicOp::inverse_ballot)
    return t.define(in, b.inverse_ballot(t.uint32(in.ballot, 4)));
  if (!in.index) return define_count(t, in, op, in.ballot);
  Def* mask = t.uint32(in.ballot, 4);
  t.define(in, b.ballot_bitfield_extract(mask, t.uint32(*in.index)));
}

void on_ballot_bit_count(Translator& t, const op::BallotBitCount& in) {
  require_subgroup_scope(t, in, in.scope);
  define_count(t, in, mapped(kBallotBitCounts, in.operation, "group operation"), in.ballot);
}

void on_exchange(Translator& t, const op::Exchange& in, IntrinsicOp op) {
  require_subgroup_scope(t, in, in.scope);
  Builder& b = t.builder();
  Def* value = t.def(t.any_number(in.value));
  if (!in.selector) return t.define(in, b.read_first_invocation(value));
  const Indices indices{.cluster_size = in.cluster_size ? cluster_size(t, *in.cluster_size) : 0};
  t.define(in, b.intrinsic(op, value->shape(), {value, t.uint32(*in.selector)}, indices)->def());
}

void on_shuffle_pair(Translator& t, const op::ShufflePair& in) {
  // SPV_INTEL_subgroups sees the two operands as one row of values, twice as long as the subgroup.
  Builder& b = t.builder();
  const SpirvType& type = t.result_type(in);
  Def* first = t.def(t.operand(in.first, type));
  Def* second = t.def(t.operand(in.second, type));
  Def* delta = t.uint32(in.delta);
  Def* size = b.load_subgroup_size();
  if (in.opcode == spv::Op::SubgroupShuffleUpINTEL) delta = b.isub(size, delta);
  Def* place = b.iadd(b.load_subgroup_invocation(), delta);
  Def* from_first = b.shuffle(first, place);
  Def* from_second = b.shuffle(second, b.isub(place, size));
  t.define(in, type, b.bcsel(b.ult(place, size), from_first, from_second));
}

void on_block_read(Translator& t, const op::BlockRead& in) {
  const SpirvType& type = t.result_type(in, Number::integer);
  Operand parts[kMaxComponents];
  for (unsigned i = 0; i < type.shape.components; ++i) {
    parts[i] = t.operand(load(t, place_in_block(t, pointer_operand(t, in.pointer), type, i)));
  }
  t.define(in, type, t.builder().vec({parts, type.shape.components}));
}

void on_block_write(Translator& t, const op::BlockWrite& in) {
  const Value& data = t.number(in.data, Number::integer);
  for (unsigned i = 0; i < data.type->shape.components; ++i) {
    const Pointer place = place_in_block(t, pointer_operand(t, in.pointer), *data.type, i);
    store(t, place, *t.leaf(*place.pointee, t.operand(data).channel(i)));
  }
}

void on_quad_swap(Translator& t, const op::QuadSwap& in) {
  require_subgroup_scope(t, in, in.scope);
  const IntrinsicOp* swap = kQuadSwaps.find(t.constant32(in.direction));
  require(swap != nullptr, "the direction must be 0, 1 or 2");
  Def* value = t.def(t.any_number(in.value));
  t.define(in, t.builder().intrinsic(*swap, value->shape(), {value})->def());
}

void on_group_arithmetic(Translator& t, const op::GroupArithmetic& in, Op op) {
  require_subgroup_scope(t, in, in.scope);
  const SpirvType& type = t.result_type(in);

  const bool is_logic = op == Op::iand || op == Op::ior || op == Op::ixor;
  const Number wanted = info_of(op).output.type == AluType::float_ ? Number::real : Number::integer;
  require(type.number == wanted || (is_logic && type.number == Number::boolean),
          "the operation does not suit the result type");
  const bool is_clustered = in.operation == spv::GroupOperation::ClusteredReduce;
  require(!is_clustered || in.cluster_size, "a clustered reduction needs a cluster size");
  const IntrinsicOp kind = mapped(kGroupOperations, in.operation, "group operation");
  const Indices indices{.cluster_size = is_clustered ? cluster_size(t, *in.cluster_size) : 0,
                        .reduction_op = op};
  t.define(
      in, type,
      t.builder().intrinsic(kind, type.shape, {t.def(t.operand(in.value, type))}, indices)->def());
}

}  // namespace nirvana::spirv
