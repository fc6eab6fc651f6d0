// Putting composites together and taking them apart. Only a vector of several values emits code.
#include "spirv/reader/handlers.h"
#include "spirv/reader/instructions/cmat.h"
#include "spirv/reader/values/pointer.h"
#include "spirv/reader/values/values.h"

namespace nirvana::spirv {
namespace {

/// A vector in the making, from components of other values. Constants give a constant, and the
/// components of one SSA value give a swizzle of it. Only several SSA values need a `vec`.
class VectorParts {
 public:
  /// `are_constant` tells whether all sources will be constants.
  VectorParts(Translator& t, const SpirvType& type, bool are_constant)
      : t_(t),
        type_(type),
        bits_(are_constant ? t.scratch().uninitialized<uint64_t>(type.length) : nullptr) {}

  /// Refuses a value whose components are not of the vector's kind and width.
  const Value& checked(const Value& source) const {
    require(source.type->number == type_.number && source.type->shape.bits == type_.shape.bits,
            "each component must have the result's component type");
    return source;
  }

  /// The source must be checked.
  void add(const Value& source, unsigned component) {
    require(count_ < type_.length, "there are more components than the result has");
    if (bits_) {
      const uint64_t* known = source.as<ConstantLeaf>()->bits;
      bits_[count_++] = known ? known[component] : 0;
      return;
    }
    const Operand& whole = t_.operand(source);
    defs_[count_] = whole.def();
    has_one_def_ &= whole.def() == defs_[0];
    picks_ |= uint64_t{whole.swizzle()[component]} << (4 * count_++);
  }

  const Value& finish() const {
    require(count_ == type_.length, "there are fewer components than the result has");
    if (bits_) return *t_.make<ConstantLeaf>(type_, bits_);
    const Swizzle picks = Swizzle::of_key(picks_, count_);
    if (has_one_def_) return *t_.make<Leaf>(type_, Operand(defs_[0], picks, count_));
    return *t_.make<Leaf>(type_, t_.builder().vec({defs_, count_}, picks));
  }

