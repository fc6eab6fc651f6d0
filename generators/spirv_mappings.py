"""The mappings between SPIR-V's enumerations and NIR's. Each becomes a Mapping in mappings.h.

The reader looks up a row by its SPIR-V side and the writer by its NIR side. Either takes the first
row that matches, so the usual spelling of something stands before the others.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Mapping:
    doc: str
    spirv_type: str
    nir_type: str
    rows: tuple[tuple[str, str], ...]

    def cpp_rows(self) -> list[tuple[str, str]]:
        """The rows, with the NIR side as a C++ expression."""
        return [(spirv, " | ".join(f"{self.nir_type}::{flag}" for flag in nir.split("|")))
                for spirv, nir in self.rows]


MAPPINGS: dict[str, Mapping] = {}


def mapping(name: str, spirv_type: str, nir_type: str, doc: str, words: str) -> None:
    """Each word is a row, `SPIRV=NIR`. The NIR side may join flags with `|`."""
    rows = tuple((spirv, nir) for spirv, _, nir in (word.partition("=") for word in words.split()))
    MAPPINGS[name] = Mapping(doc, spirv_type, nir_type, rows)


def spelled(pattern: str, words: str) -> str:
    """The same rows, with the SPIR-V side of each put into the pattern."""
    rows = (word.split("=") for word in words.split())
    return "".join(f" {pattern.format(spirv)}={nir} " for spirv, nir in rows)


# Stages, memory and variables

mapping("kStages", "ExecutionModel", "Stage", "ShaderInfo::nv_mesh tells the NV models apart.", """
    Vertex=vertex TessellationControl=tess_ctrl TessellationEvaluation=tess_eval Geometry=geometry
    Fragment=fragment GLCompute=compute Kernel=kernel TaskEXT=task MeshEXT=mesh TaskNV=task
    MeshNV=mesh RayGenerationKHR=raygen IntersectionKHR=intersection AnyHitKHR=any_hit
    ClosestHitKHR=closest_hit MissKHR=miss CallableKHR=callable
""")

mapping("kSourceLanguages", "SourceLanguage", "SourceLanguage", "The languages of OpSource.", """
    Unknown=unknown ESSL=essl GLSL=glsl OpenCL_C=opencl_c OpenCL_CPP=opencl_cpp HLSL=hlsl
    CPP_for_OpenCL=cpp_for_opencl SYCL=sycl HERO_C=hero_c NZSL=nzsl WGSL=wgsl Slang=slang Zig=zig
    Rust=rust
""")

mapping("kStorageClasses", "StorageClass", "Mode", """
    Uniform and UniformConstant have several rows, among which the pointee decides. What a shader
    passes to another is its own private memory until the call.""", """
    Function=function_temp Private=shader_temp Input=shader_in Input=system_value Output=shader_out
    StorageBuffer=ssbo Uniform=ubo Uniform=ssbo PushConstant=push_const Workgroup=shared
    PhysicalStorageBuffer=global CrossWorkgroup=global Generic=generic
    ShaderRecordBufferKHR=constant UniformConstant=uniform UniformConstant=image
    UniformConstant=constant UniformConstant=resource_heap UniformConstant=sampler_heap
    AtomicCounter=uniform Image=image TileImageEXT=tile_image TaskPayloadWorkgroupEXT=task_payload
    RayPayloadKHR=shader_temp CallableDataKHR=shader_temp IncomingRayPayloadKHR=shader_call_data
    IncomingCallableDataKHR=shader_call_data HitAttributeKHR=ray_hit_attrib
