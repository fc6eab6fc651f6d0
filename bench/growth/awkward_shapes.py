"""Prints how the time of translation, passes and validation grows for ten times the input."""

import argparse
import ctypes
import subprocess
import sys
import time
from pathlib import Path

from shapes import SHAPES

TURNS = 7


def assemble(text: str) -> bytes:
    command = ["spirv-as", "--target-env", "spv1.3", "-o", "-", "-"]
    return subprocess.check_output(command, input=text.encode())


def seconds(library: ctypes.CDLL, module: bytes, passes: str) -> float | None:
    """The processor time of the best turn, or None if the module is refused."""
    times = []
    for _ in range(TURNS):
        shader, word_count = ctypes.c_void_p(), ctypes.c_size_t(len(module) // 4)
        start = time.thread_time()
        status = (
            library.nirvana_translate(module, word_count, None, ctypes.byref(shader), None)
            or library.nirvana_run_passes(shader, passes.encode(), None)
            or library.nirvana_validate(shader, None)
        )
        library.nirvana_shader_free(shader)
        if status != 0:
            return None
        times.append(time.thread_time() - start)
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path, help="libnirvana.so of a release build")
    parser.add_argument("--passes", default="optimize", help="what to run after translation")
    parser.add_argument("--size", type=int, default=100, help="n of the smaller modules")
    args = parser.parse_args()

    library = ctypes.CDLL(str(args.library.resolve()))
    any_refused = False
    for shape in SHAPES:
        small, large = (
            seconds(library, assemble(shape(n)), args.passes) for n in (args.size, 10 * args.size)
        )
        if small is None or large is None:
            any_refused = True
            print(f"{shape.__name__:24} refused")
        else:
            print(f"{shape.__name__:24}{large / small:6.1f} times, to {1000 * large:6.1f} ms")
    sys.exit(any_refused)


if __name__ == "__main__":
    main()
