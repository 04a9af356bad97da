package org.ringsmith.dsl.diff.trial;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.diff.match.DeviceMatch;
import org.ringsmith.dsl.diff.match.LayoutMatch;
import org.ringsmith.dsl.diff.match.Pairing;
import org.ringsmith.dsl.diff.question.BitRun;
import org.ringsmith.dsl.diff.question.Facts;
import org.ringsmith.dsl.diff.question.FieldPair;
import org.ringsmith.dsl.diff.question.Question;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.Expr;

/** Tells how two versions' outcomes for one example differ. */
final class OutcomeDiff {
    private static final ValueType NUMBER = new ValueType.Int(Range.U64);

    private final Question question;
    private final DeviceMatch match;
    private final Outcome old;
    private final Outcome now;
    private final Wording wording;
    private final List<Difference> found = new ArrayList<>();

    OutcomeDiff(Question question, Outcome old, Outcome now) {
        this.question = question;
        this.old = old;
        this.now = now;
        match = question.device();
        wording = new Wording(question.part(), old, now);
    }

    List<Difference> find() {
        Outcome.Rule was = old.refusal;
        Outcome.Rule is = now.refusal;
        if (was != null && is == null) {
            found.add(wording.ofRefusal(false, was));
        } else if (was == null && is != null) {
            found.add(wording.ofRefusal(true, is));
        } else if (was == null) {
            compareWrites();
            // All that is read of the ended request follows from which one it is.
            if (!compareFact(Facts.ENDS)) {
                Stream.concat(old.facts.keySet().stream(), now.facts.keySet().stream())
                        .distinct()
                        .forEach(this::compareFact);
                compareResults();
            }
        }
        return found;
    }

    private void compareWrites() {
        Set<String> rings = new TreeSet<>(old.spans.keySet());
        rings.addAll(now.spans.keySet());
        for (String ring : rings) {
            if (!hasSameBytes(ring)) {
                compare(old.appendedTo(ring), now.appendedTo(ring));
            }
        }
        if (now.leavesRest && !old.leavesRest && now.hasRest) {
            found.add(new Difference(
                    Symptom.WRITES_OTHERS, "no longer zeroes the rest of the last slot", Set.of(), Span.NONE, "", ""));
        } else if (old.leavesRest && !now.leavesRest && old.hasRest) {
            found.add(new Difference(
                    Symptom.ZEROES_MORE,
                    "zeroes the rest of the last slot, which it left as it was",
                    Set.of(),
                    Span.NONE,
                    "",
                    ""));
        }
        compare(old.stored, now.stored);
    }

    private boolean hasSameBytes(String ring) {
        boolean leavesRest = old.leavesRest
                && now.leavesRest
                && ring.equals(question.queue().before.ring().name());
        return old.spans.getOrDefault(ring, BigInteger.ZERO).equals(now.spans.getOrDefault(ring, BigInteger.ZERO))
                && old.image(ring).equals(now.image(ring))
                && (!leavesRest || old.size(ring) == now.size(ring));
    }

    private void compare(List<Outcome.Write> olds, List<Outcome.Write> news) {
        if (olds.size() != news.size()
                || IntStream.range(0, olds.size()).anyMatch(i -> !isSameWrite(olds.get(i), news.get(i)))) {
            found.add(wording.ofWrites(olds, news));
            return;
        }
        for (int i = 0; i < olds.size(); i++) {
            Layout oldLayout = olds.get(i).layout();
            Layout newLayout = news.get(i).layout();
            if (oldLayout != null && newLayout != null) {
                compareFields(match.layout(oldLayout, newLayout), olds.get(i), news.get(i));
            }
        }
    }

    private boolean isSameWrite(Outcome.Write was, Outcome.Write is) {
        if (!was.target().equals(is.target())) {
            return false;
        }
        Layout oldLayout = was.layout();
        Layout newLayout = is.layout();
        boolean samePlace = was.start() == is.start() && was.byteSize() == is.byteSize();
        if (!question.view().isLiteral()
                && oldLayout != null
                && newLayout != null
                && match.layouts.joins(oldLayout.name(), newLayout.name())) {
            return samePlace || (was.byteSize() == oldLayout.byteSize() && is.byteSize() == newLayout.byteSize());
        }
        return samePlace && was.bits().equals(is.bits());
    }

    private void compareFields(LayoutMatch layout, Outcome.Write was, Outcome.Write is) {
        BitSet differing = (BitSet) was.bits().clone();
        differing.xor(is.bits());
        for (FieldPair field : FieldPair.of(layout)) {
            Outcome.Assigned former = field.before() == null
                    ? null
                    : was.fields().get(field.before().path());
            Outcome.Assigned value = is.fields().get(field.after().path());
            boolean isOther = (former != null && value != null)
                    ? (field.comparesValues()
                            && !match.translate(
                                            former.value().number(),
                                            former.field().type(),
                                            value.field().type())
                                    .equals(value.value().number()))
                    : (setsBits(former) || setsBits(value) || (field.isPart() && value != null));
            if (isOther && field.bits().anyMatch(run -> hasAny(run, differing))) {
                found.add(wording.ofValues(
                        Symptom.written(field.subject()),
                        former == null ? null : former.value(),
                        value == null ? null : value.value(),
                        null));
            }
        }
    }

    private static boolean setsBits(Outcome.@Nullable Assigned assigned) {
        return assigned != null && !assigned.value().number().equals(FieldPair.unset(assigned.field()));
    }

    private static boolean hasAny(BitRun run, BitSet bits) {
        int first = 8 * run.byteOffset() + run.lowInByte();
        return !bits.get(first, first + run.bits()).isEmpty();
    }

    private boolean compareFact(String fact) {
        Outcome.Value was = old.facts.get(fact);
        Outcome.Value is = now.facts.get(fact);
        boolean differs = (was == null || is == null)
                ? (was != null || is != null)
                : !was.number().equals(is.number());
        if (differs) {
            ValueType type = fact.equals("when") ? new ValueType.Bool() : NUMBER;
            found.add(wording.ofValues(Symptom.read(fact), was, is, new Pairing.Pair<>(type, type)));
        }
        return differs;
    }

    /** Where one member's value differs, as a status does, those that only one version sets follow from that. */
    private void compareResults() {
        int before = found.size();
        compareResults(true);
        if (found.size() == before) {
            compareResults(false);
        }
    }

    private void compareResults(boolean setInBoth) {
        for (Pairing.Pair<Variable> member : question.queue().results.pairs()) {
            Outcome.Value was = old.results.get(member.before().name());
            Outcome.Value is = now.results.get(member.after().name());
            Pairing.Pair<ValueType> type =
                    new Pairing.Pair<>(member.before().type(), member.after().type());
            BigInteger expected =
                    was == null ? BigInteger.ZERO : match.translate(was.number(), type.before(), type.after());
            if (setInBoth == (was != null && is != null)
                    && !expected.equals(is == null ? BigInteger.ZERO : is.number())
                    && !isRenumberedCode(was, is)) {
                found.add(wording.ofValues(Symptom.read(member.before().name()), was, is, type));
            }
        }
    }

    /** A result that passes a field's code on as a number follows the code's renumbering, which is reported. */
    private boolean isRenumberedCode(Outcome.@Nullable Value was, Outcome.@Nullable Value is) {
        return !question.view().isLiteral()
                && was != null
                && is != null
                && was.expr() instanceof Expr.Read(Field oldField)
                && is.expr() instanceof Expr.Read(Field newField)
                && match.translate(was.number(), oldField.type(), newField.type())
                        .equals(is.number());
    }
}
