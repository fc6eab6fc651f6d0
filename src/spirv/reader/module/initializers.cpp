// The first values of variables. Most are constants in NIR. One that takes code to compute is a
// store if the variable is the invocation's own, and is evaluated if the variable outlives that.
#include "spirv/reader/module/module.h"
#include "spirv/reader/module/variables.h"
#include "spirv/reader/values/constants.h"
#include "spirv/reader/values/memory.h"
#include "spirv/reader/values/tables.h"
#include "spirv/reader/values/values.h"

namespace nirvana::spirv {
namespace {

/// The variable that an operand is, if NIR can take its address without code.
Variable* whole_variable(Translator& t, Id id, const SpirvType& type) {
  const auto* deferred = t.ids().get(id).as<Deferred>();
  if (deferred && !deferred->is_variable()) return nullptr;
  const Pointer& address = pointer_of(t, t.value(id, type));
  const bool is_plain = address.form == Pointer::Form::variable && !address.at_descriptor &&
                        !address.root->is_shader_record &&
                        (t.is_kernel() || address.access == Access::none);
  return is_plain ? address.root->variable : nullptr;
}

/// Translates into a function of one block that the module does not have.
template <typename Work>
Function& in_new_function(Translator& t, std::string_view name, Work work) {
  Function& function = *t.shader().add_function(name);
  BlockScope& block =
      *t.scratch().make<BlockScope>(BlockScope{.function = &function, .is_open = true});
  t.start_emitting(function);
  t.function() = {};
  t.ids().set_block(&block);
  work();
  block.is_open = false;
  t.ids().set_block(nullptr);
  return function;
}

void store_at_start(Translator& t, const LateInitializer& late) {
  Function* entry = t.shader().entry_point();
  if (!entry) unsupported("an initializer that only the device can compute, in a library");
  Function& function = in_new_function(t, "__initialize", [&] {
    store(t, *late.variable, t.value(late.value, *late.variable->pointee));
  });
  Builder(Cursor::start_of(entry->body())).call(&function, {});
}

}  // namespace

void initialize(Translator& t, const Pointer& pointer, Id id) {
  Variable& variable = *pointer.root->variable;
  const SpirvType& type = *pointer.pointee;
  if (!takes_code(t, id) && !t.value(id).as<Leaf>()) {
    variable.set_initializer(shared_initializer_of(t, t.value(id, type)));
  } else if (variable.function()) {
    store(t, pointer, t.value(id, type));
  } else if (Variable* target = whole_variable(t, id, type)) {
    variable.set_pointer_initializer(target);
  } else {
    t.globals().late_initializers.push_back({&pointer, id, t.position()});
  }
}

void apply_late_initializers(Translator& t) {
  // The list grows as the initializers name variables that nothing else uses.
  // NOLINTNEXTLINE(modernize-loop-convert)
  for (size_t i = 0; i < t.globals().late_initializers.size(); ++i) {
    const LateInitializer late = t.globals().late_initializers[i];
    t.point_errors_at(late.declaration);
    if (!has(late.variable->mode, Mode::shader_temp | Mode::shader_out)) {
      unsupported("an initializer that holds an address other than that of a whole variable");
    }
    store_at_start(t, late);
  }
}

}  // namespace nirvana::spirv
