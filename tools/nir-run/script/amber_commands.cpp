// The commands that run in order: RUN, CLEAR, COPY and EXPECT.

#include <algorithm>
#include <cctype>
#include <utility>

#include "nir-run/script/amber_parser.h"

namespace nirvana::script {
namespace {

exec::Topology parse_topology(Tokens& tokens) {
  std::string name(tokens.word("a topology"));
  for (char& letter : name) letter = static_cast<char>(std::toupper(static_cast<uint8_t>(letter)));
  if (name == "TRIANGLE_LIST") return exec::Topology::triangle_list;
  if (name == "TRIANGLE_STRIP") return exec::Topology::triangle_strip;
  if (name == "TRIANGLE_FAN") return exec::Topology::triangle_fan;
  tokens.unsupported(format("the topology {}", name));
}

}  // namespace

Command AmberParser::parse_command(std::string_view keyword) {
  const uint32_t line = tokens_.line();
  if (keyword == "RUN") return parse_run();
  if (keyword == "EXPECT") return parse_expect();
  if (keyword == "COPY") return {line, parse_copy()};
  if (keyword == "CLEAR") return {line, Clear{parse_graphics_pipeline()}};
  if (keyword == "DEBUG") tokens_.unsupported("DEBUG");
  if (keyword != "CLEAR_COLOR" && keyword != "CLEAR_DEPTH" && keyword != "CLEAR_STENCIL") {
    tokens_.unexpected(keyword, "a command");
  }

  SetClearValue value{parse_graphics_pipeline()};
  if (keyword == "CLEAR_COLOR") {
    for (float& component : value.color.emplace()) component = tokens_.float32("a colour") / 255;
  } else if (keyword == "CLEAR_DEPTH") {
    value.depth = tokens_.float32("a depth");
  } else {
    value.stencil = tokens_.uint32("a stencil value");
  }
  return {line, value};
}

void AmberParser::parse_repeat() {
  CommandGroup group{tokens_.uint32("a count")};
  if (group.repeat_count - 1 >= kMaxRepeatCount) {
    fail_at_line(tokens_.line(), ErrorKind::limit,
                 format("REPEAT takes a count from 1 to {}", kMaxRepeatCount));
  }
  while (tokens_.block_continues("REPEAT")) {
    group.commands.push_back(parse_command(tokens_.word("a command")));
    tokens_.expect_line_end();
  }
  script_.groups.push_back(std::move(group));
  script_.groups.emplace_back();
}

size_t AmberParser::parse_graphics_pipeline() {
  const size_t index = parse_reference(pipelines_);
  const Pipeline& pipeline = script_.pipelines[index];
  if (!pipeline.is_graphics) tokens_.invalid("'{}' is no graphics pipeline", pipeline.name);
  return index;
}

Command AmberParser::parse_run() {
  const uint32_t line = tokens_.line();
  tokens_.accept("TIMED_EXECUTION");
  const size_t pipeline = parse_reference(pipelines_);
  if (!script_.pipelines[pipeline].is_graphics) {
    return {line, Dispatch{pipeline, parse_workgroup_counts()}};
  }
  if (tokens_.accept("DRAW_ARRAY")) return {line, parse_draw_array(pipeline)};
  const bool is_grid =
      tokens_.choice("DRAW_RECT, DRAW_GRID or DRAW_ARRAY", {"DRAW_RECT", "DRAW_GRID"}) == 1;
  return {line, parse_draw_rectangle(pipeline, is_grid)};
}

DrawRectangle AmberParser::parse_draw_rectangle(size_t pipeline, bool is_grid) {
  DrawRectangle draw{pipeline};
  tokens_.expect("POS");
  draw.x = tokens_.float32("x");
  draw.y = tokens_.float32("y");
  tokens_.expect("SIZE");
  draw.width = tokens_.float32("a width");
  draw.height = tokens_.float32("a height");
  if (is_grid) {
    tokens_.expect("CELLS");
    const uint32_t columns = tokens_.uint32("a number of columns");
    const uint32_t rows = tokens_.uint32("a number of rows");
    if (columns == 0 || rows == 0) tokens_.invalid("a grid needs a cell");
    limit_vertices(6.0 * columns * rows);
    draw.cells = {columns, rows};
  }
  return draw;
}

DrawArray AmberParser::parse_draw_array(size_t index) {
  const Pipeline& pipeline = script_.pipelines[index];
  DrawArray draw{index};
  draw.indexed = tokens_.accept("INDEXED");
  tokens_.expect("AS");
  draw.topology = parse_topology(tokens_);
  std::optional<uint32_t> count;
  while (!tokens_.at_line_end()) {
    if (tokens_.accept("INDEXED")) {
      draw.indexed = true;
    } else if (tokens_.accept("START_IDX")) {
      draw.range.first = tokens_.uint32("an index");
    } else if (tokens_.accept("COUNT")) {
      count = tokens_.uint32("a count");
    } else if (tokens_.accept("START_INSTANCE")) {
      draw.range.first_instance = tokens_.uint32("an instance");
    } else {
      tokens_.expect("INSTANCE_COUNT");
      draw.range.instance_count = tokens_.uint32("a count");
    }
  }

  std::optional<size_t> source = pipeline.index_data;
  if (!draw.indexed) {
    source =
        pipeline.vertex_data.empty() ? std::nullopt : std::optional(pipeline.vertex_data[0].buffer);
  }
  if (!source && (draw.indexed || !count)) {
    tokens_.invalid("the pipeline has no {}", draw.indexed ? "INDEX_DATA" : "VERTEX_DATA");
  }
  const size_t available = source ? script_.buffers[*source].element_count() : 0;
  const size_t remaining = available - std::min<size_t>(available, draw.range.first);
  draw.range.count = count.value_or(static_cast<uint32_t>(remaining));
  if (draw.indexed && draw.range.count > remaining) tokens_.invalid("there are too few indices");
  limit_vertices(std::max(1.0 * draw.range.count, 1.0) * std::max(draw.range.instance_count, 1U));
  return draw;
}

void AmberParser::limit_vertices(double count) const {
  if (count > kMaxVertices) {
    fail_at_line(tokens_.line(), ErrorKind::limit,
                 format("a draw may have {} vertices", kMaxVertices));
  }
}

Copy AmberParser::parse_copy() {
  Copy copy{.from = parse_reference(buffers_)};
  tokens_.expect("TO");
  copy.to = parse_reference(buffers_);
  const Buffer& from = script_.buffers[copy.from];
  Buffer& to = script_.buffers[copy.to];
  if (to.bytes.empty() && to.type.stride == from.type.stride) {
    resize(to, static_cast<double>(from.bytes.size()));
    to = {to.name,     to.type,    std::move(to.bytes), from.width,
          from.height, from.depth, from.layers,         from.levels};
  }
  return copy;
}

Command AmberParser::parse_expect() {
  const uint32_t line = tokens_.line();
  const size_t buffer = parse_reference(buffers_);
  if (!tokens_.accept("IDX")) {
    const auto metric = static_cast<BufferMetric>(tokens_.choice(
        "IDX or a comparison of buffers", {"EQ_BUFFER", "RMSE_BUFFER", "EQ_HISTOGRAM_EMD_BUFFER"}));
    ExpectBuffers expect{buffer, parse_reference(buffers_), metric};
    if (metric != BufferMetric::equal) {
      tokens_.expect("TOLERANCE");
      expect.tolerance = tokens_.real("a tolerance");
    }
    return {line, expect};
  }

  const uint32_t offset = tokens_.uint32("an index");
  if (tokens_.at_number()) return {line, parse_expect_pixels(buffer, offset)};
  ExpectValues expect{{buffer, offset, script_.buffers[buffer].type}};
  if (tokens_.accept("TOLERANCE")) {
    expect.tolerances = parse_tolerances();
    tokens_.expect("EQ");
  } else {
    expect.comparison = static_cast<Comparison>(
        tokens_.choice("a comparison", {"EQ", "NE", "LT", "LE", "GT", "GE"}));
  }
  expect.values.numbers = parse_numbers(expect.values.type);
  return {line, std::move(expect)};
}

ExpectPixels AmberParser::parse_expect_pixels(size_t buffer, uint32_t x) {
  require_texels(buffer);
  ExpectPixels expect{buffer, x, tokens_.uint32("y")};
  if (tokens_.accept("SIZE")) {
    expect.width = tokens_.uint32("a width");
    expect.height = tokens_.uint32("a height");
    if (expect.width == 0 || expect.height == 0) tokens_.invalid("the SIZE holds no pixel");
  }
  expect.color.resize(3 + tokens_.choice("EQ_RGB or EQ_RGBA", {"EQ_RGB", "EQ_RGBA"}));
  for (double& component : expect.color) component = tokens_.real("a colour");
  if (tokens_.accept("TOLERANCE")) expect.tolerances = parse_tolerances();
  return expect;
}

}  // namespace nirvana::script
