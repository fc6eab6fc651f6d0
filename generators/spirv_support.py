"""What the translator supports. Its dispatch table and the manual's table both come from here."""

from dataclasses import dataclass

from spirv_mappings import MAPPINGS
from spirv_operands import HEAD_ONLY, LAYOUTS

CORE_CAPABILITIES = {
    "Shaders": """
        Matrix Shader Geometry Tessellation TessellationPointSize GeometryPointSize GeometryStreams
        ClipDistance CullDistance SampleRateShading InputAttachment DerivativeControl
        InterpolationFunction TransformFeedback MultiViewport ShaderLayer ShaderViewportIndex
        AtomicStorage UniformDecoration UniformBufferArrayDynamicIndexing
        SampledImageArrayDynamicIndexing StorageBufferArrayDynamicIndexing
        StorageImageArrayDynamicIndexing""",
    "Numbers": "Float16 Float64 Int8 Int16 Int64 Int64Atomics",
    "Images": """
        ImageGatherExtended StorageImageMultisample ImageCubeArray ImageRect SampledRect
        SparseResidency MinLod Sampled1D Image1D SampledCubeArray SampledBuffer ImageBuffer
        ImageMSArray StorageImageExtendedFormats ImageQuery StorageImageReadWithoutFormat
        StorageImageWriteWithoutFormat""",
    "Subgroups": """
        Groups GroupNonUniform GroupNonUniformVote GroupNonUniformArithmetic GroupNonUniformBallot
        GroupNonUniformShuffle GroupNonUniformShuffleRelative GroupNonUniformClustered
        GroupNonUniformQuad""",
    "Kernels": """
        Kernel Addresses Linkage Vector16 Float16Buffer GenericPointer ImageBasic ImageReadWrite
        ImageMipmap LiteralSampler""",
}

