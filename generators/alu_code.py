"""Spells the operands of an ALU opcode in the C++ of src/nir/eval/encoding.h."""

from dataclasses import dataclass
from typing import Callable

from alu_ops import ALU_OPS, SOURCE_NAMES, AluOp, Operand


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


@dataclass(frozen=True)
class VectorForm:
    """An opcode at one width, over arrays of 32-bit words. A 64-bit operand takes two arrays."""

    op: AluOp
    bits: int

    @property
    def name(self) -> str:
        return f"{self.op.name}_{self.bits}"

    def words_of(self, operand: Operand) -> int:
        return 2 if (operand.bits or self.bits) == 64 else 1

    @property
    def result_words(self) -> int:
        return self.words_of(self.op.output)

    @property
    def components(self) -> list[Operand]:
        return [operand for operand in self.op.inputs for _ in range(max(operand.size, 1))]

    @property
    def source_words(self) -> list[str]:
        return [f"{half}{i}" for i, operand in enumerate(self.components)
                for half in ("low", "high")[:self.words_of(operand)]]

    def fetch(self, i: int) -> str:
        is_wide = self.words_of(self.components[i]) == 2
        return f"low{i}[lane]" + (f" | uint64_t{{high{i}[lane]}} << 32" if is_wide else "")


# What the arithmetic of 64-bit addresses needs.
ADDRESS_FORMS = {("iadd", 64), ("imul", 64), ("amul", 64), ("ishl", 64), ("ieq", 64), ("ine", 64),
                 ("i2i64", 32), ("u2u64", 32)}

VECTOR_FORMS = [VectorForm(op, bits) for op in ALU_OPS for bits in (32, 64)
                if (op.hot and bits == 32) or (op.name, bits) in ADDRESS_FORMS]
