// The entry point, its execution modes, and the specialization constants.
#include "spirv/grammar/settings.h"
#include "spirv/writer/writer.h"

namespace nirvana::spirv::writer {
namespace {

spv::ExecutionModel model_of(const ShaderInfo& info) {
  if (info.nv_mesh) {
    return info.stage == Stage::task ? spv::ExecutionModel::TaskNV : spv::ExecutionModel::MeshNV;
  }
  return *kStages.to_spirv(info.stage);
}

bool has_open_size(const ShaderInfo& info) {
  return info.workgroup_size_spec != std::array<uint32_t, 3>{};
}

/// The built-in constant takes the place of LocalSize, and unlike LocalSizeId needs no feature.
void declare_workgroup_size(Output& output) {
  const ShaderInfo& info = output.shader.info();
  if (!has_open_size(info)) return;
  Types& types = output.types;
  OperandList axes;
  for (unsigned i = 0; i < 3; ++i) {
    const uint32_t place = info.workgroup_size_spec[i];
    Id axis = place ? output.spec_constants[place - 1] : types.constant(info.workgroup_size[i]);
    if (place && output.shader.spec_constants()[place - 1].type != BaseType::uint32) {
      const Id zero = types.constant(0);
      axis = output.module.intern(spv::Op::SpecConstantOp, types.uint32(),
                                  {word(spv::Op::IAdd), axis, zero});
    }
    axes.add(axis);
  }
  const Id type = types.uint32(3);
  const Id id = output.module.new_id();
  output.module.globals.add_list(spv::Op::SpecConstantComposite, {type, id}, axes.words());
  output.module.decorate(id, spv::Decoration::BuiltIn, spv::BuiltIn::WorkgroupSize);
}

void declare_float_rules(Output& output, Id function) {
  const ShaderInfo& info = output.shader.info();
  Features& features = output.module.features;
  Section& modes = output.module.entry_point;
  for (const unsigned bits : {16U, 32U, 64U}) {
    const MathFlags rules = info.float_rules[bits / 32];
    if (info.has_fast_math_default) {
      if (bits != 32 && !output.types.is_declared(Number::real, bits)) continue;
      const Id type = output.types.of(Number::real, {1, bits});
      modes.add(spv::Op::ExecutionModeId, function,
                features.use(spv::ExecutionMode::FPFastMathDefault), type,
                output.types.constant(fast_math_mask(rules)));
    } else if (has(rules, MathFlags::preserve_nan)) {
      modes.add(spv::Op::ExecutionMode, function,
                features.use(spv::ExecutionMode::SignedZeroInfNanPreserve), bits);
    }
  }
}

/// The modes that Vulkan requires, for NIR text that leaves them out.
ShaderInfo completed(ShaderInfo info) {
  if (info.stage == Stage::fragment) info.origin_upper_left = true;
  if (info.stage == Stage::geometry) info.invocations = std::max(info.invocations, 1U);
  if (info.stage == Stage::compute || info.stage == Stage::task || info.stage == Stage::mesh) {
    for (uint32_t& size : info.workgroup_size) size = std::max(size, 1U);
  }
  // In Vulkan the pipeline asks for a subgroup's size, and no mode does.
  info.subgroup_size = 0;
  return info;
}

/// A size from specialization constants passes validation, and may still be wrong once it is set.
void check_derivative_group(const ShaderInfo& info) {
  if (info.derivative_group == DerivativeGroup::none || has_open_size(info)) return;
  const auto [x, y, z] = info.workgroup_size;
  if (info.derivative_group == DerivativeGroup::quads ? (x | y) % 2 : x * y * z % 4) {
    refuse("derivatives in a workgroup of {} by {} by {}, which is not made of quads,", x, y, z);
  }
}

}  // namespace

void declare_spec_constants(Output& output) {
  Module& module = output.module;
  const std::span<const SpecConstant> constants = output.shader.spec_constants();
  for (size_t i = 0; i < constants.size(); ++i) {
    const SpecConstant& constant = constants[i];
    if (constant.state == SpecState::assumed) {
      fail(ErrorKind::unsupported,
           "writing a shader that has assumed the default of specialization constant {} as SPIR-V; "
           "translate it with --keep-spec-constants or --spec-defaults",
           constant.id);
    }
    if (constant.state != SpecState::open) continue;
    const Id type = output.types.of(*Type::scalar(constant.type));
    const Id id = output.spec_constants[i] = module.new_id();
    if (constant.type == BaseType::bool_) {
      module.globals.add(
          constant.default_bits ? spv::Op::SpecConstantTrue : spv::Op::SpecConstantFalse, type, id);
    } else {
      const OperandList literal =
          Types::literal(number_of(constant.type), bits_of(constant.type), constant.default_bits);
      module.globals.add_list(spv::Op::SpecConstant, {type, id}, literal.words());
    }
    module.decorate(id, spv::Decoration::SpecId, constant.id);
    module.name(id, constant.name);
  }
}

void declare_entry_point(Output& output, Id function) {
  Module& module = output.module;
  Features& features = module.features;
  const ShaderInfo info = completed(output.shader.info());
  const std::string_view name = output.shader.entry_point()->name();
  check_derivative_group(info);
  const Words interface = output.variables.declare_globals();
  module.name(function, name);
  module.entry_point.add_text(spv::Op::EntryPoint,
                              {word(features.declared(model_of(info))), function}, name, interface);
  for_each_setting(execution_mode_settings(), info, [&](spv::ExecutionMode mode, Words operands) {
    features.declared(mode);
    module.entry_point.add_list(spv::Op::ExecutionMode, {function, word(mode)}, operands);
  });
  for (const spv::ExecutionMode mode : output.more_modes) {
    module.entry_point.add(spv::Op::ExecutionMode, function, mode);
  }
  declare_float_rules(output, function);
  declare_workgroup_size(output);
}

}  // namespace nirvana::spirv::writer
