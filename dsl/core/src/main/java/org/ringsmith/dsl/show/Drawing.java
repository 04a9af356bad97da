package org.ringsmith.dsl.show;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Layout;
import org.ringsmith.dsl.model.Span;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.PublishStmt;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.Sites;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.dsl.run.Interpreter;
import org.ringsmith.dsl.run.Refused;
import org.ringsmith.dsl.run.Valuation;

/** A run that keeps the bytes which its statements store. */
public class Drawing<V extends Valuation> extends Interpreter<V> {
    private final Image image;
    private Span place;

    public Drawing(V values) {
        super(values);
        image = new Image(values);
        place = values.queue().origin().name();
    }

    /** Those to the rings, and then the others in their order. */
    public final List<Shown.Store> stores() {
        return image.stores();
    }

    /** Bytes that the device has written in a layout, with the values of the fields that are read. Offsets count from its start. */
    public static Shown.Store ofCompletion(String name, Layout layout, byte[] bytes, Map<Field, BigInteger> read) {
        List<Shown.Value> fields = read.entrySet().stream()
                .map(each -> Image.value(
                        each.getKey(), each.getValue(), each.getKey().origin().name()))
                .sorted(Comparator.comparingLong(Shown.Value::offset))
                .toList();
        Shown.Part part = new Shown.Part(
                Shown.Content.COMPLETION,
                layout.name(),
                0,
                bytes.length,
                fields,
                layout.origin().name());
        return new Shown.Store(name, Shown.Memory.RING, 0, HexFormat.of().formatHex(bytes), null, List.of(part));
    }

    /** The statement or the assignment in hand, or else the queue. */
    protected final Span place() {
        return place;
    }

    /** Is told of each statement and assignment before it is evaluated. */
    protected void arriveAt(Span source) {
        place = source;
    }

    @Override
    protected void visit(Stmt stmt, Runnable work) {
        arriveAt(sourceOf(stmt));
        work.run();
    }

    @Override
    protected Refused tooLong(Ring ring) {
        arriveAt(ring.origin().name());
        return super.tooLong(ring);
    }

    @Override
    protected void write(EntryStmt.Write write, String ring) {
        image.append(ring, write.layout(), assign(write.assignments()), sourceOf(write));
    }

    @Override
    protected void copy(EntryStmt.Copy copy, String ring) {
        image.append(ring, copy.bytes().root().path(), items(copy.bytes()), sourceOf(copy));
        image.pad(ring, copy.size() - items(copy.bytes()).size(), sourceOf(copy));
        image.align(ring, copy.align(), sourceOf(copy));
    }

    @Override
    protected void align(EntryStmt.Align align, String ring) {
        image.align(ring, align.bytes(), sourceOf(align));
    }

    /** Draws the next of the fillers that go before the entry. The values must be those of its slot. */
    protected final void fill(EntryStmt.Write filler) {
        image.fill(filler.layout(), assign(filler.assignments()), sourceOf(filler));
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
            if (isChosen(assignment)) {
                arriveAt(sourceOf(assignment));
                fields.add(new Image.Assigned(assignment.field(), values.value(assignment.value()), place));
            }
        }
        return fields;
    }

    protected final Span sourceOf(Stmt stmt) {
        return sourceIn(sites -> sites.of(stmt));
    }

    protected final Span sourceOf(Stmt.Assignment assignment) {
        return sourceIn(sites -> sites.of(assignment, values::holds));
    }

    private Span sourceIn(Function<Sites, Span> find) {
        Span span = values.queue() instanceof WorkQueue queue ? find.apply(queue.sites()) : Span.NONE;
        return span.equals(Span.NONE) ? values.queue().origin().name() : span;
    }
}
