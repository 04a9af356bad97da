package org.ringsmith.dsl.decode;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.CompletionStmt;

/** Writes one entry. */
final class EntryPrinter {
    private EntryPrinter() {}

    /** What happened, in a few words; empty for a layout with no status. */
    static String outcome(Entry entry) {
        String status = entry.status().orElse("");
        String code = entry.code().map(EntryPrinter::code).orElse("");
        return switch (entry.verdict()) {
            case UNWRITTEN ->
                "not written by the device" + otherwise(entry.target().queue());
            case SKIPPED -> "skipped: a poll gives no result for it";
            case MALFORMED -> "malformed: a poll would refuse it";
            case SUCCESS -> status;
            case DOUBTFUL -> "doubtful";
            case OTHER -> code.isEmpty() ? "" : "code " + code;
            case ERROR, FLUSHED -> code.isEmpty() ? status : status + ", code " + code;
        };
    }

    static String code(Entry.Code code) {
        return Values.hex(Range.unsignedValue(code.value())) + " "
                + Values.meaning(code.table().codes(), code.value());
    }

    /** What else a slot that is not new may hold. */
    private static String otherwise(@Nullable CompletionQueue queue) {
        if (queue != null && queue.inPlace() != null) {
            return "; it may hold a request of " + queue.inPlace().queue();
        }
        return queue == null || queue.release().isEmpty() ? "" : ", or released by the host";
    }

    /** Which requests it ends, or empty. */
    static String ends(Entry entry) {
        CompletionQueue queue = entry.target().queue();
        return queue == null || entry.verdict() == Entry.Verdict.UNWRITTEN ? "" : ends(queue, entry.poll());
    }

    static String ends(CompletionQueue queue, Poll poll) {
        Poll.Ended ended = poll.ended();
        if (ended == null) {
            return queue.mayEndNothing() && !poll.mayEnd() && !poll.refused() && !poll.skipped() ? "no request" : "";
        }
        CompletionStmt.Ends ends = ended.statement();
        BigInteger key = ended.key();
        BigInteger position = ended.position();
        String number = position == null ? "" : Values.number(position);
        String requests = switch (ends.mode()) {
            case OLDEST -> ends.each() ? "every outstanding request" : "the oldest request";
            case THROUGH, AT -> {
                if (position == null) {
                    yield ends.each() ? "some requests" : "a request";
                }
                String scale = ends.counter().isEmpty() ? "index" : ends.counter();
                yield (ends.each() ? "each request through " : "the request at ") + scale + " " + number;
            }
            case TAGGED -> position == null ? "a request" : "the request tagged " + number;
        };
        return requests + " of " + ends.queue() + (key == null ? "" : " " + Values.number(key));
    }

    /** What limits the result that a poll is said to give, as a sentence with no subject; or empty. */
    static String reservation(Poll poll) {
        Poll.Ended ended = poll.ended();
        String skips = poll.maySkip() && !poll.skipped() ? "may skip, depending on the request or a context" : "";
        if (ended == null || !ended.statement().each() || poll.skipped()) {
            return skips;
        }
        return "runs once for each request, and this is the first run" + (skips.isEmpty() ? "" : "; it " + skips);
    }

    static List<String> details(Entry entry) {
        List<String> lines = new ArrayList<>();
        String ends = ends(entry);
        if (!ends.isEmpty()) {
            lines.add("ends " + ends);
        }
        String result = result(entry);
        if (!result.isEmpty()) {
            lines.add("gives " + result);
        }
        CompletionQueue queue = entry.target().queue();
        if (queue != null && !entry.poll().refused() && entry.verdict() != Entry.Verdict.UNWRITTEN) {
            lines.addAll(Copies.describe(queue, entry.poll(), entry.bytes()));
            String reservation = reservation(entry.poll());
            if (!reservation.isEmpty()) {
                lines.add("a poll " + reservation);
            }
        }
        lines.addAll(fields(entry));
        if (!entry.fields().stream().allMatch(entry::isCertain)) {
            lines.add("? marks the alternatives of a union that these bytes do not decide");
        }
        ReservedBits.of(entry).forEach(bits -> lines.add("reserved bits set: " + bits));
        entry.target().extension().ifPresent(extension -> lines.addAll(second(entry, extension)));
        return lines;
    }

    private static List<String> second(Entry entry, Target extension) {
        Boolean extended = entry.isExtended();
        byte[] bytes = entry.second();
        String name = extension.layout().name();
        if (extended == null) {
            return List.of("a context decides whether the next slot holds its " + name);
        }
        if (bytes == null) {
            return extended ? List.of("goes on in the next slot, whose " + name + " the dump lacks") : List.of();
        }
        List<String> lines = new ArrayList<>();
        lines.add("goes on in the next slot, as " + name + (entry.awaitsSecond() ? ", which is not written yet" : ""));
        lines.addAll(details(new Entry(extension, bytes)));
        return lines;
    }

    private static String result(Entry entry) {
        CompletionQueue queue = entry.target().queue();
        if (queue == null || entry.poll().refused() || entry.verdict() == Entry.Verdict.UNWRITTEN) {
            return "";
        }
        Map<String, BigInteger> results = entry.poll().results();
        List<String> members = new ArrayList<>();
        for (Variable member : queue.result().members()) {
            BigInteger value = results.get(member.name());
            if (value == null || Entry.isStatus(member.type())) {
                continue;
            }
            if (member.type() instanceof ValueType.Named named) {
                members.add(member.name() + " " + Values.meaning(named.enumeration(), value.longValue()));
            } else if (!(member.type() instanceof ValueType.Bool)) {
                members.add(member.name() + " " + Values.number(value));
            } else if (value.signum() != 0) {
                members.add(member.name());
            }
        }
        return String.join(", ", members);
    }

    static List<String> fields(Entry entry) {
        List<List<String>> rows = new ArrayList<>();
        for (Field field : entry.fields()) {
            boolean wholeWord = field.bits() == 8 * field.wordSize();
            rows.add(List.of(
                    "0x%02x".formatted(field.wordOffset()),
                    wholeWord ? "" : Values.bitRange(field.lowBit(), field.bits()),
                    field.path() + (entry.isCertain(field) ? "" : " ?"),
                    entry.isIdle(field)
                            ? Values.number(field.load(entry.bytes())) + " (does not apply to this queue)"
                            : Values.of(field, entry.bytes())));
        }
        for (Layout.Split split : entry.target().layout().splits()) {
            if (entry.fields().containsAll(split.parts())) {
                BigInteger value = BigInteger.ZERO;
                for (Field part : split.parts()) {
                    value = value.shiftLeft(part.bits()).or(part.raw(entry.bytes()));
                }
                rows.add(List.of("", "", split.path(), Values.number(value)));
            }
        }
        return aligned(rows);
    }

    private static List<String> aligned(List<List<String>> rows) {
        int[] widths = new int[3];
        for (List<String> row : rows) {
            for (int column = 0; column < widths.length; column++) {
                widths[column] = Math.max(widths[column], row.get(column).length());
            }
        }
        List<String> lines = new ArrayList<>();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < widths.length; column++) {
                String cell = row.get(column);
                line.append(cell).append(" ".repeat(widths[column] == 0 ? 0 : widths[column] - cell.length() + 2));
            }
            lines.add(line.append(row.getLast()).toString());
        }
        return lines;
    }
}
