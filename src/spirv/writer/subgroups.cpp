// Operations across a subgroup. SPIR-V has most of them several times, in its core and in
// extensions, and the capabilities of the source decide which is written.
#include "spirv/writer/writer.h"

namespace nirvana::spirv::writer {
namespace {

/// The instructions of the extensions before SPIR-V 1.3 have no Execution operand, nor do the votes
/// of a quad.
bool names_scope(spv::Op opcode) {
  using enum spv::Op;
  constexpr spv::Op kWithout[] = {
      SubgroupBallotKHR,        SubgroupFirstInvocationKHR, SubgroupAllKHR,
      SubgroupAnyKHR,           SubgroupAllEqualKHR,        SubgroupReadInvocationKHR,
      SubgroupShuffleINTEL,     SubgroupShuffleXorINTEL,    GroupNonUniformQuadAllKHR,
      GroupNonUniformQuadAnyKHR};
  return std::ranges::count(kWithout, opcode) == 0;
}

class SubgroupWriter {
 public:
  SubgroupWriter(Writer& w, const Intrinsic& intrinsic)
      : w_(w), intrinsic_(intrinsic), op_(intrinsic.op()) {}

  bool write() {
    using enum IntrinsicOp;
    switch (op_) {
      case elect: finish(spv::Op::GroupNonUniformElect, Number::boolean, {}); return true;
      case ballot: write_ballot(); return true;
      case vote_feq:
      case vote_ieq: write_all_equal(); return true;
      case quad_swizzle_amd:
      case masked_swizzle_amd:
      case write_invocation_amd:
      case mbcnt_amd: write_amd(); return true;
      default: break;
    }
    if (kVotes.to_spirv(op_)) {
      finish(choose(kVotes, op_), Number::boolean, {w_.boolean(intrinsic_.src(0))});
    } else if (kExchanges.to_spirv(op_)) {
      write_exchange();
    } else if (const std::optional<uint32_t> direction = kQuadSwaps.to_spirv(op_)) {
      const Typed value = passed_value();
      finish(spv::Op::GroupNonUniformQuadSwap, value.number,
             {value.id, w_.types.constant(*direction)});
    } else if (const auto operation = kGroupOperations.to_spirv(op_)) {
      write_arithmetic(*operation);
    } else if (const auto count = kBallotBitCounts.to_spirv(op_)) {
      finish(spv::Op::GroupNonUniformBallotBitCount, Number::uint, {word(*count), mask()});
    } else if (const std::optional<spv::Op> query = kBallotQueries.to_spirv(op_)) {
      OperandList operands{mask()};
      if (intrinsic_.srcs().size() > 1) operands.add(w_.uint(intrinsic_.src(1)));
      finish(*query, Number::uint, operands);
    } else {
      return false;
    }
    return true;
  }

 private:
  /// The first row for `wanted` that suits and that the module may use; failing that, the first
  /// that suits, for finish() to refuse by its capability.
  template <typename Table, typename Nir, typename Suits = bool (*)(spv::Op)>
  spv::Op choose(const Table& table, Nir wanted, Suits suits = [](spv::Op) { return true; }) {
    std::optional<spv::Op> first;
    for (const auto& [opcode, meaning] : table.rows()) {
      if (meaning != wanted || !suits(opcode)) continue;
      if (w_.features.allows(opcode)) return opcode;
      first = first.value_or(opcode);
    }
    if (!first) refuse("this form of {}", intrinsic_.info().name);
    return *first;
  }

  void finish(spv::Op opcode, Number number, const OperandList& given) {
    const Def& def = *intrinsic_.def();
    OperandList operands;
    if (names_scope(opcode)) operands.add(w_.scope(Scope::subgroup));
    operands.append(given.words());
    const Id id =
        w_.values.emit_list(w_.features.use(opcode), w_.type_of(def, number), operands.words());
    if (number == Number::boolean || def.bits() == 1) return w_.define_boolean(def, id);
    w_.values.define(def, {id, number});
  }

  /// A value that goes from one invocation to another, and so can have any type.
  Typed passed_value() {
    const Def* value = intrinsic_.src(0);
    const Number own = w_.values.natural(value);
    const Number usable = w_.types.usable(value->bits());
    return w_.values.get(
        value, own != Number::any ? narrowed(usable, own) : w_.values.choose(*value, usable, own));
  }

  Id mask() {
    if (intrinsic_.src(0)->shape() != Shape(4, 32)) refuse("a ballot that is not four words");
    return w_.uint(intrinsic_.src(0));
  }

  void write_ballot() {
    const Def& def = *intrinsic_.def();
    const bool is_core = w_.features.allows(spv::Op::GroupNonUniformBallot);
    const spv::Op opcode = is_core ? spv::Op::GroupNonUniformBallot : spv::Op::SubgroupBallotKHR;
    OperandList operands;
    if (is_core) operands.add(w_.scope(Scope::subgroup));
    operands.add(w_.boolean(intrinsic_.src(0)));
    if (def.bits() != 32) refuse("a ballot that is not of words");
    const Id id =
        w_.values.emit_list(w_.features.use(opcode), w_.types.uint32(4), operands.words());
    w_.values.define_parts(def, {id, Number::uint}, 4);
  }

