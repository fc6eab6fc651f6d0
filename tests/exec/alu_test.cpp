#include <cmath>
#include <cstring>
#include <fstream>
#include <random>
#include <set>
#include <sstream>

#include <gtest/gtest.h>

#include "exec/batch.h"
#include "harness.h"
#include "nir/eval/evaluate.h"

namespace nirvana::exec {
namespace {

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) {
    if (!part.empty()) parts.push_back(part);
  }
  return parts;
}

bool is_float(const OpInfo::Port& port) { return unsized(port.type) == AluType::float_; }

uint64_t parse_float(const std::string& word, unsigned bits) {
  if (word[0] == '-') return parse_float(word.substr(1), bits) | uint64_t{1} << (bits - 1);
  const uint64_t infinity = float_to_bits(INFINITY, bits);
  if (word == "tiny") return 1;
  if (word == "twice_tiny") return 2;
  if (word == "normal") return infinity & -infinity;
  return word == "huge" ? infinity - 1 : float_to_bits(std::stod(word), bits);
}

uint64_t parse_integer(const std::string& word, unsigned bits) {
  if (word == "true" || word == "false") return word == "true" ? low_bits(bits) : 0;
  if (word == "min") return uint64_t{1} << (bits - 1);
  if (word == "max" || word == "below_max") return low_bits(bits - 1) - (word == "max" ? 0 : 1);
  return std::stoull(word, nullptr, 0) & low_bits(bits);
}

/// An operation at one width, which the folder and the executor both compute.
class Form {
 public:
  Form(Op op, unsigned bits, FloatControls controls = FloatControls::none)
      : op_(op), bits_(bits), controls_(controls), evaluator_(op, bits), info_(info_of(op)) {}

  /// Takes "SOURCES = RESULT".
  void expect(const std::string& example) const {
    SCOPED_TRACE(format("{} at {} bits: {}", info_.name, bits_, example));
    const std::vector<std::string> words = split(example, ' ');
    ASSERT_EQ(words.size(), info_.input_count + 2U);
    std::vector<Components> sources;
    for (unsigned i = 0; i < info_.input_count; ++i) {
      sources.push_back(parse_value(words[i], info_.inputs[i]));
    }
    const Components expected = parse_value(words.back(), info_.output);
    EXPECT_EQ(
        canonical(evaluate(op_, shape_of(info_.output).components, bits_, sources, controls_)),
        expected);
    EXPECT_EQ(canonical(execute(sources, "mov %constant")), expected) << "on uniform values";
    EXPECT_EQ(canonical(execute(sources, "@quad_swap_diagonal (%constant)")), expected);
  }

 private:
  Shape shape_of(const OpInfo::Port& port) const {
    return {AluEvaluator::size_of(port), evaluator_.width_of(port)};
  }
  std::string spell(const OpInfo::Port& port) const {
    const Shape shape = shape_of(port);
    return format("{}", +shape.bits) +
           (shape.components > 1 ? format("x{}", +shape.components) : "");
  }

  Components parse_value(const std::string& text, const OpInfo::Port& port) const {
    Components value{};
    size_t i = 0;
    for (const std::string& word : split(text, ',')) {
      value[i++] = (is_float(port) ? parse_float : parse_integer)(word, shape_of(port).bits);
    }
    EXPECT_EQ(i, shape_of(port).components);
    return value;
  }

  Components canonical(Components value) const {
    const unsigned bits = shape_of(info_.output).bits;
    for (uint64_t& component : value) {
      if (is_float(info_.output) && std::isnan(float_from_bits(component, bits))) {
        component = float_to_bits(NAN, bits);
      }
    }
    return value;
  }

  /// `pass_on` is the instruction that hands each constant to the operation.
  Components execute(const std::vector<Components>& sources, const std::string& pass_on) const {
    std::string body;
    std::string operands;
    for (size_t i = 0; i < sources.size(); ++i) {
      const Shape shape = shape_of(info_.inputs[i]);
      std::string values;
      for (unsigned c = 0; c < shape.components; ++c) {
        values += c == 0 ? "" : ", ";
        values += shape.bits != 1 ? format("{:#x}", sources[i][c])
                  : sources[i][c] ? "true"
                                  : "false";
      }
      std::string use = pass_on;
      use.insert(use.find("%constant") + strlen("%constant"), std::to_string(i));
      body += format("{0} %constant{1} = load_const ({2})\n{0} %source{1} = {3}\n",
                     spell(info_.inputs[i]), i, values, use);
      operands += format("{}%source{}", i == 0 ? "" : ", ", i);
    }
    const Shape shape = shape_of(info_.output);
    body += format("{} %result = {} {}\n", spell(info_.output), info_.name, operands);
    if (shape.bits == 1) body += "8 %byte = b2i8 %result\n";
    body += format("@store_ssbo ({}, %buffer, %zero)", shape.bits == 1 ? "%byte" : "%result");

    Sample sample{.body = body, .words = Words(size_t{2} * kMaxComponents)};
    sample.resources.bind_buffer({}, std::as_writable_bytes(std::span(sample.words)));
    const std::unique_ptr<Shader> shader = parse(sample.text());
    shader->info().float_controls = controls_;
    dispatch(Program(*shader), sample.resources, {}, {.threads = 1});
    Components result{};
    const size_t bytes = (shape.bits + 7) / 8;
    for (size_t c = 0; c < shape.components; ++c) {
      std::memcpy(&result[c], reinterpret_cast<const char*>(sample.words.data()) + c * bytes,
                  bytes);
    }
    return result;
  }

