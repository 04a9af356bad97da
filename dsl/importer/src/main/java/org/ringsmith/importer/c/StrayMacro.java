package org.ringsmith.importer.c;

import java.util.List;
import java.util.regex.Pattern;

/**
 * A name that stands before or between declarations, where only a macro can, but is not defined.
 *
 * @param arguments their tokens and parentheses with blanks between, or empty
 * @param nextOffset that of the token after it
 * @param beforeDefinition whether a typedef, or the definition of a struct, union or enum, follows at once
 */
record StrayMacro(String name, String arguments, int offset, int nextOffset, boolean beforeDefinition) {
    private static final Pattern DEFINITION = Pattern.compile("\\b(?:struct|union) \\w+(?= \\{)");

    /** Whether they are what {@code #pragma pack} takes. */
    static boolean isPackLimit(String arguments) {
        return arguments.matches("\\( (push , )?([1248]|16) \\)");
    }

    /** The structs that its arguments define, each as {@code struct x}. */
    List<String> wrapped() {
        return DEFINITION
                .matcher(arguments)
                .results()
                .map(definition -> definition.group())
                .toList();
    }
}
