#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "nirvana/reflect.h"
#include "nirvana/shader.h"

namespace nirvana {

/// Empty for a variable that is no resource.
std::optional<nirvana_resource_kind> resource_kind(const Variable& variable);

}  // namespace nirvana

struct nirvana_reflection {
  /// All members of one struct type share their list of members, so nesting costs no copies.
  struct Member : nirvana_member {
    std::span<const Member> members() const { return {first_member, member_count}; }
    const Member* first_member;
  };
  struct Resource : nirvana_resource {
    std::span<const Member> members;
  };
  struct Varying : nirvana_varying {
    std::span<const Member> members;
  };

  explicit nirvana_reflection(const nirvana::Shader& shader);
  /// As nirvana_reflection_merge() describes.
  explicit nirvana_reflection(std::span<const nirvana_reflection* const> stages);

  std::vector<Resource> bindings;
  std::vector<Resource> push_constants;
  std::vector<Varying> inputs;
  std::vector<Varying> outputs;
  std::vector<nirvana_spec_constant> spec_constants;
  std::array<nirvana_dimension, 3> workgroup{};
  uint64_t shared_size = 0;

 private:
  /// These hold the strings and the members, so their limit bounds what a shader can make of this.
  std::vector<std::shared_ptr<const nirvana::Arena>> arenas_;
};
