// Makes each kind of instruction, with one allocation for it and its sources.
#include "nirvana/builder.h"

#include <algorithm>

#include "nir/control_flow_editor.h"
#include "util/error.h"

namespace nirvana {
namespace {

/// Works out an ALU result's shape from each operand in turn.
class ResultShape {
 public:
  explicit ResultShape(const OpInfo& info) : info_(info) {}

  void add(const Operand& operand) {
    const auto& input = info_.inputs[count_++];
    if (input.components == 0) components_ = std::max(components_, operand.components());
    if (bits_of(input.type) == 0) bits_ = operand.bits();
  }
  Shape shape() const {
    const unsigned fixed_bits = bits_of(info_.output.type);
    return {info_.output.components ? info_.output.components : components_,
            fixed_bits ? fixed_bits : bits_};
  }

 private:
  const OpInfo& info_;
  size_t count_ = 0;
  unsigned components_ = 1;
  unsigned bits_ = 32;
};

}  // namespace

/// A cache of scalar constants. One that is pushed out is made again, which does no harm.
struct Builder::SharedConstants {
  static constexpr unsigned kSlotBits = 5;

  Def*& slot(uint64_t value, unsigned bits) {
    return slots[((value + bits) * 0x9e3779b97f4a7c15) >> (64 - kSlotBits)];
  }

