"""The intrinsics, under Mesa's names, and the constant indices that they carry."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Index:
    name: str
    type: str
    text: str


def index(word: str) -> Index:
    """A word is `name`, with `:Type` unless it is uint32_t, and `=text` where the text differs."""
    word, _, text = word.partition("=")
    name, _, type_name = word.partition(":")
    return Index(name, type_name or "uint32_t", text or name)


# In alphabetical order, which designated initializers of Indices follow.
INDICES = sorted((index(word) for word in """
    access:Access align_mul align_offset alu_op:Op atomic_op:AtomicOp base:int32_t binding bit_size
    builtin:BuiltIn cluster_size cmat_desc cmat_signed:CmatSigned column committed:bool component
    desc_set desc_type:DescriptorType dest_type:AluType dst_access:Access dual_source:bool
    execution_scope:Scope fmt_idx format:ImageFormat image_array:bool image_dim:ImageDim
    interp_mode:Interpolation location:int32_t math_flags:MathFlags matrix_layout:MatrixLayout
    memory_modes:Mode=mem_modes memory_scope:Scope memory_semantics:Semantics=mem_semantics
    num_array_elems num_components num_slots param_idx range range_base
    ray_query_value:RayQueryValue reduction_op:Op rounding_mode:RoundingMode saturate:bool
    src_access:Access src_type:AluType stream_id write_mask=wrmask
