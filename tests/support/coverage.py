"""Reports the line coverage of an instrumented build whose tests have run. See ./dev coverage.

It lists each folder of src. Given folders, it also lists their files with the lines that no test
reaches, and exits with 1 if one of the folders is below the goal.
"""

import argparse
import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GOAL_PERCENT = 95

# For each line that holds code, whether a test has run it.
Lines = dict[int, bool]


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def read_coverage(build: Path) -> dict[Path, Lines]:
    profile = build / "merged.profdata"
    output_of("llvm-profdata-19", "merge", "-o", profile, *(build / "profiles").iterdir())
    targets = json.loads((build / "meson-info/intro-targets.json").read_text(encoding="utf-8"))
    programs = [f"-object={name}" for target in targets for name in target["filename"]
                if target["type"] in ("executable", "shared library") and Path(name).exists()]
    report = output_of("llvm-cov-19", "export", "-format=lcov", "-skip-functions", "-skip-branches",
                       f"-instr-profile={profile}", *programs)

    files: dict[Path, Lines] = {}
    lines: Lines = {}
    for record in report.splitlines():
        kind, _, content = record.partition(":")
        if kind == "SF":
            lines = files.setdefault(Path(content).resolve(), {})
        elif kind == "DA":
            number, count = map(int, content.split(",")[:2])
            lines[number] = lines.get(number, False) or count != 0
    return {path.relative_to(ROOT): lines for path, lines in sorted(files.items())
            if path.is_relative_to(ROOT / "src") and lines}


def percent_of(reached: list[bool]) -> float:
    return 100 * sum(reached) / len(reached)


def row(name: Path, reached: list[bool]) -> str:
    return f"{percent_of(reached):5.1f}% of {len(reached):5} lines  {name}"


def missed_ranges(lines: Lines) -> str:
    ranges: list[list[int]] = []
    for number in sorted(number for number, is_reached in lines.items() if not is_reached):
        if ranges and ranges[-1][-1] == number - 1:
            ranges[-1][1:] = [number]
        else:
            ranges.append([number])
    return " ".join("-".join(map(str, ends)) for ends in ranges)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("folders", type=Path, nargs="*", help="such as src/spirv")
    arguments = parser.parse_args()

    folders: dict[Path, list[bool]] = defaultdict(list)
    for path, lines in read_coverage(arguments.build).items():
        for folder in path.parents[:-1]:
            folders[folder] += lines.values()
        if any(map(path.is_relative_to, arguments.folders)):
            print(row(path, list(lines.values())), missed_ranges(lines))
    for folder, reached in sorted(folders.items()):
        print(row(folder, reached))

    short = [str(folder) for folder in arguments.folders
             if folder not in folders or percent_of(folders[folder]) < GOAL_PERCENT]
    if short:
        print(f"Less than {GOAL_PERCENT}% is covered in {' and '.join(short)}.", file=sys.stderr)
    return 1 if short else 0


if __name__ == "__main__":
    sys.exit(main())
