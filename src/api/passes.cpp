// The C functions that run passes.
#include "api/handles.h"
#include "api/validating_observer.h"
#include "nirvana/passes/link.h"
#include "nirvana/passes/optimize.h"
#include "nirvana/passes/registry.h"
#include "nirvana/passes/specialize.h"

using nirvana::api::guarded;
using nirvana::api::require_argument;
using nirvana::api::usable;

nirvana_status nirvana_run_passes(nirvana_shader* shader, const char* passes,
                                  nirvana_error** error) {
  return guarded(error, [&] {
    usable(shader);
    require_argument(passes != nullptr, "the list of passes is NULL");
    const nirvana::PassList list(passes);
    nirvana::api::ValidateEachPass validator;
    shader->is_broken = true;
    list.run(*shader->ir, shader->validates ? &validator : nullptr);
    shader->is_broken = false;
  });
}

nirvana_status nirvana_specialize(nirvana_shader* shader, const nirvana_options* options,
                                  nirvana_error** error) {
  return guarded(error, [&] {
    usable(shader);
    require_argument(options != nullptr, "the options are NULL");
    shader->is_broken = true;
    nirvana::specialize(*shader->ir, {options->specializations, options->uses_spec_defaults});
    shader->is_broken = false;
  });
}

nirvana_status nirvana_link(nirvana_shader* producer, nirvana_shader* consumer,
                            nirvana_error** error) {
  return guarded(error, [&] {
    usable(producer);
    usable(consumer);
    producer->is_broken = consumer->is_broken = true;
    nirvana::link_stages(*producer->ir, *consumer->ir);
    for (nirvana_shader* shader : {producer, consumer}) {
      if (shader->validates) nirvana::validate(*shader->ir, "linking");
      shader->is_broken = false;
    }
  });
}

nirvana_status nirvana_constant_data(const nirvana_shader* shader, void** data, size_t* size,
                                     nirvana_error** error) {
  return nirvana::api::produce(data, error, [&] {
    require_argument(size != nullptr, "the pointer to the size is NULL");
    const std::vector<std::byte> bytes = nirvana::constant_data(usable(shader));
    *size = bytes.size();
    return bytes.empty() ? nullptr : nirvana::api::copy_for_caller(bytes.data(), bytes.size());
  });
}
