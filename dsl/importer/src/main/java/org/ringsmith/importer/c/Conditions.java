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
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorElifStatement;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorElseStatement;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorEndifStatement;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorErrorStatement;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorIfStatement;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorIfdefStatement;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorIfndefStatement;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorIncludeStatement;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorMacroDefinition;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorMacroExpansion;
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

    /** From an {@code #if} to its {@code #endif}. */
    private static final class Group {
        final int start;
        final boolean reached;
        int end = Integer.MAX_VALUE;
        boolean active;
        boolean decided;
        boolean hasAlternative;
        String doubt = "";
        String tested = "";
        int firstLine;

        Group(int start, boolean reached) {
            this.start = start;
            this.reached = reached;
        }
    }

    private final Set<String> known = new HashSet<>();
    private final Deque<Group> open = new ArrayDeque<>();
    private final NavigableMap<Integer, Group> doubtful = new TreeMap<>();
    private final NavigableMap<Integer, String> doubtsAtPoints = new TreeMap<>();
    private final List<Pragmas> doubtfulPragmas = new ArrayList<>();
    private final Map<String, List<Group>> groupsOfMacros = new HashMap<>();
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
        Map<String, String> macroDoubts = new HashMap<>();
        groupsOfMacros.forEach((name, groups) -> groups.stream()
                .filter(group -> group.hasAlternative || group.tested.equals(name))
                .forEach(group -> macroDoubts.put(name, group.doubt)));
        if (!macroDoubts.isEmpty()) {
            for (IASTPreprocessorMacroExpansion use : unit.getMacroExpansions()) {
                Stream.concat(Stream.of(use.getMacroReference()), Stream.of(use.getNestedMacroReferences()))
                        .map(name -> macroDoubts.get(name.toString()))
                        .filter(Objects::nonNull)
                        .forEach(doubt -> doubtsAtPoints.put(Attributes.start(use), doubt));
            }
        }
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
                configured |= name.startsWith("CONFIG_")
                        && Comments.place(macro).fileName().equals("autoconf.h");
                groupsOfMacros.put(
                        name,
                        open.stream().filter(group -> !group.doubt.isEmpty()).toList());
            }
            case IASTPreprocessorUndefStatement undef ->
                known.add(undef.getMacroName().toString());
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

    private Group begin(IASTNode test) {
        open.push(new Group(Attributes.start(test), open.isEmpty() || open.getFirst().active));
        return open.getFirst();
    }

    /** The preprocessor reports nothing of a branch that it skips, so pragmas are sought in the text. */
    private void close(Group group, IASTNode endif) {
        group.end = Attributes.start(endif);
        if (!group.doubt.isEmpty() && (group.hasAlternative || !group.decided)) {
            Place last = Comments.place(endif);
            List<String> texts =
                    lines
                            .computeIfAbsent(
                                    last.file(),
                                    file -> Includes.textOrEmpty(file).lines().toList())
                            .stream()
                            .limit(last.line())
                            .skip(group.firstLine)
                            .map(PACK::matcher)
                            .filter(Matcher::matches)
                            .map(pragma -> pragma.group(1))
                            .toList();
            if (!texts.isEmpty()) {
                doubtfulPragmas.add(new Pragmas(group.end, texts, !group.decided, group.doubt));
            }
        }
    }

    private void branch(Group group, IASTNode test, char[] condition, boolean taken) {
        String cause = group.reached && !group.decided && group.doubt.isEmpty() ? cause(new String(condition)) : "";
        if (!cause.isEmpty()) {
            Place place = Comments.place(test);
            group.doubt = "it depends on the #if at %s:%d, %s".formatted(place.fileName(), place.line(), cause);
            group.tested = new String(condition).replaceAll("\\bdefined\\b|\\W", "");
            group.firstLine = place.line();
            doubtful.put(group.start, group);
        }
        group.active = group.reached && taken;
        group.decided |= taken;
    }

    private String cause(String text) {
        String condition = text.replaceAll("(?s)/\\*.*?\\*/|//.*", " ");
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
        return Stream.concat(compared, tested)
                .findFirst()
                .map(name -> "and " + name + " is not defined; use --include, -I, -D or -U")
                .orElse("");
    }

    /** Names with an underscore in front are the compiler's, and {@code CONFIG_} ones come from the kernel's build. */
    private boolean mayBeDefinedElsewhere(String name) {
        return !known.contains(name)
                && !name.startsWith("_")
                && (name.startsWith("CONFIG_") ? !configured : includeMissing);
    }
}
