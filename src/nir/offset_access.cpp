#include "nir/offset_access.h"

#include <algorithm>

#include "util/error.h"

namespace nirvana {
namespace {

constexpr MemoryIntrinsics kMemories[] = {
    {Mode::ssbo, IntrinsicOp::load_ssbo, IntrinsicOp::store_ssbo, IntrinsicOp::ssbo_atomic,
     IntrinsicOp::ssbo_atomic_swap},
    {Mode::ubo, IntrinsicOp::load_ubo},
    {Mode::push_const, IntrinsicOp::load_push_constant},
    {Mode::shared, IntrinsicOp::load_shared, IntrinsicOp::store_shared, IntrinsicOp::shared_atomic,
     IntrinsicOp::shared_atomic_swap},
    {Mode::function_temp | Mode::shader_temp, IntrinsicOp::load_scratch,
     IntrinsicOp::store_scratch},
    {Mode::global, IntrinsicOp::load_global, IntrinsicOp::store_global, IntrinsicOp::global_atomic,
     IntrinsicOp::global_atomic_swap},
    {Mode::constant, IntrinsicOp::load_global_constant},
    {Mode::task_payload, IntrinsicOp::load_task_payload, IntrinsicOp::store_task_payload,
     IntrinsicOp::task_payload_atomic, IntrinsicOp::task_payload_atomic_swap},
    {Mode::shader_call_data, IntrinsicOp::load_ray_payload, IntrinsicOp::store_ray_payload},
    {Mode::ray_hit_attrib, IntrinsicOp::load_hit_attrib, IntrinsicOp::store_hit_attrib},
    {Mode::resource_heap, IntrinsicOp::load_resource_heap_data},
    {Mode::sampler_heap, IntrinsicOp::load_sampler_heap_data},
    {Mode::uniform, IntrinsicOp::load_kernel_input},
};

}  // namespace

const MemoryIntrinsics& intrinsics_for(Mode mode) {
  for (const MemoryIntrinsics& memory : kMemories) {
    if (has_only(mode, memory.modes)) return memory;
  }
  fail(ErrorKind::unsupported, "a pointer that may lead into several kinds of memory");
}

std::optional<OffsetAccess> OffsetAccess::of(Intrinsic& intrinsic) {
  const IntrinsicOp op = intrinsic.op();
  if (op == IntrinsicOp::nop) return std::nullopt;
  for (const MemoryIntrinsics& memory : kMemories) {
    if (op == memory.load || op == memory.store || op == memory.atomic ||
        op == memory.atomic_swap) {
      return OffsetAccess(intrinsic, memory.modes & ~Mode::shader_temp);
    }
  }
  return std::nullopt;
}

OffsetAccess::OffsetAccess(Intrinsic& intrinsic, Mode mode)
    : intrinsic_(&intrinsic),
      mode_(mode),
      position_source_(std::max(intrinsic.info().find_source(SourceRole::offset),
                                intrinsic.info().find_source(SourceRole::address))) {}

Indices OffsetAccess::indices_at(uint32_t bytes) const {
  Indices indices = intrinsic_->indices();
  if (indices.align_mul == 0) indices.align_mul = std::max(value()->bits() / 8, 1U);
  indices.align_offset = (indices.align_offset + bytes) % indices.align_mul;
  indices.write_mask = 0;
  return indices;
}

uint32_t OffsetAccess::alignment_at(uint32_t bytes) const {
  const Indices indices = indices_at(bytes);
  const uint32_t known = indices.align_mul | indices.align_offset;
  return known & -known;
}

Def* OffsetAccess::emit(Builder& b, IntrinsicOp op, Shape shape, Def* at, Def* stored,
                        const Indices& indices) const {
  Def* sources[3] = {};
  size_t count = 0;
  for (const IntrinsicInfo::Source& source : info_of(op).sources) {
    Def* buffer =
        source.role == SourceRole::buffer ? intrinsic_->src(position_source_ - 1) : nullptr;
    sources[count++] = buffer ? buffer : source.role == SourceRole::value ? stored : at;
  }
  return b.intrinsic(op, shape, {sources, count}, indices)->def();
}

Def* OffsetAccess::load_at(Builder& b, uint32_t bytes, Shape shape) const {
  return emit(b, intrinsic_->op(), shape, b.iadd_imm(position(), bytes), nullptr,
              indices_at(bytes));
}

void OffsetAccess::store_at(Builder& b, uint32_t bytes, Def* stored) const {
  emit(b, intrinsic_->op(), {}, b.iadd_imm(position(), bytes), stored, indices_at(bytes));
}

}  // namespace nirvana
