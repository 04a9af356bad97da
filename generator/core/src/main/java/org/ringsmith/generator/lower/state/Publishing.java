package org.ringsmith.generator.lower.state;

import static org.ringsmith.generator.ir.Basic.BOOL;
import static org.ringsmith.generator.ir.Basic.I64;
import static org.ringsmith.generator.ir.Basic.VOID;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.Action;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Literal;
import org.ringsmith.dsl.model.queue.Expr.Operator;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.PublishStmt;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Region;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.generator.ir.Address;
import org.ringsmith.generator.ir.Block;
import org.ringsmith.generator.ir.Field;
import org.ringsmith.generator.ir.Memory;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Service;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.lower.value.Carriers;
import org.ringsmith.generator.lower.value.Values;
import org.ringsmith.generator.plan.queue.Geometry;
import org.ringsmith.generator.plan.queue.Word;

/** Lowers what a queue stores beside its ring, in {@code publish} and in actions, with the fences that go with it. */
public final class Publishing {
    /** The most that one round of a loop copies: a line of a write-combining buffer. */
    private static final int LINE = 64;

    private final QueueState state;
    private final Queue queue;
    private final Values.Leaves lastEntry;

    /** Where the stores to each register of two halves start, while those are lowered. */
    private final Map<String, Val> starts = new HashMap<>();

    private final Map<Expr.Load, Val> loaded = new HashMap<>();

    /** {@code lastEntry} knows the ring's counters as they stand between batches. */
    public Publishing(QueueState state, Values.Leaves lastEntry) {
        this.state = state;
        this.queue = state.queue();
        this.lastEntry = lastEntry;
    }

    /** Declares all memory, so that creation checks even what nothing stores to, and gives records their first values. */
    public static void declare(QueueState state) {
        Geometry.ownRings(state.queue()).forEach(ring -> state.ring(ring).memory());
        state.queue().regions().forEach(state::memory);
        Words words = new Words(state, state.values(Values.Leaves.NONE));
        for (Region region : state.queue().regions()) {
            if (region.blank() != null) {
                // Each word is stored once, so that a device which knows the record never sees it zeroed.
                Block creation = state.struct().creation().note("The first value of " + region.name() + ".");
                words.store(creation, region, 0, region.layout().byteSize(), region.blank());
            }
        }
    }

    /** The number that is kept in a record. */
    public static Val deviceIndex(QueueState state, Ring.Index index) {
        return Reads.field(index.field(), state.memory(index.region()), Val.number(0));
    }

    /** Stores, as the device would, that it has come to that index. */
    public static void setDeviceIndex(QueueState state, Ring.Index place, Val index, Block body) {
        var field = place.field();
        Expr own = Geometry.value(state.queue().ring(), place.counts() ? Expr.Property.INDEX : Expr.Property.SLOT);
        Expr value = place.counts() ? Exprs.slice(own, field.bits() - 1, 0) : own;
        Values values = state.values(Values.Leaves.of(
                Map.of(own, place.counts() ? index : state.ring().slot(index))));
        new Words(state, values)
                .store(
                        body,
                        place.region(),
                        field.wordOffset(),
                        field.wordSize(),
                        List.of(new Stmt.Assignment(field, value, Expr.TRUE)));
    }

    /** {@code entryIsWhole} says that no word of the last entry was stored after a fence. */
    public void publish(Block body, boolean entryIsWhole) {
        Values values = values(Map.of());
        List<Region> halved =
                queue.regions().stream().filter(region -> region.half() != null).toList();
        Expr plain = halved.stream()
                .map(region -> Exprs.binary(Operator.EQUAL, Objects.requireNonNull(region.half()), Expr.FALSE))
                .reduce(Expr.TRUE, Exprs::and);
        Expr inTurns = values.simplify(Exprs.not(plain));
        if (Exprs.is(inTurns, 1)) {
            publishInTurns(halved, values, body);
            return;
        }
        if (!Exprs.is(inTurns, 0)) {
            // A queue whose registers have no halves pays only this test.
            List<Op> turn = Block.of(block -> publishInTurns(halved, values, block));
            body.when(
                    values.bool(inTurns),
                    then -> then.add(new Op.Group("publish_in_turns", turn)).add(Op.Jump.RETURN));
        }
        publish(values.assuming(plain), body, entryIsWhole);
    }

    private void publishInTurns(List<Region> halved, Values values, Block body) {
        halved.forEach(region -> starts.put(region.name(), body.let("half", turn(region))));
        lower(queue.publish(), values, null, body);
        for (Region region : halved) {
            body.set(
                    turn(region), start(region).with(Sign.XOR, values.simplest(Objects.requireNonNull(region.half()))));
        }
        starts.clear();
    }

    private Val turn(Region region) {
        return state.variable(
                region.name() + "_turn", I64, writer(), "Where the half starts that the next publish takes.");
    }

