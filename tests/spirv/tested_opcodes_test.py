"""Fails if the translator handles an instruction that no test names: tested_opcodes_test.py GRAMMAR

Only SPIR-V assembly and the tables in instructions/ count. What a compiler makes of a GLSL test
depends on its version.
"""

import re
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "generators"))

import spirv_grammar  # noqa: E402
from spirv_support import HANDLERS  # noqa: E402

INSTALLED = Path(sys.argv.pop(1))

# The name that a module imports each set by, and the name of its grammar.
EXTENDED_SETS = {
    "GLSL.std.450": "glsl.std.450",
    "OpenCL.std": "opencl.std.100",
    "SPV_AMD_gcn_shader": "spv-amd-gcn-shader",
    "SPV_AMD_shader_ballot": "spv-amd-shader-ballot",
    "SPV_AMD_shader_explicit_vertex_parameter": "spv-amd-shader-explicit-vertex-parameter",
    "SPV_AMD_shader_trinary_minmax": "spv-amd-shader-trinary-minmax",
}
# GLSL.std.450 reserves this number, and gives it no meaning.
RESERVED = {("GLSL.std.450", "IMix")}


def code_of_tests() -> list[str]:
    """The text of each test that holds instructions, without its comments."""
    tests = ROOT / "tests"
    paths = [*tests.rglob("*.spvasm"), *tests.rglob("*.amber"),
             *(tests / "spirv/instructions").glob("*.txt")]
    return [re.sub(r"[;#].*", "", path.read_text(encoding="utf-8")) for path in paths]


def extended_instructions_in(code: str) -> set[tuple[str, str]]:
    imports = dict(re.findall(r'(%\w+) = OpExtInstImport "(.*)"', code))
    in_assembly = re.findall(r"OpExtInst +%\w+ +(%\w+) +(\w+)", code)
    in_tables = re.findall(r"^([\w.]+):(\w+) ", code, re.MULTILINE)
    return {(imports.get(id_, ""), name) for id_, name in in_assembly} | set(in_tables)


class TestedOpcodes(unittest.TestCase):
    maxDiff = None

    def test_each_handled_opcode_is_in_a_test(self) -> None:
        numbers = spirv_grammar.read(INSTALLED).enums["Op"]
        tested = {numbers.get(name) for code in code_of_tests()
                  for name in re.findall(r"\bOp(\w+)", code)}
        self.assertEqual(" ".join(name for name in HANDLERS if numbers[name] not in tested), "")

    def test_each_extended_instruction_is_in_a_test(self) -> None:
        tested = RESERVED.union(*map(extended_instructions_in, code_of_tests()))
        for name, file in EXTENDED_SETS.items():
            grammar = spirv_grammar.read_json(INSTALLED / f"extinst.{file}.grammar.json")
            missing = [item["opname"] for item in grammar["instructions"]
                       if (name, item["opname"]) not in tested]
            with self.subTest(name):
                self.assertEqual(" ".join(missing), "")


if __name__ == "__main__":
    unittest.main()
