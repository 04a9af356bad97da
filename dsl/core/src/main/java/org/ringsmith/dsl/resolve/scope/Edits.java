package org.ringsmith.dsl.resolve.scope;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.eclipse.emf.ecore.EObject;
import org.ringsmith.dsl.finding.Fix;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.syntax.SourceText;
import org.ringsmith.dsl.syntax.Syntax;

/** Changes to the source for fixes. They keep to its indentation and line ends, and keep its comments. */
public final class Edits {
    private static final String STEP = "  ";

    private Edits() {}

    /** Adds lines, or words if the braces stand on one line, before the brace that closes a declaration. */
    public static Fix.Edit append(EObject declaration, List<String> items) {
        SourceText source = Syntax.source(declaration);
        Span whole = Syntax.span(declaration);
        int brace = end(whole) - 1;
        if (!source.startsLine(brace)) {
            String lead = Character.isWhitespace(source.text().charAt(brace - 1)) ? " " : STEP;
            return new Fix.Edit(source.span(brace, 0), lead + String.join(STEP, items) + " ");
        }
        int line = source.lineAt(brace);
        String above = source.indent(line - 1);
        String indent = above.length() > source.indent(line).length() ? above : source.indent(line) + STEP;
        String text =
                items.stream().map(item -> indent + item + source.newline()).collect(Collectors.joining());
        return new Fix.Edit(source.span(source.lineStart(line), 0), text);
    }

    public static Fix.Edit remove(EObject node) {
        return new Fix.Edit(lines(node).orElse(Syntax.span(node)), "");
    }

    /** Puts the second of two siblings beside the first, in a union. */
    public static Fix wrapInUnion(EObject first, EObject second, String header) {
        SourceText source = Syntax.source(first);
        Optional<Span> firstLines = lines(first);
        Optional<Span> secondLines = lines(second);
        String title = "Wrap both in a union";
        if (firstLines.isEmpty() || secondLines.isEmpty()) {
            String both =
                    header + " { " + source.text(Syntax.span(first)) + STEP + source.text(Syntax.span(second)) + " }";
            return new Fix(
                    title, List.of(new Fix.Edit(Syntax.span(first), both), new Fix.Edit(Syntax.span(second), "")));
        }
        String indent = source.indent(firstLines.get().line());
        String newline = source.newline();
        String body = (source.text(firstLines.get()) + source.text(secondLines.get()))
                .lines()
                .map(line -> STEP + line + newline)
                .collect(Collectors.joining());
        String union = indent + header + " {" + newline + body + indent + "}" + newline;
        return new Fix(title, List.of(new Fix.Edit(firstLines.get(), union), new Fix.Edit(secondLines.get(), "")));
    }

    public static int end(Span span) {
        return span.offset() + span.length();
    }

    /** From the start of one span to the end of another. */
    public static Span between(SourceText source, Span first, Span last) {
        return source.span(first.offset(), end(last) - first.offset());
    }

    /** The node's whole lines with the comments above and after it, if it has those lines to itself. */
    private static Optional<Span> lines(EObject node) {
        SourceText source = Syntax.source(node);
        Span span = Syntax.span(node);
        int last = source.lineAt(end(span));
        String rest = source.text()
                .substring(end(span), Math.max(end(span), source.lineEnd(last)))
                .strip();
        if (!source.startsLine(span.offset())
                || last == source.lineCount()
                || !(rest.isEmpty() || rest.startsWith("//"))) {
            return Optional.empty();
        }
        int first = span.line();
        while (first > 1 && source.line(first - 1).strip().startsWith("///")) {
            first--;
        }
        return Optional.of(source.span(source.lineStart(first), source.lineStart(last + 1) - source.lineStart(first)));
    }
}
