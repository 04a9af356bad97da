package org.ringsmith.generator;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Hands out identifiers that differ from each other, by adding underscores. */
public final class NameScope {
    private final Set<String> taken = new HashSet<>();

    public NameScope(String... reserved) {
        taken.addAll(List.of(reserved));
    }

    public boolean isFree(String name) {
        return !taken.contains(name);
    }

    public String claim(String name) {
        String free = name;
        while (!taken.add(free)) {
            free += "_";
        }
        return free;
    }
}
