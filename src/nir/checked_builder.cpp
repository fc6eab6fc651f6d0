#include "nir/checked_builder.h"

#include <bit>

#include "nir/nesting_limit.h"
#include "util/error.h"

namespace nirvana {

Shape checked_shape(uint64_t components, uint64_t bits) {
  if (components > kMaxComponents || !is_valid_component_count(components) || bits > 64 ||
      !is_valid_bit_count(bits)) {
    fail(ErrorKind::invalid, "a value has 1, 8, 16, 32 or 64 bits, and 1 to 5, 8 or 16 components");
  }
  return {static_cast<unsigned>(components), static_cast<unsigned>(bits)};
}

const Type* checked_numeric(TypeTable& types, BaseType base, uint32_t rows, uint32_t columns,
                            uint32_t stride, bool row_major) {
  checked_shape(rows, bits_of(base));
  if (columns == 1 && !row_major) return types.strided_vector(base, rows, stride);
  if (!is_float(base) || rows < 2 || rows > 4 || columns < 2 || columns > 4) {
    fail(ErrorKind::invalid, "a matrix has 2 to 4 rows and columns of floats");
  }
  return types.matrix(base, rows, columns, stride, row_major);
}

const Type* checked_cmat(TypeTable& types, CmatInfo info) {
  if (info.element == BaseType::void_ || CmatInfo::unpack(info.pack()) != info) {
    fail(ErrorKind::invalid, "a cooperative matrix has numbers in under 2048 rows and columns");
  }
  return types.cmat(info);
}

Variable* checked_variable(Shader& shader, Mode mode, const Type* type, std::string_view name,
                           Function* function) {
  if (!std::has_single_bit(static_cast<uint32_t>(mode))) {
    fail(ErrorKind::invalid, "a variable has one mode");
  }
  if ((mode == Mode::function_temp) != (function != nullptr)) {
    fail(ErrorKind::invalid, "the variables in a function, and no others, are function_temp");
  }
  return shader.add_variable(mode, type, name, function);
}

Builder* CheckedBuilder::operator->() {
  if (builder_.block()->jump()) fail(ErrorKind::invalid, "nothing may follow a jump in its list");
  return &builder_;
}

void CheckedBuilder::open(CfNode* node) {
  if (open_.size() == kMaxStoredNesting) refuse_stored_nesting();
  open_.push_back({node});
  ++block_position_;
}

If* CheckedBuilder::begin_if(Def* condition) {
  If* node = (*this)->push_if(condition);
  open(node);
  return node;
}

Loop* CheckedBuilder::begin_loop() {
  Loop* node = (*this)->push_loop();
  open(node);
  return node;
}

void CheckedBuilder::begin_second_list(CfKind kind) {
  if (open_.empty() || open_.back().is_in_second_list || open_.back().node->kind() != kind) {
    fail(ErrorKind::invalid, "an if may have one else list, and a loop one continue region");
  }
  OpenNode& top = open_.back();
  top.is_in_second_list = true;
  ++block_position_;
  if (If* branch = top.node->as<If>()) return builder_.push_else(branch);
  builder_.push_continue(top.node->as<Loop>());
}

void CheckedBuilder::end_node() {
  const OpenNode top = open_.back();
  open_.pop_back();
  const bool skips_else = top.node->kind() == CfKind::if_ && !top.is_in_second_list;
  block_position_ += skips_else ? 2 : 1;
  builder_.pop(top.node);
}

Deref* CheckedBuilder::as_deref(Def* value) {
  Deref* deref = value->as<Deref>();
  if (!deref) fail(ErrorKind::invalid, "only a cast may have a parent that is not a deref");
  return deref;
}

Deref* CheckedBuilder::deref_indexed(DerefKind kind, Deref* parent, Def* index) {
  if (index->shape() != Shape(1, parent->def()->bits())) {
    fail(ErrorKind::invalid, "an index is a scalar as wide as its deref");
  }
  if (kind == DerefKind::ptr_as_array) return (*this)->deref_ptr_as_array(parent, index);
  if (!parent->type()->element()) fail(ErrorKind::invalid, "the parent's type has no elements");
  return (*this)->deref_array(parent, index);
}

Deref* CheckedBuilder::deref_struct(Deref* parent, uint32_t member) {
  if (member >= parent->type()->members().size()) {
    fail(ErrorKind::invalid, "the parent's type has no member {}", member);
  }
  return (*this)->deref_struct(parent, member);
}

Intrinsic* CheckedBuilder::intrinsic(IntrinsicOp op, Shape shape, std::span<Def* const> sources) {
  const IntrinsicInfo& info = function().shader().info_of(op);
  if (sources.size() != info.sources.size()) {
    fail(ErrorKind::invalid, "{} takes {} sources, not {}", info.name, info.sources.size(),
         sources.size());
  }
  return (*this)->intrinsic(op, shape, sources);
}

Tex* CheckedBuilder::tex(const TexInfo& info, Shape shape, std::span<const TexOperand> operands) {
  if (operands.size() > enum_info(TexSrc{}).entries().size()) {
    fail(ErrorKind::invalid, "a texture instruction has at most one source in each role");
  }
  return (*this)->tex(info, shape, operands);
}

Phi* CheckedBuilder::phi(Shape shape) {
  Block& block = *builder_.block();
  if (!block.empty() && !block.instrs().last()->is<Phi>()) {
    fail(ErrorKind::invalid, "phis come first in their block");
  }
  return builder_.phi(block, shape);
}

void CheckedBuilder::add_phi_source(Phi& phi, uint64_t block_position, Def* value) {
  if (blocks_.empty()) {
    for (Block& block : function().blocks()) blocks_.push_back(&block);
  }
  if (block_position >= blocks_.size()) fail(ErrorKind::invalid, "a phi names no block");
  phi.add_src(blocks_[block_position], value);
}

}  // namespace nirvana
