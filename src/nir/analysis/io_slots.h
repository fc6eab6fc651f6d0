// Where inputs and outputs are. A slot is one location: four components of up to 32 bits.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "nirvana/shader.h"

namespace nirvana {

inline constexpr Mode kInterfaceModes = Mode::shader_in | Mode::shader_out;

/// Whether the variable's outermost array counts vertices or primitives, and takes no slots.
bool is_arrayed(const Variable& variable, Stage stage);

/// Returns the variable's type without such an array.
inline const Type* type_of_one_vertex(const Variable& variable, Stage stage) {
  return is_arrayed(variable, stage) ? variable.type()->element() : variable.type();
}

/// Whether variables of that mode pass values from one stage to the next.
constexpr bool is_varying(Mode mode, Stage stage) {
  return mode == Mode::shader_in ? stage != Stage::vertex
                                 : mode == Mode::shader_out && stage != Stage::fragment;
}

/// Returns the slots of a variable or of a block's member, as in the Vulkan specification's
/// "Location Assignment". The type must not have such an array.
uint32_t slot_count(const Type* type, const VariableData& data = {});

/// Returns 2 for an OpenGL vertex input of three or four doubles, which takes one location and two
/// slots (OpenGL 4.6, section 11.1.1). Returns 1 for any other variable.
uint32_t slots_per_attribute_location(const Variable& variable, const ShaderInfo& info);

/// The place that a deref into an input, an output or a loose uniform leads to.
struct IoPlace {
  /// A computed index, and the slots that each of its steps takes.
  struct Term {
    const Def* index;
    uint32_t slots;
  };

  /// The qualifiers of the variable, or of the block's member.
  const VariableData* data = nullptr;
  /// The slots of that variable or member, from its first to its last.
  uint32_t slot_count = 0;
  /// The index into an arrayed variable.
  const Def* vertex = nullptr;
  /// The slot is counted from that first one, and the terms are added to it.
  uint32_t slot = 0;
  std::vector<Term> terms;
  uint32_t component = 0;
};

/// Returns nothing unless the chain leads from a variable by members and elements alone.
std::optional<IoPlace> place_of(const Deref& deref, Stage stage);

/// Whether the step picks a component within a slot. Its index must be a constant for lower_io.
bool picks_component(const Deref& step);

/// The slots that a load or a store of an input or an output may touch.
struct IoUse {
  Mode mode;
  bool is_store;
  bool is_patch;
  BuiltIn builtin;
  /// The location that the variable or the member declares, and the first that is touched.
  int32_t declared_location;
  int64_t first_location;
  uint32_t slot_count;
};

/// Takes any intrinsic, lowered or not. Only a copy can have more than one use.
std::vector<IoUse> io_uses_of(const Intrinsic& intrinsic, Stage stage);

/// Refuses a shader in which an access to inputs or outputs of those modes cannot be traced to its
/// variable: one that lower_io has lowered, or one through a pointer that was passed on.
void require_traceable_io(const Shader& shader, Mode modes, std::string_view pass);

}  // namespace nirvana
