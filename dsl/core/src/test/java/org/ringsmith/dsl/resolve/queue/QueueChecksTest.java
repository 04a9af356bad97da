package org.ringsmith.dsl.resolve.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.dsl.show.RequestText;
import org.ringsmith.dsl.show.Show;
import org.ringsmith.dsl.show.Shown;

class QueueChecksTest {
    /** Each file of cases, and the description that they edit. */
    private static final Map<String, String> FILES = new TreeMap<>(
            Map.of("edits.txt", "acme.wqe", "lan-edits.txt", "lan.wqe", "shapes-edits.txt", "shapes.wqe"));

    @TestFactory
    Stream<DynamicTest> eachEditGivesExactlyItsFindings() {
        return FILES.entrySet().stream()
                .flatMap(file -> Stream.of(Acme.resource(file.getKey()).split("(?m)^== "))
                        .skip(1)
                        .map(text -> text.lines().toList())
                        .map(lines -> DynamicTest.dynamicTest(
                                lines.getFirst(), () -> run(Acme.resource(file.getValue()), lines))));
    }

    private static void run(String description, List<String> lines) {
        String text = Acme.edit(description, marked(lines, "[-+]"));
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
            assertThat(analysis.devices().getFirst().queues().workQueues()).isNotEmpty();
        }
        drawDrafts(analysis.devices().getFirst());
    }

    /** Whatever the error, a draft gives bytes or a reason, and stands apart from the sound queues. */
    private static void drawDrafts(Device device) {
        assertThat(device.queues().drafts().isEmpty() || device.queues().all().isEmpty())
                .isTrue();
        Device drafted = device.drafted();
        for (WorkQueue queue : drafted.queues().workQueues()) {
            for (WorkQueue.Entry entry : queue.entries()) {
                try {
                    Shown shown = Show.request(drafted, queue, entry.kind(), Map.of());
                    assertThat(RequestText.of(shown)).startsWith(entry.kind().name());
                } catch (InputException noQueueCanBeCreated) {
                    assertThat(noQueueCanBeCreated).hasMessageContaining("can be created");
                }
            }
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
        String cases = FILES.keySet().stream().map(Acme::resource).collect(Collectors.joining());
        assertThat(QueueCode.values()).allMatch(code -> cases.contains("! " + code.id() + " "));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "any_depth = true | \"\" | 'any_depth = true'",
                "depth = 4  slot_size = 8 | depth = 6  slot_size = 8 | 'any_depth = true'",
                "psn = psn.index | psn = psn | 'psn.index'",
                "ends nothing | id = 0 | 'skip'",
                "tail_count = | head_count = | 'tail_count'",
                "rings = 2 | tail = 2 | 'head'",
                "each through | through | 'each' before 'through'",
            })
    void helpNamesWhatWasMeant(String old, String faulty, String meant) {
        String text = Acme.resource("shapes.wqe").replace(old, faulty);
        assertThat(Descriptions.ofText(text).findings())
                .anySatisfy(finding -> assertThat(finding.help()).contains(meant));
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
