// Register allocation by linear scan. Mite has as many registers as a shader asks for.
#include <algorithm>

#include <nirvana/analysis/divergence.h>
#include <nirvana/analysis/liveness.h>

#include "mite.h"

namespace mite {
namespace {

using namespace nirvana;

/// For each value, the last place in the text at which it is live. A value keeps its registers from
/// its definition to there, and so through both sides of any if between, as shared registers need.
std::vector<uint32_t> find_last_places(const Function& function) {
  const Liveness liveness(function);
  std::vector<uint32_t> last(function.instr_count());
  uint32_t place = 0;
  for (const Block& block : function.blocks()) {
    for (const Instr& instr : block.instrs()) {
      last[instr.index()] = ++place;
      for (const Src& source : instr.srcs()) last[source.def()->index()] = place;
    }
    if (const If* branch = block.following_if()) last[branch->condition().def()->index()] = place;
    for (const Def* value : liveness.live_out(block)) last[value->index()] = place;
  }
  return last;
}

bool is_register_declaration(const Instr& instr) {
  return instr.is<Intrinsic>() && instr.as<Intrinsic>()->op() == IntrinsicOp::decl_reg;
}

unsigned register_count(const Instr& instr) {
  if (!is_register_declaration(instr)) {
    return instr.def()->components() * words_per_component(*instr.def());
  }
  const Intrinsic& declaration = *instr.as<Intrinsic>();
  return declaration.num_components() * (declaration.bit_size() == 64 ? 2 : 1);
}

bool can_be_shared(const Instr& instr, const Divergence& divergence) {
  return !is_register_declaration(instr) && !divergence.is_divergent(*instr.def()) &&
         std::ranges::none_of(instr.def()->uses(),
                              [&](const Src& use) { return divergence.is_divergent(use); });
}

/// The registers of one kind.
class RegisterFile {
 public:
  /// Returns the first run of registers that are all free at `place`, and holds it until `last`.
  uint32_t take(unsigned count, uint32_t place, uint32_t last) {
    const auto is_free = [](uint32_t held_until, uint32_t now) { return held_until < now; };
    const auto run = std::ranges::search_n(held_until_, count, place, is_free).begin();
    const auto first = static_cast<uint32_t>(run - held_until_.begin());
    held_until_.resize(std::max<size_t>(held_until_.size(), first + count));
    std::fill_n(held_until_.begin() + first, count, last);
    return first;
  }
  uint32_t size() const { return static_cast<uint32_t>(held_until_.size()); }

 private:
  std::vector<uint32_t> held_until_;
};

}  // namespace

Allocation allocate_registers(const Function& function) {
  const std::vector<uint32_t> last_places = find_last_places(function);
  const Divergence divergence(function, Scope::subgroup);
  std::vector<Register> registers(function.instr_count());
  RegisterFile own;
  RegisterFile shared;
  uint32_t place = 0;
  for (const Instr& instr : function.instrs()) {
    ++place;
    if (!instr.def() || instr.is<LoadConst>() || instr.is<Undef>()) continue;
    const bool is_shared = can_be_shared(instr, divergence);
    RegisterFile& file = is_shared ? shared : own;
    registers[instr.index()] = {
        is_shared, file.take(register_count(instr), place, last_places[instr.index()])};
  }
  return {std::move(registers), own.size(), shared.size()};
}

}  // namespace mite
