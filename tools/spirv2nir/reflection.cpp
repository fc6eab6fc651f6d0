#include "api/reflection.h"

#include <algorithm>
#include <deque>

#include <nlohmann/json.hpp>

#include "common/selection.h"
#include "spirv2nir/reports.h"
#include "util/error.h"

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

/// The members of a struct are listed wherever it is used, so nesting can multiply them.
constexpr size_t kMaxListedMembers = 200'000;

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

/// Adds the keys whose values are true.
void add_flags(Json& json, std::initializer_list<std::pair<const char*, bool>> flags) {
  for (const auto& [key, is_set] : flags) {
    if (is_set) json[key] = true;
  }
}

void add_qualifiers(Json& json, uint32_t qualifiers) {
  add_flags(json, {{"readonly", qualifiers & NIRVANA_QUALIFIER_READONLY},
                   {"writeonly", qualifiers & NIRVANA_QUALIFIER_WRITEONLY},
                   {"coherent", qualifiers & NIRVANA_QUALIFIER_COHERENT},
                   {"volatile", qualifiers & NIRVANA_QUALIFIER_VOLATILE},
                   {"restrict", qualifiers & NIRVANA_QUALIFIER_RESTRICT}});
}

/// Adds the lengths under `key`, and under two more keys what specializes any of them.
void add_lengths(Json& json, const std::string& key,
                 std::span<const nirvana_dimension> dimensions) {
  for (const nirvana_dimension& dimension : dimensions) json[key].push_back(dimension.length);
  if (std::ranges::none_of(dimensions, &nirvana_dimension::is_specialized)) return;
  for (const nirvana_dimension& dimension : dimensions) {
    json[key + "_is_specialized"].push_back(dimension.is_specialized);
    json[key + "_spec_ids"].push_back(dimension.spec_id < 0 ? Json() : Json(dimension.spec_id));
  }
}

template <typename Declaration>
void add_array(Json& json, const Declaration& declaration) {
  const std::span dimensions(declaration.dimensions, declaration.dimension_count);
  add_lengths(json, "array", dimensions);
  if (dimensions.empty() || dimensions[0].stride == 0) return;
  for (const nirvana_dimension& dimension : dimensions) {
    json["array_strides"].push_back(dimension.stride);
  }
}

class JsonMaker {
 public:
  /// A merged reflection lists the stages of each resource and constant.
  explicit JsonMaker(bool is_merged) : is_merged_(is_merged) {}

  void add_interface(Json& json, const nirvana_reflection& reflection) {
    json["bindings"] = of_each(reflection.bindings);
    json["push_constants"] = of_each(reflection.push_constants);
    json["inputs"] = of_each(reflection.inputs);
    json["outputs"] = of_each(reflection.outputs);
    json["spec_constants"] = of_each(reflection.spec_constants);
    add_lengths(json, "workgroup_size", reflection.workgroup);
    json["shared_size"] = reflection.shared_size;
  }

 private:
  template <typename List>
  Json of_each(const List& list) {
    Json json = Json::array();
    for (const auto& element : list) json.push_back(of(element));
    return json;
  }

  void add_stages(Json& json, uint32_t stages) const {
    for (unsigned stage = 0; is_merged_ && stages >> stage != 0; ++stage) {
      if (stages >> stage & 1) json["stages"].push_back(stage_name(static_cast<Stage>(stage)));
    }
  }

  Json of(const nirvana_reflection::Member& member) {
    if (++member_count_ > kMaxListedMembers) {
      fail(ErrorKind::limit, "the interface has more than {} members to list", kMaxListedMembers);
    }
    Json json = {{"name", member.name},
                 {"type", member.type},
                 {"offset", member.offset},
                 {"size", member.size}};
    add_array(json, member);
    if (member.matrix_stride) {
      json["matrix_stride"] = member.matrix_stride;
      json["row_major"] = member.row_major;
    }
    add_qualifiers(json, member.qualifiers);
    if (member.member_count) json["members"] = of_each(member.members());
    return json;
  }

  Json of(const nirvana_reflection::Varying& varying) {
    Json json = {{"name", varying.name}, {"type", varying.type}};
    if (varying.builtin) json["builtin"] = varying.builtin;
    if (varying.location >= 0) {
      json["location"] = varying.location;
      json["component"] = varying.component;
    }
    json["interpolation"] = varying.interpolation;
    json["patch"] = varying.patch;
    if (varying.index) json["index"] = varying.index;
    add_flags(json, {{"centroid", varying.centroid},
                     {"sample", varying.sample},
                     {"per_primitive", varying.per_primitive},
                     {"invariant", varying.invariant}});
    if (varying.block) json["block"] = varying.block;
    add_array(json, varying);
    if (varying.member_count) json["members"] = of_each(varying.members);
    return json;
  }

  Json of(const nirvana_spec_constant& constant) const {
    Json json = {{"id", constant.id},
                 {"name", constant.name},
                 {"type", constant.type},
                 {"size", constant.size},
                 {"default", default_of(constant)},
                 {"default_bits", constant.default_bits}};
    add_stages(json, constant.stages);
    return json;
  }

  Json of(const nirvana_reflection::Resource& resource) {
    Json json = {{"name", resource.name}, {"type", resource.type}};
    const bool is_pushed = resource.kind == NIRVANA_RESOURCE_PUSH_CONSTANTS;
    if (!is_pushed) {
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
    if (resource.member_count) json["size"] = resource.size;
    if (is_pushed || resource.kind == NIRVANA_RESOURCE_ATOMIC_COUNTER) {
      json["offset"] = resource.offset;
    }
    if (resource.input_attachment_index >= 0) {
      json["input_attachment_index"] = resource.input_attachment_index;
    }
    add_flags(json, {{"shadow", resource.is_shadow}});
    add_qualifiers(json, resource.qualifiers);
    add_array(json, resource);
    add_stages(json, resource.stages);
    if (resource.member_count) json["members"] = of_each(resource.members);
    return json;
  }

  bool is_merged_;
  size_t member_count_ = 0;
};

Json identity_of(const Shader& shader, const std::string& file) {
  return {{"file", file},
          {"stage", stage_name(shader.stage())},
          {"entry", shader.entry_point() ? Json(shader.entry_point()->name()) : Json()}};
}

std::string text_of(const Json& json, bool on_one_line) {
  return json.dump(on_one_line ? -1 : 2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace

std::string reflect_as_json(const Shader& shader, const std::string& file, bool on_one_line) {
  Json json = identity_of(shader, file);
  JsonMaker(false).add_interface(json, nirvana_reflection(shader));
  return text_of(json, on_one_line);
}

std::string reflect_pipeline_as_json(std::span<const std::unique_ptr<Shader>> stages,
                                     std::span<const std::string> files) {
  Json json;
  std::deque<nirvana_reflection> reflections;
  std::vector<const nirvana_reflection*> all;
  for (size_t i = 0; i < stages.size(); ++i) {
    json["stages"].push_back(identity_of(*stages[i], files[i]));
    all.push_back(&reflections.emplace_back(*stages[i]));
  }
  JsonMaker(true).add_interface(json, nirvana_reflection(all));
  return text_of(json, false);
}

}  // namespace nirvana