# Each extension, without its "SPV_", and the capabilities of it that are supported.
EXTENSIONS = {
    "KHR_16bit_storage": """StorageBuffer16BitAccess UniformAndStorageBuffer16BitAccess
                            StoragePushConstant16 StorageInputOutput16""",
    "KHR_8bit_storage":
        "StorageBuffer8BitAccess UniformAndStorageBuffer8BitAccess StoragePushConstant8",
    "KHR_abort": "AbortKHR",
    "KHR_bfloat16": "BFloat16TypeKHR BFloat16DotProductKHR BFloat16CooperativeMatrixKHR",
    "KHR_bit_instructions": "BitInstructions",
    "KHR_compute_shader_derivatives":
        "ComputeDerivativeGroupQuadsKHR ComputeDerivativeGroupLinearKHR",
    "KHR_constant_data": "ConstantDataKHR",
    "KHR_cooperative_matrix": "CooperativeMatrixKHR",
    "KHR_device_group": "DeviceGroup",
    "KHR_expect_assume": "ExpectAssumeKHR",
    "KHR_float_controls": """DenormPreserve DenormFlushToZero SignedZeroInfNanPreserve
                             RoundingModeRTE RoundingModeRTZ""",
    "KHR_float_controls2": "FloatControls2",
    "KHR_fma": "FMAKHR",
    "KHR_fragment_shader_barycentric": "FragmentBarycentricKHR",
    "KHR_fragment_shading_rate": "FragmentShadingRateKHR",
    "KHR_integer_dot_product":
        "DotProduct DotProductInputAll DotProductInput4x8Bit DotProductInput4x8BitPacked",
    "KHR_linkonce_odr": "",
    "KHR_maximal_reconvergence": "",
    "KHR_multiview": "MultiView",
    "KHR_no_integer_wrap_decoration": "",
    "KHR_non_semantic_info": "",
    "KHR_physical_storage_buffer": "PhysicalStorageBufferAddresses",
    "KHR_post_depth_coverage": "SampleMaskPostDepthCoverage",
    "KHR_quad_control": "QuadControlKHR",
    "KHR_ray_cull_mask": "RayCullMaskKHR",
    "KHR_ray_query": "RayQueryKHR RayTraversalPrimitiveCullingKHR",
    "KHR_ray_tracing": "RayTracingKHR",
    "KHR_ray_tracing_position_fetch": "RayTracingPositionFetchKHR RayQueryPositionFetchKHR",
    "KHR_relaxed_extended_instruction": "",
    "KHR_shader_atomic_counter_ops": "AtomicStorageOps",
    "KHR_shader_ballot": "SubgroupBallotKHR",
    "KHR_shader_clock": "ShaderClockKHR",
    "KHR_shader_draw_parameters": "DrawParameters",
    "KHR_storage_buffer_storage_class": "",
    "KHR_subgroup_rotate": "GroupNonUniformRotateKHR",
    "KHR_subgroup_uniform_control_flow": "",
    "KHR_subgroup_vote": "SubgroupVoteKHR",
    "KHR_terminate_invocation": "",
    "KHR_uniform_group_instructions": "GroupUniformArithmeticKHR",
    "KHR_untyped_pointers": "UntypedPointersKHR",
    "KHR_variable_pointers": "VariablePointers VariablePointersStorageBuffer",
    "KHR_vulkan_memory_model": "VulkanMemoryModel VulkanMemoryModelDeviceScope",
    "KHR_workgroup_memory_explicit_layout": """WorkgroupMemoryExplicitLayoutKHR
        WorkgroupMemoryExplicitLayout8BitAccessKHR WorkgroupMemoryExplicitLayout16BitAccessKHR""",
    "EXT_demote_to_helper_invocation": "DemoteToHelperInvocation",
    "EXT_descriptor_heap": "DescriptorHeapEXT",
    "EXT_descriptor_indexing": """ShaderNonUniform RuntimeDescriptorArray
        InputAttachmentArrayDynamicIndexing UniformTexelBufferArrayDynamicIndexing
        StorageTexelBufferArrayDynamicIndexing UniformBufferArrayNonUniformIndexing
        SampledImageArrayNonUniformIndexing StorageBufferArrayNonUniformIndexing
        StorageImageArrayNonUniformIndexing InputAttachmentArrayNonUniformIndexing
        UniformTexelBufferArrayNonUniformIndexing StorageTexelBufferArrayNonUniformIndexing""",
    "EXT_float8": "Float8EXT Float8CooperativeMatrixEXT",
    "EXT_fragment_fully_covered": "FragmentFullyCoveredEXT",
    "EXT_fragment_invocation_density": "FragmentDensityEXT",
    "EXT_fragment_shader_interlock": """FragmentShaderSampleInterlockEXT
        FragmentShaderPixelInterlockEXT FragmentShaderShadingRateInterlockEXT""",
    "EXT_mesh_shader": "MeshShadingEXT",
    "EXT_opacity_micromap": "RayTracingOpacityMicromapEXT",
    "EXT_replicated_composites": "ReplicatedCompositesEXT",
    "EXT_shader_64bit_indexing": "Shader64BitIndexingEXT",
    "EXT_shader_atomic_float16_add": "AtomicFloat16AddEXT",
    "EXT_shader_atomic_float_add": "AtomicFloat32AddEXT AtomicFloat64AddEXT",
    "EXT_shader_atomic_float_min_max":
        "AtomicFloat16MinMaxEXT AtomicFloat32MinMaxEXT AtomicFloat64MinMaxEXT",
    "EXT_shader_image_int64": "Int64ImageEXT",
    "EXT_shader_stencil_export": "StencilExportEXT",
    "EXT_shader_tile_image":
        "TileImageColorReadAccessEXT TileImageDepthReadAccessEXT TileImageStencilReadAccessEXT",
    "EXT_shader_viewport_index_layer": "ShaderViewportIndexLayerEXT",
    "AMD_gcn_shader": "",
    "AMD_gpu_shader_half_float_fetch": "Float16ImageAMD",
    "AMD_shader_ballot": "",
    "AMD_shader_early_and_late_fragment_tests": "",
    "AMD_shader_explicit_vertex_parameter": "",
    "AMD_shader_fragment_mask": "FragmentMaskAMD",
    "AMD_shader_image_load_store_lod": "ImageReadWriteLodAMD",
    "AMD_shader_trinary_minmax": "",
    "AMD_texture_gather_bias_lod": "ImageGatherBiasLodAMD",
    "ARM_core_builtins": "CoreBuiltinsARM",
    "GOOGLE_decorate_string": "",
    "GOOGLE_hlsl_functionality1": "",
    "GOOGLE_user_type": "",
    "INTEL_shader_integer_functions2": "IntegerFunctions2INTEL",
    "INTEL_optnone": "OptNoneINTEL",
    "INTEL_split_barrier": "SplitBarrierINTEL",
    "INTEL_subgroups": "SubgroupShuffleINTEL SubgroupBufferBlockIOINTEL",
    "NV_cooperative_matrix2": """CooperativeMatrixConversionsNV CooperativeMatrixReductionsNV
        CooperativeMatrixPerElementOperationsNV""",
    "NV_mesh_shader": "MeshShadingNV",
    "NV_raw_access_chains": "RawAccessChainsNV",
    "NV_shader_atomic_fp16_vector": "AtomicFloat16VectorNV",
    "NV_shader_sm_builtins": "ShaderSMBuiltinsNV",
    "NV_viewport_array2": "ShaderViewportMaskNV",
    "NVX_multiview_per_view_attributes": "PerViewAttributesNV",
    "QCOM_image_processing": "TextureSampleWeightedQCOM TextureBoxFilterQCOM TextureBlockMatchQCOM",
    "VALVE_mixed_float_dot_product": """DotProductFloat16AccFloat32VALVE
        DotProductFloat16AccFloat16VALVE DotProductBFloat16AccVALVE
        DotProductFloat8AccFloat32VALVE""",
}

