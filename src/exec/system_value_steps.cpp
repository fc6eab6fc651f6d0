#include <algorithm>
#include <numeric>

#include "exec/batch.h"
#include "exec/compiler.h"
#include "exec/steps.h"
#include "util/error.h"

namespace nirvana::exec {
namespace {

/// `value` takes the batch and a lane.
template <typename Value>
Reg for_each_lane(Compiler& compiler, Value value) {
  const Reg result = compiler.make_register();
  compiler.emit({result}, {}, [value](Batch& batch, const Step& step) {
    uint32_t* words = batch.result(step, 0);
    for (const uint32_t lane : batch.active) words[lane] = value(batch, lane);
  });
  return result;
}

Reg lane_number(Compiler& compiler) {
  const Reg result = compiler.make_register();
  compiler.emit({result}, {}, [](Batch& batch, const Step& step) {
    uint32_t* words = batch.result(step, 0);
    std::iota(words, words + batch.shape.lanes(), 0);
  });
  return result;
}

Reg local_id(Compiler& compiler, uint32_t axis) {
  if (compiler.shader().info().workgroup_size[axis] == 1) return compiler.constant(0);
  const Reg result = compiler.make_register();
  compiler.emit({result}, {}, [axis](Batch& batch, const Step& step) {
    batch.kernels.copy(batch[step.operands[0]], {batch.local_ids[axis].data(), Register::kVarying},
                       batch.active);
  });
  return result;
}

Reg workgroup_id(Compiler& compiler, uint32_t axis) {
  const Reg result = compiler.make_register();
  compiler.emit({result}, {}, [axis](Batch& batch, const Step& step) {
    const std::vector<Uint3>& ids = batch.workgroup_ids;
    if (std::all_of(ids.begin(), ids.end(),
                    [&](const Uint3& id) { return id[axis] == ids[0][axis]; })) {
      return batch.set_uniform(step, 0, ids[0][axis]);
    }
    uint32_t* words = batch.result(step, 0);
    for (const Uint3& id : ids) words = std::fill_n(words, batch.shape.group_lanes, id[axis]);
  });
  return result;
}

Reg workgroup_count(Compiler& compiler, uint32_t axis) {
  const Reg result = compiler.make_register();
  compiler.emit({result}, {}, [axis](Batch& batch, const Step& step) {
    batch.set_uniform(step, 0, batch.grid.count[axis]);
  });
  return result;
}

Reg per_axis(Compiler& compiler, BuiltIn builtin, uint32_t axis) {
  const uint32_t size = compiler.shader().info().workgroup_size[axis];
  const Reg zero = compiler.constant(0);
  switch (builtin) {
    case BuiltIn::workgroup_size: return compiler.constant(size);
    case BuiltIn::num_workgroups: return workgroup_count(compiler, axis);
    case BuiltIn::workgroup_id: return workgroup_id(compiler, axis);
    case BuiltIn::local_invocation_id: return local_id(compiler, axis);
    case BuiltIn::global_size:
      return compiler.multiply_add(workgroup_count(compiler, axis), size, zero);
    case BuiltIn::global_invocation_id: {
      const Reg group = workgroup_id(compiler, axis);
      return compiler.multiply_add(group, size, local_id(compiler, axis));
    }
    case BuiltIn::base_global_invocation_id: return zero;
    default: fail(ErrorKind::unsupported, "the executor has no system value {}", name_of(builtin));
  }
}

Reg linear_index(Compiler& compiler, BuiltIn id, BuiltIn size) {
  Reg index = per_axis(compiler, id, 2);
  for (const uint32_t axis : {1, 0}) {
    const Reg extent = per_axis(compiler, size, axis);
    const Reg position = per_axis(compiler, id, axis);
    const std::optional<uint32_t> known = compiler.value_of(extent);
    index = known ? compiler.multiply_add(index, *known, position)
                  : compiler.compute(Op::imad, {index, extent, position});
  }
  return index;
}

uint64_t subgroup_mask(BuiltIn builtin, uint32_t invocation) {
  switch (builtin) {
    case BuiltIn::subgroup_eq_mask: return uint64_t{1} << invocation;
    case BuiltIn::subgroup_ge_mask: return ~low_bits(invocation);
    case BuiltIn::subgroup_gt_mask: return ~low_bits(invocation + 1);
    case BuiltIn::subgroup_le_mask: return low_bits(invocation + 1);
    default: return low_bits(invocation);
  }
}

bool is_subgroup_mask(BuiltIn builtin) {
  return builtin >= BuiltIn::subgroup_eq_mask && builtin <= BuiltIn::subgroup_lt_mask;
}

Reg component(Compiler& compiler, BuiltIn builtin, uint32_t index) {
  const uint32_t size = compiler.options().subgroup_size;
  const Uint3& group = compiler.shader().info().workgroup_size;
  switch (builtin) {
    case BuiltIn::local_invocation_index:
      return linear_index(compiler, BuiltIn::local_invocation_id, BuiltIn::workgroup_size);
    case BuiltIn::global_invocation_index:
      return linear_index(compiler, BuiltIn::global_invocation_id, BuiltIn::global_size);
    case BuiltIn::work_dim:
      return for_each_lane(compiler, [](Batch& batch, uint32_t) { return batch.grid.dimensions; });
    case BuiltIn::device_index: return compiler.constant(0);
    case BuiltIn::subgroup_size: return compiler.constant(size);
    case BuiltIn::num_subgroups:
      return compiler.constant((group[0] * group[1] * group[2] + size - 1) / size);
    case BuiltIn::subgroup_invocation:
      compiler.align_workgroups(size);
      return compiler.compute(Op::iand, {lane_number(compiler), compiler.constant(size - 1)});
    case BuiltIn::subgroup_id:
      return for_each_lane(compiler, [size](Batch& batch, uint32_t lane) {
        return lane % batch.shape.group_lanes / size;
      });
    case BuiltIn::helper_invocation:
      return for_each_lane(compiler, [](Batch& batch, uint32_t lane) {
        return batch.helpers.contains(lane) ? ~0U : 0;
      });
    default: return per_axis(compiler, builtin, index % 3);
  }
}

}  // namespace

bool is_computed(BuiltIn builtin, Stage stage) {
  if (builtin == BuiltIn::none) return false;
  return stage == Stage::compute || stage == Stage::kernel || is_subgroup_mask(builtin) ||
         builtin == BuiltIn::subgroup_size || builtin == BuiltIn::subgroup_invocation ||
         builtin == BuiltIn::helper_invocation || builtin == BuiltIn::device_index;
}

Regs compute_system_value(Compiler& compiler, BuiltIn builtin, Shape shape) {
  Regs words(words_for(shape), compiler.constant(0));
  if (is_subgroup_mask(builtin)) {
    const uint32_t size = compiler.options().subgroup_size;
    compiler.align_workgroups(size);
    for (uint32_t i = 0; i < words.size() && i * 32 < size; ++i) {
      words[i] = for_each_lane(compiler, [=](Batch&, uint32_t lane) {
        return (subgroup_mask(builtin, lane % size) & low_bits(size)) >> (i * 32);
      });
    }
    return words;
  }
  for (uint32_t c = 0; c < shape.components; ++c) {
    Reg& word = words[size_t{c} * words_for(shape.bits)] = component(compiler, builtin, c);
    if (shape.bits == 16) word = compiler.compute(Op::u2u16, {word});
  }
  return words;
}

}  // namespace nirvana::exec
