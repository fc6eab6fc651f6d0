#pragma once

#include "util/error.h"

namespace nirvana::spirv::writer {

/// Throws an Error that reads "unsupported: writing WHAT as SPIR-V".
template <typename... Args>
[[noreturn]] void refuse(fmt::format_string<const Args&...> what, const Args&... arguments) {
  fail(ErrorKind::unsupported, "writing {} as SPIR-V",
       format_erased(what, fmt::make_format_args(arguments...)));
}

}  // namespace nirvana::spirv::writer
