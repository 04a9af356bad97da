package org.ringsmith.server.feature;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.symbol.Link;
import org.ringsmith.dsl.symbol.Symbol;
import org.ringsmith.dsl.symbol.SymbolIndex;
import org.ringsmith.server.workspace.Document;
import org.ringsmith.server.workspace.Workspace;

/**
 * All the places of one name across files and generations. Declarations count as one if one replaces or amends the
 * other, if they have the same name inside two that count as one, or if some use binds to both.
 */
final class Occurrences {
    private final Map<Span, Symbol> symbols = new HashMap<>();
    private final Map<Span, Set<Span>> neighbours = new HashMap<>();
    private final Map<Span, List<Symbol>> children = new HashMap<>();

    Occurrences(Collection<Analysis> analyses) {
        for (Analysis analysis : analyses) {
            SymbolIndex index = analysis.symbols();
            index.declarations().forEach(this::declare);
            index.uses().forEach(this::join);
            index.overrides().forEach(this::join);
        }
    }

    /** Those of every file in the workspace, and of the document. */
    static Occurrences inWorkspace(Workspace workspace, Document document) {
        return new Occurrences(
                Stream.concat(Stream.of(workspace.analysis(document.path())), workspace.coveringAnalyses().stream())
                        .distinct()
                        .toList());
    }

    private void declare(Symbol symbol) {
        if (symbols.putIfAbsent(symbol.origin().name(), symbol) == null && symbol.parent() != null) {
            children.computeIfAbsent(symbol.parent().origin().name(), parent -> new ArrayList<>())
                    .add(symbol);
        }
    }

    private void join(Link link) {
        neighbours.computeIfAbsent(link.from(), span -> new HashSet<>()).add(link.to());
        neighbours.computeIfAbsent(link.to(), span -> new HashSet<>()).add(link.from());
    }

    /** In the order of the text. */
    List<Span> of(Span name) {
        Set<Span> found = new HashSet<>(List.of(name));
        Deque<Span> pending = new ArrayDeque<>(found);
        while (!pending.isEmpty()) {
            Span next = pending.pop();
            Stream.concat(neighbours.getOrDefault(next, Set.of()).stream(), counterparts(next))
                    .filter(found::add)
                    .forEach(pending::push);
        }
        return found.stream().sorted(Spans.ORDER).toList();
    }

    private Stream<Span> counterparts(Span name) {
        Symbol symbol = symbols.get(name);
        if (symbol == null || symbol.parent() == null || Kinds.isLocal(symbol)) {
            return Stream.empty();
        }
        Span parent = symbol.parent().origin().name();
        return of(parent).stream()
                .filter(other -> !other.equals(parent))
                .flatMap(other -> children.getOrDefault(other, List.of()).stream())
                .filter(other -> other.name().equals(symbol.name()))
                .map(other -> other.origin().name());
    }

    Optional<Symbol> declaration(Span name) {
        return Optional.ofNullable(symbols.get(name));
    }
}
