// An access is cut into runs of consecutive components. Each run is moved in the widest integers
// that the target has and that its alignment and length allow. A piece that is narrower than any of
// those is read from, or merged into, the aligned word around it.
#include <algorithm>
#include <bit>
#include <vector>

#include "nir/offset_access.h"
#include "nir/passes/lower/memory.h"
#include "util/error.h"

namespace nirvana {
namespace {

using Scalars = std::vector<Operand>;

void append_components(Scalars& scalars, const Operand& vector) {
  for (unsigned i = 0; i < vector.components(); ++i) scalars.push_back(vector.channel(i));
}

/// Returns the same bits in scalars of another width. There may be more than a vector can hold.
Scalars regroup(Builder& b, const Scalars& scalars, unsigned bits) {
  if (scalars[0].bits() == bits) return scalars;
  const size_t step = std::max(bits / scalars[0].bits(), 1U);
  Scalars result;
  for (size_t i = 0; i < scalars.size(); i += step) {
    append_components(result, b.bitcast(b.vec(std::span(scalars).subspan(i, step)), bits));
  }
  return result;
}

class Resizer {
 public:
  Resizer(Builder& b, const OffsetAccess& access, const LowerMemAccessBitSizesOptions& sizes)
      : b_(b), access_(access), sizes_(sizes), shape_(access.value()->shape()) {}

  Rewrite run() {
    const uint32_t all = low_bits(shape_.components);
    uint32_t mask = access_.is_store() ? access_.intrinsic().write_mask() : all;
    if (mask == all && shape_.components <= sizes_.max_components &&
        shape_.bits >= sizes_.min_bits && width_for(0, shape_.components) == shape_.bits) {
      return nullptr;
    }
    if (!access_.is_store()) return load();
    while (mask != 0) {
      const unsigned first = std::countr_zero(mask);
      const unsigned count = std::countr_one(mask >> first);
      store(first, count);
      mask &= ~low_bits(first + count);
    }
    return Rewrite::removed();
  }

 private:
  uint32_t byte_of(unsigned component) const { return component * shape_.bits / 8; }

  /// Returns the width in which a run of components is moved. It is below min_bits if the run is
  /// not made of whole aligned words.
  unsigned width_for(unsigned first, unsigned count) const {
    const unsigned wanted = std::clamp<unsigned>(shape_.bits, sizes_.min_bits, sizes_.max_bits);
    const uint32_t multiples = access_.alignment_at(byte_of(first)) | byte_of(count) | wanted / 8;
    return 8 * (multiples & -multiples);
  }

  unsigned components_for(size_t left, unsigned bits) const {
    unsigned count = bits < sizes_.min_bits ? 1 : std::min<size_t>(left, sizes_.max_components);
    while (!is_valid_component_count(count)) --count;
    return count;
  }

  Def* load() {
    const unsigned bits = width_for(0, shape_.components);
    const size_t total = shape_.components * shape_.bits / bits;
    Scalars loaded;
    while (loaded.size() < total) {
      const uint32_t byte = loaded.size() * bits / 8;
      const Shape piece(components_for(total - loaded.size(), bits), bits);
      append_components(loaded, bits < sizes_.min_bits ? load_from_word(byte, bits)
                                                       : access_.load_at(b_, byte, piece));
    }
    return b_.vec(regroup(b_, loaded, shape_.bits));
  }

  void store(unsigned first, unsigned count) {
    const unsigned bits = width_for(first, count);
    Scalars scalars;
    append_components(scalars, channels(access_.value(), first, count));
    scalars = regroup(b_, scalars, bits);
    for (size_t done = 0; done < scalars.size();) {
      const unsigned taken = components_for(scalars.size() - done, bits);
      const uint32_t byte = byte_of(first) + done * bits / 8;
      Def* piece = b_.vec(std::span(scalars).subspan(done, taken));
      if (bits < sizes_.min_bits) {
        store_into_word(byte, piece);
      } else {
        access_.store_at(b_, byte, piece);
      }
      done += taken;
    }
  }

  /// The aligned word around a narrow piece, and where in it the piece starts.
  struct Word {
    Def* position;
    Def* shift;
    Indices indices;
  };

  Word word_at(uint32_t byte) {
    Indices indices = access_.intrinsic().indices();
    Def* exact = b_.iadd_imm(access_.position(), int64_t{indices.base} + byte);
    indices.base = 0;
    indices.align_mul = 4;
    indices.access |= Access::padded;
    indices.align_offset = indices.write_mask = 0;
    Def* position = b_.iand_imm(exact, ~uint64_t{3});
    return {position, b_.imul_imm(b_.iand_imm(b_.u2u(exact, 32), 3), 8), indices};
  }

  Def* load_word(const Word& word) {
    const IntrinsicOp op = intrinsics_for(access_.mode()).load;
    return access_.emit(b_, op, {1, 32}, word.position, nullptr, word.indices);
  }

  Def* load_from_word(uint32_t byte, unsigned bits) {
    const Word word = word_at(byte);
    return b_.u2u(b_.ushr(load_word(word), word.shift), bits);
  }

  void store_into_word(uint32_t byte, Def* piece) {
    Word word = word_at(byte);
    Def* kept = b_.inot(b_.ishl(b_.imm(low_bits(piece->bits())), word.shift));
    Def* placed = b_.ishl(b_.u2u32(piece), word.shift);
    const MemoryIntrinsics& memory = intrinsics_for(access_.mode());
    if (memory.atomic == IntrinsicOp::nop) {
      Def* merged = b_.ior(b_.iand(load_word(word), kept), placed);
      access_.emit(b_, memory.store, {}, word.position, merged, word.indices);
      return;
    }
    word.indices.atomic_op = AtomicOp::iand;
    access_.emit(b_, memory.atomic, {1, 32}, word.position, kept, word.indices);
    word.indices.atomic_op = AtomicOp::ior;
    access_.emit(b_, memory.atomic, {1, 32}, word.position, placed, word.indices);
  }

  Builder& b_;
  const OffsetAccess& access_;
  const LowerMemAccessBitSizesOptions& sizes_;
  Shape shape_;
};

void check(const LowerMemAccessBitSizesOptions& sizes) {
  if (sizes.min_bits != 8 && sizes.min_bits != 32) {
    fail(ErrorKind::unsupported, "a least width of {} bits: it must be 8 or 32", sizes.min_bits);
  }
  if (sizes.max_bits != 32 && sizes.max_bits != 64) {
    fail(ErrorKind::unsupported, "a greatest width of {} bits: it must be 32 or 64",
         sizes.max_bits);
  }
  if (sizes.max_components == 0) fail(ErrorKind::invalid, "an access needs at least one component");
}

}  // namespace

bool lower_mem_access_bit_sizes(Shader& shader, const LowerMemAccessBitSizesOptions& sizes) {
  check(sizes);
  return rewrite<Intrinsic>(shader, sizes.filter, [&](Builder& b, Intrinsic& intrinsic) -> Rewrite {
    const std::optional<OffsetAccess> access = OffsetAccess::of(intrinsic);
    if (!access || access->is_atomic() || !has(sizes.modes, access->mode())) return nullptr;
    const bool is_indivisible = has(intrinsic.indices().access, Access::atomic);
    if (is_indivisible || access->value()->bits() == 1) return nullptr;
    return Resizer(b, *access, sizes).run();
  });
}

}  // namespace nirvana
