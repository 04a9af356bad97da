package org.ringsmith.dsl.resolve.queue.lower;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.ActionDecl;
import org.ringsmith.dsl.grammar.wqe.ConstDecl;
import org.ringsmith.dsl.grammar.wqe.EntryDecl;
import org.ringsmith.dsl.grammar.wqe.KindDecl;
import org.ringsmith.dsl.grammar.wqe.LetStmt;
import org.ringsmith.dsl.grammar.wqe.NameExpr;
import org.ringsmith.dsl.grammar.wqe.RequestsDecl;
import org.ringsmith.dsl.model.Constant;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.Context;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Literal;
import org.ringsmith.dsl.model.queue.Expr.Source;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Items;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.resolve.queue.parts.ContextParts;
import org.ringsmith.dsl.resolve.queue.parts.DraftStep;
import org.ringsmith.dsl.resolve.queue.parts.Place;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;
import org.ringsmith.dsl.resolve.queue.parts.ResultParts;
import org.ringsmith.dsl.resolve.queue.parts.ScalarType;
import org.ringsmith.dsl.resolve.queue.parts.Value;
import org.ringsmith.dsl.resolve.queue.parts.Value.Scalar;
import org.ringsmith.dsl.syntax.Syntax;

/** Binds the bare names of expressions. */
public final class Names {
    /** What the integer in a {@code where} is called, and the variable of every filter in the model. */
    static final String ITEM = "item";

    private Names() {}

    static Value lookUp(NameExpr node, Expected expected, Env env) {
        return lookUp(node.getName(), node, env.span(node), expected, env);
    }

    static Value lookUp(String name, EObject node, Span span, Expected expected, Env env) {
        Value member = expected.type() == null ? null : memberOf(expected.type(), name, span, env);
        if (member != null) {
            return member;
        }
        Supplier<Value> meaning = find(name, node, span, expected, env);
        if (meaning != null) {
            return meaning.get();
        }
        env.markGap();
        QueueParts queue = env.queue();
        if (queue != null && queue.regionDeclarations.containsKey(name)) {
            return env.fail(
                    QueueCode.UNSUPPORTED,
                    node,
                    "the %s '%s' cannot be read in an expression"
                            .formatted(queue.regionDeclarations.get(name).getKind(), name),
                    "a queue reads a record only as its ring's 'head' or 'tail'; to ring only when the device asks,"
                            + " put the doorbell in an action, and have the application test the flag and call it");
        }
        if (!expected.unknown()) {
            String what = switch (expected.type()) {
                case ScalarType.Named named ->
                    "member of '" + named.enumeration().name() + "'";
                case ScalarType.Kind kind -> "kind of '" + kind.requests().name() + "'";
                case null, default -> "value";
            };
            env.reporter().unresolved(name, span, what, candidates(expected, env));
        }
        return new Value.Broken();
    }

    static boolean isKnown(NameExpr node, Env env) {
        return find(node.getName(), node, env.span(node), Expected.NOTHING, env) != null;
    }

    /** A member of an enum, or a kind or family of requests. */
    static @Nullable Value memberOf(ScalarType type, String name, Span span, Env env) {
        if (type instanceof ScalarType.Named(Enumeration enumeration)) {
            Enumeration.Member member = enumeration.member(name).orElse(null);
            if (member == null) {
                return null;
            }
            env.reporter().use(span, member.origin());
            return new Scalar(new Literal(Range.unsignedValue(member.value()), name), type);
        }
        if (!(type instanceof ScalarType.Kind(Requests requests))) {
            return null;
        }
        List<Literal> family = new ArrayList<>();
        for (int i = 0; i < requests.kinds().size(); i++) {
            Requests.Kind kind = requests.kinds().get(i);
            Literal number = new Literal(BigInteger.valueOf(i), kind.name());
            if (kind.name().equals(name)) {
                env.reporter().use(span, kind.origin());
                return new Scalar(number, type);
            }
            if (kind.families().contains(name)) {
                family.add(number);
            }
        }
        if (family.isEmpty()) {
            return null;
        }
        env.scope().declarations(RequestsDecl.class, requests.name()).stream()
                .flatMap(declaration -> kinds(declaration.getKinds()))
                .filter(declaration -> declaration.getName().equals(name))
                .findFirst()
                .ifPresent(declaration -> env.reporter().use(span, Syntax.origin(declaration)));
        return new Value.Family(family);
    }

    private static Stream<KindDecl> kinds(List<KindDecl> declarations) {
        return declarations.stream().flatMap(kind -> Stream.concat(Stream.of(kind), kinds(kind.getKinds())));
    }

