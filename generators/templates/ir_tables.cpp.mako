<%!
from alu_ops import ALU_OPS, Trait
from enums import ENUMS, ENUM_NAMES
from intrinsics import IMAGE_FORMS, IMAGE_OPERATIONS, INDICES, INTRINSICS
from records import RECORDS

def alu_operand(operand):
    return f"{{AluType::{operand.base}{operand.bits or ('' if operand.base == 'uint' else '_')}, {operand.size}}}"

def boolean(value):
    return "true" if value else "false"

def source_info(s):
    facts = ", ".join(map(boolean, (s.is_deref, s.is_place, s.is_read, s.is_written)))
    return f'{{"{s.name}", {s.components}, SourceRole::{s.role}, {facts}}}'

def value_type(name):
    """The members of a ValueType."""
    if name in ENUM_NAMES:
        return f"{{ValueType::Kind::enumeration, &k{name}Info}}"
    kind = "boolean" if name == "bool" else "unsigned_" if name.startswith("u") else "signed_"
    return f"{{ValueType::Kind::{kind}, nullptr}}"

TABLES = [(e.name, e.is_flags, [(x.text, x.value) for x in e.entries]) for e in ENUMS]
TABLES += [(name, False, [(op.name, n) for n, op in enumerate(ops)])
           for name, ops in (("Op", ALU_OPS), ("IntrinsicOp", INTRINSICS))]
BUILT_INS = next(e for e in ENUMS if e.name == "BuiltIn").entries
SYSTEM_VALUES = {i.name for i in INTRINSICS if not i.sources}
BUILT_IN_READ_BY = {f"load_{e.name}": e.name for e in BUILT_INS}
%>
#include <array>
#include <cstddef>

#include "nirvana/opcode_info.h"
#include "nirvana/records.h"

namespace nirvana {
namespace {
% for name, is_flags, entries in TABLES:

constexpr EnumInfo::Entry k${name}Entries[] = {
% for text, value in entries:
    {"${text}", ${value}},
% endfor
};
constexpr uint16_t k${name}ByText[] = {${", ".join(str(n) for n in sorted(range(len(entries)), key=entries.__getitem__))}};
constexpr EnumInfo k${name}Info("${name}", ${boolean(is_flags)}, k${name}Entries, k${name}ByText);
% endfor
% for record in RECORDS:

constexpr FieldInfo k${record.name}Fields[] = {
% for field in record.fields:
    {"${field.name}", ${value_type(field.type)}, offsetof(${record.name}, ${field.name}), sizeof(${field.type}), ${field.count}},
% endfor
};
% endfor

% for it in (it for it in INTRINSICS if it.sources):
constexpr IntrinsicInfo::Source kSources_${it.name}[] = {${", ".join(map(source_info, it.sources))}};
% endfor
% for it in (it for it in INTRINSICS if it.indices):
constexpr Index kIndices_${it.name}[] = {${", ".join("Index::" + name for name in it.indices)}};
% endfor

}  // namespace

% for name, _, _ in TABLES:
const EnumInfo& enum_info(${name}) { return k${name}Info; }
% endfor

% for record in RECORDS:
std::span<const FieldInfo> ${record.name}::fields() { return k${record.name}Fields; }
% endfor

constinit const OpInfo kOpInfos[kOpCount] = {
% for op in ALU_OPS:
    {"${op.name}", ${alu_operand(op.output)}, ${len(op.inputs)}, ${boolean(op.commutative)}, ${boolean(op.associative)},
     ${boolean(Trait.BITWISE in op.traits)}, ${boolean(Trait.BFLOAT in op.traits)}, AluKind::${op.kind.name}, Op::${op.bool32_form}, Op::${op.each}, Op::${op.join},
     {${", ".join(map(alu_operand, op.inputs))}}},
% endfor
};

constinit const IndexInfo kIndexInfos[kIndexCount] = {
% for index in INDICES:
    {"${index.text}", ${value_type(index.type)}},
% endfor
};

constinit const IntrinsicInfo kIntrinsicInfos[kIntrinsicCount] = {
% for it in INTRINSICS:
    {"${it.name}", ${f"kSources_{it.name}" if it.sources else "{}"}, ${f"kIndices_{it.name}" if it.indices else "{}"},
     ${boolean(it.has_result)}, ${it.components}, ${sum(it.bits)}, ${boolean(it.traits.can_eliminate)}, ${boolean(it.traits.can_reorder)}, ${boolean(it.traits.cross_lane)}, ${boolean(it.traits.reads_lane)},
     IntrinsicKind::${it.traits.kind}, BuiltIn::${BUILT_IN_READ_BY.get(it.name, "none")}, Mode::${it.traits.modes},
     {${", ".join(str(it.indices.index(i.name)) if i.name in it.indices else "-1" for i in INDICES)}}},
% endfor
};

uint32_t Indices::get(Index index) const {
  switch (index) {
% for index in INDICES:
    case Index::${index.name}: return static_cast<uint32_t>(${index.name});
% endfor
  }
  return 0;
}

void Indices::set(Index index, uint32_t value) {
  switch (index) {
% for index in INDICES:
    case Index::${index.name}: ${index.name} = static_cast<${index.type}>(value); break;
% endfor
  }
}

std::optional<IntrinsicOp> intrinsic_of(BuiltIn system_value) {
  switch (system_value) {
% for entry in (e for e in BUILT_INS if f"load_{e.name}" in SYSTEM_VALUES):
    case BuiltIn::${entry.name}: return IntrinsicOp::load_${entry.name};
% endfor
    default: return std::nullopt;
  }
}

std::optional<IntrinsicOp> image_op_in_form(IntrinsicOp op, ImageForm form) {
  const auto choose = [form](auto... ops) { return std::array{ops...}[static_cast<size_t>(form)]; };
  switch (op) {
% for operation in IMAGE_OPERATIONS.split():
<% forms = [f"IntrinsicOp::{prefix}_{operation}" for prefix in IMAGE_FORMS] %>\
% for form in forms:
    case ${form}:
% endfor
      return choose(${", ".join(forms)});
% endfor
    default: return std::nullopt;
  }
}

}  // namespace nirvana
