"""Reads the rules of algebraic.py, checks them, and works out what the matcher needs to know."""

import ast
import graphlib
import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from alu_ops import ALU_OPS, Operand

OPS = {op.name: op for op in ALU_OPS}
OP_NUMBERS = {op.name: number for number, op in enumerate(ALU_OPS)}
KIND_OF_NAME = {**dict.fromkeys("abcd", "variable"), **dict.fromkeys("klm", "constant"),
                "p": "power_of_two", **dict.fromkeys("qr", "moderate")}
MATH_FLAGS = {"exact": "exact", "sz": "preserve_signed_zero", "inf": "preserve_inf",
              "nan": "preserve_nan"}
FLOAT_MODES = {"flush": "denorm_flush_fp16", "rtz": "round_zero_fp16"}

# Sets of widths are joined into one number. Only these operations take booleans as integers.
ANY_WIDTH = 1 | 8 | 16 | 32 | 64
WIDTHS_OF_BASE = {"float": 16 | 32 | 64, "bool": 1 | 32, "int": ANY_WIDTH - 1,
                  "uint": ANY_WIDTH - 1}
BOOLEAN_OPS = {"inot", "iand", "ior", "ixor", "ieq", "ine", "bcsel"}

# As in AlgebraicRule.
CONSTANT = 0x8000
READS_CONSTANT = 0x4000
TRAIT_OF_NUMBER = {"0": 1, "0.0": 1, "1": 2, "p": 2, "-0.0": 2, "2.0": 2, "-1": 4, "1.0": 8,
                   "-1.0": 8}
IS_LACKED = 1 << 48
FIRST_TWO_ARE_EQUAL = 1 << 49
RESULT_WIDTH_SHIFT = 50
SOURCE_WIDTH_SHIFT = 57

# As in SourceSummary.
SUMMARY_CONSTANT = 16
SUMMARY_OTHER_INSTRUCTION = 32
SUMMARY_FIRST_TWO_ARE_EQUAL = 64


@dataclass(eq=False)
class Width:
    """An unknown width. Those that must be equal are merged into one."""
    allowed: int = ANY_WIDTH
    merged_into: "Width | None" = None

    @property
    def root(self) -> "Width":
        return self.merged_into.root if self.merged_into else self

    def merge(self, other: "Width") -> None:
        if self.root is not other.root:
            other.root.allowed &= self.root.allowed
            self.root.merged_into = other.root
        assert self.root.allowed, "no width fits"


@dataclass(frozen=True)
class Term:
    kind: str
    text: str  # The operation, the variable or the number.
    width: Width = field(compare=False)
    operands: tuple["Term", ...] = ()
    is_used_once: bool = False

    def walk(self) -> Iterator["Term"]:
        yield self
        for operand in self.operands:
            yield from operand.walk()

    def orders(self) -> list["Term"]:
        """The term with its commuting operands in each order."""
        found = []
        for operands in itertools.product(*(operand.orders() for operand in self.operands)):
            found.append(replace(self, operands=operands))
            if operands and OPS[self.text].commutative:
                found.append(replace(self, operands=(operands[1], operands[0], *operands[2:])))
        return found

    def outline(self) -> tuple[str | int, ...]:
        """Equal for terms that differ only in the names of their variables."""
        names = [term.text for term in self.walk()]
        return tuple(f"{term.kind}{names.index(term.text)}" if term.text in KIND_OF_NAME
                     else term.text for term in self.walk())


def parse(node: ast.expr, variables: dict[str, Width]) -> Term:
    if isinstance(node, ast.Subscript):
        term = parse(node.value, variables)
        term.width.merge(Width(ast.literal_eval(node.slice)))
        return term
    if isinstance(node, ast.UnaryOp):
        term = parse(node.operand, variables)
        return replace(term, text="-" + term.text)
    if isinstance(node, ast.Constant):
        if isinstance(node.value, int):
            return Term("integer", str(node.value), Width())
        return Term("real", str(node.value), Width(WIDTHS_OF_BASE["float"]))
    if isinstance(node, ast.Name) and node.id == "inf":
        return Term("real", "kInfinity", Width(WIDTHS_OF_BASE["float"]))
    if isinstance(node, ast.Name):
        return Term(KIND_OF_NAME[node.id], node.id, variables.setdefault(node.id, Width()))

    assert isinstance(node, ast.Call) and isinstance(node.func, ast.Name)
    if node.func.id == "once":
        return replace(parse(node.args[0], variables), is_used_once=True)
    op = OPS[node.func.id]
    shared = Width()

    def width_of(port: Operand) -> Width:
        if port.bits:
            return Width(port.bits)
        shared.merge(Width(ANY_WIDTH if op.name in BOOLEAN_OPS else WIDTHS_OF_BASE[port.base]))
        return shared

    operands = tuple(parse(argument, variables) for argument in node.args)
    for operand, port in zip(operands, op.inputs, strict=True):
        operand.width.merge(width_of(port))
    return Term("operation", op.name, width_of(op.output), operands)