""")

mapping("kHeaps", "BuiltIn", "Mode", "The built-in variables that are descriptor heaps.",
        "SamplerHeapEXT=sampler_heap ResourceHeapEXT=resource_heap")

mapping("kVaryings", "BuiltIn", "BuiltIn", """
    The built-ins that one stage hands to the next, or to the hardware. A mesh shader's output
    primitive decides among the rows of primitive_indices.""", """
    Position=position PointSize=point_size ClipDistance=clip_distance CullDistance=cull_distance
    Layer=layer ViewportIndex=viewport_index ViewportMaskNV=viewport_mask PrimitiveId=primitive_id
    PrimitiveShadingRateKHR=primitive_shading_rate TessLevelOuter=tess_level_outer
    TessLevelInner=tess_level_inner PrimitiveCountNV=primitive_count
    PrimitiveTriangleIndicesEXT=primitive_indices PrimitiveLineIndicesEXT=primitive_indices
    PrimitivePointIndicesEXT=primitive_indices PrimitiveIndicesNV=primitive_indices
    CullPrimitiveEXT=cull_primitive TaskCountNV=task_count FragDepth=frag_depth
    FragStencilRefEXT=frag_stencil SampleMask=sample_mask PositionPerViewNV=position
    ClipDistancePerViewNV=clip_distance CullDistancePerViewNV=cull_distance LayerPerViewNV=layer
    ViewportMaskPerViewNV=viewport_mask
""")

mapping("kSystemValues", "BuiltIn", "BuiltIn", """
    The built-in inputs that no earlier stage writes. The second row of BaseVertex is OpenGL's,
    where it is zero in a draw without indices.""", """
    VertexIndex=vertex_id VertexId=vertex_id InstanceIndex=instance_index InstanceId=instance_id
    BaseVertex=first_vertex BaseVertex=base_vertex BaseInstance=base_instance DrawIndex=draw_id
    InvocationId=invocation_id PrimitiveId=primitive_id TessCoord=tess_coord
    PatchVertices=patch_vertices_in ViewIndex=view_index DeviceIndex=device_index

    FragCoord=frag_coord PointCoord=point_coord FrontFacing=front_face SampleId=sample_id
    SamplePosition=sample_pos SampleMask=sample_mask_in HelperInvocation=helper_invocation
    Layer=layer_id FragSizeEXT=frag_size FragInvocationCountEXT=frag_invocation_count
    ShadingRateKHR=frag_shading_rate FullyCoveredEXT=fully_covered
    BaryCoordSmoothAMD=barycentric_persp_pixel BaryCoordSmoothCentroidAMD=barycentric_persp_centroid
    BaryCoordSmoothSampleAMD=barycentric_persp_sample BaryCoordNoPerspAMD=barycentric_linear_pixel
    BaryCoordNoPerspCentroidAMD=barycentric_linear_centroid
    BaryCoordNoPerspSampleAMD=barycentric_linear_sample BaryCoordPullModelAMD=barycentric_pull_model
    BaryCoordKHR=barycentric_persp_coord BaryCoordNoPerspKHR=barycentric_linear_coord

    NumWorkgroups=num_workgroups WorkgroupSize=workgroup_size EnqueuedWorkgroupSize=workgroup_size
    WorkgroupId=workgroup_id LocalInvocationId=local_invocation_id
    LocalInvocationIndex=local_invocation_index GlobalInvocationId=global_invocation_id
    GlobalLinearId=global_invocation_index GlobalOffset=base_global_invocation_id
    GlobalSize=global_size WorkDim=work_dim

    SubgroupSize=subgroup_size SubgroupMaxSize=subgroup_size SubgroupId=subgroup_id
    SubgroupLocalInvocationId=subgroup_invocation NumSubgroups=num_subgroups
    NumEnqueuedSubgroups=num_subgroups SubgroupEqMask=subgroup_eq_mask
    SubgroupGeMask=subgroup_ge_mask SubgroupGtMask=subgroup_gt_mask SubgroupLeMask=subgroup_le_mask
    SubgroupLtMask=subgroup_lt_mask

    MeshViewCountNV=mesh_view_count MeshViewIndicesNV=mesh_view_indices

    LaunchIdKHR=ray_launch_id LaunchSizeKHR=ray_launch_size WorldRayOriginKHR=ray_world_origin
    WorldRayDirectionKHR=ray_world_direction ObjectRayOriginKHR=ray_object_origin
    ObjectRayDirectionKHR=ray_object_direction ObjectToWorldKHR=ray_object_to_world
    WorldToObjectKHR=ray_world_to_object RayTminKHR=ray_t_min RayTmaxKHR=ray_t_max
    InstanceCustomIndexKHR=ray_instance_custom_index HitKindKHR=ray_hit_kind
    IncomingRayFlagsKHR=ray_flags RayGeometryIndexKHR=ray_geometry_index CullMaskKHR=cull_mask
    HitTriangleVertexPositionsKHR=ray_triangle_vertex_positions

    WarpsPerSMNV=warps_per_sm_nv SMCountNV=sm_count_nv WarpIDNV=warp_id_nv SMIDNV=sm_id_nv
    CoreIDARM=core_id CoreCountARM=core_count_arm CoreMaxIDARM=core_max_id_arm
    WarpIDARM=warp_id_arm WarpMaxIDARM=warp_max_id_arm
