#include "spirv/reader/values/spec_constants.h"

#include "spirv/reader/values/values.h"

namespace nirvana::spirv {
namespace {

const Deferred* find_open(const Translator& t, Id id) {
  const Definition* known = t.ids().find(id);
  const Deferred* deferred = known ? known->as<Deferred>() : nullptr;
  return deferred && deferred->open_constant != Deferred::kNone ? deferred : nullptr;
}

}  // namespace

void define_spec_constant(Translator& t, op::Head in, SpecConstant constant) {
  const std::optional<uint64_t> given = specialized_bits(constant, t.options().specializations);
  const UnsetConstants unset = t.options().spec_constants;
  constant.state = given || unset == UnsetConstants::use_defaults ? SpecState::set
                   : unset == UnsetConstants::keep                ? SpecState::open
                                                                  : SpecState::assumed;
  const auto place = static_cast<uint32_t>(t.shader().spec_constants().size());
  t.shader().add_spec_constant(constant);
  t.ids().set_specializable(in.result);
  if (constant.state == SpecState::open) {
    Deferred& deferred = t.defer(in);
    deferred.open_constant = place;
    deferred.is_open_constant = true;
    return;
  }
  const uint64_t bits = given.value_or(constant.default_bits);
  t.ids().define(in.result, &constant_value(t, t.result_type(in), {&bits, 1}));
}

void defer_constant(Translator& t, const op::Head& in, Words operands) {
  Deferred& deferred = t.defer(in);
  for (const Id operand : operands) {
    if (const Deferred* open = find_open(t, operand)) deferred.open_constant = open->open_constant;
  }
  if (!find(t.ids().annotations(in.result), spv::Decoration::BuiltIn)) return;
  if (in.opcode != spv::Op::SpecConstantComposite)
    require_final(t, in.result, "the workgroup size");
  require(operands.size() == 3, "the only built-in constant is WorkgroupSize, of three integers");
  t.globals().workgroup_size_ids = operands;
}

void require_final(Translator& t, Id id, const char* use) {
  const Deferred* open = find_open(t, id);
  if (!open) return;
  const SpecConstant& constant = t.shader().spec_constants()[open->open_constant];
  fail(ErrorKind::unsupported,
       "{} depends on specialization constant {}{}, which can't stay open; set it, or ask for the "
       "defaults",
       use, constant.id, constant.name.empty() ? "" : format(" ({})", constant.name));
}

uint32_t spec_id_plus_one(const Translator& t, Id id) {
  const Annotation* decoration = find(t.ids().annotations(id), spv::Decoration::SpecId);
  return decoration ? decoration->operand() + 1 : 0;
}

void set_workgroup_size(Translator& t, Words ids) {
  ShaderInfo& info = t.shader().info();
  require_words(ids.size(), 3);
  info.workgroup_spec_axes = 0;
  for (unsigned axis = 0; axis < 3; ++axis) {
    info.workgroup_spec_axes |= t.ids().is_specializable(ids[axis]) << axis;
    info.workgroup_spec_ids[axis] = spec_id_plus_one(t, ids[axis]);
    const Deferred* open = find_open(t, ids[axis]);
    if (open && open->is_open_constant) {
      const SpecConstant& constant = t.shader().spec_constants()[open->open_constant];
      require(is_integer(constant.type), "a workgroup size must be an integer");
      info.workgroup_size[axis] = static_cast<uint32_t>(constant.default_bits);
      info.workgroup_size_spec[axis] = open->open_constant + 1;
    } else {
      require_final(t, ids[axis], "a computed workgroup size");
      info.workgroup_size[axis] = t.constant32(ids[axis]);
      info.workgroup_size_spec[axis] = 0;
    }
  }
}

}  // namespace nirvana::spirv
