package org.ringsmith.dsl.diff.search;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.diff.match.DeviceMatch;
import org.ringsmith.dsl.diff.match.LayoutMatch;
import org.ringsmith.dsl.diff.match.Pairing;
import org.ringsmith.dsl.diff.report.ChangeKind;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprText;

/** Tells how two versions' outcomes for one sample differ, leaving out what changes to layouts, enums and maps explain. */
public final class OutcomeDiff {
    private static final int MAX_EXAMPLE_INPUTS = 4;

    /**
     * One way in which they differ.
     *
     * @param subject what follows the path of the statements, or empty
     * @param inputs those of the sample that matter
     */
    public record Difference(ChangeKind kind, String subject, String text, List<Map.Entry<Expr, BigInteger>> inputs) {
        public String example() {
            return inputs.stream()
                    .map(input -> ExprText.of(input.getKey()) + " = " + number(input.getKey(), input.getValue()))
                    .distinct()
                    .limit(MAX_EXAMPLE_INPUTS)
                    .collect(Collectors.joining(", "));
        }

        private static String number(Expr input, BigInteger value) {
            Optional<String> name = input instanceof Expr.Read(Field field) && field.type() != null
                    ? field.type().member(value.longValue()).map(Enumeration.Member::name)
                    : Optional.empty();
            return name.orElse(
                    value.bitLength() > 16 && value.signum() > 0 ? "0x" + value.toString(16) : value.toString());
        }
    }

    private final Trial trial;
    private final DeviceMatch match;
    private final Outcome old;
    private final Outcome now;
    private final List<Difference> found = new ArrayList<>();

    public OutcomeDiff(Trial trial, Outcome old, Outcome now) {
        this.trial = trial;
        this.match = trial.device();
        this.old = old;
        this.now = now;
    }

    public List<Difference> find() {
        Refusal was = old.refusal;
        Refusal is = now.refusal;
        if (Stream.of(was, is)
                        .anyMatch(refusal -> refusal != null && refusal.reason().isEmpty())
                || isExplainedByMap()) {
            return found;
        }
        if (was != null) {
            if (is == null) {
                add(
                        ChangeKind.QUEUE_EXTENDED,
                        "",
                        "accepts what it refused because " + was.reason(),
                        old.lastInputs.reversed());
            }
        } else if (now.hasNewCode) {
            // The old version had no name for that code, and so could not say it.
            return found;
        } else if (is != null) {
            add(
                    ChangeKind.QUEUE_RESTRICTED,
                    "",
                    "refuses what it accepted, because " + is.reason(),
                    now.lastInputs.reversed());
        } else {
            compareWrites();
            compareFacts();
            // All that is read of the ended request follows from which one it is.
            if (found.stream().noneMatch(difference -> difference.subject().equals("ends"))) {
                compareResults();
            }
        }
        return found;
    }

    private boolean isExplainedByMap() {
        for (int i = 0; i < Math.min(old.lookups.size(), now.lookups.size()); i++) {
            Steering.Answer was = old.lookups.get(i);
            Steering.Answer is = now.lookups.get(i);
            if (trial.brokenMaps().contains(was.map().name())
                    && !match.isSameResult(was.map(), was.result(), is.map(), is.result())) {
                return true;
            }
        }
        return false;
    }

    private void compareWrites() {
        Set<String> rings = new TreeSet<>(old.spans.keySet());
        rings.addAll(now.spans.keySet());
        for (String ring : rings) {
            Predicate<Outcome.Write> inRing =
                    write -> write.appended() && write.target().equals(ring);
            int before = found.size();
            compare(
                    old.writes.stream().filter(inRing).toList(),
                    now.writes.stream().filter(inRing).toList());
            if (found.size() > before && hasSameBytes(ring)) {
                found.subList(before, found.size()).clear();
            }
        }
        if (now.leavesRest && !old.leavesRest) {
            add(ChangeKind.QUEUE_WRITE_CHANGED, "", "no longer zeroes the rest of the last slot", List.of());
        }
        Predicate<Outcome.Write> stored = write -> !write.appended() || rings.isEmpty();
        compare(
                old.writes.stream().filter(stored).toList(),
                now.writes.stream().filter(stored).toList());
    }

    private boolean hasSameBytes(String ring) {
        return old.spans.getOrDefault(ring, BigInteger.ZERO).equals(now.spans.getOrDefault(ring, BigInteger.ZERO))
                && old.image(ring).equals(now.image(ring));
    }

