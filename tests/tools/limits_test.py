"""Checks that docs/limits.md has each message of the kind `limit`, and no other."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# The first string after the kind, which may be written in several pieces.
MESSAGE = re.compile(r'ErrorKind::limit,\s*(?:format\(\s*)?((?:"(?:[^"\\]|\\.)*"\s*)+)')
PIECE = re.compile(r'"((?:[^"\\]|\\.)*)"')


def messages_in_code() -> set[str]:
    found = set()
    for folder in ("src", "tools"):
        for path in (ROOT / folder).rglob("*"):
            if path.suffix not in (".cpp", ".h"):
                continue
            for pieces in MESSAGE.findall(path.read_text(encoding="utf-8")):
                text = "".join(PIECE.findall(pieces))
                found.add(re.sub(r"\{[^}]*\}", "…", text).strip())
    return found


def messages_in_docs() -> set[str]:
    page = (ROOT / "docs/limits.md").read_text(encoding="utf-8")
    return set(re.findall(r"^\| (.*?) \|", page, re.MULTILINE)) - {"message"}


class Limits(unittest.TestCase):
    def test_the_page_lists_just_the_messages_of_the_code(self) -> None:
        self.assertEqual(messages_in_code(), messages_in_docs())


if __name__ == "__main__":
    unittest.main()
