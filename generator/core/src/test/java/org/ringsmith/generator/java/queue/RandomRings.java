package org.ringsmith.generator.java.queue;

import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a device whose work queue mixes the shapes of rings, the ways to hand slots over, and the ways to free them. */
final class RandomRings {
    private final Samples samples;
    private final String freeing;
    private final String storage;
    private final boolean isChain;
    private final boolean hasBytes;
    private final boolean spans;
    private final boolean combining;
    private final boolean anyDepth;
    private final boolean fills;
    private final boolean inParts;
    private final int slotSize;
    private final String owner;
    private final String side;

    private RandomRings(long seed) {
        samples = new Samples(new Random(new SplittableRandom(seed).nextLong()));
        List<String> ways =
                List.of("through", "at", "oldest", "tagged", "tail", "tail_count", "busy", "pool", "shared");
        freeing = ways.get((int) (seed % ways.size()));
        boolean pool = freeing.equals("pool");
        boolean oneSlot = pool || freeing.equals("busy");
        combining = !oneSlot && samples.oneIn(4);
        storage = pool ? oneOf("pool", "linked pool") : combining ? "combining ring" : "ring";
        isChain = !oneSlot && !combining && samples.oneIn(4);
        hasBytes = !isChain && !samples.oneIn(4);
        spans = !oneSlot && (isChain || !samples.oneIn(3));
        anyDepth = samples.oneIn(2);
        fills = spans && samples.oneIn(2);
        inParts = !oneSlot && !spans && !samples.oneIn(3);
        slotSize = isChain
                ? 16
                : spans
                        ? combining ? 64 : samples.oneOf(List.of(24, 32, 40, 64))
                        : samples.oneOf(List.of(256, combining ? 192 : 200));
        String lap = oneOf("sq.phase(1)", "(sq.lap + 1)[2:0]");
        owner = pool
                ? "owner = 1"
                : combining
                        ? "owner = " + lap
                        : freeing.equals("busy")
                                ? "held owner = 1"
                                : oneOf(
                                        "held owner = " + lap,
                                        "held owner = " + lap,
                                        isChain ? "held owner = " + lap : "held owner = 5",
                                        isChain ? "held owner = " + lap : "owner = 2");
        side = storage.equals("pool")
                ? "depth = depth  any_depth = %s  slot_size = 2".formatted(anyDepth)
                : pool || freeing.equals("tagged") || samples.oneIn(2)
                        ? ""
                        : "depth = side  any_depth = true  slot_size = " + oneOf("2", "4", "24");
    }

    static String text(long seed) {
        return new RandomRings(seed).device();
    }

    private String oneOf(String... choices) {
        return samples.oneOf(List.of(choices));
    }

    private String maybe(boolean allowed, String text) {
        return allowed && samples.oneIn(2) ? text : "";
    }

    private boolean isEnded() {
        return !freeing.startsWith("tail") && !freeing.equals("busy");
    }

    private String settings() {
        boolean pool = freeing.equals("pool");
        return Stream.of(
                        "depth = depth  any_depth = %s  slot_size = %s".formatted(anyDepth, slotSize),
                        spans ? "max_span = 4" : "",
                        fills ? "boundary = " + oneOf("4", "depth", "mode ? 4 : depth") : "",
                        inParts ? "max_batch = mode ? 1 : 2" : "",
                        maybe(!pool, "max_slots = max(depth - 3, 8)"),
                        maybe(true, "max_entries = max(depth / 4, 1)"),
                        isEnded()
                                ? hasBytes ? "" : "kept_sges = 2"
                                : freeing.equals("busy") ? "busy = Head.owner" : freeing + " = consumer.value")
                .collect(Collectors.joining("  "));
    }

    private String cid() {
        return freeing.equals("tagged") ? "sq.tag" : storage.equals("linked pool") ? "sq.link" : "sq.slot";
    }

    private String head(String layout) {
        return "write %s { %s  op = Code(kind)  urgent = urgent  seq = %s  cid = %s  count = %s  psn = psn.%s }"
                .formatted(
                        layout,
                        owner,
                        owner.startsWith("held") && !inParts ? oneOf("alone", "follows(plain)") : "false",
                        cid(),
                        hasBytes
                                ? "has(data) ? data.inline ? 128 + data.bytes.count : data.sges.count : 0"
                                : "data.sges.count ?? 0",
                        oneOf("index", "next"));
    }

    /** Where the held word comes later, the writes before it differ with the path. */
    private String start() {
        return switch (freeing.equals("busy") ? 0 : samples.random().nextInt(3)) {
            case 0 -> head("Head") + "  write Word { value = a }";
            case 1 ->
                "if a > 9 { write Word { value = a } } else { write Half { value = a }  write Half { value = 1 } } "
                        + head("Head");
            default ->
                "if mode { write Word { value = a } }  if mode { %s } else { %s }"
                        .formatted(head("Head"), head("LateHead"));
        };
    }

    private String payload() {
        String bytes = oneOf(
                "copy data.bytes",
                "copy data.bytes size 72",
                "copy data.bytes.take(5) size 8  copy data.bytes.skip(5) align 16",
                "for piece, i in data.bytes.pieces(31) { copy piece size 31  write Mark { value = i + 1 } }");
        return """
if has(data) {
  require data.sges.count <= 3 && data.bytes.count <= 62
  if data.inline { %s } else {
    for s, i in data.sges { write Sge { addr = s.addr  length = s.length  key = s.lkey }  %s }
  }
  %s
}""".formatted(
                        bytes,
                        maybe(true, "write Mark { value = i + (i + 1 == data.sges.count ? 128 : 0) }"),
                        maybe(slotSize > 24 || !bytes.contains("size"), "align 16  write Half { value = 7 }"));
    }

