"""The names of each instruction's operands. Each form becomes a struct in grammar/operands.h.

Khronos' grammar names operands too, but renames them from one release to the next, and gives each
opcode its own. Here the opcodes of one family share a struct, so that one handler takes them all.
A test holds the number of operands against the grammar.
"""

import re
from dataclasses import dataclass

from spirv_mappings import MAPPINGS


@dataclass(frozen=True)
class Operand:
    name: str
    type: str
    # "" for one word, "?" for a word that may be absent, and "*" for all the words that remain.
    quantifier: str


@dataclass(frozen=True)
class Layout:
    """The operands of some opcodes, in order, after the result type and the result."""

    form: str
    operands: tuple[Operand, ...]

    @property
    def least_words(self) -> int:
        return sum(not operand.quantifier for operand in self.operands)


# An opcode that is in no form has no operands, or none that matter.
HEAD_ONLY = Layout("Head", ())
LAYOUTS: dict[str, Layout] = {}
FORMS: dict[str, dict[str, str]] = {}
OPERAND = re.compile(r"(\w+)(?::(\w+))?([?*]?)")


def opcodes_in(words: str) -> list[str]:
    """Each word is an opcode, or the name of a mapping, which stands for all of its opcodes."""
    return [opcode for word in words.split()
            for opcode in ([row[0] for row in MAPPINGS[word].rows] if word in MAPPINGS else [word])]


def parse(word: str) -> Operand:
    """A word is `name` for an id, `name:n` for a literal number, or `name:Enumeration`."""
    match = OPERAND.fullmatch(word)
    assert match, word
    name, kind, quantifier = match.groups("")
    return Operand(name, {"": "Id", "n": "uint32_t"}.get(kind, f"spv::{kind}"), quantifier)


def field_type(name: str, layouts: list[Layout]) -> str:
    """A field is optional unless each opcode of the form always has it."""
    uses = [operand for layout in layouts for operand in layout.operands if operand.name == name]
    if uses[0].quantifier == "*":
        return "Words"
    is_certain = len(uses) == len(layouts) and not any(use.quantifier for use in uses)
    return uses[0].type if is_certain else f"std::optional<{uses[0].type}>"


def initializers(layout: Layout, first: int) -> list[str]:
    """C++ for each field of the form, where the operands start at `at[first]` of `length` words."""
    found = {}
    for place, operand in enumerate(layout.operands, first):
        word = f"at[{place}]"
        if operand.type.startswith("spv::"):
            word = f"static_cast<{operand.type}>({word})"
        if operand.quantifier == "?":
            word = f"length > {place} ? std::optional({word}) : std::nullopt"
        elif operand.quantifier == "*":
            word = f"Words(at + {place}, length - {place})"
            if place > first + layout.least_words:
                word = f"length > {place} ? {word} : Words()"
        found[operand.name] = word
    return [found.get(name, "{}") for name in FORMS[layout.form]]


def family(name: str, operands_by_opcodes: dict[str, str]) -> None:
    """Declares a form for several layouts. A later layout of an opcode overrides an earlier one."""
    layouts = [Layout(name, tuple(map(parse, words.split())))
               for words in operands_by_opcodes.values()]
    for opcodes, layout in zip(operands_by_opcodes, layouts):
        LAYOUTS.update(dict.fromkeys(opcodes_in(opcodes), layout))
    FORMS[name] = {operand.name: field_type(operand.name, layouts)
                   for layout in layouts for operand in layout.operands}


def form(name: str, operands: str, opcodes: str = "") -> None:
    """Declares a form with one layout. Without `opcodes`, it is that of the opcode of its name."""
    family(name, {opcodes or name: operands})


# The module's declarations

