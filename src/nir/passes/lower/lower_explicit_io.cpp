// One walk in the order of the text gives each deref an Address, from that of its parent, and turns
// each access into the intrinsic of its memory at that address. A deref that is used as a value is
// replaced by its address in the mode's format. Derefs that end up unused go last.
#include <vector>

#include "nir/offset_access.h"
#include "nir/passes/lower/deref_access.h"
#include "nir/passes/lower/deref_rewrites.h"
#include "nir/passes/lower/memory.h"
#include "nir/passes/lower/opaque_types.h"
#include "nir/passes/variables/variable_uses.h"
#include "nir/passes/variables/variables.h"
#include "util/error.h"

namespace nirvana {
namespace {

class Lowering {
 public:
  Lowering(Function& function, Mode modes, Mode robust)
      : function_(function), modes_(modes), robust_(robust), numbers_(function.instr_count()) {}

  bool run() {
    // One walk serves both, because an address may be made from what an earlier access loads.
    bool progress = rewrite<Instr>(function_, [&](Builder& b, Instr& instr) -> Rewrite {
      if (Deref* deref = instr.as<Deref>()) visit(b, *deref);
      return instr.is<Intrinsic>() ? visit(b, *instr.as<Intrinsic>()) : nullptr;
    });
    for (auto entry = lowered_.rbegin(); entry != lowered_.rend(); ++entry) {
      if (entry->deref->def()->is_used()) continue;
      entry->deref->remove();
      progress = true;
    }
    return progress;
  }

 private:
  struct Lowered {
    Deref* deref;
    Address address;
  };

  const Address* find(const Deref* deref) const {
    const uint32_t number =
        deref && deref->index() < numbers_.size() ? numbers_[deref->index()] : 0;
    return number ? &lowered_[number - 1].address : nullptr;
  }

  /// Whether the cast goes on from its parent's address, and so keeps what is known of that.
  static bool continues_chain(const Deref& cast) {
    return cast.parent() && cast.parent()->modes() == cast.modes() && cast.cast().align_mul == 0;
  }

  static bool is_lowered_with_chain(const Src& use) {
    if (!use.user() || &use != use.user()->srcs().data()) return false;
    if (const Deref* child = use.user()->as<Deref>()) {
      return child->deref_kind() != DerefKind::cast || continues_chain(*child);
    }
    const Intrinsic* user = use.user()->as<Intrinsic>();
    return user && (is_deref_access(*user) || user->op() == IntrinsicOp::deref_mode_is ||
                    user->op() == IntrinsicOp::deref_buffer_array_length);
  }

  static bool needs_deref(const Src& use) {
    if (!use.user()) return false;
    const Intrinsic* user = use.user()->as<Intrinsic>();
    return user ? user->info().sources[&use - user->srcs().data()].is_deref : use.user()->is<Tex>();
  }

  static bool is_only_for_opaque_use(const Deref& cast) {
    for (const Src& use : cast.def()->uses()) {
      if (is_lowered_with_chain(use) || !needs_deref(use)) return false;
    }
    return cast.def()->is_used();
  }

  std::optional<Address> address_of(Builder& b, Deref& deref) {
    const bool is_cast = deref.deref_kind() == DerefKind::cast;
    if (const Address* parent = find(deref.parent())) {
      Address address = *parent;
      if (!is_cast) address.step(b, deref);
      return address;
    }
    if (!is_cast && !deref.variable()) return std::nullopt;
    const bool is_placed = has(deref.modes(), kPlacedModes & ~(Mode::global | Mode::constant));
    if (is_placed && opaque_.contains(deref.type())) return std::nullopt;
    if (is_cast) {
      return is_only_for_opaque_use(deref) ? std::nullopt
                                           : std::optional(Address::of_cast(b, deref));
    }
    if (has(deref.modes(), kPlacedModes) && deref.variable()->data().offset < 0)
      return std::nullopt;
    return Address::of_variable(b, *deref.variable());
  }

  /// A variable that holds an opaque object has no address. A pointer into it must not be passed
  /// on, since the cast that receives it would take it for an offset.
  void refuse_escape_from_opaque(const Deref& deref) {
    if (!deref.parent() || opaque_.contains(deref.type())) return;
    for (const Src& use : deref.def()->uses()) {
      if (classify(use) != DerefUse::escape) continue;
      fail(ErrorKind::unsupported, "a pointer to data in a variable that holds an opaque object");
    }
  }

  void visit(Builder& b, Deref& deref) {
    if (!has_only(deref.modes(), modes_)) return;
    const std::optional<Address> address = address_of(b, deref);
    if (!address) return refuse_escape_from_opaque(deref);
    lowered_.push_back({&deref, *address});
    numbers_[deref.index()] = lowered_.size();

    Def* value = nullptr;
    for (Src& use : deref.def()->uses()) {
      if (is_lowered_with_chain(use)) continue;
      if (!value) value = address->encode(b);
      use.set(needs_deref(use) ? b.deref_cast(value, deref.modes(), deref.type())->def() : value);
    }
  }

