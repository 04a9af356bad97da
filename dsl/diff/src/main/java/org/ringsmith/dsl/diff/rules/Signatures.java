package org.ringsmith.dsl.diff.rules;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.ringsmith.dsl.diff.match.DeviceMatch;
import org.ringsmith.dsl.diff.match.Pairing;
import org.ringsmith.dsl.diff.report.ChangeKind;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.Versioned;

/** Compares lists of typed values: operands, parameters, the keys of a map, a context's values, a result's members. */
final class Signatures {
    private Signatures() {}

    static boolean isSameType(DeviceMatch match, ValueType old, ValueType now) {
        if (old instanceof ValueType.Named was && now instanceof ValueType.Named is) {
            return match.isSameEnum(was.enumeration(), is.enumeration());
        }
        return old instanceof ValueType.Kind ? now instanceof ValueType.Kind : old.equals(now);
    }

    /** Whether each value of the old type is one of the new. */
    static boolean takesAll(DeviceMatch match, ValueType old, ValueType now) {
        if (old instanceof ValueType.Named was && now instanceof ValueType.Named is) {
            return match.codes(was.enumeration(), is.enumeration())
                    .members
                    .removed()
                    .isEmpty();
        }
        if (old instanceof ValueType.Payload was) {
            return now instanceof ValueType.Payload is
                    && (is.mayBeInline() || !was.mayBeInline())
                    && (is.mayBeBuffers() || !was.mayBeBuffers());
        }
        return !(now instanceof ValueType.Payload)
                && (old instanceof ValueType.IntList) == (now instanceof ValueType.IntList)
                && now.range().contains(old.range());
    }

    /** For values that Java passes by position, so that their names do not matter. */
    static void compareParameters(
            DeviceMatch match, String path, Pairing<Variable> parameters, Origin origin, Changes changes) {
        compareLists(ChangeKind.SIGNATURE_CHANGED, path, parameters, false, origin, changes);
        compareTypes(match, ChangeKind.SIGNATURE_CHANGED, path, parameters, changes);
    }

    /** For values that {@code since} can mark. */
    static void compareVersioned(
            DeviceMatch match,
            ChangeKind kind,
            String path,
            Pairing<Variable> variables,
            Origin origin,
            Changes changes) {
        compareLists(kind, path, variables, true, origin, changes);
        compareTypes(match, kind, path, variables, changes);
    }

    private static void compareLists(
            ChangeKind kind,
            String path,
            Pairing<Variable> variables,
            boolean canBeMarked,
            Origin origin,
            Changes changes) {
        boolean kept = keepsEveryVersion(variables);
        boolean keepsOld = variables.removed().isEmpty() && variables.keepsOrder();
        if (!variables.added().isEmpty() || !keepsOld) {
            String message = "took " + names(variables.before()) + ", takes " + names(variables.after());
            int latest = Versioned.versions(variables.before()).getLast();
            int since =
                    variables.added().stream().mapToInt(Variable::since).min().orElse(Versioned.FIRST);
            boolean wantsMark = !kept && keepsOld && since <= latest && canBeMarked;
            changes.add(kind, path, true, kept, origin, message + (wantsMark ? hint(since, latest) : ""));
        }
        for (Pairing.Pair<Variable> pair : variables.pairs()) {
            Variable old = pair.before();
            Variable now = pair.after();
            if (old.since() != now.since()) {
                changes.add(
                        kind, path + "." + old.name(), true, kept, now.origin(), markChange(old.since(), now.since()));
            }
        }
    }

    /** Whether each of the old signatures is that of some version still. */
    private static boolean keepsEveryVersion(Pairing<Variable> variables) {
        Set<List<String>> offered = Versioned.versions(variables.after()).stream()
                .map(version -> Versioned.in(version, variables.after()).stream()
                        .map(now -> variables.oldName(now.name()))
                        .toList())
                .collect(Collectors.toSet());
        return Versioned.versions(variables.before()).stream()
                .allMatch(version -> offered.contains(Versioned.in(version, variables.before()).stream()
                        .map(Variable::name)
                        .toList()));
    }

    /** How to add something without a break, as the end of a message. */
    static String hint(int since, int latest) {
        return (since > Versioned.FIRST ? "; version " + latest + " is out already, so mark" : "; mark")
                + " what is new with 'since " + (latest + 1) + "' to keep old callers";
    }

    static String markChange(int old, int now) {
        return "was " + mark(old) + ", is " + mark(now);
    }

    private static String mark(int since) {
        return since == Versioned.FIRST ? "unmarked" : "marked 'since " + since + "'";
    }

    /** The callers that leave an operand out now give another value. */
    static void compareDefaults(DeviceMatch match, String path, Pairing<Variable> variables, Changes changes) {
        for (Pairing.Pair<Variable> pair : variables.pairs()) {
            Variable old = pair.before();
            Variable now = pair.after();
            if (old.isAddedLater()
                    && now.isAddedLater()
                    && !match.translate(old.fallback(), old.type(), now.type()).equals(now.fallback())) {
                String message = "was " + old.fallback() + " for callers that leave it out, is " + now.fallback();
                changes.add(ChangeKind.SIGNATURE_CHANGED, path + "." + old.name(), false, true, now.origin(), message);
            }
        }
    }

    static void compareTypes(
            DeviceMatch match, ChangeKind kind, String path, Pairing<Variable> variables, Changes changes) {
        for (Pairing.Pair<Variable> pair : variables.pairs()) {
            ValueType old = pair.before().type();
            ValueType now = pair.after().type();
            if (!isSameType(match, old, now)) {
                changes.add(
                        kind,
                        path + "." + pair.before().name(),
                        takesAll(match, old, now),
                        JavaTypes.isSame(old, now),
                        pair.after().origin(),
                        "was " + FieldText.type(old) + ", is " + FieldText.type(now));
            }
        }
    }

    static String names(List<Variable> variables) {
        return variables.stream().map(Variable::name).collect(Collectors.joining(", ", "(", ")"));
    }
}
