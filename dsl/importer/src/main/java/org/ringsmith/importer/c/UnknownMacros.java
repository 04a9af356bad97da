package org.ringsmith.importer.c;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTArrayDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTCompositeTypeSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTDeclSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTEnumerationSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTFieldDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorIncludeStatement;
import org.eclipse.cdt.core.dom.ast.IASTSimpleDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTTranslationUnit;
import org.ringsmith.importer.source.Comments;
import org.ringsmith.importer.source.Identifiers;
import org.ringsmith.importer.source.Place;

/**
 * Finds the declarations that a macro without a definition may pack or align. Most such macros make the text no C, and
 * the parser refuses it. These are the others, which pass for a tag or a name, or stand outside the declaration.
 */
final class UnknownMacros {
    private static final Pattern NAME = Pattern.compile("\\b[A-Za-z_]\\w*");
    private static final Pattern UNSUPPORTED = Pattern.compile("\\[\\[|\\b(_Atomic|_BitInt)\\b");
    private static final int MOST_NAMED = 3;
    private static final Pattern LINKAGE = Pattern.compile("(?i)decls|extern_?c|c_?plus_?plus|cpp|namespace");

    private final Scanner scanner;
    private final Conditions conditions;
    private final Set<String> defined;
    private final NavigableMap<Integer, String> prefixes = new TreeMap<>();

    private final PackRegions regions = new PackRegions();
    private final Types types;

    UnknownMacros(IASTTranslationUnit unit, Scanner scanner, Conditions conditions, Types types) {
        this.types = types;
        this.scanner = scanner;
        this.conditions = conditions;
        this.defined = scanner.getMacroDefinitions().keySet();
        Map<Integer, Runnable> inOrder = new TreeMap<>();
        for (IASTPreprocessorIncludeStatement include : unit.getIncludeDirectives()) {
            int offset = Attributes.start(include);
            if (include.isActive() && !include.isResolved()) {
                inOrder.put(offset, () -> regions.missing(include.getName().toString(), offset));
            }
        }
        scanner.strays().stream()
                .filter(stray -> !LINKAGE.matcher(stray.name()).find())
                .forEach(stray -> inOrder.put(stray.offset(), () -> read(stray)));
        inOrder.values().forEach(Runnable::run);
    }

    private void read(StrayMacro stray) {
        Place place = scanner.place(stray.offset());
        String doubt = mayChange("%s at %s:%d".formatted(stray.name(), place.fileName(), place.line()));
        boolean ownLine =
                !stray.beforeDefinition() || scanner.place(stray.nextOffset()).line() > place.line();
        if (regions.stray(stray, ownLine, doubt) && stray.beforeDefinition()) {
            prefixes.put(stray.nextOffset(), doubt);
        }
    }

    /** What to say of a declaration that the parser refused, after its subject. */
    String whyUnreadable(IASTNode declaration) {
        String text = wholeText(declaration).replaceAll("(?s)/\\*.*?\\*/|//[^\\n]*", " ");
        Matcher unsupported = UNSUPPORTED.matcher(text);
        if (unsupported.find()) {
            return "has " + unsupported.group().replace("[[", "an attribute in [[ ]]") + ", which is not supported";
        }
        String names = NAME.matcher(text)
                .results()
                .map(name -> name.group())
                .filter(name -> Identifiers.isSpelledAsMacro(name) && !isDefined(name) && !types.declares(name))
                .filter(name ->
                        !name.matches("__(attribute|asm|inline|typeof|signed|restrict|int128)(__)?|_[A-Z][a-z]\\w*"))
                .distinct()
                .limit(MOST_NAMED)
                .collect(Collectors.joining(" or "));
        return "is not valid C; if " + (names.isEmpty() ? "it uses" : names + " is")
                + " a macro, define that with --include, -I or -D";
    }

    /** The parser may have cut a member in pieces, so this goes from the start of its line to a semicolon's. */
    private static String wholeText(IASTNode declaration) {
        if (!(declaration.getParent() instanceof IASTCompositeTypeSpecifier holder)) {
            return declaration.getRawSignature();
        }
        List<String> lines = holder.getRawSignature()
                .lines()
                .skip(Math.max(
                        0,
                        Comments.place(declaration).line()
                                - Comments.place(holder).line()))
                .toList();
        long before = lines.stream()
                .takeWhile(line -> !line.matches(".*;\\s*(/[*/].*)?"))
                .count();
        return lines.stream()
                .limit(before + 1)
                .collect(Collectors.joining("\n", "", "\n" + declaration.getRawSignature()));
    }

