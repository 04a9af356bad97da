package org.ringsmith.dsl.resolve.queue.parts;

import java.math.BigInteger;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.Code;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.Declaration;
import org.ringsmith.dsl.grammar.wqe.LetStmt;
import org.ringsmith.dsl.grammar.wqe.NumberExpr;
import org.ringsmith.dsl.grammar.wqe.Path;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.resolve.scope.Scope;
import org.ringsmith.dsl.symbol.Candidate;
import org.ringsmith.dsl.syntax.Syntax;

/** The way to the scope. An entry is lowered once per kind of request, so this remembers what was found and drops what is said twice. */
public final class Reporter {
    /** What makes two findings one. */
    public record Key(Code code, Span span, String message) {
        public static Key of(Finding finding) {
            // The ranges in this message differ from path to path, but the fault is the same.
            String message = finding.code() == QueueCode.TRUNCATION ? "" : finding.message();
            return new Key(finding.code(), finding.span(), message);
        }
    }

    private final Scope scope;
    private final Map<EObject, String> texts = new HashMap<>();
    private final Map<Path, Map<String, FoundField>> fields = new HashMap<>();
    private final Set<EObject> visited = new HashSet<>();
    private final Map<NumberExpr, Optional<BigInteger>> numbers = new HashMap<>();
    private final IdentityHashMap<Span, Set<Span>> uses = new IdentityHashMap<>();
    private final IdentityHashMap<Span, Set<Origin>> usesOfMany = new IdentityHashMap<>();
    private final KnownArms arms = new KnownArms();
    private final Set<Key> reported = new HashSet<>();
    private final Set<LetStmt> usedLets = new HashSet<>();
    private final Budget budget = new Budget(this);
    private int errors;
    private int gaps;

    public Reporter(Scope scope) {
        this.scope = scope;
    }

    public Scope scope() {
        return scope;
    }

    public Budget budget() {
        return budget;
    }

    public KnownArms arms() {
        return arms;
    }

    public Span span(EObject node) {
        return span(node, "");
    }

    public Span span(EObject node, String feature) {
        return span(node, feature, 0);
    }

    public Span span(EObject node, String feature, int index) {
        return Syntax.keptSpan(node, feature, index);
    }

    public String text(EObject node) {
        return texts.computeIfAbsent(node, Syntax::text);
    }

    /** The fields that this target of an assignment has named so far, by where they were looked for. */
    public Map<String, FoundField> fieldsNamedBy(Path target) {
        return fields.computeIfAbsent(target, key -> new HashMap<>());
    }

    /** Notes that the statement is being lowered, and says whether that is the first time. */
    public boolean visit(EObject statement) {
        return visited.add(statement);
    }

    /** The keyword that starts the node, which is a better mark than all its lines. */
    public Span keyword(EObject node) {
        Span whole = span(node);
        String text = Syntax.source(node).text();
        int length = 0;
        while (length < whole.length() && Character.isJavaIdentifierPart(text.charAt(whole.offset() + length))) {
            length++;
        }
        return new Span(whole.file(), whole.offset(), length, whole.line(), whole.column());
    }

    public Optional<BigInteger> number(NumberExpr number) {
        return numbers.computeIfAbsent(number, scope::evaluate);
    }

    public void use(Span span, Origin declaration) {
        if (uses.computeIfAbsent(span, key -> new HashSet<>()).add(declaration.name())) {
            scope.use(span, declaration);
        }
    }

    /** For a name that many kinds declare. All kinds pass the same set, so it is gone through once. */
    public void useAll(Span span, Set<Origin> declarations) {
        if (!declarations.equals(usesOfMany.put(span, declarations))) {
            declarations.forEach(declaration -> use(span, declaration));
        }
    }

    /** Ties a member of an amendment to the one that it replaces, if there is one. */
    public void replaces(EObject later, @Nullable EObject earlier) {
        if (earlier != null) {
            scope.override(Syntax.origin(later), Syntax.origin(earlier));
        }
    }

    public void markUsed(LetStmt let) {
        usedLets.add(let);
    }

    public boolean isUsed(LetStmt let) {
        return usedLets.contains(let);
    }

    public void report(Finding finding) {
        if (finding.isError() && !finding.code().isAllowable()) {
            errors++;
        }
        if (reported.add(Key.of(finding))) {
            scope.report(finding);
        }
    }

    public void report(Code code, Span span, String message) {
        report(Finding.of(code, span, message));
    }

    public void report(Code code, Span span, String message, String help) {
        report(Finding.of(code, span, message).withHelp(help));
    }

    public void duplicate(String name, Span again, Span first) {
        report(Finding.of(CoreCode.DUPLICATE_NAME, again, "'" + name + "' is declared twice")
                .withRelated(first, "first declared here"));
    }

    public void unresolved(String name, Span use, String what, Stream<Candidate> candidates) {
        if (isNewUnresolved(use) || scope.inquiry().concerns(name)) {
            scope.unresolved(name, use, what, candidates);
        }
    }

    public void unresolved(String name, Span use, Class<? extends Declaration> kind) {
        if (isNewUnresolved(use)) {
            scope.unresolved(name, use, kind);
        }
    }

    private boolean isNewUnresolved(Span use) {
        gaps++;
        return reported.add(new Key(CoreCode.UNRESOLVED_NAME, use, ""));
    }

    /** Notes that the queues lack a part, for a reason that is reported elsewhere. */
    public void markFailed() {
        gaps++;
    }

    public boolean hasFailed() {
        return failures() > 0;
    }

    /** Grows with each error that cannot be allowed, even one that is said twice. An unknown name does not count. */
    public int errors() {
        return errors;
    }

    /** Grows with everything that leaves the queues unsound. */
    public int failures() {
        return errors + gaps;
    }

    /** Lists names as in {@code 'a', 'b' and 'c'}, cut short if they are many. */
    public static String names(Collection<String> names) {
        List<String> shown = names.stream()
                .limit(names.size() > 6 ? 5 : 6)
                .map(name -> "'" + name + "'")
                .toList();
        if (shown.size() < names.size()) {
            return String.join(", ", shown) + " and " + (names.size() - shown.size()) + " more";
        }
        return shown.size() < 2
                ? String.join("", shown)
                : String.join(", ", shown.subList(0, shown.size() - 1)) + " and " + shown.getLast();
    }
}
