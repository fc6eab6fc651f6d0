#pragma once

#include <vector>

#include "nirvana/spirv_writer.h"
#include "spirv/writer/features.h"
#include "spirv/writer/section.h"

namespace nirvana::spirv::writer {

/// The module in the making: its ids, and its sections in the order of the specification's
/// 2.4 "Logical Layout of a Module".
class Module {
 public:
  Module(const Shader& shader, const WriteOptions& options, Arena& arena);

  Id new_id() { return bound_++; }

  /// Declares a type or a constant, unless one with the same operands is declared already. `type`
  /// is the result type, or zero for an instruction without one.
  Id intern(spv::Op opcode, Id type, Words operands);
  Id intern(spv::Op opcode, Id type, std::initializer_list<uint32_t> operands = {}) {
    return intern(opcode, type, Words(operands.begin(), operands.size()));
  }
  /// The extended instruction set of that name, which must outlive the module.
  Id import(std::string_view name);
  Id glsl() { return glsl_ ? glsl_ : glsl_ = import("GLSL.std.450"); }
  /// An OpString.
  Id string(std::string_view text);

  template <typename... Operands>
  void decorate(Id target, spv::Decoration decoration, Operands... operands) {
    decorations.add(spv::Op::Decorate, target, decoration, operands...);
  }
  template <typename... Operands>
  void decorate_member(Id target, uint32_t member, spv::Decoration decoration,
                       Operands... operands) {
    decorations.add(spv::Op::MemberDecorate, target, member, decoration, operands...);
  }
  /// These two write nothing unless the caller asked for names.
  void name(Id target, std::string_view text);
  void name_member(Id target, uint32_t member, std::string_view text);

  /// A new section for code, after all others.
  Section& add_section();
  std::vector<uint32_t> finish();

  Features features;
  /// OpEntryPoint and the execution modes.
  Section entry_point;
  Section decorations;
  /// Types, constants and global variables.
  Section globals;

 private:
  struct Import {
    std::string_view name;
    Id id;
  };

  inline uint32_t& slot_for(uint32_t head, Id type, Words operands);
  void grow_table();

  Arena& arena_;
  bool keeps_names_;
  bool has_vulkan_memory_model_;
  Id bound_ = 1;
  Id glsl_ = 0;
  ArenaVector<Import> imports_;
  Section strings_;
  Section names_;
  ArenaVector<Section*> code_;

  /// A hash table of what intern() has declared: positions in `globals`, plus one.
  std::span<uint32_t> table_;
  struct Interned {
    uint32_t position;
    bool has_type;
  };
  ArenaVector<Interned> interned_;
};

}  // namespace nirvana::spirv::writer
