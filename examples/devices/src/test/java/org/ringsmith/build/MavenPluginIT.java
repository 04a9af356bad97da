package org.ringsmith.build;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds copies of the consumer example with the packaged plugin, as a user would. */
class MavenPluginIT {
    private static final String SSD = "src/main/wqe/ssd.wqe";
    private static final String OUTPUT = "target/generated-sources/ringsmith/";
    private static final String ON_WIRE = """
            <dependencies><dependency><groupId>org.example</groupId><artifactId>wire</artifactId><version>2</version>
            </dependency></dependencies>""";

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
        sandbox.write("src/main/wqe/sum.wqe", """
        device sum {
          layout Word size 8 { value: le64 }
          requests Job(a: u32, b: u32) { run }
          context Sq key number { number: u8 }
          queue Jobs of Sq takes Job {
            ring sq { depth = 16  slot_size = 8  tail_count = taken.value }
            record taken: Word
            entry { write Word { value = a + b } }
            publish {}
          }
        }
        """);
        assertThat(sandbox.maven("generate-sources").succeeded())
                .contains("sum.wqe:5:9: note: SumSimulator has no JobsReader");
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
    void generatesCForAnExistingTree() throws Exception {
        sandbox.maven(
                        "generate-sources",
                        "-Dringsmith.target=c",
                        "-Dringsmith.prefix=rs",
                        "-Dringsmith.keepNames",
                        "-Dringsmith.spdx=MIT")
                .succeeded();
        assertThat(sandbox.file(OUTPUT + "rs_ssd.h"))
                .content()
                .startsWith("/* SPDX-License-Identifier: MIT */")
                .contains("struct rs_Cqe {");
    }

    @Test
    void comparesWithAGitRevision() throws Exception {
        sandbox.write("src/main/wqe/drafts/broken.wqe", "layout {");
        sandbox.edit(
                "pom.xml",
                "</executions>",
                "</executions><configuration><excludes><exclude>drafts/</exclude></excludes></configuration>");
        sandbox.commit();

        sandbox.edit(SSD, "[7:0] celsius signed", "[15:8] celsius signed");
        sandbox.write("accepted.txt", "field-moved Cqe.dw1.celsius no drive has shipped\n");
        assertThat(sandbox.maven("ringsmith:diff", "-Dringsmith.against=HEAD", "-Dringsmith.accept=accepted.txt")
                        .succeeded())
                .contains("celsius", "accepted")
                .doesNotContain("[WARNING]");
    }

    @Test
    void seesAChangeInASiblingOfTheReactor() throws Exception {
        writeReactor();
        sandbox.commit();
        sandbox.edit("wire/layouts/wire.wqe", "a: u8  b: u8", "b: u8  a: u8");
        assertThat(sandbox.maven("ringsmith:generate", "-N").succeeded()).doesNotContain("[WARNING]");
        assertThat(sandbox.maven("ringsmith:diff", "-Dringsmith.against=HEAD", "-Dringsmith.failOnBreak=false")
                        .succeeded())
                .doesNotContain("No descriptions", "No changes");
        assertThat(sandbox.file("svc/target/ringsmith/diff.md")).content().contains("2 break the wire format");
    }

    @Test
    void aReleaseImportsFromTheDependenciesOfItsOwnDay() throws Exception {
        writeReactor();
        for (String module : List.of("wire", "svc")) {
            Path jar = sandbox.file(module + ".jar");
            pack(sandbox.file(module.equals("wire") ? "wire/layouts/wire.wqe" : "svc/src/main/wqe/svc.wqe"), jar);
            sandbox.install("org.example", module, "1", jar);
            sandbox.write(
                    "old.xml", pom(module, module.equals("svc") ? ON_WIRE : "").replace(">2<", ">1<"));
            sandbox.install("org.example", module, "1", sandbox.file("old.xml"));
        }
        sandbox.edit("wire/layouts/wire.wqe", "a: u8  b: u8", "b: u8  a: u8");
        assertThat(sandbox.maven("ringsmith:diff", "-Dringsmith.baselineArtifact=1", "-Dringsmith.failOnBreak=false")
                        .succeeded())
                .doesNotContain("both sides");
        assertThat(sandbox.file("svc/target/ringsmith/diff.md")).content().contains("2 break the wire format");
    }

