// The C functions for the text and the binary form, and those that check and copy a shader.
#include "api/handles.h"
#include "nirvana/binary.h"
#include "nirvana/text.h"
#include "nirvana/validate.h"

using nirvana::api::copy_for_caller;
using nirvana::api::guarded;
using nirvana::api::input_span;
using nirvana::api::produce;
using nirvana::api::require_argument;
using nirvana::api::usable;

namespace {

std::string_view input_bytes(const void* data, size_t size) {
  return {input_span(static_cast<const char*>(data), size).data(), size};
}

/// The copy ends with a zero.
char* copy_text(const std::string& text) {
  return static_cast<char*>(copy_for_caller(text.c_str(), text.size() + 1));
}

}  // namespace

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

nirvana_status nirvana_print(const nirvana_shader* shader, char** text, nirvana_error** error) {
  return produce(text, error, [&] { return copy_text(nirvana::print(usable(shader))); });
}

nirvana_status nirvana_parse(const char* text, size_t length, nirvana_shader** shader,
                             nirvana_error** error) {
  return produce(shader, error,
                 [&] { return new nirvana_shader{nirvana::parse(input_bytes(text, length))}; });
}

nirvana_status nirvana_serialize(const nirvana_shader* shader, void** data, size_t* size,
                                 nirvana_error** error) {
  return produce(data, error, [&] {
    require_argument(size != nullptr, "the pointer to the size is NULL");
    const std::string bytes = nirvana::serialize(usable(shader));
    *size = bytes.size();
    return copy_text(bytes);
  });
}

nirvana_status nirvana_deserialize(const void* data, size_t size, nirvana_shader** shader,
                                   nirvana_error** error) {
  return produce(shader, error,
                 [&] { return new nirvana_shader{nirvana::deserialize(input_bytes(data, size))}; });
}
