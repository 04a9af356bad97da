package org.ringsmith.importer.c;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorElifStatement;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorElseStatement;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorEndifStatement;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorErrorStatement;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorFunctionStyleMacroDefinition;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorIfStatement;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorIfdefStatement;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorIfndefStatement;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorIncludeStatement;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorMacroDefinition;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorMacroExpansion;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorPragmaStatement;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorStatement;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorUndefStatement;
import org.eclipse.cdt.core.dom.ast.IASTTranslationUnit;
import org.ringsmith.importer.source.Comments;
import org.ringsmith.importer.source.Includes;
import org.ringsmith.importer.source.Place;

/** Finds what rests on an {@code #if} whose outcome is not known, since it tests a macro that may be defined elsewhere. */
final class Conditions {
    private static final Pattern NAME = Pattern.compile("\\b(?!defined\\b)[A-Za-z_]\\w*");
    private static final Pattern PACK = Pattern.compile("\\s*#\\s*pragma\\s+(pack\\b.*)");
    private static final Pattern COMPARISON = Pattern.compile("\\b([A-Za-z_]\\w*)[\\s)]*[=!]=[\\s(]*([A-Za-z_]\\w*)");

    private static final Pattern SETS_MACRO = Pattern.compile("\\s*#\\s*(?:define|undef)\\s+(\\w+)");
    private static final Pattern POP_MACRO = Pattern.compile("pop_macro\\W+(\\w+)");
    private static final Pattern GUARD = Pattern.compile("(?i).*(_H|_HPP|_INC|INCLUDED|GUARD)(_.*)?");
    /** A name that is called, or compared with a number, is meant to have a definition. */
    private static final Pattern NEEDED = Pattern.compile(
            "\\b(?!defined\\b)([A-Za-z]\\w*)(?:\\s*\\(|[\\s)]*(?:[=!<>]=|[<>])[\\s(]*\\d)|\\b\\d\\w*\\s*(?:[=!<>]=|[<>])\\s*([A-Za-z]\\w*)");
    /** What gcc defines beyond the prelude. Its other names, such as those of other targets, are not defined. */
    private static final Pattern GCC_DEFINES = Pattern.compile(
            "__has_(builtin|include(_next)?|c(pp)?_attribute)|__(FLT|DBL|LDBL|DEC|GCC_|ATOMIC_|SIZEOF_)\\w+|__\\w+_(MAX|MIN|WIDTH|TYPE|MATH)__");
    /** Headers that define none of a driver's settings, so that nothing is in doubt if they are missing. */
    private static final Pattern PLAIN_HEADER = Pattern.compile(
            "(linux|sys|asm)/(types|bits|bitfield|bitops|kernel|stddef|const|compiler|byteorder|if_ether)\\.h"
                    + "|(std\\w+|string|inttypes|assert|errno|limits|float)\\.h");

    /**
     * The {@code pack} pragmas of all branches of an {@code #if} that is in doubt.
     *
     * @param offset that of its {@code #endif}
     * @param skipped whether no branch was taken
     */
    record Pragmas(int offset, List<String> texts, boolean skipped, String doubt) {}

    private final Set<String> known = new HashSet<>();
    private final Deque<Conditional> open = new ArrayDeque<>();
    private final NavigableMap<Integer, Conditional> doubtful = new TreeMap<>();
    private final NavigableMap<Integer, String> doubtsAtPoints = new TreeMap<>();
    private final List<Pragmas> doubtfulPragmas = new ArrayList<>();
    private final MacroDoubts macros = new MacroDoubts();
    private final Map<String, String> bodies = new HashMap<>();
    private final Map<String, List<String>> lines = new HashMap<>();
    private boolean includeMissing;
    private boolean configured;

    Conditions(IASTTranslationUnit unit) {
        for (IASTPreprocessorMacroDefinition macro : unit.getBuiltinMacroDefinitions()) {
            known.add(macro.getName().toString());
        }
        for (IASTPreprocessorStatement statement : unit.getAllPreprocessorStatements()) {
            read(statement);
        }
        for (IASTPreprocessorMacroExpansion use : unit.getMacroExpansions()) {
            Stream.concat(Stream.of(use.getMacroReference()), Stream.of(use.getNestedMacroReferences()))
                    .map(name -> macros.ofValue(name.toString(), Attributes.start(use)))
                    .filter(doubt -> !doubt.isEmpty())
                    .forEach(doubt -> doubtsAtPoints.put(Attributes.start(use), doubt));
        }
    }

