package org.ringsmith.eclipse.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaRuntimeTest {
    @TempDir
    Path folder;

    private static Path jdk(Path home, String version) throws IOException {
        Path java =
                Files.createFile(Files.createDirectories(home.resolve("bin")).resolve("java"));
        assertThat(java.toFile().setExecutable(true)).isTrue();
        Files.writeString(home.resolve("release"), "IMPLEMENTOR=\"Acme 99\"\nJAVA_VERSION=\"" + version + "\"\n");
        return java;
    }

    @Test
    void acceptsJava21() throws IOException {
        Path java = jdk(folder, "21");
        assertThat(JavaRuntime.executableIn(folder)).isEqualTo(java);
    }

    @Test
    void looksInsideAMacBundle() throws IOException {
        Path java = jdk(folder.resolve("Contents/Home"), "25.0.3");
        assertThat(JavaRuntime.executableIn(folder)).isEqualTo(java);
    }

    @Test
    void refusesOlderVersionsWithAdvice() throws IOException {
        jdk(folder.resolve("a"), "17.0.15");
        jdk(folder.resolve("b"), "1.8.0_402");
        assertThatIOException()
                .isThrownBy(() -> JavaRuntime.executableIn(folder.resolve("a")))
                .withMessageContainingAll("holds Java 17.", "Preferences > Ringsmith");
        assertThatIOException()
                .isThrownBy(() -> JavaRuntime.executableIn(folder.resolve("b")))
                .withMessageContaining("holds Java 8.");
    }
}
