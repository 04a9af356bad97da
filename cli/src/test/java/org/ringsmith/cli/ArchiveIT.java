package org.ringsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ringsmith.notices.Archive;

/** Unpacks the CLI archive into a folder with a space, and uses it as the README says. */
class ArchiveIT {
    private static final boolean HAS_UNZIP = Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .anyMatch(folder -> Files.isExecutable(Path.of(folder, "unzip")));

    @TempDir
    static Path folder;

    private static Path home;

    @BeforeAll
    static void unpack() throws Exception {
        if (HAS_UNZIP) {
            home = Files.createDirectory(folder.resolve("my tools"));
            String name = "ringsmith-" + System.getProperty("ringsmith.version");
            Files.copy(
                    Path.of(System.getProperty("ringsmith.root"), "cli/target", name + ".zip"),
                    home.resolve("archive.zip"));
            shell("unzip -q archive.zip");
            home = home.resolve(name);
        }
    }

    @BeforeEach
    void needsUnzip() {
        assumeTrue(HAS_UNZIP, "needs unzip: apt-get install unzip");
    }

    @Test
    void runsTheReadmesFirstCommand() throws Exception {
        String readme = Files.readString(home.resolve("README.md"));
        String command = readme.lines()
                .dropWhile(line -> !line.equals("```sh"))
                .skip(1)
                .findFirst()
                .orElseThrow();
        assertThat(shell(command)).contains("erdma loopback: 1000 exchanges");
    }

    @Test
    void checksAndGeneratesCodeThatCompilesWithItsRuntime() throws Exception {
        shell("./ringsmith check examples/devices/erdma");
        shell("./ringsmith generate examples/devices/erdma -o 'my sources'");
        shell(
                "\"$JAVA_HOME/bin/javac\" -Xlint:all -Werror -cp lib/ringsmith-runtime.jar -d classes 'my sources'/org/ringsmith/devices/erdma/*.java");
        assertThat(home.resolve("classes/org/ringsmith/devices/erdma/ErdmaDriver.class"))
                .exists();
    }

    @Test
    void replaysThroughALink() throws Exception {
        shell(
                "ln -s \"$PWD/ringsmith\" ../link && ../link replay erdma examples/devices/erdma/traces/opcodes.json --check");
    }

    @Test
    void theArchiveAndItsJarCarryTheNoticesOfTheirLibraries() throws Exception {
        Archive archive = new Archive(home.resolveSibling("archive.zip"));
        for (String place : List.of("/", "/lib/ringsmith.jar!/META-INF/")) {
            assertThat(archive.assertNoticesCoverEveryClass(home.getFileName() + place + "THIRD-PARTY-NOTICES.txt"))
                    .contains("QOS.ch", "Permission is hereby granted");
        }
    }

    @Test
    void theLanguageServersJarCarriesTheNoticesOfItsLibraries() throws Exception {
        Path jar =
                Path.of(System.getProperty("ringsmith.root"), "language-server/target/ringsmith-language-server.jar");
        assertThat(new Archive(jar).assertNoticesCoverEveryClass("META-INF/THIRD-PARTY-NOTICES.txt"))
                .contains("org.eclipse.lsp4j")
                .doesNotContain("picocli");
    }

    private static String shell(String script) throws Exception {
        Path log = folder.resolve("log");
        ProcessBuilder builder = new ProcessBuilder("sh", "-ec", script)
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        Process process = builder.start();
        try {
            assertThat(process.waitFor(5, TimeUnit.MINUTES)).isTrue();
        } finally {
            process.destroyForcibly();
        }
        String output = Files.readString(log);
        assertThat(process.exitValue())
                .withFailMessage("%s:%n%s", script, output)
                .isZero();
        return output;
    }
}
