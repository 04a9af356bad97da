package org.ringsmith.generator.lower.state;

import static org.ringsmith.generator.ir.Basic.I32;
import static org.ringsmith.generator.ir.Basic.I64;
import static org.ringsmith.generator.ir.Val.Var.SELF;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Mapping;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Laps;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Ranges;
import org.ringsmith.dsl.model.queue.Region;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.generator.ir.Basic;
import org.ringsmith.generator.ir.Field;
import org.ringsmith.generator.ir.Memory;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Part;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Rows;
import org.ringsmith.generator.ir.Service;
import org.ringsmith.generator.ir.Struct;
import org.ringsmith.generator.ir.Type;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.lower.value.Values;
import org.ringsmith.generator.plan.queue.Geometry;
import org.ringsmith.generator.plan.queue.Tables;

/** The struct of one queue while it is lowered. A part is declared when it is first asked for. */
public final class QueueState {
    private final Queue queue;
    private final Struct struct;
    private final Values creating;
    private final Ranges ranges;
    private final Map<Object, Part> parts = new HashMap<>();
    private final Map<String, Routine> tables = new HashMap<>();
    private Values.Leaves everywhere = this::ownLeaf;

    public QueueState(Queue queue) {
        this.queue = queue;
        this.struct = new Struct(queue);
        this.creating = Contexts.values(queue.context());
        this.ranges = Geometry.ranges(queue);
        boolean wide = Geometry.hasWideKey(queue.context());
        Val key = creating.number(
                new Expr.Named(Expr.Source.CONTEXT, queue.context().key(), wide ? Range.U64 : Range.U32));
        struct.setKey(wide ? key.asLong() : key.asInt());
        struct.setDepth(creating.simplest(queue.ring().depth()));
    }

    public Queue queue() {
        return queue;
    }

    public Struct struct() {
        return struct;
    }

    public RingMath ring() {
        return ring(queue.ring());
    }

    public RingMath ring(Ring ring) {
        return new RingMath(this, ring, SELF);
    }

    public Routine add(Routine routine) {
        struct.routines().add(routine);
        return routine;
    }

    /** The part with that key. Those that its first value asks for come before it. */
    <P extends Part> P part(Object key, Class<P> sort, Supplier<P> made) {
        Part part = parts.get(key);
        if (part == null) {
            part = made.get();
            parts.put(key, part);
            struct.parts().add(part);
        }
        return sort.cast(part);
    }

    /** A field of the protocol that changes, and starts as zero. */
    public Val.Get variable(String name, Type type, Field.Writer writer, String doc) {
        return field(name, () -> new Field(name, type, writer, null, doc));
    }

    /** A field that only creation writes. */
    public Val.Get fixed(Object key, String name, Type type, Supplier<Val> value) {
        return field(key, () -> new Field(name, type, Field.Writer.CREATION, value.get(), ""));
    }

    /** A fixed field for a list, a set or the like, which starts empty. */
    public Val.Get container(String name, Basic type) {
        return fixed(name, name, type, () -> Service.CREATE.give(type));
    }

    public Val.Get field(Object key, Supplier<Field> made) {
        return new Val.Get(SELF, part(key, Field.class, made));
    }

    /** One of a queue's own fields, as it is reached through a reference to the queue. */
    public static Val.Get through(Val queue, Val.Get own) {
        if (!queue.equals(SELF)) {
            own.field().share();
        }
        return new Val.Get(queue, own.field());
    }

    /** A column of numbers, with one for each slot of the ring of entries. */
    public Rows perSlot(String name, Basic type, List<String> columns) {
        return rows(name, type, queue.ring().depth(), columns);
    }

    /** A table with as many rows as the context says. */
    public Rows rows(String name, Basic type, Expr count, List<String> columns) {
        return part(name, Rows.class, () -> new Rows(name, type, ofContext(count), columns));
    }

    public Val.Get contextValue(String name) {
        Range range = queue.context().values().stream()
                .filter(value -> value.name().equals(name))
                .findFirst()
                .orElseThrow()
                .type()
                .range();
        Expr input = new Expr.Named(Expr.Source.CONTEXT, name, range);
        return fixed(input, name, Values.NARROW.contains(range) ? I32 : I64, () -> creating.number(input));
    }

    /** For the first values of fields, where only the context is at hand. */
    public Values creating() {
        return creating;
    }

    public Val ofContext(Expr expr) {
        return creating.simplest(expr);
    }

    /** Adds to what every later expression of this queue is lowered with. */
    public void learn(Values.Leaves leaves) {
        everywhere = everywhere.or(leaves);
    }

    /** Lowers with whatever {@code leaves} knows, and the context's fields. */
    public Values values(Values.Leaves leaves) {
        return new Values(leaves.or(everywhere), ranges, RingMath.powersOfTwo(queue));
    }

    private @Nullable Val ownLeaf(Expr expr, Values values) {
        if (expr instanceof Expr.Lookup(Mapping mapping, List<Expr> keys)) {
            return tables.computeIfAbsent(mapping.name(), name -> add(table(mapping)))
                    .call(keys.stream().map(values::number).toArray(Val[]::new));
        }
        if (expr instanceof Expr.Binary lap && !(lap.right() instanceof Expr.Literal) && Laps.isLap(lap)) {
            return queue.rings().stream()
                    .filter(ring -> ring.depth().equals(lap.right()))
                    .findFirst()
                    .map(ring -> ring(ring).lap(values.number(lap.left())))
                    .orElse(null);
        }
        return expr instanceof Expr.Input input && input.source() == Expr.Source.CONTEXT
                ? contextValue(input.name())
                : null;
    }

    /** The routine for a table that has a value for every key. */
    private static Routine table(Mapping mapping) {
        Basic type = Tables.isNarrow(mapping) ? I32 : I64;
        Routine routine = new Routine("look_up_" + mapping.name(), Routine.Role.TABLE, type);
        Map<Expr, Val> keys = new LinkedHashMap<>();
        for (Variable key : mapping.keys()) {
            Range range = key.type().range().min().signum() < 0 ? Range.I64 : Range.U64;
            keys.put(new Expr.Named(Expr.Source.PARAMETER, key.name(), range), routine.addParameter(key.name(), I64));
        }
        Values values = new Values(Values.Leaves.of(keys));
        for (Mapping.Row row : mapping.rows()) {
            Expr matches = Tables.matches(mapping, row, List.copyOf(keys.keySet()));
            Op found =
                    new Op.Return(values.number(Exprs.literal(Objects.requireNonNull(row.result()), mapping.result()))
                            .as(type));
            if (Exprs.is(matches, 1)) {
                routine.body().add(found);
                break;
            }
            routine.body().when(values.bool(matches), found);
        }
        return routine;
    }

    public Memory memory(Region region) {
        Memory.Kind kind = switch (region.kind()) {
            case RECORD -> Memory.Kind.RECORD;
            case REGISTER -> Memory.Kind.REGISTER;
            case COMBINING_REGISTER -> Memory.Kind.COMBINING;
            case CALLBACK -> Memory.Kind.CALLBACK;
        };
        return part(
                "region " + region.name(),
                Memory.class,
                () -> new Memory(region.name(), kind, ofContext(Geometry.byteSize(queue, region))));
    }
}
