package org.ringsmith.generator.java.queue;

import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/** Writes a device whose completion queue mixes the ways to find an entry, to find its queue, and to end requests. */
final class RandomCompletions {
    private static final List<String> NEWNESS =
            List.of("phase", "slots_of", "lap", "flag", "head_count", "last_slots_of", "released", "head");

    private final Samples samples;
    private final String newness;
    private final boolean inPlace;
    private final boolean extended;
    private final boolean verbs;
    private final boolean spans;
    private final boolean fills;
    private final String order;
    private final String key;

    private RandomCompletions(long seed) {
        samples = new Samples(new Random(new SplittableRandom(seed).nextLong()));
        newness = NEWNESS.get((int) (seed % NEWNESS.size()));
        inPlace = newness.endsWith("slots_of");
        extended = !inPlace && samples.oneIn(3);
        verbs = samples.oneIn(2);
        spans = !samples.oneIn(3);
        fills = spans && !inPlace && samples.oneIn(3);
        order = inPlace
                ? oneOf("oldest", newness.equals("slots_of") ? "tagged" : "oldest")
                : oneOf("in order", "in order", "in order", "in order", "at", "tagged", "shared");
        key = inPlace ? "none" : oneOf("qpn", "handle", "wide field", order.equals("shared") ? "handle" : "none");
    }

    static String text(long seed) {
        return new RandomCompletions(seed).device();
    }

    private String oneOf(String... choices) {
        return samples.oneOf(List.of(choices));
    }

    private String maybe(boolean allowed, String text) {
        return allowed && samples.oneIn(2) ? text : "";
    }

    private String when(String slot) {
        return switch (newness) {
            case "phase", "released" -> "when %s.valid == ring.phase(1)".formatted(slot);
            case "lap" -> "when %s.laps == (ring.lap + 1)[1:0]".formatted(slot);
            case "head", "head_count" -> "";
            default -> "when %s.valid".formatted(slot);
        };
    }

    private String ring() {
        if (inPlace) {
            return newness + " = Jobs";
        }
        return oneOf("depth = entries  any_depth = true", "depth = power_of_two(entries)")
                + oneOf("  slot_size = 32", "  slot_size = 40", "  slot_size = 64  entry_offset = mode ? 24 : 0")
                + (newness.startsWith("head") ? "  " + newness + " = produced.value" : maybe(true, "  rings = lanes"));
    }

    private String ends() {
        String how = switch (order) {
            case "in order" ->
                oneOf("oldest", "through cqe.at", "each through cqe.at", "each through cqe.psn by psn", "all");
            case "oldest" -> order;
            case "tagged" -> "tagged cqe.at";
            default -> "at cqe.at";
        };
        String finder = switch (key) {
            case "none" -> "";
            case "qpn" -> "(cqe.qpn)";
            default -> "(cqe.handle)";
        };
        return "ends Jobs" + finder + " " + how;
    }

    private String results(String id, String number, String amount) {
        return verbs
                ? "wr_id = %s  qp_num = %s  vendor_err = %s  status = cqe.bad ? general_err : success  opcode = send  byte_len = 1"
                        .formatted(id, number, amount)
                : "id = %s  amount = %s  failed = cqe.bad".formatted(id, amount);
    }

    private String ending() {
        String ends = ends();
        boolean each = ends.contains("each") || ends.endsWith("all");
        String amount = oneOf(
                "cqe.size",
                "request.kind == gather ? 7 : request.a",
                each ? "first_ended ? cqe.size : 0" : "ring.slot");
        return String.join(
                "  ",
                maybe(!inPlace, "if cqe.mark == 3 { skip }"),
                ends,
                maybe(true, "require request.a != 5 || cqe.mark < 99"),
                oneOf("", "", "if !request.urgent { skip }", "if cqe.bad && request.kind == plain { skip }"),
                maybe(true, "require cqe.mark != 4"),
                maybe(true, "if cqe.brings { copy ring.bytes.skip(16).take(cqe.size[2:0]) to request.data }"),
                extended && samples.oneIn(2)
                        ? "if cqe.long { %s } else { %s }"
                                .formatted(
                                        results("request.id", number(), "more.value"),
                                        results("request.id", number(), amount))
                        : results("request.id", number(), amount));
    }

