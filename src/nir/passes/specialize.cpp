#include "nirvana/passes/specialize.h"

#include "nirvana/pass.h"
#include "util/error.h"

namespace nirvana {
namespace {

using NewValues = std::vector<std::optional<uint64_t>>;

/// Checks all values before anything changes. The result is by spec_idx.
NewValues choose_values(const Shader& shader, const SpecializeOptions& options) {
  check_specialization_names(shader, options.values);
  NewValues chosen;
  for (const SpecConstant& constant : shader.spec_constants()) {
    const std::optional<uint64_t> given = specialized_bits(constant, options.values);
    const bool is_open = constant.state == SpecState::open;
    if (given && !is_open) {
      fail(ErrorKind::invalid,
           "specialization constant {} has its final value already; keep it open when translating",
           constant.id);
    }
    chosen.push_back(!given && is_open && options.defaults ? constant.default_bits : given);
  }
  return chosen;
}

}  // namespace

bool specialize(Shader& shader, const SpecializeOptions& options) {
  const NewValues values = choose_values(shader, options);
  bool changed = false;
  for (size_t i = 0; i < values.size(); ++i) {
    SpecState& state = shader.spec_constants()[i].state;
    if (state == SpecState::set || (!values[i] && !options.defaults)) continue;
    state = SpecState::set;
    changed = true;
  }
  if (!changed) return false;

  ShaderInfo& info = shader.info();
  for (unsigned axis = 0; axis < 3; ++axis) {
    uint32_t& source = info.workgroup_size_spec[axis];
    if (source == 0 || !values[source - 1]) continue;
    info.workgroup_size[axis] = static_cast<uint32_t>(*values[source - 1]);
    source = 0;
  }
  rewrite<Intrinsic>(shader, [&](Builder& b, Intrinsic& load) -> Def* {
    if (load.op() != IntrinsicOp::load_spec_constant || !values[load.spec_idx()]) return nullptr;
    return b.imm(*values[load.spec_idx()], load.def()->bits());
  });
  return true;
}

}  // namespace nirvana
