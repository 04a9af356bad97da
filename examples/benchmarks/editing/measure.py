#!/usr/bin/env python3
"""Measures the time from an edit to its diagnostics, over the protocol, against the packaged language server.

The clock stops when every file that the edit affects has its new diagnostics, and each answer is checked: an edit that
breaks the description must bring an error, and the edit that mends it must clear it. Exits with 1 if a median misses
its target. It also times `check` and `generate` on a description of ten times the usual size.
"""

import argparse
import json
import os
import re
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import tenfold

ROOT = Path(__file__).resolve().parents[3]
JAR = ROOT / "language-server/target/ringsmith-language-server.jar"
# As the editors start it.
FLAGS = ["-XX:FreqInlineSize=100", "-XX:InlineSmallCode=1000", "-XX:+UseSerialGC"]

FILES = 20
LAYOUTS_PER_FILE = 50
FIELDS_PER_LAYOUT = 20
ERROR = 1
PATIENCE_SECONDS = 60
COMMAND_RUNS = 5

# What each edit replaces, with what, and whether that is an error.
TENFOLD_EDITS = [
    ("a comment", "/// Alibaba", "/// The\n/// Alibaba", False),
    ("a layout that no queue uses", "layout Command0 size 32", "layout Command0 size 320", True),
    ("a layout that the queue uses", "[63:56] list_length", "[60:56] list_length", True),
    ("a line in the send entry", "more_slots = sq.span - 1", "more_slots = sq.span + 10", True),
    ("a half-typed line in the send entry", "require pages.count >= 1", "require pages.count >= (", True),
    ("a line in the completion", "byte_len = cqe.byte_len", "byte_len = cqe.byte_length", True),
]