CAPABILITIES = " ".join([*CORE_CAPABILITIES.values(), *EXTENSIONS.values()]).split()

DECORATIONS = """
    RelaxedPrecision SpecId Block BufferBlock RowMajor ColMajor ArrayStride MatrixStride CPacked
    BuiltIn NoPerspective Flat Patch Centroid Sample Invariant Restrict Aliased Volatile Constant
    Coherent NonWritable NonReadable Uniform UniformId SaturatedConversion Stream Location Component
    Index Binding DescriptorSet Offset XfbBuffer XfbStride FuncParamAttr FPRoundingMode
    FPFastMathMode LinkageAttributes NoContraction InputAttachmentIndex Alignment AlignmentId
    NoSignedWrap NoUnsignedWrap ExplicitInterpAMD PerPrimitiveEXT PerViewNV PerTaskNV PerVertexKHR
    NonUniform SaturatedToLargestFloat8NormalConversionEXT ArrayStrideIdEXT OffsetIdEXT
    ViewportRelativeNV
""".split()

# These tell a compiler nothing that it must act on.
HINT_DECORATIONS = """
    GLSLShared GLSLPacked MaxByteOffset MaxByteOffsetId RestrictPointer AliasedPointer CounterBuffer
    UserSemantic UserTypeGOOGLE WeightTextureQCOM BlockMatchTextureQCOM UTFEncodedKHR
""".split()


@dataclass(frozen=True)
class Handling:
    """`handler` names the C++ function on_HANDLER, which is given `argument` with the opcode."""

    place: str
    handler: str
    argument: str
    form: str

    @property
    def argument_type(self) -> str:
        return self.argument.partition("::")[0]

    def declaration(self) -> str:
        last = f", {self.argument_type}" if self.argument else ""
        return f"on_{self.handler}(Translator&, const op::{self.form}&{last})"


HANDLERS: dict[str, Handling] = {}


def handle(place: str, /, **handlers: str) -> None:
    """Each word is an opcode, or the name of a mapping in spirv_mappings.py for all of its opcodes.

    The handler of a mapping's opcode gets the NIR side of its row as the argument.
    """
    for handler, words in handlers.items():
        for word in words.split():
            mapping = MAPPINGS.get(word)
            for opcode, argument in mapping.cpp_rows() if mapping else [(word, "")]:
                assert opcode not in HANDLERS, opcode
                layout = HEAD_ONLY if handler == "ignored" else LAYOUTS.get(opcode, HEAD_ONLY)
                HANDLERS[opcode] = Handling(place, handler, argument, layout.form)


# The commonest instructions of real shaders. All that their handlers call is inlined into their
# entries in the dispatch table, but for what is marked noinline or cold.
HOT_HANDLERS = """
    name decorate member_decorate pointer_type vector_type number_constant variable load store
    access_chain composite_extract composite_construct vector_shuffle float_arithmetic
    integer_arithmetic ext_inst integer_comparison
""".split()

handle("preamble",
       extension="Extension",
       capability="Capability",
       ext_inst_import="ExtInstImport",
       memory_model="MemoryModel",
       entry_point="EntryPoint")

