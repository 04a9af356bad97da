package org.ringsmith.importer.source;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.eclipse.cdt.core.dom.ast.IASTComment;
import org.eclipse.cdt.core.dom.ast.IASTFileLocation;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTTranslationUnit;

/** Hands each comment to the declaration that it stands above or beside. */
public final class Comments {
    /** One comment; it is {@code trailing} if code precedes it on its first line. */
    private record Comment(int firstLine, int lastLine, boolean trailing, String text) {}

    private final Map<String, NavigableMap<Integer, Comment>> byFile = new HashMap<>();
    private final Map<String, List<IASTComment>> unread = new HashMap<>();
    private final String mainFile;
    private final String mainText;

    public Comments(IASTTranslationUnit unit, String mainText) {
        this.mainFile = unit.getFilePath();
        this.mainText = mainText;
        for (IASTComment comment : unit.getComments()) {
            unread.computeIfAbsent(comment.getContainingFilename(), file -> new ArrayList<>())
                    .add(comment);
        }
    }

    public static Place place(IASTNode node) {
        IASTFileLocation location = node.getFileLocation();
        return location == null
                ? new Place("", 0)
                : new Place(location.getFileName(), location.getStartingLineNumber());
    }

    public static int lastLine(IASTNode node) {
        IASTFileLocation location = node.getFileLocation();
        return location == null ? 0 : location.getEndingLineNumber();
    }

    /** The comments that end just above the node, and those beside its first and last lines. */
    public String take(IASTNode node) {
        return join(above(node), beside(node));
    }

    private String above(IASTNode node) {
        Place place = place(node);
        NavigableMap<Integer, Comment> comments = of(place.file());
        String text = "";
        int line = place.line();
        for (var entry = comments.lowerEntry(line); entry != null; entry = comments.lowerEntry(line)) {
            Comment comment = entry.getValue();
            if (comment.trailing() || comment.lastLine() < line - 1) {
                break;
            }
            text = join(comment.text(), text);
            line = comment.firstLine();
            comments.remove(line);
        }
        return text;
    }

    public String beside(IASTNode node) {
        Place place = place(node);
        int last = lastLine(node);
        return join(takeLines(place.file(), place.line(), place.line()), takeLines(place.file(), last, last));
    }

    /** All that are left on these lines. */
    public String takeLines(String file, int first, int last) {
        if (first > last) {
            return "";
        }
        Map<Integer, Comment> range = of(file).subMap(first, true, last, true);
        String text = range.values().stream().map(Comment::text).reduce("", Comments::join);
        range.clear();
        return text;
    }

    public List<Remark> untaken(String file) {
        return of(file).values().stream()
                .filter(comment -> !comment.trailing() && !comment.text().isEmpty())
                .map(comment -> new Remark(new Place(file, comment.firstLine()), comment.text()))
                .toList();
    }

    public static String join(String first, String second) {
        return first.isEmpty() || second.isEmpty() ? first + second : first + "\n" + second;
    }

    private NavigableMap<Integer, Comment> of(String file) {
        return byFile.computeIfAbsent(file, this::read);
    }

    private NavigableMap<Integer, Comment> read(String file) {
        NavigableMap<Integer, Comment> comments = new TreeMap<>();
        String source = file.equals(mainFile) ? mainText : Includes.textOrEmpty(file);
        for (IASTComment node : unread.getOrDefault(file, List.of())) {
            IASTFileLocation location = node.getFileLocation();
            if (location == null) {
                // CDT may fail to place the comments of a guarded file that is included twice.
                continue;
            }
            int offset = Math.min(location.getNodeOffset(), source.length());
            String before = source.substring(source.lastIndexOf('\n', offset - 1) + 1, offset);
            Comment comment = new Comment(
                    location.getStartingLineNumber(),
                    location.getEndingLineNumber(),
                    !before.isBlank(),
                    text(new String(node.getComment())));
            comments.merge(
                    comment.firstLine(),
                    comment,
                    (a, b) -> new Comment(a.firstLine(), b.lastLine(), a.trailing(), join(a.text(), b.text())));
        }
        return comments;
    }

    private static String text(String comment) {
        String body = comment.startsWith("//")
                ? comment.replaceFirst("^//+[!<]?", "")
                : comment.replaceFirst("\\*/$", "").replaceFirst("^/\\*+[!<]?", "");
        return body.lines()
                .map(line -> line.replaceFirst("^\\s*(\\*+ ?)?", ""))
                .map(line -> line.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " ").stripTrailing())
                .collect(Collectors.joining("\n"))
                .strip();
    }
}
