package org.ringsmith.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.device.Device;

/** Shorthands for tests that analyse one text. */
final class Checked {
    private Checked() {}

    /** The last device of a text that has no findings. */
    static Device device(String text) {
        Analysis analysis = Descriptions.ofText(text);
        assertThat(analysis.findings()).isEmpty();
        return analysis.devices().getLast();
    }

    /** Each as {@code code: message}. */
    static List<String> messages(String text) {
        return messages(Descriptions.ofText(text));
    }

    static List<String> messages(Analysis analysis) {
        return analysis.findings().stream()
                .map(finding -> finding.code().id() + ": " + finding.message())
                .toList();
    }

    static Finding onlyFinding(String text) {
        List<Finding> findings = Descriptions.ofText(text).findings();
        assertThat(findings).hasSize(1);
        return findings.getFirst();
    }

    static String textAt(String text, Span span) {
        return text.substring(span.offset(), span.offset() + span.length());
    }

    static Path root() {
        return Path.of(System.getProperty("ringsmith.root"));
    }
}
