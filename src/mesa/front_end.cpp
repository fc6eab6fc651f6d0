#include "front_end.h"

#include <ranges>

#include "compiler/spirv/spirv.h"
#include "compiler/spirv/spirv_info.h"
#include "enums.h"
#include "nirvana/pass.h"
#include "nirvana/spirv.h"
#include "nirvana/validate.h"
#include "optimize.h"
#include "util/os_misc.h"

namespace nirvana::mesa {
namespace {

constexpr Pair<Stage, mesa_shader_stage> kStages[] = {
    {Stage::vertex, MESA_SHADER_VERTEX},
    {Stage::tess_ctrl, MESA_SHADER_TESS_CTRL},
    {Stage::tess_eval, MESA_SHADER_TESS_EVAL},
    {Stage::geometry, MESA_SHADER_GEOMETRY},
    {Stage::fragment, MESA_SHADER_FRAGMENT},
    {Stage::compute, MESA_SHADER_COMPUTE},
    {Stage::task, MESA_SHADER_TASK},
    {Stage::mesh, MESA_SHADER_MESH},
    {Stage::raygen, MESA_SHADER_RAYGEN},
    {Stage::any_hit, MESA_SHADER_ANY_HIT},
    {Stage::closest_hit, MESA_SHADER_CLOSEST_HIT},
    {Stage::miss, MESA_SHADER_MISS},
    {Stage::intersection, MESA_SHADER_INTERSECTION},
    {Stage::callable, MESA_SHADER_CALLABLE},
};

constexpr Pair<AddressFormat, nir_address_format> kAddressFormats[] = {
    {AddressFormat::vec2_index_offset32, nir_address_format_vec2_index_32bit_offset},
    {AddressFormat::index_offset32, nir_address_format_32bit_index_offset},
    {AddressFormat::global64, nir_address_format_64bit_global},
    {AddressFormat::global64_offset32, nir_address_format_64bit_global_32bit_offset},
    {AddressFormat::bounded_global64, nir_address_format_64bit_bounded_global},
    {AddressFormat::index_offset32_pack64, nir_address_format_32bit_index_offset_pack64},
    {AddressFormat::global2x32, nir_address_format_2x32bit_global},
    {AddressFormat::offset32_as_64, nir_address_format_32bit_offset_as_64bit},
    {AddressFormat::offset32, nir_address_format_32bit_offset},
    {AddressFormat::offset32, nir_address_format_logical},
    // This is what a driver gives when it leaves a format unset. Only its shape matters then.
    {AddressFormat::offset32, nir_address_format_32bit_global},
};

template <typename Ours, typename Theirs, size_t N>
Ours from_mesa(Theirs value, const Pair<Ours, Theirs> (&table)[N]) {
  const auto* found = std::ranges::find(table, value, &Pair<Ours, Theirs>::theirs);
  if (found == std::end(table)) refuse("that " + std::string(enum_info(Ours{}).name()));
  return found->ours;
}

/// The facts at a module's start that decide how it is translated.
struct Preamble {
  explicit Preamble(std::span<const uint32_t> words) {
    constexpr size_t kHeaderWords = 5;
    if (words.size() < kHeaderWords) return;
    generator = words[2] >> 16;
    for (size_t at = kHeaderWords; at + 1 < words.size();) {
      const uint32_t opcode = words[at] & SpvOpCodeMask;
      const uint32_t length = words[at] >> SpvWordCountShift;
      const uint32_t operand = words[at + 1];
      if (length == 0 || opcode == SpvOpName || opcode == SpvOpDecorate) return;
      if (opcode == SpvOpSource) is_hlsl = operand == SpvSourceLanguageHLSL;
      if (opcode == SpvOpCapability) {
        has_demote |= operand == SpvCapabilityDemoteToHelperInvocation;
        has_subgroups |= operand == SpvCapabilityGroupNonUniform;
      }
      at += length;
    }
  }

  /// Whether OpKill stands for HLSL's discard, after which derivatives stay defined.
  bool kills_as_hlsl() const {
    constexpr uint32_t kGlslang = 8;
    constexpr uint32_t kShaderc = 13;
    constexpr uint32_t kDxc = 14;
    if (generator == kDxc) return !has_demote;
    return is_hlsl && (generator == kGlslang || generator == kShaderc);
  }

