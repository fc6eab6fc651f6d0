// Structured control flow: a tree of blocks, ifs and loops.
//
// A list starts and ends with a block, and has a block between any two other nodes. Edges are not
// stored: they follow from the tree and its jumps, so no edit can leave them stale. In the order of
// the text, a value is made before all its uses but those by a loop's phis.
#pragma once

#include <array>
#include <cstdint>

#include "nirvana/instr.h"
#include "nirvana/list.h"

namespace nirvana {

class Block;
class CfList;
class Loop;

enum class CfKind : uint8_t { block, if_, loop };

class NIRVANA_API CfNode : public ListNode<CfNode> {
 public:
  CfKind kind() const { return kind_; }
  /// Null if it is of another kind.
  template <typename T>
  T* as() const {
    return kind_ == T::kKind ? static_cast<T*>(const_cast<CfNode*>(this)) : nullptr;
  }

  /// The list that it is in. Null once it is erased.
  CfList* list() const { return list_; }
  /// The if or loop that it is in. Null at the top of a function.
  inline CfNode* parent() const;
  Function* function() const { return function_; }
  Loop* enclosing_loop() const;
  /// Whether it is the other node, or lies in it at any depth.
  bool is_inside(const CfNode& other) const;

  /// The neighbours of an if or a loop.
  inline Block* block_before() const;
  inline Block* block_after() const;

 protected:
  CfNode(CfKind kind, Function& function) : function_(&function), kind_(kind) {}

 private:
  friend class ControlFlowEditor;
  CfList* list_ = nullptr;
  Function* function_;
  CfKind kind_;
};

class NIRVANA_API Block : public CfNode {
  static Phi* phi_after(const Phi& phi) { return phi.next() ? phi.next()->as<Phi>() : nullptr; }

 public:
  static constexpr CfKind kKind = CfKind::block;

  /// Unique in its function, and below Function::block_count(). It says nothing of order.
  uint32_t index() const { return index_; }

  const List<Instr>& instrs() const { return instrs_; }
  bool empty() const { return instrs_.empty(); }
  auto phis() const { return Walk<Phi, phi_after>(empty() ? nullptr : instrs_.first()->as<Phi>()); }
  /// The jump that ends it, or null.
  Jump* jump() const { return empty() ? nullptr : instrs_.last()->as<Jump>(); }

  /// The then and else blocks before an if; else one block and null; at an exit, two nulls.
  std::array<Block*, 2> successors() const;
  /// Its neighbours in the order of the text, at any depth.
  Block* next_block() const;
  Block* prev_block() const;

 private:
  friend class Builder;
  friend class ControlFlowEditor;
  friend class Instr;
  friend class Phi;
  Block(Function& function, uint32_t index) : CfNode(kKind, function), index_(index) {}

  void insert(Instr* position, Instr* instr) {
    instr->block_ = this;
    instrs_.insert(position, instr);
  }

  /// False if no phi names it, which spares an edit the search for them.
  bool may_feed_phis_ = false;
  uint32_t index_;
  List<Instr> instrs_;
};

class CfList {
 public:
  explicit CfList(CfNode* owner) : owner_(owner) {}
  CfList(const CfList&) = delete;
  CfList& operator=(const CfList&) = delete;

  /// Null for a function's body.
  CfNode* owner() const { return owner_; }
  /// True only of an absent continue region or function body.
  bool empty() const { return nodes_.empty(); }
  Block* first_block() const { return static_cast<Block*>(nodes_.first()); }
  Block* last_block() const { return static_cast<Block*>(nodes_.last()); }
  bool is_one_block() const { return nodes_.first() == nodes_.last(); }

  auto begin() const { return nodes_.begin(); }
  auto end() const { return nodes_.end(); }

 private:
  friend class ControlFlowEditor;
  List<CfNode> nodes_;
  CfNode* owner_;
};

class If : public CfNode {
 public:
  static constexpr CfKind kKind = CfKind::if_;

  Src& condition() const { return const_cast<Src&>(condition_); }
  CfList& then_list() const { return const_cast<CfList&>(then_); }
  CfList& else_list() const { return const_cast<CfList&>(else_); }
  Control control() const { return control_; }
  void set_control(Control control) { control_ = control; }

 private:
  friend class ControlFlowEditor;
  If(Function& function, Def* condition) : CfNode(kKind, function), condition_(nullptr, condition) {
    condition_.if_ = this;
  }

  Control control_ = Control::none;
  Src condition_;
  CfList then_{this};
  CfList else_{this};
};

/// Runs its body until a break. The body's end and each continue lead to the continue region, if
/// there is one, and from there to the body's start. That region may break, but not continue.
class NIRVANA_API Loop : public CfNode {
 public:
  static constexpr CfKind kKind = CfKind::loop;