    @Test
    void findsAJarInARepositoryThatOnlyADependencyDeclares() throws Exception {
        writeReactor();
        String published = "vendor/org/example/wire/2/wire-2";
        sandbox.write(published + ".pom", pom("wire", ""));
        pack(sandbox.file("wire/layouts/wire.wqe"), sandbox.file(published + ".jar"));
        String vendor = "<repositories><repository><id>vendor</id><url>%s</url></repository></repositories>"
                .formatted(sandbox.file("vendor").toUri());
        sandbox.write("middle.xml", pom("middle", "<packaging>pom</packaging>" + ON_WIRE + vendor));
        sandbox.install("org.example", "middle", "2", sandbox.file("middle.xml"));
        sandbox.edit("pom.xml", "<module>wire</module>", "");
        sandbox.edit("svc/pom.xml", "wire</artifactId>", "middle</artifactId><type>pom</type>");
        sandbox.commit();
        sandbox.edit("svc/src/main/wqe/svc.wqe", "header: Header", "first: le16  header: Header");

        // A mirror in the user's settings would stand in for the vendor's repository.
        sandbox.write("settings.xml", "<settings/>");
        String options = "-o -Daether.offline.protocols=file -s settings.xml -gs settings.xml";
        assertThat(sandbox.maven((options + " ringsmith:diff -Dringsmith.against=HEAD").split(" ", -1))
                        .failed())
                .contains("wire-2.jar!", "The wire format breaks");
    }

    private static void pack(Path description, Path jar) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
            zip.putNextEntry(new ZipEntry("META-INF/ringsmith/" + description.getFileName()));
            Files.copy(description, zip);
        }
    }

    private void writeReactor() throws IOException {
        String plugin = """
                <build><plugins><plugin><groupId>org.ringsmith</groupId><artifactId>ringsmith-maven-plugin</artifactId>
                <version>%s</version><configuration>%%s</configuration></plugin></plugins></build>""".formatted(Sandbox.VERSION);
        String modules = "<packaging>pom</packaging><modules><module>wire</module><module>svc</module></modules>";
        Files.delete(sandbox.file(SSD));
        sandbox.write("pom.xml", pom("parent", modules + plugin.formatted("")));
        sandbox.write("wire/pom.xml", pom("wire", plugin.formatted("<sourceDirectory>layouts</sourceDirectory>")));
        sandbox.write("wire/layouts/wire.wqe", "layout Header { a: u8  b: u8 }");
        sandbox.write("svc/pom.xml", pom("svc", ON_WIRE + plugin.formatted("")));
        sandbox.write("svc/src/main/wqe/svc.wqe", "import \"wire.wqe\"\ndevice svc { layout Call { header: Header } }");
    }

    private static String pom(String artifact, String rest) {
        return "<project><modelVersion>4.0.0</modelVersion><groupId>org.example</groupId><artifactId>" + artifact
                + "</artifactId><version>2</version>" + rest + "</project>";
    }

    /** Maven reflects on a mojo before it runs, and on Java 17 a newer class gives pages of class-loading errors. */
    @Test
    void theMojosLoadOnJava17() throws IOException {
        Path jar = Sandbox.ROOT.resolve(
                "generator/maven-plugin/target/ringsmith-maven-plugin-" + Sandbox.VERSION + ".jar");
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (String mojo : List.of("DescriptionsMojo", "GenerateMojo", "DiffMojo")) {
                byte[] bytes = zip.getInputStream(zip.getEntry("org/ringsmith/maven/" + mojo + ".class"))
                        .readAllBytes();
                assertThat(ClassFile.of().parse(bytes).majorVersion()).isEqualTo(ClassFile.JAVA_17_VERSION);
                assertThat(new String(bytes, StandardCharsets.ISO_8859_1))
                        .doesNotContainPattern("org/ringsmith/(?!maven/)");
            }
        }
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
                .containsExactlyInAnyOrderElementsOf(module.packages().stream()
                        .filter(name -> !name.equals("org.ringsmith.runtime.pages"))
                        .toList());
    }
}
