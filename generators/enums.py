"""The enumerations of the IR. Each becomes a C++ enum, and a table of its names for the text."""

from dataclasses import dataclass

CPP_KEYWORDS = {"bool", "break", "continue", "explicit", "float", "int", "restrict", "return",
                "struct", "void", "volatile"}


@dataclass(frozen=True)
class Entry:
    name: str
    text: str
    value: int


@dataclass(frozen=True)
class Enum:
    name: str
    doc: str
    entries: tuple[Entry, ...]
    is_flags: bool

    @property
    def storage(self) -> str:
        largest = max(entry.value for entry in self.entries)
        return "uint8_t" if largest < 1 << 8 else "uint16_t" if largest < 1 << 16 else "uint32_t"


ENUMS: list[Enum] = []


def entry(word: str, value: int) -> Entry:
    """A word is `name`, or `name=TEXT` where NIR text spells it differently."""
    name, _, text = word.partition("=")
    return Entry(name + "_" if name in CPP_KEYWORDS else name, text or name, value)


def values(name: str, doc: str, words: str) -> None:
    entries = tuple(entry(word, value) for value, word in enumerate(words.split()))
    ENUMS.append(Enum(name, doc, entries, is_flags=False))


def flags(name: str, doc: str, words: str, **unions: str) -> None:
    bits = {word.partition("=")[0]: entry(word, 1 << n) for n, word in enumerate(words.split())}
    joined = [entry(union, sum(bits[part].value for part in parts.split()))
              for union, parts in unions.items()]
    ENUMS.append(Enum(name, doc, (entry("none", 0), *joined, *bits.values()), is_flags=True))


def per_float_width(words: str) -> str:
    return " ".join(f"{word}_fp{bits}" for word in words.split() for bits in (16, 32, 64))


def alu_types() -> None:
    bases = {"int": 2, "uint": 4, "bool": 6, "float": 128}
    widths = {"bool": (1, 8, 16, 32), "float": (16, 32, 64)}
    entries = [entry("invalid", 0)]
    for base, code in bases.items():
        entries.append(entry(base, code))
        entries += [entry(f"{base}{n}", code | n) for n in widths.get(base, (1, 8, 16, 32, 64))]
    doc = "How bits are read: a base, joined with a width unless any width will do."
    ENUMS.append(Enum("AluType", doc, tuple(entries), is_flags=False))


alu_types()

values("Stage", "The pipeline stage that a shader runs in.", """
    vertex=MESA_SHADER_VERTEX tess_ctrl=MESA_SHADER_TESS_CTRL tess_eval=MESA_SHADER_TESS_EVAL
    geometry=MESA_SHADER_GEOMETRY fragment=MESA_SHADER_FRAGMENT compute=MESA_SHADER_COMPUTE
    task=MESA_SHADER_TASK mesh=MESA_SHADER_MESH raygen=MESA_SHADER_RAYGEN
    any_hit=MESA_SHADER_ANY_HIT closest_hit=MESA_SHADER_CLOSEST_HIT miss=MESA_SHADER_MISS
    intersection=MESA_SHADER_INTERSECTION callable=MESA_SHADER_CALLABLE kernel=MESA_SHADER_KERNEL
""")

values("Environment", "The API that a shader was written for.", "vulkan opengl opencl")

values("SourceLanguage", "The language that a SPIR-V module was compiled from, in SPIR-V's order.",
       "unknown essl glsl opencl_c opencl_cpp hlsl cpp_for_opencl sycl hero_c nzsl wgsl slang zig "
       "rust")

values("SpecState", "Whether a specialization constant can still be set. See SpecConstant.",
       "assumed set open")

values("BaseType", "The type of one component.", """
    void bool int8=int8_t uint8=uint8_t int16=int16_t uint16=uint16_t int32=int uint32=uint
    int64=int64_t uint64=uint64_t float16=float16_t float32=float float64=double
    bfloat16=bfloat16_t e4m3fn=e4m3fn_t e5m2=e5m2_t
""")

values("TypeKind", "A texture is sampled, an image stored to. A cmat is a cooperative matrix.", """
    void scalar vector matrix array structure sampler texture combined_sampler image cmat
    atomic_counter acceleration_structure ray_query
""")

