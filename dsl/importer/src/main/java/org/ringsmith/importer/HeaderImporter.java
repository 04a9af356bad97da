package org.ringsmith.importer;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ringsmith.importer.ImportResult.Note;
import org.ringsmith.importer.c.Header;
import org.ringsmith.importer.c.HeaderReader;
import org.ringsmith.importer.c.Struct;
import org.ringsmith.importer.mask.Mask;
import org.ringsmith.importer.mask.MaskFinder;
import org.ringsmith.importer.source.LimitException;
import org.ringsmith.importer.source.Place;
import org.ringsmith.importer.source.Remark;

/** Imports a C header. It needs no compiler, and writes no file. */
public final class HeaderImporter {
    private static final String NAME = "[A-Za-z_]\\w*";

    private static final int MOST_NAMED = 5;

    private final Path path;
    private final Header header;
    private final ImportOptions options;
    private final List<Remark> notes = new ArrayList<>();
    private final Names declarations = new Names();
    private final BitNotation notation;
    private final Drafts drafts;

    private HeaderImporter(Path path, Header header, ImportOptions options) {
        this.path = path;
        this.header = header;
        this.options = options;
        this.notation = new BitNotation(header.structsByName().values());
        this.drafts = new Drafts(declarations, notation, notes);
    }

    public static ImportResult importHeader(Path header, ImportOptions options) throws ImportException {
        check(header, options);
        List<Path> includePath = new ArrayList<>(options.includePath);
        if (options.systemIncludes) {
            includePath.addAll(HeaderReader.systemFolders());
        }
        try {
            return new HeaderImporter(
                            header,
                            HeaderReader.read(header, includePath, options.includes, options.macros, options.undefined),
                            options)
                    .run();
        } catch (NoSuchFileException e) {
            throw new ImportException(header + ": no such file");
        } catch (AccessDeniedException e) {
            throw new ImportException(header + ": permission denied");
        } catch (IOException | LimitException e) {
            throw new ImportException(header + ": " + e.getMessage());
        } catch (StackOverflowError e) {
            throw new ImportException(header + ": its expressions, macros or types nest too deeply");
        }
    }

    private static void check(Path header, ImportOptions options) throws ImportException {
        if (Files.isDirectory(header)) {
            throw new ImportException(header + " is a folder; name one header");
        }
        for (Path folder : options.includePath) {
            if (!Files.isDirectory(folder)) {
                throw new ImportException("-I " + folder + ": no such folder");
            }
        }
        for (Path included : options.includes) {
            if (!Files.isRegularFile(included)) {
                throw new ImportException("--include " + included + ": no such file");
            }
        }
        for (String name : options.undefined) {
            if (!name.matches(NAME)) {
                throw new ImportException("-U " + name + ": a name has letters, digits and underscores");
            }
        }
        if (!options.device.isEmpty() && !options.device.matches(NAME)) {
            throw new ImportException("--device " + options.device + ": a name has letters, digits and underscores");
        }
        if (!options.packageName.isEmpty() && !options.packageName.matches(NAME + "(\\." + NAME + ")*")) {
            throw new ImportException("--package " + options.packageName + ": write names joined by dots");
        }
    }

    private ImportResult run() throws ImportException {
        boolean whole = options.structs.isEmpty();
        notes.addAll(header.omissions());
        if (whole) {
            notes.addAll(header.code());
            header.structs().forEach(struct -> drafts.of(struct, struct.name()));
        }
        for (String name : options.structs) {
            draftRequested(name);
        }
        List<Mask> masks = MaskFinder.find(header, notes);
        Ties ties = new Ties(drafts, header, masks);
        ties.byOptions(options.masks);
        ties.byNames();
        ties.byLocations(whole);
        List<String> likely = new Hinting(header, options, notation, masks).suggest(drafts, ties.untied(), notes);
        DescriptionWriter writer =
                new DescriptionWriter(header, options, drafts.all(), new ConstantWriter(declarations, ties.consumed()));
        if (whole && header.structs().isEmpty()) {
            pointToIncludedStructs(writer.isEmpty());
        }
        noteInstalledStructs();
        if (writer.isEmpty()) {
            throw new ImportException(path + " has no struct, enum or constant that could be imported"
                    + sortedNotes().stream().map(note -> "\n" + note).collect(Collectors.joining()));
        }
        return new ImportResult(writer.write(), drafts.all().size(), sortedNotes(), likely);
    }

