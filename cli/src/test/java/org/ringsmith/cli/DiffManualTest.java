package org.ringsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ringsmith.dsl.diff.report.ChangeKind;

/** Runs the commands of docs/diff.md in a shell, on its two versions of a description. */
class DiffManualTest {
    private static final Path MANUAL = Path.of(System.getProperty("ringsmith.root"), "docs", "diff.md");

    @Test
    void theExamplesPrintWhatTheManualShows(@TempDir Path temp) throws Exception {
        Repository repository = Repository.init(temp);
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        String launcher = "#!/bin/sh\nexec '%s' -XX:TieredStopAtLevel=1 -cp '%s' %s \"$@\"\n"
                .formatted(java, System.getProperty("java.class.path"), Main.class.getName());
        assertThat(repository.write(".git/bin/ringsmith", launcher).toFile().setExecutable(true))
                .isTrue();
        List<String> versions = blocks("wqe");
        repository.write("nic.wqe", versions.get(0));
        repository.commit();
        repository.write("nic.wqe", versions.get(1));

        assertThat(blocks("console")).hasSize(5);
        for (String session : blocks("console")) {
            for (String step : session.substring("$ ".length()).split("(?m)^\\$ ", -1)) {
                if (step.contains("old.wqe >")) {
                    repository.write("old.wqe", versions.get(2));
                }
                String[] commandAndOutput = step.split("\n", 2);
                int status = commandAndOutput[1].contains("wire BREAKING") ? 1 : 0;
                assertThat(repository.sh(commandAndOutput[0] + "; test $? = " + status))
                        .isEqualTo(commandAndOutput[1]);
            }
            repository.sh("rm -f old.wqe new.wqe");
        }
    }

    @Test
    void everyKindOfChangeIsListed() throws IOException {
        assertThat(Files.readString(MANUAL))
                .contains(Arrays.stream(ChangeKind.values())
                        .map(kind -> "`" + kind.id() + "`")
                        .toList());
    }

    private static List<String> blocks(String language) throws IOException {
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(Files.readString(MANUAL))
                .results()
                .map(block -> block.group(1))
                .toList();
    }
}
