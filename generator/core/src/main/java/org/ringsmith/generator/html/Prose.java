package org.ringsmith.generator.html;

import static org.ringsmith.generator.diagram.Markup.escape;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A doc comment as markup: paragraphs, lists and code. All else in it stays text, so this is not Markdown. */
final class Prose {
    private static final Pattern CODE_SPAN = Pattern.compile("`([^`\n]+)`");
    private static final Pattern ITEM = Pattern.compile("([-*+]|(\\d{1,3})[.)]) +");
    private static final String FENCE = "```";
    private static final int CODE_INDENT = 4;
    private static final int MAX_DEPTH = 8;

    private final Deque<String> lines;
    private final int depth;
    private final StringBuilder out = new StringBuilder();

    private Prose(List<String> lines, int depth) {
        this.lines = new ArrayDeque<>(lines);
        this.depth = depth;
    }

    static String blocks(String text) {
        return new Prose(text.replace("\t", " ".repeat(CODE_INDENT)).lines().toList(), 0).write();
    }

    /** Text in which backquotes mark code. */
    static String inline(String text) {
        return CODE_SPAN.matcher(escape(text)).replaceAll("<code>$1</code>");
    }

    private String write() {
        while (!lines.isEmpty()) {
            String line = lines.getFirst();
            if (line.isBlank()) {
                lines.removeFirst();
            } else if (isFence(line)) {
                lines.removeFirst();
                code(take(next -> !isFence(next)));
                lines.pollFirst();
            } else if (isItem(line)) {
                list();
            } else if (indent(line) >= CODE_INDENT) {
                code(take(next -> !next.isBlank() && indent(next) >= CODE_INDENT));
            } else {
                List<String> paragraph = take(next -> !next.isBlank() && !isFence(next) && !isItem(next));
                out.append("<p>").append(inline(String.join("\n", paragraph))).append("</p>");
            }
        }
        return out.toString();
    }

    private void code(List<String> block) {
        out.append("<pre>")
                .append(escape(String.join("\n", block).stripIndent()))
                .append("</pre>");
    }

    private void list() {
        int indent = indent(lines.getFirst());
        boolean numbered = isNumbered(lines.getFirst());
        out.append(numbered ? "<ol>" : "<ul>");
        while (!lines.isEmpty() && isItem(lines.getFirst()) && isNumbered(lines.getFirst()) == numbered) {
            String first = lines.removeFirst().strip();
            Matcher marker = ITEM.matcher(first);
            int width = marker.lookingAt() ? marker.end() : 0;
            List<String> item = new ArrayList<>(List.of(first.substring(width)));
            item.addAll(take(next -> !next.isBlank() && indent(next) > indent));
            // Its number may be a code, so the author's own is kept.
            out.append(numbered ? "<li value=\"" + marker.group(2) + "\">" : "<li>")
                    .append(new Prose(item, depth + 1).write())
                    .append("</li>");
        }
        out.append(numbered ? "</ol>" : "</ul>");
    }

    private List<String> take(Predicate<String> belongs) {
        List<String> taken = new ArrayList<>();
        while (!lines.isEmpty() && belongs.test(lines.getFirst())) {
            taken.add(lines.removeFirst());
        }
        return taken;
    }

    private boolean isItem(String line) {
        return depth < MAX_DEPTH && ITEM.matcher(line.strip()).lookingAt();
    }

    private static boolean isNumbered(String item) {
        return Character.isDigit(item.strip().charAt(0));
    }

    private static boolean isFence(String line) {
        return line.strip().startsWith(FENCE) && line.indexOf(FENCE) == line.lastIndexOf(FENCE);
    }

    private static int indent(String line) {
        return line.length() - line.stripLeading().length();
    }
}
