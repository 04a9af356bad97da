package org.ringsmith.importer.c;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTDeclSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTFunctionDefinition;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorFunctionStyleMacroDefinition;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorIncludeStatement;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorMacroDefinition;
import org.eclipse.cdt.core.dom.ast.IASTProblem;
import org.eclipse.cdt.core.dom.ast.IASTProblemDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTSimpleDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTTranslationUnit;
import org.eclipse.cdt.core.parser.IProblem;
import org.ringsmith.importer.c.Definitions.Declared;
import org.ringsmith.importer.source.Comments;
import org.ringsmith.importer.source.Identifiers;
import org.ringsmith.importer.source.Includes;
import org.ringsmith.importer.source.LimitException;
import org.ringsmith.importer.source.Place;
import org.ringsmith.importer.source.Remark;

/** Reads one header and what it includes. It needs no compiler. */
public final class HeaderReader {
    private static final List<Integer> HARMLESS =
            List.of(IProblem.PREPROCESSOR_INCLUSION_NOT_FOUND, IProblem.PREPROCESSOR_INVALID_MACRO_REDEFN);

    private final String file;
    private final Scanner scanner;
    private final IASTTranslationUnit unit;
    private final Comments comments;
    private final Conditions conditions;
    private final Definitions definitions;
    private final Types types = new Types();
    private final List<Remark> omissions = new ArrayList<>();
    private final List<Remark> functions = new ArrayList<>();
    private final List<Remark> functionMacros = new ArrayList<>();

    private HeaderReader(String file, String text, Scanner scanner) {
        this.file = file;
        this.scanner = scanner;
        this.unit = scanner.parse();
        this.comments = new Comments(unit, text);
        this.conditions = new Conditions(unit);
        this.definitions = new Definitions(types, unit, scanner, conditions, comments, omissions);
    }

    public static Header read(
            Path header,
            List<Path> includePath,
            List<Path> includes,
            Map<String, String> macros,
            List<String> undefined)
            throws IOException {
        String text = Includes.read(header);
        if (text.indexOf('\0') >= 0) {
            throw new LimitException("it is a binary file, not a C header");
        }
        String file = header.toAbsolutePath().normalize().toString();
        Scanner scanner =
                Scanner.ofHeader(file, text + "\n", absolute(includePath), absolute(includes), macros, undefined);
        return new HeaderReader(file, text, scanner).read();
    }

    private static List<String> absolute(List<Path> paths) {
        return paths.stream()
                .map(path -> path.toAbsolutePath().normalize().toString())
                .toList();
    }

    /** Those of the usual folders that this machine has. */
    public static List<Path> systemFolders() {
        return Stream.of("local/include", "include/x86_64-linux-gnu", "include/aarch64-linux-gnu", "include")
                .map(folder -> Path.of("/usr", folder))
                .filter(Files::isDirectory)
                .toList();
    }

    private Header read() {
        List<IASTPreprocessorMacroDefinition> objectMacros = objectMacros();
        // Macros stand between the members of structs, and their comments are not the next member's.
        List<String> docs = objectMacros.stream().map(comments::take).toList();
        for (IASTDeclaration declaration : unit.getDeclarations()) {
            read(declaration);
        }
        List<Constant> macros =
                new Macros(scanner.getMacroDefinitions(), conditions, omissions).evaluate(objectMacros, docs, types);
        omissions.removeIf(omission -> !isOwn(omission.place()));
        listPreprocessorProblems();
        return new Header(
                file,
                definitions.structs().stream()
                        .filter(struct ->
                                isOwn(struct.place()) && !struct.name().isEmpty())
                        .toList(),
                types.structsByName(),
                definitions.enums().stream().filter(e -> isOwn(e.place())).toList(),
                macros,
                spellings(),
                comments.untaken(file),
                omissions,
                Stream.concat(
                                summary("functions and variables", functions),
                                summary("macros with parameters", functionMacros))
                        .toList());
    }

    private Map<String, String> spellings() {
        Map<String, String> spellings = new HashMap<>(conditions.spellings());
        types.enumeratorNames().forEach(name -> spellings.putIfAbsent(name, ""));
        return spellings;
    }

