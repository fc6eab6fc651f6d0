// The pass first lowers the variables to slots, and then turns each slot into an offset in the
// buffer.
//
// A vertex holds position, point size, clip distances, cull distances and then its locations. A
// patch's own data holds the outer levels, the inner levels and then its locations.
#include "nir/analysis/io_slots.h"
#include "nir/layout.h"
#include "nir/passes/emulate/emulate.h"
#include "nir/passes/lower/lower.h"
#include "nirvana/pass.h"
#include "util/error.h"

namespace nirvana {
namespace {

constexpr uint32_t kSlotBytes = 16;
constexpr uint32_t kVertexBuiltInSlots = 6;
constexpr uint32_t kPatchBuiltInSlots = 2;
constexpr uint32_t kMostLocations = 128;
constexpr uint32_t kMostVertices = 1024;

uint32_t first_slot_of(BuiltIn builtin) {
  switch (builtin) {
    case BuiltIn::position:
    case BuiltIn::tess_level_outer: return 0;
    case BuiltIn::point_size:
    case BuiltIn::tess_level_inner: return 1;
    case BuiltIn::clip_distance: return 2;
    case BuiltIn::cull_distance: return 4;
    default: fail(ErrorKind::unsupported, "the built-in {} in a patch's memory", name_of(builtin));
  }
}

class PatchMemory {
 public:
  /// `mode` is the side of the shader that moves. Without `has_patch_data`, vertices follow each
  /// other without a gap.
  PatchMemory(Shader& shader, const PatchLayout& layout, Mode mode, bool has_patch_data)
      : shader_(shader), layout_(layout), mode_(mode), has_patch_data_(has_patch_data) {}

  bool lower() {
    check();
    bool progress = lower_io(shader_, {.modes = mode_});
    progress |= rewrite<Intrinsic>(shader_, [&](Builder& b, Intrinsic& intrinsic) -> Rewrite {
      if (intrinsic.op() == IntrinsicOp::barrier) return extend_barrier(intrinsic);
      const std::vector<IoUse> uses = io_uses_of(intrinsic, shader_.stage());
      return !uses.empty() && uses[0].mode == mode_ ? move_to_memory(b, intrinsic, uses[0])
                                                    : nullptr;
    });
    return progress;
  }

 private:
  void check() const {
    if (std::max(layout_.vertex_locations, layout_.patch_locations) > kMostLocations ||
        layout_.vertices > kMostVertices) {
      fail(ErrorKind::unsupported, "a patch of over {} locations or {} vertices", kMostLocations,
           kMostVertices);
    }
    for (const Variable& variable : shader_.variables()) {
      if (variable.mode() == mode_ && variable.initializer()) {
        fail(ErrorKind::unsupported, "an output with an initializer: run 'inline' first");
      }
    }
    for (Function& function : shader_.functions()) {
      for (Instr& instr : function.instrs()) check(instr);
    }
  }

  void check(Instr& instr) const {
    const Deref* deref = instr.as<Deref>();
    if (deref && has(deref->modes(), mode_) && !deref->root_variable()) {
      fail(ErrorKind::unsupported, "a pointer to an unknown input or output: run 'inline' first");
    }
    Intrinsic* intrinsic = instr.as<Intrinsic>();
    if (!intrinsic) return;
    for (const IoUse& use : io_uses_of(*intrinsic, shader_.stage())) {
      if (use.mode != mode_) continue;
      if (use.builtin != BuiltIn::none) {
        first_slot_of(use.builtin);
        continue;
      }
      const uint32_t room = use.is_patch ? layout_.patch_locations : layout_.vertex_locations;
      if (use.first_location < 0 || use.first_location + use.slot_count > room) {
        fail(ErrorKind::unsupported, "location {}, where a {} has room for {}",
             use.first_location + use.slot_count - 1, use.is_patch ? "patch" : "vertex", room);
      }
    }
  }

  Rewrite extend_barrier(Intrinsic& barrier) const {
    const Mode modes = barrier.memory_modes();
    if (mode_ != Mode::shader_out || !has(modes, mode_) || has(modes, Mode::ssbo)) return nullptr;
    barrier.set_memory_modes(modes | Mode::ssbo);
    return Rewrite::changed();
  }