  Def* slots[1 << kSlotBits] = {};
  Instr* last = nullptr;
};

Builder::Builder(Function& function) : function_(&function), arena_(&function.shader().arena()) {
  function.add_body();
  cursor_ = Cursor::before_jump(*function.body().last_block());
}

Builder::Builder(Cursor cursor)
    : function_(cursor.block()->function()), arena_(&shader().arena()), cursor_(cursor) {}

void Builder::share_constants(Arena& scratch) {
  shared_constants_ = scratch.make<SharedConstants>();
}

Def* Builder::place_constant(Instr* instr) {
  if (!shared_constants_) return place(instr)->def();
  Instr*& last = shared_constants_->last;
  Block* start = function_->start_block();
  start->insert(last && last->block() == start ? last->next() : start->instrs().first(), instr);
  instr->set_source_location(LocationId::none);
  last = instr;
  return instr->def();
}

[[gnu::flatten]] Def* Builder::constant(std::span<const uint64_t> values, unsigned bits) {
  auto* load = make<LoadConst>(Shape(values.size(), bits), 0, values.size_bytes());
  for (size_t i = 0; i < values.size(); ++i) load->values()[i] = values[i] & low_bits(bits);
  return place_constant(load);
}

[[gnu::flatten]] Def* Builder::imm(uint64_t value, unsigned bits) {
  value &= low_bits(bits);
  if (!shared_constants_) return constant({&value, 1}, bits);
  Def*& known = shared_constants_->slot(value, bits);
  if (!known || known->bits() != bits || known->constant() != value) {
    known = constant({&value, 1}, bits);
  }
  return known;
}

Def* Builder::zero(Shape shape) {
  static constexpr uint64_t kZeros[kMaxComponents] = {};
  return shape.components == 1 ? imm(0, shape.bits)
                               : constant({kZeros, shape.components}, shape.bits);
}

Def* Builder::undef(Shape shape) { return place_constant(make<Undef>(shape)); }

Def* Builder::alu(Op op, std::span<const Operand> operands) {
  ResultShape result(shader().info_of(op));
  for (const Operand& operand : operands) result.add(operand);
  return alu(op, result.shape(), operands);
}

template <typename... Operands>
[[gnu::flatten]] Def* Builder::apply(Op op, const Operands&... operands) {
  ResultShape result(info_of(op));
  (result.add(operands), ...);
  return alu(op, result.shape(), operands...);
}
template Def* Builder::apply(Op, const Operand&);
template Def* Builder::apply(Op, const Operand&, const Operand&);
template Def* Builder::apply(Op, const Operand&, const Operand&, const Operand&);
template Def* Builder::apply(Op, const Operand&, const Operand&, const Operand&, const Operand&);

[[gnu::flatten]] Deref* Builder::indexed_deref(DerefKind kind, Deref* parent, const Type* type,
                                               Def* index) {
  const unsigned bits = parent->bits();
  if (index->bits() != bits) {
    const std::optional<uint64_t> known = index->constant();
    index = known ? imm(sign_extend(*known, index->bits()), bits) : i2i(index, bits);
  }
  Deref* deref = make_deref(kind, parent->shape(), parent->modes(), type, 2);
  deref->append_src(parent);
  deref->append_src(index);
  return deref;
}

Deref* Builder::deref_array(Deref* parent, Def* index) {
  return indexed_deref(DerefKind::array, parent, parent->type()->element(), index);
}

Deref* Builder::deref_ptr_as_array(Deref* parent, Def* index) {
  return indexed_deref(DerefKind::ptr_as_array, parent, parent->type(), index);
}

Deref* Builder::deref_child(Deref* parent, uint32_t i) {
  if (parent->type()->is_struct()) return deref_struct(parent, i);
  return deref_array(parent, imm(i, parent->bits()));
}

Deref* Builder::deref_cast(Def* pointer, Mode modes, const Type* type, const CastInfo& info) {
  Deref* deref = make_deref(DerefKind::cast, pointer->shape(), modes, type, 1);
  deref->cast_ = info;
  deref->append_src(pointer);
  return deref;
}

Deref* Builder::deref_like(Deref& model, Deref* parent) {
  const auto with_promise = [&](Deref* element) {
    element->set_in_bounds(model.is_in_bounds());
    return element;
  };
  switch (model.deref_kind()) {
    case DerefKind::var: return deref_var(model.variable());
    case DerefKind::array: return with_promise(deref_array(parent, model.array_index()));
    case DerefKind::ptr_as_array:
      return with_promise(deref_ptr_as_array(parent, model.array_index()));
    case DerefKind::struct_: return deref_struct(parent, model.member());
    case DerefKind::cast: break;
  }
  return deref_cast(parent ? parent : model.src(0), model.modes(), model.type(), model.cast());
}

Intrinsic* Builder::intrinsic(IntrinsicOp op, Shape shape, std::span<Def* const> sources,
                              const Indices& indices) {
  const IntrinsicInfo& info = shader().info_of(op);
  if (is_declared(op)) {
    static constexpr uint32_t kZeros[IntrinsicInfo::kMaxDeclaredIndices] = {};
    return make_intrinsic(op, shape, sources, {kZeros, info.declared_indices.size()});
  }
  uint32_t values[kMaxIndices];
  size_t count = 0;
  for (const Index index : info.indices) {
    const Def* stored =
        index == Index::write_mask ? sources[info.find_source(SourceRole::value)] : nullptr;
    values[count++] = stored ? mask_or_all(indices.write_mask, stored) : indices.get(index);
  }
  return make_intrinsic(op, shape, sources, {values, count});
}

Tex* Builder::tex(const TexInfo& info, Shape shape, std::span<const TexOperand> operands) {
  Tex* instr = make<Tex>(shape, operands.size());
  instr->info_ = info;
  for (const TexOperand& operand : operands) instr->append(operand);
  return place(instr);
}

Call* Builder::call(Function* callee, std::span<Def* const> arguments, CallKind kind) {
  if (arguments.size() > Instr::kMaxSrcs) {
    fail(ErrorKind::limit, "a call passes over {} values", Instr::kMaxSrcs);
  }
  Call* instr = make<Call>({}, arguments.size());
  instr->op_ = static_cast<uint16_t>(kind);
  instr->callee_ = callee;
  shader().calls_.push_back(instr);
  for (Def* argument : arguments) instr->append_src(argument);
  return place(instr);
}

Phi* Builder::phi(Block& block, Shape shape) {
  // Most loops have one break, and most other blocks with phis have two predecessors.
  const uint16_t capacity = block.prev() && block.prev()->as<Loop>() ? 1 : 2;
  Phi* instr = make<Phi>(shape, capacity);
  instr->op_ = capacity;
  // The order of phis means nothing, so there is no search for the end of a long run of them.
  Instr* last = block.instrs().last();
  block.insert(last && last->is<Phi>() ? nullptr : block.instrs().first(), instr);
  return instr;
}

Jump* Builder::jump(JumpKind kind) {
  cursor_ = Cursor::end_of(*ControlFlowEditor::cut_off(cursor_));
  assert(!block()->jump());
  Jump* instr = make<Jump>({});
  instr->op_ = static_cast<uint16_t>(kind);
  return place(instr);
}

Instr* Builder::copy(const Instr& original, std::span<Def* const> values) {
  const size_t src_count = original.srcs().size();
  Instr* instr = nullptr;
  switch (original.kind()) {
    case InstrKind::alu: instr = make<Alu>(original.shape(), src_count); break;
    case InstrKind::deref: {
      const Deref& model = *original.as<Deref>();
      const bool is_var = model.deref_kind() == DerefKind::var;
      auto* deref = make<Deref>(model.shape(), src_count, is_var ? sizeof(Deref::VariableLink) : 0);
      if (is_var) new (deref + 1) Deref::VariableLink;
      deref->type_ = model.type_;
      deref->modes_ = model.modes_;
      deref->cast_ = model.cast_;
      if (is_var) deref->variable_ = model.variable_;
      if (model.deref_kind() == DerefKind::struct_) deref->member_ = model.member_;
      instr = deref;
      break;
    }
    case InstrKind::intrinsic:
      instr = make<Intrinsic>(original.shape(), src_count,
                              original.as<Intrinsic>()->index_values().size_bytes());
      break;
    case InstrKind::tex:
      instr = make<Tex>(original.shape(), src_count);
      instr->as<Tex>()->info_ = original.as<Tex>()->info_;
      break;
    case InstrKind::call:
      instr = make<Call>({}, src_count);
      instr->as<Call>()->callee_ = original.as<Call>()->callee_;
      shader().calls_.push_back(instr->as<Call>());
      break;
    case InstrKind::jump: return jump(original.as<Jump>()->jump_kind());
    case InstrKind::phi: return phi(*block(), original.shape());
    case InstrKind::load_const:
      return constant(original.as<LoadConst>()->values(), original.bits())->instr();
    case InstrKind::undef: return undef(original.shape())->instr();
  }
  instr->op_ = original.op_;
  instr->flags_ = original.flags_;
  instr->set_source_location(original.source_location());
  for (const Src& source : original.srcs()) {
    const uint32_t index = source.def()->index();
    Def* value = index < values.size() ? values[index] : nullptr;
    instr->append_src(value ? value : function_->edit(source.def())).set_swizzle(source.swizzle());
  }
  if (const auto* model = original.as<Intrinsic>()) {
    std::ranges::copy(model->index_values(), instr->as<Intrinsic>()->values());
    if (model->op() == IntrinsicOp::copy_deref) shader().may_have_copies_ = true;
  }
  return place(instr);
}

Instr* Builder::copy(Instr& original) {
  Instr* instr = copy(original, {});
  if (Deref* deref = instr->as<Deref>(); deref && deref->variable())
    deref->set_variable(deref->variable());
  return instr;
}

Block* Builder::follow_structure(const Block& original, Def* condition) {
  if (const CfNode* next = original.next()) {
    if (const If* branch = next->as<If>()) {
      If* copy = push_if(condition);
      copy->set_control(branch->control());
      return copy->block_before();
    }
    Loop* copy = push_loop();
    copy->set_control(next->as<Loop>()->control());
    return copy->block_before();
  }
  Block* last = block();
  if (!original.parent()) return last;
  CfNode* copy = last->parent();
  if (original.next_block() == original.parent()->block_after()) {
    pop(copy);
  } else if (If* branch = copy->as<If>()) {
    push_else(branch);
  } else {
    push_continue(copy->as<Loop>());
  }
  return last;
}

If* Builder::push_if(Def* condition) {
  If* node = ControlFlowEditor::insert_if(cursor_, condition);
  cursor_ = Cursor::end_of(node->then_list());
  return node;
}

Loop* Builder::push_loop() {
  Loop* node = ControlFlowEditor::insert_loop(cursor_);
  cursor_ = Cursor::end_of(node->body());
  return node;
}

void Builder::push_continue(Loop* loop) {
  loop->add_continue_list();
  cursor_ = Cursor::end_of(loop->continue_list());
}

Def* Builder::if_phi(If* node, Def* then_value, Def* else_value) {
  Phi* merged = phi(*node->block_after(), then_value->shape());
  merged->add_src(node->then_list().last_block(), then_value);
  merged->add_src(node->else_list().last_block(), else_value);
  return merged;
}

void Builder::jump_if(Def* condition, JumpKind kind) {
  If* node = push_if(condition);
  jump(kind);
  pop(node);
}

}  // namespace nirvana
