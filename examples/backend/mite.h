// A back end for Mite, an imaginary GPU, on Nirvana's installed interface. docs/back-end.md walks
// through it.
//
// Mite runs one scalar operation at a time for a subgroup, under structured control flow. Each
// invocation has its own 32-bit registers v0, v1 and so on, and the subgroup shares s0, s1 and so
// on. A vector or a 64-bit number takes a run of registers. Any source may be a constant.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <nirvana/shader.h>

namespace mite {

/// Brings a shader into the form that Mite can run.
void prepare(nirvana::Shader& shader);

/// The first register of a value.
struct Register {
  bool is_shared = false;
  uint32_t number = 0;
};

struct Allocation {
  /// By the value's index.
  std::vector<Register> registers;
  uint32_t own_count = 0;
  uint32_t shared_count = 0;
};

/// The registers that one component takes.
inline unsigned words_per_component(const nirvana::Def& value) {
  return value.bits() == 64 ? 2 : 1;
}

Allocation allocate_registers(const nirvana::Function& function);

std::string emit_assembly(const nirvana::Function& function, const Allocation& allocation);

}  // namespace mite
