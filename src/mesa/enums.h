// From Nirvana's enumerations to Mesa's. A value that Mesa lacks is refused.
#pragma once

#include "mesa.h"
#include "nirvana/type.h"

namespace nirvana::mesa {

gl_access_qualifier to_mesa(Access access);
nir_variable_mode to_mesa(Mode modes);
nir_memory_semantics to_mesa(Semantics semantics);
nir_fp_math_control to_mesa(MathFlags flags);
float_controls to_mesa(FloatControls controls);
nir_cmat_signed to_mesa(CmatSigned operands);

nir_alu_type to_mesa(AluType type);
nir_atomic_op to_mesa(AtomicOp op);
glsl_base_type to_mesa(BaseType base);
glsl_cmat_description to_mesa(CmatInfo info);
nir_descriptor_type to_mesa(DescriptorType type);
glsl_sampler_dim to_mesa(ImageDim dim);
pipe_format to_mesa(ImageFormat format);
glsl_interp_mode to_mesa(Interpolation mode);
glsl_matrix_layout to_mesa(MatrixLayout layout);
nir_ray_query_value to_mesa(RayQueryValue value);
nir_rounding_mode to_mesa(RoundingMode mode);
mesa_scope to_mesa(Scope scope);
nir_texop to_mesa(TexOp op);
nir_tex_src_type to_mesa(TexSrc role);

/// One line of a table from an enumeration to another.
template <typename Ours, typename Theirs>
struct Pair {
  Ours ours;
  Theirs theirs;
};

template <typename Ours, typename Theirs, size_t N>
Theirs look_up(Ours value, const Pair<Ours, Theirs> (&table)[N]) {
  for (const auto& pair : table) {
    if (pair.ours == value) return pair.theirs;
  }
  refuse("the " + std::string(enum_info(value).name()) + " " + std::string(name_of(value)));
}

}  // namespace nirvana::mesa