    /** The nearest headers that have structs: those beside it, else a project's, else, if it must, the system's. */
    private void pointToIncludedStructs(boolean evenTheSystems) {
        Path folder = Path.of(header.file()).resolveSibling("");
        Map<Path, List<String>> byFile = new TreeMap<>();
        header.structsByName().values().stream()
                .filter(struct -> struct.place().line() != 0
                        && struct.problem().isEmpty()
                        && !struct.name().startsWith("_"))
                .distinct()
                .sorted(Comparator.comparingInt(
                                (Struct struct) -> struct.place().line())
                        .thenComparing(Struct::name))
                .forEach(struct -> byFile.computeIfAbsent(
                                Path.of(struct.place().file()).normalize(), file -> new ArrayList<>())
                        .add(struct.name()));
        List<Path> system = HeaderReader.systemFolders();
        Stream.<Predicate<Path>>of(
                        file -> file.startsWith(folder),
                        file -> system.stream().noneMatch(file::startsWith),
                        file -> evenTheSystems)
                .map(near -> byFile.keySet().stream().filter(near).toList())
                .filter(files -> !files.isEmpty())
                .findFirst()
                .orElse(List.of())
                .stream()
                .sorted(Comparator.comparingInt(
                        file -> -byFile.getOrDefault(file, List.of()).size()))
                .limit(MOST_NAMED)
                .forEach(file -> {
                    List<String> structs = byFile.getOrDefault(file, List.of());
                    notes.add(new Remark(
                            new Place(header.file(), 1),
                            "this header defines no struct; import %s for %s%s"
                                    .formatted(
                                            quoted(
                                                    file.startsWith(folder)
                                                            ? path.resolveSibling(folder.relativize(file))
                                                            : file),
                                            structs.stream().limit(MOST_NAMED).collect(Collectors.joining(", ")),
                                            structs.size() > MOST_NAMED
                                                    ? " and " + (structs.size() - MOST_NAMED) + " more"
                                                    : "")));
                });
    }

    private static String quoted(Path file) {
        return file.toString().contains(" ") ? "\"" + file + "\"" : file.toString();
    }

    /** A header from a source tree may be meant for other versions of them. */
    private void noteInstalledStructs() {
        List<Path> system = options.systemIncludes ? HeaderReader.systemFolders() : List.of();
        Predicate<String> installed = file -> system.stream().anyMatch(Path.of(file)::startsWith);
        List<String> files = drafts.all().stream()
                .map(draft -> draft.place().file())
                .filter(installed)
                .distinct()
                .sorted()
                .toList();
        if (!files.isEmpty() && !installed.test(header.file())) {
            notes.add(new Remark(
                    new Place(header.file(), 1),
                    "took structs from this machine's " + String.join(", ", files)
                            + "; if the header has its own versions, name their folder with -I"));
        }
    }

    private void draftRequested(String name) throws ImportException {
        Struct struct = header.structsByName().get(name.replaceFirst("^(struct|union)\\s+", ""));
        if (struct == null || struct.place().line() == 0) {
            Pattern title = Pattern.compile(
                    "left out .*\\b(struct|union) (\\S+ )?" + Pattern.quote(name.replaceFirst(".*\\s", "")) + "\\b.*");
            for (Remark omission : header.omissions()) {
                if (title.matcher(omission.text()).matches()) {
                    throw new ImportException(note(omission).toString());
                }
            }
            String known = header.structs().stream().map(Struct::name).collect(Collectors.joining(", "));
            throw new ImportException(
                    path + " defines no struct " + name + (known.isEmpty() ? "" : "; it defines " + known));
        }
        if (drafts.of(struct, struct.name()).isEmpty()) {
            throw new ImportException(note(notes.getLast()).toString());
        }
    }

    private List<Note> sortedNotes() {
        return notes.stream()
                .map(this::note)
                .distinct()
                .sorted(Comparator.comparing((Note note) -> !note.file().equals(path.toString()))
                        .thenComparing(Note::file)
                        .thenComparingInt(Note::line))
                .toList();
    }

    private Note note(Remark remark) {
        String file = remark.place().file();
        return new Note(
                file.equals(header.file()) ? path.toString() : file,
                remark.place().line(),
                remark.text().replaceAll("\\p{Cc}", " "));
    }
}
