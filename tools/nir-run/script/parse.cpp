#include "nir-run/script/parse.h"

#include "nir-run/script/amber_parser.h"
#include "nir-run/script/vkscript_parser.h"
#include "util/saved_text.h"

namespace nirvana::script {

Script parse_script(std::string_view text, const FileSource* files) {
  try {
    text = saved_text(text);
  } catch (const Error& error) {
    rethrow_at_line(1, error);
  }
  const size_t start = text.find_first_not_of(" \t\r\n");
  if (start != std::string_view::npos && text.substr(start).starts_with("#!amber")) {
    return AmberParser(text, files).parse();
  }
  return parse_vkscript(text);
}

}  // namespace nirvana::script
