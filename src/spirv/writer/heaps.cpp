// Descriptor heaps (SPV_EXT_descriptor_heap). A heap has no type, and each access chain into it
// brings its own. NIR's types do not tell a buffer's descriptor from data, nor an image's format,
// so each chain gets a type that holds just the way to what it reads.
#include "spirv/writer/memory.h"

namespace nirvana::spirv::writer {
namespace {

constexpr spv::StorageClass kHeapStorage = spv::StorageClass::UniformConstant;

/// An array without a stride has that of its descriptors, which the device decides.
Id array_of(Writer& w, const Type& array, Id element, Id descriptor) {
  const Id size = array.stride() == 0 && descriptor
                      ? w.module.intern(spv::Op::ConstantSizeOfEXT, w.types.uint32(), {descriptor})
                      : 0;
  if (array.stride() == 0 && descriptor != element) refuse("this array in a descriptor heap");
  const Id id = w.types.new_array(element, array.length(), array.stride());
  if (size) {
    w.module.decorations.add(spv::Op::DecorateId, id, spv::Decoration::ArrayStrideIdEXT, size);
  }
  return id;
}

/// One chain, from the cast `first` to `last`.
Id write_chain(Writer& w, Id base, const Deref& first, const Deref& last, Id descriptor) {
  ArenaVector<Id>& operands = w.indices;
  operands.clear();
  Id type = descriptor ? descriptor : w.types.of(*Type::scalar(BaseType::uint32));
  const bool is_data = !descriptor && last.type()->is_value();
  if (is_data) type = w.types.of(*last.type());
  for (const Deref* step = &last; step != &first; step = step->parent()) {
    const Type& whole = *step->parent()->type();
    if (whole.is_struct()) {
      const Member& member = whole.members()[step->member()];
      type = w.types.wrap(type, is_data ? member : Member{last.type(), {}, member.offset});
      if (member.type->is_array() && member.type->length() == 0) {
        w.module.decorate(type, spv::Decoration::Block);
      }
      operands.push_back(w.types.constant(0));
      continue;
    }
    if (step->deref_kind() != DerefKind::array) refuse("pointer arithmetic in a descriptor heap");
    type = whole.is_array() ? array_of(w, whole, type, descriptor) : w.types.of(whole);
    operands.push_back(index_id(w, index_of(*step)));
  }
  if (operands.empty()) return base;
  operands.push_back(base);
  operands.push_back(type);
  std::ranges::reverse(operands);
  return w.values.emit_list(spv::Op::UntypedAccessChainKHR, w.types.untyped_pointer(kHeapStorage),
                            {operands.data(), operands.size()});
}

Id chain_to(Writer& w, const Deref& deref, Id descriptor, unsigned depth) {
  constexpr unsigned kMostCasts = 64;
  if (const Variable* heap = deref.variable()) return w.variables.id_of(*heap, w.locals);
  const Deref& first = *deref.root();
  if (!first.parent() || depth == kMostCasts) refuse("a variable pointer into a descriptor heap");
  // A step along an array of descriptors keeps their size, whatever is then read there.
  const Deref& before = *first.parent();
  const bool is_at_descriptor = before.array_index() && before.parent()->type()->is_array() &&
                                before.parent()->type()->stride() == 0;
  if (is_at_descriptor && !descriptor) refuse("data in an array of descriptors");
  if (is_at_descriptor && before.type() != deref.type())
    refuse("a descriptor as one of another type");
  const Id base = chain_to(w, before, is_at_descriptor ? descriptor : 0, depth + 1);
  return write_chain(w, base, first, deref, descriptor);
}

}  // namespace

Id heap_pointer(Writer& w, const Deref& deref, Id descriptor) {
  if (!w.shader.info().keeps_interface) {
    refuse("a descriptor heap whose sizes the translation has assumed, without --for-spirv,");
  }
  w.features.need(spv::Capability::DescriptorHeapEXT);
  return chain_to(w, deref, descriptor, 0);
}

Pointer buffer_in_heap(Writer& w, const Intrinsic& descriptor, const Type& block, Access access) {
  const spv::StorageClass storage = descriptor.desc_type() == DescriptorType::ubo
                                        ? spv::StorageClass::Uniform
                                        : spv::StorageClass::StorageBuffer;
  const Id place = heap_pointer(w, *descriptor.deref(),
                                w.module.intern(spv::Op::TypeBufferEXT, 0, {word(storage)}));
  const Id type = w.types.pointer(storage, w.types.of(block, Layout::block));
  const Id id = w.emit(spv::Op::BufferPointerEXT, type, place);
  if (!w.shader.info().vulkan_memory_model) {
    for_each_access_decoration(
        access & (Access::coherent | Access::volatile_),
        [&](spv::Decoration decoration) { w.module.decorate(id, decoration); });
  }
  return {id, storage, nullptr};
}

}  // namespace nirvana::spirv::writer
