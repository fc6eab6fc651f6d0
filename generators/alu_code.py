"""Spells the operands of an ALU opcode in the C++ of src/nir/eval/encoding.h."""

from dataclasses import dataclass
from typing import Callable

from alu_ops import ALU_OPS, SOURCE_NAMES, AluOp, Operand, Trait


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

    @property
    def code(self) -> tuple[str, ...]:
        """Equal for forms that can share a kernel, such as a test and its twin."""
        return (str(self.bits), self.op.meaning, codec(self.op.output),
                *declare_sources(self.op, self.fetch))

    def fetch(self, i: int) -> str:
        is_wide = self.words_of(self.components[i]) == 2
        return f"low{i}[lane]" + (f" | uint64_t{{high{i}[lane]}} << 32" if is_wide else "")


def vector_kernels() -> list[list[VectorForm]]:
    """For each kernel, the forms that it serves."""
    by_code: dict[tuple[str, ...], list[VectorForm]] = {}
    for op in ALU_OPS:
        for bits, trait in ((32, Trait.HOT), (64, Trait.HOT_64)):
            if trait in op.traits:
                form = VectorForm(op, bits)
                by_code.setdefault(form.code, []).append(form)
    return list(by_code.values())
