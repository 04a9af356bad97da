package org.ringsmith.dsl.resolve.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.Descriptions;
import org.ringsmith.dsl.finding.Fix;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.symbol.Link;
import org.ringsmith.dsl.symbol.Symbol;
import org.ringsmith.dsl.symbol.SymbolIndex;

class QueueSymbolsTest {
    /** Gives a new name to a declaration, and to all that the index ties to it. */
    private static String renamed(String text, Span declaration, SymbolIndex index) {
        Set<Span> spans = new HashSet<>(List.of(declaration));
        List<Link> links =
                Stream.concat(index.uses().stream(), index.overrides().stream()).toList();
        for (int before = 0; before != spans.size(); ) {
            before = spans.size();
            links.stream()
                    .filter(link -> spans.contains(link.from()) || spans.contains(link.to()))
                    .forEach(link -> spans.addAll(List.of(link.from(), link.to())));
        }
        if (spans.stream().anyMatch(span -> !span.file().equals(declaration.file()))) {
            return text;
        }
        return new Fix(
                        "",
                        spans.stream()
                                .map(span -> new Fix.Edit(span, "Renamed"))
                                .toList())
                .applyTo(text);
    }

    private static void renameEach(String text, Set<Symbol.Kind> skipped) {
        SymbolIndex index = Descriptions.ofText(text).symbols();
        Set<Span> used = index.uses().stream().map(Link::to).collect(Collectors.toSet());
        List<Symbol> symbols = index.declarations().stream()
                .filter(symbol -> !symbol.origin().name().file().equals(Descriptions.LIBRARY))
                .filter(symbol -> used.contains(symbol.origin().name()) && !skipped.contains(symbol.kind()))
                .toList();
        assertThat(symbols).hasSizeGreaterThan(40);
        for (Symbol symbol : symbols) {
            Analysis after = Descriptions.ofText(renamed(text, symbol.origin().name(), index));
            assertThat(after.findings())
                    .as("%s at line %s", symbol.name(), symbol.origin().name().line())
                    .isEmpty();
        }
    }

    @Test
    void anyDeclarationCanBeRenamed() {
        renameEach(Acme.TEXT, Set.of());
    }

    @Test
    void soCanThoseOfSeveralGenerations() throws Exception {
        renameEach(QueueExamplesTest.text("xscale"), Set.of(Symbol.Kind.ENUM_MEMBER, Symbol.Kind.FIELD));
    }

    @Test
    void aMemberThatAnAmendmentReplacesIsTiedToIt() {
        String text = Acme.TEXT + "device later extends acme { amend queue Outcomes { action arm() {} } }";
        assertThat(Descriptions.ofText(text).symbols().overrides())
                .extracting(link -> Acme.at(text, link.to()))
                .contains("arm");
    }
}
