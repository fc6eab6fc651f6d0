"""Valid compute shaders of any size, each growing in one way, to show how cost scales."""

HEADER = """OpCapability Shader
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
%zero = OpConstant %uint 0
%one = OpConstant %uint 1
%words = OpTypeRuntimeArray %uint
%block = OpTypeStruct %words
%block_ptr = OpTypePointer StorageBuffer %block
%word_ptr = OpTypePointer StorageBuffer %uint
%local_ptr = OpTypePointer Function %uint
%data = OpVariable %block_ptr StorageBuffer
%main_type = OpTypeFunction %void
%unary_type = OpTypeFunction %uint %uint"""


def module(body: list[str], result: str, variables: int = 0, functions: str = "") -> str:
    """body starts in block %b0 with %v0 and %key loaded from the buffer."""
    return "\n".join(
        [
            HEADER,
            "%main = OpFunction %void None %main_type\n%b0 = OpLabel",
            *(f"%var{i} = OpVariable %local_ptr Function" for i in range(variables)),
            "%first = OpAccessChain %word_ptr %data %zero %zero\n%v0 = OpLoad %uint %first",
            "%second = OpAccessChain %word_ptr %data %zero %one\n%key = OpLoad %uint %second",
            *body,
            f"OpStore %first {result}\nOpReturn\nOpFunctionEnd",
            functions,
        ]
    )


def arithmetic(n: int) -> str:
    steps = [
        f"""%a{i} = OpIMul %uint %v{i} %v{i}
        %c{i} = OpShiftRightLogical %uint %a{i} %one
        %d{i} = OpBitwiseXor %uint %c{i} %key
        %v{i + 1} = OpIAdd %uint %d{i} %v{i}"""
        for i in range(n)
    ]
    return module(steps, f"%v{n}")


def branches(n: int) -> str:
    steps = [
        f"""%c{i} = OpULessThan %bool %v{i} %key
        OpSelectionMerge %b{i + 1} None
        OpBranchConditional %c{i} %then{i} %b{i + 1}
        %then{i} = OpLabel
        %t{i} = OpIMul %uint %v{i} %key
        OpBranch %b{i + 1}
        %b{i + 1} = OpLabel
        %v{i + 1} = OpPhi %uint %t{i} %then{i} %v{i} %b{i}"""
        for i in range(n)
    ]
    return module(steps, f"%v{n}")


def loops(n: int) -> str:
    """Each loop makes an access chain in its body and uses it in its continue construct."""
    steps = [
        f"""OpBranch %head{i}
        %head{i} = OpLabel
        %v{i + 1} = OpPhi %uint %v{i} %b{i} %next{i} %continue{i}
        OpLoopMerge %b{i + 1} %continue{i} None
        OpBranch %body{i}
        %body{i} = OpLabel
        %p{i} = OpAccessChain %word_ptr %data %zero %v{i + 1}
        %c{i} = OpULessThan %bool %v{i + 1} %key
        OpBranchConditional %c{i} %continue{i} %b{i + 1}
        %continue{i} = OpLabel
        %next{i} = OpLoad %uint %p{i}
        OpBranch %head{i}
        %b{i + 1} = OpLabel"""
        for i in range(n)
    ]
    return module(steps, f"%v{n}")


def variables(n: int) -> str:
    """Many locals, each written under its own condition and read at the end."""
    writes = [
        f"""OpStore %var{i} %key
        %k{i} = OpLoad %uint %second
        %c{i} = OpULessThan %bool %v0 %k{i}
        OpSelectionMerge %b{i + 1} None
        OpBranchConditional %c{i} %then{i} %b{i + 1}
        %then{i} = OpLabel
        %t{i} = OpIAdd %uint %k{i} %one
        OpStore %var{i} %t{i}
        OpStore %second %t{i}
        OpBranch %b{i + 1}
        %b{i + 1} = OpLabel"""
        for i in range(n)
    ]
    reads = [
        f"%r{i} = OpLoad %uint %var{i}\n%v{i + 1} = OpIAdd %uint %v{i} %r{i}" for i in range(n)
    ]
    return module(writes + reads, f"%v{n}", variables=n)


def switch(n: int) -> str:
    targets = " ".join(f"{i} %case{i}" for i in range(n))
    cases = [
        f"""%case{i} = OpLabel
        %p{i} = OpAccessChain %word_ptr %data %zero %key
        %t{i} = OpLoad %uint %p{i}
        OpBranch %end"""
        for i in range(n)
    ]
    incoming = " ".join(f"%t{i} %case{i}" for i in range(n))
    end = f"%end = OpLabel\n%result = OpPhi %uint %v0 %b0 {incoming}"
    start = f"OpSelectionMerge %end None\nOpSwitch %v0 %end {targets}"
    return module([start, *cases, end], "%result")


def calls(n: int) -> str:
    """Many functions, each with an early return and each called once."""
    functions = "\n".join(
        f"""%f{i} = OpFunction %uint None %unary_type
        %x{i} = OpFunctionParameter %uint
        %entry{i} = OpLabel
        %c{i} = OpIEqual %bool %x{i} %one
        OpSelectionMerge %rest{i} None
        OpBranchConditional %c{i} %early{i} %rest{i}
        %early{i} = OpLabel
        OpReturnValue %zero
        %rest{i} = OpLabel
        %y{i} = OpIMul %uint %x{i} %x{i}
        OpReturnValue %y{i}
        OpFunctionEnd"""
        for i in range(n)
    )
    steps = [f"%v{i + 1} = OpFunctionCall %uint %f{i} %v{i}" for i in range(n)]
    return module(steps, f"%v{n}", functions=functions)


SHAPES = (arithmetic, branches, loops, variables, switch, calls)
