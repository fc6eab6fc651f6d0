#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <span>

#include "nirvana/shader.h"

namespace nirvana {

/// Emits instructions and control flow at a cursor. It has a method for each ALU operation and
/// each intrinsic:
///
///     Def* sum = b.fadd(x, b.imm_float(1, 32));  // A scalar operand is repeated as needed.
///     b.store_ssbo(sum, buffer, offset, {.align_mul = 4});
///
/// C++ evaluates arguments in any order, but what stands in braces from left to right. So where two
/// operands emit code, `b.fadd({b.fneg(x), b.fabs(y)})` gives the same NIR with every compiler.
///
/// An intrinsic's method takes the result's Shape first, where the signature leaves that open.
/// A write mask of zero stands for all components.
class NIRVANA_API Builder {
 public:
  /// At the end of the function, which gets a body if it has none.
  explicit Builder(Function& function);
  explicit Builder(Cursor cursor);

  Function& function() const { return *function_; }
  Shader& shader() const { return function_->shader(); }
  Cursor cursor() const { return cursor_; }
  /// The cursor stays in the same function.
  void set_cursor(Cursor cursor) { cursor_ = cursor; }
  Block* block() const { return cursor_.block(); }

  /// What each new ALU instruction gets.
  MathFlags math_flags() const { return math_flags_; }
  void set_math_flags(MathFlags flags) { math_flags_ = flags; }
  /// What each new instruction gets.
  void set_source_location(LocationId location) { location_ = location; }
  /// From now on, constants and undefined values go to the function's start, and each scalar
  /// constant is made only once. They must not be removed while this builder is in use.
  void share_constants(Arena& scratch);

  // Constants

  /// Values are cut to the width.
  Def* constant(std::span<const uint64_t> values, unsigned bits);
  Def* imm(uint64_t value, unsigned bits = 32);
  Def* imm_float(double value, unsigned bits = 32) { return imm(float_to_bits(value, bits), bits); }
  Def* imm_bool(bool value) { return imm(value, 1); }
  Def* zero(Shape shape);
  Def* undef(Shape shape);

  // Arithmetic

  /// The result's shape follows from the operands.
  Def* alu(Op op, std::span<const Operand> operands);
  Def* alu(Op op, std::initializer_list<Operand> operands) {
    return alu(op, std::span(operands.begin(), operands.size()));
  }
  /// Takes shape and swizzles as they are given.
  Def* alu(Op op, Shape shape, std::span<const Operand> operands);
  template <std::same_as<Operand>... Operands>
  Def* alu(Op op, Shape shape, const Operands&... operands);
  /// The operand as a value of its own: a mov, unless it is a whole value already.
  Def* value(const Operand& operand) { return operand.is_whole() ? operand.def() : mov(operand); }
  /// A vector of the operands' components, one after the other.
  Def* vec(std::span<const Operand> parts);
  Def* vec(std::initializer_list<Operand> parts) {
    return vec(std::span(parts.begin(), parts.size()));
  }
  /// A vector whose component i is component picks[i] of sources[i].
  Def* vec(std::span<Def* const> sources, Swizzle picks);
  /// Cuts a vector, or fills it up with undefined components.
  Def* resize(const Operand& vector, unsigned components);
  /// An index out of range gives some component.
  Def* extract(const Operand& vector, const Operand& index);
  /// An index out of range changes nothing.
  Def* insert(const Operand& vector, const Operand& scalar, const Operand& index);
  Def* insert(const Operand& vector, const Operand& scalar, unsigned index);
  /// `from` needs no width. A number becomes a boolean by not being zero.
  Def* convert(const Operand& source, AluType from, AluType to);
  Def* i2i(const Operand& x, unsigned bits) { return to_width(x, AluType::int_, bits); }
  Def* u2u(const Operand& x, unsigned bits) { return to_width(x, AluType::uint, bits); }
  Def* f2f(const Operand& x, unsigned bits) { return to_width(x, AluType::float_, bits); }
  /// The same bits in components of another width. The lowest bits come first.
  Def* bitcast(const Operand& source, unsigned bits);
  /// The dot product, for any number of components.
  Def* fdot(const Operand& x, const Operand& y);
  /// These three emit nothing where the constant changes nothing.
  Def* iadd_imm(const Operand& x, uint64_t addend);
  Def* imul_imm(const Operand& x, uint64_t factor);
  Def* iand_imm(const Operand& x, uint64_t mask);

  // Derefs

