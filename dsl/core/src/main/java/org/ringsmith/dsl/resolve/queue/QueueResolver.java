package org.ringsmith.dsl.resolve.queue;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.ActionDecl;
import org.ringsmith.dsl.grammar.wqe.BlankDecl;
import org.ringsmith.dsl.grammar.wqe.ContextDecl;
import org.ringsmith.dsl.grammar.wqe.CounterDecl;
import org.ringsmith.dsl.grammar.wqe.Declaration;
import org.ringsmith.dsl.grammar.wqe.EntryDecl;
import org.ringsmith.dsl.grammar.wqe.ExtensionDecl;
import org.ringsmith.dsl.grammar.wqe.FillerDecl;
import org.ringsmith.dsl.grammar.wqe.FlushDecl;
import org.ringsmith.dsl.grammar.wqe.LetStmt;
import org.ringsmith.dsl.grammar.wqe.PublishDecl;
import org.ringsmith.dsl.grammar.wqe.QueueDecl;
import org.ringsmith.dsl.grammar.wqe.QueueMember;
import org.ringsmith.dsl.grammar.wqe.RegionDecl;
import org.ringsmith.dsl.grammar.wqe.ReleaseDecl;
import org.ringsmith.dsl.grammar.wqe.RequestsDecl;
import org.ringsmith.dsl.grammar.wqe.RequireStmt;
import org.ringsmith.dsl.grammar.wqe.ResultDecl;
import org.ringsmith.dsl.grammar.wqe.RingDecl;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Queues;
import org.ringsmith.dsl.resolve.queue.check.KeyCheck;
import org.ringsmith.dsl.resolve.queue.check.Paths;
import org.ringsmith.dsl.resolve.queue.check.ProtocolChecks;
import org.ringsmith.dsl.resolve.queue.lower.Env;
import org.ringsmith.dsl.resolve.queue.lower.Lets;
import org.ringsmith.dsl.resolve.queue.parts.BodyDraft;
import org.ringsmith.dsl.resolve.queue.parts.Budget;
import org.ringsmith.dsl.resolve.queue.parts.ContextParts;
import org.ringsmith.dsl.resolve.queue.parts.Declared;
import org.ringsmith.dsl.resolve.queue.parts.Place;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;
import org.ringsmith.dsl.resolve.queue.parts.Reporter;
import org.ringsmith.dsl.resolve.queue.parts.ResultParts;
import org.ringsmith.dsl.resolve.scope.Scope;
import org.ringsmith.dsl.syntax.ParsedFile;
import org.ringsmith.dsl.syntax.Syntax;

/** Resolves and checks a device's results, contexts and queues. */
public final class QueueResolver {
    private final Scope scope;
    private final Reporter reporter;
    private final Map<String, ContextParts> contexts = new LinkedHashMap<>();
    private final Map<String, ResultParts> results = new HashMap<>();
    private final Map<String, QueueParts> queues = new LinkedHashMap<>();
    private final Map<QueueParts, WorkQueueResolver> workQueues = new LinkedHashMap<>();
    private final Map<QueueParts, CompletionQueueResolver> completionQueues = new LinkedHashMap<>();

    /** Those whose rings hold stand-ins, and the contexts that lack a value. No byte of them can be placed. */
    private final Set<QueueParts> shapeless = new HashSet<>();

    private final Set<String> faultyContexts = new HashSet<>();

    private QueueResolver(Scope scope) {
        this.scope = scope;
        this.reporter = new Reporter(scope);
    }

    /** After an error that leaves any of them unsound, there are no queues, but only drafts. */
    public static Queues resolve(Scope scope) {
        try {
            return new QueueResolver(scope).run();
        } catch (Budget.Exceeded reported) {
            return Queues.NONE;
        }
    }