    private Field.Writer writer() {
        return queue instanceof WorkQueue ? Field.Writer.POSTER : Field.Writer.POLLER;
    }

    private Val start(Region region) {
        return starts.getOrDefault(region.name(), Val.number(0));
    }

    /** The statements, with each branch that is decided replaced by its arm. */
    private static List<PublishStmt> decided(List<PublishStmt> statements, Values values) {
        return statements.stream()
                .flatMap(stmt -> stmt instanceof PublishStmt.If branch
                                && values.simplify(branch.condition()) instanceof Literal truth
                        ? decided(Exprs.is(truth, 0) ? branch.otherwise() : branch.then(), values).stream()
                        : Stream.of(stmt))
                .toList();
    }

    private void publish(Values values, Block body, boolean entryIsWhole) {
        Val firstWord = null;
        if (entryIsWhole
                && decided(queue.publish(), values).stream()
                        .anyMatch(stmt -> stmt instanceof PublishStmt.CopyFirst copy && isOneWord(copy))) {
            body.note("Read before the fences, which would make the compiler find the ring again.");
            firstWord =
                    body.let("first_word", new Val.Load(word(state.ring().memory(), lastEntry(values), Long.BYTES, 0)));
        }
        lower(queue.publish(), values, firstWord, body);
    }

    private static boolean isOneWord(PublishStmt.CopyFirst copy) {
        return copy.byteSize() == Long.BYTES;
    }

    private Val lastEntry(Values values) {
        return state.ring().offset(values.number(Geometry.value(queue.ring(), Expr.Property.SLOT)));
    }

    private static Address word(Memory memory, Val base, int window, int byteOffset) {
        return new Address(memory, base, window, byteOffset, Math.min(window, Long.BYTES), ByteOrder.LITTLE_ENDIAN);
    }

    public void addActions() {
        for (Action action : queue.actions()) {
            Routine routine = state.add(new Routine(action.name(), Routine.Role.ACTION, VOID))
                    .described(Carriers.doc(action.origin(), "The action `" + action.name() + "`."));
            Map<String, Val> arguments = new HashMap<>();
            for (Variable parameter : action.parameters()) {
                Val argument = routine.addParameter(
                        parameter.name(), Carriers.type(parameter.type()), Carriers.describe(parameter));
                arguments.put(parameter.name(), Carriers.read(argument, parameter.type()));
                String message =
                        parameter.name() + " must be in " + parameter.type().range() + ", but is ";
                Carriers.outOfRange(argument, parameter.type())
                        .ifPresent(bad -> routine.body()
                                .when(bad, new Op.Fail(Op.Fail.Kind.BAD_ARGUMENT, message, List.of(argument))));
            }
            lower(action.body(), values(arguments), null, routine.body());
            if (isCounted(action)) {
                routine.body().set(calls(action.name()), calls(action.name()).plus(1));
            }
        }
    }

    private boolean isCounted(Action counted) {
        return Stream.concat(queue.actions().stream().map(Action::body), Stream.of(queue.publish()))
                .flatMap(ExprTree::parts)
                .anyMatch(new Expr.Calls(counted.name())::equals);
    }

    private Val calls(String action) {
        return state.field("calls " + action, () -> new Field(action + "_calls", I64, writer(), null, ""));
    }

    private Values values(Map<String, Val> arguments) {
        return state.values((expr, values) -> switch (expr) {
            case Expr.Input input when input.source() == Expr.Source.PARAMETER -> arguments.get(input.name());
            case Expr.Calls calls -> calls(calls.action());
            case Expr.Load load -> loaded.get(load);
            default -> lastEntry.of(expr, values);
        });
    }

    private void lower(List<PublishStmt> statements, Values values, @Nullable Val firstWord, Block body) {
        Map<Word, Val> assembled = new HashMap<>();
        for (PublishStmt stmt : decided(statements, values)) {
            switch (stmt) {
                case PublishStmt.If branch ->
                    body.when(
                            values.bool(values.simplify(branch.condition())),
                            then -> lower(branch.then(), values, firstWord, then),
                            otherwise -> lower(branch.otherwise(), values, firstWord, otherwise));
                case PublishStmt.Store store -> store(store, values, assembled, body);
                case PublishStmt.CopyFirst copy -> copy(copy, values, firstWord, body);
                case PublishStmt.Read read -> read(read.load(), body);
                case PublishStmt.CopyEntry copy ->
                    body.add(new Op.Group("copy_entry", Block.of(block -> copyEntry(copy.region(), values, block))));
            }
        }
    }

    private void read(Expr.Load load, Block body) {
        body.add(Op.Fence.BEFORE_READING);
        loaded.put(
                load,
                body.let(load.field().name(), Reads.field(load.field(), state.memory(load.region()), Val.number(0))));
    }

