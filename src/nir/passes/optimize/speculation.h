#pragma once

#include <optional>

#include "nirvana/passes/optimize.h"

namespace nirvana {

/// Says which instructions may run where the shader would have skipped them.
class Speculation {
 public:
  /// Only the driver that receives a SPIR-V module knows whether its buffers are sure to be bound.
  Speculation(const Shader& shader, const OptimizeOptions& options)
      : shader_(shader),
        allows_uniform_buffers_(options.speculate_uniform_buffers &&
                                !shader.info().keeps_interface) {}

  /// Whether it has no effect, cannot fault, and gives the same result wherever it runs.
  bool allows(const Instr& instr);

 private:
  bool allows(const Intrinsic& intrinsic);
  bool allows_load_from(const Deref& deref);
  bool allows_buffer(const Def& index_or_descriptor);

  const Shader& shader_;
  bool allows_uniform_buffers_;
  /// Found when it is first needed.
  std::optional<bool> has_arrays_of_buffers_;
};

}  // namespace nirvana
