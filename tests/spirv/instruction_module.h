// Makes a module around one line of a table. It needs no assembler, which might be too old.
#pragma once

#include <cstdint>
#include <vector>

#include "spirv/instruction_table.h"

namespace nirvana::spirv::table {

/// The module reaches its memory by physical pointers. Each operand, and after them each result,
/// has a region. There a pointer's pointee is packed, and a value has eight bytes per component.
inline constexpr uint64_t kMemoryAddress = 0x10000;
inline constexpr size_t kInvocationBytes = 16 * sizeof(uint64_t);
inline constexpr size_t kRegionBytes = 8 * kInvocationBytes;

enum class Form : uint8_t {
  loaded,            ///< The operands come from memory.
  constant,          ///< They are constants.
  spec_constant_op,  ///< They are constants, and the instruction is in an OpSpecConstantOp.
};

/// If `spoiled` is the place of an operand, a sampler stands there instead.
std::vector<uint32_t> module_for(const Line& line, Form form, size_t spoiled = SIZE_MAX);

}  // namespace nirvana::spirv::table