""")

mapping("kAccessDecorations", "Decoration", "Access",
        "The decorations that qualify each access through a variable, a member or a pointer.", """
    Coherent=coherent Volatile=volatile_ Restrict=restrict_ NonWritable=non_writeable
    Constant=non_writeable NonReadable=non_readable NonUniform=non_uniform Aliased=aliased
""")

mapping("kMemoryAccesses", "MemoryAccess", "Access", "The memory operands that are access flags.",
        "Volatile=volatile_ Nontemporal=non_temporal NonPrivatePointer=non_private")

mapping("kScopes", "Scope", "Scope", "NIR knows of one device, so no scope lies beyond it.", """
    Invocation=invocation Subgroup=subgroup ShaderCallKHR=shader_call Workgroup=workgroup
    QueueFamily=queue_family Device=device CrossDevice=device
""")

mapping("kOrderings", "MemorySemantics", "Semantics", """
    The bits of Memory Semantics that order accesses. Vulkan defines sequential consistency as
    acquire and release, and NIR has nothing stronger.""", """
    AcquireRelease=acquire|release SequentiallyConsistent=acquire|release Acquire=acquire
    Release=release MakeAvailable=make_available MakeVisible=make_visible
""")

mapping("kOrderedMemory", "MemorySemantics", "Mode",
        "The bits of Memory Semantics that say which memory is ordered.", """
    UniformMemory=ssbo|global WorkgroupMemory=shared ImageMemory=image OutputMemory=shader_out
""")

mapping("kOrderedMemoryOutsideVulkan", "MemorySemantics", "Mode",
        "More such bits, which Vulkan says to ignore.",
        "CrossWorkgroupMemory=global AtomicCounterMemory=ssbo")

mapping("kAtomics", "Op", "AtomicOp", """
    The atomics that read and write. The last three add 1, -1 and their negated operand.""", """
    AtomicExchange=xchg AtomicCompareExchange=cmpxchg AtomicCompareExchangeWeak=cmpxchg
    AtomicIAdd=iadd AtomicSMin=imin AtomicUMin=umin AtomicSMax=imax AtomicUMax=umax AtomicAnd=iand
    AtomicOr=ior AtomicXor=ixor AtomicFAddEXT=fadd AtomicFMinEXT=fmin AtomicFMaxEXT=fmax
    AtomicIIncrement=iadd AtomicIDecrement=iadd AtomicISub=iadd