  uint32_t generator = 0;
  bool is_hlsl = false;
  bool has_demote = false;
  bool has_subgroups = false;
};

spirv::Demotion demotion_for(const Request& request, const Preamble& preamble) {
  const spirv_capabilities* device = request.options.capabilities;
  const bool can_demote = !device || device->DemoteToHelperInvocation;
  const bool wants_demote = request.nir_options->discard_is_demote || preamble.kills_as_hlsl();
  if (!can_demote || !wants_demote) return spirv::Demotion::never;
  return request.options.workarounds.lower_terminate_to_discard
             ? spirv::Demotion::kill_and_terminate
             : spirv::Demotion::kill;
}

void refuse_unusual_options(const spirv_to_nir_options& options) {
  static const bool kSwapsModules =
      os_get_option_secure("MESA_SPIRV_READ_PATH") || os_get_option_secure("MESA_SPIRV_DUMP_PATH");
  if (kSwapsModules) refuse("a module that it is asked to dump or replace");
  if (options.create_library) refuse("a library");
  if (options.mediump_16bit_alu) refuse("16-bit arithmetic for RelaxedPrecision");
}

uint32_t descriptor_size(uint32_t size, uint32_t alignment) {
  return alignment ? align(size, alignment) : size;
}

std::unique_ptr<Shader> read_module(const Request& request, spirv::Demotion demotion) {
  const spirv_to_nir_options& given = request.options;
  // Of two values for one constant, Mesa takes the first and Nirvana the last.
  std::vector<spirv::Specialization> constants;
  for (const nir_spirv_specialization& constant : request.specializations | std::views::reverse) {
    constants.push_back({constant.id, constant.value.u64});
  }
  spirv::Options options;
  options.stage = from_mesa(request.stage, kStages);
  options.entry = request.entry_point;
  options.buffers = spirv::Buffers::derefs;
  options.ubo_format = from_mesa(given.ubo_addr_format, kAddressFormats);
  options.ssbo_format = from_mesa(given.ssbo_addr_format, kAddressFormats);
  options.descriptor_sizes = {
      .sampler = descriptor_size(given.sampler_descriptor_size, given.sampler_descriptor_alignment),
      .image = descriptor_size(given.image_descriptor_size, given.image_descriptor_alignment),
      .buffer = descriptor_size(given.buffer_descriptor_size, given.buffer_descriptor_alignment),
  };
  options.global_format = from_mesa(given.phys_ssbo_addr_format, kAddressFormats);
  options.constant_format = from_mesa(given.constant_addr_format, kAddressFormats);
  options.push_const_format = from_mesa(given.push_const_addr_format, kAddressFormats);
  options.shared_format = from_mesa(given.shared_addr_format, kAddressFormats);
  options.task_payload_format = from_mesa(given.task_payload_addr_format, kAddressFormats);
  options.keep_unused_globals = false;
  options.keep_continues = true;
  options.keep_source_locations = given.debug_info;
  options.keep_debug_printf = given.printf;
  options.keep_debug_break = given.emit_debug_break;
  options.demotion = demotion;
  options.specializations = constants;
  return spirv::translate(request.words, options);
}

/// Applications forget that HelperInvocation must be Volatile once it can change.
void make_helper_invocation_volatile(Shader& shader) {
  rewrite<Intrinsic>(shader, [](Builder& /*b*/, Intrinsic& load) -> Rewrite {
    if (load.op() != IntrinsicOp::load_deref) return nullptr;
    const Variable* variable = load.deref()->variable();
    if (!variable || variable->data().builtin != BuiltIn::helper_invocation) return nullptr;
    load.set_access(load.access() | Access::volatile_);
    return Rewrite::changed();
  });
}

void make_min_and_max_keep_nans(Shader& shader) {
  rewrite<Alu>(shader, [](Builder& /*b*/, Alu& alu) -> Rewrite {
    if (alu.op() != Op::fmin && alu.op() != Op::fmax) return nullptr;
    alu.set_math_flags(alu.math_flags() | MathFlags::preserve_nan);
    return Rewrite::changed();
  });
}

void add_float_controls(ShaderInfo& info, uint32_t required) {
  for (const EnumInfo::Entry& entry : enum_info(FloatControls{}).entries()) {
    const auto control = static_cast<FloatControls>(entry.value);
    if ((to_mesa(control) & required) != 0) info.float_controls |= control;
  }
}

void set_members_aside(Translation& translation) {
  translation.members.resize(translation.shader->variable_count());
  for (Variable& variable : translation.shader->variables()) {
    translation.members[variable.index()] = variable.members();
    variable.set_members({});
  }
}

}  // namespace

Translation translate_and_optimize(const Request& request) {
  const spirv_to_nir_options& options = request.options;
  refuse_unusual_options(options);
  const Preamble preamble(request.words);
  const spirv::Demotion demotion = demotion_for(request, preamble);
  Translation translation{read_module(request, demotion), {}};
  Shader& shader = *translation.shader;

  if (shader.stage() == Stage::fragment &&
      (preamble.has_demote || demotion != spirv::Demotion::never)) {
    make_helper_invocation_volatile(shader);
  }
  if (options.workarounds.force_nan_preserve_min_max) make_min_and_max_keep_nans(shader);
  if (const uint32_t required = options.float_controls_execution_mode) {
    add_float_controls(shader.info(), required);
  }
  if (preamble.has_subgroups) shader.info().subgroup_size = options.group_non_uniform_subgroup_size;
  set_members_aside(translation);
  optimize_for_driver(shader, *request.nir_options);
#ifndef NDEBUG
  validate(shader, "the bridge's passes");
#endif
  return translation;
}

}  // namespace nirvana::mesa
