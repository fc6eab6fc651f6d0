// Every kind of instruction but the intrinsics.
#include "body.h"
#include "enums.h"

namespace nirvana::mesa {
namespace {

constexpr Pair<JumpKind, nir_jump_type> kJumps[] = {
    {JumpKind::break_, nir_jump_break},
    {JumpKind::return_, nir_jump_return},
    {JumpKind::halt, nir_jump_halt},
};

constexpr Pair<DerefKind, nir_deref_type> kDerefKinds[] = {
    {DerefKind::var, nir_deref_type_var},
    {DerefKind::struct_, nir_deref_type_struct},
    {DerefKind::array, nir_deref_type_array},
    {DerefKind::cast, nir_deref_type_cast},
    {DerefKind::ptr_as_array, nir_deref_type_ptr_as_array},
};

constexpr Pair<CallKind, unsigned> kReductions[] = {
    {CallKind::cmat_call_reduce_rows, NIR_CMAT_REDUCE_ROW},
    {CallKind::cmat_call_reduce_columns, NIR_CMAT_REDUCE_COLUMN},
    {CallKind::cmat_call_reduce_all, NIR_CMAT_REDUCE_ROW | NIR_CMAT_REDUCE_COLUMN},
    {CallKind::cmat_call_reduce_2x2, NIR_CMAT_REDUCE_2X2},
};

unsigned math_control_of(const Alu& alu) {
  const unsigned declared = to_mesa(alu.math_flags());
  switch (alu.op()) {
    case Op::ffma: return declared | nir_fp_exact;
    // Applications count on these for infinities, and so Mesa's translator keeps those.
    case Op::fmin:
    case Op::fmax: return declared | nir_fp_preserve_inf;
    default: return declared;
  }
}

bool is_stepped_along(const Deref& deref) {
  for (const Src& use : deref.def()->uses()) {
    const Deref* next = use.user() ? use.user()->as<Deref>() : nullptr;
    if (next && next->deref_kind() == DerefKind::ptr_as_array) return true;
  }
  return false;
}

void copy_tex_info(const TexInfo& from, nir_tex_instr& to) {
  to.op = to_mesa(from.op);
  to.sampler_dim = to_mesa(from.dim);
  to.dest_type = to_mesa(sized(from.dest_type, 32));
  to.is_array = from.is_array;
  to.is_shadow = from.is_shadow;
  to.is_new_style_shadow = from.is_shadow && from.op != TexOp::tg4;
  to.is_sparse = from.is_sparse;
  to.component = from.component;
  to.is_gather_implicit_lod = from.is_gather_implicit_lod;
  to.texture_non_uniform = from.texture_non_uniform;
  to.sampler_non_uniform = from.sampler_non_uniform;
  for (size_t i = 0; from.has_tg4_offsets && i < from.tg4_offsets.size(); ++i) {
    to.tg4_offsets[i / 2][i % 2] = from.tg4_offsets[i];
  }
}

}  // namespace

nir_def* BodyBuilder::emit(const Instr& instr) {
  const Def* result = instr.def();
  switch (instr.kind()) {
    case InstrKind::alu: return emit_alu(*instr.as<Alu>());
    case InstrKind::deref: return emit_deref(*instr.as<Deref>());
    case InstrKind::intrinsic: return emit_intrinsic(*instr.as<Intrinsic>());
    case InstrKind::tex: return emit_tex(*instr.as<Tex>());
    case InstrKind::load_const: return emit_constant(*instr.as<LoadConst>());
    case InstrKind::undef: return nir_undef(&b_, result->components(), result->bits());
    case InstrKind::call: emit_call(*instr.as<Call>()); break;
    case InstrKind::jump: nir_jump(&b_, look_up(instr.as<Jump>()->jump_kind(), kJumps)); break;
    case InstrKind::phi: {
      nir_phi_instr* phi = nir_phi_instr_create(b_.shader);
      nir_def_init(&phi->instr, &phi->def, result->components(), result->bits());
      phis_.push_back(instr.as<Phi>());
      return &phi->def;
    }
  }
  return nullptr;
}

nir_def* BodyBuilder::emit_alu(const Alu& alu) {
  const nir_op op = counterpart_of(alu.op()).op;
  nir_alu_instr* instr = nir_alu_instr_create(b_.shader, op);
  for (unsigned i = 0; i < alu.srcs().size(); ++i) {
    const ConstOperand operand = alu.operand(i);
    instr->src[i].src = source(operand.def());
    for (unsigned c = 0; c < operand.components(); ++c) {
      instr->src[i].swizzle[c] = operand.swizzle()[c];
    }
  }
  instr->fp_math_ctrl = nir_op_valid_fp_math_ctrl(op, math_control_of(alu));
  instr->no_signed_wrap = has(alu.math_flags(), MathFlags::no_signed_wrap);
  instr->no_unsigned_wrap = has(alu.math_flags(), MathFlags::no_unsigned_wrap);
  nir_def_init(&instr->instr, &instr->def, alu.def()->components(), alu.def()->bits());
  nir_builder_instr_insert(&b_, &instr->instr);
  return &instr->def;
}

nir_def* BodyBuilder::emit_constant(const LoadConst& constant) {
  const Shape shape = constant.def()->shape();
  nir_load_const_instr* instr =
      nir_load_const_instr_create(b_.shader, shape.components, shape.bits);
  for (unsigned i = 0; i < shape.components; ++i) {
    instr->value[i] = nir_const_value_for_raw_uint(constant.values()[i], shape.bits);
  }
  nir_builder_instr_insert(&b_, &instr->instr);
  return &instr->def;
}

// A step takes its type from its parent in Mesa, since a variable's type may have gained offsets.
nir_def* BodyBuilder::emit_deref(const Deref& deref) {
  nir_deref_instr* instr =
      nir_deref_instr_create(b_.shader, look_up(deref.deref_kind(), kDerefKinds));
  instr->modes = to_mesa(deref.modes());
  if (const Variable* variable = deref.variable()) {
    instr->var = declarations_.variables[variable];
    instr->type = instr->var->type;
  } else if (deref.deref_kind() == DerefKind::cast) {
    describe_cast(deref, *instr);
  } else {
    instr->parent = source(deref.src(0));
    const glsl_type* whole = nir_src_as_deref(instr->parent)->type;
    if (deref.deref_kind() == DerefKind::struct_) {
      instr->strct.index = deref.member();
      instr->type = glsl_get_struct_field(whole, deref.member());
    } else {
      const bool steps_in = deref.deref_kind() == DerefKind::array;
      instr->arr.index = source(deref.array_index());
      instr->arr.in_bounds = deref.is_in_bounds();
      instr->type = steps_in ? glsl_get_array_element(whole) : whole;
      if (steps_in && glsl_type_is_vector(whole)) modes_with_component_derefs_ |= instr->modes;
    }
  }
  nir_def_init(&instr->instr, &instr->def, deref.def()->components(), deref.def()->bits());
  nir_builder_instr_insert(&b_, &instr->instr);
  return &instr->def;
}

void BodyBuilder::describe_cast(const Deref& deref, nir_deref_instr& cast) {
  cast.parent = source(deref.src(0));
  cast.type = declarations_.types[deref.type()];
  // A stride of zero stands for the size of the type here, and for no stride at all in Mesa.
  cast.cast.ptr_stride =
      is_stepped_along(deref) && deref.type()->has_layout() ? deref.stride() : deref.cast().stride;
  cast.cast.align_mul = deref.cast().align_mul;
  cast.cast.align_offset = deref.cast().align_offset;
  const Intrinsic* origin = deref.src(0)->as<Intrinsic>();
  if (origin && origin->op() == IntrinsicOp::load_vulkan_descriptor && !cast.cast.align_mul) {
    cast.cast.align_mul =
        deref.modes() == Mode::ubo ? options_.min_ubo_alignment : options_.min_ssbo_alignment;
  }
}

nir_def* BodyBuilder::emit_tex(const Tex& tex) {
  const TexInfo& info = tex.info();
  if (info.op == TexOp::query_levels && info.dim == ImageDim::ms) return nir_imm_int(&b_, 1);

  nir_tex_instr* instr = nir_tex_instr_create(b_.shader, tex.srcs().size());
  copy_tex_info(info, *instr);
  nir_tex_src* next = instr->src;
  for (const Src& operand : tex.srcs()) {
    *next = nir_tex_src_for_ssa(to_mesa(operand.role()), value(operand.def()));
    if (operand.role() == TexSrc::coord) instr->coord_components = operand.def()->components();
    if (next->src_type == nir_tex_src_sampler_deref && options_.workarounds.force_tex_non_uniform) {
      instr->texture_non_uniform = instr->sampler_non_uniform = true;
    }
    ++next;
  }
  // Drivers expect 32-bit texels here, and narrow them later where they can.
  nir_def_init(&instr->instr, &instr->def, nir_tex_instr_dest_size(instr), 32);
  nir_builder_instr_insert(&b_, &instr->instr);
  if (instr->def.num_components != tex.def()->components()) refuse("a texel of that size");
  if (tex.def()->bits() == 32) return &instr->def;

  nir_def* texel = nir_type_convert(&b_, &instr->def, instr->dest_type, to_mesa(info.dest_type),
                                    nir_rounding_mode_undef);
  if (!info.is_sparse) return texel;
  const unsigned last = texel->num_components - 1;
  nir_def* code = nir_u2uN(&b_, nir_channel(&b_, &instr->def, last), texel->bit_size);
  return nir_vector_insert_imm(&b_, texel, code, last);
}

void BodyBuilder::emit_call(const Call& call) {
  if (call.is_plain()) refuse("a call of a function that has no body");
  nir_function* callee = declarations_.functions[call.callee()->index()];
  callee->cmat_call = true;
  const bool is_per_element = call.call_kind() == CallKind::cmat_call_per_element;
  nir_cmat_call_instr* instr = nir_cmat_call_instr_create(
      b_.shader, is_per_element ? nir_cmat_call_op_per_element_op : nir_cmat_call_op_reduce,
      callee);
  nir_src* next = instr->params;
  *next++ = source(call.src(0));
  if (is_per_element) {
    // The driver puts each element's row and column here.
    for (unsigned i = 0; i < 2; ++i) *next++ = nir_src_for_ssa(nir_imm_int(&b_, 0));
  } else {
    instr->const_index[0] = static_cast<int>(look_up(call.call_kind(), kReductions));
  }
  for (const Src& argument : call.srcs().subspan(1)) *next++ = source(argument.def());
  nir_builder_instr_insert(&b_, &instr->instr);
}

}  // namespace nirvana::mesa
