package org.ringsmith.dsl.decode;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ringsmith.dsl.decode.log.Dump;
import org.ringsmith.dsl.decode.log.WordOrder;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Eval;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.show.Numbers;

/** A completion entry that a user makes up, field by field or from hex, and what a poll makes of it. It is immutable. */
public final class TrialEntry {
    public enum State {
        TAKEN,
        /** A poll consumes it, and gives no result. */
        SKIPPED,
        NOT_NEW,
        MALFORMED
    }

    /**
     * What a poll does.
     *
     * @param reason why the entry is not taken; if it is, what else a poll may do, or empty
     * @param ends the request that it ends, or empty
     * @param copies what becomes of the data that the completion brings
     * @param members of the result, in their order, as far as the entry alone decides them
     */
    public record Outcome(State state, String reason, String ends, List<String> copies, Map<String, String> members) {}

    /** What one slot holds. */
    public static final class Slot {
        private final Entry entry;

        private Slot(Entry entry) {
            this.entry = entry;
        }

        public Layout layout() {
            return entry.target().layout();
        }

        public byte[] bytes() {
            return entry.bytes().clone();
        }

        /** The layout's fields, less the alternatives of unions that these bytes rule out. */
        public List<Field> fields() {
            return entry.fields();
        }

        /** A field's value for people. */
        public String text(Field field) {
            return Values.of(field, entry.bytes());
        }
    }

    private static final int MOST_CODES_TRIED = 16;
    private static final int MOST_FIELDS_COMBINED = 6;

    private final Target target;
    private final CompletionQueue queue;
    private final byte[] bytes;
    /** The slot after it, which counts only if the entry has an extension. */
    private final byte[] second;

    private final String assumption;

    private TrialEntry(Target target, CompletionQueue queue, byte[] bytes, byte[] second, String assumption) {
        this.second = second;
        this.target = target;
        this.queue = queue;
        this.bytes = bytes;
        this.assumption = assumption;
    }

    /** Zeros, but for what it takes to be a success on the ring's first lap. The search is short, and may fall short. */
    public static TrialEntry sample(Device device, CompletionQueue queue) {
        int size = queue.entry().byteSize();
        BigInteger slotSize = Eval.constant(queue.ring().slotSize());
        Target target = new Target(device, queue.entry(), queue, slotSize == null ? size : slotSize.intValue(), 0);
        TrialEntry best = new TrialEntry(target, queue, new byte[size], newSecond(queue), "");
        for (Field field : queue.entry().fields()) {
            Long fixed = field.fixed();
            if (fixed != null && field.isScalar() && field.choices().isEmpty()) {
                best = best.withRaw(field, Range.unsignedValue(fixed));
            }
        }
        int merit = best.merit();
        Stream<Expr> read =
                Stream.concat(Stream.ofNullable(queue.when()).flatMap(ExprTree::parts), ExprTree.parts(queue.body()));
        for (Field field : Refusals.fields(read)) {
            for (BigInteger raw : worthTrying(field)) {
                TrialEntry next = best.withRaw(field, raw);
                int nextMerit = next.merit();
                if (nextMerit > merit) {
                    best = next;
                    merit = nextMerit;
                }
            }
        }
        return best.madeNew();
    }

    /** A {@code when} may need several bits at once, which a search of one field at a time misses. */
    private TrialEntry madeNew() {
        List<Field> fields = Refusals.fields(Stream.ofNullable(queue.when()).flatMap(ExprTree::parts));
        for (int ones = 0; ones < 1 << Math.min(fields.size(), MOST_FIELDS_COMBINED); ones++) {
            TrialEntry next = this;
            for (int field : BitSet.valueOf(new long[] {ones}).stream().toArray()) {
                next = next.withRaw(fields.get(field), BigInteger.ONE);
            }
            if (next.isNew(0)) {
                return next;
            }
        }
        return this;
    }

