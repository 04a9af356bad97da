package org.ringsmith.generator.c;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** C source in Linux's style, built line by line. */
public final class CText {
    private static final int WIDTH = 100;
    private static final int TAB = 8;

    private final StringBuilder text = new StringBuilder();
    private int depth;

    public CText line(String line) {
        text.append(line.isEmpty() ? "" : "\t".repeat(depth)).append(line).append('\n');
        return this;
    }

    public CText open(String line) {
        line(line);
        depth++;
        return this;
    }

    public CText close(String line) {
        depth--;
        return line(line);
    }

    public CText indented() {
        depth++;
        return this;
    }

    public CText outdented() {
        depth--;
        return this;
    }

    public CText append(CText other) {
        text.append(other.text);
        return this;
    }

    /** Puts a line before all others. */
    public void prepend(String line) {
        text.insert(0, "\t".repeat(depth) + line + "\n");
    }

    /** A line of code, broken if it is too long. */
    public CText code(String line) {
        LineBreaks.of(line, WIDTH - TAB * depth).forEach(this::line);
        return this;
    }

    /** The head of a branch or a loop, and what {@code body} prints, which needs no braces if it is one statement. */
    public CText block(String head, Runnable body) {
        code(head);
        int start = text.length();
        depth++;
        body.run();
        depth--;
        if (text.substring(start).matches("[^\n]*;\n")) {
            return this;
        }
        text.insert(start - 1, " {");
        return line("}");
    }

    /** A statement that runs if the condition holds. */
    public CText when(String condition, String statement) {
        return code("if (" + condition + ")").indented().code(statement).outdented();
    }

    /** Opens a static inline function, which {@link #end()} closes. */
    public CText function(String result, String name, List<String> parameters) {
        return function("static inline " + result + (result.endsWith("*") ? "" : " ") + name + "(", parameters);
    }

    public CText function(String linkage, String result, String name, List<String> parameters) {
        String start = linkage + " " + result + (result.endsWith("*") ? "" : " ");
        if (start.length() + name.length() + parameters.getFirst().length() + 2 <= WIDTH) {
            return function(start + name + "(", parameters);
        }
        return line(start.strip()).function(name + "(", parameters);
    }

    private CText function(String head, List<String> parameters) {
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

    public CText end() {
        return close("}").line("");
    }

    /** The paragraphs that are not empty, as a comment that no text of theirs can end or continue. */
    public CText comment(String... paragraphs) {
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

    public static String string(String text) {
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
    public static String unsigned(long value, boolean wide) {
        String digits = value >= 0 && value < 10 ? Long.toString(value) : "0x" + Long.toHexString(value);
        return digits + (wide ? "ull" : "u");
    }

    public static String number(long value, boolean signed) {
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