    private List<IASTPreprocessorMacroDefinition> objectMacros() {
        List<IASTPreprocessorMacroDefinition> macros = new ArrayList<>();
        for (IASTPreprocessorMacroDefinition macro : unit.getMacroDefinitions()) {
            Place place = Comments.place(macro);
            if (!isOwn(place) || !macro.isActive()) {
                continue;
            }
            if (macro instanceof IASTPreprocessorFunctionStyleMacroDefinition) {
                comments.take(macro);
                functionMacros.add(new Remark(place, macro.getName().toString()));
            } else if (!macro.getExpansion().isBlank()) {
                macros.add(macro);
            }
        }
        return macros;
    }

    private void read(IASTDeclaration declaration) {
        Place place = Comments.place(declaration);
        String doc = comments.take(declaration);
        if (scanner.isUnclosed(declaration)) {
            omissions.add(new Remark(place, "left out the rest of the file: a brace here is never closed"));
            return;
        }
        switch (declaration) {
            case IASTSimpleDeclaration simple -> {
                for (Declared declared : definitions.read(simple, doc)) {
                    declare(simple.getDeclSpecifier(), declared, place);
                }
            }
            case IASTFunctionDefinition function ->
                functions.add(
                        new Remark(place, function.getDeclarator().getName().toString()));
            case IASTProblemDeclaration problem ->
                omissions.add(new Remark(
                        place,
                        "left out `"
                                + problem.getRawSignature()
                                        .lines()
                                        .findFirst()
                                        .orElse("")
                                        .strip()
                                + "`: it " + definitions.whyUnreadable(problem)));
            default -> {}
        }
        comments.takeLines(place.file(), place.line(), Comments.lastLine(declaration));
    }

    private void declare(IASTDeclSpecifier specifier, Declared declared, Place place) {
        if (specifier.getStorageClass() == IASTDeclSpecifier.sc_typedef) {
            types.defineTypedef(declared.name(), aligned(declared));
        } else if (declared.name().isEmpty()) {
            omissions.add(new Remark(place, "left out a declaration that has no name"));
        } else if (!(declared.type() instanceof Struct struct
                && !struct.problem().isEmpty()
                && Identifiers.isSpelledAsMacro(declared.name()))) {
            functions.add(new Remark(place, declared.name()));
        }
    }

    private CType aligned(Declared typedef) {
        try {
            int alignment = types.placementOfType(typedef.attributes()).alignment();
            return alignment == 0 ? typedef.type() : new CType.Aligned(typedef.type(), alignment);
        } catch (NotConstantException e) {
            return new CType.Unknown("the alignment of " + typedef.name() + " is unknown, as " + e.reason());
        }
    }

    private void listPreprocessorProblems() {
        for (IASTPreprocessorIncludeStatement include : unit.getIncludeDirectives()) {
            Place place = Comments.place(include);
            String name = include.getName().toString();
            if (isOwn(place) && include.isActive() && !include.isResolved() && !Includes.BUILT_IN.contains(name)) {
                omissions.add(new Remark(place, name + " was not found; went on without it (-I adds a folder)"));
            }
        }
        for (StrayMacro stray : scanner.strays()) {
            Place place = scanner.place(stray.offset());
            if (isOwn(place)) {
                omissions.add(new Remark(place, stray.name() + " is not defined; went on without it"));
                stray.wrapped()
                        .forEach(title -> omissions.add(new Remark(
                                place,
                                "left out " + title + ": " + UnknownMacros.mayChange(stray.name() + " around it"))));
            }
        }
        for (IASTProblem problem : unit.getPreprocessorProblems()) {
            Place place = Comments.place(problem);
            if (isOwn(place) && !HARMLESS.contains(problem.getID())) {
                omissions.add(new Remark(place, problem.getMessage()));
            }
        }
    }

    private Stream<Remark> summary(String kind, List<Remark> names) {
        List<Remark> own = names.stream().filter(name -> isOwn(name.place())).toList();
        String list = own.stream()
                .map(name -> name.text() + ":" + name.place().line())
                .collect(Collectors.joining(", "));
        return own.stream().limit(1).map(first -> new Remark(first.place(), "left out " + kind + ": " + list));
    }

    private boolean isOwn(Place place) {
        return place.file().equals(file);
    }
}
