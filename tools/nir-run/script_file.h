#pragma once

#include <string>
#include <vector>

#include "nir-run/script/script.h"

namespace nirvana::script {

/// Reads and parses a script. The files that it names are looked for beside it.
Script load_script(const std::string& path);
Script load_script(const std::string& path, std::string_view content);

/// The .amber and .vkscript files in a folder and below it, in the order of their paths.
std::vector<std::string> find_scripts(const std::string& folder);

bool is_folder(const std::string& path);

}  // namespace nirvana::script
