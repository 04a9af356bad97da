package org.ringsmith.importer;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.ringsmith.importer.ImportResult.Note;
import org.ringsmith.importer.c.Header;
import org.ringsmith.importer.c.HeaderReader;
import org.ringsmith.importer.c.Struct;
import org.ringsmith.importer.mask.Mask;
import org.ringsmith.importer.mask.MaskFinder;
import org.ringsmith.importer.source.LimitException;
import org.ringsmith.importer.source.Remark;

/** Imports a C header. It needs no compiler, and writes no file. */
public final class HeaderImporter {
    private static final String NAME = "[A-Za-z_]\\w*";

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
        ties.tie(options.masks, whole);
        List<String> likely = new HintTrials(header, options, notation, masks).suggest(drafts, ties.untied(), notes);
        DescriptionWriter writer =
                new DescriptionWriter(header, options, drafts.all(), new ConstantWriter(declarations, ties.consumed()));
        if (whole && header.structs().isEmpty()) {
            notes.addAll(IncludedStructs.toImportInstead(path, header, writer.isEmpty()));
        }
        if (options.systemIncludes) {
            IncludedStructs.installed(header, drafts.all()).ifPresent(notes::add);
        }
        if (writer.isEmpty()) {
            throw new ImportException(path + " has no struct, enum or constant that could be imported"
                    + sortedNotes().stream().map(note -> "\n" + note).collect(Collectors.joining()));
        }
        return new ImportResult(writer.write(), drafts.all().size(), sortedNotes(), likely);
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
