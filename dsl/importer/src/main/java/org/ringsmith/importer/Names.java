package org.ringsmith.importer;

import java.util.HashSet;
import java.util.Set;

/** The names of one scope. C's are kept wherever the language allows. */
final class Names {
    private final Set<String> taken = new HashSet<>();

    /** The name, with an underscore added as often as it is taken. */
    String claim(String name) {
        String free = legal(name);
        while (!taken.add(free)) {
            free += "_";
        }
        return free;
    }

    /** As {@link #claim}, for a name that could be taken for one of the language's own types. */
    String claimType(String name) {
        return claim(name.matches("(le|be|u)\\d+|bool") ? name + "_" : name);
    }

    /** The stem with the lowest number, from 0, that makes it free. */
    String claimNumbered(String stem) {
        int number = 0;
        while (!taken.add(stem + number)) {
            number++;
        }
        return stem + number;
    }

    static String legal(String name) {
        String legal = name.replaceAll("\\W", "_");
        return legal.matches("\\d.*|_|") ? "_" + legal : legal;
    }
}
