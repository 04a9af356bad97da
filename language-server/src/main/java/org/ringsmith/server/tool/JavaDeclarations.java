package org.ringsmith.server.tool;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;
import org.ringsmith.dsl.InputException;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.generator.GeneratedFile;
import org.ringsmith.generator.java.JavaOrigins;
import org.ringsmith.generator.java.JavaOrigins.Generated;
import org.ringsmith.server.tool.RingsmithService.JavaPlaceParams;
import org.ringsmith.server.workspace.Text;
import org.ringsmith.server.workspace.Uris;
import org.ringsmith.server.workspace.Workspace;

/** Finds the declaration behind a place in Java: in a generated class, or where other code names one. */
public final class JavaDeclarations {
    private static final Pattern PACKAGE = Pattern.compile("(?m)^\\W*package\\s+([\\w.]+)\\s*;");
    private static final Pattern TOP_LEVEL_CLASS =
            Pattern.compile("(?m)^(?:[a-z]+ )*(?:class|record|enum|interface) (\\w+)");
    private static final Pattern QUALIFIER = Pattern.compile("\\b(\\w+)(?:\\.|::)$");
    private static final Pattern NAME = Pattern.compile("\\w+");

    private final String java;
    private final String packageName;
    private final List<Generated> classes;

    private JavaDeclarations(String java, List<Generated> classes) {
        this.java = java;
        this.packageName = firstGroup(PACKAGE, java);
        this.classes = classes;
    }

    public static Location at(Workspace workspace, JavaPlaceParams params) throws InputException {
        Text text = new Text(Objects.requireNonNullElse(params.text(), ""));
        Position position = Objects.requireNonNullElse(params.position(), new Position(0, 0));
        int offset = text.offset(position);
        int line = text.line(offset);
        return new JavaDeclarations(text.content(), classes(workspace, params))
                .find(text.content().substring(text.lineStart(line), text.lineEnd(line)), offset - text.lineStart(line))
                .flatMap(origin -> workspace.location(origin.name()))
                .orElseThrow(() -> new InputException("no description in the workspace generates this. Put the cursor"
                        + " in a generated class, or on the name of one"));
    }

    /** Two versions of a device may lie side by side, so those nearest to the Java file come first. */
    private static List<Generated> classes(Workspace workspace, JavaPlaceParams params) {
        Optional<Path> file = Optional.ofNullable(params.uri()).flatMap(Uris::file);
        return workspace.roots().stream()
                .sorted(Comparator.comparingInt(
                        root -> -file.map(path -> sharedFolders(path, root)).orElse(0)))
                .flatMap(root -> workspace.analysis(root).devices().stream())
                .flatMap(device -> JavaOrigins.of(device).stream())
                .toList();
    }

    private static int sharedFolders(Path one, Path other) {
        int count = 0;
        while (count < Math.min(one.getNameCount(), other.getNameCount())
                && one.getName(count).equals(other.getName(count))) {
            count++;
        }
        return count;
    }

    private Optional<Origin> find(String line, int column) {
        List<String> names = new ArrayList<>();
        for (MatchResult word : NAME.matcher(line).results().toList()) {
            if (word.start() <= column && column <= word.end()) {
                Optional<Origin> named = visible(word.group())
                        .map(Generated::origin)
                        .or(() -> visible(firstGroup(QUALIFIER, line.substring(0, word.start())))
                                .map(owner -> memberOrClass(owner, List.of(word.group()))));
                if (named.isPresent()) {
                    return named;
                }
                names.addFirst(word.group());
            } else {
                names.add(word.group());
            }
        }
        if (java.lines()
                .takeWhile(each -> !each.startsWith("package "))
                .noneMatch(each -> each.contains(GeneratedFile.MARK))) {
            return Optional.empty();
        }
        return visible(firstGroup(TOP_LEVEL_CLASS, java)).map(own -> memberOrClass(own, names));
    }

    private static Origin memberOrClass(Generated owner, List<String> names) {
        return owner.member(names).orElse(owner.origin());
    }

    /** As in Java, a class that is named in full wins over the package's own, and that over an import of many. */
    private Optional<Generated> visible(String simpleName) {
        List<Generated> named = classes.stream()
                .filter(each -> each.type().simpleName().equals(simpleName))
                .toList();
        return Stream.of(
                        named.stream().filter(each -> mentions(each.type().canonicalName())),
                        named.stream().filter(each -> each.type().packageName().equals(packageName)),
                        named.stream().filter(each -> mentions(each.type().packageName() + ".*")))
                .flatMap(found -> found)
                .findFirst();
    }

    private boolean mentions(String qualifiedName) {
        return Pattern.compile("(?<![\\w.])" + Pattern.quote(qualifiedName) + "(?!\\w)")
                .matcher(java)
                .find();
    }

    private static String firstGroup(Pattern pattern, String text) {
        Matcher match = pattern.matcher(text);
        return match.find() ? match.group(1) : "";
    }
}