flags("Mode", "The memory that a variable is in. A deref may have several.", """
    system_value=system uniform shader_in shader_out image shader_call_data ray_hit_attrib ubo
    push_const ssbo constant task_payload shader_temp function_temp shared global resource_heap
    sampler_heap tile_image
""", generic="shader_temp function_temp shared global")

values("AddressFormat", "What a pointer is, as a value.", """
    index_offset32 global64 bounded_global64 offset32 global32
    vec2_index_offset32=vec2_index_32bit_offset global64_offset32=64bit_global_32bit_offset
    index_offset32_pack64=32bit_index_offset_pack64 global2x32=2x32bit_global
    offset32_as_64=32bit_offset_as_64bit
""")

# A padded access is to the word around a narrower value, and may end past the end of its memory.
flags("Access", "What is known or asked of a memory access. A robust one must be checked.", """
    coherent volatile restrict non_writeable=readonly non_readable=writeonly
    non_uniform=non-uniform can_reorder=reorderable non_temporal=non-temporal atomic robust
    aliased include_helpers=include-helpers relaxed_precision=mediump non_private=non-private
    padded
""")

# The first four withhold SPIR-V's AllowContract, AllowReassoc, AllowTransform and AllowRecip.
flags("MathFlags", "What an optimization of an arithmetic operation must keep, or may assume.", """
    no_contract no_reassoc no_transform no_recip preserve_signed_zero=sz preserve_inf=inf
    preserve_nan=nan no_signed_wrap=nsw no_unsigned_wrap=nuw relaxed_precision=mediump
""", exact="no_contract no_reassoc no_transform no_recip")

flags("FloatControls", "The denormal and rounding modes of a whole shader.",
      per_float_width("denorm_preserve denorm_flush round_even round_zero"))

values("RoundingMode", "The rounding of a conversion.", "undefined rtne ru rd rtz")

values("Scope", "A set of invocations, from the smallest to the largest.", """
    none=NONE invocation=INVOCATION subgroup=SUBGROUP shader_call=SHADER_CALL workgroup=WORKGROUP
    queue_family=QUEUE_FAMILY device=DEVICE
""")

flags("Semantics", "The ordering that a barrier gives.",
      "acquire=ACQ release=REL make_available=AVAILABLE make_visible=VISIBLE")

values("AtomicOp", "The operation of an atomic intrinsic.", """
    iadd imin umin imax umax iand ior ixor xchg fadd fmin fmax cmpxchg fcmpxchg
""")

values("ImageDim", "The shape of an image.", """
    d1=1D d2=2D d3=3D cube=Cube rect=Rect buffer=Buf ms=2D-MSAA subpass=Subpass
    subpass_ms=Subpass-MSAA
""")

values("ImageFormat", "The format that a storage image declares, in SPIR-V's order.", """
    none r32g32b32a32_float r16g16b16a16_float r32_float r8g8b8a8_unorm r8g8b8a8_snorm
    r32g32_float r16g16_float r11g11b10_float r16_float r16g16b16a16_unorm r10g10b10a2_unorm
    r16g16_unorm r8g8_unorm r16_unorm r8_unorm r16g16b16a16_snorm r16g16_snorm r8g8_snorm
    r16_snorm r8_snorm r32g32b32a32_sint r16g16b16a16_sint r8g8b8a8_sint r32_sint r32g32_sint
    r16g16_sint r8g8_sint r16_sint r8_sint r32g32b32a32_uint r16g16b16a16_uint r8g8b8a8_uint
    r32_uint r10g10b10a2_uint r32g32_uint r16g16_uint r8g8_uint r16_uint r8_uint r64_uint r64_sint
""")

values("DescriptorType", "What a Vulkan resource index refers to.",
       "ubo=UBO ssbo=SSBO acceleration_structure=accel-struct")

values("Interpolation", "How a fragment input is made from its vertices' values.",
       "none smooth flat noperspective explicit")

