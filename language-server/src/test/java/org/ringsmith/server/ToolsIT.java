package org.ringsmith.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The {@code ringsmith/} requests. */
class ToolsIT extends SharedServer {
    private static final String PAIR =
            "package p\ndevice acme {\n  layout First { a: le16 }\n\n  layout Second { b: be16 }\n}\n";

    private static Map<String, Object> at(Buffer buffer) {
        return Map.of("textDocument", buffer.id(), "position", buffer.cursor());
    }

    private static JsonObject diagram(Buffer buffer) {
        return await(EDITOR.server.diagram(at(buffer))).getAsJsonObject();
    }

    private static String string(JsonObject object, String name) {
        assertThat(object.keySet()).as("%s", object).contains(name);
        return object.get(name).getAsString();
    }

    private static List<JsonObject> boxes(JsonObject diagram, String role) {
        return diagram.getAsJsonArray("shapes").asList().stream()
                .map(JsonElement::getAsJsonObject)
                .filter(shape -> string(shape, "kind").equals("box")
                        && string(shape, "role").equals(role))
                .toList();
    }

    @Test
    void theDiagramShowsOverlapsAndLeadsToTheSource() {
        Buffer buffer = open(Fixtures.OVERLAP);
        JsonObject diagram = await(EDITOR.server.diagram(Map.of("textDocument", buffer.id())))
                .getAsJsonObject();
        assertThat(string(diagram, "device")).isEqualTo("acme");
        assertThat(string(diagram, "svg")).startsWith("<svg").contains("overlap");
        assertThat(boxes(diagram, "overlap")).isNotEmpty();
        assertThat(boxes(diagram, "field"))
                .extracting(shape -> new Gson().fromJson(shape.get("location"), Location.class))
                .contains(new Location(buffer.uri, buffer.range("opcode")));

        buffer.replace("[11:4]", "[15:8]");
        assertThat(boxes(diagram(buffer), "overlap")).isEmpty();
    }

