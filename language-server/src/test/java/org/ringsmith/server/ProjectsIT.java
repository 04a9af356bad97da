package org.ringsmith.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;
import org.junit.jupiter.api.Test;

/** What an IDE asks for its projects: builds, import paths, new files, and the way back from Java. */
class ProjectsIT extends SharedServer {
    private static final String ACME = """
            package p
            device acme {
              const max_sges = 4
              enum op_code { nop = 0  rdma_write = 1 }
              layout wqe_header { remote_key: le32  class: le32 }
            }
            """;

    private JsonObject build(String... uris) {
        return await(EDITOR.server.build(Map.of("uris", List.of(uris), "outputDirectory", uri("out"))));
    }

    private static JsonObject declaration(String uri, String marked) {
        String before = marked.substring(0, marked.indexOf('¦'));
        Position cursor = new Position(
                (int) before.chars().filter(c -> c == '\n').count(), before.length() - before.lastIndexOf('\n') - 1);
        return await(
                EDITOR.server.javaDeclaration(Map.of("uri", uri, "text", marked.replace("¦", ""), "position", cursor)));
    }

    private static Location location(JsonObject answer) {
        assertThat(answer.keySet()).as("%s", answer).contains("location");
        return new Gson().fromJson(answer.get("location"), Location.class);
    }

    private String declared(Buffer description, String java) {
        return description.text(location(declaration(uri("Use.java"), java)).getRange());
    }

    @Test
    void aBuildReadsSavedTextAndRemovesOnlyItsOwnStaleFiles() throws IOException {
        String other = save("other.wqe", "device other { layout Kept { a: u8 } }");
        await(EDITOR.server.generate(Map.of("uris", List.of(other), "outputDirectory", uri("out"))));
        String main = save("main.wqe", ACME);
        open("broken {");
        assertThat(build(main).keySet()).containsExactly("files");
        assertThat(folder.resolve("out/p/acme/WqeHeader.java")).exists();

        save("main.wqe", ACME.replace("le32", "missing"));
        assertThat(build(main).get("error").getAsString()).contains("main.wqe:5:");
        assertThat(folder.resolve("out/p/acme/WqeHeader.java")).exists();

        save("main.wqe", ACME.replace("acme", "bolt"));
        build(main);
        assertThat(folder.resolve("out/p/bolt/WqeHeader.java")).exists();
        assertThat(folder.resolve("out/p/acme")).doesNotExist();
        build();
        assertThat(folder.resolve("out/p")).doesNotExist();
        assertThat(folder.resolve("out/other/Kept.java")).exists();
    }

    @Test
    void generatedJavaLeadsToItsDeclarationsAfterTheyMove() throws IOException {
        build(save("main.wqe", ACME));
        Buffer moved = open("\n\n" + ACME);
        String header = Files.readString(folder.resolve("out/p/acme/WqeHeader.java"));
        assertThat(declared(moved, "¦" + header)).isEqualTo("wqe_header");
        assertThat(declared(moved, header.replace("void setRemoteKey", "vo¦id setRemoteKey")))
                .isEqualTo("remote_key");
        assertThat(declared(moved, header.replace("int class_(", "int cla¦ss_(")))
                .isEqualTo("class");
    }

    @Test
    void aUseInOtherCodeLeadsToTheDeclaration() {
        Buffer acme = open(ACME);
        assertThat(declared(acme, "import p.acme.WqeHeader;\nWqe¦Header.SIZE")).isEqualTo("wqe_header");
        assertThat(declared(acme, "import p.acme.*;\r\nOpCode.RDMA_¦WRITE")).isEqualTo("rdma_write");
        assertThat(declared(acme, "p.acme.AcmeConstants.¦MAX_SGES")).isEqualTo("max_sges");
        assertThat(declaration(uri("Use.java"), "import q.WqeHeader;\nWqe¦Header.SIZE")
                        .get("error")
                        .getAsString())
                .contains("no description");
    }

    @Test
    void ofTwoVersionsTheNearerOneCounts() throws IOException {
        for (String version : List.of("new", "old")) {
            save(version + "/acme.wqe", ACME);
        }
        for (String version : List.of("new", "old")) {
            assertThat(location(declaration(uri(version + "/src/Use.java"), "p.acme.Op¦Code"))
                            .getUri())
                    .isEqualTo(uri(version + "/acme.wqe"));
        }
    }

    @Test
    void everyGeneratedClassOfADeviceWithQueuesLeadsBack() throws IOException {
        String main = save("main.wqe", Fixtures.queues("= sq.index", "= sq.index"));
        build(main);
        try (Stream<Path> files = Files.walk(folder.resolve("out"))) {
            assertThat(files.filter(file -> file.getFileName().toString().matches("[A-Z].*\\.java")))
                    .hasSizeGreaterThan(3)
                    .allSatisfy(file -> assertThat(location(declaration(main, "¦" + Files.readString(file)))
                                    .getUri())
                            .isEqualTo(main));
        }
    }

    @Test
    void eachFolderImportsFromItsOwnPathAndSeesARebuiltJar() throws IOException {
        String user = "import \"common.wqe\"\nlayout User size 4 { a: Common }";
        String inside = save("a/user.wqe", user);
        String outside = save("b/user.wqe", user.replace("{ a: Common }", "{ a: le32 }"));
        Map<String, Object> paths = Map.of("folders", Map.of(uri("a"), List.of(uri("common.jar"))));
        try {
            writeJar("layout Common { a: le16 }");
            EDITOR.server.importPaths(paths);
            EDITOR.awaitCodes(inside, "size-mismatch");
            EDITOR.awaitCodes(outside, "unresolved-import");
            writeJar("layout Common { a: le32 }");
            EDITOR.server.importPaths(paths);
            EDITOR.awaitCodes(inside);
        } finally {
            EDITOR.server.importPaths(Map.of());
        }
    }

    private void writeJar(String common) throws IOException {
        try (ZipOutputStream jar = new ZipOutputStream(Files.newOutputStream(folder.resolve("common.jar")))) {
            jar.putNextEntry(new ZipEntry("META-INF/ringsmith/common.wqe"));
            jar.write(common.getBytes(StandardCharsets.UTF_8));
        }
    }

    @Test
    void aNewDescriptionIsCleanWhateverItsFileIsCalled() {
        for (String name : List.of("acme.wqe", "My NIC-2.wqe", "8139.wqe", "layout.wqe", "网卡.wqe")) {
            String text = await(EDITOR.server.newDescription(Map.of("fileName", name, "packageName", "com.acme")))
                    .get("text")
                    .getAsString();
            assertThat(text).startsWith("package com.acme\n\ndevice " + (name.startsWith("My") ? "my_nic_2 {" : ""));
            assertThat(open(name.hashCode() + ".wqe", text).diagnostics()).isEmpty();
        }
        assertThat(await(EDITOR.server.newDescription(Map.of("fileName", "a.wqe", "packageName", "com..acme")))
                        .get("error")
                        .getAsString())
                .contains("com..acme");
    }
}
