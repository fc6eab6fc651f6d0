#include "spirv/writer/preparation.h"

#include "nir/passes/emulate/emulate.h"
#include "nir/scratch.h"
#include "nir/ssa/ssa_repair.h"
#include "nirvana/pass.h"
#include "nirvana/passes/inline.h"
#include "nirvana/passes/lower.h"
#include "nirvana/passes/lower_memory.h"
#include "nirvana/passes/optimize.h"
#include "nirvana/passes/variables.h"
#include "spirv/writer/recipes.h"

namespace nirvana::spirv::writer {
namespace {

constexpr Mode kModesWithViews = Mode::ubo | Mode::ssbo | Mode::push_const | Mode::shared;

void remove_calls_and_copies(Shader& shader) {
  remove_non_entrypoints(shader);
  inline_functions(shader);
  lower_memcpy(shader);
  lower_var_copies(shader);
}

/// A pointer that went through a variable, a phi or a call may yet lead back to its variable.
void trace_pointers(Shader& shader) {
  // Each round can see through one more variable that is itself reached through a pointer.
  constexpr unsigned kMostRounds = 4;
  lower_variable_initializers(shader, {.modes = Mode::function_temp | Mode::shader_temp});
  lower_global_vars_to_local(shader);
  for (unsigned round = 0; round < kMostRounds; ++round) {
    bool changed = opt_copy_prop(shader);
    changed |= opt_deref(shader);
    changed |= opt_dce(shader);
    changed |= lower_vars_to_ssa(shader);
    changed |= opt_remove_phis(shader);
    if (!changed) return;
  }
}

/// What an operation is built from may be foreign too, and the next round builds that.
void expand_foreign_operations(Shader& shader) {
  Scratch scratch;
  const Features features(shader, scratch);
  const auto expand = [&](Builder& b, Alu& alu) -> Def* {
    if (is_declared(alu.op()) || has_instruction(alu, features)) return nullptr;
    return build_from_other_ops(b, alu);
  };
  constexpr unsigned kMostRounds = 8;
  for (unsigned round = 0; round < kMostRounds; ++round) {
    if (!rewrite<Alu>(shader, expand)) return;
  }
}

void lower_irregular_regions(Function& function) {
  Scratch scratch;
  ArenaVector<Loop*> loops(scratch);
  for (Block& block : function.blocks()) {
    Loop* loop = block.next() ? block.next()->as<Loop>() : nullptr;
    if (loop && !has_regular_region(*loop)) loops.push_back(loop);
  }
  // Inner loops come first, because an unreachable region is erased with the loops in it.
  bool needs_repair = false;
  for (size_t i = loops.size(); i-- > 0;) needs_repair |= lower_continue_construct(*loops[i]);
  if (needs_repair) repair_ssa(function);
}

/// The type that Vulkan's "Built-In Variables" gives a system value of that shape.
const Type* type_of_system_value(BuiltIn value, Shape shape) {
  using enum BuiltIn;
  constexpr BuiltIn kReal[] = {
      frag_coord, point_coord,      sample_pos,          tess_coord,        ray_t_min,
      ray_t_max,  ray_world_origin, ray_world_direction, ray_object_origin, ray_object_direction};
  if (std::ranges::count(kReal, value) == 0) return Type::of_shape(shape);
  return Type::vector(BaseType::float32, shape.components);
}

class SystemValues {
 public:
  explicit SystemValues(Shader& shader) : shader_(shader) {}

  Def* raise(Builder& b, const Intrinsic& load) {
    const Shape shape = load.def() ? load.def()->shape() : Shape();
    switch (const BuiltIn value = load.info().system_value) {
      case BuiltIn::none: return nullptr;
      // Vulkan counts vertices and instances from their base.
      case BuiltIn::vertex_id_zero_base:
        return difference(b, BuiltIn::vertex_id, BuiltIn::first_vertex);
      case BuiltIn::instance_id:
        if (shader_.stage() != Stage::vertex) return read(b, value, shape);
        return difference(b, BuiltIn::instance_index, BuiltIn::base_instance);
      case BuiltIn::workgroup_size: return workgroup_size(b);
      default:
        // The rest have other types as variables, or are not Vulkan's.
        if (!kSystemValues.to_spirv(value) || load.has_index(Index::column) || shape.bits > 32 ||
            !load.srcs().empty() || value == BuiltIn::sample_mask_in ||
            value == BuiltIn::base_vertex) {
          return nullptr;
        }
        return read(b, value, shape);
    }
  }

