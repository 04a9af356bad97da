package org.ringsmith.dsl.show;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.dsl.run.Refused;

/** Creates a queue, posts one request and publishes it, with one choice of samples. */
final class RequestRun extends Drawing<RequestValues> {
    private static final int MOST_VALUES_NAMED = 8;

    private final Device device;
    private final Signature signature;
    private final WorkQueue queue;

    /** What the conditions that lead here have read. */
    private final List<Setting> path = new ArrayList<>();

    /** Where the readings of the test in hand begin. */
    private int mark;

    private @Nullable Stop stop;

    private RequestRun(Device device, Signature signature, Given given, Map<Setting, BigInteger> samples) {
        super(new RequestValues(signature, given, samples));
        this.device = device;
        this.signature = signature;
        queue = signature.queue;
    }

    static RequestRun of(Device device, Signature signature, Given given, Map<Setting, BigInteger> samples) {
        RequestRun run = new RequestRun(device, signature, given, samples);
        run.run();
        return run;
    }

    private void run() {
        Stop.Cause cause = Stop.Cause.INPUT;
        String prefix = "no " + queue.context().name() + " can be created with these values: ";
        try {
            new Creation(signature, values, this::arriveAt).check(device);
            values.read.clear();
            arriveAt(queue.origin().name());
            prefix = "";
            checkTag();
            checkPool();
            cause = Stop.Cause.KIND;
            List<EntryStmt> body = body();
            cause = Stop.Cause.REQUEST;
            post(body);
            checkRoom();
            EntryStmt.Write filler = queue.filler();
            if (filler != null) {
                values.forEachFiller(() -> fill(filler));
            }
            execute(queue.publish());
        } catch (Refused refused) {
            List<Setting> read = values.read.subList(mark, values.read.size());
            stop = new Stop(
                    cause,
                    prefix + refused.reason(),
                    place(),
                    List.copyOf(new LinkedHashSet<>(read.isEmpty() ? path : read)));
        }
    }

    private void checkTag() {
        Expr tag = new Expr.RingValue(queue.ring().name(), Expr.Property.TAG);
        if (signature.positions().containsKey(tag)
                && values.value(tag).compareTo(values.value(queue.ring().depth())) >= 0) {
            throw new Refused("a tag must be below the depth of its ring");
        }
        values.read.clear();
    }

    private void checkPool() {
        Ring pool = queue.ring();
        List<BigInteger> slots = Stream.of(Signature.slot(pool), Signature.link(pool))
                .filter(signature.positions()::containsKey)
                .map(values::value)
                .toList();
        if (slots.stream().anyMatch(slot -> slot.compareTo(values.value(pool.depth())) >= 0)) {
            throw new Refused("a slot must be below the depth of its pool");
        }
        if (slots.stream().distinct().count() < slots.size()) {
            throw new Refused("a slot cannot link to itself");
        }
        values.read.clear();
    }

    private List<EntryStmt> body() {
        return queue.entries().stream()
                .filter(entry -> entry.kind().name().equals(signature.kind.name()))
                .findFirst()
                .orElseThrow(() -> new Refused(queue.name() + " takes no " + signature.kind.name()))
                .body();
    }

    /** A ring that only the number of a slot frees keeps one empty, since it would else look empty when it is full. */
    private void checkRoom() {
        boolean isEnded = device.queues().completionQueues().stream()
                .flatMap(completions -> ExprTree.statements(completions.body()))
                .anyMatch(stmt ->
                        stmt instanceof CompletionStmt.Ends ends && ends.queue().equals(queue.name()));
        for (Ring ring : queue.rings()) {
            Ring.Index tail = ring.deviceIndex();
            boolean mayBeFull =
                    isEnded || !ring.equals(queue.ring()) || ring.busy() != null || (tail != null && tail.counts());
            long room = values.value(ring.depth()).longValue() - (mayBeFull ? 0 : 1);
            if (ring.maxSlots() != null) {
                room = values.value(ring.maxSlots())
                        .min(BigInteger.valueOf(room))
                        .longValue();
            }
            long fillers = ring.equals(queue.ring()) ? values.fillers() : 0;
            if (values.span(ring).longValue() + fillers > room) {
                blameSizeOf(ring);
                throw new Refused(takes(ring) + (fillers == 0 ? "" : " and " + fillers + " for fillers")
                        + ", and the ring has room for " + room);
            }
        }
    }

    @Override
    protected Refused tooLong(Ring ring) {
        Refused refused = super.tooLong(ring);
        blameSizeOf(ring);
        return refused;
    }

    private void blameSizeOf(Ring ring) {
        Set<Setting> sizes = new LinkedHashSet<>();
        signature.lists().stream()
                .map(signature::count)
                .filter(values.read::contains)
                .forEach(sizes::add);
        arriveAt(ring.origin().name());
        values.value(ring.depth());
        values.value(ring.slotSize());
        values.read.addAll(sizes);
        values.advance();
    }

    @Override
    protected void visit(Stmt stmt, Runnable work) {
        int depth = path.size();
        super.visit(stmt, work);
        path.subList(depth, path.size()).clear();
    }

    @Override
    protected void arriveAt(Span source) {
        super.arriveAt(source);
        mark = values.read.size();
        values.hints.clear();
    }

    @Override
    protected boolean decide(Expr condition) {
        boolean holds = values.holds(condition);
        path.addAll(values.read.subList(mark, values.read.size()));
        return holds;
    }

    RequestValues values() {
        return values;
    }

    /** Null if the request is posted. */
    @Nullable
    Stop stop() {
        return stop;
    }

    /** The reason, with the inputs that led to it. */
    String explain(Stop refusal) {
        List<Setting> read = refusal.read();
        // That a payload is not inline explains nothing once its SGEs are named.
        boolean namesSges = read.stream().anyMatch(setting -> setting.name().contains(".sges"));
        List<String> named = read.stream()
                .filter(setting -> !(namesSges && setting.name().endsWith(".inline")))
                .limit(MOST_VALUES_NAMED)
                .map(setting -> setting.name() + "=" + Numbers.spell(setting, values.of(setting))
                        + (setting.role() == Shown.Role.CONTEXT && values.basis(setting) == Shown.Basis.DEFAULT
                                ? " (its default; you can give another)"
                                : ""))
                .toList();
        return refusal.reason() + (named.isEmpty() ? "" : "; here " + String.join(", ", named));
    }

    List<Shown.Input> inputs() {
        return InputList.of(signature, values);
    }
}
