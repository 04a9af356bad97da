package org.ringsmith.generator.java.queue;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.generator.java.queue.Code.Type;

/** The words of a completion entry that one method has loaded, and the fields that are read from them. */
final class EntryWords {
    private final QueueClass owner;
    private final FieldReader reader;
    private final Code start;
    private final Map<FieldReader.Load, Code> loaded = new LinkedHashMap<>();

    /** Reads the entry at the offset {@code start}. */
    EntryWords(QueueClass owner, Code start) {
        CompletionQueue queue = (CompletionQueue) owner.queue();
        int window = Geometry.window(queue.ring());
        this.owner = owner;
        this.reader = new FieldReader(owner, owner.segment(queue.ring()), Math.min(window, Long.BYTES), window);
        this.start = start;
    }

    /** The loads that the expressions need, each with the name of its variable. */
    Map<FieldReader.Load, String> needs(Stream<Expr> exprs) {
        Map<FieldReader.Load, String> needed = new LinkedHashMap<>();
        exprs.flatMap(ExprTree::parts).forEach(expr -> {
            if (expr instanceof Expr.Read(Field field)) {
                reader.loads(field).forEach(load -> needed.put(load, owner.reserve("word " + load, wordName(field, load))));
            }
        });
        return needed;
    }

    private static String wordName(Field field, FieldReader.Load load) {
        boolean whole = field.bits() == 8 * field.wordSize() || !field.path().contains(".");
        String word = whole ? field.path() : field.path().substring(0, field.path().lastIndexOf('.'));
        return "cqe_" + word + (load.byteSize() == field.wordSize() ? "" : "_" + load.byteOffset());
    }

    /** Loads into locals what the expressions need and is not loaded yet. */
    void load(Stream<Expr> exprs, Body body) {
        needs(exprs).forEach((load, name) -> loaded.computeIfAbsent(load, unused -> body.local(name, reader.load(load, start))));
    }

    /** Notes that a field of the class holds the word. */
    void assume(FieldReader.Load load, String field) {
        loaded.put(load, Code.atom(load.type(), "$L", field));
    }

    boolean isLoaded(FieldReader.Load load) {
        return loaded.containsKey(load);
    }

    /** A field's value, from a variable if one holds its word and else from the ring. */
    Code read(Field field) {
        return reader.value(field, load -> loaded.containsKey(load) ? loaded.get(load) : reader.load(load, start));
    }

    /** Prints what reads the entry with that index, and leaves the rest to {@code others}. */
    ExprPrinter printer(Code index, ExprPrinter.Leaves others) {
        Ring ring = owner.queue().ring();
        return owner.printer((expr, printer) -> switch (expr) {
            case Expr.Read read -> read(read.field());
            case Expr.Phase phase -> owner.phase(phase, index);
            case Expr.RingValue value ->
                switch (value.property()) {
                    case INDEX -> index;
                    case NEXT -> index.plus(1);
                    case SLOT, TAG -> owner.slot(ring, index);
                    case SPAN -> Code.number(1);
                    case SIZE -> Code.atom(Type.INT, "$L", ((CompletionQueue) owner.queue()).entry().byteSize());
                };
            default -> others.code(expr, printer);
        });
    }
}
