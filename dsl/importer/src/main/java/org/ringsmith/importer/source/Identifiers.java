package org.ringsmith.importer.source;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the spelling of a C name shows. */
public final class Identifiers {
    private static final Pattern PACKING = Pattern.compile("(?i)pack(?!et|age|ing)|align|pragma");

    private Identifiers() {}

    /** Its parts between underscores, in lower case. */
    public static List<String> parts(String name) {
        return Stream.of(lower(name).split("_+"))
                .filter(part -> !part.isEmpty())
                .toList();
    }

    public static String lower(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    /** The longest start that all share and that ends in an underscore; it leaves something of each. */
    public static String commonPrefix(List<String> names) {
        String prefix = names.getFirst();
        for (String name : names) {
            int length = 0;
            while (length < Math.min(prefix.length(), name.length() - 1)
                    && prefix.charAt(length) == name.charAt(length)) {
                length++;
            }
            prefix = prefix.substring(0, length);
        }
        return prefix.substring(0, prefix.lastIndexOf('_') + 1);
    }

    /** In capitals, or in the style that C keeps for compilers and their libraries. */
    public static boolean isSpelledAsMacro(String name) {
        return name.matches("__\\w+|_[A-Z]\\w*|[A-Z][A-Z\\d_]+");
    }

    public static boolean speaksOfPacking(String text) {
        return PACKING.matcher(text).find();
    }
}
