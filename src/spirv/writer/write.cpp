#include "nirvana/binary.h"
#include "nirvana/spirv_writer.h"
#include "spirv/writer/preparation.h"
#include "spirv/writer/writer.h"

namespace nirvana::spirv {
namespace writer {
namespace {

/// The writer's tables and sections. They start on the stack, which is enough for most shaders.
class Workspace : public Arena {
 public:
  Workspace() : Arena(buffer_, size_t{64} << 10) { set_limit(size_t{256} << 20); }

 private:
  alignas(kAlignment) std::byte buffer_[32 << 10];
};

Obstacles plan_functions(Output& output) {
  Obstacles obstacles;
  FusionFinder fusions(output.shader, output.arena);
  for (const Function& function : output.shader.functions()) {
    if (!function.has_body()) continue;
    fusions.forget_matrices();
    output.plans[function.index()] = make_plan(function, output.module.features, output.variables,
                                               fusions, obstacles, output.arena);
  }
  for (const Variable& variable : output.shader.variables()) {
    const Constant* first = variable.initializer();
    obstacles.has_block_initializer |= first && !first->is_zero() && !variable.members().empty();
  }
  return obstacles;
}

std::vector<uint32_t> write_module(Output& output) {
  Module& module = output.module;
  declare_spec_constants(output);
  const Id nothing = output.types.void_type();
  const Id function = module.new_id();
  Section& head = module.add_section();
  head.add(spv::Op::Function, nothing, function, spv::FunctionControl::None,
           module.intern(spv::Op::TypeFunction, 0, {nothing}));
  Writer w(output, *output.shader.entry_point(), head);
  write_body(w);
  declare_entry_point(output, function);
  return module.finish();
}

Id begin_function(Module& module, Section& head) {
  const Id label = module.new_id();
  head.add(spv::Op::Label, label);
  return label;
}

}  // namespace

Output::Output(const Shader& source, const WriteOptions& options, Arena& scratch)
    : shader(source),
      arena(scratch),
      module(shader, options, arena),
      types(shader, module, arena),
      variables(shader, module, types, arena),
      plans(arena.array<Plan>(shader.function_count())),
      callbacks(arena.array<Callback>(shader.function_count())),
      spec_constants(arena.array<Id>(shader.spec_constants().size())),
      more_modes(arena),
      marked_textures(arena) {}

Writer::Writer(Output& whole, const Function& source, Section& head)
    : output(whole),
      shader(whole.shader),
      function(source),
      plan(whole.plans[source.index()]),
      module(whole.module),
      features(module.features),
      types(whole.types),
      variables(whole.variables),
      locals(head),
      code(module.add_section()),
      values(plan.values, module, types, code, whole.arena),
      blocks(shader, module, values, code, begin_function(module, head)),
      indices(whole.arena),
      has_float_controls2(features.has(spv::Capability::FloatControls2)),
      has_open_constants(std::ranges::any_of(whole.spec_constants, std::identity())) {
  // Nearly every function fits in this, and so is never moved.
  constexpr size_t kWordsPerInstruction = 7;
  code.reserve(plan.live_count * kWordsPerInstruction);
}

Id Writer::boolean(const ConstOperand& operand) {
  if (operand.bits() != 1) refuse("a boolean of 32 bits");
  return values.id(operand, Number::boolean);
}

void Writer::define_boolean(const Def& def, Id id) {
  if (def.bits() != 1) refuse("a boolean of 32 bits");
  values.define(def, {id, Number::boolean});
}

void Writer::relax(const Def& def, Id id) {
  if (def.bits() != 32) return;
  module.decorate(id, spv::Decoration::RelaxedPrecision);
  values[def].is_relaxed = true;
}

}  // namespace writer

std::vector<uint32_t> write(const Shader& shader, const WriteOptions& options) {
  using namespace writer;
  const Environment environment = shader.info().environment;
  if (shader.stage() == Stage::kernel) refuse("a kernel");
  if (environment != Environment::vulkan) refuse("a shader for {}", name_of(environment));
  if (!shader.entry_point() || !shader.entry_point()->has_body()) {
    refuse("a library without an entry point");
  }

  // Optimized shaders mostly have no obstacles, and are neither copied nor changed.
  std::unique_ptr<Shader> copy;
  for (Preparation preparation;;) {
    Workspace workspace;
    Output output(copy ? *copy : shader, options, workspace);
    const Obstacles obstacles = plan_functions(output);
    if (!preparation.can_help_with(obstacles)) return write_module(output);
    if (!copy) copy = clone(shader);
    preparation.run(*copy, obstacles);
  }
}

}  // namespace nirvana::spirv