form("Capability", "capability:Capability")
form("MemoryModel", "addressing:AddressingModel model:MemoryModel")
form("EntryPoint", "model:ExecutionModel function name_and_interface*")
form("ExecutionMode", "function mode:ExecutionMode operands*", "ExecutionMode ExecutionModeId")
form("Extension", "name*")
form("Source", "language:SourceLanguage version:n file? text*")
form("ExtInstImport", "name*")
form("ExtInst", "set number:n arguments*", "ExtInst ExtInstWithForwardRefsKHR")
form("String", "text*")
family("Line", {"Line": "file line:n column:n", "NoLine": ""})

form("Name", "target name*")
form("MemberName", "target member:n name*")
form("Decorate", "target decoration:Decoration operands*", "Decorate DecorateId DecorateString")
form("MemberDecorate", "target member:n decoration:Decoration operands*",
     "MemberDecorate MemberDecorateString MemberDecorateIdEXT")
form("GroupDecorate", "group targets*", "GroupDecorate GroupMemberDecorate")

# Types, constants and variables

form("TypeInt", "width:n is_signed:n")
form("TypeFloat", "width:n encoding:FPEncoding?")
form("TypeVector", "component count:n")
form("TypeMatrix", "column count:n")
family("TypeArray", {"TypeArray": "element length", "TypeRuntimeArray": "element"})
form("TypeStruct", "members*")
family("TypePointer", {"TypePointer": "storage:StorageClass pointee",
                       "TypeUntypedPointerKHR": "storage:StorageClass"})
form("TypeForwardPointer", "pointer storage:StorageClass")
form("TypeFunction", "return_type parameters*")
form("TypeImage", """sampled_type dim:Dim depth:n arrayed:n multisampled:n sampled:n
                     format:ImageFormat access:AccessQualifier?""")
form("TypeSampledImage", "image")
form("TypeCooperativeMatrix", "component scope rows columns use", "TypeCooperativeMatrixKHR")
form("Literal", "words*", "Constant SpecConstant ConstantDataKHR SpecConstantDataKHR")
form("ConstantSampler", "addressing:SamplerAddressingMode normalized:n linear:n")
form("SpecConstantOp", "operation:n operands*")
form("OfType", "type", "ConstantSizeOfEXT CooperativeMatrixLengthKHR")
family("Variable", {"Variable": "storage:StorageClass initializer?",
                    "UntypedVariableKHR": "storage:StorageClass data_type? initializer?"})

# Functions and control flow

form("Function", "control:n type")
form("FunctionCall", "function arguments*")
form("ReturnValue", "value")
form("Phi", "values_and_parents*")
form("SelectionMerge", "merge control:n")
form("LoopMerge", "merge continue_target control:n parameters*")
form("Branch", "target")
form("BranchConditional", "condition if_true if_false weights*")
form("Switch", "selector default_target cases*")

# Arithmetic and composites

form("Arithmetic", "operands*", """
    kFusedArithmetic kIntegerFunctions kLogic QuantizeToF16""")
form("Unary", "operand", """
    kConversions kSaturatingConversions kDerivatives Fwidth FwidthFine FwidthCoarse IsNan IsInf
    IsFinite IsNormal SignBitSet Any All BitCount UCountLeadingZerosINTEL UCountTrailingZerosINTEL
    ConvertUToAccelerationStructureKHR Transpose SizeOf CooperativeMatrixConvertNV
    CooperativeMatrixTransposeNV""")
form("Binary", "left right", """
    kFloatArithmetic kIntegerArithmetic
    kIntegerComparisons kSwappedIntegerComparisons kFloatComparisons kSwappedFloatComparisons
    kHighHalves Dot VectorTimesScalar MatrixTimesScalar VectorTimesMatrix MatrixTimesVector
    MatrixTimesMatrix OuterProduct""")
form("Negation", "operand", "FNegate SNegate Not")
form("Shift", "base count", "kShifts")
family("BitField", {"BitFieldSExtract BitFieldUExtract": "base offset count",
                    "BitFieldInsert": "base insert offset count"})
form("Select", "condition if_true if_false")
family("DotProduct", {"SDot UDot SUDot": "left right packed_format:n?",
                      "SDotAccSat UDotAccSat SUDotAccSat": "left right addend packed_format:n?"})
