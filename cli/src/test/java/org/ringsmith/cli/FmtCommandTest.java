package org.ringsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ringsmith.dsl.Descriptions;

class FmtCommandTest {
    private static final String MESSY = "// Größe\r\nenum E{A=1 B=2}";
    private static final String TIDY = "// Größe\r\nenum E { A = 1  B = 2 }\r\n";

    @TempDir
    Path folder;

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    @Test
    void formatsAFolderAndListsWhatChanged() throws IOException {
        Path messy = file("a b.wqe", MESSY);
        Path tidy = Files.setLastModifiedTime(file("tidy.wqe", TIDY), FileTime.fromMillis(0));
        assertThat(Cli.run("fmt", folder)).isEqualTo(new Cli(0, messy + System.lineSeparator(), ""));
        assertThat(Files.readString(messy)).isEqualTo(TIDY);
        assertThat(Files.getLastModifiedTime(tidy).toMillis()).isZero();
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("a b.wqe", "tidy.wqe");
        assertThat(Cli.run("fmt", "--check", folder)).isEqualTo(new Cli(0, "", ""));
    }

    @Test
    void checkChangesNothing() throws IOException {
        Path messy = file("a.wqe", MESSY);
        assertThat(Cli.run("fmt", messy, "--check")).isEqualTo(new Cli(1, messy + System.lineSeparator(), ""));
        assertThat(Files.readString(messy)).isEqualTo(MESSY);
    }

    @Test
    void leavesAFileWithSyntaxErrorsAndGoesOn() throws IOException {
        Path broken = file("a.wqe", "enum E{A=}");
        Path unresolved = file("b.wqe", "const A=Unknown");
        Cli run = Cli.run("fmt", folder);
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err())
                .contains("a.wqe:1:", "error[syntax]", "left as it is")
                .doesNotContain("b.wqe");
        assertThat(broken).hasContent("enum E{A=}");
        assertThat(unresolved).hasContent("const A = Unknown");
    }

    @ParameterizedTest
    @CsvSource({"UTF-8, true", "UTF-16LE, true", "UTF-16BE, true", "ISO-8859-1, false"})
    void keepsTheEncoding(Charset charset, boolean marked) throws IOException {
        String mark = marked ? "\uFEFF" : "";
        Path file = Files.writeString(folder.resolve("a.wqe"), mark + MESSY, charset);
        assertThat(Cli.run("fmt", file).status()).isZero();
        assertThat(file).hasBinaryContent((mark + TIDY).getBytes(charset));
    }

    @Test
    void keepsLinksAndPermissions() throws IOException {
        Path real =
                Files.setPosixFilePermissions(file("real.txt", MESSY), PosixFilePermissions.fromString("rw-rw----"));
        Path link = Files.createSymbolicLink(folder.resolve("link.wqe"), real);
        assertThat(Cli.run("fmt", link).status()).isZero();
        assertThat(link).isSymbolicLink();
        assertThat(Files.readString(real)).isEqualTo(TIDY);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                .isEqualTo("rw-rw----");
    }

    @Test
    void aBadPathStopsItBeforeAnyChange() throws IOException {
        Path messy = file("a.wqe", MESSY);
        assertThat(Cli.run("fmt", messy, folder.resolve("missing.wqe")).status())
                .isEqualTo(2);
        assertThat(Cli.run("fmt", messy, Descriptions.bundledNames().getFirst()).err())
                .contains("bundled device");
        assertThat(Files.readString(messy)).isEqualTo(MESSY);
    }

    @Test
    void theExamplesAreFormatted() {
        assertThat(Cli.run("fmt", "--check", Path.of(System.getProperty("ringsmith.root"), "examples/devices")))
                .as("run: ./ringsmith fmt examples/devices")
                .isEqualTo(new Cli(0, "", ""));
    }
}
