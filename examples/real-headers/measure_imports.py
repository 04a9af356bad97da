#!/usr/bin/env python3
"""Imports the headers of real drivers, and holds the layouts against gcc and the hints against the drivers' code."""

import argparse
import json
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dwarf import Types

KERNEL_HEADERS = [
    "drivers/infiniband/hw/erdma/*.h",
    "drivers/infiniband/hw/hns/*.h",
    "drivers/infiniband/hw/mlx5/*.h",
    "include/linux/mlx5/*.h",
]
# In these structs a byte of C stands for a bit, as the driver's macros read them.
BIT_STRUCTS = "mlx5_ifc_"
HINT = re.compile(r"kept as constants: (.*); likely --masks (\S+=(\S+)) \((.*)\)")
WORD = re.compile(r"(?m)^    0x(\w+) +(?:le|be|u)(\d+)")
Json = dict[str, Any]


@dataclass
class Tree:
    name: str
    root: Path
    headers: list[Path]
    folders: list[Path]
    first: list[Path]
    gcc_options: list[str]
    import_options: list[str]

    def gcc(self, header: Path) -> list[str]:
        return ["gcc", "-w", *self.includes(header, "-include"), *self.gcc_options, "-x", "c", "-"]

    def includes(self, header: Path, flag: str) -> list[str]:
        """With the folders of what the header includes from other drivers, which a Makefile would add."""
        names = re.findall(r'(?m)^#include "(\w+\.h)"', header.read_text(errors="replace"))
        absent = [name for name in names if not (header.parent / name).exists()]
        others = [file.parent for name in absent for file in sorted(self.root.glob(f"drivers/**/{name}"))]
        folders = [f"-I{folder}" for folder in (*self.folders, header.parent, *others)]
        return folders + [word for file in self.first for word in (flag, str(file))]

    def code(self, header: Path) -> list[str]:
        """The sources and headers of its driver."""
        files = sorted(header.parent.glob("*.[ch]"))
        if header.is_relative_to(self.root / "include"):
            files += sorted(self.root.glob(f"drivers/**/{header.parent.name}/**/*.[ch]"))
        return [file.read_text(errors="replace") for file in files]


def rdma_core(root: Path) -> Tree:
    return Tree("rdma-core", root, sorted(root.glob("providers/*/*.h")), [root / "build/include"], [], [], [])


def linux(root: Path, build: Path, patterns: list[str]) -> Tree:
    headers = sorted(header for pattern in patterns for header in root.glob(pattern))
    folders = [
        folder
        for kind in ("", "/uapi")
        for part in ("arch/x86/include", "include")
        for folder in (root / f"{part}{kind}", build / f"{part}/generated{kind}")
    ] + [build / "include"]
    first = [root / "include/linux/kconfig.h", root / "include/linux/compiler_types.h"]
    gcc_options = ["-nostdinc", "-D__KERNEL__", "-std=gnu11", "-O1", "-mfentry", "-DCC_USING_FENTRY"]
    gcc_options += ['-DKBUILD_MODNAME="m"', "-include", str(root / "include/linux/kernel.h")]
    return Tree("Linux", root, headers, folders, first, gcc_options, ["--no-system-includes", "-D__KERNEL__"])


def run(command: list[str], text: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, input=text, capture_output=True, text=True, errors="replace", check=False)