    /** Why this macro's own definition might be another at the header's end, or empty. */
    String doubt(String macro) {
        return macros.ofValue(macro, Integer.MAX_VALUE);
    }

    /** The text of each macro that is set anywhere; empty if it takes arguments, or was not read. */
    Map<String, String> spellings() {
        return macros.names().stream()
                .collect(Collectors.toMap(
                        name -> name, name -> bodies.getOrDefault(name, "").strip()));
    }

    /** Whether a file is missing that might define any macro. */
    boolean isIncludeMissing() {
        return includeMissing;
    }

    /** Why what lies between these offsets might read otherwise to a compiler, or empty. */
    String doubt(int start, int end) {
        return Stream.concat(
                        doubtsAtPoints.subMap(start, end).values().stream(),
                        doubtful.headMap(end).values().stream()
                                .filter(group -> group.end > start)
                                .filter(group -> group.hasAlternative || group.start > start || group.end < end)
                                .map(group -> group.doubt))
                .findFirst()
                .orElse("");
    }

    List<Pragmas> doubtfulPragmas() {
        return doubtfulPragmas;
    }

    private void read(IASTPreprocessorStatement statement) {
        switch (statement) {
            case IASTPreprocessorIfStatement test -> branch(begin(test), test, test.getCondition(), test.taken());
            case IASTPreprocessorIfdefStatement test -> branch(begin(test), test, test.getCondition(), test.taken());
            case IASTPreprocessorIfndefStatement test -> branch(begin(test), test, test.getCondition(), test.taken());
            case IASTPreprocessorElifStatement test
            when !open.isEmpty() -> {
                open.getFirst().hasAlternative = true;
                branch(open.getFirst(), test, test.getCondition(), test.taken());
            }
            case IASTPreprocessorElseStatement other
            when !open.isEmpty() -> {
                open.getFirst().hasAlternative = true;
                branch(open.getFirst(), other, new char[0], other.taken());
            }
            case IASTPreprocessorEndifStatement end when !open.isEmpty() -> close(open.pop(), end);
            default -> {
                if (open.isEmpty() || open.getFirst().active) {
                    readActive(statement);
                }
            }
        }
    }

    private void readActive(IASTPreprocessorStatement statement) {
        switch (statement) {
            case IASTPreprocessorMacroDefinition macro -> {
                String name = macro.getName().toString();
                known.add(name);
                macros.set(name, Attributes.start(macro), open);
                configured |= name.startsWith("CONFIG_")
                        && Comments.place(macro).fileName().equals("autoconf.h");
                bodies.put(
                        name,
                        macro instanceof IASTPreprocessorFunctionStyleMacroDefinition ? "" : macro.getExpansion());
                if (!open.isEmpty() && open.getFirst().tested.equals(name)) {
                    open.getFirst().guards = macro.getExpansion().matches("\\s*1?\\s*")
                            && GUARD.matcher(name).matches();
                }
            }
            case IASTPreprocessorPragmaStatement pragma ->
                POP_MACRO
                        .matcher(new String(pragma.getMessage()))
                        .results()
                        .forEach(pop -> macros.doubt(
                                pop.group(1),
                                Attributes.start(pragma),
                                "#pragma pop_macro restores " + pop.group(1) + ", which is not supported"));
            case IASTPreprocessorUndefStatement undef -> {
                known.add(undef.getMacroName().toString());
                macros.set(undef.getMacroName().toString(), Attributes.start(undef), open);
            }
            case IASTPreprocessorIncludeStatement include
            when !include.isResolved() -> {
                includeMissing |=
                        !PLAIN_HEADER.matcher(include.getName().toString()).matches();
                doubtsAtPoints.put(
                        Attributes.start(include),
                        "it includes " + include.getName() + ", which was not found; use -I");
            }
            case IASTPreprocessorErrorStatement error ->
                doubtsAtPoints.put(
                        Attributes.start(error),
                        "it holds the #error at line " + Comments.place(error).line() + "; use -D");
            default -> {}
        }
    }

    private Conditional begin(IASTNode test) {
        open.push(new Conditional(Attributes.start(test), open.isEmpty() || open.getFirst().active));
        return open.getFirst();
    }

