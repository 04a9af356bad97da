package org.ringsmith.server.feature;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.symbol.Symbol;
import org.ringsmith.dsl.symbol.SymbolIndex;
import org.ringsmith.dsl.syntax.Syntax;

/** The names of one analysis: where each is declared and used. */
final class Names {
    private final Map<Span, Symbol> symbols = new LinkedHashMap<>();
    private final Map<Span, Set<Span>> targets = new HashMap<>();

    Names(Analysis analysis) {
        SymbolIndex index = analysis.symbols();
        index.declarations()
                .forEach(symbol -> symbols.putIfAbsent(symbol.origin().name(), symbol));
        index.uses()
                .forEach(use -> targets.computeIfAbsent(use.from(), from -> new LinkedHashSet<>())
                        .add(use.to()));
    }

    /** The use or declared name that the cursor touches. */
    Optional<Span> at(Span cursor) {
        return Stream.concat(targets.keySet().stream(), symbols.keySet().stream())
                .filter(name -> Syntax.contains(name, cursor))
                .max(Spans.ORDER);
    }

    /** The name of the field or code in whose declaration the cursor stands, such as on its range of bits. */
    Optional<Span> memberAround(Span cursor) {
        return symbols.values().stream()
                .filter(symbol ->
                        Kinds.isLeaf(symbol) && Syntax.contains(symbol.origin().whole(), cursor))
                .map(symbol -> symbol.origin().name())
                .max(Spans.ORDER);
    }

    /** A use has several where generations bind it differently. */
    List<Symbol> declarations(Span name) {
        Symbol declared = symbols.get(name);
        return declared != null
                ? List.of(declared)
                : targets(name).stream()
                        .flatMap(target -> Stream.ofNullable(symbols.get(target)))
                        .toList();
    }

    Set<Span> targets(Span use) {
        return targets.getOrDefault(use, Set.of());
    }

    boolean isDeclaration(Span name) {
        return symbols.containsKey(name);
    }
}