    private Queues run() {
        scope.names(ContextDecl.class).forEach(this::context);
        scope.names(ResultDecl.class).forEach(this::result);
        if (scope.inquiry().isAnswered()) {
            return Queues.NONE;
        }
        List<String> names = scope.names(QueueDecl.class);
        names.forEach(name -> collect(scope.declarations(QueueDecl.class, name)));
        queues.values().forEach(this::addRules);
        // A ring that is another queue's comes after that one.
        for (QueueParts queue : queues.values().stream()
                .sorted(Comparator.comparing(each -> each.hasSetting("slots_of", "last_slots_of")))
                .toList()) {
            queue.learnFacts();
            if (!Rings.resolve(queue, reporter) || faultyContexts.contains(queue.context.name)) {
                shapeless.add(queue);
            }
            RecordBlanks.resolve(queue, reporter);
            Halves.resolve(queue, reporter);
        }
        List<QueueParts> needed = needed();
        // Completions come second: they know what the work queues accept.
        for (QueueParts queue : needed) {
            if (queue.requests != null) {
                workQueues.put(queue, new WorkQueueResolver(queue, queue.requests, reporter));
            }
        }
        for (QueueParts queue : needed) {
            if (queue.result != null) {
                completionQueues.put(queue, new CompletionQueueResolver(queue, queue.result, reporter));
            }
        }
        needed.forEach(this::visitUnusedLets);
        contexts.values().forEach(this::visitUnusedLets);
        if (scope.inquiry().isAsking()) {
            return Queues.NONE;
        }
        if (queues.size() == names.size()
                && completionQueues.values().stream().noneMatch(CompletionQueueResolver::hasGaps)) {
            workQueues.forEach((queue, resolver) -> resolver.checkEnding(kept(queue)));
        }
        checkRingNames();
        if (reporter.hasFailed()) {
            return toModel();
        }
        workQueues.keySet().forEach(queue -> KeyCheck.check(queue, reporter));
        Queues model = toModel();
        ProtocolChecks.check(model, queues, reporter);
        return model;
    }

    /** All queues, unless an editor asks about a place in one of them. */
    private List<QueueParts> needed() {
        QueueParts asked = queues.values().stream()
                .filter(queue -> scope.inquiry().isIn(scope.declarations(QueueDecl.class, queue.name)))
                .findFirst()
                .orElse(null);
        return queues.values().stream()
                .filter(queue -> asked == null || queue == asked || (asked.result != null && queue.requests != null))
                .toList();
    }

    private @Nullable ContextParts context(String name) {
        List<ContextDecl> declarations = scope.declarations(ContextDecl.class, name);
        return declarations.isEmpty()
                ? null
                : contexts.computeIfAbsent(name, key -> {
                    int failures = reporter.failures();
                    ContextParts context = ContextResolver.resolve(declarations, reporter);
                    if (reporter.failures() > failures) {
                        faultyContexts.add(name);
                    }
                    return context;
                });
    }

    private @Nullable ResultParts result(String name) {
        List<ResultDecl> declarations = scope.declarations(ResultDecl.class, name);
        return declarations.isEmpty()
                ? null
                : results.computeIfAbsent(name, key -> ResultResolver.resolve(declarations, reporter));
    }