    /** The preprocessor reports nothing of a branch that it skips, so pragmas and macros are sought in the text. */
    private void close(Conditional group, IASTNode endif) {
        group.end = Attributes.start(endif);
        if (!group.doubt.isEmpty() && (group.hasAlternative || !group.decided)) {
            Place last = Comments.place(endif);
            List<String> within =
                    lines
                            .computeIfAbsent(
                                    last.file(),
                                    file -> Includes.textOrEmpty(file).lines().toList())
                            .stream()
                            .limit(last.line())
                            .skip(group.firstLine)
                            .toList();
            captured(SETS_MACRO, within).forEach(name -> macros.doubt(name, group.end, group.doubt));
            List<String> texts = captured(PACK, within);
            if (!texts.isEmpty()) {
                doubtfulPragmas.add(new Pragmas(group.end, texts, !group.decided, group.doubt));
            }
        }
    }

    private static List<String> captured(Pattern directive, List<String> lines) {
        return lines.stream()
                .map(directive::matcher)
                .filter(Matcher::lookingAt)
                .map(line -> line.group(1))
                .toList();
    }

    private void branch(Conditional group, IASTNode test, char[] condition, boolean taken) {
        String text = new String(condition).replaceAll("(?s)/\\*.*?\\*/|//.*", " ");
        String doubt = group.reached && !group.decided && group.doubt.isEmpty() ? doubtOfTest(text, test) : "";
        if (!doubt.isEmpty()) {
            group.doubt = doubt;
            group.tested = text.replaceAll("\\bdefined\\b|\\W", "");
            group.firstLine = Comments.place(test).line();
            doubtful.put(group.start, group);
        }
        group.active = group.reached && taken;
        group.decided |= taken;
    }

    private String doubtOfTest(String condition, IASTNode test) {
        String cause = cause(condition);
        if (cause.isEmpty()) {
            return inherited(condition, Attributes.start(test), new HashSet<>());
        }
        Place place = Comments.place(test);
        return "it depends on the #if at %s:%d, %s".formatted(place.fileName(), place.line(), cause);
    }

    /** The doubt of a macro that the text uses, directly or through others. */
    private String inherited(String text, int offset, Set<String> seen) {
        for (Matcher used = NAME.matcher(text); used.find(); ) {
            String name = used.group();
            if (seen.add(name)) {
                String own = macros.ofTest(name, offset);
                String doubt = own.isEmpty() ? inherited(bodies.getOrDefault(name, ""), offset, seen) : own;
                if (!doubt.isEmpty()) {
                    return doubt;
                }
            }
        }
        return "";
    }

    private String cause(String condition) {
        if (condition.matches("\\s*(defined)?[\\s(]*__BIG_ENDIAN[\\s)]*") && known.contains("__BIG_ENDIAN")) {
            return "which is for the kernel, while the C library always defines __BIG_ENDIAN; use --no-system-includes";
        }
        // Two names that are not defined are equal, so every test of a byte order would pass.
        Stream<String> compared = COMPARISON
                .matcher(condition)
                .results()
                .filter(pair -> !known.contains(pair.group(1)) && !known.contains(pair.group(2)))
                .map(pair -> pair.group(1));
        Stream<String> tested =
                NAME.matcher(condition).results().map(name -> name.group()).filter(this::mayBeDefinedElsewhere);
        Stream<String> needed = NEEDED.matcher(condition)
                .results()
                .map(use -> Objects.requireNonNullElse(use.group(1), use.group(2)))
                .filter(name -> !known.contains(name) && !name.startsWith("CONFIG_"))
                .filter(name -> !condition.matches("(?s).*\\bdefined[\\s(]+" + name + "\\b.*"));
        return Stream.of(compared, tested, needed)
                .flatMap(names -> names)
                .findFirst()
                .map(name -> "and " + name + " is not defined; use --include, -I, -D or -U")
                .orElse("");
    }

    /** Names with an underscore in front are the compiler's, and {@code CONFIG_} ones come from the kernel's build. */
    private boolean mayBeDefinedElsewhere(String name) {
        return !known.contains(name)
                && (name.startsWith("_")
                        ? GCC_DEFINES.matcher(name).matches()
                        : (name.startsWith("CONFIG_") ? !configured : includeMissing));
    }
}
