// Phis belong at the iterated dominance frontier of the definitions (Cytron and others, 1991).
// Three things keep that from growing with the square of the nesting:
//
// - A block's frontier leaves out what the frontier of a loop header in it already gives.
// - The iteration stays below the nearest common dominator of the definitions, unless a question
//   needs more.
// - It also ends where no question can be affected any more.
//
// The blocks that define a value or merge it are its sites. In the dominator tree's preorder, the
// blocks that a site dominates are one interval. So the sites cut that order into segments with one
// reaching site each, and a question is a binary search.
#include "nir/ssa/ssa_builder.h"

#include <algorithm>

#include "nirvana/builder.h"

namespace nirvana {

/// A block that defines the value, or where its definitions meet.
struct SsaBuilder::Value::Site {
  Block* block;
  /// What the value holds at the block's end, if the block defines it.
  Def* def = nullptr;
  Site* next = nullptr;
  /// Made when an answer first needs it.
  Def* phi = nullptr;
  uint32_t preorder = 0;
  uint32_t preorder_end = 0;
  bool merges = false;
};

/// From this place in the preorder up to the next segment, this site is the nearest dominating one.
struct SsaBuilder::Value::Segment {
  uint32_t preorder;
  Site* site;
};

struct SsaBuilder::BlockState {
  struct Frontier {
    Block* block;
    Frontier* next;
  };