    @Test
    void theDiagramIsOfTheNearestLayout() {
        assertThat(string(diagram(open(PAIR + "¦")), "layout")).isEqualTo("Second");
        assertThat(string(diagram(open(PAIR.replace("a: ", "a:¦ "))), "layout")).isEqualTo("First");
        assertThat(await(EDITOR.server.diagram(at(open("const A = 1"))))).isNull();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            write Header              ; wr¦ite Header              ; Header
            = remote_addr             ; = remote¦_addr             ; Header
            = piece.lkey              ; = piece.l¦key              ; Sge
            = sq.next                 ; = sq.n¦ext                 ; Doorbell
            register doorbell         ; reg¦ister doorbell         ; Doorbell
            through cqe.index         ; through cqe.in¦dex         ; Cqe
            vendor_err = 0            ; vendor_err = ¦0            ; Cqe
            """)
    void inAQueueTheDiagramIsOfTheLayoutInUse(String part, String marked, String layout) {
        assertThat(string(diagram(open(Fixtures.queues(part, marked))), "layout"))
                .isEqualTo(layout);
    }

    @Test
    void decodesInTheWordOrderThatIsAskedFor() throws IOException {
        save("a.wqe", PAIR);
        Function<String, JsonObject> decoded = order -> await(EDITOR.server.decode(Map.of(
                "text", "00000000: 1234", "device", "acme", "layout", "First", "wordOrder", order, "all", true)));
        assertThat(string(decoded.apply("le"), "text")).contains("0x1234");
        assertThat(string(decoded.apply("be"), "text")).contains("0x3412");
        assertThat(string(decoded.apply("pdp"), "error")).contains("'le' or 'be'");
    }

    @Test
    void saysThatARepositoryHasNoCommits() throws Exception {
        assertThat(new ProcessBuilder("git", "init", "-q", folder.toString())
                        .start()
                        .waitFor())
                .isZero();
        TextDocumentIdentifier file = new TextDocumentIdentifier(save("a.wqe", PAIR));
        assertThat(string(await(EDITOR.server.diff(Map.of("textDocument", file, "gitRef", "HEAD"))), "error"))
                .contains("has no commits yet")
                .doesNotContain("in CI");
    }

    @Test
    void previewsTheJavaOfADeclaration() {
        JsonObject preview = await(EDITOR.server.javaPreview(at(open(PAIR.replace("b: ", "b:¦ ")))));
        assertThat(string(preview, "path")).isEqualTo("p/acme/Second.java");
        assertThat(string(preview, "text")).contains("class Second");
        JsonObject queue = await(EDITOR.server.javaPreview(at(open(Fixtures.queues("= sq.index", "= ¦sq.index")))));
        assertThat(string(queue, "text")).contains("class AcmeSendQueue");
        assertThat(string(await(EDITOR.server.javaPreview(at(open(Fixtures.OVERLAP)))), "error"))
                .contains("main.wqe:5:");
    }

    @Test
    void generatesFromOpenAndClosedFiles() throws IOException {
        List<String> uris = List.of(open(PAIR).uri, save("b.wqe", PAIR.replace("acme", "other")));
        JsonObject result = await(EDITOR.server.generate(Map.of("uris", uris, "outputDirectory", uri("out put"))));
        assertThat(result.getAsJsonArray("files"))
                .extracting(file -> Path.of(file.getAsString()))
                .contains(folder.resolve("out put/p/acme/First.java"), folder.resolve("out put/p/other/First.java"))
                .allMatch(Files::isRegularFile);

        await(EDITOR.server.generate(
                Map.of("uris", List.of(uri("")), "outputDirectory", uri("pages"), "target", "html")));
        assertThat(folder.resolve("pages/other.html")).exists();
    }

    @Test
    void generatesNothingFromBadInput() {
        String out = uri("out");
        assertThat(string(
                        await(EDITOR.server.generate(
                                Map.of("uris", List.of(open(Fixtures.OVERLAP).uri), "outputDirectory", out))),
                        "error"))
                .contains("has an error");
        assertThat(string(
                        await(EDITOR.server.generate(Map.of("uris", List.of(uri("no.wqe")), "outputDirectory", out))),
                        "error"))
                .contains("cannot read");
        assertThat(string(await(EDITOR.server.generate(Map.of("outputDirectory", out, "target", "rust"))), "error"))
                .contains("rust", "java");
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @Test
    void comparesWithAnotherFile() throws IOException {
        String old = save("old.wqe", PAIR);
        Buffer buffer = open(PAIR);
        Map<String, Object> params = Map.of("textDocument", buffer.id(), "otherUri", old);
        assertThat(string(await(EDITOR.server.diff(params)), "breaking")).isEqualTo("false");

        buffer.replace("be16", "le16");
        JsonObject diff = await(EDITOR.server.diff(params));
        assertThat(string(diff, "breaking")).isEqualTo("true");
        assertThat(string(diff, "text")).contains("Second");
        assertThat(string(diff, "html")).contains("<svg");
    }

    @Test
    void comparesWithAGitRevision() throws Exception {
        save("main.wqe", PAIR);
        git("init", "-q");
        git("add", ".");
        git("-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "-qm", "Start");
        Buffer buffer = open(PAIR.replace("be16", "le16"));
        assertThat(string(await(EDITOR.server.diff(Map.of("textDocument", buffer.id(), "gitRef", "HEAD"))), "breaking"))
                .isEqualTo("true");
        assertThat(string(await(EDITOR.server.diff(Map.of("textDocument", buffer.id(), "gitRef", "absent"))), "error"))
                .contains("absent");
    }

    private void git(String... arguments) throws Exception {
        List<String> command =
                Stream.concat(Stream.of("git"), Stream.of(arguments)).toList();
        assertThat(new ProcessBuilder(command)
                        .directory(folder.toFile())
                        .start()
                        .waitFor())
                .isZero();
    }

    @Test
    void decodesADump() throws IOException {
        TextDocumentIdentifier file = new TextDocumentIdentifier(save("a.wqe", PAIR));
        assertThat(string(
                        await(EDITOR.server.decode(Map.of("text", "12 34", "textDocument", file, "layout", "Second"))),
                        "text"))
                .contains("0x1234");
        assertThat(string(
                        await(EDITOR.server.decode(Map.of("text", "12 34", "device", "acme", "layout", "First"))),
                        "text"))
                .contains("0x3412");
        assertThat(string(await(EDITOR.server.decode(Map.of("text", "mlx5_0: synd 0x4 vend 0x32"))), "text"))
                .contains("Decoding as mlx5", "loc_prot_err");
        assertThat(string(await(EDITOR.server.decode(Map.of("text", "12 34", "device", "absent"))), "error"))
                .contains("absent", "acme");
    }

    @Test
    void listsBundledAndWorkspaceDevices() throws IOException {
        save("a.wqe", PAIR);
        List<String> expected = new ArrayList<>(List.of("acme"));
        for (Path example : examples()) {
            Pattern.compile("(?m)^device (\\w+)")
                    .matcher(Files.readString(example))
                    .results()
                    .forEach(found -> expected.add(found.group(1)));
        }
        assertThat(await(EDITOR.server.devices(Map.of())))
                .hasSizeGreaterThan(1)
                .containsExactlyInAnyOrderElementsOf(expected);
    }
}
