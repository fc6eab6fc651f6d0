"""Asks a build folder of Mesa how it compiles and links, so that the bridge can do the same.

    mesa_build.py flags FOLDER                     Prints the flags for code that includes nir.h
    mesa_build.py link FOLDER DRIVER OUT FILE...   Links a driver again, with the bridge in it
"""

import json
import shlex
import subprocess
import sys
from pathlib import Path


def print_flags(folder: Path) -> None:
    commands = json.loads((folder / "compile_commands.json").read_text())
    command = next(c["command"] for c in commands if c["file"].endswith("/spirv_to_nir.c"))
    for flag in shlex.split(command):
        if flag.startswith("-I"):
            print(f"-isystem{(folder / flag[2:]).resolve()}")
        elif flag.startswith("-D"):
            print(flag)


def link(folder: Path, driver: str, out: str, libraries: list[str]) -> None:
    query = ["ninja", "-t", "commands", "-s", driver]
    command = shlex.split(subprocess.check_output(query, cwd=folder, text=True))
    command[command.index("-o") + 1] = str(Path(out).resolve())
    inputs = [folder / driver, *(Path(library).resolve() for library in libraries)]
    escaped = (str(path).replace(" ", "\\ ") for path in inputs)
    Path(f"{out}.d").write_text(f"{out}: {' '.join(escaped)}\n")
    # The bridge and Mesa's libraries call each other, so it goes into their group.
    end = command.index("-Wl,--end-group")
    command[end:end] = ["-Wl,--wrap=spirv_to_nir", *map(str, inputs[1:])]
    sys.exit(subprocess.run(command, cwd=folder).returncode)


if __name__ == "__main__":
    if sys.argv[1] == "flags":
        print_flags(Path(sys.argv[2]))
    else:
        link(Path(sys.argv[2]), sys.argv[3], sys.argv[4], sys.argv[5:])
