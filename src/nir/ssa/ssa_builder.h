#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "nirvana/arena.h"
#include "nirvana/dominance.h"

namespace nirvana {

/// Finds which of a value's definitions reaches a block, and makes the phis for that.
///
/// Give all definitions, then ask, and then complete the phis. Only the phis that an answer depends
/// on are made, and a question takes logarithmic time however far away the definition is. Control
/// flow must not change while the builder lives.
class SsaBuilder {
 public:
  /// Something that holds different SSA values at different places.
  class Value {
   public:
    explicit Value(Shape shape) : shape_(shape) {}

   private:
    friend class SsaBuilder;
    struct Site;
    struct Segment;

    Shape shape_;
    Site* sites_ = nullptr;
    Def* undefined_ = nullptr;
    /// The sites are known below this block. Null before the first question.
    const Block* root_ = nullptr;
    const Block* last_question_ = nullptr;
    std::span<Segment> segments_;
  };

  SsaBuilder(Function& function, Arena& scratch);

  /// What the value holds when the block ends. A value's definitions come block by block, and the
  /// last for each block counts.
  void define(Value& value, Block& block, Def* def);
  /// The last definition given, if it was for this block.
  static Def* defined_in(const Value& value, const Block& block);

  /// Promises that no question will be about a block that comes later in the text, which saves
  /// work. The last promise before the first question counts.
  static void limit_questions_to(Value& value, const Block& last) { value.last_question_ = &last; }

  /// What the value holds there. It is undefined where no definition reaches.
  Def* at_start(Value& value, Block& block);
  Def* at_end(Value& value, Block& block);
  /// Gives their sources to the phis among the answers. It must follow the last question.
  void complete_phis();

  const Dominance& dominance();

 private:
  using Site = Value::Site;
  using Segment = Value::Segment;
  struct BlockState;
  struct OpenPhi {
    Phi* phi;
    Value* value;
  };

  void find_frontiers();
  void add_to_frontiers(const Block& merge, bool is_header);
  void find_sites(Value& value);
  void make_segments(Value& value, const Block& root);
  const Block& root_of_definitions(const Value& value);
  Site* nearest_site(Value& value, const Block& block, bool at_start);
  Def* find_at_start(Value& value, Block& block);
  Def* find_at_end(Value& value, const Block& block);
  Def* value_after(Value& value, Site* site);
  Def* phi_of(Value& value, Site& site);
  Def* undefined(Value& value);

  Function& function_;
  Arena& scratch_;
  std::optional<Dominance> dominance_;
  std::span<BlockState> blocks_;
  ArenaVector<Site*> sites_;
  uint32_t search_count_ = 0;
  /// While segments are made: the sites that dominate the current one.
  ArenaVector<Site*> enclosing_;
  /// The phis that have no sources yet.
  ArenaVector<OpenPhi> open_phis_;
};

}  // namespace nirvana
