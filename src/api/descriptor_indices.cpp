// This works at any phase. Where a pointer to an image, or a buffer's resource index, travels
// through a call, a phi or a variable, a 32-bit handle travels instead.
//
// If each descriptor has one index, and those of a binding are consecutive, the handle is that
// index. Otherwise it holds a number for the binding above the element, and each use turns it into
// the indices that it needs: by arithmetic where the binding is known, and else by a chain of
// selects.
#include "api/descriptor_indices.h"

#include <bit>
#include <unordered_map>
#include <vector>

#include "nirvana/pass.h"
#include "nirvana/passes/lower_memory.h"

namespace nirvana::api {
namespace {

bool is_descriptor(const Deref& deref) {
  const Type* type = deref.type()->without_arrays();
  return has_only(deref.modes(), Mode::uniform | Mode::image) &&
         (type->has_image() || type->kind() == TypeKind::sampler);
}

/// An index as the sum of a known part and, unless that is null, a value.
struct Sum {
  uint32_t base = 0;
  Def* offset = nullptr;

  Sum advanced(Builder& b, Def* steps, uint32_t stride) const {
    if (const std::optional<uint64_t> known = steps->constant()) {
      return {base + static_cast<uint32_t>(*known) * stride, offset};
    }
    Def* distance = b.imul_imm(b.u2u(steps, 32), stride);
    return {base, offset ? b.iadd(offset, distance) : distance};
  }
  Def* value(Builder& b) const { return offset ? b.iadd_imm(offset, base) : b.imm(base); }
};

/// Which of a descriptor's indices is wanted.
enum class Table : uint8_t { main, samplers, dynamic_offsets };

/// The descriptors that one handle may stand for.
enum class Family : uint8_t { images, uniform_buffers, storage_buffers, acceleration_structures };

Family family_of(VkDescriptorType type) {
  if (type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER) return Family::uniform_buffers;
  if (type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER) return Family::storage_buffers;
  return type == VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR ? Family::acceleration_structures
                                                               : Family::images;
}

Family family_of(DescriptorType type) {
  if (type == DescriptorType::ubo) return Family::uniform_buffers;
  return type == DescriptorType::ssbo ? Family::storage_buffers : Family::acceleration_structures;
}

/// Makes handles, and turns them into indices.
class Handles {
 public:
  struct Handle {
    Sum sum;
    /// Null if the handle has travelled.
    const PlacedBinding* binding = nullptr;
  };

  explicit Handles(const PlacedBindings& bindings)
      : bindings_(bindings), element_bits_(31 - std::bit_width(bindings.size())) {
    for (const auto& [point, binding] : bindings) {
      const nirvana_vk_placement& place = binding.placement;
      are_indices_ &= place.stride == 1 && place.first_sampler_index == NIRVANA_VK_NO_INDEX &&
                      place.first_dynamic_offset == NIRVANA_VK_NO_INDEX;
      first_handles_.emplace(&binding, first_handles_.size() << element_bits_);
    }
  }

  bool are_indices() const { return are_indices_; }

  Handle first_of(BindingPoint point) const {
    const PlacedBinding& binding = bindings_.at(point);
    return {{are_indices_ ? binding.placement.first_index : first_handles_.at(&binding)}, &binding};
  }

  /// The index is NIRVANA_VK_NO_INDEX for a buffer without a dynamic offset.
  Sum index_of(Builder& b, const Handle& handle, Family family, Table table) const {
    if (are_indices_)
      return table == Table::dynamic_offsets ? Sum{NIRVANA_VK_NO_INDEX} : handle.sum;
    if (handle.binding) {
      const auto [first, stride] = row_of(*handle.binding, table);
      const Sum known{first + (handle.sum.base - first_handles_.at(handle.binding)) * stride};
      return handle.sum.offset && stride != 0 ? known.advanced(b, handle.sum.offset, stride)
                                              : known;
    }
    Def* whole = handle.sum.value(b);
    Def* element = b.iand_imm(whole, low_bits(element_bits_));
    Def* first_handle = b.isub(whole, element);
    Sum chosen{NIRVANA_VK_NO_INDEX};
    for (const auto& [point, binding] : bindings_) {
      const auto [first, stride] = row_of(binding, table);
      const bool may_be_meant = family_of(binding.declared.type) == family ||
                                binding.declared.type == VK_DESCRIPTOR_TYPE_MUTABLE_EXT;
      if (!may_be_meant || first == NIRVANA_VK_NO_INDEX) continue;
      Def* is_meant = b.ieq(first_handle, b.imm(first_handles_.at(&binding)));
      Def* index = b.iadd_imm(b.imul_imm(element, stride), first);
      chosen = {0, b.bcsel(is_meant, index, chosen.value(b))};
    }
    return chosen;
  }

