package org.ringsmith.dsl.resolve.queue.lower;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.Choice;
import org.ringsmith.dsl.grammar.wqe.ConstDecl;
import org.ringsmith.dsl.grammar.wqe.Declaration;
import org.ringsmith.dsl.grammar.wqe.EntryDecl;
import org.ringsmith.dsl.grammar.wqe.EnumDecl;
import org.ringsmith.dsl.grammar.wqe.ErrorsDecl;
import org.ringsmith.dsl.grammar.wqe.ExtensionDecl;
import org.ringsmith.dsl.grammar.wqe.NameExpr;
import org.ringsmith.dsl.model.Constant;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Literal;
import org.ringsmith.dsl.model.queue.Expr.Source;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.dsl.resolve.queue.parts.ContextParts;
import org.ringsmith.dsl.resolve.queue.parts.Expected;
import org.ringsmith.dsl.resolve.queue.parts.NameTable;
import org.ringsmith.dsl.resolve.queue.parts.Place;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;
import org.ringsmith.dsl.resolve.queue.parts.ResultParts;
import org.ringsmith.dsl.resolve.queue.parts.ScalarType;
import org.ringsmith.dsl.resolve.queue.parts.Value;
import org.ringsmith.dsl.resolve.queue.parts.Value.Scalar;
import org.ringsmith.dsl.resolve.table.RequestsResolver;
import org.ringsmith.dsl.symbol.Candidate;
import org.ringsmith.dsl.syntax.Syntax;

/** Binds one use of a bare name. */
final class Names {
    /** The scopes of an expression, the nearest first. The tables of each are made only if a look-up gets that far. */
    private static final List<Function<Names, List<NameTable>>> SCOPES = List.of(
            Names::ofExpectedType,
            Names::ofBlock,
            Names::ofRequest,
            Names::ofContexts,
            Names::ofQueue,
            Names::ofDevice,
            Names::ofSiblings);

    private final String name;
    private final EObject node;
    private final Span span;
    private final Expected expected;
    private final Env env;

    private Names(String name, EObject node, Span span, Expected expected, Env env) {
        this.name = name;
        this.node = node;
        this.span = span;
        this.expected = expected;
        this.env = env;
    }

    static Value lookUp(NameExpr node, Expected expected, Env env) {
        return lookUp(node.getName(), node, env.span(node), expected, env);
    }

    static Value lookUp(String name, EObject node, Span span, Expected expected, Env env) {
        Names use = new Names(name, node, span, expected, env);
        Supplier<Value> meaning = use.find();
        return meaning == null ? use.unknown() : meaning.get();
    }

    static boolean isKnown(NameExpr node, Env env) {
        return new Names(node.getName(), node, env.span(node), Expected.NOTHING, env).find() != null;
    }

    /** The members of an enum, or the kinds and families of requests. */
    static List<NameTable> membersOf(ScalarType type, String name, EObject node, Span span, Env env) {
        return new Names(name, node, span, Expected.of(type), env).ofExpectedType();
    }

    private @Nullable Supplier<Value> find() {
        for (Function<Names, List<NameTable>> scope : SCOPES) {
            Supplier<Value> meaning = NameTable.find(scope.apply(this), name);
            if (meaning != null) {
                return meaning;
            }
        }
        return null;
    }

    private Value unknown() {
        env.markGap();
        QueueParts queue = env.queue();
        if (queue != null && queue.regionDeclarations.containsKey(name)) {
            return env.fail(
                    QueueCode.UNSUPPORTED,
                    node,
                    "the %s '%s' cannot be read in an expression"
                            .formatted(queue.regionDeclarations.get(name).getKind(), name),
                    "in 'publish' or an action, load a record's field with 'read(" + name + ".FIELD)'");
        }
        QueueParts sibling = queue == null || env.place() != Place.COMPLETION ? null : queue.siblings.get(name);
        if (sibling != null && sibling.requests != null && !env.inquiry().concerns(name)) {
            return env.fail(
                    QueueCode.BAD_ENDS,
                    node,
                    "the queue '" + name + "' is not shared, so it serves no other context",
                    "to share it, add 'for' and the context that it serves, as in 'takes " + sibling.requests.name()
                            + " for Qp'");
        }
        List<NameTable> tables =
                SCOPES.stream().flatMap(scope -> scope.apply(this).stream()).toList();
        env.inquiry().expect(name, expected.valueType());
        env.inquiry().offer(name, expected.describe(), usable(tables));
        if (queue != null && queue.result != null && env.live()) {
            env.inquiry().restrict(name, usable(tables));
        }
        if (node instanceof NameExpr) {
            env.inquiry().offer(name, "function", Calls.functions(expected, env));
        }
        if (!expected.unknown() && !env.inquiry().concerns(name)) {
            List<NameTable> values = tables.stream()
                    .filter(table -> table.use() != NameTable.Use.QUALIFIER)
                    .toList();
            env.reporter()
                    .unresolved(
                            name,
                            span,
                            expected.describe(),
                            NameTable.candidates(values).sorted(Comparator.comparing(Candidate::name)));
        }
        return new Value.Broken();
    }

