// Loads and stores of whole values, through a pointer of any form. NIR moves only scalars and
// vectors, so an aggregate takes a load or a store for each of its leaves.
#pragma once

#include "spirv/reader/values/pointer.h"

namespace nirvana::spirv {

/// The value that is loaded or stored has the pointer's pointee type.
const Value& load(Translator& t, const Pointer& pointer);
void store(Translator& t, const Pointer& pointer, const Value& value);

/// A copy of the pointer that points to that type. An untyped pointer takes the type on, and any
/// other must already match it.
Pointer view_as(Translator& t, const Pointer& pointer, const SpirvType& type);
void require_writable(const Pointer& pointer);

/// A pointer to a new local variable.
Pointer& temporary(Translator& t, const SpirvType& type, std::string_view name);

/// The optional Memory Operands of a load, a store or a copy.
class MemoryOperands {
 public:
  /// Reads one mask and what it calls for, if any operands are left.
  MemoryOperands(Translator& t, OperandReader& operands) { read(t, operands); }
  MemoryOperands(Translator& t, Words words) {
    OperandReader operands(words);
    read(t, operands);
  }

  /// Gives the pointer the access flags and the alignment.
  void qualify(Translator& t, Pointer& pointer) const;
  /// These emit the barriers for MakePointerVisible and MakePointerAvailable, if any.
  void before_read(Translator& t, const Pointer& pointer) const;
  void after_write(Translator& t, const Pointer& pointer) const;

 private:
  void read(Translator& t, OperandReader& operands);

  Access access_ = Access::none;
  uint32_t alignment_ = 0;
  Scope available_to_ = Scope::none;
  Scope visible_from_ = Scope::none;
};

}  // namespace nirvana::spirv