""")

# Hints on control flow

mapping("kSelectionControls", "SelectionControl", "Control", "The hints on an if.",
        "Flatten=expand DontFlatten=keep")
mapping("kLoopControls", "LoopControl", "Control", "The hints on a loop.",
        "Unroll=expand DontUnroll=keep")
mapping("kFunctionControls", "FunctionControl", "Control", "The hints on a function.",
        "DontInline=keep Inline=expand")

# Images

mapping("kImageDims", "Dim", "ImageDim", "The shapes of images with one sample.", """
    Dim1D=d1 Dim2D=d2 Dim3D=d3 Cube=cube Rect=rect Buffer=buffer SubpassData=subpass
    TileImageDataEXT=subpass
""")

mapping("kMultisampledImageDims", "Dim", "ImageDim", "The shapes of images whose MS operand is 1.",
        "Dim2D=ms SubpassData=subpass_ms TileImageDataEXT=subpass_ms")

mapping("kImageFormats", "ImageFormat", "ImageFormat", "The formats of storage images.", """
    Unknown=none
    Rgba32f=r32g32b32a32_float Rg32f=r32g32_float R32f=r32_float R11fG11fB10f=r11g11b10_float
    Rgba16f=r16g16b16a16_float Rg16f=r16g16_float R16f=r16_float
    Rgba16=r16g16b16a16_unorm Rg16=r16g16_unorm R16=r16_unorm Rgb10A2=r10g10b10a2_unorm
    Rgba8=r8g8b8a8_unorm Rg8=r8g8_unorm R8=r8_unorm
    Rgba16Snorm=r16g16b16a16_snorm Rg16Snorm=r16g16_snorm R16Snorm=r16_snorm
    Rgba8Snorm=r8g8b8a8_snorm Rg8Snorm=r8g8_snorm R8Snorm=r8_snorm
    R64i=r64_sint Rgba32i=r32g32b32a32_sint Rg32i=r32g32_sint R32i=r32_sint
    Rgba16i=r16g16b16a16_sint Rg16i=r16g16_sint R16i=r16_sint
    Rgba8i=r8g8b8a8_sint Rg8i=r8g8_sint R8i=r8_sint
    R64ui=r64_uint Rgba32ui=r32g32b32a32_uint Rg32ui=r32g32_uint R32ui=r32_uint
    Rgba16ui=r16g16b16a16_uint Rg16ui=r16g16_uint R16ui=r16_uint Rgb10a2ui=r10g10b10a2_uint
    Rgba8ui=r8g8b8a8_uint Rg8ui=r8g8_uint R8ui=r8_uint
""")

mapping("kAccessQualifiers", "AccessQualifier", "Access", "How a kernel may use an image.",
        "ReadWrite=none ReadOnly=non_writeable WriteOnly=non_readable")

mapping("kSamplerAddressings", "SamplerAddressingMode", "SamplerAddressing",
        "The address modes of a kernel's constant samplers.", """
    None=none ClampToEdge=clamp_to_edge Clamp=clamp Repeat=repeat RepeatMirrored=repeat_mirrored
""")

mapping("kTexelAccesses", "ImageOperands", "Access", "The image operands that are access flags.",
        "VolatileTexel=volatile_ Nontemporal=non_temporal NonPrivateTexel=non_private")

mapping("kTexelExtensions", "ImageOperands", "AluType",
        "The image operands that say how integer texels are widened.",
        "SignExtend=int_ ZeroExtend=uint")

SAMPLING_FORMS = """
    SampleImplicitLod=none SampleExplicitLod=explicit_lod SampleDrefImplicitLod=compares
    SampleDrefExplicitLod=compares|explicit_lod SampleProjImplicitLod=projective
    SampleProjExplicitLod=projective|explicit_lod SampleProjDrefImplicitLod=projective|compares
    SampleProjDrefExplicitLod=projective|compares|explicit_lod Fetch=fetches Gather=gathers
    DrefGather=gathers|compares
