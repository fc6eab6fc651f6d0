// What the C API's opaque handles are, and how its functions keep exceptions in.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "nirvana/error.h"
#include "nirvana/nirvana.h"
#include "nirvana/spirv.h"
#include "nirvana/spirv_writer.h"

struct nirvana_error {
  nirvana_status status;
  std::string message;
  nirvana::ErrorPosition position;
};

struct nirvana_options {
  /// Its views are empty: the members below own what they would show.
  nirvana::spirv::Options translation;
  nirvana::spirv::WriteOptions writing;
  std::optional<std::string> entry;
  std::vector<nirvana::spirv::Specialization> specializations;
  std::optional<std::vector<uint32_t>> capabilities;
  std::vector<nirvana::Op> lacked_ops;
  uint32_t subgroup_size = 0;
  bool uses_spec_defaults = false;
  bool keeps_spec_constants = false;
  bool validates = false;
};

struct nirvana_shader {
  std::unique_ptr<nirvana::Shader> ir;
  bool validates = false;
  /// A pass failed half way.
  bool is_broken = false;
};

namespace nirvana::api {

/// Describes the exception that is being handled.
nirvana_status report_exception(nirvana_error** error) noexcept;

/// Runs the body of a C function.
template <typename Body>
nirvana_status guarded(nirvana_error** error, Body&& body) noexcept {
  if (error) *error = nullptr;
  try {
    body();
    return NIRVANA_SUCCESS;
  } catch (...) {
    return report_exception(error);
  }
}

/// Throws unless the caller's argument is as it must be.
void require_argument(bool is_right, const char* rule);

/// The same as guarded(), for a body that returns what the caller is to own.
template <typename T, typename Body>
nirvana_status produce(T** result, nirvana_error** error, Body&& body) noexcept {
  return guarded(error, [&] {
    require_argument(result != nullptr, "the pointer to the result is NULL");
    *result = nullptr;
    *result = body();
  });
}

template <typename T>
std::span<const T> input_span(const T* data, size_t count) {
  require_argument(data || count == 0, "the input is NULL");
  return {data, count};
}

/// Returns a copy that the caller frees with nirvana_free().
void* copy_for_caller(const void* bytes, size_t size);

/// `is_for_spirv` stands for the switch NIRVANA_FOR_SPIRV.
std::unique_ptr<Shader> translate_with(std::span<const uint32_t> words,
                                       const nirvana_options& options, bool is_for_spirv);
/// The caller owns the result.
nirvana_shader* translate(std::span<const uint32_t> words, const nirvana_options& options);

/// Throws if the handle is null or broken.
const Shader& usable(const nirvana_shader* shader);

}  // namespace nirvana::api
