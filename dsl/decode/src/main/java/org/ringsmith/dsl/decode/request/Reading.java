package org.ringsmith.dsl.decode.request;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.dsl.show.Shown;

/** What some bytes are as a request, and how well the description bears that out. */
public final class Reading {
    /** From the most to the least. */
    public enum Trust {
        /** The entry writes these very bytes, and a code or a constant among them is right. */
        CONFIRMED,
        /** Its codes and sizes are right, although the entry would not write it so. */
        LIKELY,
        /** The entry writes these bytes, as it would almost any. */
        POSSIBLE,
        POOR
    }

    private static final int MOST_FIELDS_OFF = 2;

    private final Comparison run;
    private final Guess guess;
    private final List<String> otherKinds;
    private final boolean slotIsGuessed;
    private final Trust trust;

    Reading(Comparison run, List<String> otherKinds, boolean slotIsGuessed) {
        this.run = run;
        this.otherKinds = otherKinds;
        this.slotIsGuessed = slotIsGuessed;
        guess = run.guess();
        if (run.isExact()) {
            trust = run.marks() > 0 ? Trust.CONFIRMED : Trust.POSSIBLE;
        } else {
            trust = isLikely(run) ? Trust.LIKELY : Trust.POOR;
        }
    }

    private static boolean isLikely(Comparison run) {
        if (!run.isOfOtherKind()) {
            return run.marks() > 1 && !run.hasWrongSize() && !run.tooLong && run.mismatches.size() <= MOST_FIELDS_OFF;
        }
        Comparison.Mismatch first = run.mismatches.getFirst();
        Enumeration codes = first.field().type();
        return run.statesSize
                && !run.stray.contains(first.part())
                && run.mismatches.stream()
                                .filter(each -> each.part() <= first.part())
                                .count()
                        == 1
                && codes != null
                && first.found().signum() != 0
                && codes.member(first.found().longValue()).isPresent();
    }

    Comparison run() {
        return run;
    }

    public Trust trust() {
        return trust;
    }

    /** How many codes, constants and sizes in it are right. */
    public int marks() {
        return run.marks();
    }

    public WorkQueue queue() {
        return guess.queue;
    }

    /** The kinds that may have written it, the likeliest first; none if the description has no kind with its code. */
    public List<String> kinds() {
        return run.isOfOtherKind()
                ? List.of()
                : Stream.concat(Stream.of(guess.entry.kind().name()), otherKinds.stream())
                        .toList();
    }

    public int slotSize() {
        return guess.value(queue().ring().slotSize()).intValue();
    }

    public boolean slotIsGuessed() {
        return slotIsGuessed;
    }

    /** The bytes of its slots. */
    public int byteSize() {
        return run.slotBytes;
    }

    /** Without the rest of its last slot. */
    public int writtenSize() {
        return run.size;
    }

    /** Whether the dump ends before it does. */
    public boolean isCut() {
        return run.isCut();
    }

    /** A value of the queue's context that goes with these bytes. */
    public BigInteger context(String name) {
        return guess.get(guess.context(name));
    }

    /** Whether the key of its queue is this one; empty if its bytes do not say. */
    public Optional<Boolean> hasKey(BigInteger key) {
        return agrees(guess.context(queue().context().key()), key);
    }

    /** Whether it has this index or tag; empty if its bytes do not say. */
    public Optional<Boolean> isAt(Expr.Property property, BigInteger position) {
        return agrees(Guess.position(queue().ring().name(), property), position);
    }

    private Optional<Boolean> agrees(Unknown unknown, BigInteger value) {
        if (!guess.read.contains(unknown)) {
            return Optional.empty();
        }
        BigInteger own = guess.get(unknown);
        if (guess.pinned(unknown).signum() != 0) {
            return Optional.of(own.xor(value).and(guess.pinned(unknown)).signum() == 0);
        }
        guess.fix(unknown, value);
        Comparison again = Comparison.of(guess, run.bytes());
        guess.fix(unknown, own);
        return Optional.of(again != null && again.mismatches.size() <= run.mismatches.size());
    }

    /** The inputs that the bytes decide, as {@code name=value}. */
    public List<String> decided() {
        return ReadingText.inputs(guess, true);
    }

    /** Its bytes as {@code show} has them, with offsets from {@code start}. */
    public Shown.Store store(long start) {
        return ReadingText.store(run, start);
    }

    /** Its kind and queue, and whether it is confirmed. */
    public String summary() {
        return ReadingText.summary(this);
    }

    /** The inputs, the differences from what the entry writes, and each segment. */
    public List<String> details(long start) {
        return ReadingText.details(this, start);
    }

    /** Each segment with its fields, and no judgement. */
    public List<String> segments(long start) {
        return ReadingText.segments(run, start);
    }

    /** What its fields of this type hold. */
    public List<BigInteger> codes(Enumeration type) {
        return store(0).parts().stream()
                .flatMap(part -> part.fields().stream())
                .filter(each -> type.equals(each.field().type()))
                .map(Shown.Value::number)
                .toList();
    }
}
