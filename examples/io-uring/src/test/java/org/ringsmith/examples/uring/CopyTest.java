package org.ringsmith.examples.uring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ringsmith.examples.uring.Transfer.OpenFile;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CopyTest {
    private static final int ALL_LANES = Transfer.LANES * Transfer.CHUNK_SIZE;

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    @TempDir
    Path folder;

    private Path from;

    @BeforeEach
    void makeTheSource() throws IOException {
        Rings.assumeAvailable();
        from = Files.writeString(folder.resolve("a file"), "source");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, Transfer.CHUNK_SIZE - 1, Transfer.CHUNK_SIZE, ALL_LANES, 5 * ALL_LANES + 12_345})
    void copiesEveryByte(int size) throws IOException {
        byte[] bytes = new byte[size];
        new Random(size).nextBytes(bytes);
        Files.write(from, bytes);
        Path to = folder.resolve("its copy");

        assertThat(run("copy", from.toString(), to.toString())).isZero();
        assertThat(Files.mismatch(from, to)).isEqualTo(-1);
        assertThat(out.toString(UTF_8)).startsWith("Copied " + size + " bytes");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("a file", "its copy");
    }

    @Test
    void aPrivateFileStaysPrivate() throws IOException {
        Files.setPosixFilePermissions(from, PosixFilePermissions.fromString("r-x------"));
        assertThat(run("copy", from.toString(), folder + "/copy")).isZero();
        assertThat(Files.getPosixFilePermissions(folder.resolve("copy")))
                .isEqualTo(Files.getPosixFilePermissions(from));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            missing | new         | cannot read @/missing:
            folder  | new         | @/folder is not a regular file
            a file  | a file      | @/a file exists; remove it, or name a new file
            a file  | old         | @/old exists
            a file  | dangling    | @/dangling exists
            a file  | folder      | @/folder is a folder; name the new file
            a file  | new/        | @/new/ names a folder
            a file  | missing/new | cannot write @/missing/new:
            """)
    void aRefusalTakesOneLineAndChangesNothing(String source, String target, String message) throws IOException {
        Path old = Files.writeString(folder.resolve("old"), "precious");
        Files.createDirectory(folder.resolve("folder"));
        Files.createSymbolicLink(folder.resolve("dangling"), folder.resolve("missing"));

        assertThat(run("copy", folder + "/" + source, folder + "/" + target)).isEqualTo(1);
        assertThat(err.toString(UTF_8))
                .startsWith("run: " + message.replace("@", folder.toString()))
                .hasLineCount(1);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("a file", "old", "folder", "dangling");
        assertThat(old).hasContent("precious");
        assertThat(from).hasContent("source");
    }

    @Test
    void aFileThatAppearsDuringTheCopyIsKept() throws IOException {
        Path late = Files.writeString(folder.resolve("late"), "precious");
        assertThatIOException().isThrownBy(() -> FileCopy.name(from, late)).withMessageContaining("exists");
        assertThat(late).hasContent("precious");
    }

    @Test
    void aFailedTransferNamesItsFileAndLeavesNothingOutstanding() throws IOException {
        Files.write(from, new byte[2 * ALL_LANES]);
        OpenFile readOnly = new OpenFile(Libc.openToRead(from), "this");
        OpenFile writeOnly = new OpenFile(Libc.create(folder.resolve("new"), 0x180), "that");
        try (Ring ring = Rings.open(Ring.Options.of(Transfer.LANES))) {
            assertThatIOException()
                    .isThrownBy(new Transfer(ring, readOnly, readOnly)::run)
                    .withMessageStartingWith("cannot write this: ");
            assertThatIOException()
                    .isThrownBy(new Transfer(ring, writeOnly, writeOnly)::run)
                    .withMessageStartingWith("cannot read that: ");
            assertThat(new Transfer(ring, readOnly, writeOnly).run()).isEqualTo(2L * ALL_LANES);
        } finally {
            Libc.close(readOnly.fd());
            Libc.close(writeOnly.fd());
        }
    }

    @Test
    void aKernelThatForbidsIoUringIsReportedInOneLine() throws Exception {
        int status = Seccomp.withoutIoUring(() -> run("copy", from.toString(), folder + "/new"));
        assertThat(status).isEqualTo(1);
        assertThat(err.toString(UTF_8))
                .startsWith("run: this kernel forbids or lacks io_uring")
                .hasLineCount(1);
        assertThat(folder.toFile().list()).containsExactly("a file");
    }

    @Test
    void aMissingArgumentGivesTheUsage() {
        assertThat(run("copy", from.toString())).isEqualTo(2);
        assertThat(err.toString(UTF_8)).startsWith("usage: run copy FROM TO");
    }

    private int run(String... args) {
        return Main.run(new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8), args);
    }
}
