#include "module.h"

#include <algorithm>

namespace nirvana::random {
namespace {

using enum spv::Op;

void add_member(Type& type, const Type* member, uint32_t offset) {
  type.members.push_back({member, offset});
  for (const Type::Member& scalar : member->scalars) {
    type.scalars.push_back({scalar.type, offset + scalar.offset});
  }
  type.size = offset + member->stride();
  type.alignment = std::max(type.alignment, member->alignment);
}

void append(Words& words, const Instruction& instruction) {
  const size_t first = words.size();
  words.push_back(word(instruction.op));
  if (instruction.result.type) words.push_back(instruction.result.type->id);
  if (instruction.result.id) words.push_back(instruction.result.id);
  words.insert(words.end(), instruction.operands.begin(), instruction.operands.end());
  words[first] |= (words.size() - first) << spv::WordCountShift;
}

}  // namespace

bool Type::contains(const Type* part) const {
  return this == part || std::any_of(members.begin(), members.end(), [&](const Member& member) {
           return member.type->contains(part);
         });
}

Type& Module::declare(spv::Op kind, const Words& operands) {
  Type& type = types_.emplace_back(Type{.kind = kind, .id = new_id()});
  globals_.push_back({kind, {type.id}, operands});
  unique_types_[{kind, operands}] = &type;
  return type;
}

const Type* Module::scalar(spv::Op kind, unsigned width, const Words& operands) {
  if (const Type* known = unique_types_[{kind, operands}]) return known;
  Type& type = declare(kind, operands);
  type.width = width;
  type.size = type.alignment = std::max(width / 8, 1U);
  type.scalars = {{&type, 0}};
  return &type;
}

const Type* Module::vector(const Type* component, uint32_t count) {
  if (count == 1) return component;
  const Words operands = {component->id, count};
  if (const Type* known = unique_types_[{OpTypeVector, operands}]) return known;
  Type& type = declare(OpTypeVector, operands);
  for (uint32_t i = 0; i < count; ++i) add_member(type, component, i * component->size);
  type.width = component->width;
  type.alignment = component->size * (count == 2 ? 2 : 4);
  return &type;
}

const Type* Module::array(const Type* element, uint32_t length, Layout layout, bool is_runtime) {
  Type& type = is_runtime ? declare(OpTypeRuntimeArray, {element->id})
                          : declare(OpTypeArray, {element->id, splat(integer(32), length).id});
  for (uint32_t i = 0; i < length; ++i) add_member(type, element, i * element->stride());
  if (layout == Layout::declared) {
    decorate(type.id, spv::Decoration::ArrayStride, {element->stride()});
  }
  return &type;
}

const Type* Module::structure(const std::vector<const Type*>& members, Layout layout,
                              uint32_t gap) {
  Words ids;
  for (const Type* member : members) ids.push_back(member->id);
  Type& type = declare(OpTypeStruct, ids);
  for (uint32_t i = 0; i < members.size(); ++i) {
    const uint32_t alignment = members[i]->alignment;
    const uint32_t offset = (type.size + gap + alignment - 1) / alignment * alignment;
    add_member(type, members[i], offset);
    if (layout == Layout::hidden) continue;
    decorations_.push_back(
        {OpMemberDecorate, {}, {type.id, i, word(spv::Decoration::Offset), offset}});
  }
  return &type;
}

const Type* Module::pointer(spv::StorageClass storage, const Type* pointee) {
  const Words operands = {word(storage), pointee->id};
  if (const Type* known = unique_types_[{OpTypePointer, operands}]) return known;
  Type& type = declare(OpTypePointer, operands);
  type.pointee = pointee;
  type.storage = storage;
  type.scalars = {{&type, 0}};
  const bool is_block =
      pointee->is_struct() && pointee->members.back().type->kind == OpTypeRuntimeArray;
  if (storage == spv::StorageClass::StorageBuffer && !is_block) {
    decorate(type.id, spv::Decoration::ArrayStride, {pointee->stride()});
  }
  return &type;
}

Id Module::function_type(const Words& result_and_parameters) {
  const Type* known = unique_types_[{OpTypeFunction, result_and_parameters}];
  return known ? known->id : declare(OpTypeFunction, result_and_parameters).id;
}

Value Module::constant(const Type* type, const Scalars& scalars) {
  if (const Id known = constant_ids_[{type->id, scalars}]) return {known, type};
  Instruction instruction{OpConstantComposite};
  if (type->kind == OpTypeBool) {
    instruction.op = scalars[0] ? OpConstantTrue : OpConstantFalse;
  } else if (type->members.empty()) {
    instruction = {OpConstant, {}, {static_cast<uint32_t>(scalars[0])}};
    if (type->width == 64) instruction.operands.push_back(scalars[0] >> 32);
  }
  auto next = scalars.begin();
  for (const Type::Member& member : type->members) {
    const auto end = next + std::ssize(member.type->scalars);
    instruction.operands.push_back(constant(member.type, {next, end}).id);
    next = end;
  }
  instruction.result = {new_id(), type};
  constant_ids_[{type->id, scalars}] = instruction.result.id;
  constants_[instruction.result.id] = scalars;
  return globals_.emplace_back(instruction).result;
}

Value Module::splat(const Type* type, uint64_t scalar) {
  const uint64_t mask = ~uint64_t{0} >> (64 - type->width);
  return constant(type, Scalars(type->scalars.size(), scalar & mask));
}

Value Module::null(const Type* type) {
  const Value result = {new_id(), type};
  constants_[result.id] = Scalars(type->scalars.size());
  globals_.push_back({OpConstantNull, result});
  return result;
}

Value Module::variable(spv::StorageClass storage, const Type* type, Id initializer) {
  Instruction instruction{OpVariable, {new_id(), pointer(storage, type)}, {word(storage)}};
  if (initializer) instruction.operands.push_back(initializer);
  return globals_.emplace_back(instruction).result;
}

void Module::decorate(Id target, spv::Decoration decoration, const Words& operands) {
  Words& all = decorations_.emplace_back(Instruction{OpDecorate}).operands;
  all = {target, word(decoration)};
  for (const uint32_t operand : operands) all.push_back(operand);
}

Words Module::encode(uint32_t version) const {
  Words words = {spv::MagicNumber, version, 0, bound_, 0};
  for (const auto* section : {&preamble, &decorations_, &globals_, &functions}) {
    for (const Instruction& instruction : *section) append(words, instruction);
  }
  return words;
}

}  // namespace nirvana::random
