package org.ringsmith.dsl.resolve.layout;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where in a layout a member stands.
 *
 * @param prefix what the paths of its fields start with
 * @param branches the alternatives that it lies in, outermost first
 */
record Place(String prefix, List<Branch> branches) {
    static final Place TOP = new Place("", List.of());

    /** One alternative of a union of the layout that is being built. */
    record Branch(String union, int index) {}

    /** Within a word, union or group; one with no name adds nothing to a path. */
    Place within(@Nullable String name) {
        return name == null ? this : new Place(prefix + name + ".", branches);
    }

    Place inAlternative(String union, int index) {
        return new Place(
                prefix,
                Stream.concat(branches.stream(), Stream.of(new Branch(union, index)))
                        .toList());
    }
}
