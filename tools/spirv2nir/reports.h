// What spirv2nir can say of a shader, other than its NIR.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "nirvana/shader.h"

namespace nirvana {

/// The control flow of each function, for Graphviz.
std::string draw_control_flow(const Shader& shader);

/// Two lines of CSV: the names of the counts, and the counts.
std::string statistics_header();
std::string statistics_row(const Shader& shader, const std::string& file);

/// A JSON object, on one line or indented.
std::string reflect_as_json(const Shader& shader, const std::string& file, bool on_one_line);
/// One JSON object for the stages of a pipeline, in its order. Each has its file.
std::string reflect_pipeline_as_json(std::span<const std::unique_ptr<Shader>> stages,
                                     std::span<const std::string> files);

}  // namespace nirvana
