"""Writes a tool's manual page from its --help, so that the two agree: man_page.py TOOL"""

import re
import subprocess
import sys
from pathlib import Path

ENDING = """.SH EXIT STATUS
0 on success, 1 for refused input or a failed expectation, 2 for wrong usage, 3 for an internal
error.
.SH SEE ALSO
.BR spirv2nir (1),
.BR nir\\-opt (1),
.BR nir\\-run (1),
and the manual in the folder
.IR doc/nirvana ."""


def roff(text: str) -> str:
    return "\\&" + text.replace("\\", "\\e").replace("-", "\\-")


def main() -> None:
    tool = Path(sys.argv[1]).resolve()
    help_text, version = (
        subprocess.check_output([tool, flag], text=True) for flag in ("--help", "--version")
    )
    summary, _, rest = help_text.partition("\nUsage: ")
    usage, *lines = rest.splitlines()
    print(f'.TH {tool.name.upper()} 1 "" "Nirvana {version.split()[-1]}"')
    print(f".SH NAME\n{tool.name} \\- {' '.join(summary.split())}")
    print(f".SH SYNOPSIS\n{roff(usage)}\n.SH OPTIONS")
    for line in lines:
        if entry := re.fullmatch(r"  (\S.*?)(?:  +(.*))?", line):
            print(f".TP\n.B {roff(entry[1])}\n{roff(entry[2] or '')}")
        elif line.startswith(" "):
            print(roff(line.strip()))
    print(ENDING)


if __name__ == "__main__":
    main()
