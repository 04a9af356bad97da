package org.ringsmith.generator.lower.post;

import static org.ringsmith.generator.ir.Basic.BOOL;
import static org.ringsmith.generator.ir.Basic.I64;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ringsmith.dsl.model.Requests;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.generator.ir.Block;
import org.ringsmith.generator.ir.Field;
import org.ringsmith.generator.ir.Op;
import org.ringsmith.generator.ir.Routine;
import org.ringsmith.generator.ir.Sign;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.lower.state.WorkState;
import org.ringsmith.generator.lower.value.Values;
import org.ringsmith.generator.plan.queue.Batching;
import org.ringsmith.generator.plan.queue.Ledger;

/**
 * What a work queue remembers of earlier requests, for a later entry or a doorbell to read. Only the kinds that are asked
 * about note anything, so the others pay nothing for an abort being able to take it back.
 */
final class History {
    private final WorkState work;
    private final List<Note> notes = new ArrayList<>();

    /**
     * What is noted of the last request of some kinds.
     *
     * @param operand null if only its place is wanted
     */
    private record Note(String name, Predicate<Requests.Kind> isOf, Expr.@Nullable Input operand) {}

    History(WorkState work) {
        this.work = work;
        ExprTree.parts(work.queue().publish())
                .flatMap(part -> part instanceof Expr.Input input && input.source() == Expr.Source.OPERAND
                        ? Stream.of(input)
                        : Stream.empty())
                .distinct()
                .forEach(input -> notes.add(new Note(input.name(), kind -> Ledger.has(kind, input), input)));
        Batching.followed(work.queue())
                .forEach(name -> notes.add(new Note(name, kind -> kind.name().equals(name), null)));
    }

    /** The operands that are noted. */
    Stream<Expr.Input> operands() {
        return notes.stream().flatMap(note -> Stream.ofNullable(note.operand()));
    }

    private Val field(String name, long first, String doc) {
        return work.state()
                .field(
                        name,
                        () -> new Field(name, I64, Field.Writer.POSTER, first == 0 ? null : Val.number(first), doc));
    }

    private Val after(String name) {
        return field("after_" + name, -1, "The index after the last `" + name + "`.");
    }

    private Val value(String name) {
        return field("last_" + name, 0, "");
    }

    private Val published(Val current) {
        Field own = ((Val.Get) current).field();
        return work.state()
                .field(
                        List.of(own),
                        () -> new Field(
                                "published_" + own.name(),
                                I64,
                                Field.Writer.POSTER,
                                own.initial(),
                                "The same, as it was before this batch."));
    }

    /** What an abort restores. Of an operand's request it is enough to know that it has been published. */
    private Val kept(Note note) {
        return note.operand() == null ? after(note.name()) : value(note.name());
    }

    /** Whether the request that starts at that index comes right after one of the kind. */
    Val follows(Expr.Follows follows, Val index) {
        return after(follows.kind()).with(Sign.EQUAL, index);
    }

    /** Lets the device's side say what the request at that index follows. */
    void seek(Routine seek, Val index) {
        notes.stream()
                .filter(note -> note.operand() == null)
                .forEach(note -> seek.body()
                        .set(
                                after(note.name()),
                                new Val.Select(
                                        seek.addParameter("follows_" + note.name(), BOOL), index, Val.number(-1))));
    }

    /** An operand of the last request that had it. */
    @Nullable
    Val inPublish(Expr expr, Values values) {
        return expr instanceof Expr.Input input && input.source() == Expr.Source.OPERAND ? value(input.name()) : null;
    }

    /** Notes a request that has been accepted, and ends at {@code after}. */
    void note(Requests.Kind kind, Val after, Function<Expr.Input, Val> operands, Block body) {
        for (Note note : notes) {
            if (note.isOf().test(kind)) {
                Block noting = new Block()
                        .when(
                                after(note.name()).with(Sign.LESS_EQUAL, work.published()),
                                new Op.Assign(published(kept(note)), kept(note)));
                noting.set(after(note.name()), after);
                if (note.operand() != null) {
                    noting.set(value(note.name()), operands.apply(note.operand()));
                }
                body.add(new Op.Group("note_" + note.name() + "_of_" + kind.name(), noting.ops()));
            }
        }
    }

    /** Forgets the requests that have not been published. */
    void rollBack(Block body) {
        for (Note note : notes) {
            body.when(after(note.name()).with(Sign.GREATER, work.published()), noted -> {
                noted.set(kept(note), published(kept(note)));
                if (note.operand() != null) {
                    noted.set(after(note.name()), work.published());
                }
            });
        }
    }
}
