package org.ringsmith.generator.java.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A made-up device, as one case of {@code variants.txt} changes it.
 *
 * @param missingSides why the device's side of a queue is left out
 */
record Variant(String title, String text, List<String> missingSides) {

    static String resource(String name) {
        try (InputStream in = Variant.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Stream<Variant> all() {
        return Stream.of(resource("variants.txt").split("(?m)^== ")).skip(1).map(Variant::parse);
    }

    private static Variant parse(String block) {
        String title = block.lines().findFirst().orElseThrow();
        String text = resource(title.substring(0, title.indexOf(':')) + ".wqe");
        List<String> edits = marked(block, "[-+]");
        for (int i = 0; i < edits.size(); i += 2) {
            Pattern old = Pattern.compile(
                    Stream.of(edits.get(i).split("…", -1)).map(Pattern::quote).collect(Collectors.joining(".*?")),
                    Pattern.DOTALL);
            assertThat(text).as(title).containsPattern(old);
            text = old.matcher(text).replaceAll(Matcher.quoteReplacement(edits.get(i + 1)));
        }
        return new Variant(title, text, marked(block, "!"));
    }

    private static List<String> marked(String block, String mark) {
        return block.lines()
                .filter(line -> line.matches(mark + ".*"))
                .map(line -> line.substring(1).strip())
                .toList();
    }

    @Override
    public String toString() {
        return title;
    }
}
