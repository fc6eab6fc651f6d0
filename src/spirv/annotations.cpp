#include "spirv/handlers.h"
#include "spirv/translator.h"

namespace nirvana::spirv {
namespace {

uint32_t member_number(uint32_t word) {
  require(word != Annotation::kWhole, "no struct has such a member");
  return word;
}

/// What is defined has been translated, so a later decoration would be lost.
void require_undefined(const Translator& t, Id target) {
  const Definition* known = t.ids.find(target);
  require(!known || !(known->is_value() || known->as<SpirvType>() || known->as<Deferred>()),
          "a decoration must come before its target");
}

}  // namespace

[[gnu::flatten]] void on_name(Translator& t, const Instruction& in) {
  if (in.opcode() == spv::Op::Name) {
    t.ids.annotate(in[0], Annotation::kName, in.from(1));
  } else {
    t.ids.annotate(in[0], Annotation::kName, in.from(2), member_number(in[1]));
  }
}

[[gnu::flatten]] void on_decorate(Translator& t, const Instruction& in) {
  const bool of_member = in.opcode() == spv::Op::MemberDecorate ||
                         in.opcode() == spv::Op::MemberDecorateString ||
                         in.opcode() == spv::Op::MemberDecorateIdEXT;
  const Instruction rest = in.after(of_member ? 2 : 1);
  const auto decoration = static_cast<spv::Decoration>(rest[0]);
  const DecorationSupport support = support_of(decoration);
  if (support == DecorationSupport::none) unsupported("decoration " + spv::spell(decoration));
  require_undefined(t, in[0]);
  if (support == DecorationSupport::hint) return;
  t.ids.annotate(in[0], decoration, rest.from(1),
                 of_member ? member_number(in[1]) : Annotation::kWhole);
}

void on_decoration_group(Translator& t, const Instruction& in) {
  t.ids.define(in.result(), t.scratch.make<Definition>(Definition::Tag::group));
}

void on_group_decorate(Translator& t, const Instruction& in) {
  require(t.ids.get(in[0]).tag == Definition::Tag::group, "the first operand must be a group");
  const Annotations group = t.ids.annotations(in[0]);
  for (OperandReader targets(in.from(1)); !targets.at_end();) {
    const Id target = targets.next();
    const bool of_member = in.opcode() == spv::Op::GroupMemberDecorate;
    const uint32_t member = of_member ? member_number(targets.next()) : Annotation::kWhole;
    require_undefined(t, target);
    for (const Annotation& shared : group) {
      t.expand(1);
      if (shared.decoration == Annotation::kName) continue;
      t.ids.annotate(target, shared.decoration, shared.operands, member);
    }
  }
}

}  // namespace nirvana::spirv
