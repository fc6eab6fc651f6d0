// Structured control flow: a tree of blocks, ifs and loops.
//
// A list starts and ends with a block, and has a block between any two other nodes. Edges are not
// stored: they follow from the tree and its jumps, so no edit can leave them stale. In the order of
// the text, a value is made before all its uses but those by a loop's phis.
#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "nirvana/instr.h"
#include "nirvana/list.h"

namespace nirvana {

class Block;
class CfList;
class If;
class Loop;

enum class CfKind : uint8_t { block, if_, loop };

class NIRVANA_API CfNode : public ListNode<CfNode> {
 public:
  CfKind kind() const { return kind_; }
  /// Null if it is of another kind.
  template <typename T>
  T* as() {
    return kind_ == T::kKind ? static_cast<T*>(this) : nullptr;
  }
  template <typename T>
  const T* as() const {
    return kind_ == T::kKind ? static_cast<const T*>(this) : nullptr;
  }

  /// The list that it is in. Null once it is erased.
  CfList* list() { return list_; }
  const CfList* list() const { return list_; }
  /// The if or loop that it is in. Null at the top of a function.
  inline const CfNode* parent() const;
  CfNode* parent() { return unconst(std::as_const(*this).parent()); }
  Function* function() { return function_; }
  const Function* function() const { return function_; }
  /// The body or the continue region of the innermost loop that it is in, and that loop. They are
  /// null outside all loops, and take constant time.
  const CfList* enclosing_loop_list() const;
  const Loop* enclosing_loop() const;
  Loop* enclosing_loop() { return unconst(std::as_const(*this).enclosing_loop()); }
  /// Whether it is the other node, or lies in it at any depth.
  bool is_inside(const CfNode& other) const;

  /// The neighbours of an if or a loop.
  inline const Block* block_before() const;
  Block* block_before() { return unconst(std::as_const(*this).block_before()); }
  inline const Block* block_after() const;
  Block* block_after() { return unconst(std::as_const(*this).block_after()); }

 protected:
  CfNode(CfKind kind, Function& function) : function_(&function), kind_(kind) {}

 private:
  friend class ControlFlowEditor;
  CfList* list_ = nullptr;
  Function* function_;
  CfKind kind_;
};

class NIRVANA_API Block : public CfNode {
  static const Phi* phi_after(const Phi& phi) {
    return phi.next() ? phi.next()->as<Phi>() : nullptr;
  }

 public:
  static constexpr CfKind kKind = CfKind::block;

  /// Unique in its function, and below Function::block_count(). It says nothing of order.
  uint32_t index() const { return index_; }

  ListView<Instr> instrs() { return instrs_.view(); }
  ListView<const Instr> instrs() const { return instrs_.view(); }
  bool empty() const { return instrs_.empty(); }
  auto phis() { return Walk<Phi, phi_after>(unconst(first_phi())); }
  auto phis() const { return Walk<const Phi, phi_after>(first_phi()); }
  /// The jump that ends it, or null.
  Jump* jump() { return empty() ? nullptr : instrs_.last()->as<Jump>(); }
  const Jump* jump() const { return empty() ? nullptr : instrs_.last()->as<Jump>(); }

  /// The if or the loop that comes right after it, or null.
  inline const If* following_if() const;
  If* following_if() { return unconst(std::as_const(*this).following_if()); }
  inline const Loop* following_loop() const;
  Loop* following_loop() { return unconst(std::as_const(*this).following_loop()); }

  /// The then and else blocks before an if; else one block and null; at an exit, two nulls.
  std::array<const Block*, 2> successors() const;
  std::array<Block*, 2> successors() {
    const auto [first, second] = std::as_const(*this).successors();
    return {unconst(first), unconst(second)};
  }
  /// Its neighbours in the order of the text, at any depth.
  const Block* next_block() const;
  Block* next_block() { return unconst(std::as_const(*this).next_block()); }
  const Block* prev_block() const;
  Block* prev_block() { return unconst(std::as_const(*this).prev_block()); }

 private:
  friend class Builder;
  friend class ControlFlowEditor;
  friend class Instr;
  friend class Phi;
  Block(Function& function, uint32_t index) : CfNode(kKind, function), index_(index) {}

  const Phi* first_phi() const { return empty() ? nullptr : instrs_.first()->as<Phi>(); }
  void insert(Instr* position, Instr* instr) {
    instr->block_ = this;
    instrs_.insert(position, instr);
  }

  /// False if no phi names it, which spares an edit the search for them.
  bool may_feed_phis_ = false;
  /// Its index among the sources of the phi that last named it. The phis of one block nearly always
  /// have their sources in the same order, so this spares Phi::src_from() a search.
  uint16_t likely_phi_source_ = 0;
  uint32_t index_;
  List<Instr> instrs_;
};

class CfList {
 public:
  explicit CfList(CfNode* owner) : owner_(owner) {}
  CfList(const CfList&) = delete;
  CfList& operator=(const CfList&) = delete;

