package org.ringsmith.generator.plan.queue;

import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Laps;
import org.ringsmith.dsl.model.queue.Ranges;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.generator.plan.Unit;

/**
 * The bits by which a device can tell a published entry from what its slot held before.
 *
 * @param ofLap the parts of the held word that tell the lap alike in every entry and filler, and nothing else
 * @param alwaysSet the bits that are set in every held word
 * @param inOtherWords whether words that are not held tell the lap too, so that any slot may look like a published entry
 */
public record OwnerBits(Word ofLap, long alwaysSet, boolean inOtherWords) {
    /** Empty for a queue that holds no word back. */
    public static Optional<OwnerBits> of(WorkQueue queue) {
        return StepPlanner.heldWord(queue).map(place -> of(queue, place));
    }

    private static OwnerBits of(WorkQueue queue, Unit place) {
        List<Step> steps = Stream.concat(EntryPlan.ofAll(queue), EntryPlan.ofFiller(queue).stream())
                .flatMap(plan -> Step.all(plan.steps()))
                .toList();
        List<Word> held = steps.stream()
                .flatMap(step ->
                        step instanceof Step.Hold hold ? Stream.of(hold.inBatch(), hold.alone()) : Stream.empty())
                .toList();
        boolean inOtherWords = steps.stream()
                .flatMap(step -> step instanceof Step.Run run && run.ring().equals(queue.ring())
                        ? run.words().stream()
                        : Stream.empty())
                .flatMap(OwnerBits::terms)
                .anyMatch(term -> ExprTree.contains(term.value(), Laps::isLap));
        return new OwnerBits(
                new Word(
                        place.byteOffset(),
                        place.byteSize(),
                        place.order(),
                        0,
                        common(held, Word::terms),
                        common(held, Word::swapped),
                        List.of()),
                held.stream()
                        .mapToLong(Word::constant)
                        .reduce((all, one) -> all & one)
                        .orElse(0),
                inOtherWords);
    }

    private static Stream<Word.Term> terms(Word word) {
        return Stream.concat(word.terms().stream(), word.swapped().stream());
    }

    private static List<Word.Term> common(List<Word> words, Function<Word, List<Word.Term>> part) {
        return words.stream()
                .limit(1)
                .flatMap(word -> part.apply(word).stream())
                .filter(term -> ExprTree.contains(term.value(), Laps::isLap)
                        && Geometry.isOfContext(Laps.startingOn(0, term.value())))
                .filter(term -> words.stream().allMatch(word -> part.apply(word).contains(term)))
                .toList();
    }

    /** Whether the held word shows that an entry is of this lap, and not of the one before or of zeroed memory. */
    public boolean tellsLap(WorkQueue queue) {
        Ranges ranges = Geometry.ranges(queue);
        BiPredicate<Expr, Expr> differ =
                (one, other) -> ranges.isTrue(Exprs.binary(Expr.Operator.NOT_EQUAL, one, other));
        List<Expr> values = terms(ofLap).map(Word.Term::value).toList();
        return values.stream().anyMatch(value -> differ.test(Laps.startingOn(0, value), Expr.FALSE))
                && values.stream().anyMatch(value -> differ.test(Laps.startingOn(0, value), Laps.startingOn(1, value)));
    }

    /** The same bits as {@link #ofLap}, all set. */
    public Word lapMask(Ranges ranges) {
        UnaryOperator<List<Word.Term>> set = terms -> terms.stream()
                .map(term -> new Word.Term(
                        Exprs.literal(
                                Range.unsigned(ranges.of(term.value()).bits()).max()),
                        term.lowBit(),
                        term.shift()))
                .toList();
        return new Word(
                ofLap.byteOffset(),
                ofLap.byteSize(),
                ofLap.order(),
                0,
                set.apply(ofLap.terms()),
                set.apply(ofLap.swapped()),
                List.of());
    }
}
