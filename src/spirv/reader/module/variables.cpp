// OpVariable: from a storage class and decorations to a NIR variable's mode and data.
//
// The storage class gives a first mode, which a decoration can change: a built-in input becomes a
// system value, for one. An interface block has decorations on its members too, and so gets data
// for each member. A global that the entry point may not use is deferred until code names it.
#include "spirv/reader/module/variables.h"

#include <algorithm>

#include "nir/analysis/io_slots.h"
#include "spirv/grammar/settings.h"
#include "spirv/reader/handlers.h"
#include "spirv/reader/module/functions.h"
#include "spirv/reader/values/memory.h"
#include "spirv/reader/values/types.h"
#include "spirv/reader/values/values.h"

namespace nirvana::spirv {
namespace {

[[noreturn, gnu::cold]] void refuse_as_too_large(const Annotation& annotation) {
  fail(ErrorKind::limit, "{} {} is too large", spv::spell(annotation.decoration),
       annotation.operand());
}

/// Applies a decoration through its row in one of the grammar's tables. Returns whether it has one.
bool apply_setting(const Setting<VariableData>* setting, const Annotation& annotation,
                   VariableData& data) {
  if (!setting) return false;
  require(annotation.operands.size() >= setting->operand_count, "a decoration lacks its operand");
  if (!setting->apply(data, annotation.operands.data())) refuse_as_too_large(annotation);
  return true;
}

/// Returns whether the decoration is one that only inputs and outputs have.
bool apply_interface_decoration(const Annotation& annotation, VariableData& data) {
  return apply_setting(interface_setting(annotation.decoration), annotation, data);
}

/// What the decorations of a variable come to.
struct Declaration {
  Mode mode;
  VariableData& data;
  std::span<VariableData> members;
  /// The mode of each member, if any of them is a system value.
  std::span<Mode> member_modes;
};

Mode heap_mode(spv::BuiltIn built_in) {
  const Mode* mode = kHeaps.find(built_in);
  require(mode != nullptr, "a built-in must be an input, an output or a descriptor heap");
  return *mode;
}

bool is_interface(Mode mode) { return has(mode, Mode::shader_in | Mode::shader_out); }

bool is_reflected(Mode mode) {
  return is_interface(mode) || has(mode, Mode::ubo | Mode::ssbo | Mode::uniform | Mode::image);
}

void note_spec_lengths(const SpirvType& type, VariableData& data) {
  data.spec_dimensions = type.spec_dimensions;
  data.length_spec_id = type.length_spec_id;
}

void apply_decorations(Translator& t, Id id, Declaration& declared) {
  using enum spv::Decoration;
  VariableData& data = declared.data;

  for (const Annotation& annotation : t.ids().annotations(id)) {
    switch (annotation.decoration) {
      case AlignmentId: data.alignment = t.constant32(annotation.operand()); break;
      case PerTaskNV:
        require(is_interface(declared.mode), "only an input or an output can be PerTaskNV");
        declared.mode = Mode::task_payload;
        break;
      case BuiltIn: {
        const auto built_in = static_cast<spv::BuiltIn>(annotation.operand());
        // Some compilers leave the decoration on their private copy of a built-in.
        if (has(declared.mode, Mode::shader_temp | Mode::function_temp)) break;
        const bool is_heap = has(declared.mode, Mode::resource_heap | Mode::uniform | Mode::image);
        declared.mode =
            is_heap ? heap_mode(built_in) : apply_built_in(t, built_in, declared.mode, data);
        break;
      }
      default:
        if (!apply_interface_decoration(annotation, data)) {
          apply_setting(variable_setting(annotation.decoration), annotation, data);
          data.access |= access_of(annotation.decoration);
        }
    }
  }
}

/// A member without a location follows the one before it (Vulkan specification, "Location
/// Assignment").
void number_member_locations(Translator& t, const SpirvType& block, Declaration& declared) {
  int64_t next = declared.data.location;
  for (uint32_t i = 0; i < block.length; ++i) {
    VariableData& member = declared.members[i];
    if (member.builtin != BuiltIn::none) continue;
    if (member.location < 0) member.location = static_cast<int32_t>(next);
    if (member.location < 0) continue;
    const Type* type = nir_type(t, block.child(i), Layout::none);
    // Counting visits the members of nested structs.
    if (type->without_arrays()->is_struct()) t.expand(type->without_arrays()->leaf_count());
    next = int64_t{member.location} + slot_count(type);
    if (next > INT32_MAX) fail(ErrorKind::limit, "a block's locations go past {}", INT32_MAX);
  }
}

void note_system_value_member(Translator& t, Declaration& declared, uint32_t count, uint32_t i) {
  if (declared.member_modes.empty()) {
    declared.member_modes = t.scratch().array<Mode>(count);
    std::ranges::fill(declared.member_modes, declared.mode);
  }
  declared.member_modes[i] = Mode::system_value;
}

[[gnu::noinline]] void apply_member_decorations(Translator& t, const SpirvType& block,
                                                Declaration& declared) {
  VariableData inherited = declared.data;
  inherited.location = inherited.offset = -1;
  const std::span<VariableData> members = t.scratch().array<VariableData>(block.length);
  for (uint32_t i = 0; i < block.length; ++i) {
    members[i] = inherited;
    note_spec_lengths(block.child(i), members[i]);
  }

  bool is_per_member = block.is_block;
  for (const Annotation& annotation : t.ids().annotations(block.id)) {
    if (annotation.member >= block.length) continue;
    VariableData& member = members[annotation.member];
    if (annotation.decoration == spv::Decoration::PerTaskNV) {
      declared.mode = Mode::task_payload;
      return;
    }
    if (annotation.decoration == spv::Decoration::BuiltIn) {
      const auto built_in = static_cast<spv::BuiltIn>(annotation.operand());
      if (apply_built_in(t, built_in, declared.mode, member) == Mode::system_value) {
        note_system_value_member(t, declared, block.length, annotation.member);
      }
      is_per_member = true;
    }
    member.medium_precision |= annotation.decoration == spv::Decoration::RelaxedPrecision;
    is_per_member |= apply_interface_decoration(annotation, member);
    // The variable needs these two itself, since they tell whether its outer array is one of
    // vertices.
    declared.data.patch |= member.patch;
    declared.data.per_primitive |= member.per_primitive;
  }
  if (!is_per_member || members.empty()) return;
  declared.members = t.shader().arena().copy(members);
  number_member_locations(t, block, declared);
}

[[gnu::noinline]] const Type* atomic_counter_type(TypeTable& types, const SpirvType& type) {
  if (type.kind == SpirvType::Kind::array) {
    return types.array(atomic_counter_type(types, *type.element), type.length);
  }
  require(type.is_scalar(Number::integer) && type.shape.bits == 32,
          "an atomic counter must have 32 bits");
  return Type::simple(TypeKind::atomic_counter);
}

const Type* variable_type(Translator& t, spv::StorageClass storage, Mode mode,
                          const SpirvType* held) {
  if (!held) {
    require(layout_of(t, mode) == Layout::declared, "an untyped variable here needs a data type");
    return Type::simple(TypeKind::void_);
  }
  require(held->kind != SpirvType::Kind::void_ && held->kind != SpirvType::Kind::function,
          "no variable can have that type");
  if (storage == spv::StorageClass::AtomicCounter)
    return atomic_counter_type(t.shader().types(), *held);
  if (mode != Mode::shared || t.is_kernel()) return nir_type(t, *held, layout_of(t, mode));
  t.shader().info().shared_memory_explicit_layout |= held->is_block;
  return nir_type(t, *held, held->is_block ? Layout::declared : Layout::none);
}

/// Records what a global variable means for the shader as a whole.
void note_global(Translator& t, Variable& variable) {
  if (variable.data().builtin == BuiltIn::primitive_indices)
    t.globals().primitive_indices = &variable;
  if (variable.mode() == Mode::push_const) {
    const auto size =
        static_cast<uint32_t>(std::min<uint64_t>(variable.type()->size(), UINT32_MAX));
    t.globals().push_constant_size = std::max(t.globals().push_constant_size, size);
  }
  if (t.stage() != Stage::fragment || variable.mode() == Mode::shader_out) return;
  const auto shades_samples = [](const VariableData& data) {
    return data.sample || data.builtin == BuiltIn::sample_id || data.builtin == BuiltIn::sample_pos;
  };
  bool& uses = t.shader().info().uses_sample_shading;
  uses |= shades_samples(variable.data());
  for (const VariableData& member : variable.members()) uses |= shades_samples(member);
}

/// System values and inputs are different modes, so each member of a block that has system values
/// is a variable of its own.
[[gnu::noinline]] const Pointer& split_block(Translator& t, const SpirvType& type,
                                             const SpirvType& block, const Type* layout,
                                             const Declaration& declared) {
  if (block.kind != SpirvType::Kind::structure) unsupported("an array of blocks of system values");
  const std::span<const Pointer*> members = t.scratch().array<const Pointer*>(block.length);
  for (uint32_t i = 0; i < block.length; ++i) {
    const Member& member = layout->members()[i];
    Variable& variable =
        *t.shader().add_variable(declared.member_modes[i], member.type, member.name);
    variable.data() = declared.members[i];
    variable.data().access |= block.members[i].access;
    note_global(t, variable);
    members[i] = &pointer_to(t, nullptr, &block.child(i), &variable);
  }
  Pointer& pointer = *t.make<Pointer>(type, Pointer::Form::members);
  pointer.mode = declared.mode;
  pointer.pointee = &block;
  pointer.layout = layout;
  pointer.root = t.scratch().make<Root>(nullptr, false, members);
  return pointer;
}

/// Null if the type can't be in that memory. Compilers leave such variables behind unused.
const Type* variable_type_if_any(Translator& t, spv::StorageClass storage, Mode mode,
                                 const SpirvType* held) {
  try {
    return variable_type(t, storage, mode, held);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::invalid) throw;
    return nullptr;
  }
}

/// Only blocks can share workgroup memory. Without SPV_KHR_untyped_pointers they all do, and with
/// it those that are decorated Aliased.
bool is_overlaid(const Translator& t, const SpirvType* held, const VariableData& data) {
  return held && held->is_block && (data.aliased || !t.preamble().capabilities().untyped_pointers);
}

/// Returns null for a variable that is not used yet, and whose type would be an error if it were.
const Pointer* declare_variable(Translator& t, const op::Variable& in, bool is_used) {
  const SpirvType& type = t.type(in.result_type);
  const spv::StorageClass storage = in.storage;
  require(type.kind == SpirvType::Kind::pointer && type.storage == storage && !type.is_forward,
          "the result type must be a pointer of the same storage class");
  const SpirvType* held = in.data_type ? &t.type(*in.data_type) : type.element;

  const Mode mode = mode_of(t, storage, held);
  require(storage != spv::StorageClass::Generic && storage != spv::StorageClass::Image &&
              storage != spv::StorageClass::PhysicalStorageBuffer,
          "no variable can be in that storage class");
  Function* owner = mode == Mode::function_temp ? &t.builder().function() : nullptr;
  Variable& variable = *t.shader().add_variable(mode, nullptr, linked_name(t, in.result), owner);
  Declaration declared{mode, variable.data()};
  apply_decorations(t, in.result, declared);
  const SpirvType* innermost = held ? held->innermost : nullptr;
  if (innermost && innermost->kind == SpirvType::Kind::structure && is_interface(declared.mode)) {
    apply_member_decorations(t, *innermost, declared);
  } else if (innermost) {
    declared.data.image_format = innermost->format;
    declared.data.access |= innermost->access;
    const bool has_sampler = innermost->kind == SpirvType::Kind::sampled_image;
    declared.data.shadow = (has_sampler ? innermost->element : innermost)->is_depth;
  }
  if (held && held->spec_dimensions && is_reflected(declared.mode)) {
    note_spec_lengths(*held, declared.data);
  }
  // With SPV_EXT_descriptor_heap, any descriptor may differ between invocations without NonUniform.
  constexpr Mode kDescribed = Mode::ubo | Mode::ssbo | Mode::image | Mode::uniform |
                              Mode::resource_heap | Mode::sampler_heap;
  if (t.preamble().capabilities().descriptor_heaps && has(declared.mode, kDescribed)) {
    declared.data.access |= Access::non_uniform;
  }

  const Type* layout = is_used ? variable_type(t, storage, declared.mode, held)
                               : variable_type_if_any(t, storage, declared.mode, held);
  const bool is_split = !declared.member_modes.empty() && !declared.members.empty();
  if (!layout || is_split) {
    t.shader().remove_variable(variable);
    return layout ? &split_block(t, type, *held, layout, declared) : nullptr;
  }
  if (declared.mode == Mode::shared) declared.data.aliased = is_overlaid(t, held, declared.data);
  if (declared.mode != mode) t.shader().move_variable(variable, declared.mode);
  variable.set_type(layout);
  variable.set_members(declared.members);
  if (!owner) note_global(t, variable);

  const Pointer& pointer = pointer_to(t, &type, held, &variable);
  if (in.initializer) {
    require(held && held->has_values, "that variable can't have an initializer");
    initialize(t, pointer, *in.initializer);
  }
  return &pointer;
}

/// Whether a global should wait for its first use: the entry point's interface leaves it out, and
/// either ought to have it or may have left it to another entry point.
bool is_unlisted(Translator& t, Id id, spv::StorageClass storage) {
  constexpr uint32_t kVersionThatListsAll = 0x10400;
  // An application may reflect on the writer's output, and expect each binding there.
  if (t.options().keep_interface && find(t.ids().annotations(id), spv::Decoration::Binding)) {
    return false;
  }
  const bool must_be_listed = storage == spv::StorageClass::Input ||
                              storage == spv::StorageClass::Output ||
                              t.preamble().version() >= kVersionThatListsAll;
  return t.preamble().entry() &&
         (must_be_listed || t.preamble().entry_points().size() > 1 ||
          !t.options().keep_unused_globals) &&
         !t.ids().is_listed(id);
}

void refuse_mistakes(Translator& t, const op::Variable& in) {
  const SpirvType* held = in.data_type ? &t.type(*in.data_type) : t.type(in.result_type).element;
  require(!held || held->kind != SpirvType::Kind::void_, "no variable can have that type");
  const bool is_own =
      in.storage == spv::StorageClass::Private || in.storage == spv::StorageClass::Function;
  require(!is_own || !find(t.ids().annotations(in.result), spv::Decoration::BuiltIn),
          "a built-in must be an input, an output or a descriptor heap");
}

}  // namespace

void on_variable(Translator& t, const op::Variable& in) {
  const spv::StorageClass storage = in.storage;
  require((storage == spv::StorageClass::Function) == t.ids().in_function(),
          "variables in a function, and no others, must have the storage class Function");
  if (t.options().strict) refuse_mistakes(t, in);
  const bool waits = !t.ids().in_function() && is_unlisted(t, in.result, storage);
  if (const Pointer* pointer = waits ? nullptr : declare_variable(t, in, false)) {
    t.ids().define(in.result, pointer);
  } else {
    t.defer(in);
  }
}

const Value& declare_deferred_variable(Translator& t, const op::Variable& in) {
  // Forgotten first, so that an initializer which leads back to it is refused.
  t.ids().forget(in.result);
  const Pointer& pointer = *declare_variable(t, in, true);
  t.ids().define_global(in.result, &pointer);
  return pointer;
}

}  // namespace nirvana::spirv
