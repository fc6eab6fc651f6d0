// Finds the storage buffers and images that the shader never writes, and marks the loads that
// therefore give the same value wherever they run.
#include <unordered_set>

#include "nir/passes/optimize/memory_access.h"
#include "nir/passes/optimize/rules.h"
#include "nirvana/passes/optimize.h"

namespace nirvana {
namespace {

/// Calls `visit(binding, reads, writes)` for each buffer, image or address that an intrinsic names.
/// The binding is empty where it is not known.
template <typename Visit>
void for_each_resource(const Intrinsic& intrinsic, Visit visit) {
  const IntrinsicInfo& info = intrinsic.info();
  for (unsigned i = 0; i < info.sources.size(); ++i) {
    const IntrinsicInfo::Source& source = info.sources[i];
    const Mode modes = info.modes | (source.is_deref ? intrinsic.deref(i)->modes() : Mode::none);
    if (source.is_place && has(modes, kDeviceMemory)) {
      visit(binding_of(*intrinsic.src(i)), source.is_read, source.is_written);
    }
  }
}

/// The resources that are read, or those that are written.
class ResourceSet {
 public:
  void add(std::optional<uint64_t> binding) {
    if (binding) bindings_.insert(*binding);
    has_unknown_ |= !binding;
  }
  bool empty() const { return !has_unknown_ && bindings_.empty(); }
  bool may_hold(std::optional<uint64_t> binding) const {
    return binding ? has_unknown_ || bindings_.contains(*binding) : !empty();
  }

 private:
  std::unordered_set<uint64_t> bindings_;
  bool has_unknown_ = false;
};

class AccessInference {
 public:
  explicit AccessInference(Shader& shader) : shader_(shader) {
    for (const Function& function : shader.functions()) {
      if (!function.has_body() || function.is_exported()) {
        read_.add(std::nullopt);
        written_.add(std::nullopt);
      }
      for (const Instr& instr : function.instrs()) {
        if (const Intrinsic* intrinsic = instr.as<Intrinsic>()) note(*intrinsic);
      }
    }
  }

  bool run() {
    bool progress = false;
    // The qualifiers of a binding are part of the interface that an application can reflect.
    if (!shader_.info().keeps_interface) {
      for (Variable& variable : shader_.variables()) progress |= mark(variable);
    }
    return rewrite<Intrinsic>(shader_,
                              [&](Builder&, Intrinsic& load) {
                                return mark(load) ? Rewrite::changed() : nullptr;
                              }) ||
           progress;
  }

 private:
  void note(const Intrinsic& intrinsic) {
    for_each_resource(intrinsic, [&](std::optional<uint64_t> binding, bool reads, bool writes) {
      if (reads) read_.add(binding);
      if (writes) written_.add(binding);
    });
    const bool acquires =
        intrinsic.op() == IntrinsicOp::barrier && has(intrinsic.memory_modes(), kDeviceMemory);
    sees_other_shaders_ |= acquires || intrinsic.info().kind == IntrinsicKind::shader_call;
  }

  bool mark(Variable& variable) const {
    if (!has(variable.mode(), Mode::ssbo | Mode::image)) return false;
    VariableData& data = variable.data();
    const uint64_t binding = binding_key(data.descriptor_set, data.binding);
    const Access before = data.access;
    if (!written_.may_hold(binding)) {
      data.access |= Access::non_writeable;
    } else if (!read_.may_hold(binding)) {
      data.access |= Access::non_readable;
    }
    return data.access != before;
  }

  bool mark(Intrinsic& load) const {
    if (load.info().kind != IntrinsicKind::load || !load.has_index(Index::access)) return false;
    const Access before = load.access();
    Access access = before;
    for_each_resource(load, [&](std::optional<uint64_t> binding, bool /*reads*/, bool /*writes*/) {
      if (!written_.may_hold(binding)) access |= Access::non_writeable;
      const bool is_plain = !has(access, kOrderedAccess | Access::non_private);
      if (written_.empty() && is_plain && !sees_other_shaders_) access |= Access::can_reorder;
    });
    load.set_access(access);
    return mark_if_unchanging(load) || access != before;
  }

  Shader& shader_;
  ResourceSet read_;
  ResourceSet written_;
  /// Whether a barrier or a called shader may make visible what another shader wrote.
  bool sees_other_shaders_ = false;
};

}  // namespace

bool mark_if_unchanging(Intrinsic& load) {
  constexpr Access kPromised = Access::non_writeable | Access::restrict_;
  constexpr Access kObstacles = kOrderedAccess | Access::non_private | Access::can_reorder;
  if (!load.has_index(Index::access) || (load.access() & (kPromised | kObstacles)) != kPromised) {
    return false;
  }
  const Mode modes =
      load.op() == IntrinsicOp::load_deref ? load.deref()->modes() : load.info().modes;
  if (modes != Mode::ssbo && modes != Mode::image) return false;
  load.set_access(load.access() | Access::can_reorder);
  return true;
}

bool opt_access(Shader& shader) { return AccessInference(shader).run(); }

}  // namespace nirvana
