package org.ringsmith.generator.java.queue;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/**
 * Writes a small queue with no regard for the checks: values that may not fit, bounds that come late or on one path, members
 * that are set twice or never. The checks must sort the right ones from the wrong.
 */
final class CarelessQueue {
    enum Sort {
        WORK,
        COMPLETION,
        /** A work queue whose values may fit only by the filters and requires of its loops. */
        LOOP,
        /** A completion queue whose values may fit only by the requires of the work queue that it ends. */
        PAIR;

        static Sort of(long seed) {
            return values()[(int) (seed % values().length)];
        }
    }

    private static final List<String> TYPES =
            List.of("u2", "u8", "u16", "u32", "u63", "u64", "i8", "i32", "i64", "1..9", "(-3)..300");
    private static final List<String> CONSTANTS = List.of(
            "0",
            "1",
            "2",
            "3",
            "7",
            "100",
            "255",
            "256",
            "(-1)",
            "(-129)",
            "0x7fff_ffff",
            "0x1_0000_0000",
            "0x7fff_ffff_ffff_ffff",
            "0x8000_0000_0000_0000",
            "0xffff_ffff_ffff_ffff",
            "(-0x8000_0000_0000_0000)");
    private static final List<String> COMPARISONS = List.of("==", "!=", "<", "<=", ">", ">=");
    private static final List<String> WORDS =
            List.of("le64", "be64", "le64 signed", "le32", "be32 signed", "le16", "u8");

    private static final List<String> SMALL_TYPES = List.of("u3", "u4", "u4", "u8", "u32", "u64", "i8");

    private final Samples samples;
    private final long id;
    private final List<String> numbers = new ArrayList<>();
    private final List<String> truths = new ArrayList<>();

    private CarelessQueue(long seed) {
        samples = new Samples(new Random(new SplittableRandom(seed).nextLong()));
        id = seed;
    }

    /** Of the seed's sort, with names of its own. */
    static String text(long seed) {
        CarelessQueue queue = new CarelessQueue(seed);
        String text = switch (Sort.of(seed)) {
            case WORK -> queue.workQueue();
            case COMPLETION -> queue.completionQueue();
            case LOOP -> queue.loops();
            case PAIR -> queue.pair();
        };
        return text.replace("#", Long.toString(queue.id));
    }

    static String device(List<String> queues) {
        return """
                package org.example
                device careless {
                %s
                enum Size { S  M  L = 5  XL }
                flags Marks { low = 1  high = 4 }
                map Bytes(size: Size) -> u64 { S -> 64  M -> 128  L -> 4096  XL -> 0x1_0000_0000 }
                map Small(size: Size) -> u8 { S -> 9  M -> 3  L -> 200  XL -> 0 }
                layout Three { w: u8 { [2:0] x } }
                layout Ending { h: le32 { [0] owner  [1] failed  [7:4] c  [15:8] qn  [23:16] at } }
                layout Tail { slot: le32 }
                context Place key n { n: u8  limit: 0..300  wary: bool }
                %s
                }
                """.formatted(RandomExpressions.MAPS, String.join("\n", queues));
    }

    private String workQueue() {
        numbers.addAll(List.of("a", "b", "c", "a", "b", "limit", "marks", "Bytes(size)", "Small(size)"));
        truths.addAll(List.of("on", "wary", "size == L"));
        boolean payload = samples.oneIn(4);
        if (payload) {
            numbers.addAll(List.of("data.length", "data.sges.count", "data.bytes.count", "data.sges[0].length"));
            truths.add("data.inline");
        }
        return """
                requests R#(a: %s, b: %s, c: %s, on: bool, size: Size, marks: Marks%s) { go }
                layout W# { x: %s  y: %s @ 8 }
                queue Q# of Place takes R# {
                  ring { depth = 4  slot_size = 16  tail = tail.slot }
                  record tail: Tail
                  entry {
                    %s
                    write W# { x = %s  y = %s }
                    %s %s
                    ignore a, b, c, on, size, marks%s
                  }
                  publish {}
                }
                """.formatted(
                        type(),
                        type(),
                        type(),
                        payload ? ", data: Payload" : "",
                        samples.oneOf(WORDS),
                        samples.oneOf(WORDS),
                        bounds(),
                        value(),
                        samples.oneIn(2) ? "0" : value(),
                        bounds(),
                        bounds(),
                        payload ? ", data" : "");
    }

