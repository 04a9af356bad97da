package org.ringsmith.dsl.syntax;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.antlr.runtime.CommonToken;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.Fix;
import org.ringsmith.dsl.model.Span;

/** Words one syntax error, and finds the least change after which parsing can go on. */
final class SyntaxError {
    /** The text between two offsets becomes blanks, of which the last give way to the replacement. */
    record Repair(Finding finding, int from, int to, String replacement) {}

    /** An open brace, and the first token of the item that it belongs to. */
    private record Level(int item, int brace) {}

    private final SourceText source;
    private final String text;
    private final List<CommonToken> tokens;
    private final List<Level> open = new ArrayList<>();
    /** Indexes of tokens: the offender, the first one not consumed, and the start of the last item that was begun. */
    private final int error;

    private final int stop;
    private int item;
    private final Expectation expectation;

    SyntaxError(SourceText source, String text, Attempt attempt) {
        this.source = source;
        this.text = text;
        this.tokens = attempt.tokens;
        int offender = indexAt(attempt.errorOffset);
        for (int i = 0; i < offender; i++) {
            if (attempt.itemStarts.get(start(i))) {
                item = i;
            }
            if (is(i, "{")) {
                open.add(new Level(item, i));
                item = i + 1;
            } else if (is(i, "}") && !open.isEmpty()) {
                item = open.removeLast().item();
            }
        }
        this.error = borrowsFromItsLine(offender) ? firstOnLine(offender) : offender;
        this.stop = Math.min(error, indexAt(attempt.stopOffset));
        this.expectation = expectationAt(error);
    }

    /** Whether an unfinished item has taken the first words of the next line, which is sound by itself. */
    private boolean borrowsFromItsLine(int offender) {
        int first = offender < tokens.size() ? firstOnLine(offender) : offender;
        return first > item
                && first < offender
                && !isBetweenItems(first)
                && expectationAt(item).allows(text.substring(start(first), end(offender)));
    }

    Repair repair() {
        int balance = IntStream.range(0, tokens.size())
                .map(i -> is(i, "{") ? 1 : is(i, "}") ? -1 : 0)
                .sum();
        return (balance > 0 ? closeBrace() : balance < 0 ? openBrace().or(this::dropBrace) : Optional.<Repair>empty())
                .or(this::dropSeparator)
                .orElseGet(this::skip);
    }

    /** Indentation tells where a block should have ended. */
    private Optional<Repair> closeBrace() {
        if (open.isEmpty()) {
            return Optional.empty();
        }
        Level level = open.getLast();
        int at = error == tokens.size() ? error : firstOnLine(error);
        boolean outdented = at == tokens.size()
                || (at > level.brace() && indent(at) <= indent(level.item()) && start(at) > end(at - 1));
        if (!outdented || at < item || !expectationAt(at).allows("}")) {
            return Optional.empty();
        }
        Finding finding = Finding.of(
                CoreCode.SYNTAX,
                span(at == tokens.size() ? level.brace() : at),
                at == tokens.size()
                        ? "expected '}' before the end of the file, to close this '{'"
                        : "expected '}' before " + found(at));
        if (at < tokens.size()) {
            finding = finding.withRelated(span(level.brace()), "this '{' is still open");
        }
        return Optional.of(
                at == tokens.size()
                        ? new Repair(finding, text.length(), text.length(), "\n}")
                        : new Repair(finding, end(at - 1), start(at), "}"));
    }

    private Optional<Repair> openBrace() {
        for (int at : List.of(error, firstOnLine(Math.min(error, tokens.size() - 1)))) {
            if (at > item && start(at) > end(at - 1) && expectationAt(at).allows("{")) {
                Span place = span(at - 1);
                Finding finding = Finding.of(CoreCode.SYNTAX, place, "expected '{' after " + found(at - 1))
                        .withFix(Fix.replace("Insert '{'", source.span(place.offset() + place.length(), 0), " {"));
                return Optional.of(new Repair(finding, end(at - 1), start(at), "{"));
            }
        }
        return Optional.empty();
    }

    /** The spare brace is the first that is indented more than the line whose block it closes, else the offender. */
    private Optional<Repair> dropBrace() {
        Deque<Integer> opened = new ArrayDeque<>();
        int spare = is(error, "}") && open.isEmpty() ? error : -1;
        for (int i = 0; i < error; i++) {
            if (is(i, "{")) {
                opened.push(i);
            } else if (is(i, "}")
                    && !opened.isEmpty()
                    && indent(opened.pop()) < indent(i)
                    && (source.startsLine(clamp(start(i))) || is(i - 1, "}"))) {
                spare = i;
                break;
            }
        }
        return spare < 0 ? Optional.empty() : Optional.of(remove(spare, "this '}' closes nothing"));
    }

    private Optional<Repair> dropSeparator() {
        boolean betweenItems = expectation.allows("}") || (open.isEmpty() && expectation.allows(""));
        if ((is(error, ";") || is(error, ",")) && betweenItems) {
            return Optional.of(
                    remove(error, "unexpected " + found(error) + ": only blanks or line ends separate members"));
        }
        if (is(error - 1, ",")
                && error - 1 > item
                && expectationAt(error - 1).allows("}")
                && (is(error, "}") || source.startsLine(clamp(start(error))))) {
            return Optional.of(remove(error - 1, "unexpected ',': only blanks or line ends separate members"));
        }
        return Optional.empty();
    }

    private Repair remove(int index, String message) {
        Finding finding = Finding.of(CoreCode.SYNTAX, span(index), message)
                .withFix(Fix.replace("Remove " + found(index), span(index), ""));
        return new Repair(finding, start(index), end(index), "");
    }

