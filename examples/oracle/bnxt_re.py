"""Broadcom's bnxt_re. One CQE stands for many sends, and names its QP by a handle."""

import struct
from random import Random

from device import ATOMIC_OPCODES, RDMA_OPCODES, Completion, Device, inline_size, numbered_address
from trace_format import Json, from_int, to_int

SPARE_SEND_SLOTS = 129
SENT, RECV_RC, RECV_UD, TERMINAL, CUT_OFF = 0, 1, 2, 14, 15


class BnxtRe(Device):
    name, cqe_size, sq_slot, qpn_bits, min_cq_depth, min_sq_depth = "bnxt_re", 32, 128, 20, 16, 256
    send_codes = dict.fromkeys(["send", "send_with_imm", *RDMA_OPCODES, *ATOMIC_OPCODES], 0)
    receive_codes = {"send": 0, "send_with_imm": 2, "rdma_write_with_imm": 10}
    # For a receive, 8 says that the card has begun to flush. The provider passes over it.
    error_codes = [*range(1, 8), 9, 10, 11, 12, 0xFF]
    # Too much inline data is not among them: the provider copies it all, over the slots that follow.
    refused = datagram_refused = ["sges", "opcode"]
    shapes = [(6, 6, 96), (1, 1, 0), (3, 2, 96), (2, 5, 96)]
    longest_lists = [24, 70]
    coalesces = marks_cqes = stops_at_errors = defers_arming = True

    def params(self, qp: Json, rng: Random) -> Json:
        first_psn = rng.choice([0, 0xFFFFF0, rng.getrandbits(24)])
        return {"handle": from_int(rng.getrandbits(64)), "sq_psn": first_psn, "path_mtu": 256 << rng.randrange(5)}

    def address(self, rng: Random) -> Json:
        return numbered_address(rng.getrandbits(20))

    def max_requests(self, qp: Json) -> int:
        return qp["sq_depth"] - SPARE_SEND_SLOTS

    def max_receives(self, qp: Json) -> int:
        return qp["rq_depth"] - 1

    def slot_size(self, qp: Json, ring: str) -> int:
        return 16 if ring == "search" else self.sq_slot

    def slots(self, wr: Json) -> dict[str, int]:
        return {"sq": 1, "search": 1}

    def most_slots(self, qp: Json) -> dict[str, int]:
        return {"sq": 1, "search": 1}

    def is_sound(self, qp: Json, wr: Json, heads: dict[str, int], free_slots: int) -> bool:
        # The provider starts each piece of inline data 16 bytes after the one before, whatever their lengths.
        whole = all(len(piece) == 2 * 16 for piece in wr.get("inline", [])[:-1])
        return whole and inline_size(wr) <= qp["max_inline"]

    def cqe(self, done: Completion, rng: Random) -> bytes:
        handle = to_int(done.qp["params"]["handle"])
        if not done.receive:
            body = struct.pack("<QH2x12s", handle, (done.index + 1) % done.qp["sq_depth"], rng.randbytes(12))
            return body + _trailer(SENT, done.lap, done.code) + rng.randbytes(4)
        body = struct.pack("<I4sQ8s", done.length, rng.randbytes(4), handle, rng.randbytes(8))
        kind = RECV_UD if done.qp["type"] == "ud" else RECV_RC
        # Of the high byte of the sender's number, the provider keeps only these two bits.
        more = (rng.getrandbits(8) & 0x18) << 24 | done.index % done.qp["rq_depth"]
        return body + _trailer(kind, done.lap, done.code, self.cqe_opcode(done)) + struct.pack("<I", more)

    def idle_cqe(self, qp: Json, lap: int, failed: bool, rng: Random) -> bytes:
        body = struct.pack("<Q16s", to_int(qp["params"]["handle"]), rng.randbytes(16))
        return body + _trailer(TERMINAL if failed else CUT_OFF, lap) + bytes(4)


def _trailer(kind: int, lap: int, code: int = 0, flags: int = 0) -> bytes:
    return struct.pack("<BBH", kind << 1 | ~lap & 1, code, flags)
