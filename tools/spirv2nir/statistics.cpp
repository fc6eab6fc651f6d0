#include <array>
#include <numeric>

#include "common/selection.h"
#include "spirv2nir/reports.h"
#include "util/format.h"

namespace nirvana {
namespace {

std::string csv_field(std::string_view text) {
  // A spreadsheet would run a field that starts like a formula.
  std::string field = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  return text.find_first_of(",;\"\r\n") == text.npos ? field : format("\"{}\"", field);
}

}  // namespace

std::string statistics_header() {
  return "file,stage,entry,functions,blocks,ifs,loops,instructions,"
         "alu,deref,intrinsic,tex,call,jump,phi,load_const,undefined\n";
}

std::string statistics_row(const Shader& shader, const std::string& file) {
  size_t functions = 0;
  std::array<size_t, static_cast<size_t>(CfKind::loop) + 1> nodes{};
  std::array<size_t, static_cast<size_t>(InstrKind::undef) + 1> instrs{};
  for (const Function& function : shader.functions()) {
    functions += function.has_body();
    for (const Block& block : function.blocks()) {
      ++nodes[static_cast<size_t>(block.kind())];
      if (block.next()) ++nodes[static_cast<size_t>(block.next()->kind())];
      for (const Instr& instr : block.instrs()) ++instrs[static_cast<size_t>(instr.kind())];
    }
  }
  const Function* entry = shader.entry_point();
  std::string row = format("{},{},{},{}", csv_field(file), stage_name(shader.stage()),
                           csv_field(entry ? entry->name() : ""), functions);
  for (const size_t count : nodes) row += format(",{}", count);
  row += format(",{}", std::accumulate(instrs.begin(), instrs.end(), size_t{0}));
  for (const size_t count : instrs) row += format(",{}", count);
  return row + '\n';
}

}  // namespace nirvana