    private String chain() {
        return """
require has(data)
if has(data) {
  require data.sges.count <= 4
  for s, i in data.sges {
    write Link { %s  more = i + 1 < data.sges.count  cid = %s  addr = s.addr  length = s.length }
    ignore s.lkey
  }
}
ignore urgent""".formatted(owner, cid());
    }

    private String filler() {
        String layout = isChain ? "Gap" : "Filler";
        return fills ? "filler { write %s { %s  cid = sq.slot } }".formatted(layout, owner) : "";
    }

    /** A device that can go by the held word may be told nothing. */
    private String publish() {
        boolean silent = (isChain || (!spans && owner.startsWith("held") && !inParts)) && samples.oneIn(2);
        return (silent ? "" : "write producer { value = sq.next[31:0] }")
                + (inParts
                        ? "  write knock { value = sq.next[31:0] }"
                        : "  if read(asked.value) > 2 { write knock { value = posted.batch } } else { write knock { value = psn.next } }")
                + maybe(!inParts && !side.isEmpty(), "  write listed { value = list.next[31:0] }");
    }

    private String device() {
        String start = isChain ? "" : start();
        int held = start.startsWith("if") ? 8 : 0;
        String own = "own: " + oneOf("u8", "le16", "be16", "be32");
        return """
package org.example
device rings {
  requests Job(id: u64, urgent: bool, a: u32) { plain  gather(data: %s) }
  map Code(kind: Job) -> u2 { plain -> 1  gather -> 2 }
  result Outcome { id: u64 }
  context Sq key qn {
    qn: u16  quads: 2..7 = 2  rest: 0..3 = 0  side: 1..9 = 3  mode: bool  first_psn: u24
    let depth = %s
  }
  context Cq key cn { cn: u8  entries: 1..7 = 2 }
  context Peer key pn { pn: u16 }

  layout Head size 16 { %4$s { %5$s }  %6$s }
  layout LateHead size 24 { %4$s @ 8 { %5$s }  %7$s }
  layout Filler size 16 { %4$s @ %3$s { [2:0] owner }  cid: u8 @ 15 }
  layout Link size 16 { addr: le64  length: le32  cid: le16  flags: be16 { [0] more  [15:13] owner } }
  layout Gap size 16 { reserved 12  cid: le16  flags: be16 { [1] gap = 1  [15:13] owner } }
  layout Sge size 16 { addr: le64  length: le32  key: le32 }
  layout Word size 8 { value: le64 }
  layout Half size 4 { value: le32 }
  layout Short size 2 { value: be16 }
  layout Mark size 1 { value: u8 }
  layout Cqe size 8 { h: le32 { [15:0] qn  [23:16] at  [24] brings  [31] owner }  reserved 4 }

  queue Jobs of Sq takes Job %8$s {
    %9$s sq { %10$s }
    %11$s
    record producer: Half
    record listed: Half
    record consumer: Short
    record asked: Short
    callback knock: Half

    counter psn: u24 = first_psn step has(data) ? 1 + units(data.length, 1000) : 0
    counter posted: u8 step 1

    %12$s
    entry {
      %13$s
      %14$s
      ignore id, a
    }
    publish { %15$s }
    action nudge() { write knock { value = %16$s } }
  }
  %17$s
}
""".formatted(
                        hasBytes ? "Payload" : "Buffers",
                        anyDepth ? "4 * quads" + (fills ? "" : " + rest") : "power_of_two(4 * quads)",
                        held,
                        own,
                        "[2:0] owner  [4:3] op  [5] urgent  [6] seq",
                        "cid: u8 @ 4  count: u8  psn: le32 @ 8  reserved 4",
                        "cid: u8 @ 12  count: u8  psn: le32 @ 16  reserved 4",
                        freeing.equals("shared") ? "for Peer" : "",
                        storage,
                        settings(),
                        side.isEmpty() ? "" : "ring list { " + side + " }",
                        filler(),
                        isChain ? chain() : start + "\n" + payload(),
                        side.isEmpty() ? "" : "into list { write Short { value = sq.slot } }",
                        publish(),
                        side.isEmpty() ? "psn.next" : "list.next[31:0]",
                        isEnded() ? completions() : "");
    }

    private String completions() {
        String ending = switch (freeing) {
            case "oldest" -> freeing;
            case "pool", "shared" -> "at cqe.at";
            default -> freeing + " cqe.at";
        };
        return """
queue Outcomes of Cq gives Outcome {
  ring { depth = entries  any_depth = true  slot_size = %s }
  entry cqe: Cqe when cqe.owner == ring.phase(1) {
    ends Jobs(cqe.qn) %s
    %s
    id = request.id
  }
}""".formatted(
                        oneOf("16", "24"),
                        ending,
                        hasBytes
                                ? ""
                                : "if cqe.brings { copy %s.take(8) to request.data }"
                                        .formatted(
                                                combining || freeing.equals("tagged")
                                                        ? "ring.bytes.skip(8)"
                                                        : oneOf("ring.bytes.skip(8)", "sq.bytes")));
    }
}
