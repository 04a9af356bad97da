"""What the oracle knows of a device: how much of its rings a request takes, how the card spells a CQE, and what to keep
out of traces.

Nothing here builds a WQE or reads a CQE. Only the provider does that.
"""

from dataclasses import dataclass
from random import Random

from trace_format import Json

RDMA_OPCODES = ["rdma_write", "rdma_write_with_imm", "rdma_read"]
ATOMIC_OPCODES = ["atomic_cmp_and_swp", "atomic_fetch_and_add"]
DATAGRAM_OPCODES = ["send", "send_with_imm"]

FLUSH = 1 << 16

Shape = tuple[int, int, int]  # max_send_sge, max_recv_sge, max_inline


@dataclass
class Completion:
    """What the card has to say about one request."""

    qp: Json
    qp_order: int  # how many QPs were created before this one
    receive: bool
    opcode: str  # of the request; for a receive, of the peer's request
    index: int  # the request's tag, or else its first slot, which a ring counts from the start of time
    length: int
    code: int  # the device's status code, 0 for success
    lap: int  # of the CQ
    next_lap: int  # of the slot after this one
    size: int  # of the CQ's slots
    names_sender: bool  # of a receive: the CQE has the peer's QP, service level and GRH flag
    data: bytes | None  # what the card leaves for the driver to copy to the request's buffers

    @property
    def qpn(self) -> int:
        return self.qp["qpn"]


def inline_size(wr: Json) -> int:
    return sum(len(piece) for piece in wr.get("inline", [])) // 2


def filled_sges(wr: Json) -> int:
    return sum(1 for sge in wr.get("sges", []) if sge["length"])