    private void collect(List<QueueDecl> declarations) {
        if (declarations.isEmpty()) {
            return;
        }
        QueueDecl first = declarations.getFirst();
        ContextParts context = null;
        Requests requests = null;
        ResultParts result = null;
        boolean hasContext = false;
        boolean hasRole = false;
        for (QueueDecl each : declarations) {
            if (each.getContext() != null) {
                hasContext = true;
                context =
                        bind(each, "context", each.getContext(), ContextDecl.class) ? context(each.getContext()) : null;
            }
            if (each.getTakes() != null || each.getGives() != null) {
                hasRole = true;
                requests = each.getTakes() == null ? null : requests(each);
                result = each.getGives() != null && bind(each, "gives", each.getGives(), ResultDecl.class)
                        ? result(each.getGives())
                        : null;
            }
        }
        if (!hasContext || !hasRole) {
            incomplete(
                    first,
                    hasContext ? "does not say what it takes or gives" : "names no context",
                    "write 'queue %s of CONTEXT takes REQUESTS', or '... gives RESULT'".formatted(first.getName()));
        }
        if (context == null || (requests == null && result == null)) {
            return;
        }
        QueueParts queue = new QueueParts(first, context, requests, result, queues);
        declarations.forEach(each -> add(queue, each));
        declarations.stream().filter(each -> each.getServes() != null).forEach(each -> share(queue, each));
        if (queue.entry == null) {
            incomplete(first, "has no 'entry'", "");
        }
        if (queue.ringDeclarations.isEmpty() && scope.inquiry().isAsking()) {
            // The other parts may be written first.
            ParsedFile spare = ParsedFile.parse("", "queue q { ring {} }");
            add(queue, (QueueDecl) spare.tree().getDeclarations().getFirst());
        }
        if (queue.ringDeclarations.isEmpty()) {
            incomplete(first, "has no 'ring'", "add 'ring { depth = ...  slot_size = ... }'");
        } else {
            queues.put(queue.name, queue);
        }
    }

    private void share(QueueParts queue, QueueDecl declaration) {
        String name = declaration.getServes();
        if (!bind(declaration, "serves", name, ContextDecl.class)) {
            return;
        }
        Span span = reporter.span(declaration, "serves");
        if (queue.requests == null) {
            reporter.report(CoreCode.MISPLACED, span, "only a work queue can be shared with 'for'");
        } else if (name.equals(queue.context.name)) {
            reporter.report(
                    CoreCode.MISPLACED,
                    span,
                    "a shared queue needs a context of its own, apart from the '" + name + "' that it serves");
        } else {
            queue.serves = context(name);
        }
    }

    /** Adds the members of the declaration or of an amendment, in place of those with the same names. */
    private void add(QueueParts queue, QueueDecl source) {
        Declared names = new Declared(reporter);
        for (QueueMember member : source.getMembers()) {
            String own = nameOf(member);
            if (!(member instanceof RequireStmt)
                    && !names.add(
                            own,
                            own.endsWith(" { }")
                                    ? reporter.keyword(member)
                                    : Syntax.origin(member).name())) {
                continue;
            }
            switch (member) {
                case RingDecl ring -> {
                    RingDecl earlier = queue.ringDeclarations.put(own, ring);
                    reporter.replaces(ring, ring.getName() == null ? null : earlier);
                }
                case RegionDecl region -> reporter.replaces(region, queue.regionDeclarations.put(own, region));
                case LetStmt let -> reporter.replaces(let, queue.lets.put(own, let));
                case ActionDecl action -> reporter.replaces(action, queue.actions.put(own, action));
                case RequireStmt require -> queue.requires.add(require);
                case EntryDecl each -> queue.entry = each;
                case BlankDecl each when each.getRegion() != null -> queue.recordBlanks.put(each.getRegion(), each);
                case BlankDecl each -> queue.blank = each;
                case PublishDecl each -> queue.publish = each;
                case FlushDecl each -> queue.flush = each;
                case FillerDecl each -> queue.filler = each;
                case ReleaseDecl each -> queue.release = each;
                case ExtensionDecl each -> queue.extension = each;
                case CounterDecl counter -> reporter.replaces(counter, queue.counterDeclarations.put(own, counter));
                default -> throw new IllegalStateException(member.eClass().getName());
            }
        }
    }

    private static String nameOf(QueueMember member) {
        return switch (member) {
            case RingDecl ring -> ring.getName() == null ? "ring" : ring.getName();
            case RegionDecl region -> region.getName();
            case LetStmt let -> let.getName();
            case ActionDecl action -> action.getName();
            case CounterDecl counter -> counter.getName();
            case ExtensionDecl extension -> "extension { }";
            case FillerDecl filler -> "filler { }";
            case ReleaseDecl release -> "release { }";
            case EntryDecl entry -> "entry { }";
            case BlankDecl blank -> blank.getRegion() == null ? "blank { }" : "blank " + blank.getRegion() + " { }";
            case PublishDecl publish -> "publish { }";
            default -> "flush { }";
        };
    }