values("BuiltIn", "What a built-in variable means. A system value NAME is read by load_NAME.", """
    none position point_size clip_distance cull_distance layer viewport_index viewport_mask
    primitive_id primitive_shading_rate tess_level_outer tess_level_inner primitive_count
    primitive_indices cull_primitive task_count frag_depth frag_stencil sample_mask
    vertex_id vertex_id_zero_base instance_id instance_index first_vertex base_vertex base_instance
    draw_id invocation_id tess_coord patch_vertices_in view_index device_index
    frag_coord point_coord front_face sample_id sample_pos sample_mask_in helper_invocation
    layer_id frag_size frag_invocation_count frag_shading_rate fully_covered
    barycentric_persp_pixel barycentric_persp_centroid barycentric_persp_sample
    barycentric_linear_pixel barycentric_linear_centroid barycentric_linear_sample
    barycentric_pull_model barycentric_persp_coord barycentric_linear_coord
    num_workgroups workgroup_size workgroup_id local_invocation_id local_invocation_index
    global_invocation_id global_invocation_index base_global_invocation_id global_size work_dim
    subgroup_size subgroup_id subgroup_invocation num_subgroups subgroup_eq_mask subgroup_ge_mask
    subgroup_gt_mask subgroup_le_mask subgroup_lt_mask mesh_view_count mesh_view_indices
    ray_launch_id ray_launch_size ray_world_origin ray_world_direction ray_object_origin
    ray_object_direction ray_object_to_world ray_world_to_object ray_t_min ray_t_max
    ray_instance_custom_index ray_hit_kind ray_flags ray_geometry_index cull_mask
    ray_triangle_vertex_positions warps_per_sm_nv sm_count_nv warp_id_nv sm_id_nv core_id
    core_count_arm core_max_id_arm warp_id_arm warp_max_id_arm
""")

values("DerefKind", "The step that a deref takes.", "var array ptr_as_array struct cast")

values("CallKind", "A plain call, or a function applied to a cooperative matrix's elements.", """
    call cmat_call_per_element cmat_call_reduce_rows cmat_call_reduce_columns cmat_call_reduce_all
    cmat_call_reduce_2x2
""")

values("JumpKind", "A halt ends the invocation, from any function.", "break continue return halt")

values("TexOp", "The operation of a texture instruction.", """
    tex txb txl txd txf txf_ms txs lod tg4 query_levels texture_samples samples_identical
    fragment_fetch_amd fragment_mask_fetch_amd sample_weighted_qcom box_filter_qcom
    block_match_sad_qcom block_match_ssd_qcom
""")

values("TexSrc", "The role of a texture instruction's source.", """
    coord projector comparator offset bias lod min_lod ms_index ddx ddy texture_deref
    sampler_deref texture_offset sampler_offset texture_handle sampler_handle texture_heap_offset
    sampler_heap_offset texture_2_deref sampler_2_deref ref_coord box_size block_size
""")

values("SamplerAddressing", "The address mode of an OpenCL constant sampler.",
       "none clamp_to_edge clamp repeat repeat_mirrored")

values("Control", "A hint on an if, a loop or a function: flatten, unroll or inline it, or don't.",
       "none expand keep")

values("Primitive", "What a stage takes or makes.", """
    none points lines lines_adjacency line_strip triangles triangles_adjacency triangle_strip quads
    isolines
""")

values("TessSpacing", "How a tessellator divides an edge.",
       "none equal fractional_odd fractional_even")

values("Winding", "The order of a tessellator's vertices.", "none cw ccw")

values("DepthLayout", "How a written depth or stencil relates to the interpolated one.",
       "none any greater less unchanged")

values("Interlock", "What a fragment shader's critical section excludes.", """
    none pixel_ordered pixel_unordered sample_ordered sample_unordered shading_rate_ordered
    shading_rate_unordered
""")

values("DerivativeGroup", "How compute invocations form quads.", "none quads linear")

values("CmatUse", "The place of a cooperative matrix in a multiply-add.",
       "a=A b=B accumulator=ACCUMULATOR")

flags("CmatSigned", "Which integer operands of a cooperative matrix operation are signed.",
      "a=A b=B c=C result=Result")

values("MatrixLayout", "The order of a cooperative matrix in memory.",
       "row_major column_major=col_major")

values("RayQueryValue", "What rq_load reads.", """
    intersection_type intersection_t intersection_instance_custom_index intersection_instance_id
    intersection_instance_sbt_index intersection_geometry_index intersection_primitive_index
    intersection_barycentrics intersection_front_face intersection_object_ray_direction
    intersection_object_ray_origin intersection_object_to_world intersection_world_to_object
    intersection_candidate_aabb_opaque tmin flags world_ray_direction world_ray_origin
    intersection_triangle_vertex_positions
""")

ENUM_NAMES = {enum.name for enum in ENUMS} | {"Op"}
