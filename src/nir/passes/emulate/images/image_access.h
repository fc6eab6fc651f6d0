// What the image lowerings share.
#pragma once

#include <string_view>
#include <vector>

#include "nirvana/builder.h"
#include "nirvana/passes/images.h"

namespace nirvana {

/// The deref of the image that a texture instruction or an image intrinsic works on, or null.
Deref* image_of(Instr& instr);

/// The images of one binding, and all that refers to them.
struct BindingUses {
  std::vector<Variable*> variables;
  std::vector<Deref*> derefs;    ///< Parents come before their children.
  std::vector<Instr*> accesses;  ///< Those whose image_of() is among the derefs.
};

/// Refuses a shader in which such an image goes where it cannot be followed, as into a call.
BindingUses find_binding_uses(Shader& shader, DescriptorBinding binding, std::string_view pass);

/// A builder before the instruction, or after it, with its source location.
Builder builder_before(Instr& instr);
Builder builder_after(Instr& instr);

/// Emits another operation on the instruction's texture, and on its sampler too for TexOp::lod.
Def* build_texture_query(Builder& b, Tex& tex, TexOp op, unsigned components,
                         std::vector<TexOperand> operands);

/// Returns the size of a level of the instruction's texture, followed by its number of layers if it
/// has any.
Def* build_texture_size(Builder& b, Tex& tex, Def* lod);

/// Adds the instruction's offset to its float coordinate, counting in the texels of that level.
void fold_texel_offset(Builder& b, Tex& tex, Def* level);

/// Makes all uses that `value` has so far, which the constructor notes, use something else.
class EarlierUses {
 public:
  explicit EarlierUses(Def& value);
  void redirect(Def* replacement) const;

 private:
  std::vector<Src*> uses_;
};

/// The type, with each image in it replaced by `change(image)`.
template <typename Change>
const Type* change_images(TypeTable& types, const Type* type, const Change& change) {
  if (type->has_layout()) return type;  // Images have no place in memory.
  if (type->has_image()) return types.image(type->kind(), change(type->image()));
  if (type->is_array()) {
    return types.array(change_images(types, type->element(), change), type->length(),
                       type->stride());
  }
  if (!type->is_struct()) return type;
  std::vector<Member> members(type->members().begin(), type->members().end());
  for (Member& member : members) member.type = change_images(types, member.type, change);
  return types.structure(type->name(), members, type->struct_info());
}

/// Changes the images in the types of all variables and derefs. Returns whether any type changed.
template <typename Change>
bool retype_images(Shader& shader, const Change& change) {
  bool progress = false;
  const auto retype = [&](auto& typed) {
    const Type* before = typed.type();
    typed.set_type(change_images(shader.types(), before, change));
    progress |= typed.type() != before;
  };
  for (Variable& variable : shader.variables()) retype(variable);
  for (Function& function : shader.functions()) {
    for (Variable& variable : function.locals()) retype(variable);
    for (Instr& instr : function.instrs()) {
      if (Deref* deref = instr.as<Deref>()) retype(*deref);
    }
  }
  return progress;
}

}  // namespace nirvana
