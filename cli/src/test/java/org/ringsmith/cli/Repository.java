package org.ringsmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A git repository for a test, which the user's own git settings do not reach. */
record Repository(Path root) {
    static Repository init(Path root) throws Exception {
        Repository repository = new Repository(Files.createDirectories(root));
        assumeTrue(!repository.sh("command -v git || true").isEmpty(), "needs git: apt-get install git");
        repository.sh("git init -q -b main && git config user.name test && git config user.email test@example.com");
        return repository;
    }

    Path write(String name, String text) throws IOException {
        Path file = root.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    void commit() throws Exception {
        sh("git add -A && git commit -q -m change");
    }

    /** The output of a command that must succeed. Programs in .git/bin are on its path. */
    String sh(String command) throws Exception {
        ProcessBuilder builder = new ProcessBuilder("sh", "-c", command).directory(root.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("GIT_"));
        builder.environment().put("GIT_CONFIG_GLOBAL", "/dev/null");
        builder.environment().merge("PATH", root + "/.git/bin", (path, bin) -> bin + ":" + path);
        Process process = builder.redirectErrorStream(true).start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as("%s%n%s", command, output).isZero();
        return output;
    }
}
