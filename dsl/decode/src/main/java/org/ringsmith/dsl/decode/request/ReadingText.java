package org.ringsmith.dsl.decode.request;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.Items;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.show.Numbers;
import org.ringsmith.dsl.show.RequestText;
import org.ringsmith.dsl.show.Shown;

/** Writes a reading for people. */
final class ReadingText {
    private static final int MOST_BYTES_LISTED = 32;

    private ReadingText() {}

    static String summary(Reading reading) {
        Comparison run = reading.run();
        String queue = " on " + reading.queue().name();
        if (reading.kinds().isEmpty()) {
            Comparison.Mismatch code = wrongCode(run);
            return "no kind of request" + queue + " has " + code.field().path() + " "
                    + text(code.field(), code.found());
        }
        return String.join(" or ", reading.kinds())
                + queue
                + switch (reading.trust()) {
                    case CONFIRMED -> "";
                    case POSSIBLE -> ", although no code in it says so";
                    case LIKELY ->
                        reading.isCut()
                                ? ", of which the dump lacks the end"
                                : ", but not as the description writes it";
                    case POOR -> " comes closest, but does not fit";
                };
    }

    private static Comparison.Mismatch wrongCode(Comparison run) {
        return run.mismatches.stream()
                .filter(Comparison.Mismatch::isOfKind)
                .findFirst()
                .orElseThrow();
    }

    static List<String> details(Reading reading, long start) {
        Comparison run = reading.run();
        Guess guess = run.guess();
        List<String> lines = new ArrayList<>();
        if (!reading.kinds().isEmpty()) {
            lines.addAll(
                    RequestText.listed("reads", inputs(guess, true)).lines().toList());
            lines.addAll(
                    RequestText.listed("perhaps", inputs(guess, false)).lines().toList());
            if (run.isExact()) {
                lines.add((reading.trust() == Reading.Trust.CONFIRMED ? "confirmed: " : "possible: ")
                        + guess.entry.kind().name() + " with these values writes the same bytes"
                        + (run.hasOldBytes() ? ", but for old ones in the rest of the slot" : ""));
            }
            differences(run, start).forEach(difference -> lines.add("differs: " + difference));
            guess.queue.sideRings().stream()
                    .filter(ring -> guess.size(ring).signum() > 0)
                    .forEach(ring -> lines.add(
                            "also takes " + FieldText.bytes(guess.size(ring).longValue()) + " of the ring "
                                    + ring.name() + ", which is not in this dump"));
        }
        if (run.isCut()) {
            lines.add("the dump lacks its last " + FieldText.bytes(run.size - run.bytes().length));
        }
        lines.addAll(segments(run, start));
        return lines;
    }

    static List<String> segments(Comparison run, long start) {
        return RequestText.of(List.of(store(run, start))).lines().skip(1).toList();
    }

    private static List<String> differences(Comparison run, long start) {
        List<String> lines = new ArrayList<>();
        for (Comparison.Mismatch each : run.mismatches) {
            BigInteger written = each.written();
            lines.add("%s.%s is %s, where the entry writes %s"
                    .formatted(
                            run.parts.get(each.part()).name(),
                            each.field().path(),
                            text(each.field(), each.found()),
                            written == null ? "nothing" : text(each.field(), written)));
        }
        for (int part : run.stray) {
            Comparison.Placed placed = run.parts.get(part);
            lines.add("bits that the entry leaves zero are set in "
                    + (placed.name().isEmpty() ? "the padding" : placed.name()) + " at "
                    + FieldText.offset(start + placed.offset()));
        }
        run.guess()
                .failedFilters
                .forEach(filter ->
                        lines.add("it holds an item that the entry leaves out, since that keeps only those with "
                                + ExprText.of(filter)));
        run.unmet.forEach(condition -> lines.add("the entry requires " + ExprText.of(condition)));
        if (run.tooLong) {
            lines.add("it takes more slots than an entry may");
        }
        return lines;
    }

    /** Those that the bytes decide, or else those for which other values would give the same bytes. */
    static List<String> inputs(Guess guess, boolean decided) {
        List<String> inputs = new ArrayList<>();
        List<Unknown> read = guess.read.stream()
                .filter(unknown ->
                        unknown.role() != Unknown.Role.SHAPE && !unknown.name().contains(".bytes["))
                .filter(unknown -> !unknown.name().matches(".*\\.word\\d+|phase.*"))
                .sorted(Comparator.comparing(Unknown::role))
                .toList();
        for (Unknown unknown : read) {
            BigInteger value = guess.get(unknown);
            BigInteger bits = guess.pinned(unknown);
            int low = bits.getLowestSetBit();
            if (guess.isKnown(unknown)
                    ? decided
                    : !decided && bits.signum() == 0 && unknown.role() == Unknown.Role.OPERAND) {
                inputs.add(unknown.name() + "=" + Numbers.spell(unknown.type(), value));
            } else if (decided && bits.signum() > 0 && bits.bitCount() == bits.bitLength() - low) {
                inputs.add("%s[%d:%d]=%s"
                        .formatted(
                                unknown.name(),
                                bits.bitLength() - 1,
                                low,
                                Numbers.spell(value.and(bits).shiftRight(low))));
            }
        }
        if (decided) {
            guess.entry.kind().operands().forEach(operand -> addLists(guess, operand, inputs));
        }
        return inputs;
    }

