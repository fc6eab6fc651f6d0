#include "bridge.h"

#include <memory>

#include "body.h"
#include "info.h"

namespace nirvana::mesa {
namespace {

nir_function* declare(const Function& function, nir_shader& nir) {
  nir_function* result = nir_function_create(&nir, std::string(function.name()).c_str());
  const std::span<const Shape> params = function.params();
  result->is_entrypoint = &function == function.shader().entry_point();
  result->num_params = params.size();
  result->params = rzalloc_array(&nir, nir_parameter, params.size());
  for (size_t i = 0; i < params.size(); ++i) {
    result->params[i].num_components = params[i].components;
    result->params[i].bit_size = params[i].bits;
  }
  return result;
}

/// Drivers lay these variables out one after the other, so an unused one would move the real one.
void remove_unused_ray_data(nir_shader& nir) {
  const bool has_hit = nir.info.stage != MESA_SHADER_RAYGEN && nir.info.stage != MESA_SHADER_MISS;
  nir_remove_dead_variables(
      &nir, has_hit ? nir_var_shader_call_data : nir_var_shader_call_data | nir_var_ray_hit_attrib,
      nullptr);
}

}  // namespace

nir_shader* translate(const Request& request) {
  const Translation translation = translate_and_optimize(request);
  const Shader& shader = *translation.shader;

  std::unique_ptr<nir_shader, decltype(&ralloc_free)> nir(
      nir_shader_create(nullptr, request.stage, request.nir_options), ralloc_free);
  nir->has_debug_info = request.options.debug_info;
  TypeMap types(shader);
  VariableMap variables(translation, types, *nir);
  describe_shader(request, shader, *nir);

  std::vector<nir_function*> functions(shader.function_count());
  for (const Function& function : shader.functions()) {
    functions[function.index()] = declare(function, *nir);
  }
  const Declarations declarations{request, types, variables, functions};
  for (const Function& function : shader.functions()) {
    if (function.has_body()) BodyBuilder(declarations, function).build();
  }
  if (mesa_shader_stage_is_rt(request.stage)) remove_unused_ray_data(*nir);
  return nir.release();
}

}  // namespace nirvana::mesa
