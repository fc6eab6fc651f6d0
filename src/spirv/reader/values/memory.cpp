#include "spirv/reader/values/memory.h"

#include "spirv/reader/instructions/barriers.h"
#include "spirv/reader/values/tables.h"
#include "spirv/reader/values/types.h"
#include "spirv/reader/values/values.h"

namespace nirvana::spirv {
namespace {

/// A place in memory while one instruction reads or writes it: a deref, or an offset in a block.
class Site {
 public:
  Site(Translator& t, const Pointer& pointer)
      : t_(t),
        type_(pointer.pointee),
        layout_(pointer.layout),
        mode_(pointer.mode),
        access_(pointer.access),
        deref_(pointer.form == Pointer::Form::offset ? nullptr : emit_deref(t, pointer)),
        block_(pointer.base),
        offset_(pointer.offset) {}

  const Value& load() const {
    if (layout_->row_major() && !deref_) return load_rows();
    if (type_->is_aggregate()) {
      return composite_of(t_, *type_, [&](uint32_t i) -> const Value& { return part(i).load(); });
    }
    if (layout_->is_value()) return decode(t_, *type_, load_leaf());
    require(deref_ != nullptr, "a buffer can't hold that type");
    if (type_->kind == SpirvType::Kind::cmat) {
      const CmatValue& matrix = new_cmat(t_, *type_);
      t_.builder().cmat_copy(cmat_deref(t_, matrix), deref_);
      return matrix;
    }
    require(type_->is_handle(), "that type can't be loaded from this memory");
    return handle_at(t_, cast_pointer(t_, mode_, *type_, deref_->def()));
  }

  void store(const Value& value) const {
    if (type_->is_aggregate()) {
      for (uint32_t i = 0; i < type_->length; ++i) part(i).store(element_of(t_, value, i));
    } else if (layout_->is_value()) {
      store_leaf(encode(t_, value));
    } else {
      require(deref_ && type_->kind == SpirvType::Kind::cmat,
              "that type can't be stored in this memory");
      t_.builder().cmat_copy(deref_, cmat_deref(t_, value));
    }
  }

  [[gnu::flatten]] Def* load_leaf() const {
    Builder& b = t_.builder();
    if (deref_) return b.load(deref_, access_);
    return load_laid_out(b, *layout_, offset_,
                         [&](Shape shape, const ByteOffset& at) { return load_at(shape, at); });
  }

  [[gnu::flatten]] void store_leaf(Def* value) const {
    Builder& b = t_.builder();
    if (deref_) return b.store(deref_, value, access_);
    store_laid_out(b, *layout_, offset_, value, low_bits(value->components()),
                   [&](Def* bits, const ByteOffset& at, uint32_t /*all*/) {
                     b.store_ssbo(bits, block_, at.emit(b), indices_at(at));
                   });
  }

  static const Handle& handle_at(Translator& t, const Pointer& pointer) {
    const SpirvType& type = *pointer.pointee;
    return *t.make<Handle>(type, type.kind == SpirvType::Kind::sampler ? nullptr : &pointer,
                           type.kind == SpirvType::Kind::image ? nullptr : &pointer);
  }

 private:
  Site part(uint32_t i) const {
    Site inner = *this;
    inner.type_ = &type_->child(i);
    inner.layout_ = layout_->child(i);
    if (layout_->is_struct()) inner.access_ |= type_->members[i].access;
    if (deref_) {
      inner.deref_ = t_.builder().deref_child(deref_, i);
    } else {
      inner.offset_.add(layout_->is_struct() ? layout_->members()[i].offset
                                             : int64_t{i} * layout_->element_stride());
    }
    return inner;
  }

  Indices indices_at(const ByteOffset& at) const {
    Indices indices = at.alignment(bytes_of(layout_->base()));
    indices.access = access_;
    indices.range = mode_ == Mode::push_const ? t_.globals().push_constant_size : UINT32_MAX;
    return indices;
  }

  Def* load_at(Shape shape, const ByteOffset& at) const {
    Builder& b = t_.builder();
    Def* offset = at.emit(b);
    if (mode_ == Mode::ubo) return b.load_ubo(shape, block_, offset, indices_at(at));
    if (mode_ == Mode::ssbo) return b.load_ssbo(shape, block_, offset, indices_at(at));
    return b.load_push_constant(shape, offset, indices_at(at));
  }

