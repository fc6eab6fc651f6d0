// A device that lacks an image's format binds a view in another. This pass swizzles and converts
// what is sampled, gathered, loaded and stored. It needs the binding's derefs to reach their
// variable, as they do after `inline`, and it keeps control flow.
//
// The conversion follows the filter, so linear filtering of sRGB blends the encoded values, and
// scaled formats, being integers to the device, cannot be filtered.

#include "nir/passes/emulate/images/format_emulation.h"
#include "nir/passes/emulate/images/image_access.h"
#include "util/error.h"

namespace nirvana {
namespace {

bool reads_texels(TexOp op) {
  switch (op) {
    case TexOp::txs:
    case TexOp::lod:
    case TexOp::query_levels:
    case TexOp::texture_samples:
    case TexOp::samples_identical:
    case TexOp::fragment_mask_fetch_amd: return false;
    default: return true;
  }
}

void check(const BindingUses& uses, const FormatEmulation& format) {
  for (const Variable* variable : uses.variables) {
    check_format_emulation(format, *variable, variable->type()->without_arrays()->image().sampled);
  }
  for (const Instr* access : uses.accesses) {
    const Tex* tex = access->as<Tex>();
    if (tex && tex->find(TexSrc::comparator)) {
      fail(ErrorKind::unsupported, "lower_image_format on a depth comparison");
    }
    if (!tex && access->as<Intrinsic>()->has_index(Index::atomic_op)) {
      fail(ErrorKind::unsupported, "lower_image_format on atomics");
    }
  }
}

AluType stored_alu_type(const FormatEmulation& format, AluType visible) {
  return alu_type_of(stored_type(format, base_type_of(visible)));
}

/// Widens the instruction's result to four components, and gives its users what `convert` makes of
/// those. A residency code passes through.
template <typename Convert>
void convert_result(Instr& instr, bool is_sparse, const Convert& convert) {
  Def* stored = instr.def();
  const EarlierUses uses(*stored);
  const unsigned wanted = stored->components() - is_sparse;
  stored->set_shape({4U + is_sparse, stored->bits()});
  Builder b = builder_after(instr);
  const Operand texel = channels(convert(b, channels(stored, 0, 4)), 0, wanted);
  uses.redirect(is_sparse ? b.vec({texel, channel(stored, 4)}) : b.value(texel));
}

void convert_read(Instr& instr, bool is_sparse, AluType visible, const FormatEmulation& format) {
  convert_result(instr, is_sparse, [&](Builder& b, const Operand& stored) {
    return build_emulated_read(b, format, stored, base_type_of(visible));
  });
}

void convert_sampling(Tex& tex, const FormatEmulation& format) {
  if (!reads_texels(tex.op())) return;
  TexInfo& info = tex.info();
  const AluType visible = info.dest_type;
  info.dest_type = stored_alu_type(format, visible);
  if (tex.op() != TexOp::tg4) {
    convert_read(tex, info.is_sparse, visible, format);
    return;
  }

  const unsigned component = info.component;
  const ComponentSource source = format.swizzle[component];
  const bool is_constant = source >= ComponentSource::zero;
  if (!is_constant) info.component = static_cast<uint8_t>(source);
  convert_result(tex, info.is_sparse, [&](Builder& b, const Operand& stored) {
    if (!is_constant) return build_read_conversion(b, format, stored, component);
    return b.value(Operand(build_constant_component(b, source, base_type_of(visible))).splat(4));
  });
}

void lower_intrinsic(Intrinsic& access, const FormatEmulation& format) {
  access.set_format(ImageFormat::none);
  if (access.has_index(Index::dest_type)) {
    const AluType visible = access.dest_type();
    access.set_dest_type(stored_alu_type(format, visible));
    convert_read(access, access.op() == IntrinsicOp::image_deref_sparse_load, visible, format);
  } else if (access.has_index(Index::src_type)) {
    const int value = access.info().find_source(SourceRole::value);
    Builder b = builder_before(access);
    access.set_src(value, build_emulated_write(b, format, access.src(value)));
    access.set_src_type(stored_alu_type(format, access.src_type()));
  }
}

}  // namespace

bool lower_image_format(Shader& shader, const LowerImageFormatOptions& options) {
  const FormatEmulation& format = options.format;
  const BindingUses uses = find_binding_uses(shader, options.binding, "lower_image_format");
  check(uses, format);

  for (Instr* access : uses.accesses) {
    if (Tex* tex = access->as<Tex>()) {
      convert_sampling(*tex, format);
    } else {
      lower_intrinsic(*access->as<Intrinsic>(), format);
    }
  }
  const auto to_stored = [&](ImageInfo image) {
    return ImageInfo{image.dim, image.is_array, stored_type(format, image.sampled)};
  };
  for (Variable* variable : uses.variables) {
    variable->set_type(change_images(shader.types(), variable->type(), to_stored));
    variable->data().image_format = ImageFormat::none;
  }
  for (Deref* deref : uses.derefs) {
    deref->set_type(change_images(shader.types(), deref->type(), to_stored));
  }
  return !uses.variables.empty();
}

}  // namespace nirvana
