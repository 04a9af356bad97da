package org.ringsmith.dsl;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;

/** The descriptions that ship as resources, under made-up paths such as {@code @bundled/acme/acme.wqe}. */
final class Bundled {
    private static final Path ROOT = Path.of("@bundled");
    private static final String RESOURCES = "org/ringsmith/devices";

    private Bundled() {}

    static boolean holds(Path file) {
        return file.startsWith(ROOT);
    }

    static Optional<String> read(Path file) throws IOException {
        return resource(RESOURCES + "/" + ROOT.relativize(file).toString().replace(File.separatorChar, '/'));
    }

    static Optional<String> resource(String name) throws IOException {
        try (InputStream in = Bundled.class.getClassLoader().getResourceAsStream(name)) {
            return in == null ? Optional.empty() : Optional.of(DiskSources.decode(in));
        }
    }

    /** The files of each bundled folder, by its name. */
    static Map<String, List<Path>> folders() {
        try {
            Set<Path> files = new TreeSet<>();
            for (URL url : Collections.list(Bundled.class.getClassLoader().getResources(RESOURCES))) {
                files.addAll(list(url));
            }
            return files.stream()
                    .filter(file -> file.getNameCount() == 2 && file.toString().endsWith(".wqe"))
                    .collect(Collectors.groupingBy(
                            file -> file.getName(0).toString(),
                            TreeMap::new,
                            Collectors.mapping(ROOT::resolve, Collectors.toList())));
        } catch (IOException | URISyntaxException e) {
            throw new IllegalStateException("cannot list the bundled devices", e);
        }
    }

    private static List<Path> list(URL url) throws IOException, URISyntaxException {
        if (url.openConnection() instanceof JarURLConnection jar) {
            return jar.getJarFile().stream()
                    .map(ZipEntry::getName)
                    .filter(name -> name.startsWith(RESOURCES + "/"))
                    .map(name -> Path.of(name.substring(RESOURCES.length() + 1)))
                    .toList();
        }
        Path folder = Path.of(url.toURI());
        try (Stream<Path> files = Files.walk(folder, 2)) {
            return files.map(folder::relativize).toList();
        }
    }
}
