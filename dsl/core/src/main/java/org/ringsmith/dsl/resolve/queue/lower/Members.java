package org.ringsmith.dsl.resolve.queue.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Supplier;
import org.eclipse.emf.ecore.EObject;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.MemberExpr;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Property;
import org.ringsmith.dsl.model.queue.Expr.Source;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.dsl.resolve.queue.parts.ContextParts;
import org.ringsmith.dsl.resolve.queue.parts.Expected;
import org.ringsmith.dsl.resolve.queue.parts.NameTable;
import org.ringsmith.dsl.resolve.queue.parts.Place;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;
import org.ringsmith.dsl.resolve.queue.parts.ScalarType;
import org.ringsmith.dsl.resolve.queue.parts.Value;
import org.ringsmith.dsl.resolve.queue.parts.Value.Scalar;
import org.ringsmith.dsl.syntax.Syntax;

/** Lowers {@code value.name}. */
public final class Members {
    private Members() {}

    static Value select(MemberExpr node, Env env) {
        Value field = EntryReads.read(node, env);
        if (field != null) {
            return field;
        }
        Value target = Expressions.lower(node.getTarget(), Expected.NOTHING, env);
        return select(target, node.getName(), node, env.reporter().span(node, "name"), env);
    }

    public static Value select(Value target, String name, EObject node, Span span, Env env) {
        if (target instanceof Value.Broken || target instanceof Value.Absent) {
            return target;
        }
        if (target instanceof Value.Request && node instanceof MemberExpr member) {
            return Operands.ended(member, env);
        }
        if (target instanceof Value.Handle handle) {
            return Destinations.field(handle, name, node, span, env);
        }
        List<NameTable> tables = tables(target, name, node, span, env);
        Supplier<Value> meaning = NameTable.find(tables, name);
        if (meaning != null) {
            return meaning.get();
        }
        String what = "member of "
                + (target instanceof Value.EnumOf(Enumeration type) ? "'" + type.name() + "'" : target.describe());
        env.reporter().unresolved(name, span, what, NameTable.candidates(tables));
        env.inquiry().offer(name, what, Calls.methods(target));
        return new Value.Broken();
    }

    private static List<NameTable> tables(Value target, String name, EObject node, Span span, Env env) {
        return switch (target) {
            case Value.Payload payload -> {
                boolean hasLists = env.place() == Place.ENTRY;
                yield List.of(
                        NameTable.builtIn("inline", () -> new Scalar(payload.inline(), new ScalarType.Bool())),
                        NameTable.builtIn("length", () -> new Scalar(payload.length(), new ScalarType.Int())),
                        NameTable.builtIn("sges", () -> hasLists ? payload.sges() : Operands.notKept(node, env))
                                .usableIf(hasLists),
                        NameTable.builtIn("bytes", () -> hasLists ? payload.bytes() : Operands.notKept(node, env))
                                .usableIf(hasLists));
            }
            case Value.InlineBytes inline ->
                List.of(NameTable.builtIn(
                        "bytes", () -> env.place() == Place.ENTRY ? inline.bytes() : Operands.notKept(node, env)));
            case Value.Listed list ->
                List.of(NameTable.builtIn("count", () -> new Scalar(list.count(), new ScalarType.Int())));
            case Value.Sge sge -> List.of(NameTable.of(sge.members(), member -> Origin.NONE, member -> of(sge, name)));
            case Value.CounterOf(WorkQueue.Counter counter) -> Counters.members(counter, node, env);
            case Scalar(Expr.RingValue counter, ScalarType.Counter type)
            when type.ring() != null && hasLaps(type.ring(), env) ->
                List.of(NameTable.builtIn("lap", () -> Counters.lap(counter, Objects.requireNonNull(type.ring()))));
            case Value.DestinationOf destination -> Destinations.members(destination);
            case Value.RingOf ring -> of(ring, node, env);
            case Value.ActionOf action ->
                List.of(NameTable.builtIn(
                        "calls",
                        () -> env.place().storesToRegions()
                                ? new Scalar(
                                        new Expr.Calls(action.name()), new ScalarType.Counter(null, Exprs.literal(1)))
                                : env.misplaced(node, "'calls'")));
            case Value.ContextOf(ContextParts context, boolean ended) ->
                List.of(NameTable.of(
                        context.declared,
                        Syntax::origin,
                        value -> ended
                                ? Names.endedValue(name, node, span, env)
                                : Names.contextValue(context, name, Source.CONTEXT, node, span, env)));
            case Value.EnumOf(Enumeration type) -> Names.membersOf(new ScalarType.Named(type), name, node, span, env);
            default -> List.of();
        };
    }

    static Value of(Value.Sge sge, String member) {
        return new Scalar(Objects.requireNonNull(sge.members().get(member)), new ScalarType.Int());
    }

