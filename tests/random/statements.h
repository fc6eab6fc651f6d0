#pragma once

#include <vector>

#include "dice.h"
#include "module.h"

namespace nirvana::random {

struct Signature {
  Id id = 0;
  const Type* result = nullptr;
  std::vector<const Type*> parameters;
};

/// What the functions of a module share.
struct World {
  Dice dice;
  Module module;
  bool is_kernel = false;
  Id glsl = 0;
  /// Types for values, phis and local variables.
  std::vector<const Type*> data_types;
  /// Types for the pointers that may go through a phi, a select or a call.
  std::vector<const Type*> variable_pointer_types;
  /// Read-only blocks, each with one array of four vectors.
  std::vector<Value> inputs;
  std::vector<Signature> functions;
  /// A hash of what the invocation has seen, which it writes out in the end.
  Value trace;

  Value random_constant(const Type* type);
};

/// Writes random instructions without undefined behaviour into one block.
class Statements {
 public:
  /// `available` holds the values whose definitions dominate the block, and gains the new ones.
  Statements(World& world, std::vector<Instruction>& code, std::vector<Value>& available);

  void add_random();
  Value emit(spv::Op op, const Type* type, Words operands);
  Value keep(Value value) { return available_.emplace_back(value); }
  Value chain(Value base, const Type* pointee, Words indices);
  Value load(Value pointer) { return emit(spv::Op::OpLoad, pointer.type->pointee, {pointer.id}); }
  void store(Value pointer, Value value);
  Value number(uint32_t value) { return module_.splat(uint_, value); }

  /// Usually a recent value.
  Value value_of(const Type* type);
  Value condition();
  /// A computed 32-bit value less than `limit`.
  Value below(uint32_t limit);
  /// Mixes the value into the trace.
  void observe(Value value);

 private:
  template <typename Predicate>
  Value find(Predicate matches);
  Value make(const Type* type);
  Value convert(Value value, const Type* type);
  Value apply(spv::Op op, Value left, Value right);
  Value apply(spv::Op op, Value left, uint64_t right);
  const Type* integer_type();

  Value arithmetic(const Type* type);
  Value extended_arithmetic(const Type* type);
  Value bit_operation();
  Value float_arithmetic();
  Value comparison(const Type* type);
  Value select(const Type* type);
  Value composite_operation();
  Value input();

  Value descend(Value base, const Type* target);
  Value pointer_of(const Type* type);
  Value random_pointer();
  Value step_pointer();
  void copy_memory();
  void atomic();
  void call();

  World& world_;
  Dice& dice_;
  Module& module_;
  std::vector<Instruction>& code_;
  std::vector<Value>& available_;
  const Type* uint_;
};

}  // namespace nirvana::random
