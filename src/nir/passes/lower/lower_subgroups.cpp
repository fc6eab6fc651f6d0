#include <algorithm>
#include <bit>

#include "nir/passes/lower/lower.h"
#include "nir/reduction.h"
#include "nirvana/pass.h"
#include "util/error.h"

namespace nirvana {
namespace {

constexpr uint32_t kQuadSize = 4;

/// One operation, from the basic set. A mask has a bit for each invocation, in one integer.
class SubgroupLowering {
 public:
  SubgroupLowering(Builder& b, Intrinsic& intrinsic, const LowerSubgroupsOptions& options)
      : b_(b), in_(intrinsic), options_(options), bits_(options.ballot_bits) {}

  Def* lower() {
    if (Def* value = lower_exchange()) return value;
    if (Def* value = lower_mask_operation()) return value;
    Def* test = lower_test();
    return test && in_.def()->bits() == 32 ? b_.b2b32(test) : test;
  }

 private:
  Def* self() { return self_ ? self_ : self_ = b_.load_subgroup_invocation(); }
  Def* size() {
    return options_.subgroup_size ? b_.imm(options_.subgroup_size) : b_.load_subgroup_size();
  }
  Def* operand() { return b_.u2u(in_.src(1), 32); }
  Def* mask_of(uint64_t value) { return b_.imm(value, bits_); }
  Def* ballot_of(Def* condition) { return b_.ballot({1, bits_}, condition); }
  Def* active() { return ballot_of(b_.imm_bool(true)); }
  Def* is_empty(Def* mask) { return b_.ieq(mask, mask_of(0)); }
  Def* is_set(Def* mask, Def* bit) {
    return b_.ine(b_.iand_imm(b_.ushr(mask, bit), 1), mask_of(0));
  }
  Def* first_invocations(Def* count) { return b_.ushr(mask_of(UINT64_MAX), b_.ineg(count)); }
  Def* from_self(uint64_t pattern) { return b_.ishl(mask_of(pattern), self()); }
  Def* below_self() { return b_.inot(from_self(UINT64_MAX)); }
  Def* up_to_self() { return b_.inot(from_self(UINT64_MAX - 1)); }
  Def* in_subgroup(Def* mask) { return b_.iand(mask, first_invocations(size())); }

  /// Those of this invocation's cluster. A size of zero means the subgroup.
  Def* in_cluster(Def* mask, uint32_t cluster_size) {
    if (cluster_size == 0 || cluster_size >= bits_) return mask;
    Def* first = b_.iand_imm(self(), ~(cluster_size - 1));
    return b_.iand(mask, b_.ishl(mask_of(low_bits(cluster_size)), first));
  }

  Def* given_mask() {
    Def* value = in_.src(0);
    const unsigned count = std::clamp(bits_ / value->bits(), 1U, value->components());
    return in_subgroup(b_.u2u(b_.bitcast(channels(value, 0, count), count * value->bits()), bits_));
  }

  Def* as_result(Def* mask) {
    const Shape shape = in_.def()->shape();
    Def* words = shape.bits < bits_ ? b_.bitcast(mask, shape.bits) : b_.u2u(mask, shape.bits);
    if (words->components() >= shape.components) return b_.resize(words, shape.components);
    const Operand zero = b_.imm(0, shape.bits);
    return b_.vec({words, zero.splat(shape.components - words->components())});
  }

  /// A basic operation that moves a value. `invocation` is null for read_first_invocation.
  Def* move(IntrinsicOp op, const Operand& value, Def* invocation) {
    if (!options_.only_words || value.shape() == Shape(1, 32)) {
      Def* const sources[] = {b_.value(value), invocation};
      return b_.intrinsic(op, value.shape(), {sources, invocation ? 2U : 1U})->def();
    }
    if (value.components() > 1) {
      Operand parts[kMaxComponents];
      for (unsigned i = 0; i < value.components(); ++i)
        parts[i] = move(op, value.channel(i), invocation);
      return b_.vec({parts, value.components()});
    }
    if (value.bits() == 1) return b_.ine(move(op, b_.b2i32(value), invocation), b_.imm(0));
    if (value.bits() < 32) return b_.u2u(move(op, b_.u2u32(value), invocation), value.bits());
    Def* low = move(op, b_.unpack_64_2x32_split_x(value), invocation);
    return b_.pack_64_2x32_split(low, move(op, b_.unpack_64_2x32_split_y(value), invocation));
  }

