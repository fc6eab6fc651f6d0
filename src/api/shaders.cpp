#include <cstdlib>
#include <cstring>
#include <new>

#include "api/handles.h"
#include "api/version.h"
#include "nirvana/binary.h"
#include "nirvana/passes/link.h"
#include "nirvana/passes/optimize.h"
#include "nirvana/passes/registry.h"
#include "nirvana/passes/specialize.h"
#include "nirvana/text.h"
#include "nirvana/validate.h"

struct nirvana_entry_points {
  std::vector<nirvana::spirv::EntryPoint> entries;
};

namespace nirvana {
namespace {

using api::require_argument;

template <typename T>
std::span<const T> input_span(const T* data, size_t count) {
  require_argument(data || count == 0, "the input is NULL");
  return {data, count};
}

std::string_view input_bytes(const void* data, size_t size) {
  return {input_span(static_cast<const char*>(data), size).data(), size};
}

/// With a zero after it, for nirvana_free().
char* copy_for_caller(const std::string& bytes) {
  void* copy = std::malloc(bytes.size() + 1);
  if (!copy) throw std::bad_alloc();
  return static_cast<char*>(std::memcpy(copy, bytes.c_str(), bytes.size() + 1));
}

/// For nirvana_free().
uint32_t* write_for_caller(const Shader& shader, const nirvana_options* options, size_t* count) {
  const std::vector<uint32_t> words =
      spirv::write(shader, options ? options->writing : spirv::WriteOptions());
  const size_t size = words.size() * sizeof(uint32_t);
  void* copy = std::malloc(size);
  if (!copy) throw std::bad_alloc();
  *count = words.size();
  return static_cast<uint32_t*>(std::memcpy(copy, words.data(), size));
}

void clear_count(size_t* count) {
  require_argument(count != nullptr, "the pointer to the count is NULL");
  *count = 0;
}

class ValidateEachPass final : public PassObserver {
  void after_pass(std::string_view name, Shader& shader, bool changed) override {
    if (changed) validate(shader, name);
  }
};

std::unique_ptr<Shader> translate_with(std::span<const uint32_t> words,
                                       const nirvana_options& options, bool is_for_spirv) {
  spirv::Options translation = options.translation;
  translation.keep_interface = is_for_spirv;
  if (is_for_spirv) translation.buffers = spirv::Buffers::derefs;
  translation.entry = options.entry;
  translation.specializations = options.specializations;
  if (options.keeps_spec_constants || is_for_spirv) {
    translation.spec_constants = spirv::UnsetConstants::keep;
  }
  if (options.uses_spec_defaults) translation.spec_constants = spirv::UnsetConstants::use_defaults;
  translation.capabilities = options.capabilities;
  std::unique_ptr<Shader> shader = spirv::translate(words, translation);
  for (const Op op : options.lacked_ops) shader->set_lacks(op);
  if (options.subgroup_size) shader->info().subgroup_size = options.subgroup_size;
  if (options.validates) validate(*shader, "translation");
  return shader;
}

}  // namespace

nirvana_shader* api::translate(std::span<const uint32_t> words, const nirvana_options& options) {
  return new nirvana_shader{translate_with(words, options, options.translation.keep_interface),
                            options.validates};
}

const Shader& api::usable(const nirvana_shader* shader) {
  require_argument(shader != nullptr, "the shader is NULL");
  require_argument(!shader->is_broken, "a pass has failed on this shader");
  return *shader->ir;
}

Shader& shader_of(nirvana_shader* shader) { return *shader->ir; }
const Shader& shader_of(const nirvana_shader* shader) { return *shader->ir; }

}  // namespace nirvana

using nirvana::api::guarded;
using nirvana::api::produce;
using nirvana::api::require_argument;
using nirvana::api::usable;

const char* nirvana_version() { return NIRVANA_VERSION; }
void nirvana_free(void* memory) { std::free(memory); }

nirvana_status nirvana_list_entry_points(const uint32_t* words, size_t word_count,
                                         nirvana_entry_points** list, nirvana_error** error) {
  return produce(list, error, [&] {
    return new nirvana_entry_points{
        nirvana::spirv::entry_points(nirvana::input_span(words, word_count))};
  });
}

