#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <vector>

#include <spirv/unified1/spirv.hpp11>

namespace nirvana::random {

using Id = uint32_t;
using Words = std::vector<uint32_t>;

/// A value as the list of its scalars. A pointer is one scalar.
using Scalars = std::vector<uint64_t>;

template <typename Enum>
constexpr uint32_t word(Enum value) {
  return static_cast<uint32_t>(value);
}

/// Every type has a layout, which the module declares only where SPIR-V asks for one.
struct Type {
  struct Member {
    const Type* type;
    uint32_t offset;
  };

  spv::Op kind{};
  Id id = 0;
  unsigned width = 0;           ///< Of a scalar, or of a vector's components.
  std::vector<Member> members;  ///< Vectors and arrays list each element.
  std::vector<Member> scalars;
  uint32_t size = 0;
  uint32_t alignment = 1;
  const Type* pointee = nullptr;
  spv::StorageClass storage{};

  uint32_t stride() const { return (size + alignment - 1) / alignment * alignment; }
  bool is_vector() const { return kind == spv::Op::OpTypeVector; }
  bool is_array() const { return kind == spv::Op::OpTypeArray; }
  bool is_struct() const { return kind == spv::Op::OpTypeStruct; }
  bool contains(const Type* part) const;
};

struct Value {
  Id id = 0;
  const Type* type = nullptr;
};

struct Instruction {
  spv::Op op{};
  Value result;
  Words operands;
};

/// A SPIR-V module under construction.
class Module {
 public:
  /// Laid-out types carry Offset and ArrayStride decorations.
  enum class Layout { hidden, declared };

  Id new_id() { return bound_++; }
  Id bound() const { return bound_; }

  const Type* void_type() { return scalar(spv::Op::OpTypeVoid, 0, {}); }
  const Type* boolean() { return scalar(spv::Op::OpTypeBool, 1, {}); }
  const Type* float32() { return scalar(spv::Op::OpTypeFloat, 32, {32}); }
  const Type* integer(unsigned width) { return scalar(spv::Op::OpTypeInt, width, {width, 0}); }
  /// The component itself when the count is one.
  const Type* vector(const Type* component, uint32_t count);
  const Type* array(const Type* element, uint32_t length, Layout layout, bool is_runtime = false);
  /// `gap` bytes are left before each member.
  const Type* structure(const std::vector<const Type*>& members, Layout layout, uint32_t gap = 0);
  const Type* pointer(spv::StorageClass storage, const Type* pointee);
  Id function_type(const Words& result_and_parameters);

  Value constant(const Type* type, const Scalars& scalars);
  Value splat(const Type* type, uint64_t scalar);
  Value null(const Type* type);
  Value variable(spv::StorageClass storage, const Type* type, Id initializer = 0);
  void decorate(Id target, spv::Decoration decoration, const Words& operands = {});

  const std::map<Id, Scalars>& constants() const { return constants_; }
  const std::vector<Instruction>& globals() const { return globals_; }
  Words encode(uint32_t version) const;

  std::vector<Instruction> preamble;
  std::vector<Instruction> functions;

 private:
  const Type* scalar(spv::Op kind, unsigned width, const Words& operands);
  Type& declare(spv::Op kind, const Words& operands);

  Id bound_ = 1;
  std::vector<Instruction> decorations_;
  std::vector<Instruction> globals_;
  std::deque<Type> types_;
  std::map<std::pair<spv::Op, Words>, const Type*> unique_types_;
  std::map<std::pair<Id, Scalars>, Id> constant_ids_;
  std::map<Id, Scalars> constants_;
};

}  // namespace nirvana::random
