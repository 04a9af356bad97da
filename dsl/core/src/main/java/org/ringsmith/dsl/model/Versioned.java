package org.ringsmith.dsl.model;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** What {@code since} can mark as added later: a field, a context value or an operand. */
public interface Versioned {
    /** The version of all that has no mark. */
    int FIRST = 1;

    /** The version that added it. */
    int since();

    default boolean isAddedLater() {
        return since() > FIRST;
    }

    /** The first version and each that adds one of these, the oldest first. */
    static List<Integer> versions(Collection<? extends Versioned> all) {
        return IntStream.concat(IntStream.of(FIRST), all.stream().mapToInt(Versioned::since))
                .distinct()
                .sorted()
                .boxed()
                .toList();
    }

    /** The versions that lack some of these, the oldest first. No two of them lack the same ones. */
    static List<Integer> earlierVersions(Collection<? extends Versioned> all) {
        List<Integer> versions = versions(all);
        return versions.subList(0, versions.size() - 1);
    }

    /** The same things, with the older ones first and otherwise in their order. */
    static <T extends Versioned> List<T> oldestFirst(Collection<T> all) {
        return all.stream().sorted(Comparator.comparingInt(Versioned::since)).toList();
    }

    /** Those that a version has. */
    static <T extends Versioned> List<T> in(int version, Collection<T> all) {
        return all.stream().filter(each -> each.since() <= version).toList();
    }
}
