#include "probe.h"

#include <algorithm>
#include <cmath>

#include "exec/run.h"
#include "nir/passes/registry.h"
#include "nirvana/builder.h"
#include "nirvana/text.h"
#include "nirvana/validate.h"
#include "util/format.h"

namespace nirvana {
namespace {

constexpr uint32_t kProbeWorkgroup = 64;

std::string in_hex(std::span<const uint64_t> numbers) {
  std::string text;
  for (const uint64_t number : numbers) text += format(" {:#x}", number);
  return text;
}

}  // namespace

Probe::Probe(Op op, unsigned bits, unsigned components)
    : op_(op), bits_(bits), components_(components), evaluator_(op, bits) {
  const OpInfo& info = info_of(op);
  if (info.output.components != 0) components_ = 1;
  for (const OpInfo::Port& port : std::span(info.inputs, info.input_count)) {
    inputs_.insert(inputs_.end(), size_of(port), port);
  }
}

std::unique_ptr<Shader> Probe::shader(const std::string& passes) const {
  auto made = parse(format("workgroup_size: {}, 1, 1\nimpl main {{}}", kProbeWorkgroup));
  Builder b(*made->entry_point());
  Def* id = b.value(channel(b.load_global_invocation_id(), 0));
  const auto buffer = [&](uint32_t binding) {
    return b.vulkan_resource_index({1, 32}, b.imm(0),
                                   {.binding = binding, .desc_type = DescriptorType::ssbo});
  };
  const auto place = [&](size_t count, size_t i) {
    return b.iadd_imm(b.imul_imm(id, count * sizeof(uint64_t)), i * sizeof(uint64_t));
  };

  const OpInfo& info = info_of(op_);
  std::vector<Operand> sources;
  size_t next = 0;
  for (const OpInfo::Port& port : std::span(info.inputs, info.input_count)) {
    std::vector<Operand> parts;
    while (parts.size() < size_of(port)) {
      Def* part = b.load_ssbo({1, std::max(width_of(port), 8U)}, buffer(0),
                              place(inputs_.size(), next++), {.align_mul = 8});
      parts.emplace_back(width_of(port) == 1 ? b.ine(part, b.imm(0, 8)) : part);
    }
    sources.emplace_back(b.vec(parts));
  }
  b.set_math_flags(MathFlags::exact);
  Def* result = b.alu(op_, sources);
  b.set_math_flags(MathFlags::none);
  if (result->bits() == 1) result = b.b2i8(result);
  for (unsigned i = 0; i < result->components(); ++i) {
    b.store_ssbo(b.value(channel(result, i)), buffer(1), place(result->components(), i),
                 {.align_mul = 8, .write_mask = 1});
  }
  if (!passes.empty()) run_passes(*made, passes);
  validate(*made);
  return made;
}

Numbers Probe::run(const Shader& shader, Numbers operands) const {
  const auto cases = static_cast<uint32_t>(operands.size() / inputs_.size());
  Numbers results(size_t{cases} * size_of(info_of(op_).output));
  exec::Resources resources;
  resources.bind_buffer({0, 0}, std::as_writable_bytes(std::span(operands)));
  resources.bind_buffer({0, 1}, std::as_writable_bytes(std::span(results)));
  exec::dispatch(exec::Program(shader), resources,
                 {{(cases + kProbeWorkgroup - 1) / kProbeWorkgroup, 1, 1}}, {.threads = 1});
  return with_one_nan(std::move(results));
}

Numbers Probe::fold(const Numbers& operands) const {
  const OpInfo& info = info_of(op_);
  const unsigned size = size_of(info.output);
  std::vector<Components> sources(info.input_count);
  Numbers results;
  for (auto next = operands.begin(); next != operands.end();) {
    for (unsigned i = 0; i < info.input_count; ++i) {
      std::copy_n(next, size_of(info.inputs[i]), sources[i].begin());
      next += size_of(info.inputs[i]);
    }
    const Components result = evaluate(op_, size, bits_, sources);
    results.insert(results.end(), result.begin(), result.begin() + size);
  }
  return with_one_nan(std::move(results));
}

Numbers Probe::with_one_nan(Numbers results) const {
  const OpInfo::Port& port = info_of(op_).output;
  if (name_of(op_).starts_with("bfdot") && width_of(port) == 16) {
    std::ranges::replace_if(
        results, [](uint64_t code) { return (code & 0x7fff) > 0x7f80; }, 0x7fc0);
  }
  if (unsized(port.type) != AluType::float_) return results;
  for (uint64_t& result : results) {
    if (std::isnan(float_from_bits(result, width_of(port)))) {
      result = float_to_bits(NAN, width_of(port));
    }
  }
  return results;
}

std::string Probe::difference(const Numbers& operands, const Numbers& got,
                              const Numbers& wanted) const {
  const auto first = std::mismatch(got.begin(), got.end(), wanted.begin(), wanted.end()).first;
  if (first == got.end()) return {};
  const size_t size = size_of(info_of(op_).output);
  const size_t index = (first - got.begin()) / size;
  return format("{} at {} bits of{} is{} and not{}", name_of(op_), bits_,
                in_hex(std::span(operands).subspan(index * inputs_.size(), inputs_.size())),
                in_hex(std::span(got).subspan(index * size, size)),
                in_hex(std::span(wanted).subspan(index * size, size)));
}

bool has_op(const Shader& shader, Op op) {
  for (const Instr& instr : shader.entry_point()->instrs()) {
    if (instr.is<Alu>() && instr.as<Alu>()->op() == op) return true;
  }
  return false;
}

}  // namespace nirvana
