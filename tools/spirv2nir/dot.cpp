#include "nir/text/listing.h"
#include "nir/text/spelling.h"
#include "nirvana/dominance.h"
#include "spirv2nir/reports.h"
#include "util/format.h"

namespace nirvana {
namespace {

/// Graphviz reads backslash escapes and HTML entities in a label.
std::string label_text(std::string_view text) {
  std::string label;
  for (const char c : text) {
    if (c == '"' || c == '\\') label += '\\';
    label += c;
    if (c == '&') label += "amp;";
  }
  return label;
}

std::string draw_function(const Function& function, const Listing& listing) {
  const ControlFlowGraph graph(function);
  const auto node = [&](const Block* block) {
    return format("f{}_b{}", function.index(), graph.position(*block));
  };
  std::string dot = format("  subgraph cluster_{} {{\n    label=\"{}\"\n", function.index(),
                           label_text(text::spell_name(function.name())));
  for (const Block* block : graph.blocks()) {
    dot += format("    {} [label=\"block b{}:\\l", node(block), graph.position(*block));
    for (const Instr& instr : block->instrs()) dot += label_text(listing.line_of(instr)) + "\\l";
    dot += "\"]\n";
  }
  for (const Block* block : graph.blocks()) {
    const auto [first, second] = block->successors();
    if (second) {
      const Instr& condition = *block->next()->as<If>()->condition().def()->instr();
      dot += format("    {} -> {} [label=\"if {}\"]\n", node(block), node(first),
                    label_text(listing.name_of_value(condition)));
      dot += format("    {} -> {} [label=\"else\"]\n", node(block), node(second));
    } else if (first) {
      const bool goes_back = graph.position(*first) <= graph.position(*block);
      dot +=
          format("    {} -> {}{}\n", node(block), node(first), goes_back ? " [style=dashed]" : "");
    }
  }
  return dot + "  }\n";
}

}  // namespace

std::string draw_control_flow(const Shader& shader) {
  const Listing listing(shader);
  std::string dot = "digraph shader {\n  node [shape=box, fontname=monospace]\n";
  for (const Function& function : shader.functions()) {
    if (function.has_body()) dot += draw_function(function, listing);
  }
  return dot + "}\n";
}

}  // namespace nirvana
