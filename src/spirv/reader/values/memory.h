// Loads and stores of whole values, through a pointer of any form.
#pragma once

#include "spirv/reader/values/pointer.h"

namespace nirvana::spirv {

/// The value has the pointer's pointee type.
const Value& load(Translator& t, const Pointer& pointer);
void store(Translator& t, const Pointer& pointer, const Value& value);

/// The pointer as one to that type: an untyped pointer takes it on, and any other must match it.
Pointer view_as(Translator& t, const Pointer& pointer, const SpirvType& type);
void require_writable(const Pointer& pointer);

/// A new local variable.
Pointer& temporary(Translator& t, const SpirvType& type, std::string_view name);

/// The optional operands of a load, a store or a copy.
class MemoryOperands {
 public:
  /// Reads one mask and what it calls for, if any operands are left.
  MemoryOperands(Translator& t, OperandReader& operands) { read(t, operands); }
  MemoryOperands(Translator& t, Words words) {
    OperandReader operands(words);
    read(t, operands);
  }

  void qualify(Translator& t, Pointer& pointer) const;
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
