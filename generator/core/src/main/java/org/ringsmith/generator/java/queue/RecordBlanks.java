package org.ringsmith.generator.java.queue;

import java.util.List;
import java.util.Optional;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.PublishStmt;
import org.ringsmith.dsl.model.queue.Queue;
import org.ringsmith.dsl.model.queue.Region;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.Stmt;
import org.ringsmith.generator.plan.queue.Geometry;
import org.ringsmith.generator.plan.queue.WordPlanner;

/** The first values of records: how the host stores them, and how the device's side reads past them. */
final class RecordBlanks {
    private RecordBlanks() {}

    /** Has the constructor store each word once, so that a device which knows the record never sees it zeroed. */
    static void store(QueueClass owner, Region region, String segment) {
        ExprPrinter printer = owner.printer((expr, self) -> null);
        WordPrinter words = new WordPrinter(owner, printer);
        PublishStmt.Store store = region.firstValue();
        Body body = owner.creation();
        body.comment("The first value of " + region.name() + ".");
        new WordPlanner()
                .add(0, store.assignments(), printer.ranges())
                .words(0, store.byteSize(), Long.BYTES)
                .forEach(word -> words.store(body, segment, Code.number(word.byteOffset()), word.byteSize(), word));
    }

    /**
     * What a field that was read as {@code stored} stands for. Where it is the host's {@link Progress}, its first value
     * means that nothing was published yet. That can be so only while the device's {@code index} is on its first lap.
     */
    static Code meaning(QueueClass owner, Ring.Index place, Code stored) {
        Queue queue = owner.queue();
        Optional<Expr> first = firstValue(queue, place);
        Optional<Progress> progress = Progress.of(queue)
                .filter(each -> each.region().name().equals(place.region().name())
                        && each.field().equals(place.field()));
        if (first.isEmpty() || progress.isEmpty() || place.equals(queue.ring().deviceIndex())) {
            return stored;
        }
        Expr next = Geometry.value(queue.ring(), Expr.Property.NEXT);
        ExprPrinter printer = owner.printer((expr, self) -> expr.equals(next) ? Code.number(0) : null);
        return Code.of(
                Type.LONG,
                Code.Binding.TERNARY,
                "index <= $1L && $2L == $3L ? $4L : $2L",
                owner.mask(queue.ring()),
                stored.asLong().atLeast(Code.Binding.SHIFT),
                printer.number(first.get()).asLong().atLeast(Code.Binding.SHIFT),
                printer.number(progress.get().counter()).asLong());
    }

    private static Optional<Expr> firstValue(Queue queue, Ring.Index place) {
        List<Stmt.Assignment> blank = queue.regions().stream()
                .filter(region -> region.name().equals(place.region().name()))
                .flatMap(region -> region.firstValue().assignments().stream())
                .toList();
        return blank.stream()
                .filter(each -> each.field().equals(place.field()))
                .map(each -> Exprs.conditional(each.guard(), each.value(), Expr.FALSE))
                .findFirst();
    }
}
