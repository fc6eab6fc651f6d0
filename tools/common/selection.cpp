#include "common/selection.h"

#include <algorithm>
#include <bit>
#include <cctype>
#include <charconv>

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

template <typename Number, typename... Base>
bool read_whole(std::string_view text, Number& number, Base... base) {
  const auto [end, error] =
      std::from_chars(text.data(), text.data() + text.size(), number, base...);
  return error == std::errc() && end == text.data() + text.size();
}

Stage parse_stage(std::string name) {
  for (char& c : name) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  std::string known;
  for (const auto& [stage, names] : kStages) {
    if (std::find(std::begin(names), std::end(names), name) != std::end(names)) return stage;
    known += format(" {}", names[0]);
  }
  throw UsageError{format("there is no stage '{}'; the stages are{}", name, known)};
}

/// The value is true, false, an integer, a float, or bits after "0x".
spirv::Specialization parse_specialization(const std::string& text) {
  using Kind = spirv::Specialization::Kind;
  const size_t equals = text.find('=');
  uint32_t id = 0;
  if (equals != std::string::npos && read_whole(std::string_view(text).substr(0, equals), id)) {
    const std::string_view value = std::string_view(text).substr(equals + 1);
    if (value == "true" || value == "false") return {id, value == "true", Kind::integer};
    if (uint64_t bits = 0; value.starts_with("0x") && read_whole(value.substr(2), bits, 16)) {
      return {id, bits, Kind::bits};
    }
    if (int64_t integer = 0; read_whole(value, integer)) {
      return {id, static_cast<uint64_t>(integer), Kind::integer};
    }
    if (uint64_t large = 0; read_whole(value, large)) return {id, large, Kind::bits};
    if (double real = 0; read_whole(value, real)) {
      return {id, std::bit_cast<uint64_t>(real), Kind::real};
    }
  }
  throw UsageError{format("--spec takes ID=VALUE, such as 3=1.5, and not '{}'", text)};
}

}  // namespace

void Selection::add_to(CommandLine& command_line) {
  command_line.option("-s,--stage", stage_, "STAGE",
                      "The entry point's stage: vs, tcs, tes, gs, fs, cs, cl, task, mesh, rgen, "
                      "rint, rahit, rchit, rmiss or rcall");
  command_line.option("-e,--entry", entry_, "NAME", "The entry point's name");
  command_line.flag("-g,--opengl", opengl_, "The module is for OpenGL");
  command_line.option("--spec", specs_, "ID=VALUE", "Set a specialization constant");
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
