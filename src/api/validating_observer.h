#pragma once

#include "nirvana/passes/common.h"
#include "nirvana/validate.h"

namespace nirvana::api {

/// What NIRVANA_VALIDATE does after each pass.
class ValidateEachPass final : public PassObserver {
  void after_pass(std::string_view name, Shader& shader, bool changed) override {
    if (changed) validate(shader, name);
  }
};

}  // namespace nirvana::api