form("MixedDotProduct", "left right addend",
     "FDot2MixAcc32VALVE FDot2MixAcc16VALVE FDot4MixAcc32VALVE")
family("Copy", {"CopyObject CopyLogical": "operand", "ExpectKHR": "operand expected"})
form("Composite", "constituents*", "CompositeConstruct ConstantComposite SpecConstantComposite")
form("Replicate", "element", """
    CompositeConstructReplicateEXT ConstantCompositeReplicateEXT
    SpecConstantCompositeReplicateEXT""")
form("CompositeExtract", "composite indices*")
form("CompositeInsert", "part composite indices*")
form("VectorShuffle", "first second components*")
form("VectorExtractDynamic", "vector index")
form("VectorInsertDynamic", "vector component index")

# Cooperative matrices

family("CmatAccess", {
    "CooperativeMatrixLoadKHR": "pointer layout stride? memory_operands*",
    "CooperativeMatrixStoreKHR": "pointer matrix layout stride? memory_operands*"})
form("CmatMulAdd", "a b c flags:n?", "CooperativeMatrixMulAddKHR")
form("CmatReduce", "matrix directions:n combine", "CooperativeMatrixReduceNV")
form("CmatPerElement", "matrix function arguments*", "CooperativeMatrixPerElementOpNV")

# Memory and pointers

form("Load", "pointer memory_operands*")
form("Store", "pointer value memory_operands*")
form("CopyMemory", "target source memory_operands*")
form("CopyMemorySized", "target source size memory_operands*")
family("AccessChain", {
    "AccessChain InBoundsAccessChain": "base indices*",
    "PtrAccessChain InBoundsPtrAccessChain": "base element indices*",
    "UntypedAccessChainKHR UntypedInBoundsAccessChainKHR": "base_type base indices*",
    "UntypedPtrAccessChainKHR UntypedInBoundsPtrAccessChainKHR": "base_type base element indices*"})
form("RawAccessChain", "base stride index offset robustness:n?", "RawAccessChainNV")
family("ArrayLength", {"ArrayLength": "structure member:n",
                       "UntypedArrayLengthKHR": "structure_type structure member:n"})
form("Cast", "operand", """
    Bitcast ConvertPtrToU ConvertUToPtr PtrCastToGeneric GenericCastToPtr BufferPointerEXT
    GenericPtrMemSemantics""")
form("CheckedGenericCast", "operand storage:StorageClass", "GenericCastToPtrExplicit")
form("PointerPair", "left right", "PtrEqual PtrNotEqual PtrDiff")

# Images

SAMPLINGS = MAPPINGS["kSamplingForms"].rows
family("Sample", {
    "kSamplingForms": "image coordinate image_operands*",
    "ImageGather ImageSparseGather": "image coordinate component image_operands*",
    " ".join(opcode for opcode, flags in SAMPLINGS if "compares" in flags):
        "image coordinate depth_reference image_operands*"})
form("SampledImage", "image sampler")
form("Image", "sampled_image")
form("ImageQueryLod", "image coordinate")
form("ImageSparseTexelsResident", "residency_code")
family("FragmentFetch", {"FragmentMaskFetchAMD": "image coordinate",
                         "FragmentFetchAMD": "image coordinate fragment"})
family("ImageProcessing", {
    "ImageSampleWeightedQCOM": "image coordinate second_image",
    "ImageBoxFilterQCOM": "image coordinate box_size",
    "ImageBlockMatchSSDQCOM ImageBlockMatchSADQCOM":
        "image coordinate second_image second_coordinate block_size"})
form("ImageRead", "image coordinate image_operands*", "ImageRead ImageSparseRead")
form("ImageWrite", "image coordinate texel image_operands*")
family("ImageQuery", {
    "ImageQuerySize ImageQueryLevels ImageQuerySamples ImageQueryFormat ImageQueryOrder": "image",
    "ImageQuerySizeLod": "image lod"})
