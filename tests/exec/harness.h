#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "exec/run.h"
#include "nir/passes/registry.h"
#include "nirvana/text.h"
#include "nirvana/validate.h"
#include "util/format.h"

namespace nirvana::exec {

using Words = std::vector<uint32_t>;

constexpr InstructionSet kInstructionSets[] = {InstructionSet::baseline, InstructionSet::avx2,
                                               InstructionSet::avx512};

inline bool contains(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

/// A compute shader around a body in NIR text. The body sees `%id` (the global invocation's x),
/// the block `start`, `%zero`, `%one`, `%buffer` (which is `words`) and `%own`, the offset of the
/// word at `%id`.
struct Sample {
  std::string body;
  std::string declarations;
  uint32_t invocations = 4;
  uint32_t workgroups = 1;
  Words words = Words(size_t{invocations} * workgroups);
  std::string passes;
  CompileOptions compile;
  RunOptions options;
  Resources resources;
  Report report;

  std::string text() const {
    return format("workgroup_size: {}, 1, 1\n{}\nimpl main {{\n", invocations, declarations) + R"(
      block start:
      32 %zero = load_const (0)
      32 %one = load_const (1)
      32 %word_bytes = load_const (4)
      32x3 %ids = @load_global_invocation_id
      32 %id = mov %ids.x
      32 %own = imul %id, %word_bytes
      32 %buffer = @vulkan_resource_index (%zero) (desc_type=SSBO)
    )" + body +
           "\n}\n";
  }

  std::unique_ptr<Shader> shader() const {
    std::unique_ptr<Shader> parsed = parse(text());
    if (!passes.empty()) run_passes(*parsed, passes);
    validate(*parsed);
    return parsed;
  }

  const Words& run() {
    resources.bind_buffer({}, std::as_writable_bytes(std::span(words)));
    options.report = &report;
    dispatch(Program(*shader(), compile), resources, {.count = {workgroups, 1, 1}}, options);
    return words;
  }
};

}  // namespace nirvana::exec
