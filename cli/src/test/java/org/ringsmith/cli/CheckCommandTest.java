package org.ringsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.finding.Code;

class CheckCommandTest {
    static final String OVERLAP = """
            device acme {
              layout Header {
            \tw: le32 { [17:0] queue  [2] urgent }
              }
            }
            """;

    @TempDir
    Path folder;

    @Test
    void underlinesBothFields() throws IOException {
        Path file = write(OVERLAP);
        assertThat(Cli.run("check", file)).isEqualTo(new Cli(1, file + """
                :3:30: error[overlap]: 'urgent' overlaps 'queue' in bit [2] of 'w'
                    3 |     w: le32 { [17:0] queue  [2] urgent }
                      |                                 ^^^^^^
                    3 |     w: le32 { [17:0] queue  [2] urgent }
                      |                      ----- 'queue' takes [17:0]
                  help: move 'urgent' to the free bits [18], or wrap both in a union

                1 error
                """, ""));
    }

    @Test
    void theManualShowsRealOutput() throws IOException {
        Path file = write(OVERLAP.replace("\t", "    "));
        assertThat(manual()).contains(Cli.run("check", file).out().replace(file.toString(), "acme.wqe"));
    }

    @Test
    void jsonHasPlacesAndFixes() throws IOException {
        Path file = write(OVERLAP);
        JsonObject finding = first(json(Cli.run("check", file, "--format", "json")), "diagnostics");
        assertThat(Stream.of("file", "line", "column", "end_column", "severity", "code")
                        .map(key -> finding.get(key).getAsString()))
                .containsExactly(file.toString(), "3", "30", "36", "error", "overlap");
        assertThat(first(finding, "related").get("column").getAsInt()).isEqualTo(19);
        assertThat(first(first(finding, "fixes"), "edits").get("text").getAsString())
                .isEqualTo("18");
    }

    @Test
    void sarifNamesItsRulesAndEscapesItsUris() throws IOException {
        JsonObject run = first(json(Cli.run("check", write(OVERLAP), "--format", "sarif")), "runs");
        assertThat(first(run.getAsJsonObject("tool").getAsJsonObject("driver"), "rules")
                        .get("id")
                        .getAsString())
                .isEqualTo("overlap");
        JsonObject place = first(first(run, "results"), "locations").getAsJsonObject("physicalLocation");
        assertThat(place.getAsJsonObject("artifactLocation").get("uri").getAsString())
                .endsWith("/a%20b.wqe");
        assertThat(place.getAsJsonObject("region").get("startLine").getAsInt()).isEqualTo(3);
    }

    @Test
    void aWarningAloneIsFine() throws IOException {
        Cli run = Cli.run("check", write("errors E { OK = 0 -> success }"));
        assertThat(run.status()).isZero();
        assertThat(run.out()).contains("warning[missing-else]").endsWith("1 warning\n");
    }

    @Test
    void theBundledDevicesHaveNoFindings() {
        assertThat(Descriptions.bundledNames())
                .isNotEmpty()
                .allSatisfy(name -> assertThat(Cli.run("check", name).out())
                        .startsWith(name)
                        .endsWith(": no findings\n"));
    }

    @Test
    void importsAreSoughtOnTheImportPath() throws IOException {
        Path library = Files.createDirectory(folder.resolve("lib"));
        Files.writeString(library.resolve("common.wqe"), "layout Sge { a: le64 }");
        Path file = write("import \"common.wqe\"  device acme { layout L { s: Sge } }");
        assertThat(Cli.run("check", file).status()).isEqualTo(1);
        assertThat(Cli.run("check", file, "-I", library)).isEqualTo(new Cli(0, "acme: no findings\n", ""));
    }

    @Test
    void describeListsLeaves() throws IOException {
        Path file = write(
                "device acme { layout S { k: be32 }  layout L { w: be16 { [11:4] a }  union { t: u8[2] }  s: S[2] } }");
        JsonArray layouts = first(json(Cli.run("describe", file, "--format", "json")), "devices")
                .getAsJsonArray("layouts");
        assertThat(layouts.get(1)).isEqualTo(JsonParser.parseString("""
                {"name": "L", "size": 12, "fields": [
                  {"path": "w.a", "bit_offset": 4, "bits": 8, "order": "be"},
                  {"path": "t", "bit_offset": 16, "bits": 16, "order": "le"},
                  {"path": "s[0].k", "bit_offset": 32, "bits": 32, "order": "be"},
                  {"path": "s[1].k", "bit_offset": 64, "bits": 32, "order": "be"}]}
                """));
        assertThat(Cli.run("describe", file).out())
                .contains("  layout L size 12\n    0x0000  be16      [11:4]    w.a\n");
    }

    @Test
    void describeSaysWhatWasAddedLater() throws IOException {
        Path file = write("device acme { layout L { a: u8 since 2 } }");
        JsonObject layout = first(first(json(Cli.run("describe", file, "--format", "json")), "devices"), "layouts");
        assertThat(first(layout, "fields").get("since").getAsInt()).isEqualTo(2);
        assertThat(Cli.run("describe", file).out()).contains(" a since 2\n");
    }

    @Test
    void describeKeepsFindingsOffStandardOutput() throws IOException {
        Cli run = Cli.run("describe", write(OVERLAP), "--format", "json");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains("error[overlap]");
    }

    @Test
    void explainGivesBothExamples() {
        assertThat(Cli.run("explain", "SIZE_MISMATCH").out())
                .startsWith("size-mismatch (error)\n")
                .containsSubsequence("Bad:", "layout", "Good:", "reserved 7");
        assertThat(Cli.run("explain").out().lines()).hasSameSizeAs(Code.all());
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            chekc                     ; did you mean 'check'?
            check                     ; Missing required parameter
            check absent.wqe          ; absent.wqe: no such file or folder
            check absent              ; the bundled devices are
            check a.wqe --format yaml ; --format
            check a.wqe -I absent     ; absent: no such folder or jar
            explain overlaps          ; did you mean 'overlap'?
            """)
    void badUsageIsStatusTwo(String line, String message) {
        Cli run = Cli.run((Object[]) line.split(" "));
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains(message).doesNotContain("\tat ");
    }

    static List<String> commands() {
        return Main.COMMANDS;
    }

    @ParameterizedTest
    @MethodSource("commands")
    void theManualNamesEveryOptionOfEveryCommand(String command) throws IOException {
        Cli help = Cli.run(command, "--help");
        assertThat(help.out()).startsWith("Usage: ringsmith " + command);
        String manual = manual();
        assertThat(manual).contains("\n## " + command + "\n");
        Pattern.compile("--[a-z-]+")
                .matcher(help.out())
                .results()
                .forEach(option -> assertThat(manual).contains(option.group()));
    }

    private static String manual() throws IOException {
        return Files.readString(Path.of(System.getProperty("ringsmith.root"), "docs/commands.md"));
    }

    private Path write(String text) throws IOException {
        return Files.writeString(folder.resolve("a b.wqe"), text);
    }

    private static JsonObject json(Cli run) {
        return JsonParser.parseString(run.out()).getAsJsonObject();
    }

    private static JsonObject first(JsonObject object, String list) {
        return object.getAsJsonArray(list).get(0).getAsJsonObject();
    }
}
