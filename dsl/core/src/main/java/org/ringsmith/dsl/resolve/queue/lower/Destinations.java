package org.ringsmith.dsl.resolve.queue.lower;

import java.nio.ByteOrder;
import java.util.List;
import org.eclipse.emf.ecore.EObject;
import org.ringsmith.dsl.finding.CoreCode;
import org.ringsmith.dsl.finding.QueueCode;
import org.ringsmith.dsl.grammar.wqe.CallExpr;
import org.ringsmith.dsl.grammar.wqe.Expression;
import org.ringsmith.dsl.model.Destination;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.resolve.queue.parts.Fields;
import org.ringsmith.dsl.resolve.queue.parts.FoundField;
import org.ringsmith.dsl.resolve.queue.parts.NameTable;
import org.ringsmith.dsl.resolve.queue.parts.Value;
import org.ringsmith.dsl.resolve.queue.parts.Value.Scalar;
import org.ringsmith.dsl.symbol.Candidate;

/** Lowers the parts of a datagram's destination, and the fields of its address handle. */
final class Destinations {
    private static final int HANDLE_SIZE = Destination.WORDS * Long.BYTES;

    private Destinations() {}

    static List<NameTable> members(Value.DestinationOf destination) {
        List<Variable> numbers = Destination.parts(destination.operand(), Origin.NONE).stream()
                .filter(part -> Destination.wordOf(part.name()) < 0)
                .toList();
        return List.of(
                NameTable.of(numbers, part -> Destination.memberOf(part.name()), Variable::origin, Value::of),
                NameTable.builtIn("handle", () -> new Value.Handle(destination.operand(), null)));
    }

    /** Lowers {@code Layout(to.handle)}. */
    static Value view(Layout layout, CallExpr node, Env env) {
        Expression argument = node.getArguments().getFirst();
        Value value = Expressions.lower(argument, Expected.NOTHING, env);
        if (layout.byteSize() > HANDLE_SIZE) {
            return env.fail(
                    CoreCode.OUT_OF_RANGE,
                    node,
                    "'%s' takes %s bytes, but an address handle has %s"
                            .formatted(layout.name(), layout.byteSize(), HANDLE_SIZE));
        }
        if (value instanceof Value.Handle handle) {
            return new Value.Handle(handle.operand(), layout);
        }
        return value instanceof Value.Absent
                ? value
                : Expressions.reject(value, "an address handle, such as 'to.handle',", argument, env);
    }

    static Value field(Value.Handle handle, String name, EObject node, Span span, Env env) {
        Layout layout = handle.layout();
        if (layout == null) {
            return env.fail(
                    CoreCode.TYPE_MISMATCH,
                    node,
                    "an address handle has no fields until it is given a layout",
                    "write 'LAYOUT(%s.handle).%s'".formatted(handle.operand(), name));
        }
        FoundField found = new FieldNames(layout, "").find(List.of(name), List.of(span), span, env);
        if (found == null) {
            // A handle's field goes by its own name alone, without the word that it lies in.
            env.inquiry()
                    .restrict(name, layout.fields().stream().map(field -> new Candidate(field.name(), field.origin())));
            env.markGap();
            return new Value.Broken();
        }
        Field field = found.parts().getFirst();
        if (found.isSplit()
                || !Fields.isLoadable(field)
                || !field.order().equals(ByteOrder.LITTLE_ENDIAN)
                || !field.encoding().equals(Field.Encoding.PLAIN)
                || !field.choices().isEmpty()) {
            return env.fail(
                    QueueCode.UNSUPPORTED,
                    node,
                    "a field of an address handle must be a plain number in an aligned little-endian word",
                    "to copy bytes as they are, declare them as 'le64' here and in the entry");
        }
        Expr word = new Expr.Named(
                Expr.Source.OPERAND, Destination.word(handle.operand(), field.wordOffset() / Long.BYTES), Range.U64);
        int low = Byte.SIZE * (field.wordOffset() % Long.BYTES) + field.lowBit();
        return new Scalar(
                field.bits() == Long.SIZE ? word : Exprs.slice(word, low + field.bits() - 1, low),
                Target.of(found).type());
    }
}
