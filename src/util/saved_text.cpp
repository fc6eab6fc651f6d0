#include "util/saved_text.h"

#include "util/error.h"

namespace nirvana {

bool is_utf16(std::string_view content) {
  return content.starts_with("\xff\xfe") || content.starts_with("\xfe\xff");
}

std::string_view saved_text(std::string_view content) {
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  if (is_utf16(content)) fail(ErrorKind::invalid, "the text is UTF-16, and must be UTF-8");
  const size_t after_returns = content.find_first_not_of('\r', content.find_first_of("\r\n"));
  if (after_returns != content.npos && content[after_returns] != '\n') {
    fail(ErrorKind::invalid, "the lines end in CR alone, and must end in LF or CRLF");
  }
  if (content.starts_with(kByteOrderMark)) content.remove_prefix(kByteOrderMark.size());
  return content;
}

}  // namespace nirvana