 private:
  /// Returns the first index of a binding in a table, and the stride.
  static std::pair<uint32_t, uint32_t> row_of(const PlacedBinding& binding, Table table) {
    const nirvana_vk_placement& place = binding.placement;
    if (table == Table::dynamic_offsets) {
      return {place.first_dynamic_offset,
              place.first_dynamic_offset == NIRVANA_VK_NO_INDEX ? 0 : 1};
    }
    if (table == Table::samplers && place.first_sampler_index != NIRVANA_VK_NO_INDEX) {
      return {place.first_sampler_index, place.sampler_stride};
    }
    return {place.first_index, place.stride};
  }

  const PlacedBindings& bindings_;
  unsigned element_bits_;
  bool are_indices_ = true;
  std::unordered_map<const PlacedBinding*, uint32_t> first_handles_;
};

class LayoutPass {
 public:
  explicit LayoutPass(const Handles& handles) : handles_(handles) {}

  bool run(Function& function) {
    const bool progress = rewrite<Instr>(function, [&](Builder& b, Instr& instr) -> Rewrite {
      if (Intrinsic* intrinsic = instr.as<Intrinsic>()) return lower(b, *intrinsic);
      if (Tex* tex = instr.as<Tex>()) return lower(b, *tex);
      if (Deref* deref = instr.as<Deref>(); deref && is_descriptor(*deref)) {
        known_[deref->def()] = follow(b, *deref);
        derefs_.push_back(deref);
      }
      return nullptr;
    });
    remove_derefs();
    return progress || !derefs_.empty();
  }

 private:
  using Handle = Handles::Handle;

  Handle first_of(const Instr& instr) const {
    return handles_.first_of(binding_named_by(instr).value());
  }

  /// Takes a deref, or a value whose first component is a handle.
  Handle handle_in(Builder& b, Def* value) const {
    const Def* origin = value;
    for (const Alu* move = origin->as<Alu>(); move && !known_.contains(origin);
         move = origin->as<Alu>()) {
      if (move->info().kind != AluKind::move || move->operand(0).swizzle()[0] != 0) break;
      origin = move->src(0);
    }
    const auto found = known_.find(origin);
    return found != known_.end() ? found->second : Handle{{0, b.u2u(channel(value, 0), 32)}};
  }

  /// A resource index that is wider than 32 bits is filled up with zeros.
  static Def* in_shape(Builder& b, Def* index, Shape shape) {
    std::vector<Operand> parts = {b.u2u(index, shape.bits)};
    if (shape.components > 1) parts.resize(shape.components, b.imm(0, shape.bits));
    return b.vec(parts);
  }

  Def* define(Builder& b, const Handle& handle, Shape shape) {
    Def* value = in_shape(b, handle.sum.value(b), shape);
    if (handles_.are_indices()) return value;
    // A sum with nothing added is the shader's own value, which may mean something else elsewhere.
    value = b.mov(value);
    known_[value] = handle;
    return value;
  }

  Handle follow(Builder& b, Deref& deref) const {
    if (deref.variable()) return first_of(deref);
    Handle handle = handle_in(b, deref.src(0));
    if (deref.array_index())
      handle.sum = handle.sum.advanced(b, deref.array_index(), deref.type()->leaf_count());
    return handle;
  }

  Rewrite lower(Builder& b, Intrinsic& intrinsic) {
    const IntrinsicOp op = intrinsic.op();
    if (op == IntrinsicOp::vulkan_resource_index || op == IntrinsicOp::vulkan_resource_reindex) {
      Handle handle = op == IntrinsicOp::vulkan_resource_index ? first_of(intrinsic)
                                                               : handle_in(b, intrinsic.src(0));
      handle.sum = handle.sum.advanced(b, intrinsic.srcs().back().def(), 1);
      return define(b, handle, intrinsic.def()->shape());
    }
    if (op == IntrinsicOp::load_vulkan_descriptor) {
      if (intrinsic.def()->shape() == Shape(2, 32) && intrinsic.src(0)->components() == 1) {
        return b.vec2(intrinsic.src(0), b.imm(0));
      }
      // Only the back end can tell a descriptor's address.
      return resolve_buffer(b, intrinsic.srcs()[0], family_of(intrinsic.desc_type()));
    }
    if (const int place = intrinsic.info().find_source(SourceRole::buffer); place >= 0) {
      const bool is_ubo = intrinsic.info().modes == Mode::ubo || op == IntrinsicOp::get_ubo_size;
      if (b.shader().address_format(is_ubo ? Mode::ubo : Mode::ssbo) !=
          AddressFormat::index_offset32)
        return nullptr;
      return resolve_buffer(b, intrinsic.srcs()[place],
                            is_ubo ? Family::uniform_buffers : Family::storage_buffers);
    }
    return lower_image(b, intrinsic);
  }

