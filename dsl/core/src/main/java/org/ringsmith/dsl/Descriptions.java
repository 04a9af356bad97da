package org.ringsmith.dsl;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ringsmith.dsl.finding.Limits;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.resolve.Resolution;
import org.ringsmith.dsl.resolve.scope.Unit;
import org.ringsmith.dsl.syntax.ParsedFile;

/**
 * Loads, resolves and checks descriptions. Broken text gives findings and a partial model, never an exception.
 *
 * <p>An instance keeps the syntax tree of each file, and parses it again only when its text has changed.
 */
public final class Descriptions {
    /** The file name in the spans of the verbs library. */
    public static final String LIBRARY = "@builtin/verbs.wqe";

    private static final Map<String, Analysis> BUNDLED = new ConcurrentHashMap<>();

    private final Sources sources;
    private final List<Path> importFolders;
    private final Map<Path, ParsedFile> cache = new ConcurrentHashMap<>();

    public Descriptions() {
        this(Sources.DISK, List.of());
    }

    /** An import that is not beside its file is sought in each folder or jar of the import path. */
    public Descriptions(Sources sources, List<Path> importPath) {
        this.sources = sources;
        this.importFolders =
                importPath.stream().flatMap(Descriptions::foldersOf).toList();
    }

    private static Stream<Path> foldersOf(Path entry) {
        String published = "META-INF/ringsmith";
        return entry.toString().endsWith(".jar")
                ? Stream.of(Path.of(entry + DiskSources.IN_JAR, published))
                : Stream.of(entry, entry.resolve(published));
    }

    public static Analysis ofText(String text) {
        return ofTexts(Map.of("description.wqe", text));
    }

    /** Analyses texts by their file names. They can import each other. */
    public static Analysis ofTexts(Map<String, String> texts) {
        Map<Path, String> files = new TreeMap<>();
        texts.forEach((name, text) -> files.put(Path.of(name).normalize(), text));
        return new Descriptions(file -> Optional.ofNullable(files.get(file)), List.of())
                .analyze(List.copyOf(files.keySet()));
    }

    public static List<String> bundledNames() {
        return List.copyOf(Bundled.folders().keySet());
    }

    /** One of {@link #bundledNames}, whatever files of that name there are. Each is analysed once. */
    public static Analysis bundled(String name) {
        return BUNDLED.computeIfAbsent(
                name,
                any -> new Descriptions()
                        .analyze(Objects.requireNonNull(Bundled.folders().get(name), name)));
    }

    public static ParsedFile library() {
        return Library.FILE;
    }

    /** Loads a file, a folder or a bundled device; {@code PATH:DEVICE} keeps one device. */
    public Analysis load(String spec) throws InputException {
        return load(List.of(spec));
    }

    public Analysis load(List<String> specs) throws InputException {
        FileLoader loader = new FileLoader(this, sources, importFolders);
        List<Map.Entry<String, List<Unit>>> picks = new ArrayList<>();
        for (String text : specs) {
            PathSpec spec = PathSpec.parse(text);
            List<Unit> units = new ArrayList<>();
            for (Path file : spec.files()) {
                units.add(loader.root(file));
            }
            picks.add(Map.entry(spec.device(), units));
        }
        Resolution resolution = new Resolution(library(), loader.units(), loader.findings());
        Set<Device> picked = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Device> devices = new ArrayList<>();
        for (int i = 0; i < specs.size(); i++) {
            Map.Entry<String, List<Unit>> pick = picks.get(i);
            pick(specs.get(i), pick.getKey(), pick.getValue(), resolution).stream()
                    .filter(picked::add)
                    .forEach(devices::add);
        }
        return new Analysis(devices, loader, resolution);
    }

    private static List<Device> pick(String spec, String name, List<Unit> units, Resolution resolution)
            throws InputException {
        List<Device> all = resolution.devices(units);
        List<Device> named = all.stream()
                .filter(device -> name.isEmpty() || device.name().equals(name))
                .toList();
        if (!name.isEmpty()
                && named.isEmpty()
                && units.stream().allMatch(unit -> unit.file().findings().isEmpty())) {
            String names = all.stream().map(Device::name).collect(Collectors.joining(", "));
            throw new InputException(spec + ": no device '" + name + "'" + (all.isEmpty() ? "" : "; it has " + names));
        }
        return named;
    }

    /** Analyses files with what they import. One that cannot be read gives a finding. */
    public Analysis analyze(List<Path> files) {
        FileLoader loader = new FileLoader(this, sources, importFolders);
        files.forEach(loader::rootOrFinding);
        Resolution resolution = new Resolution(library(), loader.units(), loader.findings());
        return new Analysis(resolution.devices(loader.roots()), loader, resolution);
    }

    /** The file's syntax alone. */
    public ParsedFile parse(Path file) throws IOException {
        return parse(file.normalize(), Limits.TOKENS).orElseThrow(() -> new NoSuchFileException(file.toString()));
    }

    /** Frees the syntax tree of a file that is no longer needed. */
    public void forget(Path file) {
        cache.remove(file.normalize());
    }

    Optional<ParsedFile> parse(Path file, int tokensLeft) throws IOException {
        Optional<String> text;
        try {
            text = Bundled.holds(file) ? Bundled.read(file) : sources.read(file);
        } catch (DiskSources.TooLargeException e) {
            return Optional.of(ParsedFile.tooLarge(file.toString()));
        }
        ParsedFile known = cache.get(file);
        if (known != null
                && !known.isRefused()
                && text.equals(Optional.of(known.source().text()))) {
            return Optional.of(known);
        }
        cache.remove(file);
        Optional<ParsedFile> parsed = text.map(content -> ParsedFile.parse(file.toString(), content, tokensLeft));
        parsed.ifPresent(fresh -> cache.put(file, fresh));
        return parsed;
    }

    private static final class Library {
        static final ParsedFile FILE = read();

        private static ParsedFile read() {
            try {
                return ParsedFile.parse(
                        LIBRARY, Bundled.resource("org/ringsmith/dsl/verbs.wqe").orElseThrow());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
