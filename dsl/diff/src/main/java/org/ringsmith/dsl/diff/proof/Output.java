package org.ringsmith.dsl.diff.proof;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.diff.logic.Term;
import org.ringsmith.dsl.diff.logic.Terms;
import org.ringsmith.dsl.model.Range;

/** What one version appends to a ring, or stores to its regions, in order. It is kept as pieces, and as bytes. */
final class Output {
    /**
     * Something that is written if the condition holds.
     *
     * @param shape equal in both versions for what is the same sort of thing
     * @param from and {@code count}: of a window of a list, or a number of bytes; else 0
     */
    record Piece(
            Term when,
            Object shape,
            Term from,
            Term count,
            @Nullable Written written) {}

    /** Bytes that are known, or that are known only as the same as others with this source and place. */
    private record Run(
            Term start,
            Term size,
            Supplier<List<Term>> bytes,
            @Nullable Object source,
            Term from) {}

    private static final int TOKENS = 1 << 16;

    final List<Piece> pieces = new ArrayList<>();
    Term size;

    private final Terms terms;
    private final List<Run> runs = new ArrayList<>();

    Output(Terms terms) {
        this.terms = terms;
        size = terms.no();
    }

    /** The bytes of the layout from {@code start} up to {@code end}. */
    void write(Term when, Object shape, Written written, int start, int end) {
        pieces.add(new Piece(when, shape, terms.no(), terms.no(), written));
        append(when, terms.of(end - start), () -> written.bytes().subList(start, end), null, terms.no());
    }

    void writeByte(Term when, Term value) {
        pieces.add(new Piece(when, "byte", value, terms.no(), null));
        append(when, terms.yes(), () -> List.of(value), null, terms.no());
    }

    void pad(Term when, Term count) {
        pieces.add(new Piece(when.and(count.isNotZero()), "padding", terms.no(), count, null));
        append(when, count, List::of, null, terms.no());
    }

    /** Something that takes no bytes of a ring, such as the place of a store. */
    void mark(Term when, Object what, Term count) {
        append(when, terms.yes(), List::of, what, count);
    }

    void copy(Term when, Object shape, Term count) {
        pieces.add(new Piece(when, shape, terms.no(), count, null));
    }

    /** What is written for each item of a tail. {@code each} is what its sample gets, if {@code showsSample}. */
    void repeat(Term when, Tails.Window tail, Term showsSample, Output each) {
        Term isAny = when.and(tail.count().isNotZero());
        pieces.add(new Piece(isAny, tail.sequence(), tail.from(), tail.count(), null));
        for (Piece piece : each.pieces) {
            pieces.add(new Piece(
                    isAny.and(showsSample).and(piece.when()),
                    piece.shape(),
                    piece.from(),
                    piece.count(),
                    piece.written()));
        }
        pieces.add(new Piece(isAny, "end of the tail", terms.no(), terms.no(), null));
        append(
                when,
                tail.count().times(each.size),
                () -> each.runs.stream()
                        .flatMap(run -> run.bytes().get().stream())
                        .toList(),
                tail.sequence(),
                tail.from().times(each.size));
    }

    private void append(Term when, Term count, Supplier<List<Term>> bytes, @Nullable Object source, Term from) {
        Term taken = when.choose(count, terms.no());
        runs.add(new Run(size, taken, bytes, source, from));
        size = size.plus(taken);
    }

    /**
     * The byte at an offset, or 0 past the end. One that is not known is a token above 255, so that equal numbers always
     * mean equal bytes. Both versions must share {@code sources}.
     */
    Term byteAt(Term offset, Map<Object, Integer> sources) {
        Term result = terms.no();
        for (Run run : runs) {
            Term inRun = offset.minus(run.start());
            List<Term> bytes = run.bytes().get();
            Term value = terms.no();
            if (run.source() != null) {
                int source = sources.computeIfAbsent(List.of(run.source(), bytes), any -> sources.size());
                value = run.from().plus(inRun).times(TOKENS).plus(256L + source);
            } else if (!bytes.isEmpty()) {
                Term index = inRun.slice(Range.of(0, bytes.size()).bits(), 0);
                for (int i = 0; i < bytes.size(); i++) {
                    value = index.is(i).choose(bytes.get(i), value);
                }
            }
            result = run.start().atMost(offset).and(inRun.below(run.size())).choose(value, result);
        }
        return result;
    }
}
