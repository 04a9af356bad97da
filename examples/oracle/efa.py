"""Amazon's EFA. Its requests name their peer, carry a tag, and end in any order."""

import struct
from random import Random

from device import DATAGRAM_OPCODES, Completion, Device, numbered_address, power_of_two
from trace_format import Json

SUB_CQS = 2
SEND_SIDE, RECEIVE_SIDE = 2, 4
TAG_OFFSETS = {False: 0, True: 8}  # by whether the request is a receive


class Efa(Device):
    name, cqe_size, sq_slot, qpn_bits, min_cq_depth = "efa", 16, 64, 16, 16
    qp_types = ["ud", "srd"]
    receive_codes = dict.fromkeys(DATAGRAM_OPCODES, 0)
    error_codes = [*range(1, 14), 14, 0xFF]
    datagram_refused = ["sges", "inline", "opcode", "fence", "solicited", "unsignaled"]
    shapes = [(2, 3, 32), (1, 1, 0), (2, 2, 20), (1, 1, 32)]
    in_order = False
    # Given no SGE, the provider takes a tag and writes nothing. It cuts a longer SGE to its low 16 bits.
    fewest_receive_sges, longest_receive = 1, 0xFFFF

    def address(self, rng: Random) -> Json:
        return numbered_address(rng.getrandbits(16))

    def sub_cq(self, qp: Json, receive: bool) -> int:
        return qp["qpn"] // (SUB_CQS if receive else 1) % SUB_CQS

    def datagram_opcodes(self, qp: Json) -> list[str]:
        return [*DATAGRAM_OPCODES, "read_from"] if qp["type"] == "srd" else DATAGRAM_OPCODES

    def send_flags(self, qp: Json, drawn: tuple[str, ...]) -> tuple[str, ...]:
        return () if qp["sig_all"] and "signaled" not in drawn else ("signaled",)

    def refuses_soundly(self, qp: Json, kind: str, accepted: list[Json]) -> bool:
        # Among the ibv_wr_* calls, an opcode that the QP lacks is a null pointer.
        return not (kind == "opcode" and qp["type"] == "srd" or kind == "unsignaled" and qp["sig_all"])

    def arms_soundly(self, solicited: bool, armed_before: bool) -> bool:
        return not solicited

    def max_receives(self, qp: Json) -> int:
        return power_of_two(qp["rq_depth"] * qp["max_recv_sge"]) // qp["max_recv_sge"]

    def slot_size(self, qp: Json, ring: str) -> int:
        return self.sq_slot if ring == "sq" else 16

    def slots(self, wr: Json) -> dict[str, int]:
        return {"sq": 1}

    def most_slots(self, qp: Json) -> dict[str, int]:
        return {"sq": 1}

    def receive_slots(self, wr: Json) -> int:
        return len(wr["sges"])

    def tag(self, entry: bytes, receive: bool) -> int | None:
        return struct.unpack_from("<H", entry, TAG_OFFSETS[receive])[0]

    def cqe(self, done: Completion, rng: Random) -> bytes:
        flags = ~done.lap & 1 | (RECEIVE_SIDE if done.receive else SEND_SIDE)
        flags |= (done.receive and done.opcode == "send_with_imm") << 3
        return struct.pack("<HBBHH8s", done.index, done.code, flags, done.qpn, done.length & 0xFFFF, rng.randbytes(8))
