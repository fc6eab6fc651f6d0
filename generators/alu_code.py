"""Spells the operands of an ALU opcode in the C++ of src/nir/eval/encoding.h."""

from typing import Callable

from alu_ops import SOURCE_NAMES, AluOp, Operand


def codec(operand: Operand) -> str:
    if operand.base == "bool":
        return "Bool"
    return f"{operand.base.capitalize()}<{operand.bits or 'kBits'}>"


def widths(op: AluOp) -> tuple[int, ...]:
    """The values of kBits that need code of their own. Empty if one piece of code serves all."""
    bases = {operand.base for operand in (op.output, *op.inputs) if operand.bits == 0} - {"bool"}
    return (16, 32, 64) if "float" in bases else (8, 16, 32, 64) if bases else ()


def declare_sources(op: AluOp, fetch: Callable[[int], str]) -> list[str]:
    """Declares a, b and so on. fetch(i) spells the bits of the ith component of all the sources."""
    lines = []
    position = 0
    for name, operand in zip(SOURCE_NAMES, op.inputs):
        count = max(operand.size, 1)
        parts = ", ".join(f"{codec(operand)}::decode({fetch(position + i)})" for i in range(count))
        lines.append(f"const auto {name} = " + (f"std::array{{{parts}}};" if count > 1
                                                else f"{parts};"))
        position += count
    return lines
