#include "spirv2nir/output.h"

#include <filesystem>
#include <map>
#include <utility>

#include "common/files.h"
#include "nir/text/spelling.h"
#include "nirvana/binary.h"
#include "nirvana/text.h"
#include "spirv2nir/reports.h"
#include "util/format.h"

namespace nirvana {

Output::Output(std::string path, OutputForm form, SpirvOutputOptions spirv,
               std::span<const Input> inputs)
    : path_(std::move(path)), form_(form), spirv_(spirv) {
  spirv.check(path_);
  std::error_code unknown;
  is_folder_ = path_.ends_with('/') ||
               (path_ != "-" && std::filesystem::is_directory(as_path(path_), unknown));
  joins_many_ = !is_folder_ && inputs.size() > 1;
  if (joins_many_ && (form == OutputForm::binary || form == OutputForm::spirv)) {
    throw UsageError{format("{} needs -o FOLDER/ for many files",
                            form == OutputForm::spirv ? "--spirv" : "--serialize")};
  }
  std::map<std::string, std::string> sources;
  for (const Input& input : inputs) {
    const std::string target = is_folder_ ? path_for(input) : path_;
    if (target != "-" &&
        std::filesystem::equivalent(as_path(target), as_path(input.path), unknown)) {
      throw UsageError{nirvana::format("{} is both an input and the output", target)};
    }
    if (is_folder_ && !sources.emplace(target, input.path).second) {
      throw UsageError{
          format("{} and {} would both go to {}", sources[target], input.path, target)};
    }
  }
}

std::string Output::path_for(const Input& input) const {
  static constexpr const char* kSuffixes[] = {".nir", ".csv", ".dot", ".json", ".nirb", ".spv"};
  return as_name((as_path(path_) / as_path(input.relative_path))
                     .replace_extension(kSuffixes[static_cast<size_t>(form_)]));
}

std::string Output::render(const Shader& shader, const Input& input) const {
  const std::string heading = joins_many_ ? format("// {}\n", text::quoted(input.path)) : "";
  switch (form_) {
    case OutputForm::text: break;
    case OutputForm::statistics: return statistics_row(shader, input.path);
    case OutputForm::dot: return heading + draw_control_flow(shader);
    case OutputForm::reflection: return reflect_as_json(shader, input.path, joins_many_);
    case OutputForm::binary: return serialize(shader);
    case OutputForm::spirv: return spirv_.write(shader);
  }
  return heading + print(shader);
}

void Output::add(const Input& input, const std::string& result) {
  const bool starts_file = is_folder_ || !std::exchange(has_started_, true);
  const std::string header =
      starts_file && form_ == OutputForm::statistics ? statistics_header() : "";
  if (is_folder_) {
    const std::string target = path_for(input);
    // If this fails, so does the write, which says why.
    std::error_code ignored;
    std::filesystem::create_directories(as_path(target).parent_path(), ignored);
    write_file(target, header + result);
  } else if (path_ == "-") {
    write_file(path_, header + result);
  } else {
    collected_ += header + result;
  }
}

void Output::finish() const {
  if (!collected_.empty()) write_file(path_, collected_);
}

}  // namespace nirvana