class Measurement:
    def __init__(self, ringsmith: list[str], tree: Tree, header: Path, scratch: Path, counts: Counter[str]) -> None:
        self.ringsmith, self.tree, self.header, self.scratch, self.counts = ringsmith, tree, header, scratch, counts
        self.output = scratch / "imported.wqe"

    def say(self, text: str) -> None:
        print(f"{self.header.relative_to(self.tree.root)}: {text}", flush=True)

    def fault(self, kind: str, text: str) -> None:
        self.counts[kind] += 1
        self.say(f"{kind}: {text}")

    def compile(self) -> str | None:
        """A header that cannot stand alone is compiled after what a file of its driver includes."""
        own = f'#include "{self.header}"\n'
        sources = sorted(
            self.tree.code(self.header), key=lambda text: (self.header.name not in text, "#ifndef" in text)
        )
        starts = ["".join(re.findall(r"(?m)^#include.*\n", text)) for text in sources[:4]]
        starts += [re.sub(r'#include ".*\n', "", start) for start in starts]
        debug = ["-c", "-gdwarf-5", "-fno-eliminate-unused-debug-types", "-o", str(self.scratch / "types.o")]
        for source in [own] + [start + own for start in starts]:
            if run(self.tree.gcc(self.header) + debug, source).returncode == 0:
                return source
        return None

    def import_with(self, options: list[str]) -> str | None:
        done = run([*self.ringsmith, "import", str(self.header), "--force", "-o", str(self.output), *options])
        if done.returncode != 0 and "has no struct, enum or constant" not in done.stderr:
            self.fault("FAILED imports", done.stderr[-300:])
        return done.stderr if done.returncode == 0 else None

    def findings(self) -> Counter[str]:
        report = run([*self.ringsmith, "check", str(self.output)])
        found = Counter(re.findall(r"(?m)^\S.*?: ((?:error|warning)\[.*)", report.stdout + report.stderr))
        if report.returncode > 1 or (report.returncode == 1 and not found):
            self.fault("FAILED checks", report.stderr[-300:])
        return found

    def measure(self) -> None:
        alone = ["--no-system-includes"]
        notes = self.import_with(alone)
        if notes is not None:
            self.follow_hints(notes, alone)
        if not re.search(r"\b(struct|union)\b[\w\s]*\{", self.header.read_text(errors="replace")):
            return
        source = self.compile()
        if source is None:
            self.fault("FAILED compilations", "gcc refuses it, so its layouts are not compared")
            return
        self.counts["headers with structs"] += 1
        types = Types(self.scratch / "types.o")
        locations = self.locations(source)
        first = self.scratch / "first.h"
        first.write_text(re.split(rf"#include .*\b{re.escape(self.header.name)}", source)[0])
        whole = [*self.tree.import_options, *self.tree.includes(self.header, "--include"), "--include", str(first)]
        for mode, options in (("alone", alone), ("with -I", whole)):
            notes = self.import_with([*options, "--overlaps-as-unions"])
            if notes is not None:
                self.counts[f"structs left out, {mode}"] += len(re.findall(r"left out (?:struct|union) \w+:", notes))
                self.compare(types, locations, mode, notes)

    def locations(self, source: str) -> dict[str, tuple[str, int, int]]:
        """The struct, first bit and width of each FIELD_LOC macro, as gcc expands it."""
        names = re.findall(r"(?m)^#define\s+(\w+)\s+\w*FIELD_LOC\(", self.header.read_text(errors="replace"))
        if not names:
            return {}
        probes = "#undef FIELD_LOC\n#define FIELD_LOC(t, h, l) t, h, l\n" + "".join(f'@"{n}" {n}\n' for n in names)
        expanded = run([*self.tree.gcc(self.header), "-E", "-P"], source + probes).stdout
        found = re.findall(r'@"(\w+)" struct (\w+), (\d+), (\d+)', expanded)
        if len(found) != len(names):
            self.fault("FAILED expansions", f"{len(found)} of {len(names)} locations")
        return {name: (struct, int(low), int(high) - int(low) + 1) for name, struct, high, low in found}

    def compare(self, types: Types, locations: dict[str, tuple[str, int, int]], mode: str, notes: str) -> None:
        described = run([*self.ringsmith, "describe", "--format", "json", str(self.output)])
        if described.returncode != 0:
            self.fault("FAILED descriptions", described.stderr[:300])
            return
        layouts = json.loads(described.stdout)["devices"][0]["layouts"]
        # Only the text says in which word each field lies.
        words = WORD.findall(run([*self.ringsmith, "describe", str(self.output)]).stdout)
        for item, (offset, size) in zip((item for each in layouts for item in each["fields"]), words, strict=True):
            item["word"] = (8 * int(offset, 16), int(size))
        places = set(locations.values())
        located = set()
        for layout in layouts:
            name = layout["name"] if layout["name"] in types.structs else layout["name"].rstrip("_")
            owner = name.removesuffix("_beyond")
            here = {item["path"]: (owner, item["bit_offset"], item["bits"]) for item in layout["fields"]}
            located |= {(place, path.split(".")[-1].strip("_")) for path, place in here.items()}
            # A layout that the import named itself is compared as a part of the struct that holds it.
            if name in types.structs:
                self.counts[f"layouts, {mode}"] += 1
                fields = [item for item in layout["fields"] if here[item["path"]] not in places]
                self.compare_layout(types, name, layout["size"], fields, mode)
        self.find_lost(types, {layout["name"].rstrip("_") for layout in layouts}, mode, notes)
        for macro, place in locations.items():
            if any(at == place and macro.lower().endswith(field) for at, field in located):
                self.counts[f"FIELD_LOC fields, {mode}"] += 1
            elif f"left out {macro}:" in notes:
                self.counts[f"FIELD_LOC fields left out with their struct, {mode}"] += 1
            else:
                self.fault("LOST FIELD_LOC fields", f"{macro}, {mode}")

    def find_lost(self, types: Types, imported: set[str], mode: str, notes: str) -> None:
        """Each struct that the header defines for gcc is a layout, or is named in a note."""
        for name in re.findall(r"\b(?:struct|union)\s+(\w+)\s*\{", self.header.read_text(errors="replace")):
            noted = re.search(rf"left out .*\b(struct|union) {name}\b", notes)
            if name in types.structs and name.rstrip("_") not in imported and not noted:
                self.fault("LOST structs", f"{name}, {mode}")

    def compare_layout(self, types: Types, name: str, size: int, fields: list[Json], mode: str) -> None:
        struct = types.structs[name]
        unit = 8 if name.startswith(BIT_STRUCTS) else 1
        if size != -(-types.size(struct) // unit):
            self.fault("DIFFERENT sizes", f"{name} has {size} bytes, {mode}; gcc's sizeof is {types.size(struct)}")
        members = {bare(path): (first // unit, width // unit) for path, first, width in types.members(struct)}
        for item in fields:
            self.counts[f"fields, {mode}"] += 1
            if not is_placed(item, members, unit == 8):
                self.fault("DIFFERENT offsets", f"{name}.{item['path']}, {mode}")

    def follow_hints(self, notes: str, options: list[str]) -> None:
        hints = HINT.findall(notes)
        listed = re.findall(r"kept as constants: ([^;\n]*)", notes)
        self.counts["masks tied to no word"] += sum(len(names.split(", ")) for names in listed)
        if len(hints) != len(re.findall(r"(?m)^  --masks ", notes)):
            self.fault("FAILED readings of hints", "the notes and the list of options differ")
        if not hints:
            return
        before = self.findings()
        self.import_with(options + [word for _, option, _, _ in hints for word in ("--masks", option)])
        for finding in self.findings() - before:
            self.fault("NEW findings after following the hints", finding)
        texts = self.tree.code(self.header)
        functions = [body for text in texts for body in re.findall(r"(?ms)\)\n\{$.*?^\}", text)]
        for names, option, targets, reason in hints:
            self.counts["hints"] += 1
            self.counts["masks in hints"] += len(names.split(", "))
            verdict = use(names.split(", "), targets, functions)
            self.counts[f"hints {verdict}"] += 1
            self.say(f"hint {verdict}: {option} ({reason})")


def bare(path: str) -> str:
    """Without the underscores that the import adds to a name that is taken or starts with a digit."""
    return re.sub(r"_+(?=\.|\[|$)", "", path)


def is_placed(item: Json, members: dict[str, tuple[int, int]], in_bits: bool) -> bool:
    """A bit struct counts from the top of big-endian words."""
    path, first, width = bare(item["path"]), item["bit_offset"], item["bits"]
    if in_bits and width < item["word"][1]:
        start, size = item["word"]
        first = start + size - (first - start) - width
    ordered = not in_bits or item["order"] == "be" or item["word"][1] == 8
    # Bitfields are fields of words that the import makes up.
    for name in (path, re.sub(r"\b(bits|dw)\d+\.(?=\w+$)", "", path)):
        if name in members:
            return members[name] == (first, width) and ordered
    # A mask lies within its word, and an element that is spelled out within its array.
    start, size = item["word"]
    if element := re.fullmatch(r"(.*)_(\d+)(\.\w+)?", path):
        array = members.get(element[1], (0, 0))
        if start == array[0] + int(element[2]) * size < sum(array):
            return True
    return members.get(re.sub(r"\.\w+$", "", path)) == (start, size)


def use(masks: list[str], targets: str, functions: list[str]) -> str:
    """Sorts the hints for a reader: only those that are used apart from their member need a close look."""
    stems = "|".join(re.sub(r"^M_|_(MASK|MSK|M|F)$", "", mask) for mask in masks)
    mask = re.compile(rf"\b(?:[A-Z]_)?(?:{stems})(?:_(?:MASK|MSK|SHIFT|SFT|[A-Z]))?\b")
    member = re.compile(rf"(?:\.|->){re.escape(targets.rsplit('.', 1)[1])}\b")
    users = [body for body in functions if mask.search(body)]
    if not users:
        return "whose masks no function names"
    return "used with their member" if all(member.search(body) for body in users) else "used apart from their member"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rdma-core", type=Path, metavar="DIR", help="its source, built in DIR/build")
    parser.add_argument("--linux", type=Path, metavar="DIR", help="the kernel's source")
    parser.add_argument("--linux-build", type=Path, metavar="DIR", help="its generated headers, if not in the source")
    parser.add_argument("--headers", nargs="+", default=KERNEL_HEADERS, metavar="GLOB", help="within the kernel")
    parser.add_argument("--ringsmith", default=shlex.quote(str(Path(__file__).resolve().parents[2] / "ringsmith")))
    args = parser.parse_args()
    trees = [rdma_core(args.rdma_core.resolve())] if args.rdma_core else []
    if args.linux:
        trees.append(linux(args.linux.resolve(), (args.linux_build or args.linux).resolve(), args.headers))
    if not trees:
        parser.error("name --rdma-core, --linux or both")
    for tree in trees:
        for needed in (tree.folders[0], tree.folders[min(1, len(tree.folders) - 1)]):
            if not tree.headers or not needed.is_dir():
                parser.error(f"{tree.root} has no such headers, or is not configured: {needed} must exist")
    missed = False
    for tree in trees:
        counts: Counter[str] = Counter(headers=len(tree.headers))
        with tempfile.TemporaryDirectory() as scratch:
            for header in tree.headers:
                Measurement(shlex.split(args.ringsmith), tree, header, Path(scratch), counts).measure()
        print(f"\n{tree.name}", *(f"{count:8} {kind}" for kind, count in sorted(counts.items())), "", sep="\n")
        missed |= any(kind.split()[0] in ("DIFFERENT", "LOST", "NEW", "FAILED") for kind in counts)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
