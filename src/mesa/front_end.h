// Nirvana's part of the work: from SPIR-V to optimized NIR in the form that the driver asks for.
#pragma once

#include <memory>
#include <vector>

#include "mesa.h"
#include "nirvana/shader.h"

namespace nirvana::mesa {

struct Translation {
  std::unique_ptr<Shader> shader;
  /// The qualifiers of each input or output block's members, by the variable's index. They are
  /// kept from the optimizer, which would split the block: Mesa has its own rules for that.
  std::vector<std::span<const VariableData>> members;

  std::span<const VariableData> members_of(const Variable& variable) const {
    return variable.index() < members.size() ? members[variable.index()]
                                             : std::span<const VariableData>();
  }
};

Translation translate_and_optimize(const Request& request);

}  // namespace nirvana::mesa
