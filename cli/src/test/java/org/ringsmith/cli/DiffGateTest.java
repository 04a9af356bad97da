package org.ringsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** In each clone a field has moved. The diff finds the break or says what it cannot read, and never passes. */
class DiffGateTest {
    private static final String GIT = "git -c protocol.file.allow=always ";
    private static final String SGE = "layout Sge { w: le32 { [7:0] key } }\n";
    private static final String CARD = "device card { " + SGE + "}";
    private static final String NIC = "import \"sge.wqe\"\ndevice nic { layout Request { sge: Sge } }";

    @TempDir
    Path temp;

    private Repository origin;

    @BeforeEach
    void startARepository() throws Exception {
        origin = Repository.init(temp.resolve("origin"));
        origin.write("own/nic.wqe", NIC);
    }

    private static String moved(String text) {
        return text.replace("7:0", "15:8");
    }

    private static Cli diff(Repository clone, String path, String importPath) {
        return Cli.run(
                "diff",
                "--against",
                "HEAD~",
                "-I",
                clone.root().resolve(importPath),
                clone.root().resolve(path));
    }

    private static void assertBreaks(Cli diff) {
        assertThat(diff.out()).as(diff.err()).contains("field-moved Sge.w.key", "1 change:");
        assertThat(diff.status()).isOne();
    }

    private static void assertRefused(Cli diff, String advice) {
        assertThat(diff.err()).as(diff.out()).contains(advice).hasLineCount(1);
        assertThat(diff.out()).isEmpty();
        assertThat(diff.status()).isEqualTo(2);
    }

    private Repository cloneWith(String options) throws Exception {
        origin.sh(GIT + "clone -q " + options + " \"file://$PWD\" ../clone");
        return new Repository(temp.resolve("clone"));
    }

    private void moveTheFieldInASubmodule() throws Exception {
        Repository library = Repository.init(temp.resolve("library"));
        library.write("sge.wqe", SGE);
        library.commit();
        origin.write("alone/card.wqe", CARD.replace("Sge", "Other"));
        origin.sh(GIT + "submodule -q add \"file://$(dirname \"$PWD\")/library\" lib");
        origin.commit();
        library.write("sge.wqe", moved(SGE));
        library.commit();
        origin.sh(GIT + "-C lib pull -q");
        origin.commit();
    }

    private void moveTheFieldIn(String file, String text) throws Exception {
        origin.write(file, text);
        origin.commit();
        origin.write(file, moved(text));
        origin.commit();
    }

    @Test
    void aShallowSubmoduleSaysWhatToFetch() throws Exception {
        moveTheFieldInASubmodule();
        Repository clone = cloneWith("--recurse-submodules --shallow-submodules");
        String fetch = "git -C '" + clone.root().toRealPath().resolve("lib") + "' fetch origin "
                + clone.sh("git rev-parse HEAD~:lib").strip();
        assertRefused(diff(clone, ".", "lib"), fetch);
        assertRefused(diff(clone, "own", "lib"), fetch);
        assertThat(diff(clone, "alone", "lib")).isEqualTo(new Cli(0, "No changes.\n", ""));

        clone.sh(fetch.replace("git ", GIT));
        assertBreaks(diff(clone, "own", "lib"));
    }

    @Test
    void aSubmoduleMustBeCheckedOutAndUpToDate() throws Exception {
        moveTheFieldInASubmodule();
        Repository clone = cloneWith("");
        assertRefused(diff(clone, ".", "lib"), "git submodule update --init");
        assertRefused(diff(clone, "lib/sge.wqe", "lib"), "git submodule update --init");
        clone.sh(GIT + "submodule -q update --init && git -C lib checkout -q HEAD~");
        assertRefused(diff(clone, ".", "lib"), "still at its old commit");
    }

    @Test
    void aSubmoduleThatHasNotMovedIsNeededOnlyWhereItIsRead() throws Exception {
        moveTheFieldInASubmodule();
        origin.sh("git mv own .own");
        moveTheFieldIn("cards/card.wqe", CARD);
        Repository clone = cloneWith("");
        assertBreaks(diff(clone, ".", "lib"));
        assertThat(Cli.run("diff", "--against", "HEAD", clone.root())).isEqualTo(new Cli(0, "No changes.\n", ""));
        for (String path : new String[] {"lib", "lib/sge.wqe", ".own/nic.wqe"}) {
            assertRefused(diff(clone, path, "lib"), "git submodule update --init");
        }
    }

    @Test
    void aRevisionNamedFromTheSuperprojectIsTheSuperprojects() throws Exception {
        moveTheFieldInASubmodule();
        origin.sh("git branch -q base HEAD~ && git -C lib branch -q base");
        assertThat(origin.sh(Cli.inShell() + " diff --against base lib/sge.wqe; echo status $?"))
                .contains("field-moved Sge.w.key", "status 1");
    }

