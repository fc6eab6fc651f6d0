// Runs each line of the tables in instructions/: on loaded operands and on constants, with and
// without passes, and as an OpSpecConstantOp if it may be one.

#include <algorithm>
#include <cmath>
#include <cstring>
#include <filesystem>

#include <gmock/gmock.h>

#include "exec/run.h"
#include "nirvana/error.h"
#include "nirvana/passes/registry.h"
#include "nirvana/spirv.h"
#include "nirvana/validate.h"
#include "spirv/instruction_module.h"
#include "spirv/reader/support.h"
#include "support/cases.h"
#include "util/format.h"

namespace nirvana::spirv::table {
namespace {

constexpr std::string_view kSimpleTarget =
    "optimize,lower_convert_alu_types,lower_packing,lower_saturate,lower_shift_counts,lower_bit_"
    "ops,"
    "lower_subgroups,lower_idiv,lower_bit_size:min_float_bits=16,lower,lower_int64,"
    "lower_bool_to_int32";

class Memory {
 public:
  explicit Memory(const Line& line)
      : bytes_((line.operands.size() + line.results.size()) * kRegionBytes, std::byte{0xa5}) {
    for (size_t region = 0; region < line.operands.size(); ++region) {
      const Item& item = line.operands[region];
      for (size_t lane = 0; lane < (item.is_pointer() ? 1 : line.invocations); ++lane) {
        for (size_t i = 0; i < item.size(); ++i) {
          const uint64_t bits = *item.at(lane, i);
          std::memcpy(place(item, region, lane, i), &bits, size_of(item));
        }
      }
    }
  }

  uint64_t get(const Item& item, size_t region, size_t lane, size_t i) {
    uint64_t bits = 0;
    std::memcpy(&bits, place(item, region, lane, i), size_of(item));
    return bits;
  }

  std::span<std::byte> bytes() { return bytes_; }

 private:
  static size_t size_of(const Item& item) { return (bits_of(item.base) + 7) / 8; }

  std::byte* place(const Item& item, size_t region, size_t lane, size_t i) {
    const size_t stride = item.is_pointer() ? size_of(item) : sizeof(uint64_t);
    return &bytes_[region * kRegionBytes + lane * kInvocationBytes + i * stride];
  }

  std::vector<std::byte> bytes_;
};

bool agrees(uint64_t found, uint64_t expected, BaseType base, bool is_approximate) {
  if (!is_float(base) || found == expected) return found == expected;
  const double x = real_value(found, base);
  const double y = real_value(expected, base);
  const double tolerance = bits_of(base) < 32 ? 2e-3 : 1e-5;
  return (std::isnan(x) && std::isnan(y)) ||
         (is_approximate && std::isfinite(y) &&
          std::abs(x - y) <= tolerance * std::max(1.0, std::abs(y)));
}

/// Returns the first difference, or nothing.
std::string compare(const Line& line, Memory& memory, const Item& expected, size_t region) {
  for (size_t lane = 0; lane < (expected.is_pointer() ? 1 : line.invocations); ++lane) {
    for (size_t i = 0; i < expected.size(); ++i) {
      const uint64_t found = memory.get(expected, region, lane, i);
      if (agrees(found, expected.at(lane, i).value_or(found), expected.base, line.is_approximate))
        continue;
      return format("component {} of invocation {} is {}", i, lane,
                    is_float(expected.base) ? format("{}", real_value(found, expected.base))
                                            : format("{:#x}", found));
    }
  }
  return {};
}

std::string run(const Line& line, Form form, std::string_view passes) {
  const std::unique_ptr<Shader> shader = translate(module_for(line, form));
  validate(*shader);
  if (!line.library_function.empty()) {
    for (const Function& function : shader->functions()) {
      if (function.has_body()) continue;
      return function.name() == line.library_function ? "" : format("it calls {}", function.name());
    }
    return "it calls nothing";
  }
  if (!passes.empty()) run_passes(*shader, passes);
  validate(*shader);

  Memory memory(line);
  exec::Resources resources;
  resources.addressable[kMemoryAddress] = memory.bytes();
  const exec::Program program(*shader, {.subgroup_size = line.invocations > 4 ? 8U : 4U});
  exec::dispatch(program, resources, {}, {.threads = 1});

  std::string difference;
  for (size_t i = 0; i < line.results.size(); ++i) {
    difference += compare(line, memory, line.results[i], line.operands.size() + i);
  }
  if (line.pointee) {
    const auto pointer = std::ranges::find_if(line.operands, &Item::is_pointer);
    difference += compare(line, memory, *line.pointee, pointer - line.operands.begin());
  }
  return difference;
}

class TableTest : public ::testing::Test {
 public:
  explicit TableTest(std::string path) : path_(std::move(path)) {}

  void TestBody() override {
    for (const Line& line : read_table(path_)) {
      check(line, "plain", Form::loaded, "");
      check_spoiled_operands(line);
      if (!line.library_function.empty()) continue;
      check(line, "lowered", Form::loaded, "optimize,lower");
      check(line, "for a simple target", Form::loaded, kSimpleTarget);
      if (line.invocations > 1) continue;
      check(line, "folded", Form::constant, "optimize");
      if (line.set.empty() &&
          handling_of(static_cast<spv::Op>(line.opcode)).place == Place::foldable) {
        check(line, "as OpSpecConstantOp", Form::spec_constant_op, "");
      }
    }
  }

 private:
  void report(const Line& line, const std::string& trouble) const {
    ADD_FAILURE_AT(path_.c_str(), line.number) << line.text << '\n' << trouble;
  }

  void check(const Line& line, const char* way, Form form, std::string_view passes) const {
    try {
      const std::string difference = run(line, form, passes);
      if (!difference.empty()) report(line, format("{}: {}", way, difference));
    } catch (const Error& error) {
      report(line, format("{}: {}", way, error.what()));
    }
  }

  void check_spoiled_operands(const Line& line) const {
    for (size_t i = 0; i < line.operands.size(); ++i) {
      if (line.operands[i].kind == Item::Kind::literal) continue;
      try {
        translate(module_for(line, Form::constant, i));
        report(line, format("a sampler is taken for operand {}", i));
      } catch (const Error& error) {
        if (error.kind() != ErrorKind::invalid) report(line, error.what());
      }
    }
  }

  std::string path_;
};

bool register_tables() {
  for (const std::string& path :
       file_tests::files_below(NIRVANA_SOURCE "/tests/spirv/instructions")) {
    const std::string name = std::filesystem::path(path).stem().string();
    ::testing::RegisterTest("Instructions", name.c_str(), nullptr, nullptr, path.c_str(), 1,
                            [=]() -> TableTest* { return new TableTest(path); });
  }
  return true;
}

[[maybe_unused]] const bool kTablesAreRegistered = register_tables();

}  // namespace
}  // namespace nirvana::spirv::table
