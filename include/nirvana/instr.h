// The instructions. A Builder makes them.
#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include "nirvana/list.h"
#include "nirvana/records.h"
#include "nirvana/value.h"
#include "nirvana/variable.h"

namespace nirvana {

class Function;

enum class InstrKind : uint8_t { alu, deref, intrinsic, tex, call, jump, phi, load_const, undef };

/// A place in a shader's source: an index for Shader::source_location(). Zero is no place.
enum class LocationId : uint32_t { none };

class NIRVANA_API Instr : public ListNode<Instr>, protected Def {
 public:
  static constexpr size_t kMaxSrcs = UINT16_MAX;
  static constexpr unsigned kLocationBits = 24;

  InstrKind kind() const { return static_cast<InstrKind>(kind_and_location_ & 0xff); }
  template <typename T>
  bool is() const {
    return kind() == T::kKind;
  }
  /// Null if it is of another kind.
  template <typename T>
  T* as() {
    return is<T>() ? static_cast<T*>(this) : nullptr;
  }
  template <typename T>
  const T* as() const {
    return is<T>() ? static_cast<const T*>(this) : nullptr;
  }

  /// Null once it is removed.
  Block* block() { return block_; }
  const Block* block() const { return block_; }
  using Def::index;
  /// The value that it makes, or null.
  Def* def() { return shape_.components ? this : nullptr; }
  const Def* def() const { return shape_.components ? this : nullptr; }

  std::span<Src> srcs() { return {srcs_, src_count_}; }
  std::span<const Src> srcs() const { return {srcs_, src_count_}; }
  Def* src(unsigned i) { return srcs()[i].def(); }
  const Def* src(unsigned i) const { return srcs()[i].def(); }
  void set_src(unsigned i, Def* value) { srcs()[i].set(value); }

  LocationId source_location() const { return static_cast<LocationId>(kind_and_location_ >> 8); }
  void set_source_location(LocationId location) { kind_and_location_ = pack(kind(), location); }

  /// Takes it out of its block and out of its sources' use lists. Its own value must be unused by
  /// the time that the pass ends. For a jump, the phis at its target lose their source from here.
  void remove();
  /// Gives its uses to another value, and removes it.
  void replace_with(Def* value) {
    replace_uses(value);
    remove();
  }

 protected:
  Instr(InstrKind kind, uint32_t index, Shape shape, LocationId location)
      : Def(index, shape), kind_and_location_(pack(kind, location)) {}

  /// Moves the sources to storage with more room.
  void move_srcs(Arena& arena, size_t capacity);
  /// Appends a source, for which there must be room.
  Src& append_src(Def* value) { return *new (srcs_ + src_count_++) Src(this, value); }
  /// Removes a source by moving the last one into its place.
  void remove_src_at(unsigned i);

 private:
  friend class Block;
  friend class Builder;
  friend class ControlFlowEditor;
  friend class Def;
  friend class Function;
  friend class Alu;
  friend class Deref;
  friend class Intrinsic;
  friend class Call;
  friend class Jump;
  friend class Phi;

  static constexpr uint32_t pack(InstrKind kind, LocationId location) {
    return static_cast<uint32_t>(location) << 8 | static_cast<uint32_t>(kind);
  }

  uint16_t flags_ = 0;
  Block* block_ = nullptr;
  Src* srcs_ = nullptr;
  uint16_t src_count_ = 0;
  uint16_t op_ = 0;
  /// These are no bit-fields, since compilers read a new instruction's memory to set one of those.
  uint32_t kind_and_location_;
};

class NIRVANA_API Alu : public Instr {
 public:
  static constexpr InstrKind kKind = InstrKind::alu;

  Op op() const { return static_cast<Op>(op_); }
  /// The new operation must take as many sources.
  void set_op(Op op) { op_ = static_cast<uint16_t>(op); }
  /// For a declared operation, the instruction must not have been removed.
  const OpInfo& info() const { return is_declared(op()) ? declared_info() : info_of(op()); }
  MathFlags math_flags() const { return static_cast<MathFlags>(flags_); }
  void set_math_flags(MathFlags flags) { flags_ = static_cast<uint16_t>(flags); }

  /// A source with its swizzle, and as many components as the operation reads.
  Operand operand(unsigned i) { return {src(i), srcs()[i].swizzle(), components_read(i)}; }
  ConstOperand operand(unsigned i) const {
    return {src(i), srcs()[i].swizzle(), components_read(i)};
  }
  unsigned components_read(unsigned i) const {
    const unsigned fixed = info().inputs[i].components;
    return fixed ? fixed : components();
  }
  void set_operand(unsigned i, const Operand& operand) {
    set_src(i, operand.def());
    srcs()[i].set_swizzle(operand.swizzle());
  }

 private:
  friend class Builder;
  using Instr::Instr;