  Def* shuffle(Def* value, Def* invocation) {
    return move(IntrinsicOp::shuffle, value, invocation);
  }
  Def* read_from(Def* invocation) { return shuffle(in_.src(0), invocation); }
  Def* read_flipped(uint32_t bits) { return read_from(b_.ixor(self(), b_.imm(bits))); }
  Def* in_quad(Def* place) {
    return b_.ior(b_.iand_imm(self(), ~(kQuadSize - 1)), b_.iand_imm(place, kQuadSize - 1));
  }
  Def* read_or_zero(Def* invocation) {
    Def* is_active = is_set(active(), invocation);
    return b_.bcsel(is_active, read_from(invocation), b_.imm(0, in_.def()->bits()));
  }

  Def* read_rotated() {
    Def* cluster = in_.cluster_size() ? b_.umin(size(), b_.imm(in_.cluster_size())) : size();
    Def* moved = b_.ixor(self(), b_.iadd(self(), operand()));
    return read_from(b_.ixor(self(), b_.iand(moved, b_.iadd_imm(cluster, -1))));
  }

  Def* masked_swizzle() {
    const uint32_t masks = in_.base();
    Def* kept = b_.iand_imm(self(), masks | 32);
    Def* set = b_.ior(kept, b_.imm(masks >> 5 & 31));
    return read_or_zero(b_.ixor(set, b_.imm(masks >> 10 & 31)));
  }

  /// Each invocation points at the active one before it. A step takes in what that one has gathered
  /// and then points as far as it does, so inactive invocations are never read.
  Def* scan() {
    const uint32_t cluster_size = in_.op() == IntrinsicOp::reduce ? in_.cluster_size() : 0;
    const uint32_t most = options_.subgroup_size ? options_.subgroup_size : bits_;
    const Op op = in_.reduction_op();
    Def* members = in_cluster(active(), cluster_size);
    Def* neighbour = b_.ufind_msb(b_.iand(members, below_self()));
    const auto exists = [&](Def* invocation) { return b_.ige(invocation, b_.imm(0)); };

    Def* total = in_.src(0);
    Def* link = neighbour;
    const uint32_t length = cluster_size ? std::min(cluster_size, most) : most;
    for (uint32_t gathered = 1; gathered < length; gathered *= 2) {
      Def* has_more = exists(link);
      Def* source = b_.bcsel(has_more, link, self());
      total = b_.bcsel(has_more, b_.alu(op, {shuffle(total, source), total}), total);
      if (2 * gathered < length) link = shuffle(link, source);
    }
    if (in_.op() == IntrinsicOp::inclusive_scan) return total;
    if (in_.op() == IntrinsicOp::reduce) return shuffle(total, b_.ufind_msb(members));
    Def* has_neighbour = exists(neighbour);
    Def* before = shuffle(total, b_.bcsel(has_neighbour, neighbour, self()));
    return b_.bcsel(has_neighbour, before, b_.imm(identity_of(op, total->bits()), total->bits()));
  }

  Def* lower_exchange() {
    using enum IntrinsicOp;
    switch (in_.op()) {
      case read_first_invocation:
      case read_invocation:
      case IntrinsicOp::shuffle:
        if (!options_.only_words || in_.def()->shape() == Shape(1, 32)) return nullptr;
        return move(in_.op(), in_.src(0), in_.srcs().size() == 2 ? operand() : nullptr);
      case shuffle_xor: return read_from(b_.ixor(self(), operand()));
      case shuffle_up: return read_from(b_.isub(self(), operand()));
      case shuffle_down: return read_from(b_.iadd(self(), operand()));
      case rotate: return read_rotated();
      case quad_broadcast: return read_from(in_quad(operand()));
      case quad_swap_horizontal: return read_flipped(1);
      case quad_swap_vertical: return read_flipped(2);
      case quad_swap_diagonal: return read_flipped(3);
      case quad_swizzle_amd: {
        Def* shift = b_.imul_imm(b_.iand_imm(self(), kQuadSize - 1), 2);
        return read_or_zero(in_quad(b_.ushr(b_.imm(in_.base()), shift)));
      }
      case masked_swizzle_amd: return masked_swizzle();
      case write_invocation_amd:
        return b_.bcsel(b_.ieq(self(), in_.src(2)), in_.src(1), in_.src(0));
      case reduce:
      case inclusive_scan:
      case exclusive_scan: return scan();
      default: return nullptr;
    }
  }