    private boolean bind(QueueDecl queue, String feature, String name, Class<? extends Declaration> kind) {
        Span span = reporter.span(queue, feature);
        List<? extends Declaration> declarations = scope.declarations(kind, name);
        if (declarations.isEmpty()) {
            reporter.unresolved(name, span, kind);
        } else {
            reporter.use(span, Syntax.origin(declarations.getFirst()));
        }
        return !declarations.isEmpty();
    }

    private @Nullable Requests requests(QueueDecl queue) {
        Span span = reporter.span(queue, "takes");
        Requests requests = scope.requests(queue.getTakes(), span).orElse(null);
        if (requests == null) {
            reporter.unresolved(queue.getTakes(), span, RequestsDecl.class);
        }
        return requests;
    }

    private void incomplete(QueueDecl queue, String fault, String help) {
        reporter.report(
                QueueCode.INCOMPLETE_QUEUE, reporter.span(queue, "name"), "'" + queue.getName() + "' " + fault, help);
    }

    private void addRules(QueueParts queue) {
        queue.learnFacts();
        BodyDraft body = new BodyDraft(reporter, Place.CONTEXT, queue, null);
        queue.requires.forEach(require -> ContextResolver.addRule(queue.context, require, Env.start(body)));
        Paths.finish(body, queue.declaration);
    }

    private Set<String> kept(QueueParts queue) {
        CompletionQueueResolver ender = queue.ending == null ? null : completionQueues.get(queue.ending.by());
        return ender == null ? Set.of() : ender.kept();
    }

    /** The two work queues of a QP get their memory by name, from one set, so only one can give a record its blank. */
    private void checkRingNames() {
        Map<String, Declared> byContext = new HashMap<>();
        Set<String> roles = new HashSet<>();
        for (QueueParts queue : workQueues.keySet()) {
            if (queue.requests != null
                    && queue.requests.builtIn()
                    && roles.add(queue.context.name + " " + queue.requests.name())) {
                Declared names = byContext.computeIfAbsent(queue.context.name, key -> new Declared(reporter));
                queue.rings.forEach(ring -> names.add(ring.name(), ring.origin().name()));
                queue.recordBlanks.forEach(
                        (name, blank) -> names.add("blank " + name + " { }", reporter.keyword(blank)));
            }
        }
    }

    private void visitUnusedLets(QueueParts queue) {
        boolean takes = queue.requests != null;
        Env env = Env.start(new BodyDraft(reporter, takes ? Place.ENTRY : Place.COMPLETION, queue, null));
        for (LetStmt let : queue.lets.values()) {
            Lets.visitIfUnused(let, takes ? env : env.withEnded(List.copyOf(workQueues.keySet())));
        }
    }

    private void visitUnusedLets(ContextParts context) {
        context.lets
                .values()
                .forEach(let -> Lets.visitIfUnused(let, Env.start(new BodyDraft(reporter, Place.CONTEXT, context))));
    }

    private Queues toModel() {
        Map<ContextParts, Context> models = new LinkedHashMap<>();
        contexts.values().forEach(context -> models.put(context, context.toModel()));
        List<Queue> built = new ArrayList<>();
        workQueues.forEach((queue, resolver) -> {
            if (!shapeless.contains(queue)) {
                built.add(
                        resolver.toModel(Objects.requireNonNull(models.get(queue.context)), models.get(queue.serves)));
            }
        });
        completionQueues.forEach((queue, resolver) -> {
            if (!shapeless.contains(queue) && queue.entryLayout != null) {
                built.add(resolver.toModel(Objects.requireNonNull(models.get(queue.context))));
            }
        });
        List<Context> all = List.copyOf(models.values());
        return reporter.hasFailed() ? new Queues(all, List.of(), List.of(), List.copyOf(built)) : Queues.of(all, built);
    }
}
