package org.ringsmith.dsl.syntax;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.common.notify.impl.AdapterImpl;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.xtext.parser.IParseResult;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.Limits;
import org.ringsmith.dsl.grammar.wqe.Allow;
import org.ringsmith.dsl.grammar.wqe.WqeFile;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Span;

/**
 * One file's syntax tree. Text that does not parse is replaced by blanks first, so the tree is always well formed:
 * what the grammar requires is never null, and offsets are those of the source.
 */
public final class ParsedFile {
    private static final Pattern WORD = Pattern.compile("\\w+");

    private final SourceText source;
    private final Recovery.Outcome outcome;
    private final List<Span> damaged;
    private final Map<EObject, Origin> origins = new ConcurrentHashMap<>();
    private final Map<Place, Span> spans = new ConcurrentHashMap<>();

    private ParsedFile(SourceText source, Recovery.Outcome outcome) {
        this.source = source;
        this.outcome = outcome;
        tree().eAdapters().add(new Owner(this));
        this.damaged = outcome.skipped().isEmpty()
                ? List.of()
                : Stream.concat(
                                tree().getDeclarations().stream(),
                                tree().getDevices().stream().flatMap(device -> device.getDeclarations().stream()))
                        .map(Syntax::span)
                        .filter(whole -> outcome.skipped().stream()
                                .anyMatch(gap -> gap.offset() >= whole.offset()
                                        && gap.offset() <= whole.offset() + whole.length() - 1))
                        .toList();
    }

    public static ParsedFile parse(String file, String text) {
        return parse(file, text, Limits.TOKENS);
    }

    /** Refuses a file with more tokens than its analysis has room left for. */
    public static ParsedFile parse(String file, String text, int maxTokens) {
        if (text.length() > Limits.FILE_BYTES) {
            return tooLarge(file);
        }
        SourceText source = new SourceText(file, text);
        return new ParsedFile(source, new Recovery(source, maxTokens).run());
    }

    /** Stands in for a file that is not even read. */
    public static ParsedFile tooLarge(String file) {
        SourceText source = new SourceText(file, "");
        String message = "the file is larger than the limit of " + (Limits.FILE_BYTES >> 20) + " MiB";
        return new ParsedFile(
                source, Recovery.refuse(List.of(Finding.of(CoreCode.LIMIT, source.span(0, 0), message)), 0));
    }

    public static ParsedFile of(EObject node) {
        return ((Owner) EcoreUtil.getAdapter(EcoreUtil.getRootContainer(node).eAdapters(), Owner.class)).file;
    }

    public SourceText source() {
        return source;
    }

    public WqeFile tree() {
        return (WqeFile) outcome.result().getRootASTElement();
    }

    /** With Xtext's node model. It holds the whole source only if there are no {@link #findings()}. */
    public IParseResult parseResult() {
        return outcome.result();
    }

    /** Syntax errors and exceeded limits. */
    public List<Finding> findings() {
        return outcome.findings();
    }

    public int tokenCount() {
        return outcome.tokenCount();
    }

    /** Every {@code allow} of the file, at any depth. */
    public List<Allow> allows() {
        return outcome.allows();
    }

    /** Whether the parser gave up on it, and left its tree empty. */
    public boolean isRefused() {
        return outcome.refused();
    }

    /** Whether the span lies in a declaration that has lost some text to a syntax error. */
    public boolean isDamagedAt(Span span) {
        return !damaged.isEmpty() && damaged.stream().anyMatch(whole -> Syntax.contains(whole, span));
    }

    /** The words of the text that was skipped, any of which may have been a declaration. */
    public Set<String> skippedWords() {
        return outcome.skipped().stream()
                .flatMap(gap -> WORD.matcher(source.text(gap)).results())
                .map(MatchResult::group)
                .collect(Collectors.toSet());
    }

    Origin origin(EObject node) {
        return origins.computeIfAbsent(node, key -> Origins.of(key, source));
    }

    Span span(EObject node, String feature, int index) {
        return spans.computeIfAbsent(
                new Place(node, feature, index),
                key -> feature.isEmpty() ? Syntax.span(node) : Syntax.span(node, feature, index));
    }

    private record Place(EObject node, String feature, int index) {}

    private static final class Owner extends AdapterImpl {
        private final ParsedFile file;

        Owner(ParsedFile file) {
            this.file = file;
        }

        @Override
        public boolean isAdapterForType(Object type) {
            return type == Owner.class;
        }
    }
}
