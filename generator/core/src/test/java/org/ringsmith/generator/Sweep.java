package org.ringsmith.generator;

import java.util.List;
import java.util.stream.IntStream;

/** A long list of cases is cut to every third, unless {@code -Dringsmith.everyCase} asks for all, as CI does. */
public final class Sweep {
    private Sweep() {}

    public static <T> List<T> of(List<T> cases) {
        int step = Boolean.getBoolean("ringsmith.everyCase") ? 1 : 3;
        return IntStream.range(0, cases.size())
                .filter(i -> i % step == 0)
                .mapToObj(cases::get)
                .toList();
    }
}
