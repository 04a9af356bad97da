"""The layouts that gcc gave a file's types, read from its debugging information."""

import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

ENTRY = re.compile(r" <(\d+)><(\w+)>: Abbrev Number: \d+ \(DW_TAG_(\w+)\)")
ATTRIBUTE = re.compile(r" +<\w+> +DW_AT_(\w+) *: (?:\(.*\): )?(?:\(\w+\) )?(\S+)")
AGGREGATES = ("structure_type", "union_type")


@dataclass
class Entry:
    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    children: list["Entry"] = field(default_factory=list)

    def number(self, name: str) -> int:
        return int(self.attributes.get(name, "0"), 0)


class Types:
    def __init__(self, object_file: Path) -> None:
        dump = subprocess.check_output(["readelf", "--debug-dump=info", object_file], text=True)
        self.entries: dict[int, Entry] = {}
        parents: list[Entry] = []
        for line in dump.splitlines():
            if found := ENTRY.match(line):
                entry = self.entries[int(found[2], 16)] = Entry(found[3])
                del parents[int(found[1]) :]
                if parents:
                    parents[-1].children.append(entry)
                parents.append(entry)
            elif parents and (found := ATTRIBUTE.match(line)):
                parents[-1].attributes[found[1]] = found[2]
        self.structs: dict[str, Entry] = {}
        for entry in self.entries.values():
            if "name" in entry.attributes and entry.tag in (*AGGREGATES, "typedef"):
                struct = self.plain(entry)
                if struct.tag in AGGREGATES and "byte_size" in struct.attributes:
                    self.structs.setdefault(entry.attributes["name"], struct)

    def type_of(self, entry: Entry) -> Entry:
        return self.plain(self.entries[int(entry.attributes["type"].strip("<>"), 16)])

    def plain(self, entry: Entry) -> Entry:
        alias = entry.tag in ("typedef", "const_type", "volatile_type", "atomic_type", "restrict_type")
        return self.type_of(entry) if alias and "type" in entry.attributes else entry

    def size(self, entry: Entry) -> int:
        if entry.tag != "array_type":
            return entry.number("byte_size")
        size = self.size(self.type_of(entry))
        for dimension in entry.children:
            size *= dimension.number("upper_bound") + 1 if "upper_bound" in dimension.attributes else 0
        return size

    def members(self, struct: Entry, prefix: str = "", base: int = 0) -> Iterator[tuple[str, int, int]]:
        """The path, first bit and width of each member, at any depth."""
        for member in (child for child in struct.children if child.tag == "member"):
            kind = self.type_of(member)
            first = base + 8 * member.number("data_member_location") + member.number("data_bit_offset")
            path = prefix + member.attributes.get("name", "")
            yield path, first, member.number("bit_size") or 8 * self.size(kind)
            if kind.tag in AGGREGATES:
                yield from self.members(kind, prefix if path == prefix else path + ".", first)
            elif kind.tag == "array_type" and (element := self.type_of(kind)).tag in AGGREGATES and self.size(element):
                for index in range(self.size(kind) // self.size(element)):
                    yield from self.members(element, f"{path}[{index}].", first + 8 * index * self.size(element))