  /// Null for a function's body.
  CfNode* owner() { return owner_; }
  const CfNode* owner() const { return owner_; }
  /// True only of an absent continue region or function body.
  bool empty() const { return nodes_.empty(); }
  Block* first_block() { return static_cast<Block*>(nodes_.first()); }
  const Block* first_block() const { return static_cast<const Block*>(nodes_.first()); }
  Block* last_block() { return static_cast<Block*>(nodes_.last()); }
  const Block* last_block() const { return static_cast<const Block*>(nodes_.last()); }
  bool is_one_block() const { return nodes_.first() == nodes_.last(); }

  auto begin() { return nodes_.view().begin(); }
  auto begin() const { return nodes_.view().begin(); }
  auto end() { return nodes_.view().end(); }
  auto end() const { return nodes_.view().end(); }

 private:
  friend class ControlFlowEditor;
  List<CfNode> nodes_;
  CfNode* owner_;
};

class If : public CfNode {
 public:
  static constexpr CfKind kKind = CfKind::if_;

  Src& condition() { return condition_; }
  const Src& condition() const { return condition_; }
  CfList& then_list() { return then_; }
  const CfList& then_list() const { return then_; }
  CfList& else_list() { return else_; }
  const CfList& else_list() const { return else_; }
  Control control() const { return control_; }
  void set_control(Control control) { control_ = control; }

 private:
  friend class CfNode;
  friend class ControlFlowEditor;
  If(Function& function, Def* condition) : CfNode(kKind, function), condition_(nullptr, condition) {
    condition_.if_ = this;
  }

  Control control_ = Control::none;
  /// What enclosing_loop_list() gives for it, and so for what is directly inside it.
  const CfList* loop_list_ = nullptr;
  Src condition_;
  CfList then_{this};
  CfList else_{this};
};

/// Runs its body until a break. The body's end and each continue lead to the continue region, if
/// there is one, and from there to the body's start. That region may break, but not continue.
class NIRVANA_API Loop : public CfNode {
 public:
  static constexpr CfKind kKind = CfKind::loop;

  CfList& body() { return body_; }
  const CfList& body() const { return body_; }
  Block* header() { return body_.first_block(); }
  const Block* header() const { return body_.first_block(); }
  CfList& continue_list() { return continue_; }
  const CfList& continue_list() const { return continue_; }
  bool has_continue_list() const { return !continue_.empty(); }
  /// Where a continue leads.
  const Block* continue_target() const {
    return has_continue_list() ? continue_.first_block() : header();
  }
  Block* continue_target() { return unconst(std::as_const(*this).continue_target()); }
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
  static Cursor before(Instr& instr) { return {nullptr, &instr}; }
  static Cursor after(Instr& instr) { return {instr.block(), instr.next()}; }
  /// At the start, but after the phis.
  static Cursor start_of(Block& block) {
    Instr* first = block.instrs().first();
    while (first && first->is<Phi>()) first = first->next();
    return {&block, first};
  }
  /// At the very end, after any jump.
  static Cursor end_of(Block& block) { return {&block, nullptr}; }
  static Cursor before_jump(Block& block) { return {&block, block.jump()}; }
  static Cursor start_of(CfList& list) { return start_of(*list.first_block()); }
  static Cursor end_of(CfList& list) { return end_of(*list.last_block()); }
  /// Of an if or a loop. After it means after the phis that follow it.
  static Cursor before(CfNode& node) { return end_of(*node.block_before()); }
  static Cursor after(CfNode& node) { return start_of(*node.block_after()); }
  /// Where code that makes a value for that use can go.
  NIRVANA_API static Cursor before(Src& use);

  Block* block() const { return next_ ? next_->block() : block_; }
  /// The instruction after it; null at the block's end.
  Instr* next() const { return next_; }

 private:
  Cursor(Block* block, Instr* next) : block_(block), next_(next) {}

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

inline const If* Block::following_if() const { return next() ? next()->as<If>() : nullptr; }
inline const Loop* Block::following_loop() const { return next() ? next()->as<Loop>() : nullptr; }
inline const CfNode* CfNode::parent() const { return list_->owner(); }
inline const Block* CfNode::block_before() const { return static_cast<const Block*>(prev()); }
inline const Block* CfNode::block_after() const { return static_cast<const Block*>(next()); }

/// The blocks from one to another in the order of the text, at any depth. The loop's body may edit
/// instructions, but not control flow.
template <typename B>
class BlockRange {
 public:
  class Iterator {
   public:
    explicit Iterator(B* block) : block_(block) {}
    B& operator*() const { return *block_; }
    void operator++() { block_ = block_->next_block(); }
    bool operator==(const Iterator&) const = default;

   private:
    B* block_;
  };

  BlockRange(B* first, B* last) : first_(first), end_(last ? last->next_block() : nullptr) {}
  Iterator begin() const { return Iterator(first_); }
  Iterator end() const { return Iterator(end_); }

 private:
  B* first_;
  B* end_;
};

/// The blocks of a list, an if or a loop. They are const if it is.
template <typename Part>
auto blocks_in(Part& part) {
  if constexpr (std::is_same_v<const Part, const CfList>) {
    return BlockRange(part.first_block(), part.last_block());
  } else {
    return BlockRange(part.block_before()->next_block(), part.block_after()->prev_block());
  }
}

}  // namespace nirvana
