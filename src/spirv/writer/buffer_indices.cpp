#include "spirv/writer/buffer_indices.h"

#include "spirv/writer/refusal.h"

namespace nirvana::spirv::writer {
namespace {

Mode buffer_mode_of(const Intrinsic& descriptor) {
  const DescriptorType type = descriptor.desc_type();
  if (type == DescriptorType::acceleration_structure) return Mode::none;
  return type == DescriptorType::ubo ? Mode::ubo : Mode::ssbo;
}

Memory memory_of(const Intrinsic& index) {
  return {buffer_mode_of(index), index.desc_set(), index.binding()};
}

/// Follows the first component of an index or a descriptor back to its binding.
std::optional<Buffer> trace(Builder& b, Operand index) {
  constexpr unsigned kMostSteps = 16;
  Def* delta = nullptr;
  for (unsigned step = 0; step < kMostSteps; ++step) {
    const unsigned component = index.swizzle()[0];
    if (Alu* move = index.def()->as<Alu>(); move && move->info().kind == AluKind::move) {
      index =
          move->op() == Op::mov ? move->operand(0).channel(component) : move->operand(component);
      continue;
    }
    Intrinsic* maker = index.def()->as<Intrinsic>();
    if (!maker || component != 0) break;
    if (maker->op() == IntrinsicOp::load_buffer_ptr_deref) {
      return Buffer{{buffer_mode_of(*maker), UINT32_MAX, UINT32_MAX}, nullptr, maker};
    }
    if (maker->op() == IntrinsicOp::vulkan_resource_index) {
      return Buffer{memory_of(*maker), delta ? b.iadd(maker->src(0), delta) : maker->src(0)};
    }
    if (maker->op() == IntrinsicOp::vulkan_resource_reindex) {
      delta = delta ? b.iadd(delta, maker->src(1)) : maker->src(1);
    } else if (maker->op() != IntrinsicOp::load_vulkan_descriptor) {
      break;
    }
    index = channel(maker->src(0), 0);
  }
  return std::nullopt;
}

}  // namespace

std::optional<Memory> BufferIndices::note(Intrinsic& intrinsic) {
  const bool is_in_heap = intrinsic.op() == IntrinsicOp::load_buffer_ptr_deref;
  if (!is_in_heap && intrinsic.op() != IntrinsicOp::vulkan_resource_index) return std::nullopt;
  if (!has(buffer_mode_of(intrinsic), modes_)) return std::nullopt;
  if (is_in_heap) {
    in_heap_.push_back(&intrinsic);
    return std::nullopt;
  }
  // An index that anything but an access reads may be the one in a variable pointer.
  for (const Src& use : intrinsic.def()->uses()) {
    const Intrinsic* user = use.user() ? use.user()->as<Intrinsic>() : nullptr;
    if (user && user->find(SourceRole::buffer) == intrinsic.def()) continue;
    numbers_.emplace(memory_of(intrinsic), static_cast<uint32_t>(numbers_.size()));
  }
  return memory_of(intrinsic);
}

Def* BufferIndices::at_buffer(Builder& b, Mode mode, const Operand& index,
                              const std::function<Def*(const Buffer&)>& emit) {
  if (!index.def()) return emit(Buffer{{mode}});
  if (const std::optional<Buffer> known = trace(b, index)) return emit(*known);
  if (!in_heap_.empty()) refuse("a variable pointer beside a descriptor heap");
  std::vector<std::pair<Memory, uint32_t>> candidates;
  for (const auto& candidate : numbers_) {
    if (candidate.first.mode == mode) candidates.emplace_back(candidate);
  }
  constexpr size_t kMostCandidates = 64;
  if (candidates.empty() || candidates.size() > kMostCandidates) {
    refuse("a pointer that may lead into {} buffers", candidates.size());
  }
  Def* count = b.imm(numbers_.size());
  Def* element = b.udiv(index, count);
  Def* which = b.umod(index, count);
  std::vector<std::pair<If*, Def*>> tests;
  for (size_t i = 1; i < candidates.size(); ++i) {
    If* test = b.push_if(b.ieq(which, b.imm(candidates[i].second)));
    tests.emplace_back(test, emit(Buffer{candidates[i].first, element}));
    b.push_else(test);
  }
  Def* value = emit(Buffer{candidates[0].first, element});
  for (; !tests.empty(); tests.pop_back()) {
    b.pop(tests.back().first);
    if (value) value = b.if_phi(tests.back().first, tests.back().second, value);
  }
  return value;
}

/// An index becomes the number of its binding, plus a step for each element.
Rewrite BufferIndices::number(Builder& b, Intrinsic& intrinsic) {
  using enum IntrinsicOp;
  const IntrinsicOp op = intrinsic.op();
  if (op != vulkan_resource_index && op != vulkan_resource_reindex &&
      op != load_vulkan_descriptor) {
    return nullptr;
  }
  if (!has(buffer_mode_of(intrinsic), modes_) || !intrinsic.def()->is_used()) return nullptr;
  if (op == load_vulkan_descriptor) return b.vec2(intrinsic.src(0), b.imm(0));
  const size_t step = numbers_.size();
  if (op == vulkan_resource_reindex) {
    return b.iadd(intrinsic.src(0), b.imul_imm(intrinsic.src(1), step));
  }
  return b.iadd_imm(b.imul_imm(intrinsic.src(0), step), numbers_.at(memory_of(intrinsic)));
}

void BufferIndices::turn_into_numbers(Shader& shader) {
  rewrite<Intrinsic>(shader, [&](Builder& b, Intrinsic& index) { return number(b, index); });
  // All that is still read of these is the offset at which the buffer starts.
  for (Intrinsic* descriptor : in_heap_) {
    descriptor->replace_with(Builder(Cursor::before(*descriptor)).zero(descriptor->def()->shape()));
  }
}

}  // namespace nirvana::spirv::writer
