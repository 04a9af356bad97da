package org.ringsmith.dsl.diff;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.diff.report.Report;
import org.ringsmith.dsl.diff.report.Verdict;

/** Compares descriptions given as text. */
final class Diffs {
    private Diffs() {}

    static Report of(String before, String after) {
        try {
            return Diff.between(
                    Version.of("old", Descriptions.ofText(before)), Version.of("new", Descriptions.ofText(after)));
        } catch (InputException e) {
            throw new AssertionError(e.getMessage(), e);
        }
    }

    static Report ofDevice(String before, String after) {
        return of("device d {\n" + before + "\n}", "device d {\n" + after + "\n}");
    }

    /** Each change as its kind and path, then WIRE and SOURCE for what it breaks. */
    static List<String> lines(Report report) {
        return report.changes().stream()
                .map(change -> change.kind().id() + " " + change.path()
                        + (change.wire() == Verdict.BREAKING ? " WIRE" : "")
                        + (change.source() == Verdict.BREAKING ? " SOURCE" : ""))
                .toList();
    }

    /** Replaces each text, which must be there, by the one after it. */
    static String edit(String text, String... replacements) {
        String edited = text;
        for (int i = 0; i < replacements.length; i += 2) {
            assertThat(edited).contains(replacements[i]);
            edited = edited.replace(replacements[i], replacements[i + 1]);
        }
        return edited;
    }
}
