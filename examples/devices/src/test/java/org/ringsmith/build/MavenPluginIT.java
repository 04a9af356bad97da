package org.ringsmith.build;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds copies of the consumer example with the packaged plugin, as a user would. */
class MavenPluginIT {
    private static final String SSD = "src/main/wqe/ssd.wqe";
    private static final String OUTPUT = "target/generated-sources/ringsmith/";

    private Sandbox sandbox;

    @BeforeEach
    void copyTheConsumer(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder);
    }

    @Test
    void theConsumerRunsItsLoopsAndComparesWithItsRelease() throws Exception {
        assertThat(sandbox.maven("package", "exec:java").succeeded())
                .containsSubsequence(
                        "drive: READ from block 0", "drive: READ from block 16", "request 100: OK", "request 102: OK")
                .doesNotContain("[WARNING]");
        Path jar = sandbox.file("target/consumer-1.0.jar");
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            assertThat(zip.getEntry("META-INF/ringsmith/ssd.wqe")).isNotNull();
        }

        sandbox.install("org.example", "consumer", "0.9", jar);
        sandbox.edit(SSD, "[7:0] celsius", "[15:8] celsius");
        assertThat(sandbox.maven("ringsmith:diff", "-Dringsmith.baselineArtifact=0.9")
                        .failed())
                .contains("celsius", "The wire format breaks");
        assertThat(sandbox.file("target/ringsmith/diff.html")).content().contains("celsius");
    }

    @Test
    void generatesOnlyWhatChanged() throws Exception {
        sandbox.write(
                "src/main/wqe/extra.wqe", "import \"../../../parts.wqe\"\ndevice extra { layout A { part: Part } }");
        sandbox.write("parts.wqe", "layout Part { x: u8 }");
        sandbox.maven("generate-sources").succeeded();
        assertThat(sandbox.maven("generate-sources").succeeded()).contains("Nothing to generate");

        sandbox.write("parts.wqe", "layout Part { y: u8 }");
        assertThat(sandbox.maven("generate-sources").succeeded()).contains(" 2 written");

        sandbox.write(OUTPUT + "extra/Mine.java", "class Mine {}");
        Files.delete(sandbox.file("src/main/wqe/extra.wqe"));
        assertThat(sandbox.maven("generate-sources").succeeded()).contains(" 0 written", "3 stale removed");
        assertThat(sandbox.file(OUTPUT + "extra").toFile().list()).containsExactly("Mine.java");

        Path cqe = sandbox.file(OUTPUT + "org/example/consumer/ssd/Cqe.java");
        String before = Files.readString(cqe);
        sandbox.edit(SSD, "[31:16] sqid", "[31:15] sqid");
        assertThat(sandbox.maven("generate-sources").failed())
                .containsPattern("Failed to execute goal .*my project/src/main/wqe/ssd.wqe:11:\\d+: .*sqid");
        assertThat(cqe).hasContent(before);
    }

    @Test
    void comparesWithAGitRevision() throws Exception {
        sandbox.write("src/main/wqe/drafts/broken.wqe", "layout {");
        sandbox.edit(
                "pom.xml",
                "</executions>",
                "</executions><configuration><excludes><exclude>drafts/</exclude></excludes></configuration>");
        sandbox.run("git", "init", "-q").succeeded();
        sandbox.run("git", "add", "-A").succeeded();
        sandbox.run(
                        "git",
                        "-c",
                        "user.name=Test",
                        "-c",
                        "user.email=test@example.org",
                        "-c",
                        "commit.gpgsign=false",
                        "commit",
                        "-qm",
                        "Start")
                .succeeded();

        sandbox.edit(SSD, "[7:0] celsius signed", "[15:8] celsius signed");
        sandbox.write("accepted.txt", "field-moved Cqe.dw1.celsius no drive has shipped\n");
        assertThat(sandbox.maven("ringsmith:diff", "-Dringsmith.against=HEAD", "-Dringsmith.accept=accepted.txt")
                        .succeeded())
                .contains("celsius", "accepted")
                .doesNotContain("[WARNING]");
    }

    @Test
    void theManualQuotesTheConsumersPom() throws IOException {
        String pom = Files.readString(sandbox.file("pom.xml"));
        String manual = Files.readString(Sandbox.ROOT.resolve("docs/build-integration.md"));
        assertThat(Pattern.compile("(?s)```xml(.*?)```").matcher(manual).results())
                .isNotEmpty()
                .allSatisfy(block -> assertThat(pom).containsIgnoringWhitespaces(block.group(1)));
    }

    @Test
    void theRuntimeIsANamedModuleThatNeedsOnlyTheJdk() {
        Path jar = Sandbox.ROOT.resolve("runtime/core/target/ringsmith-runtime-" + Sandbox.VERSION + ".jar");
        ModuleDescriptor module =
                ModuleFinder.of(jar).find("org.ringsmith.runtime").orElseThrow().descriptor();

        assertThat(module.isAutomatic()).isFalse();
        assertThat(module.requires())
                .filteredOn(requires -> !requires.modifiers().contains(ModuleDescriptor.Requires.Modifier.STATIC))
                .extracting(ModuleDescriptor.Requires::name)
                .containsExactly("java.base");
        assertThat(module.exports())
                .extracting(ModuleDescriptor.Exports::source)
                .containsExactlyInAnyOrderElementsOf(module.packages());
    }
}
