package org.ringsmith.dsl.syntax;

import java.util.ArrayDeque;
import java.util.Deque;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.ringsmith.dsl.grammar.wqe.AlternativeDecl;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Span;

/** Finds a declaration's name and doc comment. */
final class Origins {
    private static final String DOC = "///";

    private Origins() {}

    static Origin of(EObject node, SourceText source) {
        Span whole = Syntax.span(node);
        EStructuralFeature feature = node.eClass().getEStructuralFeature("name");
        Span name =
                feature != null && node.eGet(feature) != null ? Syntax.span(node, "name") : firstWord(whole, source);
        int start = node.eContainer() instanceof AlternativeDecl alternative
                ? Syntax.span(alternative).offset()
                : whole.offset();
        return new Origin(name, whole, doc(source, start, whole.offset() + whole.length()));
    }

    private static Span firstWord(Span whole, SourceText source) {
        int length = 0;
        while (length < whole.length()
                && Character.isJavaIdentifierPart(source.text().charAt(whole.offset() + length))) {
            length++;
        }
        return length == 0 ? whole : source.span(whole.offset(), length);
    }

    /** The doc lines right above the declaration, then the one that follows it on its last line. */
    private static String doc(SourceText source, int start, int end) {
        Deque<String> lines = new ArrayDeque<>();
        if (source.startsLine(start)) {
            for (int line = source.lineAt(start) - 1; line >= 1; line--) {
                int comment = docAt(source, source.lineStart(line));
                if (comment < 0) {
                    break;
                }
                lines.addFirst(docLine(source, comment));
            }
        }
        int trailing = docAt(source, end);
        if (trailing >= 0) {
            lines.addLast(docLine(source, trailing));
        }
        return lines.isEmpty() ? "" : String.join("\n", lines).strip();
    }

    /** Where a doc comment starts after blanks, or -1. A rule of slashes is none. */
    private static int docAt(SourceText source, int from) {
        String text = source.text();
        int at = from;
        while (at < text.length() && (text.charAt(at) == ' ' || text.charAt(at) == '\t')) {
            at++;
        }
        return text.startsWith(DOC, at) && !text.startsWith("/", at + DOC.length()) ? at : -1;
    }

    private static String docLine(SourceText source, int comment) {
        String text = source.text().substring(comment + DOC.length(), source.lineEnd(source.lineAt(comment)));
        return (text.startsWith(" ") ? text.substring(1) : text).stripTrailing();
    }
}
