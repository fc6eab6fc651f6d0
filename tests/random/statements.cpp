#include "statements.h"

#include <algorithm>
#include <bit>

#include <spirv/unified1/GLSL.std.450.h>

// Only braces fix the order in which operands are evaluated, and with it the program that a seed
// gives. So no call here has two arguments that roll the dice.

namespace nirvana::random {

using enum spv::Op;
using spv::StorageClass;

Value World::random_constant(const Type* type) {
  Scalars scalars;
  for (const Type::Member& scalar : type->scalars) {
    scalars.push_back(dice.integer(scalar.type->width));
  }
  return module.constant(type, scalars);
}

Statements::Statements(World& world, std::vector<Instruction>& code, std::vector<Value>& available)
    : world_(world),
      dice_(world.dice),
      module_(world.module),
      code_(code),
      available_(available),
      uint_(module_.integer(32)) {}

Value Statements::emit(spv::Op op, const Type* type, Words operands) {
  const Value result = {type ? module_.new_id() : 0, type};
  code_.push_back({op, result, std::move(operands)});
  return result;
}

Value Statements::chain(Value base, const Type* pointee, Words indices) {
  indices.insert(indices.begin(), base.id);
  return emit(OpAccessChain, module_.pointer(base.type->storage, pointee), std::move(indices));
}

void Statements::store(Value pointer, Value value) {
  emit(OpStore, nullptr, {pointer.id, value.id});
}

Value Statements::apply(spv::Op op, Value left, Value right) {
  return emit(op, left.type, {left.id, right.id});
}

Value Statements::apply(spv::Op op, Value left, uint64_t right) {
  return apply(op, left, module_.splat(left.type, right));
}

template <typename Predicate>
Value Statements::find(Predicate matches) {
  std::vector<Value> found;
  for (const Value& value : available_) {
    if (matches(*value.type)) found.push_back(value);
  }
  if (found.empty()) return {};
  if (found.size() > 3 && dice_.percent(50)) return found[found.size() - 1 - dice_.below(3)];
  return dice_.pick(found);
}

Value Statements::value_of(const Type* type) {
  if (type->pointee) return pointer_of(type);
  if (dice_.percent(12)) return world_.random_constant(type);
  const Value found = find([&](const Type& other) { return &other == type; });
  return found.id ? found : keep(make(type));
}

Value Statements::make(const Type* type) {
  if (type->width == 1) return comparison(type);
  if (type->members.empty()) {
    const Value source = find([](const Type& other) { return other.kind == OpTypeInt; });
    return convert(source, type);
  }
  Words parts;
  for (const Type::Member& member : type->members) parts.push_back(value_of(member.type).id);
  return emit(OpCompositeConstruct, type, parts);
}

Value Statements::convert(Value value, const Type* type) {
  const spv::Op op = dice_.pick({OpUConvert, OpSConvert});
  return emit(value.type == type ? OpCopyObject : op, type, {value.id});
}

const Type* Statements::integer_type() {
  const Type* type = dice_.pick(world_.data_types);
  return type->width > 1 ? type : uint_;
}

Value Statements::below(uint32_t limit) {
  const Value value = value_of(uint_);
  return std::has_single_bit(limit) ? apply(OpBitwiseAnd, value, limit - 1)
                                    : apply(OpUMod, value, limit);
}

Value Statements::condition() {
  const Type* boolean = module_.boolean();
  return dice_.percent(20) ? value_of(boolean) : keep(comparison(boolean));
}

void Statements::observe(Value value) {
  while (!value.type->members.empty()) {
    const uint32_t member = dice_.below(value.type->members.size());
    value = emit(OpCompositeExtract, value.type->members[member].type, {value.id, member});
  }
  if (value.type->width == 1) {
    value = emit(OpSelect, uint_, {value.id, number(5).id, number(9).id});
  } else if (value.type->width == 64) {
    value = apply(OpBitwiseXor, value, apply(OpShiftRightLogical, value, 32));
  }
  if (value.type != uint_) value = convert(value, uint_);
  store(world_.trace, apply(OpIAdd, apply(OpIMul, load(world_.trace), 0x01000193), value));
}

Value Statements::arithmetic(const Type* type) {
  const Value left = value_of(type);
  const uint32_t roll = dice_.below(100);
  if (roll < 8) return emit(dice_.pick({OpNot, OpSNegate}), type, {left.id});
  if (roll < 20 && !world_.is_kernel) return extended_arithmetic(type);
  Value right = value_of(type);
  if (roll < 35) {
    right = apply(OpBitwiseAnd, right, type->width - 1);
    return apply(dice_.pick({OpShiftLeftLogical, OpShiftRightLogical, OpShiftRightArithmetic}),
                 left, right);
  }
  if (roll < (type->width == 64 ? 37 : 43)) {
    // An even divisor is never -1, which could overflow.
    right = apply(OpBitwiseOr, apply(OpBitwiseAnd, right, ~uint64_t{1}), 2);
    return apply(dice_.pick({OpUDiv, OpUMod, OpSDiv, OpSRem, OpSMod}), left, right);
  }
  return apply(
      dice_.pick({OpIAdd, OpIAdd, OpISub, OpIMul, OpBitwiseAnd, OpBitwiseOr, OpBitwiseXor}), left,
      right);
}

Value Statements::extended_arithmetic(const Type* type) {
  const uint32_t op = dice_.pick({GLSLstd450UMin, GLSLstd450UMax, GLSLstd450SMin, GLSLstd450SMax,
                                  GLSLstd450SAbs, GLSLstd450SSign});
  Words operands = {world_.glsl, op, value_of(type).id};
  if (op != GLSLstd450SAbs && op != GLSLstd450SSign) operands.push_back(value_of(type).id);
  return emit(OpExtInst, type, operands);
}

Value Statements::bit_operation() {
  const Id base = value_of(uint_).id;
  switch (world_.is_kernel ? 0 : dice_.below(5)) {
    case 0: return emit(OpBitCount, uint_, {base});
    case 1: return emit(OpBitReverse, uint_, {base});
    case 2: {
      const uint32_t op = dice_.pick({GLSLstd450FindILsb, GLSLstd450FindUMsb, GLSLstd450FindSMsb});
      return emit(OpExtInst, uint_, {world_.glsl, op, base});
    }
    case 3:
      return emit(OpBitFieldInsert, uint_, {base, value_of(uint_).id, below(16).id, below(17).id});
    default: {
      const spv::Op op = dice_.pick({OpBitFieldUExtract, OpBitFieldSExtract});
      return emit(op, uint_, {base, below(16).id, below(17).id});
    }
  }
}

/// On integers so small that nothing rounds, however a compiler rearranges them.
Value Statements::float_arithmetic() {
  const auto operand = [&] {
    return emit(OpConvertSToF, module_.float32(), {apply(OpISub, below(128), 64).id});
  };
  Value result = operand();
  for (int i = 0; i < 2; ++i) {
    const Value right = operand();
    result = apply(dice_.pick({OpFAdd, OpFSub, OpFMul}), result, right);
  }
  return emit(OpConvertFToS, uint_, {result.id});
}

Value Statements::comparison(const Type* type) {
  const Value known = find([&](const Type& other) { return &other == type; });
  if (known.id && dice_.percent(20)) {
    if (dice_.percent(30)) return emit(OpLogicalNot, type, {known.id});
    const Value other = value_of(type);
    return apply(dice_.pick({OpLogicalAnd, OpLogicalOr, OpLogicalEqual, OpLogicalNotEqual}), known,
                 other);
  }
  const Type* compared = module_.vector(integer_type()->scalars[0].type, type->scalars.size());
  Value left = value_of(compared);
  Value right = value_of(compared);
  const spv::Op op = dice_.pick({OpIEqual, OpINotEqual, OpULessThan, OpUGreaterThanEqual,
                                 OpUGreaterThan, OpSLessThan, OpSLessThanEqual, OpSGreaterThan});
  if ((op == OpIEqual || op == OpINotEqual || left.id == right.id) && dice_.percent(85)) {
    left = apply(OpBitwiseAnd, left, 3);
    right = module_.splat(compared, dice_.below(4));
  }
  return emit(op, type, {left.id, right.id});
}

Value Statements::select(const Type* type) {
  const Type* chooser = module_.vector(module_.boolean(), type->scalars.size());
  return emit(OpSelect, type, {value_of(chooser).id, value_of(type).id, value_of(type).id});
}

Value Statements::composite_operation() {
  const Value whole = find([](const Type& type) { return !type.members.empty(); });
  if (!whole.id) return make(dice_.pick(world_.data_types));
  const Type* type = whole.type;
  const uint32_t count = type->members.size();
  const uint32_t index = dice_.below(count);
  const Type* part = type->members[index].type;
  switch (dice_.below(type->is_vector() ? 6 : 2)) {
    case 0: return emit(OpCompositeExtract, part, {whole.id, index});
    case 1: return emit(OpCompositeInsert, type, {value_of(part).id, whole.id, index});
    case 2: return emit(OpVectorExtractDynamic, part, {whole.id, below(count).id});
    case 3:
      return emit(OpVectorInsertDynamic, type, {whole.id, value_of(part).id, below(count).id});
    case 4: {
      Words operands = {whole.id, value_of(type).id};
      for (uint32_t i = 0; i < count; ++i) operands.push_back(dice_.below(uint64_t{count} * 2));
      return emit(OpVectorShuffle, type, operands);
    }
    default: {
      const Type* pair = module_.vector(uint_, 2);
      const Type* wide = module_.integer(64);
      if (dice_.percent(50)) std::swap(pair, wide);
      return emit(OpBitcast, wide, {value_of(pair).id});
    }
  }
}

Value Statements::input() {
  const Value block = dice_.pick(world_.inputs);
  Words indices = {number(0).id, (dice_.percent(30) ? below(4) : number(dice_.below(4))).id};
  if (dice_.percent(20)) return load(chain(block, module_.vector(uint_, 4), indices));
  indices.push_back(number(dice_.below(4)).id);
  return load(chain(block, uint_, indices));
}

/// A chain from the base to a part of that type, or to any part.
Value Statements::descend(Value base, const Type* target) {
  const Type* type = base.type->pointee;
  Words indices;
  while (target ? type != target : !type->members.empty() && dice_.percent(75)) {
    uint32_t index = dice_.below(type->members.size());
    while (target && !type->members[index].type->contains(target)) {
      index = (index + 1) % type->members.size();
    }
    const bool is_dynamic = !type->is_struct() && dice_.percent(type->is_vector() ? 25 : 55);
    indices.push_back((is_dynamic ? below(type->members.size()) : number(index)).id);
    type = type->members[index].type;
  }
  return indices.empty() ? base : keep(chain(base, type, indices));
}

Value Statements::pointer_of(const Type* type) {
  const Value base = find([&](const Type& other) {
    return other.pointee && other.storage == type->storage &&
           other.pointee->contains(type->pointee);
  });
  return descend(base, type->pointee);
}

Value Statements::random_pointer() {
  return descend(find([](const Type& type) { return type.pointee != nullptr; }), nullptr);
}

/// From one element of an array in a buffer to another, backwards too.
Value Statements::step_pointer() {
  const Value array = find([](const Type& type) {
    return type.pointee && type.storage == StorageClass::StorageBuffer && type.pointee->is_array();
  });
  if (!array.id) return random_pointer();
  const auto& elements = array.type->pointee->members;
  const Value from = below(elements.size());
  const Value element = chain(array, elements[0].type, {from.id});
  const Value distance = apply(OpISub, below(elements.size()), from);
  return keep(emit(OpPtrAccessChain, element.type, {element.id, distance.id}));
}

void Statements::copy_memory() {
  const Value target = random_pointer();
  const Type* type = target.type->pointee;
  // Within one class, two pointers could overlap.
  const Value source = find([&](const Type& other) {
    return other.pointee && other.storage != target.type->storage && other.pointee->contains(type);
  });
  if (source.id) emit(OpCopyMemory, nullptr, {target.id, descend(source, type).id});
}

void Statements::atomic() {
  const StorageClass storage = dice_.pick({StorageClass::StorageBuffer, StorageClass::Workgroup});
  const Words operands = {pointer_of(module_.pointer(storage, uint_)).id,
                          number(word(spv::Scope::Workgroup)).id, number(0).id, value_of(uint_).id};
  keep(emit(dice_.pick({OpAtomicIAdd, OpAtomicXor, OpAtomicExchange}), uint_, operands));
}

void Statements::call() {
  const Signature callee = dice_.pick(world_.functions);
  Words operands = {callee.id};
  for (const Type* type : callee.parameters) {
    if (!type->pointee || type->storage != StorageClass::Function) {
      operands.push_back(value_of(type).id);
      continue;
    }
    // Such an argument must be a whole variable or a parameter, and those come before any chain.
    const auto is_match = [&](const Value& value) { return value.type == type; };
    operands.push_back(std::find_if(available_.begin(), available_.end(), is_match)->id);
  }
  const Value result = emit(OpFunctionCall, callee.result, operands);
  if (callee.result->kind != OpTypeVoid) keep(result);
}

void Statements::add_random() {
  const bool is_shader = !world_.is_kernel;
  const uint32_t roll = dice_.below(100);
  if (roll < 22) {
    keep(arithmetic(integer_type()));
  } else if (roll < 25) {
    keep(bit_operation());
  } else if (roll < 26) {
    keep(float_arithmetic());
  } else if (roll < 30) {
    keep(make(dice_.pick(world_.data_types)));
  } else if (roll < 34) {
    keep(select(integer_type()));
  } else if (roll < 41) {
    keep(composite_operation());
  } else if (roll < 54) {
    keep(load(random_pointer()));
  } else if (roll < 68) {
    const Value pointer = random_pointer();
    store(pointer, value_of(pointer.type->pointee));
  } else if (roll < 70) {
    copy_memory();
  } else if (roll < 73 && is_shader) {
    keep(select(dice_.pick(world_.variable_pointer_types)));
  } else if (roll < 75 && is_shader) {
    step_pointer();
  } else if (roll < 77 && is_shader) {
    atomic();
  } else if (roll < 81 && is_shader) {
    keep(input());
  } else if (roll < 87 && !world_.functions.empty()) {
    call();
  } else {
    observe(find([](const Type& type) { return type.pointee == nullptr; }));
  }
}

}  // namespace nirvana::random
