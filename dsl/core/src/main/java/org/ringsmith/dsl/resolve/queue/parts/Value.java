package org.ringsmith.dsl.resolve.queue.parts;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.ValueType;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Literal;
import org.ringsmith.dsl.model.queue.Expr.Source;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Items;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.WorkQueue;

/** What an expression means. Only a {@link Scalar} or a list reaches the model. */
public sealed interface Value {
    record Scalar(Expr expr, ScalarType type) implements Value {}

    /** Has no meaning, for a reason that is reported already. */
    record Broken() implements Value {}

    /** An operand that this kind of request lacks, or a part of one. */
    record Absent(String operand) implements Value {}

    /** Kinds of request, named by a family. */
    record Family(List<Literal> kinds) implements Value {}

    record Payload(Source source, String name, boolean mayBeInline) implements Value {
        public Expr inline() {
            return mayBeInline ? new Expr.PayloadInline(source, name) : Expr.FALSE;
        }

        public Expr.Input length() {
            return new Expr.PayloadLength(source, name);
        }

        public Listed sges() {
            return new Listed(new Items.Sges(name), Content.SGES, Range.U64, false);
        }

        public Listed bytes() {
            return new Listed(new Items.Bytes(name), Content.BYTES, Range.unsigned(8), !mayBeInline);
        }
    }

    /** An operand of the type {@code Bytes}. */
    record InlineBytes(String name) implements Value {
        public Listed bytes() {
            return new Listed(new Items.Bytes(name), Content.BYTES, Range.unsigned(8), false);
        }
    }

    /** An operand that says where a datagram goes. */
    record DestinationOf(String operand) implements Value {}

    /** A destination's address handle, and the layout through which it is read, if it has been given one. */
    record Handle(String operand, @Nullable Layout layout) implements Value {}

    enum Content {
        SGES,
        BYTES,
        INTEGERS
    }

    /**
     * A list.
     *
     * @param range of its items, if they are integers
     * @param empty whether this kind of request never has any
     */
    record Listed(Items items, Content content, Range range, boolean empty) implements Value {
        public Expr count() {
            return empty ? Exprs.literal(0) : new Expr.Count(items);
        }

        public Listed with(Items narrowed) {
            return new Listed(narrowed, content, range, empty);
        }

        public Value item(String variable) {
            return pick((member, values) -> new Expr.Item(variable, member, values));
        }

        public Value element(int index) {
            return pick((member, values) -> new Expr.Element(items, index, member, values));
        }

        private Value pick(BiFunction<String, Range, Expr> read) {
            if (content != Content.SGES) {
                return new Scalar(read.apply("", range), new ScalarType.Int());
            }
            Map<String, Expr> members = new LinkedHashMap<>();
            Sge.MEMBERS.forEach(
                    name -> members.put(name, read.apply(name, name.equals("addr") ? Range.U64 : Range.U32)));
            return new Sge(members);
        }
    }

    record Sge(Map<String, Expr> members) implements Value {
        public static final List<String> MEMBERS = List.of("addr", "length", "lkey");
    }

    /** A ring of this queue or, after {@code ends}, of the ended one. */
    record RingOf(Ring ring, boolean ended) implements Value {}

    /** What {@code ring.first(n)} gives. */
    record FirstBytes(int count) implements Value {}

    /** What {@code ring.entry} gives. */
    record WholeEntry() implements Value {}

    /**
     * Bytes of the completion's slot, or of the ended request's.
     *
     * @param length null until {@code take} has given one
     */
    record SlotBytes(RingOf owner, Expr offset, @Nullable Expr length) implements Value {}

    /** The completion entry, or its second slot. */
    record Entry(Layout layout, boolean isExtension) implements Value {}

    /** A counter that the queue declares. */
    record CounterOf(WorkQueue.Counter counter) implements Value {}

    /** What {@code list.pieces(size)} gives. */
    record Pieces(Listed list, int size) implements Value {}

    /** The request that a completion ends. */
    record Request() implements Value {}

    /** A work queue's name, in a completion. */
    record QueueOf(QueueParts queue) implements Value {}

    record ActionOf(String name) implements Value {}

    /** A context's name, which tells its values from others of the same name. */
    record ContextOf(ContextParts context, boolean ended) implements Value {}

    /** An enum's name, before one of its members. */
    record EnumOf(Enumeration enumeration) implements Value {}

    static Value of(String name, ValueType type, Range range, Source source) {
        return switch (type) {
            case ValueType.Payload payload when !payload.mayBeBuffers() -> new InlineBytes(name);
            case ValueType.Payload payload -> new Payload(source, name, payload.mayBeInline());
            case ValueType.IntList list -> new Listed(new Items.Integers(name), Content.INTEGERS, range, false);
            default -> new Scalar(new Expr.Named(source, name, range), ScalarType.of(type));
        };
    }

    static Value of(Variable operand) {
        return of(operand.name(), operand.type(), operand.type().range(), Source.OPERAND);
    }

    static @Nullable Payload payload(Requests.Kind kind) {
        for (Variable operand : kind.operands()) {
            if (of(operand) instanceof Payload payload) {
                return payload;
            }
        }
        return null;
    }

    default String describe() {
        return switch (this) {
            case Scalar scalar -> scalar.type().describe();
            case Family family -> "a family of requests";
            case Payload payload -> "a payload";
            case Listed list ->
                "a list of "
                        + (list.content() == Content.SGES
                                ? "SGEs"
                                : list.content().name().toLowerCase(Locale.ROOT));
            case InlineBytes bytes -> "a payload";
            case DestinationOf destination -> "a destination";
            case Handle handle -> "an address handle";
            case Sge sge -> "an SGE";
            case RingOf ring -> "a ring";
            case FirstBytes bytes -> "the start of an entry";
            case SlotBytes bytes -> "the bytes of a slot";
            case WholeEntry entry -> "the whole entry";
            case Entry entry -> "the whole entry";
            case CounterOf counter -> "a counter's name";
            case Pieces pieces -> "a list of pieces";
            case Request request -> "the whole request";
            case QueueOf queue -> "a queue";
            case ActionOf action -> "an action";
            case ContextOf context -> "a context";
            case EnumOf enumeration -> "a type";
            default -> "nothing";
        };
    }
}
