#include <algorithm>
#include <map>

#include "nir/passes/lower/memory.h"
#include "nir/passes/lower/opaque_types.h"
#include "nir/passes/variables/variables.h"
#include "util/error.h"

namespace nirvana {
namespace {

uint64_t align_up(uint64_t offset, uint64_t alignment) {
  return (offset + alignment - 1) / alignment * alignment;
}

class Placer {
 public:
  Placer(Shader& shader, Mode modes, LayoutRule rule)
      : shader_(shader),
        modes_(is_kernel() ? modes : modes & ~(Mode::uniform | Mode::constant | Mode::global)),
        rule_(is_kernel() ? LayoutRule::opencl : rule) {}

  bool run() {
    // Blocks that alias start at zero, so they come first.
    for (const bool aliased : {true, false}) {
      for (Variable& variable : shader_.variables()) {
        if (is_aliased(variable) == aliased) place(variable);
      }
    }
    for (Function& function : shader_.functions()) {
      for (Variable& variable : function.locals()) place(variable);
      for (Instr& instr : function.instrs()) {
        Deref* deref = instr.as<Deref>();
        if (deref && has(modes_, deref->modes())) retype(*deref);
      }
    }
    return progress_;
  }

 private:
  struct LaidOut {
    const Type* type = nullptr;
    SizeAndAlignment extent;
  };

  bool is_kernel() const { return shader_.stage() == Stage::kernel; }

  /// Whether the variable starts at offset zero, whatever others there are.
  static bool is_aliased(const Variable& variable) {
    if (has(kRayModes, variable.mode())) return true;
    return variable.mode() == Mode::shared && variable.data().aliased &&
           variable.type()->has_layout() && variable.type()->is_aggregate();
  }

  /// Gives a type the rule's layout, unless it has one of its own.
  const LaidOut& laid_out(const Type* type) {
    LaidOut& result = types_[type];
    if (result.type) return result;
    result.type = shader_.types().with_layout(type, rule_, &result.extent);
    if (type->has_layout() && result.type != type) {
      result.type = type;
      result.extent.size = type->size();
    }
    return result;
  }

  uint32_t& size_of(Mode mode) {
    ShaderInfo& info = shader_.info();
    if (has(kTemporaryModes, mode)) return info.scratch_size;
    if (mode == Mode::shared) return info.shared_size;
    return mode == Mode::task_payload ? info.task_payload_size : other_sizes_[mode];
  }

  void place(Variable& variable) {
    if (!has(modes_, variable.mode()) || opaque_.contains(variable.type())) return;
    VariableData& data = variable.data();
    const auto& [type, extent] = laid_out(variable.type());
    uint32_t& total = size_of(variable.mode());
    uint64_t start = data.offset;
    if (data.offset < 0) {
      // Shared memory is cleared by whole words.
      const uint32_t least = variable.mode() == Mode::shared ? 4 : 1;
      const uint32_t alignment = std::max({extent.alignment, data.alignment, least});
      start = is_aliased(variable) ? 0 : align_up(total, alignment);
      progress_ = true;
    }
    const uint64_t end = align_up(start + extent.size, variable.mode() == Mode::uniform ? 1 : 4);
    if (end > INT32_MAX) {
      fail(ErrorKind::limit, "the {} variables take 2 GiB or more", name_of(variable.mode()));
    }
    total = std::max(total, static_cast<uint32_t>(end));
    data.offset = static_cast<int32_t>(start);
    data.driver_location = data.offset;
    variable.set_type(type);
  }

  void retype(Deref& deref) {
    const Type* old_type = deref.type();
    switch (deref.deref_kind()) {
      case DerefKind::var: deref.set_type(deref.variable()->type()); break;
      case DerefKind::array: deref.set_type(deref.parent()->type()->element()); break;
      case DerefKind::ptr_as_array: deref.set_type(deref.parent()->type()); break;
      case DerefKind::struct_: deref.set_type(deref.parent()->type()->child(deref.member())); break;
      case DerefKind::cast: retype_cast(deref); break;
    }
    progress_ |= deref.type() != old_type;
  }

  void retype_cast(Deref& cast) {
    if (opaque_.contains(cast.type())) return;
    const auto& [type, extent] = laid_out(cast.type());
    cast.set_type(type);
    const uint64_t stride = align_up(extent.size, extent.alignment);
    if (cast.cast().stride != 0 || cast.stride() == stride || stride > INT32_MAX) return;
    CastInfo info = cast.cast();
    info.stride = static_cast<uint32_t>(stride);
    cast.set_cast(info);
    progress_ = true;
  }

  Shader& shader_;
  Mode modes_;
  LayoutRule rule_;
  OpaqueTypes opaque_;
  std::unordered_map<const Type*, LaidOut> types_;
  std::map<Mode, uint32_t> other_sizes_;
  bool progress_ = false;
};

}  // namespace

bool lower_vars_to_explicit_types(Shader& shader, const LowerVarsToExplicitTypesOptions& options) {
  const LayoutRule rule = options.scalar ? LayoutRule::scalar : LayoutRule::vector;
  return Placer(shader, options.modes & kPlacedModes, rule).run();
}

}  // namespace nirvana
