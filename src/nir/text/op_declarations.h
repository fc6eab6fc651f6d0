// The text of a back end's declarations. The binary form stores the same text.
//
//   decl_alu gpu.mad (float, float, float) -> float (commutative)
//   decl_intrinsic gpu.export (value:n, &to:any) -> 32:4 [target, done] (can_eliminate)
#pragma once

#include <string>
#include <vector>

#include "nir/text/scanner.h"
#include "nirvana/shader.h"

namespace nirvana::text {

/// Returns a line for each operation that the shader declares.
std::vector<std::string> spell_op_declarations(const Shader& shader);

/// Reads the rest of a line that starts with `keyword`. Returns false if that declares no
/// operation.
bool read_op_declaration(std::string_view keyword, Scanner& in, Shader& shader);

}  // namespace nirvana::text
