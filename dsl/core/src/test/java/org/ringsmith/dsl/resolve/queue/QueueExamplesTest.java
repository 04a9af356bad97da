package org.ringsmith.dsl.resolve.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.Context;

class QueueExamplesTest {
    private static final Pattern TOKEN = Pattern.compile("\\w+|[^\\w\\s]");
    private static final int EDITS = Integer.getInteger("ringsmith.edits", 25);

    static String text(String name) throws IOException {
        return Files.readString(
                Path.of(System.getProperty("ringsmith.root"), "examples", "devices", name, name + ".wqe"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"erdma", "hns", "xscale", "hfi1", "mlx5", "rxe", "nvme", "io_uring"})
    void isCleanAndShortAndHasDefaults(String name) throws IOException {
        Analysis analysis = Descriptions.ofText(text(name));
        assertThat(analysis.findings()).isEmpty();
        assertThat(text(name).lines()).hasSizeLessThan(500);
        for (Device device : analysis.devices()) {
            for (Context context : device.queues().contexts()) {
                assertThat(context.values())
                        .filteredOn(value -> value.fallback() == null)
                        .extracting(Context.Value::name)
                        .containsExactly(context.key());
            }
        }
    }

    /** A token is dropped, swapped for another or made the end of the file. Queues may go missing only with an error. */
    @ParameterizedTest
    @ValueSource(strings = {"erdma", "hns", "xscale", "mlx5", "rxe", "nvme", "io_uring", "shapes"})
    void halfTypedTextGivesFindingsOrQueues(String name) throws IOException {
        String text = (name.equals("shapes") ? Acme.resource("shapes.wqe") : text(name)).replaceAll("//.*", "");
        List<MatchResult> tokens = TOKEN.matcher(text).results().toList();
        Random random = new Random(name.hashCode());
        for (int i = 0; i < EDITS; i++) {
            MatchResult token =
                    tokens.get(tokens.size() - 1 - random.nextInt(tokens.size() * (i % 4 == 0 ? 2 : 1) / 2));
            String other =
                    i % 5 == 0 ? "" : tokens.get(random.nextInt(tokens.size())).group();
            String edited = text.substring(0, token.start()) + " " + other + " "
                    + (i % 20 == 1 ? "" : text.substring(token.end()));
            assertThatCode(() -> {
                        Analysis analysis = Descriptions.ofText(edited);
                        assertThat(analysis.hasErrors()
                                        || !analysis.devices()
                                                .getFirst()
                                                .queues()
                                                .workQueues()
                                                .isEmpty())
                                .isTrue();
                    })
                    .as("'%s' for '%s' at offset %s", other, token.group(), token.start())
                    .doesNotThrowAnyException();
        }
    }
}
