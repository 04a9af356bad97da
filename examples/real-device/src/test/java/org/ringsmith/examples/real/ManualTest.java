package org.ringsmith.examples.real;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ManualTest {
    private static final Path ROOT = Path.of(System.getProperty("ringsmith.root"));

    @Test
    void thePagesCodeIsCodeThatIsRun() throws IOException {
        Path sources = ROOT.resolve("examples/real-device/src");
        String code =
                Files.readString(sources.resolve("main/java/org/ringsmith/examples/real/checks/ManualExample.java"))
                        + Files.readString(sources.resolve("test/java/org/ringsmith/examples/real/Mlx5Scenario.java"))
                        + Files.readString(sources.resolve("test/c/application.c"));
        String page = Files.readString(ROOT.resolve("docs/real-devices.md"));

        assertThat(Pattern.compile("(?s)```(?:java|c)\n(.*?)```").matcher(page).results())
                .hasSize(3)
                .allSatisfy(block -> assertThat(code).containsIgnoringWhitespaces(block.group(1)));
    }
}
