package org.ringsmith.dsl.syntax;

/** String literals. Only {@code \"} and {@code \\} are escapes; any other backslash is itself. */
public final class Strings {
    private Strings() {}

    public static String quote(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replaceAll("\\R", " ") + '"';
    }

    static String unquote(String literal) {
        StringBuilder text = new StringBuilder();
        for (int i = 1; i < literal.length() - 1; i++) {
            if (literal.charAt(i) == '\\' && "\\\"".indexOf(literal.charAt(i + 1)) >= 0) {
                i++;
            }
            text.append(literal.charAt(i));
        }
        return text.toString();
    }
}
