<%!
from spirv_support import CORE_CAPABILITIES, EXTENSIONS, HINT_DECORATIONS

def listed(names):
    return ", ".join(names.split() if isinstance(names, str) else names)
%>
# SPIR-V support

Nirvana reads SPIR-V 1.0 to 1.6 in either byte order, for Vulkan, OpenGL (`-g`) and OpenCL, in all
stages. Whatever it lacks is refused by name, with the word `unsupported`. A caller can narrow the
capabilities to those of its device (`--capabilities`). OpExtension itself is never refused: what
counts is the capabilities, instructions and decorations that a module uses.

The tables come from `generators/spirv_support.py`, as does the translator's dispatch. A test shows
that each instruction of each capability here has a handler, and that this page is current. To make
it anew:

```
/usr/bin/python3 -B generators/render.py generators/templates/spirv-support.md.mako docs/spirv-support.md
```

${"##"} Core capabilities

| area | capabilities |
|---|---|
% for area, names in CORE_CAPABILITIES.items():
| ${area} | ${listed(names)} |
% endfor

${"##"} Extensions

| extension | capabilities |
|---|---|
% for extension, names in EXTENSIONS.items():
| SPV_${extension} | ${listed(names)} |
% endfor

The extended instruction sets are GLSL.std.450, OpenCL.std, those of the AMD extensions above,
NonSemantic.DebugPrintf, NonSemantic.DebugBreak, and MesaInternal, which Mesa's drivers use in their own
shaders. NonSemantic.Shader.DebugInfo.100 and OpLine give source locations (`--source-locations`); one
with wrong operands gives none. Other non-semantic and debug sets are skipped.

${"##"} What becomes of it

| in SPIR-V | in NIR |
|---|---|
| Specialization constants and their operations | Their final values, unless the caller [keeps them open](specialization.md). The shader lists the ids, for reflection. |
| A function's result | A store through its first parameter. An aggregate argument is a parameter for each scalar or vector. |
| Functions that the entry point does not reach | Nothing: they are not translated or checked. A module with Linkage and no entry point gives its exports. |
| OpSwitch | A row of ifs, in the order of falling through. |
| A kernel's unstructured control flow | Ifs and loops. A loop with several entries gets a dispatcher; no code is copied. |
| OpKill | `terminate`, or `demote` if a C++ caller asks for that. |
| RelaxedPrecision | The flag `mediump` on ALU operations, on loads from blocks and on image reads, and `medium_precision` on variables and texture instructions. Long formulas such as Atan keep full precision. |
| FPFastMathMode, NoContraction | A math flag for each permission that is withheld. NoContraction withholds all but those about NaNs, infinities and signed zeros. |
| Restrict, Aliased | The access flags `restrict` and `aliased`. |
| An in-bounds access chain | `in_bounds` on its array derefs. |
| The version, generator, capabilities, extensions and OpSource | The shader's info. |
| Ordering on an atomic | A releasing barrier before it and an acquiring one after it. Sequential consistency counts as both. |
| A cooperative matrix | A local variable for each value. |
| A kernel's parameters | `uniform` variables, whose locations are their places. The entry point `__wrapped_NAME` reads them and calls the kernel. |
| OpenCL.std without a NIR operation | A call to a declared function, under its mangled OpenCL C name, as with libclc. |
| A rounding or saturating conversion | `convert_alu_types`, where no ALU operation does it. |
| An asynchronous copy | A loop in which each invocation copies its share. The wait is a barrier. |
| printf | The format goes to the shader, and `printf` takes a struct of the arguments. |
| OpRawAccessChainNV with robustness | The access flag `robust`, which asks for a bounds check. |
| An OpenGL block | Its index is its binding, with no `vulkan_resource_index`. |

Hints that NIR has no place for are read and left out: lifetimes, prefetches, OpAssumeTrueKHR,
OpExpectKHR's expected value, branch weights, loop controls other than Unroll and DontUnroll,
function controls other than Inline and DontInline, and these decorations:
${listed(HINT_DECORATIONS)}.

Within the capabilities above, these are refused as unsupported:

- group operations whose scope is not Subgroup;
- a SpecId on OpSpecConstantDataKHR;
- directed rounding to bfloat16 or an 8-bit float, or of a cooperative matrix;
- a cooperative matrix behind a pointer or in an aggregate as an argument of a per-element function;
- a printf string that is neither a literal nor a choice among literals by selects and branches;
- a kernel's initializer that does more with an address than add to it or subtract from it;
- a type whose size depends on the length of a cooperative matrix;
- a variable pointer into a BufferBlock, and variable pointers of one type into matrices of
  different layouts.

${"##"} Tolerated mistakes

Applications ship some invalid modules, and a driver can't tell them so. These mistakes have one
plain meaning, and are translated with it. `--validate-spirv` refuses them.

| mistake | meaning |
|---|---|
| An access chain's result type names another storage class | The pointer stays in its base's memory. |
| An access chain ends on a vector, but its type points to a scalar | The vector's first component. |
| An access chain's type points to another kind of number of the same size | The same bits. |
| A pointer argument is in another storage class than its parameter | The callee uses the argument's memory. |
| An unused variable has the type void, or a block without a full layout | The variable is left out. |
| A block's only member has no Offset | Offset 0. |
| A Private or Function variable is decorated BuiltIn | An ordinary variable. |
| A local variable's initializer is a scalar or a vector that is not constant | A store. |
| A global variable is used, but is not in the entry point's interface | As if it were listed. |
| A value's definition does not dominate its use, but its block is [emitted](control-flow.md) earlier | The value last computed. It is undefined if there is none. |
| A phi has a value for a block that does not branch to its own | That value is never chosen. |
| A selection or a loop has no merge instruction | The shape of the graph decides where it ends. |
| A switch has one literal twice, for the same block | One case. |
| OpReturn ends a function that has a result | The result is undefined. |
| OpReturn, OpUnreachable or OpBranch follows a terminator that leaves the function | It never runs. |

An array or a cooperative matrix whose size is a specialization constant below 1 gets the size 1, so
that a module can be reflected on before it is specialized.

${"##"} Limits

[Limits](limits.md#translation) lists them, with their messages.

The translator checks what it must to give valid NIR: ids, types and operand counts. It
is no validator, and accepts some modules that break other rules. `--validate-spirv` checks them all.
