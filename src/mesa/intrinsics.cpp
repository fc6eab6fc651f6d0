#include <bit>

#include "body.h"
#include "enums.h"

namespace nirvana::mesa {
namespace {

template <typename Enum>
uint32_t convert_as(uint32_t value) {
  return to_mesa(static_cast<Enum>(value));
}

uint32_t convert_index(Index index, uint32_t value) {
  switch (index) {
    case Index::access:
    case Index::dst_access:
    case Index::src_access: return convert_as<Access>(value);
    case Index::alu_op:
    case Index::reduction_op: return counterpart_of(static_cast<Op>(value)).op;
    case Index::atomic_op: return convert_as<AtomicOp>(value);
    case Index::cmat_desc: return std::bit_cast<uint32_t>(to_mesa(CmatInfo::unpack(value)));
    case Index::cmat_signed: return convert_as<CmatSigned>(value);
    case Index::desc_type: return convert_as<DescriptorType>(value);
    case Index::dest_type:
    case Index::src_type: return convert_as<AluType>(value);
    case Index::execution_scope:
    case Index::memory_scope: return convert_as<Scope>(value);
    case Index::format: return convert_as<ImageFormat>(value);
    case Index::image_dim: return convert_as<ImageDim>(value);
    case Index::interp_mode: return convert_as<Interpolation>(value);
    case Index::math_flags: return convert_as<MathFlags>(value);
    case Index::matrix_layout: return convert_as<MatrixLayout>(value);
    case Index::memory_modes: return convert_as<Mode>(value);
    case Index::memory_semantics: return convert_as<Semantics>(value);
    case Index::ray_query_value: return convert_as<RayQueryValue>(value);
    case Index::rounding_mode: return convert_as<RoundingMode>(value);
    default: return value;
  }
}

bool takes_resource_index(const Src& use) {
  const Intrinsic* user = use.user() ? use.user()->as<Intrinsic>() : nullptr;
  return user && (user->op() == IntrinsicOp::load_vulkan_descriptor ||
                  user->op() == IntrinsicOp::vulkan_resource_reindex);
}

}  // namespace

nir_def* BodyBuilder::emit_intrinsic(const Intrinsic& intrinsic) {
  using enum IntrinsicOp;
  // Mesa names an image in a heap by a deref, until the driver has lowered the heaps.
  const auto [op, remedy] =
      counterpart_of(image_op_in_form(intrinsic.op(), ImageForm::deref).value_or(intrinsic.op()));
  const Shape shape = intrinsic.def() ? intrinsic.def()->shape() : Shape();
  switch (intrinsic.op()) {
    case barrier: emit_barrier(intrinsic); return nullptr;
    case ddx:
    case ddx_fine:
    case ddx_coarse:
    case ddy:
    case ddy_fine:
    case ddy_coarse: return emit_derivative(intrinsic, op);
    case quad_broadcast:
    case quad_swap_horizontal:
    case quad_swap_vertical:
    case quad_swap_diagonal:
      if (b_.shader->info.stage == MESA_SHADER_FRAGMENT)
        b_.shader->info.fs.require_full_quads = true;
      break;
    default: break;
  }

  nir_intrinsic_instr* instr = create(intrinsic, op);
  switch (remedy) {
    case Remedy::descriptor: return emit_descriptor_step(intrinsic, instr);
    case Remedy::swizzle_mask: nir_intrinsic_set_swizzle_mask(instr, intrinsic.base()); break;
    case Remedy::refuse_vector:
      if (shape.components > 1) refuse("an atomic operation on a vector");
      break;
    default: break;
  }
  if (nir_intrinsic_has_access(instr)) adjust_access(intrinsic, *instr);
  if (op == nir_intrinsic_image_deref_load && has(intrinsic.access(), Access::atomic)) {
    return nir_pad_vector(&b_, insert(instr, {1, shape.bits}), shape.components);
  }
  return insert(instr, shape);
}

/// The instruction with its sources and indices.
nir_intrinsic_instr* BodyBuilder::create(const Intrinsic& intrinsic, nir_intrinsic_op op) {
  const nir_intrinsic_info& info = nir_intrinsic_infos[op];
  nir_intrinsic_instr* instr = nir_intrinsic_instr_create(b_.shader, op);
  for (unsigned i = 0; i < info.num_srcs; ++i) {
    instr->src[i] = source(intrinsic.src(i));
    if (info.src_components[i] == 0) instr->num_components = instr->src[i].ssa->num_components;
  }
  for (const Index index : intrinsic.info().indices) {
    const std::optional<nir_intrinsic_index_flag> flag = counterpart_of(index);
    if (!flag || info.index_map[*flag] == 0) continue;
    instr->const_index[info.index_map[*flag] - 1] =
        static_cast<int>(convert_index(index, intrinsic.get(index)));
  }
  return instr;
}

nir_def* BodyBuilder::insert(nir_intrinsic_instr* instr, Shape shape) {
  const nir_intrinsic_info& info = nir_intrinsic_infos[instr->intrinsic];
  if (info.has_dest) {
    if (info.dest_components == 0) instr->num_components = shape.components;
    nir_def_init(&instr->instr, &instr->def, shape.components, shape.bits);
  }
  nir_builder_instr_insert(&b_, &instr->instr);
  return info.has_dest ? &instr->def : nullptr;
}

nir_def* BodyBuilder::emit_descriptor_step(const Intrinsic& intrinsic, nir_intrinsic_instr* instr) {
  nir_address_format format = nir_address_format_64bit_global;
  nir_resource_type resource = nir_resource_type_acceleration_structure;
  if (intrinsic.desc_type() == DescriptorType::ubo) {
    format = options_.ubo_addr_format;
    resource = nir_resource_type_uniform_buffer;
  } else if (intrinsic.desc_type() == DescriptorType::ssbo) {
    const bool is_read_only =
        intrinsic.has_index(Index::binding)
            ? declarations_.variables.is_read_only(intrinsic.desc_set(), intrinsic.binding())
            : intrinsic.has_index(Index::access) && has(intrinsic.access(), Access::non_writeable);
    format = options_.ssbo_addr_format;
    resource = is_read_only ? nir_resource_type_read_only_storage_buffer
                            : nir_resource_type_read_write_storage_buffer;
  }
  if (nir_intrinsic_has_resource_type(instr)) nir_intrinsic_set_resource_type(instr, resource);

  const Shape shape(nir_address_format_num_components(format), nir_address_format_bit_size(format));
  if (shape != intrinsic.def()->shape()) {
    for (const Src& use : intrinsic.def()->uses()) {
      if (!takes_resource_index(use)) refuse("a resource index that is used as a number");
    }
  }
  return insert(instr, shape);
}

nir_def* BodyBuilder::emit_derivative(const Intrinsic& intrinsic, nir_intrinsic_op op) {
  const shader_info& info = b_.shader->info;
  nir_def* operand = value(intrinsic.src(0));
  if (info.stage == MESA_SHADER_COMPUTE && info.derivative_group == DERIVATIVE_GROUP_NONE) {
    return nir_imm_zero(&b_, operand->num_components, operand->bit_size);
  }
  b_.fp_math_ctrl = to_mesa(intrinsic.math_flags());
  nir_def* result = nir_build_deriv(&b_, operand, op);
  b_.fp_math_ctrl = nir_fp_fast_math;
  return result;
}

void BodyBuilder::emit_barrier(const Intrinsic& barrier) {
  // Back ends take shared memory to be coherent, and know no barriers on a ray's payload.
  constexpr Semantics kOrdering = Semantics::acquire | Semantics::release;
  Mode modes = barrier.memory_modes() & ~Mode::shader_call_data;
  Semantics semantics = barrier.memory_semantics();
  if (modes == Mode::shared) semantics &= kOrdering;
  if (!has(semantics, kOrdering)) modes &= ~Mode::shared;
  const bool orders_memory = modes != Mode::none && semantics != Semantics::none;
  const Scope execution = barrier.execution_scope();
  if (!orders_memory && (execution == Scope::none || execution == Scope::invocation)) return;

  nir_intrinsic_instr* instr = nir_intrinsic_instr_create(b_.shader, nir_intrinsic_barrier);
  nir_intrinsic_set_execution_scope(instr, to_mesa(execution));
  if (orders_memory) {
    nir_intrinsic_set_memory_scope(instr, to_mesa(barrier.memory_scope()));
    nir_intrinsic_set_memory_semantics(instr, to_mesa(semantics));
    nir_intrinsic_set_memory_modes(instr, to_mesa(modes));
  }
  insert(instr, {});
}

void BodyBuilder::adjust_access(const Intrinsic& intrinsic, nir_intrinsic_instr& instr) const {
  const Deref* place = intrinsic.srcs().empty() ? nullptr : intrinsic.deref();
  if (!place) return;
  unsigned access = nir_intrinsic_access(&instr);
  if (intrinsic.has_index(Index::atomic_op)) access |= ACCESS_COHERENT;
  if (place->modes() == Mode::shared) access &= ~ACCESS_COHERENT;
  if (place->modes() == Mode::ssbo && options_.workarounds.force_ssbo_non_uniform) {
    access |= ACCESS_NON_UNIFORM;
  }
  nir_intrinsic_set_access(&instr, static_cast<gl_access_qualifier>(access));
}

}  // namespace nirvana::mesa
