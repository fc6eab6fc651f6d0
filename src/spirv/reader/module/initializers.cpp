// The first values of variables. Most are constants in NIR. One that takes code to compute is a
// store if the variable is the invocation's own, and is evaluated if the variable outlives that.
#include <vector>

#include "spirv/reader/module/module.h"
#include "spirv/reader/module/variables.h"
#include "spirv/reader/values/constants.h"
#include "spirv/reader/values/memory.h"
#include "spirv/reader/values/tables.h"
#include "spirv/reader/values/types.h"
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

/// Makes a kernel's variable's constant and its relocations from the evaluated parts of a value.
class RelocatedConstant {
 public:
  RelocatedConstant(Translator& t, Function& workspace, Def* const* parts)
      : t_(t), evaluation_(workspace), next_(parts) {}

  void give_to(Variable& variable) {
    if (variable.type()->size() > INT32_MAX) fail(ErrorKind::limit, "a type takes 2 GiB or more");
    variable.set_initializer(constant_at(*variable.type(), 0));
    variable.set_relocations(t_.shader().arena().copy(std::span(relocations_)));
  }

 private:
  const Constant* constant_at(const Type& type, uint32_t offset) {
    Arena& arena = t_.shader().arena();
    if (type.is_aggregate()) {
      std::vector<const Constant*> elements;
      for (uint32_t i = 0; i < type.length(); ++i) {
        const uint32_t step = type.is_struct() ? type.members()[i].offset : i * type.stride();
        elements.push_back(constant_at(*type.child(i), offset + step));
      }
      return Constant::of_elements(arena, elements);
    }
    Def* part = *next_++;
    const Components bits = evaluation_.of(part);
    Variable* target = evaluation_.base_of(part);
    if (!target) return Constant::of_values(arena, std::span(bits).first(part->components()));
    if (!is_physical(target->mode())) {
      unsupported("an initializer that holds an address in local memory");
    }
    relocations_.push_back({offset, target, sign_extend(bits[0], part->bits())});
    return Constant::zero();
  }

  Translator& t_;
  Evaluation evaluation_;
  Def* const* next_;
  std::vector<Relocation> relocations_;
};

void evaluate_with_relocations(Translator& t, const LateInitializer& late) {
  const SpirvType& type = *late.variable->pointee;
  t.expand(type.part_count);
  const std::span<Def*> parts = t.scratch().array<Def*>(type.part_count);
  Function& workspace = in_new_function(t, {}, [&] {
    Def** next = parts.data();
    flatten(t, t.value(late.value, type), next);
  });
  RelocatedConstant(t, workspace, parts.data()).give_to(*late.variable->root->variable);
  t.shader().remove_function(workspace);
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
    if (has(late.variable->mode, Mode::shader_temp | Mode::shader_out)) {
      store_at_start(t, late);
    } else if (t.is_kernel() && is_physical(late.variable->mode)) {
      evaluate_with_relocations(t, late);
    } else {
      unsupported("an initializer that takes code to compute, in memory that invocations share");
    }
  }
}

}  // namespace nirvana::spirv
