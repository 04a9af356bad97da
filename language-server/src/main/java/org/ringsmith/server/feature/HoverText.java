package org.ringsmith.server.feature;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;

/** The paragraphs of a hover, in Markdown or in plain text. */
final class HoverText {
    private static final Pattern CODE_SPAN_OR_MARKUP = Pattern.compile("(?<!`)`[^`\\n]+`(?!`)|[\\\\`*_\\[\\]<>|#&~]");

    private final boolean markdown;
    private final List<String> paragraphs = new ArrayList<>();

    HoverText(boolean markdown) {
        this.markdown = markdown;
    }

    /** Shown in a fixed-width font. */
    void block(String language, String text) {
        String fence = "```";
        while (text.contains(fence)) {
            fence += "`";
        }
        paragraphs.add(markdown ? fence + language + "\n" + text + "\n" + fence : text);
    }

    /** An author's words stay text, but for what stands between backticks. */
    void prose(String text) {
        if (!text.isEmpty()) {
            paragraphs.add(markdown ? escape(text) : text);
        }
    }

    private static String escape(String text) {
        return CODE_SPAN_OR_MARKUP
                .matcher(text)
                .replaceAll(found ->
                        Matcher.quoteReplacement(found.group().length() > 1 ? found.group() : "\\" + found.group()));
    }

    /** Lines of two or more cells, aligned. */
    void table(List<List<String>> rows) {
        Map<Integer, Integer> widths = new HashMap<>();
        rows.forEach(row -> IntStream.range(0, row.size())
                .forEach(i -> widths.merge(i, row.get(i).length(), Math::max)));
        List<String> lines = new ArrayList<>();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int i = 0; i < row.size(); i++) {
                line.append(row.get(i))
                        .repeat(' ', widths.getOrDefault(i, 0) - row.get(i).length() + 2);
            }
            lines.add(line.toString().stripTrailing());
        }
        if (!lines.isEmpty()) {
            block("text", String.join("\n", lines));
        }
    }

    MarkupContent content() {
        return new MarkupContent(
                markdown ? MarkupKind.MARKDOWN : MarkupKind.PLAINTEXT, String.join("\n\n", paragraphs));
    }
}