  void write_all_equal() {
    const bool is_core = w_.features.allows(spv::Op::GroupNonUniformAllEqual);
    const Number number = op_ == IntrinsicOp::vote_feq ? Number::real : Number::integer;
    finish(is_core ? spv::Op::GroupNonUniformAllEqual : spv::Op::SubgroupAllEqualKHR,
           Number::boolean, {w_.values.id(intrinsic_.src(0), number)});
  }

  void write_exchange() {
    const Typed value = passed_value();
    OperandList operands{value.id};
    const Def* place = intrinsic_.srcs().size() > 1 ? intrinsic_.src(1) : nullptr;
    // Before SPIR-V 1.5, a broadcast names its invocation by a constant.
    const bool can_broadcast =
        !place || w_.features.version() >= kVersion15 || w_.values.is_constant(place);
    if (place) operands.add(w_.uint(place));
    if (intrinsic_.has_index(Index::cluster_size) && intrinsic_.cluster_size() != 0) {
      operands.add(w_.types.constant(intrinsic_.cluster_size()));
    }
    const spv::Op opcode = choose(kExchanges, op_, [&](spv::Op candidate) {
      return can_broadcast || (candidate != spv::Op::GroupNonUniformBroadcast &&
                               candidate != spv::Op::GroupNonUniformQuadBroadcast);
    });
    finish(opcode, value.number, operands);
  }

  void write_arithmetic(spv::GroupOperation operation) {
    const Def* source = intrinsic_.src(0);
    const Op op = intrinsic_.reduction_op();
    const uint32_t cluster = op_ == IntrinsicOp::reduce ? intrinsic_.cluster_size() : 0;
    if (cluster) operation = w_.features.use(spv::GroupOperation::ClusteredReduce);
    const bool has_amd = w_.features.has(spv::Extension::SPV_AMD_shader_ballot);
    const spv::Op opcode = choose(kGroupArithmetic, op, [&](spv::Op candidate) {
      // Those of the capability Groups must be reached by all invocations, and AMD's need not.
      const spv::Requirement needs = requirement_of(candidate);
      const bool is_uniform =
          needs.capabilities.front() == spv::Capability::Groups && needs.extensions.empty();
      return takes_booleans(candidate) == (source->bits() == 1) && !(is_uniform && has_amd);
    });
    const Number own = number_of(info_of(op).output.type);
    const bool is_extreme = op == Op::imin || op == Op::imax || op == Op::umin || op == Op::umax;
    const Typed value =
        w_.values.get(source, own == Number::real || is_extreme ? own : Number::integer);
    OperandList operands{word(operation), value.id};
    if (cluster) operands.add(w_.types.constant(cluster));
    finish(opcode, value.number, operands);
  }

  static bool takes_booleans(spv::Op opcode) {
    using enum spv::Op;
    constexpr spv::Op kLogical[] = {GroupNonUniformLogicalAnd, GroupNonUniformLogicalOr,
                                    GroupNonUniformLogicalXor, GroupLogicalAndKHR,
                                    GroupLogicalOrKHR,         GroupLogicalXorKHR};
    return std::ranges::count(kLogical, opcode) != 0;
  }

  /// A constant vector of the fields in the index `base`.
  Id fields(unsigned count, unsigned bits) {
    uint64_t values[4];
    for (unsigned i = 0; i < count; ++i) {
      values[i] = word(intrinsic_.base()) >> (i * bits) & low_bits(bits);
    }
    return w_.types.constant(Number::uint, 32, {values, count});
  }

  void write_amd() {
    using enum spv::AmdBallot;
    const Def& def = *intrinsic_.def();
    w_.features.need(spv::Extension::SPV_AMD_shader_ballot);
    const Typed value = op_ == IntrinsicOp::mbcnt_amd
                            ? w_.values.get(intrinsic_.src(0), Number::uint)
                            : passed_value();
    const auto emit = [&](spv::AmdBallot function, auto... more) {
      const Id set = w_.module.import("SPV_AMD_shader_ballot");
      return w_.emit(spv::Op::ExtInst, w_.type_of(def, value.number), set, function, value.id,
                     more...);
    };
    Id id = 0;
    if (op_ == IntrinsicOp::quad_swizzle_amd) {
      id = emit(SwizzleInvocationsAMD, fields(4, 2));
    } else if (op_ == IntrinsicOp::masked_swizzle_amd) {
      id = emit(SwizzleInvocationsMaskedAMD, fields(3, 5));
    } else if (op_ == IntrinsicOp::write_invocation_amd) {
      const Id written = w_.values.id(intrinsic_.src(1), value.number);
      id = emit(WriteInvocationAMD, written, w_.uint(intrinsic_.src(2)));
    } else {
      id = emit(MbcntAMD);
      if (intrinsic_.src(1)->constant() != uint64_t{0}) {
        id = w_.emit(spv::Op::IAdd, {w_.types.uint32(), id, w_.integer(intrinsic_.src(1))});
      }
    }
    w_.values.define(def, {id, value.number});
  }

  Writer& w_;
  const Intrinsic& intrinsic_;
  IntrinsicOp op_;
};

}  // namespace

bool write_subgroup_intrinsic(Writer& w, const Intrinsic& intrinsic) {
  return SubgroupWriter(w, intrinsic).write();
}

}  // namespace nirvana::spirv::writer
