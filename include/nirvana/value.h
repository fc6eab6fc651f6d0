// SSA values and their uses.
#pragma once

#include <cassert>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>

#include "nirvana/list.h"
#include "nirvana/opcode_info.h"
#include "nirvana/shape.h"

namespace nirvana {

class Block;
class Def;
class If;
class Instr;

/// For each component that is read, the component of the value that it comes from.
class Swizzle {
 public:
  /// xyzw and so on.
  constexpr Swizzle() = default;
  static constexpr Swizzle splat(unsigned component) {
    return Swizzle(component * uint64_t{0x1111111111111111});
  }

  constexpr unsigned operator[](unsigned i) const { return (nibbles_ >> (4 * i)) & 15; }
  constexpr void set(unsigned i, unsigned component) {
    nibbles_ = (nibbles_ & ~(uint64_t{15} << (4 * i))) | (uint64_t{component} << (4 * i));
  }
  /// The first `count` entries as one number, to compare or hash.
  constexpr uint64_t key(unsigned count) const { return nibbles_ & low_bits(4 * count); }
  /// The reverse of key().
  static constexpr Swizzle of_key(uint64_t key, unsigned count) {
    return Swizzle(key | (Swizzle().nibbles_ & ~low_bits(4 * count)));
  }
  constexpr bool is_identity(unsigned count) const { return key(count) == Swizzle().key(count); }

 private:
  friend class Src;
  constexpr explicit Swizzle(uint64_t nibbles) : nibbles_(nibbles) {}
  uint64_t nibbles_ = 0xfedcba9876543210;
};

/// A use of a value: by an instruction, or as the condition of an if.
class Src {
 public:
  Src(const Src&) = delete;
  Src& operator=(const Src&) = delete;

  Def* def() { return def_; }
  const Def* def() const { return def_; }
  /// Keeps the use lists right. Null leaves the source unset, until it is set again.
  inline void set(Def* def);

  /// The instruction that reads it; null for a condition.
  Instr* user() { return user_; }
  const Instr* user() const { return user_; }
  /// The if that reads it; null for an instruction's source.
  If* user_if() { return user_ ? nullptr : if_; }
  const If* user_if() const { return user_ ? nullptr : if_; }
  /// Where the value is needed: a phi needs it in the predecessor, an if in the block before it.
  NIRVANA_API const Block* use_block() const;
  Block* use_block() { return unconst(std::as_const(*this).use_block()); }
  Src* next_use() { return next_use_; }
  const Src* next_use() const { return next_use_; }

  /// Of an ALU instruction's source.
  Swizzle swizzle() const { return Swizzle(swizzle_); }
  void set_swizzle(Swizzle swizzle) { swizzle_ = swizzle.nibbles_; }
  /// Of a phi's source.
  Block* predecessor() { return predecessor_; }
  const Block* predecessor() const { return predecessor_; }
  /// Of a texture instruction's source.
  TexSrc role() const { return role_; }

 private:
  friend class Function;
  friend class If;
  friend class Instr;
  friend class Phi;
  friend class Tex;

  inline Src(Instr* user, Def* def);
  inline void link(Def* def);

  Def* def_;
  Instr* user_;
  Src* next_use_;
  Src** link_to_this_;
  union {
    uint64_t swizzle_;
    Block* predecessor_;
    If* if_;
    TexSrc role_;
  };
};

/// An SSA value. It is stored inside the instruction that makes it.
class Def {
  static const Src* use_after(const Src& use) { return use.next_use(); }

 public:
  Def(const Def&) = delete;
  Def& operator=(const Def&) = delete;

  inline Instr* instr();
  inline const Instr* instr() const;
  /// Its instruction, if that is a T.
  template <typename T>
  T* as();
  template <typename T>
  const T* as() const;
  inline Block* block();
  inline const Block* block() const;

  /// Its instruction's number: unique in the function, and below Function::instr_count().
  uint32_t index() const { return index_; }
  Shape shape() const { return shape_; }
  unsigned components() const { return shape_.components; }
  unsigned bits() const { return shape_.bits; }
  /// The caller mends the instruction and its users to suit.
  void set_shape(Shape shape) { shape_ = shape; }

