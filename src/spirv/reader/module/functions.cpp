// Functions, their parameters and calls. A function is translated only if the shader needs it.
//
// NIR's functions take scalars and vectors, and return nothing. So an aggregate parameter becomes
// one for each leaf, and a result goes through a first parameter that points to a local variable of
// the caller.
#include "spirv/reader/module/functions.h"

#include <algorithm>

#include "spirv/reader/handlers.h"
#include "spirv/reader/module/arguments.h"
#include "spirv/reader/module/function_body.h"
#include "spirv/reader/module/function_scan.h"
#include "spirv/reader/module/module.h"
#include "spirv/reader/values/memory.h"
#include "spirv/reader/values/values.h"

namespace nirvana::spirv {
namespace {

bool returns_value(const SpirvType& result_type) {
  return result_type.kind != SpirvType::Kind::void_;
}

bool is_exported(Annotations annotations) {
  const Annotation* linkage = find(annotations, spv::Decoration::LinkageAttributes);
  if (!linkage) return false;
  const uint32_t kind = linkage->operand(linkage->text().size() / 4 + 1);
  return kind != static_cast<uint32_t>(spv::LinkageType::Import);
}

const SpirvType& type_of(Translator& t, const SpirvFunction& function) {
  if (function.type) return *function.type;
  const Id id = op::decode<op::Function>(function.begin).type;
  const SpirvType& type = t.type(id);
  if (type.kind != SpirvType::Kind::function) IdTable::refuse(id, "is not a function type");
  return type;
}

/// The traits of one parameter, or null if it is plain.
const ArgumentTraits* traits_at(const ArgumentTraits* traits, size_t i) {
  return traits && !traits[i].is_plain() ? &traits[i] : nullptr;
}

/// Declares the function in NIR, and puts it in line to be translated.
void declare_function(Translator& t, SpirvFunction& function, std::string_view name) {
  const uint32_t control = op::decode<op::Function>(function.begin).control;
  const SpirvType& type = *(function.type = &type_of(t, function));
  ArenaVector<Shape> shapes(t.scratch());
  if (returns_value(*type.element)) shapes.push_back(t.shader().pointer_shape(Mode::function_temp));
  for (uint32_t i = 0; i < type.length; ++i) {
    t.expand(type.child(i).part_count);
    if (const ArgumentTraits* traits = traits_at(function.traits, i)) {
      shapes.push_back(shape_of(t, type.child(i), *traits));
    } else {
      append_shapes(type.child(i), shapes);
    }
  }
  const Annotations annotations = t.ids().annotations(function.id);
  function.nir = t.shader().add_function(name.empty() ? linked_name(t, function.id) : name, shapes);
  function.nir->set_exported(!t.preamble().entry() && !function.traits && is_exported(annotations));
  function.nir->set_control(kFunctionControls.first_in(control));
  if (function.entry) t.call_graph().add_function(function);
}

/// The variant of a function for those traits, which is declared if it is new.
const SpirvFunction& need(Translator& t, const SpirvFunction& wanted,
                          const ArgumentTraits* traits = nullptr, std::string_view name = {}) {
  auto* variant = const_cast<SpirvFunction*>(&wanted);
  for (; variant->nir; variant = variant->next_variant) {
    const ArgumentTraits* known = variant->traits;
    if (known && traits ? std::equal(known, known + wanted.type->length, traits)
                        : known == traits) {
      return *variant;
    }
    t.expand(wanted.type->length);
    if (variant->next_variant) continue;
    variant->next_variant = t.scratch().make<SpirvFunction>(
        SpirvFunction{{SpirvFunction::kTag}, wanted.begin, wanted.id, wanted.entry});
  }
  variant->traits = traits;
  declare_function(t, *variant, name);
  return *variant;
}

/// Makes the ids inside a function undefined again, and scans it anew for a later variant.
SpirvFunction& scan_variant(Translator& t, const SpirvFunction& variant) {
  const Definition* first = t.ids().find(variant.id);
  for (const uint32_t* at = variant.begin; opcode_at(at) != spv::Op::FunctionEnd;
       at += length_at(at)) {
    t.expand(1);
    t.ids().forget(t.read_head(at).result);
  }
  SpirvFunction& fresh = scan_function(t, variant.begin);
  t.ids().forget(variant.id);
  t.ids().define(variant.id, first);
  fresh.type = variant.type;
  fresh.nir = variant.nir;
  fresh.traits = variant.traits;
  return fresh;
}

/// A pointer in another storage class than its parameter's is a slip of compilers that count on
/// inlining. The callee can follow it if it has a body.
const Value& argument_operand(Translator& t, Id id, const SpirvType& parameter, bool has_body) {
  const Value& argument = t.value(id);
  const bool may_differ =
      has_body && argument.as<Pointer>() && parameter.kind == argument.type->kind;
  return may_differ ? argument : t.value(id, parameter);
}

/// Null if all the arguments are plain.
const ArgumentTraits* traits_of_call(Translator& t, const SpirvType& function_type,
                                     std::span<const Value* const> arguments) {
  std::span<ArgumentTraits> all;
  for (uint32_t i = 0; i < arguments.size(); ++i) {
    const ArgumentTraits traits = traits_of(t, *arguments[i], function_type.child(i));
    if (traits.is_plain()) continue;
    if (all.empty()) all = t.scratch().array<ArgumentTraits>(arguments.size());
    all[i] = traits;
  }
  return all.data();
}

const SpirvFunction& need_callee(Translator& t, const SpirvFunction& function,
                                 const ArgumentTraits* traits) {
  const SpirvFunction& callee = need(t, function, traits);
  t.call_graph().add_call(*t.function().source->nir, *callee.nir);
  return callee;
}

const Value& copy_of_pointee(Translator& t, const Pointer& original) {
  require(original.pointee && original.pointee->has_values,
          "a ByVal parameter must point to a sized type");
  // Only the callee's own memory can hold the copy, and all other memory is never written.
  if (original.mode != Mode::function_temp) return original;
  Pointer& copy = temporary(t, *original.pointee, "by_value");
  copy.type = original.type;
  store(t, copy, load(t, original));
  return copy;
}

void define_parameters(Translator& t, const SpirvFunction& function) {
  Builder& b = t.builder();
  const std::span<const Shape> shapes = function.nir->params();
  Def** values = t.scratch().uninitialized<Def*>(shapes.size());
  for (uint32_t i = 0; i < shapes.size(); ++i)
    values[i] = b.load_param(shapes[i], {.param_idx = i});

  Def* const* next = values;
  const SpirvType& type = *function.type;
  if (returns_value(*type.element)) {
    t.function().result = &cast_pointer(t, Mode::function_temp, *type.element, *next++);
  }
  uint32_t count = 0;
  for_each_parameter(t, function, [&](const op::Head& in) {
    require(count < type.length && t.matches(t.result_type(in), type.child(count)),
            "the parameters must be those of the function's type");
    const ArgumentTraits* traits = traits_at(function.traits, count);
    const Value& value = traits ? receive_argument(t, type.child(count), *traits, *next++)
                                : unflatten(t, t.result_type(in), next);
    ++count;
    t.define(in, is_by_value(t, in) ? copy_of_pointee(t, pointer_of(t, value)) : value);
  });
  require(count == type.length, "the parameters must be those of the function's type");
}

void translate_body(Translator& t, SpirvFunction& variant) {
  SpirvFunction& function =
      t.ids().find(variant.id) == &variant ? variant : scan_variant(t, variant);
  t.point_errors_at(function.begin);
  t.start_emitting(*function.nir);
  t.function() = {&function};
  // The parameters have a scope of their own, around those of all blocks.
  BlockScope& scope = *t.scratch().make<BlockScope>(BlockScope{function.nir, {}, true});
  t.ids().set_block(&scope);
  define_parameters(t, function);
  emit_body(t, function);
  scope.is_open = false;
  t.ids().set_block(nullptr);
}

/// A shader's call graph may have no cycle (SPIR-V specification, 2.16.1 "Universal Validation
/// Rules"), and nothing could inline a kernel's.
void refuse_recursion(Translator& t) {
  const SpirvFunction* function = t.call_graph().find_recursion(t.shader());
  if (!function) return;
  t.point_errors_at(function->begin);
  IdTable::refuse(function->id, "is reached by recursion, which a shader may not have");
}

}  // namespace

bool is_by_value(Translator& t, const op::Head& parameter) {
  for (const Annotation& annotation : t.ids().annotations(parameter.result)) {
    if (annotation.decoration == spv::Decoration::FuncParamAttr &&
        annotation.operand() == static_cast<uint32_t>(spv::FunctionParameterAttribute::ByVal)) {
      return true;
    }
  }
  return false;
}

void translate_functions(Translator& t, const uint32_t* first) {
  ArenaVector<SpirvFunction*> functions(t.scratch());
  scan_functions(t, first, functions);

  const SpirvFunction* entry = nullptr;
  if (const EntryPointDeclaration* declared = t.preamble().entry()) {
    const Definition* found = t.ids().find(declared->function);
    entry = found ? found->as<SpirvFunction>() : nullptr;
    if (!entry || !entry->entry) {
      IdTable::refuse(declared->function,
                      "is the entry point, but the module ends without its body");
    }
    t.point_errors_at(entry->begin);
    t.shader().set_entry_point(need(t, *entry, nullptr, declared->name).nir);
    require(!returns_value(*entry->type->element) && (t.is_kernel() || entry->type->length == 0),
            "an entry point returns nothing, and only a kernel has parameters");
  }
  for (const SpirvFunction* function : functions) {
    if (!entry && is_exported(t.ids().annotations(function->id))) need(t, *function);
  }

  while (SpirvFunction* next = t.call_graph().next_to_translate()) translate_body(t, *next);
  refuse_recursion(t);
  if (entry && entry->type->length != 0) t.shader().set_entry_point(wrap_kernel(t, *entry));
}

const Value* call_function(Translator& t, Function& callee, const SpirvType& result_type,
                           std::span<const Value* const> arguments, const ArgumentTraits* traits) {
  const size_t count = callee.params().size();
  Def** sources = t.scratch().uninitialized<Def*>(count);
  Def** next = sources;
  const Pointer* result = nullptr;
  if (returns_value(result_type)) {
    result = &temporary(t, result_type, "return_tmp");
    *next++ = emit_deref(t, *result)->def();
  }
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (traits_at(traits, i)) {
      *next++ = pass_argument(t, *arguments[i]);
    } else {
      flatten(t, *arguments[i], next);
    }
  }
  t.builder().call(&callee, {sources, count});
  return result ? &load(t, *result) : nullptr;
}

