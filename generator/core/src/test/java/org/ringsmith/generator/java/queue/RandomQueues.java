package org.ringsmith.generator.java.queue;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.generator.java.queue.RandomExpressions.Term;

/** Writes a device with a work queue and a completion queue, of random shapes, layouts and expressions. */
final class RandomQueues {
    private final Samples samples;
    private final StringBuilder layouts = new StringBuilder();
    private final boolean rich;
    private int names;

    private record Slot(String name, Range raw, int scale, int bias) {
        Term read() {
            return new Term("cqe." + name, new Range(value(raw.min()), value(raw.max())));
        }

        private BigInteger value(BigInteger bits) {
            return bits.multiply(BigInteger.valueOf(scale)).add(BigInteger.valueOf(bias));
        }
    }

    private RandomQueues(long seed, boolean rich) {
        this.rich = rich;
        samples = new Samples(new Random(new SplittableRandom(seed).nextLong()));
    }

    static String text(long seed) {
        return text(seed, false);
    }

    /** A {@code rich} one may also have a pool, a shared queue, a register of two halves, and data in its completions. */
    static String text(long seed, boolean rich) {
        return new RandomQueues(seed, rich).device();
    }

    private boolean richly(int oneIn) {
        return rich && samples.oneIn(oneIn);
    }

    private int below(int limit) {
        return samples.random().nextInt(limit);
    }

    private String maybe(int oneIn, String text) {
        return samples.oneIn(oneIn) ? text : "";
    }

