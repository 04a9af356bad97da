package org.ringsmith.dsl.resolve.queue.lower;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.Finding;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.CallExpr;
import org.ringsmith.dsl.grammar.wqe.CopyStmt;
import org.ringsmith.dsl.grammar.wqe.Expression;
import org.ringsmith.dsl.grammar.wqe.Path;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.CompletionStmt.Deliver;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Operator;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.resolve.queue.parts.ContextParts;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;
import org.ringsmith.dsl.resolve.queue.parts.Value;
import org.ringsmith.dsl.symbol.Candidate;

/** Lowers the {@code copy} by which a completion hands data to the buffers of its request. */
final class Deliveries {
    private static final ValueType BUFFERS = new ValueType.Payload(false, true);

    private Deliveries() {}

    /** Lowers {@code skip} and {@code take}, whose arguments need be no constants here. */
    static Value narrow(Value.SlotBytes bytes, CallExpr node, Env env) {
        Expression argument = node.getArguments().getFirst();
        Expr count = Expressions.number(argument, Expected.NOTHING, env);
        if (count == null) {
            return new Value.Broken();
        }
        env.demand(facts -> facts.of(count).min().signum() >= 0
                        && facts.of(count).bits() <= Integer.SIZE
                ? Optional.empty()
                : Optional.of(Finding.of(
                        QueueCode.TRUNCATION, env.span(argument), "a number of bytes must fit 32 unsigned bits")));
        if (node.getName().equals("take")) {
            return new Value.SlotBytes(bytes.owner(), bytes.offset(), count);
        }
        if (!Expressions.isFixedAtCreation(count)) {
            return env.fail(QueueCode.UNSUPPORTED, argument, "where the data starts can depend only on a context");
        }
        return new Value.SlotBytes(bytes.owner(), Exprs.add(bytes.offset(), count), null);
    }

    static void copy(CopyStmt node, Env env) {
        Value source = Expressions.lower(node.getSource(), Expected.NOTHING, env);
        boolean hasTarget = checkTarget(node, env);
        if (!(source instanceof Value.SlotBytes(Value.RingOf owner, Expr offset, Expr length)) || length == null) {
            Expressions.reject(source, "'RING.bytes.take(LENGTH)'", node.getSource(), env);
        } else if (owner.ended()
                && !env.ended().stream().allMatch(queue -> queue.ring().equals(owner.ring()))) {
            env.fail(
                    QueueCode.BAD_ENDS,
                    node.getSource(),
                    "the ended request may have no slot in '" + owner.ring().name() + "'",
                    "put the copy in the branch that has its 'ends'");
        } else if (owner.ended() && env.ended().stream().anyMatch(Deliveries::freesSlotsEarly)) {
            env.fail(
                    QueueCode.BAD_ENDS,
                    node.getSource(),
                    "the request's slot in '" + owner.ring().name() + "' may hold a later request by now",
                    "with a 'tail' or with 'tagged', a slot is freed before its request ends");
        } else if (hasTarget) {
            Expr slotSize = owner.ring().slotSize();
            Expr room = owner.ended() ? ContextParts.seenAs(Expr.Source.ENDED_CONTEXT, slotSize) : slotSize;
            env.require(Exprs.binary(Operator.LESS_EQUAL, Exprs.add(offset, length), room), node);
            Deliver.From from = owner.ended() ? Deliver.From.REQUEST_SLOT : Deliver.From.COMPLETION_SLOT;
            env.emit(new Deliver(from, offset, length), node);
        }
    }

    private static boolean freesSlotsEarly(QueueParts queue) {
        return queue.ring().deviceIndex() != null
                || (queue.ending != null && queue.ending.mode() == CompletionStmt.Ends.Mode.TAGGED);
    }

    private static boolean checkTarget(CopyStmt node, Env env) {
        Path target = node.getTarget();
        List<String> path = target == null ? List.of() : target.getSegments();
        if (!path.isEmpty()) {
            env.inquiry().offer(path.getFirst(), "request", Candidate.builtIn(List.of("request")));
        }
        if (target == null || path.size() != 2 || !path.getFirst().equals("request")) {
            env.fail(
                    CoreCode.MISPLACED,
                    target == null ? node : target,
                    "a completion copies to the buffers of the request that it ends",
                    "write 'to request.data'");
            return false;
        }
        List<Span> spans = FieldNames.spans(target, env.reporter());
        if (!(Names.lookUp("request", target, spans.getFirst(), Expected.NOTHING, env) instanceof Value.Request)) {
            env.markGap();
            return false;
        }
        List<Variable> named = buffers(env)
                .filter(operand -> operand.name().equals(path.getLast()))
                .toList();
        named.forEach(operand -> env.reporter().use(spans.getLast(), operand.origin()));
        if (named.isEmpty()) {
            env.reporter()
                    .unresolved(
                            path.getLast(),
                            spans.getLast(),
                            "operand of the type 'Buffers'",
                            buffers(env).map(operand -> new Candidate(operand.name(), operand.origin())));
            env.markGap();
            return false;
        }
        Optional<Variable> other =
                buffers(env).filter(operand -> !named.contains(operand)).findFirst();
        other.ifPresent(operand -> env.fail(
                QueueCode.UNSUPPORTED,
                target,
                "the ended request may call its buffers '" + operand.name() + "'",
                "give the buffers one name in every kind of request"));
        return other.isEmpty();
    }

    private static Stream<Variable> buffers(Env env) {
        return env.ended().stream()
                .flatMap(queue -> queue.operands().values().stream())
                .flatMap(List::stream)
                .filter(operand -> operand.type().equals(BUFFERS))
                .distinct();
    }
}