  static Def* test_mode(Builder& b, const Intrinsic& test, Def* pointer, Mode possible) {
    const Mode wanted = test.memory_modes();
    const bool is_open = has(possible, wanted) && !has_only(possible, wanted);
    Def* result = is_open ? build_mode_test(b, pointer, wanted) : b.imm_bool(has(possible, wanted));
    return test.def()->bits() == 32 ? b.b2b32(result) : result;
  }

  Rewrite visit(Builder& b, Intrinsic& intrinsic) {
    if (intrinsic.op() == IntrinsicOp::addr_mode_is && has_only(Mode::generic, modes_)) {
      return test_mode(b, intrinsic, intrinsic.src(0), Mode::generic);
    }
    const Address* address = intrinsic.srcs().empty() ? nullptr : find(intrinsic.deref());
    if (!address) return nullptr;
    const Mode modes = intrinsic.deref()->modes();
    if (intrinsic.op() == IntrinsicOp::deref_mode_is) {
      return test_mode(b, intrinsic, address->encode(b), modes);
    }
    if (!is_deref_access(intrinsic)) return build_array_length(b, intrinsic, *address);
    return replaced_by(build_access_at(b, intrinsic, *address, has(robust_, modes)));
  }

  Function& function_;
  Mode modes_;
  Mode robust_;
  OpaqueTypes opaque_;
  /// By instruction: its place in lowered_, plus one.
  std::vector<uint32_t> numbers_;
  std::vector<Lowered> lowered_;
};

/// A descriptor heap holds plain data too. Its other derefs lead to descriptors, and stay.
Rewrite lower_heap_load(Builder& b, Intrinsic& load, Mode heaps) {
  if (load.op() != IntrinsicOp::load_deref || !has_only(load.deref()->modes(), heaps))
    return nullptr;
  Deref* step = load.deref();
  ByteOffset offset;
  for (; step->parent(); step = step->parent()) {
    if (step->array_index()) {
      offset.add_scaled(b, step->array_index(), step->stride());
    } else if (step->deref_kind() == DerefKind::struct_) {
      offset.add(step->parent()->type()->members()[step->member()].offset);
    }
  }
  if (!step->variable()) offset.add_scaled(b, step->src(0), 1);
  const IntrinsicOp op = intrinsics_for(step->modes()).load;
  Def* value =
      load_laid_out(b, *load.deref()->type(), offset, [&](Shape shape, const ByteOffset& at) {
        Indices indices = at.alignment(shape.bits / 8);
        indices.access = load.access();
        return b.intrinsic(op, shape, {at.emit(b)}, indices)->def();
      });
  return replace_deref_access(load, value);
}

/// Zeroes a range of shared memory. Each invocation takes every nth word.
void clear_shared_words(Builder& b, uint32_t begin, uint32_t end) {
  Def* size = b.load_workgroup_size();
  Def* invocations = b.imul(b.imul(channel(size, 0), channel(size, 1)), channel(size, 2));
  Def* step = b.imul_imm(invocations, 4);
  Def* first = b.iadd_imm(b.imul_imm(b.load_local_invocation_index(), 4), begin);
  Loop* loop = b.push_loop();
  Phi* offset = b.phi(*loop->header(), first->shape());
  b.jump_if(b.uge(offset->def(), b.imm(end)), JumpKind::break_);
  b.store_shared(b.imm(0), offset->def(), {.align_mul = 4});
  offset->add_src(loop->block_before(), first);
  offset->add_src(b.block(), b.iadd(offset->def(), step));
  b.pop(loop);
}

bool lower_shared_initializers(Shader& shader) {
  std::optional<Builder> b;
  for (Variable& variable : shader.variables()) {
    if (variable.mode() != Mode::shared || !variable.initializer()) continue;
    if (!variable.initializer()->is_zero() || !shader.entry_point()) {
      fail(ErrorKind::unsupported, "shared memory with an initializer other than zero");
    }
    if (!b) b.emplace(Cursor::start_of(shader.entry_point()->body()));
    const uint32_t begin = variable.data().offset;
    clear_shared_words(*b, begin, begin + variable.type()->size());
    variable.set_initializer(nullptr);
  }
  if (!b) return false;
  b->barrier(kSharedMemoryBarrier);
  return true;
}

}  // namespace

bool lower_explicit_io(Shader& shader, const LowerExplicitIoOptions& options) {
  Mode modes = options.modes & kAddressedModes;
  if (shader.stage() != Stage::kernel) modes &= ~Mode::uniform;
  bool progress = lower_variable_initializers(shader, {.modes = modes & kTemporaryModes});
  progress |= lower_memcpy(shader);
  progress |= lower_copies_of(shader, modes);
  const Mode heaps = modes & kHeapModes;
  modes &= ~kHeapModes;
  progress |= rewrite<Intrinsic>(
      shader, [&](Builder& b, Intrinsic& load) { return lower_heap_load(b, load, heaps); });
  progress |= lower_vars_to_explicit_types(shader, {.modes = modes});
  progress |= has(modes, Mode::shared) && lower_shared_initializers(shader);
  progress |= for_each_body(
      shader, [&](Function& function) { return Lowering(function, modes, options.robust).run(); });
  progress |= lower_robust_access(shader, {.modes = options.robust});
  return remove_dead_variables(shader, {.modes = modes & (kTemporaryModes | Mode::shared)}) ||
         progress;
}

}  // namespace nirvana