def units(size: int, unit: int) -> int:
    return -(-size // unit)


def power_of_two(value: int) -> int:
    return 1 << (value - 1).bit_length()


def numbered_address(number: int) -> Json:
    """An entry of `ahs` for a device whose kernel driver keeps the address, and gives the provider a number."""
    return {"handle": number.to_bytes(8, "little").hex(), "number": number}


class Device:
    name: str
    cqe_size: int
    sq_slot: int
    qpn_bits = 24
    min_depth = 16
    min_cq_depth = 64
    send_codes: dict[str, int]  # the opcode in a send CQE, by request
    receive_codes: dict[str, int]  # the opcode in a receive CQE, by the peer's request
    error_codes: list[int]  # the known ones, then some unknown
    refused: list[str]  # kinds of invalid request that the provider turns down; see Scenario.invalid
    shapes: list[Shape]  # the first is the default
    qp_types = ["rc", "ud"]
    datagram_refused: list[str]
    srq_sges: list[int] = []  # values of max_sge that the provider grants as they are; none if it has no SRQ
    srq_header = 0  # bytes at the start of an SRQ's slot, which link it to the next
    data_switch = ""  # the param that lets the card leave a queue's data for the driver to copy
    data_in_slot = False  # that data lies in the receive slot, and not in the CQE
    empty_cqe = b""  # what a new CQ's slots must hold, if not zeros
    dirty_slot = b"\xff" * 16  # repeated over a send ring, to stand for an earlier lap

    min_sq_depth = 0  # if it is more than `min_depth`
    longest_lists = [24]  # of random traffic
    fewest_receive_sges = 0
    longest_receive = 1 << 32  # the most bytes in one SGE of a receive, and in the message
    cqe_slots = 1  # the most that one CQE takes
    in_order = True  # whether the requests of a QP's queue end in the order of their posting
    coalesces = False  # one CQE may give the completions of several sends
    marks_cqes = False  # the provider keeps notes in the CQEs that it polls, which the card never reads
    stops_at_errors = False  # after a failed request the provider flushes its queue, and takes no more
    has_flush_cqe = False  # a CQE with the code FLUSH | cause ends all the requests of its queue
    defers_arming = False  # the provider rings for an arm at the next poll

    def cq_depth(self, rng: Random) -> int:
        return self.min_cq_depth << rng.randrange(2)

    def sub_cq(self, qp: Json, receive: bool) -> int:
        """Which of its CQ's rings a queue completes on."""
        return 0

    def datagram_opcodes(self, qp: Json) -> list[str]:
        return DATAGRAM_OPCODES

    def send_flags(self, qp: Json, drawn: tuple[str, ...]) -> tuple[str, ...]:
        """The nearest flags that the provider takes."""
        return drawn

    def arms_soundly(self, solicited: bool, armed_before: bool) -> bool:
        return not self.defers_arming

    def max_receives(self, qp: Json) -> int:
        """The max_recv_wr that makes the provider choose the QP's rq_depth."""
        return qp["rq_depth"]

    def receive_slots(self, wr: Json) -> int:
        return 1

    def fillers(self, head: int, slots: int) -> int:
        """The slots that the provider passes over before a send of this size."""
        return 0

    def prefilled(self, index: int) -> range:
        """The free slots of the send ring that the provider writes along with the request at this index."""
        return range(0)

    def tag(self, entry: bytes, receive: bool) -> int | None:
        """What the card gives back to name a request, if not its place."""
        return None

    def adjust_completion(self, qp: Json, receive: bool, wc: Json) -> None:
        """Leaves out what the provider sets, though verbs gives it no meaning."""

    def idle_cqe(self, qp: Json, lap: int, failed: bool, rng: Random) -> bytes:
        """A CQE that gives no completion, if the card has any."""
        return b""

    def params(self, qp: Json, rng: Random) -> Json:
        return {}

    def shapes_of(self, qp_type: str) -> list[Shape]:
        return self.shapes

    def cqe_bytes(self, cq: Json) -> int:
        return cq["params"].get("cqe_size", self.cqe_size)

    def address(self, rng: Random) -> Json:
        """An entry of a trace's `ahs`: the attributes, which the provider gets, and the `handle` for a replayer."""
        raise NotImplementedError

    def srq_slot_size(self, max_sge: int) -> int:
        raise NotImplementedError

    def srq_capacity(self, srq: Json) -> int:
        return srq["srq_depth"]

    def new_srq_slot(self, srq: Json, slot: int) -> bytes:
        """The header that creating an SRQ gives a slot."""
        return b""

    def next_slot(self, free: list[int]) -> int:
        """Which of an SRQ's free slots the provider takes. They are in the order of their freeing."""
        raise NotImplementedError

    def adjust_srq_doorbell(self, mask: bytearray) -> None:
        """Does for an SRQ's doorbell register what `adjust_mask` does for a WQE."""

    def data_room(self, qp: Json, cq: Json, receive: bool, opcode: str) -> int:
        """The most data of this request that the card can leave for the driver to copy, if the queue lets it."""
        return 0

    def data_covers_source(self, cqe: bytearray) -> bool:
        return False

    def names_sender(self, qp: Json) -> bool:
        """Whether the provider reads the sender from the CQE of a receive."""
        return False

    def excess_sges(self, qp: Json) -> int:
        """The fewest SGEs that the provider refuses in a send."""
        return qp["max_send_sge"] + 1

    def refuses_soundly(self, qp: Json, kind: str, accepted: list[Json]) -> bool:
        """False if the provider would mishandle this kind of invalid request, after some of the same list."""
        return True

    def max_requests(self, qp: Json) -> int:
        """The max_send_wr that makes the provider choose the QP's sq_depth."""
        return qp["sq_depth"]

    def slot_size(self, qp: Json, ring: str) -> int:
        return {"sq": self.sq_slot, "sge": 16, "search": 16, "rq": qp["params"].get("rq_slot_size", 32)}[ring]

    def slots(self, wr: Json) -> dict[str, int]:
        """The slots that a send request takes, by ring."""
        raise NotImplementedError

    def most_slots(self, qp: Json) -> dict[str, int]:
        raise NotImplementedError

    def is_sound(self, qp: Json, wr: Json, heads: dict[str, int], free_slots: int) -> bool:
        """False if the provider would mishandle this valid request at this point of the rings."""
        return True

    def adjust_mask(self, wr: Json, actual: bytes, mask: bytearray) -> None:
        """Corrects the mask of a send WQE where "written by the provider" is not "read by the device"."""

    def cqe(self, done: Completion, rng: Random) -> bytes:
        """Fields that a driver has no use for are noise."""
        raise NotImplementedError

    def cqe_opcode(self, done: Completion) -> int:
        return (self.receive_codes if done.receive else self.send_codes)[done.opcode]
