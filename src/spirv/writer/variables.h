#pragma once

#include "spirv/writer/types.h"

namespace nirvana::spirv::writer {

/// What the writer knows of one variable.
struct Declaration {
  /// Zero until the code names the variable.
  Id id;
  spv::StorageClass storage;
  /// Its own qualifiers, joined with those of the variables that it stands in for.
  Access access;

  // Of a local cooperative matrix:
  /// Whether a read may see what another block wrote. If not, it needs no variable.
  bool needs_memory;
  /// For the plan, the block of a read whose write it has not yet met.
  const Block* read_in;
  /// What was last read from it or written to it, and in which block of the output.
  Id content;
  Id content_label;
};

/// Declares the shader's variables. The code gets an id for each as it goes, and the globals are
/// written at the end, when it is known which of them are used.
class Variables {
 public:
  Variables(const Shader& shader, Module& module, Types& types, Arena& arena);

  Declaration& operator[](const Variable& variable) { return declarations_[variable.index()]; }
  /// A local's OpVariable goes to `locals`.
  Id id_of(const Variable& variable, Section& locals) {
    const Id id = (*this)[variable].id;
    return id ? id : introduce(variable, locals);
  }
  spv::StorageClass storage_of(Mode mode) const;
  /// The layout of the types in a variable, and that of the variable's own block.
  Layout layout_in(spv::StorageClass storage) const;
  static Layout block_layout(spv::StorageClass storage, Mode mode);

  /// The variable behind a vulkan_resource_index whose elements have that type, or null.
  const Variable* at_binding(const Intrinsic& resource_index, const Type& element);

  /// Writes the globals, and returns those that the entry point must list.
  Words declare_globals();

 private:
  Id introduce(const Variable& variable, Section& locals);
  void declare(const Variable& variable, Section& section);
  Id type_of(const Variable& variable);
  Id in_arrays(const Type& type, Id innermost);
  Id interface_block(const Variable& variable);
  void decorate_resource(const Variable& variable, Id id);
  void decorate_interface(const Variable& variable, Id id);
  spv::BuiltIn built_in_of(const VariableData& data, Mode mode);

  const Shader& shader_;
  Module& module_;
  Types& types_;
  Arena& arena_;
  spv::StorageClass storage_buffers_;
  std::span<Declaration> declarations_;
  /// The buffers and the acceleration structures, sorted by set and binding.
  ArenaVector<const Variable*> bindings_;
  /// The locals that are passed to another shader, which must be globals in SPIR-V.
  ArenaVector<const Variable*> payloads_;
};

}  // namespace nirvana::spirv::writer