  Op op_;
  unsigned bits_;
  FloatControls controls_;
  AluEvaluator evaluator_;
  const OpInfo& info_;
};

std::string repeat(const std::string& word, unsigned count, char separator) {
  std::string text;
  for (unsigned i = 0; i < count; ++i) text += word + separator;
  return text;
}

/// Lines for the operations that come in each vector size. The last component makes the difference.
std::vector<std::string> lines_for_each_size() {
  std::vector<std::string> lines;
  for (const unsigned n : {2, 3, 4, 5, 8, 16}) {
    const std::string ones = repeat("1", n - 1, ',');
    lines.push_back(format("vec{} 8,16,32,64: {}min = {}min", n, repeat("1", n - 1, ' '), ones));
    lines.push_back(format("fdot{0} 16,32,64: {1}2 {1}-3 = {2}", n, ones, static_cast<int>(n) - 7));
    lines.push_back(
        format("bfdot{0} 32: {1}0x4000 {1}0x4040 = 0x40c0", n, repeat("0", n - 1, ',')));
    for (const bool is_all : {true, false}) {
      const auto names = [&](char type) {
        return format("b{0}_{1}{2}equal{3},b32{0}_{1}{2}equal{3}", is_all ? "all" : "any", type,
                      is_all ? "" : "n", n);
      };
      lines.push_back(format("{0} 16,32,64: {1}0 {1}-0 = {2}; {1}nan {1}nan = {3}", names('f'),
                             ones, is_all, !is_all));
      lines.push_back(format("{0} 1,8,16,32,64: {1}min {1}min = {2}; {1}0 {1}min = {3}", names('i'),
                             ones, is_all, !is_all));
    }
  }
  return lines;
}

FloatControls controls_named(const std::string& name) {
  using enum FloatControls;
  if (name == "flush") return denorm_flush_fp16 | denorm_flush_fp32 | denorm_flush_fp64;
  return name == "rtz" ? round_zero_fp16 | round_zero_fp32 | round_zero_fp64 : none;
}

void expect_line(const std::string& line, std::set<Op>& covered) {
  const std::vector<std::string> halves = split(line, ':');
  const std::vector<std::string> head = split(halves[0], ' ');
  for (const std::string& name : split(head[0], ',')) {
    ASSERT_TRUE(find_by_name<Op>(name)) << name;
    for (const std::optional<Op> op : {find_by_name<Op>(name), find_by_name<Op>(name + "32")}) {
      if (!op) continue;
      covered.insert(*op);
      for (const std::string& bits : split(head[1], ',')) {
        const Form form(*op, std::stoi(bits), controls_named(head.back()));
        for (const std::string& example : split(halves[1], ';')) form.expect(example);
      }
    }
  }
}

TEST(Alu, EveryOperationGivesTheKnownResultsAtItsEdges) {
  std::vector<std::string> lines = lines_for_each_size();
  std::ifstream file("tests/exec/alu_edges.txt");
  for (std::string line; std::getline(file, line);) {
    if (!line.empty() && line[0] != '#') lines.push_back(line);
  }
  std::set<Op> covered;
  for (const std::string& line : lines) expect_line(line, covered);
  for (unsigned op = 0; op < kOpCount; ++op) {
    EXPECT_TRUE(covered.contains(static_cast<Op>(op))) << name_of(static_cast<Op>(op));
  }
}

uint32_t random_word(std::mt19937& random) {
  constexpr uint32_t kEdges[] = {0,          1,          31,         32,         0x007fffff,
                                 0x3f000000, 0x3f800000, 0x4f000000, 0x4f800000, 0x7f7fffff,
                                 0x7f800000, 0x7fc00000, 0x7f800001, 0x7fffffff};
  const uint32_t sign = random() & 0x80000000;
  switch (random() % 3) {
    case 0: return sign | kEdges[random() % std::size(kEdges)];
    case 1: return sign | (0x3c000000 + random() % 0x08000000);
    default: return random();
  }
}

