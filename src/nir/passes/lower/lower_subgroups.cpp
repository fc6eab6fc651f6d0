// Three families are built here. An exchange, such as a quad swap or a scan, becomes shuffles from
// a computed invocation. An operation on ballots becomes integer arithmetic on a mask, which has a
// bit for each invocation in one integer. A vote becomes a test of such a mask.
#include <algorithm>
#include <bit>

#include "nir/passes/lower/lower.h"
#include "nir/reduction.h"
#include "nirvana/pass.h"
#include "util/error.h"

namespace nirvana {
namespace {

constexpr uint32_t kQuadSize = 4;

/// Builds one operation from the basic set.
class SubgroupLowering {
 public:
  SubgroupLowering(Builder& b, Intrinsic& intrinsic, const LowerSubgroupsOptions& options)
      : b_(b), intrinsic_(intrinsic), options_(options), bits_(options.ballot_bits) {}

  Def* lower() {
    if (Def* value = lower_exchange()) return value;
    if (Def* value = lower_mask_operation()) return value;
    Def* test = lower_test();
    return test && intrinsic_.def()->bits() == 32 ? b_.b2b32(test) : test;
  }

 private:
  Def* own_index() { return own_index_ ? own_index_ : own_index_ = b_.load_subgroup_invocation(); }
  Def* subgroup_size() {
    return options_.subgroup_size ? b_.imm(options_.subgroup_size) : b_.load_subgroup_size();
  }
  Def* index_operand() { return b_.u2u(intrinsic_.src(1), 32); }
  Def* mask_of(uint64_t value) { return b_.imm(value, bits_); }
  Def* ballot_of(Def* condition) { return b_.ballot({1, bits_}, condition); }
  Def* active_mask() { return ballot_of(b_.imm_bool(true)); }
  Def* is_empty(Def* mask) { return b_.ieq(mask, mask_of(0)); }
  Def* is_set_in_operand(Def* bit) { return is_set(mask_operand(), bit); }
  Def* is_set(Def* mask, Def* bit) {
    return b_.ine({b_.iand_imm(b_.ushr(mask, bit), 1), mask_of(0)});
  }
  Def* mask_of_first(Def* count) { return b_.ushr({mask_of(UINT64_MAX), b_.ineg(count)}); }
  Def* shifted_to_own_bit(uint64_t pattern) { return b_.ishl({mask_of(pattern), own_index()}); }
  Def* mask_below() { return b_.inot(shifted_to_own_bit(UINT64_MAX)); }
  Def* mask_up_to_own() { return b_.inot(shifted_to_own_bit(UINT64_MAX - 1)); }
  Def* in_subgroup(Def* mask) { return b_.iand(mask, mask_of_first(subgroup_size())); }

  /// Keeps the bits of this invocation's cluster. A size of zero stands for the whole subgroup.
  Def* in_cluster(Def* mask, uint32_t cluster_size) {
    if (cluster_size == 0 || cluster_size >= bits_) return mask;
    Def* first = b_.iand_imm(own_index(), ~(cluster_size - 1));
    return b_.iand(mask, b_.ishl(mask_of(low_bits(cluster_size)), first));
  }

  /// Returns the first source, a ballot of any shape, as a mask without bits past the subgroup.
  Def* mask_operand() {
    Def* value = intrinsic_.src(0);
    const unsigned count = std::clamp(bits_ / value->bits(), 1U, value->components());
    return in_subgroup(b_.u2u(b_.bitcast(channels(value, 0, count), count * value->bits()), bits_));
  }

  /// Gives a mask the shape of the result, filled up with zeros.
  Def* as_ballot_result(Def* mask) {
    const Shape shape = intrinsic_.def()->shape();
    Def* words = shape.bits < bits_ ? b_.bitcast(mask, shape.bits) : b_.u2u(mask, shape.bits);
    if (words->components() >= shape.components) return b_.resize(words, shape.components);
    const Operand zero = b_.imm(0, shape.bits);
    return b_.vec({words, zero.splat(shape.components - words->components())});
  }

  /// Emits a basic operation that passes a value between invocations, word by word if the target
  /// needs that. `invocation` is null for read_first_invocation.
  Def* exchange(IntrinsicOp op, const Operand& value, Def* invocation) {
    if (!options_.only_words || value.shape() == Shape(1, 32)) {
      Def* const sources[] = {b_.value(value), invocation};
      return b_.intrinsic(op, value.shape(), {sources, invocation ? 2U : 1U})->def();
    }
    if (value.components() > 1) {
      Operand parts[kMaxComponents];
      for (unsigned i = 0; i < value.components(); ++i)
        parts[i] = exchange(op, value.channel(i), invocation);
      return b_.vec({parts, value.components()});
    }
    if (value.bits() == 1) return b_.ine({exchange(op, b_.b2i32(value), invocation), b_.imm(0)});
    if (value.bits() < 32) return b_.u2u(exchange(op, b_.u2u32(value), invocation), value.bits());
    Def* low = exchange(op, b_.unpack_64_2x32_split_x(value), invocation);
    return b_.pack_64_2x32_split(low, exchange(op, b_.unpack_64_2x32_split_y(value), invocation));
  }

