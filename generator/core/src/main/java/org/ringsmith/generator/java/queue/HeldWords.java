package org.ringsmith.generator.java.queue;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.generator.plan.queue.Geometry;
import org.ringsmith.generator.plan.queue.Step;
import org.ringsmith.generator.plan.queue.StepPlanner;
import org.ringsmith.generator.plan.queue.Word;

/**
 * The word of each entry that has the owner bit. A device may run ahead of its doorbell and trust that bit, so the word
 * waits in an array until the entry is published, and an abort has nothing to undo.
 */
final class HeldWords {
    private final QueueClass owner;
    private final Ring ring;

    HeldWords(QueueClass owner) {
        this.owner = owner;
        this.ring = owner.queue().ring();
    }

    private Optional<Field> field() {
        return ((WorkQueue) owner.queue())
                .entries().stream()
                        .flatMap(entry -> ExprTree.statements(entry.body()))
                        .flatMap(stmt -> stmt instanceof EntryStmt.Write write
                                ? StepPlanner.heldField(write).stream()
                                : Stream.empty())
                        .findFirst();
    }

    boolean exist() {
        return field().isPresent();
    }

    private boolean varyWhenAlone() {
        return ((WorkQueue) owner.queue())
                .entries().stream()
                        .flatMap(entry -> ExprTree.parts(entry.body()))
                        .anyMatch(Expr.Alone.class::isInstance);
    }

    private Type type() {
        return field().orElseThrow().wordSize() == Long.BYTES ? Type.LONG : Type.INT;
    }

    private void declare() {
        TypeName element = type() == Type.LONG ? TypeName.LONG : TypeName.INT;
        Code depth = owner.ofContext(ring.depth()).asInt();
        owner.fixed(ArrayTypeName.of(element), "held", () -> CodeBlock.of("new $T[$L]", element, depth.text()));
        if (ring.maxSpan() > 1) {
            owner.fixed(ArrayTypeName.of(TypeName.INT), "heldSpans", () -> CodeBlock.of("new int[$L]", depth.text()));
        }
        if (varyWhenAlone()) {
            owner.state(
                    element,
                    "lone",
                    "The last entry's held word, for the case that it is published alone.",
                    Modifier.PRIVATE);
        }
    }

    void keep(Step.Hold hold, ExprPrinter printer, Body body) {
        declare();
        WordPrinter words = new WordPrinter(owner, printer);
        Code slot = printer.number(Geometry.value(ring, Expr.Property.SLOT)).asInt();
        body.comment("Stored by publish(): " + String.join(", ", hold.inBatch().contents()));
        body.line("held[$L] = $L;", slot, words.value(hold.inBatch()));
        if (ring.maxSpan() > 1) {
            body.line(
                    "heldSpans[$L] = $L;",
                    slot,
                    printer.number(printer.simplify(Geometry.value(ring, Expr.Property.SPAN)))
                            .asInt());
        }
        if (varyWhenAlone()) {
            body.line("lone = $L;", words.value(hold.alone()));
        }
    }

    /** Stores the words of the entries from the local {@code first} up to and including {@code last}. */
    void release(Body body, Code last) {
        declare();
        Field field = field().orElseThrow();
        Word word = new Word(field.wordOffset(), field.wordSize(), field.order(), 0, List.of(), List.of(), List.of());
        Body earlier = new Body();
        String step = ring.maxSpan() == 1 ? "i++" : "i += heldSpans[((int) first + i) & (held.length - 1)]";
        earlier.open("for (int i = 0; i < (int) (end - first); $L)", step);
        Code slot = earlier.local("slot", Code.atom(Type.INT, "((int) first + i) & (held.length - 1)"));
        store(earlier, slot.asLong(), word, Code.atom(type(), "held[slot]"));
        owner.add(
                MethodSpec.methodBuilder("storeHeld")
                        .addModifiers(Modifier.PRIVATE)
                        .addParameter(long.class, "first")
                        .addParameter(long.class, "end"),
                earlier.close());

        body.fence("release");
        body.open("if (first != $L)", last).line("storeHeld(first, $L);", last).close();
        Code lastSlot = body.local("slot", owner.slot(ring, last));
        Code kept = Code.atom(type(), "held[(int) slot]");
        store(
                body,
                lastSlot,
                word,
                varyWhenAlone() ? Code.of(type(), Code.Binding.TERNARY, "alone ? lone : $L", kept) : kept);
    }

    private void store(Body body, Code slot, Word word, Code value) {
        Code at = owner.offset(ring, slot).plus(word.byteOffset());
        boolean inFirstSlot = ring.maxSpan() == 1 || word.byteOffset() < Geometry.leastSlot(ring);
        new WordPrinter(owner, owner.contextPrinter())
                .store(
                        body,
                        owner.segment(ring),
                        inFirstSlot ? at : at.operate("&", Code.Binding.BITS, owner.wrap(ring)),
                        word.byteSize(),
                        word,
                        value);
    }
}
