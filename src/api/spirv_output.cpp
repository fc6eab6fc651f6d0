// The C functions that write SPIR-V.
#include "api/handles.h"
#include "api/validating_observer.h"
#include "nirvana/passes/optimize.h"

using nirvana::api::copy_for_caller;
using nirvana::api::input_span;
using nirvana::api::produce;
using nirvana::api::require_argument;
using nirvana::api::usable;

namespace {

uint32_t* write_for_caller(const nirvana::Shader& shader, const nirvana_options* options,
                           size_t* count) {
  const std::vector<uint32_t> words =
      nirvana::spirv::write(shader, options ? options->writing : nirvana::spirv::WriteOptions());
  void* copy = copy_for_caller(words.data(), std::span(words).size_bytes());
  *count = words.size();
  return static_cast<uint32_t*>(copy);
}

void clear_count(size_t* count) {
  require_argument(count != nullptr, "the pointer to the count is NULL");
  *count = 0;
}

}  // namespace

nirvana_status nirvana_write_spirv(const nirvana_shader* shader, const nirvana_options* options,
                                   uint32_t** result, size_t* result_count, nirvana_error** error) {
  return produce(result, error, [&] {
    clear_count(result_count);
    return write_for_caller(usable(shader), options, result_count);
  });
}

nirvana_status nirvana_optimize_spirv(const uint32_t* words, size_t word_count,
                                      const nirvana_options* options, uint32_t** result,
                                      size_t* result_count, nirvana_error** error) {
  return produce(result, error, [&] {
    clear_count(result_count);
    const nirvana_options defaults;
    const nirvana_options& chosen = options ? *options : defaults;
    const std::unique_ptr<nirvana::Shader> shader =
        nirvana::api::translate_with(input_span(words, word_count), chosen, true);
    nirvana::api::ValidateEachPass validator;
    nirvana::optimize(*shader, {}, chosen.validates ? &validator : nullptr);
    return write_for_caller(*shader, options, result_count);
  });
}
