#include "spirv/instruction_table.h"

#include <algorithm>
#include <map>
#include <sstream>
#include <stdexcept>

#include "common/files.h"
#include "nirvana/type.h"
#include "spirv/grammar/grammar.h"
#include "util/small_float.h"

namespace nirvana::spirv::table {
namespace {

std::optional<uint32_t> number_among(std::span<const spv::Name> names, std::string_view word) {
  const auto found = std::ranges::find(names, word, &spv::Name::text);
  return found == names.end() ? std::nullopt : std::optional(found->number);
}

template <typename Enum>
std::optional<uint32_t> enumerant(std::string_view word) {
  return number_among(names_of(Enum{}), word);
}

uint32_t literal_in(const std::string& word) {
  if (const auto operation = enumerant<spv::GroupOperation>(word)) return *operation;
  if (const auto rounding = enumerant<spv::FPRoundingMode>(word)) return *rounding;
  return static_cast<uint32_t>(std::stoul(word, nullptr, 0));
}

uint64_t bits_in(const std::string& word, BaseType base) {
  switch (base) {
    case BaseType::bfloat16: return bfloat16_from_double(std::stod(word));
    case BaseType::e4m3fn: return e4m3fn_from_double(std::stod(word));
    case BaseType::e5m2: return e5m2_from_double(std::stod(word));
    default: break;
  }
  if (is_float(base)) return float_to_bits(std::stod(word), bits_of(base));
  return std::stoull(word, nullptr, 0) & low_bits(bits_of(base));
}

Item item_in(std::string word) {
  using enum BaseType;
  static const std::map<std::string, BaseType> kTypes = {
      {"bool", bool_},  {"i8", int8},     {"u8", uint8},    {"i16", int16},     {"u16", uint16},
      {"i32", int32},   {"u32", uint32},  {"i64", int64},   {"u64", uint64},    {"f16", float16},
      {"f32", float32}, {"f64", float64}, {"e4m3", e4m3fn}, {"bf16", bfloat16}, {"e5m2", e5m2}};
  if (const auto scope = enumerant<spv::Scope>(word)) {
    return {.kind = Item::Kind::constant, .bits = {*scope}};
  }
  if (!word.ends_with(')')) return {.kind = Item::Kind::literal, .bits = {literal_in(word)}};

  Item item;
  if (word[0] == '=') item.kind = Item::Kind::constant;
  if (word[0] == '&') item.kind = Item::Kind::pointer;
  if (word[0] == '*') item.kind = Item::Kind::pointer_to_first;
  if (item.kind != Item::Kind::value) word.erase(0, 1);
  const size_t open = word.find('(');
  item.base = kTypes.at(word.substr(0, open));
  const std::string first_invocation = word.substr(0, word.find('|'));
  item.columns = 1 + std::ranges::count(first_invocation, '/');
  item.rows = 1 + std::ranges::count(first_invocation, ',') / item.columns;
  for (size_t start = open + 1; start < word.size();) {
    const size_t end = word.find_first_of(",/|)", start);
    const std::string part = word.substr(start, end - start);
    item.bits.push_back(part == "_" ? std::nullopt : std::optional(bits_in(part, item.base)));
    start = end + 1;
  }
  return item;
}

void read_opcode(const std::string& word, Line& line) {
  static constexpr spv::Name kTrinary[] = {{1, "FMin3AMD"}, {2, "UMin3AMD"}, {3, "SMin3AMD"},
                                           {4, "FMax3AMD"}, {5, "UMax3AMD"}, {6, "SMax3AMD"},
                                           {7, "FMid3AMD"}, {8, "UMid3AMD"}, {9, "SMid3AMD"}};
  static const std::map<std::string, std::span<const spv::Name>> kSets = {
      {"", names_of(spv::Op{})},
      {"GLSL.std.450", names_of(spv::Glsl{})},
      {"OpenCL.std", names_of(spv::OpenCl{})},
      {"SPV_AMD_gcn_shader", names_of(spv::AmdGcn{})},
      {"SPV_AMD_shader_ballot", names_of(spv::AmdBallot{})},
      {"SPV_AMD_shader_trinary_minmax", kTrinary}};
  const size_t colon = word.find(':');
  if (colon != std::string::npos) line.set = word.substr(0, colon);
  line.opcode = number_among(kSets.at(line.set), word.substr(colon + 1)).value();
}

void read_line(std::istringstream& words, Line& line) {
  std::vector<Item>* items = &line.operands;
  std::vector<uint32_t>* literals = nullptr;
  for (std::string word; words >> word;) {
    if (word == "->" || word == "~>") {
      line.is_approximate = word == "~>";
      items = &line.results;
    } else if (word == "=>") {
      words >> line.library_function;
      items = &line.results;
    } else if (word == "with" && words >> word) {
      literals = &line.decorations.emplace_back(1, enumerant<spv::Decoration>(word).value());
    } else if (word == "under" && words >> word) {
      literals = &line.modes.emplace_back(1, enumerant<spv::ExecutionMode>(word).value());
    } else if (literals) {
      literals->push_back(literal_in(word));
    } else if (const Item item = item_in(word); items == &line.results && item.is_pointer()) {
      line.pointee = item;
    } else {
      items->push_back(item);
      line.invocations = std::max<uint32_t>(line.invocations, item.bits.size() / item.size());
    }
  }
  if (!line.library_function.empty() && line.results.empty()) {
    line.results = {line.operands.front()};
  }
  if (line.results.empty() && !line.pointee) throw std::runtime_error("it expects nothing");
}

}  // namespace

std::vector<Line> read_table(const std::string& path) {
  std::vector<Line> table;
  std::istringstream lines(read_file(path));
  Line next;
  while (std::getline(lines, next.text)) {
    ++next.number;
    std::istringstream words(next.text.substr(0, next.text.find('#')));
    std::string first;
    if (!(words >> first)) continue;
    if (first == "kernel") {
      next.is_kernel = true;
      continue;
    }
    try {
      read_opcode(first, table.emplace_back(next));
      read_line(words, table.back());
    } catch (const std::exception& error) {
      throw std::runtime_error(path + ':' + std::to_string(next.number) + ": " + error.what());
    }
  }
  return table;
}

double real_value(uint64_t bits, BaseType base) {
  switch (base) {
    case BaseType::bfloat16: return float_from_bfloat16(static_cast<uint16_t>(bits));
    case BaseType::e4m3fn: return float_from_e4m3fn(static_cast<uint8_t>(bits));
    case BaseType::e5m2: return float_from_e5m2(static_cast<uint8_t>(bits));
    default: return float_from_bits(bits, bits_of(base));
  }
}

}  // namespace nirvana::spirv::table
