package org.ringsmith.generator.java.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ringsmith.generator.CompiledDevice;
import org.ringsmith.generator.GeneratedFile;
import org.ringsmith.generator.c.COptions;
import org.ringsmith.generator.c.Flavor;
import org.ringsmith.generator.c.queue.CQueues;

/** Keeps one small device's generated queues, so that a change to the output shows in review. {@code -Daccept} takes it. */
class GoldenQueuesTest {
    private static final Path ROOT = Path.of(System.getProperty("ringsmith.root"));
    private static final Path GOLDEN =
            ROOT.resolve("generator/core/src/test/resources/org/ringsmith/generator/java/queue/golden.txt");

    @Test
    void theQueuesWorkAndReadAsRecorded(@TempDir Path folder) throws Exception {
        CompiledDevice compiled = CompiledDevice.of(CompiledDevice.resolve(Variant.resource("golden.wqe")), folder);
        assertThat(Trials.run(compiled, 1, true).completed()).isPositive();
        Path sources = compiled.sources().resolve("org/example/tiny");
        String text = Files.readString(sources.resolve("TinySendQueue.java"))
                + Files.readString(sources.resolve("TinyCompletionQueue.java"));
        assertRecorded(GOLDEN, text);
    }

    @Test
    void theCReadsAsRecorded() throws Exception {
        CQueues queues =
                new CQueues(CompiledDevice.resolve(Variant.resource("golden.wqe")), Flavor.USER, COptions.DEFAULT);
        assertRecorded(
                GOLDEN.resolveSibling("golden-c.txt"),
                queues.files().stream()
                        .filter(file -> List.of(queues.path("queues"), queues.path("verbs"))
                                .contains(file.path()))
                        .map(GeneratedFile::text)
                        .collect(Collectors.joining()));
    }

    private static void assertRecorded(Path golden, String text) throws IOException {
        if (Boolean.getBoolean("accept")) {
            Files.writeString(golden, text);
        }
        assertThat(golden)
                .as("if the change is wanted, run this test with -Daccept")
                .hasContent(text);
    }

    @Test
    void codesAndFlagsAreNamed(@TempDir Path folder) throws Exception {
        String text = Variant.resource("golden.wqe")
                .replace("enum Op {", "flags Access { read = 1  write = 2  atomic = 8 }  enum Op {")
                .replace("[15:8] size", "[15:8] size  [19:16] access: Access")
                .replace("size = sq.size", "size = sq.size  access = read | atomic");
        Path sources = CompiledDevice.of(CompiledDevice.resolve(text), folder).sources();
        assertThat(Files.readString(sources.resolve("org/example/tiny/TinySendQueue.java")))
                .contains("op = WRITE", "access = read | atomic");
    }

    @Test
    void theArchitecturePageQuotesThem() throws Exception {
        String page = Files.readString(ROOT.resolve("docs/architecture.md"));
        Map<String, String> sources =
                Map.of("wqe fragment", Variant.resource("golden.wqe"), "java", Files.readString(GOLDEN));
        sources.forEach((language, source) -> {
            String block = page.split("```" + language + "\n", -1)[1].split("```", -1)[0];
            assertThat(source).containsIgnoringWhitespaces(block);
        });
    }
}
