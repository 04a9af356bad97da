"""Builds a description of ten times the usual size from the erdma example.

Each of nine copies has eleven kinds of request with their own opcodes, layouts, arms of the send entry and arms of the
completion, so no text serves more kinds than it does in the example. Layouts of commands, which no queue uses, bring the
file to 4,000 lines.
"""

import re
from pathlib import Path

EXAMPLE = Path(__file__).resolve().parents[2] / "devices/erdma/erdma.wqe"
COPIES = 9
LINES = 4000

# The example takes most of these from the verbs library.
KINDS = """\
    sends(data: Payload) {
      send
      send_with_imm(imm: u32)
      send_with_inv(invalidate_rkey: u32)
    }
    writes(remote_addr: u64, rkey: u32, data: Payload) {
      rdma_write
      rdma_write_with_imm(imm: u32)
    }
    reads(remote_addr: u64, rkey: u32, data: Buffers) {
      rdma_read
      rdma_read_with_inv(invalidate_rkey: u32)
    }
    local_inv(invalidate_rkey: u32)
    atomics(remote_addr: u64, rkey: u32, compare_add: u64, data: Buffers) {
      atomic_fetch_and_add
      atomic_cmp_and_swp(swap: u64)
    }
    reg_mr(addr: u64, length: u32, key: u32, access: Access, pages: u64[])
"""
KIND_NAMES = r"sends|writes|reads|atomics|send|send_with_\w+|rdma_\w+|atomic_\w+|local_inv|reg_mr"
LAYOUT_NAMES = "Sge|Message|Sink|Operands|Invalidate|RegMr|Page"
OPCODES = "SEND SEND_IMM SEND_INV WRITE WRITE_IMM READ READ_INV ATOMIC_CAS ATOMIC_FAA LOCAL_INV REG_MR".split()


def replaced(text: str, old: str, new: str) -> str:
    assert old in text, f"the description no longer holds '{old}'"
    return text.replace(old, new, 1)


def between(text: str, start: str, end: str) -> str:
    first = text.index(start)
    return text[first : text.index(end, first)]


def with_copies(text: str, start: str, end: str, names: str) -> str:
    """Follows the lines from start to end with their copies."""
    part = between(text, start, end)
    return replaced(text, part, part + copies(part, names))


def copies(part: str, names: str) -> str:
    return "".join(re.sub(rf"\b({names})\b", rf"\g<1>_{copy}", part) for copy in range(1, COPIES + 1))


def command(number: int) -> str:
    lines = [f"  /// The arguments of command {number}.", f"  layout Command{number} size 32 {{"]
    for word in range(4):
        lines.append(f"    word{word}: le32 {{")
        lines += [f"      [{8 * part + 7}:{8 * part}] field{word}_{part}" for part in range(4)]
        lines.append("    }")
    return "\n".join([*lines, "    addr:   le64", "    cookie: le64", "  }", "", ""])


def description() -> str:
    text = EXAMPLE.read_text()
    opcode_names = "|".join(OPCODES)

    # The header's flags move down, to give the opcode eight bits.
    for bit in range(22, 27):
        text = replaced(text, f"[{bit}]", f"[{bit - 6}]")
    text = replaced(text, "[31:27] opcode", "[31:24] opcode")
    names = [f"{name}_{copy}" for copy in range(1, COPIES + 1) for name in OPCODES]
    members = "".join(f"    {name} = {32 + index}\n" for index, name in enumerate(names))
    text = replaced(text, "  enum Opcode {\n", "  enum Opcode {\n" + members)

    text = replaced(text, "  amend requests Send {\n", "  amend requests Send {\n" + copies(KINDS, KIND_NAMES))
    text = with_copies(text, "    send                 -> SEND", "    else -> invalid", f"{KIND_NAMES}|{opcode_names}")
    text = with_copies(text, "  /// A buffer.", "  /// The start of a receive request.", LAYOUT_NAMES)
    text = with_copies(text, "          sends | writes -> list_length", "          else ->", KIND_NAMES)
    text = with_copies(
        text, "        sends | writes -> {", "      }\n    }\n\n    publish", f"{KIND_NAMES}|{LAYOUT_NAMES}"
    )
    text = replaced(text, "LOCAL_INV | INVALIDATE     ->", "LOCAL_INV ->")
    text = with_copies(text, "          SEND | SEND_IMM | SEND_INV ->", "          RECV   ", opcode_names)
    text = replaced(text, "LOCAL_INV -> opcode", "LOCAL_INV | INVALIDATE -> opcode")

    count = -(-(LINES - text.count("\n")) // command(0).count("\n"))
    return replaced(text, "  // ---- Queues\n", "".join(map(command, range(count))) + "  // ---- Queues\n")