  /// Loads a row-major matrix by rows, and transposes them. A column is spread out in memory, and
  /// would take a load for each component.
  const Value& load_rows() const {
    const unsigned row_count = layout_->components();
    Def* rows[4];
    ByteOffset at = offset_;
    for (unsigned i = 0; i < row_count; ++i, at.add(layout_->stride())) {
      rows[i] = load_at({type_->length, layout_->bits()}, at);
    }
    return composite_of(t_, *type_, [&](uint32_t column) -> const Value& {
      Operand parts[4];
      for (unsigned i = 0; i < row_count; ++i) parts[i] = channel(rows[i], column);
      return *t_.make<Leaf>(*type_->element, t_.builder().vec({parts, row_count}));
    });
  }

  Translator& t_;
  const SpirvType* type_;
  const Type* layout_;
  Mode mode_;
  Access access_;
  Deref* deref_;
  Def* block_;
  ByteOffset offset_;
};

/// An access to one component that is done by loading or storing the whole vector or cooperative
/// matrix.
class ComponentAccess {
 public:
  /// Passes follow whole vectors better than single components. But writing a vector back would
  /// race with other invocations' writes to its other components, so shared memory and buffers are
  /// left out.
  static bool applies_to(const Pointer& pointer, bool is_store) {
    const Link* last = pointer.chain;
    if (!last || last->kind != DerefKind::array || pointer.form == Pointer::Form::offset)
      return false;
    const Type* whole = last->previous ? last->previous->type : pointer.root->variable->type();
    if (!whole->is_vector()) return whole->kind() == TypeKind::cmat;
    if (has_only(pointer.mode, Mode::function_temp | Mode::shader_temp)) return true;
    const bool is_known = !is_store || last->index->constant().has_value();
    return is_known && has(pointer.mode, Mode::shader_in | Mode::shader_out | Mode::system_value);
  }

  ComponentAccess(Translator& t, Pointer pointer)
      : b_(t.builder()), index_(pointer.chain->index), access_(pointer.access) {
    pointer.chain = pointer.chain->previous;
    whole_ = emit_deref(t, pointer);
  }

  Operand load() const {
    if (!whole_->type()->is_vector()) {
      return b_.cmat_extract({1, whole_->type()->bits()}, whole_, b_.u2u(index_, 32));
    }
    Def* vector = b_.load(whole_, access_);
    const std::optional<uint64_t> known = index_->constant();
    if (known && *known < vector->components()) return channel(vector, *known);
    return b_.extract(vector, index_);
  }

  void store(const Operand& value) const {
    const Type& type = *whole_->type();
    if (!type.is_vector()) {
      Def* index = b_.u2u(index_, 32);
      b_.cmat_insert(whole_, b_.value(value), whole_, index);
    } else if (const std::optional<uint64_t> known = index_->constant(); !known) {
      b_.store(whole_, b_.insert(b_.load(whole_, access_), value, index_), access_);
    } else if (*known < type.components()) {
      b_.store_deref(whole_, b_.mov(value.splat(type.components())),
                     {.access = access_, .write_mask = 1U << *known});
    }
  }

