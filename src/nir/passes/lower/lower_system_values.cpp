#include "nir/passes/lower/deref_rewrites.h"
#include "nir/passes/lower/lower.h"
#include "nir/passes/variables/variables.h"
#include "util/error.h"

namespace nirvana {
namespace {

/// Builds one load from a system value, which is a vector, or an array or a matrix of them.
class SystemValueLoad {
 public:
  SystemValueLoad(Builder& b, Intrinsic& load, const Variable& variable)
      : b_(b), load_(load), data_(variable.data()), whole_(*variable.type()) {}

  Def* emit() {
    const std::vector<Deref*> steps = steps_to(load_.deref());
    Def* vector = whole_.is_aggregate() ? load_element(steps[0]->array_index()) : load_vector(0);
    const bool picks_component = !steps.empty() && steps.back()->parent()->type()->is_vector();
    return picks_component ? b_.extract(vector, steps.back()->array_index()) : vector;
  }

 private:
  Def* load_element(Def* index) {
    if (data_.builtin == BuiltIn::mesh_view_indices) return b_.load_mesh_view_indices(index);
    if (const std::optional<uint64_t> known = index->constant()) return load_vector(*known);
    Def* chosen = load_vector(0);
    for (uint32_t i = 1; i < std::min(whole_.length(), 4U); ++i) {
      Def* element = load_vector(i);
      chosen = b_.bcsel(b_.ieq(index, b_.imm(i, index->bits())), element, chosen);
    }
    return chosen;
  }

  /// Converts what the intrinsic gives to the type that the shader declares.
  Def* load_vector(uint32_t column) {
    const Type& type = whole_.is_aggregate() ? *whole_.element() : whole_;
    if (!type.is_value()) refuse();
    Def* value = b_.resize(load_by_intrinsic(type.shape(), column), type.components());
    if (type.base() != BaseType::bool_) {
      if (value->bits() == 1) refuse();
      return is_float(type.base()) ? b_.f2f(value, type.bits()) : b_.u2u(value, type.bits());
    }
    if (value->bits() != 1) refuse();
    return load_.def()->bits() == 32 ? b_.b2b32(value) : value;
  }

  Def* load_by_intrinsic(Shape wanted, uint32_t column) {
    using enum BuiltIn;
    constexpr Indices kPerspective = {.interp_mode = Interpolation::smooth};
    constexpr Indices kLinear = {.interp_mode = Interpolation::noperspective};
    switch (data_.builtin) {
      case instance_index: {
        Def* instance = b_.load_instance_id();
        return b_.iadd(instance, b_.load_base_instance());
      }
      case helper_invocation:
        return load_.op() == IntrinsicOp::load_deref &&
                       has(load_.access() | data_.access, Access::volatile_)
                   ? b_.is_helper_invocation()
                   : b_.load_helper_invocation();
      case barycentric_persp_pixel: return b_.load_barycentric_pixel(kPerspective);
      case barycentric_persp_centroid: return b_.load_barycentric_centroid(kPerspective);
      case barycentric_persp_sample: return b_.load_barycentric_sample(kPerspective);
      case barycentric_linear_pixel: return b_.load_barycentric_pixel(kLinear);
      case barycentric_linear_centroid: return b_.load_barycentric_centroid(kLinear);
      case barycentric_linear_sample: return b_.load_barycentric_sample(kLinear);
      case barycentric_pull_model: return b_.load_barycentric_model();
      case barycentric_persp_coord:
        return build_barycentrics(b_, load_, data_, Interpolation::smooth, 3);
      case barycentric_linear_coord:
        return build_barycentrics(b_, load_, data_, Interpolation::noperspective, 3);
      default: return load_by_own_intrinsic(wanted, column);
    }
  }

  Def* load_by_own_intrinsic(Shape wanted, uint32_t column) {
    const std::optional<IntrinsicOp> op = intrinsic_of(data_.builtin);
    if (!op) refuse();
    const IntrinsicInfo& info = info_of(*op);
    const unsigned narrowest = info.result_bits & -info.result_bits;
    const Shape shape(info.result_components ? info.result_components : wanted.components,
                      info.result_bits & wanted.bits ? wanted.bits : narrowest);
    return b_.intrinsic(*op, shape, {}, {.column = column})->def();
  }

  [[noreturn]] void refuse() const {
    fail(ErrorKind::unsupported, "the system value {} with this type", name_of(data_.builtin));
  }

