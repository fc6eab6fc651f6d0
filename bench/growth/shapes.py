"""Valid modules of any size n, each of a shape that can make an algorithm quadratic."""

from collections.abc import Callable

from module_text import change, each, function, kernel, loop, nest, selection, shader, test

Shape = Callable[[int], str]


def loops_around_variables(n: int) -> str:
    """Loops n deep, with 16 variables written in the innermost."""
    return shader([nest(n, loop, each(16, lambda i: change(i, i)))], 0, 16)


def ifs_with_breaks(n: int) -> str:
    """Ifs n deep in a loop, each with a break."""

    def level(i: int, inner: str) -> str:
        leave = selection(n + i, "OpBranch %e0")
        return selection(i, f"{leave}\n{change(i, 0)}{inner}\nOpBranch %m{i}")

    return shader([loop(0, nest(n, level, ""))], 2 * n, 1)


def loops_with_continues(n: int) -> str:
    """Loops n deep, each with a continue."""

    def level(i: int, inner: str) -> str:
        return loop(i, selection(i, f"OpBranch %n{i}") + "\n" + inner)

    return shader([nest(n, level, change(0, 0))], n, 1)


def loops_with_returns(n: int) -> str:
    """Loops n deep, each with a return."""

    def level(i: int, inner: str) -> str:
        return loop(i, selection(i, f"OpStore %second %k{i}\nOpReturn") + "\n" + inner)

    return shader([nest(n, level, "")], n)


def row_of_breaks(n: int) -> str:
    """A loop with n breaks, each of which brings another value."""
    return shader([loop(0, each(n, lambda i: selection(i, change(i, 0) + "OpBranch %e0")))], n, 1)


def variable_for_each_if(n: int) -> str:
    """A loop with n ifs in a row, each of which writes its own variable."""
    ifs = each(n, lambda i: selection(i, change(i, i) + f"OpBranch %m{i}"))
    return shader([loop(0, ifs)], n, n)


def falling_cases(n: int) -> str:
    """A switch of n cases, each of which falls into the next or breaks."""
    literals = each(n, lambda i: f"{i} %s{i}", " ")
    cases = each(
        n,
        lambda i: f"""%s{i} = OpLabel
            {change(i, i % 4)}
            %c{i} = OpULessThan %bool %x{i} %key
            OpBranchConditional %c{i} %s{n} %s{i + 1}""",
    )
    switch = f"OpSelectionMerge %s{n} None\nOpSwitch %key %s{n} {literals}"
    return shader([switch, cases, f"%s{n} = OpLabel"], 0, 4)


def chain_of_calls(n: int) -> str:
    """In a loop, calls n deep, each function with an early return before its call."""

    def body(i: int) -> str:
        early = selection(i, f"OpReturnValue %k{i}", f"%p{i}")
        call = f"OpFunctionCall %uint %f{i + 1}" if i + 1 < n else "OpCopyObject %uint"
        return f"""{early}
            %a{i} = OpIMul %uint %p{i} %p{i}
            %r{i} = {call} %a{i}
            OpReturnValue %r{i}"""

    calls = loop(0, "%r = OpFunctionCall %uint %f0 %v0\nOpStore %first %r")
    return shader([calls], n, functions=each(n, lambda i: function(i, body(i))))


def many_callees(n: int) -> str:
    """Each of n functions is called three times."""
    calls = each(3 * n, lambda i: f"%v{i + 1} = OpFunctionCall %uint %f{i // 3} %v{i}")
    square = "%y{0} = OpIMul %uint %p{0} %p{0}\nOpReturnValue %y{0}"
    functions = each(n, lambda i: function(i, square.format(i)))
    return shader([calls, f"OpStore %first %v{3 * n}"], 0, functions=functions)


def inserts(n: int) -> str:
    """Each element of an array value of n is inserted, and an earlier one is extracted."""
    steps = each(
        n,
        lambda i: f"""%a{i + 1} = OpCompositeInsert %array %v{i} %a{i} {i}
            %x{i} = OpCompositeExtract %uint %a{i + 1} {i // 2}
            %v{i + 1} = OpIMul %uint %x{i} %v{i}""",
    )
    types = f"%array = OpTypeArray %uint %k{n}\n%a0 = OpConstantNull %array"
    return shader([steps, f"OpStore %first %v{n}"], n, types=types)


def gotos_to_end(n: int) -> str:
    """A kernel of n tests, each of which may jump to the end, where a phi waits."""
    sources = each(n, lambda i: f"%x{i} %b{i}", " ")
    end = f"OpBranch %end\n%end = OpLabel\n%r = OpPhi %uint {sources} %key %b{n}"
    return kernel(each(n, lambda i: test(i, "%end")), end, "OpStore %first %r")


def cleanup_ladder(n: int) -> str:
    """A kernel in which test i jumps to cleanup i, which falls into cleanup i - 1."""
    step = "OpBranch %f{0}\n%f{0} = OpLabel\nOpStore %first %x{0} Volatile"
    return kernel(each(n, lambda i: test(i, f"%f{i}")), each(n, lambda i: step.format(n - 1 - i)))


def crossing_gotos(n: int) -> str:
    """A kernel of n tests that jump far ahead."""
    return kernel(each(n, lambda i: test(i, f"%b{i + 1 + (37 * i + 11) % (n - i)}")))


def state_machine(n: int) -> str:
    """A kernel of n states, each of which goes to the next or to any other."""
    return kernel(each(n, lambda i: test(i, f"%b{1 + (37 * i + 11) % n}")))


def two_way_chain(n: int) -> str:
    """A kernel of n states in a chain that runs both ways, and is entered at both ends."""
    return kernel(each(n, lambda i: test(i, f"%b{i - 1 if i > 1 else n - 1}")))


SHAPES: list[Shape] = [
    loops_around_variables,
    ifs_with_breaks,
    loops_with_continues,
    loops_with_returns,
    row_of_breaks,
    variable_for_each_if,
    falling_cases,
    chain_of_calls,
    many_callees,
    inserts,
    gotos_to_end,
    cleanup_ladder,
    crossing_gotos,
    state_machine,
    two_way_chain,
]
