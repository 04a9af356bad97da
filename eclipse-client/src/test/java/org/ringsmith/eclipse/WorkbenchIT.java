package org.ringsmith.eclipse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.ringsmith.notices.Archive;

/** Installs the zipped site into a real workbench, runs the checks inside it, and reports each as a test. */
class WorkbenchIT {
    private static final String CHECKS = "org.ringsmith.eclipse.workbench";
    private static final Path TARGET = Path.of("target").toAbsolutePath();
    private static final String VERSION = System.getProperty("ringsmith.version");
    private static final Path SITE = TARGET.resolve("ringsmith-eclipse-" + VERSION + "-site.zip");

    @Test
    void theSiteAndItsPluginCarryTheNoticesOfTheirLibraries() throws IOException {
        Archive site = new Archive(SITE);
        site.assertNoticesCoverEveryClass("THIRD-PARTY-NOTICES.txt");
        site.assertNoticesCoverEveryClass(
                "plugins/org.ringsmith.eclipse_" + VERSION.replace('-', '.') + ".jar!/THIRD-PARTY-NOTICES.txt");
    }

    @TestFactory
    Stream<DynamicTest> inARealWorkbench(@TempDir Path scratch) throws Exception {
        assumeTrue(
                System.getProperty("os.name").equals("Linux")
                        && System.getProperty("os.arch").equals("amd64"),
                "needs Linux on x86-64");
        assumeTrue(succeeds("command -v xvfb-run && command -v xauth"), "needs Xvfb: apt-get install xvfb xauth");
        assumeTrue(
                succeeds("/sbin/ldconfig -p | grep libgtk-3.so"),
                "needs GTK 3: apt-get install libgtk-3-0 adwaita-icon-theme");
        assumeTrue(succeeds("command -v git"), "needs git: apt-get install git");
        boolean hasBrowser = succeeds("/sbin/ldconfig -p | grep 'libwebkit2gtk-4.[01].so'");

        Installation eclipse = new Installation(Files.createDirectory(scratch.resolve("with space")));
        eclipse.install("jar:" + SITE.toUri() + "!/", "org.ringsmith.feature.feature.group");
        eclipse.addBundle(CHECKS, TARGET.resolve("test-classes"));
        if (!hasBrowser) {
            return Stream.concat(
                    run(eclipse, "(?!inABrowser)", false, scratch),
                    Stream.of(dynamicTest(
                            "inABrowser", () -> abort("needs WebKitGTK: apt-get install libwebkit2gtk-4.1-0"))));
        }
        // SWT looks for a browser only once, so the lack of one takes a workbench of its own.
        return Stream.concat(
                run(eclipse, "(?!withoutABrowser)", false, scratch),
                run(eclipse, "(?=withoutABrowser)", true, scratch));
    }

    /** Runs the checks whose names start as the pattern {@code start} says. */
    private static Stream<DynamicTest> run(Installation eclipse, String start, boolean hideBrowser, Path scratch)
            throws Exception {
        Path results = Files.createTempDirectory(scratch, "results");
        eclipse.runUnderXvfb(
                CHECKS + ".checks",
                List.of(
                        "-Dringsmith.root=" + System.getProperty("ringsmith.root"),
                        "-Dringsmith.results=" + results,
                        "-Dringsmith.checks=" + start + "(?:" + System.getProperty("ringsmith.checks", ".*") + ")",
                        "-Dassertj.jar="
                                + Path.of(Assertions.class
                                        .getProtectionDomain()
                                        .getCodeSource()
                                        .getLocation()
                                        .toURI())),
                hideBrowser);

        List<DynamicTest> tests = new ArrayList<>();
        for (String check : Files.readAllLines(results.resolve("planned"))) {
            String failure = Files.readString(results.resolve(check));
            tests.add(dynamicTest(check, () -> assertThat(failure).as(check).isEmpty()));
        }
        Optional<ProcessHandle> server =
                ProcessHandle.of(Long.parseLong(Files.readString(results.resolve("server.pid"))));
        tests.add(dynamicTest(
                "serverEndsWithEclipse",
                () -> server.ifPresent(process -> assertThat(process.onExit()).succeedsWithin(Duration.ofMinutes(1)))));
        return tests.stream();
    }

    private static boolean succeeds(String script) throws IOException, InterruptedException {
        return new ProcessBuilder("sh", "-c", script)
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start()
                        .waitFor()
                == 0;
    }
}
