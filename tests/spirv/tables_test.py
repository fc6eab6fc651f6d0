"""Holds the translator's tables against SPIR-V's grammar: tables_test.py INSTALLED_GRAMMAR"""

import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "generators"))

import spirv_grammar  # noqa: E402
from spirv_operands import LAYOUTS  # noqa: E402
from spirv_support import CAPABILITIES, HANDLERS  # noqa: E402

INSTALLED = Path(sys.argv.pop(1))


def newer_grammar():
    """The one that comes with the spirv-as on PATH, unless that is the system's."""
    assembler = shutil.which("spirv-as")
    folder = assembler and Path(assembler).resolve().parents[1] / "include/spirv/unified1"
    return folder if folder and folder.exists() and folder != INSTALLED else None


def without_handler(grammar):
    """The instructions that need no capability or a supported one, and have no handler."""
    numbers = grammar.enums["Capability"]
    supported = {numbers[name] for name in CAPABILITIES}
    handled = {grammar.enums["Op"][name] for name in HANDLERS}

    def is_enabled(opcode):
        enablers = grammar.requirement("Op", opcode).capabilities
        return not enablers or supported & {numbers.get(name) for name in enablers}

    return {name for opcode, name in grammar.names("Op").items()
            if opcode not in handled and is_enabled(opcode)}


class Tables(unittest.TestCase):
    def test_each_instruction_of_a_supported_capability_has_a_handler(self):
        for folder in filter(None, [INSTALLED, newer_grammar()]):
            self.assertEqual(without_handler(spirv_grammar.read(folder)), set(), folder)

    def test_named_operands_are_as_many_as_the_grammar_has(self):
        for folder in filter(None, [INSTALLED, newer_grammar()]):
            core = spirv_grammar.read_json(folder / "spirv.core.grammar.json")
            for instruction in core["instructions"]:
                layout = LAYOUTS.get(instruction["opname"][2:])
                theirs = [operand for operand in instruction.get("operands", [])
                          if not operand["kind"].startswith("IdResult")]
                required = sum("quantifier" not in operand for operand in theirs)
                if layout and any(operand.quantifier for operand in layout.operands):
                    self.assertLessEqual(layout.least_words, required, instruction["opname"])
                elif layout:
                    self.assertEqual((layout.least_words, required), (len(theirs),) * 2,
                                     instruction["opname"])

    @unittest.skipUnless(newer_grammar(), "there is no newer grammar beside the spirv-as on PATH")
    def test_later_numbers_are_those_of_a_newer_grammar(self):
        newer, later = spirv_grammar.read_installed(newer_grammar()), spirv_grammar.later_numbers()
        for enum, numbers in later.enums.items():
            self.assertEqual({name: newer.enums[enum].get(name) for name in numbers}, numbers)
        for opcode, count in later.result_words.items():
            self.assertEqual(newer.result_words[opcode], count, opcode)
            self.assertEqual(set(newer.requirement("Op", opcode).capabilities),
                             set(later.requirement("Op", opcode).capabilities), opcode)
        for enum, table in later.requirements.items():
            for number, ours in table.items():
                theirs = newer.requirement(enum, number)
                self.assertLessEqual({*ours.capabilities, *ours.extensions},
                                     {*theirs.capabilities, *theirs.extensions}, (enum, number))

    def test_the_manual_shows_the_tables(self):
        with tempfile.TemporaryDirectory() as folder:
            page = Path(folder) / "spirv-support.md"
            template = ROOT / "generators/templates/spirv-support.md.mako"
            subprocess.run([sys.executable, "-B", ROOT / "generators/render.py", template, page],
                           check=True)
            self.assertEqual((ROOT / "docs" / page.name).read_bytes(), page.read_bytes())


if __name__ == "__main__":
    unittest.main()
