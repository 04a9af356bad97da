package org.ringsmith.generator.java.sim;

import static org.ringsmith.generator.ir.Basic.I64;

import com.palantir.javapoet.CodeBlock;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.ringsmith.dsl.model.Field;
import org.ringsmith.dsl.model.queue.EntryStmt;
import org.ringsmith.dsl.model.queue.Expr;
import org.ringsmith.dsl.model.queue.ExprTree;
import org.ringsmith.dsl.model.queue.Exprs;
import org.ringsmith.dsl.model.queue.Ring;
import org.ringsmith.dsl.model.queue.WorkQueue;
import org.ringsmith.generator.ir.Val;
import org.ringsmith.generator.java.queue.Body;
import org.ringsmith.generator.java.queue.RuntimeTypes;
import org.ringsmith.generator.lower.state.Reads;
import org.ringsmith.generator.lower.value.Values;
import org.ringsmith.generator.plan.queue.Geometry;

/** How a reader finds the slot that a pool's next request has taken: a side ring names it, or the entry before it did. */
final class PoolSlots {
    private PoolSlots() {}

    /** Adds the method {@code locate}, and returns the field that keeps the last link, if it follows links. */
    static Optional<String> addLocate(SideClass owner, WorkQueue queue, Map<Ring, String> lanes) throws NotInvertible {
        Optional<Body> fromSideRing = queue.entries().stream()
                .limit(1)
                .flatMap(entry -> entry.body().stream())
                .flatMap(stmt ->
                        stmt instanceof EntryStmt.Into into ? naming(owner, queue, into, lanes) : Stream.empty())
                .findFirst();
        Optional<String> link = Optional.empty();
        if (fromSideRing.isEmpty()) {
            Expr next = Geometry.value(queue.ring(), Expr.Property.LINK);
            if (!queue.entries().stream()
                    .allMatch(entry -> ExprTree.parts(entry.body()).anyMatch(next::equals))) {
                throw new NotInvertible("neither a link nor a side ring shows which slot a request has taken");
            }
            link = Optional.of(owner.counter("last_link"));
        }
        CodeBlock last = CodeBlock.of("this.$L", link.orElse(""));
        owner.add(
                SideClass.override("locate").returns(long.class).addParameter(RuntimeTypes.device("Lane"), "entries"),
                fromSideRing
                        .orElseGet(() -> owner.body().line("entries.aimAt($L);", last))
                        .line("return entries.slot();"));
        return link;
    }

    /** The statements that read the slot from the first layout in a side ring, if that shows it. */
    private static Stream<Body> naming(SideClass owner, WorkQueue queue, EntryStmt.Into into, Map<Ring, String> lanes) {
        if (into.body().isEmpty() || !(into.body().getFirst() instanceof EntryStmt.Write write)) {
            return Stream.empty();
        }
        String lane = "this." + Objects.requireNonNull(lanes.get(Geometry.ring(queue, into.ring())));
        Expr slot = Geometry.value(queue.ring(), Expr.Property.SLOT);
        Witnesses witnesses = new Witnesses(slot::equals, Geometry::isOfContext);
        List<Expr> bits = write.assignments().stream()
                .filter(assignment -> Exprs.is(assignment.guard(), 1))
                .flatMap(assignment -> witnesses.solve(assignment.value(), new Expr.Read(assignment.field())).stream())
                .map(Witnesses.Witness::bits)
                .toList();
        Values values = owner.state()
                .values((expr, self) -> expr instanceof Expr.Read(Field field)
                        ? Reads.field(field, owner.segment(lane + ".entry()"), Val.number(0))
                        : null);
        return bits.stream().reduce((all, some) -> Exprs.binary(Expr.Operator.BIT_OR, all, some)).stream()
                .map(value -> owner.body()
                        .line("$L.has($L);", lane, write.layout().byteSize())
                        .line("entries.aimAt($L);", values.simplest(value).as(I64)));
    }
}
