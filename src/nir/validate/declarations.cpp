// The validator's entry points, and its rules for variables and functions' signatures.

#include <bit>

#include "nir/validate/validator.h"

namespace nirvana {

void Validator::report(const char* rule) const {
  Violation violation = at_;
  violation.rule = rule;
  throw violation;
}

void Validator::check_shader() {
  check_fields(ShaderInfo::fields(), &shader_.info());
  const unsigned pointer_bits = shader_.info().kernel_pointer_bits;
  require(pointer_bits == 0 || pointer_bits == 32 || pointer_bits == 64,
          "a kernel's pointers have 32 or 64 bits");
  for (const SpecConstant& constant : shader_.spec_constants()) {
    require(constant.type != BaseType::void_ &&
                constant.default_bits <= low_bits(bits_of(constant.type)),
            "a specialization constant is a scalar, with no bits beyond its width");
  }
  for (const uint32_t source : shader_.info().workgroup_size_spec) {
    require(source == 0 || (source <= shader_.spec_constants().size() &&
                            shader_.spec_constants()[source - 1].state == SpecState::open),
            "workgroup_size_spec names specialization constants that are open");
  }
  list_declarations();
  for (const Variable& variable : shader_.variables()) check_variable(variable);
  for (const Function& function : shader_.functions()) {
    at_ = {.function = &function};
    for (const Shape param : function.params()) check_shape(param);
    for (const Variable& variable : function.locals()) check_variable(variable);
    if (function.has_body() && !is_well_linked_) check_tree(function);
  }
  for (const Function& function : shader_.functions()) {
    if (!function.has_body()) continue;
    is_well_linked_&& function.body().is_one_block() ? check_single_block(function)
                                                     : check_body(function);
  }
}

void Validator::check_value(const ValueType& type, uint64_t value) const {
  if (type.kind == ValueType::Kind::boolean) require(value <= 1, "a boolean is 0 or 1");
  if (type.kind != ValueType::Kind::enumeration || value == 0) return;
  const EnumInfo& info = *type.enumeration;
  require(info.is_flags() ? value / 2 < info.entries().back().value : !info.text_of(value).empty(),
          "a value lies outside its enumeration");
}

void Validator::check_fields(std::span<const FieldInfo> fields, const void* record) const {
  if (is_well_linked_) return;
  for (const FieldInfo& field : fields) {
    if (field.type.enumeration) check_value(field.type, field.get(record));
  }
}

void Validator::check_shape(Shape shape) const {
  require(is_valid_component_count(shape.components) && is_valid_bit_count(shape.bits),
          "a value has 1, 8, 16, 32 or 64 bits, and 1 to 5, 8 or 16 components");
}

void Validator::list_declarations() {
  variables_ = scratch_.array<const Variable*>(shader_.variable_count());
  functions_ = scratch_.array<const Function*>(shader_.function_count());
  const auto list_variables = [&](ListView<const Variable> list, const Function* owner) {
    for (const Variable& variable : list) {
      at_ = {.function = owner, .variable = &variable};
      require(variable.index() < variables_.size() && !variables_[variable.index()],
              "each variable has an index of its own");
      require(variable.function() == owner, "a variable knows its function");
      variables_[variable.index()] = &variable;
    }
  };
  list_variables(shader_.variables(), nullptr);
  for (const Function& function : shader_.functions()) {
    at_ = {.function = &function};
    require(function.index() < functions_.size() && !functions_[function.index()],
            "each function has an index of its own");
    require(function.has_body() || function.locals().empty(), "only a body has variables");
    functions_[function.index()] = &function;
    list_variables(function.locals(), &function);
  }
  const Function* entry = shader_.entry_point();
  at_ = {.function = entry};
  require(!entry || (functions_[entry->index()] == entry && entry->has_body()),
          "the entry point is a function with a body");
  at_ = {};
}

void Validator::check_variable(const Variable& variable) {
  at_.variable = &variable;
  const auto mode = static_cast<uint32_t>(variable.mode());
  require(std::has_single_bit(mode) && !name_of(variable.mode()).empty(),
          "a variable has one mode");
  require((variable.mode() == Mode::function_temp) == (variable.function() != nullptr),
          "the variables in a function, and no others, are function_temp");
  require(variable.type() != nullptr, "a variable has a type");
  check_fields(VariableData::fields(), &variable.data());
  require(variable.members().empty() ||
              variable.members().size() == variable.type()->without_arrays()->members().size(),
          "a variable has qualifiers for all members of its struct, or for none");
  for (const VariableData& member : variable.members()) {
    check_fields(VariableData::fields(), &member);
  }
  if (variable.initializer()) check_constant(variable.initializer(), variable.type());
  if (variable.pointer_initializer()) {
    require(!variable.initializer(), "a variable has at most one initializer");
    check_is_visible(variable.pointer_initializer());
    require(variable.type()->is_value() &&
                variable.type()->shape() ==
                    shader_.pointer_shape(variable.pointer_initializer()->mode()),
            "a variable that starts with an address has the shape of that pointer");
  }
  for (const Relocation& relocation : variable.relocations()) {
    constexpr Mode kLasting = Mode::global | Mode::constant;
    const unsigned pointer_bytes = shader_.info().kernel_pointer_bits / 8;
    check_is_visible(relocation.target);
    require(pointer_bytes != 0 && has(variable.mode(), kLasting) && variable.initializer() &&
                has(relocation.target->mode(), kLasting),
            "a relocation amends an initializer, among a kernel's global and constant variables");
    require(uint64_t{relocation.offset} + pointer_bytes <= variable.type()->size(),
            "a relocation lies inside its variable");
  }
  at_.variable = nullptr;
}

void Validator::check_constant(const Constant* constant, const Type* type) {
  require(constant != nullptr, "a constant has all its elements");
  if (constant->is_zero()) return;
  if (type->is_aggregate()) {
    require(constant->values().empty() && constant->elements().size() == type->length(),
            "a constant has as many elements as its type");
    if (!checked_constants_.emplace(constant, type).second) return;
    for (uint32_t i = 0; i < type->length(); ++i) {
      check_constant(constant->element(i), type->child(i));
    }
    return;
  }
  const size_t count = type->kind() == TypeKind::cmat ? 1 : type->components();
  require(constant->elements().empty() && constant->values().size() == count,
          "a constant has as many components as its type");
  for (const uint64_t value : constant->values()) {
    require(value <= low_bits(type->bits()), "a constant has no bits beyond its width");
  }
}

void Validator::check_is_visible(const Variable* variable) const {
  require(variable && variable->index() < variables_.size() &&
              variables_[variable->index()] == variable,
          "a variable that is used is declared");
  require(!variable->function() || variable->function() == at_.function,
          "a local variable is used in its own function alone");
}

std::optional<Violation> find_violation(const Shader& shader, Origin origin) {
  try {
    Validator(shader, origin).check_shader();
    return std::nullopt;
  } catch (const Violation& violation) {
    return violation;
  }
}

}  // namespace nirvana
