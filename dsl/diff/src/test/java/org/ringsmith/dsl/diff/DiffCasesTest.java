package org.ringsmith.dsl.diff;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.ringsmith.dsl.diff.report.Report;

/** Runs cases.txt, whose head explains it. */
class DiffCasesTest {
    @TestFactory
    Stream<DynamicTest> cases() throws IOException {
        String text;
        try (InputStream in = getClass().getResourceAsStream("cases.txt")) {
            text = new String(in.readAllBytes(), UTF_8);
        }
        return Arrays.stream(text.split("(?m)^== "))
                .skip(1)
                .map(each -> each.lines().toList())
                .map(lines -> DynamicTest.dynamicTest(lines.getFirst(), () -> check(lines.subList(1, lines.size()))));
    }

    private static void check(List<String> lines) {
        String before = String.join("\n", marked(lines, "- "));
        String after = String.join("\n", marked(lines, "+ "));
        Report report = Diffs.ofDevice(before, after);
        assertThat(Diffs.lines(report)).containsExactlyInAnyOrderElementsOf(marked(lines, "!"));
        marked(lines, "?").forEach(words -> assertThat(report.text()).contains(words));
        assertThat(Diffs.ofDevice(after, after).changes()).isEmpty();
    }

    private static List<String> marked(List<String> lines, String marks) {
        return lines.stream()
                .filter(line -> !line.isEmpty() && marks.indexOf(line.charAt(0)) >= 0)
                .map(line -> line.substring(1).strip())
                .toList();
    }
}
