#include "exec/atomics.h"

#include <atomic>

#include "nir/eval/evaluate.h"
#include "nirvana/shape.h"

namespace nirvana::exec {
namespace {

template <typename Word>
uint64_t update(AtomicOp op, std::byte* address, uint64_t value, uint64_t compare) {
  const std::atomic_ref<Word> word(*reinterpret_cast<Word*>(address));
  if (op == AtomicOp::iadd) return word.fetch_add(value);
  Word old = word.load();
  for (;;) {
    const auto result = static_cast<Word>(atomic_result(op, sizeof(Word) * 8, old, value, compare));
    if (result == old || word.compare_exchange_weak(old, result)) return old;
  }
}

}  // namespace

uint64_t atomic_result(AtomicOp op, unsigned bits, uint64_t old, uint64_t value, uint64_t compare) {
  const auto apply = [&](Op alu_op) { return AluEvaluator(alu_op, bits)(old, value); };
  switch (op) {
    case AtomicOp::iadd: return (old + value) & low_bits(bits);
    case AtomicOp::imin: return sign_extend(old, bits) < sign_extend(value, bits) ? old : value;
    case AtomicOp::umin: return old < value ? old : value;
    case AtomicOp::imax: return sign_extend(old, bits) < sign_extend(value, bits) ? value : old;
    case AtomicOp::umax: return old < value ? value : old;
    case AtomicOp::iand: return old & value;
    case AtomicOp::ior: return old | value;
    case AtomicOp::ixor: return old ^ value;
    case AtomicOp::xchg: return value;
    case AtomicOp::fadd: return apply(Op::fadd);
    case AtomicOp::fmin: return apply(Op::fmin);
    case AtomicOp::fmax: return apply(Op::fmax);
    case AtomicOp::cmpxchg: return old == compare ? value : old;
    case AtomicOp::fcmpxchg: return AluEvaluator(Op::feq, bits)(old, compare) != 0 ? value : old;
  }
  return old;
}

uint64_t apply_atomic(AtomicOp op, std::byte* address, unsigned bits, uint64_t value,
                      uint64_t compare) {
  if (reinterpret_cast<uintptr_t>(address) % (bits / 8) != 0) return 0;
  switch (bits) {
    case 8: return update<uint8_t>(op, address, value, compare);
    case 16: return update<uint16_t>(op, address, value, compare);
    case 32: return update<uint32_t>(op, address, value, compare);
    default: return update<uint64_t>(op, address, value, compare);
  }
}

}  // namespace nirvana::exec
