#include "trial.h"

#include <algorithm>
#include <cstdio>

#include "dice.h"
#include "exec/run.h"
#include "nir/passes/registry.h"
#include "nirvana/analysis/divergence.h"
#include "nirvana/analysis/value_ranges.h"
#include "nirvana/pass.h"
#include "nirvana/spirv.h"
#include "nirvana/spirv_writer.h"
#include "nirvana/text.h"
#include "nirvana/validate.h"
#include "program.h"
#include "support/spirv_checks.h"
#include "util/error.h"

namespace nirvana::random {
namespace {

constexpr uint64_t kKernelBufferAddress = 0x7000'0000'1000;
constexpr uint32_t kMostPasses = 10;

/// Beside each pass of the registry with its defaults.
constexpr std::string_view kVariants[] = {
    "optimize",
    "optimize:lacks=isub+ineg+iabs+umin+imax+umod+uadd_carry+find_lsb+fsub",
    "lower_lacked_ops:ops=udiv+idiv+imod+umul_high+imul_high+ufind_msb+ishr+ine+uge+inot+b2i32",
    "inline",
    "lower_vars_to_ssa",
    "optimize,opt_loop_unroll",
    "optimize,lower",
    "optimize:unroll:scalarize:late=false:select_limit=20",
    "lower,optimize_thoroughly,opt_load_store_vectorize:unaligned",
    "lower_vars_to_explicit_types:scalar",
    "lower_explicit_io:modes=ssbo+push_const",
    "lower_explicit_io:modes=shared",
    "lower_explicit_io:modes=function_temp",
    "lower_explicit_io,lower_mem_access_bit_sizes:min_bits=32:max_components=2",
    "lower_mem_access_bit_sizes:max_bits=64:max_components=1",
    "lower_indirect_derefs:modes=shared+function_temp:max_elements=8",
    "lower_system_values,lower_compute_system_values:from_local_index",
};

std::vector<std::string_view> all_choices() {
  std::vector<std::string_view> choices(std::begin(kVariants), std::end(kVariants));
  for (const auto table : kPassTables) {
    for (const Pass& pass : table()) {
      // That one has no defaults.
      if (pass.name != "lower_texel_buffer") choices.push_back(pass.name);
    }
  }
  return choices;
}

/// Reads from another invocation each operand that the analysis takes for uniform.
void broadcast_uniform_operands(Function& function, Scope scope) {
  const Divergence divergence(function, scope);
  rewrite<Alu>(function, [&](Builder& b, Alu& alu) {
    for (Src& use : alu.srcs()) {
      if (use.def()->constant() || divergence.is_divergent(use)) continue;
      use.set(b.read_first_invocation(use.def()));
    }
    return Rewrite::changed();
  });
}

/// Clamps each integer operand to the range that the analysis has found for it.
void clamp_operands_to_ranges(Function& function) {
  const ValueRanges ranges(function);
  rewrite<Alu>(function, [&](Builder& b, Alu& alu) {
    for (Src& use : alu.srcs()) {
      Def* value = use.def();
      if (value->constant() || value->bits() == 1) continue;
      std::vector<Operand> parts;
      for (unsigned i = 0; i < value->components(); ++i) {
        const IntegerRange range = ranges.as_integer(*value, i);
        const auto bound = [&](uint64_t bits) { return b.imm(bits, value->bits()); };
        Def* part =
            b.umin(b.umax(channel(value, i), bound(range.unsigned_min)), bound(range.unsigned_max));
        parts.emplace_back(b.imin(b.imax(part, bound(range.signed_min)), bound(range.signed_max)));
      }
      use.set(b.vec(parts));
    }
    return Rewrite::changed();
  });
}

class Trial final : PassObserver {
 public:
  Trial(ProgramKind kind, uint64_t seed, bool shows_steps, TrialCounts& counts)
      : program_(kind == ProgramKind::kernel ? random_kernel(seed, kKernelBufferAddress)
                                             : random_shader(seed)),
        dice_(~seed),
        shows_steps_(shows_steps),
        counts_(counts) {}

  const std::string& history() const { return history_; }

  void run() {
    static const std::vector<std::string_view> kChoices = all_choices();
    const std::unique_ptr<Shader> shader = spirv::translate(program_.spirv, random_options());
    check("translation", *shader);
    for (uint32_t left = dice_.between(1, kMostPasses); left != 0; --left) {
      const std::string_view passes = dice_.pick(kChoices);
      history_ += format(" {}", passes);
      run_passes(*shader, passes, this);
    }
    if (dice_.percent(25)) {
      check_divergence(*shader);
    } else if (dice_.percent(25)) {
      clamp_operands_to_ranges(*shader->entry_point());
      check("range analysis", *shader);
    }
  }

