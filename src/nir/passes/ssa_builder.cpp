// Phis belong at the iterated dominance frontier of the definitions (Cytron and others, 1991).
// In the dominator tree's preorder, the blocks that a site dominates are one interval, so a
// value's sites cut that order into segments with one reaching site each.
#include "nir/passes/ssa_builder.h"

#include <algorithm>

#include "nirvana/builder.h"

namespace nirvana {

/// A block that defines the value, or where its definitions meet.
struct SsaBuilder::Value::Site {
  Block* block;
  Def* def = nullptr;
  Site* next = nullptr;
  Def* phi = nullptr;
  uint32_t preorder = 0;
  uint32_t preorder_end = 0;
  bool merges = false;
};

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
  /// The value that last had a site here, and that site.
  const Value* value = nullptr;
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
  Def* found = find_at_start(value, block);
  fill_phis();
  return found;
}

Def* SsaBuilder::at_end(Value& value, Block& block) {
  Def* found = find_at_end(value, block);
  fill_phis();
  return found;
}

void SsaBuilder::find_frontiers() {
  const Dominance& tree = dominance();
  blocks_ = scratch_.array<BlockState>(function_.block_count());
  for (const Block* merge : tree.blocks()) {
    const std::span<const Block* const> predecessors = tree.predecessors(*merge);
    if (predecessors.size() < 2) continue;
    const Block* dominator = tree.immediate_dominator(*merge);
    for (const Block* block : predecessors) {
      if (!tree.is_reachable(*block)) continue;
      for (; block != dominator; block = tree.immediate_dominator(*block)) {
        BlockState::Frontier*& frontier = blocks_[block->index()].frontier;
        if (frontier && frontier->block == merge) break;
        frontier = scratch_.make<BlockState::Frontier>(
            BlockState::Frontier{function_.edit(merge), frontier});
      }
    }
  }
}

/// Fills sites_ with the value's definitions, and with the blocks where it may need a phi.
void SsaBuilder::place_phis(Value& value) {
  if (blocks_.empty()) find_frontiers();
  const Dominance& tree = dominance();
  const auto add = [&](Site* site) {
    site->preorder = tree.preorder(*site->block);
    site->preorder_end = site->preorder + tree.subtree_size(*site->block);
    BlockState& state = blocks_[site->block->index()];
    state.value = &value;
    state.site = sites_.push_back(site);
  };

  sites_.clear();
  for (Site* site = value.sites_; site; site = site->next) {
    if (tree.is_reachable(*site->block)) add(site);
  }
  for (size_t i = 0; i < sites_.size(); ++i) {
    for (auto* merge = blocks_[sites_[i]->block->index()].frontier; merge; merge = merge->next) {
      const BlockState& state = blocks_[merge->block->index()];
      if (state.value != &value) add(scratch_.make<Site>(Site{merge->block}));
      state.site->merges = true;
    }
  }
}

void SsaBuilder::make_segments(Value& value) {
  place_phis(value);
  std::sort(sites_.begin(), sites_.end(),
            [](const Site* a, const Site* b) { return a->preorder < b->preorder; });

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

/// The nearest site that dominates the block, which may be the block itself.
SsaBuilder::Site* SsaBuilder::nearest_site(Value& value, const Block& block) {
  if (!dominance().is_reachable(block)) return nullptr;
  if (value.segments_.empty()) make_segments(value);
  const auto after = std::upper_bound(
      value.segments_.begin(), value.segments_.end(), dominance().preorder(block),
      [](uint32_t preorder, const Segment& segment) { return preorder < segment.preorder; });
  return std::prev(after)->site;
}

Def* SsaBuilder::find_at_start(Value& value, Block& block) {
  Site* site = nearest_site(value, block);
  if (!site || site->block != &block) return find_at_end(value, block);
  if (site->merges) return phi_of(value, *site);
  return find_at_end(value, *function_.edit(dominance().immediate_dominator(block)));
}

Def* SsaBuilder::find_at_end(Value& value, Block& block) {
  Site* site = nearest_site(value, block);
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

void SsaBuilder::fill_phis() {
  while (!open_phis_.empty()) {
    const auto [phi, value] = open_phis_.pop_back();
    for (const Block* from : dominance().predecessors(*phi->block())) {
      Block* predecessor = function_.edit(from);
      phi->add_src(predecessor, find_at_end(*value, *predecessor));
    }
  }
}

}  // namespace nirvana
