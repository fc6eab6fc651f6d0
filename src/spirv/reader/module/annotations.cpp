#include "spirv/reader/handlers.h"
#include "spirv/reader/module/module.h"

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

void on_name(Translator& t, const Instruction& in) {
  if (in.opcode() == spv::Op::Name) {
    t.ids.set_name(in[0], in.from(0, 2).data() - 1);
  } else {
    t.ids.annotate(in[0], Annotation::kMemberName, in.from(2), member_number(in[1]));
  }
}

void on_decorate(Translator& t, const Instruction& in) {
  const bool of_member = in.opcode() == spv::Op::MemberDecorate ||
                         in.opcode() == spv::Op::MemberDecorateString ||
                         in.opcode() == spv::Op::MemberDecorateIdEXT;
  const Instruction rest = in.after(of_member ? 2 : 1);
  const auto decoration = static_cast<spv::Decoration>(rest[0]);
  const DecorationSupport support = support_of(decoration);
  if (support == DecorationSupport::none) unsupported("decoration", decoration);
  require_undefined(t, in[0]);
  if (support == DecorationSupport::hint) return;
  t.ids.annotate(in[0], decoration, rest.from(1),
                 of_member ? member_number(in[1]) : Annotation::kWhole);
}

[[gnu::flatten]] const uint32_t* read_annotations(Translator& t, const uint32_t* at,
                                                  const uint32_t* end) {
  for (const uint32_t* next = nullptr; at != end; at = next) {
    next = t.skip(at, end);
    // The branches are alike, but each is compiled for its own opcode.
    // NOLINTBEGIN(bugprone-branch-clone)
    if (opcode_at(at) == spv::Op::Decorate) {
      on_decorate(t, t.read(at));
    } else if (opcode_at(at) == spv::Op::Name) {
      on_name(t, t.read(at));
    } else if (opcode_at(at) == spv::Op::MemberDecorate) {
      on_decorate(t, t.read(at));
    } else if (opcode_at(at) == spv::Op::MemberName) {
      on_name(t, t.read(at));
    } else {
      break;
    }
    // NOLINTEND(bugprone-branch-clone)
  }
  return at;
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
      t.ids.annotate(target, shared.decoration, shared.operands, member);
    }
  }
}

}  // namespace nirvana::spirv
