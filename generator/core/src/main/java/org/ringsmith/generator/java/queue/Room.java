package org.ringsmith.generator.java.queue;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import java.util.stream.IntStream;
import javax.lang.model.element.Modifier;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Ring;

/**
 * How a work queue knows that a request fits. Its methods make one comparison with a plain read of {@code tail}: a stale
 * value only errs towards "full", and stores that depend on a branch cannot overtake the load that decides it. A fence
 * there would make the compiler check the ring's segment again for each request of a batch. Only when that comparison
 * fails does {@code makeRoom} fence and count exactly.
 */
final class Room {
    private final Ledger ledger;
    private final QueueClass owner;
    private final Ring ring;

    Room(Ledger ledger) {
        this.ledger = ledger;
        this.owner = ledger.owner();
        this.ring = ledger.queue().ring();
    }

    void declare() {
        if (!ledger.isTagged()) {
            owner.initialized(
                    TypeName.LONG,
                    "capacity",
                    () -> owner.ofContext(mostEntries()).text());
        }
        String mover = ledger.ender().isPresent() ? "The polling thread moves it." : "It follows the device's index.";
        owner.state(TypeName.LONG, "tail", "Where the oldest outstanding request starts. " + mover);
        if (ledger.ender().isPresent()) {
            owner.state(TypeName.BOOLEAN, "removed", "");
        }
        if (ledger.countsEntries()) {
            owner.state(TypeName.LONG, "entries", "How many requests have been appended.", Modifier.PRIVATE);
        }
        if (ledger.isTagged()) {
            owner.state(TypeName.LONG, "completed", "How many tags have come back. The polling thread counts them.");
            owner.initialized(
                    ArrayTypeName.of(TypeName.INT),
                    "freeTags",
                    () -> CodeBlock.of("$T.range(0, $L).toArray()", IntStream.class, ledger.arrayLength(ring.depth())),
                    Modifier.FINAL);
        }
        ClassName sideRing = Verbs.support("SideRing");
        for (Ring side : ledger.queue().sideRings()) {
            owner.state(TypeName.LONG, owner.name("next " + side.name()), "");
            owner.fixed(
                    sideRing,
                    owner.name("room " + side.name()),
                    () -> CodeBlock.of(
                            "new $T($L)",
                            sideRing,
                            owner.ofContext(side.depth()).text()));
        }
    }

    void addMethods(RegionPrinter regions) {
        addMakeRoom();
        addSeek();
        Body body = new Body();
        Ring.Index index = ring.deviceIndex();
        if (ledger.ender().isPresent() || index == null) {
            body.line("long freed = tail;").fence("acquire").line("return freed;");
        } else {
            body.local("slot", regions.deviceIndex(index).asLong());
            body.fence("acquire").line("tail = published - ((published - slot) & $L);", owner.mask(ring));
            body.line("return tail;");
        }
        owner.add(
                MethodSpec.methodBuilder("freed")
                        .addModifiers(Modifier.PRIVATE)
                        .addJavadoc("The index before which all slots are free.\n")
                        .returns(long.class),
                body);
    }

    /** Adds the method by which a simulator's mirror is put, empty, at the indices that it is to encode for. */
    private void addSeek() {
        MethodSpec.Builder method = MethodSpec.methodBuilder("seek")
                .addJavadoc("Empties the queue at these indices. Only the simulator's own copy is ever moved.\n")
                .addParameter(long.class, "index");
        Body body = new Body().line("next = index;").line("published = index;").line("tail = index;");
        for (Ring side : ledger.queue().sideRings()) {
            String next = owner.name("next " + side.name());
            method.addParameter(long.class, next);
            body.line("this.$1L = $1L;", next);
        }
        if (ledger.isTagged()) {
            method.addParameter(long.class, "tag");
            body.line("entries = 0;").line("freeTags[0] = (int) (tag & $L);", owner.mask(ring));
        } else if (ledger.countsEntries()) {
            body.line("capacity = $L + 1;", owner.mask(ring));
        }
        if (WorkQueueClass.usesAlone(ledger.queue())) {
            body.line("refused = false;");
        }
        owner.addHelper(method, body);
    }

