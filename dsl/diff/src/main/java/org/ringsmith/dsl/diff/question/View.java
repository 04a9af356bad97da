package org.ringsmith.dsl.diff.question;

import java.util.Set;
import org.ringsmith.dsl.diff.match.Pairing;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;

/**
 * Which differences count.
 *
 * @param isLiteral whether every byte counts. If not, a field is compared by its value and a code by its name, since
 *     other rules report the fields that moved and the codes that were renumbered
 * @param brokenMaps the old names of the maps and error tables whose changed rows are left to other rules
 */
public record View(boolean isLiteral, Set<String> brokenMaps) {
    public static final View LITERAL = new View(true, Set.of());

    /** The type from which both versions of a variable take their value. */
    ValueType typeOf(Pairing.Pair<Variable> variable) {
        ValueType old = variable.before().type();
        return isLiteral
                        && old instanceof ValueType.Int(Range was)
                        && variable.after().type() instanceof ValueType.Int(Range is)
                ? new ValueType.Int(was.union(is))
                : old;
    }
}