  Def* lower_mask_operation() {
    using enum IntrinsicOp;
    switch (in_.op()) {
      case load_subgroup_size: return options_.subgroup_size ? size() : nullptr;
      case ballot:
        return in_.def()->shape() == Shape(1, bits_) ? nullptr : as_result(ballot_of(in_.src(0)));
      case load_subgroup_eq_mask: return as_result(from_self(1));
      case load_subgroup_ge_mask: return as_result(in_subgroup(from_self(UINT64_MAX)));
      case load_subgroup_gt_mask: return as_result(in_subgroup(from_self(UINT64_MAX - 1)));
      case load_subgroup_le_mask: return as_result(up_to_self());
      case load_subgroup_lt_mask: return as_result(below_self());
      case first_invocation: return b_.find_lsb(active());
      case last_invocation: return b_.ufind_msb(active());
      case ballot_find_lsb: return b_.find_lsb(given_mask());
      case ballot_find_msb: return b_.ufind_msb(given_mask());
      case ballot_bit_count_reduce: return b_.bit_count(given_mask());
      case ballot_bit_count_inclusive: return b_.bit_count(b_.iand(given_mask(), up_to_self()));
      case ballot_bit_count_exclusive: return b_.bit_count(b_.iand(given_mask(), below_self()));
      case mbcnt_amd: return b_.iadd(b_.bit_count(b_.iand(given_mask(), below_self())), operand());
      default: return nullptr;
    }
  }

  Def* vote(Def* condition, bool all, uint32_t cluster_size) {
    Def* none = is_empty(in_cluster(ballot_of(all ? b_.inot(condition) : condition), cluster_size));
    return all ? none : b_.inot(none);
  }

  Def* vote_equal(Op comparison) {
    Def* value = in_.src(0);
    Def* first = move(IntrinsicOp::read_first_invocation, value, nullptr);
    b_.set_math_flags(MathFlags::exact | MathFlags::preserve_nan);
    Def* equal = b_.alu(comparison, {value, first});
    b_.set_math_flags(MathFlags::none);
    Operand all = channel(equal, 0);
    for (unsigned i = 1; i < value->components(); ++i) all = b_.iand(all, channel(equal, i));
    return vote(b_.value(all), true, 0);
  }

  Def* lower_test() {
    using enum IntrinsicOp;
    switch (in_.op()) {
      case elect: return is_empty(b_.iand(active(), below_self()));
      case vote_all: return vote(in_.src(0), true, 0);
      case vote_any: return vote(in_.src(0), false, 0);
      case quad_vote_all: return vote(in_.src(0), true, kQuadSize);
      case quad_vote_any: return vote(in_.src(0), false, kQuadSize);
      case vote_ieq: return vote_equal(Op::ieq);
      case vote_feq: return vote_equal(Op::feq);
      case inverse_ballot: return is_set(given_mask(), self());
      case ballot_bitfield_extract: return is_set(given_mask(), operand());
      default: return nullptr;
    }
  }

  Builder& b_;
  Intrinsic& in_;
  const LowerSubgroupsOptions& options_;
  unsigned bits_;
  Def* self_ = nullptr;
};

}  // namespace

bool lower_subgroups(Shader& shader, const LowerSubgroupsOptions& options) {
  if (options.ballot_bits != 32 && options.ballot_bits != 64) {
    fail(ErrorKind::unsupported, "a ballot of {} bits: it must be 32 or 64", options.ballot_bits);
  }
  const uint32_t required = shader.info().subgroup_size;
  LowerSubgroupsOptions settled = options;
  if (settled.subgroup_size == 0) settled.subgroup_size = required;
  const uint32_t size = settled.subgroup_size;
  if (size != 0 && (!std::has_single_bit(size) || size > options.ballot_bits)) {
    fail(ErrorKind::unsupported, "subgroups of {} with a ballot of {} bits", size,
         options.ballot_bits);
  }
  if (required != 0 && required != size) {
    fail(ErrorKind::unsupported, "subgroups of {} for a shader that requires {}", size, required);
  }
  return rewrite<Intrinsic>(shader, options.filter, [&](Builder& b, Intrinsic& intrinsic) -> Def* {
    const bool is_kept = std::count(options.keep.begin(), options.keep.end(), intrinsic.op()) != 0;
    return is_kept ? nullptr : SubgroupLowering(b, intrinsic, settled).lower();
  });
}

}  // namespace nirvana
