#include "spirv/writer/variables.h"

#include "spirv/grammar/settings.h"
#include "spirv/writer/refusal.h"

namespace nirvana::spirv::writer {
namespace {

constexpr Mode kStageInterface = Mode::shader_in | Mode::shader_out | Mode::system_value;
constexpr Mode kBoundModes = Mode::ubo | Mode::ssbo | Mode::uniform | Mode::image;
constexpr Mode kBlockModes = Mode::ubo | Mode::ssbo | Mode::push_const | Mode::constant;

uint64_t binding_key(uint32_t set, uint32_t binding) { return uint64_t{set} << 32 | binding; }
uint64_t binding_key_of(const Variable* variable) {
  return binding_key(variable->data().descriptor_set, variable->data().binding);
}

/// How many descriptors the variable reaches.
uint64_t reach_of(const Variable& variable) {
  const Type& type = *variable.type();
  return !type.is_array() ? 0 : type.length() ? type.length() : UINT64_MAX;
}

/// Takes from the record what the reader concludes from the built-in, and no module need say.
VariableData as_declared(VariableData data, const ShaderInfo& info) {
  data.per_view &= info.nv_mesh;
  if (data.builtin == BuiltIn::primitive_indices) data.per_primitive = false;
  return data;
}

/// Most inputs and outputs have no other interface decoration, which spares asking for each.
bool has_at_most_location(VariableData data) {
  constexpr VariableData kPlain;
  data.location = kPlain.location;
  data.builtin = kPlain.builtin;
  data.compact = data.medium_precision = false;
  return data == kPlain;
}

}  // namespace

Variables::Variables(const Shader& shader, Module& module, Types& types, Arena& arena)
    : shader_(shader),
      module_(module),
      types_(types),
      arena_(arena),
      storage_buffers_(
          module.features.version() >= kVersion13 ||
                  module.features.has(spv::Extension::SPV_KHR_storage_buffer_storage_class)
              ? spv::StorageClass::StorageBuffer
              : spv::StorageClass::Uniform),
      declarations_(arena.array<Declaration>(shader.variable_count())),
      bindings_(arena),
      payloads_(arena) {
  for (const Variable& variable : shader.variables()) {
    Declaration& declared = (*this)[variable];
    declared.storage = storage_of(variable.mode());
    declared.access = variable.data().access;
    if (has(variable.mode(), Mode::ubo | Mode::ssbo) ||
        variable.type()->without_arrays()->kind() == TypeKind::acceleration_structure) {
      bindings_.push_back(&variable);
    }
  }
  std::ranges::sort(bindings_, {}, [](const Variable* variable) {
    return std::pair(binding_key_of(variable), variable->index());
  });
  for (const Function& function : shader.functions()) {
    for (const Variable& local : function.locals()) {
      (*this)[local].storage = spv::StorageClass::Function;
    }
  }
}

spv::StorageClass Variables::storage_of(Mode mode) const {
  if (mode == Mode::ssbo) return storage_buffers_;
  if (mode == Mode::task_payload && shader_.info().nv_mesh) {
    return shader_.stage() == Stage::task ? spv::StorageClass::Output : spv::StorageClass::Input;
  }
  if (mode == Mode::shader_call_data && shader_.stage() == Stage::callable) {
    return spv::StorageClass::IncomingCallableDataKHR;
  }
  const std::optional<spv::StorageClass> storage = kStorageClasses.to_spirv(mode);
  if (!storage || mode == Mode::generic) refuse("a generic pointer");
  return *storage;
}

Layout Variables::layout_in(spv::StorageClass storage) const {
  using enum spv::StorageClass;
  const bool has_layout = storage == Uniform || storage == StorageBuffer ||
                          storage == PushConstant || storage == PhysicalStorageBuffer ||
                          storage == ShaderRecordBufferKHR;
  return has_layout ? Layout::declared : Layout::none;
}

Layout Variables::block_layout(spv::StorageClass storage, Mode mode) {
  return mode == Mode::ssbo && storage == spv::StorageClass::Uniform ? Layout::buffer_block
                                                                     : Layout::block;
}

// NIR names a buffer by its binding. So of the variables with one binding and one type, which
// differ at most in their qualifiers and their length, one has to serve for all.
const Variable* Variables::at_binding(const Intrinsic& resource_index, const Type& element) {
  const DescriptorType kind = resource_index.desc_type();
  const Mode mode = kind == DescriptorType::ubo    ? Mode::ubo
                    : kind == DescriptorType::ssbo ? Mode::ssbo
                                                   : Mode::uniform;
  const uint64_t key = binding_key(resource_index.desc_set(), resource_index.binding());
  constexpr Access kPromises = Access::restrict_ | Access::non_writeable | Access::non_readable;
  const Variable* found = nullptr;
  Access access = kPromises;
  for (const Variable* variable : std::ranges::equal_range(bindings_, key, {}, binding_key_of)) {
    if (variable->mode() != mode || variable->type()->without_arrays() != &element) continue;
    const Access own = variable->data().access;
    access = (access & own & kPromises) | ((access | own) & ~kPromises);
    if (!found || reach_of(*variable) > reach_of(*found)) found = variable;
  }
  if (found) (*this)[*found].access = access;
  return found;
}

Id Variables::introduce(const Variable& variable, Section& locals) {
  Declaration& declared = (*this)[variable];
  declared.id = module_.new_id();
  if (declared.storage == spv::StorageClass::Function) {
    declare(variable, locals);
  } else if (variable.function()) {
    payloads_.push_back(&variable);
  }
  return declared.id;
}

/// An array of descriptors, or of the blocks of several vertices, has no stride.
Id Variables::in_arrays(const Type& type, Id innermost) {
  if (!type.is_array()) return innermost;
  return types_.new_array(in_arrays(*type.element(), innermost), type.length());
}

Id Variables::type_of(const Variable& variable) {
  const Type& type = *variable.type();
  const Type& element = *type.without_arrays();
  const Mode mode = variable.mode();
  const spv::StorageClass storage = (*this)[variable].storage;
  if (type.is_value() && !has(mode, kBlockModes | Mode::uniform)) return types_.of(type);
  if (!variable.members().empty()) return in_arrays(type, interface_block(variable));
  if (mode == Mode::tile_image && element.has_image()) {
    return in_arrays(type, types_.image(element, ImageFormat::none, true));
  }
  if (has(mode, kBoundModes) && type.is_array() && type.length() == 0) {
    module_.features.prefer(spv::Capability::RuntimeDescriptorArray);
  }
  const bool is_shared_block = mode == Mode::shared && shader_.info().shared_memory_explicit_layout;
  const bool is_task_block =
      mode == Mode::task_payload && shader_.info().nv_mesh && element.has_layout();
  if (!has(mode, kBlockModes) && !is_shared_block && !is_task_block) {
    if (has(mode, kBoundModes) && (element.is_value() || element.is_aggregate())) {
      refuse("a uniform outside a block");
    }
    return types_.of(type, Layout::none, variable.data().image_format);
  }
  if (!element.is_struct()) refuse("a {} variable that is not a block", name_of(mode));
  return in_arrays(type, types_.of(element, block_layout(storage, mode)));
}

spv::BuiltIn Variables::built_in_of(const VariableData& data, Mode mode) {
  using enum spv::BuiltIn;
  const ShaderInfo& info = shader_.info();
  std::optional<spv::BuiltIn> found;
  if (mode != Mode::shader_out) found = kSystemValues.to_spirv(data.builtin);
  if (!found) found = kVaryings.to_spirv(data.builtin);
  if (!found) refuse("the built-in {}", name_of(data.builtin));

  // The form with a value for each view has the later row.
  if (data.per_view && mode != Mode::system_value) {
    for (const auto& [row, meaning] : kVaryings.rows()) {
      if (meaning == data.builtin) found = row;
    }
  }
  if (data.builtin == BuiltIn::primitive_indices) {
    found = info.nv_mesh                                 ? PrimitiveIndicesNV
            : info.output_primitive == Primitive::points ? PrimitivePointIndicesEXT
            : info.output_primitive == Primitive::lines  ? PrimitiveLineIndicesEXT
                                                         : PrimitiveTriangleIndicesEXT;
  }
  // A block may declare a built-in that the code does not use, without its capability.
  module_.features.declared(*found);
  return *found;
}

Id Variables::interface_block(const Variable& variable) {
  using enum spv::Decoration;
  const Type& block = *variable.type()->without_arrays();
  const VariableData& whole = variable.data();
  const Id id = types_.new_struct(block, Layout::none);
  if (block.struct_info().block) module_.decorate(id, Block);
  for (uint32_t i = 0; i < block.length(); ++i) {
    VariableData data = as_declared(variable.members()[i], shader_.info());
    if (data.builtin != BuiltIn::none) {
      module_.decorate_member(id, i, BuiltIn, built_in_of(variable.members()[i], variable.mode()));
    }
    if (data.medium_precision) module_.decorate_member(id, i, RelaxedPrecision);
    // Either the variable has a location or its members do (Vulkan, "Location Assignment").
    if (whole.location >= 0) data.location = -1;
    if (data.location < 0 && has_at_most_location(data)) continue;
    for_each_setting(interface_settings(), data, [&](spv::Decoration decoration, Words operands) {
      uint32_t inherited[Setting<VariableData>::kMostOperands];
      const bool repeats = interface_setting(decoration)->extract(whole, inherited) &&
                           std::ranges::equal(operands, Words(inherited, operands.size()));
      if (repeats && decoration != Patch && decoration != PerPrimitiveEXT) return;
      module_.features.declared(decoration);
      module_.decorations.add_list(spv::Op::MemberDecorate, {id, i, word(decoration)}, operands);
    });
  }
  return id;
}

void Variables::decorate_interface(const Variable& variable, Id id) {
  const VariableData data = as_declared(variable.data(), shader_.info());
  if (data.builtin != BuiltIn::none) {
    module_.decorate(id, spv::Decoration::BuiltIn, built_in_of(variable.data(), variable.mode()));
  }
  if (has_at_most_location(data)) {
    if (data.location >= 0) module_.decorate(id, spv::Decoration::Location, data.location);
    return;
  }
  for_each_setting(interface_settings(), data, [&](spv::Decoration decoration, Words operands) {
    module_.features.declared(decoration);
    module_.decorations.add_list(spv::Op::Decorate, {id, word(decoration)}, operands);
  });
}

void Variables::decorate_resource(const Variable& variable, Id id) {
  using enum spv::Decoration;
  const VariableData& data = variable.data();
  module_.decorate(id, DescriptorSet, data.descriptor_set);
  module_.decorate(id, Binding, data.binding);
  if (data.input_attachment_index >= 0) {
    module_.decorate(id, InputAttachmentIndex, data.input_attachment_index);
  }
}

void Variables::declare(const Variable& variable, Section& section) {
  const Declaration& declared = (*this)[variable];
  const VariableData& data = variable.data();
  const Mode mode = variable.mode();
  const Id id = declared.id;
  if (variable.pointer_initializer()) refuse("a variable that starts as a pointer");
  if (mode == Mode::global) refuse("a variable in global memory");
  if (const std::optional<spv::BuiltIn> heap = kHeaps.to_spirv(mode)) {
    section.add(spv::Op::UntypedVariableKHR, types_.untyped_pointer(declared.storage), id,
                declared.storage);
    module_.name(id, variable.name());
    return module_.decorate(id, spv::Decoration::BuiltIn, *heap);
  }
  const Id pointee = type_of(variable);
  const Id type = types_.pointer(module_.features.declared(declared.storage), pointee);
  if (const Constant* first = variable.initializer()) {
    if (mode == Mode::shared && !first->is_zero()) refuse("shared memory that starts as not zero");
    const Id value = first->is_zero() ? module_.intern(spv::Op::ConstantNull, pointee)
                                      : types_.constant(*variable.type(), *first);
    section.add(spv::Op::Variable, type, id, declared.storage, value);
  } else {
    section.add(spv::Op::Variable, type, id, declared.storage);
  }
  module_.name(id, variable.name());
  if (data.medium_precision) module_.decorate(id, spv::Decoration::RelaxedPrecision);
  if (declared.storage == spv::StorageClass::Function) return;

  if (has(mode, kStageInterface)) {
    decorate_interface(variable, id);
  } else if (has(mode, kBoundModes)) {
    decorate_resource(variable, id);
  } else if (data.location >= 0 && declared.storage != spv::StorageClass::Private) {
    module_.decorate(id, spv::Decoration::Location, data.location);
  }
  if (mode == Mode::task_payload && shader_.info().nv_mesh) {
    module_.decorate(id, spv::Decoration::PerTaskNV);
  }
  Access access = declared.access;
  if (data.aliased) access |= Access::aliased;
  // The Vulkan memory model has these two on each access instead.
  if (shader_.info().vulkan_memory_model) access &= ~(Access::coherent | Access::volatile_);
  if (access == Access::none || has(mode, Mode::shader_temp | Mode::function_temp)) return;
  for_each_access_decoration(access,
                             [&](spv::Decoration decoration) { module_.decorate(id, decoration); });
}

Words Variables::declare_globals() {
  ArenaVector<Id> listed(arena_);
  const bool lists_all = module_.features.version() >= kVersion14;
  const auto declare_global = [&](const Variable& variable) {
    Declaration& declared = (*this)[variable];
    const bool is_used = declared.id != 0;
    constexpr Mode kUnseenOutside = Mode::shader_temp | Mode::function_temp | Mode::shared;
    if (!is_used && has(variable.mode(), kUnseenOutside)) return;
    // An untyped variable is reached through the typed views of its memory.
    if (!is_used && variable.type()->kind() == TypeKind::void_) return;
    if (!is_used) declared.id = module_.new_id();
    declare(variable, module_.globals);
    const bool is_passed_on = declared.storage == spv::StorageClass::Input ||
                              declared.storage == spv::StorageClass::Output;
    if (is_passed_on || (lists_all && is_used)) listed.push_back(declared.id);
  };
  for (const Variable& variable : shader_.variables()) declare_global(variable);
  for (const Variable* variable : payloads_) declare_global(*variable);
  return {listed.data(), listed.size()};
}

}  // namespace nirvana::spirv::writer
