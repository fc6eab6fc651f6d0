"""The intrinsics, under Mesa's names, and the constant indices that they carry."""

from dataclasses import dataclass, replace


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
    spec_idx src_access:Access src_type:AluType stream_id write_mask=wrmask
""".split()), key=lambda i: i.name)

ANY = -1  # Any number of components.
VARIABLE = 0  # The number that all such operands of one instruction share.


# The sources that code looks for. A source with one of these names has that SourceRole.
ROLES = "value compare buffer offset address image coord sample lod vertex".split()
# A source with one of these names says which memory is meant, as each deref does.
PLACES = ("buffer", "address", "image", "scene")


@dataclass(frozen=True)
class Source:
    name: str
    components: int
    is_deref: bool
    is_read: bool
    is_written: bool

    @property
    def role(self) -> str:
        return self.name if self.name in ROLES else "other"

    @property
    def is_place(self) -> bool:
        return self.is_deref or self.name in PLACES


@dataclass(frozen=True)
class Traits:
    kind: str = "other"  # An IntrinsicKind.
    can_eliminate: bool = False
    can_reorder: bool = False
    cross_lane: bool = False
    reads_lane: bool = False
    modes: str = "none"  # The memory that it reaches other than through a deref.

    def of(self, modes: str) -> "Traits":
        return replace(self, modes=modes)


@dataclass(frozen=True)
class Intrinsic:
    name: str
    sources: tuple[Source, ...]
    has_result: bool
    components: int
    bits: tuple[int, ...]
    indices: tuple[str, ...]
    traits: Traits

    @property
    def has_fixed_shape(self) -> bool:
        return self.components > 0 and bool(self.bits)


INTRINSICS: list[Intrinsic] = []
# The forms of each image intrinsic: by deref, by a driver's index, and by offset in a heap.
IMAGE_FORMS = ("image_deref", "image", "image_heap")
IMAGE_OPERATIONS = "load sparse_load store atomic atomic_swap size samples levels format order"

EFFECT = Traits()
READ = Traits(can_eliminate=True)
PURE = replace(READ, can_reorder=True)
SUBGROUP = replace(READ, kind="subgroup", cross_lane=True)
DERIVATIVE = replace(SUBGROUP, kind="derivative")
SYSTEM_VALUE = replace(PURE, kind="system_value")
LANE = replace(PURE, reads_lane=True)
INTERPOLATION = replace(PURE, kind="interpolation")
LOAD = replace(READ, kind="load")
CONSTANT_LOAD = replace(PURE, kind="load")
STORE = Traits("store")
ATOMIC = Traits("atomic")
COPY = Traits("copy")
DISCARD = Traits("discard")
SHADER_CALL = Traits("shader_call")


def source(word: str, kind: str) -> Source:
    """`name` is a scalar, `&name` a deref; `name:3`, `name:n` and `name:any` are vectors.

    The intrinsic's kind says whether it reads or writes the place that a source names. Where it
    does not, the word ends in `/r`, `/w` or `/rw`.
    """
    word, _, use = word.partition("/")
    name, _, size = word.lstrip("&").partition(":")
    is_deref = word.startswith("&")
    components = ANY if is_deref or size == "any" else VARIABLE if size == "n" else int(size or 1)
    if not use and (is_deref or name in PLACES):
        use = {"load": "r", "interpolation": "r", "store": "w", "atomic": "rw"}.get(kind, "")
    return Source(name, components, is_deref, "r" in use, "w" in use)


def intrinsic(names: str, sources: str = "", result: str = "", indices: str = "",
              traits: Traits = EFFECT) -> None:
    """result is `COMPONENTS` or `COMPONENTSxBITS|BITS`, of which the first width is the usual."""
    components, _, bits = result.partition("x")
    for name in names.split():
        INTRINSICS.append(Intrinsic(
            name, tuple(source(word, traits.kind) for word in sources.split()), bool(result),
            VARIABLE if components in ("n", "") else int(components),
            tuple(int(width) for width in bits.split("|") if width), tuple(indices.split()),
            traits))


def atomics(prefix: str, address: str, indices: str, modes: str = "none") -> None:
    for suffix, data in (("", "value:n"), ("_swap", "compare:n value:n")):
        intrinsic(f"{prefix}_atomic{suffix}", f"{address} {data}", "n", f"{indices} atomic_op",
                  ATOMIC.of(modes))


def system_values(names: str, result: str, indices: str = "", reads_lane: bool = False) -> None:
    intrinsic(" ".join(f"load_{name}" for name in names.split()), "", result, indices,
              replace(SYSTEM_VALUE, reads_lane=reads_lane))


BOOL = "1x1|32"
ALIGN = "align_mul align_offset"

# Variables and parameters
intrinsic("nop", traits=READ)
intrinsic("load_param", "", "n", "param_idx", READ)
intrinsic("load_deref", "&from", "n", "access", LOAD)
intrinsic("store_deref", "&to value:n", "", "write_mask access", STORE)
intrinsic("copy_deref", "&to/w &from/r", "", "dst_access src_access", COPY)
intrinsic("memcpy_deref", "&to/w &from/r size", "", "dst_access src_access", COPY)
atomics("deref", "&at", "access")
intrinsic("deref_buffer_array_length", "&array", "1x32|64", "access", PURE)
intrinsic("deref_mode_is", "&pointer", BOOL, "memory_modes", PURE)
intrinsic("addr_mode_is", "address:any", BOOL, "memory_modes", PURE)
intrinsic("interp_deref_at_centroid", "&input", "n", "", INTERPOLATION)
intrinsic("interp_deref_at_sample", "&input sample", "n", "", INTERPOLATION)
intrinsic("interp_deref_at_offset", "&input offset:2", "n", "", INTERPOLATION)
intrinsic("interp_deref_at_vertex", "&input vertex", "n", "", INTERPOLATION)

# Registers, after conversion out of SSA
intrinsic("decl_reg", "", "1x32", "num_components num_array_elems bit_size", READ)
intrinsic("load_reg", "reg", "n", "base", READ)
intrinsic("store_reg", "value:n reg", "", "base write_mask")

intrinsic("load_spec_constant", "", "1", "spec_idx", PURE)

# Descriptors. A resource index has the shape that Shader::resource_index_shape() gives, and a
# descriptor is a pointer to the buffer's start.
intrinsic("vulkan_resource_index", "element", "nx32|64", "desc_set binding desc_type", PURE)
intrinsic("vulkan_resource_reindex", "index:n delta", "nx32|64", "desc_type", PURE)
intrinsic("load_vulkan_descriptor", "index:any", "n", "desc_type", PURE)
intrinsic("load_buffer_ptr_deref", "&descriptor", "n", "access desc_type", PURE)
intrinsic("get_ssbo_size get_ubo_size", "buffer:any", "1x32", "access", PURE)

# Memory by byte offset or address. A kernel's arguments count as uniforms.
intrinsic("load_ubo", "buffer:any offset", "n", f"access {ALIGN} range_base range",
          CONSTANT_LOAD.of("ubo"))
intrinsic("load_ssbo", "buffer:any offset", "n", f"access {ALIGN}", LOAD.of("ssbo"))
intrinsic("store_ssbo", "value:n buffer:any offset", "", f"write_mask access {ALIGN}",
          STORE.of("ssbo"))
atomics("ssbo", "buffer:any offset", "access", "ssbo")
for name, mode in (("push_constant", "push_const"), ("kernel_input", "uniform"),
                   ("constant", "constant")):
    intrinsic(f"load_{name}", "offset", "n", f"base range {ALIGN}", CONSTANT_LOAD.of(mode))
for mode in ("shared", "task_payload"):
    intrinsic(f"load_{mode}", "offset", "n", f"base access {ALIGN}", LOAD.of(mode))
    intrinsic(f"store_{mode}", "value:n offset", "", f"base write_mask access {ALIGN}",
              STORE.of(mode))
    atomics(mode, "offset", "base access", mode)
for name, mode in (("ray_payload", "shader_call_data"), ("hit_attrib", "ray_hit_attrib")):
    intrinsic(f"load_{name}", "offset", "n", f"access {ALIGN}", LOAD.of(mode))
    intrinsic(f"store_{name}", "value:n offset", "", f"write_mask access {ALIGN}", STORE.of(mode))
for mode in ("resource_heap", "sampler_heap"):
    intrinsic(f"load_{mode}_data", "offset", "n", f"access {ALIGN}", CONSTANT_LOAD.of(mode))
intrinsic("load_scratch", "offset", "n", f"access {ALIGN}", LOAD.of("function_temp"))
intrinsic("store_scratch", "value:n offset", "", f"write_mask access {ALIGN}",
          STORE.of("function_temp"))
intrinsic("load_global", "address", "n", f"access {ALIGN}", LOAD.of("global"))
intrinsic("load_global_constant", "address", "n", f"access {ALIGN}", CONSTANT_LOAD.of("constant"))
intrinsic("store_global", "value:n address", "", f"write_mask access {ALIGN}", STORE.of("global"))
atomics("global", "address", "access", "global")
intrinsic("barrier", "", "", "execution_scope memory_scope memory_semantics memory_modes")

# Inputs and outputs by location. An offset counts locations.
SLOT = "base component location num_slots builtin"
INPUT = CONSTANT_LOAD.of("shader_in")
intrinsic("load_input load_per_primitive_input", "offset", "n", f"{SLOT} dest_type", INPUT)
intrinsic("load_per_vertex_input load_input_vertex", "vertex offset", "n", f"{SLOT} dest_type",
          INPUT)
intrinsic("load_interpolated_input", "barycentric:2 offset", "n", f"{SLOT} dest_type", INPUT)
intrinsic("load_output", "offset", "n", f"{SLOT} dest_type dual_source", LOAD.of("shader_out"))
intrinsic("load_per_vertex_output load_per_primitive_output", "vertex offset", "n",
          f"{SLOT} dest_type", LOAD.of("shader_out"))
intrinsic("store_output", "value:n offset", "", f"{SLOT} write_mask src_type dual_source",
          STORE.of("shader_out"))
intrinsic("store_per_vertex_output store_per_primitive_output", "value:n vertex offset", "",
          f"{SLOT} write_mask src_type", STORE.of("shader_out"))
intrinsic("load_uniform", "offset", "n", "base range dest_type", CONSTANT_LOAD.of("uniform"))
intrinsic("load_tile_image", "offset sample", "n", f"{SLOT} dest_type access",
          LOAD.of("tile_image"))
system_values("barycentric_pixel barycentric_centroid barycentric_sample", "2x32", "interp_mode")
system_values("""barycentric_model barycentric_coord_pixel barycentric_coord_centroid
                 barycentric_coord_sample""", "3x32", "interp_mode")
for kind, size in (("barycentric", 2), ("barycentric_coord", 3)):
    intrinsic(f"load_{kind}_at_sample", "sample", f"{size}x32", "interp_mode", PURE)
    intrinsic(f"load_{kind}_at_offset", "offset:2", f"{size}x32", "interp_mode", PURE)

# Storage images
IMAGE = "image_dim image_array format access"
for prefix, image in zip(IMAGE_FORMS, ("&image", "image", "image")):
    texel = f"{image} coord:4 sample"
    intrinsic(f"{prefix}_load {prefix}_sparse_load", f"{texel} lod", "n", f"{IMAGE} dest_type",
              LOAD.of("image"))
    intrinsic(f"{prefix}_store", f"{texel} value:n lod", "", f"{IMAGE} src_type", STORE.of("image"))
    atomics(prefix, texel, IMAGE, "image")
    intrinsic(f"{prefix}_size", f"{image} lod", "n", IMAGE, PURE)
    intrinsic(f"{prefix}_samples {prefix}_levels {prefix}_format {prefix}_order", image, "1x32",
              IMAGE, PURE)
intrinsic("is_sparse_texels_resident", "code", BOOL, "", PURE)
intrinsic("sparse_residency_code_and", "first second", "1x32", "", PURE)

# OpenGL's atomic counters
intrinsic("atomic_counter_read_deref", "&counter", "1x32", "", replace(READ, kind="atomic"))
intrinsic("atomic_counter_inc_deref atomic_counter_post_dec_deref", "&counter", "1x32", "", ATOMIC)
for operation in "add min max and or xor exchange".split():
    intrinsic(f"atomic_counter_{operation}_deref", "&counter value", "1x32", "", ATOMIC)
intrinsic("atomic_counter_comp_swap_deref", "&counter compare value", "1x32", "", ATOMIC)

# Fragments
intrinsic("ddx ddx_fine ddx_coarse ddy ddy_fine ddy_coarse", "value:n", "n", "math_flags",
          DERIVATIVE)
intrinsic("demote terminate", traits=DISCARD)
intrinsic("demote_if terminate_if", "condition", traits=DISCARD)
intrinsic("begin_invocation_interlock end_invocation_interlock")
intrinsic("is_helper_invocation load_helper_invocation", "", BOOL, "", READ)

# Subgroups
intrinsic("elect", "", BOOL, "", SUBGROUP)
intrinsic("first_invocation last_invocation", "", "1x32", "", SUBGROUP)
intrinsic("vote_all vote_any quad_vote_all quad_vote_any", "condition", BOOL, "", SUBGROUP)
intrinsic("vote_feq vote_ieq", "value:n", BOOL, "", SUBGROUP)
intrinsic("ballot", "condition", "n", "", SUBGROUP)
intrinsic("inverse_ballot", "mask:n", BOOL, "", LANE)
intrinsic("ballot_bitfield_extract", "mask:4 invocation", BOOL, "", PURE)
intrinsic("ballot_bit_count_reduce ballot_find_lsb ballot_find_msb", "mask:4", "1x32", "", PURE)
intrinsic("ballot_bit_count_inclusive ballot_bit_count_exclusive", "mask:4", "1x32", "", LANE)
intrinsic("read_first_invocation quad_swap_horizontal quad_swap_vertical quad_swap_diagonal",
          "value:n", "n", "", SUBGROUP)
intrinsic("read_invocation shuffle shuffle_xor shuffle_up shuffle_down quad_broadcast",
          "value:n invocation", "n", "", SUBGROUP)
intrinsic("rotate", "value:n delta", "n", "cluster_size", SUBGROUP)
intrinsic("reduce", "value:n", "n", "reduction_op cluster_size", SUBGROUP)
intrinsic("inclusive_scan exclusive_scan", "value:n", "n", "reduction_op", SUBGROUP)
intrinsic("quad_swizzle_amd masked_swizzle_amd", "value:n", "n", "base", SUBGROUP)
intrinsic("write_invocation_amd", "value:n written:n invocation", "n", "", SUBGROUP)
intrinsic("mbcnt_amd", "mask addend", "1x32", "", LANE)

# Geometry, task and mesh
intrinsic("emit_vertex end_primitive", "", "", "stream_id")
intrinsic("set_vertex_and_primitive_count", "vertices primitives decomposed", "", "stream_id")
intrinsic("launch_mesh_workgroups", "count:3", "", "base range")
intrinsic("launch_mesh_workgroups_with_payload_deref", "count:3 &payload/r")

# Rays
intrinsic("trace_ray", """scene/r flags cull_mask sbt_offset sbt_stride miss_index origin:3 t_min
                          direction:3 t_max &payload/rw""", traits=SHADER_CALL)
intrinsic("execute_callable", "sbt_index &payload/rw", traits=SHADER_CALL)
intrinsic("report_ray_intersection", "t hit_kind", BOOL, "", SHADER_CALL)
intrinsic("accept_ray_intersection ignore_ray_intersection terminate_ray")
intrinsic("rq_initialize", "&query/w scene/r flags cull_mask origin:3 t_min direction:3 t_max")
intrinsic("rq_terminate rq_confirm_intersection", "&query/rw")
intrinsic("rq_generate_intersection", "&query/rw t")
intrinsic("rq_proceed", "&query/rw", BOOL)
intrinsic("rq_load", "&query/r", "n", "ray_query_value committed column")

# Cooperative matrices, which live in variables. cmat_desc is a packed CmatInfo.
intrinsic("cmat_construct", "&to/w value")
intrinsic("cmat_load", "&to/w &from/r stride", "", "matrix_layout access")
intrinsic("cmat_store", "&to/w &from/r stride", "", "matrix_layout access")
intrinsic("cmat_length", "", "1x32", "cmat_desc", PURE)
intrinsic("cmat_muladd", "&to/w &a/r &b/r &c/r", "", "saturate cmat_signed")
intrinsic("cmat_convert", "&to/w &from/r", "", "saturate cmat_signed math_flags")
intrinsic("cmat_unary_op", "&to/w &from/r", "", "alu_op math_flags")
intrinsic("cmat_binary_op", "&to/w &a/r &b/r", "", "alu_op math_flags")
intrinsic("cmat_scalar_op", "&to/w &from/r value", "", "alu_op math_flags")
intrinsic("cmat_bitcast cmat_copy cmat_transpose", "&to/w &from/r")
intrinsic("cmat_extract", "&from/r element", "1", "", READ)
intrinsic("cmat_insert", "&to/w value &from/r element")

# The rest
intrinsic("convert_alu_types", "value:n", "n", "src_type dest_type rounding_mode saturate", PURE)
intrinsic("shader_clock", "", "2x32", "memory_scope", READ)
intrinsic("printf", "&arguments/r", "1x32", "fmt_idx")
intrinsic("abort", "&message/r")
intrinsic("debug_break")

system_values("""
    vertex_id vertex_id_zero_base instance_id first_vertex base_vertex base_instance draw_id
    invocation_id primitive_id patch_vertices_in view_index sample_id sample_mask_in layer_id
    frag_invocation_count frag_shading_rate local_invocation_index work_dim
    num_subgroups mesh_view_count ray_t_min device_index
    ray_instance_custom_index ray_hit_kind ray_flags ray_geometry_index cull_mask warps_per_sm_nv
    sm_count_nv core_count_arm core_max_id_arm warp_max_id_arm
""", "1x32")
system_values("""subgroup_size subgroup_id subgroup_invocation warp_id_nv sm_id_nv core_id
                 warp_id_arm""", "1x32", reads_lane=True)
# An accepted report_ray_intersection changes it.
intrinsic("load_ray_t_max", "", "1x32", "", replace(SYSTEM_VALUE, can_reorder=False))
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
                 subgroup_lt_mask""", "nx32|64", reads_lane=True)
system_values("ray_object_to_world ray_world_to_object ray_triangle_vertex_positions", "3x32",
              "column")
intrinsic("load_mesh_view_indices", "view", "1x32", "", PURE)