  CfList& body() const { return const_cast<CfList&>(body_); }
  Block* header() const { return body_.first_block(); }
  CfList& continue_list() const { return const_cast<CfList&>(continue_); }
  bool has_continue_list() const { return !continue_.empty(); }
  /// Where a continue leads.
  Block* continue_target() const {
    return has_continue_list() ? continue_.first_block() : header();
  }
  /// These two change edges, and leave the header's phis to the caller. Only a region that is one
  /// empty block can be removed.
  void add_continue_list();
  void remove_continue_list();

  Control control() const { return control_; }
  void set_control(Control control) { control_ = control; }

 private:
  friend class ControlFlowEditor;
  explicit Loop(Function& function) : CfNode(kKind, function) {}

  Control control_ = Control::none;
  CfList body_{this};
  CfList continue_{this};
};

/// A place between two instructions. One that is before an instruction follows it through edits.
/// One at a block's end lasts until that block is split or joined.
class Cursor {
 public:
  Cursor() = default;
  static Cursor before(const Instr& instr) { return {nullptr, const_cast<Instr*>(&instr)}; }
  static Cursor after(const Instr& instr) { return {instr.block(), instr.next()}; }
  /// At the start, but after the phis.
  static Cursor start_of(const Block& block) {
    Instr* first = block.instrs().first();
    while (first && first->is<Phi>()) first = first->next();
    return {&block, first};
  }
  /// At the very end, after any jump.
  static Cursor end_of(const Block& block) { return {&block, nullptr}; }
  static Cursor before_jump(const Block& block) { return {&block, block.jump()}; }
  static Cursor start_of(const CfList& list) { return start_of(*list.first_block()); }
  static Cursor end_of(const CfList& list) { return end_of(*list.last_block()); }
  /// Of an if or a loop. After it means after the phis that follow it.
  static Cursor before(const CfNode& node) { return end_of(*node.block_before()); }
  static Cursor after(const CfNode& node) { return start_of(*node.block_after()); }
  /// Where code that makes a value for that use can go.
  NIRVANA_API static Cursor before(const Src& use);

  Block* block() const { return next_ ? next_->block() : block_; }
  /// The instruction after it; null at the block's end.
  Instr* next() const { return next_; }

 private:
  Cursor(const Block* block, Instr* next) : block_(const_cast<Block*>(block)), next_(next) {}

  Block* block_ = nullptr;
  Instr* next_ = nullptr;
};

// The edits below split and join blocks, in time for the smaller part, and keep phis pointing at
// the right predecessors. So which Block holds an instruction may change. Where two blocks are
// joined, a phi at the seam gives way to its only source, or to an undefined value if it has none;
// and code that comes to follow a jump is erased. A range lies within one list.

/// Moves an instruction that is not a phi or a jump, within its function.
NIRVANA_API void move_instr(Instr& instr, Cursor to);

/// Moves code, to another function too, and returns the place after it. A jump that thereby gets
/// another target must not feed phis, and gives the phis there no source.
NIRVANA_API Cursor move_range(Cursor begin, Cursor end, Cursor to);

/// Erases code, and returns its place. Phis lose their sources from it, and any other use of its
/// values gets an undefined one.
NIRVANA_API Cursor erase_range(Cursor begin, Cursor end);
NIRVANA_API Cursor erase(CfNode& if_or_loop);

inline CfNode* CfNode::parent() const { return list_->owner(); }
inline Block* CfNode::block_before() const { return static_cast<Block*>(prev()); }
inline Block* CfNode::block_after() const { return static_cast<Block*>(next()); }

/// The blocks from one to another in the order of the text, at any depth. The loop's body may edit
/// instructions, but not control flow.
class BlockRange {
 public:
  class Iterator {
   public:
    explicit Iterator(Block* block) : block_(block) {}
    Block& operator*() const { return *block_; }
    void operator++() { block_ = block_->next_block(); }
    bool operator==(const Iterator&) const = default;

   private:
    Block* block_;
  };

  BlockRange(Block* first, Block* last)
      : first_(first), end_(last ? last->next_block() : nullptr) {}
  Iterator begin() const { return Iterator(first_); }
  Iterator end() const { return Iterator(end_); }

 private:
  Block* first_;
  Block* end_;
};

inline BlockRange blocks_in(const CfList& list) { return {list.first_block(), list.last_block()}; }
inline BlockRange blocks_in(const CfNode& if_or_loop) {
  return {if_or_loop.block_before()->next_block(), if_or_loop.block_after()->prev_block()};
}

}  // namespace nirvana
