#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "nirvana/reflect.h"
#include "nirvana/shader.h"

namespace nirvana {

/// Empty for a variable that is no resource.
std::optional<nirvana_resource_kind> resource_kind(const Variable& variable);

}  // namespace nirvana

struct nirvana_reflection {
  struct Resource : nirvana_resource {
    std::span<nirvana_member> members;
  };

  explicit nirvana_reflection(const nirvana::Shader& shader);

  std::vector<Resource> bindings;
  std::vector<Resource> push_constants;
  std::vector<nirvana_varying> inputs;
  std::vector<nirvana_varying> outputs;
  std::vector<nirvana_spec_constant> spec_constants;
  std::array<uint32_t, 3> workgroup_size;
  uint64_t shared_size;

 private:
  const char* keep(std::string_view text);
  Resource describe(const nirvana::Variable& variable, nirvana_resource_kind kind, uint32_t use);
  void add_varyings(const nirvana::Variable& variable, std::vector<nirvana_varying>& list);

  /// Holds the strings and the members, so its limit bounds what a shader can make of this.
  nirvana::Arena arena_;
};
