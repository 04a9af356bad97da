package org.ringsmith.generator.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.awt.image.BufferedImage;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Opens pages as their readers do. What it sees is left in {@code target/screenshots}. */
class PagesInChromiumTest {
    private static final Path SCREENSHOTS = Path.of("target", "screenshots");
    private static final Map<String, String> PAGES = new HashMap<>();

    /** All text but contents, tooltips, headings of columns and the diagrams for phones. Hidden text counts. */
    private static final String TEXTS = """
            (() => {
              const texts = [];
              const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
              while (walker.nextNode()) {
                const node = walker.currentNode;
                if (!node.parentElement.closest("nav, title, .narrow, thead")) texts.push(node.data);
              }
              return texts;
            })()
            """;

    private static @Nullable Chromium chromium;

    @TempDir
    static Path scratch;

    @AfterAll
    static void quit() {
        if (chromium != null) {
            chromium.close();
        }
    }

    private static Chromium open(String page) throws Exception {
        if (chromium == null) {
            Optional<String> program = Optional.ofNullable(System.getenv("CHROMIUM"))
                    .or(() -> onPath("chromium"))
                    .or(() -> onPath("chromium-browser"));
            assumeTrue(program.isPresent(), "needs chromium on PATH or in CHROMIUM: apt-get install chromium");
            Files.createDirectories(SCREENSHOTS);
            chromium = new Chromium(program.orElseThrow(), scratch);
        }
        if (!PAGES.containsKey(page)) {
            PAGES.put(
                    page,
                    page.equals("report")
                            ? DiffPage.of(Samples.history("xscale"))
                            : ReferencePage.of(Samples.awkward()));
        }
        chromium.open(Objects.requireNonNull(PAGES.get(page)));
        return chromium;
    }

    @ParameterizedTest
    @ValueSource(strings = {"reference", "report"})
    void readsOnAPhoneAndADesktopInLightAndDark(String page) throws Exception {
        Chromium browser = open(page);
        for (int width : List.of(390, 1280)) {
            for (String scheme : List.of("light", "dark")) {
                String view = page + "-" + width + "-" + scheme;
                browser.screen(width, 844, scheme);
                browser.screenshot(SCREENSHOTS.resolve(view + ".png"));
                assertThat(browser.strings(Samples.resource("faults.js")))
                        .as(view)
                        .isEmpty();
            }
        }
    }

    @Test
    void aPhoneShowsEveryWireBreakWithoutScrolling() throws Exception {
        Chromium browser = open("report");
        browser.screen(390, 844, "light");
        assertThat(browser.strings("""
                [...document.querySelectorAll("ol.breaks li")]
                  .map((item) => item.getBoundingClientRect().bottom < innerHeight ? "seen" : item.textContent)
                """)).isNotEmpty().containsOnly("seen");
    }

    @Test
    void aReferencePrintsWhole() throws Exception {
        assertThat(printWhole("reference")).hasSizeGreaterThan(1);
    }

    @Test
    void aReportPrintsWholeWithItsColoursAndEachCaptionByItsDiagram() throws Exception {
        List<String> sheets = printWhole("report");
        assertThat(sheets)
                .anyMatch(sheet -> sheet.contains("\nBefore\n"))
                .noneMatch(sheet ->
                        sheet.strip().endsWith("Before") || sheet.strip().endsWith("After"));
        Path first = SCREENSHOTS.resolve("report-sheet");
        poppler("pdftoppm", "-png", "-r", "60", "-singlefile", pdf("report"), first.toString());
        BufferedImage sheet = ImageIO.read(new File(first + ".png"));
        int[] pixels = sheet.getRGB(0, 0, sheet.getWidth(), sheet.getHeight(), null, 0, sheet.getWidth());
        assertThat(pixels[0]).as("the paper").isEqualTo(0xffffffff);
        assertThat(Arrays.stream(pixels).distinct())
                .as("the legend's added, changed and renamed")
                .contains(0xffb9ecc4, 0xffffe98a, 0xffddd0fa);
    }

    /** Prints from a dark phone, and returns the text of each sheet. */
    private static List<String> printWhole(String page) throws Exception {
        assumeTrue(onPath("pdftotext").isPresent(), "needs pdftotext: apt-get install poppler-utils");
        Chromium browser = open(page);
        browser.screen(390, 844, "dark");
        browser.print(Path.of(pdf(page)));
        String text = poppler("pdftotext", "-raw", "-enc", "UTF-8", pdf(page), "-");
        String printed = squeezed(text);
        List<String> expected = browser.strings(TEXTS).stream()
                .map(PagesInChromiumTest::squeezed)
                .toList();
        assertThat(expected.stream().filter(piece -> !printed.contains(piece)))
                .as("what is not printed")
                .isEmpty();
        assertThat(printed.length())
                .isGreaterThanOrEqualTo(
                        expected.stream().mapToInt(String::length).sum());
        return List.of(text.split("\f", -1));
    }

    private static String pdf(String page) {
        return SCREENSHOTS.resolve(page + ".pdf").toString();
    }

    /** With no blanks, since lines break elsewhere on paper, and no ligatures. */
    private static String squeezed(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFKC).replaceAll("\\s", "");
    }

    private static String poppler(String... command) throws Exception {
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(command[0]).isZero();
        return output;
    }

    private static Optional<String> onPath(String name) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .map(Path::toString)
                .findFirst();
    }
}
