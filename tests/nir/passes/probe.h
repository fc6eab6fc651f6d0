#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "nir/eval/evaluate.h"
#include "nirvana/shader.h"

namespace nirvana {

/// The components of each source in turn, or of each result, for one case after the other.
using Numbers = std::vector<uint64_t>;

/// A shader in which each invocation applies one ALU operation to its own operands.
class Probe {
 public:
  /// An operation without a size of its own gets vectors of that many components.
  Probe(Op op, unsigned bits, unsigned components = 1);

  /// The port of each component of a case's operands.
  const std::vector<OpInfo::Port>& inputs() const { return inputs_; }
  unsigned width_of(const OpInfo::Port& port) const { return evaluator_.width_of(port); }

  std::unique_ptr<Shader> shader(const std::string& passes = {}) const;
  /// In what these return, all NaNs are one.
  Numbers run(const Shader& shader, Numbers operands) const;
  Numbers fold(const Numbers& operands) const;

  /// Names the first case whose results differ. Empty if there is none.
  std::string difference(const Numbers& operands, const Numbers& got, const Numbers& wanted) const;

 private:
  unsigned size_of(const OpInfo::Port& port) const {
    return port.components != 0 ? port.components : components_;
  }
  Numbers with_one_nan(Numbers results) const;

  Op op_;
  unsigned bits_;
  unsigned components_;
  AluEvaluator evaluator_;
  std::vector<OpInfo::Port> inputs_;
};

bool has_op(const Shader& shader, Op op);

}  // namespace nirvana
