package org.ringsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ringsmith.dsl.Descriptions;

/** Runs {@code ./ringsmith} and the shaded jar, in a stand-in checkout whose build only copies that jar. */
class LauncherIT {
    private static final Path ROOT = Path.of(System.getProperty("ringsmith.root"));

    @TempDir
    Path folder;

    private Path checkout;
    private int runs;

    @BeforeEach
    void makeCheckout() throws IOException {
        checkout = folder.resolve("my checkout");
        for (String file : List.of("ringsmith", ".mvn/jdk.sh", ".mvn/quiet-build", "pom.xml")) {
            Files.createDirectories(checkout.resolve(file).getParent());
            Files.copy(ROOT.resolve(file), checkout.resolve(file));
        }
        script("echo built >> builds; sleep 1; mkdir -p cli/target; cp \"$JAR\" cli/target/ringsmith.jar");
        Files.createSymbolicLink(folder.resolve("rs"), folder.relativize(checkout.resolve("ringsmith")));
    }

    @Test
    void buildsOnceForCallersAtTheSameTimeAndAgainAfterAnEdit() throws Exception {
        for (Callable<Cli> run : List.of(start("--version"), start("--version"))) {
            assertThat(run.call().out()).matches("ringsmith \\d+\\.\\d+\\.\\d+\n");
        }
        assertThat(start("--version").call().err()).isEmpty();
        assertThat(checkout.resolve("builds")).hasContent("built");

        Files.writeString(checkout.resolve("pom.xml"), "edited");
        Files.createSymbolicLink(checkout.resolve("target/launcher.lock"), Path.of("99999999"));
        assertThat(start("--version").call().status()).isZero();
        assertThat(checkout.resolve("builds")).hasContent("built\nbuilt");
    }

    @Test
    void checksInTheCallersFolderWithNothingElseOnStandardOutput() throws Exception {
        Files.writeString(folder.resolve("a b.wqe"), CheckCommandTest.OVERLAP);
        Cli run = start("check", "a b.wqe").call();
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out()).startsWith("a b.wqe:3:30: error[overlap]").endsWith("1 error\n");

        Path archive = checkout.resolve("cli/target/ringsmith.jsa");
        Files.delete(archive);
        Files.writeString(archive, "damaged");
        String bundled = Descriptions.bundledNames().getFirst();
        assertThat(start("check", bundled, "--format", "json").call())
                .isEqualTo(new Cli(0, "{\n  \"diagnostics\": []\n}\n", ""));
    }

    @Test
    void aFailedBuildShowsItsLog() throws Exception {
        script("echo no compiler; exit 1");
        Cli run = start("--version").call();
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains("no compiler");
    }

    private void script(String commands) throws IOException {
        Path build =
                Files.writeString(checkout.resolve("build"), "#!/bin/sh\ncd \"$(dirname \"$0\")\"\n" + commands + "\n");
        assertThat(build.toFile().setExecutable(true)).isTrue();
    }

    private Callable<Cli> start(String... args) throws IOException {
        Path out = folder.resolve("out" + ++runs);
        Path err = folder.resolve("err" + runs);
        ProcessBuilder builder =
                new ProcessBuilder(Stream.concat(Stream.of(folder.resolve("rs").toString()), Stream.of(args))
                        .toList());
        builder.environment()
                .put("JAR", ROOT.resolve("cli/target/ringsmith.jar").toString());
        builder.environment().remove("JAVA_TOOL_OPTIONS");
        Process process = builder.directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        return () -> {
            try {
                assertThat(process.waitFor(2, TimeUnit.MINUTES)).isTrue();
                return new Cli(process.exitValue(), Files.readString(out), Files.readString(err));
            } finally {
                process.destroy();
            }
        };
    }
}