    @Test
    void aSubmoduleThatIsGoneIsReadFromGitsOwnFolder() throws Exception {
        moveTheFieldInASubmodule();
        origin.sh("git rm -q lib");
        origin.write("own/sge.wqe", moved(SGE));
        origin.write("lib/README", "");
        origin.sh("git add -A && git commit -q --amend -m change");
        assertThat(diff(origin, ".", "lib").out()).contains("field-moved Sge.w.key");
        assertRefused(diff(cloneWith(""), ".", "lib"), "the former submodule");
    }

    @Test
    void aPartialCloneNeedsItsRemote() throws Exception {
        moveTheFieldIn("own/sge.wqe", SGE);
        origin.sh("git config uploadpack.allowFilter true");
        Repository clone = cloneWith("--filter=blob:none");
        Files.move(origin.root(), temp.resolve("elsewhere"));
        assertRefused(diff(clone, "own", "own"), "clone without --filter");
    }

    @Test
    void aSparseCheckoutHasRemovedNothing() throws Exception {
        moveTheFieldIn("cards/card.wqe", CARD);
        assertRefused(diff(cloneWith("--sparse"), "cards", "."), "git sparse-checkout");
    }

    @Test
    void aShallowCloneMayHideTheMergeBase() throws Exception {
        origin.write("cards/card.wqe", moved(CARD));
        origin.commit();
        origin.sh("git branch side");
        origin.write("cards/card.wqe", CARD);
        origin.commit();
        origin.sh("git branch topic && for i in 1 2 3 4; do git commit -q --allow-empty -m main; done"
                + " && git checkout -q side && git commit -q --allow-empty -m side"
                + " && git checkout -q main && git merge -q --no-edit side && git checkout -q topic");
        origin.write("cards/card.wqe", moved(CARD));
        origin.commit();
        Repository clone = cloneWith("--depth 4 --no-single-branch");
        Path cards = clone.root().resolve("cards");
        assertRefused(Cli.run("diff", "--against", "origin/main", cards), "git fetch --unshallow");
        clone.sh("git fetch -q --unshallow");
        assertBreaks(Cli.run("diff", "--against", "origin/main", cards));
    }

    @Test
    void aLinkLeadsWhereItDidInTheCommit() throws Exception {
        origin.write("v1/card.wqe", CARD);
        origin.sh("ln -s v1 current");
        origin.commit();
        origin.write("v2/card.wqe", moved(CARD));
        origin.sh("rm current && ln -s v2 current");
        origin.commit();
        assertBreaks(diff(origin, "current", "."));
        assertBreaks(diff(origin, "current/card.wqe", "."));
    }

    @Test
    void aRenameThatGitDoesNotSeeIsFollowedByTheDevicesName() throws Exception {
        origin.write("cards/old.wqe", "// A remark that makes up most of the file.\n".repeat(9) + CARD);
        origin.commit();
        origin.sh("git rm -q cards/old.wqe");
        origin.write("moved/new.wqe", moved(CARD));
        origin.write("other/other.wqe", "device other {}");
        origin.commit();
        assertBreaks(diff(origin, "moved/new.wqe", "."));
        assertBreaks(diff(origin, "moved", "."));
        Cli added = diff(origin, "other", ".");
        assertThat(added.err()).contains("other is not in", "give a folder").hasLineCount(1);
        assertThat(added.out()).contains("device-added other").doesNotContain("card");
        assertThat(added.status()).isZero();
        assertThat(Cli.run("diff", "--against", "HEAD", origin.root().resolve("moved/new.wqe"))
                        .err())
                .isEmpty();
    }

    @Test
    void aNewFileOnTheImportPathIsNotReadForTheOldSide() throws Exception {
        origin.write("lib/sge.wqe", SGE);
        origin.commit();
        origin.write("own/sge.wqe", moved(SGE));
        origin.commit();
        Path root = origin.root();
        assertBreaks(Cli.run(
                "diff", "--against", "HEAD~", "-I", root, "-I", root.resolve("lib"), root.resolve("own/nic.wqe")));
    }

    @Test
    void aJarThatGitTracksIsReadFromTheCommit() throws Exception {
        for (String text : new String[] {SGE, moved(SGE)}) {
            try (ZipOutputStream jar =
                    new ZipOutputStream(Files.newOutputStream(origin.root().resolve("wire.jar")))) {
                jar.putNextEntry(new ZipEntry("META-INF/ringsmith/sge.wqe"));
                jar.write(text.getBytes(StandardCharsets.UTF_8));
            }
            origin.commit();
        }
        assertBreaks(diff(origin, "own", "wire.jar"));
    }

    @Test
    void theCLocaleStopsOnlyAtANameThatMatters() throws Exception {
        String umlaut = "$(printf '\\303\\274')";
        origin.write("docs/index", "");
        origin.sh("ln -s index docs/" + umlaut + "bersicht && touch docs/" + umlaut + ".wqe");
        moveTheFieldIn("own/sge.wqe", SGE);
        String diff = "LC_ALL=C " + Cli.inShell() + " diff --against HEAD~ ";
        assertThat(origin.sh(diff + "own; echo status $?")).contains("field-moved Sge.w.key", "status 1");
        assertThat(origin.sh(diff + "docs; echo status $?")).contains("use a UTF-8 locale", "status 2");
    }
}
