"""Stands in for the generators in a tarball: copy_generated_source.py FOLDER OUTPUT [IGNORED...]"""

import shutil
import sys
from pathlib import Path

if __name__ == "__main__":
    output = Path(sys.argv[2])
    (source,) = Path(sys.argv[1]).rglob(output.name)
    shutil.copyfile(source, output)
