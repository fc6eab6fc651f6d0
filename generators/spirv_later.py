"""Numbers that Khronos assigned after the oldest grammar that we build with (January 2023)."""

# NAME NUMBER RESULT CAPABILITY..., where RESULT is "typed", "id" (without a type) or "none".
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
    ExtInstWithForwardRefsKHR 4433 typed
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

ENUMERANTS = {
    "Capability": """
        TileImageColorReadAccessEXT=4166 TileImageDepthReadAccessEXT=4167
        TileImageStencilReadAccessEXT=4168 Float8EXT=4212 Float8CooperativeMatrixEXT=4213
        UntypedPointersKHR=4473 TextureSampleWeightedQCOM=4484 TextureBoxFilterQCOM=4485
        TextureBlockMatchQCOM=4486 QuadControlKHR=5087 BFloat16TypeKHR=5116
        BFloat16DotProductKHR=5117 BFloat16CooperativeMatrixKHR=5118 AbortKHR=5120
        DescriptorHeapEXT=5128 ConstantDataKHR=5146 ComputeDerivativeGroupQuadsKHR=5288
        RayTracingPositionFetchKHR=5336 ComputeDerivativeGroupLinearKHR=5350
        RayQueryPositionFetchKHR=5391 AtomicFloat16VectorNV=5404 RawAccessChainsNV=5414
        CooperativeMatrixReductionsNV=5430 CooperativeMatrixPerElementOperationsNV=5432
        CooperativeMatrixConversionsNV=5431 CooperativeMatrixKHR=6022 ReplicatedCompositesEXT=6024
        FloatControls2=6029 FMAKHR=6030 DotProductFloat16AccFloat32VALVE=6912
        DotProductFloat16AccFloat16VALVE=6913 DotProductBFloat16AccVALVE=6914
        DotProductFloat8AccFloat32VALVE=6915
    """
    # These are here so that a refusal can name them.
    """
        TensorsARM=4174 GraphARM=4191 CooperativeMatrixLayoutsARM=4201 TileShadingQCOM=4495
        CooperativeMatrixConversionQCOM=4496 TextureBlockMatch2QCOM=4498 ShaderEnqueueAMDX=5067
        PoisonFreezeKHR=5156 DisplacementMicromapNV=5380 ShaderInvocationReorderEXT=5388
        CooperativeVectorNV=5394 RayTracingDisplacementMicromapNV=5409
        RayTracingSpheresGeometryNV=5418 RayTracingLinearSweptSpheresGeometryNV=5419
        PushConstantBanksNV=5423 LongVectorEXT=5425 Shader64BitIndexingEXT=5426
        CooperativeMatrixTensorAddressingNV=5433 CooperativeMatrixBlockLoadsNV=5434
        CooperativeVectorTrainingNV=5435 RayTracingClusterAccelerationStructureNV=5437
        TensorAddressingNV=5439 ArithmeticFenceEXT=6144
    """,
    "Decoration": """
        SaturatedToLargestFloat8NormalConversionEXT=4216 WeightTextureQCOM=4487
        BlockMatchTextureQCOM=4488 ArrayStrideIdEXT=5124 OffsetIdEXT=5125 UTFEncodedKHR=5145
    """,
    "BuiltIn": "SamplerHeapEXT=5122 ResourceHeapEXT=5123 HitTriangleVertexPositionsKHR=5335",
    "ExecutionMode": """
        NonCoherentColorAttachmentReadEXT=4169 NonCoherentDepthAttachmentReadEXT=4170
        NonCoherentStencilAttachmentReadEXT=4171 QuadDerivativesKHR=5088 RequireFullQuadsKHR=5089
        DerivativeGroupQuadsKHR=5289 DerivativeGroupLinearKHR=5290 MaximallyReconvergesKHR=6023
        FPFastMathDefault=6028
    """,
    "StorageClass": "TileImageEXT=4172",
    "Dim": "TileImageDataEXT=4173",
    "FPEncoding": "BFloat16KHR=0 Float8E4M3EXT=4214 Float8E5M2EXT=4215",
    "FPFastMathMode": "AllowContract=0x10000 AllowReassoc=0x20000 AllowTransform=0x40000",
    "RawAccessChainOperands": "RobustnessPerComponentNV=1 RobustnessPerElementNV=2",
    "CooperativeMatrixOperands": "SaturatingAccumulationKHR=0x10",
}
