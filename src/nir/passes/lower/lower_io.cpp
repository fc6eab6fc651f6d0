#include "nir/analysis/io_slots.h"
#include "nir/layout.h"
#include "nir/passes/lower/deref_rewrites.h"
#include "nir/passes/lower/lower.h"
#include "nir/passes/lower/memory.h"
#include "nir/passes/variables/variables.h"

namespace nirvana {
namespace {

constexpr uint32_t kMostCompactElements = 64;

/// Builds the intrinsic for one load, interpolation or store of an input, an output or a uniform.
class SlotAccess {
 public:
  SlotAccess(Builder& b, Intrinsic& access, const IoPlace& place)
      : b_(b), access_(access), data_(*place.data), vertex_(b.function().edit(place.vertex)) {
    const Type& type = *access.deref()->type();
    const bool is_bool = type.base() == BaseType::bool_;
    const AluType alu_type = is_bool ? AluType::bool32 : alu_type_of(type.base());
    shape_ = Shape(type.components(), bits_of(alu_type));
    indices_ = {.base = static_cast<int32_t>(data_.driver_location),
                .builtin = data_.builtin,
                .component = place.component,
                .dest_type = alu_type,
                .dual_source = data_.index != 0,
                .interp_mode = data_.interpolation == Interpolation::none ? Interpolation::smooth
                                                                          : data_.interpolation,
                .location = data_.location,
                .num_slots = place.slot_count,
                .range = place.slot_count,
                .src_type = alu_type};

    ByteOffset slots;
    slots.add(place.slot);
    for (const IoPlace::Term& term : place.terms)
      slots.add_scaled(b, b.function().edit(term.index), term.slots);
    offset_ = slots.emit(b);
  }

  /// Returns null for a store.
  Def* emit() {
    if (!access_.def()) {
      store();
      return nullptr;
    }
    const Mode mode = access_.deref()->modes();
    Def* value = mode == Mode::uniform      ? b_.load_uniform(shape_, offset_, indices_)
                 : mode == Mode::shader_out ? load_output()
                                            : load_input();
    return access_.def()->bits() == 1 ? b_.b2b1(value) : value;
  }

 private:
  void store() {
    Def* value = access_.src(1)->bits() == 1 ? b_.b2b32(access_.src(1)) : access_.src(1);
    indices_.write_mask = access_.write_mask();
    if (!vertex_) {
      b_.store_output(value, offset_, indices_);
    } else if (data_.per_primitive) {
      b_.store_per_primitive_output(value, vertex_, offset_, indices_);
    } else {
      b_.store_per_vertex_output(value, vertex_, offset_, indices_);
    }
  }

  Def* load_output() {
    if (!vertex_) return b_.load_output(shape_, offset_, indices_);
    return data_.per_primitive ? b_.load_per_primitive_output(shape_, vertex_, offset_, indices_)
                               : b_.load_per_vertex_output(shape_, vertex_, offset_, indices_);
  }

  Def* load_input() {
    if (b_.shader().stage() != Stage::fragment) {
      return vertex_ ? b_.load_per_vertex_input(shape_, vertex_, offset_, indices_)
                     : b_.load_input(shape_, offset_, indices_);
    }
    Def* vertex = access_.op() == IntrinsicOp::interp_deref_at_vertex ? access_.src(1) : vertex_;
    if (vertex) return b_.load_input_vertex(shape_, vertex, offset_, indices_);
    if (data_.per_primitive) return b_.load_per_primitive_input(shape_, offset_, indices_);
    const bool is_interpolated = unsized(indices_.dest_type) == AluType::float_ &&
                                 shape_.bits < 64 && indices_.interp_mode != Interpolation::flat &&
                                 indices_.interp_mode != Interpolation::explicit_;
    if (!is_interpolated) return b_.load_input(shape_, offset_, indices_);
    Def* weights = build_barycentrics(b_, access_, data_, indices_.interp_mode, 2);
    return b_.load_interpolated_input(shape_, weights, offset_, indices_);
  }

  Builder& b_;
  Intrinsic& access_;
  const VariableData& data_;
  Def* vertex_;
  Shape shape_;
  Indices indices_;
  Def* offset_;
};

bool is_slot_access(Intrinsic& access, Mode modes) {
  const IntrinsicOp op = access.op();
  const bool is_access =
      op == IntrinsicOp::load_deref || op == IntrinsicOp::store_deref || is_interpolation(access);
  return is_access && has_only(access.deref()->modes(), modes);
}

}  // namespace

Def* build_barycentrics(Builder& b, Intrinsic& access, const VariableData& data, Interpolation mode,
                        unsigned components) {
  using enum IntrinsicOp;
  const auto emit = [&](IntrinsicOp two, IntrinsicOp three, std::initializer_list<Def*> sources) {
    return b
        .intrinsic(components == 2 ? two : three, {components, 32}, sources, {.interp_mode = mode})
        ->def();
  };
  if (access.op() == interp_deref_at_sample) {
    return emit(load_barycentric_at_sample, load_barycentric_coord_at_sample, {access.src(1)});
  }
  if (access.op() == interp_deref_at_offset) {
    return emit(load_barycentric_at_offset, load_barycentric_coord_at_offset, {access.src(1)});
  }
  if (access.op() == interp_deref_at_centroid || (data.centroid && !data.sample)) {
    return emit(load_barycentric_centroid, load_barycentric_coord_centroid, {});
  }
  return data.sample ? emit(load_barycentric_sample, load_barycentric_coord_sample, {})
                     : emit(load_barycentric_pixel, load_barycentric_coord_pixel, {});
}

bool lower_io(Shader& shader, const LowerIoOptions& options) {
  if (shader.stage() == Stage::kernel) return false;
  const Mode modes = options.modes & (kInterfaceModes | Mode::uniform);
  bool progress = lower_variable_initializers(shader, {.modes = modes & Mode::shader_out});
  progress |= lower_copies_of(shader, modes);
  progress |= rewrite<Intrinsic>(shader, [&](Builder& b, Intrinsic& access) -> Rewrite {
    if (!is_slot_access(access, modes)) return nullptr;
    return branch_on_indices(b, access, picks_component, kMostCompactElements);
  });
  progress |= rewrite<Intrinsic>(shader, [&](Builder& b, Intrinsic& access) -> Rewrite {
    if (!is_slot_access(access, modes)) return nullptr;
    const std::optional<IoPlace> place = place_of(*access.deref(), shader.stage());
    if (!place) return nullptr;
    return replace_deref_access(access, SlotAccess(b, access, *place).emit());
  });
  return progress;
}

}  // namespace nirvana
