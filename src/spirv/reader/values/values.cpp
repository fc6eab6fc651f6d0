#include "spirv/reader/values/values.h"

#include <bit>

#include "spirv/reader/values/merged_pointers.h"
#include "spirv/reader/values/types.h"

namespace nirvana::spirv {
namespace {

constexpr uint64_t kZeroBits[kMaxComponents] = {};

/// Null is no offset that an object can have.
std::array<uint64_t, kMaxComponents> null_bits(const SpirvType& type) {
  std::array<uint64_t, kMaxComponents> bits{};
  if (!type.null_is_zero) bits.fill(low_bits(type.shape.bits));
  return bits;
}

Def* encode_filled(Builder& b, const Filled& value) {
  const Shape shape = value.type->shape;
  if (value.with == Filled::With::undefined) return b.undef(shape);
  return b.constant(std::span(null_bits(*value.type).data(), shape.components), shape.bits);
}

const Handle& decode_merged_handle(Translator& t, const SpirvType& type, Def* def) {
  return decode_handle(t, type, def, [&](const SpirvType& pointee, Def* value, bool /*is_image*/) {
    Pointer& part = cast_pointer(t, mode_of_handle(pointee), pointee, value);
    restore_merged_traits(t, type, part);
    return &part;
  });
}

const Constant* constant_of(Translator& t, const Value& value) {
  Arena& arena = t.shader().arena();
  const SpirvType& type = *value.type;
  t.expand(1);
  if (const auto* leaf = value.as<ConstantLeaf>()) {
    if (!leaf->bits || leaf->bits == kZeroBits) return Constant::zero();
    return Constant::of_values(arena, {leaf->bits, type.shape.components});
  }
  const auto* filled = value.as<Filled>();
  if (filled && filled->with != Filled::With::element && type.null_is_zero) return Constant::zero();
  if (type.is_aggregate()) {
    t.expand(type.length);
    const std::span<const Constant*> elements = t.scratch().array<const Constant*>(type.length);
    for (uint32_t i = 0; i < type.length; ++i)
      elements[i] = constant_of(t, element_of(t, value, i));
    return Constant::of_elements(arena, elements);
  }
  require(filled != nullptr, "an initializer must be a constant");
  if (filled->element) return constant_of(t, *filled->element);
  return Constant::of_values(arena, std::span(null_bits(type).data(), type.shape.components));
}

/// The number of low bits of an index that the root of an Edited's trie does not look at.
unsigned shift_at_root(const SpirvType& type) {
  return (std::bit_width(type.length - 1) - 1) / Edited::kBitsPerLevel * Edited::kBitsPerLevel;
}

/// Null if that element has not been replaced.
const Value* replacement_in(const Edited& whole, uint32_t index) {
  const Edited::Node* node = whole.root;
  for (unsigned shift = shift_at_root(*whole.type); node && shift != 0;
       shift -= Edited::kBitsPerLevel) {
    node = node->slots[(index >> shift) % Edited::kFanOut].node;
  }
  return node ? node->slots[index % Edited::kFanOut].element : nullptr;
}

/// A copy of the trie below `node`, which may be null, with one more replacement.
const Edited::Node* with_replacement(Arena& arena, const Edited::Node* node, unsigned shift,
                                     uint32_t index, const Value& element) {
  auto* copy = arena.make<Edited::Node>();
  if (node) {
    *copy = *node;
  } else if (shift == 0) {
    for (Edited::Node::Slot& slot : copy->slots) slot.element = nullptr;
  }
  Edited::Node::Slot& slot = copy->slots[(index >> shift) % Edited::kFanOut];
  if (shift == 0) {
    slot.element = &element;
  } else {
    slot.node = with_replacement(arena, slot.node, shift - Edited::kBitsPerLevel, index, element);
  }
  return copy;
}

}  // namespace

const Value& filled_value(Translator& t, const SpirvType& type, Filled::With with) {
  if (!type.is_leaf()) return *t.make<Filled>(type, with);
  return *t.make<ConstantLeaf>(type, with == Filled::With::null ? kZeroBits : nullptr);
}

const Value& replicated_value(Translator& t, const SpirvType& type, Id element) {
  if (type.kind == SpirvType::Kind::structure) {
    t.expand(type.length);
    return composite_of(
        t, type, [&](uint32_t i) -> const Value& { return t.value(element, type.child(i)); });
  }
  require(type.is_aggregate() || type.kind == SpirvType::Kind::cmat,
          "the result type must be a composite");
  return *t.make<Filled>(type, Filled::With::element, &t.value(element, *type.element));
}

const ConstantLeaf& constant_value(Translator& t, const SpirvType& type,
                                   std::span<const uint64_t> bits) {
  return *t.make<ConstantLeaf>(type, t.scratch().copy(bits).data());
}

const Value& element_of(Translator& t, const Value& whole, uint32_t index) {
  if (const auto* composite = whole.as<Composite>()) return *composite->elements[index];
  if (const auto* edited = whole.as<Edited>()) {
    const Value* replacement = replacement_in(*edited, index);
    return replacement ? *replacement : element_of(t, *edited->original, index);
  }
  const SpirvType& type = whole.type->child(index);
  if (const auto* leaf = whole.as<Leaf>()) return *t.make<Leaf>(type, leaf->operand.channel(index));
  if (const auto* known = whole.as<ConstantLeaf>()) {
    return *t.make<ConstantLeaf>(type, known->bits ? known->bits + index : nullptr);
  }
  const Filled& filled = *whole.as<Filled>();
  return filled.element ? *filled.element : filled_value(t, type, filled.with);
}

const Value& with_element(Translator& t, const Value& whole, uint32_t index, const Value& element) {
  const SpirvType& type = *whole.type;
  if (type.length <= 2 * Edited::kFanOut) {
    return composite_of(t, type, [&](uint32_t i) -> const Value& {
      return i == index ? element : element_of(t, whole, i);
    });
  }
  const auto* edited = whole.as<Edited>();
  const Edited::Node* root = with_replacement(t.scratch(), edited ? edited->root : nullptr,
                                              shift_at_root(type), index, element);
  return *t.make<Edited>(type, edited ? edited->original : &whole, root);
}

void define_pair(Translator& t, const op::Head& in, const Operand& first, const Operand& second) {
  const SpirvType& type = t.result_type(in);
  require(type.members.size() == 2 && type.kind == SpirvType::Kind::structure,
          "the result type must be a struct of two members");
  t.define(in, composite_of(t, type, [&](uint32_t i) -> const Value& {
             return *t.leaf(type.child(i), i == 0 ? first : second);
           }));
}

Def* encode_handle(Translator& t, const Handle& handle) {
  Def* image = handle.image ? emit_deref(t, *handle.image)->def() : nullptr;
  Def* sampler = handle.sampler ? emit_deref(t, *handle.sampler)->def() : nullptr;
  if (image && sampler) return t.builder().vec2(image, sampler);
  return image ? image : sampler;
}

Def* encode(Translator& t, const Value& value) {
  if (value.type->is_leaf()) return t.def(t.operand(value));
  if (value.type->kind == SpirvType::Kind::cmat) return cmat_deref(t, value)->def();
  if (const auto* pointer = value.as<Pointer>()) {
    note_merged_traits(t, *value.type, *pointer);
    return encode_pointer(t, *pointer);
  }
  if (const auto* handle = value.as<Handle>()) {
    for (const Pointer* part : {handle->image, handle->sampler}) {
      if (part) note_merged_traits(t, *value.type, *part);
    }
    return encode_handle(t, *handle);
  }
  const auto* filled = value.as<Filled>();
  require(filled != nullptr, "only an atomic instruction can use a texel pointer");
  return encode_filled(t.builder(), *filled);
}

const Value& decode(Translator& t, const SpirvType& type, Def* def) {
  if (type.is_leaf()) return *t.make<Leaf>(type, def);
  if (type.kind == SpirvType::Kind::pointer) return decode_pointer(t, type, def);
  if (type.is_handle()) return decode_merged_handle(t, type, def);

  Builder& b = t.builder();
  const CmatValue& copy = new_cmat(t, type);
  Deref* source = b.deref_cast(def, Mode::function_temp, copy.variable->type());
  b.cmat_copy(cmat_deref(t, copy), source);
  return copy;
}

void append_shapes(const SpirvType& type, ArenaVector<Shape>& shapes) {
  if (!type.is_aggregate()) shapes.push_back(type.shape);
  for (uint32_t i = 0; type.is_aggregate() && i < type.length; ++i)
    append_shapes(type.child(i), shapes);
}

void flatten(Translator& t, const Value& value, Def**& next) {
  if (!value.type->is_aggregate()) {
    *next++ = encode(t, value);
    return;
  }
  t.expand(value.type->length);
  for (uint32_t i = 0; i < value.type->length; ++i) flatten(t, element_of(t, value, i), next);
}

const Value& unflatten(Translator& t, const SpirvType& type, Def* const*& next) {
  if (!type.is_aggregate()) return decode(t, type, *next++);
  return composite_of(
      t, type, [&](uint32_t i) -> const Value& { return unflatten(t, type.child(i), next); });
}

const Handle& handle_of(Translator& t, const Value& value, SpirvType::Kind kind) {
  if (value.type->kind != kind) {
    invalid(kind == SpirvType::Kind::image     ? "the operand must be an image"
            : kind == SpirvType::Kind::sampler ? "the operand must be a sampler"
                                               : "the operand must be a sampled image");
  }
  const auto* handle = value.as<Handle>();
  return handle ? *handle : decode_merged_handle(t, *value.type, encode(t, value));
}

const CmatValue& new_cmat(Translator& t, const SpirvType& type) {
  require(type.kind == SpirvType::Kind::cmat, "the type must be a cooperative matrix");
  return *t.make<CmatValue>(type,
                            t.builder().function().add_local(nir_type(t, type, Layout::none)));
}

Deref* cmat_deref(Translator& t, const Value& matrix) {
  Builder& b = t.builder();
  if (const auto* made = matrix.as<CmatValue>()) return b.deref_var(made->variable);
  Deref* deref = b.deref_var(new_cmat(t, *matrix.type).variable);
  if (matrix.as<Filled>()->with != Filled::With::undefined) {
    b.cmat_construct(deref, encode(t, element_of(t, matrix, 0)));
  }
  return deref;
}

const Constant* initializer_of(Translator& t, const Value& value) {
  const auto* filled = value.as<Filled>();
  const auto* leaf = value.as<ConstantLeaf>();
  if ((filled && filled->with == Filled::With::undefined) || (leaf && !leaf->bits)) return nullptr;
  return constant_of(t, value);
}

}  // namespace nirvana::spirv
