package org.ringsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Saves each block marked {@code file=NAME}, and runs each console block in a shell. */
class ImportAndDecodePagesTest {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w+)(?: file=(\\S+))?\\n(.*?)^```$");
    private static final String RINGSMITH =
            "ringsmith() { \"$JAVA\" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC org.ringsmith.cli.Main \"$@\"; }; ";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"c-headers.md", "decode.md"})
    void theCommandsPrintWhatThePageShows(String page) throws Exception {
        String text = Files.readString(Path.of(System.getProperty("ringsmith.root"), "docs", page));
        int sessions = 0;
        for (Matcher block = BLOCK.matcher(text); block.find(); ) {
            if (block.group(2) != null) {
                Files.writeString(folder.resolve(block.group(2)), block.group(3));
            } else if (block.group(1).equals("console")) {
                assertThat(replay(block.group(3))).isEqualTo(block.group(3));
                sessions++;
            }
        }
        assertThat(sessions).isPositive();
    }

    private String replay(String session) throws Exception {
        StringBuilder transcript = new StringBuilder();
        for (String line : session.lines().filter(l -> l.startsWith("$ ")).toList()) {
            ProcessBuilder shell = new ProcessBuilder("sh", "-c", RINGSMITH + line.substring(2))
                    .directory(folder.toFile())
                    .redirectErrorStream(true);
            shell.environment().put("JAVA", System.getProperty("java.home") + "/bin/java");
            shell.environment().put("CLASSPATH", System.getProperty("java.class.path"));
            Process process = shell.start();
            process.getOutputStream().close();
            transcript.append(line).append('\n');
            transcript.append(new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8));
            process.waitFor();
        }
        return transcript.toString();
    }
}