  [[gnu::cold]] const OpInfo& declared_info() const;
};

/// What a cast knows of its pointer.
struct CastInfo {
  uint32_t stride = 0;     ///< The step of a ptr_as_array on it. Zero: the size of its type.
  uint32_t align_mul = 0;  ///< Unless zero, the address is align_offset modulo this.
  uint32_t align_offset = 0;

  bool operator==(const CastInfo&) const = default;
};

/// One step of a path to memory. Its sources are the parent (but for a var) and then an array
/// index, which is signed and as wide as the deref. Only a cast's parent may be other than a deref.
class NIRVANA_API Deref : public Instr {
 public:
  static constexpr InstrKind kKind = InstrKind::deref;

  DerefKind deref_kind() const { return static_cast<DerefKind>(op_); }
  Mode modes() const { return modes_; }
  void set_modes(Mode modes) { modes_ = modes; }
  const Type* type() const { return type_; }
  void set_type(const Type* type) { type_ = type; }

  /// Null for a var, and for a cast of a plain value.
  Deref* parent() { return src_count_ ? src(0)->as<Deref>() : nullptr; }
  const Deref* parent() const { return src_count_ ? src(0)->as<Deref>() : nullptr; }
  /// Null unless it is a var.
  Variable* variable() { return deref_kind() == DerefKind::var ? variable_ : nullptr; }
  const Variable* variable() const { return deref_kind() == DerefKind::var ? variable_ : nullptr; }
  inline void set_variable(Variable* variable);
  /// Null unless it is an array or a ptr_as_array.
  Def* array_index() { return src_count_ == 2 ? src(1) : nullptr; }
  const Def* array_index() const { return src_count_ == 2 ? src(1) : nullptr; }
  /// Whether the shader promises that the index stays inside the object, as OpInBoundsAccessChain
  /// does.
  bool is_in_bounds() const { return flags_ != 0; }
  void set_in_bounds(bool promised) { flags_ = promised; }
  uint32_t member() const { return member_; }
  const CastInfo& cast() const { return cast_; }
  void set_cast(const CastInfo& cast) { cast_ = cast; }

  /// The var or the nearest cast: where this chain starts.
  const Deref* root() const;
  Deref* root() { return unconst(std::as_const(*this).root()); }
  /// Null if the chain starts at a cast.
  Variable* root_variable() { return root()->variable(); }
  const Variable* root_variable() const { return root()->variable(); }
  /// In memory with a layout: the bytes that a ptr_as_array on this deref steps by. For an array
  /// or a ptr_as_array, that is also the step of its own index.
  uint32_t stride() const;

 private:
  friend class Builder;
  friend class Variable;
  using Instr::Instr;

  /// A var's place in the list of its variable's derefs. It has no sources, and this stands where
  /// they would.
  struct VariableLink {
    Deref* earlier = nullptr;
    /// Null while it is in no list.
    Deref** link_to_this = nullptr;
  };
  VariableLink& variable_link() { return *reinterpret_cast<VariableLink*>(this + 1); }
  inline void unlink_from_variable();

  const Type* type_ = nullptr;
  union {
    Variable* variable_ = nullptr;
    uint32_t member_;
  };
  Mode modes_ = Mode::none;
  CastInfo cast_;
};

class NIRVANA_API Intrinsic : public Instr {
 public:
  static constexpr InstrKind kKind = InstrKind::intrinsic;

  IntrinsicOp op() const { return static_cast<IntrinsicOp>(op_); }
  /// The new intrinsic must have as many sources, and the same indices.
  void set_op(IntrinsicOp op) { op_ = static_cast<uint16_t>(op); }
  /// For a declared intrinsic, the instruction must not have been removed.
  const IntrinsicInfo& info() const { return is_declared(op()) ? declared_info() : info_of(op()); }
  /// A source that the signature says is a deref.
  Deref* deref(unsigned i = 0) { return src(i)->as<Deref>(); }
  const Deref* deref(unsigned i = 0) const { return src(i)->as<Deref>(); }

  /// The source with that role, or null.
  const Def* find(SourceRole role) const {
    const int place = info().find_source(role);
    return place < 0 ? nullptr : src(place);
  }
  Def* find(SourceRole role) { return unconst(std::as_const(*this).find(role)); }

  bool has_index(Index index) const { return slot(index) >= 0; }
  uint32_t get(Index index) const {
    assert(has_index(index));
    return values()[slot(index)];
  }
  void set(Index index, uint32_t value) {
    assert(has_index(index));
    values()[slot(index)] = value;
  }
  /// In the order of info().indices, or of info().declared_indices.
  std::span<uint32_t> index_values() { return {values(), index_count()}; }
  std::span<const uint32_t> index_values() const { return {values(), index_count()}; }
  Indices indices() const;

  /// As its signature says, unless its access is volatile.
  bool can_eliminate() const;
  /// Whether it gives the same result wherever it runs, as a load from read-only memory does.
  bool can_reorder() const;

// For each index: access(), set_access() and so on.
#include "nirvana/intrinsic_accessors.inc"

