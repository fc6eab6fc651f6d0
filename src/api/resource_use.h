#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "nirvana/shader.h"

namespace nirvana::api {

/// What a shader's code may do with each of its resources, as NIRVANA_USE_ bits. Each access marks
/// its pointer, and the marks flow back to the variable or the resource index that it came from.
class ResourceUse {
 public:
  explicit ResourceUse(const Shader& shader);

  uint32_t of(const Variable& variable) const;

 private:
  struct FunctionState {
    std::vector<uint8_t> values;
    std::vector<uint8_t> params;
    std::vector<const Call*> calls_to_it;
  };

  void mark_accesses(const Instr& instr);
  void mark(const Def* value, uint8_t use);
  void pass_back(const Instr& instr, uint8_t use);

  std::vector<FunctionState> functions_;
  std::vector<std::pair<const Instr*, uint8_t>> pending_;
  std::vector<uint8_t> variables_;
  std::map<std::pair<uint32_t, uint32_t>, uint8_t> bindings_;
  uint8_t push_constants_ = 0;
};

}  // namespace nirvana::api