    /** Zeros, but for what makes an extension new on the first lap. */
    private static byte[] newSecond(CompletionQueue queue) {
        CompletionQueue.Extension extension = queue.extension();
        byte[] second = new byte[extension == null ? 0 : extension.layout().byteSize()];
        Expr when = extension == null ? null : extension.when();
        if (when != null) {
            for (Expr part : ExprTree.parts(when).toList()) {
                if (part instanceof Expr.ReadExtension(Field field)
                        && new Poll(new byte[queue.entry().byteSize()])
                                .withSecond(second)
                                .onLap(0)
                                .isFalse(when)) {
                    second = withRaw(second, field, BigInteger.ONE);
                }
            }
        }
        return second;
    }

    private static List<BigInteger> worthTrying(Field field) {
        Enumeration codes = field.type();
        return codes == null
                ? List.of(BigInteger.ONE)
                : codes.members().stream()
                        .limit(MOST_CODES_TRIED)
                        .map(member -> Range.unsignedValue(member.value()))
                        .toList();
    }

    private int merit() {
        Poll poll = new Poll(bytes).withSecond(second).run(queue.body());
        boolean success = queue.result().members().stream()
                .anyMatch(member -> Entry.isStatus(member.type())
                        && BigInteger.ZERO.equals(poll.results().get(member.name())));
        return (isNew(0) ? 8 : 0) + (success ? 4 : 0) + (poll.refused() ? 0 : 2) + (poll.skipped() ? 0 : 1);
    }

    /** The first entry of a dump, in any form that {@link DumpDecoder} reads. */
    public TrialEntry withDump(String text) throws DecodeException {
        List<Dump> dumps = DumpInput.text(text).dumps(bytes.length);
        for (Dump dump : dumps) {
            if (dump.lineOf(0, bytes.length) != 0 && dump.doubt().isEmpty()) {
                WordOrder order = WordOrder.of(
                        dump,
                        target.layout().name(),
                        Target.byteOrder(List.of(target.layout())),
                        all -> new Entry(target, Arrays.copyOf(all, bytes.length)).isPlausible());
                // What follows the semicolon is advice for the command line.
                String assumed = order.assumption().replaceFirst(";.*", ".");
                byte[] all = dump.bytes(order.order());
                int end = target.stride() + second.length;
                byte[] next = end <= all.length ? Arrays.copyOfRange(all, target.stride(), end) : second;
                return new TrialEntry(target, queue, Arrays.copyOf(all, bytes.length), next, assumed);
            }
        }
        int found = dumps.stream().mapToInt(Dump::byteSize).max().orElse(0);
        String problem = found == 0
                ? "this is no hex dump"
                : found < bytes.length
                        ? "this dump has " + Values.count(found, "byte", "bytes")
                        : "this dump lacks rows, or is damaged";
        throw new DecodeException("%s; give the %d bytes of a %s, with two hex digits for each"
                .formatted(problem, bytes.length, queue.entry().name()));
    }

    /** Sets a scalar field to a number or to the name of a code. Unlike a request, it may hold a code with no name. */
    public TrialEntry with(Field field, String text) throws DecodeException {
        return withRaw(field, raw(field, text));
    }

    /** The same for a field of the extension. */
    public TrialEntry withSecond(Field field, String text) throws DecodeException {
        return new TrialEntry(target, queue, bytes, withRaw(second, field, raw(field, text)), assumption);
    }

    private static BigInteger raw(Field field, String text) throws DecodeException {
        Enumeration codes = field.type();
        BigInteger value = BigInteger.ZERO;
        boolean isSet = codes != null && codes.style() == Enumeration.Style.FLAGS;
        for (String part : isSet ? text.split("[|,]", -1) : new String[] {text}) {
            value = value.or(parse(field, part.strip()));
        }
        Range range = field.range();
        if (!range.contains(value)) {
            throw new DecodeException(
                    "%s does not fit %s, which takes %s to %s".formatted(text, field.path(), range.min(), range.max()));
        }
        Field.Encoding encoding = field.encoding();
        BigInteger[] steps = value.subtract(BigInteger.valueOf(encoding.bias()))
                .divideAndRemainder(BigInteger.valueOf(encoding.scale()));
        if (steps[1].signum() != 0) {
            throw new DecodeException(
                    "%s counts in steps of %d from %s".formatted(field.path(), encoding.scale(), range.min()));
        }
        return steps[0];
    }

