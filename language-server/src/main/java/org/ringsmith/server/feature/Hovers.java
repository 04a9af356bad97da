package org.ringsmith.server.feature;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.Position;
import org.ringsmith.dsl.Analysis;
import org.ringsmith.dsl.format.Token;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.FieldText;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.syntax.Syntax;
import org.ringsmith.server.workspace.Document;
import org.ringsmith.server.workspace.Workspace;

/** Shows a name's declaration, its doc comment, and what the resolver made of it. */
public final class Hovers {
    private static final int MAX_MEMBERS = 32;
    private static final int MAX_HEADING = 160;

    private Hovers() {}

    public static Optional<Hover> at(Workspace workspace, Document document, Position position, boolean markdown) {
        Analysis analysis = workspace.analysis(document.path());
        Names names = new Names(analysis);
        Span cursor = document.at(position);
        return names.at(cursor)
                .or(() -> names.memberAround(cursor))
                .flatMap(name -> names.declarations(name).stream().findFirst().map(symbol -> {
                    HoverText text = new HoverText(markdown);
                    workspace
                            .document(symbol.origin().whole())
                            .ifPresent(holder -> text.block("wqe", heading(holder, symbol.origin())));
                    text.prose(symbol.origin().doc());
                    describe(new Models(analysis, cursor), symbol.origin().name(), text);
                    return new Hover(text.content(), Syntax.contains(name, cursor) ? document.range(name) : null);
                }));
    }

    /** The declaration up to its block, on one line. */
    private static String heading(Document document, Origin origin) {
        StringBuilder heading = new StringBuilder();
        int end = origin.whole().offset();
        for (Token token : document.tokens()) {
            if (token.offset() >= origin.whole().offset() && !token.isComment()) {
                if (token.offset() >= Spans.end(origin.whole()) || token.is("{")) {
                    break;
                }
                heading.append(token.offset() > end ? " " : "").append(token.text());
                end = token.end();
            }
        }
        return heading.length() > MAX_HEADING ? heading.substring(0, MAX_HEADING) + " ..." : heading.toString();
    }

    private static void describe(Models models, Span name, HoverText text) {
        models.layoutAround(name).ifPresent(layout -> new LayoutHovers(layout, text).describe(name));
        models.constants()
                .filter(constant -> constant.origin().name().equals(name))
                .findFirst()
                .ifPresent(constant -> value(constant.value(), text));
        models.enumerations()
                .filter(codes -> Syntax.contains(codes.origin().whole(), name))
                .findFirst()
                .ifPresent(codes -> codes(codes, name, text));
    }

    private static void codes(Enumeration codes, Span name, HoverText text) {
        if (codes.origin().name().equals(name)) {
            List<List<String>> rows = new ArrayList<>();
            codes.members().stream()
                    .limit(MAX_MEMBERS)
                    .forEach(member ->
                            rows.add(List.of(member.name(), FieldText.number(member.value()), member.text())));
            if (codes.members().size() > MAX_MEMBERS) {
                rows.add(List.of("...", codes.members().size() - MAX_MEMBERS + " more"));
            }
            text.table(rows);
        }
        codes.members().stream()
                .filter(member -> member.origin().name().equals(name))
                .forEach(member -> value(org.ringsmith.dsl.model.Range.unsignedValue(member.value()), text));
    }

    private static void value(BigInteger value, HoverText text) {
        text.table(List.of(List.of("value", value + (value.signum() < 0 ? "" : " (0x" + value.toString(16) + ")"))));
    }
}
