// Compares the info and the variables of two nir_shaders.
#pragma once

#include <algorithm>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "mesa.h"

namespace nirvana::mesa {

/// Values by the name of their field.
using Facts = std::map<std::string, std::string>;

/// A difference is "KIND: DETAILS".
using Differences = std::vector<std::string>;

/// The lines above the declarations in Mesa's own print, which has every field of shader_info.
inline Facts facts_of(const nir_shader& shader) {
  nir_shader* bare = nir_shader_create(nullptr, shader.info.stage, shader.options);
  bare->info = shader.info;
  bare->num_uniforms = shader.num_uniforms;
  std::istringstream text(nir_shader_as_str(bare, bare));
  ralloc_free(bare);
  Facts facts{{"printf formats", std::to_string(shader.printf_info_count)}};
  for (std::string line; std::getline(text, line);) facts[line.substr(0, line.find(':'))] = line;
  return facts;
}

inline Facts facts_of(const Qualifiers& data) {
#define FACT(field) {#field, std::to_string(data.field)}
  Facts facts{
      FACT(mode),
      FACT(location),
      FACT(location_frac),
      FACT(index),
      FACT(descriptor_set),
      FACT(binding),
      FACT(explicit_binding),
      FACT(resource_type),
      FACT(access),
      FACT(read_only),
      FACT(centroid),
      FACT(sample),
      FACT(patch),
      FACT(invariant),
      FACT(precision),
      FACT(interpolation),
      FACT(compact),
      FACT(per_view),
      FACT(per_primitive),
      FACT(per_vertex),
      FACT(always_active_io),
      FACT(explicit_xfb_buffer),
      FACT(explicit_xfb_stride),
      FACT(explicit_offset),
      FACT(offset),
      FACT(stream),
      FACT(aliased_shared_memory),
      FACT(ray_query),
      FACT(alignment),
  };
  if (data.mode == nir_var_image) facts.insert(FACT(image.format));
  if (data.mode == nir_var_shader_out) facts.insert({FACT(xfb.buffer), FACT(xfb.stride)});
#undef FACT
  return facts;
}

/// Its shape and layout, without names.
inline std::string describe(const glsl_type* type) {
  if (!type) return "none";
  const std::string stride = "/" + std::to_string(glsl_get_explicit_stride(type));
  if (glsl_type_is_array(type)) {
    return describe(type->fields.array) + "[" + std::to_string(type->length) + stride + "]";
  }
  if (!glsl_type_is_struct_or_ifc(type)) return glsl_get_type_name(type);
  std::string text = glsl_type_is_interface(type) ? "block{" : "{";
  for (const glsl_struct_field& field : std::span(type->fields.structure, type->length)) {
    text += describe(field.type) + "@" + std::to_string(std::max(field.offset, 0)) + " ";
  }
  return text + "}";
}

inline std::string key_of(const nir_variable& var) {
  const int location = var.num_members ? var.members[0].location : var.data.location;
  const bool is_bound = var.data.explicit_binding;
  return std::to_string(var.data.mode) + " " + (var.name ? var.name : "") + " " +
         (is_bound
              ? std::to_string(var.data.descriptor_set) + ":" + std::to_string(var.data.binding)
              : std::to_string(location));
}

/// By mode, name and place. Temporaries are left out, since Nirvana has optimized them.
inline std::map<std::string, Facts> variables_of(nir_shader& shader) {
  std::vector<const nir_variable*> sorted;
  nir_foreach_variable_in_shader(var, &shader) {
    if (var->data.mode != nir_var_shader_temp) sorted.push_back(var);
  }
  // Nameless variables may share a binding, and the translators declare them in different orders.
  std::ranges::stable_sort(sorted, {}, [](const nir_variable* var) {
    return std::pair(describe(var->type), facts_of(var->data));
  });
  std::map<std::string, Facts> variables;
  for (const nir_variable* var : sorted) {
    std::string key = key_of(*var);
    while (variables.contains(key)) key += "'";
    Facts& facts = variables[key] = facts_of(var->data);
    facts["type"] = describe(var->type);
    facts["interface_type"] = describe(var->interface_type);
    facts["members"] = std::to_string(var->num_members);
    for (unsigned i = 0; i < var->num_members; ++i) {
      variables[key + "." + std::to_string(i)] = facts_of(var->members[i]);
    }
  }
  return variables;
}

inline void compare(const std::string& kind, const std::string& name, Facts mesa, Facts ours,
                    Differences& found) {
  for (const auto& [field, value] : ours) mesa[field];
  for (const auto& [field, value] : mesa) {
    if (ours[field] == value) continue;
    found.push_back(kind + " " + field + ": " + name + ", " + value + " in Mesa, " + ours[field]);
  }
}

inline std::string mode_in(const Facts& variable) {
  switch (std::stoul(variable.at("mode"))) {
    case nir_var_shader_in: return "input";
    case nir_var_shader_out: return "output";
    case nir_var_system_value: return "system value";
    case nir_var_mem_ubo: return "ubo";
    case nir_var_mem_ssbo: return "ssbo";
    case nir_var_mem_shared: return "shared";
    case nir_var_mem_push_const: return "push constant";
    case nir_var_image: return "image";
    case nir_var_uniform: return "uniform";
    default: return "other";
  }
}

inline Differences differences_between(nir_shader& mesa, nir_shader& ours) {
  Differences found;
  compare("info", "", facts_of(mesa), facts_of(ours), found);
  std::map<std::string, Facts> unmatched = variables_of(ours);
  for (const auto& [name, facts] : variables_of(mesa)) {
    if (const auto match = unmatched.extract(name)) {
      compare(mode_in(facts), name, facts, match.mapped(), found);
    } else {
      found.push_back(mode_in(facts) + " only in Mesa: " + name);
    }
  }
  for (const auto& [name, facts] : unmatched) {
    found.push_back(mode_in(facts) + " only in Nirvana: " + name);
  }
  return found;
}

}  // namespace nirvana::mesa