  Def* shuffle(Def* value, Def* invocation) {
    return exchange(IntrinsicOp::shuffle, value, invocation);
  }
  Def* read_from(Def* invocation) { return shuffle(intrinsic_.src(0), invocation); }
  Def* read_from_xor(uint32_t bits) { return read_from(b_.ixor({own_index(), b_.imm(bits)})); }
  Def* in_quad(Def* place) {
    return b_.ior({b_.iand_imm(own_index(), ~(kQuadSize - 1)), b_.iand_imm(place, kQuadSize - 1)});
  }
  Def* read_or_zero(Def* invocation) {
    Def* is_active = is_set(active_mask(), invocation);
    return b_.bcsel({is_active, read_from(invocation), b_.imm(0, intrinsic_.def()->bits())});
  }

  Def* read_rotated() {
    Def* cluster = intrinsic_.cluster_size()
                       ? b_.umin({subgroup_size(), b_.imm(intrinsic_.cluster_size())})
                       : subgroup_size();
    Def* moved = b_.ixor({own_index(), b_.iadd({own_index(), index_operand()})});
    return read_from(b_.ixor({own_index(), b_.iand(moved, b_.iadd_imm(cluster, -1))}));
  }

  /// `base` holds three masks of five bits, which are applied to the index by AND, OR and XOR
  /// (SPV_AMD_shader_ballot, SwizzleInvocationsMaskedAMD).
  Def* masked_swizzle() {
    const uint32_t masks = intrinsic_.base();
    Def* kept = b_.iand_imm(own_index(), masks | 32);
    Def* set = b_.ior(kept, b_.imm(masks >> 5 & 31));
    return read_or_zero(b_.ixor(set, b_.imm(masks >> 10 & 31)));
  }

  /// Scans by pointer jumping. Each invocation starts with a link to the active one before it. In
  /// each step it adds what the linked one has gathered, and takes over that one's link. So the
  /// distance doubles, and no inactive invocation is ever read.
  Def* scan() {
    const uint32_t cluster_size =
        intrinsic_.op() == IntrinsicOp::reduce ? intrinsic_.cluster_size() : 0;
    const uint32_t most = options_.subgroup_size ? options_.subgroup_size : bits_;
    const Op op = intrinsic_.reduction_op();
    Def* members = in_cluster(active_mask(), cluster_size);
    Def* neighbour = b_.ufind_msb(b_.iand(members, mask_below()));
    const auto exists = [&](Def* invocation) { return b_.ige(invocation, b_.imm(0)); };

    Def* total = intrinsic_.src(0);
    Def* link = neighbour;
    const uint32_t length = cluster_size ? std::min(cluster_size, most) : most;
    for (uint32_t gathered = 1; gathered < length; gathered *= 2) {
      Def* has_more = exists(link);
      Def* source = b_.bcsel(has_more, link, own_index());
      total = b_.bcsel(has_more, b_.alu(op, {shuffle(total, source), total}), total);
      if (2 * gathered < length) link = shuffle(link, source);
    }
    if (intrinsic_.op() == IntrinsicOp::inclusive_scan) return total;
    if (intrinsic_.op() == IntrinsicOp::reduce) return shuffle(total, b_.ufind_msb(members));
    Def* has_neighbour = exists(neighbour);
    Def* before = shuffle(total, b_.bcsel(has_neighbour, neighbour, own_index()));
    return b_.bcsel(has_neighbour, before, b_.imm(identity_of(op, total->bits()), total->bits()));
  }

