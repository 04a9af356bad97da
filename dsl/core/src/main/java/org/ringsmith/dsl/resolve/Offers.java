package org.ringsmith.dsl.resolve;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.resolve.scope.Edits;
import org.ringsmith.dsl.resolve.scope.Inquiry;
import org.ringsmith.dsl.resolve.scope.Unit;
import org.ringsmith.dsl.symbol.Offer;
import org.ringsmith.dsl.syntax.ParsedFile;
import org.ringsmith.dsl.syntax.SourceText;

/**
 * Finds what is in scope at a place. It puts an unknown name in place of the word there, and resolves the file again, so
 * the answer comes from the look-up that the finished word will meet.
 */
public final class Offers {
    /** What an unfinished statement, setting, arm or row may lack after the word. */
    private static final List<String> ENDINGS = List.of("", " = 0", " {}", " -> {}", " -> 0", " oldest", "(0) oldest");

    private static final String STAND_IN = "__wanted_here";

    private Offers() {}

    public static Optional<Offer> at(ParsedFile library, Unit unit, int offset) {
        SourceText source = unit.file().source();
        if (offset < 0 || offset > source.text().length()) {
            return Optional.empty();
        }
        Span word = wordAt(source, offset);
        if (word.length() > 0 && Character.isDigit(source.text().charAt(word.offset()))) {
            return Optional.empty();
        }
        ParsedFile asked = withStandIn(source, word);
        Inquiry inquiry = Resolution.answer(library, unit.with(asked).closure(), STAND_IN);
        int added = asked.source().text().length() - source.text().length();
        UnaryOperator<Span> back = span -> inOriginal(span, source, word, added);
        return inquiry.answer(
                word, origin -> new Origin(back.apply(origin.name()), back.apply(origin.whole()), origin.doc()));
    }

    private static Span wordAt(SourceText source, int offset) {
        String text = source.text();
        int start = offset;
        int end = offset;
        while (start > 0 && isOfWord(text.charAt(start - 1))) {
            start--;
        }
        while (end < text.length() && isOfWord(text.charAt(end))) {
            end++;
        }
        return source.span(start, end - start);
    }

    private static boolean isOfWord(char c) {
        return c == '_' || Character.isLetterOrDigit(c);
    }

    /** Of the ways to finish the line, the first that leaves the fewest syntax errors. */
    private static ParsedFile withStandIn(SourceText source, Span word) {
        String before = source.text().substring(0, word.offset()) + STAND_IN;
        String after = source.text().substring(Edits.end(word));
        ParsedFile best = null;
        for (String brackets :
                Stream.of("", closing(source.line(word.line()))).distinct().toList()) {
            for (String ending : ENDINGS) {
                ParsedFile tried = ParsedFile.parse(source.file(), before + brackets + ending + after);
                if (tried.findings().isEmpty()) {
                    return tried;
                }
                best = best == null || faults(tried) < faults(best) ? tried : best;
            }
        }
        return Objects.requireNonNull(best);
    }

    private static int faults(ParsedFile file) {
        return file.skippedWords().contains(STAND_IN)
                ? Integer.MAX_VALUE
                : file.findings().size();
    }

    /** The brackets that close those which the line leaves open. */
    private static String closing(String line) {
        StringBuilder open = new StringBuilder();
        for (int i = 0; i < line.length(); i++) {
            char c = line.charAt(i);
            if (c == '(' || c == '[') {
                open.append(c == '(' ? ')' : ']');
            } else if ((c == ')' || c == ']') && !open.isEmpty()) {
                open.setLength(open.length() - 1);
            }
        }
        return open.reverse().toString();
    }

    private static Span inOriginal(Span span, SourceText source, Span word, int added) {
        if (!span.file().equals(source.file())) {
            return span;
        }
        int start = span.offset() <= word.offset() ? span.offset() : Math.max(word.offset(), span.offset() - added);
        int end = Edits.end(span) <= word.offset() ? Edits.end(span) : Math.max(start, Edits.end(span) - added);
        return source.span(start, end - start);
    }
}