    private List<Term> variables(String prefix, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> {
                    int bits = samples.oneOf(List.of(2, 7, 16, 31, 32, 33, 48, 63, 64));
                    Range range = switch (below(5)) {
                        case 0 -> Range.signed(bits);
                        case 1 -> Range.of(below(9) - 4L, 5L + below(70_000));
                        default -> Range.unsigned(bits);
                    };
                    return new Term(prefix + i, range);
                })
                .toList();
    }

    private static String declare(List<Term> variables, String separator) {
        return variables.stream()
                .map(v -> "%s: (%s)..(%s)"
                        .formatted(v.text(), v.range().min(), v.range().max()))
                .collect(Collectors.joining(separator));
    }

    /** Declares a layout that starts with {@code first}, and adds its other fields to {@code slots}. */
    private String layout(String first, int words, List<Slot> slots) {
        String name = "L" + names++;
        layouts.append("layout ").append(name).append(" {\n  ").append(first).append('\n');
        for (int i = 0; i < words; i++) {
            int bits = 8 * samples.oneOf(List.of(1, 2, 3, 4, 4, 5, 6, 7, 8, 8, 12));
            layouts.append(
                    "  w%d: %s {".formatted(names++, bits == 8 ? "u8" : (samples.oneIn(2) ? "le" : "be") + bits));
            for (int low = samples.oneIn(2) ? 0 : below(8); low < bits; ) {
                int most = Math.min(bits - low, 64);
                int width = samples.oneIn(3) ? most : 1 + below(most);
                layouts.append(" [%d:%d] %s ".formatted(low + width - 1, low, field(width, slots)));
                low += width + (samples.oneIn(3) ? below(9) : 0);
            }
            layouts.append("}\n").append(maybe(8, "  reserved " + (1 + below(5)) + "\n"));
        }
        layouts.append("}\n");
        return name;
    }

    private String field(int width, List<Slot> slots) {
        String name = "f" + names++;
        if (samples.oneIn(10)) {
            return name + " = " + samples.in(Range.unsigned(width));
        }
        boolean signed = width > 1 && samples.oneIn(5);
        int scale = width < 50 && samples.oneIn(7) ? samples.oneOf(List.of(3, 16)) : 1;
        int bias = width < 50 && samples.oneIn(7) ? samples.oneOf(List.of(1, -7, 4096)) : 0;
        slots.add(new Slot(name, signed ? Range.signed(width) : Range.unsigned(width), scale, bias));
        return name
                + (signed ? " signed" : "")
                + (scale == 1 ? "" : " scale " + scale)
                + (bias == 0 ? "" : " bias (" + bias + ")");
    }

    private String assign(List<Slot> slots, RandomExpressions values) {
        return slots.stream()
                .map(slot -> slot.scale() == 1
                        ? "    %s = %s\n"
                                .formatted(
                                        slot.name(), values.within(slot.read().range()))
                        : "    %s = %s * %d + %d\n"
                                .formatted(
                                        slot.name(),
                                        values.fit(values.number(1), slot.raw()),
                                        slot.scale(),
                                        slot.bias()))
                .collect(Collectors.joining());
    }

    private String write(RandomExpressions values) {
        List<Slot> slots = new ArrayList<>();
        return "write %s {\n%s}\n".formatted(layout("", 1 + below(2), slots), assign(slots, values));
    }

    private String writes(RandomExpressions values, RandomExpressions conditions) {
        return switch (below(6)) {
            case 0 -> "if %s { %s }\n".formatted(conditions.truth(1), write(values));
            case 1 -> "if %s { %s } else { %s }\n".formatted(conditions.truth(1), write(values), write(values));
            case 2 ->
                "match a0[2:0] { 0 | 6 -> %s 2..4 -> {} else -> { require %s || a0[3] } }\n"
                        .formatted(write(values), conditions.truth(1));
            case 3 -> "";
            default -> write(values);
        };
    }

    private String list(String operand, String member, RandomExpressions conditions) {
        String filter = new RandomExpressions(samples, conditions.numbers(), conditions.truths(), false)
                .with(List.of(new Term(member, Range.U32)))
                .truth(1);
        return "let chosen = " + operand + (samples.oneIn(2) ? " where %s && %s != 0".formatted(filter, member) : "");
    }

    private String device() {
        boolean pool = richly(2);
        boolean linked = pool && samples.oneIn(2);
        boolean shared = richly(2);
        boolean halves = richly(2);
        boolean delivers = richly(2);
        String ending = pool || shared
                ? "at cqe.at"
                : samples.oneOf(List.of("through cqe.at", "at cqe.at", "oldest", "tagged cqe.at"));
        boolean tagged = ending.startsWith("tagged");
        List<Term> settings = variables("c", 2);
        List<Term> operands = variables("a", 3);
        RandomExpressions fixed = new RandomExpressions(samples, settings, List.of("mode"), false);
        RandomExpressions conditions = new RandomExpressions(
                samples,
                fixed.with(operands).numbers(),
                rich ? List.of("mode", "urgent", "follows(pin)") : List.of("mode", "urgent"),
                true);
        RandomExpressions values = conditions.with(List.of(
                new Term("sq.span", Range.of(1, 32)),
                new Term("sq.size", Range.of(0, 1 << 14)),
                new Term("sq.index[9:0]", Range.unsigned(10)),
                new Term(tagged ? "sq.tag" : "sq.slot", Range.unsigned(6))));
        boolean held = !pool && samples.oneIn(2);
        boolean side = !tagged && !pool && samples.oneIn(3);
        List<Slot> head = new ArrayList<>();
        String owner = samples.oneOf(List.of("u8", "le16", "be16", "be32", "le64", "be64"));
        String first = layout("own: " + owner + " { [0] owner [2:1] op [7:3] seq }  cid: u8", below(3), head);
        String sges = "for s in chosen%s { %s }"
                .formatted(
                        maybe(4, ".take(9)"),
                        write(values.with(List.of(
                                new Term("s.addr", Range.U64),
                                new Term("s.length", Range.U32),
                                new Term("data.length[31:0]", Range.U32),
                                new Term("chosen.count", Range.of(0, 4))))));
        String payload =
                "if data.inline { copy data.bytes%s } else { %s }".formatted(richly(2) ? " align 8" : "", sges);
        String entry = """
                write %s { owner = %s  op = Code(kind)  seq = %s  cid = %s
                %s}
                %s%s
                if has(data) { require data.sges.count <= 4  %s  %s  ignore data }
                if has(pages) { require pages.count <= 3  %s  for p in chosen { %s }  ignore pages }
                ignore id, urgent, a0, a1, a2
                %s""".formatted(
                        first,
                        held ? "sq.phase(" + below(2) + ")" : "urgent",
                        held && samples.oneIn(2) ? "alone ? 3 : a1[4:0]" : "sq.next[4:0]",
                        tagged ? "sq.tag" : linked ? "sq.link" : "0",
                        assign(head, values),
                        writes(values, conditions),
                        writes(values, conditions),
                        list("data.sges", "length", conditions),
                        side ? "into extra { " + payload + " }" : payload,
                        list("pages", "item", conditions),
                        write(values.with(List.of(new Term("p", Range.U32)))),
                        maybe(5, "if " + conditions.truth(0) + " { leave rest }")
                                + (pool && !linked ? " into order { write Order { slot = sq.slot } }" : ""));
        List<Slot> bell = new ArrayList<>();
        String bellLayout = layout("position: le16", below(3), bell);
        List<Term> results = variables("r", 4);
        List<Term> parameters = variables("p", 2);
        String completions = completions(ending, delivers, results, operands, settings);
        return """
                package org.example
                device random {
                %s
                requests Job(id: u64, urgent: bool, %s) { plain  gather(data: %s)  pin(pages: u32[]) }
                map Code(kind: Job) -> u2 { plain -> 1  gather -> 2  pin -> 3 }
                result Outcome { id: u64  good: bool  %s }
                context Sq key qn { qn: u16  depth: 1..64  side: 0..64  bytes: 8..512  mode: bool  %s  derived: u16 = %s }
                context Cq key cn { cn: u8  entries: 1..8  wary: bool }
                %s
                layout Order size 2 { slot: be16 }
                  layout Knock size 8 { word: le64 }
                  context Peer key pn { pn: u16 }
                  queue Jobs of Sq takes Job %s {
                %s sq { depth = depth  slot_size = %s %s }
                %s
                record bell: %s
                entry {
                %s
                }
                publish { write bell { position = sq.next %s} %s }
                action tune(%s) { if %s { write bell { position = sq.next
                %s} } }
                }
                %s
                }
                """.formatted(
                RandomExpressions.MAPS,
                declare(operands, ", "),
                delivers ? "Buffers" : "Payload",
                declare(results, "  "),
                declare(settings, "  "),
                fixed.within(Range.unsigned(16)),
                layouts,
                shared ? "for Peer" : "",
                linked ? "linked pool" : pool ? "pool" : "ring",
                pool
                        ? "512"
                        : samples.oneOf(
                                List.of("8 max_span = 32", "32 max_span = 8", "bytes max_span = 16", "256", "512")),
                maybe(4, "max_entries = max(depth / 2, 1)") + (delivers ? " kept_sges = mode ? 3 : side % 2" : ""),
                (side ? "ring extra { depth = side  slot_size = 16  max_span = 16 }" : "")
                        + (pool && !linked ? "ring order { depth = depth  slot_size = 2 }" : "")
                        + (halves ? " register knock: Knock alternate (mode ? 512 : 0)" : ""),
                bellLayout,
                entry,
                assign(bell, fixed.with(List.of(new Term("sq.span", Range.of(1, 32))))),
                halves ? "if mode && sq.size <= 512 { copy sq.entry to knock } else { copy sq.first(8) to knock }" : "",
                declare(parameters, ", "),
                fixed.with(parameters).truth(1),
                assign(bell, fixed.with(parameters)),
                completions);
    }

    private String completions(
            String ending, boolean delivers, List<Term> results, List<Term> operands, List<Term> settings) {
        List<Slot> slots = new ArrayList<>();
        String order = samples.oneIn(2) ? "le" : "be";
        String layout = layout("h: " + order + "32 { [15:0] qn  [23:16] at  [24] failed  [31] owner }", 3, slots);
        List<Term> readable = new ArrayList<>(slots.stream().map(Slot::read).toList());
        readable.add(settings.getFirst());
        readable.add(new Term("request.a0", operands.getFirst().range().union(Range.BIT)));
        RandomExpressions values = new RandomExpressions(samples, readable, List.of("cqe.failed", "wary"), true);
        List<String> sets = new ArrayList<>();
        for (Term result : results) {
            String set = result.text() + " = " + values.within(result.range());
            sets.add(
                    samples.oneIn(3)
                            ? "if %s { %s } else { %s = %s }"
                                    .formatted(values.truth(1), set, result.text(), values.within(result.range()))
                            : set);
        }
        return """
                queue Outcomes of Cq gives Outcome {
                ring { depth = entries  slot_size = %s }
                entry cqe: %s when cqe.owner == ring.phase(1) {
                ends Jobs(cqe.qn) %s
                id = request.id
                good = %s
                %s
                %s
                }
                }
                """.formatted(
                        richly(2) ? "128  entry_offset = wary ? 8 : 64" : "64",
                        layout,
                        ending
                                + (delivers
                                        ? "  if cqe.failed { copy ring.bytes.skip(5).take(cqe.qn % 40) to request.data }"
                                        : ""),
                        values.truth(2),
                        maybe(3, "require cqe.failed || " + values.truth(1)),
                        String.join("\n", sets));
    }
}
