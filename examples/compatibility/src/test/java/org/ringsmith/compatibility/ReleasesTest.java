package org.ringsmith.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.ringsmith.cli.Commands;

/** What worked with each recorded release works today. */
class ReleasesTest {
    private static final Checkout TODAY = new Checkout(Path.of(System.getProperty("ringsmith.root")));

    @TempDir
    Path scratch;

    static List<Release> releases() throws IOException {
        return Release.recorded();
    }

    @Test
    void noRecordedFileWasEditedAddedOrRemoved() throws Exception {
        assertThat(Release.checksums(Release.ALL))
                .as("the recorded releases, which are never edited; see README.md")
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(Files.readAllLines(Release.CHECKSUMS));
    }

    @ParameterizedTest
    @MethodSource("releases")
    void membersFlagsAndParametersRemain(Release release) throws Exception {
        List<String> breaks = new ArrayList<>();
        for (Map.Entry<String, Surface> today : TODAY.surfaces().entrySet()) {
            for (String name :
                    today.getKey().equals("devices") ? List.of("generated", "companions") : List.of(today.getKey())) {
                breaks.addAll(release.surface(name).breaksIn(today.getValue()));
            }
        }
        assertOnlyCorrections(breaks);
    }

    @ParameterizedTest
    @MethodSource("releases")
    void programsRunOnTodaysDevices(Release release) throws Exception {
        assertProgramsRun(release, TODAY.classPath());
    }

    @ParameterizedTest
    @MethodSource("releases")
    void oldDevicesGiveTheirOldMembersAndRunThePrograms(Release release) throws Exception {
        Checkout.succeed("check", release.path("devices"));
        Path classes = TODAY.compile(release.path("devices"), scratch);

        assertOnlyCorrections(release.surface("generated").breaksIn(JavaSurface.of(classes, TODAY.runtime())));
        assertProgramsRun(release, TODAY.classPathWith(classes));
    }

    @ParameterizedTest
    @MethodSource("releases")
    void theManualsDescriptionsCheckAndCompile(Release release) throws IOException {
        List<Path> descriptions = Folders.endingIn(".wqe", release.path("manual"));
        assertThat(descriptions).isNotEmpty();
        for (Path description : descriptions) {
            Checkout.succeed("check", description);
            if (Files.readAllLines(description).stream().anyMatch(line -> line.startsWith("device "))) {
                TODAY.compile(description, scratch.resolve(description.getFileName()));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("releases")
    void tracesReplayOnTheOldDescriptions(Release release) throws IOException {
        assertTracesReplay(release, release.path("devices"));
    }

    @ParameterizedTest
    @MethodSource("releases")
    void tracesReplayOnTodaysDescriptions(Release release) throws IOException {
        assertTracesReplay(release, TODAY.root().resolve("examples/devices"));
    }

    @ParameterizedTest
    @MethodSource("releases")
    void commandsKeepTheirStatusAndAllOfTheirJson(Release release) throws IOException {
        assertThat(release.runs()).isNotEmpty();
        List<String> losses = new ArrayList<>();
        for (Release.Run run : release.runs()) {
            JsonElement recorded = JsonParser.parseString(Files.readString(run.answerFile()));
            losses.addAll(JsonContainment.losses(run.name(), recorded, run.answer(scratch.resolve(run.name()))));
        }
        assertOnlyCorrections(losses);
    }

    @ParameterizedTest
    @MethodSource("releases")
    void anOldOutputFolderLosesItsStaleFilesAndKeepsTheUsers(Release release) throws IOException {
        Path old = scratch.resolve("old");
        Path fresh = scratch.resolve("fresh");
        Folders.copy(release.path("output-folder"), old);
        Jdk.compile(old, TODAY.runtime(), scratch.resolve("classes"));
        for (Path folder : List.of(old, fresh)) {
            Folders.write(folder.resolve("Mine.java"), "class Mine {}\n");
            Checkout.succeed("generate", release.path("inputs/after"), "--prune", "-o", folder);
        }

        assertThat(Folders.files(release.path("output-folder"))).anyMatch(file -> !Files.exists(fresh.resolve(file)));
        assertThat(Folders.files(old)).contains("Mine.java").isEqualTo(Folders.files(fresh));
        for (Path file : Folders.endingIn(".java", fresh)) {
            assertThat(old.resolve(fresh.relativize(file))).hasSameBinaryContentAs(file);
        }
    }

    private void assertProgramsRun(Release release, List<Path> classPath) throws Exception {
        List<String> differences = new ArrayList<>();
        if (!release.programs().isEmpty()) {
            Path classes = Jdk.compile(release.path("programs"), classPath, scratch.resolve("programs"));
            for (Path program : release.programs()) {
                List<String> recorded = Files.readAllLines(Release.outputOf(program));
                List<String> printed =
                        Jdk.run(program, classes, classPath).lines().toList();
                assertThat(printed).as("the output of %s", program).hasSameSizeAs(recorded);
                for (int i = 0; i < recorded.size(); i++) {
                    if (!printed.get(i).equals(recorded.get(i))) {
                        differences.add(program.getFileName() + " prints '" + printed.get(i) + "' for '"
                                + recorded.get(i) + "'");
                    }
                }
            }
        }
        assertOnlyCorrections(differences);
    }

    private static void assertTracesReplay(Release release, Path descriptions) throws IOException {
        List<Path> traces = Folders.endingIn(".json", release.path("devices"));
        List<Object> arguments = new ArrayList<>(List.of("replay", "--check", descriptions));
        arguments.addAll(traces);
        Commands.Result result = Checkout.run(arguments.toArray());

        assertThat(result.status()).as(result.err()).isLessThan(2);
        assertThat(traces)
                .isNotEmpty()
                .allSatisfy(trace -> assertThat(result.out()).as(result.err()).contains(trace + ": "));
        assertOnlyCorrections(result.out()
                .lines()
                .filter(line -> !line.contains(".json: ok, "))
                .toList());
    }

    private static void assertOnlyCorrections(List<String> differences) throws IOException {
        List<String> corrections = Files.readAllLines(Path.of("corrections.txt"));
        List<String> breaks =
                differences.stream().filter(each -> !corrections.contains(each)).toList();
        assertThat(breaks)
                .withFailMessage(
                        "This breaks a release; see examples/compatibility/README.md:%n%s", String.join("\n", breaks))
                .isEmpty();
    }
}
