// Imports of instruction sets, and the instructions that tell where code comes from.
#include "spirv/reader/module/instruction_sets.h"

#include "spirv/reader/handlers.h"

namespace nirvana::spirv {
namespace {

std::string_view string_operand(Translator& t, Id id) {
  return t.ids().get<String>(id, "is not a string or a source file").text;
}

void ignore_instruction(Translator& t, const ExtendedInstruction& in) { t.define_inert(in); }

void translate_debug_break(Translator& t, const ExtendedInstruction& in) {
  if (t.options().keep_debug_break) t.builder().debug_break();
  t.define_inert(in);
}

void translate_debug_info(Translator& t, const ExtendedInstruction& in) {
  switch (static_cast<spv::DebugInfo>(in.number)) {
    case spv::DebugInfo::DebugSource:
      return t.ids().define(in.result, &t.ids().get<String>(in.argument(0), "is not a string"));
    case spv::DebugInfo::DebugLine: {
      const auto [source, line, last_line, column] = in.first_arguments<4>();
      t.set_source_location({string_operand(t, source), t.constant32(line), t.constant32(column)});
      break;
    }
    case spv::DebugInfo::DebugNoLine: t.leave_source_location(); break;
    default: break;
  }
  t.define_inert(in);
}

struct KnownSet {
  std::string_view name;
  InstructionSet set;
};

constexpr Definition kSetTag{InstructionSet::kTag};
constexpr InstructionSet kIgnoredSet{kSetTag, ignore_instruction, false};
constexpr KnownSet kKnownSets[] = {
    {"GLSL.std.450", {kSetTag, translate_glsl_std, true}},
    {"OpenCL.std", {kSetTag, translate_opencl_std, true}},
    {"NonSemantic.Shader.DebugInfo.100", {kSetTag, translate_debug_info, false}},
    {"NonSemantic.DebugPrintf", {kSetTag, translate_debug_printf, true}},
    {"NonSemantic.DebugBreak", {kSetTag, translate_debug_break, true}},
    {"SPV_AMD_gcn_shader", {kSetTag, translate_amd_gcn, true}},
    {"SPV_AMD_shader_ballot", {kSetTag, translate_amd_ballot, true}},
    {"SPV_AMD_shader_trinary_minmax", {kSetTag, translate_amd_trinary, true}},
    {"SPV_AMD_shader_explicit_vertex_parameter", {kSetTag, translate_amd_vertex_parameter, true}},
    {"OpenCL.DebugInfo.100", kIgnoredSet},
    {"DebugInfo", kIgnoredSet},
};

}  // namespace

void on_ext_inst_import(Translator& t, const op::ExtInstImport& in) {
  const std::string_view name = string_in(in.name);
  for (const KnownSet& known : kKnownSets) {
    if (known.name == name) return t.ids().define(in.result, &known.set);
  }
  if (!name.starts_with("NonSemantic.")) unsupported(format("instruction set \"{}\"", name));
  t.ids().define(in.result, &kIgnoredSet);
}

void on_ext_inst(Translator& t, const op::ExtInst& in) {
  const auto& set = t.ids().get<InstructionSet>(in.set, "is not an instruction set");
  require(!set.is_semantic || t.ids().in_function(), "the instruction must be in a block");
  set.handler(t, {in, in.number, in.arguments});
}

void on_string(Translator& t, const op::String& in) {
  t.ids().define(in.result, t.scratch().make<String>(String{{String::kTag}, string_in(in.text)}));
}

void on_line(Translator& t, const op::Line& in) {
  if (!in.file) return t.leave_source_location();
  t.set_source_location({string_operand(t, *in.file), *in.line, *in.column});
}

}  // namespace nirvana::spirv