handle("module",
       ignored="SourceContinued SourceExtension ModuleProcessed",
       source="Source",
       execution_mode="ExecutionMode ExecutionModeId",
       string="String",
       name="Name",
       member_name="MemberName",
       decorate="Decorate DecorateId DecorateString",
       member_decorate="MemberDecorate MemberDecorateString MemberDecorateIdEXT",
       decoration_group="DecorationGroup",
       group_decorate="GroupDecorate GroupMemberDecorate",
       simple_type="""TypeVoid TypeBool TypeSampler TypeOpaque TypeEvent TypeRayQueryKHR
                      TypeAccelerationStructureKHR TypeBufferEXT""",
       int_type="TypeInt",
       float_type="TypeFloat",
       vector_type="TypeVector",
       matrix_type="TypeMatrix",
       array_type="TypeArray TypeRuntimeArray",
       struct_type="TypeStruct",
       pointer_type="TypePointer TypeUntypedPointerKHR",
       forward_pointer_type="TypeForwardPointer",
       function_type="TypeFunction",
       image_type="TypeImage",
       sampled_image_type="TypeSampledImage",
       cmat_type="TypeCooperativeMatrixKHR",
       bool_constant="ConstantTrue ConstantFalse SpecConstantTrue SpecConstantFalse",
       number_constant="Constant SpecConstant",
       composite_constant="ConstantComposite SpecConstantComposite",
       replicated_constant="ConstantCompositeReplicateEXT SpecConstantCompositeReplicateEXT",
       null_constant="ConstantNull",
       data_constant="ConstantDataKHR SpecConstantDataKHR",
       sampler_constant="ConstantSampler",
       descriptor_size="ConstantSizeOfEXT",
       spec_constant_op="SpecConstantOp")

handle("anywhere",
       ignored="Nop",
       line="Line NoLine",
       undef="Undef",
       size_of="SizeOf",
       variable="Variable UntypedVariableKHR",
       ext_inst="ExtInst ExtInstWithForwardRefsKHR")

# The scan of a function and the structurizer read these.
handle("structure", ignored="""
    Function FunctionParameter FunctionEnd Label SelectionMerge LoopMerge Branch BranchConditional
    Switch""")

# These end a block, and leave no way on.
handle("exit",
       ignored="Return Unreachable",
       return_value="ReturnValue",
       terminate="Kill TerminateInvocation",
       end_ray="IgnoreIntersectionKHR TerminateRayKHR",
       emit_mesh_tasks="EmitMeshTasksEXT",
       abort="AbortKHR")

# Also allowed in OpSpecConstantOp.
handle("foldable",
       float_arithmetic="kFloatArithmetic",
       integer_arithmetic="kIntegerArithmetic",
       shift="kShifts",
       logic="kLogic",
       integer_comparison="kIntegerComparisons",
       swapped_integer_comparison="kSwappedIntegerComparisons",
       convert="kConversions",
       quantize="QuantizeToF16",
       bitcast="Bitcast",
       select="Select",
       vector_shuffle="VectorShuffle",
       composite_extract="CompositeExtract",
       composite_insert="CompositeInsert",
       access_chain="""AccessChain InBoundsAccessChain PtrAccessChain InBoundsPtrAccessChain
           UntypedAccessChainKHR UntypedInBoundsAccessChainKHR UntypedPtrAccessChainKHR
           UntypedInBoundsPtrAccessChainKHR""",
       pointer_to_integer="ConvertPtrToU",
       integer_to_pointer="ConvertUToPtr",
       generic_cast="PtrCastToGeneric GenericCastToPtr",
       cmat_length="CooperativeMatrixLengthKHR")

handle("block",
       componentwise="kFusedArithmetic kIntegerFunctions",
       float_comparison="kFloatComparisons",
       swapped_float_comparison="kSwappedFloatComparisons",
       extended_arithmetic="kHighHalves",
       bitfield="kBitFields",
       group_arithmetic="kGroupArithmetic",
       derivative="kDerivatives",
       plain_intrinsic="kPlainIntrinsics",
       emit="kEmissions",
       vote="kVotes",
       ballot_query="kBallotQueries",
       exchange="kExchanges",
       ray_query_step="kRayQuerySteps",
       ray_query_get="kRayQueryValues",
       sample="kSamplingForms",
       image_processing="kImageProcessing",
       atomic="kAtomics",
       atomic_load="AtomicLoad",
       atomic_store="AtomicStore AtomicFlagClear",
       atomic_flag_set="AtomicFlagTestAndSet")

