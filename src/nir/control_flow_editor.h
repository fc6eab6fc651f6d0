#pragma once

#include "nirvana/shader.h"

namespace nirvana {

/// The one place that changes the tree of control flow. While an edit is under way, two blocks may
/// be neighbours: their seam is named by the second.
class ControlFlowEditor {
 public:
  /// Gives an empty list its one block, and takes that away again.
  static void add_first_block(Function& function, CfList& list);
  static void remove_only_block(CfList& list);
  static If* insert_if(Cursor at, Def* condition);
  static Loop* insert_loop(Cursor at);
  /// Erases from the cursor to the end of its list. Returns the block that is then the last.
  static Block* cut_off(Cursor at);

  static void move(Instr& instr, Cursor to);
  static Cursor move(Cursor begin, Cursor end, Cursor to);
  static Cursor erase(Cursor begin, Cursor end);
  static Cursor erase(CfNode& node);
  /// The caller negates the condition.
  static void swap_branches(If& node);

  /// Takes the sources that name the block out of the phis at its successors.
  static void drop_phi_sources_from(Block& block);
  static void renumber(Function& function);

 private:
  static Block* new_block(Function& function);
  static void link(CfList& list, CfNode* position, CfNode* node);
  static void move_instrs(Block& from, Instr* first, Instr* last, Block& to, Instr* position);
  static void move_straight_code(Cursor begin, Cursor end, Cursor to);
  static void hand_over_edges(Block& from, Block& to);
  static Block* split(Cursor at);
  template <size_t N>
  static std::array<Block*, N> split_all(std::array<Cursor, N> places);
  static Cursor join(Block& seam);
  static void destroy(CfNode& first, CfNode& last);
  static void update_enclosing_loop(Block& first, Block& last);
  static void adopt(Block& first, Block& last, Function& function);
};

}  // namespace nirvana
