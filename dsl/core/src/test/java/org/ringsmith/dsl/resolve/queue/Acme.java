package org.ringsmith.dsl.resolve.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.queue.Queues;

/** The made-up device of these tests. */
final class Acme {
    static final String TEXT = resource("acme.wqe");

    private Acme() {}

    static String resource(String name) {
        try (InputStream in = Acme.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Takes pairs of old and new text. */
    static String edited(String... edits) {
        return edit(TEXT, List.of(edits));
    }

    static String edit(String original, List<String> edits) {
        String text = original;
        for (int i = 0; i < edits.size(); i += 2) {
            assertThat(text).containsOnlyOnce(edits.get(i));
            text = text.replace(edits.get(i), edits.get(i + 1));
        }
        return text;
    }

    /** The queues of the last device, which must have no errors. */
    static Queues queues(String text) {
        Analysis analysis = Descriptions.ofText(text);
        assertThat(analysis.findings()).noneMatch(finding -> finding.isError());
        return analysis.devices().getLast().queues();
    }

    static String at(String text, Span span) {
        return text.substring(span.offset(), span.offset() + span.length());
    }
}
