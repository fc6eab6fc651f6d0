// The rules for the tree of control flow, and for values and their uses.

#include "nir/validate/validator.h"

namespace nirvana {
namespace {

constexpr const char* kPhiSourcesRule = "a phi has one source for each predecessor of its block";

}  // namespace

void Validator::check_tree(const Function& function) {
  instrs_ = scratch_.array<const Instr*>(function.instr_count());
  has_block_ = scratch_.array<bool>(function.block_count());
  ArenaVector<const CfList*> pending(scratch_);
  pending.push_back(&function.body());
  while (!pending.empty()) check_list(*pending.pop_back(), pending);
}

void Validator::check_list(const CfList& list, ArenaVector<const CfList*>& pending) {
  const CfNode* previous = nullptr;
  for (const CfNode& node : list) {
    require(node.list() == &list && node.prev() == previous && node.function() == at_.function,
            "a node knows its list, its neighbour and its function");
    const bool follows_block = previous && previous->kind() == CfKind::block;
    require((node.kind() == CfKind::block) != follows_block,
            "blocks take turns with other nodes in a list");
    if (const If* branch = node.as<If>()) {
      require(
          branch->then_list().first_block()->enclosing_loop_list() == node.enclosing_loop_list(),
          "an if knows the loop that it is in");
      pending.push_back(&branch->then_list());
      pending.push_back(&branch->else_list());
    } else if (const Loop* loop = node.as<Loop>()) {
      pending.push_back(&loop->body());
      if (loop->has_continue_list()) pending.push_back(&loop->continue_list());
    } else {
      check_block(*node.as<Block>());
    }
    previous = &node;
  }
  require(previous && previous->kind() == CfKind::block && previous == list.last_block(),
          "a list ends with a block");
}

void Validator::check_block(const Block& block) {
  require(block.index() < has_block_.size() && !has_block_[block.index()],
          "each block has an index of its own");
  has_block_[block.index()] = true;
  const Instr* previous = nullptr;
  for (const Instr& instr : block.instrs()) {
    require(instr.block() == &block && instr.prev() == previous,
            "an instruction knows its block and its neighbour");
    require(instr.index() < instrs_.size() && !instrs_[instr.index()],
            "each instruction has an index of its own");
    instrs_[instr.index()] = &instr;
    check_references(instr);
    previous = &instr;
  }
}

/// What the printer follows without a doubt.
void Validator::check_references(const Instr& instr) const {
  require(static_cast<uint32_t>(instr.source_location()) <= shader_.source_locations().size(),
          "a source location is one of the shader's");
  if (const Deref* deref = instr.as<Deref>()) {
    require(deref->type() != nullptr, "a deref has a type");
    if (deref->deref_kind() == DerefKind::var) check_is_visible(deref->variable());
  } else if (const Call* call = instr.as<Call>()) {
    const Function* callee = call->callee();
    require(callee && callee->index() < functions_.size() && functions_[callee->index()] == callee,
            "a function that is called is declared");
  } else if (const Alu* alu = instr.as<Alu>()) {
    require(alu->srcs().size() == alu->info().input_count,
            "an ALU instruction has as many sources as its operation takes");
  }
}

/// A builder can only use what it has made, and in one block that dominates the use.
void Validator::check_single_block(const Function& function) {
  for (const Instr& instr : function.start_block()->instrs()) {
    at_ = {.function = &function, .instr = &instr};
    require(!instr.is<Phi>() || instr.srcs().empty(), kPhiSourcesRule);
    check_references(instr);
    check_instr(instr);
  }
}

void Validator::check_body(const Function& function) {
  const Dominance dominance(function);
  dominance_ = &dominance;
  instrs_ = scratch_.array<const Instr*>(function.instr_count());
  use_counts_ = scratch_.array<uint32_t>(function.instr_count());
  awaiting_ = scratch_.array<const Phi*>(function.block_count());
  const auto check_phis_of = [&](const Block& block) {
    for (const Phi& phi : block.phis()) {
      at_ = {.function = &function, .instr = &phi};
      check_phi(phi);
    }
  };

  for (const Block* block : dominance.blocks()) {
    for (const Instr& instr : block->instrs()) {
      at_ = {.function = &function, .instr = &instr};
      if (!instr.is<Phi>()) {
        for (const Src& use : instr.srcs()) check_use(use, *block);
      }
      if (is_well_linked_) check_references(instr);
      check_instr(instr);
      instrs_[instr.index()] = &instr;
    }
    if (const If* branch = block->next() ? block->next()->as<If>() : nullptr) {
      at_ = {.function = &function, .branch = branch};
      check_use(branch->condition(), *block);
      const Shape shape = branch->condition().def()->shape();
      require(shape == Shape(1, 1) || shape == Shape(1, 32), "a condition is one boolean");
    }
    // Phis are checked as soon as all their sources have been met, while they are still in the
    // cache.
    const Loop* loop = block->enclosing_loop();
    if (!loop || loop->header() != block) check_phis_of(*block);
    if (const Loop* ended = block->prev() ? block->prev()->as<Loop>() : nullptr)
      check_phis_of(*ended->header());
  }
  for (const Instr* instr : is_well_linked_ ? instrs_.first(0) : instrs_) {
    at_ = {.function = &function, .instr = instr};
    if (instr && instr->def()) check_use_list(*instr->def());
  }
  dominance_ = nullptr;
}

bool Validator::is_listed(const Instr* instr) const {
  return instr->index() < instrs_.size() && instrs_[instr->index()] == instr;
}

void Validator::check_use(const Src& use, const Block& block) {
  require(use.user() == at_.instr && (at_.instr || use.user_if() == at_.branch),
          "a source knows its user");
  const Def* value = use.def();
  require(value && value->components(), "each source has a value");
  require(value->block() != nullptr, "a value that is used has not been removed");
  require(is_listed(value->instr()) &&
              dominance_->position(*value->block()) <= dominance_->position(block),
          "a value is made before its use, in the same function");
  require(dominance_->dominates(*value->block(), block), "a value dominates its use");
  ++use_counts_[value->index()];
}

void Validator::check_phi(const Phi& phi) {
  const std::span<const Block* const> predecessors = dominance_->predecessors(*phi.block());
  require(phi.srcs().size() == predecessors.size(), kPhiSourcesRule);
  for (const Block* predecessor : predecessors) awaiting_[predecessor->index()] = &phi;
  for (const Src& use : phi.srcs()) {
    const Block* from = use.predecessor();
    require(from && from->index() < awaiting_.size() && awaiting_[from->index()] == &phi &&
                dominance_->blocks()[dominance_->position(*from)] == from,
            kPhiSourcesRule);
    awaiting_[from->index()] = nullptr;
    check_use(use, *from);
    require(use.def()->shape() == phi.def()->shape(), "a phi's sources have its shape");
  }
}

void Validator::check_use_list(const Def& value) const {
  constexpr const char* kRule = "a value's list of uses holds those in its function, and no others";
  uint32_t count = 0;
  for (const Src& use : value.uses()) {
    require(use.def() == &value && ++count <= use_counts_[value.index()], kRule);
  }
  require(count == use_counts_[value.index()], kRule);
}

}  // namespace nirvana
