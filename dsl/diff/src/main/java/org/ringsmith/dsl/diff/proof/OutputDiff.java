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
import org.ringsmith.dsl.diff.question.BitRun;
import org.ringsmith.dsl.diff.question.Codes;
import org.ringsmith.dsl.diff.question.FieldPair;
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
        Term total = terms.no();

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
                total = total.plus(piece.when().choose(piece.from().plus(piece.count()), terms.no()));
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
        fields.forEach((subject, condition) ->
                suspects.accept(subject, sameShapes.and(was.total.is(is.total)).and(condition)));
    }

    private void addFields(Written old, Written now, Map<String, Term> suspects) {
        List<Term> oldBytes = old.bytes();
        List<Term> newBytes = now.bytes();
        for (FieldPair field : FieldPair.of(question.device().layout(old.layout(), now.layout()))) {
            Term isOther = isOther(field, old, now.of(field.after()));
            if (!isOther.isFalse()) {
                suspects.merge(field.subject(), isOther.and(differIn(oldBytes, newBytes, field.bits())), Term::or);
            }
        }
    }

    private Term isOther(FieldPair field, Written old, Written.Value is) {
        Field former = field.before();
        if (former == null) {
            return isNewlySet(field, is);
        }
        Written.Value was = old.of(former);
        Term expected = new Codes(terms, question.device())
                .translate(was.number(), former.type(), field.after().type());
        Term hasOtherValue = terms.of(field.comparesValues()).and(expected.isNot(is.number()));
        // Where both are set alike, the formula must cancel without the solver.
        return was.isSet().isSameAs(is.isSet())
                ? is.isSet().and(hasOtherValue)
                : was.isSet().choose(is.isSet().choose(hasOtherValue, setsBits(was)), isNewlySet(field, is));
    }

    private Term isNewlySet(FieldPair field, Written.Value is) {
        return is.isSet().and(terms.of(field.isPart()).or(setsBits(is)));
    }

    private Term setsBits(Written.Value value) {
        return value.number().isNot(terms.of(FieldPair.unset(value.field())));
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