size_t nirvana_entry_points_count(const nirvana_entry_points* list) { return list->entries.size(); }

const char* nirvana_entry_points_name(const nirvana_entry_points* list, size_t i) {
  return list->entries[i].name.c_str();
}

nirvana_stage nirvana_entry_points_stage(const nirvana_entry_points* list, size_t i) {
  return static_cast<nirvana_stage>(list->entries[i].stage);
}

void nirvana_entry_points_free(nirvana_entry_points* list) { delete list; }

nirvana_status nirvana_translate(const uint32_t* words, size_t word_count,
                                 const nirvana_options* options, nirvana_shader** shader,
                                 nirvana_error** error) {
  return produce(shader, error, [&] {
    const std::span<const uint32_t> module = nirvana::input_span(words, word_count);
    if (!options) return new nirvana_shader{nirvana::spirv::translate(module)};
    return nirvana::api::translate(module, *options);
  });
}

nirvana_status nirvana_run_passes(nirvana_shader* shader, const char* passes,
                                  nirvana_error** error) {
  return guarded(error, [&] {
    usable(shader);
    require_argument(passes != nullptr, "the list of passes is NULL");
    const nirvana::PassList list(passes);
    nirvana::ValidateEachPass validator;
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

nirvana_status nirvana_validate(const nirvana_shader* shader, nirvana_error** error) {
  return guarded(error, [&] { nirvana::validate(usable(shader)); });
}

nirvana_status nirvana_clone(const nirvana_shader* shader, nirvana_shader** copy,
                             nirvana_error** error) {
  return produce(copy, error, [&] {
    std::unique_ptr<nirvana::Shader> twin = nirvana::clone(usable(shader));
    return new nirvana_shader{std::move(twin), shader->validates};
  });
}

nirvana_stage nirvana_shader_stage(const nirvana_shader* shader) {
  return static_cast<nirvana_stage>(shader->ir->stage());
}

void nirvana_shader_free(nirvana_shader* shader) { delete shader; }

nirvana_status nirvana_print(const nirvana_shader* shader, char** text, nirvana_error** error) {
  return produce(text, error,
                 [&] { return nirvana::copy_for_caller(nirvana::print(usable(shader))); });
}

nirvana_status nirvana_parse(const char* text, size_t length, nirvana_shader** shader,
                             nirvana_error** error) {
  return produce(shader, error, [&] {
    return new nirvana_shader{nirvana::parse(nirvana::input_bytes(text, length))};
  });
}

nirvana_status nirvana_serialize(const nirvana_shader* shader, void** data, size_t* size,
                                 nirvana_error** error) {
  return produce(data, error, [&] {
    require_argument(size != nullptr, "the pointer to the size is NULL");
    const std::string bytes = nirvana::serialize(usable(shader));
    *size = bytes.size();
    return nirvana::copy_for_caller(bytes);
  });
}

nirvana_status nirvana_deserialize(const void* data, size_t size, nirvana_shader** shader,
                                   nirvana_error** error) {
  return produce(shader, error, [&] {
    return new nirvana_shader{nirvana::deserialize(nirvana::input_bytes(data, size))};
  });
}

nirvana_status nirvana_write_spirv(const nirvana_shader* shader, const nirvana_options* options,
                                   uint32_t** result, size_t* result_count, nirvana_error** error) {
  return produce(result, error, [&] {
    nirvana::clear_count(result_count);
    return nirvana::write_for_caller(usable(shader), options, result_count);
  });
}

nirvana_status nirvana_optimize_spirv(const uint32_t* words, size_t word_count,
                                      const nirvana_options* options, uint32_t** result,
                                      size_t* result_count, nirvana_error** error) {
  return produce(result, error, [&] {
    nirvana::clear_count(result_count);
    const nirvana_options defaults;
    const nirvana_options& chosen = options ? *options : defaults;
    const std::unique_ptr<nirvana::Shader> shader =
        nirvana::translate_with(nirvana::input_span(words, word_count), chosen, true);
    nirvana::ValidateEachPass validator;
    nirvana::optimize(*shader, {}, chosen.validates ? &validator : nullptr);
    return nirvana::write_for_caller(*shader, options, result_count);
  });
}
