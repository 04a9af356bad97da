package org.ringsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiffCommandTest {
    private static final String COMMON = "layout Sge { w: le32 { [7:0] key } }";
    private static final String NIC = "import \"../common.wqe\"\ndevice nic { layout Request { sge: Sge } }";

    @TempDir
    Path temp;

    private Repository repository;
    private Path nic;

    @BeforeEach
    void commitADevice() throws Exception {
        repository = Repository.init(temp.resolve("my répo"));
        repository.write("common.wqe", COMMON);
        nic = repository.write("devices/nic.wqe", NIC);
        repository.commit();
    }

    private static Cli against(String ref, Object path) {
        return Cli.run("diff", "--against", ref, path);
    }

    @Test
    void seesAChangeInAnImport() throws Exception {
        assertThat(against("HEAD", nic)).isEqualTo(new Cli(0, "No changes.\n", ""));
        repository.write("common.wqe", COMMON.replace("7:0", "15:8"));
        Cli diff = against("HEAD", nic);
        assertThat(diff.status()).isEqualTo(1);
        assertThat(diff.out()).contains("Sge (affects Request)", "field-moved Sge.w.key");
    }

    @Test
    void comparesWithTheMergeBaseAndNotTheTip() throws Exception {
        repository.write("common.wqe", COMMON.replace("7:0", "15:8"));
        repository.commit();
        repository.sh("git checkout -q -b topic HEAD~");
        repository.write("common.wqe", COMMON.replace("7:0", "11:0"));
        Cli diff = against("main", nic + ":nic");
        assertThat(diff.status()).isZero();
        assertThat(diff.out()).contains("field-widened", "1 change:");
    }

    @Test
    void seesNewAndDeletedFiles() throws Exception {
        Path added = repository.write("devices/new.wqe", "device other { layout Other { a: u8 } }");
        assertThat(against("HEAD", added).out()).contains("device-added other");
        assertThat(against("HEAD", nic.getParent()).out()).contains("device-added other", "1 change:");
        repository.sh("rm -r devices");
        for (Path gone : List.of(nic, nic.getParent())) {
            assertThat(against("HEAD", gone).status()).isEqualTo(1);
            assertThat(against("HEAD", gone).out()).contains("device-removed nic");
        }
    }

    @Test
    void followsRenamedFilesAndLinks() throws Exception {
        repository.sh("git mv common.wqe real.wqe && ln -s real.wqe common.wqe");
        repository.commit();
        repository.sh("git mv devices/nic.wqe devices/card.wqe");
        repository.write("real.wqe", COMMON.replace("7:0", "15:8"));
        assertThat(against("HEAD", nic.resolveSibling("card.wqe")).out())
                .contains("field-moved Sge.w.key", "1 change:");
    }

    @Test
    void readsAnImportPathThatGitDoesNotTrackFromTheDisk() throws Exception {
        repository.write(".gitignore", "deps");
        repository.write("deps/vendor.wqe", COMMON);
        repository.write("devices/nic.wqe", NIC.replace("../common", "vendor"));
        repository.commit();
        assertThat(Cli.run("diff", "--against", "HEAD", "-I", repository.root().resolve("deps"), nic)
                        .out())
                .isEqualTo("No changes.\n");
    }

    @Test
    void aByteOrderMarkAndOtherLineEndsAreNoChange() throws Exception {
        repository.write("devices/nic.wqe", "\ufeff" + NIC.replace("\n", "\r\n\t"));
        repository.commit();
        repository.write("devices/nic.wqe", NIC);
        assertThat(against("HEAD", nic).out()).isEqualTo("No changes.\n");
    }

    @Test
    void anUndecidedQueueFailsOnlyAStrictDiff() throws Exception {
        String queue = """
        device d {
          requests R { go(a: u16, b: u16) }
          layout Slot size 8 { w: le64 { [0] flag  [31:16] a  [47:32] b } }
          layout Bell size 4 { head: le32 }
          context C key n { n: u8 }
          queue Q of C takes R {
            ring { depth = 8  slot_size = 8  tail = state.head }
            record state: Bell
            register bell: Bell
            entry { write Slot { flag = %s  a = a  b = b } }
            publish { write bell { head = ring.next } }
          }
        }""";
        Path old = repository.write("old.wqe", queue.formatted("true"));
        Path now = repository.write("new.wqe", queue.formatted("a * b != 2147483647"));

        Cli lenient = Cli.run("diff", "--budget", "10", old, now);
        assertThat(lenient.status()).isZero();
        assertThat(lenient.out()).contains("undecided Q", "Q.entry for go").doesNotContain("No changes");
        assertThat(Cli.run("diff", "--budget", "10", "--strict", old, now).status())
                .isEqualTo(1);
        assertThat(Cli.run("diff", "--budget", "10", "--format", "html", old, now)
                        .out())
                .contains(">undecided<");
        assertThat(Cli.run("diff", "--strict", old, old).status()).isZero();
        assertThat(Cli.run("diff", "--budget", "0", old, now).err()).contains("1 or more");
    }

    @Test
    void saysWhatIsWrongWithItsArguments() throws Exception {
        Path outside = Files.writeString(temp.resolve("outside.wqe"), COMMON);
        Path broken = repository.write("broken.wqe", "device x { layout A { a: Nope } }");
        Map<Cli, String> runs = Map.of(
                against("nope", nic), "'nope' names no commit",
                Cli.run("diff", "--against=--all", nic), "names no commit",
                against("HEAD", outside), "not a git repository",
                against("HEAD", nic + ":other"), "no device 'other'",
                against("HEAD", nic.resolveSibling("typo.wqe")), "no such file",
                Cli.run("diff", nic), "give OLD and NEW",
                Cli.run("diff", nic, broken), "broken.wqe:1:",
                Cli.run("diff", nic, nic, "--accept", temp.resolve("none")), "none: no such file");
        runs.forEach((run, message) -> {
            assertThat(run.err()).contains(message);
            assertThat(run.out()).isEmpty();
            assertThat(run.status()).isEqualTo(2);
        });
    }
}
