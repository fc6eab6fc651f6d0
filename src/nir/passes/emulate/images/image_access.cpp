#include "nir/passes/emulate/images/image_access.h"

#include <algorithm>

#include "util/error.h"

namespace nirvana {
namespace {

Builder builder_at(Cursor cursor, const Instr& instr) {
  Builder b(cursor);
  b.set_source_location(instr.source_location());
  return b;
}

bool is_at_binding(const Variable& variable, DescriptorBinding binding) {
  return variable.type()->without_arrays()->has_image() &&
         variable.data().descriptor_set == binding.set &&
         variable.data().binding == binding.binding;
}

}  // namespace

Deref* image_of(Instr& instr) {
  Def* image = nullptr;
  if (Tex* tex = instr.as<Tex>()) {
    image = tex->find(TexSrc::texture_deref);
  } else if (Intrinsic* intrinsic = instr.as<Intrinsic>()) {
    if (intrinsic->has_index(Index::image_dim)) image = intrinsic->src(0);
  }
  return image ? image->as<Deref>() : nullptr;
}

BindingUses find_binding_uses(Shader& shader, DescriptorBinding binding, std::string_view pass) {
  BindingUses found;
  for (Variable& variable : shader.variables()) {
    if (is_at_binding(variable, binding)) found.variables.push_back(&variable);
  }
  for (Function& function : shader.functions()) {
    if (!function.has_body()) continue;
    std::vector<bool> is_found(function.instr_count());
    for (Instr& instr : function.instrs()) {
      Deref* deref = instr.as<Deref>();
      const Deref* source = deref ? deref->parent() : image_of(instr);
      const bool is_root = deref && deref->variable() && is_at_binding(*deref->variable(), binding);
      if (!is_root && !(source && is_found[source->index()])) continue;
      if (!deref) {
        found.accesses.push_back(&instr);
        continue;
      }
      is_found[deref->index()] = true;
      found.derefs.push_back(deref);
      for (Src& use : deref->def()->uses()) {
        Instr* user = use.user();
        if (user && (user->is<Deref>() || user->is<Tex>() || image_of(*user))) continue;
        fail(ErrorKind::unsupported,
             "{} cannot follow the image at set {}, binding {} through a call or a phi; "
             "run 'inline' first",
             pass, binding.set, binding.binding);
      }
    }
  }
  return found;
}

Builder builder_before(Instr& instr) { return builder_at(Cursor::before(instr), instr); }
Builder builder_after(Instr& instr) { return builder_at(Cursor::after(instr), instr); }

Def* build_texture_size(Builder& b, Tex& tex, Def* lod) {
  const TexInfo& model = tex.info();
  std::vector<TexOperand> operands;
  for (const TexSrc role : {TexSrc::texture_deref, TexSrc::texture_offset, TexSrc::texture_handle,
                            TexSrc::texture_heap_offset}) {
    if (Def* value = tex.find(role)) operands.push_back({role, value});
  }
  operands.push_back({TexSrc::lod, lod});
  const TexInfo info = {.op = TexOp::txs,
                        .dim = model.dim,
                        .dest_type = AluType::int32,
                        .is_array = model.is_array,
                        .texture_non_uniform = model.texture_non_uniform,
                        .texture_index = model.texture_index};
  const unsigned sides = model.dim == ImageDim::cube ? 2 : coordinate_count(model.dim);
  return b.tex(info, {sides + model.is_array, 32}, operands)->def();
}

EarlierUses::EarlierUses(Def& value) {
  for (Src& use : value.uses()) uses_.push_back(&use);
}

void EarlierUses::redirect(Def* replacement) const {
  for (Src* use : uses_) use->set(replacement);
}

}  // namespace nirvana
