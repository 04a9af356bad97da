package org.ringsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImportCommandTest {
    private static final String HEADER = "struct sge { __le64 addr; u8 key[KEY]; };\n";

    @TempDir
    Path folder;

    private Path header;
    private Path output;

    @BeforeEach
    void writeHeader() throws IOException {
        header = Files.writeString(folder.resolve("2 cards.h"), HEADER);
        output = folder.resolve("my cards.wqe");
    }

    @Test
    void writesAFileThatPassesCheck() {
        Path nested = folder.resolve("new/folder/a.wqe");
        Cli run = Cli.run("import", header, "-DKEY=8", "--package", "org.acme", "-o", nested);
        assertThat(run.status()).isZero();
        assertThat(run.out()).isEmpty();
        assertThat(nested).content().contains("package org.acme", "device _2_cards", "u8[8]");
        assertThat(nested.getParent().toFile().list()).containsExactly("a.wqe");
        assertThat(Cli.run("check", nested).status()).isZero();
    }

    @Test
    void replacesAFileOnlyWhenForced() throws IOException {
        Files.writeString(output, "mine");
        Cli refused = Cli.run("import", header, "-D", "KEY", "-o", output);
        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains("--force");
        assertThat(output).hasContent("mine");

        assertThat(Cli.run("import", header, "-D", "KEY", "-o", output, "--force")
                        .status())
                .isZero();
        assertThat(output).content().contains("u8[1]");
    }

    @Test
    void neverReplacesTheHeader() {
        assertThat(Cli.run("import", header, "-DKEY", "-o", header, "--force").status())
                .isEqualTo(2);
        assertThat(header).hasContent(HEADER);
    }

    @Test
    void aFailedImportWritesNothing() {
        Cli run = Cli.run("import", header, "-o", output);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("2 cards.h:1: left out struct sge", "KEY is not defined");
        assertThat(output).doesNotExist();
    }

    @Test
    void undefiningANameSettlesItsTest() throws IOException {
        Files.writeString(header, "struct s { u8 a;\n#ifdef CONFIG_WIDE\nu8 b;\n#endif\n};\n");
        assertThat(Cli.run("import", header, "--struct", "s").status()).isEqualTo(2);
        assertThat(Cli.run("import", header, "-U", "CONFIG_WIDE").out()).contains("layout s size 1");
        assertThat(Cli.run("import", header, "-U", "A=1").err()).contains("-U A=1: a name has letters");
    }
}
