#pragma once

#include <map>
#include <utility>
#include <vector>

#include "front_end.h"
#include "types.h"

namespace nirvana::mesa {

/// Declares one shader's variables in Mesa, and finds them again.
class VariableMap {
 public:
  /// Declares the globals.
  VariableMap(const Translation& translation, TypeMap& types, nir_shader& nir);

  void declare_locals(const Function& function, nir_function_impl& impl);
  nir_variable* operator[](const Variable* variable) const { return known_[variable->index()]; }
  /// Whether the storage buffer at a binding is declared as read-only.
  bool is_read_only(uint32_t set, uint32_t binding) const;

 private:
  nir_variable* declare(const Variable& variable);
  void describe_interface(nir_variable& var, const Variable& variable);
  void describe_resource(nir_variable& var, const Variable& variable);

  const Translation& translation_;
  TypeMap& types_;
  nir_shader& nir_;
  std::vector<nir_variable*> known_;
  std::map<std::pair<uint32_t, uint32_t>, bool> is_read_only_;
};

}  // namespace nirvana::mesa
