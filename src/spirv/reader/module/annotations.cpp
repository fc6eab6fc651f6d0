// OpName, OpDecorate and their kin. They come before their targets, so they are only noted here,
// and whatever declares the target reads them.
#include "spirv/reader/handlers.h"
#include "spirv/reader/translator.h"

namespace nirvana::spirv {
namespace {

uint32_t member_number(uint32_t word) {
  require(word != Annotation::kWhole, "no struct has such a member");
  return word;
}

/// A type or a value is translated when it is defined, so a later decoration would be lost.
void require_undefined(const Translator& t, Id target) {
  const Definition* known = t.ids().find(target);
  require(!known || !(known->is_value() || known->as<SpirvType>() || known->as<Deferred>()),
          "a decoration must come before its target");
}

void decorate(Translator& t, Id target, uint32_t member, spv::Decoration decoration,
              Words operands) {
  const DecorationSupport support = support_of(decoration);
  if (support == DecorationSupport::none) unsupported("decoration", decoration);
  require_undefined(t, target);
  if (support == DecorationSupport::translated)
    t.ids().annotate(target, decoration, operands, member);
}

}  // namespace

void on_name(Translator& t, const op::Name& in) {
  require_words(in.name.size(), 1);
  t.ids().set_name(in.target, t.position());
}

void on_member_name(Translator& t, const op::MemberName& in) {
  t.ids().annotate(in.target, Annotation::kMemberName, in.name, member_number(in.member));
}

void on_decorate(Translator& t, const op::Decorate& in) {
  decorate(t, in.target, Annotation::kWhole, in.decoration, in.operands);
}

void on_member_decorate(Translator& t, const op::MemberDecorate& in) {
  decorate(t, in.target, member_number(in.member), in.decoration, in.operands);
}

void on_decoration_group(Translator& t, const op::Head& in) {
  t.ids().define(in.result, t.scratch().make<Definition>(Definition::Tag::group));
}

void on_group_decorate(Translator& t, const op::GroupDecorate& in) {
  require(t.ids().get(in.group).tag == Definition::Tag::group, "the first operand must be a group");
  const Annotations group = t.ids().annotations(in.group);
  for (OperandReader targets(in.targets); !targets.at_end();) {
    const Id target = targets.next();
    const bool of_member = in.opcode == spv::Op::GroupMemberDecorate;
    const uint32_t member = of_member ? member_number(targets.next()) : Annotation::kWhole;
    require_undefined(t, target);
    for (const Annotation& shared : group) {
      t.expand(1);
      t.ids().annotate(target, shared.decoration, shared.operands, member);
    }
  }
}

}  // namespace nirvana::spirv
