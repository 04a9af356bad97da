package org.ringsmith.dsl.diff.proof;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ringsmith.dsl.diff.logic.Term;
import org.ringsmith.dsl.diff.logic.Terms;
import org.ringsmith.dsl.diff.match.LayoutMatch;
import org.ringsmith.dsl.diff.match.Pairing;
import org.ringsmith.dsl.diff.question.BitRun;
import org.ringsmith.dsl.diff.question.Codes;
import org.ringsmith.dsl.diff.question.Question;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Range;

/**
 * The conditions under which two sequences of pieces differ. The solver picks the place at which they are compared, so
 * the formulas grow with the number of pieces, and not with the number of pairs.
 */
final class OutputDiff {
    private final Question question;
    private final Terms terms;
    private final Map<Object, Integer> shapes = new HashMap<>();
    private final Picked was;
    private final Picked is;

    /** The piece at the place that is picked, and a number that spells the shapes of all. */
    private final class Picked {
        final Map<String, Written> writes = new LinkedHashMap<>();
        Term shapeCode = terms.no();
        Term from = terms.no();
        Term count = terms.no();

        Picked(Output output, Term place) {
            long base = 2L << Range.of(0, shapes.size()).bits();
            Term before = terms.no();
            for (Output.Piece piece : output.pieces) {
                Term isPicked = piece.when().and(before.is(place));
                before = before.plus(piece.when());
                shapeCode = piece.when()
                        .choose(
                                shapeCode.times(base).or(terms.of(Objects.requireNonNull(shapes.get(piece.shape())))),
                                shapeCode);
                from = isPicked.choose(piece.from(), from);
                count = isPicked.choose(piece.count(), count);
                Written written = piece.written();
                if (written != null) {
                    Layout layout = written.layout();
                    writes.put(
                            layout.name(),
                            writes.getOrDefault(layout.name(), new Written(terms, layout, Map.of()))
                                    .unless(isPicked, written));
                }
            }
        }
    }

    OutputDiff(Question question, Terms terms, Output old, Output now) {
        this.question = question;
        this.terms = terms;
        Stream.of(old, now)
                .flatMap(output -> output.pieces.stream())
                .forEach(piece -> shapes.putIfAbsent(piece.shape(), shapes.size() + 1));
        Term place = terms.fresh(Range.of(0, Math.max(old.pieces.size(), now.pieces.size())));
        was = new Picked(old, place);
        is = new Picked(now, place);
    }

    /** Gives each subject, as a report names it, with its condition. */
    void forEachSuspect(BiConsumer<String, Term> suspects) {
        Term sameShapes = was.shapeCode.is(is.shapeCode);
        Term others = sameShapes.not().or(was.from.isNot(is.from)).or(was.count.isNot(is.count));
        Map<String, Term> fields = new LinkedHashMap<>();
        for (Written now : is.writes.values()) {
            Written old = was.writes.get(
                    question.device().layouts.oldName(now.layout().name()));
            if (old != null && question.view().isLiteral()) {
                others = others.or(differIn(
                        old.bytes(),
                        now.bytes(),
                        IntStream.range(0, old.layout().byteSize()).mapToObj(at -> new BitRun(at, 0, 0, 8))));
            } else if (old != null) {
                addFields(old, now, fields);
            }
        }
        suspects.accept("", others);
        fields.forEach((subject, condition) -> suspects.accept(subject, sameShapes.and(condition)));
    }

    private void addFields(Written old, Written now, Map<String, Term> suspects) {
        LayoutMatch layout = question.device().layout(old.layout(), now.layout());
        List<Term> oldBytes = old.bytes();
        List<Term> newBytes = now.bytes();
        for (Field field : now.layout().fields()) {
            Field former =
                    layout.leafOfNew(field.path()).map(Pairing.Pair::before).orElse(null);
            Written.Value value = now.of(field);
            Term expected = terms.no();
            if (former != null) {
                expected = old.of(former)
                        .isSet()
                        .choose(
                                new Codes(terms, question.device())
                                        .translate(old.of(former).number(), former.type(), field.type()),
                                terms.no());
            }
            // The parts of a field that is split or merged have no values to compare, but their bits tell.
            Term otherValue =
                    former == null && !layout.regroupings.isEmpty() ? value.isSet() : expected.isNot(value.number());
            otherValue = field.fixed() == null
                    ? otherValue
                    : otherValue.and(value.isSet().not());
            if (!otherValue.isFalse()) {
                Stream<BitRun> bits = Stream.concat(Stream.of(field), Stream.ofNullable(former))
                        .flatMap(each -> BitRun.of(each).stream());
                suspects.merge(
                        layout.before.name() + "." + (former == null ? field : former).path(),
                        otherValue.and(differIn(oldBytes, newBytes, bits)),
                        Term::or);
            }
        }
    }

    private Term differIn(List<Term> old, List<Term> now, Stream<BitRun> bits) {
        return terms.any(bits.map(run -> bitsOf(old, run).isNot(bitsOf(now, run))));
    }

    private Term bitsOf(List<Term> bytes, BitRun run) {
        return run.byteOffset() < bytes.size()
                ? bytes.get(run.byteOffset()).slice(run.lowInByte() + run.bits() - 1, run.lowInByte())
                : terms.no();
    }
}