/// Runs a kernel on random lanes, and holds each against the evaluator.
void expect_agreement(Step::Function kernel, const AluEvaluator& evaluator, std::mt19937& random) {
  const OpInfo& info = evaluator.info();
  const unsigned result_bits = evaluator.width_of(info.output);
  Code code;
  code.register_count = 10;
  code.options.instruction_set = InstructionSet::baseline;
  const Resources resources;
  Batch batch(code, resources, {}, {kMaxLanes, 1});
  for (uint32_t lane = 0; lane < kMaxLanes; ++lane) batch.active.insert(lane);
  std::array<Reg, 10> operands{};
  for (uint32_t i = 0; i < operands.size(); ++i) {
    Register& words = batch[operands[i] = static_cast<Reg>(i)];
    words.lane_mask = Register::kVarying;
    std::generate_n(words.words, kMaxLanes, [&] { return random_word(random); });
  }
  const Step step{.operands = operands.data(), .result_count = result_bits == 64 ? 2U : 1U};
  kernel(batch, step);

  for (const uint32_t lane : batch.active) {
    std::vector<uint64_t> inputs;
    uint32_t source = 0;
    for (const OpInfo::Port& port : std::span(info.inputs, info.input_count)) {
      const unsigned bits = std::max(evaluator.width_of(port), 32U);
      for (unsigned c = 0; c < AluEvaluator::size_of(port); ++c, source += bits / 32) {
        inputs.push_back(batch.read(step, source, bits, lane));
      }
    }
    uint64_t expected = 0;
    evaluator(inputs.data(), &expected);
    const uint64_t actual = batch.read({.operands = operands.data()}, 0, result_bits, lane);
    const bool both_nan = is_float(info.output) &&
                          std::isnan(float_from_bits(actual, result_bits)) &&
                          std::isnan(float_from_bits(expected, result_bits));
    ASSERT_TRUE(both_nan || actual == expected)
        << info.name << testing::PrintToString(inputs) << " = " << actual << ", not " << expected;
  }
}

TEST(Alu, TheKernelsOfEachInstructionSetAgreeWithTheFolder) {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  for (int set = 0; set <= static_cast<int>(widest_instruction_set()); ++set) {
    unsigned found = 0;
    for (unsigned op = 0; op < kOpCount; ++op) {
      for (const unsigned bits : {32, 64}) {
        const Step::Function kernel =
            find_alu_kernel(static_cast<InstructionSet>(set), static_cast<Op>(op), bits);
        if (!kernel) continue;
        ++found;
        expect_agreement(kernel, AluEvaluator(static_cast<Op>(op), bits), random);
      }
    }
    EXPECT_GT(found, 0U);
  }
}

/// In units in the last place of a float.
double error_of(Op op, float a, float b, double exact) {
  const uint64_t bits = AluEvaluator(op, 32)(float_to_bits(a, 32), float_to_bits(b, 32));
  const double result = float_from_bits(bits, 32);
  if (result == static_cast<float>(exact)) return 0;
  return std::fabs(result - exact) / std::ldexp(1, std::max(std::ilogb(exact), -126) - 23);
}

TEST(Alu, TranscendentalFunctionsAreWithinOneUnitInTheLastPlace) {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  const auto number = [&](int least_exponent, int most_exponent) {
    const float fraction = std::uniform_real_distribution<float>(-1, 1)(random);
    return std::ldexp(fraction,
                      std::uniform_int_distribution(least_exponent, most_exponent)(random));
  };
  for (int i = 0; i < 20'000; ++i) {
    const float angle = i % 2 == 0 ? number(-20, 60) : static_cast<float>(i * M_PI / 2);
    const float positive = std::fabs(i % 2 == 0 ? number(-140, 127) : 1 + number(-20, 0));
    const float exponent = number(-10, 8);
    ASSERT_LT(error_of(Op::fsin, angle, 0, std::sin(double{angle})), 1) << angle;
    ASSERT_LT(error_of(Op::fcos, angle, 0, std::cos(double{angle})), 1) << angle;
    ASSERT_LT(error_of(Op::fexp2, exponent, 0, std::exp2(double{exponent})), 1) << exponent;
    ASSERT_LT(error_of(Op::flog2, positive, 0, std::log2(double{positive})), 1) << positive;
    ASSERT_LT(error_of(Op::fpow, positive, exponent, std::pow(double{positive}, exponent)), 1)
        << positive << ", " << exponent;
  }
}

}  // namespace
}  // namespace nirvana::exec
