#!/usr/bin/env python3
"""Makes compute pipelines on RADV with Mesa's front end and with Nirvana, and compares them.

It needs `./dev build` and `./dev mesa`. Each time is the best processor time of three turns, with
the driver's caches off. The last line has the geometric means.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BRIDGE = ROOT / "build-bridge"
# The values of VkDescriptorType, by the names in the reflection.
DESCRIPTOR_TYPES = {
    "sampler": 0, "combined_image_sampler": 1, "sampled_image": 2, "storage_image": 3,
    "uniform_texel_buffer": 4, "storage_texel_buffer": 5, "uniform_buffer": 6, "storage_buffer": 7,
    "acceleration_structure": 1000150000,
}
UNSIZED_ARRAY_LENGTH = 64


@dataclass(frozen=True)
class Cost:
    microseconds: float
    instructions: float


def layout_of(module: Path, entry: str) -> list[str] | None:
    command = [str(ROOT / "build/spirv2nir"), "--reflect", "-e", entry, "-s", "cs", str(module)]
    done = subprocess.run(command, capture_output=True)
    if done.returncode != 0:
        return None
    bindings = {(b["set"], b["binding"]): b for b in json.loads(done.stdout)["bindings"]}
    return [
        f"{number}:{binding}:{DESCRIPTOR_TYPES[b['kind']]}:{b['count'] or UNSIZED_ARRAY_LENGTH}"
        for (number, binding), b in bindings.items()
    ]


def cost_of(module: Path, entry: str, layout: list[str], setting: str) -> Cost | None:
    command = [str(BRIDGE / "radv"), str(BRIDGE / "pipeline_timer"), str(module), entry, *layout]
    environment = os.environ | {
        "NIRVANA_MESA": setting, "MESA_SHADER_CACHE_DISABLE": "true", "RADV_DEBUG": "nocache"}
    done = subprocess.run(command, capture_output=True, text=True, env=environment)
    return Cost(*map(float, done.stdout.split()[-2:])) if done.returncode == 0 else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("modules", type=Path, nargs="+", metavar="FILE.spv")
    parser.add_argument("--entry", default="main", help="the name of the compute entry point")
    args = parser.parse_args()
    subprocess.run(["ninja", "--quiet", "-C", str(BRIDGE), "pipeline_timer"], check=True)

    speeds: list[float] = []
    sizes: list[float] = []
    failures = 0
    for module in args.modules:
        layout = layout_of(module, args.entry)
        mesa = None if layout is None else cost_of(module, args.entry, layout, "off")
        if layout is None or mesa is None:
            print(f"{module}: left out, as no compute shader that RADV compiles")
        elif ours := cost_of(module, args.entry, layout, "strict"):
            speeds.append(mesa.microseconds / ours.microseconds)
            sizes.append(ours.instructions / mesa.instructions)
            print(f"{module}: {mesa.microseconds:.0f} to {ours.microseconds:.0f} us, "
                  f"{mesa.instructions:.0f} to {ours.instructions:.0f} instructions")
        else:
            failures += 1
            print(f"{module}: fails through the bridge")
    if speeds:
        print(f"{len(speeds)} pipelines: {statistics.geometric_mean(speeds):.2f}x as fast, "
              f"{statistics.geometric_mean(sizes):.3f}x the instructions")
    sys.exit(0 if speeds and not failures else 1)


if __name__ == "__main__":
    main()
