// Building IR from untrusted data, for the text parser and the binary loader. Each function here
// refuses what the one that it calls would take for granted. The validator checks the rest.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "nirvana/builder.h"

namespace nirvana {

Shape checked_shape(uint64_t components, uint64_t bits);
/// A scalar or a vector if there is one column, and otherwise a matrix.
const Type* checked_numeric(TypeTable& types, BaseType base, uint32_t rows, uint32_t columns,
                            uint32_t stride, bool row_major);
const Type* checked_cmat(TypeTable& types, CmatInfo info);
Variable* checked_variable(Shader& shader, Mode mode, const Type* type, std::string_view name,
                           Function* function);

/// Builds a function's body from its start to its end.
class CheckedBuilder {
 public:
  explicit CheckedBuilder(Function& function) : builder_(function) {}

  Function& function() const { return builder_.function(); }
  /// For the instructions that need no check of their own. No jump may have ended the block.
  Builder* operator->();

  If* begin_if(Def* condition);
  Loop* begin_loop();
  /// The else list of an if, or the continue region of a loop.
  void begin_second_list(CfKind kind);
  void end_node();
  bool is_at_top() const { return open_.empty(); }
  /// The current block's place in the order of the text.
  uint32_t block_position() const { return block_position_; }

  static Deref* as_deref(Def* value);
  Deref* deref_indexed(DerefKind kind, Deref* parent, Def* index);
  Deref* deref_struct(Deref* parent, uint32_t member);
  Intrinsic* intrinsic(IntrinsicOp op, Shape shape, std::span<Def* const> sources);
  Tex* tex(const TexInfo& info, Shape shape, std::span<const TexOperand> operands);
  Phi* phi(Shape shape);
  /// Once the body is complete.
  void add_phi_source(Phi& phi, uint64_t block_position, Def* value);

 private:
  struct OpenNode {
    CfNode* node;
    bool is_in_second_list = false;
  };

  void open(CfNode* node);

  Builder builder_;
  std::vector<OpenNode> open_;
  uint32_t block_position_ = 0;
  std::vector<Block*> blocks_;
};

}  // namespace nirvana
