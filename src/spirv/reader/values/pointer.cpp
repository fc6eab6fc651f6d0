#include "spirv/reader/values/pointer.h"

#include <algorithm>
#include <bit>

#include "spirv/reader/values/merged_pointers.h"
#include "spirv/reader/values/types.h"
#include "spirv/reader/values/values.h"

namespace nirvana::spirv {
namespace {

using Form = Pointer::Form;

// emit_chain() recurses, so a longer chain is emitted and begun anew. Only casts can make one,
// since any other link goes one level into a type.
constexpr unsigned kLongestChain = Type::kMaxDepth + 8;
constexpr Mode kBufferModes = Mode::ubo | Mode::ssbo;

/// Whether such a pointer's SSA value is a resource index, or a block index and an offset, and not
/// the value of a deref.
bool travels_as_offset(Translator& t, Mode mode, bool at_descriptor) {
  return at_descriptor ||
         (t.buffers() == Buffers::offsets && has(mode, kBufferModes | Mode::push_const));
}

[[noreturn]] void refuse_use_of_split_block() {
  unsupported("this use of a pointer to a block of built-in inputs");
}

DescriptorType descriptor_type(Mode mode) {
  if (mode == Mode::uniform) return DescriptorType::acceleration_structure;
  return mode == Mode::ubo ? DescriptorType::ubo : DescriptorType::ssbo;
}

Shape resource_index_shape(Translator& t, Mode mode) {
  return t.options().opengl ? Shape(1, 32) : t.shader().resource_index_shape(descriptor_type(mode));
}

Deref* with_bounds_of(const Link& link, Deref* element) {
  element->set_in_bounds(link.is_in_bounds);
  return element;
}

Pointer& new_pointer(Translator& t, const SpirvType& type) {
  Pointer& pointer = *t.make<Pointer>(type);
  pointer.mode = mode_of(t, type.storage, type.element);
  pointer.pointee = type.element;
  pointer.layout = layout_in(t, pointer.mode, type.element);
  return pointer;
}

[[gnu::flatten]] Deref* emit_chain(Builder& b, const Pointer& pointer, const Link* link) {
  if (!link) {
    Variable* variable = pointer.root->variable;
    if (!pointer.root->is_shader_record) return b.deref_var(variable);
    Def* address =
        b.bitcast(b.load_shader_record_ptr(), b.shader().pointer_shape(Mode::constant).bits);
    return b.deref_cast(address, variable->mode(), variable->type());
  }
  if (!link->previous && pointer.form == Form::deref) {
    return b.deref_cast(pointer.base, link->mode, link->type, link->cast);
  }
  Deref* parent = emit_chain(b, pointer, link->previous);
  switch (link->kind) {
    case DerefKind::struct_: return b.deref_struct(parent, link->member);
    case DerefKind::array: return with_bounds_of(*link, b.deref_array(parent, link->index));
    case DerefKind::ptr_as_array:
      return with_bounds_of(*link, b.deref_ptr_as_array(parent, link->index));
    default: return b.deref_cast(parent->def(), link->mode, link->type, link->cast);
  }
}

Link& add_link(Translator& t, Pointer& pointer, DerefKind kind) {
  Link& link = *t.scratch().make<Link>();
  link.previous = pointer.chain;
  link.chain_length = pointer.chain ? pointer.chain->chain_length + 1 : 1;
  link.kind = kind;
  link.type = pointer.layout;
  link.mode = pointer.mode;
  pointer.chain = &link;
  return link;
}

Link& start_chain(Translator& t, Pointer& pointer, Def* base) {
  pointer.form = Form::deref;
  pointer.base = base;
  pointer.chain = nullptr;
  return add_link(t, pointer, DerefKind::cast);
}

/// Ends the chain with a cast to the pointer's present type and mode. It replaces a cast right
/// before it.
CastInfo& add_cast(Translator& t, Pointer& pointer) {
  const Link* last = pointer.chain;
  if (pointer.form == Form::members) refuse_use_of_split_block();
  if (last && last->chain_length >= kLongestChain) {
    return start_chain(t, pointer, emit_chain(t.builder(), pointer, last)->def()).cast;
  }
  // A chain's first cast keeps its mode, from which with_null_converted() knows the value's null.
  const bool replaces =
      last && last->kind == DerefKind::cast && (last->previous || last->mode == pointer.mode);
  if (replaces) pointer.chain = last->previous;
  CastInfo& cast = add_link(t, pointer, DerefKind::cast).cast;
  if (replaces) cast.align_mul = last->cast.align_mul;
  return cast;
}

Def* resource_index(Translator& t, const Pointer& pointer, Def* element) {
  const VariableData& data = pointer.root->variable->data();
  Builder& b = t.builder();
  // OpenGL has no sets: a block's index is its binding.
  if (t.options().opengl) return b.iadd_imm(element, data.binding);
  return b.vulkan_resource_index(resource_index_shape(t, pointer.mode), element,
                                 {.binding = data.binding,
                                  .desc_set = data.descriptor_set,
                                  .desc_type = descriptor_type(pointer.mode)});
}

/// Moves on by `count` elements of the type `step`, in an array of descriptors. An array of several
/// dimensions is one row of descriptors, so each element may take more than one.
[[gnu::noinline]] void pick_descriptor(Translator& t, Pointer& pointer, const Operand& count,
                                       const SpirvType& step) {
  Builder& b = t.builder();
  uint64_t descriptors = 1;
  for (const SpirvType* type = &step; type != type->innermost; type = type->element) {
    descriptors *= type->length;
  }
  Def* delta = b.imul_imm(b.i2i(count, 32), descriptors);
  if (pointer.form == Form::variable) {
    pointer.base = resource_index(t, pointer, delta);
  } else if (t.options().opengl) {
    pointer.base = b.iadd(pointer.base, delta);
  } else {
    pointer.base = b.vulkan_resource_reindex(pointer.base->shape(), pointer.base, delta,
                                             {.desc_type = descriptor_type(pointer.mode)});
  }
  pointer.form = Form::offset;
}

/// An index as wide as the derefs that it is for.
Def* deref_index(Translator& t, const Pointer& pointer, const Value& index) {
  const unsigned bits = t.shader().pointer_shape(pointer.mode).bits;
  if (const auto* known = index.as<ConstantLeaf>(); known && known->bits) {
    return t.builder().imm(sign_extend(known->bits[0], index.type->shape.bits), bits);
  }
  return t.builder().i2i(t.operand(index), bits);
}

void add_to_offset(Translator& t, Pointer& pointer, const Value& index, uint32_t stride) {
  if (const auto* known = index.as<ConstantLeaf>(); known && known->bits) {
    const auto count = static_cast<uint64_t>(sign_extend(known->bits[0], index.type->shape.bits));
    pointer.offset.add(static_cast<int64_t>(count * stride));
  } else {
    pointer.offset.add_scaled(t.builder(), t.operand(index), stride);
  }
}

[[gnu::noinline]] void step_to_own_variable(Pointer& pointer, uint64_t index) {
  Pointer member = *pointer.root->members[index];
  member.type = pointer.type;
  member.access |= pointer.access;
  pointer = member;
}

void step_into_member(Translator& t, Pointer& pointer, uint64_t index) {
  require(index < pointer.pointee->length, "the struct has no such member");
  if (pointer.form == Form::members) [[unlikely]] {
    return step_to_own_variable(pointer, index);
  }
  if (pointer.at_descriptor) enter_buffer(t, pointer);
  const Member& member = pointer.layout->members()[index];
  pointer.access |= pointer.pointee->members[index].access;
  pointer.pointee = pointer.pointee->members[index].type;
  pointer.layout = member.type;
  if (pointer.form == Form::offset) {
    pointer.offset.add(member.offset);
  } else {
    add_link(t, pointer, DerefKind::struct_).member = static_cast<uint32_t>(index);
  }
}

/// The stride of a ptr_as_array that would follow the chain's last link, if that is an index.
uint32_t stride_of_last_index(const Pointer& pointer) {
  const Link* last = pointer.chain;
  const Link* before = last->previous;
  if (last->kind == DerefKind::ptr_as_array) return before->cast.stride;
  return (before ? before->type : pointer.root->variable->type())->element_stride();
}

/// A kernel may step out of an inner array into what follows it. Passes trust that an array index
/// does not, so such a step must be a ptr_as_array.
bool may_leave_array(const Translator& t, const Link& element, const Def& count) {
  if (!t.is_kernel() || element.kind != DerefKind::array || !element.previous) return false;
  const std::optional<uint64_t> first = element.index->constant();
  const std::optional<uint64_t> steps = count.constant();
  return !first || !steps ||
         ((*first + *steps) & low_bits(count.bits())) >= element.previous->type->length();
}

[[gnu::noinline]] void step_along_chain(Translator& t, Pointer& pointer, Def* count,
                                        uint32_t stride) {
  const Link* last = pointer.chain;
  if (last && last->index && (stride == 0 || stride == stride_of_last_index(pointer)) &&
      !may_leave_array(t, *last, *count)) {
    // Adding to the last index keeps a plain path to the variable, which a cast would hide from
    // passes.
    Link* moved = t.scratch().make<Link>(*last);
    const std::optional<uint64_t> first = last->index->constant();
    const std::optional<uint64_t> steps = count->constant();
    moved->index = first && steps ? t.builder().imm(*first + *steps, count->bits())
                                  : t.builder().iadd(last->index, count);
    moved->is_in_bounds = false;
    pointer.chain = moved;
    return;
  }
  add_cast(t, pointer).stride = stride;
  add_link(t, pointer, DerefKind::ptr_as_array).index = count;
}

/// LLVM merges a walk over an array's rows into the index within the first row, so a kernel's
/// index in a row is such a walk too.
void step_into_element(Translator& t, Pointer& pointer, const Type& array, Def* index) {
  const bool is_row =
      t.is_kernel() && array.is_array() && pointer.chain && pointer.chain->kind == DerefKind::array;
  if (!is_row || index->constant().value_or(UINT64_MAX) < array.length()) [[likely]] {
    add_link(t, pointer, DerefKind::array).index = index;
    return;
  }
  Def* first = t.builder().imm(0, index->bits());
  add_link(t, pointer, DerefKind::array).index = first;
  step_along_chain(t, pointer, index, array.element_stride());
}

/// Null has other bits in a kernel's private and local memory than in global and generic memory. A
/// cast between them keeps the deref chain, so null is put right only when its bits are needed.
Def* with_null_converted(Translator& t, const Pointer& pointer, Def* value) {
  if (!t.is_kernel() || pointer.form != Form::deref) return value;
  const Link* first = pointer.chain;
  while (first->previous) first = first->previous;
  if (is_physical(first->mode) == is_physical(pointer.mode)) return value;
  Builder& b = t.builder();
  const auto null_in = [&](Mode mode) {
    return b.imm(is_physical(mode) ? 0 : UINT64_MAX, value->bits());
  };
  Def* is_null = b.ieq(pointer.base, null_in(first->mode));
  return b.bcsel(is_null, null_in(pointer.mode), value);
}

Def* index_and_offset(Translator& t, const Pointer& pointer) {
  Builder& b = t.builder();
  Def* index = pointer.at_descriptor ? descriptor_index(t, pointer) : pointer.base;
  // With derefs, only a pointer to a whole descriptor comes here, and that has no offset.
  if (t.buffers() == Buffers::derefs) return index;
  return b.vec2({index ? index : b.imm(0), pointer.offset.emit(b)});
}

}  // namespace

const Type* layout_in(Translator& t, Mode mode, const SpirvType* pointee) {
  return pointee ? nir_type(t, *pointee, layout_of(t, mode)) : Type::simple(TypeKind::void_);
}

void point_into(Translator& t, SpirvType& type, spv::StorageClass storage,
                const SpirvType* pointee) {
  const Mode mode = mode_of(t, storage, pointee);
  type.storage = storage;
  type.element = pointee;
  type.shape = value_shape(t, mode, is_descriptor(mode, pointee));
  type.null_is_zero = is_physical(mode);
}

const SpirvType& corrected_type(Translator& t, const SpirvType& declared, spv::StorageClass storage,
                                const SpirvType* pointee) {
  SpirvType& type = *t.scratch().make<SpirvType>(declared);
  type.innermost = &type;
  std::ranges::fill(type.nir, nullptr);
  point_into(t, type, storage, pointee);
  return type;
}

const Pointer& pointer_of(Translator& t, const Value& value) {
  require(value.type->kind == SpirvType::Kind::pointer, "the operand must be a pointer");
  const auto* pointer = value.as<Pointer>();
  return pointer ? *pointer : decode_pointer(t, *value.type, encode(t, value));
}

Pointer& pointer_to(Translator& t, const SpirvType* pointer_type, const SpirvType* pointee,
                    Variable* variable) {
  Pointer& pointer = *new (t.scratch().allocate(sizeof(Pointer))) Pointer;
  pointer.tag = Pointer::kTag;
  pointer.type = pointer_type;
  pointer.mode = variable->mode();
  pointer.access = variable->data().access;
  pointer.pointee = pointee;
  pointer.layout = variable->type();
  pointer.root = t.scratch().make<Root>(variable, pointer.mode == Mode::constant && !t.is_kernel());
  pointer.at_descriptor = has(pointer.mode, kBufferModes) || is_descriptor(pointer.mode, pointee);
  if (pointer.mode == Mode::push_const && t.buffers() == Buffers::offsets) {
    pointer.form = Form::offset;
  }
  return pointer;
}

Pointer& cast_pointer(Translator& t, Mode mode, const SpirvType& pointee, Def* value) {
  Pointer& pointer = *t.make<Pointer>(pointee);
  pointer.mode = mode;
  pointer.pointee = &pointee;
  pointer.layout = layout_in(t, mode, &pointee);
  start_chain(t, pointer, value);
  return pointer;
}

void step_into(Translator& t, Pointer& pointer, const Value& index) {
  const SpirvType* whole = pointer.pointee;
  require(whole != nullptr, "an untyped pointer needs an untyped access chain");
  if (whole->kind == SpirvType::Kind::structure) {
    const auto* known = index.as<ConstantLeaf>();
    require(known && known->bits, "the index of a struct's member must be a constant");
    return step_into_member(t, pointer, known->bits[0]);
  }
  require(whole->is_aggregate() || whole->is_vector() || whole->kind == SpirvType::Kind::cmat,
          "the access chain has more indices than its type has levels");
  const bool picks_descriptor = pointer.at_descriptor && is_descriptor(pointer.mode, whole);
  if (pointer.at_descriptor && !picks_descriptor) enter_buffer(t, pointer);

  const Type* outer = pointer.layout;
  pointer.pointee = whole->element;
  pointer.layout = outer->element();
  require(pointer.layout != nullptr, "the access chain leads into an opaque object");
  if (picks_descriptor) {
    pick_descriptor(t, pointer, t.operand(index), *whole->element);
  } else if (pointer.form == Form::offset) {
    add_to_offset(t, pointer, index, outer->element_stride());
  } else {
    step_into_element(t, pointer, *outer, deref_index(t, pointer, index));
  }
}

void step_into(Translator& t, Pointer& pointer, uint32_t index) {
  const uint64_t bits = index;
  step_into(t, pointer, ConstantLeaf{{{ConstantLeaf::kTag}, &kUint32Type}, &bits});
}

uint32_t stride_of(Translator& t, const Pointer& pointer, uint32_t declared_stride) {
  const Layout layout = layout_of(t, pointer.mode);
  if (layout == Layout::opencl) {
    SizeAndAlignment extent;
    t.shader().types().with_layout(pointer.layout, LayoutRule::opencl, &extent);
    if (extent.size > INT32_MAX) fail(ErrorKind::limit, "a type takes 2 GiB or more");
    return static_cast<uint32_t>(extent.size);
  }
  if (layout != Layout::declared) return 0;
  if (declared_stride) return declared_stride;
  const Type& type = *pointer.layout;
  return type.is_array() ? type.length() * type.stride() : static_cast<uint32_t>(type.size());
}

void step_along(Translator& t, Pointer& pointer, const Value& count, uint32_t stride) {
  require(pointer.pointee != nullptr, "an untyped pointer needs an untyped access chain");
  if (const auto* known = count.as<ConstantLeaf>(); known && known->bits && known->bits[0] == 0)
    return;
  if (pointer.at_descriptor && is_descriptor(pointer.mode, pointer.pointee)) {
    return pick_descriptor(t, pointer, t.operand(count), *pointer.pointee);
  }
  enter_buffer(t, pointer);
  stride = stride_of(t, pointer, stride);
  if (pointer.form == Form::offset) return add_to_offset(t, pointer, count, stride);
  step_along_chain(t, pointer, deref_index(t, pointer, count), stride);
}

void mark_in_bounds(Pointer& pointer, const Link* start) {
  // A step may have replaced the link `start`, so the walk goes by length.
  const unsigned kept = start ? start->chain_length : 0;
  for (const Link* link = pointer.chain; link && link->chain_length > kept; link = link->previous) {
    const_cast<Link*>(link)->is_in_bounds = true;
  }
}

void step_by_bytes(Translator& t, Pointer& pointer, Def* bytes) {
  Builder& b = t.builder();
  enter_buffer(t, pointer);
  pointer.pointee = nullptr;
  pointer.layout = Type::scalar(BaseType::uint8);
  if (pointer.form == Form::offset) return pointer.offset.add_scaled(b, bytes, 1);
  Def* count = b.u2u(bytes, t.shader().pointer_shape(pointer.mode).bits);
  add_cast(t, pointer).stride = 1;
  add_link(t, pointer, DerefKind::ptr_as_array).index = count;
}

void set_pointee(Translator& t, Pointer& pointer, const SpirvType* pointee) {
  if (pointer.pointee == pointee) return;
  const Type* layout = layout_in(t, pointer.mode, pointee);
  require(!pointer.at_descriptor || pointer.mode != Mode::uniform,
          "an acceleration structure can't be seen as another type");
  pointer.pointee = pointee;
  if (layout == pointer.layout) return;
  pointer.layout = layout;
  if (pointer.form != Form::offset && !pointer.at_descriptor) add_cast(t, pointer);
}

void set_mode(Translator& t, Pointer& pointer, Mode mode) {
  require(has_only(pointer.mode, Mode::generic) && has_only(mode, Mode::generic) && t.is_kernel(),
          "only a kernel's private, local and global pointers can be generic");
  pointer.mode = mode;
  add_cast(t, pointer);
}

void set_alignment(Translator& t, Pointer& pointer, uint32_t alignment) {
  require(std::has_single_bit(alignment), "an alignment must be a power of two");
  if (!is_physical(pointer.mode)) {
    // The compiler lays out all other memory. Only a kernel can reach it with less alignment.
    if (!t.is_kernel() || !has(pointer.mode, Mode::generic)) return;
    SizeAndAlignment natural;
    t.shader().types().with_layout(pointer.layout, LayoutRule::scalar, &natural);
    if (!pointer.pointee || alignment >= natural.alignment) return;
  }
  add_cast(t, pointer).align_mul = alignment;
}

Def* descriptor_index(Translator& t, const Pointer& pointer) {
  if (pointer.form != Form::variable) return pointer.base;
  const Root& root = *pointer.root;
  if (root.indexed_in && root.indexed_in->is_open) return root.block_index;
  root.block_index = resource_index(t, pointer, t.builder().imm(0));
  root.indexed_in = t.ids().in_function() && !t.function().is_on_edge ? &t.ids().block() : nullptr;
  return root.block_index;
}

void enter_buffer(Translator& t, Pointer& pointer) {
  if (!pointer.at_descriptor) return;
  require(pointer.mode != Mode::uniform, "an acceleration structure can only be loaded");
  Def* index = descriptor_index(t, pointer);
  pointer.at_descriptor = false;
  if (t.buffers() == Buffers::offsets) {
    pointer.form = Form::offset;
    pointer.base = index;
    return;
  }
  Builder& b = t.builder();
  const Shape shape = t.shader().pointer_shape(pointer.mode);
  const bool is_plain = t.options().opengl &&
                        t.shader().address_format(pointer.mode) == AddressFormat::index_offset32;
  start_chain(t, pointer,
              is_plain ? b.vec2(index, b.imm(0))
                       : b.load_vulkan_descriptor(shape, index,
                                                  {.desc_type = descriptor_type(pointer.mode)}));
}

Deref* emit_any_deref(Translator& t, const Pointer& pointer) {
  if (pointer.at_descriptor) {
    Pointer inside = pointer;
    enter_buffer(t, inside);
    return emit_deref(t, inside);
  }
  if (pointer.form == Form::members) refuse_use_of_split_block();
  if (pointer.form != Form::offset) return emit_chain(t.builder(), pointer, pointer.chain);
  if (pointer.mode == Mode::push_const) unsupported("this use of a pointer to push constants");
  return t.builder().deref_cast(index_and_offset(t, pointer), pointer.mode, pointer.layout);
}

Shape value_shape(Translator& t, Mode mode, bool at_descriptor) {
  if (!travels_as_offset(t, mode, at_descriptor)) return t.shader().pointer_shape(mode);
  return t.buffers() == Buffers::derefs ? resource_index_shape(t, mode) : Shape(2, 32);
}

Def* value_of(Translator& t, const Pointer& pointer) {
  if (travels_as_offset(t, pointer.mode, pointer.at_descriptor)) {
    return index_and_offset(t, pointer);
  }
  return with_null_converted(t, pointer, emit_deref(t, pointer)->def());
}

void point_at(Translator& t, Pointer& pointer, Def* value) {
  if (!travels_as_offset(t, pointer.mode, pointer.at_descriptor)) {
    start_chain(t, pointer, value);
    return;
  }
  pointer.form = Form::offset;
  if (t.buffers() == Buffers::derefs) {
    pointer.base = value;
    return;
  }
  if (pointer.mode != Mode::push_const) pointer.base = t.def(channel(value, 0));
  pointer.offset = ByteOffset(t.def(channel(value, 1)));
}

Def* encode_pointer(Translator& t, const Pointer& pointer) {
  const SpirvType& type = *pointer.type;
  const Mode mode = mode_of(t, type.storage, type.element);
  if (has(mode, kBufferModes) && mode != pointer.mode) {
    unsupported("a variable pointer into a BufferBlock");
  }
  if (!travels_as_offset(t, mode, is_descriptor(mode, type.element))) {
    Def* value = with_null_converted(t, pointer, emit_deref(t, pointer)->def());
    require(value->shape() == type.shape, "the pointer does not suit its type");
    return value;
  }
  if (pointer.form != Form::offset && !pointer.at_descriptor) {
    unsupported("a pointer to a block that is not a descriptor's, as a value");
  }
  return index_and_offset(t, pointer);
}

Pointer& pointer_into_memory(Translator& t, const SpirvType& type, Def* value) {
  Pointer& pointer = new_pointer(t, type);
  point_at(t, pointer, value);
  return pointer;
}

Pointer& decode_pointer(Translator& t, const SpirvType& type, Def* value) {
  Pointer& pointer = new_pointer(t, type);
  pointer.at_descriptor = is_descriptor(pointer.mode, type.element);
  restore_merged_traits(t, type, pointer);
  point_at(t, pointer, value);
  return pointer;
}

}  // namespace nirvana::spirv
