#pragma once

#include <map>

#include "spirv/reader/values/definitions.h"

namespace nirvana::spirv {

/// A global variable whose first value takes code to compute.
struct LateInitializer {
  const Pointer* variable;
  Id value;
  /// Its OpVariable, for errors.
  const uint32_t* declaration;
};

/// What has been made of a large constant array. See values/tables.h.
struct ConstantArray {
  const Constant* contents = nullptr;
  Variable* table = nullptr;
};

/// The global declarations that later steps need although no operand names them.
struct Globals {
  explicit Globals(Arena& arena) : late_initializers(arena), library_functions(arena) {}

  /// The constant that is decorated WorkgroupSize: its value, or the ids of its three parts if one
  /// of them is an open specialization constant.
  const ConstantLeaf* workgroup_size = nullptr;
  Words workgroup_size_ids;
  /// A mesh shader's output of primitive indices, or null.
  Variable* primitive_indices = nullptr;
  /// The bytes of the largest block of push constants.
  uint32_t push_constant_size = 0;
  /// Without such a type, each literal of an OpSwitch is one word.
  bool has_64_bit_integers = false;
  ArenaVector<LateInitializer> late_initializers;
  /// Declarations of the OpenCL.std library functions that the module calls.
  ArenaVector<Function*> library_functions;
  std::map<const Value*, ConstantArray> constant_arrays;
};

}  // namespace nirvana::spirv
