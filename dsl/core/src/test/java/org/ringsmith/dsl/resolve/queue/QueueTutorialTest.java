package org.ringsmith.dsl.resolve.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.ringsmith.dsl.Descriptions;

/** The description of docs/tutorial.md, and the findings that the page promises. */
class QueueTutorialTest {
    private static List<MatchResult> onPage(String regex) throws IOException {
        String page = Files.readString(Path.of(System.getProperty("ringsmith.root"), "docs", "tutorial.md"));
        return Pattern.compile(regex).matcher(page).results().toList();
    }

    private static String pieces() throws IOException {
        return onPage("(?s)```wqe[^\n]*\n(.*?)```").stream()
                .map(block -> block.group(1))
                .collect(Collectors.joining());
    }

    private static List<String> lines(String text) {
        return text.lines()
                .map(line -> line.replaceAll("//.*|\\s", ""))
                .filter(line -> !line.isEmpty())
                .toList();
    }

    @Test
    void thePiecesAreTheExample() throws IOException {
        String whole = "package org.ringsmith.devices\ndevice nvme {\n" + pieces() + "}";

        assertThat(Descriptions.ofText(whole).findings()).isEmpty();
        assertThat(lines(whole)).containsExactlyInAnyOrderElementsOf(lines(QueueExamplesTest.text("nvme")));
    }

    @Test
    void eachSlipGivesItsFinding() throws IOException {
        String whole = "device nvme {\n" + pieces() + "}";

        assertThat(onPage("\\| `(.*)` \\| `(.*)` \\| `(.*)` \\|"))
                .hasSize(5)
                .allSatisfy(row -> assertThat(Descriptions.ofText(whole.replace(row.group(1), row.group(2)))
                                .findings())
                        .singleElement()
                        .satisfies(finding -> assertThat(finding.message()).startsWith(row.group(3))));
    }
}
