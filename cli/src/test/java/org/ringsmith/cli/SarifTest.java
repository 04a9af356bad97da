package org.ringsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SarifTest {
    @TempDir
    Path folder;

    private static JsonElement at(JsonElement json, String path) {
        JsonElement found = json;
        for (String step : path.split("\\.", -1)) {
            found = found instanceof JsonObject object
                    ? object.get(step)
                    : found.getAsJsonArray().get(Integer.parseInt(step));
        }
        return found;
    }

    private JsonElement run(String text) throws IOException {
        Path file = Files.writeString(folder.resolve("a.wqe"), text);
        Path jar = folder.resolve("lib.jar");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
            zip.putNextEntry(new ZipEntry("META-INF/ringsmith/bad.wqe"));
            zip.write(CheckCommandTest.OVERLAP.getBytes(StandardCharsets.UTF_8));
        }
        return at(
                JsonParser.parseString(
                        Cli.run("check", file, "-I", jar, "--format", "sarif").out()),
                "runs.0");
    }

    @Test
    void rulesAreDescribedAndBracesDoubled() throws IOException {
        JsonElement run = run("layout A { a: u8");
        assertThat(at(run, "results.0.message.text").getAsString()).contains("'}}'");
        assertThat(at(run, "tool.driver.rules.0.fullDescription.text").getAsString())
                .startsWith(at(run, "tool.driver.rules.0.shortDescription.text").getAsString())
                .hasSizeBetween(10, 1024)
                .doesNotContain("```");
    }

    @Test
    void aPlaceInTheLibraryIsToldInWords() throws IOException {
        JsonElement result = at(run("layout A { w: u8 { [1:0] a: WcStatus } }"), "results.0");
        assertThat(at(result, "message.text").getAsString()).contains("(@builtin/verbs.wqe:");
        assertThat(at(result, "relatedLocations").getAsJsonArray()).isEmpty();
    }

    @Test
    void aFindingInAJarIsShownInTheFileThatImportsIt() throws IOException {
        JsonElement result = at(run("import \"bad.wqe\""), "results.0");
        assertThat(at(result, "locations.0.physicalLocation.artifactLocation.uri")
                        .getAsString())
                .endsWith("/a.wqe");
        assertThat(at(result, "message.text").getAsString()).contains("bad.wqe:3: found here");
        assertThat(at(result, "fixes").getAsJsonArray()).isEmpty();
    }

    @Test
    void aColonInANameIsNoScheme() throws Exception {
        Files.writeString(folder.resolve("a:b.wqe"), CheckCommandTest.OVERLAP);
        String log = new Repository(folder).sh(Cli.inShell() + " check a:b.wqe --format sarif 2>/dev/null || true");
        URI uri = URI.create(
                at(JsonParser.parseString(log), "runs.0.results.0.locations.0.physicalLocation.artifactLocation.uri")
                        .getAsString());
        assertThat(uri.getScheme()).isNull();
        assertThat(uri.getPath()).isEqualTo("a:b.wqe");
    }
}
