// The generated tables of what is supported, and by which function.
#pragma once

#include <cstdint>

#include "spirv/grammar/mappings.h"
#include "spirv/grammar/words.h"

namespace nirvana::spirv {

class Translator;

/// Where in a module an instruction may stand. This is coarser than the specification's sections
/// (2.4 "Logical Layout of a Module"), since compilers slip in their order.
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

/// How one opcode is translated.
struct Handling {
  /// Decodes the instruction at that word, and calls its handler.
  void (*dispatch)(Translator&, const uint32_t* at, const Handling&);
  Place place;
  uint8_t result_words;  ///< 1 for a result id, and 2 for a result type as well.
  uint16_t argument;     ///< The NIR side of the opcode's row in its mapping, if it has one.
};

inline constexpr uint32_t kCoreOpcodeCount = 404;
extern const Handling kCoreHandlings[kCoreOpcodeCount];
[[gnu::cold]] const Handling& extension_handling_of(spv::Op opcode);

inline const Handling& handling_of(spv::Op opcode) {
  const auto number = static_cast<uint32_t>(opcode);
  if (number >= kCoreOpcodeCount) [[unlikely]] {
    return extension_handling_of(opcode);
  }
  return kCoreHandlings[number];
}

inline op::Head head_of(const uint32_t* at, const Handling& handling) {
  require_words(length_at(at), 1 + handling.result_words);
  return op::head_at(at, handling.result_words);
}
/// The opcode and the result of any instruction.
inline op::Head head_of(const uint32_t* at) { return head_of(at, handling_of(opcode_at(at))); }

bool is_supported(spv::Capability capability);

enum class DecorationSupport : uint8_t { none, hint, translated };
DecorationSupport support_of(spv::Decoration decoration);

}  // namespace nirvana::spirv
