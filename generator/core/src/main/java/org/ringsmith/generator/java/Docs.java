package org.ringsmith.generator.java;

import com.palantir.javapoet.CodeBlock;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.generator.java.names.JavaNames;

/** Assembles Javadoc from paragraphs that are already safe. */
final class Docs {
    private static final int WIDTH = 104;
    private static final Pattern CODE_SPAN = Pattern.compile("`([^`\n]+)`");

    private Docs() {}

    /** What the description's author wrote, with its `code` spans kept. */
    static String of(Origin origin) {
        return CODE_SPAN.matcher(JavaNames.javadoc(origin.doc())).replaceAll("<code>$1</code>");
    }

    static String code(String name) {
        return "{@code " + name + "}";
    }

    /** Empty paragraphs are left out. One that starts with {@code @} is a block tag. */
    static CodeBlock paragraphs(String... paragraphs) {
        StringBuilder text = new StringBuilder();
        boolean inTags = false;
        for (String paragraph : paragraphs) {
            if (!paragraph.isBlank()) {
                boolean isTag = paragraph.startsWith("@");
                if (!text.isEmpty() && !inTags) {
                    text.append(isTag ? "\n" : "\n<p>");
                }
                inTags = isTag;
                String body = isTag ? paragraph.replace("\n\n<p>", " ") : paragraph;
                text.append(wrapped(body.strip(), isTag ? "\n    " : "\n")).append('\n');
            }
        }
        return text.isEmpty() ? CodeBlock.of("") : CodeBlock.of("$L", text.toString());
    }

    private static String wrapped(String text, String lineBreak) {
        return Arrays.stream(text.split("\n", -1))
                .map(line -> wrappedLine(line, lineBreak))
                .collect(Collectors.joining(lineBreak));
    }

    private static String wrappedLine(String line, String lineBreak) {
        StringBuilder text = new StringBuilder();
        int start = 0;
        while (line.length() - start > WIDTH) {
            int space = line.lastIndexOf(' ', start + WIDTH);
            if (space <= start) {
                break;
            }
            text.append(line, start, space).append(lineBreak);
            start = space + 1;
        }
        return text.append(line, start, line.length()).toString();
    }
}