 private:
  Translator& t_;
  const SpirvType& type_;
  uint64_t* bits_;
  Def* defs_[kMaxComponents];
  /// For each component, the one of its SSA value, as Swizzle::key() packs them.
  uint64_t picks_ = 0;
  unsigned count_ = 0;
  bool has_one_def_ = true;
};

bool is_constant(const Value& value) { return value.tag == ConstantLeaf::kTag; }

void require_element(const SpirvType& type, uint32_t index) {
  require(type.is_aggregate() || type.is_vector(),
          "there are more indices than the type has levels");
  require(index < type.length, "an index is out of range");
}

const Value& with_part(Translator& t, const Value& whole, Words indices, Id part) {
  const SpirvType& type = *whole.type;
  if (indices.empty()) return t.value(part, type);
  const uint32_t index = indices[0];
  if (type.kind == SpirvType::Kind::cmat && indices.size() == 1) {
    return cmat_with_element(t, whole, index, part);
  }
  require_element(type, index);
  const Value& changed = with_part(t, element_of(t, whole, index), indices.subspan(1), part);
  if (type.is_vector()) {
    VectorParts parts(t, type, is_constant(changed) && is_constant(whole));
    for (unsigned i = 0; i < type.length; ++i)
      parts.add(i == index ? changed : whole, i == index ? 0 : i);
    return parts.finish();
  }
  return with_element(t, whole, index, changed);
}

/// The same elements as a value of a matching type. The type matters, since a store through an
/// untyped pointer takes its layout from the value.
const Value& retyped(Translator& t, const Value& value, const SpirvType& type) {
  if (value.type == &type || !type.is_aggregate()) return value;
  if (const auto* composite = value.as<Composite>()) {
    return *t.make<Composite>(type, composite->elements);
  }
  if (const auto* edited = value.as<Edited>())
    return *t.make<Edited>(type, edited->original, edited->root);
  const Filled& filled = *value.as<Filled>();
  return *t.make<Filled>(type, filled.with, filled.element);
}

const SpirvType& vector_result_type(Translator& t, const op::Head& in) {
  const SpirvType& type = t.result_type(in);
  require(type.is_vector(), "the result type must be a vector");
  return type;
}

[[gnu::noinline]] void extract_part(Translator& t, op::CompositeExtract in) {
  const Value* part = &t.value(in.composite);
  for (const uint32_t index : in.indices) {
    if (part->type->kind == SpirvType::Kind::cmat) {
      part = &cmat_element(t, *part, index);
    } else {
      require_element(*part->type, index);
      part = &element_of(t, *part, index);
    }
  }
  const SpirvType& type = t.result_type(in);
  require(part->type == &type || t.matches(*part->type, type),
          "the result type must be that of the part");
  t.define(in, retyped(t, *part, type));
}

[[gnu::noinline]] void construct_aggregate(Translator& t, op::Composite in) {
  on_composite_constant(t, in);
}

}  // namespace

void on_copy(Translator& t, const op::Copy& in) {
  const SpirvType& type = t.result_type(in);
  // A pointer whose storage class was corrected stays so.
  const bool is_pointer =
      type.kind == SpirvType::Kind::pointer && t.value(in.operand).as<Pointer>();
  t.define(in, is_pointer ? t.value(in.operand) : retyped(t, t.value(in.operand, type), type));
}

void on_composite_construct(Translator& t, const op::Composite& in) {
  const SpirvType& type = t.result_type(in);
  if (!type.is_vector()) return construct_aggregate(t, in);
  require(in.constituents.size() <= type.length, "there are more components than the result has");
  const Value* sources[kMaxComponents];
  bool are_constant = true;
  for (size_t i = 0; i < in.constituents.size(); ++i) {
    sources[i] = &t.value(in.constituents[i]);
    are_constant &= is_constant(*sources[i]);
  }
  VectorParts parts(t, type, are_constant);
  for (const Value* source : std::span(sources, in.constituents.size())) {
    const unsigned count = parts.checked(*source).type->shape.components;
    for (unsigned i = 0; i < count; ++i) parts.add(*source, i);
  }
  t.ids().define(in.result, &parts.finish());
}

void on_composite_replicate(Translator& t, const op::Replicate& in) {
  const SpirvType& type = t.result_type(in);
  if (!type.is_vector()) return t.define(in, replicated_value(t, type, in.element));
  t.define(in, type, t.operand(in.element, *type.element).splat(type.length));
}

void on_composite_extract(Translator& t, const op::CompositeExtract& in) {
  // Most take one component of a vector.
  const auto* vector = t.value(in.composite).as<Leaf>();
  if (!vector || in.indices.size() != 1 || in.indices[0] >= vector->type->length ||
      vector->type->element->id != in.result_type) {
    return extract_part(t, in);
  }
  t.ids().define(in.result,
                 t.make<Leaf>(*vector->type->element, vector->operand.channel(in.indices[0])));
}

void on_composite_insert(Translator& t, const op::CompositeInsert& in) {
  t.define(in, with_part(t, t.value(in.composite, t.result_type(in)), in.indices, in.part));
}

void on_vector_shuffle(Translator& t, const op::VectorShuffle& in) {
  constexpr uint32_t kUndefined = UINT32_MAX;
  const Value& first = t.value(in.first);
  const Value& second = t.value(in.second);
  require(first.type->is_vector() && second.type->is_vector(), "the operands must be vectors");
  const uint32_t split = first.type->length;
  VectorParts parts(t, vector_result_type(t, in), is_constant(first) && is_constant(second));
  parts.checked(first);
  parts.checked(second);
  for (uint32_t index : in.components) {
    if (index == kUndefined) index = 0;
    require(index < split + second.type->length, "an index is out of range");
    parts.add(index < split ? first : second, index < split ? index : index - split);
  }
  t.ids().define(in.result, &parts.finish());
}

void on_vector_extract(Translator& t, const op::VectorExtractDynamic& in) {
  const Operand vector = t.any_number(in.vector);
  t.define(in, t.builder().extract(vector, t.operand(in.index, Number::integer, 1)));
}

void on_vector_insert(Translator& t, const op::VectorInsertDynamic& in) {
  const SpirvType& type = vector_result_type(t, in);
  const Operand vector = t.operand(in.vector, type);
  const Operand scalar = t.operand(in.component, *type.element);
  t.define(in, type, t.builder().insert(vector, scalar, t.operand(in.index, Number::integer, 1)));
}

}  // namespace nirvana::spirv
