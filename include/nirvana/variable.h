#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "nirvana/list.h"
#include "nirvana/records.h"
#include "nirvana/type.h"

namespace nirvana {

class Deref;
class Function;

/// A variable's first value. Constants are immutable, and may share their parts.
class NIRVANA_API Constant {
 public:
  /// All zeros, of any type.
  static const Constant* zero();
  /// A scalar or a vector: the bits of each component, zero-extended. Also the one value that
  /// fills a cooperative matrix.
  static const Constant* of_values(Arena& arena, std::span<const uint64_t> values);
  /// A matrix, an array or a struct.
  static const Constant* of_elements(Arena& arena, std::span<const Constant* const> elements);

  bool is_zero() const { return values_.empty() && elements_.empty(); }
  /// These two work on zero() as well.
  uint64_t value(unsigned component) const { return values_.empty() ? 0 : values_[component]; }
  const Constant* element(uint32_t i) const { return elements_.empty() ? this : elements_[i]; }

  std::span<const uint64_t> values() const { return values_; }
  std::span<const Constant* const> elements() const { return elements_; }

 private:
  std::span<const uint64_t> values_;
  std::span<const Constant* const> elements_;
};

class Variable;

/// A pointer within a kernel's global or constant variable, which starts as an address in such a
/// variable. Whoever gives the variables their addresses writes it over the initializer's bytes.
struct Relocation {
  /// The pointer's place, in bytes from the start of the variable that holds it.
  uint32_t offset = 0;
  Variable* target = nullptr;
  /// What is added to the target's address, in bytes.
  int64_t addend = 0;
};

/// A function_temp variable belongs to a function, and any other to the shader.
class Variable : public ListNode<Variable> {
 public:
  std::string_view name() const { return name_; }
  Mode mode() const { return mode_; }
  const Type* type() const { return type_; }
  /// The caller mends the variable's derefs.
  void set_type(const Type* type) { type_ = type; }
  /// Null for a global.
  Function* function() { return function_; }
  const Function* function() const { return function_; }
  /// Unique in the shader, and below Shader::variable_count().
  uint32_t index() const { return index_; }

  VariableData& data() { return data_; }
  const VariableData& data() const { return data_; }
  /// For an input or output block, or an array of them: the qualifiers of each member. Else empty.
  std::span<VariableData> members() { return members_; }
  std::span<const VariableData> members() const { return members_; }
  /// The span must live in the shader's arena.
  void set_members(std::span<VariableData> members) { members_ = members; }

  const Constant* initializer() const { return initializer_; }
  void set_initializer(const Constant* value) { initializer_ = value; }
  /// The variable whose address this one starts with.
  Variable* pointer_initializer() { return pointer_initializer_; }
  const Variable* pointer_initializer() const { return pointer_initializer_; }
  void set_pointer_initializer(Variable* target) { pointer_initializer_ = target; }
  /// The addresses among its first bytes, where pointer_initializer() can't say them.
  std::span<Relocation> relocations() { return relocations_; }
  std::span<const Relocation> relocations() const { return relocations_; }
  /// The span must live in the shader's arena.
  void set_relocations(std::span<Relocation> relocations) { relocations_ = relocations; }

  /// Calls `visit(Deref&)` for each deref_var of it, the latest first. That takes no walk over the
  /// code. The visit may remove the deref, or give it another variable.
  template <typename Visit>
  void for_each_deref(Visit visit);

 private:
  friend class Deref;
  friend class Shader;
  Variable() = default;

  /// The head of a list of its derefs. Those that were removed stay in it until the next visit.
  Deref* last_deref_ = nullptr;
  std::string_view name_;
  const Type* type_ = nullptr;
  Function* function_ = nullptr;
  const Constant* initializer_ = nullptr;
  Variable* pointer_initializer_ = nullptr;
  std::span<Relocation> relocations_;
  std::span<VariableData> members_;
  uint32_t index_ = 0;
  Mode mode_ = Mode::none;
  VariableData data_;
};

}  // namespace nirvana
