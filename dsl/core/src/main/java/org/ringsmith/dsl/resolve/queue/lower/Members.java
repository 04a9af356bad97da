package org.ringsmith.dsl.resolve.queue.lower;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.eclipse.emf.ecore.EObject;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.grammar.wqe.MemberExpr;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Property;
import org.ringsmith.dsl.model.queue.Expr.Source;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.resolve.queue.parts.ContextParts;
import org.ringsmith.dsl.resolve.queue.parts.Place;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;
import org.ringsmith.dsl.resolve.queue.parts.ScalarType;
import org.ringsmith.dsl.resolve.queue.parts.Value;
import org.ringsmith.dsl.resolve.queue.parts.Value.Scalar;

/** Lowers {@code value.name}. */
public final class Members {
    private static final List<String> OF_RING =
            List.of("index", "next", "slot", "span", "size", "tag", "depth", "slot_size");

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
        return switch (target) {
            case Value.Broken broken -> target;
            case Value.Absent absent -> target;
            case Value.Payload payload -> of(payload, name, node, span, env);
            case Value.Listed list ->
                name.equals("count")
                        ? new Scalar(list.count(), new ScalarType.Int())
                        : unknown(target, name, span, List.of("count"), env);
            case Value.Sge sge ->
                sge.members().containsKey(name) ? of(sge, name) : unknown(target, name, span, Value.Sge.MEMBERS, env);
            case Value.RingOf ring ->
                OF_RING.contains(name) ? of(ring, name, node, env) : unknown(target, name, span, OF_RING, env);
            case Value.Request request when node instanceof MemberExpr member -> Operands.ended(member, env);
            case Value.ActionOf action
            when name.equals("calls") ->
                env.place().storesToRegions()
                        ? new Scalar(new Expr.Calls(action.name()), new ScalarType.Counter(null, Exprs.literal(1)))
                        : env.misplaced(node, "'calls'");
            case Value.ActionOf action -> unknown(target, name, span, List.of("calls"), env);
            case Value.ContextOf(ContextParts context, boolean ended)
            when context.has(name) ->
                ended
                        ? Names.endedValue(name, node, span, env)
                        : Names.contextValue(context, name, Source.CONTEXT, node, span, env);
            case Value.ContextOf context ->
                unknown(target, name, span, context.context().names(), env);
            case Value.EnumOf(Enumeration enumeration) -> of(enumeration, name, span, env);
            default -> unknown(target, name, span, List.of(), env);
        };
    }

    static Value of(Value.Sge sge, String member) {
        return new Scalar(Objects.requireNonNull(sge.members().get(member)), new ScalarType.Int());
    }

    private static Value of(Enumeration enumeration, String name, Span span, Env env) {
        Value member = Names.memberOf(new ScalarType.Named(enumeration), name, span, env);
        if (member != null) {
            return member;
        }
        List<String> known =
                enumeration.members().stream().map(Enumeration.Member::name).toList();
        env.reporter().unresolved(name, span, "member of '" + enumeration.name() + "'", known);
        return new Value.Broken();
    }

    private static Value of(Value.Payload payload, String name, EObject node, Span span, Env env) {
        return switch (name) {
            case "inline" -> new Scalar(payload.inline(), new ScalarType.Bool());
            case "length" -> new Scalar(payload.length(), new ScalarType.Int());
            case "sges", "bytes" -> {
                if (env.place() != Place.ENTRY) {
                    yield Operands.notKept(node, env);
                }
                yield name.equals("sges") ? payload.sges() : payload.bytes();
            }
            default -> unknown(payload, name, span, List.of("inline", "length", "sges", "bytes"), env);
        };
    }

    private static Value of(Value.RingOf owner, String name, EObject node, Env env) {
        Ring ring = owner.ring();
        if (name.equals("depth") || name.equals("slot_size")) {
            Expr setting = name.equals("depth") ? ring.depth() : ring.slotSize();
            return new Scalar(
                    owner.ended() ? ContextParts.seenAs(Source.ENDED_CONTEXT, setting) : setting, new ScalarType.Int());
        }
        Property property = Property.valueOf(name.toUpperCase(Locale.ROOT));
        if (owner.ended()) {
            return env.fail(
                    CoreCode.MISPLACED,
                    node,
                    "a completion can read only 'depth' and 'slot_size' of the ended queue's ring");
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
        return switch (env.place()) {
            case ENTRY -> main || property != Property.TAG;
            case PUBLISH -> main && (queue.requests == null ? position : property != Property.TAG);
            case COMPLETION -> position;
            case ACTION -> main && property == Property.NEXT;
            default -> false;
        };
    }

    private static Value unknown(Value target, String name, Span span, Collection<String> known, Env env) {
        env.reporter().unresolved(name, span, "member of " + target.describe(), known);
        return new Value.Broken();
    }
}
