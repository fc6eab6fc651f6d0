// The registry's entries for the passes of nirvana/passes/variables.h and specialize.h.
#include "nir/passes/registry.h"
#include "nir/passes/variables/variables.h"
#include "nirvana/pass.h"
#include "nirvana/passes/specialize.h"

namespace nirvana {

bool lower_vars_to_ssa(Shader& shader) { return for_each_body(shader, lower_vars_to_ssa); }

std::span<const Pass> variable_passes() {
  static constexpr PassOption kInitializers[] = {
      option<&LowerVariableInitializersOptions::modes>("modes", "The variables to initialize")};
  static constexpr PassOption kDeadVariables[] = {
      option<&RemoveDeadVariablesOptions::modes>("modes", "The variables that may go")};
  static constexpr PassOption kSpecializations[] = {
      option<&SpecializeOptions::values>("values", "Each is ID=VALUE or NAME=VALUE"),
      option<&SpecializeOptions::defaults>("defaults",
                                           "The other open constants get their defaults")};

  static constexpr Pass kPasses[] = {
      pass<SpecializeOptions, specialize>("specialize", "Sets open specialization constants",
                                          kSpecializations),
      pass<LowerVariableInitializersOptions, lower_variable_initializers>(
          "lower_variable_initializers", "Turns initializers into stores", kInitializers),
      pass<split_var_copies>("split_var_copies",
                             "Splits copies of structs into copies of their members"),
      pass<FilterOptions, lower_var_copies>("lower_var_copies",
                                            "Turns copies into loads and stores"),
      pass<split_per_member_structs>("split_per_member_structs",
                                     "Makes a variable of each member of an input or output block"),
      pass<split_struct_vars>("split_struct_vars",
                              "Makes a variable of each member of a temporary struct"),
      pass<split_array_vars>("split_array_vars",
                             "Makes a variable of each element of an array with constant indices"),
      pass<lower_global_vars_to_local>(
          "lower_global_vars_to_local",
          "Makes locals of the globals that only the entry point uses"),
      pass<lower_vars_to_ssa>("lower_vars_to_ssa", "Holds locals in SSA values"),
      pass<RemoveDeadVariablesOptions, remove_dead_variables>(
          "remove_dead_variables", "Removes unused variables, and temporaries that are never read",
          kDeadVariables),
  };
  return kPasses;
}

}  // namespace nirvana
