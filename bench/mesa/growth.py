"""Prints how Nirvana's and Mesa's times grow for ten times the input."""

import argparse
import re
import subprocess
import tempfile
from pathlib import Path

from large_shaders import SHAPES

SIZES = (200, 2000)


def assemble(text: str, path: Path) -> Path:
    command = ["spirv-as", "--target-env", "spv1.3", "-o", str(path), "-"]
    subprocess.run(command, input=text, text=True, check=True)
    return path


def growths(race: Path, library: Path, phase: str, modules: list[Path]) -> list[float]:
    """Nirvana's and Mesa's, from the first module to the second."""
    report = subprocess.check_output([race, "--each", library, phase, *modules], text=True)
    small, large = re.findall(r"^(\S+) us, Mesa (\S+) us", report, re.MULTILINE)
    return [float(after) / float(before) for before, after in zip(small, large)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("race", type=Path, help="the program mesa-race")
    parser.add_argument("library", type=Path, help="lavapipe's libvulkan_lvp.so")
    args = parser.parse_args()
    print(f"{'more of':12}{'translate':>10}{'Mesa':>10}{'optimize':>10}{'Mesa':>10}")
    with tempfile.TemporaryDirectory() as folder:
        for shape in SHAPES:
            modules = [assemble(shape(size), Path(folder, f"{size}.spv")) for size in SIZES]
            figures = "".join(
                f"{growth:10.1f}"
                for phase in ("translate", "optimize")
                for growth in growths(args.race.resolve(), args.library, phase, modules)
            )
            print(f"{shape.__name__:12}{figures}")


if __name__ == "__main__":
    main()
