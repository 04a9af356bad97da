package org.ringsmith.dsl.resolve.queue.lower;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.MemberExpr;
import org.ringsmith.dsl.model.Destination;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.Expr.Source;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.dsl.resolve.queue.parts.QueueParts;
import org.ringsmith.dsl.resolve.queue.parts.ScalarType;
import org.ringsmith.dsl.resolve.queue.parts.Value;
import org.ringsmith.dsl.symbol.Candidate;

/** Reads the operands of the request being written, and of the one that a completion ends. */
final class Operands {
    private Operands() {}

    static Value own(QueueParts queue, String name, Span span, Env env) {
        List<Variable> declared = queue.operands(name);
        env.reporter().useAll(span, queue.declarationsOf(name));
        if (!env.live()) {
            // The kinds that do get here may give the name other types.
            return new Value.Broken();
        }
        Requests.Kind kind = env.body().kind;
        if (kind == null) {
            return queue.allKindsHave(name) ? merged(declared, false, Source.OPERAND) : new Value.Absent(name);
        }
        return kind.operands().stream()
                .filter(operand -> Destination.declaredName(operand.name()).equals(name))
                .findFirst()
                .map(operand -> operand.name().equals(name) ? Value.of(operand) : new Value.DestinationOf(name))
                .orElse(new Value.Absent(name));
    }

    /** In {@code publish}: the operand of the last request that had it. */
    static Value latest(QueueParts queue, String name, EObject node, Span span, Env env) {
        env.reporter().useAll(span, queue.declarationsOf(name));
        Value value = merged(queue.operands(name), true, Source.OPERAND);
        return value instanceof Value.Payload || isList(value) ? notKept(node, env) : value;
    }

    static Value ended(MemberExpr node, Env env) {
        String name = node.getName();
        Span span = env.reporter().span(node, "name");
        List<Variable> declared = env.ended().stream()
                .flatMap(queue -> queue.operands(name).stream())
                .toList();
        if (declared.isEmpty() && name.equals(WorkQueue.KIND)) {
            return endedKind(node, env);
        }
        if (declared.isEmpty()) {
            Stream<Candidate> known = env.ended().stream()
                    .flatMap(queue -> queue.operands().values().stream().map(List::getFirst))
                    .filter(operand -> Destination.operandOf(operand.name()) == null)
                    .map(operand -> new Candidate(operand.name(), operand.origin()));
            env.reporter()
                    .unresolved(
                            name,
                            span,
                            "operand of the ended request",
                            Stream.concat(known, Candidate.builtIn(List.of(WorkQueue.KIND))));
            return new Value.Broken();
        }
        declared.forEach(operand -> env.reporter().use(span, operand.origin()));
        Value value = merged(
                declared, !env.ended().stream().allMatch(queue -> queue.allKindsHave(name)), Source.ENDED_OPERAND);
        if (value instanceof Value.DestinationOf) {
            return env.fail(QueueCode.UNSUPPORTED, node, "a request's destination is not kept until it completes");
        }
        return isList(value) ? notKept(node, env) : value;
    }

    private static Value endedKind(MemberExpr node, Env env) {
        List<Requests> taken = env.ended().stream()
                .map(queue -> Objects.requireNonNull(queue.requests))
                .distinct()
                .toList();
        if (taken.size() > 1) {
            return !env.live()
                    ? new Value.Broken()
                    : env.fail(
                            QueueCode.BAD_ENDS,
                            node,
                            "the ended request may be one of '%s' or of '%s'"
                                    .formatted(taken.get(0).name(), taken.get(1).name()),
                            "read its kind in the branch that has its 'ends'");
        }
        ValueType type = new ValueType.Kind(taken.getFirst());
        return Value.of(WorkQueue.KIND, type, type.range(), Source.ENDED_OPERAND);
    }

    private static boolean isList(Value value) {
        return value instanceof Value.Listed || value instanceof Value.InlineBytes;
    }

    static Value notKept(EObject node, Env env) {
        return env.fail(QueueCode.UNSUPPORTED, node, "a request's lists are not kept after it is posted");
    }

    /** One meaning for the operands of several kinds. If their types differ, it is a number. */
    private static Value merged(List<Variable> operands, boolean mayLack, Source source) {
        Variable first = operands.getFirst();
        if (operands.stream().anyMatch(operand -> Destination.operandOf(operand.name()) != null)) {
            return new Value.DestinationOf(Destination.declaredName(first.name()));
        }
        ValueType type = first.type();
        Range range = mayLack ? type.range().union(Range.of(0, 0)) : type.range();
        for (Variable operand : operands) {
            range = range.union(operand.type().range());
            if (type instanceof ValueType.Payload payload && operand.type() instanceof ValueType.Payload other) {
                type = new ValueType.Payload(
                        payload.mayBeInline() || other.mayBeInline(), payload.mayBeBuffers() && other.mayBeBuffers());
            } else if (!ScalarType.isScalar(operand.type())) {
                type = ScalarType.isScalar(type) ? new ValueType.IntList(range) : type;
            } else if (ScalarType.isScalar(type) && !type.equals(operand.type())) {
                type = new ValueType.Int(range);
            }
        }
        return Value.of(first.name(), type, range, source);
    }
}