"""
mapping("kSamplingForms", "Op", "SamplingForm", "The instructions that sample, fetch and gather.",
        spelled("Image{}", SAMPLING_FORMS)
        + spelled("ImageSparse{}", SAMPLING_FORMS.replace("=", "=sparse|")))

mapping("kImageProcessing", "Op", "TexOp", "SPV_QCOM_image_processing.", """
    ImageSampleWeightedQCOM=sample_weighted_qcom ImageBoxFilterQCOM=box_filter_qcom
    ImageBlockMatchSSDQCOM=block_match_ssd_qcom ImageBlockMatchSADQCOM=block_match_sad_qcom
""")

# Arithmetic. Each table has the operations whose operands follow one rule.

mapping("kFloatEncodings", "FPEncoding", "BaseType", "The floats that are not IEEE 754's.",
        "BFloat16KHR=bfloat16 Float8E4M3EXT=e4m3fn Float8E5M2EXT=e5m2")

mapping("kRoundingModes", "FPRoundingMode", "RoundingMode", "The rounding of a conversion.",
        "RTE=rtne RTZ=rtz RTP=ru RTN=rd")

mapping("kFastMathRestrictions", "FPFastMathMode", "MathFlags", """
    SPIR-V's bits permit and NIR's flags forbid, so each flag is set where its bit is not.""", """
    NotNaN=preserve_nan NotInf=preserve_inf NSZ=preserve_signed_zero AllowRecip=no_recip
    AllowContract=no_contract AllowReassoc=no_reassoc AllowTransform=no_transform
""")

mapping("kMathDecorations", "Decoration", "MathFlags", "The decorations of an operation's result.",
        """NoContraction=exact NoSignedWrap=no_signed_wrap NoUnsignedWrap=no_unsigned_wrap
           RelaxedPrecision=relaxed_precision""")

mapping("kFloatArithmetic", "Op", "Op", "Operands and result have one type, of floats.",
        "FNegate=fneg FAdd=fadd FSub=fsub FMul=fmul FDiv=fdiv FRem=frem FMod=fmod")

mapping("kFusedArithmetic", "Op", "Op", "As kFloatArithmetic, but not for OpSpecConstantOp.",
        "FmaKHR=ffma")

mapping("kIntegerArithmetic", "Op", "Op",
        "Operands and result are integers of one shape, and may differ in signedness.", """
    SNegate=ineg IAdd=iadd ISub=isub IMul=imul UDiv=udiv SDiv=idiv UMod=umod SRem=irem SMod=imod
    BitwiseOr=ior BitwiseXor=ixor BitwiseAnd=iand Not=inot
""")

mapping("kIntegerFunctions", "Op", "Op", "As kIntegerArithmetic, but not for OpSpecConstantOp.", """
    BitReverse=bitfield_reverse AbsISubINTEL=uabs_isub AbsUSubINTEL=uabs_usub IAddSatINTEL=iadd_sat
    UAddSatINTEL=uadd_sat IAverageINTEL=ihadd UAverageINTEL=uhadd IAverageRoundedINTEL=irhadd
    UAverageRoundedINTEL=urhadd ISubSatINTEL=isub_sat USubSatINTEL=usub_sat
    IMul32x16INTEL=imul_32x16 UMul32x16INTEL=umul_32x16
""")

mapping("kShifts", "Op", "Op", "The count has any width in SPIR-V, and 32 bits in NIR.",
        "ShiftRightLogical=ushr ShiftRightArithmetic=ishr ShiftLeftLogical=ishl")

mapping("kBitFields", "Op", "Op", "The last two operands, offset and count, are scalars.", """
    BitFieldInsert=bitfield_insert BitFieldSExtract=ibitfield_extract
    BitFieldUExtract=ubitfield_extract
""")

mapping("kHighHalves", "Op", "Op", "The result is a struct, and NIR's operation gives member 1.",
        "IAddCarry=uadd_carry ISubBorrow=usub_borrow UMulExtended=umul_high SMulExtended=imul_high")

mapping("kLogic", "Op", "Op", "Operands and result are booleans.", """
    LogicalEqual=ieq LogicalNotEqual=ine LogicalOr=ior LogicalAnd=iand LogicalNot=inot
