// The instructions that declare constants.
#include "spirv/reader/values/constants.h"

#include <algorithm>
#include <cstring>

#include "spirv/reader/handlers.h"
#include "spirv/reader/values/pointer.h"
#include "spirv/reader/values/spec_constants.h"
#include "spirv/reader/values/types.h"
#include "spirv/reader/values/values.h"

namespace nirvana::spirv {
namespace {

void define_scalar(Translator& t, const op::Head& in, const SpirvType& type, uint64_t bits) {
  if (const Annotation* spec_id = find(t.ids().annotations(in.result), spv::Decoration::SpecId)) {
    return define_spec_constant(t, in,
                                {spec_id->operand(), t.ids().name(in.result), type.base, bits});
  }
  t.ids().define(in.result, &constant_value(t, type, {&bits, 1}));
}

/// An undefined component may be anything, and so zero.
uint64_t component_bits(const Value& scalar) {
  const uint64_t* bits = scalar.as<ConstantLeaf>()->bits;
  return bits ? bits[0] : 0;
}

/// `constituent(i)` gives the id of each element.
template <typename Constituent>
void define_vector(Translator& t, const op::Head& in, const SpirvType& type,
                   Constituent constituent) {
  uint64_t bits[kMaxComponents];
  for (uint32_t i = 0; i < type.length; ++i)
    bits[i] = component_bits(t.value(constituent(i), *type.element));
  const ConstantLeaf& vector = constant_value(t, type, {bits, type.length});
  define_constant(t, in, vector);
  if (t.globals().workgroup_size != &vector) return;
  // Its parts tell which axes can be specialized.
  const Id parts[] = {constituent(0), constituent(1), constituent(2)};
  t.globals().workgroup_size_ids = t.scratch().copy(Words(parts));
  t.globals().workgroup_size = nullptr;
}

bool has_part_that_takes_code(const Translator& t, Words parts) {
  return !t.ids().in_function() &&
         std::ranges::any_of(parts, [&](Id id) { return takes_code(t, id); });
}

}  // namespace

void define_constant(Translator& t, const op::Head& in, const Value& value) {
  if (const Annotation* built_in = find(t.ids().annotations(in.result), spv::Decoration::BuiltIn)) {
    const auto* size = value.as<ConstantLeaf>();
    require(built_in->operand() == static_cast<uint32_t>(spv::BuiltIn::WorkgroupSize) && size &&
                size->bits && size->type->number == Number::integer && size->type->length == 3,
            "the only built-in constant is WorkgroupSize, of three integers");
    t.globals().workgroup_size = size;
  }
  t.ids().define(in.result, &value);
}

void on_bool_constant(Translator& t, const op::Head& in) {
  const SpirvType& type = t.result_type(in);
  require(type.is_scalar(Number::boolean), "the result type must be a boolean");
  define_scalar(t, in, type,
                in.opcode == spv::Op::ConstantTrue || in.opcode == spv::Op::SpecConstantTrue);
}

void on_number_constant(Translator& t, const op::Literal& in) {
  const SpirvType& type = t.result_type(in);
  require(type.number > Number::boolean && !type.is_vector(),
          "the result type must be an integer or a float");
  const uint64_t high = type.shape.bits == 64 ? operand_at(in.words, 1) : 0;
  define_scalar(t, in, type, (high << 32 | operand_at(in.words, 0)) & low_bits(type.shape.bits));
}

void on_composite_constant(Translator& t, const op::Composite& in) {
  const SpirvType& type = t.result_type(in);
  if (has_part_that_takes_code(t, in.constituents)) return defer_constant(t, in, in.constituents);
  if (type.kind == SpirvType::Kind::cmat)
    return on_replicated_constant(t, {in, operand_at(in.constituents, 0)});
  require(type.is_vector() || type.is_aggregate(), "the result type must be a composite");
  require(in.constituents.size() == type.length, "there must be one constituent for each element");
  if (type.is_vector())
    return define_vector(t, in, type, [&](uint32_t i) { return in.constituents[i]; });
  t.ids().define(in.result, &composite_of(t, type, [&](uint32_t i) -> const Value& {
                   return t.value(in.constituents[i], type.child(i));
                 }));
}

void on_replicated_constant(Translator& t, const op::Replicate& in) {
  const SpirvType& type = t.result_type(in);
  if (has_part_that_takes_code(t, {&in.element, 1})) return defer_constant(t, in, {&in.element, 1});
  if (type.is_vector())
    return define_vector(t, in, type, [&](uint32_t /*i*/) { return in.element; });
  t.ids().define(in.result, &replicated_value(t, type, in.element));
}

void on_null_constant(Translator& t, const op::Head& in) {
  t.ids().define(in.result, &filled_value(t, t.result_type(in), Filled::With::null));
}

void on_undef(Translator& t, const op::Head& in) {
  // Its type may be one such as a runtime array, which no instruction takes as an operand.
  if (!t.type(in.result_type).has_values) return t.define_inert(in);
  t.ids().define(in.result, &filled_value(t, t.result_type(in), Filled::With::undefined));
}

void on_data_constant(Translator& t, const op::Literal& in) {
  const SpirvType& type = t.result_type(in);
  require(type.kind == SpirvType::Kind::array && type.element->is_scalar(Number::integer),
          "the result type must be an array of integers");
  if (find(t.ids().annotations(in.result), spv::Decoration::SpecId)) {
    unsupported("a SpecId on OpSpecConstantDataKHR");
  }
  const size_t size = bytes_of(type.element->base);
  require_words(in.words.size(), (type.length * size + 3) / 4);
  const std::span<const std::byte> data = std::as_bytes(in.words);
  t.ids().define(in.result, &composite_of(t, type, [&](uint32_t i) -> const Value& {
                   uint64_t bits = 0;
                   std::memcpy(&bits, &data[i * size], size);
                   return constant_value(t, *type.element, {&bits, 1});
                 }));
}

void on_sampler_constant(Translator& t, const op::ConstantSampler& in) {
  const SpirvType& type = t.result_type(in);
  require(type.kind == SpirvType::Kind::sampler, "the result type must be a sampler");
  Variable* variable = t.shader().add_variable(Mode::uniform, nir_type(t, type, Layout::uniform));
  variable->data().inline_sampler = true;
  variable->data().sampler_addressing =
      mapped(kSamplerAddressings, in.addressing, "sampler addressing mode");
  variable->data().sampler_normalized = in.normalized != 0;
  variable->data().sampler_linear = in.linear != 0;
  const Pointer* pointer = &pointer_to(t, &type, &type, variable);
  t.ids().define(in.result, t.make<Handle>(type, nullptr, pointer));
}

void on_descriptor_size(Translator& t, const op::OfType& in) {
  const SpirvType& type = t.result_type(in, Number::integer);
  const DescriptorSizes& sizes = t.options().descriptor_sizes;
  uint64_t size = 0;
  switch (t.type(in.type).kind) {
    case SpirvType::Kind::image: size = sizes.image; break;
    case SpirvType::Kind::sampler: size = sizes.sampler; break;
    case SpirvType::Kind::acceleration_structure:
    case SpirvType::Kind::buffer_descriptor: size = sizes.buffer; break;
    default: invalid("the operand must be the type of a descriptor");
  }
  require(type.shape == Shape(1, 32) || type.shape == Shape(1, 64),
          "the result must have 32 or 64 bits");
  // The writer's output is for any device, so there the size has to stay a symbol.
  if (t.options().keep_interface) {
    t.defer(in);
    return;
  }
  t.ids().define(in.result, &constant_value(t, type, {&size, 1}));
}

void on_size_of(Translator& t, const op::Unary& in) {
  const SpirvType& type = t.result_type(in, Number::integer);
  require(type.shape == Shape(1, 32), "the result must be a 32-bit integer");
  const Definition* known = t.ids().find(in.operand);
  const auto* deferred = known ? known->as<Deferred>() : nullptr;
  const SpirvType* pointee = deferred ? t.type(head_of(deferred->at).result_type).element
                                      : t.value(in.operand).type->element;
  require(t.is_kernel() && pointee && pointee->has_values,
          "the operand must point to a sized type");
  SizeAndAlignment extent;
  t.shader().types().with_layout(nir_type(t, *pointee, Layout::none), LayoutRule::opencl, &extent);
  extent.size &= low_bits(32);
  t.ids().define(in.result, &constant_value(t, type, {&extent.size, 1}));
}

}  // namespace nirvana::spirv
