"""Numbers that Khronos assigned after the oldest grammar that we build with (January 2023)."""

# Each line is NAME NUMBER RESULT NEED... RESULT is "typed", "id" (without a type) or "none", and
# each NEED is a capability or an extension that enables the instruction.
INSTRUCTIONS = """
    ColorAttachmentReadEXT 4160 typed TileImageColorReadAccessEXT
    DepthAttachmentReadEXT 4161 typed TileImageDepthReadAccessEXT
    StencilAttachmentReadEXT 4162 typed TileImageStencilReadAccessEXT
    TypeUntypedPointerKHR 4417 id UntypedPointersKHR
    UntypedVariableKHR 4418 typed UntypedPointersKHR
    UntypedAccessChainKHR 4419 typed UntypedPointersKHR
    UntypedInBoundsAccessChainKHR 4420 typed UntypedPointersKHR
    UntypedPtrAccessChainKHR 4423 typed UntypedPointersKHR
    UntypedInBoundsPtrAccessChainKHR 4424 typed UntypedPointersKHR
    UntypedArrayLengthKHR 4425 typed UntypedPointersKHR
    UntypedPrefetchKHR 4426 none UntypedPointersKHR
    FmaKHR 4427 typed FMAKHR
    ExtInstWithForwardRefsKHR 4433 typed SPV_KHR_relaxed_extended_instruction
    UntypedGroupAsyncCopyKHR 4434 typed UntypedPointersKHR
    TypeCooperativeMatrixKHR 4456 id CooperativeMatrixKHR
    CooperativeMatrixLoadKHR 4457 typed CooperativeMatrixKHR
    CooperativeMatrixStoreKHR 4458 none CooperativeMatrixKHR
    CooperativeMatrixMulAddKHR 4459 typed CooperativeMatrixKHR
    CooperativeMatrixLengthKHR 4460 typed CooperativeMatrixKHR
    ConstantCompositeReplicateEXT 4461 typed ReplicatedCompositesEXT
    SpecConstantCompositeReplicateEXT 4462 typed ReplicatedCompositesEXT
    CompositeConstructReplicateEXT 4463 typed ReplicatedCompositesEXT
    ImageSampleWeightedQCOM 4480 typed TextureSampleWeightedQCOM
    ImageBoxFilterQCOM 4481 typed TextureBoxFilterQCOM
    ImageBlockMatchSSDQCOM 4482 typed TextureBlockMatchQCOM
    ImageBlockMatchSADQCOM 4483 typed TextureBlockMatchQCOM
    GroupNonUniformQuadAllKHR 5110 typed QuadControlKHR
    GroupNonUniformQuadAnyKHR 5111 typed QuadControlKHR
    TypeBufferEXT 5115 id DescriptorHeapEXT
    BufferPointerEXT 5119 typed DescriptorHeapEXT
    AbortKHR 5121 none AbortKHR
    UntypedImageTexelPointerEXT 5126 typed DescriptorHeapEXT
    MemberDecorateIdEXT 5127 none DescriptorHeapEXT
    ConstantSizeOfEXT 5129 typed DescriptorHeapEXT
    ConstantDataKHR 5147 typed ConstantDataKHR
    SpecConstantDataKHR 5148 typed ConstantDataKHR
    CooperativeMatrixConvertNV 5293 typed CooperativeMatrixConversionsNV
    RayQueryGetIntersectionTriangleVertexPositionsKHR 5340 typed RayQueryPositionFetchKHR
    CooperativeMatrixReduceNV 5366 typed CooperativeMatrixReductionsNV
    CooperativeMatrixPerElementOpNV 5369 typed CooperativeMatrixPerElementOperationsNV
    CooperativeMatrixTransposeNV 5390 typed CooperativeMatrixConversionsNV
    RawAccessChainNV 5398 typed RawAccessChainsNV
    FDot2MixAcc32VALVE 6916 typed DotProductFloat16AccFloat32VALVE DotProductBFloat16AccVALVE
    FDot2MixAcc16VALVE 6917 typed DotProductFloat16AccFloat16VALVE DotProductBFloat16AccVALVE
    FDot4MixAcc32VALVE 6918 typed DotProductFloat8AccFloat32VALVE
"""