const SpirvFunction& callee_operand(Translator& t, Id id) {
  return need_callee(t, t.ids().get<SpirvFunction>(id, "is not a function"), nullptr);
}

void on_call(Translator& t, const op::FunctionCall& in) {
  const auto& function = t.ids().get<SpirvFunction>(in.function, "is not a function");
  const SpirvType& type = type_of(t, function);
  require(in.arguments.size() == type.length, "there must be one argument for each parameter");
  require(t.matches(t.type(in.result_type), *type.element),
          "the result type must be the function's");
  const std::span<const Value*> arguments = t.scratch().array<const Value*>(type.length);
  const bool has_body = function.entry != nullptr;
  for (uint32_t i = 0; i < type.length; ++i) {
    arguments[i] = &argument_operand(t, in.arguments[i], type.child(i), has_body);
  }
  const ArgumentTraits* traits = has_body ? traits_of_call(t, type, arguments) : nullptr;
  const SpirvFunction& callee = need_callee(t, function, traits);
  if (const Value* result = call_function(t, *callee.nir, *type.element, arguments, traits)) {
    t.define(in, *result);
  } else {
    t.define_inert(in);
  }
}

void on_return_value(Translator& t, const op::ReturnValue& in) {
  const Pointer* result = t.function().result;
  require(result != nullptr, "the function returns no value");
  store(t, *result, t.value(in.value, *result->pointee));
}

}  // namespace nirvana::spirv