    /** The nearest meaning of the name, not yet lowered; null if it has none. */
    private static @Nullable Supplier<Value> find(String name, EObject node, Span span, Expected expected, Env env) {
        Env.Binding local = env.locals().get(name);
        if (local instanceof Env.Bound bound) {
            return () -> used(bound.value(), span, bound.origin(), env);
        }
        if (local instanceof Env.Let let) {
            return () -> let(let.declaration(), span, expected, env.withLocals(let.locals()));
        }
        QueueParts queue = env.queue();
        LetStmt queueLet = queue == null ? null : queue.lets.get(name);
        if (queueLet != null) {
            return () -> let(queueLet, span, expected, env.withLocals(Map.of()));
        }
        boolean isOperand = queue != null && !queue.operands(name).isEmpty();
        if (queue != null && isOperand && (env.place() == Place.ENTRY || env.place() == Place.FLUSH)) {
            return () -> Operands.own(queue, name, span, env);
        }
        Supplier<Value> found = inContexts(name, node, span, expected, env);
        if (found == null && queue != null) {
            found = inQueue(queue, name, node, span, env);
        }
        if (found == null && isOperand) {
            found = () -> env.misplaced(node, "the operand '" + name + "'");
        }
        return found != null ? found : inDevice(name, span, env);
    }

    private static Value used(Value value, Span span, Origin origin, Env env) {
        env.reporter().use(span, origin);
        return value;
    }

