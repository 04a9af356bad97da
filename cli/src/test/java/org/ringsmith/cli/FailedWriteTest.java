package org.ringsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A limit on the size of files fails a write as a full disk does: with an exception that has no path. */
class FailedWriteTest {
    private static final String DESCRIPTION = "device d{layout A{a:u8}}";

    @ParameterizedTest
    @CsvSource({"generate a.wqe -o out, out/.ringsmith/files", "fmt a.wqe, a.wqe", "import a.h -o b.wqe, b.wqe"})
    void namesTheFileAndLosesNothing(String command, String file, @TempDir Path folder) throws Exception {
        Files.writeString(folder.resolve("a.wqe"), DESCRIPTION);
        Files.writeString(folder.resolve("a.h"), "struct a { unsigned char a; };");
        assertThat(new Repository(folder)
                        .sh("ulimit -f 0; LC_ALL=C " + Cli.inShell() + " " + command + "; echo status $?"))
                .contains(file + ": File too large\n", "status 2");
        assertThat(folder.resolve("a.wqe")).hasContent(DESCRIPTION);
        assertThat(folder.resolve("b.wqe")).doesNotExist();
    }
}
