// The C API with owners, for tests.
#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <utility>

#include "nirvana/nirvana.h"

namespace nirvana::api_tests {

/// Owns what a C function puts into out().
template <typename T, auto kFree>
class Result {
 public:
  Result() = default;
  Result(const Result&) = delete;
  Result(Result&& other) noexcept : pointer_(std::exchange(other.pointer_, nullptr)) {}
  ~Result() { kFree(pointer_); }

  T* get() const { return pointer_; }
  T** out() {
    kFree(std::exchange(pointer_, nullptr));
    return &pointer_;
  }

 private:
  T* pointer_ = nullptr;
};

using OwnedShader = Result<nirvana_shader, nirvana_shader_free>;
using OwnedOptions = Result<nirvana_options, nirvana_options_free>;
using OwnedError = Result<nirvana_error, nirvana_error_free>;
using OwnedText = Result<char, nirvana_free>;
using OwnedBytes = Result<void, nirvana_free>;

/// Calls a function whose last parameter is for an error, and throws that error's message.
template <typename Function, typename... Arguments>
void must(Function function, Arguments... arguments) {
  OwnedError error;
  if (function(arguments..., error.out()))
    throw std::runtime_error(nirvana_error_message(error.get()));
}

inline OwnedShader translated(std::span<const uint32_t> words,
                              const nirvana_options* options = nullptr) {
  OwnedShader shader;
  must(nirvana_translate, words.data(), words.size(), options, shader.out());
  return shader;
}

inline OwnedShader parsed(std::string_view text) {
  OwnedShader shader;
  must(nirvana_parse, text.data(), text.size(), shader.out());
  return shader;
}

inline OwnedShader deserialized(std::string_view bytes) {
  OwnedShader shader;
  must(nirvana_deserialize, bytes.data(), bytes.size(), shader.out());
  return shader;
}

inline std::string text_of(const OwnedShader& shader) {
  OwnedText text;
  must(nirvana_print, shader.get(), text.out());
  return text.get();
}

inline std::string bytes_of(const OwnedShader& shader) {
  OwnedBytes bytes;
  size_t size = 0;
  must(nirvana_serialize, shader.get(), bytes.out(), &size);
  return {static_cast<const char*>(bytes.get()), size};
}

}  // namespace nirvana::api_tests