  Frontier* frontier = nullptr;
  /// The innermost loop header in its frontier, other than itself.
  const Block* header_in_frontier = nullptr;
  /// The position of the last block from which control can come back here.
  uint32_t horizon = 0;
  /// Tells whether `site` belongs to the value whose sites are being found.
  uint32_t search = 0;
  Site* site = nullptr;
};

SsaBuilder::SsaBuilder(Function& function, Arena& scratch)
    : function_(function),
      scratch_(scratch),
      sites_(scratch),
      enclosing_(scratch),
      open_phis_(scratch) {}

const Dominance& SsaBuilder::dominance() {
  return dominance_ ? *dominance_ : dominance_.emplace(function_);
}

void SsaBuilder::define(Value& value, Block& block, Def* def) {
  if (value.sites_ && value.sites_->block == &block) {
    value.sites_->def = def;
  } else {
    value.sites_ = scratch_.make<Site>(Site{&block, def, value.sites_});
  }
}

Def* SsaBuilder::defined_in(const Value& value, const Block& block) {
  return value.sites_ && value.sites_->block == &block ? value.sites_->def : nullptr;
}

Def* SsaBuilder::at_start(Value& value, Block& block) {
  if (!value.sites_ || &block == function_.start_block()) return undefined(value);
  // Most variables are written in one block, which comes before all that read them.
  const Site& first = *value.sites_;
  if (!first.next && first.block != &block && dominance().is_reachable(block) &&
      dominance().dominates(*first.block, block)) {
    return first.def;
  }
  return find_at_start(value, block);
}

Def* SsaBuilder::at_end(Value& value, Block& block) {
  return value.sites_ ? find_at_end(value, block) : undefined(value);
}

/// A loop's header is handled when the loop ends, so inner loops come before all that is around
/// them.
void SsaBuilder::find_frontiers() {
  const Dominance& tree = dominance();
  blocks_ = scratch_.array<BlockState>(function_.block_count());
  uint32_t horizon = 0;
  for (const Block* block : tree.blocks()) {
    horizon = std::max(horizon, tree.position(*block));
    blocks_[block->index()].horizon = horizon;
    if (const Loop* next = block->following_loop())
      horizon = std::max(horizon, tree.position(*next->block_after()) - 1);

    if (const Loop* ended = block->prev() ? block->prev()->as<Loop>() : nullptr)
      add_to_frontiers(*ended->header(), true);
    const Loop* around = block->parent() ? block->parent()->as<Loop>() : nullptr;
    if (!around || around->header() != block) add_to_frontiers(*block, false);
  }
}

/// A block is in the frontier of those that dominate one of its predecessors, but not itself.
void SsaBuilder::add_to_frontiers(const Block& merge, bool is_header) {
  const Dominance& tree = dominance();
  const std::span<const Block* const> predecessors = tree.predecessors(merge);
  if (predecessors.size() < 2) return;
  const Block* top = tree.immediate_dominator(merge);
  for (const Block* block : predecessors) {
    if (!tree.is_reachable(*block)) continue;
    while (block != top) {
      BlockState& state = blocks_[block->index()];
      const Block* header = state.header_in_frontier;
      if (header && header != top && header != &merge && tree.dominates(*top, *header)) {
        block = header;
        continue;
      }
      if (state.frontier && state.frontier->block == &merge) break;
      state.frontier = scratch_.make<BlockState::Frontier>(
          BlockState::Frontier{function_.edit(&merge), state.frontier});
      if (is_header && !header && block != &merge) state.header_in_frontier = &merge;
      block = tree.immediate_dominator(*block);
    }
  }
}

/// Fills sites_ with the value's definitions, and with the blocks below its root that may need a
/// phi.
void SsaBuilder::find_sites(Value& value) {
  const Dominance& tree = dominance();
  const auto add = [&](Site* site) {
    site->preorder = tree.preorder(*site->block);
    site->preorder_end = site->preorder + tree.subtree_size(*site->block);
    BlockState& state = blocks_[site->block->index()];
    state.search = search_count_;
    state.site = sites_.push_back(site);
  };

  ++search_count_;
  sites_.clear();
  for (Site* site = value.sites_; site; site = site->next) {
    if (tree.is_reachable(*site->block)) add(site);
  }
  const uint32_t horizon =
      value.last_question_ ? blocks_[value.last_question_->index()].horizon : UINT32_MAX;
  for (size_t i = 0; i < sites_.size(); ++i) {
    for (auto* merge = blocks_[sites_[i]->block->index()].frontier; merge; merge = merge->next) {
      Block& block = *merge->block;
      const bool is_below_root = &block != value.root_ && tree.dominates(*value.root_, block);
      if (!is_below_root || tree.position(block) > horizon) continue;
      const BlockState& state = blocks_[block.index()];
      if (state.search != search_count_)
        add(value.sites_ = scratch_.make<Site>(Site{&block, nullptr, value.sites_}));
      state.site->merges = true;
    }
  }
}

/// Makes the value ready for questions whose answers lie below that root.
void SsaBuilder::make_segments(Value& value, const Block& root) {
  if (blocks_.empty()) find_frontiers();
  value.root_ = &root;
  find_sites(value);
  std::ranges::sort(sites_, {}, &Site::preorder);

  auto* segments = scratch_.uninitialized<Segment>(2 * sites_.size() + 1);
  size_t count = 0;
  segments[count++] = {0, nullptr};
  const auto close_sites_before = [&](uint32_t preorder) {
    while (!enclosing_.empty() && enclosing_.back()->preorder_end <= preorder) {
      const uint32_t end = enclosing_.pop_back()->preorder_end;
      segments[count++] = {end, enclosing_.empty() ? nullptr : enclosing_.back()};
    }
  };
  for (Site* site : sites_) {
    close_sites_before(site->preorder);
    segments[count++] = {site->preorder, site};
    enclosing_.push_back(site);
  }
  close_sites_before(UINT32_MAX);
  value.segments_ = {segments, count};
}

/// The nearest block that dominates all reachable definitions.
const Block& SsaBuilder::root_of_definitions(const Value& value) {
  const Dominance& tree = dominance();
  const Block* root = nullptr;
  for (const Site* site = value.sites_; site; site = site->next) {
    if (tree.is_reachable(*site->block))
      root = root ? tree.common_dominator(*root, *site->block) : site->block;
  }
  return root ? *root : *function_.start_block();
}

/// The nearest site that dominates the block, which may be the block itself. `at_start` says that
/// the question is about the block's start.
SsaBuilder::Site* SsaBuilder::nearest_site(Value& value, const Block& block, bool at_start) {
  if (!dominance().is_reachable(block)) return nullptr;
  if (!value.root_) make_segments(value, root_of_definitions(value));
  const auto search = [&] {
    const uint32_t preorder = dominance().preorder(block);
    return std::prev(std::ranges::upper_bound(value.segments_, preorder, {}, &Segment::preorder))
        ->site;
  };
  Site* site = search();
  const bool is_answer = site && !(at_start && &block == value.root_);
  if (is_answer || value.root_ == function_.start_block()) return site;
  make_segments(value, *function_.start_block());
  return search();
}

Def* SsaBuilder::find_at_start(Value& value, Block& block) {
  Site* site = nearest_site(value, block, true);
  if (!site || site->block != &block) return value_after(value, site);
  if (site->merges) return phi_of(value, *site);
  return find_at_end(value, *dominance().immediate_dominator(block));
}

Def* SsaBuilder::find_at_end(Value& value, const Block& block) {
  return value_after(value, nearest_site(value, block, false));
}

Def* SsaBuilder::value_after(Value& value, Site* site) {
  if (!site) return undefined(value);
  return site->def ? site->def : phi_of(value, *site);
}

Def* SsaBuilder::phi_of(Value& value, Site& site) {
  if (!site.phi) {
    Phi* phi = Builder(function_).phi(*site.block, value.shape_);
    open_phis_.push_back({phi, &value});
    site.phi = phi->def();
  }
  return site.phi;
}

Def* SsaBuilder::undefined(Value& value) {
  if (!value.undefined_) {
    value.undefined_ = Builder(Cursor::start_of(function_.body())).undef(value.shape_);
  }
  return value.undefined_;
}

// A phi's sources may need further phis, which join the end of the list. Going through it in order
// takes all values through one block before the next, so a block's phis lie together in memory. In
// a large function, each later walk would otherwise miss the cache at each phi.
void SsaBuilder::complete_phis() {
  // NOLINTNEXTLINE(modernize-loop-convert)
  for (size_t i = 0; i < open_phis_.size(); ++i) {
    const auto [phi, value] = open_phis_[i];
    for (const Block* from : dominance().predecessors(*phi->block()))
      phi->add_src(function_.edit(from), find_at_end(*value, *from));
  }
  open_phis_.clear();
}

}  // namespace nirvana
