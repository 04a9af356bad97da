package org.ringsmith.dsl.resolve.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.QueueCode;

class QueueChecksTest {
    private static final String CASES = Acme.resource("edits.txt");

    @TestFactory
    Stream<DynamicTest> eachEditGivesExactlyItsFindings() {
        return Stream.of(CASES.split("(?m)^== "))
                .skip(1)
                .map(text -> text.lines().toList())
                .map(lines -> DynamicTest.dynamicTest(lines.getFirst(), () -> run(lines)));
    }

    private static void run(List<String> lines) {
        String text = Acme.edited(marked(lines, "[-+]").toArray(String[]::new));
        List<String> expected = marked(lines, "!");
        Analysis analysis = Descriptions.ofText(text);
        List<String> found = analysis.findings().stream()
                .map(f -> f.code().id() + " «" + Acme.at(text, f.span()) + "» " + f.message())
                .toList();
        assertThat(found).hasSameSizeAs(expected);
        for (int i = 0; i < found.size(); i++) {
            String[] parts = expected.get(i).split("» ", 2);
            assertThat(found.get(i)).startsWith(parts[0] + "» ").contains(parts[1]);
        }
        if (!analysis.hasErrors()) {
            assertThat(analysis.devices().getFirst().queues().workQueues()).hasSize(1);
        }
    }

    private static List<String> marked(List<String> lines, String mark) {
        return lines.stream()
                .filter(line -> line.matches(mark + ".*"))
                .map(line -> line.substring(1).strip())
                .toList();
    }

    @Test
    void everyCodeHasACase() {
        assertThat(QueueCode.values()).allMatch(code -> CASES.contains("! " + code.id() + " "));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "target = qn | target = qn * 2",
                "target = qn | ''",
                "'  key = p.lkey' | '  ignore p.lkey'",
                "AGAIN   -> moved = 0 | ''",
            })
    void everyFixLeavesTheDescriptionClean(String old, String faulty) {
        String text = Acme.edited(old, faulty);
        Finding finding = Descriptions.ofText(text).findings().getFirst();
        assertThat(finding.fixes())
                .isNotEmpty()
                .allSatisfy(
                        fix -> assertThat(Descriptions.ofText(fix.applyTo(text)).findings())
                                .isEmpty());
    }
}