    /** Skips the broken item, but keeps the block that it opens if its first words can stand alone. */
    private Repair skip() {
        int first = stop > item && !isBetweenItems(stop) ? item : stop;
        if (first < error && (error == tokens.size() || (source.startsLine(clamp(start(error))) && !is(error, "{")))) {
            return new Repair(describe(true), start(first), end(error - 1), "");
        }
        Finding finding = describe(false);
        for (int suspect : List.of(error, Math.max(first, error - 1))) {
            String keyword = expectationAt(suspect).keywordLike(token(suspect)).orElse(null);
            if (keyword != null) {
                finding = finding.withHelp("did you mean '" + keyword + "'?")
                        .withFix(Fix.replace("Change to '" + keyword + "'", span(suspect), keyword));
                int from = suspect == 0 ? 0 : end(suspect - 1);
                if (end(suspect) - from > keyword.length() || (suspect == 0 && end(suspect) >= keyword.length())) {
                    return new Repair(finding, from, end(suspect), keyword);
                }
                break;
            }
        }
        int line = lineOf(error);
        int last = error;
        int depth = 0;
        while (last < tokens.size() && (depth > 0 || lineOf(last) == line) && !(depth == 0 && is(last, "}"))) {
            if (depth == 0 && is(last, "{")) {
                for (int keep = error; keep > Math.max(first, error - 8); keep--) {
                    if (keep < last && expectationAt(keep).allows("{")) {
                        return new Repair(finding, start(keep), end(last - 1), "");
                    }
                }
            }
            depth += is(last, "{") ? 1 : is(last, "}") ? -1 : 0;
            last++;
        }
        int to = Math.max(last, first + 1);
        return new Repair(finding, start(first), to > tokens.size() ? text.length() : end(to - 1), "");
    }

    private boolean isBetweenItems(int index) {
        return expectationAt(index).allows(open.isEmpty() ? "" : "}");
    }

    private Finding describe(boolean cutShort) {
        String offender = error < tokens.size() ? text.substring(start(error), end(error)) : "";
        if (offender.startsWith("/*")) {
            return Finding.of(CoreCode.SYNTAX, source.span(start(error), 2), "this comment has no closing '*/'");
        }
        if (offender.startsWith("\"") && (offender.length() == 1 || !offender.endsWith("\""))) {
            return Finding.of(CoreCode.SYNTAX, span(error), "this string has no closing '\"' on its line");
        }
        if (is(error - 1, "by") && followsPlainThrough(error - 1)) {
            return Finding.of(CoreCode.SYNTAX, span(error - 1), "only 'each through' can end requests 'by' a counter")
                    .withHelp("write 'each' before 'through'");
        }
        String expected = expectation.describe();
        return cutShort
                ? Finding.of(CoreCode.SYNTAX, span(error - 1), "expected " + expected + " after " + found(error - 1))
                : Finding.of(CoreCode.SYNTAX, span(error), "expected " + expected + ", but found " + found(error));
    }

    private boolean followsPlainThrough(int index) {
        return IntStream.range(firstOnLine(index), index).anyMatch(i -> is(i, "through") && !is(i - 1, "each"));
    }

    /** From the heads of the open blocks and the current item alone, so that trying a token costs little. */
    private Expectation expectationAt(int index) {
        StringBuilder prefix = new StringBuilder();
        for (Level level : open) {
            appendOutline(prefix, level.item(), level.brace() + 1);
        }
        appendOutline(prefix, item, index);
        return new Expectation(prefix.toString());
    }

    /** Some tokens, without what stands in the blocks that close among them. */
    private void appendOutline(StringBuilder outline, int from, int to) {
        Deque<Integer> blockStarts = new ArrayDeque<>();
        for (int i = from; i < to; i++) {
            if (is(i, "}") && !blockStarts.isEmpty()) {
                outline.setLength(blockStarts.pop());
            }
            outline.append(text, start(i), end(i)).append(' ');
            if (is(i, "{")) {
                blockStarts.push(outline.length());
            }
        }
    }

    private int indexAt(int offset) {
        int index = 0;
        while (index < tokens.size() && start(index) < offset) {
            index++;
        }
        return index;
    }

    private int firstOnLine(int index) {
        int first = index;
        while (first > 0 && lineOf(first - 1) == lineOf(index)) {
            first--;
        }
        return first;
    }

    private int indent(int index) {
        return source.indent(lineOf(index)).length();
    }

    private int lineOf(int index) {
        return source.lineAt(start(index));
    }

    private boolean is(int index, String sign) {
        return index >= 0
                && index < tokens.size()
                && end(index) - start(index) == sign.length()
                && text.startsWith(sign, start(index));
    }

    private String token(int index) {
        return text.substring(start(index), end(index));
    }

    private String found(int index) {
        if (index >= tokens.size()) {
            return "the end of the file";
        }
        String token = token(index);
        int first = text.codePointAt(start(index));
        if (first < ' ' || first > '~') {
            return "the character U+%04X".formatted(first);
        }
        return token.startsWith("\"") ? "a string" : "'" + token + "'";
    }

    private Span span(int index) {
        int from = clamp(start(index));
        return source.span(from, Math.max(0, Math.min(clamp(end(index)), source.lineEnd(source.lineAt(from))) - from));
    }

    /** Braces may have been added past the end of the source. */
    private int clamp(int offset) {
        return Math.min(offset, source.text().length());
    }

    private int start(int index) {
        return index < tokens.size() ? tokens.get(index).getStartIndex() : text.length();
    }

    private int end(int index) {
        return index < tokens.size() ? Math.min(text.length(), tokens.get(index).getStopIndex() + 1) : text.length();
    }
}
