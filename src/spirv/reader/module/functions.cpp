// Functions, their parameters and calls. Only those that are needed are translated.
#include "spirv/reader/module/functions.h"

#include "spirv/reader/handlers.h"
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

std::string_view linked_name(Translator& t, Id id) {
  const Annotation* linkage = find(t.ids.annotations(id), spv::Decoration::LinkageAttributes);
  return linkage ? linkage->text() : t.ids.name(id);
}

/// Declares the function in NIR, and puts it in line to be translated.
Function& need(Translator& t, const SpirvFunction& wanted, std::string_view name = {}) {
  if (wanted.nir) return *wanted.nir;
  auto& function = const_cast<SpirvFunction&>(wanted);
  const Instruction head(function.begin);
  const auto [control, type_id] = head.operands<2>();
  const SpirvType& type = *(function.type = &t.type(type_id));
  if (type.kind != SpirvType::Kind::function) IdTable::refuse(type_id, "is not a function type");

  ArenaVector<Shape> shapes(t.scratch);
  if (returns_value(*type.element)) shapes.push_back(t.shader().pointer_shape(Mode::function_temp));
  for (const SpirvType::Member& parameter : type.members) {
    t.expand(parameter.type->part_count);
    append_shapes(*parameter.type, shapes);
  }
  const Annotations annotations = t.ids.annotations(function.id);
  function.nir = t.shader().add_function(name.empty() ? linked_name(t, function.id) : name, shapes);
  function.nir->set_exported(!t.module.entry && is_exported(annotations));
  function.nir->set_control(kFunctionControls.first_in(control));
  if (function.entry) t.needed_functions.push_back(&function);
  return *function.nir;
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
  Def** values = t.scratch.uninitialized<Def*>(shapes.size());
  for (uint32_t i = 0; i < shapes.size(); ++i)
    values[i] = b.load_param(shapes[i], {.param_idx = i});

  Def* const* next = values;
  const SpirvType& type = *function.type;
  if (returns_value(*type.element)) {
    t.function.result = &cast_pointer(t, Mode::function_temp, *type.element, *next++);
  }
  uint32_t count = 0;
  for_each_parameter(t, function, [&](const Instruction& in) {
    require(count < type.length && t.matches(t.result_type(in), type.child(count++)),
            "the parameters must be those of the function's type");
    const Value& value = unflatten(t, t.result_type(in), next);
    t.define(in, is_by_value(t, in) ? copy_of_pointee(t, pointer_of(t, value)) : value);
  });
  require(count == type.length, "the parameters must be those of the function's type");
}

void translate_body(Translator& t, SpirvFunction& function) {
  t.point_errors_at(function.begin);
  t.start_emitting(*function.nir);
  t.function = {&function};
  // The parameters have a scope of their own, around those of all blocks.
  BlockScope& scope = *t.scratch.make<BlockScope>(BlockScope{function.nir, {}, true});
  t.ids.set_block(&scope);
  define_parameters(t, function);
  emit_body(t, function);
  scope.is_open = false;
  t.ids.set_block(nullptr);
}

/// Takes away the functions that nothing left calls. Any that remain are on a cycle.
void refuse_recursion(Translator& t) {
  struct Node {
    uint32_t caller_count;
    std::span<const CallEdge> calls;
  };
  const std::span<Node> nodes = t.scratch.array<Node>(t.shader().function_count());
  for (const CallEdge& call : t.calls) {
    ++nodes[call.callee->index()].caller_count;
    std::span<const CallEdge>& run = nodes[call.caller->index()].calls;
    run = {run.empty() ? &call : run.data(), run.size() + 1};
  }
  ArenaVector<const Node*> uncalled(t.scratch);
  for (const Node& node : nodes) {
    if (node.caller_count == 0) uncalled.push_back(&node);
  }
  for (size_t i = 0; i < uncalled.size(); ++i) {
    for (const CallEdge& call : uncalled[i]->calls) {
      Node& callee = nodes[call.callee->index()];
      if (--callee.caller_count == 0) uncalled.push_back(&callee);
    }
  }
  for (const SpirvFunction* function : t.needed_functions) {
    if (nodes[function->nir->index()].caller_count == 0) continue;
    t.point_errors_at(function->begin);
    IdTable::refuse(function->id, "is reached by recursion, which a shader may not have");
  }
}

}  // namespace

