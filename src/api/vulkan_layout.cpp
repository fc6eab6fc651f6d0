// Replaces sets and bindings by a driver's indices. It works at any phase: where a pointer to an
// image or a sampler travels through a call, a phi or a variable, its index travels instead.

#include <map>
#include <optional>
#include <unordered_map>

#include "api/handles.h"
#include "nirvana/pass.h"
#include "nirvana/vulkan.h"
#include "util/error.h"

namespace nirvana::api {
namespace {

using BindingPoint = std::pair<uint32_t, uint32_t>;
using FirstIndices = std::map<BindingPoint, uint32_t>;

bool is_descriptor(const Deref& deref) {
  const Type* type = deref.type()->without_arrays();
  return has_only(deref.modes(), Mode::uniform | Mode::image) &&
         (type->has_image() || type->kind() == TypeKind::sampler);
}

std::optional<BindingPoint> binding_named_by(const Instr& instr) {
  if (const Deref* deref = instr.as<Deref>(); deref && deref->variable() && is_descriptor(*deref)) {
    const VariableData& data = deref->variable()->data();
    return BindingPoint{data.descriptor_set, data.binding};
  }
  const Intrinsic* intrinsic = instr.as<Intrinsic>();
  if (!intrinsic || intrinsic->op() != IntrinsicOp::vulkan_resource_index) return std::nullopt;
  return BindingPoint{intrinsic->desc_set(), intrinsic->binding()};
}

FirstIndices ask_for_indices(const Shader& shader, nirvana_vk_find_binding find, void* layout) {
  FirstIndices indices;
  for (const Function& function : shader.functions()) {
    if (!function.has_body()) continue;
    for (const Instr& instr : function.instrs()) {
      if (const std::optional<BindingPoint> point = binding_named_by(instr)) indices[*point];
    }
  }
  for (auto& [point, first] : indices) {
    if (find(layout, point.first, point.second, &first)) continue;
    fail(ErrorKind::invalid, "the shader uses set {}, binding {}, which the pipeline layout lacks",
         point.first, point.second);
  }
  return indices;
}

/// An index as the sum of a known part and, unless that is null, a value.
struct Slot {
  uint32_t base = 0;
  Def* offset = nullptr;

  Slot advanced(Builder& b, Def* steps, uint32_t stride) const {
    if (const std::optional<uint64_t> known = steps->constant()) {
      return {base + static_cast<uint32_t>(*known) * stride, offset};
    }
    Def* distance = b.imul_imm(steps, stride);
    return {base, offset ? b.iadd(offset, distance) : distance};
  }
  Def* value(Builder& b) const { return offset ? b.iadd_imm(offset, base) : b.imm(base); }
};

class LayoutPass {
 public:
  explicit LayoutPass(const FirstIndices& indices) : indices_(indices) {}

  bool run(Function& function) {
    const bool progress = rewrite<Instr>(function, [&](Builder& b, Instr& instr) -> Rewrite {
      if (Intrinsic* intrinsic = instr.as<Intrinsic>()) return lower(b, *intrinsic);
      if (Tex* tex = instr.as<Tex>()) return lower(*tex);
      if (Deref* deref = instr.as<Deref>(); deref && is_descriptor(*deref)) {
        slots_[deref->def()] = follow(b, *deref);
        derefs_.push_back(deref);
      }
      return nullptr;
    });
    remove_derefs();
    return progress || !derefs_.empty();
  }

 private:
  Slot first_of(const Instr& instr) const { return {indices_.at(binding_named_by(instr).value())}; }

  Slot slot_of(Def* pointer) const {
    const auto found = slots_.find(pointer);
    return found == slots_.end() ? Slot{0, pointer} : found->second;
  }

  Slot follow(Builder& b, Deref& deref) const {
    if (deref.variable()) return first_of(deref);
    const Slot parent = slot_of(deref.src(0));
    if (!deref.array_index()) return parent;
    return parent.advanced(b, deref.array_index(), deref.type()->leaf_count());
  }

