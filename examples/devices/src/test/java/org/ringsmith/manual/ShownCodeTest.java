package org.ringsmith.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The Java and C that the manual shows stand in files that tests run. */
class ShownCodeTest {
    private static final Path ROOT = Path.of(System.getProperty("ringsmith.root"));
    private static final Pattern BLOCK = Pattern.compile("(?s)```(?:java|c)\n(.*?)```");

    /** Each page, with the files under examples that hold its code. */
    static Stream<Arguments> pages() {
        String devices = "devices/src/test/java/org/ringsmith/devices/";
        String pingPong = "ping-pong/src/test/java/org/ringsmith/examples/ManualTest.java";
        return Stream.of(
                arguments("tutorial.md", List.of(devices + "tutorial/TutorialTest.java")),
                arguments("posting.md", List.of(devices + "conformance/PostingManualTest.java")),
                arguments("java-api.md", List.of(pingPong)),
                arguments("loopback.md", List.of(pingPong)),
                arguments(
                        "queue-kinds.md",
                        List.of(
                                "ping-pong/src/test/java/org/ringsmith/examples/QueueKindsManualTest.java",
                                "../generator/core/src/test/java/org/ringsmith/generator/java/sim/AddedOperandsTest.java")),
                arguments(
                        "real-devices.md",
                        List.of(
                                "real-device/src/main/java/org/ringsmith/examples/real/checks/ManualExample.java",
                                "real-device/src/test/java/org/ringsmith/examples/real/Mlx5Scenario.java",
                                "real-device/src/test/c/application.c")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("pages")
    void thePageShowsCodeThatIsRun(String page, List<String> files) throws IOException {
        StringBuilder code = new StringBuilder();
        for (String file : files) {
            code.append(Files.readString(ROOT.resolve("examples").resolve(file)));
        }

        assertThat(BLOCK.matcher(Files.readString(ROOT.resolve("docs").resolve(page)))
                        .results())
                .isNotEmpty()
                .allSatisfy(block -> assertThat(code).containsIgnoringWhitespaces(block.group(1)));
    }
}