class Rule:
    def __init__(self, line: str, is_lowering: bool) -> None:
        self.text = line
        self.is_lowering = is_lowering
        self.is_approximate = line.endswith(" approximate")
        sides, _, cases = line.removesuffix(" approximate").partition(" unless ")
        self.breaks_modes = [FLOAT_MODES[case] for case in cases.split() if case in FLOAT_MODES]
        flags = {MATH_FLAGS[case] for case in cases.split() if case not in FLOAT_MODES}
        self.breaks = sorted(flags | {"exact"}) if flags else []

        variables: dict[str, Width] = {}
        self.pattern, self.replacement = (parse(ast.parse(side, mode="eval").body, variables)
                                          for side in sides.split(" -> "))
        self.pattern.width.merge(self.replacement.width)
        matched = list(self.pattern.walk())
        self.variables = list(dict.fromkeys(t.text for t in matched if t.text in KIND_OF_NAME))
        self.classes = list(dict.fromkeys(t.width.root for t in matched if not is_fixed(t)))
        assert len(self.variables) == len(variables), f"{line}: a variable is never matched"

    def width_class(self, term: Term) -> int:
        """All fixed widths share the first class, whose width nothing reads."""
        return 0 if is_fixed(term) else 1 + self.classes.index(term.width.root)

    def patterns(self) -> list[Term]:
        return list({order.outline(): order for order in reversed(self.pattern.orders())}.values())

    def signature(self, pattern: Term) -> tuple[int, int]:
        """The mask and the value that an instruction's signature must fit."""
        mask = value = IS_LACKED if self.is_lowering else 0
        mask |= (ANY_WIDTH & ~pattern.width.root.allowed) << RESULT_WIDTH_SHIFT
        mask |= (ANY_WIDTH & ~pattern.operands[0].width.root.allowed) << SOURCE_WIDTH_SHIFT
        for place, operand in enumerate(pattern.operands[:3]):
            if operand.operands:
                reads = READS_CONSTANT if any(map(is_constant, operand.operands[:2])) else 0
                mask |= (0xffff & ~READS_CONSTANT | reads) << 16 * place
                value |= (OP_NUMBERS[operand.text] + 1 | reads) << 16 * place
            elif operand.kind != "variable":
                traits = CONSTANT | TRAIT_OF_NUMBER.get(operand.text, 0)
                mask |= traits << 16 * place
                value |= traits << 16 * place
        first_two = {operand.text for operand in pattern.operands[:2]}
        if len(pattern.operands) > 1 and len(first_two) == 1 and first_two <= KIND_OF_NAME.keys():
            mask |= FIRST_TWO_ARE_EQUAL
            value |= FIRST_TWO_ARE_EQUAL
        return mask, value

    def wanted_sources(self, pattern: Term) -> tuple[int, int]:
        """The two fields of a SourceSummary. An instruction needs one of their bits to match."""
        if self.is_lowering:
            return 0, 0
        for operand in pattern.operands:
            if operand.operands:
                return 1 << OP_NUMBERS[operand.text] % 64, 0
        for operand in filter(is_constant, pattern.operands):
            return 0, TRAIT_OF_NUMBER.get(operand.text, SUMMARY_CONSTANT)
        if self.signature(pattern)[0] & FIRST_TWO_ARE_EQUAL:
            return 0, SUMMARY_FIRST_TWO_ARE_EQUAL
        return (1 << 64) - 1, SUMMARY_CONSTANT | SUMMARY_OTHER_INSTRUCTION


def is_constant(term: Term) -> bool:
    return term.kind not in ("variable", "operation")


def is_fixed(term: Term) -> bool:
    return term.width.root.allowed.bit_count() == 1


RULES: list[Rule] = []


def rule(lines: str, is_lowering: bool = False) -> None:
    RULES.extend(Rule(line.strip(), is_lowering) for line in lines.strip().splitlines())


def lowering(lines: str) -> None:
    rule(lines, is_lowering=True)
    # This raises an error if lowering an operation could lead back to it.
    made = {r.pattern.text: [term.text for term in r.replacement.walk()]
            for r in RULES if r.is_lowering}
    graphlib.TopologicalSorter(made).prepare()
