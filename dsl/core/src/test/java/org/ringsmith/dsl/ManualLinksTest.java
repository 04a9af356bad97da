package org.ringsmith.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows the links of the manual and the READMEs to their files and headings. */
class ManualLinksTest {
    private static final Pattern CODE_BLOCK = Pattern.compile("(?ms)^ *```.*?^ *```$");
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)\\s]+)\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)$");

    @Test
    void everyLinkLeadsSomewhere() throws IOException {
        Path root = Checked.root();
        List<Path> pages = new ArrayList<>(List.of(root.resolve("README.md"), root.resolve("vscode-client/README.md")));
        for (String folder : List.of("docs", "examples")) {
            try (Stream<Path> files = Files.walk(root.resolve(folder), 2)) {
                files.filter(file -> file.toString().endsWith(".md")).forEach(pages::add);
            }
        }

        assertThat(pages)
                .contains(root.resolve("docs/queues.md"), root.resolve("examples/oracle/README.md"))
                .allSatisfy(page -> assertThat(brokenLinks(page)).as("%s", page).isEmpty());
    }

    @Test
    void aMissingFileOrHeadingIsFound(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("b.md"), "## The device's `side`\n```sh\n# comment\n```\n");
        Path page = Files.writeString(folder.resolve("a.md"), """
                # 1. Top
                [a](#1-top) [b](b.md) [c](b.md#the-devices-side) [d](https://example.org)
                [e](c.md) [f](#the-devices-side) [g](b.md#comment)
                """);

        assertThat(brokenLinks(page)).containsExactly("c.md", "#the-devices-side", "b.md#comment");
    }

    private static List<String> brokenLinks(Path page) throws IOException {
        List<String> broken = new ArrayList<>();
        for (String link : inProse(page, LINK)) {
            String[] parts = link.split("#", 2);
            Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
            if (!Files.exists(target) || (parts.length == 2 && !anchors(target).contains(parts[1]))) {
                broken.add(link);
            }
        }
        return broken;
    }

    /** The anchors that GitHub gives to the headings. */
    private static List<String> anchors(Path page) throws IOException {
        return inProse(page, HEADING).stream()
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private static List<String> inProse(Path page, Pattern pattern) throws IOException {
        String prose = CODE_BLOCK.matcher(Files.readString(page)).replaceAll("");
        return pattern.matcher(prose).results().map(match -> match.group(1)).toList();
    }
}
