package org.ringsmith.dsl.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.eclipse.xtext.parser.IParseResult;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.Limits;
import org.ringsmith.dsl.grammar.wqe.Allow;
import org.ringsmith.dsl.model.Span;

/**
 * Parses a file in spite of its errors. ANTLR's own recovery drops the rest of a file too readily, so this mends a copy
 * of the text at each error and starts again.
 */
final class Recovery {
    /** Bounds the time that a large file with many errors takes. */
    private static final int MAX_TOKENS_PARSED = 3 * Limits.TOKENS;

    record Outcome(
            IParseResult result,
            List<Finding> findings,
            List<Span> skipped,
            List<Allow> allows,
            int tokenCount,
            boolean refused) {}

    private final SourceText source;
    private final int maxTokens;
    private final List<Finding> findings = new ArrayList<>();
    private final List<Span> skipped = new ArrayList<>();

    Recovery(SourceText source, int maxTokens) {
        this.source = source;
        this.maxTokens = maxTokens;
    }

    static Outcome refuse(List<Finding> findings, int tokenCount) {
        return new Outcome(
                Objects.requireNonNull(new Attempt("", 0).result),
                List.copyOf(findings),
                List.of(),
                List.of(),
                tokenCount,
                true);
    }

    Outcome run() {
        StringBuilder text = new StringBuilder(source.text());
        if (source.lineStart(1) > 0) {
            text.setCharAt(0, ' ');
        }
        long tokensParsed = 0;
        for (int repairs = 0; ; repairs++) {
            Attempt attempt = new Attempt(text.toString(), maxTokens);
            if (attempt.result != null) {
                return new Outcome(
                        attempt.result,
                        List.copyOf(findings),
                        List.copyOf(skipped),
                        List.copyOf(attempt.allows),
                        attempt.tokens.size(),
                        false);
            }
            tokensParsed += attempt.tokens.size();
            if (!attempt.limit.isEmpty() || repairs == Limits.SYNTAX_ERRORS || tokensParsed > MAX_TOKENS_PARSED) {
                int offset = Math.min(attempt.errorOffset, source.text().length());
                String message = attempt.limit.isEmpty() ? "too many syntax errors to go on" : attempt.limit;
                findings.add(Finding.of(
                        CoreCode.LIMIT,
                        source.span(offset, Math.min(1, source.text().length() - offset)),
                        message));
                return refuse(findings, attempt.tokens.size());
            }
            SyntaxError.Repair repair = new SyntaxError(source, text.toString(), attempt).repair();
            // A second error on one line, or at the end of a file that lost its last text, follows from the first.
            int line = repair.finding().span().line();
            if (findings.stream().noneMatch(earlier -> earlier.span().line() == line) && !followsFromSkipping(repair)) {
                findings.add(repair.finding());
            }
            apply(repair, text);
        }
    }

    private boolean followsFromSkipping(SyntaxError.Repair repair) {
        int end = source.text().length();
        return repair.from() >= end && skipped.stream().anyMatch(gap -> gap.offset() + gap.length() == end);
    }

    private void apply(SyntaxError.Repair repair, StringBuilder text) {
        int length = repair.to() - repair.from();
        text.replace(
                repair.from(),
                repair.to(),
                " ".repeat(Math.max(0, length - repair.replacement().length())) + repair.replacement());
        int end = Math.min(repair.to(), source.text().length());
        if (repair.replacement().isEmpty() && repair.from() < end) {
            skipped.add(source.span(repair.from(), end - repair.from()));
        }
    }
}