    private void compare(List<Outcome.Write> olds, List<Outcome.Write> news) {
        if (olds.size() != news.size()
                || IntStream.range(0, olds.size()).anyMatch(i -> !isSameWrite(olds.get(i), news.get(i)))) {
            add(ChangeKind.QUEUE_WRITE_CHANGED, "", "wrote " + list(olds) + ", writes " + list(news), List.of());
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
        if (oldLayout != null && newLayout != null && match.layouts.joins(oldLayout.name(), newLayout.name())) {
            return samePlace || (was.byteSize() == oldLayout.byteSize() && is.byteSize() == newLayout.byteSize());
        }
        return samePlace && was.bits().equals(is.bits());
    }

    private void compareFields(LayoutMatch layout, Outcome.Write was, Outcome.Write is) {
        Set<String> oldPaths = new LinkedHashSet<>(was.fields().keySet());
        for (Outcome.Assigned assigned : is.fields().values()) {
            Field field = assigned.field();
            Optional<Field> oldField = layout.leafOfNew(field.path()).map(Pairing.Pair::before);
            Outcome.Assigned former =
                    oldField.map(f -> was.fields().get(f.path())).orElse(null);
            oldField.ifPresent(f -> oldPaths.remove(f.path()));
            BigInteger expected = former == null
                    ? BigInteger.ZERO
                    : match.translate(former.value().number(), former.field().type(), field.type());
            boolean isPart = oldField.isEmpty() && !layout.regroupings.isEmpty();
            if (field.fixed() == null
                    && (isPart || !expected.equals(assigned.value().number()))
                    && differIn(field, oldField, was, is)) {
                String subject =
                        layout.before.name() + "." + oldField.orElse(field).path();
                add(ChangeKind.QUEUE_WRITE_CHANGED, subject, former == null ? null : former.value(), assigned.value());
            }
        }
        // What is left was an alternative that is no longer the one written, or a field that is gone.
        for (Pairing.Pair<Field> field : oldPaths.isEmpty()
                ? List.<Pairing.Pair<Field>>of()
                : layout.leaves().values()) {
            Outcome.Assigned former = was.fields().get(field.before().path());
            if (former != null
                    && oldPaths.contains(field.before().path())
                    && former.value().number().signum() != 0
                    && differIn(field.after(), Optional.of(field.before()), was, is)) {
                add(
                        ChangeKind.QUEUE_WRITE_CHANGED,
                        layout.before.name() + "." + field.before().path(),
                        former.value(),
                        null);
            }
        }
    }

    private static boolean differIn(Field field, Optional<Field> oldField, Outcome.Write was, Outcome.Write is) {
        BitSet differing = was.bits();
        differing.xor(is.bits());
        return Stream.concat(Stream.of(field), oldField.stream())
                .anyMatch(f -> IntStream.range(0, f.bits()).anyMatch(bit -> differing.get((int) f.memoryBit(bit))));
    }

    private void compareFacts() {
        Set<String> facts = new LinkedHashSet<>(old.facts.keySet());
        facts.addAll(now.facts.keySet());
        for (String fact : facts) {
            Outcome.Value was = old.facts.get(fact);
            Outcome.Value is = now.facts.get(fact);
            if (was == null || is == null || !was.number().equals(is.number())) {
                add(ChangeKind.QUEUE_READ_CHANGED, fact, was, is);
                if (fact.equals("ends")) {
                    return;
                }
            }
        }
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
        for (Pairing.Pair<Variable> member : trial.queue().results.pairs()) {
            Outcome.Value was = old.results.get(member.before().name());
            Outcome.Value is = now.results.get(member.after().name());
            BigInteger expected = was == null
                    ? BigInteger.ZERO
                    : match.translate(
                            was.number(), member.before().type(), member.after().type());
            if (setInBoth == (was != null && is != null)
                    && !expected.equals(is == null ? BigInteger.ZERO : is.number())
                    && !isRenumberedCode(was, is)) {
                add(ChangeKind.QUEUE_READ_CHANGED, member.before().name(), was, is);
            }
        }
    }

    /** A result that passes a field's code on as a number follows the code's renumbering, which is reported. */
    private boolean isRenumberedCode(Outcome.@Nullable Value was, Outcome.@Nullable Value is) {
        return was != null
                && is != null
                && was.expr() instanceof Expr.Read(Field oldField)
                && is.expr() instanceof Expr.Read(Field newField)
                && match.translate(was.number(), oldField.type(), newField.type())
                        .equals(is.number());
    }

    private void add(ChangeKind kind, String subject, Outcome.@Nullable Value was, Outcome.@Nullable Value is) {
        String before = was == null ? "not set" : ExprText.of(was.expr());
        String after = is == null ? "not set" : ExprText.of(is.expr());
        List<Map.Entry<Expr, BigInteger>> inputs =
                is != null && !is.inputs().isEmpty() ? is.inputs() : was != null ? was.inputs() : List.of();
        add(
                kind,
                subject,
                before.equals(after)
                        ? "is still " + after + ", which now comes out differently"
                        : "was " + before + ", is " + after,
                inputs);
    }

    private void add(ChangeKind kind, String subject, String text, List<Map.Entry<Expr, BigInteger>> inputs) {
        found.add(new Difference(kind, subject, text, inputs));
    }

    /** Repeats are folded, so that lists of any length read the same. */
    private static String list(List<Outcome.Write> writes) {
        List<String> texts = new ArrayList<>();
        for (Outcome.Write write : writes) {
            if (!texts.isEmpty() && texts.getLast().replace("…", "").equals(write.text())) {
                texts.set(texts.size() - 1, write.text() + "…");
            } else {
                texts.add(write.text());
            }
        }
        return texts.isEmpty() ? "nothing" : String.join(" + ", texts);
    }
}
