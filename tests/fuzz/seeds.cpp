#include "fuzz/seeds.h"

#include "common/files.h"
#include "common/spirv_input.h"
#include "nir/binary/stream.h"
#include "nirvana/binary.h"
#include "nirvana/error.h"
#include "nirvana/spirv.h"
#include "nirvana/text.h"
#include "support/cases.h"

namespace nirvana::fuzz {

void Seeds::add_folder(const std::string& folder) {
  for (const std::string& path : file_tests::files_below(folder)) {
    if (path.ends_with(".amber") || path.ends_with(".vkscript")) {
      script.push_back(read_file(path));
    } else if (path.ends_with(".spv")) {
      add_input(path, read_file(path));
    } else if (path.ends_with(".nir") || path.ends_with(".spvasm")) {
      for (const file_tests::Case& test : file_tests::read_cases(path)) add_input(path, test.input);
    }
  }
}

void Seeds::add_input(const std::string& path, const std::string& content) {
  std::unique_ptr<Shader> shader;
  try {
    if (path.ends_with(".nir")) {
      shader = parse(content);
    } else {
      const std::vector<uint32_t> words = spirv_words(content);
      shader = spirv::translate(words);
      translate.emplace_back(spirv_bytes(words));
    }
  } catch (const Error&) {
    return;
  }
  text.push_back(print(*shader));
  binary.emplace_back(binary::unseal(serialize(*shader)));
}

}  // namespace nirvana::fuzz
