"""Intel's irdma. No request may cross a block of eight slots, and a CQE may take two."""

import struct
from random import Random

from device import Completion, Device, inline_size, numbered_address, power_of_two, units
from trace_format import Json, from_int, to_int

BLOCK, PAGE_OF_SLOTS, SPARE_SEND_SLOTS = 8, 128, 258


class Irdma(Device):
    name, cqe_size, sq_slot, min_sq_depth, cqe_slots = "irdma", 32, 32, 512, 2
    send_codes = {"rdma_write": 0, "rdma_write_with_imm": 0, "rdma_read": 1, "send": 3, "send_with_imm": 3}
    send_codes |= {"send_with_inv": 4, "local_inv": 10}
    # These are RoCE's opcodes. A write with immediate data is left out, since the provider reports it as a send.
    receive_codes = {"send": 0x04, "send_with_imm": 0x05, "send_with_inv": 0x17}
    error_codes = [2 << 16 | 1, 0x8000 << 16 | 0x1234, 0xFFFF]  # major and minor, of errors other than a flush
    refused = ["sges", "inline", "opcode"]
    datagram_refused = ["sges", "inline"]  # the provider would post a write on a UD QP
    shapes = [(13, 13, 101), (1, 1, 8), (6, 3, 70), (2, 6, 39), (4, 2, 101)]
    longest_lists = [24, 60]
    fewest_receive_sges = 1  # given none, the provider writes the first SGE of an earlier receive
    marks_cqes = has_flush_cqe = True

    def cq_depth(self, rng: Random) -> int:
        return 2 * rng.randint(8, 70)

    def params(self, qp: Json, rng: Random) -> Json:
        return {"handle": from_int(rng.getrandbits(64))}

    def address(self, rng: Random) -> Json:
        return numbered_address(rng.getrandbits(17))

    def arms_soundly(self, solicited: bool, armed_before: bool) -> bool:
        # Until an event comes, the provider holds back an arm that asks for no more than the last one.
        return not (solicited and armed_before)

    def max_requests(self, qp: Json) -> int:
        return (qp["sq_depth"] - SPARE_SEND_SLOTS) // power_of_two(self._longest(qp))

    def max_receives(self, qp: Json) -> int:
        return qp["rq_depth"] - 1

    def slot_size(self, qp: Json, ring: str) -> int:
        return self.sq_slot * (1 if ring == "sq" else power_of_two(_slots(qp["max_recv_sge"], 0)))

    def slots(self, wr: Json) -> dict[str, int]:
        return {"sq": _slots(len(wr.get("sges", [])) + ("imm" in wr), inline_size(wr))}

    def most_slots(self, qp: Json) -> dict[str, int]:
        return {"sq": 2 * self._longest(qp) - 1}

    def _longest(self, qp: Json) -> int:
        return _slots(qp["max_send_sge"] + 1, qp["max_inline"])

    def fillers(self, head: int, slots: int) -> int:
        return -head % BLOCK if head % BLOCK + slots > BLOCK else 0

    def prefilled(self, index: int) -> range:
        return range(0) if index % PAGE_OF_SLOTS else range(index + PAGE_OF_SLOTS, index + 2 * PAGE_OF_SLOTS)

    def adjust_mask(self, wr: Json, actual: bytes, mask: bytearray) -> None:
        # What a request leaves as it was looks written, if an earlier one of its list has prefilled the slot.
        if "inline" in wr and "imm" not in wr:
            mask[:8] = bytes(8)
        if "inline" in wr or "imm" in wr:
            places = [*range(8, 16), *(at for at in range(32, len(mask)) if at % 32 != 31 and "inline" in wr)]
            for at in places[inline_size(wr) :]:
                mask[at] = 0

    def adjust_completion(self, qp: Json, receive: bool, wc: Json) -> None:
        # The provider names a sender in every completion, and on a UD QP says that sends have a route header.
        if qp["type"] != "ud" or not receive:
            wc.pop("src_qp", None)
        if qp["type"] == "ud" and not receive:
            wc.pop("flags", None)

    def cqe(self, done: Completion, rng: Random) -> bytes:
        has_imm = done.receive and done.opcode == "send_with_imm"
        extended = has_imm or done.receive and rng.random() < 0.2
        # For a datagram, the bit that shows an invalidation says that it came by IPv4.
        invalidated = rng.getrandbits(1) if done.qp["type"] == "ud" else done.opcode == "send_with_inv" and done.receive
        ring = "rq" if done.receive else "sq"
        index = done.index % done.qp[f"{ring}_depth"] * self.slot_size(done.qp, ring) // self.sq_slot
        word = done.code | index << 32 | extended << 50 | invalidated << 53 | bool(done.code) << 55
        word |= self.cqe_opcode(done) << 56 | (not done.receive) << 62 | (~done.lap & 1) << 63
        length = done.length if done.receive else rng.getrandbits(32)
        body = (
            length,
            rng.randbytes(4),
            to_int(done.qp["params"]["handle"]),
            rng.getrandbits(24 if done.qp["type"] == "ud" else 32),
            done.qpn,
        )
        first = struct.pack("<I4sQIIQ", *body, word)
        if not extended:
            return first
        return first + rng.randbytes(24) + struct.pack("<Q", has_imm << 62 | (~done.next_lap & 1) << 63)


def _slots(fragments: int, inline_bytes: int) -> int:
    return 1 + max(fragments // 2, units(inline_bytes - 8, 31))
