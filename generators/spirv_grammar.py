"""Reads Khronos' SPIR-V grammar, and adds the later numbers to it."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import spirv_later

ENUMERATIONS = """
    AccessQualifier AddressingModel BuiltIn Capability CooperativeMatrixLayout
    CooperativeMatrixOperands CooperativeMatrixReduce CooperativeMatrixUse Decoration Dim
    ExecutionMode ExecutionModel FPEncoding FPFastMathMode FPRoundingMode FunctionControl
    FunctionParameterAttribute GroupOperation ImageFormat ImageOperands LinkageType LoopControl
    MemoryAccess MemoryModel MemorySemantics RawAccessChainOperands SamplerAddressingMode Scope
    SelectionControl SourceLanguage StorageClass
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
class Requirement:
    """What enables an instruction or an enumerant: see grammar/requirements.h."""

    capabilities: list[str] = field(default_factory=list)
    extensions: list[str] = field(default_factory=list)
    # The minor number of the first version 1.x that has it without an extension, if there is one.
    minor_version: int | None = None

    def add(self, needs: list[str]) -> None:
        for need in needs:
            names = self.extensions if need.startswith("SPV_") else self.capabilities
            if need not in names:
                names.append(need)


@dataclass
class Grammar:
    """Each enumeration maps names, aliases too, to numbers. That of the opcodes is "Op"."""

    enums: dict[str, dict[str, int]] = field(default_factory=dict)
    result_words: dict[int, int] = field(default_factory=dict)
    requirements: dict[str, dict[int, Requirement]] = field(default_factory=dict)

    def requirement(self, enum: str, number: int) -> Requirement:
        return self.requirements.setdefault(enum, {}).setdefault(number, Requirement())

    def extensions(self) -> list[str]:
        return sorted({name for table in self.requirements.values()
                       for requirement in table.values() for name in requirement.extensions})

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


def note_requirement(requirement: Requirement, item: dict[str, Any]) -> None:
    requirement.add(item.get("capabilities", []) + item.get("extensions", []))
    # Older grammars leave out the version of what is in 1.0, and of some of what is in none.
    version = item.get("version", "None" if "extensions" in item else "1.0")
    if version != "None":
        requirement.minor_version = int(version.partition(".")[2])


def read_installed(folder: Path) -> Grammar:
    core = read_json(folder / "spirv.core.grammar.json")
    grammar = Grammar({name: {} for name in ["Op", *ENUMERATIONS]})
    for instruction in core["instructions"]:
        number = instruction["opcode"]
        kinds = [operand["kind"] for operand in instruction.get("operands", [])]
        grammar.enums["Op"].update({name[2:]: number for name in spellings(instruction, "opname")})
        grammar.result_words[number] = kinds.count("IdResultType") + kinds.count("IdResult")
        note_requirement(grammar.requirement("Op", number), instruction)
    for kind in (kind for kind in core["operand_kinds"] if kind["kind"] in ENUMERATIONS):
        for enumerant in kind["enumerants"]:
            number = int(str(enumerant["value"]), 0)
            note_requirement(grammar.requirement(kind["kind"], number), enumerant)
            for name in spellings(enumerant, "enumerant"):
                identifier = kind["kind"] + name if name[0].isdigit() else name
                grammar.enums[kind["kind"]][identifier] = number
    for enum, file in EXTENDED_SETS.items():
        instructions = read_json(folder / f"extinst.{file}.grammar.json")["instructions"]
        grammar.enums[enum] = {item["opname"]: item["opcode"] for item in instructions}
    return grammar


def later_numbers() -> Grammar:
    later = Grammar({"Op": {}})
    for line in spirv_later.INSTRUCTIONS.strip().splitlines():
        name, number, result, *needs = line.split()
        later.enums["Op"][name] = int(number)
        later.result_words[int(number)] = RESULT_WORDS[result]
        later.requirement("Op", int(number)).add(needs)
    for enum, groups in spirv_later.ENUMERANTS.items():
        for enablers, words in groups.items():
            for name, number in (word.split("=") for word in words.split()):
                later.enums.setdefault(enum, {})[name] = int(number, 0)
                later.requirement(enum, int(number, 0)).add(enablers.split())
    return later


def read(folder: Path) -> Grammar:
    """folder holds spirv.core.grammar.json and the grammars of the extended sets."""
    grammar, later = read_installed(folder), later_numbers()
    for enum, numbers in later.enums.items():
        grammar.enums[enum].update(numbers)
        grammar.requirements.setdefault(enum, {}).update(later.requirements[enum])
    grammar.result_words.update(later.result_words)
    return grammar
