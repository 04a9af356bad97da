package org.ringsmith.dsl.show;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.device.Device;
import org.ringsmith.dsl.model.queue.CompletionStmt;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprText;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.PublishStmt;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.dsl.run.Interpreter;
import org.ringsmith.dsl.run.Valuation;

/** Creates a queue, posts one request and publishes it, with one choice of samples. */
final class RequestRun extends Interpreter<RequestValues> {
    private static final int MOST_VALUES_NAMED = 8;

    private final Device device;
    private final Signature signature;
    private final WorkQueue queue;
    private final Image image;
    /** What the conditions that lead here have read. */
    private final List<Setting> path = new ArrayList<>();

    /** Where the readings of the test in hand begin. */
    private int mark;

    private Span place;
    private @Nullable Stop stop;

    RequestRun(Device device, Signature signature, Given given, Map<Setting, BigInteger> samples) {
        super(new RequestValues(signature, given, samples));
        this.device = device;
        this.signature = signature;
        queue = signature.queue;
        image = new Image(values);
        place = queue.origin().name();
        run();
    }

    private void run() {
        Stop.Cause cause = Stop.Cause.INPUT;
        String prefix = "no " + queue.context().name() + " can be created with these values: ";
        try {
            new Creation(signature, values).check(device);
            prefix = "";
            checkTag();
            cause = Stop.Cause.KIND;
            List<EntryStmt> body = body();
            cause = Stop.Cause.REQUEST;
            post(body);
            checkRoom();
            execute(queue.publish());
        } catch (RequestValues.Refused refused) {
            List<Setting> read = values.read.subList(mark, values.read.size());
            stop = new Stop(
                    cause,
                    prefix + refused.getMessage(),
                    place,
                    List.copyOf(new LinkedHashSet<>(read.isEmpty() ? path : read)));
        }
    }

    private void checkTag() {
        values.read.clear();
        Expr tag = new Expr.RingValue(queue.ring().name(), Expr.Property.TAG);
        if (signature.positions().containsKey(tag)
                && values.value(tag).compareTo(values.value(queue.ring().depth())) >= 0) {
            throw new RequestValues.Refused("a tag is below the depth of its ring");
        }
        values.read.clear();
    }

    private List<EntryStmt> body() {
        return queue.entries().stream()
                .filter(entry -> entry.kind().name().equals(signature.kind.name()))
                .findFirst()
                .orElseThrow(() -> new RequestValues.Refused(queue.name() + " takes no " + signature.kind.name()))
                .body();
    }

    /** A ring that no completion frees keeps one slot empty, since it would else look empty when it is full. */
    private void checkRoom() {
        boolean isEnded = device.queues().completionQueues().stream()
                .flatMap(completions -> ExprTree.statements(completions.body()))
                .anyMatch(stmt ->
                        stmt instanceof CompletionStmt.Ends ends && ends.queue().equals(queue.name()));
        for (Ring ring : Valuation.ringsOf(queue)) {
            long room = values.value(ring.depth()).longValue() - (isEnded || !ring.equals(queue.ring()) ? 0 : 1);
            if (values.span(ring).longValue() > room) {
                throw tooLong(ring, "the ring has room for " + room);
            }
        }
    }

    @Override
    protected RuntimeException tooLong(Ring ring) {
        return tooLong(ring, "max_span is " + ring.maxSpan());
    }

    private RuntimeException tooLong(Ring ring, String limit) {
        BigInteger span = values.span(ring);
        Set<Setting> sizes = new LinkedHashSet<>();
        signature.lists().stream()
                .map(signature::count)
                .filter(values.read::contains)
                .forEach(sizes::add);
        mark = values.read.size();
        values.value(ring.depth());
        values.value(ring.slotSize());
        values.read.addAll(sizes);
        values.advance();
        place = ring.origin().name();
        return new RequestValues.Refused("the entry takes %s %s of %s, and %s"
                .formatted(span, span.equals(BigInteger.ONE) ? "slot" : "slots", ring.name(), limit));
    }

    @Override
    protected void visit(Stmt stmt, Runnable work) {
        int depth = path.size();
        place = sourceOf(stmt);
        begin();
        work.run();
        path.subList(depth, path.size()).clear();
    }

    /** A branch or a loop has no place of its own, so what refuses in its head is blamed on the queue. */
    private Span sourceOf(Stmt stmt) {
        Span span = queue.sites().of(stmt);
        return span.equals(Span.NONE) ? queue.origin().name() : span;
    }

    private void begin() {
        mark = values.read.size();
        values.hints.clear();
    }

    @Override
    protected boolean decide(Expr condition) {
        boolean holds = values.holds(condition);
        path.addAll(values.read.subList(mark, values.read.size()));
        return holds;
    }

    @Override
    protected void require(Stmt.Require require) {
        Expr condition = require.condition();
        if (!values.holds(condition)) {
            throw new RequestValues.Refused(
                    Exprs.is(condition, 0) ? "this case is marked invalid" : "it requires " + ExprText.of(condition));
        }
    }

    @Override
    protected void write(EntryStmt.Write write, String ring) {
        image.append(ring, write.layout(), assign(write.assignments()), sourceOf(write));
    }

    @Override
    protected void copy(EntryStmt.Copy copy, String ring) {
        image.append(ring, copy.bytes().root().path(), items(copy.bytes()), sourceOf(copy));
        image.align(ring, copy.align(), sourceOf(copy));
    }

    @Override
    protected void leaveRest() {
        image.leaveRest();
    }

    @Override
    protected void store(PublishStmt.Store store) {
        image.store(store, assign(store.assignments()), sourceOf(store));
    }

    @Override
    protected void copyFirst(PublishStmt.CopyFirst copy) {
        image.copyFirst(copy, sourceOf(copy));
    }

    @Override
    protected void copyEntry(PublishStmt.CopyEntry copy) {
        image.copyEntry(copy, sourceOf(copy));
    }

    private List<Image.Assigned> assign(List<Stmt.Assignment> assignments) {
        List<Image.Assigned> fields = new ArrayList<>();
        for (Stmt.Assignment assignment : assignments) {
            begin();
            if (isChosen(assignment)) {
                place = queue.sites().of(assignment, values::holds);
                fields.add(new Image.Assigned(assignment.field(), values.value(assignment.value()), place));
            }
        }
        return fields;
    }

    @Override
    protected void ends(CompletionStmt.Ends ends) {
        throw misplaced(ends);
    }

    @Override
    protected void deliver(CompletionStmt.Deliver deliver) {
        throw misplaced(deliver);
    }

    @Override
    protected void setTail(CompletionStmt.SetTail tail) {
        throw misplaced(tail);
    }

    @Override
    protected void setResult(CompletionStmt.SetResult result) {
        throw misplaced(result);
    }

    private static RuntimeException misplaced(CompletionStmt stmt) {
        return new IllegalArgumentException(stmt + " cannot stand in a work queue");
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
                .map(setting -> setting.name() + "=" + Numbers.spell(setting.type(), values.of(setting)))
                .toList();
        return refusal.reason() + (named.isEmpty() ? "" : "; here " + String.join(", ", named));
    }

    List<Shown.Input> inputs() {
        return InputList.of(signature, values);
    }

    List<Shown.Store> stores() {
        return image.stores();
    }
}
