#include "common/selection.h"

#include <algorithm>
#include <cctype>

#include "nirvana/specialization.h"
#include "util/format.h"

namespace nirvana {
namespace {

struct StageNames {
  Stage stage;
  std::string_view names[3];
};

constexpr StageNames kStages[] = {
    {Stage::vertex, {"vs", "vertex", "vert"}},
    {Stage::tess_ctrl, {"tcs", "tess-ctrl", "tesc"}},
    {Stage::tess_eval, {"tes", "tess-eval", "tese"}},
    {Stage::geometry, {"gs", "geometry", "geom"}},
    {Stage::fragment, {"fs", "fragment", "frag"}},
    {Stage::compute, {"cs", "compute", "comp"}},
    {Stage::kernel, {"cl", "kernel"}},
    {Stage::task, {"task"}},
    {Stage::mesh, {"mesh"}},
    {Stage::raygen, {"rgen"}},
    {Stage::intersection, {"rint"}},
    {Stage::any_hit, {"rahit"}},
    {Stage::closest_hit, {"rchit"}},
    {Stage::miss, {"rmiss"}},
    {Stage::callable, {"rcall"}},
};

Stage parse_stage(std::string name) {
  for (char& c : name) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  std::string known;
  for (const auto& [stage, names] : kStages) {
    if (std::find(std::begin(names), std::end(names), name) != std::end(names)) return stage;
    known += format(" {}", names[0]);
  }
  throw UsageError{format("there is no stage '{}'; the stages are{}", name, known)};
}

Specialization parse_specialization(const std::string& text) {
  if (std::optional<Specialization> parsed = specialization_from_text(text)) return *parsed;
  throw UsageError{
      format("--spec takes ID=VALUE or NAME=VALUE, such as 3=1.5, and not '{}'", text)};
}

}  // namespace

void Selection::add_to(CommandLine& command_line) {
  command_line.option("-s,--stage", stage_, "STAGE",
                      "The entry point's stage: vs, tcs, tes, gs, fs, cs, cl, task, mesh, rgen, "
                      "rint, rahit, rchit, rmiss or rcall");
  command_line.option("-e,--entry", entry_, "NAME", "The entry point's name");
  command_line.flag("-g,--opengl", opengl_, "The module is for OpenGL");
  command_line.option("--spec", specs_, "ID=VALUE",
                      "Set a specialization constant, by its ID or its name");
}

spirv::Options Selection::options() {
  specializations_.resize(specs_.size());
  std::transform(specs_.begin(), specs_.end(), specializations_.begin(), parse_specialization);
  spirv::Options options{.opengl = opengl_, .specializations = specializations_};
  if (!stage_.empty()) options.stage = parse_stage(stage_);
  if (!entry_.empty()) options.entry = entry_;
  return options;
}

std::string_view stage_name(Stage stage) {
  const auto& names = std::ranges::find(kStages, stage, &StageNames::stage)->names;
  return names[1].empty() ? names[0] : names[1];
}

}  // namespace nirvana