    /** A word that goes to several regions is assembled once. */
    private void store(PublishStmt.Store store, Values values, Map<Word, Val> assembled, Block body) {
        Words words = new Words(state, values);
        Memory memory = state.memory(store.region());
        List<Op> stores = new ArrayList<>();
        for (Word word : words.plan(store.assignments())
                .words(store.byteOffset(), store.byteOffset() + store.byteSize(), Long.BYTES)) {
            Val value = assembled.computeIfAbsent(word, unused -> {
                Words.describe(body, word);
                return body.let("word", words.value(word));
            });
            Val start = starts.get(store.region().name());
            Address address = start == null
                    ? Words.address(memory, word)
                    : Words.address(memory, start.plus(word.byteOffset()), word.byteSize(), word);
            stores.add(new Op.Store(address, value));
        }
        fenced(memory, stores, body);
    }

    private void copy(PublishStmt.CopyFirst copy, Values values, @Nullable Val firstWord, Block body) {
        Memory memory = state.memory(copy.region());
        Val start = start(copy.region());
        List<Op> stores = firstWord != null && isOneWord(copy)
                ? List.of(new Op.Store(word(memory, start, Long.BYTES, 0), firstWord))
                : moves(body.let("entry", lastEntry(values)), memory, start, copy.byteSize());
        fenced(memory, stores, body);
    }

    private void copyEntry(Region region, Values values, Block body) {
        RingMath ring = state.ring();
        Memory memory = state.memory(region);
        int line = Math.min(Geometry.window(queue.ring()), LINE);
        Expr linesOfSlot = Exprs.binary(Operator.DIVIDE, queue.ring().slotSize(), Exprs.literal(line));
        Val entry = body.let("entry", lastEntry(values));
        Val lines = body.let(
                "lines",
                values.simplest(Exprs.multiply(Geometry.value(queue.ring(), Expr.Property.SPAN), linesOfSlot))
                        .asInt());
        Block copying = new Block().countTo(lines, (i, each) -> {
            Val done = each.let("done", i.with(Sign.MULTIPLY, line));
            Val from = each.let("from", ring.wrapped(entry.plus(done)));
            each.addAll(moves(
                            from,
                            memory,
                            each.let("to", start(region).plus(done).asLong()),
                            line))
                    .add(Op.Fence.BETWEEN_WORDS);
        });
        fenced(memory, copying.ops(), body);
    }

    /** Copies the slots from {@code first} up to {@code end} to a combining ring, which then has them. */
    public void copySlots(Val first, Val end, Block body) {
        RingMath ring = state.ring();
        Val linesOfSlot = values(Map.of())
                .simplest(Exprs.binary(Operator.DIVIDE, queue.ring().slotSize(), Exprs.literal(LINE)));
        Block copying = new Block()
                .count("index", first, index -> index.with(Sign.LESS, end), index -> index.plus(1), (index, each) -> {
                    Val start = each.let("start", ring.offset(ring.slot(index)));
                    if (Exprs.is(queue.ring().slotSize(), LINE)) {
                        each.addAll(moves(start, ring.region(), start, LINE)).add(Op.Fence.BETWEEN_WORDS);
                    } else {
                        each.countTo(linesOfSlot, (i, line) -> {
                            Val at = line.let("at", start.plus(i.with(Sign.MULTIPLY, LINE)));
                            line.addAll(moves(at, ring.region(), at, LINE)).add(Op.Fence.BETWEEN_WORDS);
                        });
                    }
                });
        body.add(new Op.Group("copy_slots", Block.of(block -> fenced(ring.region(), copying.ops(), block))));
    }

    /** Copies words of the ring to a register, upwards. */
    private List<Op> moves(Val from, Memory register, Val to, int byteSize) {
        List<Op> stores = new ArrayList<>();
        int size = Math.min(byteSize, Long.BYTES);
        for (int offset = 0; offset < byteSize; offset += size) {
            if (offset > 0) {
                stores.add(Op.Fence.BETWEEN_WORDS);
            }
            stores.add(new Op.Store(
                    word(register, to, byteSize, offset),
                    new Val.Load(word(state.ring().memory(), from, byteSize, offset))));
        }
        return stores;
    }

    private void fenced(Memory memory, List<Op> stores, Block body) {

        if (queue instanceof CompletionQueue) {
            body.add(Op.Fence.AFTER_READING);
        } else {
            body.add(memory.kind().isRegister() ? Op.Fence.BEFORE_REGISTER : Op.Fence.TO_DEVICE);
        }
        switch (memory.kind()) {
            case RING, STAGING, RECORD, REGISTER -> body.addAll(stores);
            case CALLBACK -> body.addAll(stores).add(new Op.Notify(memory));
            case COMBINING -> {
                Val combining = state.fixed("combining", "combining", BOOL, () -> Service.MAY_COMBINE.give(BOOL));
                body.when(combining, Op.Fence.COMBINE_START).addAll(stores).when(combining, Op.Fence.COMBINE_END);
            }
        }
    }
}
