#include <new>

#include "api/handles.h"
#include "util/error.h"

namespace nirvana::api {
namespace {

/// The one error that must be had without memory. Nothing changes it.
nirvana_error* out_of_memory() {
  // The message fits in the string itself.
  static const nirvana_error kError{NIRVANA_ERROR_OUT_OF_MEMORY, "out of memory", {}};
  return const_cast<nirvana_error*>(&kError);
}

nirvana_status status_of(ErrorKind kind) {
  switch (kind) {
    case ErrorKind::invalid: return NIRVANA_ERROR_INVALID;
    case ErrorKind::unsupported: return NIRVANA_ERROR_UNSUPPORTED;
    case ErrorKind::limit: return NIRVANA_ERROR_LIMIT;
    case ErrorKind::internal: break;
  }
  return NIRVANA_ERROR_INTERNAL;
}

nirvana_error describe_exception() {
  try {
    throw;
  } catch (const Error& error) {
    return {status_of(error.kind()), error.what(), error.position()};
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    return {NIRVANA_ERROR_INTERNAL, format("{}: {}", describe(ErrorKind::internal), error.what())};
  }
}

}  // namespace

nirvana_status report_exception(nirvana_error** error) noexcept {
  try {
    const nirvana_error described = describe_exception();
    if (error) *error = new nirvana_error(described);
    return described.status;
  } catch (const std::bad_alloc&) {
    if (error) *error = out_of_memory();
    return NIRVANA_ERROR_OUT_OF_MEMORY;
  }
}

void require_argument(bool is_right, const char* rule) {
  if (!is_right) fail(ErrorKind::invalid, "{}", rule);
}

}  // namespace nirvana::api

nirvana_status nirvana_error_status(const nirvana_error* error) { return error->status; }
const char* nirvana_error_message(const nirvana_error* error) { return error->message.c_str(); }
uint32_t nirvana_error_word_offset(const nirvana_error* error) {
  return error->position.word_offset;
}
uint32_t nirvana_error_opcode(const nirvana_error* error) { return error->position.opcode; }
uint32_t nirvana_error_line(const nirvana_error* error) { return error->position.line; }
uint32_t nirvana_error_column(const nirvana_error* error) { return error->position.column; }

void nirvana_error_free(nirvana_error* error) {
  if (error != nirvana::api::out_of_memory()) delete error;
}
