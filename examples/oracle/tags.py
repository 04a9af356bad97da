"""Renames the tags of efa's requests, since each driver is free to choose them.

The provider takes the tag that came back last, and generated code the one that has been free the longest. Traces have
the latter. The provider never reads a tag back from its ring, so the new name is written there, and it gets its own in
each CQE.
"""

import struct
from collections import deque
from dataclasses import dataclass, field

from efa import RECEIVE_SIDE, TAG_OFFSETS, Efa
from trace_format import Json, to_int

_EFA = Efa()


@dataclass
class _Queue:
    free: deque[int]
    head: int = 0
    own_tags: dict[int, int] = field(default_factory=dict)  # the provider's, by those of the trace
    by_id: dict[int, int] = field(default_factory=dict)


class Tags:
    def __init__(self, qps: dict[str, Json]) -> None:
        self._qps = qps
        self._queues: dict[tuple[int, bool], _Queue] = {}

    def rename(self, step: Json, posted: int, ring: bytes) -> bytes:
        """Gives the ring of a post with the trace's tags in its new requests."""
        qp, receive = self._qps[step["qp"]], step["do"] == "post_recv"
        size, renamed = _EFA.slot_size(qp, "rq" if receive else "sq"), bytearray(ring)
        queue = self._queues.setdefault((qp["qpn"], receive), _Queue(deque(range(len(ring) // size))))
        for wr in step["wrs"][:posted]:
            at, tag = queue.head * size % len(ring) + TAG_OFFSETS[receive], queue.free.popleft()
            if slots := _EFA.receive_slots(wr) if receive else 1:
                queue.own_tags[tag] = struct.unpack_from("<H", ring, at)[0]
                queue.by_id[to_int(wr["wr_id"])] = tag
                struct.pack_into("<H", renamed, at, tag)
                queue.head += slots
        return bytes(renamed)

    def for_provider(self, cqes: bytes) -> bytes:
        renamed = bytearray(cqes)
        for at in range(0, len(cqes) - _EFA.cqe_size + 1, _EFA.cqe_size):
            tag, flags, qpn = struct.unpack_from("<HxBH", cqes, at)
            if queue := self._queues.get((qpn, bool(flags & RECEIVE_SIDE))):
                struct.pack_into("<H", renamed, at, queue.own_tags.get(tag, tag))
        return bytes(renamed)

    def give_back(self, wcs: list[Json]) -> None:
        for wc in wcs:
            for (qpn, _), queue in self._queues.items():
                if qpn == wc["qp_num"] and to_int(wc["wr_id"]) in queue.by_id:
                    queue.free.append(queue.by_id.pop(to_int(wc["wr_id"])))
                    break
