// From derefs to access chains. A chain is written at its first use, in one instruction.
#include "spirv/writer/memory.h"

namespace nirvana::spirv::writer {
namespace {

constexpr spv::StorageClass kPhysical = spv::StorageClass::PhysicalStorageBuffer;

bool is_step(const Deref& deref) {
  const DerefKind kind = deref.deref_kind();
  return kind == DerefKind::array || kind == DerefKind::struct_ ||
         (kind == DerefKind::cast && is_transparent(deref));
}

/// Only a struct's member can have the layout of a matrix, or be a runtime array.
bool needs_wrapper(const Type& type) {
  return type.without_arrays()->is_matrix() || (type.is_array() && type.length() == 0);
}

/// The type of a physical pointer, with an ArrayStride unless `stride` is zero.
Id physical_type(Writer& w, const Type& type, uint32_t stride) {
  if (type.is_vector() && type.stride() != 0) refuse("a pointer to a column of a row-major matrix");
  if (type.kind() == TypeKind::void_) return physical_type(w, *Type::scalar(BaseType::uint32), 0);
  w.features.need(spv::Capability::PhysicalStorageBufferAddresses);
  const Id pointee = w.types.of(type, needs_wrapper(type) ? Layout::wrapped : Layout::declared);
  return w.types.physical_pointer(pointee, stride);
}

/// The step of the ptr_as_array derefs on it, or zero if there are none.
uint32_t stride_of_users(const Deref& deref) {
  for (const Src& use : deref.def()->uses()) {
    const Deref* child = use.user() ? use.user()->as<Deref>() : nullptr;
    if (child && child->deref_kind() == DerefKind::ptr_as_array) return child->stride();
  }
  return 0;
}

/// Whether an address is one integer. If not, it is two halves, which only a bitcast converts.
bool is_one_integer(Writer& w, Shape address) {
  if (address == Shape(1, 64) && w.types.has_int64()) return true;
  if (w.features.version() < kVersion15) {
    w.features.need(spv::Extension::SPV_KHR_physical_storage_buffer);
  }
  return false;
}

Id as_physical_type(Writer& w, const Deref& deref, Id type, uint32_t stride) {
  const Root* root = is_step(deref) ? nullptr : w.values[*deref.def()].root;
  if (root && root->stride == stride && physical_type(w, *deref.type(), stride) == type) {
    return root->id;
  }
  return w.emit(spv::Op::Bitcast, type, pointer_to(w, deref).id);
}

Root start_physical_chain(Writer& w, const Deref& deref) {
  const bool is_cast = deref.deref_kind() == DerefKind::cast;
  const uint32_t stride = is_cast ? stride_of_users(deref) : deref.stride();
  const Id type = physical_type(w, *deref.type(), stride);
  Root root{.stride = stride, .is_wrapped = needs_wrapper(*deref.type())};
  if (const Deref* parent = deref.parent()) {
    if (parent->modes() != Mode::global) refuse("the address of a variable");
    root.id = as_physical_type(w, *parent, type, stride);
    if (is_cast) return root;
    const ConstOperand count = index_of(deref);
    const bool is_halves = count.bits() == 64 && !w.types.has_int64();
    const Id steps = is_halves ? index_id(w, count) : w.values.id(count, Number::sint);
    root.id = w.emit(spv::Op::PtrAccessChain, type, root.id, steps);
    return root;
  }
  const bool is_integer = is_one_integer(w, deref.src(0)->shape());
  root.id =
      w.emit(is_integer ? spv::Op::ConvertUToPtr : spv::Op::Bitcast, type, w.integer(deref.src(0)));
  return root;
}

Id pointee_type(Writer& w, const Deref& deref, const Pointer& root) {
  const Type& type = *deref.type();
  if (type.is_value() || !root.variable) return w.types.of(type, Layout::declared);
  if (root.variable->mode() == Mode::tile_image) return w.types.image(type, {}, true);
  Layout layout = w.variables.layout_in(root.storage);
  if (layout != Layout::none && &type == root.variable->type()->without_arrays()) {
    layout = Variables::block_layout(root.storage, root.variable->mode());
  }
  return w.types.of(type, layout, root.variable->data().image_format);
}

Pointer start_of(Writer& w, const Root& root) {
  if (root.is_result) {
    if (!w.result_variable) refuse("a parameter of the entry point");
    return {w.result_variable, spv::StorageClass::Function, nullptr};
  }
  if (!root.variable) return {root.id, kPhysical, nullptr};
  return {w.variables.id_of(*root.variable, w.locals), w.variables[*root.variable].storage,
          root.variable};
}

}  // namespace

Id index_id(Writer& w, const ConstOperand& index) {
  if (const std::optional<uint64_t> known = index.constant()) {
    const int64_t value = sign_extend(*known, index.bits());
    // Every index is read as signed, but validation refuses a negative one whose type says so.
    if (value == static_cast<int32_t>(value) || !w.types.has_int64()) {
      return w.types.constant(word(value));
    }
  }
  const Id id = w.integer(index);
  if (index.bits() != 64 || w.types.has_int64()) return id;
  return w.emit(spv::Op::CompositeExtract, w.types.uint32(), id, 0);
}

void mark_non_uniform(Writer& w, Id id) {
  // With descriptor heaps, every descriptor may differ between invocations.
  if (w.features.has(spv::Capability::DescriptorHeapEXT)) return;
  w.module.decorate(id, w.features.use(spv::Decoration::NonUniform));
}

void write_physical(Writer& w, const Deref& deref) {
  Value& value = w.values[*deref.def()];
  if (deref.variable()) refuse("a variable in global memory");
  if (!is_step(deref)) value.root = w.output.arena.make<Root>(start_physical_chain(w, deref));
  if (value.wanted == Number::none) return;
  const bool is_integer = is_one_integer(w, value.shape);
  const Id address = w.emit(is_integer ? spv::Op::ConvertPtrToU : spv::Op::Bitcast,
                            {w.type_of(*deref.def(), Number::uint), pointer_to(w, deref).id});
  w.values.define(*deref.def(), {address, Number::uint});
}

Pointer pointer_to(Writer& w, const Root& root, Id pointee) {
  Pointer pointer = start_of(w, root);
  if (!root.element) return pointer;
  pointer.id = w.emit(spv::Op::AccessChain, {w.types.pointer(pointer.storage, pointee), pointer.id,
                                             index_id(w, root.element)});
  return pointer;
}

Pointer pointer_to(Writer& w, const Deref& deref, Access access,
                   std::optional<uint32_t> component) {
  if (const Variable* variable = deref.variable(); variable && !component) {
    return {w.variables.id_of(*variable, w.locals), w.variables[*variable].storage, variable};
  }
  if (has(deref.modes(), kHeapModes)) {
    if (component) refuse("a store to a descriptor heap");
    return {heap_pointer(w, deref, 0), spv::StorageClass::UniformConstant, nullptr};
  }
  const Deref* first = &deref;
  while (is_step(*first)) first = first->parent();
  const Root own{first->variable()};
  const Root* root = own.variable ? &own : w.values[*first->def()].root;
  if (!root) refuse("a pointer into {} memory whose variable is not known", name_of(deref.modes()));
  Pointer pointer = root->descriptor ? buffer_in_heap(w, *root->descriptor, *first->type(), access)
                                     : start_of(w, *root);
  if (first == &deref && !component && !root->element && !root->is_wrapped) return pointer;

  constexpr Mode kDescribed = Mode::ubo | Mode::ssbo | Mode::uniform | Mode::image;
  const bool is_non_uniform = has(access, Access::non_uniform) && has(deref.modes(), kDescribed) &&
                              pointer.variable && pointer.variable->type()->is_array();
  const uint32_t key = is_non_uniform ? Form::non_uniform_pointer : Form::pointer;
  Value& value = w.values[*deref.def()];
  const bool is_shared = !component && !root->descriptor;
  if (const Typed* known = is_shared ? w.values.find_form(value, key) : nullptr) {
    pointer.id = known->id;
    return pointer;
  }

  ArenaVector<Id>& operands = w.indices;
  operands.clear();
  bool is_in_bounds = deref.is_in_bounds();
  if (component) operands.push_back(w.types.constant(*component));
  for (const Deref* step = &deref; step != first; step = step->parent()) {
    if (step->deref_kind() == DerefKind::struct_) {
      operands.push_back(w.types.constant(step->member()));
    } else if (step->array_index()) {
      operands.push_back(index_id(w, index_of(*step)));
      is_in_bounds &= step->is_in_bounds();
    }
  }
  if (root->is_wrapped) operands.push_back(w.types.constant(0));
  if (root->element) operands.push_back(index_id(w, root->element));
  if (operands.empty()) return pointer;
  operands.push_back(pointer.id);
  std::ranges::reverse(operands);

  const Id pointee =
      component ? w.types.of(*deref.type()->element()) : pointee_type(w, deref, pointer);
  pointer.id = w.values.emit_list(
      is_in_bounds && !root->element ? spv::Op::InBoundsAccessChain : spv::Op::AccessChain,
      w.types.pointer(pointer.storage, pointee), {operands.data(), operands.size()});
  if (is_non_uniform) mark_non_uniform(w, pointer.id);
  if (is_shared) w.values.add_form(value, key, {pointer.id, Number::any}, w.values.region());
  return pointer;
}

}  // namespace nirvana::spirv::writer