  Deref* deref_var(Variable* variable);
  /// An index is converted to the deref's width.
  Deref* deref_array(Deref* parent, Def* index);
  Deref* deref_ptr_as_array(Deref* parent, Def* index);
  Deref* deref_struct(Deref* parent, uint32_t member);
  /// A struct's member, or an element of anything else.
  Deref* deref_child(Deref* parent, uint32_t i);
  /// It has the pointer's shape.
  Deref* deref_cast(Def* pointer, Mode modes, const Type* type, const CastInfo& info = {});
  /// The step that `model` takes, from another parent.
  Deref* deref_like(Deref& model, Deref* parent);
  /// Of a scalar or a vector.
  Def* load(Deref* from, Access access = Access::none) {
    return load_deref(from->type()->shape(), from, {.access = access});
  }
  void store(Deref* to, Def* value, Access access = Access::none) {
    store_deref(to, value, {.access = access});
  }

  // Other instructions

  /// The shape is empty where there is no result.
  Intrinsic* intrinsic(IntrinsicOp op, Shape shape, std::span<Def* const> sources,
                       const Indices& indices = {});
  Intrinsic* intrinsic(IntrinsicOp op, Shape shape, std::initializer_list<Def*> sources,
                       const Indices& indices = {}) {
    return intrinsic(op, shape, std::span(sources.begin(), sources.size()), indices);
  }
  /// For an intrinsic that the back end has declared, with a value for each of its indices.
  Intrinsic* declared_intrinsic(IntrinsicOp op, Shape shape, std::initializer_list<Def*> sources,
                                std::initializer_list<uint32_t> index_values = {}) {
    assert(index_values.size() == shader().info_of(op).declared_indices.size());
    return emit_intrinsic(op, shape, sources, index_values);
  }
  Tex* tex(const TexInfo& info, Shape shape, std::span<const TexOperand> operands);
  Call* call(Function* callee, std::span<Def* const> arguments, CallKind kind = CallKind::call);
  /// A phi with no sources yet, at the start of a block. The cursor does not matter.
  Phi* phi(Block& block, Shape shape);
  /// Erases what follows the cursor in its list. Phis at the old successor lose their source from
  /// this block; the caller gives those at the new one theirs.
  Jump* jump(JumpKind kind);
  /// A copy of any instruction, with the same sources. A phi's copy has none.
  Instr* copy(Instr& original);
  /// The same, where `values` has the value that stands for each source, by the source's index. A
  /// source that has none there stands for itself. The original may be of another shader, so the
  /// caller must give a deref_var's copy its variable with set_variable().
  Instr* copy(const Instr& original, std::span<Def* const> values);

  // Control flow

  /// Each push leaves the cursor inside the new part, and pop leaves it after the node.
  If* push_if(Def* condition);
  void push_else(If* node) { cursor_ = Cursor::end_of(node->else_list()); }
  Loop* push_loop();
  void push_continue(Loop* loop);
  void pop(CfNode* node) { cursor_ = Cursor::after(*node); }
  /// The value after an if whose branches both reach their end.
  Def* if_phi(If* node, Def* then_value, Def* else_value);
  void jump_if(Def* condition, JumpKind kind);
  /// Copies the control flow between a block and the next one in the text, once the block's
  /// instructions have been copied. `condition` is for an if that follows the block. Returns the
  /// block that stands for the original.
  Block* follow_structure(const Block& original, Def* condition);

#include "nirvana/builder_opcodes.inc"

 private:
  struct SharedConstants;

  template <typename T>
  T* make(Shape shape, size_t src_count = 0, size_t extra_bytes = 0);
  template <typename T>
  T* place(T* instr);
  Def* place_constant(Instr* instr);
  Alu* make_alu(Op op, Shape shape, size_t operand_count);
  static void append_operand(Alu& instr, const Operand& operand);
  /// As alu(), but it copies no operand.
  template <typename... Operands>
  Def* apply(Op op, const Operands&... operands);
  Deref* make_deref(DerefKind kind, Shape shape, Mode modes, const Type* type, size_t src_count);
  Deref* indexed_deref(DerefKind kind, Deref* parent, const Type* type, Def* index);
  Intrinsic* make_intrinsic(IntrinsicOp op, Shape shape, std::span<Def* const> sources,
                            std::span<const uint32_t> index_values);
  Intrinsic* emit_intrinsic(IntrinsicOp op, Shape shape, std::initializer_list<Def*> sources,
                            std::initializer_list<uint32_t> index_values) {
    return make_intrinsic(op, shape, {sources.begin(), sources.size()},
                          {index_values.begin(), index_values.size()});
  }
  static uint32_t mask_or_all(uint32_t mask, const Def* value) {
    return mask ? mask : (1U << value->components()) - 1;
  }
  Def* to_width(const Operand& x, AluType type, unsigned bits) {
    return x.bits() == bits ? value(x) : convert(x, type, sized(type, bits));
  }