""")

mapping("kIntegerComparisons", "Op", "Op", "The comparisons of integers.", """
    IEqual=ieq INotEqual=ine ULessThan=ult SLessThan=ilt UGreaterThanEqual=uge SGreaterThanEqual=ige
""")

mapping("kSwappedIntegerComparisons", "Op", "Op", "NIR takes the operands in the other order.",
        "UGreaterThan=ult SGreaterThan=ilt ULessThanEqual=uge SLessThanEqual=ige")

mapping("kFloatComparisons", "Op", "Op", "The comparisons of floats.", """
    FOrdEqual=feq FUnordEqual=fequ FOrdNotEqual=fneo FUnordNotEqual=fneu FOrdLessThan=flt
    FUnordLessThan=fltu FOrdGreaterThanEqual=fge FUnordGreaterThanEqual=fgeu LessOrGreater=fneo
    Ordered=ford Unordered=funord
""")

mapping("kSwappedFloatComparisons", "Op", "Op", "NIR takes the operands in the other order.", """
    FOrdGreaterThan=flt FUnordGreaterThan=fltu FOrdLessThanEqual=fge FUnordLessThanEqual=fgeu
""")

mapping("kConversions", "Op", "ConversionKind", "The conversions between numbers.", """
    ConvertFToU=f2u ConvertFToS=f2i ConvertSToF=i2f ConvertUToF=u2f UConvert=u2u SConvert=i2i
    FConvert=f2f
""")

mapping("kSaturatingConversions", "Op", "ConversionKind", "A kernel's conversions that clamp.",
        "SatConvertSToU=i2u SatConvertUToS=u2i")

mapping("kGlslOperations", "Glsl", "Op",
        "The instructions of GLSL.std.450 whose operands all have the result's type.", """
    RoundEven=fround_even Round=fround_even Trunc=ftrunc FAbs=fabs SAbs=iabs FSign=fsign SSign=isign
    Floor=ffloor Ceil=fceil Fract=ffract Sin=fsin Cos=fcos Pow=fpow Exp2=fexp2 Log2=flog2 Sqrt=fsqrt
    InverseSqrt=frsq FMin=fmin UMin=umin SMin=imin FMax=fmax UMax=umax SMax=imax FMix=flrp
    Fma=ffma_weak
""")

mapping("kGlslPackings", "Glsl", "Op", "The instructions of GLSL.std.450 that pack and unpack.", """
    PackSnorm4x8=pack_snorm_4x8 PackUnorm4x8=pack_unorm_4x8 PackSnorm2x16=pack_snorm_2x16
    PackUnorm2x16=pack_unorm_2x16 PackHalf2x16=pack_half_2x16 PackDouble2x32=pack_64_2x32
    UnpackSnorm4x8=unpack_snorm_4x8 UnpackUnorm4x8=unpack_unorm_4x8
    UnpackSnorm2x16=unpack_snorm_2x16 UnpackUnorm2x16=unpack_unorm_2x16
    UnpackHalf2x16=unpack_half_2x16 UnpackDouble2x32=unpack_64_2x32
