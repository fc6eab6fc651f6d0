// Operations across a subgroup.
#include <bit>

#include "spirv/reader/handlers.h"
#include "spirv/reader/values/memory.h"

namespace nirvana::spirv {
namespace {

bool names_scope(spv::Op opcode) {
  switch (opcode) {
    case spv::Op::SubgroupBallotKHR:
    case spv::Op::SubgroupFirstInvocationKHR:
    case spv::Op::SubgroupAllKHR:
    case spv::Op::SubgroupAnyKHR:
    case spv::Op::SubgroupAllEqualKHR:
    case spv::Op::SubgroupReadInvocationKHR:
    case spv::Op::SubgroupShuffleINTEL:
    case spv::Op::SubgroupShuffleXorINTEL:
    case spv::Op::GroupNonUniformQuadAllKHR:
    case spv::Op::GroupNonUniformQuadAnyKHR: return false;
    default: return true;
  }
}

/// The instruction without its scope.
Instruction in_subgroup(Translator& t, const Instruction& in) {
  if (!names_scope(in.opcode())) return in;
  if (t.scope(in[0]) != Scope::subgroup) {
    unsupported(spv::spell(in.opcode()) + " with a scope other than Subgroup");
  }
  return in.after(1);
}

uint32_t cluster_size(Translator& t, Id id) {
  const uint32_t size = t.constant32(id);
  require(std::has_single_bit(size), "a cluster's size must be a power of two");
  return size;
}

void define_count(Translator& t, const Instruction& in, IntrinsicOp op, Id mask) {
  Builder& b = t.builder();
  Def* count = b.intrinsic(op, {1, 32}, {t.uint32(mask, 4)})->def();
  t.define(in, b.u2u(count, t.result_type(in, Number::integer).shape.bits));
}

/// In a block, a component of all invocations comes before the next one.
Pointer place_in_block(Translator& t, const Pointer& start, const SpirvType& data,
                       unsigned component) {
  Builder& b = t.builder();
  Pointer place = view_as(t, start, data.is_vector() ? *data.element : data);
  Def* row = b.imul_imm(b.load_subgroup_size(), component);
  step_along(t, place, *t.leaf(kUint32Type, b.iadd(row, b.load_subgroup_invocation())), 0);
  return place;
}

}  // namespace

void on_elect(Translator& t, const Instruction& in) {
  t.define(in_subgroup(t, in), t.builder().elect());
}

void on_vote(Translator& t, const Instruction& in) {
  Def* condition = t.condition(in_subgroup(t, in)[0]);
  t.define(in, t.builder().intrinsic(in.argument<IntrinsicOp>(), {1, 1}, {condition})->def());
}

void on_all_equal(Translator& t, const Instruction& in) {
  const Id id = in_subgroup(t, in)[0];
  Def* value = t.def(t.any_number(id));
  Builder& b = t.builder();
  t.define(in, t.value(id).type->number == Number::real ? b.vote_feq(value) : b.vote_ieq(value));
}

void on_ballot(Translator& t, const Instruction& in) {
  t.define(in, t.builder().ballot({4, 32}, t.condition(in_subgroup(t, in)[0])));
}

void on_ballot_query(Translator& t, const Instruction& whole) {
  Builder& b = t.builder();
  const Instruction in = in_subgroup(t, whole);
  const auto op = in.argument<IntrinsicOp>();
  if (op == IntrinsicOp::inverse_ballot) return t.define(in, b.inverse_ballot(t.uint32(in[0], 4)));
  if (op != IntrinsicOp::ballot_bitfield_extract) return define_count(t, in, op, in[0]);
  Def* mask = t.uint32(in[0], 4);
  t.define(in, b.ballot_bitfield_extract(mask, t.uint32(in[1])));
}

void on_ballot_bit_count(Translator& t, const Instruction& in) {
  const auto [operation, mask] = in_subgroup(t, in).operands<2>();
  define_count(t, in, mapped(kBallotBitCounts, operation, "group operation"), mask);
}

void on_exchange(Translator& t, const Instruction& whole) {
  Builder& b = t.builder();
  const Instruction in = in_subgroup(t, whole);
  const auto op = in.argument<IntrinsicOp>();
  Def* value = t.def(t.any_number(in[0]));
  if (op == IntrinsicOp::read_first_invocation) return t.define(in, b.read_first_invocation(value));
  const Indices indices{.cluster_size = in.size() > 2 ? cluster_size(t, in[2]) : 0};
  t.define(in, b.intrinsic(op, value->shape(), {value, t.uint32(in[1])}, indices)->def());
}

void on_shuffle_pair(Translator& t, const Instruction& in) {
  // The two operands are one row of twice the subgroup's size.
  Builder& b = t.builder();
  const SpirvType& type = t.result_type(in);
  Def* first = t.def(t.operand(in[0], type));
  Def* second = t.def(t.operand(in[1], type));
  Def* delta = t.uint32(in[2]);
  Def* size = b.load_subgroup_size();
  if (in.opcode() == spv::Op::SubgroupShuffleUpINTEL) delta = b.isub(size, delta);
  Def* place = b.iadd(b.load_subgroup_invocation(), delta);
  Def* from_first = b.shuffle(first, place);
  Def* from_second = b.shuffle(second, b.isub(place, size));
  t.define(in, type, b.bcsel(b.ult(place, size), from_first, from_second));
}

void on_block_read(Translator& t, const Instruction& in) {
  const SpirvType& type = t.result_type(in, Number::integer);
  Operand parts[kMaxComponents];
  for (unsigned i = 0; i < type.shape.components; ++i) {
    parts[i] = t.operand(load(t, place_in_block(t, pointer_operand(t, in[0]), type, i)));
  }
  t.define(in, type, t.builder().vec({parts, type.shape.components}));
}

void on_block_write(Translator& t, const Instruction& in) {
  const Value& data = t.number(in[1], Number::integer);
  for (unsigned i = 0; i < data.type->shape.components; ++i) {
    const Pointer place = place_in_block(t, pointer_operand(t, in[0]), *data.type, i);
    store(t, place, *t.leaf(*place.pointee, t.operand(data).channel(i)));
  }
}

void on_quad_swap(Translator& t, const Instruction& in) {
  const auto [value_id, direction_id] = in_subgroup(t, in).operands<2>();
  const IntrinsicOp* swap = kQuadSwaps.find(t.constant32(direction_id));
  require(swap != nullptr, "the direction must be 0, 1 or 2");
  Def* value = t.def(t.any_number(value_id));
  t.define(in, t.builder().intrinsic(*swap, value->shape(), {value})->def());
}

void on_group_arithmetic(Translator& t, const Instruction& whole) {
  const Instruction in = in_subgroup(t, whole);
  const SpirvType& type = t.result_type(in);
  const Op op = in.argument<Op>();
  const bool is_logic = op == Op::iand || op == Op::ior || op == Op::ixor;
  const Number wanted = info_of(op).output.type == AluType::float_ ? Number::real : Number::integer;
  require(type.number == wanted || (is_logic && type.number == Number::boolean),
          "the operation does not suit the result type");
  const bool is_clustered = in[0] == static_cast<uint32_t>(spv::GroupOperation::ClusteredReduce);
  const IntrinsicOp kind = mapped(kGroupOperations, in[0], "group operation");
  const Indices indices{.cluster_size = is_clustered ? cluster_size(t, in[2]) : 0,
                        .reduction_op = op};
  t.define(
      in, type,
      t.builder().intrinsic(kind, type.shape, {t.def(t.operand(in[1], type))}, indices)->def());
}

}  // namespace nirvana::spirv
