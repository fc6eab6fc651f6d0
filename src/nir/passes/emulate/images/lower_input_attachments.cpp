// The coordinate of an input attachment's load is an offset from the fragment's own position.
#include <vector>

#include "nir/passes/emulate/images/image_access.h"
#include "nirvana/pass.h"

namespace nirvana {
namespace {

class AttachmentLowering {
 public:
  AttachmentLowering(Shader& shader, const LowerInputAttachmentsOptions& options)
      : types_(shader.types()),
        is_layered_(options.layered || options.by_view),
        by_view_(options.by_view) {}

  /// Returns null unless the type is an input attachment, or an array of them.
  const Type* texture_type_for(const Type* type) const {
    if (type->is_array()) {
      const Type* element = texture_type_for(type->element());
      return element ? types_.array(element, type->length(), type->stride()) : nullptr;
    }
    if (!type->has_image() || !is_input_attachment(type->image().dim)) return nullptr;
    return types_.image(TypeKind::texture,
                        {plain_dim(type->image().dim), is_layered_, type->image().sampled});
  }

  Rewrite lower(Builder& b, Instr& instr) const {
    if (Deref* deref = instr.as<Deref>()) {
      const Type* texture = texture_type_for(deref->type());
      if (!texture) return nullptr;
      deref->set_type(texture);
      if (has(deref->modes(), Mode::image)) deref->set_modes(Mode::uniform);
      return Rewrite::changed();
    }
    // AMD's fragment fetches are texture instructions already.
    if (Tex* tex = instr.as<Tex>(); tex && is_input_attachment(tex->info().dim)) {
      if (Def* offset = tex->find(TexSrc::coord)) tex->set(TexSrc::coord, position(b, offset));
      tex->info().dim = plain_dim(tex->info().dim);
      tex->info().is_array = is_layered_;
      return Rewrite::changed();
    }
    Intrinsic* load = instr.as<Intrinsic>();
    const bool is_load =
        load && load->info().kind == IntrinsicKind::load && load->has_index(Index::image_dim);
    return is_load && is_input_attachment(load->image_dim()) ? fetch(b, *load) : nullptr;
  }

 private:
  static ImageDim plain_dim(ImageDim dim) {
    return dim == ImageDim::subpass ? ImageDim::d2 : ImageDim::ms;
  }

  Def* position(Builder& b, Def* offset) const {
    Def* pixel = b.f2i32(channels(b.load_frag_coord(), 0, 2));
    Def* moved = b.iadd(pixel, b.i2i(channels(offset, 0, 2), 32));
    if (!is_layered_) return moved;
    return b.vec({moved, by_view_ ? b.load_view_index() : b.load_layer_id()});
  }

  Def* fetch(Builder& b, Intrinsic& load) const {
    const IntrinsicOp op = load.op();
    const TexSrc texture = image_op_in_form(op, ImageForm::deref) == op ? TexSrc::texture_deref
                           : image_op_in_form(op, ImageForm::index) == op
                               ? TexSrc::texture_offset
                               : TexSrc::texture_heap_offset;
    const bool has_samples = load.image_dim() == ImageDim::subpass_ms;
    const TexOperand operands[] = {{texture, load.src(0)},
                                   {TexSrc::coord, position(b, load.find(SourceRole::coord))},
                                   has_samples
                                       ? TexOperand{TexSrc::ms_index, load.find(SourceRole::sample)}
                                       : TexOperand{TexSrc::lod, b.imm(0)}};
    const TexInfo info = {.op = has_samples ? TexOp::txf_ms : TexOp::txf,
                          .dim = plain_dim(load.image_dim()),
                          .dest_type = sized(load.dest_type(), load.def()->bits()),
                          .is_array = is_layered_,
                          .texture_non_uniform = has(load.access(), Access::non_uniform)};
    return b.resize(b.tex(info, {4, load.def()->bits()}, operands)->def(),
                    load.def()->components());
  }

  TypeTable& types_;
  bool is_layered_;
  bool by_view_;
};

}  // namespace

bool lower_input_attachments(Shader& shader, const LowerInputAttachmentsOptions& options) {
  const AttachmentLowering lowering(shader, options);
  std::vector<Variable*> attachments;
  for (Variable& variable : shader.variables()) {
    if (lowering.texture_type_for(variable.type())) attachments.push_back(&variable);
  }
  for (Variable* variable : attachments) {
    variable->set_type(lowering.texture_type_for(variable->type()));
    if (variable->mode() == Mode::image) shader.move_variable(*variable, Mode::uniform);
  }
  const auto rule = [&](Builder& b, Instr& instr) { return lowering.lower(b, instr); };
  return rewrite<Instr>(shader, rule) || !attachments.empty();
}

}  // namespace nirvana
