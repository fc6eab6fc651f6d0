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

Def* build_texture_query(Builder& b, Tex& tex, TexOp op, unsigned components,
                         std::vector<TexOperand> operands) {
  const TexInfo& model = tex.info();
  const bool has_sampler = op == TexOp::lod;
  for (size_t i = tex.srcs().size(); i-- > 0;) {
    const TexSrc role = tex.srcs()[i].role();
    if (names_texture(role) || (has_sampler && names_sampler(role))) {
      operands.insert(operands.begin(), {role, tex.src(i)});
    }
  }
  const TexInfo info = {.op = op,
                        .dim = model.dim,
                        .dest_type = has_sampler ? AluType::float32 : AluType::int32,
                        .is_array = model.is_array,
                        .texture_non_uniform = model.texture_non_uniform,
                        .sampler_non_uniform = has_sampler && model.sampler_non_uniform,
                        .texture_index = model.texture_index,
                        .sampler_index = has_sampler ? model.sampler_index : 0};
  return b.tex(info, {components, 32}, operands)->def();
}

Def* build_texture_size(Builder& b, Tex& tex, Def* lod) {
  const ImageDim dim = tex.info().dim;
  const unsigned sides = dim == ImageDim::cube ? 2 : coordinate_count(dim);
  return build_texture_query(b, tex, TexOp::txs, sides + tex.info().is_array, {{TexSrc::lod, lod}});
}

void fold_texel_offset(Builder& b, Tex& tex, Def* level) {
  const unsigned axes = coordinate_count(tex.info().dim);
  Def* coordinate = tex.find(TexSrc::coord);
  Def* step = b.i2f32(channels(tex.find(TexSrc::offset), 0, axes));
  if (tex.info().dim != ImageDim::rect) {
    step = b.fdiv(step, b.i2f32(channels(build_texture_size(b, tex, level), 0, axes)));
  }
  // A half cannot tell the texels of a large texture apart.
  coordinate = b.f2f(coordinate, 32);
  Def* moved = b.fadd(channels(coordinate, 0, axes), step);
  tex.set(TexSrc::coord, tex.info().is_array ? b.vec({moved, channel(coordinate, axes)}) : moved);
  tex.set(TexSrc::offset, nullptr);
}

EarlierUses::EarlierUses(Def& value) {
  for (Src& use : value.uses()) uses_.push_back(&use);
}

void EarlierUses::redirect(Def* replacement) const {
  for (Src* use : uses_) use->set(replacement);
}

}  // namespace nirvana
