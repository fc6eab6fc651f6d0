#include "nir/offset_access.h"
#include "nir/passes/lower/memory.h"

namespace nirvana {
namespace {

/// Emits an if. `inside` and `outside` emit its two branches, and return their values or null.
template <typename Inside, typename Outside>
Def* choose(Builder& b, Def* condition, Inside inside, Outside outside) {
  If* branch = b.push_if(condition);
  Def* then_value = inside();
  b.push_else(branch);
  Def* else_value = outside();
  b.pop(branch);
  return then_value ? b.if_phi(branch, then_value, else_value) : nullptr;
}

}  // namespace

Def* build_checked_access(Builder& b, const OffsetAccess& access, const Operand& offset,
                          const Operand& size) {
  const Shape shape = access.value()->shape();
  const uint32_t step = shape.bits / 8;
  // Adding the length to the offset could wrap, so it is subtracted from the size.
  const auto fits = [&](uint32_t bytes) {
    return b.ult(offset, b.usub_sat(size, b.imm(bytes - 1)));
  };
  const auto zeros = [&](unsigned count) {
    return access.is_store() ? nullptr : b.zero({count, shape.bits});
  };
  const auto one_component = [&](unsigned i) -> Def* {
    if (!access.is_store()) return access.load_at(b, i * step, {1, shape.bits});
    access.store_at(b, i * step, b.value(channel(access.value(), i)));
    return nullptr;
  };
  const auto partly_outside = [&] {
    if (access.is_atomic()) return zeros(shape.components);
    Operand parts[kMaxComponents];
    const unsigned last = shape.components - 1;
    for (unsigned i = 0; i < last; ++i) {
      if (access.is_store() && !(access.intrinsic().write_mask() & (1U << i))) continue;
      Def* part = choose(
          b, fits((i + 1) * step), [&] { return one_component(i); }, [&] { return zeros(1); });
      if (part) parts[i] = part;
    }
    if (access.is_store()) return zeros(0);
    parts[last] = zeros(1);
    return b.vec({parts, shape.components});
  };
  // The word around a narrow value counts as inside if it starts there. So a buffer's size is
  // rounded up to whole words, as Vulkan allows with robustStorageBufferAccessSizeAlignment.
  const bool is_padded = has(access.intrinsic().indices().access, Access::padded);
  return choose(
      b, fits(is_padded ? 1 : shape.components * step),
      [&] { return b.copy(access.intrinsic())->def(); }, partly_outside);
}

bool lower_robust_access(Shader& shader, const LowerRobustAccessOptions& options) {
  return rewrite<Intrinsic>(
      shader, options.filter, [&](Builder& b, Intrinsic& intrinsic) -> Rewrite {
        const std::optional<OffsetAccess> access = OffsetAccess::of(intrinsic);
        if (!access || !has(access->mode(), Mode::ubo | Mode::ssbo)) return nullptr;
        if (!has(options.modes, access->mode()) && !has(intrinsic.access(), Access::robust))
          return nullptr;
        intrinsic.set_access(intrinsic.access() & ~Access::robust);

        Def* buffer = intrinsic.src(intrinsic.info().find_source(SourceRole::buffer));
        const Indices uniformity = {.access = intrinsic.access() & Access::non_uniform};
        Def* size = access->mode() == Mode::ubo ? b.get_ubo_size(buffer, uniformity)
                                                : b.get_ssbo_size(buffer, uniformity);
        return replaced_by(build_checked_access(b, *access, access->position(), size));
      });
}

}  // namespace nirvana