""".split()), key=lambda i: i.name)

ANY = -1  # Any number of components.
VARIABLE = 0  # The number that all such operands of one instruction share.


@dataclass(frozen=True)
class Source:
    name: str
    components: int
    is_deref: bool


@dataclass(frozen=True)
class Intrinsic:
    name: str
    sources: tuple[Source, ...]
    has_result: bool
    components: int
    bits: tuple[int, ...]
    indices: tuple[str, ...]
    flags: tuple[str, ...]

    @property
    def has_fixed_shape(self) -> bool:
        return self.components > 0 and bool(self.bits)


INTRINSICS: list[Intrinsic] = []

READ = ("can_eliminate",)
PURE = ("can_eliminate", "can_reorder")
SUBGROUP = ("can_eliminate", "cross_lane")


def source(word: str) -> Source:
    """`name` is a scalar, `&name` a deref; `name:3`, `name:n` and `name:any` are vectors."""
    name, _, size = word.lstrip("&").partition(":")
    is_deref = word.startswith("&")
    components = ANY if is_deref or size == "any" else VARIABLE if size == "n" else int(size or 1)
    return Source(name, components, is_deref)


def intrinsic(names: str, sources: str = "", result: str = "", indices: str = "",
              flags: tuple[str, ...] = ()) -> None:
    """result is `COMPONENTS` or `COMPONENTSxBITS|BITS`, of which the first width is the usual."""
    components, _, bits = result.partition("x")
    for name in names.split():
        INTRINSICS.append(Intrinsic(
            name, tuple(map(source, sources.split())), bool(result),
            VARIABLE if components in ("n", "") else int(components),
            tuple(int(width) for width in bits.split("|") if width), tuple(indices.split()), flags))


def atomics(prefix: str, address: str, indices: str) -> None:
    intrinsic(f"{prefix}_atomic", f"{address} value:n", "n", f"{indices} atomic_op")
    intrinsic(f"{prefix}_atomic_swap", f"{address} compare:n value:n", "n", f"{indices} atomic_op")


def system_values(names: str, result: str, indices: str = "") -> None:
    intrinsic(" ".join(f"load_{name}" for name in names.split()), "", result, indices, PURE)


BOOL = "1x1|32"
ALIGN = "align_mul align_offset"

# Variables and parameters
intrinsic("nop", flags=READ)
intrinsic("load_param", "", "n", "param_idx", READ)
intrinsic("load_deref", "&from", "n", "access", READ)
intrinsic("store_deref", "&to value:n", "", "write_mask access")
intrinsic("copy_deref", "&to &from", "", "dst_access src_access")
intrinsic("memcpy_deref", "&to &from size", "", "dst_access src_access")
atomics("deref", "&at", "access")
intrinsic("deref_buffer_array_length", "&array", "1x32|64", "access", PURE)
intrinsic("deref_mode_is", "&pointer", BOOL, "memory_modes", PURE)
intrinsic("addr_mode_is", "address:any", BOOL, "memory_modes", PURE)
intrinsic("interp_deref_at_centroid", "&input", "n", "", PURE)
intrinsic("interp_deref_at_sample", "&input sample", "n", "", PURE)
intrinsic("interp_deref_at_offset", "&input offset:2", "n", "", PURE)
intrinsic("interp_deref_at_vertex", "&input vertex", "n", "", PURE)

# Registers, after conversion out of SSA
intrinsic("decl_reg", "", "1x32", "num_components num_array_elems bit_size", READ)
intrinsic("load_reg", "reg", "n", "base", READ)
intrinsic("store_reg", "value:n reg", "", "base write_mask")

# Descriptors. A resource index is one 32-bit value; a descriptor points to the buffer's start.
intrinsic("vulkan_resource_index", "element", "1x32", "desc_set binding desc_type", PURE)
intrinsic("vulkan_resource_reindex", "index delta", "1x32", "desc_type", PURE)
intrinsic("load_vulkan_descriptor", "index", "n", "desc_type", PURE)
intrinsic("load_buffer_ptr_deref", "&descriptor", "n", "access desc_type", PURE)
intrinsic("get_ssbo_size get_ubo_size", "buffer:any", "1x32", "access", PURE)

# Memory by byte offset or address
intrinsic("load_ubo", "buffer:any offset", "n", f"access {ALIGN} range_base range", PURE)
intrinsic("load_ssbo", "buffer:any offset", "n", f"access {ALIGN}", READ)
intrinsic("store_ssbo", "value:n buffer:any offset", "", f"write_mask access {ALIGN}")
atomics("ssbo", "buffer:any offset", "access")
intrinsic("load_push_constant load_kernel_input load_constant", "offset", "n",
          f"base range {ALIGN}", PURE)
intrinsic("load_shared load_task_payload", "offset", "n", f"base access {ALIGN}", READ)
intrinsic("store_shared store_task_payload", "value:n offset", "",
          f"base write_mask access {ALIGN}")
atomics("shared", "offset", "base access")
atomics("task_payload", "offset", "base access")
intrinsic("load_scratch", "offset", "n", f"access {ALIGN}", READ)
intrinsic("store_scratch", "value:n offset", "", f"write_mask access {ALIGN}")
intrinsic("load_global", "address", "n", f"access {ALIGN}", READ)
intrinsic("load_global_constant", "address", "n", f"access {ALIGN}", PURE)
intrinsic("store_global", "value:n address", "", f"write_mask access {ALIGN}")
atomics("global", "address", "access")
intrinsic("barrier", "", "", "execution_scope memory_scope memory_semantics memory_modes")

# Inputs and outputs by location. An offset counts locations.
SLOT = "base component location num_slots builtin"
intrinsic("load_input load_per_primitive_input", "offset", "n", f"{SLOT} dest_type", PURE)
intrinsic("load_per_vertex_input load_input_vertex", "vertex offset", "n", f"{SLOT} dest_type",
          PURE)
intrinsic("load_interpolated_input", "barycentric:2 offset", "n", f"{SLOT} dest_type", PURE)
intrinsic("load_output", "offset", "n", f"{SLOT} dest_type dual_source", READ)
intrinsic("load_per_vertex_output load_per_primitive_output", "vertex offset", "n",
          f"{SLOT} dest_type", READ)
intrinsic("store_output", "value:n offset", "", f"{SLOT} write_mask src_type dual_source")
intrinsic("store_per_vertex_output store_per_primitive_output", "value:n vertex offset", "",
          f"{SLOT} write_mask src_type")
intrinsic("load_uniform", "offset", "n", "base range dest_type", PURE)
intrinsic("load_tile_image", "offset sample", "n", f"{SLOT} dest_type access", READ)
system_values("barycentric_pixel barycentric_centroid barycentric_sample", "2x32", "interp_mode")
system_values("""barycentric_model barycentric_coord_pixel barycentric_coord_centroid
                 barycentric_coord_sample""", "3x32", "interp_mode")
for kind, size in (("barycentric", 2), ("barycentric_coord", 3)):
    intrinsic(f"load_{kind}_at_sample", "sample", f"{size}x32", "interp_mode", PURE)
    intrinsic(f"load_{kind}_at_offset", "offset:2", f"{size}x32", "interp_mode", PURE)

# Storage images: by deref, by a driver's index, and by offset in a descriptor heap
IMAGE = "image_dim image_array format access"
for prefix, image in (("image_deref", "&image"), ("image", "image"), ("image_heap", "image")):
    texel = f"{image} coord:4 sample"
    intrinsic(f"{prefix}_load {prefix}_sparse_load", f"{texel} lod", "n", f"{IMAGE} dest_type",
              READ)
    intrinsic(f"{prefix}_store", f"{texel} value:n lod", "", f"{IMAGE} src_type")
    atomics(prefix, texel, IMAGE)
    intrinsic(f"{prefix}_size", f"{image} lod", "n", IMAGE, PURE)
    intrinsic(f"{prefix}_samples {prefix}_levels {prefix}_format {prefix}_order", image, "1x32",
              IMAGE, PURE)
intrinsic("is_sparse_texels_resident", "code", BOOL, "", PURE)
intrinsic("sparse_residency_code_and", "first second", "1x32", "", PURE)

# OpenGL's atomic counters
intrinsic("atomic_counter_read_deref", "&counter", "1x32", "", READ)
intrinsic("atomic_counter_inc_deref atomic_counter_post_dec_deref", "&counter", "1x32")
for operation in "add min max and or xor exchange".split():
    intrinsic(f"atomic_counter_{operation}_deref", "&counter value", "1x32")
intrinsic("atomic_counter_comp_swap_deref", "&counter compare value", "1x32")

# Fragments
intrinsic("ddx ddx_fine ddx_coarse ddy ddy_fine ddy_coarse", "value:n", "n", "math_flags", SUBGROUP)
intrinsic("demote terminate begin_invocation_interlock end_invocation_interlock")
intrinsic("demote_if terminate_if", "condition")
intrinsic("is_helper_invocation load_helper_invocation", "", BOOL, "", READ)

# Subgroups
intrinsic("elect", "", BOOL, "", SUBGROUP)
intrinsic("first_invocation last_invocation", "", "1x32", "", SUBGROUP)
intrinsic("vote_all vote_any quad_vote_all quad_vote_any", "condition", BOOL, "", SUBGROUP)
intrinsic("vote_feq vote_ieq", "value:n", BOOL, "", SUBGROUP)
intrinsic("ballot", "condition", "n", "", SUBGROUP)
intrinsic("inverse_ballot", "mask:n", BOOL, "", PURE)
intrinsic("ballot_bitfield_extract", "mask:4 invocation", BOOL, "", PURE)
intrinsic("""ballot_bit_count_reduce ballot_bit_count_inclusive ballot_bit_count_exclusive
             ballot_find_lsb ballot_find_msb""", "mask:4", "1x32", "", PURE)
intrinsic("read_first_invocation quad_swap_horizontal quad_swap_vertical quad_swap_diagonal",
          "value:n", "n", "", SUBGROUP)
intrinsic("read_invocation shuffle shuffle_xor shuffle_up shuffle_down quad_broadcast",
          "value:n invocation", "n", "", SUBGROUP)
intrinsic("rotate", "value:n delta", "n", "cluster_size", SUBGROUP)
intrinsic("reduce", "value:n", "n", "reduction_op cluster_size", SUBGROUP)
intrinsic("inclusive_scan exclusive_scan", "value:n", "n", "reduction_op", SUBGROUP)
intrinsic("quad_swizzle_amd masked_swizzle_amd", "value:n", "n", "base", SUBGROUP)
intrinsic("write_invocation_amd", "value:n written:n invocation", "n", "", SUBGROUP)
intrinsic("mbcnt_amd", "mask addend", "1x32", "", PURE)

# Geometry, task and mesh
intrinsic("emit_vertex end_primitive", "", "", "stream_id")
intrinsic("set_vertex_and_primitive_count", "vertices primitives decomposed", "", "stream_id")
intrinsic("launch_mesh_workgroups", "count:3", "", "base range")
intrinsic("launch_mesh_workgroups_with_payload_deref", "count:3 &payload")

# Rays
intrinsic("trace_ray", """scene flags cull_mask sbt_offset sbt_stride miss_index origin:3 t_min
                          direction:3 t_max &payload""")
intrinsic("execute_callable", "sbt_index &payload")
intrinsic("report_ray_intersection", "t hit_kind", BOOL)
intrinsic("accept_ray_intersection ignore_ray_intersection terminate_ray")
intrinsic("rq_initialize", "&query scene flags cull_mask origin:3 t_min direction:3 t_max")
intrinsic("rq_terminate rq_confirm_intersection", "&query")
intrinsic("rq_generate_intersection", "&query t")
intrinsic("rq_proceed", "&query", BOOL)
intrinsic("rq_load", "&query", "n", "ray_query_value committed column")

# Cooperative matrices, which live in variables. cmat_desc is a packed CmatInfo.
intrinsic("cmat_construct", "&to value")
intrinsic("cmat_load", "&to &from stride", "", "matrix_layout access")
intrinsic("cmat_store", "&to &from stride", "", "matrix_layout access")
intrinsic("cmat_length", "", "1x32", "cmat_desc", PURE)
intrinsic("cmat_muladd", "&to &a &b &c", "", "saturate cmat_signed")
intrinsic("cmat_convert", "&to &from", "", "saturate cmat_signed math_flags")
intrinsic("cmat_unary_op", "&to &from", "", "alu_op math_flags")
intrinsic("cmat_binary_op", "&to &a &b", "", "alu_op math_flags")
intrinsic("cmat_scalar_op", "&to &from value", "", "alu_op math_flags")
intrinsic("cmat_bitcast cmat_copy cmat_transpose", "&to &from")
intrinsic("cmat_extract", "&from element", "1", "", READ)
intrinsic("cmat_insert", "&to value &from element")

# The rest
intrinsic("convert_alu_types", "value:n", "n", "src_type dest_type rounding_mode saturate", PURE)
intrinsic("shader_clock", "", "2x32", "memory_scope", READ)
intrinsic("printf", "&arguments", "1x32", "fmt_idx")
intrinsic("abort", "&message")
intrinsic("debug_break")

system_values("""
    vertex_id vertex_id_zero_base instance_id first_vertex base_vertex base_instance draw_id
    invocation_id primitive_id patch_vertices_in view_index sample_id sample_mask_in layer_id
    frag_invocation_count frag_shading_rate local_invocation_index work_dim subgroup_size
    subgroup_id subgroup_invocation num_subgroups mesh_view_count ray_t_min ray_t_max
    ray_instance_custom_index ray_hit_kind ray_flags ray_geometry_index cull_mask warps_per_sm_nv
    sm_count_nv warp_id_nv sm_id_nv core_id core_count_arm core_max_id_arm warp_id_arm
    warp_max_id_arm
""", "1x32")
system_values("point_coord sample_pos frag_size tess_level_inner", "2x32")
system_values("""
    tess_coord num_workgroups workgroup_size workgroup_id local_invocation_id ray_launch_id
    ray_launch_size ray_world_origin ray_world_direction ray_object_origin ray_object_direction
""", "3x32")
system_values("frag_coord tess_level_outer", "4x32")
system_values("front_face fully_covered", BOOL)
system_values("global_invocation_id base_global_invocation_id base_workgroup_id global_size",
              "3x32|64")
system_values("global_invocation_index", "1x32|64")
system_values("shader_record_ptr", "1x64")
system_values("constant_base_ptr global_base_ptr", "1x64|32")
system_values("""subgroup_eq_mask subgroup_ge_mask subgroup_gt_mask subgroup_le_mask
                 subgroup_lt_mask""", "nx32|64")
system_values("ray_object_to_world ray_world_to_object ray_triangle_vertex_positions", "3x32",
              "column")
intrinsic("load_mesh_view_indices", "view", "1x32", "", PURE)