 private:
  Builder& b_;
  Deref* whole_;
  Def* index_;
  Access access_;
};

Pointer element_pointer(Translator& t, Pointer pointer, uint32_t index) {
  step_into(t, pointer, index);
  return pointer;
}

bool is_at_descriptor_array(const Pointer& pointer) {
  return pointer.pointee->kind == SpirvType::Kind::array &&
         is_descriptor(pointer.mode, pointer.pointee);
}

const Value& load_each_element(Translator& t, const Pointer& pointer) {
  return composite_of(t, *pointer.pointee, [&](uint32_t i) -> const Value& {
    return load(t, element_pointer(t, pointer, i));
  });
}

const Value& load_at_descriptor(Translator& t, const Pointer& pointer) {
  const SpirvType& type = *pointer.pointee;
  if (is_at_descriptor_array(pointer)) return load_each_element(t, pointer);
  if (pointer.mode == Mode::uniform) {
    return *t.leaf(type, t.builder().load_vulkan_descriptor(
                             type.shape, descriptor_index(t, pointer),
                             {.desc_type = DescriptorType::acceleration_structure}));
  }
  Pointer inside = pointer;
  enter_buffer(t, inside);
  return Site(t, inside).load();
}

/// Most loads and stores are of a scalar or a vector, and are one instruction.
bool is_plain_access(const Pointer& pointer, bool is_store) {
  return pointer.pointee->kind == SpirvType::Kind::number && pointer.layout->is_value() &&
         !pointer.at_descriptor && !ComponentAccess::applies_to(pointer, is_store);
}

[[gnu::noinline]] const Value& load_any(Translator& t, const Pointer& pointer) {
  const SpirvType& type = *pointer.pointee;
  if (type.is_aggregate()) t.expand(type.part_count);
  if (pointer.at_descriptor) return load_at_descriptor(t, pointer);
  if (pointer.form == Pointer::Form::members) return load_each_element(t, pointer);
  if (type.is_handle() && !pointer.layout->is_value() && pointer.form != Pointer::Form::offset) {
    return Site::handle_at(t, *t.scratch().make<Pointer>(pointer));
  }
  if (ComponentAccess::applies_to(pointer, false)) {
    return *t.leaf(type, ComponentAccess(t, pointer).load());
  }
  return Site(t, pointer).load();
}

[[gnu::noinline]] void store_any(Translator& t, const Pointer& pointer, const Value& value) {
  if (Variable* table = table_for_store(t, pointer, value)) {
    Deref* to = emit_deref(t, pointer);
    t.builder().copy_deref(to, t.builder().deref_var(table), {.dst_access = pointer.access});
    return;
  }
  const SpirvType& type = *pointer.pointee;
  if (type.is_aggregate()) t.expand(type.part_count);
  if (pointer.at_descriptor && is_at_descriptor_array(pointer)) {
    for (uint32_t i = 0; i < type.length; ++i) {
      store(t, element_pointer(t, pointer, i), element_of(t, value, i));
    }
  } else if (pointer.at_descriptor) {
    Pointer inside = pointer;
    enter_buffer(t, inside);
    Site(t, inside).store(value);
  } else if (ComponentAccess::applies_to(pointer, true)) {
    ComponentAccess(t, pointer).store(t.operand(value));
  } else {
    Site(t, pointer).store(value);
  }
}

}  // namespace

[[gnu::flatten]] const Value& load(Translator& t, const Pointer& pointer) {
  if (!is_plain_access(pointer, false)) return load_any(t, pointer);
  return *t.make<Leaf>(*pointer.pointee, Site(t, pointer).load_leaf());
}

[[gnu::flatten]] void store(Translator& t, const Pointer& pointer, const Value& value) {
  require_writable(pointer);
  if (!is_plain_access(pointer, true)) return store_any(t, pointer, value);
  Def* bits = t.def(t.operand(value));
  Site(t, pointer).store_leaf(bits);
}

Pointer view_as(Translator& t, const Pointer& pointer, const SpirvType& type) {
  Pointer view = pointer;
  if (!pointer.type->element || !pointer.pointee) {
    set_pointee(t, view, &type);
  } else {
    require(t.matches(*pointer.pointee, type), "the pointer must point to the value's type");
  }
  return view;
}

void require_writable(const Pointer& pointer) {
  constexpr Mode kWritable = Mode::generic | Mode::shader_out | Mode::ssbo | Mode::task_payload |
                             Mode::shader_call_data | Mode::ray_hit_attrib;
  require(has(pointer.mode, kWritable), "the pointer is to memory that can't be written");
}

Pointer& temporary(Translator& t, const SpirvType& type, std::string_view name) {
  const Type* layout = nir_type(t, type, layout_of(t, Mode::function_temp));
  return pointer_to(t, nullptr, &type, t.builder().function().add_local(layout, name));
}

void MemoryOperands::read(Translator& t, OperandReader& operands) {
  using enum spv::MemoryAccess;
  if (operands.at_end()) return;
  const uint32_t mask = operands.next();
  if (const uint32_t unknown = mask & ~(2 * static_cast<uint32_t>(NonPrivatePointer) - 1)) {
    unsupported("memory operand", static_cast<spv::MemoryAccess>(unknown & -unknown));
  }
  access_ = kMemoryAccesses.flags_in(mask);
  if (has_bit(mask, Aligned)) alignment_ = operands.next();
  if (has_bit(mask, MakePointerAvailable)) available_to_ = t.scope(operands.next());
  if (has_bit(mask, MakePointerVisible)) visible_from_ = t.scope(operands.next());
  prefer_coherent_access(t, access_, available_to_, visible_from_);
}

void MemoryOperands::qualify(Translator& t, Pointer& pointer) const {
  pointer.access |= access_;
  if (alignment_) set_alignment(t, pointer, alignment_);
}

void MemoryOperands::before_read(Translator& t, const Pointer& pointer) const {
  make_visible(t, visible_from_, pointer.mode);
}

void MemoryOperands::after_write(Translator& t, const Pointer& pointer) const {
  make_available(t, available_to_, pointer.mode);
}

}  // namespace nirvana::spirv
