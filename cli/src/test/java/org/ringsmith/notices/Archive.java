package org.ringsmith.notices;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;

/** The classes and notices in an archive and in the jars inside it. The editors' tests compile this file too. */
public final class Archive {
    private static final Pattern LIBRARY =
            Pattern.compile("(?m)^(\\S+):(\\S+):(\\S+)\n  Licence: \\S.*\n  Source: +\\S");

    private final Set<String> foreignClasses = new TreeSet<>();
    private final Map<String, String> notices = new HashMap<>();

    public Archive(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            read(in, "");
        }
    }

    private void read(InputStream in, String prefix) throws IOException {
        ZipInputStream zip = new ZipInputStream(in);
        for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
            String name = entry.getName();
            if (name.endsWith(".jar")) {
                read(zip, prefix + name + "!/");
            } else if (name.endsWith("THIRD-PARTY-NOTICES.txt")) {
                notices.put(prefix + name, new String(zip.readAllBytes(), UTF_8));
            } else if (name.endsWith(".class")
                    && !name.startsWith("org/ringsmith/")
                    && !name.endsWith("module-info.class")) {
                foreignClasses.add(name);
            }
        }
    }

    /** Asserts that each foreign class comes from a library that the notices at this path name, and returns them. */
    public String assertNoticesCoverEveryClass(String path) throws IOException {
        assertThat(notices.keySet()).contains(path);
        String text = notices.get(path);
        Set<String> unexplained = new TreeSet<>(foreignClasses);
        assertThat(unexplained).isNotEmpty();
        for (MatchResult library : LIBRARY.matcher(text).results().toList()) {
            List<String> classes = classesOf(library.group(1), library.group(2), library.group(3));
            assertThat(classes.isEmpty() || classes.stream().anyMatch(foreignClasses::contains))
                    .as("%s is bundled", library.group(2))
                    .isTrue();
            classes.forEach(unexplained::remove);
        }
        assertThat(unexplained)
                .as("classes of libraries that %s does not name", path)
                .isEmpty();
        assertThat(text)
                .contains(
                        "TERMS AND CONDITIONS FOR USE, REPRODUCTION, AND DISTRIBUTION", // Apache
                        "Google Guice - Core Library", // a NOTICE file
                        "Exhibit A", // the end of the EPL
                        "Terence Parr", // BSD
                        "Redistributions in binary form");
        return text;
    }

    private static List<String> classesOf(String group, String artifact, String version) throws IOException {
        Path jar = Path.of(System.getProperty("maven.repository"), group.replace('.', '/'), artifact, version)
                .resolve(artifact + "-" + version + ".jar");
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return zip.stream()
                    .map(ZipEntry::getName)
                    .filter(name -> name.endsWith(".class"))
                    .toList();
        }
    }
}