  Builder& b_;
  Intrinsic& load_;
  const VariableData& data_;
  const Type& whole_;
};

/// Builds a dispatch's IDs and sizes from the fewest system values.
class DispatchIds {
 public:
  DispatchIds(Builder& b, bool from_local_index)
      : b_(b), info_(b.shader().info()), from_local_index_(from_local_index) {}

  Def* lower(Intrinsic& load) {
    const unsigned bits = load.def() ? load.def()->bits() : 0;
    switch (load.op()) {
      case IntrinsicOp::load_workgroup_size: return has_fixed_size() ? workgroup_size() : nullptr;
      case IntrinsicOp::load_local_invocation_id: return from_local_index_ ? local_id() : nullptr;
      case IntrinsicOp::load_local_invocation_index: {
        if (from_local_index_) return nullptr;
        Def* id = local_id();
        return linear(id, workgroup_size());
      }
      case IntrinsicOp::load_global_size: return global_size(bits);
      case IntrinsicOp::load_global_invocation_index: {
        Def* id = id_in_dispatch(bits);
        return linear(id, global_size(bits));
      }
      case IntrinsicOp::load_global_invocation_id: {
        Def* id = id_in_dispatch(bits);
        if (info_.stage != Stage::kernel) return id;
        return b_.iadd(
            id, b_.intrinsic(IntrinsicOp::load_base_global_invocation_id, id->shape(), {})->def());
      }
      default: return nullptr;
    }
  }

 private:
  bool has_fixed_size() const {
    return !info_.workgroup_size_variable && info_.workgroup_size[0] != 0 &&
           info_.workgroup_size_spec == std::array<uint32_t, 3>{};
  }

  Def* workgroup_size() {
    if (!has_fixed_size()) return b_.load_workgroup_size();
    const auto [x, y, z] = info_.workgroup_size;
    const uint64_t size[] = {x, y, z};
    return b_.constant(size, 32);
  }

  Def* local_id() {
    if (!from_local_index_) return b_.load_local_invocation_id();
    Def* size = workgroup_size();
    Def* index = b_.load_local_invocation_index();
    Def* row = b_.udiv(index, channel(size, 0));
    return b_.vec({b_.umod(index, channel(size, 0)), b_.umod(row, channel(size, 1)),
                   b_.udiv(row, channel(size, 1))});
  }

  Def* times_workgroup_size(Def* groups, unsigned bits) {
    Def* wide = b_.u2u(groups, bits);
    return b_.imul(wide, b_.u2u(workgroup_size(), bits));
  }

  Def* global_size(unsigned bits) { return times_workgroup_size(b_.load_num_workgroups(), bits); }

  Def* id_in_dispatch(unsigned bits) {
    Def* first = times_workgroup_size(b_.load_workgroup_id(), bits);
    return b_.iadd(first, b_.u2u(local_id(), bits));
  }

  Def* linear(Def* id, Def* size) {
    Def* row = b_.iadd(b_.imul(channel(id, 2), channel(size, 1)), channel(id, 1));
    return b_.iadd(b_.imul(row, channel(size, 0)), channel(id, 0));
  }

  Builder& b_;
  const ShaderInfo& info_;
  bool from_local_index_;
};

}  // namespace

bool lower_system_values(Shader& shader, const LowerSystemValuesOptions& options) {
  bool progress = lower_copies_of(shader, Mode::system_value);
  progress |= rewrite<Intrinsic>(shader, [&](Builder& b, Intrinsic& load) -> Rewrite {
    if (load.op() != IntrinsicOp::load_deref && !is_interpolation(load)) return nullptr;
    const Variable* variable = load.deref()->root_variable();
    if (!variable || variable->mode() != Mode::system_value) return nullptr;
    if (options.one_device && variable->data().builtin == BuiltIn::device_index) {
      return replace_deref_access(load, b.zero(load.def()->shape()));
    }
    return replace_deref_access(load, SystemValueLoad(b, load, *variable).emit());
  });
  return remove_dead_variables(shader, {.modes = Mode::system_value}) || progress;
}

bool lower_compute_system_values(Shader& shader, const LowerComputeSystemValuesOptions& options) {
  return rewrite<Intrinsic>(shader, options.filter, [&](Builder& b, Intrinsic& load) {
    return DispatchIds(b, options.from_local_index).lower(load);
  });
}

}  // namespace nirvana
