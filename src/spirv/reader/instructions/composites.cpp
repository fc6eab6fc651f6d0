// Putting composites together and taking them apart. Only a vector of several values emits code.
#include "spirv/reader/handlers.h"
#include "spirv/reader/instructions/cmat.h"
#include "spirv/reader/values/values.h"

namespace nirvana::spirv {
namespace {

/// A vector in the making, from components of other values.
class VectorParts {
 public:
  explicit VectorParts(const SpirvType& type) : type_(type) {}

  void add(const Value& source, unsigned component) {
    require(count_ < type_.length, "there are more components than the result has");
    require(source.type->number == type_.number && source.type->shape.bits == type_.shape.bits,
            "each component must have the result's component type");
    are_constant_ &= source.tag == Definition::Tag::constant;
    parts_[count_++] = {&source, component};
  }

  [[gnu::flatten, gnu::noinline]] const Value& finish(Translator& t) const {
    require(count_ == type_.length, "there are fewer components than the result has");
    return are_constant_ ? as_constant(t) : as_leaf(t);
  }

 private:
  struct Part {
    const Value* source;
    unsigned component;
  };

  const Value& as_constant(Translator& t) const {
    uint64_t* bits = t.scratch().uninitialized<uint64_t>(count_);
    for (unsigned i = 0; i < count_; ++i) {
      const uint64_t* known = parts_[i].source->as<ConstantLeaf>()->bits;
      bits[i] = known ? known[parts_[i].component] : 0;
    }
    return *t.make<ConstantLeaf>(type_, bits);
  }

  const Value& as_leaf(Translator& t) const {
    Operand* channels = t.scratch().uninitialized<Operand>(count_);
    Swizzle picks;
    bool have_one_source = true;
    for (unsigned i = 0; i < count_; ++i) {
      new (channels + i) Operand(t.operand(*parts_[i].source).channel(parts_[i].component));
      picks.set(i, channels[i].swizzle()[0]);
      have_one_source &= channels[i].def() == channels[0].def();
    }
    if (have_one_source) return *t.make<Leaf>(type_, Operand(channels[0].def(), picks, count_));
    return *t.make<Leaf>(type_, t.builder().alu(vec_op(count_), type_.shape, {channels, count_}));
  }

  const SpirvType& type_;
  Part parts_[kMaxComponents];
  unsigned count_ = 0;
  bool are_constant_ = true;
};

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
    VectorParts parts(type);
    for (unsigned i = 0; i < type.length; ++i)
      parts.add(i == index ? changed : whole, i == index ? 0 : i);
    return parts.finish(t);
  }
  return with_element(t, whole, index, changed);
}

/// The same parts under another name. A store through an untyped pointer takes its layout from it.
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
  if (!type.is_vector()) return on_composite_constant(t, in);
  VectorParts parts(type);
  for (const Id id : in.constituents) {
    const Value& part = t.value(id);
    for (unsigned i = 0; i < part.type->shape.components; ++i) parts.add(part, i);
  }
  t.define(in, parts.finish(t));
}

void on_composite_replicate(Translator& t, const op::Replicate& in) {
  const SpirvType& type = t.result_type(in);
  if (!type.is_vector()) return t.define(in, replicated_value(t, type, in.element));
  t.define(in, type, t.operand(in.element, *type.element).splat(type.length));
}

void on_composite_extract(Translator& t, const op::CompositeExtract& in) {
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

void on_composite_insert(Translator& t, const op::CompositeInsert& in) {
  t.define(in, with_part(t, t.value(in.composite, t.result_type(in)), in.indices, in.part));
}

void on_vector_shuffle(Translator& t, const op::VectorShuffle& in) {
  constexpr uint32_t kUndefined = UINT32_MAX;
  const Value& first = t.value(in.first);
  const Value& second = t.value(in.second);
  require(first.type->is_vector() && second.type->is_vector(), "the operands must be vectors");
  const uint32_t split = first.type->length;
  VectorParts parts(vector_result_type(t, in));
  for (uint32_t index : in.components) {
    if (index == kUndefined) index = 0;
    require(index < split + second.type->length, "an index is out of range");
    parts.add(index < split ? first : second, index < split ? index : index - split);
  }
  t.define(in, parts.finish(t));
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
