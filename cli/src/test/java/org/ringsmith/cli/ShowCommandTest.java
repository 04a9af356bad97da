package org.ringsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.show.Show;

/** Runs the command on the device of its manual page. */
class ShowCommandTest {
    @TempDir
    Path folder;

    private String page = "";

    @BeforeEach
    void saveTheDevice() throws IOException {
        page = Files.readString(Path.of(System.getProperty("ringsmith.root"), "docs", "show.md"));
        Files.writeString(
                folder.resolve("acme.wqe"), blocks("wqe file=acme.wqe").getFirst());
    }

    @Test
    void theCommandsPrintWhatThePageShows() {
        assertThat(blocks("console")).isNotEmpty().allSatisfy(session -> {
            StringBuilder transcript = new StringBuilder();
            for (String line :
                    session.lines().filter(each -> each.startsWith("$ ")).toList()) {
                transcript.append(line).append('\n');
                run(line).forEach(output -> transcript.append(output).append('\n'));
            }
            assertThat(transcript.toString()).isEqualTo(session);
        });
    }

    /** The page pipes through nothing but {@code tail -n 1} and {@code grep -E}. */
    private List<String> run(String line) {
        String[] stages = line.substring("$ ringsmith show acme.wqe ".length()).split(" \\| ", 2);
        Cli cli = show(stages[0]);
        List<String> lines = (cli.out() + cli.err())
                .replace(folder + File.separator, "")
                .lines()
                .toList();
        if (stages.length == 1) {
            return lines;
        }
        return stages[1].equals("tail -n 1")
                ? List.of(lines.getLast())
                : lines.stream()
                        .filter(Pattern.compile(stages[1].split("'", -1)[1]).asPredicate())
                        .toList();
    }

    @Test
    void theStatusTellsARefusalFromAMistake() {
        assertThat(show("send").status()).isEqualTo(ExitStatus.OK);
        assertThat(show("send data.sges.count=5").status()).isEqualTo(ExitStatus.ERRORS);
        for (String mistake :
                List.of("sned", "send qpn", "send =1", "send qpn=1 qpn=1", "send qpn=-1", "--format text")) {
            Cli cli = show(mistake);
            assertThat(cli.status()).as(mistake).isEqualTo(ExitStatus.USAGE);
            assertThat(cli.out()).isEmpty();
            assertThat(cli.err()).startsWith("ringsmith").doesNotContain("internal error");
        }
        assertThat(show("--format text").err()).contains("acme takes send, rdma_write");
    }

    @Test
    void theJsonHasEachFieldAndItsPlace() {
        JsonObject store = json("send data.length=0xffffffff sq.index=65")
                .getAsJsonArray("stores")
                .get(0)
                .getAsJsonObject();
        JsonObject header = store.remove("parts").getAsJsonArray().get(0).getAsJsonObject();
        JsonElement length = header.remove("fields").getAsJsonArray().get(4);

        assertThat(store).isEqualTo(parse("""
                {region: sq, offset: 32, memory: ring, slot: 1, slots: 1, lap: 1,
                 hex: '01000000ffffffff0010a6a5a4a3a2a1ffffffff01b3b2b10000000000000000'}"""));
        assertThat(header)
                .isEqualTo(
                        parse(
                                "{content: layout, name: Header, offset: 32, size: 8, source: {file: 'acme.wqe', line: 20, column: 7}}"));
        assertThat(length).isEqualTo(parse("""
                {path: length, offset: 36, size: 4, order: be, low_bit: 0, bits: 32, value: '4294967295',
                 text: '0xffffffff', source: {file: 'acme.wqe', line: 25, column: 9},
                 declaration: {file: 'acme.wqe', line: 5, column: 91}}"""));
    }

    @Test
    void theJsonOfARefusalHasNoStores() {
        JsonObject json = json("rdma_read");

        assertThat(json.getAsJsonArray("stores")).isEmpty();
        assertThat(json.getAsJsonObject("refusal").get("code").getAsString()).isEqualTo("unsupported");
        assertThat(json.getAsJsonArray("inputs"))
                .contains(parse("{name: depth, value: '64', type: '8..1024', role: context, basis: default}"));
    }

    @Test
    void thePageKeepsTextAsText() throws IOException {
        Path odd = Files.copy(folder.resolve("acme.wqe"), folder.resolve("a&b'.wqe"));

        assertThat(Cli.run("show", odd, "send", "data.sges.count=5", "--format", "html")
                        .out())
                .contains("data.sges.count &lt;= 4", "a&amp;b&#39;.wqe")
                .doesNotContain("<= 4", "a&b");
        assertThat(show("send data.bytes=c0ffee --format html").out())
                .startsWith("<!DOCTYPE html>")
                .contains("c0 ff ee", "w.signaled", ".request");
    }

    @Test
    void ofSeveralDevicesItTakesTheOneNamedLikeTheFile() throws IOException {
        Path file = folder.resolve("acme.wqe");
        Files.writeString(file, Files.readString(file) + "device later extends acme {}\n");

        Cli cli = show("send");
        assertThat(cli.out()).startsWith("send on SendQueue of acme\n");
        assertThat(cli.err()).contains("Showing acme; for another device, give " + file + ":later.");
        assertThat(Cli.run("show", file + ":later", "send").out()).startsWith("send on SendQueue of later\n");
    }

    @Test
    void theSamplesSuitEveryRequestOfTheBundledDevices() throws InputException {
        int shown = 0;
        for (Device device :
                new Descriptions().load(Descriptions.bundledNames()).devices()) {
            for (String kind : Show.kinds(device)) {
                assertThat(Show.request(device, kind, Map.of()).refusal())
                        .as("%s of %s", kind, device.name())
                        .isNull();
                shown++;
            }
        }
        assertThat(shown).isGreaterThan(50);
    }

    private Cli show(String arguments) {
        return Cli.run(Stream.concat(Stream.of("show", folder.resolve("acme.wqe")), Stream.of(arguments.split(" ", -1)))
                .toArray());
    }

    private JsonObject json(String arguments) {
        return parse(show(arguments + " --format json").out().replace(folder + File.separator, ""));
    }

    private static JsonObject parse(String json) {
        return JsonParser.parseString(json).getAsJsonObject();
    }

    private List<String> blocks(String header) {
        return Pattern.compile("(?ms)^```" + Pattern.quote(header) + "\n(.*?)^```$")
                .matcher(page)
                .results()
                .map(block -> block.group(1))
                .toList();
    }
}