  Rewrite lower(Builder& b, Intrinsic& intrinsic) const {
    switch (intrinsic.op()) {
      case IntrinsicOp::vulkan_resource_index:
        return first_of(intrinsic).advanced(b, intrinsic.src(0), 1).value(b);
      case IntrinsicOp::vulkan_resource_reindex: return b.iadd(intrinsic.src(0), intrinsic.src(1));
      case IntrinsicOp::load_vulkan_descriptor:
        // Only the back end can tell a descriptor's address.
        if (intrinsic.def()->shape() != Shader::shape_of(AddressFormat::index_offset32)) {
          return nullptr;
        }
        return b.vec2(intrinsic.src(0), b.imm(0));
      default: return lower_image(b, intrinsic);
    }
  }

  Rewrite lower_image(Builder& b, Intrinsic& intrinsic) const {
    const std::optional<IntrinsicOp> op = image_op_in_form(intrinsic.op(), ImageForm::index);
    if (!op || !intrinsic.deref() || !slots_.contains(intrinsic.src(0))) return nullptr;
    if (const Variable* image = intrinsic.deref()->root_variable()) {
      intrinsic.set_access(intrinsic.access() | image->data().access);
      if (intrinsic.format() == ImageFormat::none) intrinsic.set_format(image->data().image_format);
    }
    intrinsic.set_op(*op);
    intrinsic.set_src(0, slot_of(intrinsic.src(0)).value(b));
    return Rewrite::changed();
  }

  Rewrite lower(Tex& tex) const {
    Def* texture = tex.find(TexSrc::texture_deref);
    if (!slots_.contains(texture)) return nullptr;
    Def* separate_sampler = tex.find(TexSrc::sampler_deref);
    const auto replace = [&](TexSrc deref, TexSrc offset, Slot slot) {
      tex.set(deref, nullptr);
      tex.set(offset, slot.offset);
      return slot.base;
    };
    tex.info().texture_index =
        replace(TexSrc::texture_deref, TexSrc::texture_offset, slot_of(texture));
    if (separate_sampler || texture->as<Deref>()->type()->kind() == TypeKind::combined_sampler) {
      tex.info().sampler_index = replace(TexSrc::sampler_deref, TexSrc::sampler_offset,
                                         slot_of(separate_sampler ? separate_sampler : texture));
    }
    return Rewrite::changed();
  }

  /// Children go first, so what still uses a deref takes it as a value.
  void remove_derefs() const {
    for (auto last = derefs_.rbegin(); last != derefs_.rend(); ++last) {
      Deref& deref = **last;
      Builder b(Cursor::before(deref));
      if (deref.def()->is_used()) deref.def()->replace_uses(slot_of(deref.def()).value(b));
      deref.remove();
    }
  }

  const FirstIndices& indices_;
  std::unordered_map<const Def*, Slot> slots_;
  std::vector<Deref*> derefs_;
};

void apply_indices(Shader& shader, const FirstIndices& indices) {
  for_each_body(shader, [&](Function& function) { return LayoutPass(indices).run(function); });
  for (Variable& variable : shader.variables()) {
    if (!has(variable.mode(), Mode::uniform | Mode::image | Mode::ubo | Mode::ssbo)) continue;
    VariableData& data = variable.data();
    const auto found = indices.find({data.descriptor_set, data.binding});
    if (found != indices.end()) data.driver_location = found->second;
  }
}

}  // namespace
}  // namespace nirvana::api

nirvana_status nirvana_vk_apply_layout(nirvana_shader* shader, nirvana_vk_find_binding find,
                                       void* layout, nirvana_error** error) {
  namespace api = nirvana::api;
  const nirvana_status status = api::guarded(error, [&] {
    const nirvana::Shader& ir = api::usable(shader);
    api::require_argument(find != nullptr, "the function that finds a binding is NULL");
    api::require_argument(ir.info().environment == nirvana::Environment::vulkan,
                          "only a Vulkan shader has a pipeline layout");
    const api::FirstIndices indices = api::ask_for_indices(ir, find, layout);
    shader->is_broken = true;
    api::apply_indices(*shader->ir, indices);
    shader->is_broken = false;
  });
  return status == NIRVANA_SUCCESS && shader->validates ? nirvana_validate(shader, error) : status;
}