# For each enumeration: what enables some enumerants, and their names and numbers.
ENUMERANTS = {
    "Capability": {
        "SPV_EXT_shader_tile_image": """TileImageColorReadAccessEXT=4166
            TileImageDepthReadAccessEXT=4167 TileImageStencilReadAccessEXT=4168""",
        "SPV_EXT_float8": "Float8EXT=4212 Float8CooperativeMatrixEXT=4213",
        "SPV_KHR_untyped_pointers": "UntypedPointersKHR=4473",
        "SPV_QCOM_image_processing":
            "TextureSampleWeightedQCOM=4484 TextureBoxFilterQCOM=4485 TextureBlockMatchQCOM=4486",
        "SPV_KHR_quad_control": "QuadControlKHR=5087",
        "SPV_KHR_bfloat16":
            "BFloat16TypeKHR=5116 BFloat16DotProductKHR=5117 BFloat16CooperativeMatrixKHR=5118",
        "SPV_KHR_abort": "AbortKHR=5120",
        "SPV_EXT_descriptor_heap": "DescriptorHeapEXT=5128",
        "SPV_KHR_constant_data": "ConstantDataKHR=5146",
        "SPV_KHR_compute_shader_derivatives SPV_NV_compute_shader_derivatives":
            "ComputeDerivativeGroupQuadsKHR=5288 ComputeDerivativeGroupLinearKHR=5350",
        "SPV_KHR_ray_tracing_position_fetch":
            "RayTracingPositionFetchKHR=5336 RayQueryPositionFetchKHR=5391",
        "SPV_NV_shader_atomic_fp16_vector": "AtomicFloat16VectorNV=5404",
        "SPV_NV_raw_access_chains": "RawAccessChainsNV=5414",
        "SPV_NV_cooperative_matrix2": """CooperativeMatrixReductionsNV=5430
            CooperativeMatrixConversionsNV=5431 CooperativeMatrixPerElementOperationsNV=5432""",
        "SPV_KHR_cooperative_matrix": "CooperativeMatrixKHR=6022",
        "SPV_EXT_replicated_composites": "ReplicatedCompositesEXT=6024",
        "SPV_KHR_float_controls2": "FloatControls2=6029",
        "SPV_KHR_fma": "FMAKHR=6030",
        "SPV_EXT_shader_64bit_indexing": "Shader64BitIndexingEXT=5426",
        "SPV_VALVE_mixed_float_dot_product": """DotProductFloat16AccFloat32VALVE=6912
            DotProductFloat16AccFloat16VALVE=6913 DotProductBFloat16AccVALVE=6914
            DotProductFloat8AccFloat32VALVE=6915""",
        # These are not supported, and are here only so that a refusal can name them.
        "": """
            TensorsARM=4174 GraphARM=4191 CooperativeMatrixLayoutsARM=4201 TileShadingQCOM=4495
            CooperativeMatrixConversionQCOM=4496 TextureBlockMatch2QCOM=4498 ShaderEnqueueAMDX=5067
            PoisonFreezeKHR=5156 DisplacementMicromapNV=5380 ShaderInvocationReorderEXT=5388
            CooperativeVectorNV=5394 RayTracingDisplacementMicromapNV=5409
            RayTracingSpheresGeometryNV=5418 RayTracingLinearSweptSpheresGeometryNV=5419
            PushConstantBanksNV=5423 LongVectorEXT=5425
            CooperativeMatrixTensorAddressingNV=5433 CooperativeMatrixBlockLoadsNV=5434
            CooperativeVectorTrainingNV=5435 RayTracingClusterAccelerationStructureNV=5437
            TensorAddressingNV=5439 ArithmeticFenceEXT=6144""",
    },
    "Decoration": {
        "Float8EXT": "SaturatedToLargestFloat8NormalConversionEXT=4216",
        "SPV_QCOM_image_processing": "WeightTextureQCOM=4487 BlockMatchTextureQCOM=4488",
        "DescriptorHeapEXT": "ArrayStrideIdEXT=5124 OffsetIdEXT=5125",
        "ConstantDataKHR": "UTFEncodedKHR=5145",
    },
    "BuiltIn": {
        "DescriptorHeapEXT": "SamplerHeapEXT=5122 ResourceHeapEXT=5123",
        "RayTracingPositionFetchKHR": "HitTriangleVertexPositionsKHR=5335",
    },
    "ExecutionMode": {
        "TileImageColorReadAccessEXT": "NonCoherentColorAttachmentReadEXT=4169",
        "TileImageDepthReadAccessEXT": "NonCoherentDepthAttachmentReadEXT=4170",
        "TileImageStencilReadAccessEXT": "NonCoherentStencilAttachmentReadEXT=4171",
        "QuadControlKHR": "QuadDerivativesKHR=5088 RequireFullQuadsKHR=5089",
        "ComputeDerivativeGroupQuadsKHR": "DerivativeGroupQuadsKHR=5289",
        "ComputeDerivativeGroupLinearKHR": "DerivativeGroupLinearKHR=5290",
        "Shader SPV_KHR_maximal_reconvergence": "MaximallyReconvergesKHR=6023",
        "FloatControls2": "FPFastMathDefault=6028",
        "Shader64BitIndexingEXT": "Shader64BitIndexingEXT=5427",
    },
    "StorageClass": {"TileImageColorReadAccessEXT": "TileImageEXT=4172"},
    "Dim": {"TileImageColorReadAccessEXT": "TileImageDataEXT=4173"},
    "FPEncoding": {
        "BFloat16TypeKHR": "BFloat16KHR=0",
        "Float8EXT": "Float8E4M3EXT=4214 Float8E5M2EXT=4215",
    },
    "FPFastMathMode": {
        "FloatControls2": "AllowContract=0x10000 AllowReassoc=0x20000 AllowTransform=0x40000",
    },
    "RawAccessChainOperands": {
        "RawAccessChainsNV": "RobustnessPerComponentNV=1 RobustnessPerElementNV=2",
    },
    "CooperativeMatrixLayout": {"": "RowMajorKHR=0 ColumnMajorKHR=1"},
    "CooperativeMatrixOperands": {"": """
        MatrixASignedComponentsKHR=1 MatrixBSignedComponentsKHR=2 MatrixCSignedComponentsKHR=4
        MatrixResultSignedComponentsKHR=8 SaturatingAccumulationKHR=0x10"""},
    "CooperativeMatrixReduce": {"": "Row=1 Column=2 CooperativeMatrixReduce2x2=4"},
    "CooperativeMatrixUse": {"": "MatrixAKHR=0 MatrixBKHR=1 MatrixAccumulatorKHR=2"},
    "SourceLanguage": {"": "HERO_C=8 NZSL=9 WGSL=10 Slang=11 Zig=12 Rust=13"},
}
