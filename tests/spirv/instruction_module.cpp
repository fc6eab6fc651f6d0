#include "spirv/instruction_module.h"

#include <cstring>
#include <map>

#include "nirvana/type.h"
#include "spirv/reader/support.h"

namespace nirvana::spirv::table {
namespace {

using Code = std::vector<uint32_t>;
using Opcode = spv::Op;

template <typename Enum>
uint32_t word(Enum value) {
  return static_cast<uint32_t>(value);
}

Code operator+(Code first, const Code& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Code string_words(const std::string& text) {
  Code words(text.size() / 4 + 1);
  std::memcpy(words.data(), text.data(), text.size());
  return words;
}

void append(Code& section, Opcode opcode, const Code& operands) {
  section = std::move(section) + Code{word(operands.size() + 1) << 16 | word(opcode)} + operands;
}

class ModuleMaker {
 public:
  ModuleMaker(const Line& line, Form form) : line_(line), form_(form) {}

  Code make(size_t spoiled) {
    const uint32_t void_type = type(Opcode::TypeVoid, {});
    append(body_, Opcode::Function, {void_type, kMain, 0, type(Opcode::TypeFunction, {void_type})});
    append(body_, Opcode::Label, {bound_++});
    load_invocation();

    Code operands = line_.set.empty() ? Code{} : Code{kSet, line_.opcode};
    for (size_t i = 0; i < line_.operands.size(); ++i) {
      operands.push_back(i == spoiled ? global(Opcode::Undef, type(Opcode::TypeSampler, {}), {})
                                      : operand(line_.operands[i], i));
    }
    store_results(emit_instruction(operands));
    append(body_, Opcode::Return, {});
    append(body_, Opcode::FunctionEnd, {});
    const Code head = preamble();
    return Code{0x07230203, 0x10600, 0, bound_, 0} + head + decorations_ + globals_ + body_;
  }

 private:
  enum : uint8_t { kMain = 1, kSet, kInvocationIndex, kFirstFreeId };

  Code preamble() const {
    using enum spv::Capability;
    const bool is_kernel = line_.is_kernel;
    Code code;
    append(code, Opcode::Capability, {word(is_kernel ? Kernel : Shader)});
    if (!line_.set.empty())
      append(code, Opcode::ExtInstImport, Code{kSet} + string_words(line_.set));
    append(code, Opcode::MemoryModel,
           {word(is_kernel ? spv::AddressingModel::Physical64
                           : spv::AddressingModel::PhysicalStorageBuffer64),
            word(is_kernel ? spv::MemoryModel::OpenCL : spv::MemoryModel::GLSL450)});
    const auto model = is_kernel ? spv::ExecutionModel::Kernel : spv::ExecutionModel::GLCompute;
    append(code, Opcode::EntryPoint,
           Code{word(model), kMain} + string_words("main") + Code{kInvocationIndex});
    append(code, Opcode::ExecutionMode,
           {kMain, word(spv::ExecutionMode::LocalSize), line_.invocations, 1, 1});
    for (const Code& mode : line_.modes) append(code, Opcode::ExecutionMode, Code{kMain} + mode);
    return code;
  }

  uint32_t type(Opcode opcode, const Code& operands) {
    const auto [known, is_new] = types_.try_emplace({opcode, operands}, bound_);
    if (is_new) append(globals_, opcode, Code{bound_++} + operands);
    return known->second;
  }

  uint32_t scalar_type(BaseType base) {
    using enum spv::FPEncoding;
    const uint32_t bits = bits_of(base);
    switch (base) {
      case BaseType::bool_: return type(Opcode::TypeBool, {});
      case BaseType::bfloat16: return type(Opcode::TypeFloat, {bits, word(BFloat16KHR)});
      case BaseType::e4m3fn: return type(Opcode::TypeFloat, {bits, word(Float8E4M3EXT)});
      case BaseType::e5m2: return type(Opcode::TypeFloat, {bits, word(Float8E5M2EXT)});
      default: break;
    }
    if (is_float(base)) return type(Opcode::TypeFloat, {bits});
    return type(Opcode::TypeInt, {bits, unsized(alu_type_of(base)) == AluType::int_});
  }

  uint32_t column_type(const Item& item) {
    const uint32_t scalar = scalar_type(item.base);
    return item.rows == 1 ? scalar : type(Opcode::TypeVector, {scalar, item.rows});
  }

  uint32_t type_of(const Item& item) {
    const uint32_t column = column_type(item);
    return item.columns == 1 ? column : type(Opcode::TypeMatrix, {column, item.columns});
  }

  uint32_t emit(Code& section, Opcode opcode, uint32_t result_type, const Code& operands) {
    append(section, opcode, Code{result_type, bound_} + operands);
    return bound_++;
  }
  uint32_t global(Opcode opcode, uint32_t result_type, const Code& operands) {
    return emit(globals_, opcode, result_type, operands);
  }
  uint32_t local(Opcode opcode, uint32_t result_type, const Code& operands) {
    return emit(body_, opcode, result_type, operands);
  }

  uint32_t constant(BaseType base, uint64_t bits) {
    if (base == BaseType::bool_) {
      return global(bits ? Opcode::SpecConstantTrue : Opcode::ConstantFalse, scalar_type(base), {});
    }
    Code words = {word(bits), word(bits >> 32)};
    words.resize(bits_of(base) == 64 ? 2 : 1);
    return global(Opcode::Constant, scalar_type(base), words);
  }

  void load_invocation() {
    const uint32_t narrow = scalar_type(BaseType::uint32);
    const uint32_t wide = scalar_type(BaseType::uint64);
    const uint32_t input = word(spv::StorageClass::Input);
    append(decorations_, Opcode::Decorate,
           {kInvocationIndex, word(spv::Decoration::BuiltIn),
            word(spv::BuiltIn::LocalInvocationIndex)});
    append(globals_, Opcode::Variable,
           {type(Opcode::TypePointer, {input, narrow}), kInvocationIndex, input});
    const uint32_t index =
        local(Opcode::UConvert, wide, {local(Opcode::Load, narrow, {kInvocationIndex})});
    invocation_offset_ =
        local(Opcode::IMul, wide, {index, constant(BaseType::uint64, kInvocationBytes)});
  }

  uint32_t pointer_at(uint32_t address, uint32_t pointee) {
    const auto storage = line_.is_kernel ? spv::StorageClass::CrossWorkgroup
                                         : spv::StorageClass::PhysicalStorageBuffer;
    return local(Opcode::ConvertUToPtr, type(Opcode::TypePointer, {word(storage), pointee}),
                 {address});
  }

  /// A boolean is a byte in memory.
  uint32_t stored_type(BaseType base) {
    return scalar_type(base == BaseType::bool_ ? BaseType::uint8 : base);
  }

  uint32_t component_pointer(size_t region, size_t i, BaseType base) {
    const uint32_t start =
        constant(BaseType::uint64, kMemoryAddress + region * kRegionBytes + 8 * i);
    return pointer_at(
        local(Opcode::IAdd, scalar_type(BaseType::uint64), {start, invocation_offset_}),
        stored_type(base));
  }

  uint32_t load_component(size_t region, size_t i, BaseType base) {
    const uint32_t loaded =
        local(Opcode::Load, stored_type(base), {component_pointer(region, i, base)});
    if (base != BaseType::bool_) return loaded;
    return local(Opcode::INotEqual, scalar_type(base), {loaded, constant(BaseType::uint8, 0)});
  }

  uint32_t operand(const Item& item, size_t region) {
    if (item.kind == Item::Kind::literal) return word(*item.bits[0]);
    if (item.is_pointer()) {
      return pointer_at(constant(BaseType::uint64, kMemoryAddress + region * kRegionBytes),
                        item.kind == Item::Kind::pointer ? type_of(item) : scalar_type(item.base));
    }
    const bool is_constant = item.kind == Item::Kind::constant || form_ != Form::loaded;
    const auto join = [&](uint32_t whole, const Code& parts) {
      if (parts.size() == 1) return parts[0];
      return is_constant ? global(Opcode::ConstantComposite, whole, parts)
                         : local(Opcode::CompositeConstruct, whole, parts);
    };
    Code columns;
    for (size_t i = 0; i < item.size();) {
      Code components;
      for (; components.size() < item.rows; ++i) {
        components.push_back(is_constant ? constant(item.base, *item.at(0, i))
                                         : load_component(region, i, item.base));
      }
      columns.push_back(join(column_type(item), components));
    }
    return join(type_of(item), columns);
  }

  uint32_t result_type() {
    Code members;
    for (const Item& result : line_.results) members.push_back(type_of(result));
    if (members.size() == 1) return members[0];
    return type(members.empty() ? Opcode::TypeVoid : Opcode::TypeStruct, members);
  }

  uint32_t emit_instruction(const Code& operands) {
    const Opcode opcode = line_.set.empty() ? static_cast<Opcode>(line_.opcode) : Opcode::ExtInst;
    if (handling_of(opcode).result_words == 0) {
      append(body_, opcode, operands);
      return 0;
    }
    const uint32_t result =
        form_ == Form::spec_constant_op
            ? global(Opcode::SpecConstantOp, result_type(), Code{line_.opcode} + operands)
            : local(opcode, result_type(), operands);
    for (const Code& decoration : line_.decorations) {
      append(decorations_, Opcode::Decorate, Code{result} + decoration);
    }
    return result;
  }

  void store_results(uint32_t result) {
    for (uint32_t member = 0; member < line_.results.size(); ++member) {
      const Item& item = line_.results[member];
      for (uint32_t i = 0; i < item.size(); ++i) {
        Code path = {result};
        if (line_.results.size() > 1) path.push_back(member);
        if (item.columns > 1) path.push_back(i / item.rows);
        if (item.rows > 1) path.push_back(i % item.rows);
        uint32_t value = path.size() == 1
                             ? result
                             : local(Opcode::CompositeExtract, scalar_type(item.base), path);
        if (item.base == BaseType::bool_) {
          value = local(Opcode::Select, stored_type(item.base),
                        {value, constant(BaseType::uint8, 1), constant(BaseType::uint8, 0)});
        }
        append(body_, Opcode::Store,
               {component_pointer(line_.operands.size() + member, i, item.base), value});
      }
    }
  }

  const Line& line_;
  Form form_;
  uint32_t bound_ = kFirstFreeId;
  uint32_t invocation_offset_ = 0;
  std::map<std::pair<Opcode, Code>, uint32_t> types_;
  Code decorations_;
  Code globals_;
  Code body_;
};

}  // namespace

std::vector<uint32_t> module_for(const Line& line, Form form, size_t spoiled) {
  return ModuleMaker(line, form).make(spoiled);
}

}  // namespace nirvana::spirv::table
