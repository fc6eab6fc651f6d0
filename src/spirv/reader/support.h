// The generated tables of what is supported, and by which function.
#pragma once

#include <cstdint>

#include "spirv/grammar/mappings.h"

namespace nirvana::spirv {

class Instruction;
class Translator;

/// Where in a module an instruction may stand.
enum class Place : uint8_t {
  nowhere,    ///< It is not supported.
  preamble,   ///< Up to the entry points.
  module,     ///< After them, and before the functions.
  anywhere,   ///< In the module or in a block.
  structure,  ///< It shapes a function.
  exit,       ///< It ends a block that has no successor.
  foldable,   ///< In a block, or in OpSpecConstantOp.
  block,
};

struct Handling {
  void (*handler)(Translator&, const Instruction&);
  Place place;
  uint8_t result_words;  ///< 1 for a result id, and 2 for a result type as well.
  uint16_t argument;     ///< What tells the opcodes of one handler apart.
};

inline constexpr uint32_t kCoreOpcodeCount = 404;
extern const Handling kCoreHandlings[kCoreOpcodeCount];
[[gnu::noinline]] const Handling& extension_handling_of(spv::Op opcode);

inline const Handling& handling_of(spv::Op opcode) {
  const auto number = static_cast<uint32_t>(opcode);
  if (number >= kCoreOpcodeCount) [[unlikely]] {
    return extension_handling_of(opcode);
  }
  return kCoreHandlings[number];
}

bool is_supported(spv::Capability capability);

enum class DecorationSupport : uint8_t { none, hint, translated };
DecorationSupport support_of(spv::Decoration decoration);

}  // namespace nirvana::spirv