    private static void addLists(Guess guess, Variable operand, List<String> inputs) {
        String name = operand.name();
        if (!(operand.type() instanceof ValueType.IntList || operand.type() instanceof ValueType.Payload)) {
            return;
        }
        Items.Operand list = operand.type() instanceof ValueType.IntList
                ? new Items.Integers(name)
                : guess.get(Guess.inline(name)).signum() != 0 ? new Items.Bytes(name) : new Items.Sges(name);
        int first = IntStream.range(0, inputs.size())
                .filter(i -> inputs.get(i).startsWith(list.path() + "["))
                .findFirst()
                .orElse(inputs.size());
        inputs.add(first, Guess.count(list).name() + "=" + guess.get(Guess.count(list)));
        List<Unknown> bytes = guess.items(list).stream()
                .map(item -> Guess.item(item, "", Range.unsigned(Byte.SIZE)))
                .toList();
        if (list instanceof Items.Bytes && !bytes.isEmpty() && bytes.stream().allMatch(guess::isKnown)) {
            inputs.add(list.path() + "="
                    + bytes.stream()
                            .limit(MOST_BYTES_LISTED)
                            .map(each ->
                                    HexFormat.of().toHexDigits(guess.get(each).byteValue()))
                            .collect(Collectors.joining("", "", bytes.size() > MOST_BYTES_LISTED ? "..." : "")));
        }
    }

    /** Of a request of an unknown kind, only the parts up to its code mean anything. */
    static Shown.Store store(Comparison run, long start) {
        Ring ring = run.guess().queue.ring();
        byte[] bytes = run.bytes();
        int end = Math.min(bytes.length, run.leavesRest && !ring.combining() ? run.size : run.slotBytes);
        int known = run.isOfOtherKind() ? wrongCode(run).part() + 1 : run.parts.size();
        List<Shown.Part> parts = new ArrayList<>();
        int covered = 0;
        for (Comparison.Placed placed : run.parts.subList(0, known)) {
            if (placed.offset() < end) {
                covered = Math.min(end, placed.offset() + placed.size());
                parts.add(new Shown.Part(
                        placed.content(),
                        placed.name(),
                        start + placed.offset(),
                        covered - placed.offset(),
                        fields(placed, bytes, start),
                        placed.source()));
            }
        }
        int written = Math.min(end, run.size);
        if (covered < written) {
            parts.add(new Shown.Part(
                    Shown.Content.INLINE,
                    "bytes that the description does not explain",
                    start + covered,
                    written - covered,
                    List.of(),
                    ring.origin().name()));
        }
        if (written < end) {
            parts.add(new Shown.Part(
                    Shown.Content.PADDING,
                    "",
                    start + written,
                    end - written,
                    List.of(),
                    ring.origin().name()));
        }
        Shown.Memory memory =
                ring.isPool() ? Shown.Memory.POOL : ring.combining() ? Shown.Memory.COMBINING_RING : Shown.Memory.RING;
        return new Shown.Store(ring.name(), memory, start, HexFormat.of().formatHex(bytes, 0, end), null, parts);
    }

    private static List<Shown.Value> fields(Comparison.Placed placed, byte[] bytes, long start) {
        byte[] own = Arrays.copyOfRange(bytes, placed.offset(), placed.offset() + placed.size());
        List<Shown.Value> fields = new ArrayList<>();
        for (int i = 0; i < placed.assignments().size(); i++) {
            Field field = placed.assignments().get(i).field();
            BigInteger value = field.load(own);
            Span source = placed.sources().get(i);
            fields.add(new Shown.Value(
                    field,
                    start + placed.offset() + field.wordOffset(),
                    field.wordSize(),
                    value,
                    text(field, value),
                    source.equals(Span.NONE) ? placed.source() : source));
        }
        fields.sort(Comparator.comparingLong(Shown.Value::offset));
        return fields;
    }

    private static String text(Field field, BigInteger value) {
        return Numbers.describe(
                field,
                value,
                field.encoding().raw(value).and(Range.unsigned(field.bits()).max()));
    }
}
