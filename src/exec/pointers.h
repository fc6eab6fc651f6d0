#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <unordered_map>

#include "exec/assembler.h"
#include "exec/layout.h"
#include "exec/memory.h"
#include "exec/segments.h"
#include "nirvana/shader.h"

namespace nirvana::exec {

class Compiler;

/// What the compiler knows of a deref, or of the address of a lowered access.
struct Pointer {
  /// The space, the constant part of the offset, and the bounds.
  MemoryAccess access;
  Reg base{};
  Reg offset{};

  const Type* type = nullptr;
  Layout layout = Layout::bytes;
  /// The step of a ptr_as_array on it.
  uint32_t stride = 0;
  /// Null where it is unknown, and past the member of an interface block.
  const Variable* variable = nullptr;
};

/// Gives variables their places in memory and in the tables of the code, and follows derefs.
class Pointers {
 public:
  Pointers(Compiler& compiler, const Shader& shader, Code& code);

  /// Emits the arithmetic of one step of a chain.
  void compile(const Deref& deref);
  const Pointer& operator[](const Deref* deref) const { return derefs_.at(deref); }
  /// A pointer as a value, which a cast can take.
  Regs encode(const Pointer& pointer, AddressFormat format);

  Pointer to_variable(const Variable& variable);
  /// Such a variable has its first value before the shader starts.
  bool is_in_segment(const Variable& variable) const {
    return segments_.offset_of(variable).has_value();
  }
  /// The address of the constants, or of the global variables.
  Regs segment_start(Mode mode);
  Pointer to_child(Pointer pointer, uint32_t index);
  /// The elements of a cooperative matrix are those that the invocation holds.
  Pointer to_element(Pointer pointer, const Regs& index);
  /// The start of a space that has no base, or any place with one.
  Pointer at(Space space, std::optional<Reg> offset = {}, std::optional<Reg> base = {});
  /// Adds index * stride. The index has one word or two.
  void advance(Pointer& pointer, const Regs& index, uint32_t stride);
  /// The offset with its displacement.
  Reg whole_offset(const Pointer& pointer);
  uint32_t size_of(const Pointer& pointer) { return layouts_.size(pointer.type, pointer.layout); }
  /// From one component or element to the next.
  uint32_t component_stride(const Pointer& pointer) {
    return layouts_.stride(pointer.type, pointer.layout);
  }

  /// The handle of an element of a binding.
  Reg handle(BindingPoint point, Reg element);
  Reg offset_handle(Reg first, Reg element);
  Regs encode_buffer_pointer(Reg buffer, Reg offset, AddressFormat format);
  /// The handle in a pointer, a resource index or the buffer of a lowered access.
  static Reg handle_in(const Regs& value, AddressFormat format);

  /// Lists the words of a vector that starts at `first` in the code's inputs or outputs.
  void declare(Space space, InterfaceWord first, uint32_t components);
  void finish();

 private:
  Pointer cast(const Deref& deref);
  Pointer decode(const Regs& value, Mode modes);
  Pointer decode_generic(const Regs& value);
  Regs encode_tagged(const Pointer& pointer);
  Pointer allocate(const Variable& variable, Space space);
  void place_arguments();
  Pointer locate(const Variable& variable);
  void enter_block(Pointer& pointer);
  void place_in_interface(Pointer& pointer, const VariableData& data, uint32_t location);
  void declare_parts(const Pointer& pointer, const InterfaceWord& start);

  Compiler& compiler_;
  const Shader& shader_;
  Code& code_;
  Layouts layouts_;
  Segments segments_;
  std::unordered_map<const Deref*, Pointer> derefs_;
  std::unordered_map<const Variable*, uint32_t> variable_offsets_;
  std::map<BindingPoint, uint32_t> binding_indices_;
  /// By offset.
  std::map<uint32_t, InterfaceWord> inputs_;
  std::map<uint32_t, InterfaceWord> outputs_;
  /// Where all shared blocks start that alias each other.
  uint32_t aliased_offset_ = 0;
  uint32_t aliased_bytes_ = 0;
  uint32_t parts_visited_ = 0;
};

}  // namespace nirvana::exec
