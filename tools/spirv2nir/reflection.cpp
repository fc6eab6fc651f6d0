#include "api/reflection.h"

#include <nlohmann/json.hpp>

#include "common/selection.h"
#include "spirv2nir/reports.h"

namespace nirvana {
namespace {

using Json = nlohmann::ordered_json;

/// By nirvana_resource_kind.
constexpr const char* kResourceKinds[] = {"sampler",
                                          "combined_image_sampler",
                                          "sampled_image",
                                          "storage_image",
                                          "uniform_texel_buffer",
                                          "storage_texel_buffer",
                                          "uniform_buffer",
                                          "storage_buffer",
                                          "input_attachment",
                                          "acceleration_structure",
                                          "atomic_counter"};
static_assert(std::size(kResourceKinds) == NIRVANA_RESOURCE_PUSH_CONSTANTS);

Json json_of(const nirvana_member& member) {
  return {{"name", member.name},
          {"type", member.type},
          {"offset", member.offset},
          {"size", member.size}};
}

Json json_of(const nirvana_varying& varying) {
  Json json = {{"name", varying.name}, {"type", varying.type}};
  if (varying.builtin) json["builtin"] = varying.builtin;
  if (varying.location >= 0) {
    json["location"] = varying.location;
    json["component"] = varying.component;
  }
  json["interpolation"] = varying.interpolation;
  json["patch"] = varying.patch;
  return json;
}

Json default_of(const nirvana_spec_constant& constant) {
  const BaseType type = *find_by_name<BaseType>(constant.type);
  const uint64_t bits = constant.default_bits;
  switch (unsized(alu_type_of(type))) {
    case AluType::bool_: return bits != 0;
    case AluType::int_: return static_cast<int64_t>(sign_extend(bits, bits_of(type)));
    case AluType::float_: return float_from_bits(bits, bits_of(type));
    default: return is_float(type) ? Json() : Json(bits);
  }
}

Json json_of(const nirvana_spec_constant& constant) {
  return {{"id", constant.id},
          {"name", constant.name},
          {"type", constant.type},
          {"size", constant.size},
          {"default", default_of(constant)},
          {"default_bits", constant.default_bits}};
}

Json json_of(const nirvana_reflection::Resource& resource);

template <typename List>
Json json_of_each(const List& list) {
  Json json = Json::array();
  for (const auto& element : list) json.push_back(json_of(element));
  return json;
}

Json json_of(const nirvana_reflection::Resource& resource) {
  Json json = {{"name", resource.name}, {"type", resource.type}};
  if (resource.kind != NIRVANA_RESOURCE_PUSH_CONSTANTS) {
    json["kind"] = kResourceKinds[resource.kind];
    json["set"] = resource.set;
    json["binding"] = resource.binding;
    json["count"] = resource.count;
  }
  if (resource.format) json["format"] = resource.format;
  json["used"] = (resource.use & NIRVANA_USE_REFERENCED) != 0;
  json["read"] = (resource.use & NIRVANA_USE_READ) != 0;
  json["written"] = (resource.use & NIRVANA_USE_WRITTEN) != 0;
  json["atomic"] = (resource.use & NIRVANA_USE_ATOMIC) != 0;
  if (!resource.members.empty()) {
    json["size"] = resource.size;
    json["members"] = json_of_each(resource.members);
  }
  return json;
}

}  // namespace

std::string reflect_as_json(const Shader& shader, const std::string& file, bool on_one_line) {
  const nirvana_reflection reflection(shader);
  const Json json = {
      {"file", file},
      {"stage", stage_name(shader.stage())},
      {"entry", shader.entry_point() ? Json(shader.entry_point()->name()) : Json()},
      {"bindings", json_of_each(reflection.bindings)},
      {"push_constants", json_of_each(reflection.push_constants)},
      {"inputs", json_of_each(reflection.inputs)},
      {"outputs", json_of_each(reflection.outputs)},
      {"spec_constants", json_of_each(reflection.spec_constants)},
      {"workgroup_size", reflection.workgroup_size},
      {"shared_size", reflection.shared_size},
  };
  return json.dump(on_one_line ? -1 : 2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace nirvana
