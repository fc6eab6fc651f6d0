// One reflection for all the stages of a pipeline.
#include <algorithm>
#include <map>
#include <set>
#include <string_view>
#include <tuple>
#include <utility>

#include "api/handles.h"
#include "api/reflection.h"
#include "util/error.h"

namespace nirvana {
namespace {

using MergedResource = nirvana_reflection::Resource;

/// Keeps the description that asks the most of a descriptor, and adds what the other stage does.
void absorb(MergedResource& known, MergedResource other) {
  const auto demand = [](const MergedResource& resource) {
    return std::tuple(resource.kind == NIRVANA_RESOURCE_COMBINED_IMAGE_SAMPLER, resource.count == 0,
                      resource.count, resource.size);
  };
  if (demand(other) > demand(known)) std::swap(known, other);
  if (other.size > known.size) {
    known.size = other.size;
    known.members = other.members;
    known.member_count = other.member_count;
  }
  if (known.count != 0 && (other.count == 0 || other.count > known.count)) {
    known.count = other.count;
    known.dimensions = other.dimensions;
    known.dimension_count = other.dimension_count;
  }
  known.use |= other.use;
  known.stages |= other.stages;
  // Qualifiers that promise hold only if all stages promise. Those that demand hold if any does.
  constexpr uint32_t kDemands = NIRVANA_QUALIFIER_COHERENT | NIRVANA_QUALIFIER_VOLATILE;
  known.qualifiers =
      (known.qualifiers & other.qualifiers) | ((known.qualifiers | other.qualifiers) & kDemands);
}

/// Joins the resources that have one key, and puts them in the order of their keys.
template <typename KeyOf>
void join_by(std::vector<MergedResource>& resources, KeyOf key_of) {
  std::map<decltype(key_of(resources[0])), MergedResource> joined;
  for (const MergedResource& resource : resources) {
    const auto [known, is_new] = joined.try_emplace(key_of(resource), resource);
    if (!is_new) absorb(known->second, resource);
  }
  resources.clear();
  for (const auto& [key, resource] : joined) resources.push_back(resource);
}

/// Vulkan lets a shader read a combined image sampler as a sampler or as a sampled image.
void join_bindings(std::vector<MergedResource>& bindings) {
  std::set<std::pair<uint32_t, uint32_t>> combined;
  for (const MergedResource& resource : bindings) {
    if (resource.kind != NIRVANA_RESOURCE_COMBINED_IMAGE_SAMPLER) continue;
    combined.emplace(resource.set, resource.binding);
  }
  join_by(bindings, [&](const MergedResource& resource) {
    const bool is_half = resource.kind == NIRVANA_RESOURCE_SAMPLER ||
                         resource.kind == NIRVANA_RESOURCE_SAMPLED_IMAGE;
    const bool joins = is_half && combined.contains({resource.set, resource.binding});
    return std::tuple(resource.set, resource.binding,
                      joins ? NIRVANA_RESOURCE_COMBINED_IMAGE_SAMPLER : resource.kind,
                      resource.offset);
  });
}

void join_spec_constants(std::vector<nirvana_spec_constant>& constants) {
  std::map<std::tuple<uint32_t, std::string_view, uint64_t>, nirvana_spec_constant> joined;
  for (const nirvana_spec_constant& constant : constants) {
    joined.try_emplace({constant.id, constant.type, constant.default_bits}, constant)
        .first->second.stages |= constant.stages;
  }
  constants.clear();
  for (const auto& [key, constant] : joined) constants.push_back(constant);
}

}  // namespace
}  // namespace nirvana

nirvana_reflection::nirvana_reflection(std::span<const nirvana_reflection* const> stages)
    : inputs(stages.front()->inputs), outputs(stages.back()->outputs) {
  const auto append = [](auto& all, const auto& some) {
    all.insert(all.end(), some.begin(), some.end());
  };
  workgroup = stages.front()->workgroup;
  for (const nirvana_reflection* stage : stages) {
    append(arenas_, stage->arenas_);
    append(bindings, stage->bindings);
    append(push_constants, stage->push_constants);
    append(spec_constants, stage->spec_constants);
    if (stage->workgroup[0].length != 0) workgroup = stage->workgroup;
    shared_size = std::max(shared_size, stage->shared_size);
  }
  nirvana::join_bindings(bindings);
  nirvana::join_by(push_constants,
                   [](const Resource& block) { return std::pair(block.offset, block.size); });
  nirvana::join_spec_constants(spec_constants);
}

nirvana_status nirvana_reflection_merge(const nirvana_reflection* const* stages, size_t stage_count,
                                        nirvana_reflection** merged, nirvana_error** error) {
  return nirvana::api::produce(merged, error, [&] {
    const std::span all(stages, stages ? stage_count : 0);
    if (all.empty() || std::ranges::count(all, nullptr) != 0) {
      nirvana::fail(nirvana::ErrorKind::invalid, "a stage's reflection is missing");
    }
    return new nirvana_reflection(all);
  });
}