family("TexelPointer", {"ImageTexelPointer": "image coordinate sample",
                        "UntypedImageTexelPointerEXT": "image_type image coordinate sample"})

# Atomics and barriers

family("Atomic", {
    "kAtomics AtomicStore": "pointer scope semantics value",
    "AtomicLoad AtomicIIncrement AtomicIDecrement AtomicFlagTestAndSet AtomicFlagClear":
        "pointer scope semantics",
    "AtomicCompareExchange AtomicCompareExchangeWeak":
        "pointer scope semantics semantics_if_unequal value comparator"})
family("Barrier", {
    "MemoryBarrier": "memory_scope semantics",
    "ControlBarrier ControlBarrierArriveINTEL ControlBarrierWaitINTEL":
        "execution_scope memory_scope semantics"})
family("AsyncCopy", {
    "GroupAsyncCopy": "scope target source count stride event",
    "UntypedGroupAsyncCopyKHR":
        "scope target source element_size count stride event memory_operands*"})
form("GroupWaitEvents", "scope event_count events")

# Subgroups. The instructions of extensions older than SPIR-V 1.3 name no scope.

form("GroupNonUniformElect", "scope")
family("GroupValue", {
    "kVotes GroupNonUniformAllEqual GroupNonUniformBallot": "scope value",
    """SubgroupAllKHR SubgroupAnyKHR SubgroupAllEqualKHR SubgroupBallotKHR
       GroupNonUniformQuadAllKHR GroupNonUniformQuadAnyKHR""": "value"})
family("BallotQuery", {"kBallotQueries": "scope ballot",
                       "GroupNonUniformBallotBitExtract": "scope ballot index"})
form("BallotBitCount", "scope operation:GroupOperation ballot", "GroupNonUniformBallotBitCount")
family("Exchange", {
    "kExchanges": "scope value selector",
    "GroupNonUniformRotateKHR": "scope value selector cluster_size?",
    "GroupNonUniformBroadcastFirst": "scope value",
    "SubgroupReadInvocationKHR SubgroupShuffleINTEL SubgroupShuffleXorINTEL": "value selector",
    "SubgroupFirstInvocationKHR": "value"})
form("QuadSwap", "scope value direction", "GroupNonUniformQuadSwap")
form("GroupArithmetic", "scope operation:GroupOperation value cluster_size?", "kGroupArithmetic")
form("ShufflePair", "first second delta", "SubgroupShuffleDownINTEL SubgroupShuffleUpINTEL")
form("BlockRead", "pointer", "SubgroupBlockReadINTEL")
form("BlockWrite", "pointer data", "SubgroupBlockWriteINTEL")

# The instructions of single stages

family("Emission", {"EmitVertex EndPrimitive": "", "EmitStreamVertex EndStreamPrimitive": "stream"})
family("AttachmentRead", {"ColorAttachmentReadEXT": "attachment sample?",
                          "DepthAttachmentReadEXT StencilAttachmentReadEXT": "sample?"})
form("SetMeshOutputs", "vertex_count primitive_count", "SetMeshOutputsEXT")
form("WritePackedIndices", "offset packed_indices", "WritePackedPrimitiveIndices4x8NV")
form("EmitMeshTasks", "count_x count_y count_z payload?", "EmitMeshTasksEXT")
form("ReadClock", "scope", "ReadClockKHR")
form("Abort", "message_type message", "AbortKHR")

# Rays

form("TraceRay", """scene flags cull_mask record_offset record_stride miss_index origin t_min
                    direction t_max payload""", "TraceRayKHR")
form("ExecuteCallable", "record_index data", "ExecuteCallableKHR")
form("ReportIntersection", "distance hit_kind", "ReportIntersectionKHR")
form("RayQueryInitialize", "query scene flags cull_mask origin t_min direction t_max",
     "RayQueryInitializeKHR")
family("RayQueryStep", {"kRayQuerySteps": "query",
                        "RayQueryGenerateIntersectionKHR": "query distance"})
form("RayQueryGet", "query intersection?", "kRayQueryValues")