""")

mapping("kGlslBitSearches", "Glsl", "Op", "NIR's operations give 32 bits, whatever they read.",
        "FindILsb=find_lsb FindSMsb=ifind_msb FindUMsb=ufind_msb")

mapping("kOpenClOperations", "OpenCl", "Op",
        "The instructions of OpenCL.std whose operands all have the result's type.", """
    ceil=fceil floor=ffloor trunc=ftrunc rint=fround_even fabs=fabs sign=fsign fma=ffma
    mad=ffma_weak mix=flrp fmax=fmax fmax_common=fmax fmin=fmin fmin_common=fmin sqrt=fsqrt
    half_sqrt=fsqrt native_sqrt=fsqrt rsqrt=frsq half_rsqrt=frsq native_rsqrt=frsq
    native_divide=fdiv half_divide=fdiv native_recip=frcp half_recip=frcp native_cos=fcos
    native_sin=fsin native_exp2=fexp2 native_log2=flog2 native_powr=fpow
    s_abs=iabs u_abs=mov s_abs_diff=uabs_isub u_abs_diff=uabs_usub s_add_sat=iadd_sat
    u_add_sat=uadd_sat s_sub_sat=isub_sat u_sub_sat=usub_sat s_hadd=ihadd u_hadd=uhadd
    s_rhadd=irhadd u_rhadd=urhadd s_max=imax u_max=umax s_min=imin u_min=umin s_mul_hi=imul_high
    u_mul_hi=umul_high s_mul24=imul24_relaxed u_mul24=umul24_relaxed u_mad24=umad24_relaxed
""")

# The instructions of single stages

mapping("kDerivatives", "Op", "IntrinsicOp", "The derivatives along one axis.", """
    DPdx=ddx DPdy=ddy DPdxFine=ddx_fine DPdyFine=ddy_fine DPdxCoarse=ddx_coarse
    DPdyCoarse=ddy_coarse
""")

mapping("kGlslInterpolations", "Glsl", "IntrinsicOp", "These read an input at a given place.", """
    InterpolateAtCentroid=interp_deref_at_centroid InterpolateAtSample=interp_deref_at_sample
    InterpolateAtOffset=interp_deref_at_offset
""")

mapping("kPlainIntrinsics", "Op", "IntrinsicOp", "These have no operands and no result.", """
    DemoteToHelperInvocation=demote BeginInvocationInterlockEXT=begin_invocation_interlock
    EndInvocationInterlockEXT=end_invocation_interlock
""")

mapping("kEmissions", "Op", "IntrinsicOp", "The first two are for vertex stream 0.", """
    EmitVertex=emit_vertex EndPrimitive=end_primitive EmitStreamVertex=emit_vertex
    EndStreamPrimitive=end_primitive
""")

mapping("kRayQuerySteps", "Op", "IntrinsicOp", "The instructions that move a ray query on.", """
    RayQueryTerminateKHR=rq_terminate RayQueryProceedKHR=rq_proceed
    RayQueryConfirmIntersectionKHR=rq_confirm_intersection
    RayQueryGenerateIntersectionKHR=rq_generate_intersection
""")

mapping("kRayQueryValues", "Op", "RayQueryValue", "The instructions that become rq_load.",
        spelled("RayQueryGet{}KHR", """
    RayTMin=tmin RayFlags=flags WorldRayDirection=world_ray_direction
    WorldRayOrigin=world_ray_origin""") + spelled("RayQueryGetIntersection{}KHR", """
    Type=intersection_type T=intersection_t InstanceCustomIndex=intersection_instance_custom_index
    InstanceId=intersection_instance_id
    InstanceShaderBindingTableRecordOffset=intersection_instance_sbt_index
    GeometryIndex=intersection_geometry_index PrimitiveIndex=intersection_primitive_index
    Barycentrics=intersection_barycentrics FrontFace=intersection_front_face
    CandidateAABBOpaque=intersection_candidate_aabb_opaque
    ObjectRayDirection=intersection_object_ray_direction
    ObjectRayOrigin=intersection_object_ray_origin ObjectToWorld=intersection_object_to_world
    WorldToObject=intersection_world_to_object
    TriangleVertexPositions=intersection_triangle_vertex_positions
"""))

# Subgroups. SPIR-V 1.3's instructions come first, then those of kernels and of extensions.

mapping("kVotes", "Op", "IntrinsicOp", "The votes on a boolean.", """
    GroupNonUniformAll=vote_all GroupNonUniformAny=vote_any GroupAll=vote_all GroupAny=vote_any
    SubgroupAllKHR=vote_all SubgroupAnyKHR=vote_any GroupNonUniformQuadAllKHR=quad_vote_all
    GroupNonUniformQuadAnyKHR=quad_vote_any
