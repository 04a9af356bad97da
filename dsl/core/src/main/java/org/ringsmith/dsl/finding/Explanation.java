package org.ringsmith.dsl.finding;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * What a code means, with a bad and a good example.
 *
 * @param markdown a one-sentence summary, more prose, and the examples in fenced blocks
 */
public record Explanation(Code code, String markdown) {
    private static final Map<String, String> TEXTS = read("core.md", "queues.md");

    public static Explanation of(Code code) {
        return new Explanation(code, TEXTS.getOrDefault(code.id(), ""));
    }

    public String summary() {
        return markdown.split("\n\n", 2)[0].replace('\n', ' ');
    }

    /** The text with a line before each example that says which it is. */
    public String labelled() {
        return markdown.replace("\n```wqe error=", "\nBad:\n\n```wqe error=")
                .replace("\n```wqe\n", "\nGood:\n\n```wqe\n");
    }

    /** How the finding is treated, as a phrase. */
    public String standing() {
        return code.severity() + (code.isAllowable() ? ", can be allowed" : "");
    }

    private static Map<String, String> read(String... resources) {
        Map<String, String> texts = new HashMap<>();
        for (String resource : resources) {
            try (InputStream in = Explanation.class.getResourceAsStream(resource)) {
                String text = in == null ? "" : new String(in.readAllBytes(), StandardCharsets.UTF_8);
                Pattern.compile("(?m)^## ")
                        .splitAsStream("\n" + text.replace("\r\n", "\n"))
                        .skip(1)
                        .forEach(section -> {
                            int headingEnd = section.indexOf('\n');
                            texts.put(
                                    section.substring(0, headingEnd),
                                    section.substring(headingEnd).strip());
                        });
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return texts;
    }
}
