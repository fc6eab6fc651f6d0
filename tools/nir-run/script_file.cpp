#include "nir-run/script_file.h"

#include <algorithm>
#include <filesystem>

#include "common/files.h"
#include "nir-run/script/parse.h"

namespace nirvana::script {
namespace {

namespace fs = std::filesystem;

class FilesBeside : public FileSource {
 public:
  explicit FilesBeside(const fs::path& script) : folder_(fs::path(".") / script.parent_path()) {}

  std::string read(std::string_view name) const override {
    const fs::path path = folder_ / name;
    // A device or a pipe may never end.
    std::error_code ignored;
    if (fs::is_other(path, ignored)) fail(ErrorKind::invalid, "{} is no regular file", name);
    return read_file(path.string());
  }

 private:
  fs::path folder_;
};

}  // namespace

Script load_script(const std::string& path) { return load_script(path, read_file(path)); }

Script load_script(const std::string& path, std::string_view content) {
  const FilesBeside files(path);
  Script script = parse_script(content, &files);
  for (Shader& shader : script.shaders) {
    shader.file =
        shader.file.empty() ? path : (fs::path(path).parent_path() / shader.file).string();
  }
  return script;
}

std::vector<std::string> find_scripts(const std::string& folder) {
  std::vector<std::string> paths;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    const fs::path extension = entry->path().extension();
    if (extension == ".amber" || extension == ".vkscript") paths.push_back(entry->path().string());
  }
  if (error) fail(ErrorKind::invalid, "cannot list {}: {}", folder, error.message());
  std::sort(paths.begin(), paths.end());
  return paths;
}

bool is_folder(const std::string& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

}  // namespace nirvana::script
