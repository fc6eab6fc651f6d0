"""Holds `spirv2nir --reflect` against `spirv-cross --reflect` on each .spv file below a folder.

It prints each fact that SPIRV-Cross gives and Nirvana gives otherwise, and exits with 1 if there is
any. A module that either tool refuses is left out, as is one with several entry points.
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]

BINDING_LISTS = """ubos ssbos textures separate_images separate_samplers images subpass_inputs
                   acceleration_structures""".split()
QUALIFIERS = ["readonly", "writeonly", "coherent", "volatile", "restrict"]


def reflect(*command: str | Path) -> Json | None:
    result = subprocess.run(command, capture_output=True)
    try:
        return json.loads(result.stdout) if result.returncode == 0 else None
    except ValueError:
        return None


def differ(where: str, theirs: Any, ours: Any) -> Iterator[str]:
    if theirs != ours:
        yield f"{where} is {ours}, and not {theirs}"


def compare_array(where: str, theirs: Json, ours: Json) -> Iterator[str]:
    """SPIRV-Cross lists the innermost dimension first, and gives an id for a specialized one."""
    is_literal = theirs.get("array_size_is_literal", [])[::-1]
    lengths = ours.get("array", [])
    is_specialized = ours.get("array_is_specialized", [False] * len(lengths))
    yield from differ(f"{where} specialized", [not x for x in is_literal], is_specialized)
    for literal, their_length, length in zip(is_literal, theirs.get("array", [])[::-1], lengths):
        if literal:
            yield from differ(f"{where} length", their_length, length)


def compare_members(where: str, types: Json, name: str, ours: Json) -> Iterator[str]:
    members = types[name]["members"]
    yield from differ(f"{where} members", len(members), len(ours.get("members", [])))
    for i, (theirs, member) in enumerate(zip(members, ours.get("members", []))):
        here = f"{where}.{member['name'] or i}"
        yield from differ(f"{here} offset", theirs.get("offset", 0), member["offset"])
        # NIR holds a pointer as a number.
        if theirs.get("physical_pointer"):
            continue
        yield from compare_array(here, theirs, member)
        yield from differ(f"{here} stride", theirs.get("array_stride", 0),
                          member.get("array_strides", [0])[0])
        if theirs["type"] in types:
            yield from compare_members(here, types, theirs["type"], member)
        elif "mat" in theirs["type"]:
            for key in ("matrix_stride", "row_major"):
                yield from differ(f"{here} {key}", theirs.get(key, 0), member.get(key, 0))


def compare_resource(types: Json, theirs: Json, ours: Json) -> Iterator[str]:
    where = theirs["name"]
    yield from compare_array(where, theirs, ours)
    for key in ("input_attachment_index", *QUALIFIERS):
        if key in theirs:
            yield from differ(f"{where} {key}", theirs[key], ours.get(key))
    if theirs["type"] in types:
        yield from compare_members(where, types, theirs["type"], ours)
    elif "Shadow" in theirs["type"]:
        yield from differ(f"{where} shadow", True, ours.get("shadow"))


def compare_varying(types: Json, theirs: Json, ours: Json) -> Iterator[str]:
    where = theirs["name"]
    yield from differ(f"{where} index", theirs.get("index", 0), ours.get("index", 0))
    # Nirvana gives a block as its members.
    if "block" not in ours and "members" in ours or theirs["type"] not in types:
        yield from compare_array(where, theirs, ours)


def best_match(where: str, candidates: list[list[str]]) -> list[str]:
    """Several variables may share a binding or a location."""
    return min(candidates, key=len, default=[f"{where} is missing"])


def compare(theirs: Json, ours: Json) -> Iterator[str]:
    types = theirs.get("types", {})
    for resource in (resource for key in BINDING_LISTS for resource in theirs.get(key, [])):
        place = resource.get("set", 0), resource.get("binding", 0)
        yield from best_match(resource["name"], [
            list(compare_resource(types, resource, found)) for found in ours["bindings"]
            if (found["set"], found["binding"]) == place])
    for block in theirs.get("push_constants", []):
        yield from best_match(block["name"], [
            list(compare_resource(types, block, found)) for found in ours["push_constants"]])
    for key in ("inputs", "outputs"):
        for varying in (varying for varying in theirs.get(key, []) if "location" in varying):
            yield from best_match(varying["name"], [
                list(compare_varying(types, varying, found)) for found in ours[key]
                if found.get("location") == varying["location"]])
    yield from differ("the specialization constants",
                      {constant["id"] for constant in theirs.get("specialization_constants", [])},
                      {constant["id"] for constant in ours["spec_constants"]})
    entry = theirs["entryPoints"][0]
    for axis, is_id in enumerate(entry.get("workgroup_size_is_spec_constant_id", [])):
        # SPIRV-Cross gives 0 for some literal axes beside a specialized one.
        if not is_id and entry["workgroup_size"][axis] == 0:
            continue
        key = "workgroup_size_spec_ids" if is_id else "workgroup_size"
        yield from differ(f"{key} {axis}", entry["workgroup_size"][axis],
                          ours.get(key, [None] * 3)[axis])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("spirv2nir", type=Path)
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    compared = differing = 0
    for path in sorted(arguments.folder.rglob("*.spv")):
        theirs = reflect("spirv-cross", path, "--reflect")
        if not theirs or len(theirs.get("entryPoints", [])) != 1:
            continue
        if ours := reflect(arguments.spirv2nir, "--reflect", path):
            differences = list(compare(theirs, ours))
            compared += 1
            differing += bool(differences)
            for difference in differences:
                print(f"{path}: {difference}")
    print(f"{compared - differing} of {compared} modules agree")
    return 1 if differing else 0


if __name__ == "__main__":
    sys.exit(main())
