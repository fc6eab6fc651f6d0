// The memory that a shader brings with it: its constants, and a kernel's global variables.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "exec/code.h"
#include "exec/layout.h"
#include "nirvana/shader.h"

namespace nirvana::exec {

/// Places variables in Code::constant_data and Code::global_data, and writes their initializers.
class Segments {
 public:
  Segments(const Shader& shader, Code& code, Layouts& layouts);

  /// None for a variable that is in neither segment. A private variable is among the constants if
  /// it has an initializer and is only loaded from, since all invocations can then share one copy.
  std::optional<uint32_t> offset_of(const Variable& variable) const;

 private:
  std::vector<std::byte>& segment_of(const Variable& variable);
  void place(const Variable& variable);
  void write_initializer(const Variable& variable);
  void write(std::span<std::byte> target, const Type* type, const Constant* value);

  Code& code_;
  Layouts& layouts_;
  std::unordered_map<const Variable*, uint32_t> offsets_;
  uint64_t parts_written_ = 0;
};

}  // namespace nirvana::exec