    private String number() {
        return order.equals("shared") ? "cqe.qpn" : "Qp.qpn";
    }

    private String arm() {
        return inPlace || !samples.oneIn(2)
                ? ending()
                : oneOf(
                        "skip",
                        "invalid",
                        "require cqe.mark != 2  ends nothing  " + results("0", "cqe.qpn", "cqe.size"));
    }

    private String device() {
        boolean shared = order.equals("shared");
        String completions = "entries: 2..7 = 4  lanes: 1..3 = 2  mode: bool";
        String work = "quads: 2..4 = 2  first_psn: u16";
        boolean anyDepth = samples.oneIn(2);
        return """
                device mixed {
                  requests Job(id: u64, urgent: bool, a: u8) { plain  gather(data: Buffers) }
                  map Code(kind: Job) -> u8 { plain -> 1  gather -> 2 }
                  result Outcome { id: u64  amount: u32  failed: bool }
                  context Qp key %1$s { qpn: u16  handle: u64  %2$s }
                  context Cq key cqn { cqn: u8  %3$s }
                  context Srq key srqn { srqn: u8  %4$s }

                  layout Head size 32 { op: u8  a: u8  count: u8  flags: u8 { [0] urgent }  tag: le16  psn: le16  reserved 24 }
                  layout Piece size 32 { addr: le64  length: le32  key: le32  reserved 16 }
                  layout Gap size 32 { op: u8  reserved 31 }
                  layout Cqe size 32 {
                    handle: le64  qpn: be16  psn: le16  at: u8  size: u8  mark: u8  reserved 13
                    word: %5$s { [1:0] how  [2] long  [3] bad  [4] brings  [29:28] laps  [31] valid }
                  }
                  layout More size 32 { value: be32  reserved 24  word: %5$s { [29:28] laps  [31] valid } }
                  layout Count size 2 { value: le16 }

                  queue Jobs of %6$s takes Job %7$s {
                    ring sq { %8$s  slot_size = 32  kept_sges = 2  %9$s }
                    record posted: Count
                    counter psn: u16 = first_psn step has(data) ? 1 + data.sges.count : 1
                    %10$s
                    entry {
                      require (data.sges.count ?? 0) <= 2
                      write Head { op = Code(kind)  a = a  urgent = urgent  count = data.sges.count ?? 0  tag = sq.%11$s  psn = psn.index }
                      %12$s
                      ignore id
                    }
                    publish { write posted { value = sq.next[15:0] } }
                  }

                  queue Outcomes of %13$s gives %14$s {
                    ring { %15$s }
                    record produced: Count
                    record taken: Count
                    %16$s
                    %17$s
                    entry cqe: Cqe %18$s {
                      match cqe.how {
                        0 -> { %19$s }
                        1 -> { %20$s }
                        2 -> { %21$s }
                        else -> { %22$s }
                      }
                    }
                    publish { %23$s }
                  }
                }
                """.formatted(
                        key.equals("handle") || (key.equals("none") && samples.oneIn(2)) ? "handle" : "qpn",
                        work + (key.equals("none") ? "  " + completions : ""),
                        completions,
                        work,
                        oneOf("le32", "be32"),
                        shared ? "Srq" : "Qp",
                        shared ? "for Qp" : "",
                        anyDepth ? "depth = 4 * quads  any_depth = true" : "depth = power_of_two(4 * quads)",
                        (spans ? "max_span = 3" : "") + (fills ? "  boundary = 4" : ""),
                        fills ? "filler { write Gap { op = 9 } }" : "",
                        order.equals("tagged") ? "tag" : "slot",
                        spans
                                ? "if has(data) { for s in data.sges { write Piece { addr = s.addr  length = s.length  key = s.lkey } } }"
                                : "if has(data) { ignore data }",
                        key.equals("none") ? "Qp" : "Cq",
                        verbs ? "Wc" : "Outcome",
                        ring(),
                        extended ? "extension more: More if cqe.long " + when("more") : "",
                        newness.equals("flag")
                                ? "release { valid = false }"
                                : newness.equals("released") ? "release { at = 9 }" : "",
                        when("cqe"),
                        ending(),
                        arm(),
                        arm(),
                        arm(),
                        maybe(true, "write taken { value = ring.next[15:0] }"));
    }
}