  Rewrite resolve_buffer(Builder& b, Src& source, Family family) const {
    if (handles_.are_indices()) return nullptr;
    const Handle handle = handle_in(b, source.def());
    const Shape shape = source.def()->shape();
    Def* index = in_shape(b, handles_.index_of(b, handle, family, Table::main).value(b), shape);
    const Sum dynamic = handles_.index_of(b, handle, family, Table::dynamic_offsets);
    const bool is_dynamic = dynamic.offset || dynamic.base != NIRVANA_VK_NO_INDEX;
    source.set(is_dynamic ? b.vec({index, b.u2u(dynamic.value(b), shape.bits)}) : index);
    return Rewrite::changed();
  }

  Rewrite lower_image(Builder& b, Intrinsic& intrinsic) const {
    const std::optional<IntrinsicOp> op = image_op_in_form(intrinsic.op(), ImageForm::index);
    if (!op || !intrinsic.deref() || !is_descriptor(*intrinsic.deref())) return nullptr;
    if (const Variable* image = intrinsic.deref()->root_variable()) {
      intrinsic.set_access(intrinsic.access() | image->data().access);
      if (intrinsic.format() == ImageFormat::none) intrinsic.set_format(image->data().image_format);
    }
    intrinsic.set_op(*op);
    const Handle handle = handle_in(b, intrinsic.src(0));
    intrinsic.set_src(0, handles_.index_of(b, handle, Family::images, Table::main).value(b));
    return Rewrite::changed();
  }

  Rewrite lower(Builder& b, Tex& tex) const {
    Def* texture = tex.find(TexSrc::texture_deref);
    if (!texture || !is_descriptor(*texture->as<Deref>())) return nullptr;
    Def* separate_sampler = tex.find(TexSrc::sampler_deref);
    const auto replace = [&](TexSrc deref, TexSrc offset, Def* pointer, Table table) {
      const Sum index = handles_.index_of(b, handle_in(b, pointer), Family::images, table);
      tex.set(deref, nullptr);
      tex.set(offset, index.offset);
      return index.base;
    };
    tex.info().texture_index =
        replace(TexSrc::texture_deref, TexSrc::texture_offset, texture, Table::main);
    if (separate_sampler || texture->as<Deref>()->type()->kind() == TypeKind::combined_sampler) {
      tex.info().sampler_index =
          replace(TexSrc::sampler_deref, TexSrc::sampler_offset,
                  separate_sampler ? separate_sampler : texture, Table::samplers);
    }
    return Rewrite::changed();
  }

  /// Children go first, so what still uses a deref takes it as a value.
  void remove_derefs() const {
    for (auto last = derefs_.rbegin(); last != derefs_.rend(); ++last) {
      Deref& deref = **last;
      Builder b(Cursor::before(deref));
      if (deref.def()->is_used()) deref.def()->replace_uses(known_.at(deref.def()).sum.value(b));
      deref.remove();
    }
  }

  const Handles& handles_;
  std::unordered_map<const Def*, Handle> known_;
  std::vector<Deref*> derefs_;
};

}  // namespace

std::optional<BindingPoint> binding_named_by(const Instr& instr) {
  if (const Deref* deref = instr.as<Deref>(); deref && deref->variable() && is_descriptor(*deref)) {
    const VariableData& data = deref->variable()->data();
    return BindingPoint{data.descriptor_set, data.binding};
  }
  const Intrinsic* intrinsic = instr.as<Intrinsic>();
  if (!intrinsic || intrinsic->op() != IntrinsicOp::vulkan_resource_index) return std::nullopt;
  return BindingPoint{intrinsic->desc_set(), intrinsic->binding()};
}

void apply_descriptor_indices(Shader& shader, const PlacedBindings& bindings) {
  const Handles handles(bindings);
  // A pointer that holds a handle must not outlive this pass, so each access has to show its
  // buffer.
  Mode with_handles = Mode::none;
  for (const Mode mode : {Mode::ubo, Mode::ssbo}) {
    if (shader.address_format(mode) == AddressFormat::index_offset32) with_handles |= mode;
  }
  if (!handles.are_indices()) lower_explicit_io(shader, {.modes = with_handles});

  for_each_body(shader, [&](Function& function) { return LayoutPass(handles).run(function); });
  for (Variable& variable : shader.variables()) {
    if (!has(variable.mode(), Mode::uniform | Mode::image | Mode::ubo | Mode::ssbo)) continue;
    VariableData& data = variable.data();
    const auto found = bindings.find({data.descriptor_set, data.binding});
    if (found != bindings.end()) data.driver_location = found->second.placement.first_index;
  }
}

}  // namespace nirvana::api