  uint32_t vertex_bytes() const {
    return (kVertexBuiltInSlots + layout_.vertex_locations) * kSlotBytes;
  }

  /// Returns the offset of the access's vertex, or of the patch's own data.
  ByteOffset start_of(Builder& b, Intrinsic& access) const {
    ByteOffset at;
    const int vertex = access.info().find_source(SourceRole::vertex);
    if (shader_.stage() == Stage::vertex) {
      at.add_scaled(b, b.load_vertex_id_zero_base(), vertex_bytes());
      return at;
    }
    Def* patch = b.load_primitive_id();
    const uint32_t all_vertices = layout_.vertices * vertex_bytes();
    if (has_patch_data_) {
      at.add_scaled(b, patch,
                    all_vertices + (kPatchBuiltInSlots + layout_.patch_locations) * kSlotBytes);
    } else {
      Def* count = layout_.vertices ? b.imm(layout_.vertices) : b.load_patch_vertices_in();
      at.add_scaled(b, b.imul(patch, count), vertex_bytes());
    }
    if (vertex < 0) {
      at.add(all_vertices);
    } else {
      at.add_scaled(b, access.src(vertex), vertex_bytes());
    }
    return at;
  }

  Rewrite move_to_memory(Builder& b, Intrinsic& access, const IoUse& use) const {
    ByteOffset at = start_of(b, access);
    const uint32_t first_location = use.is_patch ? kPatchBuiltInSlots : kVertexBuiltInSlots;
    const uint32_t slot = use.builtin == BuiltIn::none ? first_location + access.location()
                                                       : first_slot_of(use.builtin);
    at.add(int64_t{slot} * kSlotBytes + int64_t{access.component()} * 4);
    at.add_scaled(b, access.srcs().back().def(), kSlotBytes);

    Def* buffer = b.vulkan_resource_index({1, 32}, b.imm(0),
                                          {.binding = layout_.binding,
                                           .desc_set = layout_.descriptor_set,
                                           .desc_type = DescriptorType::ssbo});
    Indices indices = at.alignment(4);
    indices.access =
        mode_ == Mode::shader_in ? Access::non_writeable | Access::can_reorder : Access::coherent;
    // A narrow component takes a whole word, as it does in a location.
    const Shape shape = (use.is_store ? access.src(0) : access.def())->shape();
    const unsigned bits = std::max<unsigned>(shape.bits, 32);
    if (!use.is_store) {
      return b.u2u(b.load_ssbo({shape.components, bits}, buffer, at.emit(b), indices), shape.bits);
    }
    indices.write_mask = access.write_mask();
    Def* value = b.u2u(access.src(0), bits);
    b.store_ssbo(value, buffer, at.emit(b), indices);
    return Rewrite::removed();
  }

  Shader& shader_;
  PatchLayout layout_;
  Mode mode_;
  bool has_patch_data_;
};

}  // namespace

bool lower_tess_io_to_memory(Shader& shader, const PatchLayout& layout) {
  const bool is_control = shader.stage() == Stage::tess_ctrl;
  if (!is_control && shader.stage() != Stage::tess_eval) return false;
  PatchLayout settled = layout;
  const uint32_t declared = shader.info().vertices_out;
  if (settled.vertices == 0) settled.vertices = declared;
  if (settled.vertices == 0) {
    fail(ErrorKind::invalid,
         "the shader does not state a patch's size, so the option 'vertices' must");
  }
  if (is_control && settled.vertices < declared) {
    fail(ErrorKind::unsupported, "a patch of {} vertices for a shader that writes {}",
         settled.vertices, declared);
  }
  return PatchMemory(shader, settled, is_control ? Mode::shader_out : Mode::shader_in, true)
      .lower();
}

bool lower_tess_inputs_to_memory(Shader& shader, const PatchLayout& layout) {
  const bool is_control = shader.stage() == Stage::tess_ctrl;
  if (!is_control && shader.stage() != Stage::vertex) return false;
  return PatchMemory(shader, layout, is_control ? Mode::shader_in : Mode::shader_out, false)
      .lower();
}

}  // namespace nirvana
