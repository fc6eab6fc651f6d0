#pragma once

#include <string_view>

#include "nir-run/script/script.h"

namespace nirvana::script {

/// Appends what a command line gives as DATA: a list with commas, whose items are a number, a range
/// `A..B` of integers, a repetition `NUMBER*COUNT`, or as the last `@FILE` for a file's bytes. A
/// `TYPE:` before an item holds from there on, and the first is the type of the buffer. Each number
/// is aligned to its size. A mistake throws a UsageError that names the option.
void append_data(Buffer& buffer, std::string_view text, const char* option);

/// Throws above kMaxBufferBytes.
void check_buffer_bytes(uint64_t bytes);

}  // namespace nirvana::script