class Server:
    def __init__(self, java: str, folder: Path) -> None:
        self.process = subprocess.Popen([java, *FLAGS, "-jar", JAR], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self.process.stdin and self.process.stdout
        self.input, self.output = self.process.stdin, self.process.stdout
        self.version = 0
        self.request("initialize", {"rootUri": folder.as_uri(), "capabilities": {}})
        self.send({"method": "initialized", "params": {}})

    def send(self, message: dict[str, Any]) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.input.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.input.flush()

    def receive(self) -> Any:
        signal.alarm(PATIENCE_SECONDS)
        length = None
        while header := self.output.readline().strip():
            if header.startswith(b"Content-Length:"):
                length = int(header.split(b":")[1])
        if length is None:
            sys.exit("the server has stopped")
        return json.loads(self.output.read(length))

    def request(self, method: str, params: dict[str, Any]) -> None:
        self.send({"id": 1, "method": method, "params": params})
        while self.receive().get("id") != 1:
            pass

    def settle(self) -> None:
        """A search of all symbols is answered only when every file is analysed."""
        self.request("workspace/symbol", {"query": "?"})

    def open(self, file: Path) -> None:
        document = {"uri": file.as_uri(), "languageId": "wqe", "version": self.version, "text": file.read_text()}
        self.send({"method": "textDocument/didOpen", "params": {"textDocument": document}})
        self.settle()

    def edit(self, file: Path, text: str, affected: list[Path], broken: bool) -> float:
        """Returns the milliseconds until the file has new diagnostics, and those affected have errors or have none."""
        self.version += 1
        document = {"uri": file.as_uri(), "version": self.version}
        faulty = {other.as_uri() for other in affected}
        waiting = faulty | {file.as_uri()}
        start = time.perf_counter()
        self.send(
            {
                "method": "textDocument/didChange",
                "params": {"textDocument": document, "contentChanges": [{"text": text}]},
            }
        )
        while waiting:
            params = self.receive()["params"]
            is_edited = params["uri"] == document["uri"]
            if is_edited and params["version"] != self.version:
                continue
            expects_error = broken and params["uri"] in faulty
            if any(found["severity"] == ERROR for found in params["diagnostics"]) == expects_error:
                waiting.discard(params["uri"])
            elif is_edited:
                sys.exit(f"unexpected diagnostics: {params}")
        return 1000 * (time.perf_counter() - start)

    def cpu_milliseconds(self) -> float:
        """Of all its threads, on Linux."""
        try:
            fields = Path(f"/proc/{self.process.pid}/stat").read_text().rsplit(")", 1)[1].split()
        except OSError:
            return float("nan")
        return 1000 * (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def close(self) -> None:
        self.input.close()
        self.process.wait()


def layout(name: str, first_member: list[str]) -> str:
    """FIELDS_PER_LAYOUT fields in 24 bytes, after the given member."""
    lines = [f"layout {name} size {32 if first_member else 24} {{", *first_member]
    for word in range(4):
        lines.append(f"  word{word}: le32 {{")
        lines += [f"    [{8 * part + 7}:{8 * part}] field{word}_{part}" for part in range(4)]
        lines.append("  }")
    lines += [f"  value{index}: le16" for index in range(FIELDS_PER_LAYOUT - 16)]
    return "\n".join([*lines, "}", ""])


def write_large_description(folder: Path) -> tuple[Path, list[Path], Path]:
    """One common file, eighteen parts that import it, and a device that imports and uses them all."""

    def layouts(prefix: str, shared: str | None) -> str:
        return "".join(
            layout(f"{prefix}_{index}", [f"  shared: {shared}"] if index == 0 and shared else [])
            for index in range(LAYOUTS_PER_FILE)
        )

    def tag(name: str) -> str:
        return f"layout {name} size 8 {{ tag: le64 }}\n"

    common = folder / "common.wqe"
    common.write_text(tag("Tag") + layouts("Common", None))
    parts = [folder / f"part{number}.wqe" for number in range(FILES - 2)]
    for number, part in enumerate(parts):
        part.write_text('import "common.wqe"\n' + tag(f"Tag{number}") + layouts(f"Part{number}", "Tag"))
    device = folder / "device.wqe"
    imports = "".join(f'import "{part.name}"\n' for part in parts)
    tags = ["Own", *(f"Tag{number}" for number in range(len(parts)))]
    uses = "".join(f"layout Holds{name} size 8 {{ tag: {name} }}\n" for name in tags)
    device.write_text(f"{imports}device large {{\n{tag('Own')}{uses}{layouts('Own', 'Tag')}}}\n")
    return common, parts, device


def measure(
    server: Server, label: str, file: Path, edited_text: str, affected: list[Path], target: int, rounds: int
) -> bool:
    """Edits and restores the file in turn, and prints the slower of the two medians. No round is left out as warm-up.

    The edit must bring an error to each affected file, and none to the edited file unless that is among them.
    """
    text = file.read_text()
    assert edited_text != text
    server.open(file)
    breaking, mending = [], []
    cpu = server.cpu_milliseconds()
    for _ in range(rounds):
        breaking.append(server.edit(file, edited_text, affected, True))
        mending.append(server.edit(file, text, affected, False))
    cpu = (server.cpu_milliseconds() - cpu) / (2 * rounds)
    server.settle()
    median = max(statistics.median(breaking), statistics.median(mending))
    print(f"{label:<56}{median:>8.0f}{max(breaking + mending):>8.0f}{cpu:>8.0f}{target:>8}", flush=True)
    return median < target


def measure_example(java: str, rounds: int) -> list[bool]:
    example = max(ROOT.glob("examples/devices/*/*.wqe"), key=lambda file: file.stat().st_size)
    text = example.read_text()
    label = f"{example.name}, {len(text.splitlines())} lines"
    wrong_size = re.sub(r"(layout \w+ +size )", r"\g<1>1 + ", text, count=1)
    last_assignment = text.rindex(" = ")
    half_typed = text[:last_assignment] + " = (" + text[text.index("\n", last_assignment) :]
    server = Server(java, example.parent)
    met = [
        measure(server, f"{label}: a wrong size", example, wrong_size, [example], 50, rounds),
        measure(server, f"{label}: a half-typed line", example, half_typed, [example], 50, rounds),
    ]
    server.close()
    return met


def widened(file: Path) -> str:
    """The file's first layout grows, so that those which hold it no longer have their stated sizes."""
    return file.read_text().replace("size 8 { tag: le64 }", "size 16 { tag: le128 }", 1)


def measure_large(java: str, rounds: int) -> list[bool]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        common, parts, device = write_large_description(folder)
        server = Server(java, folder)
        met = [
            measure(server, f"20,000 fields: {label}", file, widened(file), affected, 500, rounds)
            for label, file, affected in [
                ("the file that imports all", device, [device]),
                ("a file that one imports", parts[0], [device]),
                ("the file that all import", common, [*parts, device]),
            ]
        ]
        server.close()
        return met


def measure_tenfold(java: str, file: Path, rounds: int) -> list[bool]:
    text = file.read_text()
    server = Server(java, file.parent)
    met = [
        measure(
            server, f"4,000 lines: {label}", file, tenfold.replaced(text, old, new), [file] if bad else [], 300, rounds
        )
        for label, old, new, bad in TENFOLD_EDITS
    ]
    server.close()
    return met


def run_command(*arguments: str | Path) -> tuple[float, float]:
    """Returns the milliseconds that passed, and those of CPU time."""
    before = os.times()
    subprocess.run([ROOT / "ringsmith", *arguments], check=True, stdout=subprocess.DEVNULL)
    after = os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return 1000 * (after.elapsed - before.elapsed), 1000 * cpu


def measure_commands(file: Path) -> None:
    """Each run starts a JVM, and `generate` writes into an empty folder."""
    signal.alarm(0)
    run_command("check", file)  # The launcher's first run builds the command.
    print(f"\n{'Milliseconds for a command':<56}{'median':>8}{'worst':>8}{'CPU':>8}")
    checks = [run_command("check", file) for _ in range(COMMAND_RUNS)]
    generations = [run_command("generate", file, "-o", file.parent / f"output{run}") for run in range(COMMAND_RUNS)]
    for command, runs in [("check", checks), ("generate", generations)]:
        times, cpu = zip(*runs, strict=True)
        label = f"4,000 lines: {command}"
        print(f"{label:<56}{statistics.median(times):>8.0f}{max(times):>8.0f}{statistics.median(cpu):>8.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    default_java = Path(os.environ["JAVA_HOME"], "bin/java") if "JAVA_HOME" in os.environ else "java"
    parser.add_argument("--java", default=default_java, help="Java 21 or later; by default that of JAVA_HOME")
    parser.add_argument("--rounds", type=int, default=100, help="how often each edit is made and undone")
    options = parser.parse_args()
    if not JAR.exists():
        sys.exit("build the server first: ./build -pl language-server -am package -DskipTests")
    signal.signal(signal.SIGALRM, lambda *_: sys.exit("the expected diagnostics did not come"))
    print(f"{'Milliseconds from edit to diagnostics':<56}{'median':>8}{'worst':>8}{'CPU':>8}{'target':>8}")
    met = measure_example(options.java, options.rounds) + measure_large(options.java, options.rounds)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder).resolve() / "tenfold.wqe"
        file.write_text(tenfold.description())
        met += measure_tenfold(options.java, file, options.rounds)
        measure_commands(file)
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
