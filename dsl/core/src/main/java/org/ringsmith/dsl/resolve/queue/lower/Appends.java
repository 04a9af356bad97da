package org.ringsmith.dsl.resolve.queue.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.AlignStmt;
import org.ringsmith.dsl.grammar.wqe.CopyStmt;
import org.ringsmith.dsl.grammar.wqe.Expression;
import org.ringsmith.dsl.grammar.wqe.IgnoreStmt;
import org.ringsmith.dsl.grammar.wqe.IntoStmt;
import org.ringsmith.dsl.grammar.wqe.LayoutDecl;
import org.ringsmith.dsl.grammar.wqe.LeaveStmt;
import org.ringsmith.dsl.grammar.wqe.Path;
import org.ringsmith.dsl.grammar.wqe.WriteStmt;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Source;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Laps;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.resolve.queue.parts.DraftStep;
import org.ringsmith.dsl.resolve.queue.parts.Expected;
import org.ringsmith.dsl.resolve.queue.parts.Place;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;
import org.ringsmith.dsl.resolve.queue.parts.ScalarType;
import org.ringsmith.dsl.resolve.queue.parts.Value;
import org.ringsmith.dsl.resolve.queue.parts.Value.Scalar;
import org.ringsmith.dsl.symbol.Candidate;
import org.ringsmith.dsl.syntax.Syntax;

/** Lowers the statements that only a work queue's entry has. */
final class Appends {
    private Appends() {}

    static void write(WriteStmt node, Env env) {
        Path target = node.getTargets().getFirst();
        String name = Syntax.dotted(target);
        Layout layout = env.scope().layout(name, env.span(target)).orElse(null);
        if (Objects.requireNonNull(env.queue())
                .regionDeclarations
                .containsKey(target.getSegments().getFirst())) {
            env.fail(
                    CoreCode.MISPLACED,
                    target,
                    "an entry cannot store to the region '" + name + "'",
                    "do that in 'publish'");
        } else if (node.getTargets().size() > 1) {
            env.fail(CoreCode.MISPLACED, node.getTargets().get(1), "an entry writes one layout at a time");
        } else if (layout == null) {
            env.reporter().unresolved(name, env.span(target), LayoutDecl.class);
            env.markGap();
        } else {
            Writes.Lowered write = Writes.lower(new FieldNames(layout, ""), node.getBody(), env.span(target), env);
            env.add(new DraftStep.Emit(
                    new EntryStmt.Write(layout, write.assignments()), node, env.ring(), write.sites()));
        }
    }

    static void copy(CopyStmt node, Env env) {
        Value source = Expressions.lower(node.getSource(), Expected.NOTHING, env);
        if (node.getTarget() != null) {
            env.fail(CoreCode.MISPLACED, node.getTarget(), "an entry cannot store to a region", "do that in 'publish'");
        } else if (!(source instanceof Value.Listed list) || list.content() != Value.Content.BYTES) {
            Expressions.reject(source, "a list of bytes", node.getSource(), env);
        } else {
            copy(list, node, env);
        }
    }

    private static void copy(Value.Listed list, CopyStmt node, Env env) {
        if (node.getSize() == null) {
            if (!list.empty()) {
                env.emit(new EntryStmt.Copy(list.items(), 1, 0), node);
            }
            return;
        }
        Integer size = Expressions.constant(node.getSize(), 1, Short.MAX_VALUE, "the size of a copy", env);
        if (size != null) {
            Expr fits = Exprs.binary(Expr.Operator.LESS_EQUAL, list.count(), Exprs.literal(size));
            if (!env.body().facts.isTrue(fits)) {
                env.require(fits, node);
            }
            env.emit(new EntryStmt.Copy(list.items(), 1, size), node);
        }
    }

    /** A copy just before it does the padding itself. */
    static void align(AlignStmt node, Env env) {
        int bytes = alignment(node.getBytes(), env);
        if (env.live()
                && !env.steps().isEmpty()
                && env.steps().getLast() instanceof DraftStep.Emit last
                && last.stmt() instanceof EntryStmt.Copy copy
                && copy.align() == 1
                && copy.size() == 0) {
            env.steps().removeLast();
            env.emit(new EntryStmt.Copy(copy.bytes(), bytes, 0), last.node());
        } else {
            env.emit(new EntryStmt.Align(bytes), node);
        }
    }

    /** The phase of the slot in which the write at this point starts. */
    static Expr phase(boolean firstLap, Env env) {
        QueueParts queue = Objects.requireNonNull(env.queue());
        Ring ring = queue.ring();
        boolean mayWrap =
                ring.maxSpan() > 1 && ring.boundary() == null && env.ring().equals(ring.name());
        if (env.place() != Place.ENTRY || !mayWrap || !(queue.marksHeld() || ring.combining())) {
            return new Expr.Phase(firstLap);
        }
        env.body().placeUses++;
        Expr slots = Exprs.binary(Expr.Operator.DIVIDE, env.appended(), ring.slotSize());
        env.reporter().budget().measure(slots, Objects.requireNonNull(queue.entry));
        if (env.body().facts.isFalse(slots)) {
            return new Expr.Phase(firstLap);
        }
        Expr lap = Laps.of(Exprs.add(new Expr.RingValue(ring.name(), Expr.Property.INDEX), slots), ring);
        return Exprs.binary(Expr.Operator.BIT_XOR, Exprs.slice(lap, 0, 0), Exprs.bool(firstLap));
    }

