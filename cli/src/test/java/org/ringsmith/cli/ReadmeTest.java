package org.ringsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadmeTest {
    private static final Path ROOT = Path.of(System.getProperty("ringsmith.root"));

    @TempDir
    Path folder;

    @Test
    void theDescriptionGivesTheJava() throws IOException {
        Path file = Files.writeString(folder.resolve("acme.wqe"), block("wqe"));

        assertThat(Cli.run("generate", file, "-o", folder.resolve("out")).status())
                .isZero();
        assertThat(Files.readString(folder.resolve("out/acme/Request.java")))
                .containsIgnoringWhitespaces(block("java"));
    }

    @Test
    void theWiderFieldGivesTheDiagnostic() throws IOException {
        Path file = Files.writeString(folder.resolve("acme.wqe"), block("wqe").replace("[15:0]", "[23:0]"));

        assertThat(Cli.run("check", file).out()).contains(File.separator + block("text"));
    }

    private static String block(String language) throws IOException {
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(Files.readString(ROOT.resolve("README.md")))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }
}
