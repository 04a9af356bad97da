package org.ringsmith.dsl.resolve.queue.lower;

import java.util.List;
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
        if (declared.isEmpty() && name.equals("kind") && !env.inquiry().concerns(name)) {
            return env.fail(
                    QueueCode.UNSUPPORTED,
                    node,
                    "a request's kind is not kept until it completes",
                    "take the opcode from the entry");
        }
        if (declared.isEmpty()) {
            Stream<Candidate> known = env.ended().stream()
                    .flatMap(queue -> queue.operands().values().stream().map(List::getFirst))
                    .filter(operand -> Destination.operandOf(operand.name()) == null)
                    .map(operand -> new Candidate(operand.name(), operand.origin()));
            env.reporter().unresolved(name, span, "operand of the ended request", known);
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