 private:
  friend class Builder;
  using Instr::Instr;

  [[gnu::cold]] const IntrinsicInfo& declared_info() const;
  size_t index_count() const { return flags_; }
  int slot(Index index) const { return info().slot_of[static_cast<unsigned>(index)]; }
  uint32_t* values() const { return reinterpret_cast<uint32_t*>(srcs_ + src_count_); }
};

struct TexOperand {
  TexSrc role;
  Def* value;
};

class NIRVANA_API Tex : public Instr {
 public:
  static constexpr InstrKind kKind = InstrKind::tex;

  TexOp op() const { return info_.op; }
  TexInfo& info() { return info_; }
  const TexInfo& info() const { return info_; }

  /// The source with that role, or null.
  const Def* find(TexSrc role) const;
  Def* find(TexSrc role) { return unconst(std::as_const(*this).find(role)); }
  /// Replaces or adds the source with that role. Null removes it.
  void set(TexSrc role, Def* value);

 private:
  friend class Builder;
  using Instr::Instr;
  void append(TexOperand operand) { append_src(operand.value).role_ = operand.role; }

  TexInfo info_;
};

/// Its sources are the arguments. A result comes back through a pointer among them. A call over a
/// cooperative matrix takes the result matrix, the operand matrix, then any further arguments.
class Call : public Instr {
 public:
  static constexpr InstrKind kKind = InstrKind::call;

  CallKind call_kind() const { return static_cast<CallKind>(op_); }
  bool is_plain() const { return call_kind() == CallKind::call; }
  Function* callee() { return callee_; }
  const Function* callee() const { return callee_; }
  /// The new callee must take the same parameters.
  void set_callee(Function* callee) { callee_ = callee; }

 private:
  friend class Builder;
  using Instr::Instr;

  Function* callee_ = nullptr;
};

/// A jump is the last instruction of its block, and that block is the last of its list.
class Jump : public Instr {
 public:
  static constexpr InstrKind kKind = InstrKind::jump;

  JumpKind jump_kind() const { return static_cast<JumpKind>(op_); }

 private:
  friend class Builder;
  using Instr::Instr;
};

/// Phis come first in a block, and have one source for each of its predecessors, in any order.
class NIRVANA_API Phi : public Instr {
 public:
  static constexpr InstrKind kKind = InstrKind::phi;

  /// May move the other sources, so no reference to them lasts.
  void add_src(Block* predecessor, Def* value);
  /// Null if there is none.
  const Src* src_from(const Block* predecessor) const;
  Src* src_from(const Block* predecessor) {
    return unconst(std::as_const(*this).src_from(predecessor));
  }
  void remove_src(const Block* predecessor);
  static void set_predecessor(Src& src, Block* predecessor);

 private:
  friend class Builder;
  using Instr::Instr;

  uint16_t capacity() const { return op_; }
};

class LoadConst : public Instr {
 public:
  static constexpr InstrKind kKind = InstrKind::load_const;

  /// The bits of each component, zero-extended.
  std::span<uint64_t> values() { return {reinterpret_cast<uint64_t*>(this + 1), components()}; }
  std::span<const uint64_t> values() const {
    return {reinterpret_cast<const uint64_t*>(this + 1), components()};
  }

 private:
  friend class Builder;
  using Instr::Instr;
};

class Undef : public Instr {
 public:
  static constexpr InstrKind kKind = InstrKind::undef;

 private:
  friend class Builder;
  using Instr::Instr;
};

inline Instr* Def::instr() { return static_cast<Instr*>(this); }
inline const Instr* Def::instr() const { return static_cast<const Instr*>(this); }
inline Block* Def::block() { return instr()->block(); }
inline const Block* Def::block() const { return instr()->block(); }

inline void Deref::unlink_from_variable() {
  VariableLink& link = variable_link();
  if (!link.link_to_this) return;
  *link.link_to_this = link.earlier;
  if (link.earlier) link.earlier->variable_link().link_to_this = link.link_to_this;
  link.link_to_this = nullptr;
}

inline void Deref::set_variable(Variable* variable) {
  assert(deref_kind() == DerefKind::var);
  unlink_from_variable();
  variable_ = variable;
  if (!variable) return;
  Deref* earlier = variable->last_deref_;
  if (earlier) earlier->variable_link().link_to_this = &variable_link().earlier;
  variable_link() = {earlier, &variable->last_deref_};
  variable->last_deref_ = this;
}

template <typename T>
T* Def::as() {
  return instr()->as<T>();
}
template <typename T>
const T* Def::as() const {
  return instr()->as<T>();
}

inline std::optional<uint64_t> Def::constant(unsigned component) const {
  const LoadConst* load = as<LoadConst>();
  return load ? std::optional(load->values()[component]) : std::nullopt;
}

}  // namespace nirvana
