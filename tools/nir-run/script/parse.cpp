#include "nir-run/script/parse.h"

#include "nir-run/script/amber_parser.h"
#include "nir-run/script/vkscript_parser.h"

namespace nirvana::script {

Script parse_script(std::string_view text, const FileSource* files) {
  constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";
  if (text.starts_with(kUtf8Mark)) text.remove_prefix(kUtf8Mark.size());
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    fail_at_line(1, ErrorKind::unsupported, "UTF-16; save the script as UTF-8");
  }
  const size_t start = text.find_first_not_of(" \t\r\n");
  if (start != std::string_view::npos && text.substr(start).starts_with("#!amber")) {
    return AmberParser(text, files).parse();
  }
  return parse_vkscript(text);
}

}  // namespace nirvana::script
