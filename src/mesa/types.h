#pragma once

#include <vector>

#include "mesa.h"
#include "nirvana/shader.h"

namespace nirvana::mesa {

/// Gives the glsl_type for each type of one shader.
class TypeMap {
 public:
  explicit TypeMap(const Shader& shader) : known_(shader.types().count()) {}

  const glsl_type* operator[](const Type* type);
  /// The type of a block of outputs, or of an array of them, with the members' offsets in a
  /// transform feedback buffer.
  const glsl_type* with_feedback_offsets(const Type* type, std::span<const VariableData> members);

 private:
  const glsl_type* convert(const Type& type);
  const glsl_type* structure(const Type& type, std::span<const VariableData> feedback);

  std::vector<const glsl_type*> known_;
};

/// The constant lives as long as `owner`.
nir_constant* convert_constant(void* owner, const Constant& constant, const Type& type);

}  // namespace nirvana::mesa