  /// One component's bits, zero-extended, if a load_const makes the value.
  inline std::optional<uint64_t> constant(unsigned component = 0) const;

  /// The loop's body may set the use that it is given, and no other use of this value.
  auto uses() { return Walk<Src, use_after>(first_use_); }
  auto uses() const { return Walk<const Src, use_after>(first_use_); }
  bool is_used() const { return first_use_ != nullptr; }
  /// The use, if there is exactly one.
  const Src* only_use() const {
    return first_use_ && !first_use_->next_use() ? first_use_ : nullptr;
  }
  Src* only_use() { return unconst(std::as_const(*this).only_use()); }
  void replace_uses(Def* replacement) {
    assert(replacement != this);
    while (first_use_) first_use_->set(replacement);
  }

 private:
  friend class ControlFlowEditor;
  friend class Function;
  friend class Instr;
  friend class Src;

  Def(uint32_t index, Shape shape) : index_(index), shape_(shape) {}

  Src* first_use_ = nullptr;
  uint32_t index_;
  Shape shape_;
};

/// Some components of a value, in any order: what an ALU instruction reads. Making one emits
/// nothing.
template <typename Value>
class BasicOperand {
 public:
  BasicOperand() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): a whole value is the usual operand.
  BasicOperand(Value* def) : def_(def), components_(def->components()) {}
  BasicOperand(Value* def, Swizzle swizzle, unsigned components)
      : def_(def), swizzle_(swizzle), components_(components) {}
  /// An Operand can stand for a ConstOperand.
  template <typename Other>
    requires std::is_same_v<Value, const Other>
  // NOLINTNEXTLINE(google-explicit-constructor)
  BasicOperand(const BasicOperand<Other>& other)
      : BasicOperand(other.def(), other.swizzle(), other.components()) {}

  Value* def() const { return def_; }
  Swizzle swizzle() const { return swizzle_; }
  unsigned components() const { return components_; }
  unsigned bits() const { return def_->bits(); }
  Shape shape() const { return {components_, bits()}; }
  /// Whether it is the value as it stands.
  bool is_whole() const {
    return components_ == def_->components() && swizzle_.is_identity(components_);
  }
  std::optional<uint64_t> constant(unsigned component = 0) const {
    return def_->constant(swizzle_[component]);
  }

  BasicOperand channel(unsigned i) const { return {def_, Swizzle::splat(swizzle_[i]), 1}; }
  BasicOperand channels(unsigned first, unsigned count) const {
    Swizzle picked;
    for (unsigned i = 0; i < count; ++i) picked.set(i, swizzle_[first + i]);
    return {def_, picked, count};
  }
  BasicOperand swizzled(Swizzle picks, unsigned count) const {
    Swizzle picked;
    for (unsigned i = 0; i < count; ++i) picked.set(i, swizzle_[picks[i]]);
    return {def_, picked, count};
  }
  /// Its first component, `count` times.
  BasicOperand splat(unsigned count) const { return {def_, Swizzle::splat(swizzle_[0]), count}; }

 private:
  Value* def_ = nullptr;
  Swizzle swizzle_;
  unsigned components_ = 0;
};

using Operand = BasicOperand<Def>;
/// What a const instruction gives. It can be inspected, and no new instruction can read it.
using ConstOperand = BasicOperand<const Def>;

inline Operand channel(const Operand& vector, unsigned i) { return vector.channel(i); }
inline Operand channels(const Operand& vector, unsigned first, unsigned count) {
  return vector.channels(first, count);
}

inline Src::Src(Instr* user, Def* def) : user_(user), swizzle_(Swizzle().nibbles_) { link(def); }

inline void Src::link(Def* def) {
  def_ = def;
  if (!def) return;
  next_use_ = def->first_use_;
  // No processor can guess whether there is a next use, so this takes no branch.
  (next_use_ ? next_use_ : this)->link_to_this_ = &next_use_;
  link_to_this_ = &def->first_use_;
  def->first_use_ = this;
}

inline void Src::set(Def* def) {
  if (def_) {
    *link_to_this_ = next_use_;
    if (next_use_) next_use_->link_to_this_ = link_to_this_;
  }
  link(def);
}

}  // namespace nirvana