    private static BigInteger parse(Field field, String text) throws DecodeException {
        Enumeration codes = field.type();
        Optional<Enumeration.Member> member = codes == null ? Optional.empty() : codes.member(text);
        if (member.isPresent()) {
            return Range.unsignedValue(member.get().value());
        }
        return Numbers.number(text)
                .orElseThrow(() -> new DecodeException("%s takes %s, not '%s'"
                        .formatted(
                                field.path(),
                                codes == null
                                        ? "a number, such as 64 or 0x40"
                                        : "a number or a member of " + codes.name(),
                                text)));
    }

    private TrialEntry withRaw(Field field, BigInteger raw) {
        return new TrialEntry(target, queue, withRaw(bytes, field, raw), second, assumption);
    }

    private static byte[] withRaw(byte[] bytes, Field field, BigInteger raw) {
        byte[] changed = bytes.clone();
        for (int bit = 0; bit < field.bits(); bit++) {
            long at = field.memoryBit(bit);
            int index = (int) (at / 8);
            int mask = 1 << (at % 8);
            changed[index] = (byte) (raw.testBit(bit) ? changed[index] | mask : changed[index] & ~mask);
        }
        return changed;
    }

    /** What was assumed about the dump that it was read from, or empty. */
    public String assumption() {
        return assumption;
    }

    /** The entry, and then its extension unless the bytes rule that out. */
    public List<Slot> slots() {
        Entry first = new Entry(target, bytes, second);
        Stream<Entry> more =
                target.extension().filter(any -> !isSingle()).map(each -> new Entry(each, second)).stream();
        return Stream.concat(Stream.of(first), more).map(Slot::new).toList();
    }

    private boolean isSingle() {
        CompletionQueue.Extension extension = queue.extension();
        return extension == null || new Poll(bytes).isFalse(extension.present());
    }

    /** Whether the ring's lap decides if an entry is new. */
    public boolean dependsOnLap() {
        return countsLaps()
                || conditions().anyMatch(when -> ExprTree.contains(when, part -> part instanceof Expr.Phase));
    }

    /** Whether it takes the lap's number, and not just whether that is even. */
    public boolean countsLaps() {
        return conditions().anyMatch(Poll::countsLaps);
    }

    private Stream<Expr> conditions() {
        CompletionQueue.Extension extension = queue.extension();
        return Stream.concat(
                Stream.ofNullable(queue.when()), Stream.ofNullable(extension == null ? null : extension.when()));
    }

    private boolean isNew(long lap) {
        Expr when = queue.when();
        return when == null || !new Poll(bytes).onLap(lap).isFalse(when);
    }

    /** The first lap is lap 0. An extension is taken to lie on the same lap. */
    public Outcome poll(long lap) {
        Expr when = queue.when();
        if (when != null && !isNew(lap)) {
            return new Outcome(State.NOT_NEW, Refusals.unmet(when, bytes), "", List.of(), Map.of());
        }
        Poll poll = new Poll(bytes).withSecond(second).onLap(lap);
        CompletionQueue.Extension extension = queue.extension();
        Expr whenSecond = extension == null || isSingle() ? null : extension.when();
        if (whenSecond != null && poll.isFalse(whenSecond)) {
            return new Outcome(
                    State.NOT_NEW, "its second slot requires " + ExprText.of(whenSecond), "", List.of(), Map.of());
        }
        if (poll.run(queue.body()).refused()) {
            return new Outcome(State.MALFORMED, Refusals.of(queue.body(), bytes, second, lap), "", List.of(), Map.of());
        }
        Map<String, String> members = new LinkedHashMap<>();
        for (Variable member : queue.result().members()) {
            BigInteger value = poll.results().get(member.name());
            if (value != null) {
                members.put(member.name(), spell(member.type(), value));
            }
        }
        return new Outcome(
                poll.skipped() ? State.SKIPPED : State.TAKEN,
                EntryPrinter.reservation(poll),
                EntryPrinter.ends(queue, poll),
                Copies.describe(queue, poll, bytes),
                members);
    }

    private static String spell(ValueType type, BigInteger value) {
        return switch (type) {
            case ValueType.Named named -> Values.meaning(named.enumeration(), value.longValue());
            case ValueType.Bool bool -> String.valueOf(value.signum() != 0);
            default -> Values.number(value);
        };
    }
}
