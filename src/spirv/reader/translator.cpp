#include "spirv/reader/translator.h"

#include <algorithm>

#include "spirv/reader/module/instruction_sets.h"
#include "spirv/reader/module/variables.h"
#include "spirv/reader/size_limits.h"
#include "spirv/reader/values/constants.h"
#include "spirv/reader/values/pointer.h"
#include "spirv/reader/values/spec_constants.h"

namespace nirvana::spirv {
namespace {

/// The first chunk of a shader's arena. A small shader should need no other, and may take 40 bytes
/// for each word of its module. A large one takes 15 to 30, and should leave little unused.
size_t expected_shader_bytes(Words module) {
  return std::min(40 * module.size(), (12 << 10) + 14 * module.size());
}

Arena& limited(Arena& arena, const Options& options) {
  arena.set_limit(options.memory_limit);
  return arena;
}

}  // namespace

Translator::Translator(Words module, const Options& options, MergedPointers& merged_pointers)
    : scratch_(first_scratch_, module.size_bytes() * 8),
      words_(module),
      options_(options),
      preamble_(limited(scratch_, options), module),
      ids_(scratch_, module, preamble_.id_bound()),
      merged_pointers_(merged_pointers),
      buffers_(options.buffers),
      shader_(std::make_unique<Shader>(Stage::compute, expected_shader_bytes(module))) {
  limited(shader_->arena(), options);
  shader_->info().keeps_interface = options.keep_interface;
}

void Translator::start_emitting(Function& target) {
  builder_.emplace(target).share_constants(scratch_);
  line_ = nullptr;
}

void Translator::refuse_length(const uint32_t* at) {
  position_ = at;
  invalid(length_at(at) == 0 ? "an instruction has a length of zero"
                             : "the module is cut short inside an instruction");
}

void Translator::refuse_place(const uint32_t* at) {
  position_ = at;
  if (handling_of(opcode_at(at)).place == Place::nowhere) unsupported("instruction", opcode_at(at));
  invalid("the instruction may not stand here");
}

void Translator::follow_line() {
  if (!ids_.in_function()) return;
  const SourceLocation location = read_line(*this, line_);
  builder_->set_source_location(location.line ? shader_->add_source_location(location)
                                              : LocationId::none);
}

Error Translator::locate(const Error& error) {
  if (!position_) return error;
  const ErrorPosition position{.word_offset = static_cast<uint32_t>(position_ - words_.data()),
                               .opcode = static_cast<uint32_t>(opcode_at(position_))};
  std::string message = format("{} ({} at word {}", error.what(), spv::spell(opcode_at(position_)),
                               position.word_offset);
  if (const SourceLocation source = read_line(*this, line_); source.line) {
    message += format(", from {}:{}", source.file, source.line);
  }
  return {error.kind(), message + ")", position};
}

void Translator::refuse_number(Id id, Number wanted) { refuse_number(format("%{}", id), wanted); }

void Translator::refuse_number(std::string_view what, Number wanted) {
  const char* kind = wanted == Number::boolean   ? "booleans"
                     : wanted == Number::integer ? "integers"
                                                 : "floats";
  fail(ErrorKind::invalid, "{} must be a scalar or a vector of {}", what, kind);
}

const Value& Translator::deferred_value(Id id, const Definition& definition) {
  const auto* deferred = definition.as<Deferred>();
  if (!deferred) IdTable::refuse(id, "is not a value");
  if (deferred->is_descriptor_size()) {
    unsupported(
        "a descriptor's size other than as the stride of its array, in a shader that is to "
        "be written as SPIR-V");
  }
  if (deferred->computed_in && deferred->computed_in->is_open) return *deferred->value;
  if (++deferred_depth_ > kMaxDeferredDepth) {
    fail(ErrorKind::limit, "constants that take code to compute are nested more than {} deep",
         kMaxDeferredDepth);
  }
  const Value& made = deferred->is_variable()
                          ? declare_deferred_variable(*this, op::decode<op::Variable>(deferred->at))
                          : compute_deferred_constant(*this, *deferred);
  --deferred_depth_;
  return made;
}

const Operand& Translator::emit_constant(const Value& value) {
  const auto* known = value.as<ConstantLeaf>();
  require(known != nullptr, "an operand must be a scalar or a vector");
  Builder& b = *builder_;
  const Shape shape = value.type->shape;
  known->function = &b.function();
  known->operand = !known->bits ? b.undef(shape)
                   : shape.components == 1
                       ? b.imm(known->bits[0], shape.bits)
                       : b.constant({known->bits, shape.components}, shape.bits);
  return known->operand;
}

[[gnu::flatten]] Def* Translator::emit_swizzle(const Operand& operand) {
  return builder_->alu(Op::mov, operand.shape(), operand);
}

const Operand& Translator::operand(Id id, Number kind, unsigned components) {
  const Operand& found = operand(id, kind);
  if (found.components() != components) IdTable::refuse(id, "has the wrong number of components");
  return found;
}

const Operand& Translator::any_number(Id id) {
  const Value& found = value(id);
  if (found.type->number == Number::none) IdTable::refuse(id, "must be a scalar or a vector");
  return operand(found);
}

Def* Translator::uint32(Id id, unsigned components) {
  return builder_->u2u(operand(id, Number::integer, components), 32);
}

Def* Translator::float32(Id id, unsigned components) {
  return builder_->f2f(operand(id, Number::real, components), 32);
}

uint64_t Translator::constant(Id id) {
  require_final(*this, id, "an operand that must be known");
  const auto* known = value(id).as<ConstantLeaf>();
  if (!known || !known->type->is_scalar(Number::integer)) {
    IdTable::refuse(id, "must be a constant integer");
  }
  return known->bits ? known->bits[0] : 0;
}

uint32_t Translator::constant32(Id id) {
  const uint64_t wide = constant(id);
  if (wide > UINT32_MAX) fail(ErrorKind::limit, "%{} does not fit 32 bits", id);
  return static_cast<uint32_t>(wide);
}

Scope Translator::scope(Id id) { return mapped(kScopes, constant32(id), "scope"); }

const Value& Translator::decorated(Id id, const Value& value) {
  Access access = Access::none;
  uint32_t alignment = 0;
  for (const Annotation& annotation : ids_.annotations(id)) {
    access |= access_of(annotation.decoration);
    if (annotation.decoration == spv::Decoration::Alignment) {
      alignment = annotation.operand();
    } else if (annotation.decoration == spv::Decoration::AlignmentId) {
      alignment = constant32(annotation.operand());
    }
  }
  if (access == Access::none && alignment == 0) return value;

  const auto qualified = [&](const Pointer* pointer) -> Pointer* {
    if (!pointer) return nullptr;
    auto* copy = scratch_.make<Pointer>(*pointer);
    copy->access |= access;
    return copy;
  };
  if (const auto* pointer = value.as<Pointer>()) {
    Pointer& copy = *qualified(pointer);
    if (alignment) set_alignment(*this, copy, alignment);
    return copy;
  }
  if (const auto* handle = value.as<Handle>()) {
    return *make<Handle>(*value.type, qualified(handle->image), qualified(handle->sampler));
  }
  if (const auto* texel = value.as<TexelPointer>()) {
    auto* copy = scratch_.make<TexelPointer>(*texel);
    copy->access |= access;
    return *copy;
  }
  return value;
}

bool Translator::matches(const SpirvType& a, const SpirvType& b) {
  if (&a == &b) return true;
  if (a.kind != b.kind || a.shape != b.shape || a.number != b.number || a.length != b.length) {
    return false;
  }
  switch (a.kind) {
    case SpirvType::Kind::number: return a.number != Number::narrow_real || a.base == b.base;
    case SpirvType::Kind::pointer: return a.storage == b.storage;
    case SpirvType::Kind::image:
      return a.image.dim == b.image.dim && a.image.is_array == b.image.is_array;
    case SpirvType::Kind::cmat: return a.cmat == b.cmat;
    case SpirvType::Kind::sampled_image:
    case SpirvType::Kind::matrix:
    case SpirvType::Kind::array: return matches(*a.element, *b.element);
    case SpirvType::Kind::structure:
      expand(a.length);
      for (uint32_t i = 0; i < a.length; ++i) {
        if (!matches(a.child(i), b.child(i))) return false;
      }
      return true;
    default: return true;
  }
}

void Translator::expand(uint64_t part_count) {
  expansion_ += part_count;
  if (expansion_ > kMaxExpansion) {
    fail(ErrorKind::limit, "aggregates expand to more than {} values", kMaxExpansion);
  }
}

}  // namespace nirvana::spirv