    /** An index that the device keeps could not tell a full ring from an empty one. */
    private Expr mostSlots() {
        return ledger.ender().isPresent()
                ? ring.depth()
                : Exprs.binary(Expr.Operator.SUBTRACT, ring.depth(), Expr.TRUE);
    }

    private Expr mostEntries() {
        Expr stated = ring.maxEntries();
        return stated == null || stated.equals(mostSlots())
                ? mostSlots()
                : Exprs.binary(Expr.Operator.MIN, mostSlots(), stated);
    }

    private void addMakeRoom() {
        ExprPrinter printer = owner.printer((expr, self) -> null);
        Code slots = ledger.countsEntries()
                ? printer.number(printer.simplify(mostSlots()))
                : Code.atom(Type.LONG, "capacity");
        Body body = new Body();
        if (ledger.ender().isPresent()) {
            body.open("if (removed)")
                    .line(
                            "throw new $T($S);",
                            IllegalStateException.class,
                            "the queue is closed: it has been removed from its completion queue")
                    .close();
        }
        body.open("if (span > $L)", slots)
                .line("return $T.INVALID;", Verbs.POST)
                .close();
        if (!ledger.countsEntries()) {
            body.line("return next + span - freed() <= capacity ? $1T.OK : $1T.FULL;", Verbs.POST);
        } else {
            Ledger.View table = ledger.inside();
            if (ledger.isTagged()) {
                body.line("long done = completed;").line("long freed = freed();");
            } else {
                body.line("long freed = freed();");
                body.line(
                        "long done = freed == next ? entries : $L;",
                        table.cell(table.rowOfIndex(Code.atom(Type.LONG, "freed")), Ledger.ORDINAL));
            }
            body.line(
                    "return next + span - freed <= $1L && entries - done < $2L$W? $3T.OK : $3T.FULL;",
                    slots,
                    printer.number(printer.simplify(mostEntries())),
                    Verbs.POST);
        }
        owner.add(
                MethodSpec.methodBuilder("makeRoom")
                        .addModifiers(Modifier.PRIVATE)
                        .returns(int.class)
                        .addParameter(long.class, "span"),
                body);
    }

    /** Undoes all since the last publish, but for {@code next} itself. */
    void rollBack(Body body) {
        Ledger.View table = ledger.inside();
        Code index = Code.atom(Type.LONG, "index");
        if (ledger.isTagged()) {
            body.open("for (long index = next; index > published; )").line("entries--;");
            Code row =
                    body.local("row", table.row(Code.atom(Type.INT, "freeTags[(int) (entries & $L)]", table.mask())));
            body.line("$L = 0;", table.cell(row, Ledger.AFTER));
            body.line("index -= $L;", ledger.spansSlots() ? table.cell(row, Ledger.SPAN) : Code.number(1))
                    .close();
        } else if (ledger.has(Ledger.AFTER)) {
            body.comment("No completion may name these requests, nor one after them that ended in an exception.");
            body.open("for (long index = published; index <= next && index - tail <= $L; index++)", table.mask());
            body.line("$L = 0;", table.cell(table.rowOfIndex(index), Ledger.AFTER))
                    .close();
        }
        if (ledger.has(Ledger.ORDINAL)) {
            body.open("if (next != published)");
            body.line("entries = $L;", table.cell(table.rowOfIndex(Code.atom(Type.LONG, "published")), Ledger.ORDINAL))
                    .close();
        }
        for (Ring side : ledger.queue().sideRings()) {
            body.line(
                    "$1L = $2L.release(published, $1L);",
                    owner.name("next " + side.name()),
                    owner.name("room " + side.name()));
        }
    }
}