    private static List<NameTable> of(Value.RingOf owner, EObject node, Env env) {
        List<NameTable> tables = new ArrayList<>();
        for (Property property : Property.values()) {
            String name = property.name().toLowerCase(Locale.ROOT);
            tables.add(NameTable.builtIn(name, () -> of(owner, property, name, node, env))
                    .usableIf(!owner.ended() && isAvailable(owner.ring(), property, env)));
        }
        boolean hasLap = !owner.ended()
                && hasLaps(owner.ring(), env)
                && (env.place() == Place.WHEN || isAvailable(owner.ring(), Property.INDEX, env));
        tables.add(NameTable.builtIn(
                        "lap",
                        () -> hasLap
                                ? Counters.lap(new Expr.RingValue(owner.ring().name(), Property.INDEX), owner.ring())
                                : env.misplaced(node, "'" + owner.ring().name() + ".lap'"))
                .usableIf(hasLap));
        boolean isCopied = !owner.ended()
                && !owner.ring().isPool()
                && env.place() == Place.PUBLISH
                && Objects.requireNonNull(env.queue()).requests != null
                && isAvailable(owner.ring(), Property.SIZE, env);
        tables.add(NameTable.builtIn(
                        "entry",
                        () -> isCopied
                                ? new Value.WholeEntry()
                                : env.fail(
                                        CoreCode.MISPLACED,
                                        node,
                                        "only a work queue's 'publish' can copy an entry, from its first ring"))
                .usableIf(isCopied));
        boolean isCompletion = env.place() == Place.COMPLETION;
        tables.add(NameTable.builtIn(
                        "bytes",
                        () -> isCompletion
                                ? new Value.SlotBytes(owner, Exprs.literal(0), null)
                                : env.misplaced(node, "'" + owner.ring().name() + ".bytes'"))
                .usableIf(isCompletion));
        tables.add(NameTable.builtIn("depth", () -> setting(owner, owner.ring().depth())));
        tables.add(
                NameTable.builtIn("slot_size", () -> setting(owner, owner.ring().slotSize())));
        return tables;
    }

    /** Only the ring of entries has, and not where its counter is the sum over several rings. */
    static boolean hasLaps(Ring ring, Env env) {
        return !ring.isPool()
                && ring.equals(Objects.requireNonNull(env.queue()).ring())
                && (Exprs.is(ring.count(), 1) || !env.place().storesToRegions());
    }

    private static Value setting(Value.RingOf owner, Expr value) {
        return new Scalar(
                owner.ended() ? ContextParts.seenAs(Source.ENDED_CONTEXT, value) : value, new ScalarType.Int());
    }

    private static Value of(Value.RingOf owner, Property property, String name, EObject node, Env env) {
        Ring ring = owner.ring();
        if (owner.ended()) {
            return env.fail(
                    CoreCode.MISPLACED,
                    node,
                    "a completion can read only 'depth', 'slot_size' and 'bytes' of the ended queue's ring");
        }
        if (property == Property.LINK && ring.order() != Ring.Order.LONGEST_FREE) {
            return env.fail(QueueCode.BAD_POOL, node, "only a 'linked pool' has a 'link'");
        }
        if (property == Property.TAG && ring.isPool()) {
            return env.fail(QueueCode.BAD_POOL, node, "a pool has no tags, since its 'slot' names the request");
        }
        if (!isAvailable(ring, property, env)) {
            return env.misplaced(node, "'" + ring.name() + "." + name + "'");
        }
        boolean counts = property == Property.INDEX || property == Property.NEXT;
        return new Scalar(
                new Expr.RingValue(ring.name(), property),
                counts ? new ScalarType.Counter(ring, Exprs.literal(1)) : new ScalarType.Int());
    }

    private static boolean isAvailable(Ring ring, Property property, Env env) {
        QueueParts queue = Objects.requireNonNull(env.queue());
        boolean main = queue.ring().name().equals(ring.name());
        boolean position = property == Property.INDEX || property == Property.NEXT || property == Property.SLOT;
        if (property == Property.LINK) {
            return ring.order() == Ring.Order.LONGEST_FREE && env.place() == Place.ENTRY;
        }
        if (ring.isPool() && (property == Property.TAG || (property == Property.SLOT && env.place() != Place.ENTRY))) {
            return false;
        }
        return switch (env.place()) {
            case ENTRY -> main || property != Property.TAG;
            case FILLER -> main && (property == Property.INDEX || property == Property.SLOT);
            case PUBLISH ->
                property == Property.NEXT
                        || (main
                                && (queue.requests == null
                                        ? position && Exprs.is(ring.count(), 1)
                                        : property != Property.TAG));
            case COMPLETION -> position;
            case ACTION -> property == Property.NEXT;
            default -> false;
        };
    }
}
