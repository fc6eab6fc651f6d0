#include "api/resource_use.h"

#include "nirvana/reflect.h"

namespace nirvana::api {
namespace {

constexpr uint8_t kReferenced = NIRVANA_USE_REFERENCED;
constexpr uint8_t kRead = kReferenced | NIRVANA_USE_READ;
constexpr uint8_t kWritten = kReferenced | NIRVANA_USE_WRITTEN;
constexpr uint8_t kAny = kRead | kWritten | NIRVANA_USE_ATOMIC;

/// Whether its result is another form of the pointer in its first source.
bool forwards_pointer(IntrinsicOp op) {
  return op == IntrinsicOp::vulkan_resource_reindex || op == IntrinsicOp::load_vulkan_descriptor ||
         op == IntrinsicOp::load_buffer_ptr_deref;
}

uint8_t use_of_source(const Intrinsic& intrinsic, const IntrinsicInfo::Source& source) {
  // A pointer that is stored may be loaded again, and used in any way.
  if (intrinsic.op() == IntrinsicOp::store_deref && source.role == SourceRole::value) return kAny;
  if (!source.is_place) return 0;
  if (intrinsic.info().kind == IntrinsicKind::atomic) return kAny;
  return kReferenced | (source.is_read ? kRead : 0) | (source.is_written ? kWritten : 0);
}

}  // namespace

ResourceUse::ResourceUse(const Shader& shader)
    : functions_(shader.function_count()), variables_(shader.variable_count()) {
  for (const Function& function : shader.functions()) {
    functions_[function.index()].values.resize(function.instr_count());
    functions_[function.index()].params.resize(function.params().size());
  }
  for (const Function& function : shader.functions()) {
    for (const Instr& instr : function.instrs()) mark_accesses(instr);
  }
  while (!pending_.empty()) {
    const auto [instr, use] = pending_.back();
    pending_.pop_back();
    pass_back(*instr, use);
  }
}

void ResourceUse::mark_accesses(const Instr& instr) {
  if (const Call* call = instr.as<Call>()) {
    if (call->is_plain() && call->callee()->has_body()) {
      return functions_[call->callee()->index()].calls_to_it.push_back(call);
    }
    for (const Src& argument : call->srcs()) mark(argument.def(), kAny);
  } else if (const Tex* tex = instr.as<Tex>()) {
    const bool is_query = tex->op() == TexOp::txs || tex->op() == TexOp::query_levels ||
                          tex->op() == TexOp::texture_samples;
    for (const Src& source : tex->srcs()) {
      if (source.def()->as<Deref>()) mark(source.def(), is_query ? kReferenced : kRead);
    }
  } else if (const Intrinsic* intrinsic = instr.as<Intrinsic>()) {
    if (intrinsic->op() == IntrinsicOp::load_push_constant) push_constants_ = kRead;
    if (intrinsic->op() == IntrinsicOp::vulkan_resource_index) mark(instr.def(), kReferenced);
    for (unsigned i = 0; i < instr.srcs().size(); ++i) {
      mark(instr.src(i), use_of_source(*intrinsic, intrinsic->info().sources[i]));
    }
  } else if (instr.is<Deref>()) {
    mark(instr.def(), kReferenced);
  }
}

void ResourceUse::mark(const Def* value, uint8_t use) {
  uint8_t& known = functions_[value->block()->function()->index()].values[value->index()];
  if ((known | use) == known) return;
  known |= use;
  pending_.emplace_back(value->instr(), use);
}

void ResourceUse::pass_back(const Instr& instr, uint8_t use) {
  const Intrinsic* intrinsic = instr.as<Intrinsic>();
  if (const Deref* deref = instr.as<Deref>()) {
    if (!deref->variable()) return mark(deref->src(0), use);
    variables_[deref->variable()->index()] |= use;
  } else if (instr.is<Alu>() || instr.is<Phi>()) {
    for (const Src& source : instr.srcs()) mark(source.def(), use);
  } else if (!intrinsic) {
    return;
  } else if (forwards_pointer(intrinsic->op())) {
    mark(instr.src(0), use);
  } else if (intrinsic->op() == IntrinsicOp::vulkan_resource_index) {
    bindings_[{intrinsic->desc_set(), intrinsic->binding()}] |= use;
  } else if (intrinsic->op() == IntrinsicOp::load_param) {
    FunctionState& function = functions_[instr.block()->function()->index()];
    uint8_t& known = function.params[intrinsic->param_idx()];
    if ((known | use) == known) return;
    known |= use;
    for (const Call* call : function.calls_to_it) mark(call->src(intrinsic->param_idx()), use);
  }
}

uint32_t ResourceUse::of(const Variable& variable) const {
  uint32_t use = variables_[variable.index()];
  if (variable.mode() == Mode::push_const) return (use | push_constants_) & kRead;
  const auto found = bindings_.find({variable.data().descriptor_set, variable.data().binding});
  if (found != bindings_.end()) use |= found->second;
  const bool is_writable = has(variable.mode(), Mode::ssbo | Mode::image) ||
                           variable.type()->without_arrays()->kind() == TypeKind::atomic_counter;
  return is_writable ? use : use & kRead;
}

}  // namespace nirvana::api
