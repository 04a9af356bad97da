package org.ringsmith.generator.lower.state;

import static org.ringsmith.generator.ir.Basic.BOOL;
import static org.ringsmith.generator.ir.Basic.I64;
import static org.ringsmith.generator.ir.Basic.VOID;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Variable;
import org.ringsmith.dsl.model.queue.Action;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Expr.Literal;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.PublishStmt;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Region;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.generator.ir.Address;
import org.ringsmith.generator.ir.Block;
import org.ringsmith.generator.ir.Field;
import org.ringsmith.generator.ir.Memory;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Service;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.lower.value.Carriers;
import org.ringsmith.generator.lower.value.Values;
import org.ringsmith.generator.plan.queue.Geometry;
import org.ringsmith.generator.plan.queue.Word;

/** Lowers what a queue stores beside its ring, in {@code publish} and in actions, with the fences that go with it. */
public final class Publishing {
    private final QueueState state;
    private final Queue queue;
    private final Values.Leaves lastEntry;

    /** {@code lastEntry} knows the ring's counters as they stand between batches. */
    public Publishing(QueueState state, Values.Leaves lastEntry) {
        this.state = state;
        this.queue = state.queue();
        this.lastEntry = lastEntry;
    }

    /** Declares all memory, so that creation checks even what nothing stores to, and gives records their first values. */
    public static void declare(QueueState state) {
        Geometry.rings(state.queue()).forEach(ring -> state.ring(ring).memory());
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

    /** {@code entryIsWhole} says that no word of the last entry was stored after a fence. */
    public void publish(Block body, boolean entryIsWhole) {
        Values values = values(Map.of());
        Val firstWord = null;
        if (entryIsWhole
                && queue.publish().stream()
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
        return new Address(memory, base, window, byteOffset, Long.BYTES, ByteOrder.LITTLE_ENDIAN);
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
        Field.Writer writer = queue instanceof WorkQueue ? Field.Writer.POSTER : Field.Writer.POLLER;
        return state.field("calls " + action, () -> new Field(action + "_calls", I64, writer, null, ""));
    }

    private Values values(Map<String, Val> arguments) {
        return state.values((expr, values) -> switch (expr) {
            case Expr.Input input when input.source() == Expr.Source.PARAMETER -> arguments.get(input.name());
            case Expr.Calls calls -> calls(calls.action());
            default -> lastEntry.of(expr, values);
        });
    }

    private void lower(List<PublishStmt> statements, Values values, @Nullable Val firstWord, Block body) {
        Map<Word, Val> assembled = new HashMap<>();
        for (PublishStmt stmt : statements) {
            switch (stmt) {
                case PublishStmt.If branch -> {
                    Expr condition = values.simplify(branch.condition());
                    if (condition instanceof Literal) {
                        lower(Exprs.is(condition, 0) ? branch.otherwise() : branch.then(), values, firstWord, body);
                    } else {
                        body.when(
                                values.bool(condition),
                                then -> lower(branch.then(), values, firstWord, then),
                                otherwise -> lower(branch.otherwise(), values, firstWord, otherwise));
                    }
                }
                case PublishStmt.Store store -> store(store, values, assembled, body);
                case PublishStmt.CopyFirst copy -> copy(copy, values, firstWord, body);
                case PublishStmt.CopyEntry copy -> throw new UnsupportedOperationException();
            }
        }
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
            stores.add(new Op.Store(Words.address(memory, word), value));
        }
        fenced(memory, stores, body);
    }

    private void copy(PublishStmt.CopyFirst copy, Values values, @Nullable Val firstWord, Block body) {
        Memory memory = state.memory(copy.region());
        List<Op> stores = new ArrayList<>();
        if (firstWord != null && isOneWord(copy)) {
            stores.add(new Op.Store(word(memory, Val.number(0), Long.BYTES, 0), firstWord));
        } else {
            Val entry = body.let("entry", lastEntry(values));
            for (int offset = 0; offset < copy.byteSize(); offset += Long.BYTES) {
                if (offset > 0) {
                    stores.add(Op.Fence.BETWEEN_WORDS);
                }
                Val loaded = new Val.Load(word(state.ring().memory(), entry, copy.byteSize(), offset));
                stores.add(new Op.Store(word(memory, Val.number(0), copy.byteSize(), offset), loaded));
            }
        }
        fenced(memory, stores, body);
    }

    private void fenced(Memory memory, List<Op> stores, Block body) {
        boolean register = memory.kind() == Memory.Kind.REGISTER || memory.kind() == Memory.Kind.COMBINING;
        if (queue instanceof CompletionQueue) {
            body.add(Op.Fence.AFTER_READING);
        } else {
            body.add(register ? Op.Fence.BEFORE_REGISTER : Op.Fence.TO_DEVICE);
        }
        switch (memory.kind()) {
            case RING, RECORD, REGISTER -> body.addAll(stores);
            case CALLBACK -> body.addAll(stores).add(new Op.Notify(memory));
            case COMBINING -> {
                Val combining = state.fixed("combining", "combining", BOOL, () -> Service.MAY_COMBINE.give(BOOL));
                body.when(combining, Op.Fence.COMBINE_START).addAll(stores).when(combining, Op.Fence.COMBINE_END);
            }
        }
    }
}