""")

mapping("kBallotQueries", "Op", "IntrinsicOp", "The questions about a ballot's bits.",
        spelled("GroupNonUniform{}", """
    InverseBallot=inverse_ballot BallotBitExtract=ballot_bitfield_extract
    BallotFindLSB=ballot_find_lsb BallotFindMSB=ballot_find_msb
"""))

mapping("kBallotBitCounts", "GroupOperation", "IntrinsicOp",
        "The forms of OpGroupNonUniformBallotBitCount.", """
    Reduce=ballot_bit_count_reduce InclusiveScan=ballot_bit_count_inclusive
    ExclusiveScan=ballot_bit_count_exclusive
""")

mapping("kExchanges", "Op", "IntrinsicOp", "The reads of another invocation's value.",
        spelled("GroupNonUniform{}", """
    Broadcast=read_invocation BroadcastFirst=read_first_invocation Shuffle=shuffle
    ShuffleXor=shuffle_xor ShuffleUp=shuffle_up ShuffleDown=shuffle_down
    QuadBroadcast=quad_broadcast RotateKHR=rotate""") + """
    GroupBroadcast=read_invocation SubgroupReadInvocationKHR=read_invocation
    SubgroupFirstInvocationKHR=read_first_invocation SubgroupShuffleINTEL=shuffle
    SubgroupShuffleXorINTEL=shuffle_xor
""")

mapping("kQuadSwaps", "", "IntrinsicOp", "The directions of OpGroupNonUniformQuadSwap.",
        "0=quad_swap_horizontal 1=quad_swap_vertical 2=quad_swap_diagonal")

mapping("kGroupOperations", "GroupOperation", "IntrinsicOp",
        "A reduction is clustered if its cluster_size is not zero.", """
    Reduce=reduce InclusiveScan=inclusive_scan ExclusiveScan=exclusive_scan ClusteredReduce=reduce
""")

SUMS_AND_EXTREMES = """
    IAdd=iadd FAdd=fadd SMin=imin UMin=umin FMin=fmin SMax=imax UMax=umax FMax=fmax"""
PRODUCTS_AND_LOGIC = """
    IMul=imul FMul=fmul BitwiseAnd=iand BitwiseOr=ior BitwiseXor=ixor LogicalAnd=iand LogicalOr=ior
    LogicalXor=ixor"""
mapping("kGroupArithmetic", "Op", "Op",
        "The reduction_op of reductions and scans. Booleans take the second row of an operation.",
        spelled("GroupNonUniform{}", SUMS_AND_EXTREMES + PRODUCTS_AND_LOGIC)
        + spelled("Group{}", SUMS_AND_EXTREMES) + spelled("Group{}KHR", PRODUCTS_AND_LOGIC)
        + spelled("Group{}NonUniformAMD", SUMS_AND_EXTREMES))

# Cooperative matrices

mapping("kCmatUses", "CooperativeMatrixUse", "CmatUse", "A matrix's place in a multiply-add.",
        "MatrixAKHR=a MatrixBKHR=b MatrixAccumulatorKHR=accumulator")

mapping("kCmatLayouts", "CooperativeMatrixLayout", "MatrixLayout", "A matrix's order in memory.",
        "RowMajorKHR=row_major ColumnMajorKHR=column_major")

mapping("kCmatSigns", "CooperativeMatrixOperands", "CmatSigned",
        "The operands of a multiply-add that are signed.",
        spelled("Matrix{}SignedComponentsKHR", "A=a B=b C=c Result=result"))

mapping("kCmatReductions", "", "CallKind", "The masks of OpCooperativeMatrixReduceNV.", """
    1=cmat_call_reduce_rows 2=cmat_call_reduce_columns 3=cmat_call_reduce_all 4=cmat_call_reduce_2x2
""")
