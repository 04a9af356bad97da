package org.ringsmith.dsl;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A PATH of the command line: a file, a folder or a bundled name, and perhaps {@code :DEVICE}.
 *
 * @param device empty for all the devices of the files
 */
public record PathSpec(List<Path> files, String device) {
    private static final Pattern WITH_DEVICE = Pattern.compile("(.+):([\\w-]+)");

    public static PathSpec parse(String spec) throws InputException {
        Optional<PathSpec> whole = find(spec);
        if (whole.isPresent()) {
            return whole.get();
        }
        Matcher parts = WITH_DEVICE.matcher(spec);
        String path = parts.matches() ? parts.group(1) : spec;
        Optional<PathSpec> picked = parts.matches() ? find(path) : Optional.empty();
        if (picked.isPresent()) {
            return new PathSpec(picked.get().files(), parts.group(2).replace('-', '_'));
        }
        Set<String> bundled = Bundled.folders().keySet();
        throw new InputException(path + ": no such file or folder"
                + (bundled.isEmpty() || !path.matches("[\\w-]+")
                        ? ""
                        : "; the bundled devices are " + String.join(", ", bundled)));
    }

    private static Optional<PathSpec> find(String name) throws InputException {
        try {
            Path path = Path.of(name);
            if (name.isEmpty() || !Files.exists(path)) {
                return bundled(name);
            }
            List<Path> files = Files.isDirectory(path) ? descriptionsIn(path) : List.of(path);
            if (files.isEmpty()) {
                return Optional.of(bundled(name).orElseThrow(() -> new InputException(name + ": holds no .wqe file")));
            }
            return Optional.of(new PathSpec(files, ""));
        } catch (InvalidPathException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw new InputException(
                    FileErrors.named(Path.of(name), e).getFile() + ": cannot be read: " + FileErrors.reason(e), e);
        }
    }

    /** A bundled folder, or one device of it. */
    private static Optional<PathSpec> bundled(String name) {
        Map<String, List<Path>> folders = Bundled.folders();
        if (folders.containsKey(name)) {
            return Optional.of(new PathSpec(folders.get(name), ""));
        }
        String device = name.replace('-', '_');
        return folders.entrySet().stream()
                .filter(folder -> device.startsWith(folder.getKey() + "_"))
                .findFirst()
                .map(folder -> new PathSpec(folder.getValue(), device));
    }

    /** At any depth, but for hidden files and the copies that a build leaves in {@code target}. */
    private static List<Path> descriptionsIn(Path folder) throws IOException {
        List<Path> found = new ArrayList<>();
        collect(folder, found);
        return found;
    }

    private static void collect(Path folder, List<Path> found) throws IOException {
        List<Path> entries;
        try (Stream<Path> listing = Files.list(folder)) {
            entries = listing.sorted().toList();
        }
        for (Path entry : entries) {
            String name = entry.getFileName().toString();
            if (name.startsWith(".") || (name.equals("target") && Files.exists(folder.resolve("pom.xml")))) {
                continue;
            }
            if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                collect(entry, found);
            } else if (name.toLowerCase(Locale.ROOT).endsWith(".wqe") && Files.isRegularFile(entry)) {
                found.add(entry);
            }
        }
    }
}