    private static int alignment(Expression node, Env env) {
        Ring ring = Objects.requireNonNull(env.queue()).ring(env.ring());
        int slot = env.body().facts.of(ring.slotSize()).min().intValue();
        Integer align = Expressions.constant(node, Long.BYTES, Integer.MAX_VALUE, "an alignment", env);
        if (align == null) {
            return Long.BYTES;
        }
        if (Integer.bitCount(align) != 1 || align > slot) {
            env.fail(
                    CoreCode.OUT_OF_RANGE,
                    node,
                    "an alignment is a power of two, and at most the %s bytes of a slot".formatted(slot));
            return Long.BYTES;
        }
        return align;
    }

    static void into(IntoStmt node, Env env) {
        QueueParts queue = Objects.requireNonNull(env.queue());
        Span span = env.reporter().span(node, "ring");
        List<Ring> sideRings = queue.rings.subList(1, queue.rings.size());
        Ring ring = queue.rings.stream()
                .filter(each -> each.name().equals(node.getRing()))
                .findFirst()
                .orElse(null);
        if (ring == null) {
            env.reporter()
                    .unresolved(
                            node.getRing(),
                            span,
                            "ring of '" + queue.name + "'",
                            sideRings.stream().map(each -> new Candidate(each.name(), each.origin())));
        } else {
            env.reporter().use(span, ring.origin());
        }
        boolean nested = !env.ring().equals(queue.ring().name());
        if (nested) {
            env.reporter()
                    .report(
                            QueueCode.UNSUPPORTED,
                            env.reporter().keyword(node),
                            "'into' cannot stand inside another 'into'");
        } else if (ring != null && !sideRings.contains(ring)) {
            env.reporter()
                    .report(
                            CoreCode.MISPLACED,
                            span,
                            "'" + ring.name() + "' is the ring of entries; 'into' names a second ring");
        }
        if (ring == null || nested || !sideRings.contains(ring)) {
            env.markGap();
            Statements.block(node.getBody().getStatements(), env.dead());
            return;
        }
        List<DraftStep> body = new ArrayList<>();
        Statements.block(node.getBody().getStatements(), env.collectingIn(body).appendingTo(ring.name()));
        env.add(new DraftStep.Into(ring.name(), body));
    }

    static void leaveRest(LeaveStmt node, Env env) {
        if (env.ring().equals(Objects.requireNonNull(env.queue()).ring().name())) {
            env.emit(new EntryStmt.LeaveRest(), node);
        } else {
            Statements.misplaced(node, "'into'", env);
        }
    }

    static void ignore(IgnoreStmt node, Env env) {
        for (Path path : node.getTargets()) {
            Value value = follow(path.getSegments(), path, env);
            judgeOffers(path, env);
            if (isOfRequest(value)) {
                env.add(new DraftStep.Ignore(value));
            } else if (!(value instanceof Value.Absent)) {
                Expressions.reject(value, "an operand of the request", path, env);
            }
        }
    }

    private static Value follow(List<String> segments, Path path, Env env) {
        List<Span> spans = FieldNames.spans(path, env.reporter());
        Value value = Names.lookUp(segments.getFirst(), path, spans.getFirst(), Expected.NOTHING, env);
        for (int i = 1; i < segments.size(); i++) {
            value = Members.select(value, segments.get(i), path, spans.get(i), env);
        }
        return value;
    }

    /** Of the names that were offered in the path, only the request's own can be ignored. */
    private static void judgeOffers(Path path, Env env) {
        List<String> before = path.getSegments().stream()
                .takeWhile(name -> !env.inquiry().concerns(name))
                .toList();
        if (before.size() < path.getSegments().size()) {
            env.inquiry().judge(each -> {
                Value value = follow(
                        Stream.concat(before.stream(), Stream.of(each.name())).toList(), path, env);
                if (before.isEmpty() && value instanceof Scalar scalar && scalar.expr() instanceof Expr.Literal) {
                    return Optional.of(false);
                }
                return value instanceof Value.Absent || (!env.live() && value instanceof Value.Broken)
                        ? Optional.empty()
                        : Optional.of(isOfRequest(value));
            });
        }
    }

    private static boolean isOfRequest(Value value) {
        return switch (value) {
            case Scalar(Expr.Input input, ScalarType type) -> input.source() == Source.OPERAND;
            case Scalar(Expr expr, ScalarType type) ->
                expr instanceof Expr.Item || expr instanceof Expr.Element || Exprs.is(expr, 0);
            case Value.DestinationOf destination -> true;
            case Value.Handle handle -> true;
            case Value.InlineBytes bytes -> true;
            default -> value instanceof Value.Payload || value instanceof Value.Listed || value instanceof Value.Sge;
        };
    }
}
