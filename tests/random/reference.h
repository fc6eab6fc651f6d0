#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "module.h"

namespace nirvana::random {

/// Interprets the part of SPIR-V that the generator writes, one invocation after another.
class Reference {
 public:
  explicit Reference(const Module& module);

  /// The memory behind a global variable, or behind the result of an OpConvertUToPtr.
  void write(Value pointer, const Words& words);
  Words read(Value pointer) const;
  void store(Value pointer, const Scalars& scalars);

  /// Runs one invocation. False if it takes too many steps.
  bool run(Id entry_point);

 private:
  bool call(Id function, const std::vector<Scalars>& arguments, Scalars& result);
  std::size_t enter(Id from, Id to);
  Id branch_target(const Instruction& instruction) const;
  void initialize(const Instruction& variable);
  Scalars load(Value pointer) const;
  Scalars evaluate(const Instruction& instruction);
  Scalars follow_chain(const Instruction& instruction) const;
  Scalars compose(const Instruction& instruction) const;
  Scalars compute(const Instruction& instruction) const;
  Value value(Id id) const { return {id, types_[id]}; }

  const Module& module_;
  std::vector<Scalars> values_;
  std::vector<const Type*> types_;
  std::vector<std::size_t> positions_;
  std::vector<uint8_t> memory_;
  int steps_left_ = 0;
};

}  // namespace nirvana::random
