// This pass is for hardware without texel buffers, or without some format for them. It needs the
// binding's derefs to reach their variable, as they do after `inline`, and it adds ifs.
//
// An access past the last whole texel reads zero bits and writes nothing. A texel that is no
// multiple of four bytes is accessed in 8- or 16-bit parts, so a store touches no neighbour.

#include <algorithm>

#include "nir/passes/emulate/images/image_access.h"
#include "nir/passes/emulate/images/texel_codec.h"
#include "nirvana/pass.h"
#include "util/error.h"

namespace nirvana {
namespace {

enum class AccessKind : uint8_t { load, store, size, atomic, other };

AccessKind kind_of(const Instr& instr) {
  if (const Tex* tex = instr.as<Tex>()) {
    if (tex->op() == TexOp::txf && !tex->info().is_sparse) return AccessKind::load;
    return tex->op() == TexOp::txs ? AccessKind::size : AccessKind::other;
  }
  switch (instr.as<Intrinsic>()->op()) {
    case IntrinsicOp::image_deref_load: return AccessKind::load;
    case IntrinsicOp::image_deref_store: return AccessKind::store;
    case IntrinsicOp::image_deref_size: return AccessKind::size;
    case IntrinsicOp::image_deref_atomic:
    case IntrinsicOp::image_deref_atomic_swap: return AccessKind::atomic;
    default: return AccessKind::other;
  }
}

void check(const BindingUses& uses, const TexelFormat& format) {
  for (const Variable* variable : uses.variables) {
    const ImageInfo image = variable->type()->without_arrays()->image();
    if (image.dim != ImageDim::buffer) {
      fail(ErrorKind::invalid, "lower_texel_buffer: '{}' is no texel buffer", variable->name());
    }
    if (image.sampled != BaseType::void_ &&
        (is_integer(image.sampled) != format.is_integer() || bits_of(image.sampled) == 64)) {
      fail(ErrorKind::invalid, "lower_texel_buffer: the format {} does not give the {} of '{}'",
           format.name, name_of(image.sampled), variable->name());
    }
  }
  for (const Instr* access : uses.accesses) {
    if (kind_of(*access) == AccessKind::other) {
      const Tex* tex = access->as<Tex>();
      fail(ErrorKind::unsupported, "lower_texel_buffer on {}",
           tex ? name_of(tex->op()) : access->as<Intrinsic>()->info().name);
    }
    if (kind_of(*access) == AccessKind::atomic && !format.name.starts_with("R32_")) {
      fail(ErrorKind::unsupported, "lower_texel_buffer on atomics in the format {}", format.name);
    }
  }
}

/// Rewrites one access.
class Lowering {
 public:
  Lowering(Instr& instr, DescriptorBinding binding, const TexelFormat& format)
      : instr_(instr), b_(builder_before(instr)), format_(format), access_(access_of(instr)) {
    buffer_ = b_.vulkan_resource_index(
        {1, 32}, array_element(),
        {.binding = binding.binding, .desc_set = binding.set, .desc_type = DescriptorType::ssbo});
    texel_count_ = b_.udiv({b_.get_ssbo_size(buffer_, {.access = access_ & Access::non_uniform}),
                            b_.imm(format.size)});
  }

  void run() {
    switch (kind_of(instr_)) {
      case AccessKind::load: instr_.replace_with(load()); break;
      case AccessKind::atomic: instr_.replace_with(atomic(*instr_.as<Intrinsic>())); break;
      case AccessKind::size: instr_.replace_with(b_.u2u(texel_count_, instr_.def()->bits())); break;
      default: store(); instr_.remove();
    }
  }

 private:
  static Access access_of(const Instr& instr) {
    const Tex* tex = instr.as<Tex>();
    if (!tex) return instr.as<Intrinsic>()->access();
    return Access::non_writeable |
           (tex->info().texture_non_uniform ? Access::non_uniform : Access::none);
  }

  Def* array_element() {
    Def* element = b_.imm(0);
    for (Deref* step = image_of(instr_); step->parent(); step = step->parent()) {
      if (Def* index = step->array_index()) {
        element = b_.iadd(element, b_.imul_imm(b_.u2u(index, 32), step->type()->leaf_count()));
      }
    }
    return element;
  }

  /// Opens an if for a texel that is in range, and sets offset_.
  If* push_if_in_range() {
    Tex* tex = instr_.as<Tex>();
    Def* index = b_.i2i(channel(tex ? tex->find(TexSrc::coord) : instr_.src(1), 0), 32);
    If* in_range = b_.push_if(b_.ult(index, texel_count_));
    offset_ = b_.imul_imm(index, format_.size);
    return in_range;
  }