handle("block",
       # A phi is bound when its block is entered. The rest are hints that NIR has no use for.
       ignored="Phi LifetimeStart LifetimeStop AssumeTrueKHR UntypedPrefetchKHR",
       call="FunctionCall",
       load="Load",
       store="Store",
       copy_memory="CopyMemory",
       copy_memory_sized="CopyMemorySized",
       raw_access_chain="RawAccessChainNV",
       array_length="ArrayLength UntypedArrayLengthKHR",
       buffer_pointer="BufferPointerEXT",
       pointer_comparison="PtrEqual PtrNotEqual",
       pointer_difference="PtrDiff",
       checked_generic_cast="GenericCastToPtrExplicit",
       generic_semantics="GenericPtrMemSemantics",
       copy="CopyObject CopyLogical ExpectKHR",
       composite_construct="CompositeConstruct",
       composite_replicate="CompositeConstructReplicateEXT",
       vector_extract="VectorExtractDynamic",
       vector_insert="VectorInsertDynamic",
       convert="kSaturatingConversions",
       float_class="IsNan IsInf IsFinite IsNormal SignBitSet",
       any_or_all="Any All",
       bit_count="BitCount UCountLeadingZerosINTEL UCountTrailingZerosINTEL",
       dot="Dot",
       integer_dot="SDot UDot SUDot SDotAccSat UDotAccSat SUDotAccSat",
       mixed_dot="FDot2MixAcc32VALVE FDot2MixAcc16VALVE FDot4MixAcc32VALVE",
       times_scalar="VectorTimesScalar MatrixTimesScalar",
       vector_times_matrix="VectorTimesMatrix",
       matrix_times_vector="MatrixTimesVector",
       matrix_times_matrix="MatrixTimesMatrix",
       outer_product="OuterProduct",
       transpose="Transpose",
       width="Fwidth FwidthFine FwidthCoarse",
       is_helper="IsHelperInvocationEXT",
       attachment_read="ColorAttachmentReadEXT DepthAttachmentReadEXT StencilAttachmentReadEXT",
       read_clock="ReadClockKHR",
       set_mesh_outputs="SetMeshOutputsEXT",
       write_packed_indices="WritePackedPrimitiveIndices4x8NV",
       sampled_image="SampledImage",
       image="Image",
       image_read="ImageRead ImageSparseRead",
       image_write="ImageWrite",
       texel_pointer="ImageTexelPointer UntypedImageTexelPointerEXT",
       image_query="""ImageQuerySizeLod ImageQuerySize ImageQueryLevels ImageQuerySamples
                      ImageQueryFormat ImageQueryOrder""",
       query_lod="ImageQueryLod",
       texels_resident="ImageSparseTexelsResident",
       fragment_fetch="FragmentMaskFetchAMD FragmentFetchAMD",
       control_barrier="ControlBarrier ControlBarrierWaitINTEL",
       arrive="ControlBarrierArriveINTEL",
       memory_barrier="MemoryBarrier",
       elect="GroupNonUniformElect",
       all_equal="GroupNonUniformAllEqual SubgroupAllEqualKHR",
       ballot="GroupNonUniformBallot SubgroupBallotKHR",
       ballot_bit_count="GroupNonUniformBallotBitCount",
       quad_swap="GroupNonUniformQuadSwap",
       shuffle_pair="SubgroupShuffleDownINTEL SubgroupShuffleUpINTEL",
       block_read="SubgroupBlockReadINTEL",
       block_write="SubgroupBlockWriteINTEL",
       async_copy="GroupAsyncCopy UntypedGroupAsyncCopyKHR",
       wait_events="GroupWaitEvents",
       trace_ray="TraceRayKHR",
       execute_callable="ExecuteCallableKHR",
       report_intersection="ReportIntersectionKHR",
       acceleration_structure_at="ConvertUToAccelerationStructureKHR",
       ray_query_initialize="RayQueryInitializeKHR",
       cmat_load="CooperativeMatrixLoadKHR",
       cmat_store="CooperativeMatrixStoreKHR",
       cmat_muladd="CooperativeMatrixMulAddKHR",
       cmat_reduce="CooperativeMatrixReduceNV",
       cmat_per_element="CooperativeMatrixPerElementOpNV",
       cmat_rearrange="CooperativeMatrixConvertNV CooperativeMatrixTransposeNV")
