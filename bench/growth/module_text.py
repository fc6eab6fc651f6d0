"""Pieces of SPIR-V assembly from which the shapes are put together.

A body starts in the block %b0. It has the values %v0 and %key, the constants %k0 to %kN, the
pointer %first into a buffer and, in a shader, the pointer %second and the locals %var0 onwards.
"""

from collections.abc import Callable, Sequence


def each(count: int, make: Callable[[int], str], separator: str = "\n") -> str:
    return separator.join(make(i) for i in range(count))


def constants(most: int) -> str:
    return each(max(most, 4) + 1, lambda i: f"%k{i} = OpConstant %uint {i}")


def shader(
    body: Sequence[str],
    most_constant: int,
    local_count: int = 0,
    types: str = "",
    functions: str = "",
) -> str:
    """A compute shader. It sets its locals before the body, and stores their sum after it."""
    summed = each(
        local_count,
        lambda i: f"%last{i} = OpLoad %uint %var{i}\n%sum{i + 1} = OpIAdd %uint %sum{i} %last{i}",
    )
    lines = "\n".join(body)
    return f"""OpCapability Shader
        OpMemoryModel Logical GLSL450
        OpEntryPoint GLCompute %main "main"
        OpExecutionMode %main LocalSize 1 1 1
        OpDecorate %words ArrayStride 4
        OpDecorate %block Block
        OpMemberDecorate %block 0 Offset 0
        OpDecorate %data DescriptorSet 0
        OpDecorate %data Binding 0
        %void = OpTypeVoid
        %bool = OpTypeBool
        %uint = OpTypeInt 32 0
        %words = OpTypeRuntimeArray %uint
        %block = OpTypeStruct %words
        %block_ptr = OpTypePointer StorageBuffer %block
        %word_ptr = OpTypePointer StorageBuffer %uint
        %local_ptr = OpTypePointer Function %uint
        %data = OpVariable %block_ptr StorageBuffer
        %main_type = OpTypeFunction %void
        %unary = OpTypeFunction %uint %uint
        {constants(most_constant)}
        {types}
        %main = OpFunction %void None %main_type
        %b0 = OpLabel
        {each(local_count, lambda i: f"%var{i} = OpVariable %local_ptr Function")}
        %first = OpAccessChain %word_ptr %data %k0 %k0
        %second = OpAccessChain %word_ptr %data %k0 %k1
        %v0 = OpLoad %uint %first
        %key = OpLoad %uint %second
        {each(local_count, lambda i: f"OpStore %var{i} %key")}
        {lines}
        %sum0 = OpLoad %uint %first
        {summed}
        OpStore %first %sum{local_count}
        OpReturn
        OpFunctionEnd
        {functions}"""


def kernel(*body: str) -> str:
    """An OpenCL kernel, whose control flow needs no structure."""
    lines = "\n".join(body)
    return f"""OpCapability Addresses
        OpCapability Kernel
        OpCapability Int64
        OpMemoryModel Physical64 OpenCL
        OpEntryPoint Kernel %main "main"
        %void = OpTypeVoid
        %bool = OpTypeBool
        %uint = OpTypeInt 32 0
        %word_ptr = OpTypePointer CrossWorkgroup %uint
        %main_type = OpTypeFunction %void %word_ptr %uint
        %main = OpFunction %void None %main_type
        %first = OpFunctionParameter %word_ptr
        %key = OpFunctionParameter %uint
        %b0 = OpLabel
        {lines}
        OpReturn
        OpFunctionEnd"""


def function(i: int, body: str) -> str:
    """The function %fI of the parameter %pI."""
    return f"""%f{i} = OpFunction %uint None %unary
        %p{i} = OpFunctionParameter %uint
        %entry{i} = OpLabel
        {body}
        OpFunctionEnd"""


def selection(i: int, body: str, tested: str = "%key") -> str:
    """An if without an else. The body must end its last block; %mI is the merge block."""
    return f"""%c{i} = OpULessThan %bool {tested} %k{i}
        OpSelectionMerge %m{i} None
        OpBranchConditional %c{i} %t{i} %m{i}
        %t{i} = OpLabel
        {body}
        %m{i} = OpLabel"""


def loop(i: int, body: str) -> str:
    """A loop that tests at its end, with the continue target %nI and the merge block %eI."""
    return f"""OpBranch %h{i}
        %h{i} = OpLabel
        OpLoopMerge %e{i} %n{i} None
        OpBranch %y{i}
        %y{i} = OpLabel
        {body}
        OpBranch %n{i}
        %n{i} = OpLabel
        %seen{i} = OpLoad %uint %first
        %again{i} = OpULessThan %bool %seen{i} %key
        OpBranchConditional %again{i} %h{i} %e{i}
        %e{i} = OpLabel"""


def nest(depth: int, around: Callable[[int, str], str], innermost: str) -> str:
    """`around(i, inner)` for each level, with level 0 outermost."""
    halves = [around(i, "\0").split("\0") for i in range(depth)]
    return "\n".join([*(h[0] for h in halves), innermost, *(h[1] for h in reversed(halves))])


def change(i: int, local: int) -> str:
    """Multiplies a local by %key, and stores the product, %xI, to the buffer too."""
    return f"""%old{i} = OpLoad %uint %var{local}
        %x{i} = OpIMul %uint %old{i} %key
        OpStore %var{local} %x{i}
        OpStore %second %x{i}
        """


def test(i: int, target: str) -> str:
    """Ends a kernel's block with a jump to the target that may be taken, and starts %b(I+1)."""
    return f"""%x{i} = OpLoad %uint %first Volatile
        %c{i} = OpULessThan %bool %x{i} %key
        OpBranchConditional %c{i} {target} %b{i + 1}
        %b{i + 1} = OpLabel"""
