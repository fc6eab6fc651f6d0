#pragma once

#include <cstdint>
#include <exception>
#include <string>

#include "nirvana/export.h"

namespace nirvana {

enum class ErrorKind : uint8_t {
  invalid,      ///< The input breaks a rule.
  unsupported,  ///< The input is valid, but needs something that is not implemented.
  limit,        ///< The input is past a stated limit.
  internal,     ///< A bug in Nirvana.
};

/// Where in its input an error is. A field that does not apply is zero.
struct ErrorPosition {
  uint32_t word_offset = 0;  ///< Of the instruction, in a SPIR-V module.
  uint32_t opcode = 0;
  uint32_t line = 0;  ///< In a text, counted from one.
  uint32_t column = 0;
};

/// The one exception that Nirvana throws, apart from std::bad_alloc.
class NIRVANA_API Error : public std::exception {
 public:
  /// The message is the whole sentence for the user, with the kind and the position in it.
  Error(ErrorKind kind, std::string message, ErrorPosition position = {});

  const char* what() const noexcept override { return message_.c_str(); }
  ErrorKind kind() const { return kind_; }
  const ErrorPosition& position() const { return position_; }

 private:
  ErrorKind kind_;
  std::string message_;
  ErrorPosition position_;
};

}  // namespace nirvana