  Def* value_or_zero(If* in_range, Def* value) {
    b_.push_else(in_range);
    Def* zero = b_.zero(value->shape());
    b_.pop(in_range);
    return b_.if_phi(in_range, value, zero);
  }

  Def* to_width(const Operand& value, unsigned bits) {
    if (!format_.is_integer()) return b_.f2f(value, bits);
    return format_.channels()[0].is_signed() ? b_.i2i(value, bits) : b_.u2u(value, bits);
  }

  Def* load() {
    const Shape shape = texel_memory_shape(format_);
    If* in_range = push_if_in_range();
    Def* memory =
        b_.load_ssbo(shape, buffer_, offset_, {.access = access_, .align_mul = shape.bits / 8U});
    Def* texel = build_decode_texel(b_, format_, value_or_zero(in_range, memory));
    return to_width(channels(texel, 0, instr_.def()->components()), instr_.def()->bits());
  }

  void store() {
    If* in_range = push_if_in_range();
    Def* memory = build_encode_texel(b_, format_, b_.resize(to_width(instr_.src(3), 32), 4));
    b_.store_ssbo(memory, buffer_, offset_, {.access = access_, .align_mul = memory->bits() / 8});
    b_.pop(in_range);
  }

  Def* atomic(Intrinsic& model) {
    If* in_range = push_if_in_range();
    std::vector<Def*> sources = {buffer_, offset_, model.src(3)};
    const bool is_swap = model.op() == IntrinsicOp::image_deref_atomic_swap;
    if (is_swap) sources.push_back(model.src(4));
    Intrinsic* result =
        b_.intrinsic(is_swap ? IntrinsicOp::ssbo_atomic_swap : IntrinsicOp::ssbo_atomic,
                     model.def()->shape(), sources, model.indices());
    return value_or_zero(in_range, result->def());
  }

  Instr& instr_;
  Builder b_;
  const TexelFormat& format_;
  Access access_;
  Def* buffer_ = nullptr;
  Def* texel_count_ = nullptr;
  Def* offset_ = nullptr;
};

/// Declares the storage buffer in the texel buffer's place.
void redeclare(Shader& shader, Variable& variable) {
  TypeTable& types = shader.types();
  const Member words = {types.array(Type::scalar(BaseType::uint32), 0, 4), "words", 0};
  const Type* block = types.structure("Texels", {&words, 1}, {.block = true});
  const Type* old = variable.type();
  if (old->is_array()) block = types.array(block, old->length() * old->element()->leaf_count());
  if (old->without_arrays()->kind() != TypeKind::image) {
    variable.data().access |= Access::non_writeable;
  }
  variable.set_type(block);
  variable.data().image_format = ImageFormat::none;
  shader.move_variable(variable, Mode::ssbo);
}

/// A barrier that ordered the accesses to the image must now order those to the buffer.
void widen_barriers(Shader& shader) {
  rewrite<Intrinsic>(shader, [](Builder&, Intrinsic& barrier) -> Def* {
    if (barrier.op() == IntrinsicOp::barrier && has(barrier.memory_modes(), Mode::image)) {
      barrier.set_memory_modes(barrier.memory_modes() | Mode::ssbo);
    }
    return nullptr;
  });
}

}  // namespace

bool lower_texel_buffer(Shader& shader, const LowerTexelBufferOptions& options) {
  if (options.format.empty())
    fail(ErrorKind::invalid, "lower_texel_buffer needs the option 'format'");
  const TexelFormat* found = find_texel_format(options.format);
  if (!found) fail(ErrorKind::unsupported, "the format {}", options.format);
  const TexelFormat& format = *found;
  if (!has_texel_codec(format)) {
    fail(ErrorKind::unsupported, "lower_texel_buffer with the format {}", format.name);
  }
  const BindingUses uses = find_binding_uses(shader, options.binding, "lower_texel_buffer");
  if (uses.variables.empty()) return false;
  check(uses, format);

  for (Instr* access : uses.accesses) Lowering(*access, options.binding, format).run();
  std::for_each(uses.derefs.rbegin(), uses.derefs.rend(), [](Deref* deref) { deref->remove(); });
  for (Variable* variable : uses.variables) redeclare(shader, *variable);
  widen_barriers(shader);
  return true;
}

}  // namespace nirvana
