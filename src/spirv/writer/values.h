// From NIR's values, which have only a shape, to SPIR-V's, which have types.
//
// An instruction that computes something is written once, with the type that its operation gives.
// Each use then asks for some components of the value, read in some way. Only if that is not the
// value as it stands does a shuffle or a bitcast follow, and later uses share it. Constants, moves
// and vector constructions are not written where they stand at all, but where a use needs them, and
// with the type that it needs.
#pragma once

#include "nirvana/shader.h"
#include "spirv/writer/types.h"

namespace nirvana::spirv::writer {

struct Value;

/// An id, and how its type reads the bits.
struct Typed {
  Id id;
  Number number;
};

/// One component of a value that is not itself a list of channels.
struct Channel {
  Value* value;
  unsigned component;
};

/// Code at which an id can be used: a list of NIR's, or one block of SPIR-V's. It is open from its
/// start to its end, and what was written in an open region dominates all that is written next.
enum class Region : uint32_t {};

/// Something that has been made from a value, and can be used again while its region is open.
struct Form {
  /// The keys below this one are swizzles.
  enum Key : uint32_t {
    pointer = 1 << 20,
    non_uniform_pointer,
    handle,
    non_uniform_handle,
    widened,
    matrix
  };

  Form* next;
  uint32_t key;
  Region region;
  Typed made;
};

struct Edges;
struct Fusion;
struct Root;

/// What the writer knows of one instruction and its value.
struct Value {
  enum class Kind : uint8_t {
    unwritten,
    written,
    specialized,  ///< As `written`, and the id is a specialization constant.
    constant,
    undefined,
    channels,
  };

  Id id;
  Shape shape;
  Kind kind;
  Number number;
  /// What the uses accept, as far as they agree. A deref that only leads to memory has none.
  Number wanted;
  bool is_live;
  bool is_relaxed;
  /// Whether SPIR-V has an instruction for an ALU operation.
  bool has_instruction;
  Form* forms;
  union {
    const uint64_t* bits;     ///< Of a constant.
    const Channel* channels;  ///< Of a move or a vector construction.
    const Fusion* fusion;     ///< Of an ALU instruction that ends a pattern.
    Edges* edges;             ///< Of a phi.
    const Root* root;         ///< Of a deref that starts an access chain.
  };
};

/// The values of one function, and the section that its instructions go to.
class Values {
 public:
  Values(std::span<Value> table, Module& module, Types& types, Section& code, Arena& arena);

  Value& operator[](const Def& def) { return table_[def.index()]; }

  /// Writes an instruction that has a result type, and returns its result.
  template <typename... Operands>
  Id emit(spv::Op opcode, Id type, Operands... operands) {
    const Id id = module_.new_id();
    code_.add(opcode, type, id, operands...);
    return id;
  }
  Id emit_list(spv::Op opcode, Id type, Words operands) {
    const Id id = module_.new_id();
    code_.add_list(opcode, {type, id}, operands);
    return id;
  }

  /// The operand, read in one of the accepted ways. A boolean is always read as one.
  Typed get(const ConstOperand& operand, Number accepted) {
    return get((*this)[*operand.def()], operand.swizzle(), operand.components(), accepted);
  }
  Id id(const ConstOperand& operand, Number accepted) { return get(operand, accepted).id; }
  /// A vector from its components. An empty operand stands for the float 1.
  Id gather(std::span<const ConstOperand> scalars, Number number);
  /// The reading that the operand has without a bitcast, or `any` if each is as good.
  Number natural(const ConstOperand& operand);
  /// Whether get() gives a constant or a specialization constant.
  bool is_constant(const ConstOperand& operand);
  /// Whether all components are one and the same.
  bool is_splat(const ConstOperand& operand);
  /// A narrow operand as 32 bits. `number` is one reading, and says how it is extended.
  Id widened(const ConstOperand& operand, Number number);
  /// The reverse, for a value of that shape which had to be made with 32 bits.
  Id narrow(Typed wide, Shape shape);

  void define(const Def& def, Typed made) {
    Value& value = (*this)[def];
    value.id = made.id;
    value.number = made.number;
    value.kind = Value::Kind::written;
  }
  /// For a move or a vector construction.
  void define_channels(const Alu& alu);
  /// The value is the vector `first`, cut or filled up with undefined components. Its last
  /// component is `second`, if that has an id.
  void define_parts(const Def& def, Typed first, unsigned first_count, Typed second = {});
  /// The value is some components of a vector.
  void define_swizzle(const Def& def, Typed vector, unsigned vector_count, Swizzle picks);
  /// The reading for a value whose maker accepts any of `possible`, and would like `cheapest`.
  Number choose(const Def& def, Number possible, Number cheapest) {
    return types_.pick(narrowed(narrowed(possible, (*this)[def].wanted), cheapest), def.bits());
  }
  /// The same bits as a value of another type, which may have another width.
  Id bitcast(Typed value, Shape from, Number number, Shape to);

  Region open_region();
  bool is_open(Region region) const { return is_open_[word(region)]; }
  void close_region(Region region) { is_open_[word(region)] = false; }
  /// The region that forms are made in.
  Region region() const { return region_; }
  void set_region(Region region) { region_ = region; }
  /// Null unless the value has such a form in an open region.
  const Typed* find_form(Value& value, uint32_t key, Number accepted = Number::any);
  Typed add_form(Value& value, uint32_t key, Typed made, Region region);

 private:
  Typed get(Value& value, Swizzle swizzle, unsigned count, Number accepted) {
    if (has(value.number, accepted | Number::boolean) && count == value.shape.components &&
        swizzle.is_identity(count)) [[likely]] {
      return {value.id, value.number};
    }
    return derive(value, swizzle, count, accepted);
  }
  Id get(std::span<const Channel> parts, Number number);
  static Channel channel_of(Value& value, unsigned component) {
    return value.kind == Value::Kind::channels ? value.channels[component]
                                               : Channel{&value, component};
  }
  Value& new_value(Shape shape, Typed made);

  Typed derive(Value& value, Swizzle swizzle, unsigned count, Number accepted);
  Typed cast(Typed value, Shape shape, Number accepted);
  Typed assemble(std::span<const Channel> parts, Number accepted);
  Typed assemble_narrow(std::span<const Channel> parts, Number number, Number accepted);
  Id assemble_wide(std::span<const Channel> parts, Number number);
  Typed pick_components(Value& value, Swizzle swizzle, unsigned count);
  Id constant_of(std::span<const Channel> parts, Number number);
  Id shuffle_of_two(std::span<const Channel> parts, Number number);
  Id construct(std::span<const Channel> parts, Number number);
  Value& widen(Value& value, Number number);

  std::span<Value> table_;
  Module& module_;
  Types& types_;
  Section& code_;
  Arena& arena_;
  ArenaVector<bool> is_open_;
  Region region_;
};

}  // namespace nirvana::spirv::writer
