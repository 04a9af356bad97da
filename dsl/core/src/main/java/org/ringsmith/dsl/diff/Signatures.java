package org.ringsmith.dsl.diff;

import java.util.List;
import java.util.stream.Collectors;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;

/** Compares lists of typed values: operands, parameters, the keys of a map, a context's values, a result's members. */
final class Signatures {
    private Signatures() {}

    static Pairing<Variable> pair(List<Variable> before, List<Variable> after) {
        return Pairing.byName(before, after, Variable::name)
                .thenBy(variable -> FieldText.type(variable.type()))
                .thenWhere((old, now) -> before.size() == after.size() && before.indexOf(old) == after.indexOf(now));
    }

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
            return now instanceof ValueType.Payload is && (is.mayBeInline() || !was.mayBeInline());
        }
        return !(now instanceof ValueType.Payload)
                && (old instanceof ValueType.IntList) == (now instanceof ValueType.IntList)
                && now.range().contains(old.range());
    }

    /** For values that Java passes by position, so that their names do not matter. */
    static void compareParameters(
            DeviceMatch match, String path, Pairing<Variable> parameters, Origin origin, Changes changes) {
        compareLists(ChangeKind.SIGNATURE_CHANGED, path, parameters, origin, changes);
        compareTypes(match, ChangeKind.SIGNATURE_CHANGED, path, parameters, changes);
    }

    static void compareLists(
            ChangeKind kind, String path, Pairing<Variable> variables, Origin origin, Changes changes) {
        if (!variables.added().isEmpty() || !variables.removed().isEmpty() || !variables.keepsOrder()) {
            String message = "took " + names(variables.before()) + ", takes " + names(variables.after());
            changes.add(kind, path, true, false, origin, message);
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