    private Stream<Candidate> usable(List<NameTable> tables) {
        if (node.eContainer() instanceof Choice) {
            // A pattern is a constant.
            return expected.type() instanceof ScalarType.Int
                    ? env.scope().candidates(ConstDecl.class::isInstance)
                    : NameTable.candidates(ofExpectedType());
        }
        return NameTable.candidates(tables).filter(each -> !isOfTwoContexts(each));
    }

    private boolean isOfTwoContexts(Candidate candidate) {
        ContextParts own = env.body().context;
        Context.Value value = own == null || env.contextOnly() ? null : own.values.get(candidate.name());
        return value != null
                && value.origin().equals(candidate.origin())
                && env.ended().stream().anyMatch(queue -> queue.context.has(candidate.name()));
    }

    private Value used(Value value, Origin origin) {
        env.reporter().use(span, origin);
        return value;
    }

    private List<NameTable> ofExpectedType() {
        return switch (expected.type()) {
            case ScalarType.Named type ->
                List.of(NameTable.of(
                        type.enumeration().members(),
                        Enumeration.Member::name,
                        Enumeration.Member::origin,
                        member -> used(
                                new Scalar(new Literal(Range.unsignedValue(member.value()), name), type),
                                member.origin())));
            case ScalarType.Kind(Requests requests) -> {
                List<String> families = requests.kinds().stream()
                        .flatMap(kind -> kind.families().stream())
                        .toList();
                Function<String, Origin> origin = family ->
                        RequestsResolver.origin(env.scope(), requests, family).orElse(Origin.NONE);
                yield List.of(
                        NameTable.of(
                                requests.kinds(),
                                Requests.Kind::name,
                                Requests.Kind::origin,
                                kind -> used(
                                        new Scalar(number(requests, kind), new ScalarType.Kind(requests)),
                                        kind.origin())),
                        NameTable.of(
                                families,
                                family -> family,
                                origin,
                                family -> used(family(requests), origin.apply(family))));
            }
            case null, default -> List.of();
        };
    }

    private static Literal number(Requests requests, Requests.Kind kind) {
        return new Literal(BigInteger.valueOf(requests.kinds().indexOf(kind)), kind.name());
    }

    private Value family(Requests requests) {
        return new Value.Family(requests.kinds().stream()
                .filter(kind -> kind.families().contains(name))
                .map(kind -> number(requests, kind))
                .toList());
    }

    private List<NameTable> ofBlock() {
        return List.of(NameTable.of(env.locals(), Env.Binding::origin, local -> switch (local) {
            case Env.Bound bound -> used(bound.value(), bound.origin());
            case Env.Let let -> Lets.use(let.declaration(), span, expected, env.withLocals(let.locals()));
        }));
    }

    /** The queue's lets, and where there is a request, its operands. */
    private List<NameTable> ofRequest() {
        QueueParts queue = env.queue();
        if (queue == null) {
            return List.of();
        }
        NameTable lets = NameTable.of(
                queue.lets, Syntax::origin, let -> Lets.use(let, span, expected, env.withLocals(Map.of())));
        return env.place() == Place.ENTRY || env.place() == Place.FLUSH
                ? List.of(lets, operands(queue, () -> Operands.own(queue, name, span, env)))
                : List.of(lets);
    }

    private static NameTable operands(QueueParts queue, Supplier<Value> meaning) {
        return NameTable.of(queue.operands(), declared -> declared.getFirst().origin(), declared -> meaning.get());
    }

    private List<NameTable> ofContexts() {
        ContextParts own = env.body().context;
        if (own == null) {
            return List.of();
        }
        List<ContextParts> ended = env.contextOnly()
                ? List.of()
                : env.ended().stream().map(queue -> queue.context).distinct().toList();
        List<NameTable> tables = new ArrayList<>();
        tables.add(NameTable.of(own.lets, Syntax::origin, let -> Lets.use(let, span, expected, env.inContext())));
        tables.add(NameTable.of(own.values, Context.Value::origin, value -> ownValue(own, ended)));
        // The rest are faulty, or stand below the default that reads them.
        tables.add(NameTable.of(own.declared, Syntax::origin, value -> ownValue(own, ended))
                .usableIf(false));
        ended.forEach(other ->
                tables.add(NameTable.of(other.declared, Syntax::origin, value -> endedValue(name, node, span, env))));
        tables.add(contexts(List.of(own), false));
        tables.add(contexts(ended, true));
        return tables;
    }

