// Subgroup operations. A subgroup is a run of consecutive lanes, and an operation sees just the
// active ones. Reading a lane that is not active gives zero.

#include <bit>
#include <utility>

#include "exec/batch.h"
#include "exec/compiler.h"
#include "exec/steps.h"
#include "nir/eval/evaluate.h"
#include "nir/reduction.h"

namespace nirvana::exec {
namespace {

constexpr uint32_t kQuadLanes = 4;

/// The active lanes among some consecutive ones.
struct Cluster {
  uint32_t first;
  /// A bit for each lane from the first on. Never zero.
  uint64_t active;

  uint32_t lowest() const { return std::countr_zero(active); }
};

template <typename Visit>
void for_each_cluster(const Batch& batch, uint32_t size, Visit visit) {
  for (uint32_t first = 0; first < batch.shape.lanes(); first += size) {
    const uint64_t active = batch.active.slice(first, size);
    if (active != 0) visit(Cluster{first, active});
  }
}

/// Gives the lanes of each cluster one 64-bit value: `value` takes the batch, step and cluster.
template <typename Value>
Regs emit_common(Compiler& compiler, const Regs& sources, uint32_t size, Value value) {
  Regs results = compiler.make_registers(2);
  compiler.emit(results, sources, [=](Batch& batch, const Step& step) {
    const ValueWriter result = batch.writer(step, 0, 64);
    for_each_cluster(batch, size, [&](Cluster cluster) {
      const uint64_t common = value(batch, step, cluster);
      for (const uint32_t i : SetBits(cluster.active)) result.set(cluster.first + i, common);
    });
  });
  return results;
}

template <typename Value>
void emit_common(Compiler& compiler, const Intrinsic& intrinsic, uint32_t size, Value value) {
  const Regs sources = intrinsic.srcs().empty() ? Regs() : compiler.words(intrinsic.src(0));
  compiler.define(intrinsic.def(), emit_common(compiler, sources, size, value));
}

uint64_t first_active(Batch& /*batch*/, const Step& /*step*/, Cluster cluster) {
  return cluster.lowest();
}

uint64_t last_active(Batch& /*batch*/, const Step& /*step*/, Cluster cluster) {
  return std::bit_width(cluster.active) - 1;
}

uint64_t ballot(Batch& batch, const Step& step, Cluster cluster) {
  const Register condition = batch.source(step, 0);
  uint64_t votes = 0;
  for (const uint32_t i : SetBits(cluster.active)) {
    votes |= uint64_t{condition[cluster.first + i] != 0} << i;
  }
  return votes;
}

uint64_t truth(bool holds) { return holds ? ~uint64_t{0} : 0; }

uint64_t vote_all(Batch& batch, const Step& step, Cluster cluster) {
  return truth(ballot(batch, step, cluster) == cluster.active);
}

uint64_t vote_any(Batch& batch, const Step& step, Cluster cluster) {
  return truth(ballot(batch, step, cluster) != 0);
}

void emit_vote_equal(Compiler& compiler, const Intrinsic& intrinsic, Op comparison) {
  const unsigned bits = intrinsic.src(0)->bits();
  const AluEvaluator equal(comparison, bits, compiler.shader().info().float_controls);
  emit_common(compiler, intrinsic, compiler.options().subgroup_size,
              [=](Batch& batch, const Step& step, Cluster cluster) {
                bool all = true;
                for (uint32_t word = 0; word < step.source_count; word += words_for(bits)) {
                  const uint64_t first =
                      batch.read(step, word, bits, cluster.first + cluster.lowest());
                  for (const uint32_t i : SetBits(cluster.active)) {
                    all &= equal(first, batch.read(step, word, bits, cluster.first + i)) != 0;
                  }
                }
                return truth(all);
              });
}

/// Where each lane works on a mask of its own: `value` takes the mask without the bits past the
/// subgroup, the lane's number in the subgroup, and the second source.
template <typename Value>
void emit_mask_query(Compiler& compiler, const Intrinsic& intrinsic, Value value) {
  Regs sources = compiler.words(intrinsic.src(0));
  sources.resize(2, compiler.constant(0));
  sources.push_back(compiler.word(intrinsic.srcs().back().def()));
  const uint32_t size = compiler.options().subgroup_size;
  compiler.align_workgroups(size);
  compiler.emit(compiler.define(intrinsic.def()), sources, [=](Batch& batch, const Step& step) {
    for (const uint32_t lane : batch.active) {
      batch.result(step, 0)[lane] = value(batch.read(step, 0, 64, lane) & low_bits(size),
                                          lane & (size - 1), batch.source(step, 2)[lane]);
    }
  });
}

bool compile_mask_query(Compiler& compiler, const Intrinsic& intrinsic) {
  using Query = uint32_t (*)(uint64_t mask, uint32_t self, uint32_t operand);
  const auto query = [&](Query value) {
    emit_mask_query(compiler, intrinsic, value);
    return true;
  };
  switch (intrinsic.op()) {
    case IntrinsicOp::inverse_ballot:
      return query([](auto mask, auto self, auto) -> uint32_t { return -((mask >> self) & 1); });
    case IntrinsicOp::ballot_bitfield_extract:
      return query([](auto mask, auto, auto bit) -> uint32_t { return -((mask >> bit % 64) & 1); });
    case IntrinsicOp::ballot_bit_count_reduce:
      return query([](auto mask, auto, auto) -> uint32_t { return std::popcount(mask); });
    case IntrinsicOp::ballot_bit_count_inclusive:
      return query([](auto mask, auto self, auto) -> uint32_t {
        return std::popcount(mask & low_bits(self + 1));
      });
    case IntrinsicOp::ballot_bit_count_exclusive:
      return query([](auto mask, auto self, auto) -> uint32_t {
        return std::popcount(mask & low_bits(self));
      });
    case IntrinsicOp::mbcnt_amd:
      return query([](auto mask, auto self, auto addend) -> uint32_t {
        return std::popcount(mask & low_bits(self)) + addend;
      });
    case IntrinsicOp::ballot_find_lsb:
      return query([](auto mask, auto, auto) -> uint32_t {
        return mask == 0 ? -1 : std::countr_zero(mask);
      });
    case IntrinsicOp::ballot_find_msb:
      return query([](auto mask, auto, auto) -> uint32_t { return std::bit_width(mask) - 1; });
    default: return false;
  }
}

uint32_t cluster_size_of(const Compiler& compiler, const Intrinsic& intrinsic) {
  const uint32_t whole = compiler.options().subgroup_size;
  const uint32_t asked = intrinsic.has_index(Index::cluster_size) ? intrinsic.cluster_size() : 0;
  return asked == 0 ? whole : std::min(std::bit_floor(asked), whole);
}

/// The lane that each lane reads, numbered within the subgroup.
Reg partner_of(Compiler& compiler, const Intrinsic& intrinsic) {
  const Reg operand = compiler.word(intrinsic.srcs().back().def());
  const auto self = [&] {
    return compute_system_value(compiler, BuiltIn::subgroup_invocation, Shape(1, 32))[0];
  };
  const auto with = [&](Op op, Reg value, uint32_t constant) {
    return compiler.compute(op, {value, compiler.constant(constant)});
  };
  const auto in_cluster = [&](uint32_t size, Reg place) {
    return compiler.compute(Op::bitfield_select, {compiler.constant(size - 1), place, self()});
  };
  switch (intrinsic.op()) {
    case IntrinsicOp::read_first_invocation:
      return emit_common(compiler, Regs(), compiler.options().subgroup_size, first_active)[0];
    case IntrinsicOp::shuffle_xor: return compiler.compute(Op::ixor, {self(), operand});
    case IntrinsicOp::shuffle_up: return compiler.compute(Op::isub, {self(), operand});
    case IntrinsicOp::shuffle_down: return compiler.compute(Op::iadd, {self(), operand});
    case IntrinsicOp::rotate:
      return in_cluster(cluster_size_of(compiler, intrinsic),
                        compiler.compute(Op::iadd, {self(), operand}));
    case IntrinsicOp::quad_broadcast: return in_cluster(kQuadLanes, operand);
    case IntrinsicOp::quad_swap_horizontal: return with(Op::ixor, self(), 1);
    case IntrinsicOp::quad_swap_vertical: return with(Op::ixor, self(), 2);
    case IntrinsicOp::quad_swap_diagonal: return with(Op::ixor, self(), 3);
    case IntrinsicOp::quad_swizzle_amd: {  // Two bits for each lane of the quad.
      const Reg shift = with(Op::ishl, with(Op::iand, self(), kQuadLanes - 1), 1);
      return in_cluster(kQuadLanes,
                        compiler.compute(Op::ushr, {compiler.constant(intrinsic.base()), shift}));
    }
    case IntrinsicOp::masked_swizzle_amd: {  // Five bits each to keep, to set and to flip.
      const uint32_t masks = intrinsic.base();
      const Reg kept = with(Op::iand, self(), masks);
      return in_cluster(32, with(Op::ixor, with(Op::ior, kept, masks >> 5), masks >> 10));
    }
    default: return operand;
  }
}

void shuffle(Batch& batch, const Step& step) {
  const Register value = batch.source(step, 0);
  const Register partners = batch.source(step, 1);
  uint32_t* result = batch.result(step, 0);
  for_each_cluster(batch, batch.code.options.subgroup_size, [=](Cluster subgroup) {
    for (const uint32_t self : SetBits(subgroup.active)) {
      const uint32_t other = partners[subgroup.first + self];
      const bool is_active = other < 64 && ((subgroup.active >> other) & 1) != 0;
      result[subgroup.first + self] = is_active ? value[subgroup.first + other] : 0;
    }
  });
}

void emit_shuffle(Compiler& compiler, const Intrinsic& intrinsic) {
  const Reg partner = partner_of(compiler, intrinsic);
  const Regs values = compiler.words(intrinsic.src(0));
  const Regs results = compiler.define(intrinsic.def());
  for (size_t i = 0; i < values.size(); ++i) {
    compiler.emit_function({results[i]}, {values[i], partner}, shuffle);
  }
}

/// A reduction or a scan of each component. It combines lanes from the lowest up.
template <typename Combine>
struct Scan {
  void operator()(Batch& batch, const Step& step) const {
    for (uint32_t word = 0; word < step.result_count; word += words_for(bits)) {
      const ValueReader values = batch.reader(step, word, bits);
      const ValueWriter results = batch.writer(step, word, bits);
      for_each_cluster(batch, cluster_size,
                       [&](Cluster cluster) { run(values, results, cluster); });
    }
  }

