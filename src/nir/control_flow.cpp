// How the edges and the order of blocks follow from the tree.
#include "nirvana/control_flow.h"

namespace nirvana {
namespace {

const Block* first_block_of(const CfNode& node) {
  if (const If* branch = node.as<If>()) return branch->then_list().first_block();
  if (const Loop* loop = node.as<Loop>()) return loop->header();
  return node.as<Block>();
}

/// An if's else list, or a loop's continue region.
const CfList& second_list_of(const CfNode& owner) {
  const If* branch = owner.as<If>();
  return branch ? branch->else_list() : owner.as<Loop>()->continue_list();
}

const CfList& first_list_of(const CfNode& owner) {
  const If* branch = owner.as<If>();
  return branch ? branch->then_list() : owner.as<Loop>()->body();
}

}  // namespace

const CfList* CfNode::enclosing_loop_list() const {
  const CfNode* owner = parent();
  if (!owner) return nullptr;
  const If* branch = owner->as<If>();
  return branch ? branch->loop_list_ : list();
}

const Loop* CfNode::enclosing_loop() const {
  const CfList* loop_list = enclosing_loop_list();
  return loop_list ? loop_list->owner()->as<Loop>() : nullptr;
}

bool CfNode::is_inside(const CfNode& other) const {
  const CfNode* node = this;
  while (node && node != &other) node = node->parent();
  return node != nullptr;
}

std::array<const Block*, 2> Block::successors() const {
  if (const Jump* ending = jump()) {
    const JumpKind kind = ending->jump_kind();
    const bool stays = kind == JumpKind::break_ || kind == JumpKind::continue_;
    const Loop* loop = stays ? enclosing_loop() : nullptr;
    if (!loop) return {};
    return {kind == JumpKind::break_ ? loop->block_after() : loop->continue_target()};
  }
  if (const CfNode* following = next()) {
    const If* branch = following->as<If>();
    return {first_block_of(*following), branch ? branch->else_list().first_block() : nullptr};
  }
  const CfNode* owner = parent();
  if (!owner) return {};
  const Loop* loop = owner->as<Loop>();
  if (!loop) return {owner->block_after()};
  return {list() == &loop->body() ? loop->continue_target() : loop->header()};
}

const Block* Block::next_block() const {
  if (next()) return first_block_of(*next());
  const CfNode* owner = parent();
  if (!owner) return nullptr;
  const CfList& second = second_list_of(*owner);
  return list() == &second || second.empty() ? owner->block_after() : second.first_block();
}

const Block* Block::prev_block() const {
  if (const CfNode* before = prev()) {
    const CfList& second = second_list_of(*before);
    return (second.empty() ? first_list_of(*before) : second).last_block();
  }
  const CfNode* owner = parent();
  if (!owner) return nullptr;
  const CfList& first = first_list_of(*owner);
  return list() == &first ? owner->block_before() : first.last_block();
}

Cursor Cursor::before(Src& use) {
  Instr* user = use.user();
  return user && !user->is<Phi>() ? before(*user) : before_jump(*use.use_block());
}

}  // namespace nirvana