    private NameTable contexts(List<ContextParts> contexts, boolean ended) {
        return NameTable.of(
                        contexts,
                        context -> context.name,
                        ContextParts::origin,
                        context -> used(new Value.ContextOf(context, ended), context.origin()))
                .asQualifiers();
    }

    private Value ownValue(ContextParts own, List<ContextParts> ended) {
        for (ContextParts other : ended) {
            if (other.has(name)) {
                return env.fail(
                        QueueCode.AMBIGUOUS_NAME,
                        node,
                        "'%s' is a value of both '%s' and '%s'".formatted(name, own.name, other.name),
                        "write '%s.%s' or '%s.%s'".formatted(own.name, name, other.name, name));
            }
        }
        return contextValue(own, name, Source.CONTEXT, node, span, env);
    }

    static Value contextValue(ContextParts context, String valueName, Source source, EObject node, Span span, Env env) {
        env.reporter().use(span, Syntax.origin(Objects.requireNonNull(context.declared.get(valueName))));
        Context.Value value = context.values.get(valueName);
        if (value != null) {
            return new Scalar(new Expr.Named(source, valueName, value.type().range()), ScalarType.of(value.type()));
        }
        return context.faulty.contains(valueName)
                ? new Value.Broken()
                : env.fail(
                        QueueCode.BAD_CONTEXT,
                        node,
                        "a default can read only the values above it, and '" + valueName + "' is not");
    }

    /** A value of the ended queue's context, whichever queue that is. */
    static Value endedValue(String name, EObject node, Span span, Env env) {
        Value value = new Value.Broken();
        for (QueueParts queue : env.ended()) {
            Value next = queue.context.has(name)
                    ? contextValue(queue.context, name, Source.ENDED_CONTEXT, node, span, env)
                    : null;
            if (next == null || (value instanceof Scalar && !value.equals(next))) {
                return !env.live()
                        ? new Value.Broken()
                        : env.fail(
                                QueueCode.BAD_ENDS,
                                node,
                                "this completion may end '%s', whose context has no such '%s'"
                                        .formatted(queue.name, name));
            }
            value = next;
        }
        return value;
    }

    private List<NameTable> ofQueue() {
        QueueParts queue = env.queue();
        if (queue == null) {
            return List.of();
        }
        Place place = env.place();
        List<NameTable> tables = new ArrayList<>();
        boolean isRead = place == Place.WHEN || place == Place.COMPLETION;
        if (queue.entry != null && queue.entry.getName() != null) {
            tables.add(NameTable.of(
                            List.of(queue.entry),
                            EntryDecl::getName,
                            Syntax::origin,
                            entry -> used(entry(queue, isRead), Syntax.origin(entry)))
                    .usableIf(isRead));
        }
        if (queue.extension != null) {
            tables.add(NameTable.of(
                            List.of(queue.extension),
                            ExtensionDecl::getName,
                            Syntax::origin,
                            each -> used(extension(queue, isRead), Syntax.origin(each)))
                    .usableIf(isRead));
        }
        tables.add(NameTable.of(
                        queue.counterDeclarations, Syntax::origin, each -> used(counter(queue), Syntax.origin(each)))
                .usableIf(place == Place.ENTRY || place.storesToRegions()));
        if (queue.result != null && place == Place.COMPLETION) {
            tables.add(NameTable.of(
                    queue.result.slots,
                    slot -> slot.variable().origin(),
                    slot -> used(
                            ResultParts.value(slot.variable()), slot.variable().origin())));
            tables.add(NameTable.of(queue.result.faulty, each -> each, each -> Origin.NONE, each -> faulty())
                    .usableIf(false));
        }
        tables.add(rings(queue, false));
        env.ended().forEach(ended -> tables.add(rings(ended, true)));
        tables.add(NameTable.of(
                        queue.actions, Syntax::origin, action -> used(new Value.ActionOf(name), Syntax.origin(action)))
                .usableIf(place.storesToRegions()));
        tables.add(NameTable.builtIn("kind", () -> kind(queue)).usableIf(place == Place.ENTRY));
        boolean inBatch = queue.requests != null && (place == Place.ENTRY || place == Place.PUBLISH);
        tables.add(NameTable.builtIn("alone", () -> alone(inBatch)).usableIf(inBatch));
        if (place == Place.COMPLETION) {
            tables.add(NameTable.builtIn("first_ended", () -> new Scalar(new Expr.FirstEnded(), new ScalarType.Bool()))
                    .usableIf(!env.ended().isEmpty()));
        }
        tables.add(NameTable.builtIn("request", this::request)
                .usableIf(!env.ended().isEmpty()));
        tables.add(
                place == Place.PUBLISH
                        ? operands(queue, () -> Operands.latest(queue, name, node, span, env))
                        : operands(queue, () -> env.misplaced(node, "the operand '" + name + "'"))
                                .usableIf(false));
        return tables;
    }