    private String completionQueue() {
        numbers.addAll(List.of("cqe.a", "cqe.b", "cqe.c", "cqe.a", "cqe.marks", "limit", "Small(cqe.size)"));
        truths.addAll(List.of("cqe.failed", "wary", "cqe.size == L"));
        StringBuilder body = new StringBuilder("marks = " + samples.oneOf(List.of("cqe.marks", "cqe.marks | high")));
        body.append("  size = ").append(samples.oneOf(List.of("cqe.size", "L", "cqe.failed ? cqe.size : M")));
        numbers.addAll(List.of("marks", "marks", "size"));
        for (String member : List.of("x", "y")) {
            body.append('\n').append(sets(member)).append('\n').append(bounds());
            numbers.addAll(List.of(member, member));
        }
        return """
                result R# { marks: Marks  size: Size  x: %s  y: %s }
                layout E# {
                  h: le32 { [0] owner  [1] failed  [4:2] size: Size  [15:8] marks: Marks  [31:24] c }
                  a: %s @ 8  b: %s @ 16
                }
                queue Q# of Place gives R# {
                  ring { depth = 4  slot_size = 32 }
                  entry cqe: E# when cqe.owner == ring.phase(1) {
                    %s
                    %s
                  }
                }
                """.formatted(type(), type(), samples.oneOf(WORDS), samples.oneOf(WORDS), body, bounds());
    }

    private String loops() {
        boolean sges = samples.oneIn(3);
        String list = sges ? "data.sges" : "data";
        String item = sges ? "length" : "item";
        String each = sges ? "p.length" : "p";
        numbers.addAll(List.of("a", "limit", list + ".count"));
        truths.addAll(List.of("on", "wary"));
        String filters = "let some = %s%s where %s\n".formatted(list, cut(), nearlyNarrow(item));
        numbers.add("some.count");
        filters += "let fewer = %s%s where %s"
                .formatted(samples.oneOf(List.of("some", "some", list)), cut(), nearlyNarrow(item));
        String body = loop(list, each);
        body += switch (samples.random().nextInt(8)) {
            case 0 -> loop(list, each);
            case 1 -> narrowWrite(samples.oneOf(List.of("a", "some.count", sges ? "some[0].length" : "some[0]")));
            default -> "";
        };
        return """
                requests R#(a: %s, on: bool, data: %s) { go }
                queue Q# of Place takes R# {
                  ring { depth = 4  slot_size = 16  tail = tail.slot }
                  record tail: Tail
                  entry {
                    %s
                    write Three { x = 1 }
                    %s %s
                    ignore a, on, data
                  }
                  publish {}
                }
                """.formatted(
                        samples.oneOf(SMALL_TYPES),
                        sges ? "Payload" : samples.oneOf(SMALL_TYPES) + "[]",
                        filters,
                        body,
                        samples.oneIn(4) ? onSomePaths("a") : "");
    }

    private String cut() {
        return samples.oneOf(List.of("", "", "", ".take(2)", ".skip(1)"));
    }

    private String loop(String list, String item) {
        String subject = samples.oneIn(5) ? "a" : item;
        Supplier<String> rule = () -> samples.oneIn(2) ? "require " + nearlyNarrow(subject) : "";
        String items = samples.oneOf(List.of("some", "fewer", "fewer", list)) + cut();
        numbers.add(item);
        String loop = "for p in %s { %s  %s  %s }\n".formatted(items, rule.get(), narrowWrite(subject), rule.get());
        numbers.remove(item);
        return loop;
    }

    private String narrowWrite(String number) {
        return "write Three { x = " + near(number) + " }";
    }

    private String pair() {
        numbers.addAll(List.of("a", "room"));
        truths.addAll(List.of("on", "kind == go"));
        String subject = samples.oneOf(List.of("a", "a", "b", "data.length", "room"));
        String rules = onSomePaths(subject) + (samples.oneIn(3) ? "  " + onSomePaths(subject) : "");
        if (subject.equals("b") || subject.equals("data.length")) {
            rules = "if has(%s) { %s }".formatted(subject.replace(".length", ""), rules);
        }
        numbers.clear();
        truths.clear();
        numbers.addAll(List.of("request.a", "request.b", "room", "limit", "cqe.c"));
        truths.addAll(List.of("request.on", "cqe.failed", "wary"));
        String read = subject.equals("room") ? subject : "request." + subject;
        return """
                requests R#(a: %s, on: bool) { go(b: %s)  send(b: %s, data: Payload)  %s }
                context Home# key qn { qn: u8  room: u4  %s }
                queue W# of Home# takes R# {
                  ring { depth = 4  slot_size = 16 }
                  entry {
                    write Three { x = 1 }
                    %s
                    ignore a, on, b, data
                  }
                  publish {}
                }
                result O# { x: u3 }
                queue Q# of Place gives O# {
                  ring { depth = 4  slot_size = 16 }
                  entry cqe: Ending when cqe.owner == ring.phase(1) {
                    ends W#(cqe.qn) %s
                    x = %s
                    %s
                  }
                }
                """.formatted(
                samples.oneOf(SMALL_TYPES),
                samples.oneOf(List.of("u4", "1..9", "i8")),
                samples.oneOf(List.of("u4", "1..9", "i8")),
                samples.oneIn(2) ? "idle" : "",
                samples.oneOf(List.of("", "require room < 8", "require room <= 8", "require room < 8 || qn > 3")),
                rules,
                samples.oneOf(List.of("oldest", "through cqe.at", "at cqe.at")),
                near(read),
                samples.oneIn(4) ? onSomePaths(read) : "");
    }