  void run(const ValueReader values, const ValueWriter results, Cluster cluster) const {
    const uint32_t lowest = cluster.first + cluster.lowest();
    const bool is_exclusive = kind == IntrinsicOp::exclusive_scan;
    const bool is_scan = kind != IntrinsicOp::reduce;
    uint64_t total = values[lowest];
    results.set(lowest, is_exclusive ? identity : total);
    for (const uint32_t i : SetBits(cluster.active & (cluster.active - 1))) {
      const uint64_t before = std::exchange(total, combine(total, values[cluster.first + i]));
      if (is_scan) results.set(cluster.first + i, is_exclusive ? before : total);
    }
    if (is_scan) return;
    for (const uint32_t i : SetBits(cluster.active)) results.set(cluster.first + i, total);
  }

  Combine combine;
  uint64_t identity;
  unsigned bits;
  uint32_t cluster_size;
  IntrinsicOp kind;
};

void emit_scan(Compiler& compiler, const Intrinsic& intrinsic) {
  const unsigned bits = intrinsic.def()->bits();
  const Op op = intrinsic.reduction_op();
  const Regs sources = compiler.words(intrinsic.src(0));
  const auto emit = [&]<typename Combine>(Combine combine) {
    compiler.emit(compiler.define(intrinsic.def()), sources,
                  Scan<Combine>{combine, identity_of(op, bits), bits,
                                cluster_size_of(compiler, intrinsic), intrinsic.op()});
  };
  if (op == Op::iadd) {
    emit([mask = low_bits(bits)](uint64_t a, uint64_t b) { return (a + b) & mask; });
  } else {
    emit(AluEvaluator(op, bits, compiler.shader().info().float_controls));
  }
}

void emit_elect(Compiler& compiler, const Intrinsic& intrinsic) {
  compiler.emit(compiler.define(intrinsic.def()), {}, [](Batch& batch, const Step& step) {
    for_each_cluster(batch, batch.code.options.subgroup_size, [&](Cluster subgroup) {
      for (const uint32_t i : SetBits(subgroup.active)) {
        batch.result(step, 0)[subgroup.first + i] = i == subgroup.lowest() ? ~0U : 0;
      }
    });
  });
}

void emit_write_invocation(Compiler& compiler, const Intrinsic& intrinsic) {
  const Reg self = compute_system_value(compiler, BuiltIn::subgroup_invocation, Shape(1, 32))[0];
  const Reg is_chosen = compiler.compute(Op::ieq, {self, compiler.word(intrinsic.src(2))});
  const Regs written = compiler.words(intrinsic.src(1));
  Regs words = compiler.words(intrinsic.src(0));
  for (size_t i = 0; i < words.size(); ++i) {
    words[i] = compiler.compute(Op::bcsel, {is_chosen, written[i], words[i]});
  }
  compiler.define(intrinsic.def(), words);
}

}  // namespace

bool compile_subgroup_intrinsic(Compiler& compiler, const Intrinsic& intrinsic) {
  const uint32_t size = compiler.options().subgroup_size;
  switch (intrinsic.op()) {
    case IntrinsicOp::elect: emit_elect(compiler, intrinsic); break;
    case IntrinsicOp::ballot: emit_common(compiler, intrinsic, size, ballot); break;
    case IntrinsicOp::vote_all: emit_common(compiler, intrinsic, size, vote_all); break;
    case IntrinsicOp::vote_any: emit_common(compiler, intrinsic, size, vote_any); break;
    case IntrinsicOp::quad_vote_all: emit_common(compiler, intrinsic, kQuadLanes, vote_all); break;
    case IntrinsicOp::quad_vote_any: emit_common(compiler, intrinsic, kQuadLanes, vote_any); break;
    case IntrinsicOp::vote_feq: emit_vote_equal(compiler, intrinsic, Op::feq); break;
    case IntrinsicOp::vote_ieq: emit_vote_equal(compiler, intrinsic, Op::ieq); break;
    case IntrinsicOp::first_invocation: emit_common(compiler, intrinsic, size, first_active); break;
    case IntrinsicOp::last_invocation: emit_common(compiler, intrinsic, size, last_active); break;
    case IntrinsicOp::read_first_invocation:
    case IntrinsicOp::read_invocation:
    case IntrinsicOp::shuffle:
    case IntrinsicOp::shuffle_xor:
    case IntrinsicOp::shuffle_up:
    case IntrinsicOp::shuffle_down:
    case IntrinsicOp::rotate:
    case IntrinsicOp::quad_broadcast:
    case IntrinsicOp::quad_swap_horizontal:
    case IntrinsicOp::quad_swap_vertical:
    case IntrinsicOp::quad_swap_diagonal:
    case IntrinsicOp::quad_swizzle_amd:
    case IntrinsicOp::masked_swizzle_amd: emit_shuffle(compiler, intrinsic); break;
    case IntrinsicOp::reduce:
    case IntrinsicOp::inclusive_scan:
    case IntrinsicOp::exclusive_scan: emit_scan(compiler, intrinsic); break;
    case IntrinsicOp::write_invocation_amd: emit_write_invocation(compiler, intrinsic); break;
    default: return compile_mask_query(compiler, intrinsic);
  }
  compiler.align_workgroups(size);
  return true;
}

}  // namespace nirvana::exec