  void run_round_trip() {
    const spirv::Options options{
        .buffers = dice_.pick({spirv::Buffers::offsets, spirv::Buffers::derefs}),
        .keep_continues = dice_.percent(50),
        .keep_interface = dice_.percent(75)};
    history_ = format("derefs={} keep-continues={} for-spirv={}",
                      options.buffers == spirv::Buffers::derefs, options.keep_continues,
                      options.keep_interface);
    const std::unique_ptr<Shader> shader = spirv::translate(program_.spirv, options);
    for (uint32_t left = dice_.between(0, 3); left != 0; --left) {
      const std::string_view passes =
          dice_.pick({"optimize", "optimize", "inline", "lower_vars_to_ssa", "lower_int64",
                      "inline,lower_bit_ops", "optimize,opt_loop_unroll", "lower_alu_to_scalar"});
      history_ += format(" {}", passes);
      run_passes(*shader, passes);
      ++counts_.passes;
    }
    if (shows_steps_) std::puts(format("// before writing\n{}", print(*shader)).c_str());
    const std::vector<uint32_t> written = spirv::write(*shader);
    if (shows_steps_) std::puts(disassemble(written).c_str());
    if (const std::string found = find_vulkan_violation(written); !found.empty()) {
      fail(ErrorKind::internal, "the written module is invalid: {}", found);
    }
    check("the round trip", *spirv::translate(written));
  }

 private:
  spirv::Options random_options() {
    using enum AddressFormat;
    spirv::Options options{.keep_continues = dice_.percent(25)};
    history_ = options.keep_continues ? "keep-continues" : "";
    if (dice_.percent(50)) return options;
    options.buffers = spirv::Buffers::derefs;
    options.ubo_format = dice_.pick({index_offset32, global64, bounded_global64});
    options.ssbo_format = dice_.pick({index_offset32, index_offset32, global64, bounded_global64});
    history_ += format(" derefs={}+{}", name_of(options.ubo_format), name_of(options.ssbo_format));
    return options;
  }

  void after_pass(std::string_view name, Shader& shader, bool changed) override {
    ++counts_.passes;
    const bool is_pipeline = name == "inline" || name == "optimize" || name == "lower";
    if (changed && !is_pipeline) check(name, shader);
  }

  void check_divergence(Shader& shader) {
    run_passes(shader, "insert_shared_memory_barriers");
    const Scope scope = dice_.pick({Scope::subgroup, Scope::workgroup});
    broadcast_uniform_operands(*shader.entry_point(), scope);
    for (const exec::Finding& finding : check("divergence analysis", shader, true).findings) {
      if (finding.kind != exec::FindingKind::divergent_barrier) continue;
      fail(ErrorKind::internal, "{}", exec::describe(finding));
    }
  }

  exec::Report check(std::string_view step, const Shader& shader, bool finds_mistakes = false) {
    if (shows_steps_) std::puts(format("// after {}\n{}", step, print(shader)).c_str());
    validate(shader, step);
    ++counts_.runs;
    std::vector<Buffer> buffers = program_.buffers;
    exec::Resources resources{.push_constants = std::as_bytes(std::span(program_.push_constants))};
    for (uint32_t i = 0; i < buffers.size(); ++i) {
      resources.bind_buffer({0, i}, std::as_writable_bytes(std::span(buffers[i].initial)));
    }
    resources.addressable[kKernelBufferAddress] = resources.bindings[{}][0].buffer;
    exec::Report report;
    exec::dispatch(exec::Program(shader, {.check = finds_mistakes}), resources,
                   {{Program::kWorkgroupCount, 1, 1}}, {.threads = 1, .report = &report});
    for (const Buffer& buffer : buffers) {
      const auto [got, wanted] = std::ranges::mismatch(buffer.initial, buffer.expected);
      if (got == buffer.initial.end()) continue;
      fail(ErrorKind::internal, "after {}, word {} of buffer {} is {:#x} and not {:#x}", step,
           got - buffer.initial.begin(), &buffer - buffers.data(), *got, *wanted);
    }
    return report;
  }

  Program program_;
  Dice dice_;
  bool shows_steps_;
  TrialCounts& counts_;
  std::string history_;
};

}  // namespace

std::string run_trial(ProgramKind kind, uint64_t seed, bool shows_steps, TrialCounts& counts) {
  Trial trial(kind, seed, shows_steps, counts);
  try {
    kind == ProgramKind::round_trip ? trial.run_round_trip() : trial.run();
    return {};
  } catch (const Error& error) {
    return format("{}\n  with {}", error.what(), trial.history());
  }
}

}  // namespace nirvana::random