  Function* function_;
  Arena* arena_;
  Cursor cursor_;
  SharedConstants* shared_constants_ = nullptr;
  LocationId location_ = LocationId::none;
  MathFlags math_flags_ = MathFlags::none;
};

// Most instructions are made here. Inline, each takes half the time.

template <typename T>
inline T* Builder::make(Shape shape, size_t src_count, size_t extra_bytes) {
  void* memory = arena_->allocate(sizeof(T) + src_count * sizeof(Src) + extra_bytes);
  T* instr = new (memory) T(T::kKind, function_->instr_count_++, shape, location_);
  instr->srcs_ = reinterpret_cast<Src*>(instr + 1);
  return instr;
}

template <typename T>
inline T* Builder::place(T* instr) {
  if (Instr* next = cursor_.next(); !next) [[likely]] {
    cursor_.block()->insert(nullptr, instr);
  } else {
    next->block()->insert(next, instr);
  }
  return instr;
}

inline Alu* Builder::make_alu(Op op, Shape shape, size_t operand_count) {
  assert(operand_count == shader().info_of(op).input_count);
  Alu* instr = make<Alu>(shape, operand_count);
  instr->set_op(op);
  instr->set_math_flags(math_flags_);
  return place(instr);
}

inline void Builder::append_operand(Alu& instr, const Operand& operand) {
  const Swizzle given = operand.swizzle();
  const Swizzle swizzle = operand.components() == 1 ? Swizzle::splat(given[0]) : given;
  instr.append_src(operand.def()).set_swizzle(swizzle);
}

inline Def* Builder::alu(Op op, Shape shape, std::span<const Operand> operands) {
  Alu* instr = make_alu(op, shape, operands.size());
  for (const Operand& operand : operands) append_operand(*instr, operand);
  return instr;
}

template <std::same_as<Operand>... Operands>
inline Def* Builder::alu(Op op, Shape shape, const Operands&... operands) {
  Alu* instr = make_alu(op, shape, sizeof...(operands));
  (append_operand(*instr, operands), ...);
  return instr;
}

inline Def* Builder::vec(std::span<Def* const> sources, Swizzle picks) {
  const auto count = static_cast<unsigned>(sources.size());
  Alu* instr = make_alu(vec_op(count), {count, sources[0]->bits()}, count);
  for (unsigned i = 0; i < count; ++i)
    instr->append_src(sources[i]).set_swizzle(Swizzle::splat(picks[i]));
  return instr;
}

inline Deref* Builder::make_deref(DerefKind kind, Shape shape, Mode modes, const Type* type,
                                  size_t src_count) {
  const bool is_var = kind == DerefKind::var;
  auto* deref = make<Deref>(shape, src_count, is_var ? sizeof(Deref::VariableLink) : 0);
  if (is_var) new (deref + 1) Deref::VariableLink;
  deref->op_ = static_cast<uint16_t>(kind);
  deref->modes_ = modes;
  deref->type_ = type;
  return place(deref);
}

inline Deref* Builder::deref_var(Variable* variable) {
  const Mode mode = variable->mode();
  Deref* deref =
      make_deref(DerefKind::var, shader().pointer_shape(mode), mode, variable->type(), 0);
  deref->set_variable(variable);
  return deref;
}

inline Deref* Builder::deref_struct(Deref* parent, uint32_t member) {
  const Type* type = parent->type()->members()[member].type;
  Deref* deref = make_deref(DerefKind::struct_, parent->shape(), parent->modes(), type, 1);
  deref->member_ = member;
  deref->append_src(parent);
  return deref;
}

inline Intrinsic* Builder::make_intrinsic(IntrinsicOp op, Shape shape,
                                          std::span<Def* const> sources,
                                          std::span<const uint32_t> index_values) {
  assert(sources.size() == shader().info_of(op).sources.size());
  auto* instr = make<Intrinsic>(shape, sources.size(), index_values.size_bytes());
  instr->set_op(op);
  instr->flags_ = static_cast<uint16_t>(index_values.size());
  if (op == IntrinsicOp::copy_deref) shader().may_have_copies_ = true;
  for (Def* source : sources) instr->append_src(source);
  uint32_t* values = instr->values();
  for (const uint32_t value : index_values) *values++ = value;
  return place(instr);
}

}  // namespace nirvana
