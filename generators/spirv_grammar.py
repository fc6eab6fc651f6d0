"""Reads Khronos' SPIR-V grammar, and adds the later numbers to it."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import spirv_later

ENUMERATIONS = """
    AccessQualifier AddressingModel BuiltIn Capability CooperativeMatrixOperands Decoration Dim
    ExecutionMode ExecutionModel FPEncoding FPFastMathMode FPRoundingMode FunctionControl
    FunctionParameterAttribute GroupOperation ImageOperands LinkageType LoopControl MemoryAccess
    MemoryModel MemorySemantics RawAccessChainOperands Scope SelectionControl StorageClass
""".split()

EXTENDED_SETS = {
    "Glsl": "glsl.std.450",
    "OpenCl": "opencl.std.100",
    "DebugInfo": "nonsemantic.shader.debuginfo.100",
    "AmdGcn": "spv-amd-gcn-shader",
    "AmdBallot": "spv-amd-shader-ballot",
}

RESULT_WORDS = {"none": 0, "id": 1, "typed": 2}


@dataclass
class Grammar:
    """Each enumeration maps names, aliases too, to numbers. That of the opcodes is "Op"."""

    enums: dict[str, dict[str, int]] = field(default_factory=dict)
    result_words: dict[int, int] = field(default_factory=dict)
    capabilities: dict[int, set[str]] = field(default_factory=dict)

    def names(self, enum: str) -> dict[int, str]:
        """One name for each number, in order: a ratified one rather than a vendor's."""
        def rank(name: str) -> tuple[bool, bool, str]:
            is_vendors = name[-2:].isupper() and not name.endswith(("KHR", "EXT"))
            return is_vendors, name[-1].isupper(), name

        best = sorted(self.enums[enum].items(), key=lambda item: rank(item[0]), reverse=True)
        return dict(sorted({number: name for name, number in best}.items()))


def read_json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def spellings(item: dict[str, Any], key: str) -> list[str]:
    return [item[key], *item.get("aliases", [])]


def read_installed(folder: Path) -> Grammar:
    core = read_json(folder / "spirv.core.grammar.json")
    grammar = Grammar({name: {} for name in ["Op", *ENUMERATIONS]})
    for instruction in core["instructions"]:
        number = instruction["opcode"]
        kinds = [operand["kind"] for operand in instruction.get("operands", [])]
        grammar.enums["Op"].update({name[2:]: number for name in spellings(instruction, "opname")})
        grammar.result_words[number] = kinds.count("IdResultType") + kinds.count("IdResult")
        grammar.capabilities.setdefault(number, set()).update(instruction.get("capabilities", []))
    for kind in (kind for kind in core["operand_kinds"] if kind["kind"] in ENUMERATIONS):
        for enumerant in kind["enumerants"]:
            for name in spellings(enumerant, "enumerant"):
                identifier = kind["kind"] + name if name[0].isdigit() else name
                grammar.enums[kind["kind"]][identifier] = int(str(enumerant["value"]), 0)
    for enum, file in EXTENDED_SETS.items():
        instructions = read_json(folder / f"extinst.{file}.grammar.json")["instructions"]
        grammar.enums[enum] = {item["opname"]: item["opcode"] for item in instructions}
    return grammar


def later_numbers() -> Grammar:
    later = Grammar({"Op": {}})
    for line in spirv_later.INSTRUCTIONS.strip().splitlines():
        name, number, result, *capabilities = line.split()
        later.enums["Op"][name] = int(number)
        later.result_words[int(number)] = RESULT_WORDS[result]
        later.capabilities[int(number)] = set(capabilities)
    for enum, words in spirv_later.ENUMERANTS.items():
        pairs = (word.split("=") for word in words.split())
        later.enums[enum] = {name: int(number, 0) for name, number in pairs}
    return later


def read(folder: Path) -> Grammar:
    """folder holds spirv.core.grammar.json and the grammars of the extended sets."""
    grammar, later = read_installed(folder), later_numbers()
    for enum, numbers in later.enums.items():
        grammar.enums[enum].update(numbers)
    grammar.result_words.update(later.result_words)
    grammar.capabilities.update(later.capabilities)
    return grammar