 private:
  Def* workgroup_size(Builder& b) {
    const ShaderInfo& info = shader_.info();
    Operand axes[3];
    for (unsigned i = 0; i < 3; ++i) {
      const uint32_t place = info.workgroup_size_spec[i];
      axes[i] = place ? b.load_spec_constant({1, 32}, {.spec_idx = place - 1})
                      : b.imm(std::max(info.workgroup_size[i], 1U));
    }
    return b.vec(axes);
  }

  Def* difference(Builder& b, BuiltIn value, BuiltIn base) {
    Def* whole = read(b, value, {1, 32});
    return b.isub(whole, read(b, base, {1, 32}));
  }

  Def* read(Builder& b, BuiltIn value, Shape shape) {
    for (Variable& variable : shader_.variables()) {
      if (variable.data().builtin == value && variable.mode() != Mode::shader_out) {
        return variable.type()->shape() == shape ? b.load(b.deref_var(&variable)) : nullptr;
      }
    }
    Variable& variable = *shader_.add_variable(Mode::system_value,
                                               type_of_system_value(value, shape), name_of(value));
    variable.data().builtin = value;
    if (shader_.stage() == Stage::fragment && is_integer(variable.type()->base())) {
      variable.data().interpolation = Interpolation::flat;
    }
    if (value == BuiltIn::first_vertex || value == BuiltIn::base_instance) {
      grant(shader_, spv::Capability::DrawParameters);
    }
    return b.load(b.deref_var(&variable));
  }

  Shader& shader_;
};

}  // namespace

void grant(Shader& shader, spv::Extension extension) {
  const std::string name = spv::spell(extension);
  if (std::ranges::count(shader.spirv_extensions(), name) == 0) shader.add_spirv_extension(name);
}

void grant(Shader& shader, spv::Capability capability) {
  const auto [major, minor] = shader.info().spirv_version;
  shader.add_spirv_capability(word(capability));
  const spv::Requirement requirement = requirement_of(capability);
  if (major != 0 && spv::version_word(major, minor) >= requirement.version) return;
  for (const spv::Extension extension : requirement.extensions) {
    grant(shader, extension);
  }
}

Preparation::Stage Preparation::next_stage(const Obstacles& obstacles) const {
  const bool has_others = obstacles.has_system_value_intrinsics || obstacles.has_int64_arithmetic ||
                          obstacles.has_irregular_region || obstacles.has_block_initializer;
  const std::pair<Stage, bool> stages[] = {
      {Stage::inlining, obstacles.has_calls_or_copies},
      {Stage::tracing, obstacles.free_pointers != Mode::none},
      {Stage::viewing, has(obstacles.free_pointers | obstacles.offsets, kModesWithViews)},
      {Stage::expanding, obstacles.has_foreign_operations},
      {Stage::lowering, has_others}};
  for (const auto& [stage, is_needed] : stages) {
    if (is_needed && stage >= earliest_) return stage;
  }
  return Stage::done;
}

void Preparation::run(Shader& shader, const Obstacles& obstacles) {
  const Stage stage = next_stage(obstacles);
  earliest_ = static_cast<Stage>(word(stage) + 1);
  if (stage == Stage::inlining) return remove_calls_and_copies(shader);
  if (stage == Stage::tracing) return trace_pointers(shader);
  if (stage == Stage::expanding) return expand_foreign_operations(shader);
  if (stage == Stage::viewing) {
    return lower_to_views(shader, (obstacles.free_pointers | obstacles.offsets) & kModesWithViews);
  }
  if (obstacles.has_block_initializer) {
    lower_variable_initializers(shader, {.modes = Mode::shader_out});
  }
  if (obstacles.has_system_value_intrinsics) {
    SystemValues values(shader);
    rewrite<Intrinsic>(shader, [&](Builder& b, Intrinsic& load) { return values.raise(b, load); });
  }
  if (obstacles.has_int64_arithmetic) {
    lower_int64(shader);
    expand_foreign_operations(shader);
  }
  for (Function& function : shader.functions()) {
    if (obstacles.has_irregular_region && function.has_body()) lower_irregular_regions(function);
  }
}

}  // namespace nirvana::spirv::writer
