package org.ringsmith.dsl.diff;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.ringsmith.dsl.diff.report.Change;
import org.ringsmith.dsl.diff.report.ChangeKind;
import org.ringsmith.dsl.diff.report.Report;
import org.ringsmith.dsl.diff.report.Verdict;
import org.ringsmith.dsl.model.Span;

class MarkdownReportTest {
    private static List<Change> changes(int count, Verdict wire, Verdict source, String message) {
        return Collections.nCopies(
                count,
                new Change(
                        ChangeKind.FIELD_MOVED,
                        "A.a",
                        wire,
                        source,
                        message,
                        List.of(),
                        List.of("B"),
                        Span.NONE,
                        "",
                        null));
    }

    @Test
    void fitsACommentWithBreaksFirstAndCountsTheRest() {
        List<Change> all = new ArrayList<>(changes(700, Verdict.COMPATIBLE, Verdict.COMPATIBLE, "harmless"));
        all.addAll(changes(2000, Verdict.COMPATIBLE, Verdict.BREAKING, "renamed to größe"));
        all.addAll(changes(1, Verdict.BREAKING, Verdict.COMPATIBLE, "x".repeat(70_000)));
        String markdown = new Report("old", "new", all, List.of(), List.of(), List.of()).markdown();

        long shown =
                markdown.lines().filter(line -> line.contains("renamed to")).count();
        assertThat(markdown.getBytes(UTF_8).length).isBetween(64_000, 65_536);
        assertThat(markdown)
                .containsSubsequence(
                        "2701 changes",
                        "(68000 characters left out) | **breaking**",
                        "renamed to",
                        "- breaks of source code alone: " + (2000 - shown) + "\n",
                        "- compatible changes: 700\n",
                        "- lists of what a declaration affects: 1\n")
                .doesNotContain("harmless");
    }
}