  Def* lower_exchange() {
    using enum IntrinsicOp;
    switch (intrinsic_.op()) {
      case read_first_invocation:
      case read_invocation:
      case IntrinsicOp::shuffle:
        if (!options_.only_words || intrinsic_.def()->shape() == Shape(1, 32)) return nullptr;
        return exchange(intrinsic_.op(), intrinsic_.src(0),
                        intrinsic_.srcs().size() == 2 ? index_operand() : nullptr);
      case shuffle_xor: return read_from(b_.ixor({own_index(), index_operand()}));
      case shuffle_up: return read_from(b_.isub({own_index(), index_operand()}));
      case shuffle_down: return read_from(b_.iadd({own_index(), index_operand()}));
      case rotate: return read_rotated();
      case quad_broadcast: return read_from(in_quad(index_operand()));
      case quad_swap_horizontal: return read_from_xor(1);
      case quad_swap_vertical: return read_from_xor(2);
      case quad_swap_diagonal: return read_from_xor(3);
      case quad_swizzle_amd: {
        Def* shift = b_.imul_imm(b_.iand_imm(own_index(), kQuadSize - 1), 2);
        return read_or_zero(in_quad(b_.ushr(b_.imm(intrinsic_.base()), shift)));
      }
      case masked_swizzle_amd: return masked_swizzle();
      case write_invocation_amd:
        return b_.bcsel(b_.ieq(own_index(), intrinsic_.src(2)), intrinsic_.src(1),
                        intrinsic_.src(0));
      case reduce:
      case inclusive_scan:
      case exclusive_scan: return scan();
      default: return nullptr;
    }
  }

  Def* lower_mask_operation() {
    using enum IntrinsicOp;
    switch (intrinsic_.op()) {
      case load_subgroup_size: return options_.subgroup_size ? subgroup_size() : nullptr;
      case ballot:
        return intrinsic_.def()->shape() == Shape(1, bits_)
                   ? nullptr
                   : as_ballot_result(ballot_of(intrinsic_.src(0)));
      case load_subgroup_eq_mask: return as_ballot_result(shifted_to_own_bit(1));
      case load_subgroup_ge_mask:
        return as_ballot_result(in_subgroup(shifted_to_own_bit(UINT64_MAX)));
      case load_subgroup_gt_mask:
        return as_ballot_result(in_subgroup(shifted_to_own_bit(UINT64_MAX - 1)));
      case load_subgroup_le_mask: return as_ballot_result(mask_up_to_own());
      case load_subgroup_lt_mask: return as_ballot_result(mask_below());
      case first_invocation: return b_.find_lsb(active_mask());
      case last_invocation: return b_.ufind_msb(active_mask());
      case ballot_find_lsb: return b_.find_lsb(mask_operand());
      case ballot_find_msb: return b_.ufind_msb(mask_operand());
      case ballot_bit_count_reduce: return b_.bit_count(mask_operand());
      case ballot_bit_count_inclusive:
        return b_.bit_count(b_.iand({mask_operand(), mask_up_to_own()}));
      case ballot_bit_count_exclusive: return b_.bit_count(b_.iand({mask_operand(), mask_below()}));
      case mbcnt_amd:
        return b_.iadd({b_.bit_count(b_.iand({mask_operand(), mask_below()})), index_operand()});
      default: return nullptr;
    }
  }

  Def* vote(Def* condition, bool all, uint32_t cluster_size) {
    Def* none = is_empty(in_cluster(ballot_of(all ? b_.inot(condition) : condition), cluster_size));
    return all ? none : b_.inot(none);
  }

  Def* vote_equal(Op comparison) {
    Def* value = intrinsic_.src(0);
    Def* first = exchange(IntrinsicOp::read_first_invocation, value, nullptr);
    b_.set_math_flags(MathFlags::exact | MathFlags::preserve_nan);
    Def* equal = b_.alu(comparison, {value, first});
    b_.set_math_flags(MathFlags::none);
    Operand all = channel(equal, 0);
    for (unsigned i = 1; i < value->components(); ++i) all = b_.iand(all, channel(equal, i));
    return vote(b_.value(all), true, 0);
  }

  /// Takes the operations whose result is a boolean.
  Def* lower_test() {
    using enum IntrinsicOp;
    switch (intrinsic_.op()) {
      case elect: return is_empty(b_.iand({active_mask(), mask_below()}));
      case vote_all: return vote(intrinsic_.src(0), true, 0);
      case vote_any: return vote(intrinsic_.src(0), false, 0);
      case quad_vote_all: return vote(intrinsic_.src(0), true, kQuadSize);
      case quad_vote_any: return vote(intrinsic_.src(0), false, kQuadSize);
      case vote_ieq: return vote_equal(Op::ieq);
      case vote_feq: return vote_equal(Op::feq);
      case inverse_ballot: return is_set_in_operand(own_index());
      case ballot_bitfield_extract: return is_set_in_operand(index_operand());
      default: return nullptr;
    }
  }

  Builder& b_;
  Intrinsic& intrinsic_;
  const LowerSubgroupsOptions& options_;
  unsigned bits_;
  Def* own_index_ = nullptr;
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
