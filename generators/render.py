"""Renders a Mako template, which imports the tables beside this file: render.py IN OUT [ARG...]"""

import sys
from pathlib import Path

from mako.template import Template


def main() -> None:
    source, target, *arguments = sys.argv[1:]
    template = Template(filename=source, strict_undefined=True)
    note = f"Generated from {Path(source).name}. Do not edit."
    banner = f"<!-- {note} -->\n" if target.endswith(".md") else f"// {note}\n"
    text = template.render(arguments=arguments).lstrip("\n")
    Path(target).write_text(banner + text, encoding="utf-8")


if __name__ == "__main__":
    main()
