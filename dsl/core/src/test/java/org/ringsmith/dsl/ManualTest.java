package org.ringsmith.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.ringsmith.dsl.finding.Code;
import org.ringsmith.dsl.finding.Explanation;
import org.ringsmith.dsl.finding.Finding;

/** Runs the examples of the manual and of {@code explain}. */
class ManualTest {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^ *```wqe(| [^\\n]*)\\n(.*?)^ *```$");
    private static final String HEAD = """
            # Diagnostics

            Each finding has a code that never changes. An error stops generation, and a warning does not. Those marked
            so can be [allowed in place](language.md#allowing-an-oddity). `ringsmith explain CODE` prints these texts.

            <!-- Made from dsl/core/src/main/resources/org/ringsmith/dsl/finding/*.md by
                 ./build -pl dsl/core test -Dtest=ManualTest -Daccept -->

            | Code | Severity | Meaning |
            | --- | --- | --- |
            """;

    /**
     * A block has no findings, unless it is marked {@code error=CODE} or {@code fragment}. One marked {@code file=NAME}
     * can be imported by those after it on its page.
     */
    @TestFactory
    Stream<DynamicTest> everyBlockOfTheManualHolds() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        try (Stream<Path> docs = Files.walk(Checked.root().resolve("docs"))) {
            for (Path page : Stream.concat(docs, Stream.of(Checked.root().resolve("README.md")))
                    .sorted()
                    .toList()) {
                if (page.toString().endsWith(".md") && Files.exists(page) && !page.endsWith("diagnostics.md")) {
                    tests.addAll(blocks(page.getFileName().toString(), Files.readString(page)));
                }
            }
        }
        assertThat(tests).isNotEmpty();
        return tests.stream();
    }

    @TestFactory
    Stream<DynamicTest> everyCodeHasABadAndAGoodExample() {
        return Code.all().stream().flatMap(code -> {
            String text = Explanation.of(code).markdown();
            DynamicTest both = DynamicTest.dynamicTest(
                    code.id(), () -> assertThat(text).contains("```wqe error=" + code.id() + "\n", "```wqe\n"));
            return Stream.concat(Stream.of(both), blocks(code.id(), text).stream());
        });
    }

    @Test
    void theDiagnosticsPageIsUpToDate() throws IOException {
        StringBuilder page = new StringBuilder(HEAD);
        List<Explanation> all = Code.all().stream().map(Explanation::of).toList();
        all.forEach(each -> page.append("| [`%s`](#%<s) | %s | %s |\n"
                .formatted(each.code().id(), each.standing(), each.summary().replace("|", "\\|"))));
        all.forEach(each -> page.append("\n## ")
                .append(each.code().id())
                .append("\n\n")
                .append(each.labelled())
                .append('\n'));
        Path file = Checked.root().resolve("docs/diagnostics.md");
        if (Boolean.getBoolean("accept")) {
            Files.writeString(file, page);
        }
        assertThat(file).as("stale: run this test with -Daccept").hasContent(page.toString());
    }

    private static List<DynamicTest> blocks(String page, String markdown) {
        Map<Path, String> files = new HashMap<>();
        List<DynamicTest> tests = new ArrayList<>();
        for (Matcher block = BLOCK.matcher(markdown); block.find(); ) {
            String mark = block.group(1).strip();
            Path file = Path.of(mark.startsWith("file=") ? mark.substring("file=".length()) : "example.wqe");
            files.put(file, block.group(2));
            Map<Path, String> visible = Map.copyOf(files);
            if (!mark.equals("fragment")) {
                String name = page + ":"
                        + (markdown.substring(0, block.start()).lines().count() + 1);
                tests.add(DynamicTest.dynamicTest(name, () -> check(name, mark, file, visible)));
            }
        }
        return tests;
    }

    private static void check(String name, String mark, Path file, Map<Path, String> files) {
        assertThat(mark).as(name).matches("|error=[a-z-]+|file=\\S+");
        List<Finding> findings = new Descriptions(path -> Optional.ofNullable(files.get(path)), List.of())
                .analyze(List.of(file))
                .findings();
        if (mark.startsWith("error=")) {
            assertThat(findings)
                    .as(name)
                    .isNotEmpty()
                    .allMatch(finding -> mark.equals("error=" + finding.code().id()));
        } else {
            assertThat(findings).as(name).isEmpty();
        }
    }
}
