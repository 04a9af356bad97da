package org.ringsmith.dsl.model.queue;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Enumeration;
import org.ringsmith.dsl.model.ErrorTable;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.Requests;

/**
 * A queue that takes requests.
 *
 * @param serves for a shared queue, the context under whose keys completion queues find it
 * @param sideRings the further rings that {@code into} appends to
 * @param entries one for each kind of request that is not always {@code invalid}
 * @param held the word of each entry and filler that is stored last, at {@code publish}
 * @param filler what goes in each slot that the ring's boundary makes an entry pass over
 * @param flush how the runtime flushes, if the device does not
 */
public record WorkQueue(
        String name,
        Context context,
        @Nullable Context serves,
        Requests requests,
        Ring ring,
        List<Ring> sideRings,
        List<Region> regions,
        List<Counter> counters,
        List<Entry> entries,
        @Nullable Held held,
        EntryStmt.@Nullable Write filler,
        List<PublishStmt> publish,
        List<Action> actions,
        @Nullable Flush flush,
        Sites sites,
        Origin origin)
        implements Queue {

    /** The name of {@code request.kind}, which a completion reads as it does an operand. */
    public static final String KIND = "kind";

    /** Whether the input is the ended request's kind, as its place in {@link Requests#kinds()}. */
    public boolean isKind(Expr.Input input) {
        return input.source() == Expr.Source.ENDED_OPERAND
                && input.name().equals(KIND)
                && requests.kinds().stream()
                        .flatMap(kind -> kind.operands().stream())
                        .noneMatch(operand -> operand.name().equals(KIND));
    }

    /**
     * A number that moves on with each accepted request, and wraps at its width.
     *
     * @param start it reads only the context
     */
    public record Counter(String name, int bits, Expr start, Origin origin) {
        public Expr.CounterValue value(boolean published) {
            return new Expr.CounterValue(name, published, Range.unsigned(bits));
        }
    }

    public Counter counter(String counterName) {
        return counters.stream()
                .filter(counter -> counter.name().equals(counterName))
                .findFirst()
                .orElseThrow();
    }

    /** An aligned word within an entry's first slot, counted from the entry's start. */
    public record Held(int byteOffset, int byteSize) {}

    /** How one kind of request is written. */
    public record Entry(Requests.Kind kind, List<EntryStmt> body) {}

    /**
     * The completions that the runtime makes up for a queue in error.
     *
     * @param when which requests get one; it reads the context and the operands that all kinds have
     */
    public record Flush(ErrorTable table, Enumeration.Member code, Expr when) {}
}