    private static @Nullable Supplier<Value> inContexts(
            String name, EObject node, Span span, Expected expected, Env env) {
        ContextParts own = env.body().context;
        if (own == null) {
            return null;
        }
        LetStmt let = own.lets.get(name);
        if (let != null) {
            return () -> let(let, span, expected, env.inContext());
        }
        List<ContextParts> ended = env.contextOnly()
                ? List.of()
                : env.ended().stream().map(queue -> queue.context).distinct().toList();
        ContextParts other =
                ended.stream().filter(context -> context.has(name)).findFirst().orElse(null);
        if (own.has(name) && other != null) {
            return () -> env.fail(
                    QueueCode.AMBIGUOUS_NAME,
                    node,
                    "'%s' is a value of both '%s' and '%s'".formatted(name, own.name, other.name),
                    "write '%s.%s' or '%s.%s'".formatted(own.name, name, other.name, name));
        }
        if (own.has(name)) {
            return () -> contextValue(own, name, Source.CONTEXT, node, span, env);
        }
        if (other != null) {
            return () -> endedValue(name, node, span, env);
        }
        if (own.name.equals(name)) {
            return () -> used(new Value.ContextOf(own, false), span, own.origin(), env);
        }
        return ended.stream()
                .filter(context -> context.name.equals(name))
                .findFirst()
                .<Supplier<Value>>map(
                        context -> () -> used(new Value.ContextOf(context, true), span, context.origin(), env))
                .orElse(null);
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

    private static @Nullable Supplier<Value> inQueue(QueueParts queue, String name, EObject node, Span span, Env env) {
        Place place = env.place();
        EntryDecl entry = queue.entry;
        if (entry != null && name.equals(entry.getName())) {
            return () -> {
                env.reporter().use(span, Syntax.origin(entry));
                if (place != Place.WHEN && place != Place.COMPLETION) {
                    return env.misplaced(node, "the entry '" + name + "'");
                }
                return queue.entryLayout == null ? new Value.Broken() : new Value.Entry(queue.entryLayout);
            };
        }
        ResultParts result = queue.result;
        if (result != null && place == Place.COMPLETION && result.has(name)) {
            return () -> resultValue(result, name, span, env);
        }
        for (QueueParts owner :
                Stream.concat(Stream.of(queue), env.ended().stream()).toList()) {
            for (Ring ring : owner.rings) {
                if (ring.name().equals(name)) {
                    return () -> used(new Value.RingOf(ring, !owner.equals(queue)), span, ring.origin(), env);
                }
            }
        }
        ActionDecl action = queue.actions.get(name);
        if (action != null) {
            return () -> used(new Value.ActionOf(name), span, Syntax.origin(action), env);
        }
        return switch (name) {
            case "kind" -> () -> kind(queue, node, env);
            case "alone" ->
                () -> queue.requests != null && (place == Place.ENTRY || place == Place.PUBLISH)
                        ? new Scalar(new Expr.Alone(), new ScalarType.Bool())
                        : env.fail(CoreCode.MISPLACED, node, "only a work queue's entry and 'publish' know 'alone'");
            case "request" -> () -> env.ended().isEmpty() ? unended(node, env) : new Value.Request();
            default -> null;
        };
    }

    private static Value resultValue(ResultParts result, String name, Span span, Env env) {
        Variable member = Completions.member(result, name, span, env);
        return member == null ? new Value.Broken() : ResultParts.value(member);
    }

    private static Value unended(EObject node, Env env) {
        // A faulty 'ends' is reported already.
        return env.body().hasGaps || !env.live()
                ? new Value.Broken()
                : env.fail(QueueCode.BAD_ENDS, node, "there is no 'request' before 'ends' has named one");
    }

    private static Value kind(QueueParts queue, EObject node, Env env) {
        Requests.Kind kind = env.body().kind;
        if (queue.requests == null || kind == null) {
            return env.place() == Place.ENTRY ? new Value.Broken() : env.misplaced(node, "'kind'");
        }
        Literal number = new Literal(BigInteger.valueOf(queue.requests.kinds().indexOf(kind)), kind.name());
        return new Scalar(number, new ScalarType.Kind(queue.requests));
    }

    private static @Nullable Supplier<Value> inDevice(String name, Span span, Env env) {
        Constant constant = env.scope().constant(name, span).orElse(null);
        if (constant != null) {
            return () -> new Scalar(new Literal(constant.value(), name), new ScalarType.Int());
        }
        Enumeration enumeration = env.scope().enumeration(name, span).orElse(null);
        if (enumeration != null) {
            return () -> new Value.EnumOf(enumeration);
        }
        return env.scope().declarations(ConstDecl.class, name).isEmpty() ? null : () -> new Value.Broken();
    }

    private static Value let(LetStmt let, Span use, Expected expected, Env env) {
        env.reporter().use(use, Syntax.origin(let));
        env.reporter().markUsed(let);
        List<LetStmt> open = env.body().openLets;
        if (open.contains(let)) {
            env.reporter()
                    .report(Finding.of(CoreCode.CYCLE, use, "'" + let.getName() + "' is defined by itself")
                            .withRelated(Syntax.origin(let).name(), "declared here"));
            return new Value.Broken();
        }
        open.add(let);
        Value value = Expressions.lower(let.getValue(), let.getFilter() == null ? expected : Expected.NOTHING, env);
        Value result = let.getFilter() == null ? value : filter(value, let, env);
        open.removeLast();
        return result;
    }

    /** Checks the names in a let that nothing has used, and records them for editors. */
    public static void visitIfUnused(LetStmt let, Env env) {
        if (!env.reporter().isUsed(let)) {
            Expressions.lower(let.getValue(), Expected.UNKNOWN, env.dead());
            if (let.getFilter() != null) {
                filter(new Value.Broken(), let, env.dead());
            }
        }
    }

    private static Value filter(Value source, LetStmt let, Env env) {
        Value item = source instanceof Value.Listed list ? list.item(ITEM) : new Value.Broken();
        Env inner = env.bind(ITEM, new Env.Bound(item, Origin.NONE));
        if (!(item instanceof Scalar)) {
            for (String member : Value.Sge.MEMBERS) {
                Value value = item instanceof Value.Sge sge ? Members.of(sge, member) : new Value.Broken();
                inner = inner.bind(member, new Env.Bound(value, Origin.NONE));
            }
        }
        List<DraftStep> steps = new ArrayList<>();
        Expr condition = Expressions.condition(
                let.getFilter(), source instanceof Value.Listed ? inner.collectingIn(steps) : inner.dead());
        if (!(source instanceof Value.Listed list)) {
            return source instanceof Value.Absent ? source : Expressions.reject(source, "a list", let.getValue(), env);
        }
        if (list.content() == Value.Content.BYTES) {
            return env.fail(QueueCode.UNSUPPORTED, let.getValue(), "inline bytes can only be counted and copied");
        }
        if (condition == null) {
            return new Value.Broken();
        }
        if (Exprs.canRefuse(condition) || steps.stream().anyMatch(DraftStep.Emit.class::isInstance)) {
            return env.fail(QueueCode.CANNOT_REFUSE, let.getFilter(), "the condition of a 'where' cannot refuse");
        }
        if (ExprTree.contains(
                condition,
                part -> part instanceof Expr.Item other && !other.variable().equals(ITEM))) {
            return env.fail(QueueCode.UNSUPPORTED, let.getFilter(), "a 'where' cannot read the item of a loop");
        }
        steps.forEach(env::add);
        return Exprs.is(condition, 1) ? list : list.with(new Items.Where(list.items(), ITEM, condition));
    }

    private static Set<String> candidates(Expected expected, Env env) {
        Set<String> names = new TreeSet<>(env.locals().keySet());
        if (expected.type() instanceof ScalarType.Named named) {
            named.enumeration().members().forEach(member -> names.add(member.name()));
        } else if (expected.type() instanceof ScalarType.Kind kind) {
            kind.requests().kinds().forEach(each -> {
                names.add(each.name());
                names.addAll(each.families());
            });
        }
        ContextParts context = env.body().context;
        if (context != null) {
            names.addAll(context.names());
        }
        QueueParts queue = env.queue();
        if (queue != null) {
            names.addAll(queue.names());
        }
        env.ended().forEach(ended -> names.addAll(ended.context.names()));
        names.addAll(env.scope().names(ConstDecl.class));
        return names;
    }
}
