import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathFactory;
import org.w3c.dom.Document;

/**
 * Writes the notices of the libraries that a module's runnable jar bundles. It reads them from the libraries' own jars
 * and POMs in Maven's local repository. notices.xml runs it.
 */
final class Notices {
    private static final Pattern LEGAL_FILE =
            Pattern.compile("(?i)about_files/.+|about[^/]*\\.html|(.*/)?(licen[sc]e|notice|copying)[^/]*(?<!\\.class)");
    private static final String INTRODUCTION = """
            Third-party notices

            Ringsmith is under the Apache License 2.0. It bundles the libraries below, each under its own licence.
            The source code of each is available under that licence: from the address given here, and from Maven
            Central, as the artifact with the same coordinates and the classifier "sources". The libraries'
            contributors give no warranty and accept no liability for them. The texts of the licences and the
            libraries' own notices follow the list.
            """;
    private static final XPath XPATH = XPathFactory.newInstance().newXPath();

    /** The texts are by title. */
    private record Library(Path jar, String coordinates, String licence, String source, Map<String, String> texts) {}

    private Notices() {}

    public static void main(String[] arguments) throws Exception {
        Path output = Path.of(System.getProperty("output"));
        List<Library> libraries = new ArrayList<>();
        for (String entry : System.getProperty("libraries").split(File.pathSeparator, -1)) {
            Path jar = Path.of(entry);
            if (entry.endsWith(".jar") && !jar.getFileName().toString().startsWith("ringsmith-")) {
                libraries.add(library(jar));
            }
        }
        libraries.sort(Comparator.comparing(Library::coordinates));
        Files.writeString(output, notices(libraries));
    }

    private static String notices(List<Library> libraries) {
        StringBuilder out = new StringBuilder(INTRODUCTION);
        Map<String, List<String>> titlesByText = new LinkedHashMap<>();
        for (Library library : libraries) {
            out.append("\n%s\n  Licence: %s\n  Source:  %s\n"
                    .formatted(library.coordinates(), library.licence(), library.source()));
            library.texts()
                    .forEach((title, text) -> titlesByText
                            .computeIfAbsent(text, first -> new ArrayList<>())
                            .add(library.coordinates() + ", " + title));
        }
        String rule = "=".repeat(100);
        titlesByText.forEach((text, titles) ->
                out.append("\n%s\n%s\n%s\n\n%s\n".formatted(rule, String.join("\n", titles), rule, text)));
        return out.toString();
    }

    private static Library library(Path jar) throws Exception {
        String version = jar.getParent().getFileName().toString();
        String artifact = jar.getParent().getParent().getFileName().toString();
        Path pom = jar.resolveSibling(artifact + "-" + version + ".pom");
        String group = inherited(pom, "groupId");
        String coordinates = group + ":" + artifact + ":" + version;
        String licence = inherited(pom, "licenses/license/name");
        Map<String, String> texts = ownTexts(jar);
        if (coordinates.startsWith("org.antlr:antlr-runtime:")) {
            // It states its licence only at the head of its sources.
            licence = "BSD 3-Clause";
            String source = read(Path.of(System.getProperty("antlr")), "org/antlr/runtime/Parser.java");
            texts.put(
                    licence,
                    source.substring(source.indexOf("/*") + 2, source.indexOf("*/"))
                            .strip());
        } else if (licence.matches("Apache.*2.*|The Apache.*2.*")) {
            texts.put("Apache License 2.0", tidy(Files.readString(Path.of(System.getProperty("apache")))));
        } else if (licence.matches("(Eclipse Public License|The Eclipse Public License|EPL).*2\\.0")) {
            texts.put("Eclipse Public License 2.0", read(Path.of(System.getProperty("epl")), "META-INF/LICENSE.md"));
        } else if (!licence.equals("Public Domain") && !(licence.matches("(MIT|BSD).*") && !texts.isEmpty())) {
            throw new IllegalStateException(
                    "%s is under the licence '%s', whose text is not at hand. See that it may be bundled, and add it to Notices.java."
                            .formatted(coordinates, licence));
        }
        String source = inherited(pom, "scm/url");
        if (!source.matches("https?://[^$]+")) {
            source = inherited(pom, "url");
        }
        return new Library(
                jar, coordinates, licence, source.matches("https?://[^$]+") ? source : "Maven Central", texts);
    }

    /** An element of a POM or of its nearest parent that has it; empty if none has. */
    private static String inherited(Path pom, String element) throws Exception {
        Document project =
                DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(pom.toFile());
        String value = text(project, element);
        String group = text(project, "parent/groupId");
        if (!value.isEmpty() || group.isEmpty()) {
            return value;
        }
        String artifact = text(project, "parent/artifactId");
        String version = text(project, "parent/version");
        return inherited(
                Path.of(System.getProperty("repository"), group.replace('.', '/'), artifact, version)
                        .resolve(artifact + "-" + version + ".pom"),
                element);
    }

    private static String text(Document project, String element) throws Exception {
        return XPATH.evaluate("normalize-space(/project/" + element + ")", project);
    }

    private static Map<String, String> ownTexts(Path jar) throws IOException {
        Map<String, String> texts = new TreeMap<>();
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : zip.stream().toList()) {
                String name = entry.getName();
                if (!entry.isDirectory() && LEGAL_FILE.matcher(name).matches()) {
                    texts.put(name, name.endsWith(".html") ? withoutMarkup(read(jar, name)) : read(jar, name));
                }
            }
        }
        return texts;
    }

    private static String read(Path jar, String name) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return tidy(new String(zip.getInputStream(zip.getEntry(name)).readAllBytes(), UTF_8));
        }
    }

    private static String withoutMarkup(String html) {
        return tidy(html.replaceAll("(?is)<head>.*?</head>|<[^>]*>", "")
                .replace("&quot;", "\"")
                .replace("&rsquo;", "'")
                .replace("&nbsp;", " ")
                .replace("&lt;", "<")
                .replace("&gt;", ">")
                .replace("&amp;", "&")
                .replaceAll("(?m)^[ \t]+", ""));
    }

    private static String tidy(String text) {
        return text.replaceAll("[ \t]*\r?\n", "\n").replaceAll("\n{3,}", "\n\n").strip();
    }
}
