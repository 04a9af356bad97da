package org.ringsmith.dsl.diff.question;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.diff.match.LayoutMatch;
import org.ringsmith.dsl.diff.match.Pairing;
import org.ringsmith.dsl.model.Field;

/**
 * A field of a new layout with the field that it was, and what makes a write of it a change of the queue's own. Its bits
 * must differ in any case, and where both versions set it, so must its values.
 *
 * @param before null for a field that is new
 * @param isPart whether it has no value to compare, as the part of a field that was split or merged
 */
public record FieldPair(String subject, @Nullable Field before, Field after, boolean isPart) {
    /** Leaves out fixed fields that are new, since another rule reports them. */
    public static List<FieldPair> of(LayoutMatch layout) {
        List<FieldPair> pairs = new ArrayList<>();
        for (Field field : layout.after.fields()) {
            Field former =
                    layout.leafOfNew(field.path()).map(Pairing.Pair::before).orElse(null);
            if (field.isScalar() && (former != null || field.fixed() == null)) {
                pairs.add(new FieldPair(
                        layout.before.name() + "." + (former == null ? field : former).path(),
                        former,
                        field,
                        former == null && !layout.regroupings.isEmpty()));
            }
        }
        return pairs;
    }

    /** Another rule reports a fixed value that has changed. */
    public boolean comparesValues() {
        return after.fixed() == null;
    }

    /** The value that a field has in a write which does not set it. */
    public static BigInteger unset(Field field) {
        return BigInteger.valueOf(field.encoding().bias());
    }

    /** Where it lies in either version. */
    public Stream<BitRun> bits() {
        return Stream.concat(Stream.of(after), Stream.ofNullable(before)).flatMap(field -> BitRun.of(field).stream());
    }
}