bool is_by_value(Translator& t, const Instruction& parameter) {
  for (const Annotation& annotation : t.ids.annotations(parameter.result())) {
    if (annotation.decoration == spv::Decoration::FuncParamAttr &&
        annotation.operand() == static_cast<uint32_t>(spv::FunctionParameterAttribute::ByVal)) {
      return true;
    }
  }
  return false;
}

void translate_functions(Translator& t, const uint32_t* first) {
  ArenaVector<SpirvFunction*> functions(t.scratch);
  scan_functions(t, first, functions);

  const SpirvFunction* entry = nullptr;
  if (const EntryPointDeclaration* declared = t.module.entry) {
    const Definition* found = t.ids.find(declared->function);
    entry = found ? found->as<SpirvFunction>() : nullptr;
    if (!entry || !entry->entry) {
      IdTable::refuse(declared->function,
                      "is the entry point, but the module ends without its body");
    }
    t.point_errors_at(entry->begin);
    t.shader().set_entry_point(&need(t, *entry, declared->name));
    require(
        !returns_value(*entry->type->element) && (t.module.is_kernel || entry->type->length == 0),
        "an entry point returns nothing, and only a kernel has parameters");
  }
  for (const SpirvFunction* function : functions) {
    if (!entry && is_exported(t.ids.annotations(function->id))) need(t, *function);
  }

  // The list grows as calls are met.
  // NOLINTNEXTLINE(modernize-loop-convert)
  for (size_t i = 0; i < t.needed_functions.size(); ++i) translate_body(t, *t.needed_functions[i]);
  if (!t.calls.empty()) refuse_recursion(t);
  if (entry && entry->type->length != 0) t.shader().set_entry_point(wrap_kernel(t, *entry));
}

const Value* call_function(Translator& t, Function& callee, const SpirvType& result_type,
                           std::span<const Value* const> arguments) {
  const size_t count = callee.params().size();
  Def** sources = t.scratch.uninitialized<Def*>(count);
  Def** next = sources;
  const Pointer* result = nullptr;
  if (returns_value(result_type)) {
    result = &temporary(t, result_type, "return_tmp");
    *next++ = emit_deref(t, *result)->def();
  }
  for (const Value* argument : arguments) flatten(t, *argument, next);
  t.builder().call(&callee, {sources, count});
  return result ? &load(t, *result) : nullptr;
}

const SpirvFunction& callee_operand(Translator& t, Id id) {
  const auto& callee = t.ids.get<SpirvFunction>(id, "is not a function");
  t.calls.push_back({t.function.source->nir, &need(t, callee)});
  return callee;
}

void on_call(Translator& t, const Instruction& in) {
  const SpirvFunction& callee = callee_operand(t, in[0]);
  const SpirvType& type = *callee.type;
  require(in.size() - 1 == type.length, "there must be one argument for each parameter");
  require(t.matches(t.type(in.result_type()), *type.element),
          "the result type must be the function's");
  const std::span<const Value*> arguments = t.scratch.array<const Value*>(type.length);
  for (uint32_t i = 0; i < type.length; ++i) arguments[i] = &t.value(in[i + 1], type.child(i));
  if (const Value* result = call_function(t, *callee.nir, *type.element, arguments)) {
    t.define(in, *result);
  } else {
    t.define_inert(in);
  }
}

void on_return_value(Translator& t, const Instruction& in) {
  const Pointer* result = t.function.result;
  require(result != nullptr, "the function returns no value");
  store(t, *result, t.value(in[0], *result->pointee));
}

}  // namespace nirvana::spirv
