// The tables in instructions/. Each line is one instruction, with its operands and its result:
//
//     OpIAdd u32(1,2) u32(3,4) -> u32(4,6)
//     GLSL.std.450:Sin f32(0.5) ~> f32(0.479426)
//     OpAtomicIAdd &u32(5) Device =u32(0) u32(3) -> u32(5) &u32(8)
//     OpGroupNonUniformIAdd Subgroup InclusiveScan u32(1|2|3|4) -> u32(1|3|6|10)
//     OpFConvert f32(1.0009) -> f16(1) with FPRoundingMode RTZ
//     OpenCL.std:cos f32(0) => _Z3cosf
//
// | part | meaning |
// |---|---|
// | `u32(1,2)` | A value. Commas part components, slashes columns, and bars invocations |
// | `=u32(1)` | A value that must be a constant |
// | `&u32(1,2)`, `*u32(1,2)` | A pointer to that value, or to its first component |
// | `Device`, `Reduce`, `7` | The id of a scope, and two literals |
// | `->`, `~>` | The result is exactly this, or close to it. `_` is any component |
// | `=>` | It calls the library function of that name. It gives the first operand's type, or the
// next | | `with`, `under` | A decoration of the result, and an execution mode |
//
// Several results are the members of a struct. A pointer among them gives what the pointer operand
// then points to. From a line `kernel` on, the instructions are in kernels.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "nirvana/enums.h"

namespace nirvana::spirv::table {

struct Item {
  enum class Kind : uint8_t { literal, value, constant, pointer, pointer_to_first };

  bool is_pointer() const { return kind == Kind::pointer || kind == Kind::pointer_to_first; }
  size_t size() const { return size_t{rows} * columns; }
  /// An item that lists one invocation is the same for all.
  std::optional<uint64_t> at(size_t invocation, size_t i) const {
    return bits[(invocation * size() + i) % bits.size()];
  }

  Kind kind = Kind::value;
  BaseType base = BaseType::uint32;
  uint32_t rows = 1;
  uint32_t columns = 1;
  /// By invocation, column and row. A literal has one.
  std::vector<std::optional<uint64_t>> bits;
};

struct Line {
  unsigned number = 0;
  std::string text;
  bool is_kernel = false;
  /// Empty for a core instruction.
  std::string set;
  uint32_t opcode = 0;
  std::vector<Item> operands;
  std::vector<Item> results;
  std::optional<Item> pointee;
  bool is_approximate = false;
  std::string library_function;
  /// Each is the enumerant and its operands.
  std::vector<std::vector<uint32_t>> decorations;
  std::vector<std::vector<uint32_t>> modes;
  uint32_t invocations = 1;
};

/// Throws std::runtime_error for a line that makes no sense.
std::vector<Line> read_table(const std::string& path);

double real_value(uint64_t bits, BaseType base);

}  // namespace nirvana::spirv::table
