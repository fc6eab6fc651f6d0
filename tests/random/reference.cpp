#include "reference.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <stdexcept>

#include <spirv/unified1/GLSL.std.450.h>

namespace nirvana::random {
namespace {

using enum spv::Op;

constexpr int kStepLimit = 3000;

uint64_t low_bits(uint64_t count) { return count == 0 ? 0 : ~uint64_t{0} >> (64 - count); }

int64_t sign_extend(uint64_t bits, uint64_t width) {
  return width == 0 ? 0 : static_cast<int64_t>(bits << (64 - width)) >> (64 - width);
}

float to_float(uint64_t bits) { return std::bit_cast<float>(static_cast<uint32_t>(bits)); }
uint64_t from_float(float value) { return std::bit_cast<uint32_t>(value); }

uint64_t extended(uint32_t op, uint64_t a, uint64_t b, unsigned width) {
  const int64_t signed_a = sign_extend(a, width);
  const int64_t signed_b = sign_extend(b, width);
  switch (op) {
    case GLSLstd450UMin: return std::min(a, b);
    case GLSLstd450UMax: return std::max(a, b);
    case GLSLstd450SMin: return std::min(signed_a, signed_b);
    case GLSLstd450SMax: return std::max(signed_a, signed_b);
    case GLSLstd450SAbs: return signed_a < 0 ? -a : a;
    case GLSLstd450SSign: return (signed_a > 0) - (signed_a < 0);
    case GLSLstd450FindILsb: return a == 0 ? -1 : std::countr_zero(a);
    case GLSLstd450FindUMsb: return 63 - std::countl_zero(a);
    case GLSLstd450FindSMsb: return 63 - std::countl_zero<uint64_t>(signed_a < 0 ? ~signed_a : a);
    default: throw std::logic_error("the reference lacks an extended instruction");
  }
}

uint64_t reverse_bits(uint64_t bits, unsigned width) {
  uint64_t reversed = 0;
  for (unsigned i = 0; i < width; ++i) reversed = reversed << 1 | (bits >> i & 1);
  return reversed;
}

/// One component of the result. `width` is the first operand's.
uint64_t arithmetic(spv::Op op, const uint64_t (&operands)[4], unsigned width) {
  const auto [a, b, c, d] = operands;
  const int64_t signed_a = sign_extend(a, width);
  const int64_t signed_b = sign_extend(b, width);
  switch (op) {
    case OpIAdd:
    case OpAtomicIAdd: return a + b;
    case OpISub: return a - b;
    case OpIMul: return a * b;
    case OpUDiv: return a / b;
    case OpUMod: return a % b;
    case OpSDiv: return signed_a / signed_b;
    case OpSRem: return signed_a % signed_b;
    case OpSMod: {
      const int64_t rest = signed_a % signed_b;
      return rest != 0 && (rest < 0) != (signed_b < 0) ? rest + signed_b : rest;
    }
    case OpSNegate: return -a;
    case OpNot:
    case OpLogicalNot: return ~a;
    case OpBitwiseAnd:
    case OpLogicalAnd: return a & b;
    case OpBitwiseOr:
    case OpLogicalOr: return a | b;
    case OpBitwiseXor:
    case OpAtomicXor: return a ^ b;
    case OpAtomicExchange: return b;
    case OpShiftLeftLogical: return a << b;
    case OpShiftRightLogical: return a >> b;
    case OpShiftRightArithmetic: return signed_a >> b;
    case OpBitCount: return std::popcount(a);
    case OpBitReverse: return reverse_bits(a, width);
    case OpBitFieldUExtract: return a >> b & low_bits(c);
    case OpBitFieldSExtract: return sign_extend(a >> b, c);
    case OpBitFieldInsert: return (a & ~(low_bits(d) << c)) | (b & low_bits(d)) << c;
    case OpIEqual:
    case OpLogicalEqual: return a == b;
    case OpINotEqual:
    case OpLogicalNotEqual: return a != b;
    case OpULessThan: return a < b;
    case OpUGreaterThanEqual: return a >= b;
    case OpUGreaterThan: return a > b;
    case OpSLessThan: return signed_a < signed_b;
    case OpSLessThanEqual: return signed_a <= signed_b;
    case OpSGreaterThan: return signed_a > signed_b;
    case OpSelect: return a ? b : c;
    case OpUConvert:
    case OpCopyObject: return a;
    case OpSConvert: return signed_a;
    case OpConvertSToF: return from_float(static_cast<float>(signed_a));
    case OpConvertFToS: return static_cast<int64_t>(to_float(a));
    case OpFAdd: return from_float(to_float(a) + to_float(b));
    case OpFSub: return from_float(to_float(a) - to_float(b));
    case OpFMul: return from_float(to_float(a) * to_float(b));
    default: throw std::logic_error("the reference lacks an instruction");
  }
}

Scalars bitcast(const Scalars& source) {
  if (source.size() == 2) return {source[0] | source[1] << 32};
  return {source[0] & low_bits(32), source[0] >> 32};
}

/// Where a member's scalars start among those of the composite.
ptrdiff_t first_scalar(const Type& composite, uint32_t member) {
  ptrdiff_t first = 0;
  for (uint32_t i = 0; i < member; ++i) first += std::ssize(composite.members[i].type->scalars);
  return first;
}

}  // namespace

Reference::Reference(const Module& module)
    : module_(module), values_(module.bound()), types_(module.bound()), positions_(module.bound()) {
  for (const auto& [id, scalars] : module.constants()) values_[id] = scalars;
  for (const auto* section : {&module.globals(), &module.functions}) {
    for (size_t i = 0; i < section->size(); ++i) {
      const auto& [op, result, operands] = (*section)[i];
      types_[result.id] = result.type;
      positions_[result.id] = i;
      // Nothing is recursive, so a local variable needs only one place.
      if (op != OpVariable && op != OpConvertUToPtr) continue;
      values_[result.id] = {memory_.size()};
      memory_.resize(memory_.size() + result.type->pointee->stride());
    }
  }
}

void Reference::write(Value pointer, const Words& words) {
  std::memcpy(&memory_[values_[pointer.id][0]], words.data(), words.size() * sizeof(uint32_t));
}

Words Reference::read(Value pointer) const {
  Words words(pointer.type->pointee->stride() / sizeof(uint32_t));
  std::memcpy(words.data(), &memory_[values_[pointer.id][0]], words.size() * sizeof(uint32_t));
  return words;
}

void Reference::store(Value pointer, const Scalars& scalars) {
  const uint64_t* next = scalars.data();
  for (const auto& [type, offset] : pointer.type->pointee->scalars) {
    std::memcpy(&memory_.at(values_[pointer.id][0] + offset), next++, type->size);
  }
}

Scalars Reference::load(Value pointer) const {
  Scalars scalars;
  for (const auto& [type, offset] : pointer.type->pointee->scalars) {
    std::memcpy(&scalars.emplace_back(), &memory_.at(values_[pointer.id][0] + offset), type->size);
  }
  return scalars;
}

void Reference::initialize(const Instruction& variable) {
  if (variable.operands.size() > 1) store(variable.result, values_[variable.operands[1]]);
}

bool Reference::run(Id entry_point) {
  for (const Instruction& global : module_.globals()) {
    if (global.op == OpVariable) initialize(global);
  }
  steps_left_ = kStepLimit;
  Scalars unused;
  return call(entry_point, {}, unused);
}

bool Reference::call(Id function, const std::vector<Scalars>& arguments, Scalars& result) {
  size_t position = positions_[function] + 1;
  for (const Scalars& argument : arguments) {
    values_[module_.functions[position++].result.id] = argument;
  }
  Id block = module_.functions[position++].result.id;
  while (steps_left_-- > 0) {
    const Instruction& instruction = module_.functions[position++];
    const Words& operands = instruction.operands;
    switch (instruction.op) {
      case OpReturnValue: result = values_[operands[0]]; return true;
      case OpReturn: return true;
      case OpBranch:
      case OpBranchConditional:
      case OpSwitch: {
        const Id target = branch_target(instruction);
        position = enter(block, target);
        block = target;
        break;
      }
      case OpFunctionCall: {
        std::vector<Scalars> passed;
        for (size_t i = 1; i < operands.size(); ++i) passed.push_back(values_[operands[i]]);
        if (!call(operands[0], passed, values_[instruction.result.id])) return false;
        break;
      }
      case OpSelectionMerge:
      case OpLoopMerge:
      case OpConvertUToPtr: break;
      case OpVariable: initialize(instruction); break;
      case OpStore: store(value(operands[0]), values_[operands[1]]); break;
      case OpCopyMemory: store(value(operands[0]), load(value(operands[1]))); break;
      default: values_[instruction.result.id] = evaluate(instruction);
    }
  }
  return false;
}

Id Reference::branch_target(const Instruction& instruction) const {
  const Words& operands = instruction.operands;
  if (instruction.op == OpBranch) return operands[0];
  const uint64_t selector = values_[operands[0]][0];
  if (instruction.op == OpBranchConditional) return operands[selector ? 1 : 2];
  const bool is_wide = types_[operands[0]]->width == 64;
  for (size_t i = 2; i < operands.size(); ++i) {
    uint64_t literal = operands[i++];
    if (is_wide) literal |= uint64_t{operands[i++]} << 32;
    if (literal == selector) return operands[i];
  }
  return operands[1];
}

/// Gives the phis their values, all at once, and returns the position after them.
size_t Reference::enter(Id from, Id to) {
  std::vector<std::pair<Id, Scalars>> copies;
  size_t position = positions_[to] + 1;
  for (; module_.functions[position].op == OpPhi; ++position) {
    const Instruction& phi = module_.functions[position];
    const auto parent = std::find(phi.operands.begin(), phi.operands.end(), from);
    copies.emplace_back(phi.result.id, values_[parent[-1]]);
  }
  for (auto& [id, scalars] : copies) values_[id] = std::move(scalars);
  return position;
}

Scalars Reference::evaluate(const Instruction& instruction) {
  const Words& operands = instruction.operands;
  switch (instruction.op) {
    case OpLoad: return load(value(operands[0]));
    case OpAccessChain:
    case OpPtrAccessChain: return follow_chain(instruction);
    case OpAtomicIAdd:
    case OpAtomicXor:
    case OpAtomicExchange: {
      Scalars old = load(value(operands[0]));
      store(value(operands[0]),
            {arithmetic(instruction.op, {old[0], values_[operands[3]][0]}, 32)});
      return old;
    }
    case OpBitcast: return bitcast(values_[operands[0]]);
    case OpCompositeConstruct:
    case OpCompositeExtract:
    case OpCompositeInsert:
    case OpVectorShuffle:
    case OpVectorExtractDynamic:
    case OpVectorInsertDynamic: return compose(instruction);
    default: return compute(instruction);
  }
}

Scalars Reference::follow_chain(const Instruction& instruction) const {
  const Words& operands = instruction.operands;
  uint64_t address = values_[operands[0]][0];
  const Type* type = types_[operands[0]]->pointee;
  size_t next = 1;
  if (instruction.op == OpPtrAccessChain) {
    address += sign_extend(values_[operands[next++]][0], 32) * type->stride();
  }
  for (; next < operands.size(); ++next) {
    const Type::Member& member = type->members.at(values_[operands[next]][0]);
    address += member.offset;
    type = member.type;
  }
  return {address};
}

Scalars Reference::compose(const Instruction& instruction) const {
  const Words& operands = instruction.operands;
  Scalars first = values_[operands[0]];
  const auto join = [&](Id id) {
    first.insert(first.end(), values_[id].begin(), values_[id].end());
  };
  switch (instruction.op) {
    case OpCompositeConstruct:
      std::for_each(operands.begin() + 1, operands.end(), join);
      return first;
    case OpCompositeExtract: {
      const auto start = first.begin() + first_scalar(*types_[operands[0]], operands[1]);
      return {start, start + std::ssize(instruction.result.type->scalars)};
    }
    case OpCompositeInsert: {
      Scalars result = values_[operands[1]];
      const ptrdiff_t start = first_scalar(*types_[operands[1]], operands[2]);
      std::copy(first.begin(), first.end(), result.begin() + start);
      return result;
    }
    case OpVectorShuffle: {
      join(operands[1]);
      Scalars result;
      for (size_t i = 2; i < operands.size(); ++i) result.push_back(first.at(operands[i]));
      return result;
    }
    case OpVectorExtractDynamic: return {first.at(values_[operands[1]][0])};
    default: first.at(values_[operands[2]][0]) = values_[operands[1]][0]; return first;
  }
}

/// An operation on each component. A scalar operand serves them all.
Scalars Reference::compute(const Instruction& instruction) const {
  const Words& operands = instruction.operands;
  const Type& type = *instruction.result.type;
  const size_t skipped = instruction.op == OpExtInst ? 2 : 0;
  const unsigned width = types_[operands.at(skipped)]->width;
  Scalars result(type.scalars.size());
  for (size_t component = 0; component < result.size(); ++component) {
    uint64_t inputs[4] = {};
    for (size_t i = skipped; i < operands.size(); ++i) {
      const Scalars& operand = values_[operands[i]];
      inputs[i - skipped] = operand.at(operand.size() == 1 ? 0 : component);
    }
    result[component] = instruction.op == OpExtInst
                            ? extended(operands[1], inputs[0], inputs[1], width)
                            : arithmetic(instruction.op, inputs, std::max(width, 1U));
    if (type.width != 0) result[component] &= low_bits(type.width);
  }
  return result;
}

}  // namespace nirvana::random
