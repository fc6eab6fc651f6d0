#include <algorithm>
#include <bit>
#include <cstring>

#include "api/handles.h"

using nirvana::AddressFormat;
using nirvana::Op;
using nirvana::Stage;
using nirvana::api::produce;
using nirvana::api::require_argument;

static_assert(NIRVANA_STAGE_KERNEL == static_cast<int>(Stage::kernel));
static_assert(NIRVANA_ADDRESS_OFFSET32_AS_64 == static_cast<int>(AddressFormat::offset32_as_64));

namespace {

template <typename Change>
nirvana_status change(nirvana_options* options, bool is_right, Change&& apply) {
  if (!options || !is_right) return NIRVANA_ERROR_INVALID;
  return nirvana::api::guarded(nullptr, apply);
}

bool set_format(nirvana::spirv::Options& options, nirvana_memory memory,
                nirvana_address_format format) {
  using enum nirvana::Mode;
  constexpr nirvana::Mode kModes[] = {ubo,      ssbo,   push_const,   global,
                                      constant, shared, task_payload, function_temp};
  return memory <= NIRVANA_MEMORY_TEMPORARY && format <= NIRVANA_ADDRESS_OFFSET32_AS_64 &&
         set_address_format(options, kModes[memory], static_cast<AddressFormat>(format));
}

}  // namespace

nirvana_status nirvana_options_create(nirvana_options** options) {
  return nirvana_options_clone(nullptr, options);
}

nirvana_status nirvana_options_clone(const nirvana_options* options, nirvana_options** copy) {
  return produce(copy, nullptr,
                 [&] { return options ? new nirvana_options(*options) : new nirvana_options; });
}

void nirvana_options_free(nirvana_options* options) { delete options; }

nirvana_status nirvana_options_set_stage(nirvana_options* options, nirvana_stage stage) {
  return change(options, stage <= NIRVANA_STAGE_KERNEL,
                [&] { options->translation.stage = static_cast<Stage>(stage); });
}

nirvana_status nirvana_options_set_entry_point(nirvana_options* options, const char* name) {
  return change(options, name != nullptr, [&] { options->entry = name; });
}

nirvana_status nirvana_options_set_switch(nirvana_options* options, nirvana_switch which, bool on) {
  return change(options, which <= NIRVANA_SPIRV_NAMES, [&] {
    using enum nirvana::spirv::Buffers;
    switch (which) {
      case NIRVANA_OPENGL: options->translation.opengl = on; break;
      case NIRVANA_BUFFER_DEREFS: options->translation.buffers = on ? derefs : offsets; break;
      case NIRVANA_KEEP_CONTINUES: options->translation.keep_continues = on; break;
      case NIRVANA_SOURCE_LOCATIONS: options->translation.keep_source_locations = on; break;
      case NIRVANA_VALIDATE: options->validates = on; break;
      case NIRVANA_SPEC_DEFAULTS: options->uses_spec_defaults = on; break;
      case NIRVANA_KEEP_SPEC_CONSTANTS: options->keeps_spec_constants = on; break;
      case NIRVANA_FOR_SPIRV: options->translation.keep_interface = on; break;
      case NIRVANA_SPIRV_NAMES: options->writing.names = on; break;
      case NIRVANA_SWITCH_MAX_ENUM: break;
    }
  });
}

nirvana_status nirvana_options_specialize(nirvana_options* options, uint32_t id, const void* value,
                                          size_t size) {
  return change(options, value && std::has_single_bit(size) && size <= sizeof(uint64_t), [&] {
    uint64_t bits = 0;
    std::memcpy(&bits, value, size);
    options->specializations.push_back({id, bits});
  });
}

nirvana_status nirvana_options_set_address_format(nirvana_options* options, nirvana_memory memory,
                                                  nirvana_address_format format) {
  return options && set_format(options->translation, memory, format) ? NIRVANA_SUCCESS
                                                                     : NIRVANA_ERROR_INVALID;
}

nirvana_status nirvana_options_set_address_formats(nirvana_options* options,
                                                   nirvana_address_format ubo,
                                                   nirvana_address_format ssbo) {
  nirvana::spirv::Options changed = options ? options->translation : nirvana::spirv::Options();
  const bool suit = set_format(changed, NIRVANA_MEMORY_UBO, ubo) &&
                    set_format(changed, NIRVANA_MEMORY_SSBO, ssbo);
  return change(options, suit, [&] { options->translation = changed; });
}

nirvana_status nirvana_options_set_descriptor_sizes(nirvana_options* options, uint32_t sampler,
                                                    uint32_t image, uint32_t buffer) {
  return change(options, sampler && image && buffer,
                [&] { options->translation.descriptor_sizes = {sampler, image, buffer}; });
}

nirvana_status nirvana_options_set_capabilities(nirvana_options* options,
                                                const uint32_t* capabilities, size_t count) {
  return change(options, capabilities || count == 0,
                [&] { options->capabilities = std::vector(capabilities, capabilities + count); });
}

nirvana_status nirvana_options_set_lacked_ops(nirvana_options* options, const char* names) {
  return change(options, names != nullptr, [&] {
    std::vector<Op> ops;
    for (std::string_view rest = names; !rest.empty();) {
      const std::string_view name = rest.substr(0, rest.find(','));
      const std::optional<Op> op = nirvana::find_by_name<Op>(name);
      require_argument(op.has_value(), "there is no such operation");
      ops.push_back(*op);
      rest.remove_prefix(std::min(name.size() + 1, rest.size()));
    }
    options->lacked_ops = std::move(ops);
  });
}

nirvana_status nirvana_options_set_subgroup_size(nirvana_options* options, uint32_t size) {
  return change(options, std::popcount(size) <= 1, [&] { options->subgroup_size = size; });
}

nirvana_status nirvana_options_set_memory_limit(nirvana_options* options, size_t bytes) {
  return change(options, true, [&] { options->translation.memory_limit = bytes; });
}
