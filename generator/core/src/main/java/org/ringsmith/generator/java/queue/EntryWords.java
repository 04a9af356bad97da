package org.ringsmith.generator.java.queue;

import com.palantir.javapoet.TypeName;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.Range;
import org.ringsmith.dsl.model.queue.CompletionQueue;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.generator.NameScope;
import org.ringsmith.generator.java.JavaNames;
import org.ringsmith.generator.plan.queue.Geometry;
import org.ringsmith.generator.plan.queue.Refusals;

/** The words of a completion entry that are at hand in variables, and the fields that are read from them. */
final class EntryWords {
    /** The index of the entry that {@code next()} last moved to. */
    static final Code CURRENT = Code.of(Type.LONG, Code.Binding.SUM, "next - 1");

    /** What the methods that read the current entry declare themselves. */
    private static final List<String> OWN_LOCALS =
            List.of("queue", "first", "row", "after", "tag", "slot", "freed", "flags");

    private final QueueClass owner;
    private final FieldReader reader;
    private final Code index;
    private final Code start;
    private final Map<FieldReader.Load, Code> loaded = new LinkedHashMap<>();

    /** Reads the entry with that index, which lies at the offset {@code start}. */
    EntryWords(QueueClass owner, Code index, Code start) {
        Ring ring = owner.queue().ring();
        int window = Geometry.window(ring);
        this.owner = owner;
        this.reader = new FieldReader(owner, owner.segment(ring), Math.min(window, Long.BYTES), window);
        this.index = index;
        this.start = start;
    }

    private static Stream<Field> fields(Stream<Expr> exprs) {
        return exprs.flatMap(ExprTree::parts)
                .flatMap(expr -> expr instanceof Expr.Read read ? Stream.of(read.field()) : Stream.empty());
    }

    /** The loads that the expressions need, in the order of memory. */
    private List<FieldReader.Load> share(Stream<Expr> exprs) {
        List<Field> fields = fields(exprs).distinct().toList();
        reader.share(fields);
        return fields.stream()
                .flatMap(field -> reader.loads(field).stream())
                .distinct()
                .sorted(Comparator.comparingInt(FieldReader.Load::byteOffset))
                .toList();
    }

    /** Loads into a local the word that tells whether the entry is new. */
    void loadFirst(Expr ready, Body body) {
        for (FieldReader.Load load : share(Stream.of(ready))) {
            loaded.put(load, body.local(owner.reserve("first " + load, "first_word"), reader.load(load, start)));
        }
    }

    /**
     * Copies the words that the expressions need to fields of the class, and returns the entry that those hold. One
     * bounds check serves all the loads, and accessors then agree with the checks whatever the device does next.
     */
    EntryWords keep(Stream<Expr> exprs, Body body) {
        EntryWords kept = new EntryWords(owner, CURRENT, start);
        for (FieldReader.Load load : kept.share(exprs)) {
            String name = owner.reserve("word " + load, load.typeName() + "_at_" + load.byteOffset());
            owner.state(load.type() == Type.LONG ? TypeName.LONG : TypeName.INT, name, "", Modifier.PRIVATE);
            body.line("$L = $L;", name, word(load));
            kept.loaded.put(load, Code.atom(load.type(), "$L", name));
        }
        return kept;
    }

    private Code word(FieldReader.Load load) {
        Code variable = loaded.get(load);
        return variable != null ? variable : reader.load(load, start);
    }

    /** Prints what reads this entry, and leaves the rest to {@code others}. */
    ExprPrinter printer(ExprPrinter.Leaves others) {
        return owner.printer(leaves(others));
    }

    private ExprPrinter.Leaves leaves(ExprPrinter.Leaves others) {
        return (expr, printer) -> {
            Code own = expr instanceof Expr.Read read
                    ? reader.value(read.field(), this::word)
                    : position(owner, expr, index);
            return own != null ? own : others.code(expr, printer);
        };
    }

    /** Likewise, after giving a local of its own name to each table's value, and each part of a word, that is read. */
    ExprPrinter printer(Stream<Expr> exprs, Body body, ExprPrinter.Leaves others) {
        List<Expr> parts = exprs.flatMap(ExprTree::parts).distinct().toList();
        Map<Expr, Code> locals = new HashMap<>();
        ExprPrinter.Leaves entry = leaves(others);
        ExprPrinter printer =
                owner.printer((expr, self) -> locals.containsKey(expr) ? locals.get(expr) : entry.code(expr, self));
        NameScope names = owner.locals();
        OWN_LOCALS.forEach(names::claim);
        for (Expr part : parts) {
            if (part instanceof Expr.Read(Field field) && parts.size() > 1) {
                String name = names.claim(JavaNames.memberName(field.name()));
                locals.put(part, local(name, printer.number(part), field.range(), body));
            }
        }
        for (Expr part : parts) {
            if (part instanceof Expr.Lookup lookup && !Refusals.isLate(part)) {
                locals.put(
                        part,
                        body.local(
                                names.claim(
                                        JavaNames.memberName(lookup.mapping().name())),
                                printer.number(part)));
            }
        }
        return printer;
    }

    private static Code local(String name, Code value, Range range, Body body) {
        return range.equals(Range.U32)
                ? Code.unsigned(body.local(name, value.asInt()), Integer.SIZE)
                : body.local(name, value.narrowed(range));
    }

    /** What the ring says of the entry with that index; null for other expressions. */
    static @Nullable Code position(QueueClass owner, Expr expr, Code index) {
        return switch (expr) {
            case Expr.Phase phase -> owner.phase(phase, index);
            case Expr.RingValue value ->
                switch (value.property()) {
                    case INDEX -> index;
                    case NEXT -> index.plus(1);
                    case SLOT, TAG -> owner.slot(owner.queue().ring(), index);
                    case SPAN -> Code.number(1);
                    case SIZE ->
                        Code.number(((CompletionQueue) owner.queue()).entry().byteSize());
                };
            default -> null;
        };
    }
}
