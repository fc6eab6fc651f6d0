#include "nir/passes/lower/address.h"

#include "nir/passes/variables/variables.h"
#include "util/error.h"

namespace nirvana {
namespace {

constexpr Mode kBufferModes = Mode::ubo | Mode::ssbo;

/// The shader gives the format of each mode. A cast may start from a value of another shape, such
/// as an address that was loaded, and then that shape tells the format.
AddressFormat format_of(const Shader& shader, Shape shape, Mode modes) {
  if (shape == shader.pointer_shape(modes)) return shader.address_format(modes);
  if (shape == Shape(2, 32) && has_only(modes, kBufferModes)) return AddressFormat::index_offset32;
  if (shape == Shape(4, 32)) return AddressFormat::bounded_global64;
  if (shape.components != 1) {
    fail(ErrorKind::unsupported, "a pointer of {} components", unsigned{shape.components});
  }
  if (!has(modes, kBufferModes | Mode::global | Mode::constant)) {
    return shape.bits == 64 ? AddressFormat::offset32_as_64 : AddressFormat::offset32;
  }
  return shape.bits == 64 ? AddressFormat::global64 : AddressFormat::global32;
}

PointerTag tag_of(Mode modes) {
  if (modes == Mode::shared) return PointerTag::shared;
  return has_only(modes, kTemporaryModes) ? PointerTag::scratch : PointerTag::global;
}

uint32_t descriptor_count(const Type* type) {
  uint32_t count = 1;
  for (; type->is_array(); type = type->element()) count *= type->length();
  return count;
}

}  // namespace

Address Address::of_variable(Builder& b, const Variable& variable) {
  const Mode mode = variable.mode();
  Address address(b.shader().address_format(mode), mode);
  if (has(mode, kBufferModes)) {
    address.descriptors_ = &variable;
    address.enter_buffer(b, *variable.type());
    return address;
  }
  if (has(mode, Mode::constant | Mode::global)) {
    Def* base = mode == Mode::constant ? b.load_constant_base_ptr() : b.load_global_base_ptr();
    const Shape shape = Shader::shape_of(address.format_);
    if (shape.components == 1) base->set_shape(shape);
    if (shape.components == 2) base = b.unpack_64_2x32(base);
    address.start_at(b, base, {.align_mul = ByteOffset::kBufferAlignment});
  }
  if (mode != Mode::push_const) address.offset_.add(variable.data().offset);
  return address;
}

Address Address::of_cast(Builder& b, Deref& cast) {
  Address address(format_of(b.shader(), cast.def()->shape(), cast.modes()), cast.modes());
  CastInfo known = cast.cast();
  address.may_be_unaligned_ = known.align_mul != 0;
  const Intrinsic* source = cast.src(0)->as<Intrinsic>();
  if (known.align_mul == 0 && source && source->op() == IntrinsicOp::load_vulkan_descriptor) {
    known.align_mul = ByteOffset::kBufferAlignment;
  }
  address.start_at(b, cast.src(0), known);
  return address;
}

void Address::start_at(Builder& b, Def* pointer, const CastInfo& known) {
  const unsigned last = pointer->components() - 1;
  Operand start = channel(pointer, last);
  buffer_ = pointer;
  if (format_ == AddressFormat::index_offset32_pack64) {
    buffer_ = b.unpack_64_2x32_split_y(pointer);
    start = b.unpack_64_2x32_split_x(pointer);
  } else if (format_ == AddressFormat::global2x32) {
    start = buffer_ = b.pack_64_2x32(pointer);
  } else if (base() == AddressBase::index) {
    buffer_ = b.value(channels(pointer, 0, last));
  }
  offset_bits_ = start.bits();
  offset_ = ByteOffset(b.iadd_imm(start, -uint64_t{known.align_offset}),
                       known.align_mul ? known.align_mul : 1);
  offset_.add(known.align_offset);
}

void Address::enter_buffer(Builder& b, const Type& type) {
  if (type.is_array()) return;
  const VariableData& data = descriptors_->data();
  const Indices binding = {
      .binding = data.binding,
      .desc_set = data.descriptor_set,
      .desc_type = modes_ == Mode::ubo ? DescriptorType::ubo : DescriptorType::ssbo};
  descriptors_ = nullptr;
  Def* index = b.vulkan_resource_index(b.shader().resource_index_shape(binding.desc_type),
                                       offset_.emit(b), binding);
  start_at(b, b.load_vulkan_descriptor(Shader::shape_of(format_), index, binding),
           {.align_mul = ByteOffset::kBufferAlignment});
}

void Address::step(Builder& b, Deref& deref) {
  const Type& whole = *deref.parent()->type();
  if (deref.deref_kind() == DerefKind::struct_) {
    const int32_t offset = whole.members()[deref.member()].offset;
    if (offset < 0) fail(ErrorKind::invalid, "the struct '{}' has no layout", whole.name());
    offset_.add(offset);
    may_be_unaligned_ |= whole.struct_info().packed;
  } else if (descriptors_) {
    offset_.add_scaled(b, deref.array_index(), descriptor_count(deref.type()));
    enter_buffer(b, *deref.type());
  } else {
    offset_.add_scaled(b, deref.array_index(), deref.stride(), offset_bits_);
  }
}

Def* Address::encode(Builder& b) const {
  if (descriptors_) fail(ErrorKind::unsupported, "a pointer to an array of buffers as a value");
  Def* offset = offset_.emit(b, offset_bits_);
  if (format_ == AddressFormat::index_offset32_pack64) return b.pack_64_2x32_split(offset, buffer_);
  if (format_ == AddressFormat::global2x32) return b.unpack_64_2x32(offset);
  if (base() == AddressBase::index) return b.vec({buffer_, offset});
  if (base() == AddressBase::address) return b.vec({channels(buffer_, 0, 3), offset});
  if (offset_bits_ == Shader::shape_of(format_).bits) return offset;
  const uint64_t tag = static_cast<uint64_t>(tag_of(modes_)) << (kPointerTagShift - 32);
  return b.pack_64_2x32_split(offset, b.imm(tag));
}

Def* build_mode_test(Builder& b, Def* pointer, Mode modes) {
  if (pointer->shape() != Shape(1, 64)) {
    fail(ErrorKind::unsupported,
         "a generic pointer of {} bits that may lead into several kinds of memory",
         pointer->bits());
  }
  // A bit for each value of the tag.
  const unsigned accepted = (has(modes, Mode::global) ? 0b1001 : 0) |
                            (has(modes, Mode::shared) ? 0b0010 : 0) |
                            (has(modes, kTemporaryModes) ? 0b0100 : 0);
  Def* tag = b.ushr({b.unpack_64_2x32_split_y(pointer), b.imm(kPointerTagShift - 32)});
  Def* bit = b.iand_imm(b.ushr(b.imm(accepted), tag), 1);
  return b.ine(bit, b.imm(0));
}

}  // namespace nirvana
