// The C functions that make a shader from SPIR-V, and free it.
#include <cstdlib>
#include <cstring>
#include <new>

#include "api/handles.h"
#include "api/version.h"
#include "nirvana/validate.h"

struct nirvana_entry_points {
  std::vector<nirvana::spirv::EntryPoint> entries;
};

namespace nirvana {

void* api::copy_for_caller(const void* bytes, size_t size) {
  void* copy = std::malloc(size);
  if (!copy) throw std::bad_alloc();
  return std::memcpy(copy, bytes, size);
}

std::unique_ptr<Shader> api::translate_with(std::span<const uint32_t> words,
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

using nirvana::api::input_span;
using nirvana::api::produce;

const char* nirvana_version() { return NIRVANA_VERSION; }
void nirvana_free(void* memory) { std::free(memory); }

nirvana_status nirvana_list_entry_points(const uint32_t* words, size_t word_count,
                                         nirvana_entry_points** list, nirvana_error** error) {
  return produce(list, error, [&] {
    return new nirvana_entry_points{nirvana::spirv::entry_points(input_span(words, word_count))};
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
    const std::span<const uint32_t> module = input_span(words, word_count);
    if (!options) return new nirvana_shader{nirvana::spirv::translate(module)};
    return nirvana::api::translate(module, *options);
  });
}

nirvana_stage nirvana_shader_stage(const nirvana_shader* shader) {
  return static_cast<nirvana_stage>(shader->ir->stage());
}

void nirvana_shader_free(nirvana_shader* shader) { delete shader; }
