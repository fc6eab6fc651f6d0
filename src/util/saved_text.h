#pragma once

#include <string_view>

namespace nirvana {

bool is_utf16(std::string_view content);

/// The text of a file that an editor saved, without its byte order mark. Throws for UTF-16, and for
/// lines that end in CR alone, where one comment would hide all that follows it.
std::string_view saved_text(std::string_view content);

}  // namespace nirvana
