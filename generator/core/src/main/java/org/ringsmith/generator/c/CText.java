package org.ringsmith.generator.c;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** C source in Linux's style, built line by line. */
final class CText {
    private static final int WIDTH = 100;
    private static final int TAB = 8;

    private final StringBuilder text = new StringBuilder();
    private int depth;

    CText line(String line) {
        text.append(line.isEmpty() ? "" : "\t".repeat(depth)).append(line).append('\n');
        return this;
    }

    CText open(String line) {
        line(line);
        depth++;
        return this;
    }

    CText close(String line) {
        depth--;
        return line(line);
    }

    /** A statement that runs if the condition holds. */
    CText when(String condition, String statement) {
        return line("if (" + condition + ")").line("\t" + statement);
    }

    /** Opens a static inline function, which {@link #end()} closes. */
    CText function(String result, String name, List<String> parameters) {
        String head = "static inline " + result + (result.endsWith("*") ? "" : " ") + name + "(";
        StringBuilder line = new StringBuilder(head);
        for (int i = 0; i < parameters.size(); i++) {
            if (i > 0 && line.length() + parameters.get(i).length() + TAB + 2 > WIDTH) {
                line(line.toString().stripTrailing());
                line = new StringBuilder("\t\t");
            }
            line.append(parameters.get(i)).append(i + 1 < parameters.size() ? ", " : "");
        }
        return line(line + ")").open("{");
    }

    CText end() {
        return close("}").line("");
    }

    /** The paragraphs that are not empty, as a comment that no text of theirs can end or continue. */
    CText comment(String... paragraphs) {
        List<String> lines = new ArrayList<>();
        Stream.of(paragraphs)
                .filter(paragraph -> !paragraph.isBlank())
                .forEach(paragraph -> paragraph
                        .strip()
                        .lines()
                        .map(line -> line.replaceAll("[\\p{C}\\\\]", " ")
                                .replaceAll("(?<=\\*)(?=/)|(?<=/)(?=\\*)|(?<=\\?)(?=\\?)", " ")
                                .stripTrailing())
                        .forEach(lines::add));
        if (lines.size() == 1) {
            line("/* " + lines.getFirst() + " */");
        } else if (!lines.isEmpty()) {
            line("/*");
            lines.forEach(line -> line((" * " + line).stripTrailing()));
            line(" */");
        }
        return this;
    }

    static String string(String text) {
        StringBuilder literal = new StringBuilder("\"");
        for (byte b : text.getBytes(StandardCharsets.UTF_8)) {
            if (b == '"' || b == '\\' || (b == '?' && literal.charAt(literal.length() - 1) == '?')) {
                literal.append('\\').append((char) b);
            } else if (b < ' ' || b > '~') {
                literal.append("\\%03o".formatted(b & 0xff));
            } else {
                literal.append((char) b);
            }
        }
        return literal.append('"').toString();
    }

    /** An unsigned constant, as wide as it needs to be, or of 64 bits if asked. */
    static String unsigned(long value, boolean wide) {
        String digits = value >= 0 && value < 10 ? Long.toString(value) : "0x" + Long.toHexString(value);
        return digits + (wide ? "ull" : "u");
    }

    static String number(long value, boolean signed) {
        if (value >= 0 && value <= Short.MAX_VALUE) {
            return Long.toString(value);
        }
        if (!signed) {
            return unsigned(value, false);
        }
        return value == Long.MIN_VALUE ? "(" + (value + 1) + "ll - 1)" : value + (value == (int) value ? "" : "ll");
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