    private String onSomePaths(String number) {
        Supplier<String> rule = () -> "require " + nearlyNarrow(number);
        return switch (samples.random().nextInt(6)) {
            case 0 -> "if %s { %s }".formatted(truth(0), rule.get());
            case 1, 2 -> "if %s { %s } else { %s }".formatted(truth(0), rule.get(), rule.get());
            default -> rule.get();
        };
    }

    /** A condition that keeps the number within three bits, or nearly does. */
    private String nearlyNarrow(String number) {
        String condition = switch (samples.random().nextInt(12)) {
            case 0 -> "$ <= 8";
            case 1 -> "$ != 0";
            case 2 -> "$ < 8 || " + truth(0);
            case 3 -> "$ <= " + samples.oneOf(numbers);
            case 4 -> "$ < 8 && " + truth(1);
            case 5 -> "!($ > 6 || $ < 0)";
            case 6 -> "$ >= 0 && $ < 8";
            case 7 -> "$ < 8";
            case 8 -> "$ >= 1 && 100 / $ > 12 && $ < 8";
            case 9 -> "100 / $ > 12";
            default -> "$ >= 1 && $ <= 7";
        };
        return "(" + condition.replace("$", number) + ")";
    }

    /** A value that needs such a condition to fit three bits. */
    private String near(String number) {
        String value = switch (samples.random().nextInt(12)) {
            case 0 -> "$ - 1";
            case 1 -> "$ + 1";
            case 2 -> "7 / $";
            case 3 -> truth(1) + " ? $ : 1";
            case 4 -> "min($, " + number(1) + ")";
            case 5 -> "($ * 0x1000_0000_0000_0000 + " + number(0) + ") % 8";
            default -> "$";
        };
        return value.replace("$", number);
    }

    private String sets(String member) {
        Supplier<String> set = () -> member + " = " + value() + " " + (samples.oneIn(3) ? bound(member) : "");
        return switch (samples.random().nextInt(12)) {
            case 0 -> "%s  if %s { %s }".formatted(set.get(), truth(0), set.get());
            case 1 -> "if %s { %s }".formatted(truth(1), set.get());
            case 2, 3, 4 -> "if %s { %s } else { %s = 1 }".formatted(truth(1), set.get(), member);
            case 5 -> "match marks { 0..3 -> { %s }  4 | 5 -> %s = 1 }".formatted(set.get(), member);
            default -> set.get();
        };
    }

    private String type() {
        return samples.oneOf(TYPES);
    }

    private String bounds() {
        return switch (samples.random().nextInt(6)) {
            case 0, 1 -> bound(samples.oneOf(numbers));
            case 2 -> "require " + truth(1);
            case 3 ->
                "if %s { %s } else { %s }"
                        .formatted(truth(0), bound(samples.oneOf(numbers)), bound(samples.oneOf(numbers)));
            default -> "";
        };
    }

    private String bound(String number) {
        return "require %s %s"
                .formatted(
                        number, samples.oneOf(List.of(">= 0", ">= 1", "< 100", "<= 0", "> 255", "<= limit", "!= 0")));
    }

    private String value() {
        String number = number(samples.random().nextInt(3));
        return switch (samples.random().nextInt(8)) {
            case 0, 1, 2 -> "checked(" + number + ")";
            case 3 -> number + "[0] + 1";
            case 4 -> "max(min(" + number + ", 3), 1)";
            case 5 -> truth(1) + " ? 1 : 2";
            default -> number;
        };
    }

    private String number(int depth) {
        if (depth == 0) {
            return samples.oneIn(4) ? samples.oneOf(CONSTANTS) : samples.oneOf(numbers);
        }
        String a = number(depth - 1);
        String b = number(samples.random().nextInt(depth));
        return switch (samples.random().nextInt(10)) {
            case 0, 1, 2 -> "(%s ? %s : %s)".formatted(truth(0), a, b);
            case 3 -> "%s(%s, %s)".formatted(samples.oneOf(List.of("min", "max", "units")), a, b);
            case 4 ->
                samples.oneOf(List.of("(-%s)", "(~%s)", "(%s << 4)", "(%s >> 33)", "%s[40:3]"))
                        .formatted(a);
            default ->
                "(%s %s %s)".formatted(a, samples.oneOf(List.of("+", "+", "-", "-", "*", "/", "%", "&", "|", "^")), b);
        };
    }

    private String truth(int depth) {
        return switch (samples.random().nextInt(depth == 0 ? 2 : 6)) {
            case 0 -> "(" + samples.oneOf(truths) + ")";
            case 1, 2, 3 -> "(%s %s %s)".formatted(number(depth), samples.oneOf(COMPARISONS), number(0));
            case 4 -> "!" + truth(depth - 1);
            default -> "(%s %s %s)".formatted(truth(depth - 1), samples.oneIn(2) ? "&&" : "||", truth(depth));
        };
    }
}
