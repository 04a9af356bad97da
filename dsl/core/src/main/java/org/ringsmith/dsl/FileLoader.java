package org.ringsmith.dsl;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.Limits;
import org.ringsmith.dsl.grammar.wqe.ImportDecl;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.resolve.scope.Unit;
import org.ringsmith.dsl.syntax.ParsedFile;
import org.ringsmith.dsl.syntax.Syntax;

/** Gathers the files of one analysis by following imports. */
final class FileLoader {
    private final Descriptions parser;
    private final Sources sources;
    private final List<Path> importFolders;
    private final Map<Path, Unit> units = new LinkedHashMap<>();
    private final Set<Unit> roots = new LinkedHashSet<>();
    private final List<Path> importing = new ArrayList<>();
    private final Set<Path> tried = new LinkedHashSet<>();
    private final List<Finding> findings = new ArrayList<>();
    private int tokensLeft = Limits.TOKENS;

    FileLoader(Descriptions parser, Sources sources, List<Path> importFolders) {
        this.parser = parser;
        this.sources = sources;
        this.importFolders = importFolders;
    }

    Unit root(Path file) throws InputException {
        try {
            Unit unit = load(file.normalize()).orElseThrow(() -> new NoSuchFileException(file.toString()));
            roots.add(unit);
            return unit;
        } catch (IOException e) {
            throw new InputException(file + ": cannot be read: " + FileErrors.reason(e), e);
        }
    }

    void rootOrFinding(Path file) {
        try {
            root(file);
        } catch (InputException e) {
            Span start = new Span(file.normalize().toString(), 0, 0, 1, 1);
            findings.add(Finding.of(CoreCode.UNRESOLVED_IMPORT, start, String.valueOf(e.getMessage())));
        }
    }

    /** Each after those that it imports. */
    List<Unit> units() {
        return List.copyOf(units.values());
    }

    List<Unit> roots() {
        return List.copyOf(roots);
    }

    Set<Path> tried() {
        return tried;
    }

    List<Finding> findings() {
        return findings;
    }

    private Optional<Unit> load(Path file) throws IOException {
        tried.add(file);
        Path identity = sources.identity(file);
        if (units.containsKey(identity)) {
            return Optional.of(units.get(identity));
        }
        ParsedFile parsed = parser.parse(file, tokensLeft).orElse(null);
        if (parsed == null) {
            return Optional.empty();
        }
        tokensLeft -= parsed.tokenCount();
        importing.add(identity);
        List<Unit> imports = new ArrayList<>();
        for (ImportDecl decl : parsed.tree().getImports()) {
            follow(decl, file).ifPresent(imports::add);
        }
        importing.removeLast();
        Unit unit = new Unit(parsed, imports);
        units.put(identity, unit);
        return Optional.of(unit);
    }

    private Optional<Unit> follow(ImportDecl decl, Path from) {
        Span span = Syntax.span(decl, "path");
        String name = decl.getPath();
        if (importing.size() > Limits.IMPORT_DEPTH) {
            return fail(CoreCode.LIMIT, span, "imports are nested deeper than the limit of " + Limits.IMPORT_DEPTH);
        }
        Path reading = from;
        try {
            for (Path candidate : candidates(name, from)) {
                reading = candidate;
                if (importing.contains(sources.identity(candidate))) {
                    return fail(CoreCode.CYCLE, span, "importing '" + name + "' leads back to this file");
                }
                Optional<Unit> unit = load(candidate);
                if (unit.isPresent()) {
                    return unit;
                }
            }
            return fail(
                    CoreCode.UNRESOLVED_IMPORT,
                    span,
                    "'" + name + "' is neither beside this file nor on the import path");
        } catch (IOException e) {
            return fail(
                    CoreCode.UNRESOLVED_IMPORT,
                    span,
                    "'" + name + "' cannot be read: " + reading + ": " + FileErrors.reason(e));
        } catch (InvalidPathException e) {
            return fail(CoreCode.UNRESOLVED_IMPORT, span, "this is not the name of a file");
        }
    }

    private List<Path> candidates(String name, Path from) {
        return Stream.concat(
                        Stream.of(from.resolveSibling(name)),
                        importFolders.stream().map(folder -> folder.resolve(name)))
                .map(Path::normalize)
                .toList();
    }

    private Optional<Unit> fail(CoreCode code, Span span, String message) {
        findings.add(Finding.of(code, span, message));
        return Optional.empty();
    }
}
