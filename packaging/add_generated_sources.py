"""Run by `meson dist`: puts the generated sources, and the list of all sources, into the tarball.

It configures the library alone and without unity, so both come from the build files themselves.
"""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path


def main() -> None:
    tree = Path(os.environ["MESON_PROJECT_DIST_ROOT"]).resolve()
    with tempfile.TemporaryDirectory() as folder:
        build = Path(folder).resolve()
        options = ["--unity=off", "-Dtools=disabled", "-Dvulkan=disabled"]
        subprocess.run(["meson", "setup", *options, build, tree], check=True, capture_output=True)
        targets = json.loads((build / "meson-info/intro-targets.json").read_text())
        outputs = [Path(name) for target in targets if target["type"] == "custom"
                   for name in target["filename"]]
        subprocess.run(["ninja", "-C", build, *(path.relative_to(build) for path in outputs)],
                       check=True, capture_output=True)
        for path in [*outputs, build / "src/api/version.h"]:
            copy = tree / "generated" / path.relative_to(build)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)

        commands = json.loads((build / "compile_commands.json").read_text())
        compiled = [(build / command["file"]).resolve() for command in commands]
        sources = [Path("generated", path.relative_to(build)) if path.is_relative_to(build)
                   else path.relative_to(tree) for path in compiled]
    # The executor serves the tools, and is no part of the library.
    listed = sorted(path.as_posix() for path in sources if "exec" not in path.parts)
    (tree / "generated/sources.txt").write_text("".join(f"{name}\n" for name in listed))


if __name__ == "__main__":
    main()
