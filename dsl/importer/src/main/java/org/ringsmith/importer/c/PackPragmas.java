package org.ringsmith.importer.c;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorPragmaStatement;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorStatement;
import org.eclipse.cdt.core.dom.ast.IASTTranslationUnit;

/** The greatest alignment that {@code #pragma pack} allows at each offset; 0 for any. */
final class PackPragmas {
    private static final Pattern PACK = Pattern.compile("\\s*\"?\\s*pack\\s*\\(([^)]*)\\)");

    private record Saved(String label, int limit) {}

    private final NavigableMap<Integer, Integer> limits = new TreeMap<>();
    private final Deque<Saved> stack = new ArrayDeque<>();
    private int limit;

    PackPragmas(IASTTranslationUnit unit, Map<Integer, String> operators) {
        Map<Integer, String> pragmas = new TreeMap<>(operators);
        for (IASTPreprocessorStatement statement : unit.getAllPreprocessorStatements()) {
            if (statement.isActive() && statement instanceof IASTPreprocessorPragmaStatement pragma) {
                pragmas.put(Attributes.start(pragma), new String(pragma.getMessage()));
            }
        }
        limits.put(Integer.MIN_VALUE, 0);
        pragmas.forEach((offset, text) -> {
            Matcher pack = PACK.matcher(text);
            if (pack.lookingAt()) {
                apply(List.of(pack.group(1).replaceAll("\\s", "").split(",", -1)));
                limits.put(offset, limit);
            }
        });
    }

    private void apply(List<String> arguments) {
        String label = arguments.size() > 1 && !arguments.get(1).matches("\\d.*") ? arguments.get(1) : "";
        switch (arguments.getFirst()) {
            case "" -> limit = 0;
            case "push" -> stack.push(new Saved(label, limit));
            case "pop" -> {
                boolean labelled =
                        stack.stream().anyMatch(saved -> saved.label().equals(label));
                while (!label.isEmpty() && labelled && !stack.getFirst().label().equals(label)) {
                    stack.pop();
                }
                limit = stack.isEmpty() ? limit : stack.pop().limit();
            }
            default -> {}
        }
        if (arguments.getLast().matches("(0x)?[01248]|16|0x10")) {
            limit = Integer.decode(arguments.getLast());
        }
    }

    int at(int offset) {
        return limits.headMap(offset, true).lastEntry().getValue();
    }
}
