package org.ringsmith.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.FileErrors;
import org.ringsmith.dsl.InputException;
import org.ringsmith.importer.HeaderImporter;
import org.ringsmith.importer.ImportException;
import org.ringsmith.importer.ImportOptions;
import org.ringsmith.importer.ImportResult;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "import",
        description = "Turns a C header into a description, and lists what it leaves out.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init")
final class ImportCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "HEADER.h", description = "The header to import.")
    Path header;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE.wqe",
            description = "Where to write; standard output by default.")
    @Nullable
    Path output;

    @Option(names = "--force", description = "Replace FILE.wqe if it exists.")
    boolean force;

    @Option(names = "-I", paramLabel = "DIR", description = "A folder in which included files are sought.")
    List<Path> includePath = new ArrayList<>();

    @Option(names = "--include", paramLabel = "FILE.h", description = "A header to read first.")
    List<Path> includes = new ArrayList<>();

    @Option(names = "--no-system-includes", description = "Do not search /usr/include.")
    boolean noSystemIncludes;

    @Option(names = "-D", paramLabel = "NAME[=VALUE]", mapFallbackValue = "1", description = "Define a macro.")
    Map<String, String> macros = new LinkedHashMap<>();

    @Option(names = "-U", paramLabel = "NAME", description = "Say that a macro is not defined.")
    List<String> undefined = new ArrayList<>();

    @Option(names = "--struct", paramLabel = "NAME", description = "Import only this struct and what it uses.")
    List<String> structs = new ArrayList<>();

    @Option(
            names = "--masks",
            paramLabel = "MACROS=WORD",
            description =
                    "Make fields of masks. MACROS is a prefix or FIRST..LAST; WORD is struct.member or a type such as le64.")
    List<String> masks = new ArrayList<>();

    @Option(names = "--overlaps-as-unions", description = "Take masks that share bits for alternatives.")
    boolean overlapsAsUnions;

    @Option(names = "--device", paramLabel = "NAME", description = "The device's name; the header's by default.")
    String device = "";

    @Option(names = "--package", paramLabel = "NAME", description = "The description's package.")
    String packageName = "";

    @Override
    public Integer call() throws InputException, IOException {
        ImportResult result = importHeader();
        PrintWriter err = spec.commandLine().getErr();
        if (output == null) {
            spec.commandLine().getOut().print(result.text());
        } else {
            try {
                write(output, result.text());
            } catch (IOException e) {
                throw FileErrors.at(output, e);
            }
        }
        result.notes().forEach(err::println);
        if (!result.likelyMasks().isEmpty()) {
            err.println("To make fields of those masks, confirm these hints and add them to the command:");
            err.println(
                    result.likelyMasks().stream().map(tie -> "  --masks " + tie).collect(Collectors.joining(" \\\n")));
        }
        if (output != null) {
            err.println("Wrote " + output + " with " + result.layoutCount()
                    + (result.layoutCount() == 1 ? " layout." : " layouts."));
        }
        return ExitStatus.OK;
    }

    private ImportResult importHeader() throws InputException {
        ImportOptions options = new ImportOptions()
                .includePath(includePath)
                .includes(includes)
                .systemIncludes(!noSystemIncludes)
                .macros(macros)
                .undefined(undefined)
                .structs(structs)
                .masks(masks)
                .overlapsAsUnions(overlapsAsUnions)
                .device(device)
                .packageName(packageName);
        try {
            return HeaderImporter.importHeader(header, options);
        } catch (ImportException e) {
            throw new InputException(String.valueOf(e.getMessage()), e);
        }
    }

    private void write(Path file, String text) throws InputException, IOException {
        if (Files.isDirectory(file)) {
            throw new InputException(file + " is a folder; name a .wqe file");
        }
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            Files.writeString(file, text);
            return;
        }
        if (Files.exists(file) && Files.isSameFile(file, header)) {
            throw new InputException(file + " is the header itself; name a .wqe file");
        }
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !force) {
            throw new InputException(file + " exists; name another file, or replace it with --force");
        }
        Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
        Path folder = target.resolveSibling("");
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        Path partial = folder.resolve(".ringsmith-" + UUID.randomUUID());
        try {
            Files.writeString(partial, text, StandardOpenOption.CREATE_NEW);
            if (force) {
                Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
            } else {
                Files.move(partial, target);
            }
        } finally {
            Files.deleteIfExists(partial);
        }
    }
}