    private Value entry(QueueParts queue, boolean isRead) {
        if (!isRead) {
            return env.misplaced(node, "the entry '" + name + "'");
        }
        return queue.entryLayout == null ? new Value.Broken() : new Value.Entry(queue.entryLayout, false);
    }

    private Value counter(QueueParts queue) {
        if (env.place() != Place.ENTRY && !env.place().storesToRegions()) {
            return env.misplaced(node, "the counter '" + name + "'");
        }
        WorkQueue.Counter counter = queue.counters.get(name);
        return counter == null ? faulty() : new Value.CounterOf(counter);
    }

    private Value extension(QueueParts queue, boolean isRead) {
        if (!isRead) {
            return env.misplaced(node, "the extension '" + name + "'");
        }
        return queue.extensionLayout == null ? faulty() : new Value.Entry(queue.extensionLayout, true);
    }

    private Value faulty() {
        env.markGap();
        return new Value.Broken();
    }

    private NameTable rings(QueueParts owner, boolean ended) {
        return NameTable.of(
                owner.rings, Ring::name, Ring::origin, ring -> used(new Value.RingOf(ring, ended), ring.origin()));
    }

    private Value kind(QueueParts queue) {
        Requests.Kind kind = env.body().kind;
        if (queue.requests == null || kind == null) {
            return env.place() == Place.ENTRY ? new Value.Broken() : env.misplaced(node, "'kind'");
        }
        return new Scalar(number(queue.requests, kind), new ScalarType.Kind(queue.requests));
    }

    private Value alone(boolean inBatch) {
        return inBatch
                ? new Scalar(new Expr.Alone(), new ScalarType.Bool())
                : env.fail(CoreCode.MISPLACED, node, "only a work queue's entry and 'publish' know 'alone'");
    }

    private Value request() {
        if (!env.ended().isEmpty()) {
            return new Value.Request();
        }
        // A faulty 'ends' is reported already.
        return env.body().hasGaps || !env.live()
                ? new Value.Broken()
                : env.fail(QueueCode.BAD_ENDS, node, "there is no 'request' before 'ends' has named one");
    }

    /** These are resolved on demand, so the table is the device's namespace. */
    private List<NameTable> ofDevice() {
        Predicate<Declaration> isEnum = decl -> decl instanceof EnumDecl || decl instanceof ErrorsDecl;
        return List.of(
                new NameTable(
                        this::constant, () -> env.scope().candidates(ConstDecl.class::isInstance), NameTable.Use.VALUE),
                new NameTable(this::enumeration, () -> env.scope().candidates(isEnum), NameTable.Use.QUALIFIER));
    }

    /** A completion may ask a shared queue whom it serves. */
    private List<NameTable> ofSiblings() {
        QueueParts queue = env.queue();
        if (queue == null || env.place() != Place.COMPLETION) {
            return List.of();
        }
        return List.of(NameTable.of(
                        queue.siblings.values().stream()
                                .filter(each -> each.serves != null)
                                .toList(),
                        each -> each.name,
                        QueueParts::origin,
                        each -> used(new Value.QueueOf(each), each.origin()))
                .asQualifiers());
    }

    private @Nullable Supplier<Value> enumeration(String wanted) {
        Enumeration enumeration = env.scope().enumeration(wanted, span).orElse(null);
        return enumeration == null ? null : () -> new Value.EnumOf(enumeration);
    }

    private @Nullable Supplier<Value> constant(String wanted) {
        Constant constant = env.scope().constant(wanted, span).orElse(null);
        if (constant != null) {
            return () -> new Scalar(new Literal(constant.value(), wanted), new ScalarType.Int());
        }
        return env.scope().declarations(ConstDecl.class, wanted).isEmpty() ? null : () -> new Value.Broken();
    }
}
