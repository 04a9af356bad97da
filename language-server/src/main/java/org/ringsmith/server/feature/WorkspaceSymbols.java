package org.ringsmith.server.feature;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.eclipse.lsp4j.WorkspaceSymbol;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.symbol.Symbol;
import org.ringsmith.server.workspace.Workspace;

/** Finds declarations in all files by some letters of their names, in order and in any case. */
public final class WorkspaceSymbols {
    private static final int MAX_RESULTS = 500;

    private WorkspaceSymbols() {}

    public static List<WorkspaceSymbol> matching(Workspace workspace, String query) {
        String wanted = query.strip().toLowerCase(Locale.ROOT);
        Map<Span, Symbol> found = new LinkedHashMap<>();
        for (Analysis analysis : workspace.coveringAnalyses()) {
            for (Symbol symbol : analysis.symbols().declarations()) {
                Span name = symbol.origin().name();
                if (!Kinds.isLocal(symbol)
                        && holdsInOrder(lowerCase(symbol), wanted)
                        && workspace.pathOf(name.file()).isPresent()) {
                    found.putIfAbsent(name, symbol);
                }
            }
        }
        return found.values().stream()
                .sorted(Comparator.comparing(
                                (Symbol symbol) -> !lowerCase(symbol).equals(wanted))
                        .thenComparing(symbol -> !lowerCase(symbol).contains(wanted))
                        .thenComparing(Kinds::isLeaf))
                .limit(MAX_RESULTS)
                .flatMap(symbol -> workspace.location(symbol.origin().name()).stream()
                        .map(location -> new WorkspaceSymbol(
                                symbol.name(), Kinds.outline(symbol), Either.forLeft(location), container(symbol))))
                .toList();
    }

    private static String lowerCase(Symbol symbol) {
        return symbol.name().toLowerCase(Locale.ROOT);
    }

    private static boolean holdsInOrder(String name, String letters) {
        int at = -1;
        for (int i = 0; i < letters.length(); i++) {
            at = name.indexOf(letters.charAt(i), at + 1);
            if (at < 0) {
                return false;
            }
        }
        return true;
    }

    private static String container(Symbol symbol) {
        Deque<String> names = new ArrayDeque<>();
        for (Symbol outer = symbol.parent(); outer != null; outer = outer.parent()) {
            names.addFirst(outer.name());
        }
        return String.join(".", names);
    }
}
