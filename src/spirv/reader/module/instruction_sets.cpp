// Imports of extended instruction sets, and the debug instructions that tell where code comes from.
//
// The instructions of a set whose name starts with "NonSemantic." can be removed without changing
// what a module does (SPV_KHR_non_semantic_info), so such a set is skipped if it is unknown.
#include "spirv/reader/module/instruction_sets.h"

#include "spirv/reader/handlers.h"

namespace nirvana::spirv {
namespace {

/// Null unless the id is defined as a T. It never throws.
template <typename T>
const T* defined_as(const Translator& t, Id id) {
  const Definition* found = id < t.preamble().id_bound() ? t.ids().find(id) : nullptr;
  return found ? found->as<T>() : nullptr;
}

uint32_t debug_number(const Translator& t, Id id) {
  const auto* known = defined_as<ConstantLeaf>(t, id);
  return known && known->bits ? static_cast<uint32_t>(known->bits[0]) : 0;
}

SourceLocation location_in(const Translator& t, Id file, uint32_t line, uint32_t column) {
  const auto* name = defined_as<String>(t, file);
  return name ? SourceLocation{name->text(), line, column} : SourceLocation();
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
    case spv::DebugInfo::DebugLine:
      require_words(in.arguments.size(), 4);
      t.set_line(t.position());
      break;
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
    {"MesaInternal", {kSetTag, translate_mesa_internal, true}},
    {"OpenCL.DebugInfo.100", kIgnoredSet},
    {"DebugInfo", kIgnoredSet},
};

}  // namespace

SourceLocation read_line(const Translator& t, const uint32_t* at) {
  if (!at) return {};
  if (opcode_at(at) == spv::Op::Line) {
    const auto in = op::decode<op::Line>(at);
    return location_in(t, *in.file, *in.line, *in.column);
  }
  const auto [source, line, last_line, column] =
      first_operands<4>(op::decode<op::ExtInst>(at).arguments);
  return location_in(t, source, debug_number(t, line), debug_number(t, column));
}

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
  require(!in.text.empty() && in.text.back() >> 24 == 0, "a string has no end");
  t.ids().define(in.result, t.scratch().make<String>(String{{String::kTag}, in.text}));
}

void on_line(Translator& t, const op::Line& in) { t.set_line(in.file ? t.position() : nullptr); }

}  // namespace nirvana::spirv
