#include "nirvana/instr.h"

#include <algorithm>
#include <bit>

#include "nir/control_flow_editor.h"
#include "nirvana/shader.h"
#include "util/error.h"
#include "util/small_float.h"

namespace nirvana {

static_assert(sizeof(void*) != 8 || (sizeof(Alu) == 56 && sizeof(Src) == 40));

uint64_t float_to_bits(double value, unsigned bits) {
  if (bits == 16) return half_from_double(value);
  if (bits == 32) return std::bit_cast<uint32_t>(static_cast<float>(value));
  return std::bit_cast<uint64_t>(value);
}

double float_from_bits(uint64_t value, unsigned bits) {
  if (bits == 16) return float_from_half(static_cast<uint16_t>(value));
  if (bits == 32) return std::bit_cast<float>(static_cast<uint32_t>(value));
  return std::bit_cast<double>(value);
}

const Block* Src::use_block() const {
  if (!user_) return if_->block_before();
  return user_->is<Phi>() ? predecessor_ : user_->block();
}

void Instr::remove() {
  if (is<Jump>()) ControlFlowEditor::drop_phi_sources_from(*block_);
  for (Src& source : srcs()) source.set(nullptr);
  block_->instrs_.remove(this);
  block_ = nullptr;
}

void Instr::move_srcs(Arena& arena, size_t capacity) {
  const std::span<Src> old = srcs();
  srcs_ = arena.uninitialized<Src>(capacity);
  src_count_ = 0;
  for (Src& source : old) {
    append_src(source.def()).swizzle_ = source.swizzle_;
    source.set(nullptr);
  }
}

void Instr::remove_src_at(unsigned i) {
  Src& last = srcs_[--src_count_];
  srcs_[i].set(last.def());
  srcs_[i].swizzle_ = last.swizzle_;
  last.set(nullptr);
}

const Deref* Deref::root() const {
  const Deref* deref = this;
  while (deref->deref_kind() != DerefKind::var && deref->deref_kind() != DerefKind::cast) {
    deref = deref->parent();
  }
  return deref;
}

uint32_t Deref::stride() const {
  const Deref* deref = this;
  while (deref->deref_kind() == DerefKind::ptr_as_array) deref = deref->parent();
  if (deref->deref_kind() == DerefKind::array) return deref->parent()->type()->element_stride();
  if (deref->cast_.stride) return deref->cast_.stride;
  if (type_->is_array()) return type_->length() * type_->stride();
  return static_cast<uint32_t>(type_->size());
}

Indices Intrinsic::indices() const {
  Indices all;
  for (const Index index : info().indices) all.set(index, get(index));
  return all;
}

bool Intrinsic::can_eliminate() const {
  return info().can_eliminate && !(has_index(Index::access) && has(access(), Access::volatile_));
}

bool Intrinsic::can_reorder() const {
  if (!can_eliminate()) return false;
  if (info().reads_lane && is_ray_tracing(block()->function()->shader().stage())) return false;
  if (info().can_reorder || op() == IntrinsicOp::load_param) return true;
  if (op() == IntrinsicOp::load_deref) {
    constexpr Mode kReadOnly = Mode::system_value | Mode::uniform | Mode::shader_in | Mode::ubo |
                               Mode::push_const | Mode::constant;
    if (has_only(deref()->modes(), kReadOnly)) return true;
  }
  return has_index(Index::access) && has(access(), Access::can_reorder);
}

const Def* Tex::find(TexSrc role) const {
  for (const Src& source : srcs()) {
    if (source.role() == role) return source.def();
  }
  return nullptr;
}

void Tex::set(TexSrc role, Def* value) {
  for (unsigned i = 0; i < srcs().size(); ++i) {
    if (srcs()[i].role() == role) return value ? set_src(i, value) : remove_src_at(i);
  }
  if (!value) return;
  move_srcs(block()->function()->shader().arena(), srcs().size() + 1);
  append({role, value});
}

void Phi::add_src(Block* predecessor, Def* value) {
  if (src_count_ == capacity()) {
    if (src_count_ == kMaxSrcs) fail(ErrorKind::limit, "a phi has over {} sources", kMaxSrcs);
    op_ = static_cast<uint16_t>(std::min(2 * size_t{capacity()}, kMaxSrcs));
    move_srcs(predecessor->function()->shader().arena(), capacity());
  }
  set_predecessor(append_src(value), predecessor);
}

const Src* Phi::src_from(const Block* predecessor) const {
  const size_t likely = predecessor->likely_phi_source_;
  if (likely < srcs().size() && srcs()[likely].predecessor() == predecessor) return &srcs()[likely];
  for (const Src& source : srcs()) {
    if (source.predecessor() == predecessor) return &source;
  }
  return nullptr;
}

void Phi::remove_src(const Block* predecessor) {
  Src* source = src_from(predecessor);
  if (!source) return;
  Block* moved = srcs().back().predecessor();
  remove_src_at(source - srcs().data());
  if (moved != predecessor) set_predecessor(*source, moved);
}

void Phi::set_predecessor(Src& src, Block* predecessor) {
  src.predecessor_ = predecessor;
  predecessor->may_feed_phis_ = true;
  predecessor->likely_phi_source_ = static_cast<uint16_t>(&src - src.user()->srcs().data());
}

}  // namespace nirvana
