package org.ringsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs a page of the manual in a folder: it saves each block marked {@code file=NAME}, and runs each console block in a shell. */
record PageRun(Path folder, Map<String, String> environment) {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w+)(?: file=(\\S+))?\\n(.*?)^```$");

    static String page(String name) throws IOException {
        return Files.readString(Path.of(System.getProperty("ringsmith.root"), "docs", name));
    }

    void saveFiles(String text) throws IOException {
        for (Matcher block = BLOCK.matcher(text); block.find(); ) {
            if (block.group(2) != null) {
                Files.writeString(folder.resolve(block.group(2)), block.group(3));
            }
        }
    }

    /** Asserts that the commands print what the text shows. */
    void check(String text) throws Exception {
        int sessions = 0;
        for (Matcher block = BLOCK.matcher(text); block.find(); ) {
            saveFiles(block.group());
            if (block.group(1).equals("console")) {
                StringBuilder transcript = new StringBuilder();
                for (String line : block.group(3)
                        .lines()
                        .filter(each -> each.startsWith("$ "))
                        .toList()) {
                    transcript.append(line).append('\n').append(sh(line.substring(2)));
                }
                assertThat(transcript.toString()).isEqualTo(block.group(3));
                sessions++;
            }
        }
        assertThat(sessions).isPositive();
    }

    /** All that a command prints. It finds {@code ringsmith} on its path. */
    String sh(String command) throws Exception {
        Path bin = Files.createDirectories(folder.resolve(".bin"));
        Path launcher = Files.writeString(bin.resolve("ringsmith"), "#!/bin/sh\nexec " + Cli.inShell() + " \"$@\"\n");
        Files.setPosixFilePermissions(launcher, PosixFilePermissions.fromString("rwx------"));
        ProcessBuilder shell = new ProcessBuilder("sh", "-c", command)
                .directory(folder.toFile())
                .redirectErrorStream(true);
        shell.environment().putAll(environment);
        shell.environment().merge("PATH", bin.toString(), (path, own) -> own + ":" + path);
        Process process = shell.start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        process.waitFor();
        return output;
    }
}