    /** Why a struct that ends here may be packed by what stands far before it, or empty. */
    String region(int offset) {
        return regions.doubt(offset);
    }

    /** Why the type that this defines may be packed or aligned, or empty. */
    String doubt(IASTSimpleDeclaration declaration) {
        IASTDeclSpecifier specifier = declaration.getDeclSpecifier();
        if (!scanner.endsInSemicolon(declaration)) {
            return "what follows it is not valid C; if that is a macro, define it with -I or -D";
        }
        var before = prefixes.subMap(Attributes.start(declaration), Attributes.end(declaration));
        if (!before.isEmpty()) {
            return before.values().iterator().next();
        }
        String tag = switch (specifier) {
            case IASTCompositeTypeSpecifier composite -> composite.getName().toString();
            case IASTEnumerationSpecifier enumeration -> enumeration.getName().toString();
            default -> null;
        };
        boolean member = !(declaration.getParent() instanceof IASTTranslationUnit);
        if (tag == null || declaration.getDeclarators().length == 0) {
            return tag != null && member && mayBeMacro(tag, specifier) ? mayChange(tag + " before its brace") : "";
        }
        IASTDeclarator declarator = declaration.getDeclarators()[0];
        String name = declarator.getName().toString();
        if (mayBeMacro(tag, specifier) && !isNamedAfter(tag, name)) {
            return mayChange(tag + " before its brace");
        }
        boolean plain = declaration.getDeclarators().length == 1
                && specifier.getStorageClass() == IASTDeclSpecifier.sc_unspecified
                && declarator.getPointerOperators().length == 0
                && declarator.getInitializer() == null
                && !(declarator instanceof IASTArrayDeclarator || declarator instanceof IASTFieldDeclarator);
        // Outside a struct it would be a variable, which a header hardly defines.
        boolean variable = !member && !isDefined(name);
        boolean odd = specifier instanceof IASTCompositeTypeSpecifier
                && mayBeMacro(name, specifier)
                && !isNamedAfter(tag, name);
        return plain && !name.isEmpty() && (variable || odd) ? mayChange(name + " after its brace") : "";
    }

    /** As in {@code struct _FRAME { } frame_t}. */
    private static boolean isNamedAfter(String tag, String name) {
        String stem = Identifiers.lower(name).replaceAll("_t$|_", "");
        return stem.length() > 2 && Identifiers.lower(tag).replace("_", "").contains(stem);
    }

    private boolean mayBeMacro(String name, IASTDeclSpecifier definition) {
        if (isDefined(name)) {
            return false;
        }
        if (!Identifiers.isSpelledAsMacro(name)) {
            return name.matches("(?i)\\w*(packed|aligned)\\w*")
                    && (conditions.isIncludeMissing() || name.matches("(?i)\\w*_(packed|aligned)"));
        }
        return Identifiers.speaksOfPacking(name) || !hasMembersSpelledAsMacros(definition);
    }

    /** Then that spelling is just the header's style. */
    private static boolean hasMembersSpelledAsMacros(IASTDeclSpecifier definition) {
        if (!(definition instanceof IASTCompositeTypeSpecifier composite)) {
            return true;
        }
        List<String> names = Stream.of(composite.getMembers())
                .flatMap(member -> member instanceof IASTSimpleDeclaration simple
                        ? Stream.of(simple.getDeclarators())
                        : Stream.empty())
                .map(declarator -> declarator.getName().toString())
                .toList();
        return composite.getMembers().length == 0 || names.stream().anyMatch(name -> name.matches("(__|[A-Z]).*"));
    }

    /** {@code -D NAME=NAME} says that a name means itself. */
    private boolean isDefined(String name) {
        return defined.contains(name);
    }

    static String mayChange(String subject) {
        return subject + " may be a macro that changes its layout; define that with --include, -I or -D";
    }
}
